//! Mutates valid shaders, and compares the compiler's verdicts with glslang's.

mod mutate;
mod reference;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use mutate::Change;
use reference::Verdict;
use spirula::{CompileOptions, NoIncludes};

/// How many shaders glslang gets in one run.
const BATCH: usize = 400;

#[derive(clap::Args)]
pub struct Arguments {
    /// Folders of shaders. Those that both compilers turn into valid modules are the seeds
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// How many mutants to make
    #[arg(long, default_value_t = 3000)]
    count: usize,
    /// The number that selects the mutations
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// What to change
    #[arg(long, value_delimiter = ',', default_value = "type,qualifier,operator")]
    change: Vec<Change>,
    /// The reference compiler
    #[arg(long, default_value = "glslc")]
    glslc: PathBuf,
    /// The reference validator
    #[arg(long, default_value = "spirv-val")]
    spirv_val: PathBuf,
    /// Where to write the mutants that are listed
    #[arg(long, default_value = "target/shaders")]
    save: PathBuf,
}

/// How a shader is compiled.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Settings {
    target: &'static str,
    /// Whether bindings and locations are assigned.
    auto_maps: bool,
}

struct Shader {
    name: String,
    text: String,
    settings: Settings,
    /// The number of the changed line.
    line: usize,
}

/// How the two compilers compare on one mutant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    BothAccept,
    BothRefuse,
    GlslangCrashes,
    /// glslang accepts it with an invalid module, and the front end refuses it.
    NoValidModule,
    OnlyWeRefuse,
    OnlyWeAccept,
    /// The front end accepts it, and only the check of our own module refuses it.
    CaughtLate,
    /// We give a module that spirv-val refuses.
    InvalidModule,
    Panic,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let seeds = read_seeds(arguments)?;
    ensure!(!seeds.is_empty(), "found no shader that both compilers accept");
    let mut random = Rng::with_seed(arguments.seed);
    let mutants = std::iter::repeat_with(|| {
        let seed = random.choice(&seeds)?;
        let mutant = mutate::mutate(&seed.text, *random.choice(&arguments.change)?, &mut random)?;
        Some(Shader { name: seed.name.clone(), text: mutant.text, line: mutant.line, ..*seed })
    });
    let mut mutants: Vec<_> =
        mutants.take(arguments.count * 100).flatten().take(arguments.count).collect();
    fs::create_dir_all(&arguments.save)?;
    let mut counts = BTreeMap::<Outcome, usize>::new();
    for batch in batches(&mut mutants) {
        for (mutant, (outcome, message)) in batch.iter().zip(judge(arguments, batch)?) {
            *counts.entry(outcome).or_default() += 1;
            if outcome >= Outcome::NoValidModule {
                let name = format!("{}-{}", counts.values().sum::<usize>(), mutant.name);
                fs::write(arguments.save.join(&name), &mutant.text)?;
                let line = mutant.text.lines().nth(mutant.line - 1).unwrap_or_default().trim();
                println!("{outcome:?} {name} ({}): {message}\n    {line}", mutant.settings.target);
            }
        }
    }
    let count = |outcome| counts.get(&outcome).copied().unwrap_or(0);
    let judged = mutants.len() - count(Outcome::GlslangCrashes);
    let agreed = count(Outcome::BothAccept) + count(Outcome::BothRefuse);
    let percent = |part: usize| 100.0 * part as f64 / judged as f64;
    println!("{} seeds, {counts:?}", seeds.len());
    println!("{agreed} of {judged} verdicts agree ({:.2}%)", percent(agreed));
    let justified = agreed + count(Outcome::NoValidModule);
    println!("{:.2}% if an invalid module from glslang counts as a refusal", percent(justified));
    ensure!(count(Outcome::InvalidModule) + count(Outcome::Panic) == 0, "spirula has failed");
    Ok(())
}

/// `shaders` in groups that have the same settings.
fn batches(shaders: &mut [Shader]) -> impl Iterator<Item = &[Shader]> {
    // glslang spends most of its time on the built-ins of each version that a run meets.
    shaders.sort_by_cached_key(|shader| {
        let version = shader.text.lines().find(|line| line.starts_with("#version"));
        (shader.settings, version.map(str::to_owned))
    });
    shaders.chunk_by(|a, b| a.settings == b.settings).flat_map(|alike| alike.chunks(BATCH))
}

fn read_seeds(arguments: &Arguments) -> Result<Vec<Shader>> {
    let mut accepted = Vec::new();
    for entry in
        arguments.folders.iter().flat_map(|it| walkdir::WalkDir::new(it).sort_by_file_name())
    {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if spirula::Stage::from_file_name(&name).is_none() || !entry.file_type().is_file() {
            continue;
        }
        let text = String::from_utf8_lossy(&fs::read(entry.path())?).into_owned();
        accepted.extend(Shader::under_first_settings_that_suit(name, text));
    }
    let mut is_valid = Vec::new();
    for batch in batches(&mut accepted) {
        is_valid.extend(
            reference::verdicts(arguments, batch)?.iter().map(|it| matches!(it, Verdict::Valid)),
        );
    }
    Ok(accepted
        .into_iter()
        .zip(is_valid)
        .filter_map(|(seed, is_valid)| is_valid.then_some(seed))
        .collect())
}

/// Each mutant's outcome, with the message of the side that objects.
fn judge(arguments: &Arguments, batch: &[Shader]) -> Result<Vec<(Outcome, String)>> {
    let ours: Vec<_> =
        batch.iter().map(|it| std::panic::catch_unwind(|| it.compile()).ok()).collect();
    let modules: Vec<_> = ours.iter().flatten().flatten().cloned().collect();
    let settings = batch.first().context("an empty batch")?.settings;
    let mut faults = reference::module_faults(arguments, settings, &modules)?.into_iter();
    let compare = |(ours, theirs)| match (ours, theirs) {
        (None, _) => (Outcome::Panic, String::new()),
        (Some(Ok(_)), _) if let Some(fault) = faults.next().flatten() => {
            (Outcome::InvalidModule, fault)
        }
        (Some(Err(Refusal { is_late: true, message })), _) => (Outcome::CaughtLate, message),
        (_, Verdict::Crashed) => (Outcome::GlslangCrashes, String::new()),
        (Some(Ok(_)), Verdict::Refused(message)) => (Outcome::OnlyWeAccept, message),
        (Some(Ok(_)), _) => (Outcome::BothAccept, String::new()),
        (Some(Err(refusal)), Verdict::Valid) => (Outcome::OnlyWeRefuse, refusal.message),
        (Some(Err(refusal)), Verdict::InvalidModule) => (Outcome::NoValidModule, refusal.message),
        (Some(Err(refusal)), Verdict::Refused(_)) => (Outcome::BothRefuse, refusal.message),
    };
    Ok(ours.into_iter().zip(reference::verdicts(arguments, batch)?).map(compare).collect())
}

/// Our first error.
struct Refusal {
    message: String,
    /// Whether it took the validator to find it.
    is_late: bool,
}

impl Shader {
    fn under_first_settings_that_suit(name: String, text: String) -> Option<Self> {
        let all = ["vulkan1.1", "vulkan1.3", "opengl4.5"]
            .into_iter()
            .flat_map(|target| [false, true].map(|auto_maps| Settings { target, auto_maps }));
        let shader = |settings| Self { name: name.clone(), text: text.clone(), settings, line: 1 };
        all.map(shader).find(|shader| shader.compile().is_ok())
    }

    fn suffix(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }

    fn compile(&self) -> Result<Vec<u8>, Refusal> {
        let mut options = CompileOptions::default();
        options.target_env = self.settings.target.parse().expect("the targets above exist");
        (options.auto_bindings, options.auto_locations) =
            (self.settings.auto_maps, self.settings.auto_maps);
        match spirula::compile(&self.name, &self.text, &options, &mut NoIncludes) {
            Ok(compiled) => Ok(compiled.words.iter().flat_map(|word| word.to_le_bytes()).collect()),
            Err(error) => {
                let first = error.diagnostics().iter().find(|it| it.is_error());
                Err(Refusal {
                    message: first.map(|it| it.message.clone()).unwrap_or_default(),
                    is_late: first.is_some_and(|it| it.rule.name() == "glsl-invalid-module"),
                })
            }
        }
    }
}
