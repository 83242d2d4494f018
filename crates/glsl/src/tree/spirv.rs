//! The SPIR-V that a shader spells out under `GL_EXT_spirv_intrinsics`.
//!
//! Operands are nodes: constants, specialization constants or strings.

use std::collections::BTreeSet;

use spirula_base::index_type;
use spirula_glsl_pp::Name;

use super::{Constant, NodeId, NodeKind, Tree, Value, VariableId};
use crate::types::{Type, TypeId};

index_type! {
    /// A [`SpirvType`]. Equal ones share an id.
    pub struct SpirvTypeId;
}
index_type! {
    /// The [`SpirvDecoration`]s of one declaration.
    pub struct SpirvDecorationsId;
}

/// What `extensions = [...]` and `capabilities = [...]` ask for.
#[derive(Debug, Clone, Default)]
pub struct SpirvRequirements {
    /// The names of SPIR-V extensions.
    pub extensions: BTreeSet<Name>,
    /// The numbers of capabilities.
    pub capabilities: BTreeSet<u32>,
}

/// `spirv_instruction(set = "...", id = ...)`
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct SpirvInstruction {
    /// The extended instruction set, unless it is a core instruction.
    pub set: Option<Name>,
    /// The opcode, or the number in the set.
    pub id: u32,
}

/// `spirv_type(id = ..., operands...)`
#[derive(Debug, Clone)]
pub struct SpirvType {
    /// The instruction that declares the type.
    pub instruction: SpirvInstruction,
    /// Its operands.
    pub operands: Vec<SpirvTypeOperand>,
}

/// An operand of a [`SpirvType`].
#[derive(Debug, Clone, Copy)]
pub enum SpirvTypeOperand {
    /// A literal if the node is [`literal`](super::Node::literal), and else a constant's id.
    Value(NodeId),
    /// The id of a type.
    Type(TypeId),
}

/// A [`SpirvTypeOperand`] in a form that equal ones share.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) enum OperandKey {
    Type(TypeId),
    Numbers { values: Vec<Value>, is_literal: bool },
    Aggregate(Constant),
    String(Name),
    Variable(VariableId),
    Other(NodeId),
}

impl Tree {
    /// The type that `definition` declares.
    pub(crate) fn spirv_type(&mut self, definition: SpirvType) -> TypeId {
        let operands = definition.operands.iter().map(|&it| self.operand_key(it)).collect();
        let known = self.spirv_type_ids.entry((definition.instruction, operands));
        let id = *known.or_insert_with(|| self.spirv_types.push(definition));
        self.types.intern(Type::Spirv(id))
    }

    fn operand_key(&self, operand: SpirvTypeOperand) -> OperandKey {
        let node = match operand {
            SpirvTypeOperand::Type(ty) => return OperandKey::Type(ty),
            SpirvTypeOperand::Value(node) => node,
        };
        match (self[node].kind, self.values(node)) {
            (_, Some(values)) if self[node].ty.is_numeric() => {
                OperandKey::Numbers { values: values.to_vec(), is_literal: self[node].literal }
            }
            (NodeKind::Constant(constant), _) => OperandKey::Aggregate(constant),
            (NodeKind::String(text), _) => OperandKey::String(text),
            (NodeKind::Variable(variable), _) => OperandKey::Variable(variable),
            _ => OperandKey::Other(node),
        }
    }
}

/// How the operands of a decoration or an execution mode are encoded.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SpirvOperandForm {
    /// As literals.
    Literal,
    /// As the ids of constants, or of variables.
    Id,
    /// As strings.
    String,
}

/// `spirv_decorate`, `spirv_decorate_id` or `spirv_decorate_string`
#[derive(Debug, Clone)]
pub struct SpirvDecoration {
    /// The number of the decoration.
    pub number: u32,
    /// Which of the three it is.
    pub form: SpirvOperandForm,
    /// The operands.
    pub operands: Vec<NodeId>,
}

/// `spirv_execution_mode` or `spirv_execution_mode_id`, which have the same parts.
pub type SpirvExecutionMode = SpirvDecoration;
