//! Compiles shaders, runs them on lavapipe, and checks what they compute.
//!
//! Each shader in `compute/` hands numbers to `put`, and says in `// =` comments which it expects,
//! in order. Each pair in `draw/` draws two by two pixels, which its fragment shader's comments
//! list. Every shader is compiled for several targets, and with and without debug info.
//!
//! Without a driver the tests are skipped, unless `SPIRULA_REQUIRE_DEVICE` is set.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use libtest_mimic::{Arguments, Failed, Trial};
use spirula::{CompileOptions, DebugInfo, FileIncluder, TargetEnv};
use spirula_device::{Device, Dispatch, Draw, Image};

/// How many words of the storage buffer belong to `put`. The floats 0, 1, 2... follow them.
const RESULT_WORDS: usize = 256;

fn main() {
    let device = match Device::open() {
        Ok(device) => Some(Arc::new(device)),
        Err(error) => {
            assert!(std::env::var_os("SPIRULA_REQUIRE_DEVICE").is_none(), "{error}");
            eprintln!("skipping the execution tests: {error}");
            None
        }
    };
    let mut trials = Vec::new();
    for (folder, suffix, run) in [("compute", "comp", compute as Run), ("draw", "frag", draw)] {
        for path in shaders(folder, suffix) {
            let name = format!("{folder}/{}", path.file_stem().unwrap().display());
            let (is_skipped, device) = (device.is_none(), device.clone());
            let test = move || check(&*device.ok_or("there is no driver")?, &path, run);
            trials.push(Trial::test(name, test).with_ignored_flag(is_skipped));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

type Run = fn(&Device, &Path, &CompileOptions) -> Result<Vec<f64>, Failed>;

fn shaders(folder: &str, suffix: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/execute").join(folder);
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == suffix));
    paths.sort();
    paths
}

fn check(device: &Device, path: &Path, run: Run) -> Result<(), Failed> {
    let mut expected = Vec::new();
    for (line, number) in fs::read_to_string(path)?.lines().zip(1..) {
        for word in line.split_once("// =").unwrap_or_default().1.split_whitespace() {
            expected.push((word.parse::<f64>()?, number));
        }
    }
    let variants = [
        (TargetEnv::VULKAN_1_1, DebugInfo::None, false),
        (TargetEnv::VULKAN_1_2, DebugInfo::Full, false),
        (TargetEnv::VULKAN_1_3, DebugInfo::None, true),
    ];
    for (target_env, debug_info, optimize) in variants {
        let mut options = CompileOptions::default();
        (options.target_env, options.debug_info, options.optimize) =
            (target_env, debug_info, optimize);
        let found = run(device, path, &options)?;
        if let Some(((wanted, line), found)) = expected.iter().zip(&found).find(|(a, b)| a.0 != **b)
        {
            return Err(
                format!("{target_env}, line {line}: expected {wanted}, found {found}").into()
            );
        }
        if found.len() != expected.len() {
            return Err(format!(
                "{target_env}: expected {} values, found {found:?}",
                expected.len()
            )
            .into());
        }
    }
    Ok(())
}

fn compile(path: &Path, options: &CompileOptions) -> Result<Vec<u32>, Failed> {
    let (name, source) = (path.to_string_lossy(), fs::read_to_string(path)?);
    Ok(spirula::compile(&name, &source, options, &mut FileIncluder::default())?.words)
}

/// The floats 0, 1, 2..., so that a value read from them tells its offset.
fn counting() -> Vec<u8> {
    (0..256u16).flat_map(|number| f32::from(number).to_ne_bytes()).collect()
}

fn compute(device: &Device, path: &Path, options: &CompileOptions) -> Result<Vec<f64>, Failed> {
    let (module, uniform) = (&compile(path, options)?, &counting());
    let storage = &[&[0; 4 * RESULT_WORDS][..], uniform].concat();
    let specialization = &[(1, 5), (2, 1), (3, 4)];
    let bytes = device.dispatch(&Dispatch { module, storage, uniform, specialization })?;
    let words: Vec<_> = bytes.as_chunks().0.iter().map(|&word| i32::from_ne_bytes(word)).collect();
    Ok(words[2..].iter().take(words[1] as usize).map(|&word| word.into()).collect())
}

fn draw(device: &Device, path: &Path, options: &CompileOptions) -> Result<Vec<f64>, Failed> {
    let texel = |number: u16| [0, 100, 200, 300].map(|base| f32::from(base + number));
    let image = device.draw(&Draw {
        vertex: &compile(&path.with_extension("vert"), options)?,
        fragment: &compile(path, options)?,
        vertices: &[[-1.0, -1.0, 0.0, 1.0], [3.0, -1.0, 0.0, 1.0], [-1.0, 3.0, 0.0, 1.0]],
        texture: &Image { size: 4, texels: (0..16).map(texel).collect() },
        uniform: &counting(),
        size: 2,
    })?;
    Ok(image.texels.as_flattened().iter().map(|&value| value.into()).collect())
}
