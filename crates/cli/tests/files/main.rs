//! Runs the file tests under `tests/` in the repository's root.
//!
//! A file test has one or more `RUN:` comments, which start with `;` or `//`:
//!
//! ```text
//! ; RUN: val --target-env vulkan1.2
//! ; RUN: as %s -o - | dis --raw-id -
//! ```
//!
//! Each holds arguments for `spirula`, which runs in the file's folder. `%s` is the file's name,
//! and is added to the first command if the line has none, except in a `.txt` file. `%t` is an
//! empty scratch folder. `|` feeds one command's output to the next. A file without a `RUN:`
//! comment is not a test.
//!
//! What the commands print stands at the file's end, after an `EXPECT:` comment.
//! `BLESS=1 cargo test --test files -- FILTER` rewrites that part.

mod file_test;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use file_test::{FileTest, SPIRULA};
use libtest_mimic::{Arguments, Failed, Trial};
use walkdir::WalkDir;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests")
}

fn file_tests() -> impl Iterator<Item = FileTest> {
    let entries = WalkDir::new(root()).sort_by_file_name().into_iter().flatten();
    entries.filter_map(|entry| FileTest::read(entry.path()))
}

fn main() -> ExitCode {
    let bless = std::env::var_os("BLESS").is_some();
    let mut trials = vec![Trial::test("every-rule-is-explained-and-triggered", check_rules)];
    for test in file_tests() {
        let name = test.path.strip_prefix(root()).unwrap().display().to_string();
        trials.push(Trial::test(name, move || if bless { test.bless() } else { test.check() }));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// No command prints these rules' names, so `crates/glsl/tests/glslang_rules.rs` triggers them.
const GLSLANG_ONLY: [&str; 2] = ["glsl-link-mismatch", "glsl-minimal-es"];

fn check_rules() -> Result<(), Failed> {
    let page =
        String::from_utf8(Command::new(SPIRULA).args(["explain", "--all"]).output()?.stdout)?;
    let expected: String = file_tests().map(|test| test.expected).collect();
    let (mut names, mut faults) = (BTreeSet::new(), Vec::new());
    for entry in page.split("\n### ").skip(1) {
        let (name, explanation) = entry.split_once("\n\n").unwrap();
        let explanation = explanation.split("\n## ").next().unwrap().trim();
        if !names.insert(name) {
            faults.push(format!("two rules are named `{name}`"));
        }
        if !explanation.contains("\n\n") {
            faults.push(format!("`{name}` needs a paragraph of explanation below its summary"));
        }
        if !expected.contains(&format!("[{name}]: ")) && !GLSLANG_ONLY.contains(&name) {
            faults.push(format!("no file test triggers `{name}`"));
        }
    }
    if names.is_empty() {
        faults.push("`explain --all` lists no rule".to_owned());
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}
