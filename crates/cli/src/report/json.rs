//! The `json` format: one line for each input.

use serde_json::{Value, json};
use spirula_base::{Diagnostic, Place, Related, has_errors, is_unprintable};

pub fn line(file: &str, diagnostics: &[Diagnostic], data: Option<Value>) -> String {
    let ok = !has_errors(diagnostics);
    let diagnostics: Vec<Value> = diagnostics.iter().map(diagnostic).collect();
    let mut line = json!({ "file": file, "ok": ok, "diagnostics": diagnostics });
    if let (Value::Object(fields), Some(Value::Object(more))) = (&mut line, data) {
        fields.extend(more);
    }
    printable(&format!("{line}\n"))
}

/// JSON text, with escapes for the characters beyond ASCII's first 32 that could drive a terminal.
pub fn printable(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        if character > ' ' && is_unprintable(character) {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

fn diagnostic(diagnostic: &Diagnostic) -> Value {
    json!({
        "severity": diagnostic.severity.to_string(),
        "rule": diagnostic.rule.name(),
        "message": diagnostic.message,
        "vuid": diagnostic.vuid,
        "instruction": diagnostic.place.instruction,
        "location": location(&diagnostic.place),
        "related": diagnostic.related.iter().map(related).collect::<Value>(),
        "notes": diagnostic.notes,
    })
}

fn related(Related { message, place, .. }: &Related) -> Value {
    json!({ "message": message, "instruction": place.instruction, "location": location(place) })
}

fn location(place: &Place) -> Value {
    let Some(location) = &place.location else { return Value::Null };
    json!({ "file": location.file, "line": location.line, "column": location.column })
}
