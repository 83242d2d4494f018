//! The table of macros, `#define` and `#undef`.

use std::ops::Range;

use smallvec::SmallVec;

use crate::limits::MAX_PARAMETERS;
use crate::preprocessor::Preprocessor;
use crate::{Name, Token, TokenKind, rules};

/// What a name means to the preprocessor.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// The name has not come up yet, so it may be predefined.
    #[default]
    Unasked,
    Plain,
    Line,
    File,
    /// A predefined macro with this value.
    Constant(i32),
    /// An index into [`Macros::definitions`].
    Defined(u32),
}

/// A macro from a `#define`.
#[derive(Debug, Clone)]
pub(crate) struct Definition {
    /// Its range of [`Macros::parameters`], if it is called like a function.
    pub parameters: Option<Range<u32>>,
    /// Its range of [`Macros::bodies`].
    pub body: Range<u32>,
    /// Where its body starts among the source map's body offsets.
    pub mapped_at: u32,
    /// Whether the body has a `#` or a `##`.
    pub has_operators: bool,
    /// Whether its expansion is being read, so that it must not expand again.
    pub busy: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Macros {
    meanings: Vec<Meaning>,
    pub definitions: Vec<Definition>,
    pub bodies: Vec<Token>,
    parameters: Vec<Name>,
}

impl Macros {
    /// Whether `token` is known to be no macro, nor anything else to act on.
    #[inline]
    pub fn is_plain(&self, token: Token) -> bool {
        match token.kind {
            TokenKind::Identifier => {
                matches!(self.meanings.get(token.name_index()), Some(Meaning::Plain))
            }
            kind => kind.is_final(),
        }
    }

    pub fn body(&self, definition: &Definition) -> &[Token] {
        &self.bodies[definition.body.start as usize..definition.body.end as usize]
    }

    fn parameters(&self, definition: &Definition) -> Option<&[Name]> {
        let range = definition.parameters.as_ref()?;
        Some(&self.parameters[range.start as usize..range.end as usize])
    }

    fn set(&mut self, name: Name, meaning: Meaning) {
        if self.meanings.len() <= name.index() {
            self.meanings.resize((name.index() + 1).next_multiple_of(256), Meaning::Unasked);
        }
        self.meanings[name.index()] = meaning;
    }

    fn are_alike(&self, one: &Definition, other: &Definition) -> bool {
        let essence = |token: &Token| (token.kind, token.value, token.spaced);
        self.parameters(one) == self.parameters(other)
            && self.body(one).iter().map(essence).eq(self.body(other).iter().map(essence))
    }
}

impl Preprocessor<'_> {
    #[inline]
    pub fn meaning(&mut self, name: Name) -> Meaning {
        match self.macros.meanings.get(name.index()) {
            None | Some(Meaning::Unasked) => self.first_meaning(name),
            Some(&meaning) => meaning,
        }
    }

    fn first_meaning(&mut self, name: Name) -> Meaning {
        let meaning = match self.output.names.text(name) {
            "__LINE__" => Meaning::Line,
            "__FILE__" => Meaning::File,
            "__VERSION__" => Meaning::Constant(self.options.version.cast_signed()),
            text if text.starts_with("GL_") || text == "VULKAN" => {
                self.host.predefined(text).map_or(Meaning::Plain, Meaning::Constant)
            }
            _ => Meaning::Plain,
        };
        self.macros.set(name, meaning);
        meaning
    }

    pub fn is_defined(&mut self, name: Name) -> bool {
        self.meaning(name) != Meaning::Plain
    }

    /// Handles `#define`, and returns the last token that it read.
    pub fn define(&mut self) -> Token {
        let name = self.next();
        if !self.is_macro_name(name, "#define") {
            return name;
        }
        let mut token = self.next();
        let mut parameters = SmallVec::<[Name; 8]>::new();
        let is_function = token.kind == TokenKind::LeftParen && !token.spaced;
        if is_function {
            if let Err(last) = self.read_parameters(&mut parameters) {
                return last;
            }
            token = self.next();
        } else if !token.spaced && !token.ends_line() {
            let message = "expected a space after the macro's name";
            self.output.warning(rules::MACRO_DEFINITION, token.position, "#define", message);
            if self.options.as_glslang {
                return token;
            }
        }
        let start = self.macros.bodies.len();
        let mut has_operators = false;
        token.spaced = false;
        if !token.ends_line() {
            self.macros.bodies.push(token);
            token = self.lexer.copy_line(&mut self.output, &mut self.macros.bodies);
        }
        for token in &mut self.macros.bodies[start..] {
            has_operators |= matches!(token.kind, TokenKind::Hash | TokenKind::HashHash);
            if token.kind == TokenKind::Identifier
                && let Some(index) =
                    parameters.iter().position(|it| it.index() == token.name_index())
            {
                (token.kind, token.value) = (TokenKind::Parameter, index as u32);
            }
        }
        if has_operators && !self.operators_have_operands(start, token) {
            return token;
        }
        let first_parameter = self.macros.parameters.len() as u32;
        self.macros.parameters.extend(parameters);
        let definition = Definition {
            parameters: is_function.then_some(first_parameter..self.macros.parameters.len() as u32),
            body: start as u32..self.macros.bodies.len() as u32,
            mapped_at: self.map.body_offsets.len() as u32,
            has_operators,
            busy: false,
        };
        self.add_definition(name, definition);
        token
    }

    fn add_definition(&mut self, name: Token, definition: Definition) {
        if let Meaning::Defined(earlier) = self.meaning(name.name())
            && !self.macros.are_alike(&self.macros.definitions[earlier as usize], &definition)
        {
            let text = self.output.spelling(name);
            let message = format!("the macro `{text}` is already defined differently");
            self.output.error(rules::MACRO_DEFINITION, name.position, "#define", message);
        }
        let offsets = self.macros.body(&definition).iter().map(|token| token.position.offset);
        self.map.body_offsets.extend(offsets);
        self.macros.set(name.name(), Meaning::Defined(self.macros.definitions.len() as u32));
        self.macros.definitions.push(definition);
    }

    /// Reads up to the `)`. An error holds the last token that was read.
    fn read_parameters(&mut self, parameters: &mut SmallVec<[Name; 8]>) -> Result<(), Token> {
        loop {
            let name = self.next();
            if name.kind == TokenKind::RightParen && parameters.is_empty() {
                return Ok(());
            }
            if name.kind != TokenKind::Identifier {
                return Err(self.expected("a parameter's name", name, "#define"));
            }
            if parameters.contains(&name.name()) {
                let message = format!("two parameters are named {}", self.output.describe(name));
                self.output.error(rules::MACRO_DEFINITION, name.position, "#define", message);
            } else if parameters.len() == MAX_PARAMETERS {
                self.output.exceeded(name.position, parameters.len(), "parameters of one macro");
            } else {
                parameters.push(name.name());
            }
            let separator = self.next();
            match separator.kind {
                TokenKind::RightParen => return Ok(()),
                TokenKind::Comma => {}
                _ => return Err(self.expected("`,` or `)`", separator, "#define")),
            }
        }
    }

    /// Checks the `#` and `##` of the body from `start` on.
    fn operators_have_operands(&mut self, start: usize, end: Token) -> bool {
        let body = &self.macros.bodies[start..];
        let is_operator =
            |token: &&Token| matches!(token.kind, TokenKind::Hash | TokenKind::HashHash);
        if let Some(operator) = body.iter().find(is_operator)
            && (self.options.es || self.options.version < 130)
        {
            let message = "`#` and `##` in a macro need GLSL 1.30, and are not part of ESSL";
            self.output.language_error(rules::TOKEN_PASTE, operator.position, "##", message);
        }
        let following = body.iter().skip(1).chain([&end]);
        let fault = body.iter().zip(following).find_map(|(token, next)| match token.kind {
            TokenKind::Hash | TokenKind::HashHash if next.ends_line() => {
                Some((next.position, "a macro cannot end in `#` or `##`"))
            }
            TokenKind::HashHash if next.kind == TokenKind::Hash => {
                Some((token.position, "a string cannot be pasted to another token"))
            }
            TokenKind::Hash if next.kind != TokenKind::Parameter => {
                Some((token.position, "expected one of the macro's parameters after `#`"))
            }
            _ => None,
        });
        if let Some((position, message)) = fault {
            self.output.error(rules::MACRO_DEFINITION, position, "#define", message);
        }
        // An operator at the end can be ignored, so the macro is still of use.
        fault.is_none_or(|(position, _)| position == end.position)
    }

    /// Handles `#undef`, and returns the last token that it read.
    pub fn undefine(&mut self) -> Token {
        let name = self.next();
        if !self.is_macro_name(name, "#undef") {
            return name;
        }
        if !matches!(self.meaning(name.name()), Meaning::Line | Meaning::File) {
            self.macros.set(name.name(), Meaning::Plain);
        }
        let end = self.next();
        if end.ends_line() { end } else { self.expected("the end of the line", end, "#undef") }
    }

    /// Checks the name after `#define` or `#undef`. A reserved one is reported, but will do.
    fn is_macro_name(&mut self, token: Token, directive: &str) -> bool {
        if token.kind != TokenKind::Identifier {
            self.expected("a macro's name", token, directive);
            return false;
        }
        let (text, at, rule) = (self.output.spelling(token), token.position, rules::RESERVED_MACRO);
        let (es, version) = (self.options.es, self.options.version);
        if text == "defined" {
            self.output.strict_error(rule, at, directive, "`defined` cannot be a macro's name");
        } else if self.features.reserved_names {
            return true;
        } else if text.starts_with("GL_") {
            self.output.error(rule, at, directive, "names that start with `GL_` are reserved");
        } else if es && version >= 300 && matches!(text, "__LINE__" | "__FILE__" | "__VERSION__") {
            let message = format!("the predefined macro `{text}` cannot be changed");
            self.output.error(rule, at, directive, message);
        } else if text.as_bytes().windows(2).any(|pair| pair == b"__") {
            let underscores =
                format!("names containing consecutive underscores are reserved: {text}");
            if es && version < 300 {
                self.output.strict_error(rule, at, directive, &underscores);
            } else {
                self.output.warning(rule, at, directive, underscores);
            }
        }
        true
    }
}
