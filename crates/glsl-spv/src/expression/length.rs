//! The method `length`, where the front end could not fold it.

use spirula_glsl::tree::{NodeId, NodeKind, Value};
use spirula_glsl::types::{Scalar, Size, Type, TypeId};
use spirula_grammar::Op;
use spirula_spirv::Id;

use crate::generator::{Generator, Traits, Typed};
use crate::interface::is_buffer_type;
use crate::mode::Mode;

impl Generator<'_> {
    pub(super) fn length(&mut self, operand: NodeId, ty: TypeId) -> Id {
        let measured = self.tree[operand].ty;
        let length = match self.types[measured] {
            Type::Array(_, size) if self.types.length(size).is_none() => {
                self.runtime_length(operand, ty)
            }
            Type::Array(_, size) | Type::CooperativeVector(_, size) | Type::LongVector(_, size) => {
                let Size::Specialized { node, .. } = size else {
                    let length = Value::uint(self.types.length(size).unwrap_or(0));
                    return self.scalar_constant(
                        length.convert(self.types.scalar(ty).unwrap_or(Scalar::Int)),
                    );
                };
                self.mode |= Mode::SPECIALIZING;
                self.typed(node)
            }
            Type::CooperativeMatrixNv(..) => {
                let (uint, matrix) = (self.ty(TypeId::UINT), self.ty(measured));
                let operands = (u32::from(Op::CooperativeMatrixLengthNV.0), matrix);
                let id = self.module.intern_constant(Op::SpecConstantOp, uint, operands);
                self.mark(id, Traits::CONSTANT | Traits::SPECIALIZED);
                self.mode |= Mode::SPECIALIZING;
                Typed { id, ty: TypeId::UINT }
            }
            _ => {
                let matrix = self.ty(measured);
                let id = self.op(Op::CooperativeMatrixLengthKHR, TypeId::UINT, matrix);
                Typed { id, ty: TypeId::UINT }
            }
        };
        self.convert(length, ty)
    }

    /// The length of the array that ends a buffer, as an unsigned number as wide as `ty`.
    fn runtime_length(&mut self, array: NodeId, ty: TypeId) -> Typed {
        let is_wide = self.types.scalar(ty).is_some_and(|scalar| scalar.bits() == 64);
        let ty = TypeId::scalar(if is_wide { Scalar::Uint64 } else { Scalar::Uint });
        let NodeKind::Member(block, member) = self.tree[array].kind else {
            return Typed {
                id: self.unsupported("the length of an array of resources without a size"),
                ty,
            };
        };
        let mut place = self.place(block);
        if let Type::Struct(id) | Type::Reference(id) = self.types[place.ty] {
            self.follow_descriptor(&mut place, id);
        }
        let pointer = match self.types[place.ty] {
            Type::Reference(id) if !is_buffer_type(self.types, id) => self.load(&place),
            _ => self.pointer(&place),
        };
        Typed { id: self.op(Op::ArrayLength, ty, (pointer, member)), ty }
    }
}
