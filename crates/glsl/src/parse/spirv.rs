//! The syntax of `GL_EXT_spirv_intrinsics`.

use spirula_glsl_pp::{Name, TokenKind};

use super::{Parsed, Parser};
use crate::rules;
use crate::tree::{
    NodeId, NodeKind, SpirvDecoration, SpirvInstruction, SpirvOperandForm, SpirvType,
    SpirvTypeOperand,
};
use crate::types::TypeId;

impl Parser<'_> {
    /// `spirv_instruction(...)` and the prototype after it.
    pub(super) fn spirv_function(&mut self) -> Parsed<()> {
        self.advance();
        let instruction = self.spirv_instruction()?;
        self.expect(TokenKind::RightParen)?;
        let (mut function, end) = self.whole_prototype()?;
        function.spirv_instruction = Some(Box::new(instruction));
        self.checker.declare_prototype(end, function);
        self.semicolon()
    }

    pub(super) fn spirv_execution_mode(&mut self, form: SpirvOperandForm) -> Parsed<()> {
        let position = self.advance();
        let mode = self.spirv_decoration(form)?;
        if !self.checker.scopes.is_global() {
            let text = "an execution mode must be declared outside functions";
            self.checker.error(rules::INTRINSIC, position, "spirv_execution_mode", text);
        }
        self.checker.unit.modes.spirv_modes.push(mode);
        self.semicolon()
    }

    /// `(requirements, number, operands...)`
    pub(super) fn spirv_decoration(&mut self, form: SpirvOperandForm) -> Parsed<SpirvDecoration> {
        self.spirv_requirements()?;
        let number = self.spirv_number()?;
        let mut operands = Vec::new();
        while self.eat(TokenKind::Comma) {
            let operand = self.conditional()?;
            let node = self.checker[operand];
            let (fits, expected) = match (form, node.kind) {
                (SpirvOperandForm::String, kind) => {
                    (matches!(kind, NodeKind::String(_)), "a string")
                }
                (SpirvOperandForm::Id, NodeKind::Variable(_)) => (true, ""),
                (SpirvOperandForm::Id, _) => {
                    (node.qualifiers.is_constant(), "a constant or a variable")
                }
                (SpirvOperandForm::Literal, _) => {
                    (node.qualifiers.is_known_constant(), "a literal")
                }
            };
            if !fits {
                self.checker.error(
                    rules::INTRINSIC,
                    node.position,
                    "",
                    format!("expected {expected}"),
                );
            }
            operands.push(operand);
        }
        self.expect(TokenKind::RightParen)?;
        Ok(SpirvDecoration { number, form, operands })
    }

    /// `(requirements, number)`
    pub(super) fn spirv_storage_class(&mut self) -> Parsed<u32> {
        self.spirv_requirements()?;
        let number = self.spirv_number()?;
        self.expect(TokenKind::RightParen)?;
        Ok(number)
    }

    /// `spirv_type(requirements, id = number, operands...)`
    pub(super) fn spirv_type(&mut self) -> Parsed<TypeId> {
        self.advance();
        let instruction = self.spirv_instruction()?;
        let mut operands = Vec::new();
        while self.eat(TokenKind::Comma) {
            operands.push(if self.starts_type() && self.after_type() != TokenKind::LeftParen {
                SpirvTypeOperand::Type(self.complete_type()?)
            } else {
                SpirvTypeOperand::Value(self.spirv_type_value()?)
            });
        }
        self.expect(TokenKind::RightParen)?;
        Ok(self.checker.tree.spirv_type(SpirvType { instruction, operands }))
    }

    fn spirv_type_value(&mut self) -> Parsed<NodeId> {
        let value = self.conditional()?;
        if !self.checker[value].qualifiers.is_constant() {
            let position = self.checker[value].position;
            self.checker.error(
                rules::INTRINSIC,
                position,
                "spirv_type",
                "expected a constant or a type",
            );
        }
        Ok(value)
    }

    /// `(requirements, set = "name", id = number`, without the `)`.
    fn spirv_instruction(&mut self) -> Parsed<SpirvInstruction> {
        self.spirv_requirements()?;
        let (mut set, mut id) = (None, None);
        loop {
            if self.eat_key("set") {
                set = Some(self.spirv_string()?);
            } else if self.eat_key("id") {
                id = Some(self.spirv_number()?);
            } else {
                return Err(self.expected("`set =` or `id =`"));
            }
            if !self.is(TokenKind::Comma) || self.peek(2) != TokenKind::Equal {
                break;
            }
            self.advance();
        }
        let id = id.ok_or_else(|| self.expected("`, id =`"))?;
        Ok(SpirvInstruction { set, id })
    }

    /// `(extensions = [...], capabilities = [...],` where both lists are optional.
    fn spirv_requirements(&mut self) -> Parsed<()> {
        self.expect(TokenKind::LeftParen)?;
        loop {
            if self.eat_key("extensions") {
                let names = self.list_in_brackets(Self::spirv_string)?;
                self.checker.unit.spirv_requirements.extensions.extend(names);
            } else if self.eat_key("capabilities") {
                let numbers = self.list_in_brackets(Self::spirv_number)?;
                self.checker.unit.spirv_requirements.capabilities.extend(numbers);
            } else {
                return Ok(());
            }
            self.expect(TokenKind::Comma)?;
        }
    }

    /// Takes `key =` if that stands here.
    fn eat_key(&mut self, key: &str) -> bool {
        let found = self.is_name()
            && &self.checker[self.token.name()] == key
            && self.peek(1) == TokenKind::Equal;
        if found {
            self.advance();
            self.advance();
        }
        found
    }

    fn list_in_brackets<T>(&mut self, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.expect(TokenKind::LeftBracket)?;
        let items = self.list(item)?;
        self.expect(TokenKind::RightBracket)?;
        Ok(items)
    }

    fn spirv_string(&mut self) -> Parsed<Name> {
        if self.is(TokenKind::String) {
            Ok(self.word().name)
        } else {
            Err(self.expected("a string"))
        }
    }

    fn spirv_number(&mut self) -> Parsed<u32> {
        let node = self.conditional()?;
        let number = self.checker.tree.integer(node).and_then(|value| u32::try_from(value).ok());
        Ok(number.unwrap_or_else(|| {
            let position = self.checker[node].position;
            self.checker.error(
                rules::INTRINSIC,
                position,
                "",
                "expected a number that is not negative",
            );
            0
        }))
    }
}
