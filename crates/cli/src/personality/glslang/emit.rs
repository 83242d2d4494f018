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
            Form::Words => write(&path, hexadecimal(words).as_bytes())?,
            Form::Array(name) => {
                let text = format!(
                    "#pragma once\nconst uint32_t {name}[] = {{\n{}}};\n",
                    hexadecimal(words)
                );
                write(&path, text.as_bytes())?;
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

/// The words between commas, with none after the last, as in glslang.
fn hexadecimal(words: &[u32]) -> String {
    let line = |words: &[u32]| {
        words.iter().map(|word| format!("{word:#010x}")).collect::<Vec<_>>().join(",")
    };
    format!("\t{}\n", words.chunks(8).map(line).collect::<Vec<_>>().join(",\n\t"))
}

fn write(path: &Path, contents: &[u8]) -> Result<(), Failure> {
    output::write(path, contents)
        .map_err(|error| Failure::Usage(format!("cannot write {}: {error}", path.display())))
}
