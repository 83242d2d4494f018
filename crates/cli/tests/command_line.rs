//! What file tests cannot see: files, pipes, links and watching.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_spirula"));
        command.args(arguments).current_dir(&self.0).env("NO_COLOR", "1");
        command
    }

    fn run(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().unwrap()
    }
}

fn text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap()
}

#[test]
fn a_failed_run_leaves_the_old_output() {
    let folder = Folder::with(&[("bad.spvasm", "OpNope"), ("out.spv", "old")]);
    assert_eq!(folder.run(&["as", "bad.spvasm"]).status.code(), Some(1));
    assert_eq!(folder.read("out.spv"), b"old");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
}

#[test]
fn an_output_is_written_through_a_link() {
    let folder = Folder::with(&[("a.spvasm", "OpNop"), ("real.spv", "old")]);
    symlink("real.spv", folder.0.path().join("out.spv")).unwrap();
    assert!(folder.run(&["as", "a.spvasm"]).status.success());
    assert_eq!(folder.read("real.spv").len(), 24);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_that_names_the_file() {
    let output = Folder::with(&[("a.spvasm", "OpNop")]).run(&["as", "a.spvasm", "-o", "/dev/full"]);
    assert_eq!(output.status.code(), Some(2));
    assert!(text(&output.stderr).contains("cannot write `/dev/full`"));
}

#[test]
fn a_closed_pipe_is_quiet() {
    let folder = Folder::with(&[("a.spvasm", &"OpNop\n".repeat(50_000))]);
    assert!(folder.run(&["as", "a.spvasm"]).status.success());
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = folder.command(&["dis", "out.spv"]).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""));
}

#[test]
fn reports_come_in_input_order_and_go_on_after_a_missing_file() {
    let folder = Folder::with(&[]);
    let mut names: Vec<String> = (10..60).map(|number| format!("all/{number}.spvasm")).collect();
    for (index, name) in names.iter().enumerate() {
        folder.write(name, &"OpNop\n".repeat(1 + index % 2 * 2000));
    }
    let output = folder.run(&["reflect", "--format", "json", "gone.spv", "all"]);
    let lines = text(&output.stdout).lines().map(|line| line.parse::<Value>().unwrap());
    names.insert(0, "gone.spv".into());
    assert_eq!(lines.map(|line| line["file"].clone()).collect::<Vec<_>>(), names);
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn users_text_stays_text() {
    let name = "a \"b\" $#\x1b[2J.spvasm";
    let folder = Folder::with(&[(name, "OpCapability \x1b[31m\u{9b}")]);
    for format in ["human", "short"] {
        let output = folder.run(&["as", "--format", format, name]);
        assert!(text(&output.stderr).contains("\\u{1b}[31m"));
        assert!(!text(&output.stderr).contains(['\x1b', '\u{9b}']));
    }
    let json = |format| {
        text(&folder.run(&["as", "--format", format, name]).stdout).parse::<Value>().unwrap()
    };
    assert_eq!(json("json")["file"], name);
    let location = &json("sarif")["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(location["artifactLocation"]["uri"], "a%20%22b%22%20%24%23%1B%5B2J.spvasm");
    assert_eq!(location["region"]["startColumn"], 14);
}

#[test]
fn links_stand_in_for_tools_and_replace_only_our_own() {
    let folder = Folder::with(&[("bin/spirv-dis", "theirs")]);
    let bin = folder.0.path().join("bin");
    symlink(Path::new("/moved/spirula"), bin.join("spirv-as")).unwrap();
    assert_eq!(folder.run(&["link-tools", "bin"]).status.code(), Some(2));
    assert_eq!(folder.read("bin/spirv-dis"), b"theirs");
    let version = Command::new(bin.join("spirv-as")).arg("--version").output().unwrap();
    assert!(text(&version.stdout).starts_with("SPIRV-Tools v2026"));
    fs::remove_file(bin.join("spirv-dis")).unwrap();
    assert!(folder.run(&["link-tools", "bin"]).status.success());
}

#[test]
fn the_manual_and_completions_know_every_command() {
    for arguments in [&["man"][..], &["completions", "zsh"]] {
        let output = text(&Folder::with(&[]).run(arguments).stdout).replace('\\', "");
        assert!(output.contains("--reorder-blocks") && output.contains("link-tools"));
    }
}
