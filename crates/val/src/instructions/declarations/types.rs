//! Type declarations, apart from numbers and the opaque types.

use spirula_grammar::{Capability, Decoration, ExecutionMode, Op, Scope, StorageClass};

use super::{invalid, numbers};
use crate::check::{
    BOOL, Check, FLOAT, INT, NUMBER, Operand, POINTER, Scalars, Site, Traits, Type,
};
use crate::facts::{EntryPoint, MAX_TYPE_DEPTH};
use crate::rules;

pub const RUNTIME_ARRAY_VUID: &str = "VUID-StandaloneSpirv-OpTypeRuntimeArray-04680";

pub fn check(site: &Site) -> Check {
    match site.op {
        Op::TypeInt => numbers::check_int(site),
        Op::TypeFloat => numbers::check_float(site),
        Op::TypeVector | Op::TypeVectorIdEXT => check_vector(site),
        Op::TypeMatrix => check_matrix(site),
        Op::TypeArray | Op::TypeRuntimeArray => check_array(site),
        Op::TypeStruct => check_struct(site),
        Op::TypePointer | Op::TypeUntypedPointerKHR => check_pointer(site),
        Op::TypeForwardPointer => check_forward_pointer(site),
        Op::TypeFunction => check_function(site),
        Op::TypeCooperativeMatrixKHR | Op::TypeCooperativeMatrixNV => {
            check_cooperative_matrix(site)
        }
        _ => Ok(()),
    }
}

fn check_vector(site: &Site) -> Check {
    let (cx, component) = (site.cx, site.type_argument(0)?);
    if !(component.ty.is(POINTER) && cx.has(Capability::MaskedGatherScatterINTEL)) {
        component.require(NUMBER.or(BOOL))?;
    }
    let count = if site.op == Op::TypeVector {
        site.arg::<u32>(1).into()
    } else {
        let count = site.value(1)?.require(INT.bits(32))?.require_constant()?;
        count.known_integer().unwrap_or(1)
    };
    match count {
        2..=4 => Ok(()),
        1.. if site.op == Op::TypeVectorIdEXT => Ok(()),
        1.. if cx.has(Capability::LongVectorEXT) => Ok(()),
        8 | 16 if !cx.is_vulkan() => site.require_capability(
            &[Capability::Vector16, Capability::LongVectorEXT],
            format_args!("a vector of {count} components"),
        ),
        _ => site
            .error_at(
                1,
                rules::INVALID_TYPE,
                format!("a vector has 2, 3 or 4 components, not {count}"),
            )
            .vuid("VUID-StandaloneSpirv-None-12295")
            .fail(),
    }
}

fn check_matrix(site: &Site) -> Check {
    let column = site.type_argument(0)?.require(FLOAT.vector())?;
    column.require_that(column.ty.op() == Op::TypeVector, "an `OpTypeVector`")?;
    match site.arg::<u32>(1) {
        2..=4 => Ok(()),
        count => invalid(site, 1, format!("a matrix has 2, 3 or 4 columns, not {count}")),
    }
}

/// An argument that is the type of an element, a member or a parameter.
fn part<'c>(site: &Site<'c>, index: usize) -> Check<Operand<'c>> {
    let part = site.type_argument(index)?;
    if part.ty.op() == Op::TypeVoid {
        return part
            .error(rules::INVALID_TYPE, format!("{} cannot be `OpTypeVoid`", part.subject()))
            .fail();
    }
    if site.cx.types[part.ty.index()].depth >= MAX_TYPE_DEPTH {
        return site
            .error_at(
                index,
                rules::LIMIT,
                format!("types nest deeper than the limit of {MAX_TYPE_DEPTH}"),
            )
            .fail();
    }
    Ok(part)
}

fn check_array(site: &Site) -> Check {
    let element = part(site, 0)?;
    if site.cx.is_vulkan() && element.ty.op() == Op::TypeRuntimeArray {
        let draft = element.error(
            rules::INVALID_TYPE,
            "under Vulkan, an array's element cannot be a runtime array",
        );
        return draft.vuid(RUNTIME_ARRAY_VUID).fail();
    }
    if site.op == Op::TypeRuntimeArray {
        return Ok(());
    }
    let length = site.value(1)?.require(INT)?.require_constant()?;
    let definition = length.definition();
    let default = match (definition.op(), definition.args()) {
        (Op::ConstantNull, _) => 0,
        (Op::Constant, &[low]) if length.ty.scalar() == Scalars::SIGNED => i128::from(low as i32),
        (Op::Constant, &[low, high]) if length.ty.scalar() == Scalars::SIGNED => {
            i128::from(high as i32) << 32 | i128::from(low)
        }
        _ => length.known_integer().map_or(1, i128::from),
    };
    if default < 1 {
        return length
            .error(
                rules::INVALID_TYPE,
                format!("an array needs a length of at least 1, not {default}"),
            )
            .fail();
    }
    Ok(())
}

fn check_struct(site: &Site) -> Check {
    let (cx, count) = (site.cx, site.args().len());
    let limits = &cx.options.limits;
    if count > limits.struct_members as usize {
        let message = format!(
            "the struct has {count} members, more than the limit of {}",
            limits.struct_members
        );
        return site.error(rules::LIMIT, message).fail();
    }
    for index in 0..count {
        let member = part(site, index)?;
        if cx.types[member.ty.index()].struct_depth >= limits.struct_depth {
            let message = format!("structs nest deeper than the limit of {}", limits.struct_depth);
            return site.error_at(index, rules::LIMIT, message).fail();
        }
        if cx.is_vulkan() {
            check_vulkan_member(site, member, index)?;
        }
    }
    Ok(())
}

fn check_vulkan_member(site: &Site, member: Operand, index: usize) -> Check {
    let cx = site.cx;
    let invalid =
        |message: &str, vuid| member.error(rules::INVALID_TYPE, message).vuid(vuid).fail();
    if member.ty.op() == Op::TypeRuntimeArray {
        let decorated = |kind| cx.decoration(site.inst.index(), kind).is_some();
        if index + 1 != site.args().len() {
            return invalid(
                "under Vulkan, only a struct's last member can be a runtime array",
                RUNTIME_ARRAY_VUID,
            );
        }
        if !decorated(Decoration::Block) && !decorated(Decoration::BufferBlock) {
            return invalid(
                "under Vulkan, only a `Block` or `BufferBlock` can have a runtime array",
                RUNTIME_ARRAY_VUID,
            );
        }
    }
    if !member.ty.holds(Traits::OPAQUE) || cx.options.before_hlsl_legalization {
        return Ok(());
    }
    let has_heaps = cx.has(Capability::DescriptorHeapEXT);
    let refuse_opaque = || {
        invalid(
            "under Vulkan, a struct cannot hold an opaque type",
            "VUID-StandaloneSpirv-None-04667",
        )
    };
    // A struct within was checked at its own declaration.
    let leaf = member.ty.without_arrays();
    match leaf.op() {
        Op::TypeStruct => Ok(()),
        Op::TypeHitObjectNV | Op::TypeHitObjectEXT => site.advise(refuse_opaque),
        Op::TypeAccelerationStructureKHR | Op::TypeRayQueryKHR if !has_heaps => {
            site.advise(refuse_opaque)
        }
        _ if leaf.holds(Traits::IMAGE_OR_SAMPLER) && cx.has(Capability::BindlessTextureNV) => {
            Ok(())
        }
        _ if !has_heaps => refuse_opaque(),
        _ if is_descriptor(leaf) => Ok(()),
        _ => invalid(
            "under Vulkan, descriptors are the only opaque types that a struct can hold",
            "VUID-StandaloneSpirv-DescriptorHeapEXT-11482",
        ),
    }
}

pub fn is_descriptor(ty: Type) -> bool {
    matches!(
        ty.op(),
        Op::TypeImage
            | Op::TypeSampler
            | Op::TypeBufferEXT
            | Op::TypeAccelerationStructureKHR
            | Op::TypeTensorARM
    )
}

fn check_pointer(site: &Site) -> Check {
    let (cx, class) = (site.cx, site.arg::<StorageClass>(0));
    if site.op == Op::TypePointer {
        site.type_argument(1)?;
    }
    if !cx.is_vulkan() {
        return Ok(());
    }
    let refuse =
        |message: String, vuid| site.error_at(0, rules::INVALID_TYPE, message).vuid(vuid).fail();
    if site.op == Op::TypeUntypedPointerKHR {
        let has_layout = match class {
            StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer => true,
            StorageClass::Uniform | StorageClass::PushConstant => true,
            StorageClass::Workgroup => cx.has(Capability::WorkgroupMemoryExplicitLayoutKHR),
            StorageClass::UniformConstant | StorageClass::Image => {
                cx.has(Capability::DescriptorHeapEXT)
            }
            _ => false,
        };
        if !has_layout {
            let message = format!(
                "under Vulkan, an untyped pointer needs an explicit layout, which `{class}` lacks"
            );
            return refuse(message, "VUID-StandaloneSpirv-OpTypeUntypedPointerKHR-11417");
        }
    }
    if !is_in_vulkan(class) {
        return refuse(
            format!("Vulkan has no `{class}` storage"),
            "VUID-StandaloneSpirv-None-04643",
        );
    }
    Ok(())
}

fn is_in_vulkan(class: StorageClass) -> bool {
    !matches!(
        class,
        StorageClass::CrossWorkgroup
            | StorageClass::Generic
            | StorageClass::AtomicCounter
            | StorageClass::CodeSectionINTEL
            | StorageClass::DeviceOnlyALTERA
            | StorageClass::HostOnlyALTERA
    )
}

fn check_forward_pointer(site: &Site) -> Check {
    let pointer = site.type_argument(0)?.require(POINTER)?;
    if pointer.ty.position() < site.inst.index() {
        let message = format!("{} is already defined, so it needs no announcement", pointer.ty);
        return pointer.error(rules::FORWARD_REFERENCE, message).fail();
    }
    let class = site.arg::<StorageClass>(1);
    if let Some(declared) = pointer.ty.storage_class().filter(|&declared| declared != class) {
        let message = format!("{} points into `{declared}`, not `{class}`", pointer.ty);
        return site.error_at(1, rules::INVALID_TYPE, message).defined_here(pointer.id()).fail();
    }
    pointer.require_that(
        pointer.ty.pointee().is_some_and(|it| it.op() == Op::TypeStruct),
        "a pointer to a struct",
    )?;
    if site.cx.is_vulkan() && class != StorageClass::PhysicalStorageBuffer {
        let draft = site.error_at(
            1,
            rules::INVALID_TYPE,
            "under Vulkan, a forward pointer is a `PhysicalStorageBuffer` pointer",
        );
        return draft.vuid("VUID-StandaloneSpirv-OpTypeForwardPointer-04711").fail();
    }
    Ok(())
}

fn check_function(site: &Site) -> Check {
    site.type_argument(0)?;
    (1..site.args().len()).try_for_each(|index| part(site, index).map(drop))?;
    let (count, limit) = (site.args().len() - 1, site.cx.options.limits.function_args);
    if count > limit as usize {
        return site
            .error(
                rules::LIMIT,
                format!("the function has {count} parameters, more than the limit of {limit}"),
            )
            .fail();
    }
    Ok(())
}

fn check_cooperative_matrix(site: &Site) -> Check {
    let component = site.type_argument(0)?.require(NUMBER)?.ty;
    for (traits, capability) in [
        (Traits::BFLOAT16, Capability::BFloat16CooperativeMatrixKHR),
        (Traits::FLOAT8, Capability::Float8CooperativeMatrixEXT),
    ] {
        if component.holds(traits) {
            site.require_capability(
                &[capability],
                format_args!("a cooperative matrix of {component}"),
            )?;
        }
    }
    for parameter in site.values(1) {
        parameter?.require(INT)?.require_constant()?;
    }
    let scope = site.value(1)?;
    match scope.known_integer().map(|value| Scope(value as u32)) {
        Some(Scope::Workgroup) => check_local_size_is_known(site),
        Some(Scope::Subgroup) | None => Ok(()),

        Some(other) => {
            let message = format!("the scope is `Workgroup` or `Subgroup`, not `{other}`");
            scope
                .error(rules::INVALID_TYPE, message)
                .vuid("VUID-StandaloneSpirv-Scope-12243")
                .fail()
        }
    }
}

/// The size of a workgroup's matrix depends on the local size, so that must be declared first.
fn check_local_size_is_known(site: &Site) -> Check {
    let cx = site.cx;
    let late = |entry: &EntryPoint| {
        let mode = cx.module.inst(entry.mode(ExecutionMode::LocalSizeId)?);
        mode.ids()
            .skip(1)
            .map(|(_, id)| id)
            .find(|&id| cx.module.position_of(id) > Some(site.inst.index()))
    };
    for entry in cx.metered_entry_points() {
        if !entry.has_mode(ExecutionMode::LocalSize) && !entry.has_mode(ExecutionMode::LocalSizeId)
        {
            let draft = site.error(
                rules::INVALID_TYPE,
                "a matrix of `Workgroup` scope needs `LocalSize` or `LocalSizeId`",
            );
            return draft.related(entry.inst, "this entry point has neither").fail();
        }
        if let Some(id) = late(entry) {
            let message = format!(
                "a matrix of `Workgroup` scope must come after the local size {}",
                cx.name(id)
            );
            return site.error(rules::FORWARD_REFERENCE, message).defined_here(id).fail();
        }
    }
    Ok(())
}
