//! Reading the values of flags, whose forms are too irregular for a parser made for the job.

use std::ffi::OsString;
use std::iter::Peekable;
use std::slice;
use std::str::FromStr;

/// The arguments that have not been read.
pub struct Arguments<'a>(Peekable<slice::Iter<'a, OsString>>);

impl<'a> Iterator for Arguments<'a> {
    type Item = &'a OsString;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

impl<'a> Arguments<'a> {
    pub fn new(arguments: &'a [OsString]) -> Self {
        Self(arguments.iter().peekable())
    }

    /// The argument after `flag`.
    pub fn value(&mut self, flag: &str) -> Result<&'a OsString, String> {
        self.next().ok_or_else(|| format!("argument to '{flag}' is missing"))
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
        self.next();
        Some(value)
    }

    pub fn optional_number(&mut self) -> Option<u32> {
        self.optional(|text| text.parse().ok())
    }

    /// Passes over one or more of `REGISTER SET BINDING`. Only HLSL has registers.
    pub fn skip_registers(&mut self, flag: &str) -> Result<(), String> {
        let is_number = |it: &&OsString| it.to_str().is_some_and(|it| it.parse::<u32>().is_ok());
        let mut result = Err(format!("{flag} needs a register, a set and a binding"));
        while self.0.clone().skip(1).take(2).filter(is_number).count() == 2 {
            self.nth(2);
            result = Ok(());
        }
        result
    }
}

pub fn number<T: FromStr>(flag: &str, text: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("{flag} needs a number, found `{text}`"))
}
