//! Atomic operations.

use spirula_grammar::{Capability, Op, StorageClass};
use spirula_spirv::Api;

use super::{scope, semantics};
use crate::check::{BOOL, Check, FLOAT, INT, NUMBER, Operand, Same, Site};
use crate::instructions::memory::Pointer;

const OPENCL_CLASSES: [StorageClass; 4] = [
    StorageClass::Function,
    StorageClass::Workgroup,
    StorageClass::CrossWorkgroup,
    StorageClass::Generic,
];
const VULKAN_CLASSES: [StorageClass; 6] = [
    StorageClass::Uniform,
    StorageClass::Workgroup,
    StorageClass::Image,
    StorageClass::StorageBuffer,
    StorageClass::PhysicalStorageBuffer,
    StorageClass::TaskPayloadWorkgroupEXT,
];
/// Shaders have all but the first.
const UNIVERSAL_CLASSES: [StorageClass; 10] = [
    StorageClass::Function,
    StorageClass::Uniform,
    StorageClass::Workgroup,
    StorageClass::CrossWorkgroup,
    StorageClass::Generic,
    StorageClass::AtomicCounter,
    StorageClass::Image,
    StorageClass::StorageBuffer,
    StorageClass::PhysicalStorageBuffer,
    StorageClass::TaskPayloadWorkgroupEXT,
];

pub fn check(site: &Site) -> Check {
    let pointer = Pointer::new(site.value(0)?)?;
    let compares = matches!(site.op, Op::AtomicCompareExchange | Op::AtomicCompareExchangeWeak);
    if matches!(site.op, Op::AtomicFlagTestAndSet | Op::AtomicFlagClear) {
        check_flag(site, pointer)?;
    } else {
        let data = if site.op == Op::AtomicStore { site.value(3)? } else { site.result()? };
        check_data(site, data)?;
        pointer.require_pointee(data)?;
        for value in site.values(3 + usize::from(compares)) {
            value?.require_like(data, Same::TYPE)?;
        }
    }
    check_class(site, pointer)?;

    let memory = scope::read_memory(site, 1)?;
    let equal = semantics::check(site, 2, memory)?;
    if compares && let Some((equal, unequal)) = equal.zip(semantics::check(site, 3, memory)?) {
        semantics::check_unequal(site, 3, equal, unequal)?;
    }
    scope::check_memory_models(site, memory)
}

fn check_flag(site: &Site, pointer: Pointer) -> Check {
    if site.op == Op::AtomicFlagTestAndSet {
        site.result()?.require(BOOL)?;
    }
    let is_flag = pointer.pointee().is_some_and(|pointee| pointee.is(INT.bits(32)));
    pointer.operand.require_that(is_flag, "a pointer to a 32-bit integer").map(drop)
}

fn check_data(site: &Site, data: Operand) -> Check {
    let is_float_operation =
        matches!(site.op, Op::AtomicFAddEXT | Op::AtomicFMinEXT | Op::AtomicFMaxEXT);
    let is_half_vector =
        data.ty.is(FLOAT.bits(16).vector()) && matches!(data.ty.count(), Some(2 | 4));
    if is_half_vector && (is_float_operation || site.op == Op::AtomicExchange) {
        return site.require_capability(&[Capability::AtomicFloat16VectorNV], "an atomic vector");
    }
    data.require(match site.op {
        Op::AtomicLoad | Op::AtomicStore | Op::AtomicExchange => NUMBER,
        _ if is_float_operation => FLOAT,
        _ => INT,
    })?;
    let capability = match (site.op, data.ty.width()) {
        (Op::AtomicFAddEXT, 16) => Capability::AtomicFloat16AddEXT,
        (Op::AtomicFAddEXT, 32) => Capability::AtomicFloat32AddEXT,
        (Op::AtomicFAddEXT, 64) => Capability::AtomicFloat64AddEXT,
        (_, 16) if is_float_operation => Capability::AtomicFloat16MinMaxEXT,
        (_, 32) if is_float_operation => Capability::AtomicFloat32MinMaxEXT,
        (_, 64) if is_float_operation => Capability::AtomicFloat64MinMaxEXT,
        (_, 64) if data.ty.is(INT) => Capability::Int64Atomics,
        _ => return Ok(()),
    };
    site.require_capability(&[capability], format_args!("{} on {}", site.name(), data.ty))
}

fn check_class(site: &Site, pointer: Pointer) -> Check {
    let classes = match site.cx.env().api() {
        Api::Vulkan(..) => &VULKAN_CLASSES[..],
        Api::OpenCl(1, _) => &OPENCL_CLASSES[..3],
        Api::OpenCl(..) | Api::OpenClEmbedded(..) => &OPENCL_CLASSES,
        _ => &UNIVERSAL_CLASSES[usize::from(site.cx.has(Capability::Shader))..],
    };
    pointer.require_class(classes, Some("VUID-StandaloneSpirv-None-04686")).map(drop)
}
