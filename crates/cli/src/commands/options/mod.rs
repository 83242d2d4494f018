//! The flags that several commands share.

mod load;
mod shader;

pub use load::LoadOptions;
pub use shader::ShaderFlags;
