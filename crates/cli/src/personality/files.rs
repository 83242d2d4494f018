//! Reading and writing for the compilers' personalities. Each error names its file.

use std::path::{Path, PathBuf};

use spirula_base::decode_text;

use crate::files::input::{Input, ReadBuffer};
use crate::files::output::{self, Contents};

pub fn read_text(path: &Path) -> Result<String, String> {
    let input = Input::new(path);
    match input.read(&mut ReadBuffer::default()) {
        Ok(bytes) => Ok(decode_text(bytes).into_owned()),
        Err(error) => Err(format!("cannot read `{}`: {error}", input.name())),
    }
}

pub fn write_all(outputs: &[(PathBuf, Contents)]) -> Result<(), String> {
    output::write_all(outputs).map_err(|error| error.to_string())
}

pub fn print(text: impl Into<String>) -> Result<(), String> {
    write_all(&[("-".into(), Contents::Text(text.into()))])
}
