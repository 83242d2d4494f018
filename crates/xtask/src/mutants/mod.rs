//! Mutates valid modules, and compares the validator's verdicts with spirv-val's.

mod reference;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Context;
use fastrand::Rng;
use reference::Verdict;
use spirula_fuzzing::mutate;
use spirula_spirv::{Module, TargetEnv, binary};
use spirula_val::Options;

/// How many mutants spirv-val gets in one run.
const BATCH: usize = 100;

#[derive(clap::Args)]
pub struct Arguments {
    /// Folders of valid modules. A module whose folder is named like an environment uses that one
    #[arg(required = true)]
    seeds: Vec<PathBuf>,
    /// The environment of the other modules
    #[arg(long, default_value = "vulkan1.3")]
    target_env: TargetEnv,
    /// How many mutants to make
    #[arg(long, default_value_t = 10_000)]
    count: usize,
    /// The number that selects the mutations
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Change only instructions whose name holds this text
    #[arg(long, default_value = "")]
    focus: String,
    /// The reference validator
    #[arg(long, default_value = "spirv-val")]
    spirv_val: PathBuf,
    /// Where to write one mutant for each kind of disagreement
    #[arg(long, default_value = "target/differential")]
    save: PathBuf,
}

struct Seed {
    env: TargetEnv,
    words: Vec<u32>,
}

/// Disagreements with the same message, numbers and names aside.
struct Kind {
    count: usize,
    message: String,
    example: Seed,
}

#[derive(Default)]
struct Tally {
    agreed: usize,
    reference_crashed: usize,
    refused: usize,
    /// The refused mutants that got more than three errors.
    noisy: usize,
    kinds: BTreeMap<String, Kind>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let seeds = read_seeds(arguments)?;
    let mut random = Rng::with_seed(arguments.seed);
    let mut batches: BTreeMap<String, Vec<Seed>> = BTreeMap::new();
    let (mut tally, mut made) = (Tally::default(), 0);
    for _ in 0..arguments.count * 1000 {
        let seed = random.choice(&seeds).context("found no module that spirula accepts")?;
        let Some(words) =
            mutate::module(&Module::read(&seed.words)?, &arguments.focus, &mut random)
        else {
            continue;
        };
        let batch = batches.entry(seed.env.to_string()).or_default();
        batch.push(Seed { env: seed.env, words });
        if batch.len() == BATCH {
            tally.judge(arguments, std::mem::take(batch))?;
        }
        made += 1;
        if made == arguments.count {
            break;
        }
    }
    batches.into_values().try_for_each(|batch| tally.judge(arguments, batch))?;
    tally.print(arguments)
}

fn read_seeds(arguments: &Arguments) -> anyhow::Result<Vec<Seed>> {
    let mut seeds = Vec::new();
    for entry in
        arguments.seeds.iter().flat_map(|folder| walkdir::WalkDir::new(folder).sort_by_file_name())
    {
        let path = entry?.into_path();
        if path.extension().is_none_or(|extension| extension != "spv") {
            continue;
        }
        let named = path.parent().and_then(|folder| folder.file_name()?.to_str()?.parse().ok());
        let (env, words) = (
            named.unwrap_or(arguments.target_env),
            binary::words(&std::fs::read(&path)?)?.into_owned(),
        );
        let seed = Seed { env, words };
        let module = Module::read(&seed.words)?;
        if module.insts().any(|inst| mutate::instruction_name(&inst).contains(&arguments.focus))
            && errors(&seed).is_empty()
        {
            seeds.push(seed);
        }
    }
    Ok(seeds)
}

/// Our errors for a module. A panic counts as one.
fn errors(module: &Seed) -> Vec<String> {
    let Ok(found) = std::panic::catch_unwind(|| {
        spirula_val::validate(&module.words, &Options::new(module.env))
    }) else {
        return vec![PANIC.to_owned()];
    };
    found.iter().filter(|it| it.is_error()).map(|it| it.message.clone()).collect()
}

const PANIC: &str = "PANIC";

impl Tally {
    fn judge(&mut self, arguments: &Arguments, batch: Vec<Seed>) -> anyhow::Result<()> {
        let Some(first) = batch.first() else { return Ok(()) };
        let modules: Vec<_> = batch.iter().map(|mutant| &mutant.words[..]).collect();
        let verdicts = reference::verdicts(&arguments.spirv_val, first.env, &modules)?;
        for (mutant, theirs) in batch.into_iter().zip(verdicts) {
            let ours = errors(&mutant);
            self.refused += usize::from(!ours.is_empty());
            self.noisy += usize::from(ours.len() > 3);
            match (ours.first(), theirs) {
                (Some(error), _) if error == PANIC => self.note(error.clone(), mutant),
                (_, Verdict::Crashed) => self.reference_crashed += 1,
                (Some(error), Verdict::Valid) => {
                    self.note(format!("only we refuse: {error}"), mutant)
                }
                (None, Verdict::Invalid(error)) => {
                    self.note(format!("only they refuse: {error}"), mutant)
                }
                _ => self.agreed += 1,
            }
        }
        Ok(())
    }

    fn note(&mut self, message: String, example: Seed) {
        let words = message.split(' ').filter(|word| !word.contains('%'));
        let key = words.flat_map(str::chars).filter(|it| !it.is_ascii_digit()).collect();
        self.kinds.entry(key).or_insert(Kind { count: 0, message, example }).count += 1;
    }

    fn print(&self, arguments: &Arguments) -> anyhow::Result<()> {
        std::fs::create_dir_all(&arguments.save)?;
        for (number, Kind { count, message, example }) in self.kinds.values().enumerate() {
            let name = format!("{number}-{}.spv", example.env);
            std::fs::write(arguments.save.join(&name), reference::bytes(&example.words))?;
            println!("{count:5} {name}: {message}");
        }
        let judged = self.agreed + self.kinds.values().map(|kind| kind.count).sum::<usize>();
        let percent = |part: usize, whole: usize| 100.0 * part as f64 / whole.max(1) as f64;
        println!(
            "{} of {judged} verdicts agree ({:.3}%)",
            self.agreed,
            percent(self.agreed, judged)
        );
        println!("spirv-val crashed or hung on {} more", self.reference_crashed);
        println!(
            "{} of {} refusals have more than three errors ({:.2}%)",
            self.noisy,
            self.refused,
            percent(self.noisy, self.refused)
        );
        Ok(())
    }
}
