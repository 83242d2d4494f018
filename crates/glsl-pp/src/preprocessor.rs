//! The state of a run, and its main loop.

use std::sync::Arc;

use spirula_base::Source;

use crate::conditional::Conditional;
use crate::expand::{Expanded, Pending};
use crate::include::{Guard, Includes};
use crate::lexer::Lexer;
use crate::limits::MAX_TOKENS;
use crate::macros::Macros;
use crate::output::Output;
use crate::{Host, Options, Position, SourceMap, Token, TokenKind, rules};

/// How many tokens a batch has, unless it is the last.
const BATCH: usize = 512;

/// The extensions that change how text is preprocessed.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Features {
    pub include: bool,
    pub named_lines: bool,
    pub reserved_names: bool,
}

pub(crate) struct Preprocessor<'a> {
    pub options: Options<'a>,
    pub host: Box<dyn Host + 'a>,
    pub map: SourceMap,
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
    has_begun: bool,
    pub has_ended: bool,
}

impl<'a> Preprocessor<'a> {
    pub fn new(
        source: Arc<Source<'static>>,
        options: Options<'a>,
        host: Box<dyn Host + 'a>,
        map: &mut SourceMap,
    ) -> Self {
        let expects_version = crate::scan_version(source.text()).is_some_and(|line| {
            let too_late_for_es =
                options.es && options.version >= 300 && line.after_comment_or_line;
            !too_late_for_es && (!line.after_token || options.relaxed_errors)
        });
        let by_default = options.includes_by_default;
        Self {
            options,
            host,
            output: Output::new(options),
            reading: map.readings.len(),
            lexer: Lexer::new(source.clone(), map.add_reading(source, None, 0)),
            map: SourceMap::default(),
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
            has_begun: false,
            has_ended: false,
        }
    }

    pub fn read_batch(&mut self) {
        if !std::mem::replace(&mut self.has_begun, true)
            && self.has_room_for("", Position::NONE)
            && !self.options.preamble.is_empty()
        {
            self.enter_preamble();
        }
        let room = (MAX_TOKENS + 1).saturating_sub(self.output.token_count());
        let full = self.output.tokens.len() + BATCH.min(room);
        while !self.has_ended && self.output.tokens.len() < full {
            if self.output.stopped_at.is_some() {
                return self.end();
            }
            let Some(token) = self.next_special(full) else { break };
            match token.kind {
                TokenKind::End if self.leave_file() => {}
                TokenKind::End => return self.end(),
                TokenKind::Directive => {
                    self.directive();
                    self.output.set_in_conditional(!self.conditionals.is_empty());
                }
                TokenKind::Newline => {}
                TokenKind::Identifier => {
                    if let Expanded::Kept(token) = self.expand(token, false) {
                        self.output.tokens.push(token);
                    }
                }
                _ => self.misplaced(token),
            }
        }
        if !self.has_ended && self.output.token_count() > MAX_TOKENS {
            self.output.exceeded(self.lexer.position(), MAX_TOKENS, "tokens in one shader");
        }
        if !self.has_ended && self.output.stopped_at.is_some() {
            self.end();
        }
    }

    fn end(&mut self) {
        self.check_conditionals_closed();
        self.output.tokens.truncate(self.output.stopped_at.unwrap_or(usize::MAX));
        self.output.tokens.push(Token::end(self.lexer.position()));
        self.has_ended = true;
    }

    /// Passes on the tokens that need no attention until the output is `full`, and returns the
    /// first that does.
    #[inline]
    fn next_special(&mut self, full: usize) -> Option<Token> {
        while let Some(token) = self.pending.pop(&mut self.macros) {
            if !self.macros.is_plain(token) {
                return Some(token);
            }
            self.output.tokens.push(token);
            if self.output.tokens.len() == full {
                return None;
            }
        }
        self.lexer.copy_plain(&mut self.output, &self.macros, full)
    }

    /// The next token, unexpanded.
    #[inline]
    pub fn next(&mut self) -> Token {
        self.pending.pop(&mut self.macros).unwrap_or_else(|| self.lexer.next(&mut self.output))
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
