//! Types with sizes: arrays, and the types that take parameters in angle brackets.

use smallvec::SmallVec;
use spirula_glsl_pp::Position;

use super::Checker;
use crate::language::Extension;
use crate::syntax::{ArraySizes, Generic};
use crate::tree::{
    BinaryOperator, Constant, NodeId, NodeKind, Swizzle, UnaryOperator, Value, VariableId,
};
use crate::types::{Element, Scalar, Size, Type, TypeId};
use crate::{MAX_TYPE_DEPTH, rules};

/// One node of an expression, in a form that equal expressions share.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Step {
    Constant(Vec<Value>),
    /// A constant of any size, which is the same only as itself.
    Aggregate(Constant),
    Variable(VariableId),
    Unary(UnaryOperator),
    Binary(BinaryOperator),
    Member(u32),
    Swizzle(Swizzle),
    Other(std::mem::Discriminant<NodeKind>, TypeId),
}

impl Checker<'_> {
    /// `element` with the dimensions in `sizes` around it. Empty brackets get new slots.
    pub fn array_of(&mut self, element: TypeId, sizes: &ArraySizes, position: Position) -> TypeId {
        if sizes.is_empty() {
            return element;
        }
        if self.tree.types.depth(element) as usize + sizes.len() > MAX_TYPE_DEPTH as usize {
            let text = format!("arrays and structures nest more than {MAX_TYPE_DEPTH} deep");
            self.error(rules::LIMIT, position, "[", text);
            return element;
        }
        sizes.iter().rev().fold(element, |element, size| match *size {
            Some(size) => self.tree.types.intern(Type::Array(element, size)),
            None => self.tree.types.unsized_array(element),
        })
    }

    /// The size that `node` gives, which is `what`, such as "the size of an array". After an error
    /// it is 1.
    pub fn size_at_least(&mut self, node: NodeId, least: i64, what: &str) -> Size {
        let (ty, position) = (self[node].ty, self[node].position);
        let is_wide = ty.is_scalar()
            && ty.numeric_scalar().is_some_and(Scalar::is_integer)
            && self.is_on(Extension::EXT_shader_64bit_indexing);
        let is_integer = ty == TypeId::INT || ty == TypeId::UINT || is_wide;
        let Some((value, is_known)) = self.default_value(node).filter(|_| is_integer) else {
            let text = format!("{what} must be a constant integer");
            self.poison(rules::NOT_CONSTANT, position, "", text);
            return Size::Fixed(1);
        };
        if !(least..=i32::MAX.into()).contains(&value) {
            let text = format!("{what} must be from {least} to {}, found {value}", i32::MAX);
            self.poison(rules::SIZE, position, "", text);
            return Size::Fixed(1);
        }
        self.size_of(node, value as u32, is_known)
    }

    /// The constant `node` as a parameter of a type, whatever its value.
    pub fn type_parameter(&mut self, node: NodeId) -> Size {
        let mut source = node;
        // A built-in's `uint` parameter converts an `int`, which a type's brackets do not.
        while let NodeKind::Convert(operand) = self[source].kind
            && self[operand].ty == TypeId::INT
        {
            source = operand;
        }
        let (value, is_known) = self.default_value(source).unwrap_or((1, true));
        self.size_of(source, value as u32, is_known)
    }

    fn size_of(&mut self, node: NodeId, value: u32, is_known: bool) -> Size {
        if is_known {
            return Size::Fixed(value);
        }
        let steps = self.tree.subtree(node).map(|node| self.step(node)).collect();
        Size::Specialized {
            node: *self.size_expressions.entry(steps).or_insert(node),
            default: value,
        }
    }

    /// The value that the front end assumes for a constant scalar, and whether it is the final one.
    fn default_value(&self, id: NodeId) -> Option<(i64, bool)> {
        let node = &self[id];
        match node.kind {
            NodeKind::Constant(constant) => Some((self[constant].first()?.as_i64(), true)),
            NodeKind::Variable(variable) if node.qualifiers.is_specialization() => {
                let default = self[variable].value.and_then(|constant| self[constant].first());
                Some((default.map_or(1, |value| value.as_i64()), false))
            }
            NodeKind::Length(base) if !self.tree.types.is_array(self[base].ty) => Some((1, false)),
            _ => node.qualifiers.is_specialization().then_some((1, false)),
        }
    }

    fn step(&self, node: NodeId) -> Step {
        match self[node].kind {
            NodeKind::Constant(constant) if self[node].ty.is_numeric() => {
                Step::Constant(self[constant].to_vec())
            }
            NodeKind::Constant(constant) => Step::Aggregate(constant),
            NodeKind::Variable(variable) => Step::Variable(variable),
            NodeKind::Unary(operator, _) => Step::Unary(operator),
            NodeKind::Binary(operator, ..) => Step::Binary(operator),
            NodeKind::Member(_, index) => Step::Member(index),
            NodeKind::Swizzle(_, swizzle) => Step::Swizzle(swizzle),
            kind => Step::Other(std::mem::discriminant(&kind), self[node].ty),
        }
    }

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

    fn try_generic_type(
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
