//! What a caller can choose.

use spirula_spirv::TargetEnv;

/// The environment to validate for, and the rules to relax.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The environment whose rules hold.
    pub target_env: TargetEnv,
    /// The largest sizes to accept.
    pub limits: Limits,
    /// Let variables hold pointers, and functions return them, under logical addressing.
    pub relax_logical_pointer: bool,
    /// Use the layout of `VK_KHR_relaxed_block_layout`. From Vulkan 1.1 on, it is always used.
    pub relax_block_layout: bool,
    /// Use the layout of `VK_KHR_uniform_buffer_standard_layout` for uniform buffers.
    pub uniform_buffer_standard_layout: bool,
    /// Use the layout of `VK_EXT_scalar_block_layout`.
    pub scalar_block_layout: bool,
    /// Use the scalar layout for blocks in workgroup memory.
    pub workgroup_scalar_block_layout: bool,
    /// Check no block layout.
    pub skip_block_layout: bool,
    /// Let a struct be stored to another struct type with the same members and layout.
    pub relax_struct_store: bool,
    /// Allow `LocalSizeId` before Vulkan 1.3.
    pub allow_local_size_id: bool,
    /// Allow the `Offset` image operand on every sampling instruction under Vulkan.
    pub allow_offset_texture_operand: bool,
    /// Allow bit-field instructions on integers of other than 32 bits under Vulkan.
    pub allow_vulkan_32_bit_bitwise: bool,
    /// Allow what HLSL front ends emit before legalization. Implies `relax_logical_pointer`.
    pub before_hlsl_legalization: bool,
}

impl Options {
    /// The rules of an environment, none of them relaxed.
    pub fn new(target_env: TargetEnv) -> Self {
        Self { target_env, ..Self::default() }
    }

    /// The rules of an environment, for a device that has every optional feature.
    pub fn with_all_features(target_env: TargetEnv) -> Self {
        Self {
            relax_block_layout: true,
            uniform_buffer_standard_layout: true,
            scalar_block_layout: true,
            workgroup_scalar_block_layout: true,
            allow_local_size_id: true,
            allow_offset_texture_operand: true,
            allow_vulkan_32_bit_bitwise: true,
            ..Self::new(target_env)
        }
    }

    pub(crate) fn relaxes_logical_pointers(&self) -> bool {
        self.relax_logical_pointer || self.before_hlsl_legalization
    }
}

/// The largest sizes to accept. The defaults are SPIR-V's universal limits.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Members of one struct.
    pub struct_members: u32,
    /// Structs within structs.
    pub struct_depth: u32,
    /// Variables of one function.
    pub local_variables: u32,
    /// Variables outside functions.
    pub global_variables: u32,
    /// Cases of one `OpSwitch`.
    pub switch_branches: u32,
    /// Parameters of one function.
    pub function_args: u32,
    /// Structured constructs within each other.
    pub control_flow_nesting_depth: u32,
    /// Indices of one access chain.
    pub access_chain_indexes: u32,
    /// The bound in the header.
    pub id_bound: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            struct_members: 16_383,
            struct_depth: 255,
            local_variables: 524_287,
            global_variables: 65_535,
            switch_branches: 16_383,
            function_args: 255,
            control_flow_nesting_depth: 1_023,
            access_chain_indexes: 255,
            id_bound: 4_194_303,
        }
    }
}
