//! One check per opcode.

mod compute;
mod control;
mod cooperative;
mod declarations;
mod extended;
mod functions;
mod group;
mod image;
mod memory;
mod ray;
mod stages;
pub mod sync;
mod tensor;

pub use declarations::types::is_descriptor;
pub use declarations::{check_types_are_unique, check_variable_counts};
pub use extended::check_source_positions;
pub use memory::check_variable_pointers;
pub use memory::logical::check as check_logical_pointers;
use spirula_grammar::{Class, Op, tabulated};
pub use tensor::graph::check_graphs;

use crate::check::{Check, Site};

/// Checks an instruction whose ids are known to be defined.
#[inline(always)]
pub fn check(site: &Site) -> Check {
    compute::narrow::check(site)?;
    tabulated!(checker(site.op) -> Checker)(site)
}

type Checker = fn(&Site) -> Check;

const fn checker(op: Op) -> Checker {
    match op {
        Op::Load => memory::check_load,
        Op::Store => memory::check_store,
        Op::AccessChain => memory::check_chain,
        Op::Capability => declarations::capabilities::check,
        Op::Extension => declarations::extensions::check,
        Op::ExtInstImport => extended::check_import,
        Op::ExtInst | Op::ExtInstWithForwardRefsKHR => extended::check,
        Op::MemberName | Op::Line => declarations::debug::check,
        Op::Undef | Op::PoisonKHR => declarations::constants::check_undefined,
        Op::Function | Op::FunctionCall => functions::check,
        Op::Return | Op::ReturnValue => functions::check_return,
        Op::AssumeTrueKHR | Op::ExpectKHR | Op::FreezeKHR | Op::SizeOf => compute::logical::check,
        Op::TypeImage | Op::TypeSampledImage | Op::SamplerImageAddressingModeNV => image::check,
        Op::TypeBufferEXT | Op::LifetimeStart | Op::LifetimeStop => memory::check,
        Op::ConstantPipeStorage => group::pipe::check,
        Op::TypeTensorARM => tensor::check,
        Op::TypeGraphARM => tensor::graph::check,
        Op::SDot
        | Op::UDot
        | Op::SUDot
        | Op::SDotAccSat
        | Op::UDotAccSat
        | Op::SUDotAccSat
        | Op::TypeTensorLayoutNV
        | Op::TypeTensorViewNV
        | Op::CooperativeMatrixLengthKHR
        | Op::CooperativeMatrixMulAddKHR
        | Op::CooperativeMatrixReduceNV
        | Op::CooperativeMatrixPerElementOpNV
        | Op::BitCastArrayQCOM
        | Op::ExtractSubArrayQCOM
        | Op::CompositeConstructCoopMatQCOM
        | Op::CompositeExtractCoopMatQCOM => cooperative::check,
        Op::DemoteToHelperInvocation
        | Op::IsHelperInvocationEXT
        | Op::BeginInvocationInterlockEXT
        | Op::EndInvocationInterlockEXT => stages::check_fragment,
        Op::EmitMeshTasksEXT => stages::check_emit_tasks,
        Op::SetMeshOutputsEXT => stages::check_mesh_outputs,
        Op::ReadClockKHR => stages::check_clock,
        op => match op.class() {
            Class::Memory => memory::check,
            Class::Image => image::check,
            Class::Atomic => sync::atomic::check,
            Class::Barrier => sync::barrier::check,
            Class::Derivative => stages::check_derivative,
            Class::Primitive => stages::check_primitive,
            Class::NonUniform => group::non_uniform::check,
            Class::Group => group::uniform::check,
            Class::Pipe => group::pipe::check,
            Class::DeviceSideEnqueue => group::enqueue::check,
            Class::Tensor => tensor::check,
            Class::Graph => tensor::graph::check,
            Class::Unclassified => |it| ray::check(it).and_then(|()| cooperative::check(it)),
            Class::TypeDeclaration => declarations::types::check,
            Class::ConstantCreation => declarations::constants::check,
            Class::Arithmetic => compute::arithmetic::check,
            Class::Bit => compute::bitwise::check,
            Class::RelationalAndLogical => compute::logical::check,
            Class::Conversion => compute::conversion::check,
            Class::Composite => compute::composite::check,
            Class::ControlFlow => control::check,
            Class::Annotation | Class::ModeSetting => crate::module::check_instruction,
            _ => |_| Ok(()),
        },
    }
}
