//! Macro expansion.
//!
//! An expansion is pushed, in reverse, on a stack of pending tokens, and read again from there.
//! Under it lies a [`TokenKind::Expanded`], which frees the macro when it is reached. Under an
//! argument lies a [`TokenKind::End`]. Only the expansion of arguments recurses.

use std::ops::Range;

use smallvec::SmallVec;

use crate::limits::{MAX_EXPANDED_TOKENS, MAX_NESTING};
use crate::macros::{Definition, Macros, Meaning};
use crate::preprocessor::Preprocessor;
use crate::{Position, Token, TokenKind, rules};

/// Tokens to read before going on with the file.
#[derive(Debug, Default)]
pub(crate) struct Pending {
    /// The next token is the last.
    stack: Vec<Token>,
    /// How many arguments are being expanded.
    depth: u32,
    /// How many tokens have been copied, against [`MAX_EXPANDED_TOKENS`].
    spent: usize,
    spare_buffers: Vec<Vec<Token>>,
}

impl Pending {
    #[inline]
    pub fn pop(&mut self, macros: &mut Macros) -> Option<Token> {
        loop {
            let token = self.stack.pop()?;
            match token.kind {
                TokenKind::Expanded => macros.definitions[token.value as usize].busy = false,
                // An argument's end stays until its expansion is over.
                TokenKind::End => return Some(*self.stack.push_mut(token)),
                _ => return Some(token),
            }
        }
    }

    pub fn unread(&mut self, token: Token) {
        self.stack.push(token);
    }
}

/// What became of a name.
pub(crate) enum Expanded {
    /// It stays, or has turned into this one token.
    Kept(Token),
    /// Its expansion is pending.
    Replaced,
    /// Its call was never closed, which has been reported.
    Broken,
}

/// The arguments of one call, as ranges of one buffer.
pub(crate) struct Arguments {
    pub tokens: Vec<Token>,
    pub written: SmallVec<[Range<usize>; 6]>,
    pub expanded: SmallVec<[Range<usize>; 6]>,
}

impl Preprocessor<'_> {
    /// Expands the identifier `name` if it is a macro.
    pub fn expand(&mut self, name: Token, in_directive: bool) -> Expanded {
        let at = name.position;
        let value = match self.meaning(name.name()) {
            Meaning::Defined(index) if !name.painted => {
                return self.call(name, index, in_directive);
            }
            Meaning::Line => self.output.integer(at.line, at),
            Meaning::Constant(value) => self.output.integer(value, at),
            Meaning::File => self.file_macro(at),
            _ => name,
        };
        Expanded::Kept(Token { spaced: name.spaced, ..value })
    }

    fn file_macro(&mut self, at: Position) -> Token {
        let file = self.map.logical_file(at);
        match &file.name {
            Some(name) if self.features.named_lines => {
                self.output.token(TokenKind::String, name, at)
            }
            _ => self.output.integer(file.number, at),
        }
    }

    fn call(&mut self, name: Token, index: u32, in_directive: bool) -> Expanded {
        let definition = self.macros.definitions[index as usize].clone();
        if definition.busy {
            return Expanded::Kept(Token { painted: true, ..name });
        }
        if definition.parameters.is_some() && !self.opens_call(in_directive) {
            return Expanded::Kept(name);
        }
        let tokens = self.pending.spare_buffers.pop().unwrap_or_default();
        let mut arguments =
            Arguments { tokens, written: SmallVec::new(), expanded: SmallVec::new() };
        let mut at = name.position;
        if let Some(parameters) = &definition.parameters {
            let Some(close) = self.read_arguments(name, in_directive, &mut arguments) else {
                return Expanded::Broken;
            };
            at.line = close.line;
            self.match_parameters(name, parameters.len(), &mut arguments);
            self.expand_arguments(at, &mut arguments);
        }
        self.pending.stack.push(Token::new(TokenKind::Expanded, index, at));
        self.substitute(&definition, &arguments, at);
        if let Some(first) = self.pending.stack.last_mut() {
            first.spaced = name.spaced;
        }
        self.macros.definitions[index as usize].busy = true;
        arguments.tokens.clear();
        self.pending.spare_buffers.push(arguments.tokens);
        Expanded::Replaced
    }

    /// Reads a `(`, if one comes next.
    fn opens_call(&mut self, in_directive: bool) -> bool {
        let mut token = self.next();
        while token.kind == TokenKind::Newline && !in_directive {
            token = self.next();
        }
        if !matches!(token.kind, TokenKind::LeftParen | TokenKind::End) {
            self.pending.unread(token);
        }
        token.kind == TokenKind::LeftParen
    }

    /// Reads through the closing `)`, and returns its position.
    fn read_arguments(
        &mut self,
        name: Token,
        in_directive: bool,
        arguments: &mut Arguments,
    ) -> Option<Position> {
        let mut closers = SmallVec::<[TokenKind; 16]>::new();
        let mut start = 0;
        loop {
            let mut token = self.next();
            match token.kind {
                TokenKind::Newline if !in_directive => continue,
                TokenKind::Newline | TokenKind::End | TokenKind::Directive => {
                    self.unclosed_call(name, token);
                    return None;
                }
                TokenKind::Comma | TokenKind::RightParen if closers.is_empty() => {
                    arguments.written.push(start..arguments.tokens.len());
                    start = arguments.tokens.len();
                    if token.kind == TokenKind::Comma {
                        continue;
                    }
                    return self.spend(start, name.position).then_some(token.position);
                }
                TokenKind::LeftParen => closers.push(TokenKind::RightParen),
                TokenKind::LeftBrace => closers.push(TokenKind::RightBrace),
                TokenKind::Identifier if !self.macros.is_plain(token) => {
                    if let Meaning::Defined(index) = self.meaning(token.name()) {
                        token.painted |= self.macros.definitions[index as usize].busy;
                    }
                }
                kind if closers.last() == Some(&kind) => drop(closers.pop()),
                _ => {}
            }
            arguments.tokens.push(token);
        }
    }

    #[cold]
    fn unclosed_call(&mut self, name: Token, found: Token) {
        let text = self.output.spelling(name).to_owned();
        let message = match found.kind {
            TokenKind::Directive => {
                format!("a directive cannot stand in the arguments of `{text}`")
            }
            _ => format!("the call of the macro `{text}` has no closing `)`"),
        };
        self.output.error(rules::MACRO_CALL, name.position, &text, message);
        if found.kind == TokenKind::End && self.options.as_glslang {
            // glslang looks for the `)` up to the end of the file.
            self.lexer.finish();
        }
        if found.kind != TokenKind::Newline {
            self.output.stop();
        } else if !self.options.as_glslang {
            self.pending.unread(found);
        }
    }

    /// Makes the number of arguments `wanted`, with an error if it was not.
    fn match_parameters(&mut self, name: Token, wanted: usize, arguments: &mut Arguments) {
        let is_bare = arguments.tokens.is_empty() && arguments.written.len() == 1;
        let found = if is_bare { 0 } else { arguments.written.len() };
        if found != wanted {
            let text = self.output.spelling(name).to_owned();
            let plural = if wanted == 1 { "" } else { "s" };
            let message =
                format!("the macro `{text}` takes {wanted} argument{plural}, found {found}");
            self.output.error(rules::MACRO_CALL, name.position, &text, message);
        }
        arguments.written.resize(wanted, 0..0);
    }

    fn expand_arguments(&mut self, at: Position, arguments: &mut Arguments) {
        let Arguments { tokens, written, expanded } = arguments;
        for range in written.iter().cloned() {
            let may_expand = |token: &Token| {
                token.kind == TokenKind::Identifier && !self.macros.is_plain(*token)
            };
            if !tokens[range.clone()].iter().any(may_expand) {
                expanded.push(range);
                continue;
            }
            if self.pending.depth == MAX_NESTING {
                self.output.exceeded(at, MAX_NESTING as usize, "macro calls inside each other");
                expanded.push(0..0);
                continue;
            }
            self.pending.stack.push(Token::end(self.lexer.position()));
            self.pending.depth += 1;
            self.pending.stack.extend(tokens[range].iter().rev());
            let start = tokens.len();
            while let token = self.next()
                && token.kind != TokenKind::End
            {
                if token.kind != TokenKind::Identifier
                    || self.macros.is_plain(token)
                    || self.output.stopped_at.is_some()
                {
                    tokens.push(token);
                } else if let Expanded::Kept(token) = self.expand(token, false) {
                    tokens.push(token);
                }
            }
            expanded.push(start..tokens.len());
            self.pending.depth -= 1;
            self.pending.stack.pop();
        }
    }

    /// Pushes the macro's body, with its arguments in place.
    fn substitute(&mut self, definition: &Definition, arguments: &Arguments, at: Position) {
        let body = self.macros.body(definition);
        let size = |token: &Token| match token.kind {
            TokenKind::Parameter => {
                let index = token.value as usize;
                arguments.expanded[index].len().max(arguments.written[index].len()).max(1)
            }
            _ => 1,
        };
        if body.is_empty() || !self.spend(body.iter().map(size).sum(), at) {
            return;
        }
        let base = self.map.add_expansion(at.offset, definition.mapped_at, definition.body.len());
        let start = Position { offset: base, line: at.line };
        if definition.has_operators {
            let tokens = self.apply_operators(definition, arguments, start);
            self.pending.stack.extend(tokens.iter().rev());
            return;
        }
        let offsets = base..base + definition.body.len() as u32;
        for (token, offset) in self.macros.body(definition).iter().zip(offsets).rev() {
            if token.kind == TokenKind::Parameter {
                let argument = &arguments.tokens[arguments.expanded[token.value as usize].clone()];
                self.pending.stack.extend(placed(argument, at.line).rev());
                if let Some(first) = self.pending.stack.last_mut().filter(|_| !argument.is_empty())
                {
                    first.spaced = token.spaced;
                }
            } else {
                self.pending.stack.push(Token { position: Position { offset, ..start }, ..*token });
            }
        }
    }

    /// Counts copied tokens against the limit, and says whether they are within it.
    pub fn spend(&mut self, tokens: usize, at: Position) -> bool {
        self.pending.spent += tokens;
        let is_within = self.pending.spent <= MAX_EXPANDED_TOKENS;
        if !is_within {
            self.output.exceeded(at, MAX_EXPANDED_TOKENS, "tokens come out of macros");
        }
        is_within
    }
}

/// An argument's tokens as they stand in an expansion on `line`.
pub(crate) fn placed(argument: &[Token], line: i32) -> impl DoubleEndedIterator<Item = Token> {
    argument
        .iter()
        .map(move |&token| Token { position: Position { line, ..token.position }, ..token })
}
