//! What file tests cannot see: files, pipes, links and watching.

#![cfg(unix)]

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::sync::mpsc;
use std::time::Duration;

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
fn a_module_is_not_replaced_without_its_depfile() {
    let folder = Folder::with(&[("a.comp", "#version 450\nvoid main() {}"), ("a.spv", "old")]);
    let output = folder.run(&["compile", "a.comp", "-o", "a.spv", "--depfile", "gone/a.d"]);
    assert_eq!(output.status.code(), Some(2));
    assert!(text(&output.stderr).contains("gone/a.d"));
    assert_eq!(folder.read("a.spv"), b"old");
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
fn a_folder_of_outputs_has_the_subfolders_of_the_inputs() {
    let shader = "#version 450\nvoid main() {}";
    let names = ["src/sky/a.vert", "src/sea/a.vert", "src/b.frag.glsl", "other/c.comp"];
    let folder = Folder::with(&names.map(|name| (name, shader)));
    assert!(folder.run(&["compile", "./src/", "other/c.comp", "-o", "out/"]).status.success());
    for name in ["sky/a.vert.spv", "sea/a.vert.spv", "b.frag.glsl.spv", "c.comp.spv"] {
        assert_eq!(folder.read(&format!("out/{name}"))[..4], 0x0723_0203u32.to_ne_bytes());
    }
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
        let output = folder.run(&["as", "--format", format, name]).stdout;
        assert!(!text(&output).contains(['\x1b', '\u{9b}']));
        text(&output).parse::<Value>().unwrap()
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

#[test]
fn watching_follows_includes() {
    let shader = "#version 450\n#include <value.glsl>\nvoid main() { float x = VALUE; }";
    let folder = Folder::with(&[("src/a.vert", shader), ("lib/value.glsl", "#define VALUE 1.0")]);
    let mut child = folder
        .command(&["compile", "--watch", "-Ilib", "src"])
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (stderr, (sender, verdicts)) =
        (BufReader::new(child.stderr.take().unwrap()), mpsc::channel());
    std::thread::spawn(move || {
        stderr
            .lines()
            .map_while(Result::ok)
            .filter(|line| line.contains("watching"))
            .try_for_each(|line| sender.send(line))
    });
    let reaches = |verdict| {
        std::iter::from_fn(|| verdicts.recv_timeout(Duration::from_secs(20)).ok())
            .any(|line| line.starts_with(verdict))
    };
    let at_first = reaches("no errors");
    folder.write("lib/value.glsl", "#define VALUE unknown");
    let when_broken = reaches("failed");
    folder.write("lib/value.glsl", "#define VALUE 2.0");
    let when_mended = reaches("no errors");
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!([at_first, when_broken, when_mended], [true; 3]);
}

#[test]
fn glslc_names_its_outputs_and_depfiles() {
    let shader = "#version 460\n#include \"my header.glsl\"\nvoid main() {}";
    let folder =
        Folder::with(&[("src/a.vert", shader), ("src/b.rgen", shader), ("src/my header.glsl", "")]);
    let output =
        folder.run(&["glslc", "-c", "-MD", "--target-env=vulkan1.2", "src/a.vert", "src/b.rgen"]);
    assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""));
    assert_eq!(text(&folder.read("a.vert.spv.d")), "a.vert.spv: src/a.vert src/my\\ header.glsl\n");
    assert!(folder.run(&["spirv-val", "b.spv"]).status.success());
}

#[test]
fn limits_hold_on_both_sides() {
    let dimensions = |count: usize| {
        let arrays = (0..count).map(|at| format!("%t{} = OpTypeRuntimeArray %t{at}\n", at + 1));
        let variable = format!("%p = OpTypePointer Uniform %t{count} %v = OpVariable %p Uniform");
        format!("OpDecorate %v Binding 0 %t0 = OpTypeBool {}{variable}", String::from_iter(arrays))
    };
    let words = |count: usize| format!("%s = OpTypeStruct{}", " %t".repeat(count - 2));
    let errors = |count: usize| "OpNope\n".repeat(count);
    let names = |count: usize| {
        let (name, members) = ("n".repeat(1 << 17), " %inner".repeat(count));
        format!(
            "OpName %inner \"{name}\" OpDecorate %v Binding 0 %inner = OpTypeStruct
            %outer = OpTypeStruct{members} %p = OpTypePointer Uniform %outer %v = OpVariable %p Uniform"
        )
    };
    for (command, within, beyond, limit) in [
        ("reflect", names(10), names(2048), "limit of 256 MiB"),
        ("reflect", dimensions(255), dimensions(256), "limit of 255"),
        ("as", words(65_535), words(65_536), "limit is 65535"),
        ("as", errors(100), errors(101), "limit of 100"),
    ] {
        let folder = Folder::with(&[("within.spvasm", &within), ("beyond.spvasm", &beyond)]);
        assert!(!text(&folder.run(&[command, "within.spvasm"]).stderr).contains("limit"));
        assert!(text(&folder.run(&[command, "beyond.spvasm"]).stderr).contains(limit));
    }
}

#[test]
fn the_page_of_rules_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/rules.md");
    let page = Folder::with(&[]).run(&["explain", "--all"]).stdout;
    if std::env::var_os("BLESS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    let stored = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(stored == text(&page), "run `BLESS=1 cargo test --test command_line`");
}
