//! One file test: reading it, running it and blessing it.

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use libtest_mimic::Failed;

pub const SPIRULA: &str = env!("CARGO_BIN_EXE_spirula");

pub struct FileTest {
    pub path: PathBuf,
    /// What starts a comment in this file.
    comment: &'static str,
    /// The text before the expected output.
    body: String,
    /// The expected output, as comments.
    pub expected: String,
}

impl FileTest {
    pub fn read(path: &Path) -> Option<Self> {
        let mut body = fs::read_to_string(path).ok()?;
        let comment =
            [";", "//"].into_iter().find(|comment| runs(&body, comment).next().is_some())?;
        let start = body.rfind(&format!("\n{comment} EXPECT:\n")).map_or(body.len(), |at| at + 1);
        let expected = body.split_off(start);
        Some(Self { path: path.to_owned(), comment, body, expected })
    }

    pub fn check(&self) -> Result<(), Failed> {
        let actual = self.run()?;
        if actual == self.expected {
            return Ok(());
        }
        Err(format!("expected:\n{}\nfound (BLESS=1 accepts it):\n{actual}", self.expected).into())
    }

    /// An error at the end of the file moves with the expected output, so this takes a few rounds.
    pub fn bless(mut self) -> Result<(), Failed> {
        for _ in 0..3 {
            let actual = self.run()?;
            if actual == self.expected {
                return Ok(());
            }
            fs::write(&self.path, format!("{}\n\n{actual}", self.body.trim_end()))?;
            self.expected = actual;
        }
        self.check()
    }

    /// Whether the file only holds commands, and is no input to them.
    fn is_script(&self) -> bool {
        self.path.extension().is_some_and(|extension| extension == "txt")
    }

    fn run(&self) -> Result<String, Failed> {
        let scratch = tempfile::tempdir()?;
        let scratch = scratch.path().to_str().unwrap();
        let mut comments = format!("{} EXPECT:\n", self.comment);
        for run in runs(&self.body, self.comment) {
            for line in self.run_pipeline(run, scratch)?.replace(scratch, "%t").lines() {
                comments += format!("{} {line}", self.comment).trim_end();
                comments.push('\n');
            }
        }
        Ok(comments)
    }

    /// The last command's output, then each command's standard error and exit code.
    fn run_pipeline(&self, run: &str, scratch: &str) -> Result<String, Failed> {
        let name = self.path.file_name().unwrap().to_str().unwrap();
        let (mut piped, mut log) = (Vec::new(), String::new());
        for (index, stage) in run.split(" | ").enumerate() {
            let mut stdin = tempfile::tempfile()?;
            stdin.write_all(&piped)?;
            stdin.rewind()?;
            let arguments = stage.split_whitespace();
            let output = Command::new(SPIRULA)
                .args(arguments.map(|word| word.replace("%s", name).replace("%t", scratch)))
                .args((index == 0 && !run.contains("%s") && !self.is_script()).then_some(name))
                .current_dir(self.path.parent().unwrap())
                .env("NO_COLOR", "1")
                .stdin(stdin)
                .output()?;
            log += String::from_utf8_lossy(&output.stderr).trim_end_matches('\n');
            if !output.stderr.is_empty() {
                log.push('\n');
            }
            match output.status.code() {
                Some(0) => {}
                Some(code @ 1..=100) => log += &format!("exit {code}\n"),
                _ => return Err(format!("`{stage}` crashed:\n{log}").into()),
            }
            piped = output.stdout;
        }
        if piped.contains(&0) {
            return Ok(format!("(binary output)\n{log}"));
        }
        Ok(String::from_utf8_lossy(&piped).into_owned() + &log)
    }
}

fn runs<'a>(text: &'a str, comment: &'a str) -> impl Iterator<Item = &'a str> {
    text.lines().filter_map(move |line| line.strip_prefix(comment)?.strip_prefix(" RUN: "))
}
