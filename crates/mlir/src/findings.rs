//! Findings while they are collected: a span is cheap, and its line is looked up only at the end.

use spirula_base::{Diagnostic, Rule, Source, Span};

use crate::{limits, rules};

/// What is wrong, without a place yet.
#[derive(Debug)]
pub struct Fault {
    pub rule: &'static Rule,
    pub message: String,
    pub related: Option<(Span, &'static str)>,
}

impl Fault {
    #[cold]
    pub fn new(rule: &'static Rule, message: impl Into<String>) -> Box<Self> {
        Box::new(Self { rule, message: message.into(), related: None })
    }

    pub fn related(mut self: Box<Self>, span: Span, message: &'static str) -> Box<Self> {
        self.related = Some((span, message));
        self
    }
}

/// The outcome of a step that can find one fault.
pub type Checked<T = ()> = Result<T, Box<Fault>>;

/// Leaves the function with a [`Fault`].
macro_rules! fail {
    ($rule:ident, $($message:tt)+) => {
        return Err($crate::findings::Fault::new($crate::rules::$rule, format!($($message)+)))
    };
}

/// Leaves the function with a [`Fault`] unless a condition holds.
macro_rules! require {
    ($condition:expr, $rule:ident, $($message:tt)+) => {
        if !$condition {
            $crate::findings::fail!($rule, $($message)+);
        }
    };
}
pub(crate) use {fail, require};

/// The errors of one text.
#[derive(Default)]
pub struct Findings(Vec<(Span, Fault)>);

impl Findings {
    pub fn add(&mut self, span: Span, fault: Fault) {
        if !self.is_full() {
            self.0.push((span, fault));
        }
    }

    /// Whether there are more errors than will be shown.
    pub fn is_full(&self) -> bool {
        self.0.len() > limits::ERRORS
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn into_first(self) -> Option<(Span, Fault)> {
        self.0.into_iter().next()
    }

    pub fn into_diagnostics(mut self, source: &Source) -> Vec<Diagnostic> {
        self.0.sort_by_key(|(span, _)| span.start);
        if let Some((_, last)) = self.0.get_mut(limits::ERRORS) {
            let message = format!("stopped after {} errors", limits::ERRORS);
            *last = *Fault::new(rules::LIMIT, message);
        }
        let diagnostic = |(span, fault): (Span, Fault)| {
            let error = Diagnostic::error(fault.rule, source.place(span), fault.message);
            match fault.related {
                Some((span, message)) => error.with_related(source.place(span), message),
                None => error,
            }
        };
        self.0.into_iter().map(diagnostic).collect()
    }
}
