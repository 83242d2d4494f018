//! `spirula compile`: GLSL to validated SPIR-V.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use spirula::{CompileOptions, DebugInfo, DisassembleOptions, FileIncluder, TargetEnv};
use spirula_base::decode_text;

use crate::batch::Outcome;
use crate::batch::watch::Watchable;
use crate::commands::options::ShaderFlags;
use crate::exit::Exit;
use crate::files::input::Input;
use crate::files::kind::Kind;
use crate::files::{build_files, output};
use crate::report::ReportOptions;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  spirula compile shader.frag\n  \
                        spirula compile -O -DQUALITY=2 -I include shaders/*.comp -o build/\n  \
                        spirula compile shader.vert -o shader.h --depfile shader.d")]
pub struct Arguments {
    #[command(flatten)]
    inputs: Watchable,
    /// Where to write: a file, `-` for standard output, or a folder, which gets the subfolders
    /// that the inputs were found in
    /// [default: beside each input, with `.spv` added to its name]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// What to write [default: by the output's suffix `.spvasm` or `.h`, and else binary]
    #[arg(long, value_name = "FORM")]
    emit: Option<Form>,
    /// The environment that the module is for, such as vulkan1.3 or opengl
    #[arg(long, value_name = "ENV", default_value = "vulkan1.2")]
    target_env: TargetEnv,
    #[command(flatten)]
    shader: ShaderFlags,
    /// Add debug info: sources, lines, scopes, types and variables
    #[arg(short = 'g')]
    debug: bool,
    /// Add only sources and lines, which need no device extension
    #[arg(long, conflicts_with = "debug")]
    debug_lines: bool,
    /// Remove dead code, and names unless there is debug info
    #[arg(short = 'O')]
    optimize: bool,
    /// Keep the functions that nothing calls
    #[arg(long)]
    keep_uncalled: bool,
    /// Write a rule for Make or Ninja that lists the files that were read
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,
    /// Write such a rule beside each output, with `.d` added to its name
    #[arg(long, conflicts_with = "depfile")]
    depfiles: bool,
    #[command(flatten)]
    report: ReportOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    /// A SPIR-V module
    Binary,
    /// SPIR-V assembly
    Assembly,
    /// A C header with an array of words
    C,
}

impl Form {
    fn suffix(self) -> &'static str {
        match self {
            Self::Binary => "spv",
            Self::Assembly => "spvasm",
            Self::C => "h",
        }
    }
}

pub fn run(arguments: &Arguments) -> Exit {
    let is_wanted = |extension: &str| Kind::of_extension(extension) == Some(Kind::Glsl);
    if let Err(conflict) =
        arguments.check_outputs(&Input::expand(&arguments.inputs.paths, is_wanted))
    {
        return Exit::fail(conflict);
    }
    let mut options = arguments.shader.options();
    options.target_env = arguments.target_env;
    options.optimize = arguments.optimize;
    options.keep_uncalled = arguments.keep_uncalled;
    options.debug_info = match (arguments.debug, arguments.debug_lines) {
        (true, _) => DebugInfo::Full,
        (_, true) => DebugInfo::Lines,
        _ => DebugInfo::None,
    };
    arguments.inputs.run(
        is_wanted,
        &arguments.report,
        || arguments.shader.includer(),
        |includer, input, contents| arguments.compile(input, contents, &options, includer.clone()),
    )
}

impl Arguments {
    /// Refuses to write a file twice, or over an input.
    fn check_outputs(&self, inputs: &[Input]) -> Result<(), String> {
        if self.depfile.is_some() && inputs.len() > 1 {
            return Err("`--depfile` takes one input; use `--depfiles` for several".into());
        }
        let mut sources = HashMap::new();
        for input in inputs {
            let path = self.output_of(input);
            if input.path() == Some(&path) {
                return Err(format!("the output would replace the input `{}`", input.name()));
            }
            if let Some(first) = sources.insert(path.clone(), input) {
                let (first, second, path) = (first.name(), input.name(), path.display());
                return Err(format!("`{first}` and `{second}` would both be written to `{path}`"));
            }
        }
        Ok(())
    }

    fn form(&self) -> Form {
        let suffix = self.output.as_deref().and_then(Path::extension).unwrap_or_default();
        let by_suffix = [Form::Assembly, Form::C].into_iter().find(|form| suffix == form.suffix());
        self.emit.or(by_suffix).unwrap_or(Form::Binary)
    }

    fn output_of(&self, input: &Input) -> PathBuf {
        let stem = match &self.output {
            None => input.path().map_or_else(|| input.relative_path(), Path::to_owned),
            Some(folder) if is_folder(folder) => folder.join(input.relative_path()),
            Some(file) => return file.clone(),
        };
        stem.with_added_extension(self.form().suffix())
    }

    fn compile(
        &self,
        input: &Input,
        contents: &[u8],
        options: &CompileOptions,
        mut includer: FileIncluder,
    ) -> Outcome {
        let compiled =
            spirula::compile(&input.name(), &decode_text(contents), options, &mut includer);
        let includes = includer.included().to_vec();
        let written = compiled.and_then(|compiled| {
            self.with_outputs(compiled.warnings.into(), input, compiled.words, &includes)
        });
        let refusal =
            |error: spirula::Error| Kind::Glsl.explain(contents, error.into_diagnostics());
        Outcome { includes, ..written.unwrap_or_else(|error| refusal(error).into()) }
    }

    fn with_outputs(
        &self,
        outcome: Outcome,
        input: &Input,
        words: Vec<u32>,
        includes: &[PathBuf],
    ) -> Result<Outcome, spirula::Error> {
        let path = self.output_of(input);
        if self.output.as_deref().is_some_and(is_folder) {
            // If this fails, so does the write, which reports it.
            let _ = path.parent().map(fs::create_dir_all);
        }
        let outcome = match self.form() {
            Form::Binary => outcome.with_module(&path, words),
            Form::Assembly => outcome
                .with_output(&path, spirula::disassemble(&words, &DisassembleOptions::default())?),
            Form::C => {
                let name = input.path().and_then(Path::file_name).unwrap_or("shader".as_ref());
                outcome.with_output(&path, build_files::c_array(&name.to_string_lossy(), &words))
            }
        };
        let beside =
            (self.depfiles && !output::is_stdout(&path)).then(|| path.with_added_extension("d"));
        let Some(depfile) = self.depfile.clone().or(beside) else { return Ok(outcome) };
        let sources = input.path().into_iter().chain(includes.iter().map(PathBuf::as_path));
        let rule =
            build_files::depfile(&path.to_string_lossy(), sources.map(Path::to_string_lossy));
        Ok(outcome.with_output(depfile, rule))
    }
}

fn is_folder(path: &Path) -> bool {
    path.to_string_lossy().ends_with(std::path::is_separator) || path.is_dir()
}
