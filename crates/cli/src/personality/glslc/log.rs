//! Messages in glslc's frame: `FILE:LINE: error: 'TOKEN' : REASON`.

use spirula_base::Diagnostic;
use spirula_glsl::tree::Tree;
use spirula_glsl::{Audience, Message};

use super::settings::Settings;
use crate::terminal::{printable, write_stderr};

pub struct Log<'f> {
    settings: &'f Settings,
    pub errors: usize,
    warnings: usize,
}

impl<'f> Log<'f> {
    pub fn new(settings: &'f Settings) -> Self {
        Self { settings, errors: 0, warnings: 0 }
    }

    /// Logs the messages about the input named `file`, and returns nothing if one is an error.
    pub fn messages(&mut self, file: &str, tree: &Tree, messages: &[Message]) -> Option<()> {
        let before = self.errors;
        for message in messages.iter().filter(|message| message.audience != Audience::Native) {
            let (token, text) = (&message.token, message.log_text.unwrap_or(&message.text));
            let place = match message.position {
                position if position.is_none() => file.to_owned(),
                position => {
                    let logical = tree.map.logical_file(position).name.as_deref();
                    format!("{}:{}", logical.unwrap_or(file), position.line)
                }
            };
            let quoted = if token.is_empty() { String::new() } else { format!("'{token}' : ") };
            self.line(&place, message.is_error(), &(quoted + text));
        }
        (self.errors == before).then_some(())
    }

    pub fn diagnostics(&mut self, file: &str, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics {
            let location = diagnostic.place.location.as_ref();
            let place =
                location.map_or_else(|| file.to_owned(), |it| format!("{}:{}", it.file, it.line));
            self.line(&place, diagnostic.is_error(), &diagnostic.message);
        }
    }

    pub fn line(&mut self, place: &str, is_error: bool, text: &str) {
        if !is_error && self.settings.no_warnings {
            return;
        }
        let is_error = is_error || self.settings.warnings_are_errors;
        *(if is_error { &mut self.errors } else { &mut self.warnings }) += 1;
        let severity = if is_error { "error" } else { "warning" };
        write_stderr(&format!("{}: {severity}: {}\n", printable(place), printable(text)));
    }

    pub fn finish(self) {
        let counts = [(self.warnings, "warning"), (self.errors, "error")];
        if let Some(counts) = crate::report::count_phrase(counts) {
            write_stderr(&format!("{counts} generated.\n"));
        }
    }
}
