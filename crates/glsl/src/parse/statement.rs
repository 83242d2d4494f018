//! Statements.

use smallvec::SmallVec;
use spirula_glsl_pp::{Position, TokenKind};

use super::keyword::Keyword;
use super::{Failed, Parsed, Parser};
use crate::syntax::Attribute;
use crate::tree::{Loop, LoopForm, NodeId, StatementId, StatementKind};

/// One `if` of a chain, up to its `else`.
struct Arm {
    position: Position,
    condition: NodeId,
    then: StatementId,
    flatten: Option<bool>,
}

impl Parser<'_> {
    fn add(&mut self, kind: StatementKind, position: Position) -> StatementId {
        self.checker.tree.add_statement(kind, position)
    }

    pub(super) fn block_of(
        &mut self,
        position: Position,
        statements: &[StatementId],
    ) -> StatementId {
        let list = self.checker.tree.statement_list(statements);
        self.add(StatementKind::Block(list), position)
    }

    /// A block in the current scope, up to but without its `}`.
    pub(super) fn open_block(&mut self) -> Parsed<StatementId> {
        let position = self.advance();
        let base = self.statements.len();
        self.statements_until_brace(false)?;
        let list = self.checker.tree.statement_list(&self.statements[base..]);
        self.statements.truncate(base);
        Ok(self.add(StatementKind::Block(list), position))
    }

    /// Pushes statements on `self.statements`.
    fn statements_until_brace(&mut self, in_switch: bool) -> Parsed<()> {
        while !self.is(TokenKind::RightBrace) {
            if self.is(TokenKind::End) {
                return Err(self.expected("`}`"));
            }
            let statement = self.recovering(|parser| match parser.keyword {
                Some(Keyword::Case | Keyword::Default) => parser.label(in_switch),
                _ => parser.statement(),
            })?;
            let statement =
                statement.unwrap_or_else(|| self.declarations(self.checker.position, &[]));
            self.statements.push(statement);
        }
        Ok(())
    }

    /// Runs `parse` in a scope of its own.
    fn scoped<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.checker.scopes.push();
        let result = parse(self);
        self.checker.pop_scope();
        result
    }

    /// Runs `parse` in a scope of its own, on code that might not run.
    fn controlled<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.checker.control_depth += 1;
        let result = self.scoped(parse);
        self.checker.control_depth -= 1;
        result
    }

    fn statement(&mut self) -> Parsed<StatementId> {
        if self.is(TokenKind::LeftBrace) {
            self.scoped(Self::unscoped_statement)
        } else {
            self.unscoped_statement()
        }
    }

    /// A statement that opens no scope if it is a block.
    fn unscoped_statement(&mut self) -> Parsed<StatementId> {
        self.checker.poisoned = false;
        self.nested(|parser| {
            if parser.is(TokenKind::LeftBrace) {
                let block = parser.open_block()?;
                parser.advance();
                return Ok(block);
            }
            let attributes = parser.attributes()?;
            parser.statement_after(attributes)
        })
    }

    /// A statement that is no block, and whose attributes have been read.
    fn statement_after(&mut self, attributes: Vec<Attribute>) -> Parsed<StatementId> {
        match self.keyword {
            Some(Keyword::If) => self.if_statement(attributes),
            Some(Keyword::Switch) => self.switch(&attributes),
            Some(Keyword::For) => self.loop_statement(LoopForm::For, &attributes),
            Some(Keyword::While) => self.loop_statement(LoopForm::While, &attributes),
            Some(Keyword::Do) => self.loop_statement(LoopForm::DoWhile, &attributes),
            _ if !attributes.is_empty() => Err(self.expected("`if`, `switch` or a loop")),
            Some(Keyword::Case | Keyword::Default) => self.label(false),
            Some(Keyword::Jump(_) | Keyword::Return) => self.jump(),
            _ => self.simple_statement(),
        }
    }

    fn jump(&mut self) -> Parsed<StatementId> {
        let keyword = self.keyword;
        let position = self.advance();
        let statement = if let Some(Keyword::Jump(jump)) = keyword {
            self.checker.jump(position, jump)
        } else {
            let value = self.expression_unless(TokenKind::Semicolon)?;
            self.checker.return_statement(position, value)
        };
        self.semicolon().map(|()| statement)
    }

    fn expression_unless(&mut self, end: TokenKind) -> Parsed<Option<NodeId>> {
        self.checker.poisoned = false;
        if self.is(end) { Ok(None) } else { self.expression().map(Some) }
    }

    /// A declaration, an expression or nothing, with its `;`.
    fn simple_statement(&mut self) -> Parsed<StatementId> {
        let position = self.token.position;
        if self.starts_declaration() {
            let declared = self.declaration()?;
            return Ok(self.declarations(position, &declared));
        }
        let statement = match self.expression_unless(TokenKind::Semicolon)? {
            Some(node) => self.add(StatementKind::Expression(node), position),
            None => self.declarations(position, &[]),
        };
        self.semicolon().map(|()| statement)
    }

    fn in_parentheses(&mut self) -> Parsed<NodeId> {
        self.expect(TokenKind::LeftParen)?;
        self.checker.poisoned = false;
        let node = self.expression()?;
        self.expect(TokenKind::RightParen)?;
        Ok(node)
    }

    /// `if`, with all the `else if` after it.
    fn if_statement(&mut self, attributes: Vec<Attribute>) -> Parsed<StatementId> {
        let depth = self.checker.control_depth;
        let chain = self.if_chain(attributes);
        self.checker.control_depth = depth;
        let (arms, last) = chain?;
        let mut otherwise = last;
        for Arm { position, condition, then, flatten } in arms.into_iter().rev() {
            let kind = StatementKind::If { condition, then: Some(then), otherwise, flatten };
            otherwise = Some(self.add(kind, position));
        }
        otherwise.ok_or(Failed)
    }

    fn if_chain(
        &mut self,
        mut attributes: Vec<Attribute>,
    ) -> Parsed<(SmallVec<[Arm; 2]>, Option<StatementId>)> {
        let mut arms = SmallVec::new();
        loop {
            let flatten = self.checker.selection_attributes(&attributes);
            let position = self.advance();
            let condition = self.in_parentheses()?;
            self.checker.check_condition(position, condition);
            let then = self.controlled(Self::statement)?;
            arms.push(Arm { position, condition, then, flatten });
            if self.keyword != Some(Keyword::Else) {
                return Ok((arms, None));
            }
            self.advance();
            attributes = self.attributes()?;
            if self.keyword != Some(Keyword::If) {
                let last = self.controlled(|parser| match attributes.is_empty() {
                    true => parser.statement(),
                    false => parser.nested(|parser| parser.statement_after(attributes)),
                })?;
                return Ok((arms, Some(last)));
            }
            self.checker.control_depth += 1;
        }
    }

    fn switch(&mut self, attributes: &[Attribute]) -> Parsed<StatementId> {
        let flatten = self.checker.selection_attributes(attributes);
        let position = self.advance();
        let selector = self.in_parentheses()?;
        self.checker.check_selector(position, selector);
        self.expect(TokenKind::LeftBrace)?;
        let base = self.statements.len();
        self.checker.body.switches += 1;
        let body = self.controlled(|parser| parser.statements_until_brace(true));
        self.checker.body.switches -= 1;
        body?;
        let switch = self.checker.switch(position, selector, &self.statements[base..], flatten);
        self.statements.truncate(base);
        self.advance();
        Ok(switch)
    }

    fn label(&mut self, direct: bool) -> Parsed<StatementId> {
        let is_case = self.keyword == Some(Keyword::Case);
        let position = self.advance();
        let value = if is_case { Some(self.constant(Self::expression)?) } else { None };
        self.expect(TokenKind::Colon)?;
        Ok(self
            .checker
            .label(position, value, direct)
            .unwrap_or_else(|| self.declarations(position, &[])))
    }

    fn loop_statement(&mut self, form: LoopForm, attributes: &[Attribute]) -> Parsed<StatementId> {
        let hints = self.checker.loop_attributes(attributes);
        let position = self.advance();
        let mut parts = Loop {
            form,
            start: None,
            condition: None,
            step: None,
            body: None,
            hints,
            keyword: position,
        };
        self.checker.body.loops += 1;
        let parsed = self.controlled(|parser| parser.loop_parts(&mut parts));
        self.checker.body.loops -= 1;
        parsed?;
        self.checker.check_limited_loop(position, &parts);
        let id = self.checker.tree.loops.push(parts);
        Ok(self.add(StatementKind::Loop(id), position))
    }

    fn loop_parts(&mut self, parts: &mut Loop) -> Parsed<()> {
        if parts.form == LoopForm::DoWhile {
            parts.body = Some(self.scoped(Self::statement)?);
            if self.keyword != Some(Keyword::While) {
                return Err(self.expected("`while`"));
            }
            parts.keyword = self.advance();
            let condition = self.in_parentheses()?;
            self.checker.check_condition(self.token.position, condition);
            parts.condition = Some(condition);
            return self.semicolon();
        }
        self.expect(TokenKind::LeftParen)?;
        if parts.form == LoopForm::While {
            parts.condition = self.condition(parts.keyword)?;
        } else {
            parts.start = Some(self.simple_statement()?);
            if !self.is(TokenKind::Semicolon) {
                parts.condition = self.condition(parts.keyword)?;
            }
            self.expect(TokenKind::Semicolon)?;
            parts.step = self.expression_unless(TokenKind::RightParen)?;
        }
        self.expect(TokenKind::RightParen)?;
        parts.body = Some(self.unscoped_statement()?);
        Ok(())
    }

    /// The condition of a loop, which may declare a variable.
    fn condition(&mut self, position: Position) -> Parsed<Option<NodeId>> {
        self.checker.poisoned = false;
        let condition = if self.starts_declaration() {
            let written = self.qualifiers()?;
            let syntax = self.type_specifier()?;
            let declared = self.checker.declared_type(written, syntax);
            let declarator = self.declarator()?;
            if !self.is(TokenKind::Equal) {
                return Err(self.expected("`=`"));
            }
            let declared = self.variable(&declared, &declarator)?;
            declared.map(|(variable, assignment)| {
                assignment.unwrap_or_else(|| self.checker.use_variable(position, variable))
            })
        } else {
            Some(self.expression()?)
        };
        if let Some(condition) = condition {
            self.checker.check_condition(self.checker[condition].position, condition);
        }
        Ok(condition)
    }
}
