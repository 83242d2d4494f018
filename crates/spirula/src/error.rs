//! The one error type.

use std::fmt;

use spirula_base::{Diagnostic, Place, printable};
use spirula_spirv::binary::NotAModule;

/// Why an input was refused. It displays all its diagnostics, each with the line that it is about.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// The errors, and the warnings among them, in the order of the input.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Takes the diagnostics out.
    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        self.diagnostics
    }

    /// At least one of `diagnostics` must be an error.
    pub(crate) fn new(diagnostics: Vec<Diagnostic>) -> Self {
        Self { diagnostics }
    }

    pub(crate) fn not_a_module(reason: NotAModule) -> Self {
        let rule = spirula_spirv::rules::NOT_A_MODULE;
        Self::new(vec![Diagnostic::error(rule, Place::default(), reason.to_string())])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, diagnostic) in self.diagnostics.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "\n" })?;
            f.write_str(&printable(&diagnostic.to_string()))?;
            write_excerpt(&diagnostic.place, f)?;
            for note in
                diagnostic.vuid.into_iter().chain(diagnostic.notes.iter().flat_map(|it| it.lines()))
            {
                write!(f, "\n  note: {}", printable(note))?;
            }
            for related in &diagnostic.related {
                let place =
                    related.place.location.as_ref().map(|it| format!("{it}: ")).unwrap_or_default();
                write!(f, "\n  note: {}{}", printable(&place), printable(&related.message))?;
                write_excerpt(&related.place, f)?;
            }
        }
        Ok(())
    }
}

fn write_excerpt(place: &Place, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let Some(excerpt) = place.source.as_ref().or(place.assembly.as_ref()) else { return Ok(()) };
    let shown = |text: &str| printable(text).replace('\t', "    ");
    let before = shown(&excerpt.text[..excerpt.mark.start]).chars().count();
    let marks = "^".repeat(shown(&excerpt.text[excerpt.mark.clone()]).chars().count().max(1));
    write!(f, "\n    {}\n    {:before$}{marks}", shown(&excerpt.text), "")
}

/// As it displays, so that `unwrap` and a `main` that returns it show the diagnostics.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
