//! `spirula val`.

use std::path::PathBuf;

use spirula_asm::AssembleOptions;
use spirula_base::{Diagnostic, Source, decode_text};
use spirula_spirv::TargetEnv;
use spirula_val::{Options, Validator};

use crate::batch;
use crate::exit::Exit;
use crate::files::input::Input;
use crate::files::module_file;
use crate::report::ReportOptions;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  spirula val --target-env vulkan1.3 shader.spv\n  \
                        spirula val --format json --scalar-block-layout build/shaders/")]
pub struct Arguments {
    /// Modules, `.spvasm` files, folders of either, or `-` for standard input
    #[arg(value_name = "PATH", default_value = "-")]
    paths: Vec<PathBuf>,
    /// The environment whose rules hold, such as `vulkan1.3`, `opencl2.2` or `spv1.4`
    #[arg(long, value_name = "ENV", default_value = "spv1.6")]
    target_env: TargetEnv,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    report: ReportOptions,
}

// The flags of spirv-val that relax rules or change limits.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "Validation")]
pub struct Flags {
    /// Let variables hold pointers, and functions return them, under logical addressing
    #[arg(long)]
    relax_logical_pointer: bool,
    /// Use the layout of VK_KHR_relaxed_block_layout, as Vulkan 1.1 and later always do
    #[arg(long)]
    relax_block_layout: bool,
    /// Use the layout of VK_KHR_uniform_buffer_standard_layout for uniform buffers
    #[arg(long)]
    uniform_buffer_standard_layout: bool,
    /// Use the layout of VK_EXT_scalar_block_layout
    #[arg(long)]
    scalar_block_layout: bool,
    /// Use the scalar layout for blocks in workgroup memory
    #[arg(long)]
    workgroup_scalar_block_layout: bool,
    /// Check no block layout
    #[arg(long)]
    skip_block_layout: bool,
    /// Let a struct be stored to another struct type with the same members and layout
    #[arg(long)]
    relax_struct_store: bool,
    /// Allow LocalSizeId before Vulkan 1.3
    #[arg(long)]
    allow_localsizeid: bool,
    /// Allow the Offset image operand on every sampling instruction under Vulkan
    #[arg(long)]
    allow_offset_texture_operand: bool,
    /// Allow bit-field instructions on integers of other than 32 bits under Vulkan
    #[arg(long)]
    allow_vulkan_32_bit_bitwise: bool,
    /// Allow what HLSL front ends emit before legalization
    #[arg(long)]
    before_hlsl_legalization: bool,
    /// The most members of a struct [default: 16383]
    #[arg(long, value_name = "N")]
    max_struct_members: Option<u32>,
    /// The deepest nesting of structs [default: 255]
    #[arg(long, value_name = "N")]
    max_struct_depth: Option<u32>,
    /// The most variables of a function [default: 524287]
    #[arg(long, value_name = "N")]
    max_local_variables: Option<u32>,
    /// The most global variables [default: 65535]
    #[arg(long, value_name = "N")]
    max_global_variables: Option<u32>,
    /// The most cases of a switch [default: 16383]
    #[arg(long, value_name = "N")]
    max_switch_branches: Option<u32>,
    /// The most parameters of a function [default: 255]
    #[arg(long, value_name = "N")]
    max_function_args: Option<u32>,
    /// The deepest nesting of control flow [default: 1023]
    #[arg(long, value_name = "N")]
    max_control_flow_nesting_depth: Option<u32>,
    /// The most indices of an access chain [default: 255]
    #[arg(long, value_name = "N")]
    max_access_chain_indexes: Option<u32>,
    /// The highest id bound [default: 4194303]
    #[arg(long, value_name = "N")]
    max_id_bound: Option<u32>,
}

impl Flags {
    pub fn options(&self, target_env: TargetEnv) -> Options {
        let mut options = Options::new(target_env);
        options.relax_logical_pointer = self.relax_logical_pointer;
        options.relax_block_layout = self.relax_block_layout;
        options.uniform_buffer_standard_layout = self.uniform_buffer_standard_layout;
        options.scalar_block_layout = self.scalar_block_layout;
        options.workgroup_scalar_block_layout = self.workgroup_scalar_block_layout;
        options.skip_block_layout = self.skip_block_layout;
        options.relax_struct_store = self.relax_struct_store;
        options.allow_local_size_id = self.allow_localsizeid;
        options.allow_offset_texture_operand = self.allow_offset_texture_operand;
        options.allow_vulkan_32_bit_bitwise = self.allow_vulkan_32_bit_bitwise;
        options.before_hlsl_legalization = self.before_hlsl_legalization;
        let limits = &mut options.limits;
        for (limit, given) in [
            (&mut limits.struct_members, self.max_struct_members),
            (&mut limits.struct_depth, self.max_struct_depth),
            (&mut limits.local_variables, self.max_local_variables),
            (&mut limits.global_variables, self.max_global_variables),
            (&mut limits.switch_branches, self.max_switch_branches),
            (&mut limits.function_args, self.max_function_args),
            (&mut limits.control_flow_nesting_depth, self.max_control_flow_nesting_depth),
            (&mut limits.access_chain_indexes, self.max_access_chain_indexes),
            (&mut limits.id_bound, self.max_id_bound),
        ] {
            *limit = given.unwrap_or(*limit);
        }
        options
    }
}

pub fn run(arguments: &Arguments) -> Exit {
    let options = arguments.flags.options(arguments.target_env);
    let inputs = Input::expand(&arguments.paths, |extension| matches!(extension, "spv" | "spvasm"));
    batch::run(&inputs, &arguments.report, |validator, input, contents| {
        validate(validator, input, contents, &options).into()
    })
}

/// Validates a module, or assembly if the input's name says so.
pub fn validate(
    validator: &mut Validator,
    input: &Input,
    contents: &[u8],
    options: &Options,
) -> Vec<Diagnostic> {
    if input.extension() == "spvasm" {
        return validate_assembly(&Source::new(input.name(), decode_text(contents)), options);
    }
    match module_file::words(contents) {
        Ok(words) => validator.validate(&words, options),
        Err(refusal) => refusal,
    }
}

/// Validates the module that a text assembles to, and points into that text.
pub fn validate_assembly(source: &Source, options: &Options) -> Vec<Diagnostic> {
    let mut assemble = AssembleOptions::default();
    assemble.target_env = Some(options.target_env);
    match spirula_asm::assemble_with_map(source, &assemble) {
        Ok((words, map)) => {
            let mut diagnostics = spirula_val::validate_with_names(&words, options, map.names());
            map.locate(&mut diagnostics);
            diagnostics
        }
        Err(diagnostics) => diagnostics,
    }
}
