//! The integer expressions of `#if`, `#elif` and `#line`.

use crate::expand::Expanded;
use crate::limits::MAX_NESTING;
use crate::macros::Meaning;
use crate::preprocessor::Preprocessor;

use crate::{Position, Token, TokenKind, rules};

/// Evaluates expressions on the rest of a directive's line. Arithmetic wraps at 32 bits.
pub(crate) struct Evaluator<'p, 'a> {
    preprocessor: &'p mut Preprocessor<'a>,
    /// The first token that has not been used.
    pub token: Token,
    depth: u32,
}

impl<'p, 'a> Evaluator<'p, 'a> {
    pub fn new(preprocessor: &'p mut Preprocessor<'a>) -> Self {
        let token = preprocessor.next();
        Self { preprocessor, token, depth: 0 }
    }

    /// The value of the next expression, or `None` after an error.
    pub fn expression(&mut self) -> Option<i32> {
        self.binary(1, true)
    }

    fn advance(&mut self) -> Token {
        let next = self.preprocessor.next();
        std::mem::replace(&mut self.token, next)
    }

    fn error(&mut self, at: Position, message: impl ToString) {
        self.preprocessor.output.error(rules::DIRECTIVE_EXPRESSION, at, "#if", message);
    }

    fn expected<T>(&mut self, what: &str, at: Position) -> Option<T> {
        let found = self.preprocessor.output.describe(self.token);
        self.error(at, format!("expected {what}, found {found}"));
        None
    }

    /// Expands macros until `token` is none.
    fn settle(&mut self) -> Option<()> {
        while self.token.kind == TokenKind::Identifier {
            match self.preprocessor.expand(self.token, true) {
                Expanded::Kept(token) => {
                    self.token = token;
                    break;
                }
                Expanded::Replaced => drop(self.advance()),
                Expanded::Broken => return self.give_up(),
            }
        }
        Some(())
    }

    /// Ends the expression after a broken macro call. glslang also blames the token after it.
    fn give_up<T>(&mut self) -> Option<T> {
        self.advance();
        if self.preprocessor.options.as_glslang {
            self.error(self.token.position, "the directive's expression does not go on here");
        }
        None
    }

    /// `is_used` is false in an operand that `&&` or `||` ignores.
    fn binary(&mut self, weakest: u8, is_used: bool) -> Option<i32> {
        let start = self.token.position;
        let mut left = self.unary(is_used)?;
        loop {
            self.settle()?;
            let operator = self.token.kind;
            let strength = precedence(operator);
            if strength < weakest {
                return Some(left);
            }
            self.advance();
            let is_decided = match operator {
                TokenKind::OrOr => left != 0,
                TokenKind::AndAnd => left == 0,
                _ => false,
            };
            let mut right = self.nested(|it| it.binary(strength + 1, is_used && !is_decided))?;
            if right == 0 && matches!(operator, TokenKind::Slash | TokenKind::Percent) {
                if is_used || self.preprocessor.options.as_glslang {
                    self.error(start, "division by zero");
                }
                right = 1;
            }
            left = apply(operator, left, right);
        }
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Option<i32>) -> Option<i32> {
        if self.depth == MAX_NESTING {
            let what = "levels of nesting in a directive's expression";
            self.preprocessor.output.exceeded(self.token.position, MAX_NESTING as usize, what);
            return None;
        }
        self.depth += 1;
        let value = read(self);
        self.depth -= 1;
        value
    }

    fn unary(&mut self, is_used: bool) -> Option<i32> {
        self.settle()?;
        let start = self.token.position;
        match self.token.kind {
            TokenKind::Identifier => self.name(is_used),
            TokenKind::Int => {
                let token = self.advance();
                Some(self.preprocessor.output.literals.integer(token) as i32)
            }
            TokenKind::LeftParen => {
                self.advance();
                let value = self.nested(|it| it.binary(1, is_used))?;
                self.close(start).map(|()| value)
            }
            operator
            @ (TokenKind::Plus | TokenKind::Minus | TokenKind::Tilde | TokenKind::Bang) => {
                self.advance();
                let value = self.nested(|it| it.unary(is_used))?;
                Some(match operator {
                    TokenKind::Minus => value.wrapping_neg(),
                    TokenKind::Tilde => !value,
                    TokenKind::Bang => i32::from(value == 0),
                    _ => value,
                })
            }
            _ => self.expected("an integer expression", start),
        }
    }

    fn close(&mut self, opened_at: Position) -> Option<()> {
        if self.token.kind != TokenKind::RightParen {
            return self.expected("`)`", opened_at);
        }
        self.advance();
        Some(())
    }

    /// The value of a name that did not expand.
    fn name(&mut self, is_used: bool) -> Option<i32> {
        let (name, at) = (self.token.name(), self.token.position);
        let is_macro = self.preprocessor.meaning(name) != Meaning::Plain;
        let text = self.preprocessor.output.names.text(name);
        if text == "defined" {
            return self.defined();
        }
        if is_macro && !self.token.painted {
            self.error(at, format!("the macro `{text}` needs arguments"));
            return self.give_up();
        }
        if is_used && self.preprocessor.options.es {
            let message = format!("`{text}` is not defined, and ESSL does not take that for 0");
            self.preprocessor.output.strict_error(rules::DIRECTIVE_EXPRESSION, at, "#if", &message);
        }
        self.advance();
        Some(0)
    }

    fn defined(&mut self) -> Option<i32> {
        let at = self.advance().position;
        if at.is_in_macro() {
            let message = "`defined` cannot come out of a macro";
            self.preprocessor.output.strict_error(rules::DIRECTIVE_EXPRESSION, at, "#if", message);
        }
        let has_parentheses = self.token.kind == TokenKind::LeftParen;
        if has_parentheses {
            self.advance();
        }
        if self.token.kind != TokenKind::Identifier {
            return self.expected("a macro's name after `defined`", at);
        }
        let name = self.advance().name();
        if has_parentheses {
            self.close(at)?;
        }
        Some(self.preprocessor.is_defined(name).into())
    }
}

/// How tightly a binary operator binds, from 1. Other tokens have 0.
fn precedence(operator: TokenKind) -> u8 {
    use TokenKind::*;
    match operator {
        OrOr => 1,
        AndAnd => 2,
        Bar => 3,
        Caret => 4,
        Ampersand => 5,
        EqualEqual | BangEqual => 6,
        Less | Greater | LessEqual | GreaterEqual => 7,
        ShiftLeft | ShiftRight => 8,
        Plus | Minus => 9,
        Star | Slash | Percent => 10,
        _ => 0,
    }
}

fn apply(operator: TokenKind, left: i32, right: i32) -> i32 {
    use TokenKind::*;
    match operator {
        OrOr => (left != 0 || right != 0).into(),
        AndAnd => (left != 0 && right != 0).into(),
        Bar => left | right,
        Caret => left ^ right,
        Ampersand => left & right,
        EqualEqual => (left == right).into(),
        BangEqual => (left != right).into(),
        Less => (left < right).into(),
        Greater => (left > right).into(),
        LessEqual => (left <= right).into(),
        GreaterEqual => (left >= right).into(),
        ShiftLeft => left.unbounded_shl(right.cast_unsigned()),
        ShiftRight => left.unbounded_shr(right.cast_unsigned()),
        Plus => left.wrapping_add(right),
        Minus => left.wrapping_sub(right),
        Star => left.wrapping_mul(right),
        Slash => left.wrapping_div(right),
        _ => left.wrapping_rem(right),
    }
}
