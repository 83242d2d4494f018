//! Inputs to start from, made of the project's tests.

use std::fs;
use std::path::Path;

use spirula::{CompileOptions, FileIncluder, Stage};
use walkdir::WalkDir;

use crate::Target;
use crate::properties::{set_module_settings, with_shader_settings};

impl Target {
    /// Inputs made of the shaders, assembly and dialect text below `folder`. Each serves in every
    /// form that it translates to.
    pub fn seeds(self, folder: &Path) -> Vec<Vec<u8>> {
        let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
        let seeds = entries.enumerate().filter_map(|(number, entry)| {
            let text = fs::read_to_string(entry.path()).ok()?;
            self.seed(entry.path().to_str()?, &without_comment_lines(&text), number)
        });
        seeds.collect()
    }

    fn seed(self, name: &str, text: &str, number: usize) -> Option<Vec<u8>> {
        let module = || translate(name, text);
        let text = match self {
            Self::Module => {
                let mut words = module()?;
                set_module_settings(&mut words, number);
                return Some(bytemuck::cast_slice(&words).to_vec());
            }
            Self::Assembler if name.ends_with(".spvasm") => text.to_owned(),
            Self::Assembler => spirula::disassemble(&module()?, &Default::default()).ok()?,
            Self::Dialect if name.ends_with(".mlir") => text.to_owned(),
            Self::Dialect => spirula::mlir::import(&module()?, &Default::default()).ok()?.text,
            Self::Preprocessor | Self::Compiler => {
                with_shader_settings(text, Stage::from_file_name(name)?, number)
            }
        };
        Some(text.into_bytes())
    }
}

/// A test's expected output is comments, and mutating those finds nothing.
fn without_comment_lines(text: &str) -> String {
    let is_comment = |line: &str| line.starts_with("//") || line.starts_with(';');
    text.split_inclusive('\n').filter(|line| !is_comment(line)).collect()
}

fn translate(name: &str, text: &str) -> Option<Vec<u32>> {
    match Path::new(name).extension()?.to_str()? {
        "spvasm" => spirula::assemble(name, text, &Default::default()).ok(),
        "mlir" => Some(spirula::mlir::export(name, text, &Default::default()).ok()?.words),
        _ => {
            let mut options = CompileOptions::default();
            options.stage = Some(Stage::from_file_name(name)?);
            (options.auto_bindings, options.auto_locations) = (true, true);
            Some(spirula::compile(name, text, &options, &mut FileIncluder::default()).ok()?.words)
        }
    }
}
