//! spirv-val's verdicts.

use std::path::Path;
use std::process::Command;

use anyhow::Context;
use spirula_spirv::TargetEnv;

#[derive(Clone, PartialEq, Eq)]
pub enum Verdict {
    Valid,
    Invalid(String),
    Crashed,
}

/// Asks about many modules in one run, and in halves if that run crashes.
pub fn verdicts(
    program: &Path,
    env: TargetEnv,
    modules: &[&[u32]],
) -> anyhow::Result<Vec<Verdict>> {
    let folder = tempfile::tempdir()?;
    for (index, words) in modules.iter().enumerate() {
        std::fs::write(folder.path().join(format!("{index}.spv")), bytes(words))?;
    }
    let mut command = Command::new("timeout");
    command
        .arg("20")
        .arg(program)
        .args(["--target-env", &env.to_string(), "."])
        .current_dir(&folder);
    let output = command.output().with_context(|| format!("cannot run {}", program.display()))?;
    anyhow::ensure!(output.status.code() != Some(127), "cannot find {}", program.display());
    if !matches!(output.status.code(), Some(0 | 1)) {
        if modules.len() == 1 {
            return Ok(vec![Verdict::Crashed]);
        }
        let (first, second) = modules.split_at(modules.len() / 2);
        return Ok([verdicts(program, env, first)?, verdicts(program, env, second)?].concat());
    }
    let mut verdicts = vec![Verdict::Valid; modules.len()];
    for line in String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).lines() {
        if let Some((index, message)) = complaint(line) {
            verdicts[index] = Verdict::Invalid(message.to_owned());
        }
    }
    Ok(verdicts)
}

/// Reads a line like `error: ./7.spv:12: message`.
fn complaint(line: &str) -> Option<(usize, &str)> {
    let (index, rest) = line.strip_prefix("error: ./")?.split_once(".spv:")?;
    Some((index.parse().ok()?, rest.split_once(": ").map_or(rest, |(_, message)| message)))
}

pub fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}
