//! `spirula cfg`: control flow as Graphviz.

mod constructs;
mod graphviz;

use std::path::PathBuf;

use spirula_base::{Diagnostic, Place};
use spirula_spirv::Module;
use spirula_spirv::grammar::Op;
use spirula_spirv::print::Names;

use crate::batch::{self, Outcome};
use crate::commands::options::LoadOptions;
use crate::exit::Exit;
use crate::files::input::Input;
use crate::report::ReportOptions;
use crate::rules;

#[derive(clap::Args)]
#[command(
    after_help = "Constructs are boxes. Merge edges are dashed, continue edges are dotted, and \
                        blocks with errors are red.\n\n\
                        Example:\n  spirula cfg shader.frag --function main | dot -Tsvg -o main.svg"
)]
pub struct Arguments {
    /// A module, assembly or a shader; `-` is standard input
    file: PathBuf,
    /// Draw only this function, given by its name or its id [default: all]
    #[arg(short, long, value_name = "NAME")]
    function: Option<String>,
    /// Show all instructions, not only those of control flow
    #[arg(long)]
    instructions: bool,
    /// Where to write the graph
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    load: LoadOptions,
    #[command(flatten)]
    report: ReportOptions,
}

pub fn run(arguments: &Arguments) -> Exit {
    batch::run(&[Input::new(&arguments.file)], &arguments.report, |(), input, contents| {
        arguments.load.with_module(input, contents, arguments.load.shader.includer(), |module| {
            draw(module, arguments)
        })
    })
}

fn draw(module: &Module, arguments: &Arguments) -> Outcome {
    let names = Names::friendly(module);
    let options =
        spirula_val::Options::with_all_features(arguments.load.target_env.unwrap_or_default());
    let findings = spirula_val::validate(module.words(), &options);
    let all = module.insts().filter(|inst| inst.op() == Op::Function);
    let all: Vec<_> = all.filter_map(|inst| Some((inst.index(), inst.result()?))).collect();
    let mut chosen = all.clone();
    if let Some(wanted) = &arguments.function {
        let wanted = wanted.trim_start_matches('%');
        // Compilers add the parameter types to a name, as in `shade(vf3;`.
        let declared = module.insts().filter(|inst| inst.op() == Op::Name);
        let declared = declared.filter(|inst| inst.string(1).split('(').next() == Some(wanted));
        let declared: Vec<_> = declared.map(|inst| inst.id(0)).collect();
        chosen.retain(|&(_, id)| {
            names.text(id)[1..] == *wanted || id.0.to_string() == wanted || declared.contains(&id)
        });
        if chosen.is_empty() {
            let known: Vec<_> = all.iter().take(20).map(|&(_, id)| names.text(id)).collect();
            let error = Diagnostic::error(
                rules::UNKNOWN_FUNCTION,
                Place::default(),
                format!("no function is named `{wanted}`"),
            );
            return vec![error.with_note(format!("the first functions are: {}", known.join(", ")))]
                .into();
        }
    }
    let mut picture = graphviz::Picture::new(module, &names, &findings, arguments.instructions);
    chosen.into_iter().for_each(|(function, id)| picture.function(function, id));
    Outcome::default().with_output(&arguments.output, picture.finish())
}
