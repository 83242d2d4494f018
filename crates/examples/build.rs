//! Compiles a shader into `OUT_DIR`, for the example `build_script`.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use spirula::{CompileOptions, FileIncluder};

fn main() -> Result<(), Box<dyn Error>> {
    let (path, mut includer) = ("shaders/scale.comp", FileIncluder::default());
    let compiled = spirula::compile(
        path,
        &fs::read_to_string(path)?,
        &CompileOptions::default(),
        &mut includer,
    )?;

    println!("cargo::rerun-if-changed={path}");
    for include in includer.included() {
        println!("cargo::rerun-if-changed={}", include.display());
    }
    for warning in &compiled.warnings {
        println!("cargo::warning={warning}");
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("scale.rs"), format!("&{:?}", compiled.words))?;
    Ok(())
}
