//! Dispatches directives, and handles those that only report something.

use crate::expression::Evaluator;
use crate::include::Guard;
use crate::preprocessor::Preprocessor;
use crate::{Behavior, EventKind, Position, Token, TokenKind, rules};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Directive {
    Define,
    Undef,
    If,
    Ifdef,
    Ifndef,
    Elif,
    Else,
    Endif,
    Error,
    Pragma,
    Extension,
    Version,
    Line,
    Include,
}

impl Directive {
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Define => "#define",
            Self::Undef => "#undef",
            Self::If => "#if",
            Self::Ifdef => "#ifdef",
            Self::Ifndef => "#ifndef",
            Self::Elif => "#elif",
            Self::Else => "#else",
            Self::Endif => "#endif",
            Self::Error => "#error",
            Self::Pragma => "#pragma",
            Self::Extension => "#extension",
            Self::Version => "#version",
            Self::Line => "#line",
            Self::Include => "#include",
        }
    }
}

impl Preprocessor<'_> {
    pub fn directive_named(&self, word: Token) -> Option<Directive> {
        use Directive::*;
        let text = (word.kind == TokenKind::Identifier).then(|| &self.output.names[word.name()])?;
        Some(match text {
            "define" => Define,
            "undef" => Undef,
            "if" => If,
            "ifdef" => Ifdef,
            "ifndef" => Ifndef,
            "elif" => Elif,
            "else" => Else,
            "endif" => Endif,
            "error" => Error,
            "pragma" => Pragma,
            "extension" => Extension,
            "version" => Version,
            "line" => Line,
            "include" => Include,
            _ => return None,
        })
    }

    /// Handles the directive whose `#` has just been read, through the end of its line.
    pub fn directive(&mut self) {
        let word = self.next();
        let at = word.position;
        let directive = self.directive_named(word);
        match self.guard {
            Guard::Open { .. } => {}
            Guard::Possible(_) if matches!(directive, Some(Directive::If | Directive::Ifndef)) => {}
            _ => self.guard = Guard::None,
        }
        let last = match directive {
            None if word.ends_line() => word,
            None => self.expected("a directive", word, "#"),
            Some(Directive::Define) => self.define(),
            Some(Directive::Undef) => self.undefine(),
            Some(Directive::Error) => self.error_directive(at),
            Some(Directive::Pragma) => self.pragma(at),
            Some(Directive::Extension) => self.extension(at),
            Some(Directive::Version) => self.version(at),
            Some(Directive::Line) => return self.line(at),
            Some(Directive::Include) => return self.include(at),
            Some(conditional) => return self.conditional(conditional, at),
        };
        self.finish_line(last);
    }

    /// Reports that `found` is not `what` belongs there, and returns it.
    #[cold]
    pub fn expected(&mut self, what: &str, found: Token, directive: &str) -> Token {
        let message = format!("expected {what}, found {}", self.output.describe(found));
        self.output.error(rules::DIRECTIVE, found.position, directive, message);
        found
    }

    /// Reads on to the end of the line, of which `last` is the last token read.
    pub fn finish_line(&mut self, last: Token) {
        if !last.ends_line() {
            self.skip_line();
        }
    }

    pub fn skip_line(&mut self) {
        while !self.next().ends_line() {}
    }

    pub fn expect_line_end(&mut self, token: Token, directive: Directive) {
        if !token.ends_line() {
            let found = self.output.describe(token);
            let message = format!("expected the end of the line, found {found}");
            self.output.strict_error(
                rules::DIRECTIVE,
                token.position,
                directive.spelling(),
                &message,
            );
            self.skip_line();
        }
    }

    /// The tokens up to the end of the line, and that end.
    fn rest_of_line(&mut self) -> (Vec<Token>, Token) {
        let mut tokens = Vec::new();
        loop {
            match self.next() {
                end if end.ends_line() => return (tokens, end),
                token => tokens.push(token),
            }
        }
    }

    fn error_directive(&mut self, at: Position) -> Token {
        let (tokens, end) = self.rest_of_line();
        let text = self.spell_out(&tokens);
        let message = if text.is_empty() { "`#error` was reached" } else { &text };
        self.output.error(rules::ERROR_DIRECTIVE, at, "#error", message);
        end
    }

    fn pragma(&mut self, at: Position) -> Token {
        let (tokens, end) = self.rest_of_line();
        if matches!(tokens[..], [word] if self.output.spelling(word) == "once") {
            self.pragma_once(at);
        }
        self.output.event(at, EventKind::Pragma(tokens.into()));
        end
    }

    fn extension(&mut self, at: Position) -> Token {
        const DIRECTIVE: &str = "#extension";
        let name = self.next();
        if name.kind != TokenKind::Identifier {
            return self.expected("an extension's name", name, DIRECTIVE);
        }
        let colon = self.next();
        if colon.kind != TokenKind::Colon {
            return self.expected("`:` and a behavior", colon, DIRECTIVE);
        }
        let word = self.next();
        let behaviors = [Behavior::Require, Behavior::Enable, Behavior::Warn, Behavior::Disable];
        let Some(behavior) =
            behaviors.into_iter().find(|it| it.word() == self.output.spelling(word))
        else {
            return self.expected("`require`, `enable`, `warn` or `disable`", word, DIRECTIVE);
        };
        self.switch_features(name, behavior != Behavior::Disable);
        self.output.event(at, EventKind::Extension { name: name.name(), behavior });
        let end = self.next();
        if end.ends_line() { end } else { self.expected("the end of the line", end, DIRECTIVE) }
    }

    fn switch_features(&mut self, extension: Token, on: bool) {
        let name = self.output.names.text(extension.name());
        let is = |wanted: &str| name == wanted || name == "all";
        let or_default = on || self.options.includes_by_default;
        if is("GL_GOOGLE_include_directive") || is("GL_ARB_shading_language_include") {
            self.features.include = or_default;
            self.features.named_lines = or_default;
        }
        if is("GL_GOOGLE_cpp_style_line_directive") {
            self.features.named_lines = or_default;
        }
        if is("GL_EXT_spirv_intrinsics") {
            self.features.reserved_names = on;
        }
        if is("GL_ARB_shading_language_420pack") && !self.options.es {
            self.output.joins_lines = on || self.options.version >= 420;
        }
    }

    fn version(&mut self, at: Position) -> Token {
        const DIRECTIVE: &str = "#version";
        if !std::mem::take(&mut self.expects_version) {
            let message = "`#version` must come once, with a number, and before anything else";
            self.output.error(rules::DIRECTIVE, at, DIRECTIVE, message);
        }
        let number = self.next();
        if number.kind != TokenKind::Int {
            return self.expected("a version number", number, DIRECTIVE);
        }
        let number = self.output.literals.integer(number) as u32;
        let word = self.next();
        let profile = (word.kind == TokenKind::Identifier).then(|| word.name());
        self.output.event(at, EventKind::Version { number, profile });
        if word.ends_line() {
            return word;
        }
        if !matches!(self.output.spelling(word), "es" | "core" | "compatibility") {
            return self.expected("`es`, `core` or `compatibility`", word, DIRECTIVE);
        }
        let end = self.next();
        if end.ends_line() { end } else { self.expected("the end of the line", end, DIRECTIVE) }
    }

    /// How much the line after `#line N` is above N: the meaning changed in GLSL 3.30.
    pub fn line_bias(&self) -> i32 {
        i32::from(!self.options.es && self.options.version < 330)
    }

    fn line(&mut self, at: Position) {
        let mut evaluator = Evaluator::new(self);
        let Some(line) = evaluator.expression() else {
            let last = evaluator.token;
            return self.finish_line(last);
        };
        let has_number = evaluator.token.kind != TokenKind::String && !evaluator.token.ends_line();
        let number = if has_number { evaluator.expression() } else { None };
        let mut last = evaluator.token;
        let mut file = self.map.logical_file(at).clone();
        let mut written = None;
        if let Some(number) = number {
            (file.number, file.name) = (number, None);
            written = Some(number.to_string().into());
        } else if !has_number && last.kind == TokenKind::String {
            if !self.features.named_lines {
                let message = "a file name in `#line` needs `GL_GOOGLE_cpp_style_line_directive`";
                self.output.error(rules::DIRECTIVE, at, "#line", message);
            }
            let name = self.output.spelling(last);
            (file.name, written) = (Some(name.into()), Some(format!("\"{name}\"").into()));
            last = self.next();
        }
        let next_line = line.wrapping_add(self.line_bias());
        self.map.readings[self.reading]
            .logical_files
            .push((last.position.offset.min(self.lexer.position().offset), file));
        last.position.line = next_line.wrapping_sub(1);
        self.expect_line_end(last, Directive::Line);
        self.lexer.set_line(next_line);
        self.output.event(at, EventKind::Line { line, next_line, file: written });
    }
}
