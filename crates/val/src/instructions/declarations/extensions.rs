//! `OpExtension` and `OpExtInstImport`.

use spirula_grammar::{ExtInstSet, Extension, Version};

use crate::check::{Check, Site};
use crate::rules;

pub fn check_extension(site: &Site) -> Check {
    let Some(extension) = Extension::from_name(&site.inst.string(0)) else { return Ok(()) };
    let needed = match extension {
        Extension::SPV_KHR_vulkan_memory_model
        | Extension::SPV_QCOM_cooperative_matrix_conversion => Version::V1_3,
        Extension::SPV_KHR_workgroup_memory_explicit_layout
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

pub fn check_import(site: &Site) -> Check {
    let is_non_semantic = site.inst.ext_set().is_none_or(ExtInstSet::is_non_semantic);
    if is_non_semantic
        && site.cx.version() < Version::V1_6
        && !site.cx.has_extension(Extension::SPV_KHR_non_semantic_info)
    {
        let message =
            "a non-semantic set needs SPIR-V 1.6 or the extension `SPV_KHR_non_semantic_info`";
        return site.error_at(0, rules::MISSING_EXTENSION, message).fail();
    }
    Ok(())
}
