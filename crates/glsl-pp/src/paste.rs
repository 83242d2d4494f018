//! The operators of macro bodies: `##` pastes tokens, and `#` makes a string.

use smallvec::SmallVec;

use crate::expand::{Arguments, placed};
use crate::limits::MAX_STRING_LENGTH;
use crate::macros::Definition;
use crate::preprocessor::Preprocessor;
use crate::{Position, Token, TokenKind, rules, scan};

impl Preprocessor<'_> {
    /// The expansion of a macro whose body has operators. Its first token is at `start`.
    pub fn apply_operators(
        &mut self,
        definition: &Definition,
        arguments: &Arguments,
        start: Position,
    ) -> SmallVec<[Token; 16]> {
        let mut result = SmallVec::<[Token; 16]>::new();
        let body = SmallVec::<[Token; 16]>::from_slice(self.macros.body(definition));
        let kind_at = |index: usize| body.get(index).map(|token| token.kind);
        // Whether the operand of a coming `##` is at the end of `result`, and not empty.
        let mut has_left_operand = false;
        for (index, &token) in body.iter().enumerate() {
            let position = Position { offset: start.offset + index as u32, ..start };
            let before = kind_at(index.wrapping_sub(1));
            let is_right_operand = before == Some(TokenKind::HashHash);
            let first = result.len();
            match token.kind {
                _ if self.output.stopped_at.is_some() => break,
                TokenKind::HashHash if index == 0 => {
                    self.output.error(
                        rules::TOKEN_PASTE,
                        position,
                        "##",
                        "nothing stands before `##`",
                    );
                    continue;
                }
                TokenKind::Hash | TokenKind::HashHash => continue,
                TokenKind::Parameter => {
                    let is_pasted =
                        is_right_operand || kind_at(index + 1) == Some(TokenKind::HashHash);
                    let ranges = if is_pasted { &arguments.written } else { &arguments.expanded };
                    let argument = &arguments.tokens[ranges[token.value as usize].clone()];
                    if before == Some(TokenKind::Hash) {
                        result.push(self.stringify(argument, position));
                    } else {
                        result.extend(placed(argument, start.line));
                        if let Some(first) = result.get_mut(first) {
                            first.spaced = token.spaced;
                        }
                    }
                }
                _ => result.push(Token { position, ..token }),
            }
            let is_empty = result.len() == first;
            if is_right_operand && has_left_operand && !is_empty {
                // After an error the left operand stands for both, which is likelier to parse.
                let (left, right) = (result[first - 1], result.remove(first));
                result[first - 1] = self.paste(left, right).unwrap_or(left);
            }
            has_left_operand = !is_empty || (is_right_operand && has_left_operand);
        }
        result
    }

    fn stringify(&mut self, tokens: &[Token], position: Position) -> Token {
        let text = self.spell_out(tokens);
        self.spend(text.len() / 4, position);
        if text.len() > MAX_STRING_LENGTH {
            self.output.exceeded(position, MAX_STRING_LENGTH, "bytes in a string");
        }
        Token { spaced: true, ..self.output.token(TokenKind::String, &text, position) }
    }

    /// The tokens as text, with one space wherever they had any.
    pub fn spell_out(&self, tokens: &[Token]) -> String {
        let mut text = String::new();
        for &token in tokens {
            if text.len() > MAX_STRING_LENGTH {
                break;
            }
            if token.spaced && !text.is_empty() {
                text.push(' ');
            }
            text.push_str(self.output.spelling(token));
        }
        text
    }

    fn paste(&mut self, left: Token, right: Token) -> Option<Token> {
        let at = left.position;
        let text = [self.output.spelling(left), self.output.spelling(right)].concat();
        self.spend(text.len() / 4, at);
        let has_string = left.kind == TokenKind::String || right.kind == TokenKind::String;
        let is_refused = has_string || (self.options.as_glslang && left.kind.is_number());
        if !is_refused
            && let (kind, end) = scan::token(text.as_bytes(), 0)
            && end == text.len()
        {
            return Some(Token { spaced: left.spaced, ..self.output.token(kind, &text, at) });
        }
        let (left, right) = (self.output.describe(left), self.output.describe(right));
        let message = format!("{left} and {right} cannot be pasted into one token");
        self.output.error(rules::TOKEN_PASTE, at, "##", message);
        None
    }
}
