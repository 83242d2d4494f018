//! Conversions between types of one shape.

use spirula_glsl::tree::Value;
use spirula_glsl::types::{Scalar, Type, TypeId};
use spirula_grammar::{Capability, Op, Version};
use spirula_spirv::Id;

use crate::generator::{Generator, Typed};
use crate::mode::Mode;
use crate::types::{ToType, with_scalar};

/// Whether SPIR-V has no direct way from a float that is only for storage.
fn converts_through_float(from: Scalar, to: Scalar) -> bool {
    match from {
        _ if !from.is_storage_float() => false,
        Scalar::BFloat16 | Scalar::FloatE5M2 | Scalar::FloatE4M3 => to == Scalar::Bool,
        _ => !to.is_float(),
    }
}

impl Generator<'_> {
    /// `value` as a `to`, which has the same shape, or is a reference or its address.
    pub fn convert(&mut self, value: Typed, to: TypeId) -> Id {
        if value.ty == to {
            return value.id;
        }
        let (source, target) = (self.types[value.ty], self.types[to]);
        let op = match (source, target) {
            (_, Type::AccelerationStructure) => Op::ConvertUToAccelerationStructureKHR,
            (Type::Reference(_), Type::Scalar(_)) => Op::ConvertPtrToU,
            (Type::Scalar(_), Type::Reference(_)) => Op::ConvertUToPtr,
            (Type::Reference(_), _) | (_, Type::Reference(_)) => Op::Bitcast,
            (Type::Matrix { .. }, _) => {
                return self.by_columns(to, |this, column| {
                    let column = this.extract(value, column);
                    this.convert(column, this.part_type(to, 0))
                });
            }
            _ => match (self.types.scalar(value.ty), self.types.scalar(to)) {
                (Some(from), Some(scalar)) => {
                    let changes_use = self.changes_matrix_use(source, target);
                    if from != scalar || !changes_use {
                        return self.convert_components(value.id, from, scalar, target);
                    }
                    Op::CooperativeMatrixConvertNV
                }
                _ if self.ty(value.ty) == self.ty(to) => return value.id,
                _ => {
                    let [from, to] = [value.ty, to].map(|ty| self.tree.spell(ty));
                    return self.unsupported(format!("a conversion from `{from}` to `{to}`"));
                }
            },
        };
        self.op(op, to, value.id)
    }

    /// Whether a cooperative matrix changes its role, which needs a capability.
    fn changes_matrix_use(&mut self, source: Type, target: Type) -> bool {
        let (Type::CooperativeMatrix(_, from), Type::CooperativeMatrix(_, to)) = (source, target)
        else {
            return false;
        };
        let changes = self.types[from].last() != self.types[to].last();
        if changes {
            self.module.capability(Capability::CooperativeMatrixConversionsNV);
        }
        changes
    }

    /// Converts a value whose components are `from` to `target`, whose components are `to`.
    pub fn convert_components(&mut self, value: Id, from: Scalar, to: Scalar, target: Type) -> Id {
        let op = match (from, to) {
            _ if from == to => return value,
            (Scalar::Bool, _) => return self.choose_one_or_zero(value, target, to),
            _ if converts_through_float(from, to) => {
                let wide = self.op(Op::FConvert, with_scalar(target, Scalar::Float), value);
                return self.convert_components(wide, Scalar::Float, to, target);
            }
            (_, Scalar::Bool) => {
                let zero = self.filled(with_scalar(target, from), from, 0);
                let op = if from.is_float() { Op::FUnordNotEqual } else { Op::INotEqual };
                return self.op(op, target, (value, zero));
            }
            _ if from.is_float() && to.is_float() => Op::FConvert,
            _ if from.is_float() && to.is_signed() => Op::ConvertFToS,
            _ if from.is_float() => Op::ConvertFToU,
            _ if to.is_float() && from.is_signed() => Op::ConvertSToF,
            _ if to.is_float() => Op::ConvertUToF,
            _ => return self.convert_integers(value, from, to, target),
        };
        self.op(op, target, value)
    }

    /// 1 where `condition` holds, and else 0.
    pub fn choose_one_or_zero(&mut self, condition: Id, ty: Type, scalar: Scalar) -> Id {
        let [one, zero] = [1, 0].map(|number| self.filled(ty, scalar, number));
        if self.is_fixed(condition) && matches!(ty, Type::Scalar(_)) {
            return if condition == self.bool(true) { one } else { zero };
        }
        self.op(Op::Select, ty, [condition, one, zero])
    }

    /// The sign of `from` says how it is extended.
    fn convert_integers(&mut self, value: Id, from: Scalar, to: Scalar, target: Type) -> Id {
        let is_specializing = self.mode.contains(Mode::SPECIALIZING);
        if from.bits() == to.bits() {
            return self.change_sign(value, to, target);
        }
        if from.is_signed() || (from.bits() > to.bits() && (to.is_signed() || is_specializing)) {
            return self.op(Op::SConvert, target, value);
        }
        if is_specializing && self.version < Version::V1_4 {
            // `OpUConvert` is no constant operation yet.
            let extended = self.op(Op::SConvert, target, value);
            let mask = self.scalar_constant(Value::integer(to, (1 << from.bits()) - 1));
            let mask = self.splat(target, mask);
            return self.op(Op::BitwiseAnd, target, (extended, mask));
        }
        let unsigned = Scalar::integer(to.bits(), false).unwrap_or(to);
        let resized = self.op(Op::UConvert, with_scalar(target, unsigned), value);
        if to == unsigned { resized } else { self.change_sign(resized, to, target) }
    }

    fn change_sign(&mut self, value: Id, to: Scalar, target: Type) -> Id {
        let ty = target.to_type(self);
        if self.mode.contains(Mode::SPECIALIZING) {
            // `OpBitcast` is no constant operation in a shader.
            let zero = self.filled(target, to, 0);
            return self.op(Op::IAdd, ty, (value, zero));
        }
        self.op(Op::Bitcast, ty, value)
    }
}
