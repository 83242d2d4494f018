//! The verdicts of glslang and spirv-val.
//!
//! glslang runs inside `glslc`, which compiles a whole batch with one start.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{Arguments, Settings, Shader};

/// What glslang makes of a shader.
#[derive(Clone)]
pub enum Verdict {
    Valid,
    /// It accepts the shader, but spirv-val refuses the module.
    InvalidModule,
    Refused(String),
    Crashed,
}

/// The verdicts on shaders that have the same settings.
pub fn verdicts(arguments: &Arguments, shaders: &[Shader]) -> Result<Vec<Verdict>> {
    let Some(&Shader { settings, .. }) = shaders.first() else { return Ok(Vec::new()) };
    let mut compiled = Vec::new();
    while compiled.len() < shaders.len() {
        compiled.extend(compile(arguments, settings, &shaders[compiled.len()..])?);
    }
    let modules: Vec<_> = compiled.iter().flatten().flatten().cloned().collect();
    let mut faults = module_faults(arguments, settings, &modules)?.into_iter();
    let verdict = |outcome| match outcome {
        None => Verdict::Crashed,
        Some(Err(message)) => Verdict::Refused(message),
        Some(Ok(_)) => faults.next().flatten().map_or(Verdict::Valid, |_| Verdict::InvalidModule),
    };
    Ok(compiled.into_iter().map(verdict).collect())
}

/// For each module, what spirv-val finds wrong with it on a device that has every feature.
pub fn module_faults(
    arguments: &Arguments,
    settings: Settings,
    modules: &[Vec<u8>],
) -> Result<Vec<Option<String>>> {
    const FEATURES: &str = "--scalar-block-layout --workgroup-scalar-block-layout \
        --allow-localsizeid --allow-offset-texture-operand --allow-vulkan-32-bit-bitwise";
    let folder = tempfile::tempdir()?;
    for (index, module) in modules.iter().enumerate() {
        fs::write(folder.path().join(format!("{index}.spv")), module)?;
    }
    let validate = |path: &str| {
        let flags = FEATURES.split(' ').chain(["--target-env", settings.target, path]);
        run(&arguments.spirv_val, flags, folder.path())
    };
    let all = validate(".")?;
    let fault = |index| {
        if !all.has_crashed {
            return Ok(line_after(&all.log, &format!("error: ./{index}.spv:")));
        }
        Ok(line_after(&validate(&format!("{index}.spv"))?.log, "error:"))
    };
    (0..modules.len()).map(fault).collect()
}

/// A module, or the first error.
type Compiled = Result<Vec<u8>, String>;

/// What becomes of each shader. If glslc crashes, the list ends with a `None` for that one.
fn compile(
    arguments: &Arguments,
    settings: Settings,
    shaders: &[Shader],
) -> Result<Vec<Option<Compiled>>> {
    let folder = tempfile::tempdir()?;
    let mut names = Vec::new();
    for (index, shader) in shaders.iter().enumerate() {
        let name = names.push_mut(format!("{index}.{}", shader.suffix()));
        fs::write(folder.path().join(name), &shader.text)?;
    }
    let target = format!("--target-env={}", settings.target);
    let mapping =
        ["-fauto-bind-uniforms", "-fauto-map-locations"].into_iter().filter(|_| settings.auto_maps);
    let flags =
        ["-c", "-w", &target].into_iter().chain(mapping).chain(names.iter().map(String::as_str));
    let Run { log, has_crashed } = run(&arguments.glslc, flags, folder.path())?;
    let outcome = |name: &String| match fs::read(folder.path().join(format!("{name}.spv"))) {
        Ok(module) => Some(Ok(module)),
        Err(_) => line_after(&log, &format!("{name}:")).map(Err),
    };
    let mut outcomes: Vec<_> = names.iter().map(outcome).collect();
    let finished = match has_crashed {
        true => outcomes.iter().rposition(Option::is_some).map_or(0, |last| last + 1),
        false => outcomes.len(),
    };
    outcomes.truncate(finished + 1);
    // After a `#line`, an error names another file.
    for outcome in &mut outcomes[..finished] {
        outcome.get_or_insert(Err(String::new()));
    }
    Ok(outcomes)
}

fn line_after(log: &str, start: &str) -> Option<String> {
    log.lines().find_map(|line| line.strip_prefix(start)).map(str::to_owned)
}

struct Run {
    log: String,
    /// Whether the tool has crashed or hung.
    has_crashed: bool,
}

fn run<'a>(tool: &Path, flags: impl Iterator<Item = &'a str>, folder: &Path) -> Result<Run> {
    let mut command = Command::new("prlimit");
    command.args(["--cpu=30", "--core=0"]).arg(tool).args(flags).current_dir(folder);
    let output = command.output().with_context(|| format!("cannot run {}", tool.display()))?;
    ensure!(output.status.code() != Some(127), "cannot find {}", tool.display());
    Ok(Run {
        log: String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned(),
        has_crashed: !matches!(output.status.code(), Some(0 | 1)),
    })
}
