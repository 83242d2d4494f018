//! `glslang` and `glslangValidator`.
//!
//! Without `-l`, `-E` or a SPIR-V target, each file is checked alone, has no name in messages and
//! cannot include others, and the log goes to standard output. Otherwise the files make up one
//! program, and the log goes to standard error.

mod emit;
mod flags;
mod includes;
mod log;
mod settings;
mod stage;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use spirula_base::Source;
use spirula_glsl::language::{LimitsError, Stage};
use spirula_glsl::link::{self, Program};
use spirula_glsl::tree::Tree;
use spirula_glsl::{Audience, Unit, reflect};

use super::files;
use crate::terminal::{printable, write_stderr};
use includes::Includes;
use log::Log;
use settings::{Request, Settings};

/// Why a run fails.
enum Failure {
    /// The command line is wrong.
    Usage(String),
    /// A file cannot be read or written.
    File(String),
    Compile,
    Link,
}

/// A source file with its stage.
struct Shader {
    name: String,
    text: String,
    stage: Stage,
}

pub fn run(arguments: &[OsString]) -> ExitCode {
    ExitCode::from(match flags::parse(arguments).map_err(Failure::Usage).and_then(serve) {
        Ok(()) => 0,
        Err(Failure::Usage(text)) => {
            write_stderr(&format!("glslang: Error: {} (use -h for usage)\n", printable(&text)));
            1
        }
        Err(Failure::File(text)) => {
            write_stderr(&format!("glslang: Error: {}\n", printable(&text)));
            1
        }
        Err(Failure::Compile) => 2,
        Err(Failure::Link) => 3,
    })
}

fn print(text: impl Into<String>) -> Result<(), Failure> {
    files::print(text).map_err(Failure::File)
}

fn serve(mut settings: Settings) -> Result<(), Failure> {
    match settings.request {
        Request::Text(text) => return print(text),
        Request::Limits => return print(settings.front_end.limits.to_string()),
        Request::Compile => {}
    }
    let shaders = read_inputs(&mut settings)?;
    if settings.preprocess {
        preprocess(&settings, shaders)
    } else if settings.link {
        build(&settings, shaders)
    } else {
        check_each(&settings, shaders)
    }
}

/// Reads the shaders, and applies the files of limits.
fn read_inputs(settings: &mut Settings) -> Result<Vec<Shader>, Failure> {
    let read = |path: &Path| files::read_text(path).map_err(Failure::File);
    for path in &settings.limit_files {
        for fault in settings.front_end.limits.read(&read(path)?) {
            let (LimitsError::UnknownName(name) | LimitsError::MissingValue(name)) = fault;
            print(format!("Warning: `{}` is no limit with a number\n", printable(&name)))?;
        }
    }
    let shader = |path: &Path| {
        let name =
            if settings.stdin { "stdin".into() } else { path.to_string_lossy().into_owned() };
        let stage =
            settings.stage.map_or_else(|| stage::of_file(&name), Ok).map_err(Failure::Usage)?;
        Ok(Shader { name, text: read(path)?, stage })
    };
    if settings.stdin {
        return Ok(vec![shader(Path::new("-"))?]);
    }
    settings.files.iter().map(|path| shader(path)).collect()
}

fn check_each(settings: &Settings, shaders: Vec<Shader>) -> Result<(), Failure> {
    let mut is_valid = true;
    for Shader { name, text, stage } in shaders {
        let mut tree = Tree::default();
        let source = Arc::new(Source::new("", text));
        let mut refuse = |_: spirula_glsl::IncludeRequest<'_>| {
            Err("`#include` needs -l, -E, -V or -G".to_owned())
        };
        let unit =
            spirula_glsl::compile(&mut tree, source, &settings.options_for(stage), &mut refuse);
        is_valid &= !unit.has_errors();
        let mut log = Log::new(settings);
        log.messages(&tree, &unit);
        log.tree(&tree, &unit);
        if !log.text.is_empty() && !settings.silent {
            print(format!("{}\n{}\n", printable(&name), log.text))?;
        }
    }
    if is_valid { Ok(()) } else { Err(Failure::Compile) }
}

fn preprocess(settings: &Settings, shaders: Vec<Shader>) -> Result<(), Failure> {
    let mut includes = Includes::new(&settings.include_folders);
    let mut is_valid = true;
    for Shader { name, text, stage } in shaders {
        let (mut tree, options) = (Tree::default(), settings.options_for(stage));
        let source = Arc::new(Source::new(name, text));
        let (unit, text) = spirula_glsl::expand(&mut tree, source, &options, &mut |request| {
            includes.find(request)
        });
        let mut log = Log::new(settings);
        log.messages(&tree, &unit);
        log.flush();
        if unit.has_errors() {
            is_valid = false;
        } else {
            print(text)?;
        }
    }
    if is_valid { Ok(()) } else { Err(Failure::Compile) }
}

/// Compiles and links all files, and writes what is asked for.
fn build(settings: &Settings, shaders: Vec<Shader>) -> Result<(), Failure> {
    let mut includes = Includes::new(&settings.include_folders);
    let (mut tree, mut log) = (Tree::default(), Log::new(settings));
    let names: Vec<String> = shaders.iter().map(|shader| shader.name.clone()).collect();
    let mut units: Vec<Unit> = Vec::new();
    for Shader { name, text, stage } in shaders {
        log.file(&name);
        let source = Arc::new(Source::new(name, text));
        let options = settings.options_for(stage);
        let unit = spirula_glsl::compile(&mut tree, source, &options, &mut |request| {
            includes.find(request)
        });
        log.messages(&tree, &unit);
        log.flush();
        log.tree(&tree, &unit);
        log.flush();
        units.push(unit);
    }
    let compiles = !units.iter().any(Unit::has_errors);
    // The log has shown these, and is not to repeat them for their stages.
    for message in units.iter_mut().flat_map(|unit| &mut unit.messages) {
        message.audience = Audience::Native;
    }
    let mut program = link::link(&mut tree, units, settings.linking);
    log.program(&tree, &program);
    log.flush();
    let outcome = match (compiles, program.has_errors()) {
        (false, _) => Err(Failure::Compile),
        (true, true) => Err(Failure::Link),
        (true, false) => finish(settings, &mut tree, &mut program),
    };
    if outcome.is_err() && settings.makes_spirv {
        print("SPIR-V is not generated for failed compile or link\n")?;
    }
    outcome?;
    if settings.makes_spirv {
        let sources = Vec::from_iter(names.iter().map(String::as_str).chain(includes.names()));
        emit::modules(settings, &tree, &program, &sources)?;
    }
    Ok(())
}

/// Makes a linked program ready for code generation, and reflects it.
fn finish(settings: &Settings, tree: &mut Tree, program: &mut Program) -> Result<(), Failure> {
    program.unify(tree);
    if settings.combine_textures {
        link::combine_textures(tree, &mut program.stages);
    }
    if settings.makes_spirv {
        link::map_resources(tree, &program.stages, &settings.mapping);
    }
    if settings.link_time_optimization {
        link::remove_unread_outputs(tree, &program.stages);
    }
    if let Some(options) = settings.reflect.then_some(settings.reflection) {
        let Some(reflection) = reflect::reflect(tree, &program.stages, options) else {
            write_stderr(&format!(
                "ERROR: reflection would list more than {} entries\n",
                reflect::MAX_ENTRIES
            ));
            return Err(Failure::Link);
        };
        print(reflection.to_string())?;
    }
    if settings.hlsl_offsets {
        link::use_hlsl_offsets(tree, &program.stages);
    }
    Ok(())
}
