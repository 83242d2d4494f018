//! Composites, matrices and cooperative matrices.

use super::Subject;
use crate::dialect::Enumeration;
use crate::dialect::constraint::{A_COMPOSITE, A_SCALAR};
use crate::findings::{Checked, fail, require};
use crate::ir::{AttributeId, Ir, Type, TypeId, key};
use crate::print::show_type;
use crate::rules;

/// The part of a composite at one index. An unknown index fits anything but a struct.
pub fn part(ir: &Ir, ty: TypeId, index: Option<i64>) -> Checked<TypeId> {
    require!(
        A_COMPOSITE.accepts(ir, ty),
        COMPOSITE,
        "`{}` has no parts to index",
        show_type(ir, ty)
    );
    let index = match index {
        None if ir.struct_body(ty).is_some() => {
            fail!(COMPOSITE, "the index into a struct must be a `spirv.Constant`")
        }
        None => 0,
        Some(index) => index as u64,
    };
    match ir.part_type(ty, index as usize) {
        Some(part) if ir.part_count(ty).is_none_or(|count| index < count) => Ok(part),
        _ => fail!(
            COMPOSITE,
            "the index {} is out of bounds for `{}`",
            index as i64,
            show_type(ir, ty)
        ),
    }
}

/// The part of a composite that literal indices select.
pub fn indexed_part(ir: &Ir, composite: TypeId, indices: &[AttributeId]) -> Checked<TypeId> {
    require!(!indices.is_empty(), COMPOSITE, "expected an array of at least one index");
    indices.iter().try_fold(composite, |ty, &index| match ir.integer(index) {
        Some(index) => part(ir, ty, Some(index)),
        None => fail!(COMPOSITE, "an index must be an integer, such as `0 : i32`"),
    })
}

pub fn insert(subject: &Subject) -> Checked {
    let indices = subject.ir.list_attribute(subject.operation, key::INDICES);
    let part = indexed_part(subject.ir, subject.operand(1), indices)?;
    subject.same_type(rules::COMPOSITE, "the inserted object", part, subject.operand(0))
}

pub fn construct(subject: &Subject) -> Checked {
    let (ir, result, given) = (subject.ir, subject.result(), subject.operands.len() as u64);
    let needed = match ir[result] {
        Type::CooperativeMatrix { .. } => Some(1),
        _ => ir.part_count(result),
    };
    let Some(needed) = needed else {
        fail!(COMPOSITE, "`{}` has no fixed number of parts", subject.show(result));
    };
    if given == needed {
        for (index, ty) in ir.types_of(subject.operands).enumerate() {
            if let Some(part) = ir.part_type(result, index).filter(|&part| part != ty) {
                return subject.same_type(
                    rules::COMPOSITE,
                    &format!("constituent #{index}"),
                    part,
                    ty,
                );
            }
        }
        return Ok(());
    }
    require!(
        ir.vector_length(result).is_some(),
        COMPOSITE,
        "expected {needed} constituents, found {given}"
    );
    let mut components = 0;
    for ty in ir.types_of(subject.operands) {
        let length = ir.vector_length(ty);
        let component =
            if length.is_some() || A_SCALAR.accepts(ir, ty) { ir.component(ty) } else { ty };
        subject.same_type(rules::COMPOSITE, "each component", ir.component(result), component)?;
        components += u64::from(length.unwrap_or(1));
    }
    require!(components == needed, COMPOSITE, "expected {needed} components, found {components}");
    Ok(())
}

pub fn shuffle(subject: &Subject) -> Checked {
    let ir = subject.ir;
    same_components(subject, rules::COMPOSITE)?;
    let length = |ty| ir.vector_length(ty).unwrap_or(0);
    let selectors = ir.list_attribute(subject.operation, key::COMPONENTS);
    let (needed, given) = (length(subject.result()) as usize, selectors.len());
    require!(
        needed == given,
        COMPOSITE,
        "the result has {needed} components, but {given} are selected"
    );
    let available = length(subject.operand(0)) + length(subject.operand(1));
    for selector in selectors.iter().filter_map(|&selector| ir.word(selector)) {
        require!(
            selector < available || selector == u32::MAX,
            COMPOSITE,
            "a component must be below {available}, or -1; found {}",
            selector as i32
        );
    }
    Ok(())
}

fn same_components(subject: &Subject, rule: &'static spirula_base::Rule) -> Checked {
    let ir = subject.ir;
    ir.types_of(subject.operands).try_for_each(|ty| {
        subject.same_type(
            rule,
            "the operands' components",
            ir.component(subject.result()),
            ir.component(ty),
        )
    })
}

/// The rows and columns of a matrix. A vector is one column.
fn dimensions(ir: &Ir, ty: TypeId) -> (u32, u32) {
    match ir[ty] {
        Type::Matrix { column, columns } => (ir.vector_length(column).unwrap_or(0), columns),
        Type::CooperativeMatrix { rows, columns, .. } => (rows, columns),
        _ => (ir.vector_length(ty).unwrap_or(0), 1),
    }
}

fn multiplies(left: (u32, u32), right: (u32, u32), result: (u32, u32)) -> Checked {
    require!(
        left.1 == right.0,
        MATRIX,
        "the left operand has {} columns, but the right one {} rows",
        left.1,
        right.0
    );
    has_dimensions((left.0, right.1), result)
}

fn has_dimensions(expected: (u32, u32), found: (u32, u32)) -> Checked {
    let ((rows, columns), (found_rows, found_columns)) = (expected, found);
    require!(
        expected == found,
        MATRIX,
        "the result must have {rows} rows and {columns} columns, found {found_rows} and {found_columns}"
    );
    Ok(())
}

pub fn product(subject: &Subject) -> Checked {
    same_components(subject, rules::MATRIX)?;
    let types = [subject.operand(0), subject.operand(1), subject.result()];
    match types.map(|ty| dimensions(subject.ir, ty)) {
        [(length, 1), right, (result, _)] => multiplies((1, length), right, (1, result)),
        [left, right, result] => multiplies(left, right, result),
    }
}

pub fn transpose(subject: &Subject) -> Checked {
    same_components(subject, rules::MATRIX)?;
    let (rows, columns) = dimensions(subject.ir, subject.operand(0));
    has_dimensions((columns, rows), dimensions(subject.ir, subject.result()))
}

pub fn cooperative_length(subject: &Subject) -> Checked {
    let ty = subject.ir.type_attribute(subject.operation, key::COOPERATIVE_MATRIX_TYPE);
    let is_matrix = ty.is_some_and(|ty| matches!(subject.ir[ty], Type::CooperativeMatrix { .. }));
    require!(is_matrix, MATRIX, "the type must be a `!spirv.coopmatrix`");
    Ok(())
}

pub fn cooperative_product(subject: &Subject) -> Checked {
    let ir = subject.ir;
    let mut first_scope = None;
    for (ty, role) in ir.types_of(subject.operands).zip(0..) {
        let Type::CooperativeMatrix { element, scope, usage, .. } = ir[ty] else { continue };
        let name = Enumeration::MatrixUse.name(role).unwrap_or_default();
        require!(usage == role, MATRIX, "operand #{role} must have the use `{name}`");
        require!(
            *first_scope.get_or_insert(scope) == scope,
            MATRIX,
            "all matrices must have one scope"
        );
        require!(
            subject.attribute(key::MATRIX_OPERANDS).is_none() || ir.sign(element).is_some(),
            MATRIX,
            "matrix operands are for matrices of integers, found `{}`",
            subject.show(ty)
        );
    }
    let [left, right, result] = [0, 1, 2].map(|index| dimensions(ir, subject.operand(index)));
    multiplies(left, right, result)
}
