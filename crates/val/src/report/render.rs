//! Turns findings into diagnostics.

use spirula_base::{Diagnostic, Place};
use spirula_spirv::binary::NotAModule;
use spirula_spirv::print::Printer;

use super::source::SourceLines;
use super::{Finding, MAX_FINDINGS};
use crate::check::Context;
use crate::rules;

/// The one diagnostic of input that has no header.
pub fn not_a_module(reason: NotAModule) -> Vec<Diagnostic> {
    vec![Diagnostic::error(rules::HEADER, Place::default(), reason.to_string())]
}

/// The findings of a run, in the order of their instructions.
pub fn render(cx: &Context) -> Vec<Diagnostic> {
    let mut findings = cx.findings.list.take();
    if findings.is_empty() {
        return Vec::new();
    }
    findings.sort_by_key(|finding| finding.inst);
    let (printer, lines) = (Printer::new(cx.module, cx.names()), SourceLines::of(cx));
    let place = |inst, word| lines.locate(inst, printer.place(inst, word));

    let dress = |Finding { severity, rule, message, vuid, inst, word, related }| {
        let own = inst.map_or_else(Place::default, |inst| place(inst, word));
        let mut diagnostic = Diagnostic::new(severity, rule, own, message);
        diagnostic.vuid = vuid;
        related
            .into_iter()
            .fold(diagnostic, |it, (inst, why)| it.with_related(place(inst, None), why))
    };
    let mut diagnostics: Vec<_> = findings.into_iter().map(dress).collect();
    if cx.findings.has_room().is_err() {
        let message = format!("stopped after {MAX_FINDINGS} errors");
        diagnostics.push(Diagnostic::error(rules::LIMIT, Place::default(), message));
    }
    diagnostics
}
