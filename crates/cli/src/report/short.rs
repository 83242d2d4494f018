//! The `short` format: `FILE:LINE:COL: error[RULE]: MESSAGE`.

use spirula_base::Diagnostic;

use crate::terminal::printable;

/// One line for each diagnostic. An instruction without a source line stands in for one.
pub fn lines(file: &str, diagnostics: &[Diagnostic]) -> String {
    let mut lines = String::new();
    for Diagnostic { severity, rule, message, vuid, place, .. } in diagnostics {
        let position = match &place.location {
            Some(location) => location.to_string(),
            None => format!("{file}:{}:1", place.instruction.unwrap_or(1)),
        };
        let vuid = vuid.map(|vuid| format!(" [{vuid}]")).unwrap_or_default();
        lines += &printable(&format!("{position}: {severity}[{}]: {message}{vuid}", rule.name()));
        lines.push('\n');
    }
    lines
}
