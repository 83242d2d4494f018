//! Mutates dialect files, and compares spirula's verdicts and text with mlir-opt's.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use fastrand::Rng;
use spirula_base::Source;
use spirula_mlir::Options;

/// How many mutants mlir-opt gets in one run.
const BATCH: usize = 200;
const SEPARATOR: &str = "// -----\n";

/// Words that can stand in for each other.
const CLASSES: [&str; 12] = [
    "i1 i8 i16 i32 i64 si8 si32 ui32 ui64 f16 f32 f64 bf16 index vector<2xi32> vector<4xf32> \
     vector<3xf32> vector<4xi32> vector<3xi1> vector<2xf32>",
    "Function Private Workgroup Uniform StorageBuffer Input Output Generic CrossWorkgroup \
     PhysicalStorageBuffer UniformConstant PushConstant",
    "Device Workgroup Subgroup Invocation CrossDevice QueueFamily",
    "Acquire Release AcquireRelease SequentiallyConsistent UniformMemory",
    "Reduce InclusiveScan ExclusiveScan ClusteredReduce",
    "Volatile Aligned Nontemporal MakePointerAvailable MakePointerVisible",
    "Dim1D Dim2D Dim3D Cube Rect Buffer SubpassData",
    "NoSampler NeedSampler SamplerUnknown",
    "Arrayed NonArrayed",
    "SingleSampled MultiSampled",
    "MatrixA MatrixB MatrixAcc",
    "Bias Lod Grad ConstOffset",
];
const NUMBERS: [&str; 8] = ["0", "1", "2", "3", "4", "5", "8", "16"];

#[derive(clap::Args)]
pub struct Arguments {
    /// Folders of `.mlir` files that verify
    #[arg(required = true)]
    seeds: Vec<PathBuf>,
    /// How many mutants to make
    #[arg(long, default_value_t = 5000)]
    count: usize,
    /// The number that selects the mutations
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The reference
    #[arg(long, default_value = "mlir-opt")]
    mlir_opt: PathBuf,
    /// Where to write one mutant for each kind of disagreement
    #[arg(long, default_value = "target/dialect")]
    save: PathBuf,
}

/// The printed text, or the first error.
type Verdict = Result<String, String>;

pub fn run(arguments: &Arguments) -> Result<()> {
    let seeds = read_seeds(&arguments.seeds)?;
    let mut random = Rng::with_seed(arguments.seed);
    let mutants = std::iter::repeat_with(|| mutate(random.choice(&seeds)?, &mut random));
    let mutants: Vec<_> =
        mutants.take(arguments.count * 100).flatten().take(arguments.count).collect();
    let (mut same, mut same_text, mut accepted, mut crashed) = (0, 0, 0, 0);
    let mut kinds = BTreeMap::<String, (usize, &str)>::new();
    for batch in mutants.chunks(BATCH) {
        for (mutant, theirs) in batch.iter().zip(reference(arguments, batch)?) {
            let Some(theirs) = theirs else {
                crashed += 1;
                continue;
            };
            let ours = verdict(mutant);
            same += usize::from(ours.is_ok() == theirs.is_ok());
            accepted += usize::from(ours.is_ok() && theirs.is_ok());
            same_text += usize::from(ours.is_ok() && ours == theirs);
            let kind = match (ours, theirs) {
                (Ok(ours), Ok(theirs)) if ours != theirs => "printed differently".to_owned(),
                (Ok(_), Err(error)) => format!("only mlir-opt: {error}"),
                (Err(error), Ok(_)) => format!("only spirula: {error}"),
                _ => continue,
            };
            kinds.entry(kind.chars().take(110).collect()).or_insert((0, mutant)).0 += 1;
        }
    }
    fs::create_dir_all(&arguments.save)?;
    for (index, (kind, (count, example))) in kinds.iter().enumerate() {
        let path = arguments.save.join(format!("{index}.mlir"));
        fs::write(&path, example)?;
        println!("{count:4} {}: {kind}", path.display());
    }
    let judged = mutants.len() - crashed;
    println!("{same} of {judged} verdicts agree; mlir-opt crashed on {crashed} more");
    println!("{same_text} of the {accepted} that both accept print the same");
    Ok(())
}

fn read_seeds(folders: &[PathBuf]) -> Result<Vec<String>> {
    let mut seeds = Vec::new();
    for entry in folders.iter().flat_map(|folder| walkdir::WalkDir::new(folder).sort_by_file_name())
    {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "mlir") {
            let text = fs::read_to_string(&path)?;
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            seeds.push(code.flat_map(|line| [line, "\n"]).collect::<String>());
        }
    }
    seeds.retain(|seed| verdict(seed).is_ok());
    Ok(seeds)
}

fn verdict(text: &str) -> Verdict {
    let mut options = Options::default();
    options.strict = true;
    let outcome = spirula_mlir::format(&Source::new("mutant", text), options);
    outcome.output.ok_or_else(|| outcome.diagnostics[0].message.clone())
}

/// Changes a word in one place, or wherever it occurs, which keeps more of the types in step.
fn mutate(seed: &str, random: &mut Rng) -> Option<String> {
    let words = words(seed);
    let chosen = random.choice(&words)?;
    let old = &seed[chosen.clone()];
    let choices: Vec<&str> = match old.as_bytes()[0] {
        mark @ (b'%' | b'^' | b'@') => words
            .iter()
            .map(|word| &seed[word.clone()])
            .filter(|it| it.as_bytes()[0] == mark)
            .collect(),
        b'0'..=b'9' => NUMBERS.to_vec(),
        _ => {
            let classes = CLASSES.iter().filter(|class| class.split(' ').any(|word| word == old));
            classes.flat_map(|class| class.split(' ')).collect()
        }
    };
    let new = random.choice(choices).filter(|&new| new != old)?;
    let is_everywhere = old.as_bytes()[0].is_ascii_alphanumeric() && random.u8(..3) > 0;
    let mut mutant = seed.to_owned();
    for word in words.iter().rev() {
        if word == chosen || (is_everywhere && &seed[word.clone()] == old) {
            mutant.replace_range(word.clone(), new);
        }
    }
    Some(mutant)
}

/// The names and numbers of a text. `4xf32` is a number and a name.
fn words(text: &str) -> Vec<Range<usize>> {
    let (bytes, mut words, mut at) = (text.as_bytes(), Vec::new(), 0);
    while let Some(&first) = bytes.get(at) {
        let continues = |byte: &&u8| match first {
            b'0'..=b'9' => byte.is_ascii_digit(),
            b'x' => false,
            b'%' | b'^' | b'@' | b'a'..=b'z' | b'A'..=b'Z' => {
                byte.is_ascii_alphanumeric() || b"_.".contains(byte)
            }
            _ => false,
        };
        let end = at + 1 + bytes[at + 1..].iter().take_while(continues).count();
        if end > at + 1 || first.is_ascii_digit() {
            words.push(at..end);
        }
        at = end;
    }
    words
}

/// mlir-opt's verdict on each mutant, or none where it crashes.
fn reference(arguments: &Arguments, batch: &[String]) -> Result<Vec<Option<Verdict>>> {
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, batch.join(SEPARATOR))?;
    let output = Command::new(&arguments.mlir_opt)
        .args(["--split-input-file", "--mlir-disable-threading"])
        .arg(file.path())
        .env("LLVM_DISABLE_SYMBOLIZATION", "1")
        .output()
        .context("cannot run mlir-opt")?;
    let printed = String::from_utf8_lossy(&output.stdout);
    let parts: Vec<_> = printed.split(SEPARATOR).collect();
    if !matches!(output.status.code(), Some(0 | 1)) || parts.len() != batch.len() {
        if batch.len() == 1 {
            return Ok(vec![None]);
        }
        let (first, second) = batch.split_at(batch.len() / 2);
        return Ok([reference(arguments, first)?, reference(arguments, second)?].concat());
    }
    let log = String::from_utf8_lossy(&output.stderr);
    let errors: BTreeMap<usize, &str> = (log.lines().rev())
        .filter_map(|line| line.split_once(": error: "))
        .filter_map(|(place, error)| Some((place.rsplit(':').nth(1)?.parse().ok()?, error)))
        .collect();
    let mut next_line = 1;
    let verdicts = batch.iter().zip(parts).map(|(mutant, part)| {
        let lines = next_line..next_line + mutant.lines().count() + 1;
        next_line = lines.end;
        let error = || errors.range(lines).next().map_or("", |entry| entry.1).to_owned();
        Some(if part.is_empty() { Err(error()) } else { Ok(part.to_owned()) })
    });
    Ok(verdicts.collect())
}
