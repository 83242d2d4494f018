//! Syntax errors, and going on after them.

use spirula_glsl_pp::{Token, TokenKind};

use super::keyword::Keyword;
use super::{Failed, Parsed, Parser};
use crate::check::{Checker, Wanted};
use crate::syntax::Identifier;
use crate::{Audience, MAX_NESTING, Recovery, rules};

impl Parser<'_> {
    /// Reports that the current token is not `what`.
    #[cold]
    pub(super) fn expected(&mut self, what: &str) -> Failed {
        let position = self.token.position;
        if self.input.stopped {
            if self.checker.options.recovery == Recovery::None {
                let text = "compilation terminated";
                self.checker.error(rules::SYNTAX, position, "", text).audience = Audience::Glslang;
            }
            return Failed;
        }
        let spelling = self.spelling(self.token);
        let found = match (self.token.kind, self.keyword) {
            (TokenKind::End, _) => "the end of the file".into(),
            (TokenKind::String, _) => "a string".into(),
            (_, Some(_)) => format!("the keyword `{spelling}`"),
            _ => format!("`{spelling}`"),
        };
        let token = spelling.to_owned();
        // The scanner has reported a reserved word, and the preprocessor a stray character.
        self.checker.poisoned = self.keyword == Some(Keyword::Reserved)
            || self.is(TokenKind::End) && (self.recoveries > 0 || self.input.stream.is_cut_short())
            || self
                .checker
                .unit
                .messages
                .last()
                .is_some_and(|it| it.is_error() && it.position == position);
        let previous = self.checker.position;
        let is_left_behind =
            position.line != previous.line && !previous.is_none() && what.contains("`;`");
        let message = self.checker.error(
            rules::SYNTAX,
            position,
            &token,
            format!("expected {what}, found {found}"),
        );
        if is_left_behind {
            message.caret(previous);
        }
        Failed
    }

    /// Reports that the current token, a name, is not a type.
    #[cold]
    pub(super) fn unknown_type(&mut self) -> Failed {
        if !self.is_name() {
            return self.expected("a type");
        }
        let name = Identifier { name: self.token.name(), position: self.token.position };
        self.report_unknown_type(name, name);
        Failed
    }

    /// Reports `name` as a type that is not known. glslang notices that only at `noticed`.
    pub(super) fn report_unknown_type(&mut self, name: Identifier, noticed: Identifier) {
        self.checker.poisoned = false;
        self.checker.report_undeclared(name, noticed.position, Wanted::Type);
    }

    #[cold]
    pub(super) fn too_deep(&mut self) -> Failed {
        self.checker.poisoned = false;
        let text = format!("expressions and statements nest more than {MAX_NESTING} deep");
        self.checker.error(rules::LIMIT, self.token.position, "", text);
        self.stop();
        Failed
    }

    /// Takes the `;` that ends a statement. One that is missing at the end of a line is assumed.
    #[inline]
    pub(super) fn semicolon(&mut self) -> Parsed<()> {
        if self.eat(TokenKind::Semicolon) {
            return Ok(());
        }
        let failed = self.expected("`;`");
        let starts_anew = self.is(TokenKind::RightBrace)
            || self.is(TokenKind::Identifier)
                && self.token.position.line != self.checker.position.line;
        if starts_anew && self.checker.options.recovery == Recovery::Full {
            Ok(())
        } else {
            Err(failed)
        }
    }

    /// Runs `parse` on one item of a list of statements, members or declarations.
    ///
    /// If that fails, it skips the rest of the item, or else passes the failure on.
    #[inline]
    pub(super) fn recovering<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        let start = self.input.number();
        self.input.kept_from = start;
        self.widen_carets();
        self.checker.poisoned = false;
        match parse(self) {
            Ok(item) => Ok(Some(item)),
            Err(failed)
                if self.checker.options.recovery != Recovery::Full || self.is(TokenKind::End) =>
            {
                Err(failed)
            }
            Err(Failed) => {
                self.skip_item(start);
                Ok(None)
            }
        }
    }

    /// Skips to the end of the item that starts at the token with the number `start`.
    #[cold]
    fn skip_item(&mut self, start: usize) {
        self.recoveries += 1;
        let taken = self.input.since(start).to_vec();
        let first = taken.first().unwrap_or(&self.token);
        let is_for = first.kind == TokenKind::Identifier && &self.checker[first.name()] == "for";
        let mut item = Skipped { braces: 0, clauses: if is_for { 2 } else { 0 } };
        for &token in &taken {
            item.pass(token, &mut self.checker);
        }
        loop {
            let token = self.token;
            let closes_list = token.kind == TokenKind::RightBrace
                && item.braces == 0
                && self.input.number() > start;
            if closes_list || token.kind == TokenKind::End {
                return;
            }
            let is_last = item.pass(token, &mut self.checker);
            self.advance();
            if is_last && !self.continues_item(token.kind) {
                return;
            }
        }
    }

    /// Whether the current token belongs to the item that seemed to end with `last`.
    fn continues_item(&self, last: TokenKind) -> bool {
        use TokenKind::*;
        let names_instance = self.is_name() && matches!(self.peek(1), Semicolon | LeftBracket);
        self.keyword == Some(Keyword::Else)
            || last == RightBrace && (self.is(Semicolon) || self.is(Comma) || names_instance)
    }
}

/// How far an item has been skipped.
struct Skipped {
    braces: u32,
    /// How many semicolons of a `for` are still to come, which do not end the statement.
    clauses: u32,
}

impl Skipped {
    /// Notes a token, and says whether the item may end with it.
    fn pass(&mut self, token: Token, checker: &mut Checker<'_>) -> bool {
        match token.kind {
            TokenKind::Identifier => _ = checker.doubtful_names.insert(token.name()),
            TokenKind::LeftBrace => self.braces += 1,
            TokenKind::RightBrace => {
                self.braces = self.braces.saturating_sub(1);
                return self.braces == 0;
            }
            TokenKind::Semicolon if self.braces == 0 && self.clauses > 0 => self.clauses -= 1,
            TokenKind::Semicolon => return self.braces == 0,
            _ => {}
        }
        false
    }
}
