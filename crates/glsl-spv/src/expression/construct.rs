//! Constructors.

use smallvec::SmallVec;
use spirula_glsl::tree::{NodeId, NodeKind, Swizzle, Value};
use spirula_glsl::types::{Scalar, Size, Type, TypeId};
use spirula_grammar::Op;
use spirula_spirv::Id;

use crate::generator::{Generator, Traits, Typed};
use crate::mode::Mode;
use crate::types::with_scalar;

type Parts = SmallVec<[Typed; 4]>;

impl Generator<'_> {
    pub(super) fn construct(&mut self, ty: TypeId, arguments: &[NodeId]) -> Id {
        let mut values = Parts::new();
        for &argument in arguments {
            values.push(self.argument(argument));
        }
        self.locate(self.position);
        self.construct_from(ty, &values)
    }

    fn construct_from(&mut self, ty: TypeId, arguments: &[Typed]) -> Id {
        let shape = self.types[ty];
        let Some(scalar) = self.types.scalar(ty) else {
            return match (shape, arguments) {
                (Type::Sampler(_), &[texture, state]) => self.combine(ty, texture, state),
                (Type::Array(..) | Type::Struct(_), _) => self.composite_of(ty, arguments),
                (_, &[only]) => self.convert(only, ty),
                _ => self.unsupported(format!("this constructor of `{}`", self.tree.spell(ty))),
            };
        };
        match (shape, arguments) {
            (Type::Matrix { .. }, &[only]) if only.ty.is_scalar() => {
                let diagonal = self.convert(only, TypeId::scalar(scalar));
                self.diagonal_matrix(ty, scalar, diagonal, None)
            }
            (Type::Matrix { .. }, &[only]) if only.ty.is_matrix() => {
                let (one, source) =
                    (Value::int(1).convert(scalar), self.with_components(only, scalar));
                let one = self.scalar_constant(one);
                self.diagonal_matrix(ty, scalar, one, Some(source))
            }
            (Type::Matrix { columns, rows, .. }, _) => {
                let mut pieces = self.pieces(arguments, scalar, (columns * rows).into());
                let column = TypeId::vector(scalar, rows);
                self.by_columns(ty, |this, _| this.take_vector(column, rows.into(), &mut pieces))
            }
            (_, &[only]) if only.ty.is_scalar() => {
                let component = self.convert(only, TypeId::scalar(scalar));
                self.splat(shape, component)
            }
            (_, &[only]) if self.is_converted_whole(only.ty, shape, scalar) => {
                self.convert(only, ty)
            }
            _ => {
                let length = self.part_count(ty).max(1);
                if !self.may_compose(length as usize) {
                    return self.module.id();
                }
                let mut pieces = self.pieces(arguments, scalar, length);
                self.take_vector(ty, length, &mut pieces)
            }
        }
    }

    /// Evaluates an argument. SPIR-V has only matrices of floats, so any other stays one for now.
    fn argument(&mut self, node: NodeId) -> Typed {
        match (self.tree[node].kind, self.types[self.tree[node].ty]) {
            (NodeKind::Convert(matrix), Type::Matrix { scalar, .. }) if !scalar.is_float() => {
                self.typed(matrix)
            }
            _ => self.typed(node),
        }
    }

    fn is_converted_whole(&self, argument: TypeId, result: Type, scalar: Scalar) -> bool {
        match self.types[argument] {
            Type::Reference(_) | Type::CooperativeMatrix(..) | Type::CooperativeMatrixNv(..) => {
                true
            }
            Type::LongVector(_, Size::Specialized { .. })
            | Type::CooperativeVector(_, Size::Specialized { .. }) => {
                matches!(result, Type::LongVector(..) | Type::CooperativeVector(..))
            }
            other => with_scalar(other, scalar) == result,
        }
    }

    fn composite_of(&mut self, ty: TypeId, parts: &[Typed]) -> Id {
        let parts: SmallVec<[Id; 8]> = parts.iter().map(|part| part.id).collect();
        self.composite(ty, &parts)
    }

    fn with_components(&mut self, value: Typed, scalar: Scalar) -> Typed {
        let ty = match self.types[value.ty] {
            Type::Matrix { columns, rows, .. } => TypeId::matrix(scalar, columns, rows),
            _ => value.ty.vector_length().map_or(value.ty, |length| TypeId::vector(scalar, length)),
        };
        Typed { id: self.convert(value, ty), ty }
    }

    /// The scalars and vectors that hold the first `wanted` components of `arguments`, last first.
    fn pieces(&mut self, arguments: &[Typed], scalar: Scalar, wanted: u32) -> Parts {
        let (mut pieces, mut missing) = (Parts::new(), wanted);
        for &argument in arguments {
            let is_whole = argument.ty.vector_length().is_some();
            for index in 0..if is_whole { 1 } else { self.part_count(argument.ty).min(missing) } {
                if missing > 0 {
                    let piece = if is_whole { argument } else { self.extract(argument, index) };
                    let piece = self.truncate(piece, missing);
                    missing -= self.types.components(piece.ty);
                    pieces.push(self.with_components(piece, scalar));
                }
            }
        }
        pieces.reverse();
        pieces
    }

    /// A scalar or a vector of the next `length` components of `pieces`.
    fn take_vector(&mut self, ty: TypeId, length: u32, pieces: &mut Parts) -> Id {
        let (mut parts, mut missing) = (Parts::new(), length);
        while missing > 0
            && let Some(piece) = pieces.pop()
        {
            let size = self.types.components(piece.ty);
            // Only a composite of scalars can be constant.
            let must_split = self.mode.contains(Mode::SPECIALIZING) && size != length;
            if size > missing || (must_split && size > 1) {
                pieces.extend((0..size).rev().map(|index| self.extract(piece, index)));
            } else {
                missing -= size;
                parts.push(piece);
            }
        }
        match parts[..] {
            [only] if only.ty == ty => only.id,
            _ if parts.len() == length as usize => self.composite_of(ty, &parts),
            _ => {
                let parts: SmallVec<[Id; 4]> = parts.iter().map(|part| part.id).collect();
                self.op(Op::CompositeConstruct, ty, &parts[..])
            }
        }
    }

    /// A matrix with `diagonal` on its diagonal and else zeros, but for what `source` covers.
    fn diagonal_matrix(
        &mut self,
        ty: TypeId,
        scalar: Scalar,
        diagonal: Id,
        source: Option<Typed>,
    ) -> Id {
        if let Some(source) = source.filter(|source| source.ty == ty) {
            return source.id;
        }
        let column_type = self.part_type(ty, 0);
        let (rows, component) = (self.part_count(column_type), TypeId::scalar(scalar));
        let zero = self.scalar_constant(Value::zero(scalar));
        self.by_columns(ty, |this, column| {
            let mut pieces = Parts::new();
            if let Some(source) = source.filter(|source| column < this.part_count(source.ty)) {
                let copied = this.extract(source, column);
                pieces.push(this.truncate(copied, rows));
            }
            let filled = pieces.first().map_or(0, |copied| this.types.components(copied.ty));
            let fill =
                |row| Typed { id: if row == column { diagonal } else { zero }, ty: component };
            pieces.extend((filled..rows).map(fill));
            pieces.reverse();
            this.take_vector(column_type, rows, &mut pieces)
        })
    }

    /// The first `length` components of a vector, or all if it has no more.
    pub fn truncate(&mut self, vector: Typed, length: u32) -> Typed {
        if self.types.components(vector.ty) <= length {
            return vector;
        }
        self.swizzle(vector, Swizzle::new(0..length as u8))
    }

    /// The combined sampler of a texture and a sampler.
    pub fn combine(&mut self, ty: TypeId, texture: Typed, state: Typed) -> Id {
        if !self.types.sampler(ty).is_some_and(|sampler| self.is_sampled_image(sampler)) {
            return texture.id;
        }
        let id = self.op(Op::SampledImage, ty, (texture.id, state.id));
        if self.is(texture.id, Traits::NON_UNIFORM) || self.is(state.id, Traits::NON_UNIFORM) {
            self.make_non_uniform(id);
        }
        id
    }
}
