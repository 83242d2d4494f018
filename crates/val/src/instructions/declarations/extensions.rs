//! `OpExtension`.

use spirula_grammar::{Extension, Version};

use crate::check::{Check, Site};
use crate::rules;

/// The extensions that need a later version than the first.
const LATE: [(Extension, Version); 11] = [
    (Extension::SPV_KHR_vulkan_memory_model, Version::V1_3),
    (Extension::SPV_QCOM_cooperative_matrix_conversion, Version::V1_3),
    (Extension::SPV_KHR_workgroup_memory_explicit_layout, Version::V1_4),
    (Extension::SPV_KHR_opacity_micromap, Version::V1_4),
    (Extension::SPV_EXT_mesh_shader, Version::V1_4),
    (Extension::SPV_NV_shader_invocation_reorder, Version::V1_4),
    (Extension::SPV_EXT_shader_invocation_reorder, Version::V1_4),
    (Extension::SPV_NV_cluster_acceleration_structure, Version::V1_4),
    (Extension::SPV_NV_linear_swept_spheres, Version::V1_4),
    (Extension::SPV_QCOM_image_processing, Version::V1_4),
    (Extension::SPV_QCOM_image_processing2, Version::V1_4),
];

pub fn check(site: &Site) -> Check {
    let version = site.cx.version();
    let is_too_early = |&(extension, needed): &(Extension, Version)| {
        site.cx.has_extension(extension)
            && version < needed
            && site.inst.string(0) == extension.name()
    };
    if let Some((extension, needed)) = LATE.into_iter().find(is_too_early) {
        let message = format!("`{extension}` needs SPIR-V {needed}, but the module is {version}");
        return site.error_at(0, rules::VERSION, message).fail();
    }
    Ok(())
}
