//! Showing diagnostics, in each of the formats.

mod human;
mod json;
mod sarif;
mod short;

use spirula_base::{Diagnostic, Rule, Severity};

use crate::exit::Exit;
use crate::files::input::Input;
use crate::files::output;
use crate::{registry, rules, terminal};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Excerpts with marks, on standard error
    #[default]
    Human,
    /// One line for each diagnostic, on standard error
    Short,
    /// One line of JSON for each input, on standard output
    Json,
    /// A SARIF 2.1.0 log, on standard output
    Sarif,
}

// The flags of every command that reports diagnostics.
#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Reporting")]
pub struct ReportOptions {
    /// How to show diagnostics
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// Treat warnings as errors
    #[arg(long)]
    pub deny_warnings: bool,
    /// Drop the warnings of a rule (errors stay)
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = registry::parse)]
    pub allow: Vec<&'static Rule>,
}

impl ReportOptions {
    /// Drops the allowed warnings, and turns the denied ones into errors.
    pub fn adjust(&self, diagnostics: &mut Vec<Diagnostic>) {
        diagnostics.retain(|found| found.is_error() || !self.allow.contains(&found.rule));
        if self.deny_warnings {
            diagnostics.iter_mut().for_each(|found| found.severity = Severity::Error);
        }
    }
}

/// A phrase such as "2 errors and 1 warning", unless both counts are 0.
pub fn count_phrase(counts: [(usize, &str); 2]) -> Option<String> {
    let counts = counts.into_iter().filter(|&(count, _)| count > 0);
    let phrases =
        counts.map(|(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }));
    phrases.reduce(|first, second| format!("{first} and {second}"))
}

/// All that is to be shown about one input.
pub struct Report<'a> {
    pub input: &'a Input,
    pub diagnostics: Vec<Diagnostic>,
    /// What the command made of the input for standard output.
    pub stdout: Vec<output::Contents>,
    /// More fields for the line of JSON.
    pub data: Option<serde_json::Value>,
}

/// Shows reports, and keeps the exit code that they add up to.
pub struct Reporter {
    format: Format,
    exit: Exit,
    errors: usize,
    warnings: usize,
    /// Whether standard output carries a product, which a report must not be mixed into.
    stdout_is_taken: bool,
    stdout_has_failed: bool,
    sarif: sarif::Log,
}

impl Reporter {
    pub fn new(options: &ReportOptions) -> Self {
        Self {
            format: options.format,
            exit: Exit::Success,
            errors: 0,
            warnings: 0,
            stdout_is_taken: false,
            stdout_has_failed: false,
            sarif: sarif::Log::default(),
        }
    }

    pub fn has_output_for(&self, report: &Report) -> bool {
        self.format == Format::Json || !report.diagnostics.is_empty() || !report.stdout.is_empty()
    }

    pub fn show(&mut self, report: Report) {
        let Report { input, ref diagnostics, stdout, data } = report;
        diagnostics.iter().for_each(|diagnostic| self.count(diagnostic));
        for contents in stdout {
            self.stdout_is_taken = true;
            self.write_stdout(&contents.for_stdout());
        }
        match self.format {
            Format::Json => self.write_data(&json::line(&input.name(), diagnostics, data)),
            _ if diagnostics.is_empty() => {}
            Format::Human => terminal::write_stderr(&human::render(&input.name(), diagnostics)),
            Format::Short => terminal::write_stderr(&short::lines(&input.name(), diagnostics)),
            Format::Sarif => self.sarif.add(&input.name(), diagnostics),
        }
    }

    pub fn finish(mut self) -> Exit {
        match self.format {
            Format::Human if self.errors + self.warnings > 1 => {
                let counts = count_phrase([(self.errors, "error"), (self.warnings, "warning")]);
                terminal::write_stderr(&format!("found {}\n", counts.unwrap_or_default()));
            }
            Format::Sarif => {
                let log = std::mem::take(&mut self.sarif).finish();
                self.write_data(&log);
            }
            _ => {}
        }
        self.exit
    }

    fn count(&mut self, diagnostic: &Diagnostic) {
        if diagnostic.is_error() {
            let is_io =
                [rules::UNREADABLE_INPUT, rules::UNWRITABLE_OUTPUT].contains(&diagnostic.rule);
            self.exit = self.exit.max(if is_io { Exit::Failed } else { Exit::Refused });
            self.errors += 1;
        } else {
            self.warnings += 1;
        }
    }

    fn write_data(&mut self, text: &str) {
        if self.stdout_is_taken {
            terminal::write_stderr(text);
        } else {
            self.write_stdout(text.as_bytes());
        }
    }

    fn write_stdout(&mut self, contents: &[u8]) {
        if !self.stdout_has_failed
            && let Err(error) = output::write_stdout(contents)
        {
            self.stdout_has_failed = true;
            self.exit = Exit::fail(format_args!("cannot write to standard output: {error}"));
        }
    }
}
