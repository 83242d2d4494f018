//! `spirula dis`: a module to assembly text.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use spirula_asm::{DisassembleOptions, damage_diagnostics, disassemble};
use spirula_base::Diagnostic;
use spirula_spirv::Module;

use crate::exit::Exit;
use crate::files::input::Input;
use crate::files::module_file;
use crate::files::output::{self, Output, WriteError};
use crate::report::ReportOptions;
use crate::{batch, terminal};

#[derive(clap::Args)]
#[command(
    args_override_self = true,
    after_help = "Examples:\n  spirula dis shader.spv\n  \
                  spirula dis --comment --nested-indent --reorder-blocks shader.spv"
)]
pub struct Arguments {
    #[command(flatten)]
    job: Job,
    #[command(flatten)]
    report: ReportOptions,
}

// The flags of spirv-dis.
#[derive(clap::Args)]
pub struct Job {
    /// The module, as a binary, a C array or a hex dump; `-` is standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
    /// Where to write the text
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Use colour, as on a terminal
    #[arg(long, overrides_with = "no_color")]
    color: bool,
    /// Use no colour
    #[arg(long)]
    no_color: bool,
    /// Start each line in the first column
    #[arg(long)]
    no_indent: bool,
    /// Leave out the comments that show the header
    #[arg(long)]
    no_header: bool,
    /// Show ids as numbers, never by name
    #[arg(long)]
    raw_id: bool,
    /// Indent blocks by their depth in structured control flow
    #[arg(long)]
    nested_indent: bool,
    /// Order blocks as structured control flow has them
    #[arg(long)]
    reorder_blocks: bool,
    /// Show each instruction's offset in bytes
    #[arg(long)]
    offsets: bool,
    /// Add headings, and show decorations beside their targets
    #[arg(long)]
    comment: bool,
    /// Accept unknown opcodes and enumerants, and show them as `OpUnknown`
    #[arg(long)]
    handle_unknown_opcodes: bool,
}

pub fn run(arguments: &Arguments) -> Exit {
    let Arguments { job, report } = arguments;
    batch::run(&[Input::new(&job.file)], report, |(), _, contents| job.run(contents).into())
}

impl Job {
    /// Writes the text. That of a damaged module goes to a stream, but replaces no file.
    pub fn run(&self, contents: &[u8]) -> Vec<Diagnostic> {
        let found = module_file::words(contents).and_then(|words| {
            let (module, options) = (module_file::read(&words)?, self.options());
            let mut diagnostics = damage_diagnostics(&module, &options);
            if let Err(error) = write(&module, &options, &self.output, diagnostics.is_empty()) {
                diagnostics.push(WriteError(self.output.clone(), error).into());
            }
            Ok(diagnostics)
        });
        found.unwrap_or_else(|refusal| refusal)
    }

    fn options(&self) -> DisassembleOptions {
        let is_stdout = output::is_stdout(&self.output);
        let mut options = DisassembleOptions::default();
        options.color = self.color || (!self.no_color && is_stdout && terminal::stdout_has_color());
        options.no_indent = self.no_indent;
        options.no_header = self.no_header;
        options.raw_ids = self.raw_id;
        options.nested_indent = self.nested_indent;
        options.reorder_blocks = self.reorder_blocks;
        options.offsets = self.offsets;
        options.comments = self.comment;
        options.handle_unknown_opcodes = self.handle_unknown_opcodes;
        options.escape_controls = is_stdout && io::stdout().is_terminal();
        options
    }
}

fn write(module: &Module, options: &DisassembleOptions, path: &Path, keep: bool) -> io::Result<()> {
    let mut output = Output::open(path)?;
    disassemble(module, options, &mut output)?;
    if keep { output.finish() } else { output.flush() }
}
