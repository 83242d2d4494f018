//! Generates and writes the modules and the depfile.

use spirula_glsl::link::Program;
use spirula_glsl::tree::Tree;

use super::log::Log;
use super::settings::{Form, Settings};
use super::{Failure, print};
use crate::files::build_files;
use crate::files::output::Contents;
use crate::personality::files;

/// Writes a module for each stage, and the depfile that lists `sources`. If any fails, it writes none.
pub fn modules(
    settings: &Settings,
    tree: &Tree,
    program: &Program,
    sources: &[&str],
) -> Result<(), Failure> {
    let mut outputs = Vec::new();
    for stage in &program.stages {
        let generated =
            spirula::pipeline::generate(tree, stage, &settings.generation, settings.target());
        let words = generated.map_err(|messages| {
            let mut log = Log::new(settings);
            messages.iter().for_each(|message| log.message(tree, message));
            log.flush();
            Failure::Compile
        })?;
        if settings.disassemble
            && let Ok(text) = spirula::disassemble(&words, &spirula::DisassembleOptions::default())
        {
            print(text)?;
        }
        let default_path = || format!("{}.spv", stage.dialect.stage.suffix()).into();
        let path = settings.output.clone().unwrap_or_else(default_path);
        // Of the stages that share one -o, the last wins.
        outputs.retain(|(earlier, _)| *earlier != path);
        outputs.push((path, contents(words, &settings.form)));
    }
    if let Some(depfile) = &settings.depfile {
        let rules =
            outputs.iter().map(|(path, _)| build_files::depfile(&path.to_string_lossy(), sources));
        outputs.push((depfile.clone(), Contents::Text(String::from_iter(rules))));
    }
    files::write_all(&outputs).map_err(Failure::File)
}

fn contents(words: Vec<u32>, form: &Form) -> Contents {
    let text = match form {
        Form::Binary => return Contents::Words(words),
        Form::Words => as_text(&words, "", ""),
        Form::Array(name) => {
            let name = build_files::c_identifier(name);
            as_text(&words, &format!("#pragma once\nconst uint32_t {name}[] = {{\n"), "};\n")
        }
    };
    Contents::Text(text)
}

/// The words as numbers, with no comma after the last. Scripts may count on the first line being a
/// comment.
fn as_text(words: &[u32], head: &str, tail: &str) -> String {
    let numbers = build_files::hexadecimal(words, 8, ",", ",\n\t");
    format!("\t// spirula {}\n{head}\t{numbers}\n{tail}", env!("CARGO_PKG_VERSION"))
}
