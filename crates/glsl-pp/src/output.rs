//! Collects a run's tokens, names, numbers and findings.

use spirula_base::{Rule, Severity};

use crate::limits::{MAX_PROBLEMS, MAX_TOKEN_LENGTH};
use crate::{
    Event, EventKind, Literals, Names, Options, Position, Problem, Token, TokenKind, number, rules,
};

/// What the lexer and the rest of the preprocessor write to.
pub(crate) struct Output<'a> {
    pub options: Options<'a>,
    pub names: Names,
    pub literals: Literals,
    pub tokens: Vec<Token>,
    /// How many tokens came before `tokens`.
    pub discarded: usize,
    pub events: Vec<Event>,
    /// Whether the language has line continuation.
    pub joins_lines: bool,
    /// Set once nothing more is to be read: the length of `tokens` at that point.
    pub stopped_at: Option<usize>,
    problems: u32,
    /// Whether `1.0f` passes for `1.0`.
    ignores_suffix: bool,
    /// Short names and numbers by a hash of their bytes, which spares most of them the interning.
    recent: Box<[Recent; 256]>,
}

#[derive(Clone, Copy)]
struct Recent {
    /// The text, with zeros after it.
    word: u64,
    kind: TokenKind,
    value: u32,
}

impl Recent {
    const NONE: Self = Self { word: 0, kind: TokenKind::End, value: 0 };
}

impl<'a> Output<'a> {
    pub fn new(options: Options<'a>) -> Self {
        Self {
            options,
            names: Names::default(),
            literals: Literals::default(),
            tokens: Vec::new(),
            discarded: 0,
            events: Vec::new(),
            joins_lines: options.version >= if options.es { 300 } else { 420 },
            stopped_at: None,
            problems: 0,
            ignores_suffix: false,
            recent: Box::new([Recent::NONE; 256]),
        }
    }

    /// Inside any `#if`, glslang allows the suffix `f` in versions that lack it. Libraries with
    /// include guards rely on that.
    pub fn set_in_conditional(&mut self, is_inside: bool) {
        let Options { version, es, as_glslang, .. } = self.options;
        let ignores_suffix = is_inside && as_glslang && version < if es { 300 } else { 120 };
        if std::mem::replace(&mut self.ignores_suffix, ignores_suffix) != ignores_suffix {
            self.recent.fill(Recent::NONE);
        }
    }

    /// How many tokens the unit has so far.
    pub fn token_count(&self) -> usize {
        self.discarded + self.tokens.len()
    }

    /// The kind and the value of the name or number of up to eight bytes that `word` holds, if it
    /// has come up lately.
    #[inline(always)]
    pub fn recall(&self, word: u64) -> Option<(TokenKind, u32)> {
        let recent = &self.recent[recent_index(word)];
        (recent.word == word).then_some((recent.kind, recent.value))
    }

    /// Like [`Self::token`]. A short text has a `word`, by which [`Self::recall`] is to know it.
    #[inline(never)]
    pub fn remember(
        &mut self,
        word: Option<u64>,
        kind: TokenKind,
        text: &str,
        at: Position,
    ) -> (TokenKind, u32) {
        let problems = self.problems;
        let Token { kind, value, .. } = self.token(kind, text, at);
        if let Some(word) = word
            && self.problems == problems
        {
            self.recent[recent_index(word)] = Recent { word, kind, value };
        }
        (kind, value)
    }

    /// Makes the token that `text` spells. [`TokenKind::Int`] stands for any number.
    #[inline(always)]
    pub fn token(&mut self, kind: TokenKind, text: &str, position: Position) -> Token {
        match kind {
            TokenKind::Int => self.number(text, position),
            TokenKind::Identifier if text.len() > MAX_TOKEN_LENGTH => {
                self.long_name(text, position)
            }
            TokenKind::Identifier | TokenKind::String | TokenKind::Stray => {
                Token::new(kind, self.names.intern(text).index() as u32, position)
            }
            _ => Token::new(kind, 0, position),
        }
    }

    #[cold]
    fn long_name(&mut self, text: &str, position: Position) -> Token {
        let message = format!("a name may have at most {MAX_TOKEN_LENGTH} characters");
        self.error(rules::MALFORMED_TOKEN, position, "", message);
        let name = self.names.intern(&text[..MAX_TOKEN_LENGTH]);
        Token::new(TokenKind::Identifier, name.index() as u32, position)
    }

    pub fn number(&mut self, text: &str, position: Position) -> Token {
        let index = self.literals.spellings.intern(text).index();
        if index == self.literals.numbers.len() {
            self.literals.numbers.push(number::convert(text));
        }
        let number = self.literals.numbers[index];
        if let Some(fault) = number.fault {
            self.error(rules::MALFORMED_TOKEN, position, "", fault);
        }
        let kind = match number.kind {
            TokenKind::SuffixedFloat if self.ignores_suffix => TokenKind::Float,
            kind => kind,
        };
        Token::new(kind, index as u32, position)
    }

    /// The token for a value that no text spells, such as that of `__LINE__`.
    pub fn integer(&mut self, value: i32, position: Position) -> Token {
        self.number(&value.cast_unsigned().to_string(), position)
    }

    pub fn spelling(&self, token: Token) -> &str {
        token.spelling(&self.names, &self.literals)
    }

    /// A token as a message shows it after "found".
    pub fn describe(&self, token: Token) -> String {
        if token.ends_line() {
            "the end of the line".to_owned()
        } else {
            format!("`{}`", self.spelling(token).escape_debug())
        }
    }

    pub fn event(&mut self, position: Position, kind: EventKind) {
        if self.stopped_at.is_none() {
            self.events.push(Event { before_token: self.token_count() as u32, position, kind });
        }
    }

    pub fn stop(&mut self) {
        self.stopped_at.get_or_insert(self.tokens.len());
    }

    pub fn error(&mut self, rule: &'static Rule, at: Position, token: &str, text: impl ToString) {
        self.problem(Severity::Error, rule, at, token, text.to_string());
    }

    pub fn warning(&mut self, rule: &'static Rule, at: Position, token: &str, text: impl ToString) {
        self.problem(Severity::Warning, rule, at, token, text.to_string());
    }

    /// An error that is only a warning under relaxed rules.
    pub fn strict_error(&mut self, rule: &'static Rule, at: Position, token: &str, text: &str) {
        let relaxed = self.options.relaxed_errors;
        let severity = if relaxed { Severity::Warning } else { Severity::Error };
        self.problem(severity, rule, at, token, text.to_owned());
    }

    /// An error about what the language version has. It does not keep text from being printed.
    pub fn language_error(&mut self, rule: &'static Rule, at: Position, token: &str, text: &str) {
        if !self.options.for_printing {
            self.error(rule, at, token, text);
        }
    }

    /// Reports a limit, and ends the run.
    #[cold]
    pub fn exceeded(&mut self, at: Position, limit: usize, what: &str) {
        self.error(rules::PREPROCESSOR_LIMIT, at, "", format!("more than {limit} {what}"));
        self.stop();
    }

    #[cold]
    fn problem(
        &mut self,
        severity: Severity,
        rule: &'static Rule,
        position: Position,
        token: &str,
        message: String,
    ) {
        let problem = Problem { severity, rule, token: token.to_owned(), message };
        self.event(position, EventKind::Problem(Box::new(problem)));
        if severity == Severity::Error && self.options.stop_at_error {
            self.stop();
        }
        self.problems = self.problems.saturating_add(1);
        if self.problems == MAX_PROBLEMS {
            self.exceeded(position, MAX_PROBLEMS as usize, "preprocessor errors and warnings");
        }
    }
}

#[inline(always)]
fn recent_index(word: u64) -> usize {
    (word.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 56) as usize
}
