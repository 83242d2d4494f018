//! Links release builds for Linux against the static C library, where it is installed.
//!
//! A build starts one process for each shader, and loading shared libraries and relocating
//! pointers are a third of such a process's time. `-C target-feature=+crt-static` would do, but
//! Cargo cannot set that for one binary, and it breaks procedural macros.
//! `SPIRULA_LINK_DYNAMIC=1` turns this off.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// The shared libraries that Rust's standard library asks for.
const SHARED: [&str; 7] = ["c", "dl", "gcc_s", "m", "pthread", "rt", "util"];

/// The archives that replace them.
const ARCHIVES: [&str; 5] = ["libc.a", "libm.a", "libpthread.a", "libgcc_eh.a", "libgcc.a"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=SPIRULA_LINK_DYNAMIC");
    let variable = |name| env::var(name).unwrap_or_default();
    // Another linker or other flags may mean another C library, or a sanitizer.
    let is_plain = ["SPIRULA_LINK_DYNAMIC", "RUSTC_LINKER", "CARGO_ENCODED_RUSTFLAGS"]
        .map(variable)
        == ["", "", ""];
    let is_native_linux =
        variable("TARGET") == variable("HOST") && variable("HOST").ends_with("linux-gnu");
    if !is_plain || !is_native_linux || variable("PROFILE") != "release" {
        return Ok(());
    }
    let Some(archives) = ARCHIVES.into_iter().map(locate).collect::<Option<Vec<_>>>() else {
        return Ok(());
    };
    // The linker finds these scripts before the system's libraries.
    let quoted: Vec<_> = archives.iter().map(|path| format!("\"{}\"", path.display())).collect();
    let folder = PathBuf::from(variable("OUT_DIR"));
    for name in SHARED {
        fs::write(folder.join(format!("lib{name}.so")), format!("GROUP({})", quoted.join(" ")))?;
    }
    println!("cargo::rustc-link-arg-bins=-L{}", folder.display());
    println!("cargo::rustc-link-arg-bins=-static");
    println!("cargo::rustc-link-arg-bins=-no-pie");
    Ok(())
}

/// Where the C toolchain keeps a file, if it has it.
fn locate(name: &str) -> Option<PathBuf> {
    let output = Command::new("cc").arg(format!("-print-file-name={name}")).output().ok()?;
    let path = Path::new(str::from_utf8(&output.stdout).ok()?.trim());
    path.is_absolute().then(|| path.to_owned())
}
