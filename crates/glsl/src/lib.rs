//! The GLSL and ESSL front end.

#![forbid(unsafe_code)]

pub mod language;
