//! Small random changes that keep an input's form.

mod module;
mod text;

pub use module::{mutate as module, name as instruction_name};
pub use text::mutate as text;
