//! Constructors of scalars, vectors and matrices of all kinds.

use spirula_glsl_pp::Position;

use super::Checker;
use crate::language::{Extension, Gate};
use crate::tree::{NodeId, NodeKind};
use crate::types::{Contents, Scalar, Size, Type, TypeId};

use super::construct::Constructed;

impl Checker<'_> {
    /// A scalar, a matrix, or a vector of any kind.
    pub(super) fn construct_numbers(
        &mut self,
        position: Position,
        ty: TypeId,
        scalar: Scalar,
        arguments: &mut [NodeId],
    ) -> Constructed {
        self.check_component_count(position, ty, arguments)?;
        if arguments.len() > 1 && ty.is_numeric() {
            self.require_arithmetic(position, ty, "making a vector of narrow numbers from parts");
        }
        let first = arguments[0];
        let is_plain = |&argument: &NodeId| {
            let node = &self[argument];
            node.ty.numeric_scalar() == Some(scalar) && !matches!(node.kind, NodeKind::Convert(_))
        };
        if arguments.len() > 1 && arguments.iter().all(is_plain) {
            return self.construct_node(position, ty, arguments);
        }
        if let [only] = *arguments
            && (self.missing_arithmetic(ty).is_some()
                || self.missing_arithmetic(self[only].ty).is_some())
        {
            return self.construct_stored(position, ty, scalar, only);
        }
        let mut missing = self.tree.types.components(ty);
        for index in 0..arguments.len() {
            let source = self[arguments[index]].ty;
            let taken = self.tree.types.components(source).min(missing).max(1);
            missing = missing.saturating_sub(taken);
            // There are no matrices of integers, so the components come out before they convert.
            if let Some(own) =
                source.numeric_scalar().filter(|_| source.is_matrix() && !scalar.is_float())
            {
                let flat = if taken == 1 {
                    Type::Scalar(own)
                } else {
                    Type::LongVector(own, Size::Fixed(taken))
                };
                let flat = self.tree.types.intern(flat);
                arguments[index] =
                    self.construct_node(position, flat, &arguments[index..=index])?;
            }
            arguments[index] = match self.convert_argument(arguments[index], scalar) {
                Some(converted) => converted,
                None => return Err(self.cannot_construct(ty, &arguments[index..=index])),
            };
        }
        match *arguments {
            [only] if only != first && self[only].ty == ty => Ok(only),
            // The tree dump has a constructor of one argument on that argument's line.
            [only] => self.construct_node(
                Position { line: self[only].position.line, ..position },
                ty,
                arguments,
            ),
            _ => self.construct_node(position, ty, arguments),
        }
    }

    /// A conversion from or to a type that may only be stored, by way of its 32-bit kin.
    fn construct_stored(
        &mut self,
        position: Position,
        ty: TypeId,
        scalar: Scalar,
        operand: NodeId,
    ) -> Constructed {
        let wide = |scalar: Scalar| match scalar {
            _ if scalar.bits() >= 32 => scalar,
            _ if scalar.is_float() => Scalar::Float,
            _ if scalar.is_signed() => Scalar::Int,
            _ => Scalar::Uint,
        };
        let converted = self.convert_argument(operand, scalar).or_else(|| {
            let crossed = self.convert(operand, wide(scalar))?;
            self.convert(crossed, scalar)
        });
        match converted {
            Some(converted) if self[converted].ty == ty => Ok(converted),
            Some(_) if self.missing_arithmetic(ty).is_some() => {
                let wide_type = self.tree.types.with_scalar(ty, wide(scalar));
                let built = self.try_construct(position, wide_type, &mut [operand])?;
                self.convert(built, scalar).ok_or_else(|| self.cannot_construct(ty, &[operand]))
            }
            Some(converted) => self.construct_node(position, ty, &[converted]),
            None => Err(self.cannot_construct(ty, &[operand])),
        }
    }

    /// In a constructor, unlike elsewhere, a conversion has the precision of its operand.
    fn convert_argument(&mut self, argument: NodeId, scalar: Scalar) -> Option<NodeId> {
        let converted = self.convert(argument, scalar)?;
        if let NodeKind::Convert(operand) = self[converted].kind
            && self.takes_precision(self[converted].ty)
        {
            let precision = self[operand].qualifiers.precision;
            let own = &mut self.tree[converted].qualifiers.precision;
            *own = precision.max(*own);
        }
        Some(converted)
    }

    fn check_component_count(
        &mut self,
        position: Position,
        ty: TypeId,
        arguments: &[NodeId],
    ) -> Result<(), String> {
        let types = &self.tree.types;
        let needed = types.components(ty);
        let (mut given, mut last) = (0u32, 0);
        let mut is_open = self.tree.types.has_specialized_length(ty);
        for &argument in arguments {
            let source = self[argument].ty;
            if types.scalar(source).is_none()
                || types.contains(source, Contents::COOPERATIVE_MATRIX)
            {
                return Err(self.cannot_construct(ty, &[argument]));
            }
            is_open |= self.tree.types.has_specialized_length(source);
            last = types.components(source);
            given = given.saturating_add(last);
        }
        let name = || self.tree.spell(ty);
        if ty.is_matrix() && arguments.iter().any(|&argument| self[argument].ty.is_matrix()) {
            if arguments.len() > 1 {
                return Err(format!("a matrix in the constructor of `{}` must be alone", name()));
            }
            self.require(position, &Gate::since(120, 100), "making a matrix from a matrix");
        } else if is_open {
            // Only specialization tells whether the counts agree.
        } else if given - last >= needed {
            return Err(format!(
                "`{}` has {needed} components, so an argument is left over",
                name()
            ));
        } else if given != 1 && given < needed {
            return Err(format!("`{}` needs {needed} components, found {given}", name()));
        }
        Ok(())
    }

    pub(super) fn construct_cooperative_matrix(
        &mut self,
        position: Position,
        ty: TypeId,
        arguments: &[NodeId],
    ) -> Constructed {
        let types = &self.tree.types;
        let (&[operand], Some(scalar)) = (arguments, types.scalar(ty)) else {
            return match *arguments {
                [operand] if matches!(types[self[operand].ty], Type::Spirv(_)) => {
                    self.construct_node(position, ty, arguments)
                }
                _ => Err(self.cannot_construct(ty, arguments)),
            };
        };
        let source = self[operand].ty;
        let converts = match (types[source], types[ty]) {
            (Type::Scalar(_), _) => {
                let value = self.convert_argument(operand, scalar);
                let value = value.ok_or_else(|| self.cannot_construct(ty, arguments))?;
                return self.construct_node(position, ty, &[value]);
            }
            (Type::CooperativeMatrixNv(_, from), Type::CooperativeMatrixNv(_, to)) => from == to,
            (Type::CooperativeMatrix(_, from), Type::CooperativeMatrix(_, to)) => {
                const ACCUMULATOR: Size = Size::Fixed(2);
                let changes_use = types[from][..3] == types[to][..3]
                    && types[from][3] == ACCUMULATOR
                    && self.is_on(Extension::NV_cooperative_matrix2);
                from == to || changes_use
            }
            _ => false,
        };
        match converts {
            true if source == ty => Ok(operand),
            true => Ok(self.reinterpret(position, operand, ty)),
            false => Err(self.cannot_construct(ty, arguments)),
        }
    }
}
