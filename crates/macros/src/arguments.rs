//! The arguments of `include_glsl!`.

use litrs::StringLit;
use proc_macro::{Delimiter, Span, TokenStream, TokenTree};
use spirula::{CompileOptions, DebugInfo, Stage};

use crate::Failure;

pub struct Arguments {
    pub path: String,
    /// Where the path is written.
    pub span: Span,
    pub options: CompileOptions,
    pub include_folders: Vec<String>,
    pub deny_warnings: bool,
}

impl Arguments {
    pub fn parse(input: TokenStream) -> Result<Self, Failure> {
        let tokens = ungrouped(input);
        let mut parts = tokens.split(|token| is_punctuation(token, ','));
        let Some([path]) = parts.next() else {
            return Err(Failure(
                Span::call_site(),
                "expected the path of a shader, as a string".into(),
            ));
        };
        let mut arguments = Self {
            path: string(path)?,
            span: path.span(),
            options: CompileOptions::default(),
            include_folders: Vec::new(),
            deny_warnings: false,
        };
        for part in parts {
            let (name, value) = match part {
                [] => continue,
                [name] => (name, None),
                [name, equals, value] if is_punctuation(equals, '=') => {
                    (name, Some(string(value)?))
                }
                [first, ..] => {
                    return Err(Failure(
                        first.span(),
                        "expected `name` or `name = \"value\"`".into(),
                    ));
                }
            };
            arguments
                .apply(&name.to_string(), value)
                .map_err(|message| Failure(name.span(), message))?;
        }
        Ok(arguments)
    }

    fn apply(&mut self, name: &str, value: Option<String>) -> Result<(), String> {
        let options = &mut self.options;
        match (name, value) {
            ("optimize", None) => options.optimize = true,
            ("debug", None) => options.debug_info = DebugInfo::Full,
            ("deny_warnings", None) => self.deny_warnings = true,
            ("include", Some(folder)) => self.include_folders.push(folder),
            ("target_env", Some(env)) => {
                options.target_env = env.parse().map_err(|error| format!("{error}"))?
            }
            ("stage", Some(stage)) => {
                let unknown = || format!("`{stage}` is no stage; expected a suffix such as `frag`");
                options.stage = Some(Stage::from_name(&stage).ok_or_else(unknown)?);
            }
            ("define", Some(definition)) => {
                let (name, value) = definition.split_once('=').unwrap_or((&definition, "1"));
                options.defines.push((name.to_owned(), value.to_owned()));
            }
            _ => {
                return Err("expected `optimize`, `debug` or `deny_warnings`, or a string for \
                            `target_env`, `stage`, `define` or `include`"
                    .into());
            }
        }
        Ok(())
    }
}

/// The tokens, without the invisible groups that a calling `macro_rules!` puts around them.
fn ungrouped(input: TokenStream) -> Vec<TokenTree> {
    let contents = |token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
            ungrouped(group.stream())
        }
        token => vec![token],
    };
    input.into_iter().flat_map(contents).collect()
}

fn is_punctuation(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punctuation) if *punctuation == character)
}

fn string(token: &TokenTree) -> Result<String, Failure> {
    let literal =
        StringLit::try_from(token).map_err(|error| Failure(token.span(), error.to_string()))?;
    Ok(literal.value().to_owned())
}
