//! Running one job on many inputs: in parallel, and reported in input order.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

use spirula_base::{Diagnostic, Place, has_errors};

use crate::exit::Exit;
use crate::input::{Input, ReadBuffer};
use crate::output::Contents;
use crate::report::{Report, ReportOptions, Reporter};
use crate::{output, rules};

/// What a job made of one input.
#[derive(Debug, Default)]
pub struct Outcome {
    pub diagnostics: Vec<Diagnostic>,
    /// Paths and contents to write if there is no error. `-` is standard output.
    pub outputs: Vec<(PathBuf, Contents)>,
    /// The other files that the job read, which `--watch` follows.
    pub includes: Vec<PathBuf>,
}

impl Outcome {
    #[must_use]
    pub fn with_output(mut self, path: impl Into<PathBuf>, contents: impl Into<Vec<u8>>) -> Self {
        self.outputs.push((path.into(), Contents::Bytes(contents.into())));
        self
    }

    #[must_use]
    pub fn with_module(mut self, path: impl Into<PathBuf>, words: Vec<u32>) -> Self {
        self.outputs.push((path.into(), Contents::Words(words)));
        self
    }
}

impl From<Vec<Diagnostic>> for Outcome {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self { diagnostics, ..Self::default() }
    }
}

/// Runs `job` on the contents of each input. Each thread has a `State` to reuse between inputs.
pub fn run<State: Default>(
    inputs: &[Input],
    options: &ReportOptions,
    job: impl Fn(&mut State, &Input, &[u8]) -> Outcome + Sync,
) -> Exit {
    if inputs.is_empty() {
        return Exit::fail("found no file that this command reads");
    }
    let next = AtomicUsize::new(0);
    let queue =
        Mutex::new(Queue { reporter: Reporter::new(options), due: 0, early: BTreeMap::new() });
    let work = || {
        let (mut state, mut buffer) = (State::default(), ReadBuffer::default());
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(input) = inputs.get(index) else { break };
            let outcome = match input.read(&mut buffer) {
                Ok(contents) => job(&mut state, input, contents),
                Err(error) => vec![unreadable(input, &error)].into(),
            };
            let report = conclude(input, outcome, options);
            queue.lock().unwrap_or_else(PoisonError::into_inner).submit(index, report);
        }
    };
    thread::scope(|scope| {
        for _ in 1..thread_count(inputs.len()) {
            // If the system refuses a thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).reporter.finish()
}

fn thread_count(inputs: usize) -> usize {
    if inputs == 1 { 1 } else { thread::available_parallelism().map_or(1, usize::from).min(inputs) }
}

/// Applies the options on warnings, and writes the outputs that have then been earned.
fn conclude<'a>(input: &'a Input, outcome: Outcome, options: &ReportOptions) -> Report<'a> {
    let Outcome { mut diagnostics, outputs, .. } = outcome;
    options.adjust(&mut diagnostics);
    let mut stdout = Vec::new();
    for (path, contents) in outputs {
        if has_errors(&diagnostics) {
            break;
        } else if output::is_stdout(&path) {
            stdout.push(contents);
        } else if let Err(error) = output::write(&path, contents.bytes()) {
            diagnostics.push(unwritable(&path, &error));
        }
    }
    Report { input, diagnostics, stdout }
}

fn unreadable(input: &Input, error: &io::Error) -> Diagnostic {
    let message = format!("cannot read `{}`: {error}", input.name());
    Diagnostic::error(rules::UNREADABLE_INPUT, Place::default(), message)
}

/// The diagnostic for an output that could not be written.
pub fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    let message = format!("cannot write `{}`: {error}", path.display());
    Diagnostic::error(rules::UNWRITABLE_OUTPUT, Place::default(), message)
}

/// Holds back the reports that are ready before their turn.
struct Queue<'a> {
    reporter: Reporter,
    due: usize,
    early: BTreeMap<usize, Report<'a>>,
}

impl<'a> Queue<'a> {
    fn submit(&mut self, index: usize, report: Report<'a>) {
        if index != self.due {
            self.early.insert(index, report);
            return;
        }
        let mut next = Some(report);
        while let Some(report) = next {
            self.reporter.show(&report);
            self.due += 1;
            next = self.early.remove(&self.due);
        }
    }
}
