//! Arithmetic and casts.

use spirula_grammar::{AddressingModel, StorageClass};

use super::Subject;
use crate::findings::{Checked, fail, require};
use crate::ir::{Ir, Sign, Type, TypeId, key};
use crate::rules;

/// All operands and the result have as many components as each other.
pub fn same_shape(subject: &Subject) -> Checked {
    let ir = subject.ir;
    let shape = |ty| match ir[ty] {
        Type::Vector { length, .. } => (length, 0),
        Type::CooperativeMatrix { rows, columns, .. } => (rows, columns),
        _ => (0, 0),
    };
    let result = subject.result();
    match ir.types_of(subject.operands).find(|&ty| shape(ty) != shape(result)) {
        Some(ty) => fail!(
            OPERAND_TYPE,
            "`{}` and `{}` must have the same shape",
            subject.show(ty),
            subject.show(result)
        ),
        None => Ok(()),
    }
}

pub fn extended_result(subject: &Subject) -> Checked {
    let (ir, result) = (subject.ir, subject.result());
    require!(
        ir.part_count(result) == Some(2) && ir.part_type(result, 1) == Some(subject.operand(0)),
        OPERAND_TYPE,
        "the result must be a struct of two `{}`, found `{}`",
        subject.show(subject.operand(0)),
        subject.show(result)
    );
    Ok(())
}

pub fn frexp(subject: &Subject) -> Checked {
    let (ir, operand, result) = (subject.ir, subject.operand(0), subject.result());
    let (Some(2), Some(significand), Some(exponent)) =
        (ir.part_count(result), ir.part_type(result, 0), ir.part_type(result, 1))
    else {
        fail!(OPERAND_TYPE, "the result must be a struct of two members");
    };
    subject.same_type(rules::OPERAND_TYPE, "the result's first member", operand, significand)?;
    let count = |ty| ir.vector_length(ty).unwrap_or(1);
    require!(
        matches!(ir[ir.component(exponent)], Type::Integer { width: 32, .. })
            && count(exponent) == count(operand),
        OPERAND_TYPE,
        "the result's second member must have one 32-bit integer for each component, found `{}`",
        subject.show(exponent)
    );
    Ok(())
}

/// The bits of a scalar, or of all components of a vector.
fn total_width(ir: &Ir, ty: TypeId) -> u32 {
    ir.width(ir.component(ty)).unwrap_or(0) * ir.vector_length(ty).unwrap_or(1)
}

pub fn integer_dot(subject: &Subject) -> Checked {
    let (ir, factor) = (subject.ir, subject.operand(0));
    let is_packed = subject.attribute(key::FORMAT).is_some();
    let width = total_width(ir, factor);
    if ir.vector_length(factor).is_some() {
        require!(!is_packed, ATTRIBUTE, "vectors take no packed vector format");
    } else {
        require!(is_packed, ATTRIBUTE, "scalar operands need `<PackedVectorFormat4x8Bit>`");
        require!(width == 32, OPERAND_TYPE, "a packed vector has 32 bits, found {width}");
    }
    let result = total_width(ir, subject.result());
    require!(
        result >= width,
        OPERAND_TYPE,
        "the result needs at least {width} bits, found {result}"
    );
    Ok(())
}

pub fn select(subject: &Subject) -> Checked {
    if let Some(length) = subject.ir.vector_length(subject.operand(0)) {
        require!(
            subject.ir.vector_length(subject.result()) == Some(length),
            OPERAND_TYPE,
            "{length} conditions select a vector of {length} components, found `{}`",
            subject.show(subject.result())
        );
    }
    Ok(())
}

pub fn builtin_cast(subject: &Subject) -> Checked {
    require!(!subject.ir.results(subject.operation).is_empty(), ARITY, "it must have a result");
    super::symbol::foreign(subject)
}

pub fn bitcast(subject: &Subject) -> Checked {
    let (ir, from, to) = (subject.ir, subject.operand(0), subject.result());
    require!(from != to, CAST, "the result must have another type than the operand");
    let is_pointer = |ty| ir.pointer(ty).is_some();
    require!(
        is_pointer(from) == is_pointer(to),
        CAST,
        "a pointer can only be cast to and from a pointer"
    );
    let (from, to) = (total_width(ir, from), total_width(ir, to));
    require!(from == to, CAST, "the operand has {from} bits, but the result {to}");
    Ok(())
}

pub fn resize(subject: &Subject) -> Checked {
    same_shape(subject)?;
    let width = |ty| subject.ir.width(subject.ir.component(ty));
    require!(
        width(subject.operand(0)) != width(subject.result()),
        CAST,
        "the conversion must change the width of a component"
    );
    Ok(())
}

pub fn to_generic(subject: &Subject) -> Checked {
    generic_cast(subject, ("result", subject.result()), ("operand", subject.operand(0)))
}

pub fn from_generic(subject: &Subject) -> Checked {
    generic_cast(subject, ("operand", subject.operand(0)), ("result", subject.result()))
}

fn generic_cast(subject: &Subject, generic: (&str, TypeId), specific: (&str, TypeId)) -> Checked {
    let pointers = subject.ir.pointer(generic.1).zip(subject.ir.pointer(specific.1));
    let Some(((first, generic_class), (second, specific_class))) = pointers else { return Ok(()) };
    require!(
        generic_class == StorageClass::Generic,
        CAST,
        "the {} must point into `Generic`, found `{generic_class}`",
        generic.0
    );
    require!(
        matches!(
            specific_class,
            StorageClass::Workgroup | StorageClass::CrossWorkgroup | StorageClass::Function
        ),
        CAST,
        "the {} must point into `Workgroup`, `CrossWorkgroup` or `Function`, found `{specific_class}`",
        specific.0
    );
    require!(
        first == second,
        CAST,
        "both pointers must have one pointee, found `{}` and `{}`",
        subject.show(first),
        subject.show(second)
    );
    Ok(())
}

pub fn pointer_to_integer(subject: &Subject) -> Checked {
    address_cast(subject, subject.operand(0), subject.result())
}

pub fn integer_to_pointer(subject: &Subject) -> Checked {
    address_cast(subject, subject.result(), subject.operand(0))
}

fn address_cast(subject: &Subject, pointer: TypeId, integer: TypeId) -> Checked {
    let ir = subject.ir;
    require!(
        ir.sign(integer) == Some(Sign::Signless),
        CAST,
        "an address must be a signless integer, found `{}`",
        subject.show(integer)
    );
    let model =
        subject.around.module.and_then(|module| ir.word_attribute(module, key::ADDRESSING_MODEL));
    let is_physical = match model.map(AddressingModel) {
        Some(AddressingModel::Logical) => false,
        Some(AddressingModel::PhysicalStorageBuffer64) => {
            ir.pointer(pointer).is_some_and(|it| it.1 == StorageClass::PhysicalStorageBuffer)
        }
        _ => true,
    };
    require!(
        is_physical,
        CAST,
        "`{}` is no physical pointer in the module's addressing model",
        subject.show(pointer)
    );
    Ok(())
}
