//! MLIR's SPIR-V dialect, without LLVM: parser, printer, verifier, export and import.
//!
//! ```text
//! text ──parse──▶ ir ──export──▶ binary
//! text ◀──print── ir ◀──import── binary
//! ```
//!
//! - `ir` is one generic arena of operations, regions, blocks and values. Types and attributes
//!   are interned, so comparing them compares ids.
//! - `dialect` describes each family of operations once: custom form, type constraints,
//!   attributes and their places in the instruction. All five tools read that description.
//!   Opcodes and enumerants come from the grammar.
//! - `verify` accepts any arena that the parser can make. `print` and `export` take only one
//!   that verifies.
//! - `import` tries MLIR's operation for each instruction, asks the verifier, and falls back on
//!   our own spelling. So its output verifies by construction. `docs/dialect.md` defines that
//!   spelling.
//! - Recursion follows regions, types and attributes, and `limits::NESTING` bounds it.
//!
//! This crate is an implementation detail. Depend on `spirula` instead.
#![forbid(unsafe_code)]

mod dialect;
mod export;
mod findings;
mod import;
mod ir;
mod limits;
mod order;
mod parse;
mod print;
pub mod rules;
mod verify;

use std::io;
use std::ops::Range;

use spirula_base::{Diagnostic, Place, Severity, Source};
use spirula_spirv::print::{Names, Printer};
use spirula_spirv::{InstId, Module, TargetEnv};

use crate::findings::{Fault, Findings};
use crate::parse::Document;
use crate::print::Style;

/// The line between the parts of a text that [`Options::split_input`] reads apart.
const SPLIT_MARKER: &str = "// -----";

/// How to read and print text.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct Options {
    /// Refuse spirula's own spelling of what MLIR cannot spell.
    pub strict: bool,
    /// Read the parts between `// -----` lines each on its own. Export ignores it.
    pub split_input: bool,
    /// Print every operation in the generic form.
    pub generic: bool,
    /// The environment whose rules a binary is validated by. Without it, those of SPIR-V itself.
    pub target_env: Option<TargetEnv>,
}

/// What a tool made, and what it found. There is no output after an error.
#[derive(Debug, Clone)]
pub struct Outcome<T> {
    /// The text or the binary.
    pub output: Option<T>,
    /// Errors and warnings, in the order of the input.
    pub diagnostics: Vec<Diagnostic>,
}

/// Parses and verifies a text.
pub fn check(source: &Source, options: Options) -> Vec<Diagnostic> {
    let mut findings = Findings::default();
    for part in parts(source.text(), options) {
        read(source.text(), part, options, &mut findings);
    }
    findings.into_diagnostics(source)
}

/// Parses and verifies a text, and prints it as `mlir-opt` does.
pub fn format(source: &Source, options: Options) -> Outcome<String> {
    let mut text = Vec::new();
    // Writing to a vector cannot fail.
    let diagnostics = format_to(source, options, &mut text).unwrap_or_default();
    Outcome { output: String::from_utf8(text).ok().filter(|_| diagnostics.is_empty()), diagnostics }
}

/// The same, in large pieces to `sink`. Of a text that is split, each part without errors is printed.
pub fn format_to(
    source: &Source,
    options: Options,
    sink: &mut dyn io::Write,
) -> io::Result<Vec<Diagnostic>> {
    let mut findings = Findings::default();
    let style = if options.generic { Style::Generic } else { Style::Custom };
    for (index, part) in parts(source.text(), options).into_iter().enumerate() {
        if index > 0 {
            writeln!(sink, "{SPLIT_MARKER}")?;
        }
        if let Some(document) = read(source.text(), part, options, &mut findings) {
            match print::print(&document.ir, document.root, style, sink)? {
                Ok(()) => writeln!(sink)?,
                Err((span, fault)) => findings.add(span, *fault),
            }
        }
    }
    Ok(findings.into_diagnostics(source))
}

/// Makes a binary of the text's one `spirv.module`. What the validator finds in it comes as
/// warnings, at the operations that caused them.
pub fn export(source: &Source, options: Options) -> Outcome<Vec<u32>> {
    let mut findings = Findings::default();
    let document = read(source.text(), 0..source.text().len(), options, &mut findings);
    let Some(binary) = document.and_then(|it| export::export(&it.ir, it.root, &mut findings))
    else {
        return Outcome { output: None, diagnostics: findings.into_diagnostics(source) };
    };
    let mut diagnostics = validator_warnings(&binary.words, options);
    if !diagnostics.is_empty()
        && let Ok(module) = Module::read(&binary.words)
    {
        let origins = binary.origins.of_instructions(&module);
        for diagnostic in &mut diagnostics {
            let related = diagnostic.related.iter_mut().map(|related| &mut related.place);
            for place in related.chain([&mut diagnostic.place]) {
                let origin = origins.get(place.instruction.map_or(0, |number| number as usize - 1));
                let Place { location, source, .. } =
                    source.place(origin.copied().unwrap_or_default());
                (place.location, place.source) = (location, source);
            }
        }
    }
    Outcome { output: Some(binary.words), diagnostics }
}

/// Makes text of a binary. What the validator finds in the binary comes as warnings.
pub fn import(module: &Module, options: Options) -> Outcome<String> {
    let at = |severity, instruction: InstId, fault: Fault| {
        let names = Names::friendly(module);
        let place =
            (!module.is_empty()).then(|| Printer::new(module, &names).place(instruction, None));
        Diagnostic::new(severity, fault.rule, place.unwrap_or_default(), fault.message)
    };
    let mut diagnostics = Vec::new();
    if module.damage().is_empty() {
        diagnostics = validator_warnings(module.words(), options);
    }
    let output = import_text(module, options, &mut diagnostics)
        .map_err(|(instruction, fault)| diagnostics.push(at(Severity::Error, instruction, *fault)));
    Outcome { output: output.ok(), diagnostics }
}

fn import_text(
    module: &Module,
    options: Options,
    warnings: &mut Vec<Diagnostic>,
) -> Result<String, (InstId, Box<Fault>)> {
    if let Some(damage) = module.damage().first() {
        return Err((damage.inst, Fault::new(rules::IMPORT, damage.fault.to_string())));
    }
    let imported = import::import(module)?;
    if let Some(instruction) = imported.first_own_use.filter(|_| options.strict) {
        return Err((
            instruction,
            Fault::new(rules::OWN_SPELLING, "MLIR 22 has no spelling for this"),
        ));
    }
    if !imported.dropped.is_empty() {
        let message = format!("left out: {}", Vec::from_iter(imported.dropped).join("; "));
        warnings.push(Diagnostic::warning(rules::DROPPED, Place::default(), message));
    }
    let style = if options.generic { Style::Generic } else { Style::Lossless };
    let mut text = Vec::new();
    if let Ok(Err((span, fault))) = print::print(&imported.ir, imported.root, style, &mut text) {
        return Err((InstId::new(span.start as usize), fault));
    }
    Ok(String::from_utf8(text).unwrap_or_default())
}

fn validator_warnings(words: &[u32], options: Options) -> Vec<Diagnostic> {
    let environment =
        options.target_env.unwrap_or(TargetEnv::universal(spirula_spirv::Version::LATEST));
    let mut diagnostics =
        spirula_val::validate(words, &spirula_val::Options::with_all_features(environment));
    diagnostics.iter_mut().for_each(|diagnostic| diagnostic.severity = Severity::Warning);
    diagnostics
}

fn parts(text: &str, options: Options) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut start = 0;
    if options.split_input {
        for marker in memchr::memmem::find_iter(text.as_bytes(), SPLIT_MARKER) {
            let end = marker + SPLIT_MARKER.len();
            // A longer rule of dashes is only a comment.
            if !text[end..].starts_with('-') {
                parts.push(start..marker);
                start = end;
            }
        }
    }
    parts.push(start..text.len());
    parts
}

/// One part of a text, if it has no errors.
fn read(
    text: &str,
    part: Range<usize>,
    options: Options,
    findings: &mut Findings,
) -> Option<Document> {
    let earlier = findings.len();
    let document = parse::parse(text, part, findings)?;
    if let Some(span) = document.first_own_use.filter(|_| options.strict) {
        let message = "this is spirula's own spelling, which MLIR 22 does not read";
        findings.add(span, *Fault::new(rules::OWN_SPELLING, message));
    }
    verify::verify(&document.ir, document.root, findings);
    (findings.len() == earlier && !findings.is_full()).then_some(document)
}
