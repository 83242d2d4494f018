//! Conversions between the types of components, and where the narrow types may be used.

use smallvec::SmallVec;
use spirula_glsl_pp::Position;

use super::Checker;
use crate::language::Extension::{self, *};
use crate::tree::{NodeId, NodeKind};
use crate::types::{Contents, Flags, Qualifiers, Scalar, Type, TypeId};

/// The extensions that bring the conversions and the overload ranking of the sized types.
pub const EXPLICIT_TYPES: &[Extension] = &[
    EXT_shader_explicit_arithmetic_types,
    EXT_shader_explicit_arithmetic_types_int8,
    EXT_shader_explicit_arithmetic_types_int16,
    EXT_shader_explicit_arithmetic_types_int32,
    EXT_shader_explicit_arithmetic_types_int64,
    EXT_shader_explicit_arithmetic_types_float16,
    EXT_shader_explicit_arithmetic_types_float32,
    EXT_shader_explicit_arithmetic_types_float64,
    NV_gpu_shader5,
];

/// The types that a storage extension lets a shader only load, store and convert, each with the
/// extensions that allow all the rest.
pub const NARROW_TYPES: [(Contents, &[Extension]); 3] = [
    (
        Contents::FLOAT16,
        &[
            EXT_shader_explicit_arithmetic_types_float16,
            EXT_shader_explicit_arithmetic_types,
            AMD_gpu_shader_half_float,
            NV_gpu_shader5,
        ],
    ),
    (
        Contents::INT16,
        &[
            EXT_shader_explicit_arithmetic_types_int16,
            EXT_shader_explicit_arithmetic_types,
            AMD_gpu_shader_int16,
            NV_gpu_shader5,
        ],
    ),
    (
        Contents::INT8,
        &[
            EXT_shader_explicit_arithmetic_types_int8,
            EXT_shader_explicit_arithmetic_types,
            NV_gpu_shader5,
        ],
    ),
];

const NARROW: Contents = Contents::FLOAT16.union(Contents::INT16).union(Contents::INT8);

/// Whether a conversion loses nothing, which is what the sized types allow implicitly.
fn widens(from: Scalar, to: Scalar) -> bool {
    if from == Scalar::Bool || to == Scalar::Bool || to.is_storage_float() {
        return false;
    }
    match (from.is_float(), to.is_float()) {
        (true, false) => false,
        (true, true) => to.bits() > from.bits(),
        (false, true) => to.bits() >= from.bits(),
        (false, false) => to.bits() > from.bits() || to.bits() == from.bits() && from.is_signed(),
    }
}

impl Checker<'_> {
    /// Whether components of type `from` convert to `to` without a constructor.
    pub fn can_promote(&self, from: Scalar, to: Scalar) -> bool {
        use Scalar::*;
        if from == to {
            return true;
        }
        let version = self.dialect.version;
        if !self.dialect.at_least(120, 310) {
            return false;
        }
        if from.is_storage_float() {
            return from != FloatUE8M0 && to.is_float() && to.bits() > from.bits().max(8);
        }
        if !widens(from, to) {
            return false;
        }
        if (from, to) != (Int, Uint) && self.any_on(EXPLICIT_TYPES) {
            return true;
        }
        if self.is_es() {
            return from.bits() == 32
                && to.bits() == 32
                && self.is_on(EXT_shader_implicit_conversions);
        }
        let has_target = to != Double || version >= 400 || self.is_on(ARB_gpu_shader_fp64);
        has_target
            && match (from, to) {
                (Int8 | Uint8, _) | (Uint16, Int | Int64) | (Uint, Int64) => false,
                (Int16 | Uint16, _) => self.is_on(AMD_gpu_shader_int16),
                (Float16, _) => self.is_on(AMD_gpu_shader_half_float),
                (Int, Uint) => version >= 400 || self.any_on(&[ARB_gpu_shader5, NV_gpu_shader5]),
                _ => true,
            }
    }

    /// Whether a value of type `from` converts to `to` without a constructor.
    pub fn can_convert(&self, from: TypeId, to: TypeId) -> bool {
        if from == to {
            return true;
        }
        let types = &self.tree.types;
        let (Some(source), Some(target)) = (types.scalar(from), types.scalar(to)) else {
            return false;
        };
        let same_shape = match (types[from], types[to]) {
            (Type::LongVector(_, first), Type::LongVector(_, second)) => first == second,
            _ => {
                from.is_numeric()
                    && to.is_numeric()
                    && from.vector_length() == to.vector_length()
                    && from.matrix_shape() == to.matrix_shape()
            }
        };
        same_shape && self.can_promote(source, target)
    }

    /// `node` as a value of type `to`, if it is one or converts without a constructor.
    #[inline]
    pub fn implicit_convert(&mut self, node: NodeId, to: TypeId) -> Option<NodeId> {
        let from = self[node].ty;
        if from == to || self.tree.types.resolved(from) == self.tree.types.resolved(to) {
            return Some(node);
        }
        let scalar = self.tree.types.scalar(to).filter(|_| self.can_convert(from, to))?;
        self.convert(node, scalar)
    }

    /// `node` with components of type `to`, if they convert without a constructor.
    pub(super) fn promote(&mut self, node: NodeId, to: Scalar) -> Option<NodeId> {
        let target = self.tree.types.with_scalar(self[node].ty, to);
        self.tree.types.scalar(target)?;
        self.implicit_convert(node, target)
    }

    /// The two operands with components of one type. Other than numbers must have one type already.
    #[inline]
    pub(super) fn balance(&mut self, left: NodeId, right: NodeId) -> Option<(NodeId, NodeId)> {
        let types = &self.tree.types;
        let is_matrix = |node: NodeId| types.contains(self[node].ty, Contents::COOPERATIVE_MATRIX);
        match (types.scalar(self[left].ty), types.scalar(self[right].ty)) {
            (first, second) if first == second => Some((left, right)),
            _ if is_matrix(left) || is_matrix(right) => None,
            (Some(from), Some(to)) if self.can_promote(from, to) => {
                Some((self.promote(left, to)?, right))
            }
            (Some(to), Some(_)) => Some((left, self.promote(right, to)?)),
            _ => None,
        }
    }

    /// `node` with components of type `to`, as a constructor converts it.
    pub fn convert(&mut self, node: NodeId, to: Scalar) -> Option<NodeId> {
        let operand = self[node];
        let from = self.tree.types.scalar(operand.ty)?;
        if from == to {
            return Some(node);
        }
        let ty = self.tree.types.with_scalar(operand.ty, to);
        let same_family = from.is_float() == to.is_float() && from.is_integer() == to.is_integer();
        let has_target = self.missing_arithmetic(ty).is_none();
        if !same_family && (!has_target || self.missing_arithmetic(operand.ty).is_some()) {
            return None;
        }
        let is_narrow_float = |it: Scalar| it.is_storage_float() && it.bits() <= 8;
        // Only `bitcast` and the saturating conversions make microscaling values at run time.
        let is_microscaling = to >= Scalar::FloatE2M1 && self.tree.constant(node).is_none();
        if is_microscaling
            || [from, to].contains(&Scalar::Bool) && [from, to].into_iter().any(is_narrow_float)
        {
            return None;
        }
        // The storage extensions have no constants of their types.
        if let NodeKind::Constant(constant) = operand.kind
            && has_target
            && self.may_fold(operand.position, ty)
        {
            let values: SmallVec<[_; 4]> =
                self[constant].iter().map(|value| value.convert(to)).collect();
            let constant = self.tree.add_constant(values);
            return Some(self.tree.constant_node(constant, ty, operand.position));
        }
        let is_constant =
            operand.qualifiers.is_specialization() && from.is_float() == to.is_float();
        let qualifiers = if is_constant { SPECIALIZED } else { Qualifiers::TEMPORARY };
        Some(self.tree.add_node(NodeKind::Convert(node), ty, qualifiers, operand.position))
    }

    /// The extensions of which one must be on before `ty` can be computed with.
    #[inline]
    pub fn missing_arithmetic(&self, ty: TypeId) -> Option<&'static [Extension]> {
        let contents = self.tree.types.contents(ty);
        if !contents.intersects(NARROW) {
            return None;
        }
        let missing = |&(narrow, extensions): &(Contents, &[Extension])| {
            contents.intersects(narrow) && !self.any_on(extensions)
        };
        NARROW_TYPES.into_iter().find(missing).map(|(_, extensions)| extensions)
    }

    /// Reports if `ty` holds an 8-bit or 16-bit type that may only be stored. It says if all is well.
    #[inline]
    pub fn require_arithmetic(&mut self, position: Position, ty: TypeId, feature: &str) -> bool {
        !self.tree.types.contains(ty, NARROW)
            || self.require_narrow_arithmetic(position, ty, feature)
    }

    #[inline(never)]
    fn require_narrow_arithmetic(&mut self, position: Position, ty: TypeId, feature: &str) -> bool {
        self.missing_arithmetic(ty).is_none_or(|it| self.require_extension(position, it, feature))
    }
}

/// The qualifiers of an operation on specialization constants.
pub const SPECIALIZED: Qualifiers =
    Qualifiers { flags: Flags::SPECIALIZATION, ..Qualifiers::CONST };
