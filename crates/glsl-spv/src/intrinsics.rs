//! The SPIR-V that a shader spells out under `GL_EXT_spirv_intrinsics`.

use spirula_glsl::tree::{
    Function, NodeId, NodeKind, SpirvDecoration, SpirvInstruction, SpirvOperandForm,
    SpirvRequirements, SpirvTypeId, SpirvTypeOperand,
};
use spirula_glsl::types::{Flags, Qualifiers, TypeId};
use spirula_grammar::{Capability, Decoration, Op};
use spirula_spirv::Id;
use spirula_spirv::builder::{OperandList, Section};

use crate::constant::literal_words;
use crate::generator::{Generator, NO_VALUE};
use crate::interface::Target;
use crate::place::Access;

impl Generator<'_> {
    pub fn declare_spirv_requirements(&mut self) {
        let SpirvRequirements { extensions, capabilities } = &self.unit.spirv_requirements;
        extensions.iter().for_each(|&name| self.module.extension_named(&self.tree[name]));
        capabilities.iter().for_each(|&number| self.module.capability(Capability(number)));
    }

    /// Adds a constant or a string as literal words.
    fn add_literal(&mut self, node: NodeId, operands: &mut OperandList) {
        match (self.tree[node].kind, self.tree.values(node)) {
            (NodeKind::String(text), _) => operands.string(&self.tree[text]),
            (_, Some(values)) => {
                values.iter().flat_map(|&it| literal_words(it)).for_each(|it| operands.literal(it));
            }
            _ => _ = self.unsupported("a literal operand that is not constant"),
        }
    }

    fn operands_of(&mut self, decoration: &SpirvDecoration) -> OperandList {
        let mut operands = OperandList::default();
        operands.literal(decoration.number);
        for &node in &decoration.operands {
            match decoration.form {
                SpirvOperandForm::Id => operands.id(match self.access(node) {
                    Access::Value(value) => value.id,
                    Access::Memory(place) => place.base,
                }),
                _ => self.add_literal(node, &mut operands),
            }
        }
        operands
    }

    pub fn apply_spirv_decorations(&mut self, target: Target, qualifiers: Qualifiers) {
        let Some(list) = self.types[qualifiers.layout].spirv_decorations else { return };
        for decoration in &self.tree.spirv_decorations[list] {
            if let (Target::Id(id), Decoration::RelaxedPrecision) =
                (target, Decoration(decoration.number))
            {
                // A default precision may have said so already.
                self.relax(id);
                continue;
            }
            let operands = self.operands_of(decoration);
            let (id, member, [literal, by_id, string]) = match target {
                Target::Id(id) => (id, None, [Op::Decorate, Op::DecorateId, Op::DecorateString]),
                Target::Member(id, member) => (
                    id,
                    Some(member),
                    [Op::MemberDecorate, Op::MemberDecorateIdEXT, Op::MemberDecorateString],
                ),
            };
            let op = match decoration.form {
                SpirvOperandForm::Literal => literal,
                SpirvOperandForm::Id => by_id,
                SpirvOperandForm::String => string,
            };
            self.module.section(Section::Annotations).push(op, (id, member, operands));
        }
    }

    pub fn apply_spirv_modes(&mut self, entry: Id) {
        for mode in &self.unit.modes.spirv_modes {
            let operands = self.operands_of(mode);
            let op = if mode.form == SpirvOperandForm::Id {
                Op::ExecutionModeId
            } else {
                Op::ExecutionMode
            };
            self.module.section(Section::ExecutionModes).push(op, (entry, operands));
        }
    }

    pub fn spirv_type(&mut self, id: SpirvTypeId) -> Id {
        let (definition, mut operands) = (&self.tree.spirv_types[id], OperandList::default());
        for &operand in &definition.operands {
            match operand {
                SpirvTypeOperand::Type(ty) => operands.id(self.ty(ty)),
                SpirvTypeOperand::Value(node) if self.tree[node].literal => {
                    self.add_literal(node, &mut operands)
                }
                SpirvTypeOperand::Value(node) => operands.id(self.constant_expression(node)),
            }
        }
        self.module.intern_type(Op(definition.instruction.id as u16), operands)
    }

    pub fn spirv_instruction(
        &mut self,
        function: &Function,
        instruction: &SpirvInstruction,
        arguments: &[NodeId],
    ) -> Id {
        let mut operands = OperandList::default();
        for (number, &argument) in arguments.iter().enumerate() {
            let qualifiers =
                function.parameters.get(number).map(|it| it.qualifiers).unwrap_or_default();
            if qualifiers.has(Flags::SPIRV_LITERAL) {
                self.add_literal(argument, &mut operands);
            } else if qualifiers.has(Flags::SPIRV_BY_REFERENCE) {
                let place = self.place(argument);
                operands.id(self.pointer(&place));
            } else {
                operands.id(self.value(argument));
            }
        }
        let op = Op(instruction.id as u16);
        match instruction.set {
            Some(name) => {
                let set = self.module.import(&self.tree[name]);
                self.op(Op::ExtInst, function.result, (set, instruction.id, operands))
            }
            None if function.result != TypeId::VOID => self.op(op, function.result, operands),
            None => {
                self.module.emit(op, operands);
                NO_VALUE
            }
        }
    }
}
