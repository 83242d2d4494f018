//! The stages that flags and file names give.

use spirula_glsl::language::Stage;

pub const NO_HLSL: &str = "HLSL is not supported: spirula compiles GLSL and ESSL";

pub fn named(name: &str) -> Result<Stage, String> {
    Stage::from_suffix(name)
        .ok_or_else(|| format!("`{name}` is no stage, such as vert, frag or comp"))
}

pub fn of_file(name: &str) -> Result<Stage, String> {
    let stem = name.strip_suffix(".glsl").unwrap_or(name);
    match stem.rsplit_once('.').map(|(_, suffix)| suffix) {
        Some("hlsl") => Err(NO_HLSL.to_owned()),
        suffix => suffix
            .and_then(Stage::from_suffix)
            .ok_or_else(|| format!("the name {name} does not tell its stage: give one with -S")),
    }
}
