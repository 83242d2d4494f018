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
    let compiled = in_halves(shaders, &|shaders| compile(arguments, settings, shaders))?;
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
    let faults = in_halves(modules, &|modules| {
        let folder = tempfile::tempdir()?;
        for (index, module) in modules.iter().enumerate() {
            fs::write(folder.path().join(format!("{index}.spv")), module)?;
        }
        let target = ["--target-env", settings.target, "."];
        let Some(log) =
            run(&arguments.spirv_val, FEATURES.split(' ').chain(target), folder.path())?
        else {
            return Ok(None);
        };
        let fault = |index| line_after(&log, &format!("error: ./{index}.spv:"));
        Ok(Some((0..modules.len()).map(fault).collect()))
    })?;
    Ok(faults.into_iter().map(Option::flatten).collect())
}

/// Each shader's module or first error, unless glslc crashes.
fn compile(
    arguments: &Arguments,
    settings: Settings,
    shaders: &[Shader],
) -> Result<Option<Vec<Result<Vec<u8>, String>>>> {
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
    let Some(log) = run(&arguments.glslc, flags, folder.path())? else { return Ok(None) };
    let outcome = |name: &String| {
        let module = fs::read(folder.path().join(format!("{name}.spv")));
        module.map_err(|_| line_after(&log, &format!("{name}:")).unwrap_or_default())
    };
    Ok(Some(names.iter().map(outcome).collect()))
}

fn line_after(log: &str, start: &str) -> Option<String> {
    log.lines().find_map(|line| line.strip_prefix(start)).map(str::to_owned)
}

/// What a tool prints, unless it crashes or hangs.
fn run<'a>(
    tool: &Path,
    flags: impl Iterator<Item = &'a str>,
    folder: &Path,
) -> Result<Option<String>> {
    let mut command = Command::new("timeout");
    command.arg("60").arg(tool).args(flags).current_dir(folder);
    let output = command.output().with_context(|| format!("cannot run {}", tool.display()))?;
    ensure!(output.status.code() != Some(127), "cannot find {}", tool.display());
    let log =
        || String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned();
    Ok(matches!(output.status.code(), Some(0 | 1)).then(log))
}

/// Judges all `items` at once, or in halves if that crashes. One that crashes alone gives `None`.
fn in_halves<T, R>(
    items: &[T],
    judge: &impl Fn(&[T]) -> Result<Option<Vec<R>>>,
) -> Result<Vec<Option<R>>> {
    if items.is_empty() {
        return Ok(Vec::new());
    }
    match judge(items)? {
        Some(results) => Ok(results.into_iter().map(Some).collect()),
        None if items.len() == 1 => Ok(vec![None]),
        None => {
            let (first, second) = items.split_at(items.len() / 2);
            let mut results = in_halves(first, judge)?;
            results.extend(in_halves(second, judge)?);
            Ok(results)
        }
    }
}
