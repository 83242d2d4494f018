//! The recursive-descent parser. It builds no tree of its own, but calls the checker as it goes.
//!
//! A directive takes effect when the token after it becomes the current one. So a declaration is
//! checked before its `;` is taken, and an `#extension` line after it cannot reach back.

mod declaration;
mod expression;
mod keyword;
mod literal;
mod recover;
mod specifier;
mod spirv;
mod statement;
mod type_name;

use std::iter::Peekable;
use std::vec::IntoIter;

use spirula_base::Severity;
use spirula_glsl_pp::{
    self as pp, Event, EventKind, Literals, Name, Position, Preprocessed, Token, TokenKind,
};

pub use keyword::requirement as keyword_requirement;
use keyword::{Keyword, Meaning};

use crate::check::Checker;
use crate::language::{Behavior, Extension};
use crate::syntax::Identifier;
use crate::tree::StatementId;
use crate::{MAX_ERRORS, MAX_NESTING, Message, Recovery, rules};

/// A syntax error that has been reported.
#[derive(Debug)]
struct Failed;

type Parsed<T> = Result<T, Failed>;

/// What an identifier token is under the extensions that are on.
#[derive(Debug, Clone, Copy, Default)]
struct Class {
    keyword: Option<Keyword>,
    /// Whether its use is an error.
    reserved: bool,
}

struct Parser<'a, 'b> {
    checker: &'a mut Checker<'b>,
    tokens: &'a [Token],
    literals: &'a Literals,
    events: Peekable<IntoIter<Event>>,
    /// The index of the token that the next event precedes.
    next_event: usize,
    /// The index of the current token.
    at: usize,
    token: Token,
    /// The keyword that the current token is.
    keyword: Option<Keyword>,
    /// By name, its class once it has been met.
    classes: Vec<Option<Class>>,
    /// The names whose class an `#extension` may change.
    gated_names: Vec<Name>,
    /// The statements of the blocks that are open.
    statements: Vec<StatementId>,
    depth: u32,
    /// How many syntax errors the parser has recovered from.
    recoveries: u32,
    /// Whether an error has cut the input short.
    stopped: bool,
    /// Whether an error of the preprocessor is what ends the tokens.
    cut_short: bool,
}

/// Parses and checks a unit.
pub fn parse(checker: &mut Checker<'_>, preprocessed: Preprocessed) {
    let Preprocessed { tokens, events, literals, cut_short } = preprocessed;
    let Some(&token) = tokens.first() else { return };
    // Growing would copy, and what stays unused is never touched.
    checker.tree.nodes.reserve(tokens.len() * 2 / 3);
    let mut parser = Parser {
        classes: vec![None; checker.tree.names.len()],
        checker,
        tokens: &tokens,
        literals: &literals,
        cut_short,
        events: events.into_iter().peekable(),
        next_event: 0,
        at: 0,
        token,
        keyword: None,
        gated_names: Vec::new(),
        statements: Vec::new(),
        depth: 0,
        recoveries: 0,
        stopped: false,
    };
    parser.arrive();
    parser.unit();
}

impl Parser<'_, '_> {
    /// Takes the current token, and gives its position.
    fn advance(&mut self) -> Position {
        let position = self.token.position;
        self.checker.position = position;
        if self.token.kind != TokenKind::End {
            self.at += 1;
            self.arrive();
        }
        position
    }

    /// Makes the token at `self.at` the current one.
    #[inline]
    fn arrive(&mut self) {
        self.load();
        while matches!(self.token.kind, TokenKind::Stray | TokenKind::String) && self.is_refused() {
            self.at += 1;
            self.load();
        }
    }

    /// Reports a stray character, or a string where the language has none. Both are then skipped.
    #[cold]
    fn is_refused(&mut self) -> bool {
        use Extension::{EXT_abort, EXT_debug_printf, EXT_spirv_intrinsics};
        let position = self.token.position;
        let is_refused = if self.is(TokenKind::String) {
            let extensions = &[EXT_debug_printf, EXT_spirv_intrinsics, EXT_abort];
            !self.checker.require_extension(position, extensions, "a string")
        } else {
            let character = self.checker.text(self.token.name());
            let text = format!("GLSL has no use for the character `{}`", character.escape_debug());
            self.checker.error(rules::SYNTAX, position, &character, text);
            true
        };
        self.checker.poisoned |= is_refused;
        is_refused
    }

    #[inline]
    fn load(&mut self) {
        if self.next_event <= self.at {
            self.apply_events();
        }
        if self.checker.errors > 0 && self.must_stop() {
            return self.stop();
        }
        self.token = self.tokens[self.at];
        self.keyword = None;
        if self.token.kind == TokenKind::Identifier {
            let class = self.class(self.token.name());
            self.keyword = class.keyword;
            if class.reserved && !self.is_attribute_name() {
                self.report_reserved_word();
            }
        }
    }

    #[cold]
    fn apply_events(&mut self) {
        while let Some(event) = self.events.next_if(|event| event.before_token as usize <= self.at)
        {
            if self.checker.errors == 0 || !self.must_stop() {
                self.apply(event);
            }
        }
        self.next_event =
            self.events.peek().map_or(usize::MAX, |event| event.before_token as usize);
    }

    #[cold]
    fn must_stop(&mut self) -> bool {
        if self.checker.errors >= MAX_ERRORS && !self.stopped {
            self.checker.poisoned = false;
            let text = format!("there are {MAX_ERRORS} errors, so the rest is not read");
            self.checker.error(rules::LIMIT, self.token.position, "", text);
            self.stopped = true;
        }
        // An error in the `#version` line has no place, and does not stop glslang.
        let has_error =
            || self.checker.unit.messages.iter().any(|it| it.is_error() && !it.position.is_none());
        self.stopped || self.checker.options.recovery == Recovery::None && has_error()
    }

    /// Ends the input here.
    fn stop(&mut self) {
        self.stopped = true;
        self.token.kind = TokenKind::End;
        self.keyword = None;
    }

    #[cold]
    fn apply(&mut self, Event { position, kind, .. }: Event) {
        let poisoned = std::mem::take(&mut self.checker.poisoned);
        match kind {
            EventKind::Version { .. } | EventKind::Line { .. } => {}
            EventKind::Extension { name, behavior } => self.extension(position, name, behavior),
            EventKind::Pragma(tokens) => {
                let spell = |token: Token| {
                    token.spelling(&self.checker.tree.names, self.literals).to_owned()
                };
                let tokens: Vec<_> = tokens.iter().map(|&token| (token, spell(token))).collect();
                self.checker.pragma(position, &tokens);
            }
            EventKind::Problem(problem) => {
                let pp::Problem { severity, rule, token, message } = *problem;
                self.checker.report(Message::new(severity, rule, position, token, message));
            }
        }
        self.checker.poisoned = poisoned;
    }

    fn extension(&mut self, position: Position, name: Name, behavior: pp::Behavior) {
        let checker = &mut *self.checker;
        let behavior = Behavior::from_name(behavior.word()).unwrap_or(Behavior::Disable);
        if let Some(fault) =
            checker.unit.extensions.apply(&checker.tree[name], behavior, checker.dialect)
        {
            let severity = if fault.is_error() { Severity::Error } else { Severity::Warning };
            checker.report(Message::new(
                severity,
                rules::EXTENSION,
                position,
                "#extension",
                fault.to_string(),
            ));
        }
        for name in self.gated_names.drain(..) {
            self.classes[name.index()] = None;
        }
    }

    #[inline]
    fn class(&mut self, name: Name) -> Class {
        self.classes[name.index()].unwrap_or_else(|| {
            let class = self.classify(name);
            self.classes[name.index()] = Some(class);
            class
        })
    }

    #[inline(never)]
    fn classify(&mut self, name: Name) -> Class {
        let Some((meaning, status)) = keyword::find(&self.checker.tree[name]) else {
            // The parser must know a built-in type by its name.
            if self.checker[name].starts_with("gl_TextureFootprint") {
                self.checker.lookup(name);
            }
            return Class::default();
        };
        self.gated_names.push(name);
        let is_open = self.checker.allows(&status.gate);
        let reserved =
            !is_open && self.checker.dialect.at_least(status.reserved.0, status.reserved.1);
        let keyword = match meaning {
            _ if !is_open && !reserved => None,
            Meaning::Keyword(Keyword::Reserved) if is_open => None,
            Meaning::Keyword(keyword) => Some(keyword),
            Meaning::Type(ty) => Some(Keyword::Type(self.checker.tree.types.intern(ty))),
        };
        Class { keyword, reserved }
    }

    /// `inline` and `noinline` are reserved, but are also attributes.
    fn is_attribute_name(&self) -> bool {
        let mut before = self.tokens[..self.at].iter().rev().map(|token| token.kind).take(8);
        let opens = before.find(|kind| !matches!(kind, TokenKind::Identifier | TokenKind::Comma));
        opens == Some(TokenKind::LeftBracket) && before.next() == opens
    }

    #[cold]
    fn report_reserved_word(&mut self) {
        let word = self.checker.text(self.token.name());
        let text = match keyword::requirement(&word, self.checker.dialect) {
            Some(requirement) => format!("`{word}` is reserved here: it {requirement}"),
            None => format!("`{word}` is a reserved word"),
        };
        self.checker.error(rules::RESERVED, self.token.position, &word, text);
        if self.checker.options.recovery == Recovery::Full
            && self.keyword == Some(Keyword::Reserved)
        {
            // It is most likely meant as a name.
            self.classes[self.token.name().index()] = Some(Class::default());
            self.checker.skipped_names.insert(self.token.name());
            self.keyword = None;
        }
    }

    /// The kind of the token `ahead` places after the current one.
    #[inline]
    fn peek(&self, ahead: usize) -> TokenKind {
        let token = self.tokens.get(self.at + ahead).filter(|_| !self.stopped);
        token.map_or(TokenKind::End, |token| token.kind)
    }

    #[inline]
    fn is(&self, kind: TokenKind) -> bool {
        self.token.kind == kind
    }

    /// Takes the current token if it is of this kind.
    #[inline]
    fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.is(kind);
        if found {
            self.advance();
        }
        found
    }

    #[inline]
    fn expect(&mut self, kind: TokenKind) -> Parsed<Position> {
        if self.is(kind) {
            Ok(self.advance())
        } else {
            Err(self.expected(&format!("`{}`", kind.punctuation())))
        }
    }

    /// Whether the current token is an identifier that is no keyword.
    #[inline]
    fn is_name(&self) -> bool {
        self.is(TokenKind::Identifier) && self.keyword.is_none()
    }

    fn identifier(&mut self) -> Parsed<Identifier> {
        if self.is_name() { Ok(self.word()) } else { Err(self.expected("a name")) }
    }

    /// Takes the current token, which is a name or a keyword.
    #[inline]
    fn word(&mut self) -> Identifier {
        Identifier { name: self.token.name(), position: self.advance() }
    }

    /// Runs `parse` one level deeper.
    #[inline]
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let depth = self.depth;
        let result = self.deepen().and_then(|()| parse(self));
        self.depth = depth;
        result
    }

    #[inline]
    fn deepen(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING { Err(self.too_deep()) } else { Ok(()) }
    }

    /// Runs `parse` so that an error before it hides none of its own.
    #[inline]
    fn independently<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let poisoned = std::mem::take(&mut self.checker.poisoned);
        let result = parse(self);
        self.checker.poisoned |= poisoned;
        result
    }
}
