//! `OpExtension`.

use spirula_grammar::{Extension, Version};

use crate::check::{Check, Site};
use crate::rules;

pub fn check(site: &Site) -> Check {
    let Some(extension) = Extension::from_name(&site.inst.string(0)) else { return Ok(()) };
    let needed = match extension {
        Extension::SPV_KHR_vulkan_memory_model
        | Extension::SPV_QCOM_cooperative_matrix_conversion => Version::V1_3,
        Extension::SPV_KHR_workgroup_memory_explicit_layout
        | Extension::SPV_KHR_opacity_micromap
        | Extension::SPV_EXT_mesh_shader
        | Extension::SPV_NV_shader_invocation_reorder
        | Extension::SPV_EXT_shader_invocation_reorder
        | Extension::SPV_NV_cluster_acceleration_structure
        | Extension::SPV_NV_linear_swept_spheres
        | Extension::SPV_QCOM_image_processing
        | Extension::SPV_QCOM_image_processing2 => Version::V1_4,
        _ => return Ok(()),
    };
    let version = site.cx.version();
    if version < needed {
        let message = format!("`{extension}` needs SPIR-V {needed}, but the module is {version}");
        return site.error_at(0, rules::VERSION, message).fail();
    }
    Ok(())
}
