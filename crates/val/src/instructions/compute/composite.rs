//! Building composites, and taking them apart.

use spirula_grammar::{Capability, Op};

use crate::check::words::counted;
use crate::check::{
    BOOL, Check, FLOAT, INT, NUMBER, Operand, POINTER, Pattern, Same, Shapes, Site, Traits, Type,
};
use crate::rules;

const VECTOR: Pattern = NUMBER.or(BOOL).or(POINTER).vector();
const MAX_INDICES: usize = 255;

pub fn check(site: &Site) -> Check {
    if site.op == Op::CompositeConstructContinuedINTEL {
        return Ok(());
    }
    let result = site.result()?;
    match site.op {
        Op::CompositeExtract => {
            result.require_type(select(site, site.value(0)?, 1)?, "the selected part's")?;
        }
        Op::CompositeInsert => {
            let composite = site.value(1)?.require_like(result, Same::TYPE)?;
            site.value(0)?.require_type(select(site, composite, 2)?, "the selected part's")?;
        }
        Op::CompositeConstruct if result.ty.shape() == Shapes::VECTOR => {
            check_vector_construct(site, result)?
        }
        Op::CompositeConstruct => check_constituents(site)?,
        Op::CompositeConstructReplicateEXT => check_replicate(site)?,
        Op::VectorShuffle => check_shuffle(site, result)?,
        Op::VectorExtractDynamic => {
            result.require_type(
                site.value(0)?.require(VECTOR)?.ty.component(),
                "the vector's component",
            )?;
            site.value(1)?.require(INT)?;
        }
        Op::VectorInsertDynamic => {
            site.value(0)?.require_like(result.require(VECTOR)?, Same::TYPE)?;
            site.value(1)?.require_type(result.ty.component(), "the vector's component")?;
            site.value(2)?.require(INT)?;
        }
        Op::CopyObject => {
            result.require_that(result.ty.op() != Op::TypeVoid, "the type of a value")?;
            return site.value(0)?.require_like(result, Same::TYPE).map(drop);
        }
        Op::CopyLogical => {
            let value = site.value(0)?;
            value.require_that(value.ty != result.ty, "of another type than the result")?;
            let expected =
                format_args!("an array or a struct with the same parts as {}", result.ty);
            value.require_that(value.ty.logically_matches(result.ty)?, expected)?;
        }
        Op::Transpose => {
            let matrix = site
                .value(0)?
                .require(FLOAT.matrix())?
                .require_like(result.require(FLOAT.matrix())?, Same::COMPONENT)?;
            let rows = |ty: Type| ty.element().and_then(Type::count);
            let fits = (rows(result.ty), result.ty.count()) == (matrix.ty.count(), rows(matrix.ty));
            result
                .require_that(fits, format_args!("{} with rows and columns swapped", matrix.ty))?;
        }
        _ => return Ok(()),
    }
    refuse_storage_only(site, result, "give")
}

/// Refuses an 8- or 16-bit type that only a storage capability allows.
#[inline]
pub fn refuse_storage_only(site: &Site, operand: Operand, verb: &str) -> Check {
    if !operand.ty.holds(Traits::STORAGE_ONLY) {
        return Ok(());
    }
    let message = format!(
        "{} cannot {verb} {} without the `Int8`, `Int16` or `Float16` capability",
        site.name(),
        operand.ty
    );
    operand.error(rules::NARROW_TYPE, message).fail()
}

/// The type that the literal indices from argument `first` on select in a composite.
fn select<'c>(site: &Site<'c>, composite: Operand<'c>, first: usize) -> Check<Type<'c>> {
    let indices = &site.args()[first..];
    if !(1..=MAX_INDICES).contains(&indices.len()) {
        let message =
            format!("{} takes 1 to {MAX_INDICES} indices, not {}", site.name(), indices.len());
        return site.error(rules::OPERAND_COUNT, message).fail();
    }
    let mut ty = composite.ty;
    for (at, &index) in indices.iter().enumerate() {
        let part = if ty.op() == Op::TypeStruct { ty.member(index) } else { ty.element() };
        let message = match (part, ty.count()) {
            (Some(part), count) if count.is_none_or(|count| index < count) => {
                ty = part;
                continue;
            }
            (Some(_), Some(count)) => {
                format!("index {index} is out of range: {ty} has {}", counted(count, "element"))
            }
            (None, Some(count)) if ty.op() == Op::TypeStruct => {
                format!("index {index} is out of range: {ty} has {}", counted(count, "member"))
            }
            _ => format!("index {index} is left over: {ty} is no composite"),
        };
        return site
            .error_at(first + at, rules::INDEX_OUT_OF_RANGE, message)
            .defined_here(composite.id())
            .fail();
    }
    Ok(ty)
}

fn require_count(result: Operand, expected: Option<u32>, found: u64, noun: &str) -> Check {
    match expected {
        Some(expected) if u64::from(expected) != found => {
            let message = format!("{} takes {}, not {found}", result.ty, counted(expected, noun));
            result.error(rules::OPERAND_COUNT, message).fail()
        }
        _ => Ok(()),
    }
}

/// The one type of all parts of a composite other than a struct.
fn element_of<'c>(result: Operand<'c>) -> Check<Type<'c>> {
    let element = result.ty.element().filter(|_| result.ty.op() != Op::TypeRuntimeArray);
    element.ok_or_else(|| result.mismatch("a composite of a known size").emit())
}

/// Checks that the arguments are exactly the parts of the result.
pub fn check_constituents(site: &Site) -> Check {
    let (result, found) = (site.result()?, site.args().len() as u64);
    if result.ty.op() == Op::TypeStruct {
        require_count(result, result.ty.count(), found, "constituent")?;
        let mut pairs = site.values(0).zip(result.ty.members());
        return pairs.try_for_each(|(value, member)| {
            value?.require_type(member, "that member's").map(drop)
        });
    }
    if result.ty.op() == Op::TypeTensorARM && site.op != Op::CompositeConstruct {
        return check_tensor_constituents(site, result);
    }
    let element = element_of(result)?;
    let expected =
        if result.ty.shape() == Shapes::COOPERATIVE_MATRIX { Some(1) } else { result.ty.count() };
    let check_count = || require_count(result, expected, found, "constituent");
    // In a constant, spirv-val reads only a length of 32 bits.
    let has_wide_length = result.ty.op() == Op::TypeArray
        && site.cx.type_of(result.ty.inst().id(1))?.is_some_and(|it| it.width() != 32);
    if has_wide_length && site.op != Op::CompositeConstruct {
        site.advise(check_count)
    } else {
        check_count()
    }?;
    site.values(0).try_for_each(|value| value?.require_type(element, "the element's").map(drop))
}

/// A tensor's constituents are its slices along the outermost dimension.
fn check_tensor_constituents(site: &Site, result: Operand) -> Check {
    let cx = site.cx;
    let shape = |ty: Type| {
        let extents = cx.module.definition(ty.inst().try_arg(2)?)?;
        Some(extents.ids().map(|(_, extent)| cx.known_integer(extent)).collect::<Vec<_>>())
    };
    let Some(extents) = shape(result.ty) else {
        return result.mismatch("a tensor with a shape").fail();
    };
    let Some((outer, inner)) = extents.split_first() else { return Ok(()) };
    if site.op == Op::ConstantComposite || site.op == Op::SpecConstantComposite {
        require_count(result, outer.map(|it| it as u32), site.args().len() as u64, "constituent")?;
    }
    let element = element_of(result)?;
    site.values(0).try_for_each(|value| {
        let value = value?;
        cx.has_room()?;
        if inner.is_empty() {
            return value.require_type(element, "the element's").map(drop);
        }
        let agrees = |own: Vec<Option<u64>>| {
            own.len() == inner.len()
                && own.iter().zip(inner).all(|(a, b)| a.zip(*b).is_none_or(|(a, b)| a == b))
        };
        let is_tensor = value.ty.op() == Op::TypeTensorARM && value.ty.element() == Some(element);
        let is_slice = is_tensor && shape(value.ty).is_some_and(agrees);
        value
            .require_that(is_slice, format_args!("{} without its first dimension", result.ty))
            .map(drop)
    })
}

pub fn check_replicate(site: &Site) -> Check {
    let (result, value) = (site.result()?, site.value(0)?);
    match result.ty.op() {
        Op::TypeStruct => result
            .ty
            .members()
            .try_for_each(|member| value.require_type(member, "every member's").map(drop)),
        Op::TypeTensorARM if value.ty.op() == Op::TypeTensorARM => {
            check_tensor_constituents(site, result)
        }
        _ => value.require_type(element_of(result)?, "the element's").map(drop),
    }
}

fn check_vector_construct(site: &Site, result: Operand) -> Check {
    let (component, mut total) = (result.ty.component(), Some(0));
    for value in site.values(0) {
        let value = value?;
        let fits = value.ty == component
            || value.ty.shape() == Shapes::VECTOR && value.ty.component() == component;
        value.require_that(fits, format_args!("{component} or a vector of it"))?;
        total = total.zip(value.ty.count()).map(|(total, count)| total + u64::from(count));
    }
    let may_be_single =
        result.ty.op() == Op::TypeVectorIdEXT || site.cx.has(Capability::LongVectorEXT);
    if site.args().len() < 2 && !may_be_single {
        return site
            .error(rules::OPERAND_COUNT, "a vector is constructed from at least 2 constituents")
            .fail();
    }
    total.map_or(Ok(()), |total| require_count(result, result.ty.count(), total, "component"))
}

fn check_shuffle(site: &Site, result: Operand) -> Check {
    const UNDEFINED: u32 = u32::MAX;
    let indices = &site.args()[2..];
    require_count(result, result.require(VECTOR)?.ty.count(), indices.len() as u64, "component")?;
    let count = |index| {
        Ok(site.value(index)?.require(VECTOR)?.require_like(result, Same::COMPONENT)?.ty.count())
    };
    let Some((first, second)) = count(0)?.zip(count(1)?) else { return Ok(()) };
    let total = first.saturating_add(second);
    match indices.iter().position(|&index| index >= total && index != UNDEFINED) {
        Some(at) => {
            let message = format!(
                "index {} is out of range: the two vectors have {total} components",
                indices[at]
            );
            site.error_at(2 + at, rules::INDEX_OUT_OF_RANGE, message).fail()
        }
        None => Ok(()),
    }
}
