//! Recording errors, and how far each one reaches.

use spirula_base::{Rule, Span, closest};

use super::scanner::is_in_word;
use super::{Parser, Stop};
use crate::findings::Fault;
use crate::rules;

impl Parser<'_> {
    /// Records an error that reading can go on after.
    #[cold]
    pub fn error(&mut self, span: Span, rule: &'static Rule, message: impl Into<String>) {
        self.findings.add(span, *Fault::new(rule, message));
    }

    /// Records an error that ends all reading.
    #[cold]
    pub fn give_up(&mut self, span: Span, rule: &'static Rule, message: impl Into<String>) -> Stop {
        self.error(span, rule, message);
        Stop::Text
    }

    /// Ends all reading where the braces turn out not to match. After skipped text, that is no news.
    #[cold]
    pub fn unbalanced(&mut self, expected: &str) -> Stop {
        if !self.ir.regions.iter().any(|region| region.is_incomplete) {
            self.expected(expected);
        }
        Stop::Text
    }

    #[cold]
    pub fn expected_byte(&mut self, byte: u8) -> Stop {
        self.expected(&format!("`{}`", byte as char))
    }

    /// Records an error that ends the operation.
    #[cold]
    pub fn stop(&mut self, span: Span, rule: &'static Rule, message: impl Into<String>) -> Stop {
        self.error(span, rule, message);
        Stop::Operation
    }

    /// Ends the operation at a wrong token. What is missing at the end of a line is reported there.
    #[cold]
    pub fn expected(&mut self, what: &str) -> Stop {
        let rest = &self.text[self.at.min(self.text.len())..];
        let first = rest.chars().next().map_or(0, char::len_utf8);
        let is_name = is_in_word(self.peek()) || b"%^#!@".contains(&self.peek());
        let tail = rest[first..].bytes().take(60).take_while(|&it| is_name && is_in_word(it));
        let token = &rest[..first + tail.count()];
        let found = match token {
            "" => "the end of the input".to_owned(),
            _ if token.starts_with(['"', '\'', '\\']) => format!("`{token}`"),
            // This shows what has no glyph, such as a no-break space.
            _ => format!("`{}`", token.escape_debug()),
        };
        let after_line =
            self.text[self.previous_end..self.at].contains(['\n', '\r']) || token.is_empty();
        let span = if after_line && self.previous_end > self.start {
            Span::new(self.previous_end, self.previous_end)
        } else {
            Span::new(self.at, self.at + token.len())
        };
        self.stop(span, rules::SYNTAX, format!("expected {what}, found {found}"))
    }

    /// Ends the operation at a name that does not exist.
    #[cold]
    pub fn unknown<'n>(
        &mut self,
        span: Span,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'n str>,
    ) -> Stop {
        if name.trim_start_matches(['!', '#']).starts_with("spv.") {
            return self.former_prefix(span);
        }
        if !name.contains('.') && self.is_lost(name) {
            return Stop::Operation;
        }
        let advice = closest(name, known).map(|near| format!("; did you mean `{near}`?"));
        let message = format!("unknown {what} `{name}`{}", advice.unwrap_or_default());
        self.stop(span, rules::UNKNOWN_NAME, message)
    }

    #[cold]
    pub fn former_prefix(&mut self, span: Span) -> Stop {
        let message = "the prefix `spv.` was renamed to `spirv.`; replace it everywhere";
        self.give_up(span, rules::FORMER_PREFIX, message)
    }
}
