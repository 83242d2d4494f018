//! The environment that a compiler's flags stand for.

use spirula_spirv::{Api, TargetEnv, Version};

/// What a module must be valid for. A newer SPIR-V than `named` takes implies the first Vulkan
/// that has it.
pub fn with_version(named: TargetEnv, version: Option<Version>) -> TargetEnv {
    let version = version.unwrap_or(named.spirv_version());
    let fits = |env: &TargetEnv| version <= env.spirv_version();
    let api = match named.api() {
        api if fits(&named) => api,
        Api::Vulkan(..) => TargetEnv::ALL.iter().copied().find(fits).unwrap_or(named).api(),
        _ => Api::Universal,
    };
    TargetEnv::new(api, version)
}
