//! The table agrees with the code, and `docs/vulkan-vuids.md` with the table.

use std::fs;
use std::path::Path;

use super::{TABLE, entries, rule_of_vuid};

const INTRODUCTION: &str = "\
# Vulkan's valid usage identifiers

What `spirula val` does about each requirement that Vulkan makes of standalone SPIR-V and of
built-ins. `spirula explain VUID` prints the rule.

- **error**: the module is refused, with this VUID. Where spirv-val checks only part of the
  requirement, the rest is a warning.
- **warning**: spirv-val does not check it, so it fails a build only with `--deny-warnings`.
- **covered**: the mistake is refused under another VUID, or under none.
- **unchecked**: the note says why.

`BLESS=1 cargo test -p spirula-val vuids` writes this page from `crates/val/src/vuids/table.tsv`.
";

/// The crate's code, without tests.
fn source(folder: &Path) -> String {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: &Path| match path.extension() {
        None => source(path),
        Some(extension) if extension == "rs" && !path.ends_with("tests.rs") => {
            fs::read_to_string(path).unwrap()
        }
        Some(_) => String::new(),
    };
    paths.map(|path| read(&path)).collect()
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn every_vuid_in_the_code_has_a_rule() {
    let source = source(&root().join("src"));
    let vuids =
        source.split('"').filter(|it| it.starts_with("VUID-") && it.ends_with(char::is_numeric));
    let unknown: Vec<_> = vuids.filter(|vuid| rule_of_vuid(vuid).is_none()).collect();
    assert_eq!(unknown, [""; 0]);
}

#[test]
fn every_vuid_that_the_table_promises_is_in_the_code() {
    let (source, builtins) = (source(&root().join("src")), crate::module::builtin_vuids());
    let is_in_code = |vuid: &str| {
        let number: u16 = vuid[vuid.len() - 5..].parse().unwrap();
        let spellings = [vuid.to_owned(), format!(" {number})")];
        builtins.iter().any(|it| it.0 == number) || spellings.iter().any(|it| source.contains(it))
    };
    let promised = entries().filter(|entry| matches!(entry.status, "error" | "warning"));
    let missing: Vec<_> =
        promised.map(|entry| entry.vuid).filter(|vuid| !is_in_code(vuid)).collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn the_clauses_of_built_ins_are_under_their_rules() {
    for (number, rule) in crate::module::builtin_vuids() {
        let entry = super::numbered(number).unwrap_or_else(|| panic!("no VUID ends in {number}"));
        assert_eq!(entry.rule, rule.name(), "{}", entry.vuid);
    }
}

#[test]
fn every_entry_has_a_rule_or_a_reason() {
    for (entry, line) in entries().zip(TABLE.lines()) {
        let is_explained = match entry.status {
            "error" | "warning" | "covered" => rule_of_vuid(entry.vuid).is_some(),
            _ => entry.status == "unchecked" && line.split('\t').nth(3).is_some(),
        };
        assert!(is_explained, "{line}");
    }
    assert_eq!(entries().count(), TABLE.lines().count());
}

#[test]
fn the_page_is_current() {
    let count = |status| format!("{} {status}", entries().filter(|it| it.status == status).count());
    let counts = ["error", "warning", "covered", "unchecked"].map(count).join(", ");
    let mut page = format!(
        "{INTRODUCTION}\nIn all: {counts}.\n\n| VUID | Status | Rule | Note |\n|---|---|---|---|\n"
    );
    for (entry, line) in entries().zip(TABLE.lines()) {
        let rule = if entry.rule.is_empty() { String::new() } else { format!("`{}`", entry.rule) };
        let note = line.split('\t').nth(3).unwrap_or_default();
        page += &format!("| {} | {} | {rule} | {note} |\n", entry.vuid, entry.status);
    }
    let path = root().join("../../docs/vulkan-vuids.md");
    if std::env::var_os("BLESS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap().lines().eq(page.lines()), "run with BLESS=1");
}
