//! Cooperative matrices: loads, stores, products and reductions.

use spirula_grammar::{
    Capability, CooperativeMatrixLayout as Layout, CooperativeMatrixReduce as Reduce,
    CooperativeMatrixUse as Use, Op, StorageClass,
};

use super::{COLUMNS, ROWS, SCOPE, USE, callback};
use crate::check::{BOOL, Check, INT, NUMBER, Operand, Pattern, Same, Site, Type, UINT};
use crate::instructions::memory::operands::{self, Access};
use crate::instructions::memory::{Pointer, logical};
use crate::rules::{self, SHAPE_MISMATCH};

pub(super) const MATRIX: Pattern = Pattern::declared_by(Op::TypeCooperativeMatrixKHR);

/// The kind of matrix that an operation works on.
fn kind(op: Op) -> Pattern {
    match op {
        Op::CooperativeMatrixLoadNV
        | Op::CooperativeMatrixStoreNV
        | Op::CooperativeMatrixLengthNV
        | Op::CooperativeMatrixMulAddNV => Pattern::declared_by(Op::TypeCooperativeMatrixNV),
        _ => MATRIX,
    }
}

/// An argument that points to the memory that cooperative types are loaded from.
pub(super) fn shared_pointer<'c>(site: &Site<'c>, index: usize) -> Check<Pointer<'c>> {
    const CLASSES: [StorageClass; 3] =
        [StorageClass::Workgroup, StorageClass::StorageBuffer, StorageClass::PhysicalStorageBuffer];
    let is_khr = matches!(site.op, Op::CooperativeMatrixLoadKHR | Op::CooperativeMatrixStoreKHR);
    let pointer = logical::dereferenced(site, index)?;
    if is_khr && !site.cx.is_vulkan() {
        return Ok(pointer);
    }
    pointer.require_class(&CLASSES, Some("VUID-StandaloneSpirv-Pointer-08973"))
}

/// Checks the memory operands at `at`, which unlike those of a plain access may be left out.
pub(super) fn check_memory_operands(site: &Site, at: usize, pointer: Pointer) -> Check {
    if at >= site.args().len() {
        return Ok(());
    }
    let is_load = site.inst.result().is_some();
    let (read, written) = (is_load.then_some(pointer), (!is_load).then_some(pointer));
    operands::check(site, at, Access { read, written, data: None })
}

pub fn check_access(site: &Site) -> Check {
    let is_load = site.inst.result().is_some();
    let matrix = if is_load { site.result()? } else { site.value(1)? }.require(kind(site.op))?;
    let pointer = shared_pointer(site, 0)?;
    let holds_numbers = pointer.pointee().is_none_or(|it| it.is(NUMBER.or_vector()));
    pointer.operand.require_that(holds_numbers, "a pointer to a scalar or a vector of numbers")?;
    let at = 1 + usize::from(!is_load);
    if kind(site.op) == MATRIX {
        check_layout(site, at, matrix.ty)?;
    } else {
        site.value(at)?.require(INT)?;
        site.value(at + 1)?.require(BOOL)?.require_constant()?;
    }
    check_memory_operands(site, at + 2, pointer)
}

fn check_layout(site: &Site, at: usize, matrix: Type) -> Check {
    let layout = site.value(at)?.require(INT.bits(32))?.require_constant()?.known_integer();
    let stride = site.optional_value(at + 1)?.map(|stride| stride.require(INT)).transpose()?;
    let Some(layout) = layout.map(|value| Layout(value as u32)) else { return Ok(()) };
    let is_blocked =
        matches!(layout, Layout::RowBlockedInterleavedARM | Layout::ColumnBlockedInterleavedARM);
    if is_blocked {
        let what = format_args!("the layout `{layout}`");
        site.require_capability(&[Capability::CooperativeMatrixLayoutsARM], what)?;
    }
    let needs_stride = is_blocked || matches!(layout, Layout::RowMajorKHR | Layout::ColumnMajorKHR);
    let message = format_args!("the layout `{layout}` needs a stride");
    site.ensure(stride.is_some() || !needs_stride, at, rules::OPERAND_COUNT, message)?;

    let Some(stride) = stride.filter(|_| is_blocked) else { return Ok(()) };
    let Some(stride) = stride.require_constant()?.known_integer() else { return Ok(()) };
    let message = format_args!("the stride of `{layout}` is 1, 2 or 4, not {stride}");
    site.ensure(matches!(stride, 1 | 2 | 4), at + 1, rules::OPERAND_VALUE, message)?;
    // A block has 4 rows of 16 bytes.
    let (mut rows, mut columns) = (4, u64::from(128 / matrix.width().clamp(1, 128)));
    *if layout == Layout::RowBlockedInterleavedARM { &mut columns } else { &mut rows } *= stride;
    for (parameter, unit, name) in [(ROWS, rows, "rows"), (COLUMNS, columns, "columns")] {
        site.ensure(
            matrix.parameter(parameter).is_none_or(|size| size % unit == 0),
            at,
            SHAPE_MISMATCH,
            format_args!("`{layout}` with a stride of {stride} needs a multiple of {unit} {name}"),
        )?;
    }
    Ok(())
}

pub fn check_length(site: &Site) -> Check {
    site.result()?.require(UINT.bits(32))?;
    site.type_argument(0)?.require(kind(site.op)).map(drop)
}

/// Demands that a parameter of one matrix can equal a parameter of another.
fn require_equal((left, left_at): (Operand, usize), (right, right_at): (Operand, usize)) -> Check {
    if left.ty.may_share_parameter(left_at, right.ty, right_at) {
        return Ok(());
    }
    let describe = |matrix: Operand, at| {
        let name = ["", "scope", "rows", "columns"][at];
        format!("the {name} of {} ({})", matrix.name(), matrix.ty.parameter(at).unwrap_or(0))
    };
    let message = format!("{} must equal {}", describe(left, left_at), describe(right, right_at));
    left.error(SHAPE_MISMATCH, message).defined_here(right.id()).fail()
}

pub fn check_product(site: &Site) -> Check {
    let kind = kind(site.op);
    let result = site.result()?.require(kind)?;
    let (a, b, c) = (
        site.value(0)?.require(kind)?,
        site.value(1)?.require(kind)?,
        site.value(2)?.require(kind)?,
    );
    let sizes: [&[(Operand, usize)]; 4] = [
        &[(a, SCOPE), (b, SCOPE), (c, SCOPE), (result, SCOPE)],
        &[(a, ROWS), (c, ROWS), (result, ROWS)],
        &[(b, COLUMNS), (c, COLUMNS), (result, COLUMNS)],
        &[(a, COLUMNS), (b, ROWS)],
    ];
    for group in sizes {
        for (position, &later) in group.iter().enumerate() {
            group[..position].iter().try_for_each(|&earlier| require_equal(later, earlier))?;
        }
    }
    if kind != MATRIX {
        return Ok(());
    }
    require_use(a, Use::MatrixAKHR)?;
    require_use(b, Use::MatrixBKHR)?;
    require_use(c, Use::MatrixAccumulatorKHR)?;
    site.advise(|| require_use(result, Use::MatrixAccumulatorKHR))
}

fn require_use(matrix: Operand, wanted: Use) -> Check {
    let fits = matrix.ty.parameter(USE).is_none_or(|found| found == wanted.0.into());
    matrix.require_that(fits, format_args!("a matrix of use `{wanted}`")).map(drop)
}

pub fn check_reduction(site: &Site) -> Check {
    let result = site.result()?.require(MATRIX)?;
    let matrix = site.value(0)?.require(MATRIX)?.require_like(result, Same::COMPONENT)?;
    require_equal((result, SCOPE), (matrix, SCOPE))?;
    require_use(result, Use::MatrixAccumulatorKHR)?;
    require_use(matrix, Use::MatrixAccumulatorKHR)?;
    match site.arg::<Reduce>(1) {
        Reduce::Row => require_equal((result, ROWS), (matrix, ROWS))?,
        Reduce::Column => require_equal((result, COLUMNS), (matrix, COLUMNS))?,
        mode if mode.contains(Reduce::_2x2) => {
            site.ensure(
                mode == Reduce::_2x2,
                1,
                rules::OPERAND_VALUE,
                "`2x2` excludes `Row` and `Column`",
            )?;
            let halves = |at| {
                result
                    .ty
                    .parameter(at)
                    .zip(matrix.ty.parameter(at))
                    .is_none_or(|(half, whole)| half == whole / 2)
            };
            let message = "a `2x2` reduction gives half the rows and half the columns";
            site.ensure(halves(ROWS) && halves(COLUMNS), 1, SHAPE_MISMATCH, message)?;
        }
        _ => {}
    }
    let Some(combine) = callback(site, 2)? else { return Ok(()) };
    let component = matrix.ty.component();
    site.ensure(
        combine.return_type() == Some(component) && combine.members().eq([component; 2]),
        2,
        rules::OPERAND_TYPE,
        format_args!("the combining function must take two {component} and return one"),
    )
}

pub fn check_per_element(site: &Site) -> Check {
    let matrix = site.value(0)?.require(MATRIX)?.require_like(site.result()?, Same::TYPE)?;
    let Some(function) = callback(site, 1)? else { return Ok(()) };
    let component = matrix.ty.component();
    let is_index = |at| function.member(at).is_some_and(|it| it.is(INT.bits(32)));
    site.ensure(
        function.return_type() == Some(component)
            && is_index(0)
            && is_index(1)
            && function.member(2) == Some(component),
        1,
        rules::OPERAND_TYPE,
        format_args!(
            "the function must take a 32-bit row and column and a {component}, and return one"
        ),
    )
}
