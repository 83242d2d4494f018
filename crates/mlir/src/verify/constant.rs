//! Constants and specialization constants.

use super::Subject;
use super::symbol::{in_module, is_specialization, symbol_type};
use crate::dialect::Role;
use crate::dialect::constraint::{A_COMPOSITE, A_SCALAR};
use crate::findings::{Checked, fail, require};
use crate::ir::{Attribute, AttributeId, Ir, Type, TypeId, element_count, key};
use crate::print::{show_attribute, show_type};
use crate::{limits, rules};

/// The operations that `spirv.SpecConstantOperation` can wrap.
const SPECIALIZABLE: &str = "BitwiseAnd BitwiseOr BitwiseXor CompositeExtract CompositeInsert \
    FConvert IAdd IEqual IMul INotEqual ISub LogicalAnd LogicalEqual LogicalNot LogicalNotEqual \
    LogicalOr Not SConvert SDiv SGreaterThan SGreaterThanEqual SLessThan SLessThanEqual SMod \
    SNegate SRem Select ShiftLeftLogical ShiftRightArithmetic ShiftRightLogical UConvert UDiv \
    UGreaterThan UGreaterThanEqual ULessThan ULessThanEqual UMod";

pub fn is_specializable(name: &str) -> bool {
    name.strip_prefix("spirv.").is_some_and(|name| SPECIALIZABLE.split(' ').any(|it| it == name))
}

pub fn constant(subject: &Subject) -> Checked {
    subject
        .attribute(key::VALUE)
        .map_or(Ok(()), |value| value_fits(subject.ir, value, subject.result()))
}

/// Whether `value` can be that of a constant of type `ty`.
pub fn value_fits(ir: &Ir, value: AttributeId, ty: TypeId) -> Checked {
    if ir.attribute_type(value) == Some(ty) && !matches!(ir[ty], Type::CooperativeMatrix { .. }) {
        return Ok(());
    }
    // Aliases can share one array many times, so each pair is looked at once.
    let mut seen = foldhash::HashSet::default();
    let mut pending = vec![(value, ty)];
    while let Some((value, ty)) = pending.pop() {
        match (&ir[value], &ir[ty]) {
            (Attribute::Array(items), &Type::Array { element, .. }) => {
                pending.extend(
                    items.iter().map(|&item| (item, element)).filter(|&pair| seen.insert(pair)),
                );
            }
            (Attribute::Array(_), _) => {
                fail!(
                    CONSTANT,
                    "a list is the value of a `!spirv.array`, not of `{}`",
                    show_type(ir, ty)
                )
            }
            (Attribute::Dense { values, .. }, Type::CooperativeMatrix { .. })
                if values.len() > 1 =>
            {
                fail!(CONSTANT, "all elements of a constant cooperative matrix must be equal")
            }
            (&Attribute::Dense { ty: found, .. }, Type::Array { .. }) => {
                tensor_fits(ir, found, ty)?
            }
            (&(Attribute::Scalar { ty: found, .. } | Attribute::Dense { ty: found, .. }), _) => {
                require!(
                    found == ty,
                    CONSTANT,
                    "the value must be `{}`, found `{}`",
                    show_type(ir, ty),
                    show_type(ir, found)
                )
            }
            _ => fail!(CONSTANT, "`{}` is no value of a constant", show_attribute(ir, value)),
        }
    }
    Ok(())
}

/// Whether a tensor has the scalars of nested arrays.
fn tensor_fits(ir: &Ir, tensor: TypeId, array: TypeId) -> Checked {
    let (mut scalar, mut needed) = (array, 1u64);
    while let Type::Array { element, length, .. } = ir[scalar] {
        (scalar, needed) = (element, needed.saturating_mul(length.into()));
    }
    require!(
        scalar == ir.component(tensor),
        CONSTANT,
        "the arrays hold `{}`, but the value holds `{}`",
        show_type(ir, scalar),
        show_type(ir, ir.component(tensor))
    );
    let given = element_count(&ir.static_shape(tensor).unwrap_or_default());
    require!(
        given == needed,
        CONSTANT,
        "the arrays hold {needed} scalars, but the value holds {given}"
    );
    Ok(())
}

/// Whether `value` spells out one whole constant of type `ty`, judged by its first elements.
pub fn spells(ir: &Ir, mut value: AttributeId, mut ty: TypeId) -> bool {
    while let (&[first, ..], &Type::Array { element, length, .. }) = (ir.items(value), &ir[ty]) {
        if ir.items(value).len() != length as usize {
            return false;
        }
        (value, ty) = (first, element);
    }
    ir.attribute_type(value) == Some(ty)
}

pub fn replicated(subject: &Subject) -> Checked {
    let (ir, result) = (subject.ir, subject.result());
    let Some(value) = subject.attribute(key::VALUE) else { return Ok(()) };
    let levels = std::iter::successors(ir.part_type(result, 0), |&ty| ir.part_type(ty, 0));
    require!(
        levels.take(limits::NESTING).any(|ty| spells(ir, value, ty)),
        CONSTANT,
        "`{}` is not made of copies of `{}`",
        subject.show(result),
        show_attribute(ir, value)
    );
    Ok(())
}

pub fn specialization(subject: &Subject) -> Checked {
    let ir = subject.ir;
    in_module(subject)?;
    let id = subject.attribute(key::SPEC_ID).and_then(|id| ir.integer(id));
    require!(id.is_none_or(|id| id >= 0), CONSTANT, "a `spec_id` cannot be negative");
    require!(
        symbol_type(ir, subject.operation).is_some_and(|ty| A_SCALAR.accepts(ir, ty)),
        CONSTANT,
        "the default value must be {}",
        A_SCALAR.describe()
    );
    Ok(())
}

fn composite_type(subject: &Subject) -> Checked<TypeId> {
    in_module(subject)?;
    let ty = symbol_type(subject.ir, subject.operation).unwrap_or(TypeId::NONE);
    require!(
        A_COMPOSITE.accepts(subject.ir, ty),
        CONSTANT,
        "its type must be a composite, found `{}`",
        subject.show(ty)
    );
    Ok(ty)
}

fn constituent(
    subject: &Subject,
    composite: TypeId,
    index: usize,
    reference: AttributeId,
) -> Checked {
    let symbol = subject.resolve(reference, "a specialization constant", is_specialization)?;
    match subject.ir.part_type(composite, index).zip(symbol_type(subject.ir, symbol)) {
        Some((expected, found)) => {
            subject.same_type(rules::CONSTANT, &format!("constituent #{index}"), expected, found)
        }
        None => Ok(()),
    }
}

pub fn specialization_composite(subject: &Subject) -> Checked {
    let ty = composite_type(subject)?;
    let constituents = subject.ir.list_attribute(subject.operation, key::CONSTITUENTS);
    let Some(needed) = subject.ir.part_count(ty) else {
        fail!(CONSTANT, "`{}` has no fixed number of parts", subject.show(ty));
    };
    let given = constituents.len() as u64;
    require!(given == needed, CONSTANT, "expected {needed} constituents, found {given}");
    constituents.iter().enumerate().try_for_each(|(index, &it)| constituent(subject, ty, index, it))
}

pub fn specialization_replicated(subject: &Subject) -> Checked {
    let ty = composite_type(subject)?;
    subject.attribute(key::CONSTITUENT).map_or(Ok(()), |it| constituent(subject, ty, 0, it))
}

pub fn specialization_operation(subject: &Subject) -> Checked {
    let ir = subject.ir;
    super::function::enclosing(subject)?;
    let (&[_], &[wrapped, end]) = (ir.blocks_of(subject.operation), ir.body(subject.operation))
    else {
        fail!(CONSTANT, "its region must hold one operation and a `spirv.mlir.yield`");
    };
    require!(ir[end].role() == Role::Yield, CONSTANT, "its region must end in `spirv.mlir.yield`");
    let name = ir.operation_name(wrapped);
    require!(is_specializable(name), CONSTANT, "a specialization constant cannot compute `{name}`");
    for (index, &operand) in ir.operands(wrapped).iter().enumerate() {
        let role = ir.defining_role(operand);
        require!(
            matches!(role, Some(Role::Constant | Role::ReferenceOf | Role::SpecOperation))
                || ir[operand].block.is_none(),
            CONSTANT,
            "operand #{index} must be a constant or a specialization constant"
        );
    }
    Ok(())
}
