//! `OpTypeInt` and `OpTypeFloat`.

use spirula_grammar::{Capability as C, Extension, FPEncoding};

use super::invalid;
use crate::check::{Check, Site};
use crate::rules;

const STORAGE_16: [C; 5] = [
    C::StorageBuffer16BitAccess,
    C::UniformAndStorageBuffer16BitAccess,
    C::StoragePushConstant16,
    C::StorageInputOutput16,
    C::WorkgroupMemoryExplicitLayout16BitAccessKHR,
];

const STORAGE_8: [C; 4] = [
    C::StorageBuffer8BitAccess,
    C::UniformAndStorageBuffer8BitAccess,
    C::StoragePushConstant8,
    C::WorkgroupMemoryExplicitLayout8BitAccessKHR,
];

pub fn check_int(site: &Site) -> Check {
    let (cx, width) = (site.cx, site.arg::<u32>(0));
    let has_any = |capabilities: &[C]| cx.features.capabilities.contains_any(capabilities);
    let require =
        |any_of: &[C]| site.require_capability(any_of, format_args!("an integer of {width} bits"));
    match width {
        32 => {}
        1.. if cx.has(C::ArbitraryPrecisionIntegersALTERA) && !matches!(width, 8 | 16 | 64) => {}
        8 if has_any(&STORAGE_8) => {}
        16 if has_any(&STORAGE_16) => {}
        4 => require(&[C::Int4TypeINTEL])?,
        8 => require(&[C::Int8])?,
        16 => require(&[C::Int16])?,
        64 => require(&[C::Int64])?,
        _ => return invalid(site, 0, format!("an integer has 8, 16, 32 or 64 bits, not {width}")),
    }
    let problem = match site.arg::<u32>(1) {
        1 if cx.has(C::Kernel) => "a kernel's integers have a signedness of 0".to_owned(),
        0 | 1 => return Ok(()),
        other => format!("the signedness is 0 or 1, not {other}"),
    };
    site.error_at(1, rules::INVALID_TYPE, problem).fail_or_warn(width == 32)
}

pub fn check_float(site: &Site) -> Check {
    let (cx, width) = (site.cx, site.arg::<u32>(0));
    if let Some(encoding) = site.try_arg::<FPEncoding>(1) {
        let expected = match encoding {
            FPEncoding::BFloat16KHR => 16,
            FPEncoding::Float6E2M3EXT | FPEncoding::Float6E3M2EXT => 6,
            FPEncoding::Float4E2M1EXT => 4,
            _ => 8,
        };
        if width != expected {
            return invalid(site, 0, format!("`{encoding}` has {expected} bits, not {width}"));
        }
        return Ok(());
    }
    let require =
        |any_of: &[C]| site.require_capability(any_of, format_args!("a float of {width} bits"));
    match width {
        32 => Ok(()),
        16 if cx.features.capabilities.contains_any(&STORAGE_16) => Ok(()),
        16 if cx.has_extension(Extension::SPV_AMD_gpu_shader_half_float) => Ok(()),
        16 if cx.has_extension(Extension::SPV_AMD_gpu_shader_half_float_fetch) => Ok(()),
        16 => require(&[C::Float16, C::Float16Buffer]),
        64 => require(&[C::Float64]),
        _ => invalid(
            site,
            0,
            format!("a float without an encoding has 16, 32 or 64 bits, not {width}"),
        ),
    }
}
