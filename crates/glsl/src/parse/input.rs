//! The parser's place in the tokens: batches, directives, keywords, and the end after an error.
//!
//! A directive takes effect when the token after it becomes the current one. So a declaration is
//! checked before its `;` is taken, and an `#extension` line after it cannot reach back.

use std::collections::VecDeque;

use spirula_base::Severity;
use spirula_glsl_pp::{
    Behavior, Event, EventKind, Name, Position, Problem, Stream, Token, TokenKind,
};

use super::Parser;
use super::keyword::{self, Keyword, Meaning};
use crate::language::Extension;
use crate::{MAX_ERRORS, Message, Recovery, rules};

/// How many tokens before and after the current one are always at hand.
const REACH: usize = 8;

/// The tokens, and what the parser has learned of their names.
pub(super) struct Input<'a> {
    pub stream: Stream<'a>,
    /// The index of the current token among those that the stream holds.
    at: usize,
    /// The index where an event is due, or the next batch must be read.
    next_halt: usize,
    events: VecDeque<Event>,
    /// The number of the first token that recovery from an error may look at again.
    pub kept_from: usize,
    /// By name, its class once it has been met.
    classes: Vec<Option<Class>>,
    /// The names whose class an `#extension` may change.
    gated_names: Vec<Name>,
    /// Whether an error has ended the reading.
    pub stopped: bool,
}

/// What an identifier token is under the extensions that are on.
#[derive(Debug, Clone, Copy, Default)]
struct Class {
    keyword: Option<Keyword>,
    /// Whether its use is an error.
    reserved: bool,
}

impl<'a> Input<'a> {
    pub fn new(stream: Stream<'a>) -> Self {
        Self {
            stream,
            at: 0,
            next_halt: 0,
            events: VecDeque::new(),
            kept_from: 0,
            classes: Vec::new(),
            gated_names: Vec::new(),
            stopped: false,
        }
    }

    /// The number of the current token in the unit.
    #[inline]
    pub fn number(&self) -> usize {
        self.stream.discarded() + self.at
    }

    /// The tokens from the one with this number up to the current one, as far as they are kept.
    pub fn since(&self, number: usize) -> &[Token] {
        &self.stream.tokens()[number.saturating_sub(self.stream.discarded())..self.at]
    }

    /// The token `ahead` places after the current one, which must be within [`REACH`].
    #[inline]
    pub fn ahead(&self, ahead: usize) -> Option<&Token> {
        self.stream.tokens().get(self.at + ahead).filter(|_| !self.stopped)
    }
}

impl Parser<'_> {
    /// Takes the current token, and gives its position.
    pub(super) fn advance(&mut self) -> Position {
        let position = self.token.position;
        self.checker.position = position;
        if self.token.kind != TokenKind::End {
            self.input.at += 1;
            if !self.arrive_quietly() {
                self.arrive();
            }
        }
        position
    }

    /// Does the work of [`Self::arrive`] if that is plain, and says whether it was.
    #[inline(always)]
    fn arrive_quietly(&mut self) -> bool {
        let input = &self.input;
        let Some(&token) = input.stream.tokens().get(input.at) else { return false };
        if input.at >= input.next_halt || self.checker.errors > 0 {
            return false;
        }
        self.keyword = match token.kind {
            TokenKind::Identifier => match input.classes.get(token.name_index()) {
                Some(&Some(Class { keyword, reserved: false })) => keyword,
                _ => return false,
            },
            TokenKind::Stray | TokenKind::String | TokenKind::ColonColon => return false,
            _ => None,
        };
        self.token = token;
        true
    }

    /// Makes the token that the input has reached the current one, or the next that is no error.
    #[inline(never)]
    pub(super) fn arrive(&mut self) {
        loop {
            if self.input.at >= self.input.next_halt {
                self.halt();
            }
            if self.checker.errors > 0 && self.must_stop() {
                return self.stop();
            }
            self.token = self.input.stream.tokens()[self.input.at];
            self.keyword = None;
            let kind = self.token.kind;
            match kind {
                TokenKind::Identifier => return self.arrive_at_word(),
                TokenKind::Stray | TokenKind::String | TokenKind::ColonColon
                    if self.is_refused() =>
                {
                    self.input.at += 1;
                }
                _ => return,
            }
        }
    }

    fn arrive_at_word(&mut self) {
        let name = self.token.name();
        let class = self.input.classes[name.index()].unwrap_or_else(|| self.classify(name));
        self.input.classes[name.index()] = Some(class);
        self.keyword = class.keyword;
        if class.reserved && !self.is_attribute_name() {
            self.report_reserved_word();
        }
    }

    /// Reads on if few tokens are left, and applies the events before the current one.
    fn halt(&mut self) {
        let input = &mut self.input;
        if input.at + REACH >= input.stream.tokens().len() && !input.stream.has_ended() {
            let first_kept = input.kept_from.min(input.number().saturating_sub(REACH));
            let unneeded = first_kept.saturating_sub(input.stream.discarded());
            input.stream.discard(unneeded);
            input.at -= unneeded;
            self.read_batch();
        }
        let number = self.input.number();
        while let Some(event) =
            self.input.events.pop_front_if(|it| it.before_token as usize <= number)
        {
            if self.checker.errors == 0 || !self.must_stop() {
                self.apply(event);
            }
        }
        let Input { stream, events, .. } = &self.input;
        let next_event = events.front().map(|it| it.before_token as usize - stream.discarded());
        let next_batch =
            if stream.has_ended() { usize::MAX } else { stream.tokens().len() - REACH };
        self.input.next_halt = next_batch.min(next_event.unwrap_or(usize::MAX));
    }

    fn read_batch(&mut self) {
        let (input, tree) = (&mut self.input, &mut *self.checker.tree);
        input.stream.read(&mut tree.names, &mut tree.map);
        input.events.extend(input.stream.events());
        input.classes.resize(tree.names.len(), None);
    }

    /// The kind of the token `ahead` places after the current one, which must be within [`REACH`].
    #[inline]
    pub(super) fn peek(&self, ahead: usize) -> TokenKind {
        self.input.ahead(ahead).map_or(TokenKind::End, |token| token.kind)
    }

    /// Like [`Self::peek`], for a scan that goes on token by token to any distance.
    #[inline]
    pub(super) fn peek_far(&mut self, ahead: usize) -> TokenKind {
        if self.input.at + ahead >= self.input.stream.tokens().len() {
            self.read_batch();
        }
        self.peek(ahead)
    }

    /// Reports a token that is no part of the language here, and says whether it is one.
    #[cold]
    fn is_refused(&mut self) -> bool {
        use Extension::{EXT_abort, EXT_debug_printf, EXT_spirv_intrinsics};
        let position = self.token.position;
        let is_refused = if self.is(TokenKind::String) {
            let extensions = &[EXT_debug_printf, EXT_spirv_intrinsics, EXT_abort];
            !self.checker.require_extension(position, extensions, "a string")
        } else {
            let spelling = self.spelling(self.token).to_owned();
            let text = format!("GLSL has no use for `{}`", spelling.escape_debug());
            self.checker.error(rules::SYNTAX, position, &spelling, text);
            true
        };
        self.checker.poisoned |= is_refused;
        is_refused
    }

    pub(super) fn spelling(&self, token: Token) -> &str {
        token.spelling(&self.checker.tree.names, self.input.stream.literals())
    }

    #[cold]
    fn must_stop(&mut self) -> bool {
        if self.checker.errors >= MAX_ERRORS && !self.input.stopped {
            self.checker.poisoned = false;
            let text = format!("there are {MAX_ERRORS} errors, so the rest is not read");
            self.checker.error(rules::LIMIT, self.token.position, "", text);
            self.input.stopped = true;
        }
        // An error in the `#version` line has no place, and does not stop glslang.
        let has_error =
            || self.checker.unit.messages.iter().any(|it| it.is_error() && !it.position.is_none());
        self.input.stopped || self.checker.options.recovery == Recovery::None && has_error()
    }

    /// Ends the input here.
    pub(super) fn stop(&mut self) {
        self.input.stopped = true;
        self.token.kind = TokenKind::End;
        self.keyword = None;
    }

    fn apply(&mut self, Event { position, kind, .. }: Event) {
        let poisoned = std::mem::take(&mut self.checker.poisoned);
        match kind {
            EventKind::Version { .. } | EventKind::Line { .. } => {}
            EventKind::Extension { name, behavior } => self.extension(position, name, behavior),
            EventKind::Pragma(tokens) => {
                let words: Vec<_> = tokens.iter().map(|&it| self.spelling(it).to_owned()).collect();
                self.checker.pragma(position, &words);
            }
            EventKind::Problem(problem) => {
                let Problem { severity, rule, token, message } = *problem;
                self.checker
                    .report(Message::new(severity, rule, position, token, message))
                    .marked = Some(position.into());
            }
        }
        self.checker.poisoned = poisoned;
    }

    fn extension(&mut self, position: Position, name: Name, behavior: Behavior) {
        let checker = &mut self.checker;
        if let Some(fault) =
            checker.unit.extensions.apply(&checker.tree[name], behavior, checker.dialect)
        {
            let severity = if fault.is_error() { Severity::Error } else { Severity::Warning };
            let names = Extension::ALL.iter().map(|it| it.name());
            let written = &checker.tree[name];
            let near = spirula_base::closest(written, names)
                .filter(|_| Extension::from_name(written).is_none());
            let text = fault.to_string();
            let message = checker.report(Message::new(
                severity,
                rules::EXTENSION,
                position,
                "#extension",
                text,
            ));
            message.notes.extend(near.map(|near| format!("did you mean `{near}`?")));
        }
        for name in self.input.gated_names.drain(..) {
            self.input.classes[name.index()] = None;
        }
    }

    fn classify(&mut self, name: Name) -> Class {
        let Some((meaning, status)) = keyword::find(&self.checker.tree[name]) else {
            // The parser must know a built-in type by its name.
            if self.checker[name].starts_with("gl_TextureFootprint") {
                self.checker.lookup(name);
            }
            return Class::default();
        };
        if status.gate.depends_on_extensions(self.checker.dialect) {
            self.input.gated_names.push(name);
        }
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
        let mut before = self.input.since(0).iter().rev().map(|token| token.kind).take(REACH);
        let opens = before.find(|kind| !matches!(kind, TokenKind::Identifier | TokenKind::Comma));
        opens == Some(TokenKind::LeftBracket) && before.next() == opens
    }

    #[cold]
    fn report_reserved_word(&mut self) {
        let name = self.token.name();
        let word = self.checker.text(name);
        let text = match keyword::requirement(&word, self.checker.dialect) {
            Some(requirement) => format!("`{word}` is reserved here: it {requirement}"),
            None => format!("`{word}` is a reserved word"),
        };
        self.checker.error(rules::RESERVED, self.token.position, &word, text);
        if self.checker.options.recovery == Recovery::Full
            && self.keyword == Some(Keyword::Reserved)
        {
            // It is most likely meant as a name.
            self.input.classes[name.index()] = Some(Class::default());
            self.checker.doubtful_names.insert(name);
            self.keyword = None;
        }
    }
}
