//! Loads, stores and copies.

use spirula_grammar::{BuiltIn, Capability, Decoration, MemoryAccess, Op, StorageClass, Version};

use super::operands::{self, Access};
use super::variable::storage_capability;
use super::{Pointer, logical};
use crate::check::{
    BOOL, Check, INT, Models, NUMBER, Operand, Same, Scalars, Shapes, Site, Traits, Type,
};
use crate::rules::{self, ACCESS_DIRECTION};

pub fn check_load(site: &Site) -> Check {
    let (cx, result) = (site.cx, site.result()?);
    let pointer = logical::dereferenced(site, 0)?;
    pointer.require_pointee(result)?;
    if result.ty.holds(Traits::RUNTIME_ARRAY) && !cx.options.before_hlsl_legalization {
        return result.mismatch("a type without a runtime array, which has no size to load").fail();
    }
    operands::check(site, 1, Access::read(pointer, result.ty))?;
    require_whole_narrow(result)?;
    if result.ty.holds(Traits::OPAQUE) && cx.is_vulkan() && cx.has(Capability::DescriptorHeapEXT) {
        check_descriptor_source(site, pointer, result.ty)?;
    }
    if pointer.class == StorageClass::Output && cx.is_vulkan() {
        let vuid = Some("VUID-StandaloneSpirv-MeshEXT-07107");
        refuse_models(site, Models::MESH_EXT, "read its outputs", vuid)?;
    }
    Ok(())
}

pub fn check_store(site: &Site) -> Check {
    let cx = site.cx;
    let (pointer, object) = (logical::dereferenced(site, 0)?, site.value(1)?);
    check_writable(site, pointer)?;
    object.require_that(object.ty.op() != Op::TypeVoid, "a value")?;
    match pointer.pointee() {
        Some(pointee) if cx.options.relax_struct_store && pointee.has_layout_of(object.ty)? => {}
        _ => pointer.require_pointee(object)?,
    }
    operands::check(site, 2, Access::write(pointer, object.ty))?;
    require_whole_narrow(object)?;
    if cx.is_vulkan() && !cx.options.before_hlsl_legalization {
        site.ensure(
            !is_handle(object.ty.without_outer_array()),
            1,
            (ACCESS_DIRECTION, "VUID-StandaloneSpirv-OpTypeImage-06924"),
            "under Vulkan, handles such as images and samplers cannot be stored",
        )?;
    }
    Ok(())
}

/// Whether it is a type that a Vulkan descriptor in `UniformConstant` can have.
#[inline]
pub(super) fn is_handle(ty: Type) -> bool {
    matches!(
        ty.op(),
        Op::TypeImage
            | Op::TypeSampler
            | Op::TypeSampledImage
            | Op::TypeAccelerationStructureKHR
            | Op::TypeTensorARM
    )
}

#[inline]
fn check_writable(site: &Site, pointer: Pointer) -> Check {
    match pointer.class {
        StorageClass::UniformConstant
        | StorageClass::Input
        | StorageClass::PushConstant
        | StorageClass::ShaderRecordBufferKHR => {
            let message = format!("`{}` memory is read-only", pointer.class);
            pointer.operand.error(ACCESS_DIRECTION, message).fail()
        }
        StorageClass::HitAttributeKHR => {
            let vuid = Some("VUID-StandaloneSpirv-HitAttributeKHR-04703");
            refuse_models(site, Models::HITS, "write hit attributes", vuid)
        }
        StorageClass::Uniform if site.cx.is_vulkan() => {
            let data = site.cx.held_by(site.cx.origin(pointer.operand.definition()));
            site.ensure(
                !data.is_some_and(|data| {
                    data.without_outer_array().has_decoration(Decoration::Block)
                }),
                0,
                (ACCESS_DIRECTION, "VUID-StandaloneSpirv-Uniform-06925"),
                "under Vulkan, a uniform block is read-only",
            )
        }
        _ => Ok(()),
    }
}

fn refuse_models(site: &Site, refused: Models, action: &str, vuid: Option<&'static str>) -> Check {
    if !site.models().intersects(refused) {
        return Ok(());
    }
    let message = format!("a {refused} shader cannot {action}");
    let draft = site.error_at(0, ACCESS_DIRECTION, message).vuid(vuid);
    site.reached_by(draft, |entry| refused.contains(entry.model)).fail()
}

/// Storage capabilities move 8- and 16-bit scalars, vectors and matrices, but no aggregates of them.
#[inline]
fn require_whole_narrow(value: Operand) -> Check {
    let is_plain = (Shapes::SCALAR | Shapes::VECTOR | Shapes::MATRIX).intersects(value.ty.shape());
    if is_plain || !value.ty.holds(Traits::STORAGE_ONLY) {
        return Ok(());
    }
    let expected = "a scalar, a vector or a matrix, since it has 8- or 16-bit parts";
    value.mismatch(expected).rule(rules::NARROW_TYPE).fail()
}

fn check_descriptor_source(site: &Site, pointer: Pointer, loaded: Type) -> Check {
    let (heap, vuid) = match loaded.op() {
        Op::TypeSampler => (BuiltIn::SamplerHeapEXT, "VUID-StandaloneSpirv-Result-11336"),
        Op::TypeImage => (BuiltIn::ResourceHeapEXT, "VUID-StandaloneSpirv-Result-11337"),
        Op::TypeAccelerationStructureKHR
            if !matches!(pointer.class, StorageClass::Function | StorageClass::Private) =>
        {
            (BuiltIn::ResourceHeapEXT, "VUID-StandaloneSpirv-Result-11339")
        }
        _ => return Ok(()),
    };
    let origin = site.cx.origin(pointer.operand.definition());
    let decoration = |kind| site.cx.decoration(origin.index(), kind);
    let is_bound = decoration(Decoration::DescriptorSet).is_some()
        || decoration(Decoration::Binding).is_some();
    let is_heap = decoration(Decoration::BuiltIn).is_some_and(|it| it.value == heap.0);
    site.ensure(
        is_bound || is_heap || !matches!(origin.op(), Op::Variable | Op::UntypedVariableKHR),
        0,
        (rules::DESCRIPTOR_SOURCE, vuid),
        format_args!("an `{}` must come from a binding or from `{heap}`", loaded.op()),
    )
}

pub fn check_copy(site: &Site) -> Check {
    let (target, source) = (Pointer::new(site.value(0)?)?, Pointer::new(site.value(1)?)?);
    let copied = target.pointee().or(source.pointee());
    if site.op == Op::CopyMemorySized {
        check_copy_size(site, [target, source])?;
    } else {
        source
            .operand
            .require_that(copied.is_some(), "a typed pointer, since the target is not")?;
        for pointer in [target, source] {
            let pointee = pointer.pointee().or(copied);
            let is_void = pointee.is_some_and(|pointee| pointee.op() == Op::TypeVoid);
            pointer.operand.require_that(!is_void, "a pointer to a type that has a size")?;
            pointer.operand.require_that(pointee == copied, "a pointer to the target's type")?;
        }
    }

    let first = if site.op == Op::CopyMemory { 2 } else { 3 };
    let second = first + operands::length(site.try_arg(first).unwrap_or(MemoryAccess(0)));
    let both = Access { written: Some(target), read: Some(source), data: copied };
    if second < site.args().len() {
        let message = "separate memory operands for the source need SPIR-V 1.4";
        site.ensure(site.cx.version() >= Version::V1_4, second, rules::VERSION, message)?;
        operands::check(site, first, Access { read: None, ..both })?;
        operands::check(site, second, Access { written: None, ..both })?;
    } else {
        operands::check(site, first, both)?;
    }
    site.ensure(
        site.op == Op::CopyMemorySized || !copied.is_some_and(|it| it.holds(Traits::STORAGE_ONLY)),
        0,
        rules::NARROW_TYPE,
        "copying 8- or 16-bit types needs the `Int8`, `Int16` or `Float16` capability",
    )
}

fn check_copy_size(site: &Site, pointers: [Pointer; 2]) -> Check {
    let (cx, size) = (site.cx, site.value(2)?.require(INT)?);
    let Some(bytes) = size.known_integer() else { return Ok(()) };
    let is_positive = bytes != 0 && !is_negative(size);
    site.ensure(is_positive, 2, rules::OPERAND_VALUE, "the size of a copy must be positive")?;
    if !cx.has(Capability::Shader) || bytes % 4 == 0 {
        return Ok(());
    }
    let supports = |bits, arithmetic| {
        pointers.iter().all(|pointer| {
            cx.has(arithmetic)
                || storage_capability(pointer.class, bits).is_some_and(|it| cx.has(it))
        })
    };
    let unit = match (supports(8, Capability::Int8), supports(16, Capability::Int16)) {
        (true, _) => 1,
        (_, true) => 2,
        _ => 4,
    };
    site.ensure(
        bytes % unit == 0,
        2,
        (rules::OPERAND_VALUE, "VUID-RuntimeSpirv-Size-11165"),
        format_args!(
            "without narrower storage, a copy's size is a multiple of {unit}, not {bytes}"
        ),
    )
}

/// Whether it is a signed constant below zero.
#[inline]
pub(super) fn is_negative(value: Operand) -> bool {
    let sign = 1 << (value.ty.width().clamp(1, 64) - 1);
    value.ty.scalar() == Scalars::SIGNED
        && value.known_integer().is_some_and(|bits| bits & sign != 0)
}

pub fn check_predicated(site: &Site) -> Check {
    let is_load = site.op == Op::PredicatedLoadINTEL;
    let data = if is_load { site.result()? } else { site.value(1)? }.require(NUMBER.or_vector())?;
    let pointer = logical::dereferenced(site, 0)?;
    pointer.require_pointee(data)?;
    site.value(if is_load { 1 } else { 2 })?.require(BOOL)?;
    let access = if is_load {
        site.value(2)?.require_like(data, Same::TYPE)?;
        Access::read(pointer, data.ty)
    } else {
        check_writable(site, pointer)?;
        Access::write(pointer, data.ty)
    };
    let is_volatile = site.arg::<MemoryAccess>(3).contains(MemoryAccess::Volatile);
    site.ensure(
        !is_volatile,
        3,
        rules::MEMORY_OPERANDS,
        "a predicated access cannot be `Volatile`",
    )?;
    operands::check(site, 3, access)
}
