//! The table of extensions, and sets of them.

use super::{Client, Dialect};

const NEVER: u16 = u16::MAX;

/// Declares [`Extension`]. Rows are sorted by name.
macro_rules! extensions {
    (@name $variant:ident) => { concat!("GL_", stringify!($variant)) };
    (@name $variant:ident $name:literal) => { $name };
    ($($variant:ident $(= $name:literal)? ($desktop:expr, $es:expr),)*) => {
        /// An extension, spelled as in `#extension` but without `GL_`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[expect(non_camel_case_types, reason = "the specifications' spelling can be searched for")]
        pub enum Extension {
            $(#[doc = extensions!(@name $variant $($name)?)] $variant,)*
        }

        impl Extension {
            /// Every extension, sorted by name.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name, with `GL_`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => extensions!(@name $variant $($name)?),)*
                }
            }

            /// The first desktop version and the first ES version that define the macro.
            fn macro_versions(self) -> (u16, u16) {
                match self {
                    $(Self::$variant => ($desktop, $es),)*
                }
            }
        }
    };
}

// Each row gives the first desktop version and the first ES version that define the extension's
// macro. They are glslang's, because shaders choose their code by them.
extensions! {
    ThreeDL_array_objects = "GL_3DL_array_objects" (NEVER, NEVER),
    AMD_gcn_shader (110, NEVER),
    AMD_gpu_shader_half_float (110, NEVER),
    AMD_gpu_shader_half_float_fetch (110, NEVER),
    AMD_gpu_shader_int16 (110, NEVER),
    AMD_shader_ballot (110, NEVER),
    AMD_shader_early_and_late_fragment_tests (NEVER, NEVER),
    AMD_shader_explicit_vertex_parameter (110, NEVER),
    AMD_shader_fragment_mask (110, NEVER),
    AMD_shader_image_load_store_lod (110, NEVER),
    AMD_shader_trinary_minmax (110, NEVER),
    AMD_texture_gather_bias_lod (110, NEVER),
    ANDROID_extension_pack_es31a (NEVER, 100),
    ARB_bindless_texture (110, NEVER),
    ARB_compute_shader (110, NEVER),
    ARB_conservative_depth (110, NEVER),
    ARB_derivative_control (110, NEVER),
    ARB_draw_instanced (110, NEVER),
    ARB_enhanced_layouts (110, NEVER),
    ARB_explicit_attrib_location (110, NEVER),
    ARB_explicit_uniform_location (110, NEVER),
    ARB_fragment_coord_conventions (110, NEVER),
    ARB_fragment_shader_interlock (110, NEVER),
    ARB_gpu_shader5 (110, NEVER),
    ARB_gpu_shader_fp64 (110, NEVER),
    ARB_gpu_shader_int64 (110, NEVER),
    ARB_post_depth_coverage (110, NEVER),
    ARB_sample_shading (110, NEVER),
    ARB_separate_shader_objects (110, NEVER),
    ARB_shader_atomic_counter_ops (NEVER, NEVER),
    ARB_shader_atomic_counters (110, NEVER),
    ARB_shader_ballot (110, NEVER),
    ARB_shader_bit_encoding (110, NEVER),
    ARB_shader_clock (NEVER, NEVER),
    ARB_shader_draw_parameters (110, NEVER),
    ARB_shader_group_vote (110, NEVER),
    ARB_shader_image_load_store (110, NEVER),
    ARB_shader_image_size (110, NEVER),
    ARB_shader_stencil_export (110, NEVER),
    ARB_shader_storage_buffer_object (110, NEVER),
    ARB_shader_texture_image_samples (110, NEVER),
    ARB_shader_texture_lod (110, NEVER),
    ARB_shader_viewport_layer_array (NEVER, NEVER),
    ARB_shading_language_420pack (110, NEVER),
    ARB_shading_language_include (NEVER, NEVER),
    ARB_shading_language_packing (110, NEVER),
    ARB_sparse_texture2 (110, NEVER),
    ARB_sparse_texture_clamp (110, NEVER),
    ARB_tessellation_shader (110, NEVER),
    ARB_texture_cube_map_array (110, NEVER),
    ARB_texture_gather (110, NEVER),
    ARB_texture_multisample (110, NEVER),
    ARB_texture_query_lod (110, NEVER),
    ARB_texture_rectangle (110, NEVER),
    ARB_uniform_buffer_object (110, NEVER),
    ARB_vertex_attrib_64bit (110, NEVER),
    ARB_viewport_array (110, NEVER),
    ARM_shader_core_builtins (NEVER, NEVER),
    ARM_tensors (460, NEVER),
    ARM_tensors_bfloat16 (460, NEVER),
    ARM_tensors_float_e4m3 (460, NEVER),
    ARM_tensors_float_e5m2 (460, NEVER),
    EXT_YUV_target (NEVER, 100),
    EXT_abort (110, NEVER),
    EXT_bfloat16 (110, NEVER),
    EXT_blend_func_extended (NEVER, 100),
    EXT_buffer_reference (110, NEVER),
    EXT_buffer_reference2 (110, NEVER),
    EXT_buffer_reference_uvec2 (110, NEVER),
    EXT_conservative_depth (NEVER, 100),
    EXT_control_flow_attributes (110, NEVER),
    EXT_control_flow_attributes2 (110, NEVER),
    EXT_debug_printf (110, NEVER),
    EXT_demote_to_helper_invocation (110, NEVER),
    EXT_descriptor_heap (110, 100),
    EXT_device_group (140, 310),
    EXT_draw_instanced (NEVER, NEVER),
    EXT_expect_assume (NEVER, NEVER),
    EXT_float_e2m1 (110, NEVER),
    EXT_float_e2m3 (110, NEVER),
    EXT_float_e3m2 (110, NEVER),
    EXT_float_e4m3 (110, NEVER),
    EXT_float_e5m2 (110, NEVER),
    EXT_float_mxint8 (110, NEVER),
    EXT_float_ue8m0 (110, NEVER),
    EXT_frag_depth (NEVER, 100),
    EXT_fragment_invocation_density (110, NEVER),
    EXT_fragment_shader_barycentric (110, NEVER),
    EXT_fragment_shading_rate (110, 100),
    EXT_function_control_attributes (110, NEVER),
    EXT_geometry_point_size (NEVER, 100),
    EXT_geometry_shader (NEVER, 100),
    EXT_gpu_shader5 (NEVER, 100),
    EXT_integer_dot_product (110, NEVER),
    EXT_long_vector (NEVER, NEVER),
    EXT_maximal_reconvergence (140, 310),
    EXT_mesh_shader (110, NEVER),
    EXT_multiview (140, 310),
    EXT_nontemporal_keyword (460, 320),
    EXT_nonuniform_qualifier (110, NEVER),
    EXT_null_initializer (140, 310),
    EXT_opacity_micromap (NEVER, NEVER),
    EXT_opacity_micromap_ray_query_mode (NEVER, NEVER),
    EXT_post_depth_coverage (110, NEVER),
    EXT_primitive_bounding_box (NEVER, 100),
    EXT_ray_cull_mask (110, NEVER),
    EXT_ray_flags_primitive_culling (110, NEVER),
    EXT_ray_query (110, NEVER),
    EXT_ray_tracing (110, NEVER),
    EXT_ray_tracing_position_fetch (110, NEVER),
    EXT_samplerless_texture_functions (110, NEVER),
    EXT_scalar_block_layout (110, NEVER),
    EXT_shader_16bit_storage (110, NEVER),
    EXT_shader_64bit_indexing (110, NEVER),
    EXT_shader_8bit_storage (110, NEVER),
    EXT_shader_atomic_float (110, NEVER),
    EXT_shader_atomic_float2 (110, NEVER),
    EXT_shader_atomic_int64 (110, NEVER),
    EXT_shader_explicit_arithmetic_types (110, NEVER),
    EXT_shader_explicit_arithmetic_types_float16 (110, NEVER),
    EXT_shader_explicit_arithmetic_types_float32 (110, NEVER),
    EXT_shader_explicit_arithmetic_types_float64 (110, NEVER),
    EXT_shader_explicit_arithmetic_types_int16 (110, NEVER),
    EXT_shader_explicit_arithmetic_types_int32 (110, NEVER),
    EXT_shader_explicit_arithmetic_types_int64 (110, NEVER),
    EXT_shader_explicit_arithmetic_types_int8 (110, NEVER),
    EXT_shader_image_int64 (110, NEVER),
    EXT_shader_image_load_formatted (110, NEVER),
    EXT_shader_implicit_conversions (NEVER, 100),
    EXT_shader_integer_mix (110, 100),
    EXT_shader_invocation_reorder (110, NEVER),
    EXT_shader_io_blocks (NEVER, 100),
    EXT_shader_non_constant_global_initializers (110, 100),
    EXT_shader_quad_control (110, NEVER),
    EXT_shader_realtime_clock (110, NEVER),
    EXT_shader_subgroup_extended_types_float16 (110, NEVER),
    EXT_shader_subgroup_extended_types_int16 (110, NEVER),
    EXT_shader_subgroup_extended_types_int64 (110, NEVER),
    EXT_shader_subgroup_extended_types_int8 (110, NEVER),
    EXT_shader_texture_lod (NEVER, 100),
    EXT_shader_tile_image (NEVER, NEVER),
    EXT_shadow_samplers (NEVER, 100),
    EXT_shared_memory_block (110, NEVER),
    EXT_spec_constant_composites (110, NEVER),
    EXT_spirv_intrinsics (110, NEVER),
    EXT_split_barrier (110, 100),
    EXT_structured_descriptor_heap (110, 100),
    EXT_subgroup_uniform_control_flow (140, 310),
    EXT_terminate_invocation (110, 100),
    EXT_tessellation_point_size (NEVER, 100),
    EXT_tessellation_shader (NEVER, 100),
    EXT_texture_array (110, NEVER),
    EXT_texture_buffer (NEVER, 100),
    EXT_texture_cube_map_array (NEVER, 100),
    EXT_texture_offset_non_const (130, 300),
    EXT_texture_shadow_lod (NEVER, NEVER),
    EXT_uniform_buffer_unsized_array (110, NEVER),
    GOOGLE_cpp_style_line_directive (110, 100),
    GOOGLE_include_directive (110, 100),
    INTEL_shader_integer_functions2 (110, NEVER),
    KHR_blend_equation_advanced (110, 100),
    KHR_compute_shader_derivatives (110, NEVER),
    KHR_cooperative_matrix (110, NEVER),
    KHR_memory_scope_semantics (NEVER, NEVER),
    KHR_shader_subgroup_arithmetic (110, NEVER),
    KHR_shader_subgroup_ballot (110, NEVER),
    KHR_shader_subgroup_basic (110, NEVER),
    KHR_shader_subgroup_clustered (110, NEVER),
    KHR_shader_subgroup_quad (110, NEVER),
    KHR_shader_subgroup_rotate (NEVER, NEVER),
    KHR_shader_subgroup_shuffle (110, NEVER),
    KHR_shader_subgroup_shuffle_relative (110, NEVER),
    KHR_shader_subgroup_vote (110, NEVER),
    NVX_multiview_per_view_attributes (NEVER, NEVER),
    NV_cluster_acceleration_structure (NEVER, NEVER),
    NV_compute_shader_derivatives (110, NEVER),
    NV_conservative_raster_underestimation (110, NEVER),
    NV_cooperative_matrix (110, NEVER),
    NV_cooperative_matrix2 (110, NEVER),
    NV_cooperative_matrix_decode_vector (110, NEVER),
    NV_cooperative_vector (NEVER, NEVER),
    NV_displacement_micromap (NEVER, NEVER),
    NV_explicit_typecast (110, NEVER),
    NV_fragment_shader_barycentric (110, NEVER),
    NV_geometry_shader_passthrough (110, NEVER),
    NV_gpu_shader5 (110, NEVER),
    NV_integer_cooperative_matrix (110, NEVER),
    NV_linear_swept_spheres (NEVER, NEVER),
    NV_mesh_shader (110, NEVER),
    NV_push_constant_bank (NEVER, NEVER),
    NV_ray_tracing (110, NEVER),
    NV_ray_tracing_motion_blur (110, NEVER),
    NV_sample_mask_override_coverage (110, NEVER),
    NV_shader_atomic_fp16_vector (NEVER, NEVER),
    NV_shader_atomic_int64 (110, NEVER),
    NV_shader_invocation_reorder (110, NEVER),
    NV_shader_noperspective_interpolation (NEVER, 300),
    NV_shader_sm_builtins (140, 310),
    NV_shader_subgroup_partitioned (110, NEVER),
    NV_shader_texture_footprint (110, NEVER),
    NV_shading_rate_image (110, NEVER),
    NV_stereo_view_rendering (NEVER, NEVER),
    NV_viewport_array2 (110, NEVER),
    OES_EGL_image_external (NEVER, 100),
    OES_EGL_image_external_essl3 (NEVER, 100),
    OES_geometry_point_size (NEVER, 100),
    OES_geometry_shader (NEVER, 100),
    OES_gpu_shader5 (NEVER, 100),
    OES_primitive_bounding_box (NEVER, 100),
    OES_sample_variables (NEVER, 100),
    OES_shader_image_atomic (NEVER, 100),
    OES_shader_io_blocks (NEVER, 100),
    OES_shader_multisample_interpolation (NEVER, 100),
    OES_standard_derivatives (NEVER, 100),
    OES_tessellation_point_size (NEVER, 100),
    OES_tessellation_shader (NEVER, 100),
    OES_texture_3D (NEVER, 100),
    OES_texture_buffer (NEVER, 100),
    OES_texture_cube_map_array (NEVER, 100),
    OES_texture_storage_multisample_2d_array (NEVER, 100),
    OVR_multiview (330, 300),
    OVR_multiview2 (330, 300),
    QCOM_cooperative_matrix_conversion (110, 100),
    QCOM_image_processing (110, 100),
    QCOM_image_processing2 (110, 100),
    QCOM_image_processing3 (110, 100),
    QCOM_multiple_wait_queues (110, 100),
    QCOM_tile_shading (110, 100),
}

impl Extension {
    /// The extension with this name, `GL_` included.
    pub fn from_name(name: &str) -> Option<Self> {
        let position = Self::ALL.binary_search_by(|extension| extension.name().cmp(name)).ok()?;
        Some(Self::ALL[position])
    }

    /// Whether the preprocessor defines the extension's name as `1`.
    pub fn has_macro(self, dialect: Dialect) -> bool {
        let (desktop, es) = self.macro_versions();
        let refused = self == Self::ARB_bindless_texture && dialect.client != Client::OpenGl;
        !refused && dialect.at_least(desktop, es)
    }

    /// The extensions that follow this one's behaviour.
    pub fn implies(self) -> &'static [Self] {
        use Extension::*;
        match self {
            ANDROID_extension_pack_es31a => &[
                EXT_geometry_shader,
                EXT_gpu_shader5,
                EXT_primitive_bounding_box,
                EXT_shader_io_blocks,
                EXT_tessellation_shader,
                EXT_texture_buffer,
                EXT_texture_cube_map_array,
                KHR_blend_equation_advanced,
                OES_sample_variables,
                OES_shader_image_atomic,
                OES_shader_multisample_interpolation,
                OES_texture_storage_multisample_2d_array,
            ],
            ARB_shading_language_include | GOOGLE_include_directive => {
                &[GOOGLE_cpp_style_line_directive]
            }
            EXT_buffer_reference2 | EXT_buffer_reference_uvec2 => &[EXT_buffer_reference],
            EXT_geometry_shader | EXT_tessellation_shader => &[EXT_shader_io_blocks],
            OES_geometry_shader | OES_tessellation_shader => &[OES_shader_io_blocks],
            EXT_shader_subgroup_extended_types_float16 => {
                &[EXT_shader_explicit_arithmetic_types_float16]
            }
            EXT_shader_subgroup_extended_types_int8 => &[EXT_shader_explicit_arithmetic_types_int8],
            EXT_shader_subgroup_extended_types_int16 => {
                &[EXT_shader_explicit_arithmetic_types_int16]
            }
            EXT_shader_subgroup_extended_types_int64 => {
                &[EXT_shader_explicit_arithmetic_types_int64]
            }
            KHR_shader_subgroup_arithmetic
            | KHR_shader_subgroup_ballot
            | KHR_shader_subgroup_clustered
            | KHR_shader_subgroup_quad
            | KHR_shader_subgroup_shuffle
            | KHR_shader_subgroup_shuffle_relative
            | KHR_shader_subgroup_vote
            | NV_shader_subgroup_partitioned => &[KHR_shader_subgroup_basic],
            NV_cooperative_matrix2 => &[KHR_cooperative_matrix],
            NV_integer_cooperative_matrix => &[NV_cooperative_matrix],
            _ => &[],
        }
    }
}

/// A set of extensions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ExtensionSet([u64; Extension::ALL.len().div_ceil(64)]);

impl ExtensionSet {
    /// Whether `extension` is in the set.
    pub fn contains(&self, extension: Extension) -> bool {
        self.0[extension as usize / 64] & (1 << (extension as usize % 64)) != 0
    }

    /// Adds `extension` if `present`, and otherwise removes it.
    pub fn set(&mut self, extension: Extension, present: bool) {
        let (word, bit) = (&mut self.0[extension as usize / 64], 1 << (extension as usize % 64));
        *word = if present { *word | bit } else { *word & !bit };
    }

    /// The members, sorted by name.
    pub fn iter(&self) -> impl Iterator<Item = Extension> + use<> {
        let set = *self;
        Extension::ALL.iter().copied().filter(move |&extension| set.contains(extension))
    }
}

#[cfg(test)]
mod tests {
    use super::Extension;

    #[test]
    fn every_extension_is_found_by_its_name() {
        for &extension in Extension::ALL {
            assert_eq!(Extension::from_name(extension.name()), Some(extension));
        }
        assert_eq!(Extension::from_name("GL_EXT_imaginary"), None);
    }
}
