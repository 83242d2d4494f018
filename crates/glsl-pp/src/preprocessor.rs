//! The state of a run, and its main loop.

use std::sync::Arc;

use spirula_base::Source;

use crate::conditional::Conditional;
use crate::expand::{Expanded, Pending};
use crate::include::{Guard, Includes};
use crate::lexer::Lexer;
use crate::macros::Macros;
use crate::output::Output;
use crate::{Host, Names, Options, Position, Preprocessed, SourceMap, Token, TokenKind, rules};

/// The extensions that change how text is preprocessed.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Features {
    pub include: bool,
    pub named_lines: bool,
    pub reserved_names: bool,
}

pub(crate) struct Preprocessor<'a> {
    pub options: &'a Options<'a>,
    pub host: &'a mut dyn Host,
    pub map: &'a mut SourceMap,
    pub output: Output<'a>,
    pub lexer: Lexer,
    /// The index in the source map of the reading that `lexer` is in.
    pub reading: usize,
    pub guard: Guard,
    pub includes: Includes,
    pub macros: Macros,
    pub pending: Pending,
    pub conditionals: Vec<Conditional>,
    pub features: Features,
    /// Whether a `#version` may still come.
    pub expects_version: bool,
}

impl<'a> Preprocessor<'a> {
    pub fn new(
        source: Arc<Source<'static>>,
        options: &'a Options<'a>,
        host: &'a mut dyn Host,
        names: &'a mut Names,
        map: &'a mut SourceMap,
    ) -> Self {
        const BYTES_PER_TOKEN: usize = 4;
        let expects_version = crate::scan_version(source.text()).is_some_and(|line| {
            let too_late_for_es =
                options.es && options.version >= 300 && line.after_comment_or_line;
            !too_late_for_es && (!line.after_token || options.relaxed_errors)
        });
        let by_default = options.includes_by_default;
        Self {
            options,
            host,
            output: Output::new(options, names, source.text().len() / BYTES_PER_TOKEN + 1),
            reading: map.readings.len(),
            lexer: Lexer::new(source.clone(), map.add_reading(source, None, 0)),
            map,
            guard: Guard::None,
            includes: Includes::default(),
            macros: Macros::default(),
            pending: Pending::default(),
            conditionals: Vec::new(),
            features: Features {
                include: by_default,
                named_lines: by_default,
                reserved_names: false,
            },
            expects_version,
        }
    }

    pub fn run(mut self) -> Preprocessed {
        if self.has_room_for("", Position::NONE) && !self.options.preamble.is_empty() {
            self.enter_preamble();
        }
        while self.output.stopped_at.is_none() {
            let token = self.next_special();
            match token.kind {
                TokenKind::End if self.leave_file() => {}
                TokenKind::End => break,
                TokenKind::Directive => self.directive(),
                TokenKind::Newline => {}
                TokenKind::Identifier => {
                    if let Expanded::Kept(token) = self.expand(token, false) {
                        self.output.tokens.push(token);
                    }
                }
                _ => self.misplaced(token),
            }
        }
        self.check_conditionals_closed();
        let Output { mut tokens, events, literals, stopped_at, .. } = self.output;
        tokens.truncate(stopped_at.unwrap_or(usize::MAX));
        tokens.push(Token::new(TokenKind::End, 0, self.lexer.position()));
        Preprocessed { tokens, events, literals, cut_short: stopped_at.is_some() }
    }

    /// Passes on all tokens that need no attention, and returns the first that does.
    #[inline]
    fn next_special(&mut self) -> Token {
        let is_plain = |macros: &Macros, token: Token| match token.kind {
            TokenKind::Identifier => macros.is_known_plain(token.name()),
            TokenKind::End | TokenKind::Stray => false,
            kind => (kind as u8) < TokenKind::Hash as u8,
        };
        while let Some(token) = self.pending.pop(&mut self.macros) {
            if !is_plain(&self.macros, token) {
                return token;
            }
            self.output.tokens.push(token);
        }
        self.lexer.copy_while(&mut self.output, |token| is_plain(&self.macros, token))
    }

    /// The next token, unexpanded.
    #[inline]
    pub fn next(&mut self) -> Token {
        match self.pending.pop(&mut self.macros) {
            Some(token) => token,
            None if self.pending.is_in_argument() => {
                Token::new(TokenKind::End, 0, self.lexer.position())
            }
            None => self.lexer.next(&mut self.output),
        }
    }

    #[cold]
    fn misplaced(&mut self, token: Token) {
        if token.kind != TokenKind::Stray {
            let message = "a directive's `#` must be the first token of its line";
            self.output.error(rules::DIRECTIVE, token.position, "#", message);
            if self.options.as_glslang {
                self.output.stop();
            }
        } else if self.output.spelling(token) == "'" {
            let message = "GLSL has no character literals";
            self.output.error(rules::MALFORMED_TOKEN, token.position, "'", message);
        } else {
            self.output.tokens.push(token);
        }
    }
}
