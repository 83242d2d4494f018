//! Telling what a file holds.

use spirula::Stage;
use spirula_base::{Diagnostic, Place, decode_text};

use crate::files::input::Input;
use crate::files::module_file;
use crate::rules;

/// What a file holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Module,
    Assembly,
    Glsl,
    Dialect,
}

/// Text that gives a kind away.
const SIGNS: [(&str, Kind); 6] = [
    ("spirv.module", Kind::Dialect),
    ("func.func", Kind::Dialect),
    ("OpCapability ", Kind::Assembly),
    ("OpMemoryModel ", Kind::Assembly),
    ("#version", Kind::Glsl),
    ("void main", Kind::Glsl),
];

impl Kind {
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension {
            "spv" => Some(Self::Module),
            "spvasm" => Some(Self::Assembly),
            "mlir" => Some(Self::Dialect),
            _ => Stage::from_suffix(extension).map(|_| Self::Glsl),
        }
    }

    /// The kind of an input: by its name, and else by its contents.
    pub fn of(input: &Input, contents: &[u8]) -> Self {
        Self::of_extension(input.extension()).unwrap_or_else(|| match input.extension() {
            _ if module_file::words(contents).is_ok() => Self::Module,
            "glsl" => Self::Glsl,
            _ => Self::of_text(&decode_text(contents)).unwrap_or(Self::Module),
        })
    }

    /// The kind whose sign comes first, so that a comment which mentions another hardly misleads.
    fn of_text(text: &str) -> Option<Self> {
        let found = SIGNS.iter().filter_map(|&(sign, kind)| Some((text.find(sign)?, kind)));
        found.min_by_key(|&(at, _)| at).map(|(_, kind)| kind)
    }

    /// Its name, and what takes it.
    fn description(self) -> (&'static str, &'static str) {
        match self {
            Self::Module => ("a SPIR-V module", "`spirula dis` shows"),
            Self::Assembly => ("assembly text", "`spirula as` assembles"),
            Self::Glsl => ("GLSL", "`spirula compile` compiles"),
            Self::Dialect => ("MLIR text", "`spirula mlir export` exports"),
        }
    }

    /// What to say if `contents` seem to be of another kind.
    pub fn mismatch(self, contents: &[u8]) -> Option<String> {
        let text = decode_text(contents);
        let is_module = spirula::words(contents).is_ok();
        let is_binary = text.chars().take(16).any(|it| it == '\0');
        let has_own_sign = SIGNS.iter().any(|&(sign, kind)| kind == self && text.contains(sign));
        let found = match if is_module { Some(Self::Module) } else { Self::of_text(&text) } {
            _ if text.trim().is_empty() => "empty".to_owned(),
            _ if text.starts_with("DXBC") => "a Direct3D shader".to_owned(),
            // The reader says more about a module with a wrong magic number.
            _ if is_binary && self == Self::Module => return None,
            _ if is_binary && !is_module => "a binary file".to_owned(),
            _ if has_own_sign && !is_module => return None,
            Some(kind) => format!("{}, which {}", kind.description().0, kind.description().1),
            None if self == Self::Module => "text".to_owned(),
            None => return None,
        };
        Some(format!("expected {}, but the input seems to be {found}", self.description().0))
    }

    /// The errors of a text that was read as this kind, or one error in their place if it seems
    /// to be something else.
    pub fn explain(self, contents: &[u8], diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        match spirula_base::has_errors(&diagnostics).then(|| self.mismatch(contents)).flatten() {
            Some(message) => vec![Diagnostic::error(rules::WRONG_KIND, Place::default(), message)],
            None => diagnostics,
        }
    }
}
