//! The flags of the native commands that read GLSL.

use std::path::PathBuf;

use spirula::{CompileOptions, FileIncluder, Stage};

#[derive(clap::Args)]
pub struct ShaderFlags {
    /// The stage, such as frag or comp [default: from `#pragma shader_stage`, or else the suffix]
    #[arg(short = 'S', long, value_parser = parse_stage)]
    stage: Option<Stage>,
    /// Define a macro, as 1 if no value is given
    #[arg(short = 'D', value_name = "NAME[=VALUE]")]
    defines: Vec<String>,
    /// Search this folder for `#include` files
    #[arg(short = 'I', value_name = "FOLDER")]
    include_folders: Vec<PathBuf>,
    /// Give a binding to each resource that has none
    #[arg(long)]
    auto_bindings: bool,
    /// Give a location to each input and output that has none
    #[arg(long)]
    auto_locations: bool,
}

impl ShaderFlags {
    pub fn options(&self) -> CompileOptions {
        let define = |text: &String| {
            let (name, value) = text.split_once('=').unwrap_or((text, "1"));
            (name.to_owned(), value.to_owned())
        };
        let mut options = CompileOptions::default();
        options.stage = self.stage;
        options.defines = self.defines.iter().map(define).collect();
        options.auto_bindings = self.auto_bindings;
        options.auto_locations = self.auto_locations;
        options
    }

    /// A new includer, which has read nothing yet.
    pub fn includer(&self) -> FileIncluder {
        FileIncluder::new(&self.include_folders)
    }
}

fn parse_stage(name: &str) -> Result<Stage, &'static str> {
    Stage::from_name(name).ok_or(
        "expected vert, tesc, tese, geom, frag, comp, task, mesh, rgen, rint, rahit, rchit, rmiss or rcall",
    )
}
