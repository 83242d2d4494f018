//! Running one job on many inputs: in parallel, and reported in input order.

mod progress;
pub mod watch;

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

use spirula_base::{Diagnostic, Place, has_errors};

use self::progress::Progress;
use crate::exit::Exit;
use crate::files::input::{Input, ReadBuffer};
use crate::files::output;
use crate::files::output::Contents;
use crate::report::{Report, ReportOptions, Reporter};
use crate::rules;

/// What a job made of one input.
#[derive(Debug, Default)]
pub struct Outcome {
    pub diagnostics: Vec<Diagnostic>,
    /// Paths and contents to write if there is no error. `-` is standard output.
    pub outputs: Vec<(PathBuf, Contents)>,
    /// The other files that the job read, which `--watch` follows.
    pub includes: Vec<PathBuf>,
    /// An object whose fields are added to the input's line of JSON.
    pub data: Option<serde_json::Value>,
}

impl Outcome {
    #[must_use]
    pub fn with_output(mut self, path: impl Into<PathBuf>, text: String) -> Self {
        self.outputs.push((path.into(), Contents::Text(text)));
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
    summarize(inputs, options, job).exit
}

/// How a run ended, and the files that it touched besides its inputs.
#[derive(Default)]
pub struct Summary {
    pub exit: Exit,
    pub includes: Vec<PathBuf>,
    pub outputs: Vec<PathBuf>,
}

/// As [`run`], but tells more.
pub fn summarize<State: Default>(
    inputs: &[Input],
    options: &ReportOptions,
    job: impl Fn(&mut State, &Input, &[u8]) -> Outcome + Sync,
) -> Summary {
    if inputs.is_empty() {
        return Summary {
            exit: Exit::fail("found no file that this command reads"),
            ..Summary::default()
        };
    }
    let next = AtomicUsize::new(0);
    let queue = Mutex::new(Queue {
        reporter: Reporter::new(options),
        progress: Progress::new(inputs.len()),
        summary: Summary::default(),
        due: 0,
        early: BTreeMap::new(),
    });
    let work = || {
        let (mut state, mut buffer) = (State::default(), ReadBuffer::default());
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(input) = inputs.get(index) else { break };
            let mut outcome = match input.read(&mut buffer) {
                Ok(contents) => job(&mut state, input, contents),
                Err(error) => vec![unreadable(input, &error)].into(),
            };
            let report = conclude(input, &mut outcome, options);
            queue.lock().unwrap_or_else(PoisonError::into_inner).submit(index, report, outcome);
        }
    };
    thread::scope(|scope| {
        for _ in 1..thread_count(inputs.len()) {
            // If the system refuses a thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    let Queue { reporter, progress, summary, .. } =
        queue.into_inner().unwrap_or_else(PoisonError::into_inner);
    drop(progress);
    Summary { exit: reporter.finish(), ..summary }
}

fn thread_count(inputs: usize) -> usize {
    if inputs == 1 { 1 } else { thread::available_parallelism().map_or(1, usize::from).min(inputs) }
}

/// Applies the options on warnings, and writes the outputs that have then been earned.
fn conclude<'a>(input: &'a Input, outcome: &mut Outcome, options: &ReportOptions) -> Report<'a> {
    let mut diagnostics = std::mem::take(&mut outcome.diagnostics);
    options.adjust(&mut diagnostics);
    let mut stdout = Vec::new();
    if !has_errors(&diagnostics) {
        let printed = outcome.outputs.extract_if(.., |(path, _)| output::is_stdout(path));
        stdout.extend(printed.map(|(_, contents)| contents));
        diagnostics.extend(output::write_all(&outcome.outputs).err().map(Diagnostic::from));
    }
    Report { input, diagnostics, stdout, data: outcome.data.take() }
}

/// The diagnostic for an input that could not be read.
pub fn unreadable(input: &Input, error: &io::Error) -> Diagnostic {
    let message = format!("cannot read `{}`: {error}", input.name());
    Diagnostic::error(rules::UNREADABLE_INPUT, Place::default(), message)
}

/// Holds back the reports that are ready before their turn.
struct Queue<'a> {
    reporter: Reporter,
    progress: Progress,
    summary: Summary,
    due: usize,
    early: BTreeMap<usize, Report<'a>>,
}

impl<'a> Queue<'a> {
    fn submit(&mut self, index: usize, report: Report<'a>, outcome: Outcome) {
        self.summary.includes.extend(outcome.includes);
        self.summary.outputs.extend(outcome.outputs.into_iter().map(|(path, _)| path));
        self.progress.set(self.due + self.early.len() + 1);
        if index != self.due {
            self.early.insert(index, report);
            return;
        }
        let mut next = Some(report);
        while let Some(report) = next {
            if self.reporter.has_output_for(&report) {
                self.progress.suspend(|| self.reporter.show(report));
            }
            self.due += 1;
            next = self.early.remove(&self.due);
        }
    }
}
