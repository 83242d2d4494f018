//! Generates and writes the modules and the depfile.

use std::path::{Path, PathBuf};

use spirula_glsl::link::Program;
use spirula_glsl::tree::Tree;

use super::log::Log;
use super::settings::{Form, Settings};
use super::{Failure, print};
use crate::{build_files, output};

/// Writes a module for each stage, and returns the files. If any stage fails, it writes none.
pub fn modules(
    settings: &Settings,
    tree: &Tree,
    program: &Program,
) -> Result<Vec<PathBuf>, Failure> {
    let generate =
        |stage| spirula::pipeline::generate(tree, stage, &settings.generation, settings.target());
    let modules: Vec<Vec<u32>> =
        program.stages.iter().map(generate).collect::<Result<_, _>>().map_err(|messages| {
            let mut log = Log::new(settings);
            messages.iter().for_each(|message| log.message(tree, message));
            log.flush();
            Failure::Compile
        })?;
    let mut paths = Vec::new();
    for (stage, words) in program.stages.iter().zip(&modules) {
        let path = settings
            .output
            .clone()
            .unwrap_or_else(|| format!("{}.spv", stage.dialect.stage.suffix()).into());
        match &settings.form {
            Form::Binary => write(&path, bytemuck::cast_slice(words))?,
            Form::Words => write(&path, as_text(words, "", "").as_bytes())?,
            Form::Array(name) => {
                let name = build_files::c_identifier(name);
                let head = format!("#pragma once\nconst uint32_t {name}[] = {{\n");
                write(&path, as_text(words, &head, "};\n").as_bytes())?;
            }
        }
        if settings.disassemble
            && let Ok(text) = spirula::disassemble(words, &spirula::DisassembleOptions::default())
        {
            print(&text)?;
        }
        paths.push(path);
    }
    paths.dedup();
    Ok(paths)
}

pub fn depfile<'a>(
    settings: &Settings,
    outputs: &[PathBuf],
    sources: impl Iterator<Item = &'a str>,
) -> Result<(), Failure> {
    let Some(path) = &settings.depfile else { return Ok(()) };
    let sources: Vec<&str> = sources.collect();
    let rules: String = outputs
        .iter()
        .map(|output| build_files::depfile(&output.to_string_lossy(), &sources))
        .collect();
    write(path, rules.as_bytes())
}

/// The words as numbers, with no comma after the last. Scripts may count on the first line being a
/// comment.
fn as_text(words: &[u32], head: &str, tail: &str) -> String {
    let numbers = build_files::hexadecimal(words, 8, ",", ",\n\t");
    format!("\t// spirula {}\n{head}\t{numbers}\n{tail}", env!("CARGO_PKG_VERSION"))
}

fn write(path: &Path, contents: &[u8]) -> Result<(), Failure> {
    output::write(path, contents)
        .map_err(|error| Failure::Usage(format!("cannot write {}: {error}", path.display())))
}
