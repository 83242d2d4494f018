//! A progress bar, for runs that last long enough to need one.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// How long a run goes on before a bar appears.
const DELAY: Duration = Duration::from_millis(400);

pub enum Progress {
    Waiting { start: Instant, total: usize },
    Shown(ProgressBar),
    Off,
}

impl Progress {
    pub fn new(total: usize) -> Self {
        if total > 1 { Self::Waiting { start: Instant::now(), total } } else { Self::Off }
    }

    pub fn set(&mut self, done: usize) {
        match *self {
            Self::Waiting { start, .. } if start.elapsed() < DELAY => {}
            Self::Waiting { total, .. } if io::stderr().is_terminal() => {
                let style =
                    ProgressStyle::with_template("{wide_bar} {pos}/{len} files, {eta} left");
                let bar = ProgressBar::new(total as u64).with_position(done as u64);
                *self = Self::Shown(
                    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar())),
                );
            }
            Self::Shown(ref bar) => bar.set_position(done as u64),
            _ => *self = Self::Off,
        }
    }

    /// Hides the bar while `print` runs.
    pub fn suspend(&self, print: impl FnOnce()) {
        match self {
            Self::Shown(bar) => bar.suspend(print),
            _ => print(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Self::Shown(bar) = self {
            bar.finish_and_clear();
        }
    }
}
