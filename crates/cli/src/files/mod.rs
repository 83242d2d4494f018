//! Reading and writing files, and the forms that their contents take.

pub mod build_files;
pub mod input;
pub mod kind;
pub mod module_file;
pub mod output;
