//! [`include_glsl!`] compiles a shader to SPIR-V while Rust compiles.

#![forbid(unsafe_code)]

mod arguments;

use std::path::{Path, PathBuf};
use std::{env, fs};

use proc_macro::{Literal, Span, TokenStream, TokenTree};
use spirula::FileIncluder;

use crate::arguments::Arguments;

/// Why there is no module, and the argument to blame.
struct Failure(Span, String);

/// Compiles a GLSL file, and gives its module as a `&'static [u32]`.
///
/// The path is relative to the Rust file that holds the call, or else to the folder of the
/// package's `Cargo.toml`. A shader's errors become compile errors that name its lines. The crate
/// is rebuilt when the shader or one of its includes changes.
///
/// ```
/// use spirula_macros::include_glsl;
///
/// const PLAIN: &[u32] = include_glsl!("tests/shaders/tint.frag");
/// static TUNED: &[u32] =
///     include_glsl!("tests/shaders/tint.frag", target_env = "vulkan1.0", define = "GAIN=2.0", optimize);
/// ```
///
/// | Option | Meaning |
/// |---|---|
/// | `target_env = "vulkan1.3"` | The environment. The default is `vulkan1.2` |
/// | `stage = "frag"` | The stage, if neither the suffix nor `#pragma shader_stage` gives it |
/// | `define = "NAME=VALUE"` | Defines a macro, as 1 if it has no value. It may be repeated |
/// | `include = "folder"` | Searches a folder, found as the shader is, for includes. It may be repeated |
/// | `optimize` | Removes dead code and names |
/// | `debug` | Adds the debug info that RenderDoc reads |
/// | `deny_warnings` | Makes errors of warnings, which a macro has no other way to show |
///
/// ```compile_fail
/// let words = spirula_macros::include_glsl!("tests/shaders/tint.frag", define = "GAIN=undeclared");
/// ```
#[proc_macro]
pub fn include_glsl(input: TokenStream) -> TokenStream {
    Arguments::parse(input).and_then(|arguments| expand(&arguments)).unwrap_or_else(
        |Failure(span, message)| {
            let call = tokens(&format!("::core::compile_error!({})", Literal::string(&message)));
            call.into_iter().map(|token| placed(token, span)).collect()
        },
    )
}

fn expand(arguments: &Arguments) -> Result<TokenStream, Failure> {
    let fail = |message| Failure(arguments.span, message);
    let path = resolve(&arguments.path);
    let bytes = fs::read(&path)
        .map_err(|error| fail(format!("cannot read `{}`: {error}", path.display())))?;
    let mut includer =
        FileIncluder::new(arguments.include_folders.iter().map(|folder| resolve(folder)));
    let text = spirula_base::decode_text(&bytes);
    let compiled =
        spirula::compile(&path.to_string_lossy(), &text, &arguments.options, &mut includer);
    let compiled = compiled.map_err(|error| fail(error.to_string()))?;
    if arguments.deny_warnings && !compiled.warnings.is_empty() {
        return Err(fail(
            compiled.warnings.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"),
        ));
    }
    // Cargo watches the files that `include_bytes!` reads. The unused bytes are not linked in.
    let watched = includer.included().iter().chain([&path]).map(|file| {
        let file = std::path::absolute(file).unwrap_or_else(|_| file.clone());
        format!(
            "const _: &[u8] = ::core::include_bytes!({});",
            Literal::string(&file.to_string_lossy())
        )
    });
    let words: String = compiled.words.iter().map(|word| format!("{word},")).collect();
    Ok(tokens(&format!(
        "{{ {} const WORDS: &[u32] = &[{words}]; WORDS }}",
        String::from_iter(watched)
    )))
}

fn resolve(path: &str) -> PathBuf {
    let beside = Span::call_site().local_file().and_then(|file| Some(file.parent()?.join(path)));
    let in_package =
        || Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join(path);
    beside.filter(|path| path.exists()).unwrap_or_else(in_package)
}

fn tokens(code: &str) -> TokenStream {
    code.parse().expect("the generated code is well formed")
}

fn placed(mut token: TokenTree, span: Span) -> TokenTree {
    token.set_span(span);
    token
}
