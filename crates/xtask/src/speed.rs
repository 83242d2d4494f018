//! Timing whole processes beside naga and mlir-opt, which the conformance scorer's timer lacks.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;
use walkdir::WalkDir;

const RUNS: usize = 3;

#[derive(clap::Args)]
pub struct Arguments {
    /// What to compare with
    peer: Peer,
    /// The inputs: a file or a folder. Only those that both programs accept count
    inputs: PathBuf,
    /// The spirula to time
    #[arg(long, default_value = "target/release/spirula")]
    spirula: PathBuf,
    /// The mlir-opt to time, such as Debian's `mlir-opt-22`
    #[arg(long, default_value = "mlir-opt")]
    mlir_opt: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Peer {
    /// Compile `.vert`, `.frag` and `.comp` files
    NagaCompile,
    /// Read and validate `.spv` files
    NagaValidate,
    /// Parse, verify and print `.mlir` files
    MlirOpt,
}

/// The suffixes of a job's inputs, and the two commands, in which `{}` stands for the input.
struct Job {
    suffixes: &'static [&'static str],
    ours: &'static str,
    theirs: &'static str,
}

impl Peer {
    fn job(self) -> Job {
        match self {
            Self::NagaCompile => Job {
                suffixes: &["vert", "frag", "comp"],
                ours: "compile {} -o out.spv",
                theirs: "--input-kind glsl --shader-stage {suffix} {} out.spv",
            },
            Self::NagaValidate => Job { suffixes: &["spv"], ours: "val {}", theirs: "{}" },
            Self::MlirOpt => Job {
                suffixes: &["mlir"],
                ours: "mlir fmt {} -o out.mlir",
                theirs: "{} -o out.mlir",
            },
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (job, scratch) = (arguments.peer.job(), tempfile::tempdir()?);
    let spirula = std::path::absolute(&arguments.spirula)?;
    let peer = match arguments.peer {
        Peer::MlirOpt => arguments.mlir_opt.as_os_str(),
        Peer::NagaCompile | Peer::NagaValidate => "naga".as_ref(),
    };
    let (mut ours, mut theirs, mut accepted, mut seen) = (0.0, 0.0, 0, 0);
    for entry in WalkDir::new(std::path::absolute(&arguments.inputs)?).sort_by_file_name() {
        let input = entry?.into_path();
        if !job.suffixes.iter().any(|&suffix| input.extension() == Some(suffix.as_ref())) {
            continue;
        }
        seen += 1;
        let time = |program: &OsStr, line| seconds(program, line, &input, scratch.path());
        if let Some(their_time) = time(peer, job.theirs)?
            && let Some(our_time) = time(spirula.as_ref(), job.ours)?
        {
            (ours, theirs, accepted) = (ours + our_time, theirs + their_time, accepted + 1);
        }
    }
    ensure!(accepted > 0, "none of {seen} inputs is accepted by both");
    let [our_mean, their_mean] = [ours, theirs].map(|total| 1e3 * total / f64::from(accepted));
    println!(
        "{:.2}x: {our_mean:.2} against {their_mean:.2} ms each, on {accepted} of {seen} inputs",
        theirs / ours
    );
    Ok(())
}

/// The least CPU time of a few runs, or `None` if the command fails.
fn seconds(program: &OsStr, line: &str, input: &Path, folder: &Path) -> Result<Option<f64>> {
    let mut command = Command::new(program);
    command.args(line.split(' ').map(|word| match word {
        "{}" => input.as_os_str(),
        "{suffix}" => input.extension().unwrap_or_default(),
        _ => word.as_ref(),
    }));
    command.current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null());
    let mut least = f64::INFINITY;
    for _ in 0..RUNS {
        let mut child =
            command.spawn().with_context(|| format!("cannot run {}", program.display()))?;
        let ended = child.wait4()?;
        if !ended.status.success() {
            return Ok(None);
        }
        least = least.min((ended.rusage.utime + ended.rusage.stime).as_secs_f64());
    }
    Ok(Some(least))
}
