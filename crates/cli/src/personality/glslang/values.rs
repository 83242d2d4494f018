//! The values that flags take.

use std::ffi::OsString;
use std::str::FromStr;

use spirula_glsl::language::Stage;

pub const NO_HLSL: &str = "HLSL is not supported: spirula compiles GLSL and ESSL";

/// The arguments that have not been read.
pub struct Arguments<'a>(pub std::iter::Peekable<std::slice::Iter<'a, OsString>>);

impl<'a> Arguments<'a> {
    /// The argument after `flag`.
    pub fn value(&mut self, flag: &str) -> Result<&'a OsString, String> {
        self.0.next().ok_or_else(|| format!("{flag} needs a value"))
    }

    pub fn text(&mut self, flag: &str) -> Result<String, String> {
        Ok(self.value(flag)?.to_string_lossy().into_owned())
    }

    pub fn number(&mut self, flag: &str) -> Result<u32, String> {
        number(flag, &self.text(flag)?)
    }

    /// Takes the next argument if `read` makes something of it.
    pub fn optional<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let value = read(self.0.peek()?.to_str()?)?;
        self.0.next();
        Some(value)
    }

    pub fn optional_number(&mut self) -> Option<u32> {
        self.optional(|text| text.parse().ok())
    }
}

pub fn number<T: FromStr>(flag: &str, text: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("{flag} needs a number, found `{text}`"))
}

pub fn stage(name: &str) -> Result<Stage, String> {
    Stage::from_suffix(name)
        .ok_or_else(|| format!("`{name}` is no stage, such as vert, frag or comp"))
}

pub fn stage_of_file(name: &str) -> Result<Stage, String> {
    let stem = name.strip_suffix(".glsl").unwrap_or(name);
    match stem.rsplit_once('.').map(|(_, suffix)| suffix) {
        Some("hlsl") => Err(NO_HLSL.to_owned()),
        suffix => suffix
            .and_then(Stage::from_suffix)
            .ok_or_else(|| format!("the name {name} does not tell its stage: give one with -S")),
    }
}
