//! The types that take parameters in angle brackets.

use smallvec::SmallVec;
use spirula_glsl_pp::Position;

use super::Checker;
use crate::language::Extension;
use crate::rules;
use crate::syntax::Generic;
use crate::tree::NodeId;
use crate::types::{Element, Scalar, Size, Type, TypeId};

impl Checker<'_> {
    /// `keyword<element, values...>`. After an error it is the nearest valid type.
    pub fn generic_type(
        &mut self,
        position: Position,
        generic: Generic,
        element: Option<TypeId>,
        values: &[NodeId],
    ) -> TypeId {
        let mut sizes = SmallVec::<[Size; 8]>::new();
        for &value in values {
            sizes.push(match self.default_value(value) {
                Some(_) if generic == Generic::TensorView && self[value].ty == TypeId::BOOL => {
                    self.type_parameter(value)
                }
                _ => self.size_at_least(value, 0, "a parameter of a type"),
            });
        }
        let ty = self.try_generic_type(generic, element, &sizes).unwrap_or_else(|| {
            let text = format!("expected `{}`", generic.pattern());
            self.poison(rules::TYPE_PARAMETER, position, "<", text);
            self.nearest_generic_type(generic, element, &sizes)
        });
        self.check_for_target(|checker| checker.check_parameters_for_target(position, ty));
        self.tree.types.intern(ty)
    }

    /// The type, if it takes these parameters.
    pub fn try_generic_type(
        &mut self,
        generic: Generic,
        element: Option<TypeId>,
        sizes: &[Size],
    ) -> Option<Type> {
        let scalar = element.filter(|ty| ty.is_scalar()).and_then(TypeId::numeric_scalar);
        let number = scalar.filter(|&scalar| scalar != Scalar::Bool);
        let types = &mut self.tree.types;
        match (generic, sizes) {
            (Generic::CooperativeMatrix, &[_, _, _, usage]) if types.length(usage) <= Some(2) => {
                let element = match types[element?] {
                    Type::Spirv(id) => Element::Spirv(id),
                    _ => Element::Scalar(number?),
                };
                Some(Type::CooperativeMatrix(element, types.intern_parameters(sizes)))
            }
            (Generic::CooperativeMatrixNv(family), &[Size::Fixed(bits), _, _, _])
                if element.is_none() =>
            {
                let scalar = match (family, bits) {
                    (Scalar::Float, 16) => Scalar::Float16,
                    (Scalar::Float, 64) => Scalar::Double,
                    (_, 32) => family,
                    (Scalar::Int | Scalar::Uint, 8 | 16) => {
                        Scalar::integer(bits, family.is_signed())?
                    }
                    _ => return None,
                };
                Some(Type::CooperativeMatrixNv(scalar, types.intern_parameters(&sizes[1..])))
            }
            (_, [Size::Fixed(0)]) => None,
            (Generic::CooperativeVector, &[length]) => {
                Some(Type::CooperativeVector(number?, length))
            }
            (Generic::LongVector, &[length]) => Some(Type::LongVector(scalar?, length)),
            (Generic::Tensor, &[rank]) => {
                Some(Type::Tensor(scalar.filter(|&it| self.is_tensor_element(it))?, rank))
            }
            (Generic::TensorLayout, [_, ..]) if element.is_none() => {
                Some(Type::TensorLayout(types.intern_parameters(&with_defaults(sizes, &[0, 0])?)))
            }
            (Generic::TensorView, [_, ..]) if element.is_none() => {
                let sizes = with_defaults(sizes, &[0, 0, 0, 1, 2, 3, 4])?;
                Some(Type::TensorView(types.intern_parameters(&sizes)))
            }
            _ => None,
        }
    }

    fn is_tensor_element(&self, scalar: Scalar) -> bool {
        match scalar {
            Scalar::BFloat16 => self.is_on(Extension::ARM_tensors_bfloat16),
            Scalar::FloatE5M2 => self.is_on(Extension::ARM_tensors_float_e5m2),
            Scalar::FloatE4M3 => self.is_on(Extension::ARM_tensors_float_e4m3),
            _ => !scalar.is_storage_float(),
        }
    }

    fn nearest_generic_type(
        &mut self,
        generic: Generic,
        element: Option<TypeId>,
        sizes: &[Size],
    ) -> Type {
        let scalar = element.and_then(TypeId::numeric_scalar).unwrap_or(Scalar::Float);
        let first =
            sizes.first().copied().filter(|&it| it != Size::Fixed(0)).unwrap_or(Size::Fixed(1));
        let mut ones = |count| self.tree.types.intern_parameters(&[Size::Fixed(1); 7][..count]);
        match generic {
            Generic::CooperativeMatrix => Type::CooperativeMatrix(Element::Scalar(scalar), ones(4)),
            Generic::CooperativeMatrixNv(family) => Type::CooperativeMatrixNv(family, ones(3)),
            Generic::CooperativeVector => Type::CooperativeVector(scalar, first),
            Generic::LongVector => Type::LongVector(scalar, first),
            Generic::Tensor => Type::Tensor(scalar, first),
            Generic::TensorLayout => Type::TensorLayout(ones(2)),
            Generic::TensorView => Type::TensorView(ones(7)),
        }
    }
}

/// `sizes` followed by the rest of `defaults`, unless there are too many.
fn with_defaults(sizes: &[Size], defaults: &[u32]) -> Option<SmallVec<[Size; 8]>> {
    let rest = defaults.get(sizes.len()..)?.iter().map(|&value| Size::Fixed(value));
    Some(sizes.iter().copied().chain(rest).collect())
}
