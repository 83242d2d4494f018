//! Declarations, and definitions of functions.

use smallvec::SmallVec;
use spirula_glsl_pp::{Position, TokenKind};

use super::keyword::Keyword;
use super::{Parsed, Parser};
use crate::declare::{DeclaredType, WrittenQualifiers};
use crate::language::Gate;
use crate::syntax::{Attribute, Declarator, Word};
use crate::tree::{Function, NodeId, Parameter, StatementId, StatementKind, VariableId};
use crate::types::{Precision, Storage, TypeId};
use crate::{Item, rules};

/// The `Declare` statements of one declaration.
pub(super) type Declared = SmallVec<[StatementId; 2]>;

impl Parser<'_> {
    /// All declarations of the unit.
    pub(super) fn unit(&mut self) {
        while !self.is(TokenKind::End) {
            if self.recovering(Self::global_declaration).is_err() {
                break;
            }
        }
        self.checker.position = self.token.position;
    }

    fn global_declaration(&mut self) -> Parsed<()> {
        let position = self.token.position;
        if self.is(TokenKind::Semicolon) {
            self.checker.require(position, &Gate::desktop(460), "a `;` without a declaration");
            self.advance();
            return Ok(());
        }
        let declared = self.declaration()?;
        if declared.iter().any(|&statement| self.checker.tree.has_code(statement)) {
            let statement = self.declarations(position, &declared);
            self.checker.unit.items.push(Item::Initializer(statement));
        }
        Ok(())
    }

    pub(super) fn declarations(
        &mut self,
        position: Position,
        declared: &[StatementId],
    ) -> StatementId {
        let list = self.checker.tree.statement_list(declared);
        self.checker.tree.add_statement(StatementKind::Declarations(list), position)
    }

    /// Whether the statement that starts here is a declaration.
    pub(super) fn starts_declaration(&mut self) -> bool {
        match self.keyword {
            Some(
                Keyword::Precision | Keyword::SpirvInstruction | Keyword::SpirvExecutionMode(_),
            ) => true,
            _ => {
                self.starts_qualifier()
                    || self.starts_type() && self.after_type() != TokenKind::LeftParen
            }
        }
    }

    /// A declaration with its `;`, or the definition of a function.
    pub(super) fn declaration(&mut self) -> Parsed<Declared> {
        match self.keyword {
            Some(Keyword::Precision) => self.precision_statement()?,
            Some(Keyword::SpirvExecutionMode(form)) => self.spirv_execution_mode(form)?,
            Some(Keyword::SpirvInstruction) => self.spirv_function()?,
            _ if self.starts_attributes() => {
                let attributes = self.attributes()?;
                let (function, end) = self.whole_prototype()?;
                self.function(function, end, attributes)?;
            }
            _ => return self.qualified_declaration(),
        }
        Ok(Declared::new())
    }

    fn precision_statement(&mut self) -> Parsed<()> {
        let position = self.advance();
        let precision = match self.keyword {
            Some(Keyword::Qualifier(Word::LowPrecision)) => Precision::Low,
            Some(Keyword::Qualifier(Word::MediumPrecision)) => Precision::Medium,
            Some(Keyword::Qualifier(Word::HighPrecision)) => Precision::High,
            _ => return Err(self.expected("`lowp`, `mediump` or `highp`")),
        };
        self.advance();
        let ty = self.complete_type()?;
        self.checker.precision_statement(position, precision, ty);
        self.semicolon()
    }

    fn qualified_declaration(&mut self) -> Parsed<Declared> {
        let mut written = self.qualifiers()?;
        let is_untyped = self.is(TokenKind::Semicolon)
            || self.is_name() && (self.peek(1) == TokenKind::LeftBrace || self.is_requalified());
        if let Some(written) = written.take_if(|_| is_untyped) {
            self.untyped_declaration(written)?;
            return self.semicolon().map(|()| Declared::new());
        }
        let syntax = self.type_specifier()?;
        let declared = self.checker.declared_type(written, syntax);
        if self.is_name() && self.peek(1) == TokenKind::LeftParen {
            let (function, end) = self.prototype(&declared)?;
            return self.function(function, end, Vec::new()).map(|()| Declared::new());
        }
        self.variables(&declared)
    }

    /// Whether the current name is an existing one that gets more qualifiers, and so no type.
    fn is_requalified(&self) -> bool {
        self.named_type().is_none()
            && matches!(self.peek(1), TokenKind::Semicolon | TokenKind::Comma)
    }

    /// Qualifiers alone, before a block, or before names that exist already.
    fn untyped_declaration(&mut self, mut written: WrittenQualifiers) -> Parsed<()> {
        if self.is(TokenKind::Semicolon) {
            self.checker.declare_defaults(written);
        } else if self.peek(1) == TokenKind::LeftBrace {
            let name = self.word();
            self.advance();
            self.checker.begin_block(&mut written, name);
            let members = self.nested(Self::members)?;
            let instance = if self.is_name() { Some(self.declarator()?) } else { None };
            self.checker.poisoned = false;
            self.checker.declare_block(written, name, members, instance);
        } else {
            let names = self.list(Self::identifier)?;
            self.checker.requalify(written, &names);
        }
        Ok(())
    }

    fn variables(&mut self, declared: &DeclaredType) -> Parsed<Declared> {
        let mut statements = Declared::new();
        let mut has_name = !self.is(TokenKind::Semicolon) && !self.is(TokenKind::Comma);
        if !has_name {
            self.checker.declare_nothing(declared);
        }
        let poisoned = self.checker.poisoned;
        loop {
            if has_name {
                self.checker.poisoned = poisoned;
                let declarator = self.declarator()?;
                if let Some((variable, assignment)) = self.variable(declared, &declarator)? {
                    let kind = StatementKind::Declare(variable, assignment);
                    statements
                        .push(self.checker.tree.add_statement(kind, declarator.name.position));
                }
            }
            has_name = true;
            if !self.eat(TokenKind::Comma) {
                return self.semicolon().map(|()| statements);
            }
        }
    }

    /// What follows the name and the brackets of a variable.
    pub(super) fn variable(
        &mut self,
        declared: &DeclaredType,
        declarator: &Declarator,
    ) -> Parsed<Option<(VariableId, Option<NodeId>)>> {
        let initializer = match declared.qualifiers.storage {
            _ if !self.eat(TokenKind::Equal) => None,
            Storage::Const => Some(self.constant(Self::initializer)?),
            _ => Some(self.initializer()?),
        };
        Ok(self.checker.declare_variable(declared, declarator, initializer))
    }

    /// A prototype from its first qualifier on.
    pub(super) fn whole_prototype(&mut self) -> Parsed<(Function, Position)> {
        let written = self.qualifiers()?;
        let syntax = self.type_specifier()?;
        let declared = self.checker.declared_type(written, syntax);
        self.prototype(&declared)
    }

    /// A prototype from its name on, and the position of its `)`.
    fn prototype(&mut self, declared: &DeclaredType) -> Parsed<(Function, Position)> {
        let name = self.identifier()?;
        self.expect(TokenKind::LeftParen)?;
        let (result, qualifiers) = self.checker.function_result(declared, name);
        let mut parameters = Vec::new();
        let (mut count, errors) = (0, self.checker.errors);
        while !self.is(TokenKind::RightParen) {
            if count > 0 && !self.eat(TokenKind::Comma) {
                return Err(self.expected("`,` or `)`"));
            }
            count += 1;
            let position = self.token.position;
            match self.parameter()? {
                Some(parameter) if parameter.ty != TypeId::VOID => parameters.push(parameter),
                Some(_) if count > 1 => {
                    let text = "`void` can stand for the parameters only if it is alone";
                    self.checker.error(rules::FUNCTION, position, "void", text);
                }
                _ => {}
            }
        }
        if self.checker.errors > errors {
            self.checker.doubtful_names.insert(name.name);
        }
        Ok((
            Function::new(name.name, result, qualifiers, parameters, name.position),
            self.advance(),
        ))
    }

    fn parameter(&mut self) -> Parsed<Option<Parameter>> {
        if (0..3).all(|ahead| self.peek(ahead) == TokenKind::Dot) {
            let position = [(); 3].map(|()| self.advance())[0];
            self.checker.error(
                rules::FUNCTION,
                position,
                "...",
                "only built-in functions take `...`",
            );
            return Ok(None);
        }
        let written = self.qualifiers()?;
        let syntax = self.type_specifier()?;
        let declarator = if self.is_name() { Some(self.declarator()?) } else { None };
        if declarator.is_some() && self.is(TokenKind::Equal) {
            let position = self.advance();
            self.initializer()?;
            self.checker.error(
                rules::FUNCTION,
                position,
                "=",
                "a parameter cannot have a default value",
            );
        }
        Ok(Some(self.checker.parameter(written, syntax, declarator)))
    }

    /// What follows the `)` of a prototype.
    pub(super) fn function(
        &mut self,
        function: Function,
        end: Position,
        mut attributes: Vec<Attribute>,
    ) -> Parsed<()> {
        attributes.append(&mut self.attributes()?);
        self.checker.poisoned = false;
        if !self.is(TokenKind::LeftBrace) || self.checker.function.is_some() {
            let id = self.checker.declare_prototype(end, function);
            self.checker.function_attributes(id, &attributes);
            return self.semicolon();
        }
        let id = self.checker.begin_function(end, function);
        self.checker.function_attributes(id, &attributes);
        let (position, recoveries) = (self.token.position, self.recoveries);
        let body = self.open_block();
        let whole = body.is_ok() && self.recoveries == recoveries;
        let block = body.as_ref().ok().copied().unwrap_or_else(|| self.block_of(position, &[]));
        self.checker.position = self.token.position;
        self.checker.end_function(end, id, block, whole);
        body?;
        self.advance();
        Ok(())
    }
}
