//! Expressions.

use smallvec::SmallVec;
use spirula_glsl_pp::{Position, TokenKind};

use super::keyword::Keyword;
use super::{Failed, Parsed, Parser};
use crate::rules;
use crate::syntax::{Identifier, Word};
use crate::tree::{BinaryOperator, NodeId, UnaryOperator, Value};
use crate::types::TypeId;

type Arguments = SmallVec<[NodeId; 8]>;

/// An expression, and where its first token stands.
#[derive(Clone, Copy)]
struct Operand {
    node: NodeId,
    start: Position,
}

/// The operator that a token is between two operands, and how tightly it binds.
fn binary_operator(kind: TokenKind) -> Option<(BinaryOperator, u8)> {
    use BinaryOperator::*;
    Some(match kind {
        TokenKind::OrOr => (Or, 1),
        TokenKind::XorXor => (Xor, 2),
        TokenKind::AndAnd => (And, 3),
        TokenKind::Bar => (BitOr, 4),
        TokenKind::Caret => (BitXor, 5),
        TokenKind::Ampersand => (BitAnd, 6),
        TokenKind::EqualEqual => (Equal, 7),
        TokenKind::BangEqual => (NotEqual, 7),
        TokenKind::Less => (Less, 8),
        TokenKind::Greater => (Greater, 8),
        TokenKind::LessEqual => (LessEqual, 8),
        TokenKind::GreaterEqual => (GreaterEqual, 8),
        TokenKind::ShiftLeft => (ShiftLeft, 9),
        TokenKind::ShiftRight => (ShiftRight, 9),
        TokenKind::Plus => (Add, 10),
        TokenKind::Minus => (Subtract, 10),
        TokenKind::Star => (Multiply, 11),
        TokenKind::Slash => (Divide, 11),
        TokenKind::Percent => (Modulo, 11),
        _ => return None,
    })
}

/// The operator of an assignment token, which plain `=` lacks.
fn assignment_operator(kind: TokenKind) -> Option<Option<BinaryOperator>> {
    use BinaryOperator::*;
    Some(Some(match kind {
        TokenKind::Equal => return Some(None),
        TokenKind::PlusEqual => Add,
        TokenKind::MinusEqual => Subtract,
        TokenKind::StarEqual => Multiply,
        TokenKind::SlashEqual => Divide,
        TokenKind::PercentEqual => Modulo,
        TokenKind::ShiftLeftEqual => ShiftLeft,
        TokenKind::ShiftRightEqual => ShiftRight,
        TokenKind::AmpersandEqual => BitAnd,
        TokenKind::BarEqual => BitOr,
        TokenKind::CaretEqual => BitXor,
        _ => return None,
    }))
}

impl Parser<'_> {
    /// Assignments separated by commas.
    pub(super) fn expression(&mut self) -> Parsed<NodeId> {
        let start = self.token.position;
        let mut result = self.assignment()?;
        while self.is(TokenKind::Comma) {
            let position = self.advance();
            let next = self.independently(Self::assignment)?;
            result = self.checker.comma(position, result, next);
            self.note_range(position, start);
        }
        Ok(result)
    }

    pub(super) fn assignment(&mut self) -> Parsed<NodeId> {
        self.deepen()?;
        let result = match self.operand() {
            // Most arguments end here.
            Ok(first) if matches!(self.token.kind, TokenKind::Comma | TokenKind::RightParen) => {
                Ok(first.node)
            }
            Ok(first) => self.assignment_after(first),
            Err(failed) => Err(failed),
        };
        self.depth -= 1;
        result
    }

    /// The rest of an assignment expression, whose first operand has been read.
    fn assignment_after(&mut self, first: Operand) -> Parsed<NodeId> {
        let Some(operator) = assignment_operator(self.token.kind) else {
            return self.conditional_after(first);
        };
        let position = self.advance();
        let value = self.independently(Self::assignment)?;
        self.note_range(position, first.start);
        Ok(self.checker.assign(position, operator, first.node, value))
    }

    /// An expression without assignments or commas at its top.
    pub(super) fn conditional(&mut self) -> Parsed<NodeId> {
        self.nested(|parser| {
            let first = parser.operand()?;
            parser.conditional_after(first)
        })
    }

    /// Runs `parse` where the language wants a constant, so that all that can be folded is.
    pub(super) fn constant(&mut self, parse: fn(&mut Self) -> Parsed<NodeId>) -> Parsed<NodeId> {
        let outer = std::mem::replace(&mut self.checker.builtins.needs_constant, true);
        let result = self.independently(parse);
        self.checker.builtins.needs_constant = outer;
        result
    }

    fn conditional_after(&mut self, first: Operand) -> Parsed<NodeId> {
        let node = self.binary_after(first, 0)?;
        if !self.is(TokenKind::Question) {
            return Ok(node);
        }
        self.checker.control_depth += 1;
        let result = self.selections(Operand { node, ..first });
        self.checker.control_depth -= 1;
        result
    }

    /// `? a : b`, where `b` may be another selection, in a chain of any length.
    fn selections(&mut self, mut last: Operand) -> Parsed<NodeId> {
        let mut arms = SmallVec::<[(Position, Operand, NodeId); 2]>::new();
        while self.is(TokenKind::Question) {
            let position = self.advance();
            let then = self.independently(Self::expression)?;
            arms.push((position, last, then));
            self.expect(TokenKind::Colon)?;
            last = self.independently(Self::last_arm)?;
        }
        Ok(arms.into_iter().rfold(last.node, |otherwise, (position, condition, then)| {
            self.note_range(position, condition.start);
            self.checker.select(position, condition.node, then, otherwise)
        }))
    }

    /// What follows the `:` of a selection, up to any next `?`.
    fn last_arm(&mut self) -> Parsed<Operand> {
        let first = self.operand()?;
        let node = match assignment_operator(self.token.kind) {
            Some(_) => self.assignment_after(first),
            None => self.binary_after(first, 0),
        };
        Ok(Operand { node: node?, ..first })
    }

    /// The operators after `left` that bind more tightly than `floor`.
    fn binary_after(&mut self, left: Operand, floor: u8) -> Parsed<NodeId> {
        let mut result = left.node;
        while let Some((operator, level)) = binary_operator(self.token.kind)
            && level > floor
        {
            let position = self.advance();
            let right = self.independently(|parser| {
                let first = parser.operand()?;
                match binary_operator(parser.token.kind) {
                    Some((_, next)) if next > level => {
                        parser.nested(|it| it.binary_after(first, level))
                    }
                    _ => Ok(first.node),
                }
            })?;
            self.note_range(position, left.start);
            result = self.checker.binary(position, operator, result, right);
            if self.checker.tree.constant(result).is_some() {
                self.spanning(result, left.start);
            }
        }
        Ok(result)
    }

    pub(super) fn unary(&mut self) -> Parsed<NodeId> {
        Ok(self.operand()?.node)
    }

    /// A primary expression with its prefixes and suffixes.
    fn operand(&mut self) -> Parsed<Operand> {
        use TokenKind::*;
        let start = self.token.position;
        let mut node = match self.token.kind {
            Plus | Minus | Bang | Tilde | PlusPlus | MinusMinus => self.prefixed(),
            _ => self.primary(),
        }?;
        if self.starts_suffix() {
            node = self.suffixes(Operand { node, start })?;
        }
        Ok(Operand { node: self.spanning(node, start), start })
    }

    fn prefixed(&mut self) -> Parsed<NodeId> {
        let operator = match self.token.kind {
            TokenKind::Minus => Some(UnaryOperator::Negate),
            TokenKind::Bang => Some(UnaryOperator::Not),
            TokenKind::Tilde => Some(UnaryOperator::Complement),
            TokenKind::PlusPlus => Some(UnaryOperator::PreIncrement),
            TokenKind::MinusMinus => Some(UnaryOperator::PreDecrement),
            _ => None,
        };
        let position = self.advance();
        let operand = self.nested(Self::unary)?;
        self.note_range(position, position);
        Ok(match operator {
            Some(operator) => self.checker.unary(position, operator, operand),
            None => self.not_literal(operand),
        })
    }

    fn not_literal(&mut self, node: NodeId) -> NodeId {
        self.checker.tree[node].literal = false;
        node
    }

    #[inline]
    fn starts_suffix(&self) -> bool {
        use TokenKind::*;
        matches!(self.token.kind, LeftBracket | Dot | PlusPlus | MinusMinus | LeftParen)
    }

    fn suffixes(&mut self, base: Operand) -> Parsed<NodeId> {
        let (depth, mut result) = (self.depth, Ok(base.node));
        while let Ok(node) = result
            && self.starts_suffix()
        {
            let position = self.token.position;
            self.spanning(node, base.start);
            // Each suffix makes the tree deeper, though the parser does not recurse.
            result = self.deepen().and_then(|()| self.suffix(node));
            self.note_range(position, base.start);
        }
        self.depth = depth;
        result
    }

    fn suffix(&mut self, base: NodeId) -> Parsed<NodeId> {
        let kind = self.token.kind;
        let position = self.advance();
        Ok(match kind {
            TokenKind::LeftBracket => {
                let index = self.independently(Self::expression)?;
                self.expect(TokenKind::RightBracket)?;
                self.checker.index(position, base, index)
            }
            TokenKind::Dot => self.field(base)?,
            TokenKind::PlusPlus => self.checker.unary(position, UnaryOperator::PostIncrement, base),
            TokenKind::MinusMinus => {
                self.checker.unary(position, UnaryOperator::PostDecrement, base)
            }
            _ => {
                let (_, end) = self.arguments()?;
                let text = "only a function or a type can be called";
                self.checker.poison(rules::NO_OVERLOAD, self.checker[base].position, "", text);
                self.checker.stand_in(end)
            }
        })
    }

    /// What follows a dot.
    fn field(&mut self, base: NodeId) -> Parsed<NodeId> {
        let field = self.identifier()?;
        let is_struct = self.checker.has_members(self.checker[base].ty);
        let is_wide = &self.checker[field.name] == "length64";
        if &self.checker[field.name] != "length" && !is_wide
            || is_struct && !self.is(TokenKind::LeftParen)
        {
            return Ok(self.checker.field(base, field));
        }
        let has_length = self.checker.check_has_length(field.position, base);
        if !self.eat(TokenKind::LeftParen) {
            self.checker.poison(
                rules::FIELD,
                field.position,
                "length",
                "expected `()` after `length`",
            );
            return Ok(base);
        }
        let (arguments, end) = self.arguments()?;
        if !arguments.is_empty() {
            self.checker.poison(rules::FIELD, end, "length", "`length()` takes no arguments");
        }
        Ok(match has_length {
            true if is_wide => self.checker.wide_length(end, base),
            true => self.checker.length(end, base),
            false => self.checker.stand_in(end),
        })
    }

    fn primary(&mut self) -> Parsed<NodeId> {
        match (self.token.kind, self.keyword) {
            (TokenKind::Identifier, None) if self.named_type().is_none() => self.name_or_call(),
            (kind, _) if kind.is_number() => Ok(self.number()),
            (_, Some(Keyword::Bool(value))) => Ok(self.literal(Value::bool(value))),
            (TokenKind::LeftParen, _) => self.parenthesized(),
            (TokenKind::String, _) => Ok(self.string()),
            (_, Some(Keyword::Qualifier(Word::NonUniform))) => {
                self.advance();
                self.expect(TokenKind::LeftParen)?;
                let (arguments, end) = self.arguments()?;
                Ok(self.checker.non_uniform(end, &arguments))
            }
            _ if self.starts_type() => self.constructor(),
            _ => Err(self.expected("an expression")),
        }
    }

    fn name_or_call(&mut self) -> Parsed<NodeId> {
        let name = self.word();
        if self.eat(TokenKind::LeftParen) {
            let (mut arguments, end) = self.arguments()?;
            return Ok(self.checker.call(end, name, &mut arguments));
        }
        if self.is_name() && self.checker.lookup(name.name).is_none() {
            // Two names in a row are a declaration whose type is not known.
            let noticed = Identifier { position: self.token.position, ..name };
            self.report_unknown_type(name, noticed);
            self.checker.name(name);
            return Err(Failed);
        }
        Ok(self.checker.name(name))
    }

    fn parenthesized(&mut self) -> Parsed<NodeId> {
        let position = self.advance();
        if self.starts_type() && self.after_type() == TokenKind::RightParen {
            let ty = self.complete_type()?;
            self.expect(TokenKind::RightParen)?;
            let operand = self.nested(Self::unary)?;
            return Ok(self.checker.cast(position, ty, operand));
        }
        let inner = self.expression()?;
        self.expect(TokenKind::RightParen)?;
        Ok(self.not_literal(inner))
    }

    fn constructor(&mut self) -> Parsed<NodeId> {
        let position = self.token.position;
        let ty = self.complete_type()?;
        if !ty.is_numeric() && self.checker.tree.types.is_array(ty) {
            self.checker.check_array_value(position, ty, "a constructor of an array");
        }
        self.expect(TokenKind::LeftParen)?;
        let first = self.checker.tree.nodes.next_index();
        let (mut arguments, end) = self.arguments()?;
        self.note_range(end, position);
        let node = self.checker.construct(end, ty, &mut arguments);
        Ok(self.checker.drop_folded_operands(first, node))
    }

    /// A type with its brackets.
    pub(super) fn complete_type(&mut self) -> Parsed<TypeId> {
        let syntax = self.type_specifier()?;
        Ok(self.checker.array_of(syntax.ty, &syntax.sizes, syntax.position))
    }

    /// What follows the `(` of a call, and the position of the `)`.
    fn arguments(&mut self) -> Parsed<(Arguments, Position)> {
        let mut arguments = Arguments::new();
        if self.keyword == Some(Keyword::Type(TypeId::VOID))
            && self.peek(1) == TokenKind::RightParen
        {
            self.advance();
        }
        while !self.is(TokenKind::RightParen) {
            if !arguments.is_empty() && !self.eat(TokenKind::Comma) {
                return Err(self.expected("`,` or `)`"));
            }
            arguments.push(self.independently(Self::assignment)?);
        }
        Ok((arguments, self.advance()))
    }

    /// What follows the `=` of a declaration.
    pub(super) fn initializer(&mut self) -> Parsed<NodeId> {
        if !self.is(TokenKind::LeftBrace) {
            return self.assignment();
        }
        let position = self.advance();
        let mut items = Vec::new();
        while !self.is(TokenKind::RightBrace) {
            items.push(self.independently(|parser| parser.nested(Self::initializer))?);
            if !self.is(TokenKind::RightBrace) && !self.eat(TokenKind::Comma) {
                return Err(self.expected("`,` or `}`"));
            }
        }
        self.advance();
        self.note_range(position, position);
        Ok(self.checker.initializer_list(position, &items))
    }
}
