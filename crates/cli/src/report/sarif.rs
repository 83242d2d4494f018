//! The `sarif` format: one SARIF 2.1.0 log for the whole run.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use spirula_base::{Diagnostic, Place, Rule};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

#[derive(Default)]
pub struct Log {
    rules: BTreeMap<&'static str, &'static Rule>,
    results: Vec<Value>,
}

impl Log {
    pub fn add(&mut self, file: &str, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics {
            self.rules.insert(diagnostic.rule.name(), diagnostic.rule);
            self.results.push(result(file, diagnostic));
        }
    }

    pub fn finish(self) -> String {
        let driver = json!({
            "name": "spirula",
            "version": env!("CARGO_PKG_VERSION"),
            "rules": self.rules.into_values().map(descriptor).collect::<Value>(),
        });
        let run = json!({
            "tool": { "driver": driver },
            "columnKind": "unicodeCodePoints",
            "results": self.results,
        });
        let log = json!({ "$schema": SCHEMA, "version": "2.1.0", "runs": [run] });
        super::json::printable(&format!("{log:#}\n"))
    }
}

fn descriptor(rule: &Rule) -> Value {
    let explanation = rule.explanation();
    json!({
        "id": rule.name(),
        "shortDescription": { "text": explanation.lines().next() },
        "help": { "text": explanation, "markdown": explanation },
    })
}

fn result(file: &str, diagnostic: &Diagnostic) -> Value {
    let related = diagnostic.related.iter().enumerate().map(|(id, related)| {
        let mut location = location(file, &related.place);
        location["id"] = id.into();
        location["message"] = json!({ "text": related.message });
        location
    });
    let text = [std::slice::from_ref(&diagnostic.message), &diagnostic.notes].concat().join("\n");
    json!({
        "ruleId": diagnostic.rule.name(),
        "level": diagnostic.severity.to_string(),
        "message": { "text": text },
        "locations": [location(file, &diagnostic.place)],
        "relatedLocations": related.collect::<Value>(),
        "properties": { "vuid": diagnostic.vuid, "instruction": diagnostic.place.instruction },
    })
}

fn location(file: &str, place: &Place) -> Value {
    let physical = match &place.location {
        Some(location) => json!({
            "artifactLocation": { "uri": uri(&location.file) },
            "region": { "startLine": location.line.max(1), "startColumn": location.column.max(1) },
        }),
        None => json!({ "artifactLocation": { "uri": uri(file) } }),
    };
    json!({ "physicalLocation": physical })
}

fn uri(path: &str) -> String {
    use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    utf8_percent_encode(&path.replace(std::path::MAIN_SEPARATOR, "/"), ESCAPED).to_string()
}
