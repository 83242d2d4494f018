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
use spirula_grammar::{Class, Op};
pub use tensor::graph::check_graphs;

use crate::check::{Check, Site};

/// Checks an instruction whose ids are known to be defined.
#[inline]
pub fn check(site: &Site) -> Check {
    compute::narrow::check(site)?;
    dispatch(site)?;
    memory::logical::check(site)
}

#[inline]
fn dispatch(site: &Site) -> Check {
    match site.op {
        Op::Capability => declarations::capabilities::check(site),
        Op::Extension => declarations::extensions::check(site),
        Op::ExtInstImport => extended::check_import(site),
        Op::ExtInst | Op::ExtInstWithForwardRefsKHR => extended::check(site),
        Op::MemberName | Op::Line => declarations::debug::check(site),
        Op::Undef | Op::PoisonKHR => declarations::constants::check_undefined(site),
        Op::Function | Op::FunctionCall => functions::check(site),
        Op::Return | Op::ReturnValue => functions::check_return(site),
        Op::AssumeTrueKHR | Op::ExpectKHR | Op::FreezeKHR | Op::SizeOf => {
            compute::logical::check(site)
        }
        Op::TypeImage | Op::TypeSampledImage | Op::SamplerImageAddressingModeNV => {
            image::check(site)
        }
        Op::TypeBufferEXT | Op::LifetimeStart | Op::LifetimeStop => memory::check(site),
        Op::TypeTensorARM => tensor::check(site),
        Op::TypeGraphARM => tensor::graph::check(site),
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
        | Op::CompositeExtractCoopMatQCOM => cooperative::check(site),
        Op::DemoteToHelperInvocation
        | Op::IsHelperInvocationEXT
        | Op::BeginInvocationInterlockEXT
        | Op::EndInvocationInterlockEXT => stages::check_fragment(site),
        Op::EmitMeshTasksEXT => stages::check_emit_tasks(site),
        Op::SetMeshOutputsEXT => stages::check_mesh_outputs(site),
        Op::ReadClockKHR => stages::check_clock(site),
        op => match op.class() {
            Class::Memory => memory::check(site),
            Class::Image => image::check(site),
            Class::Atomic => sync::atomic::check(site),
            Class::Barrier => sync::barrier::check(site),
            Class::Derivative => stages::check_derivative(site),
            Class::Primitive => stages::check_primitive(site),
            Class::NonUniform => group::non_uniform::check(site),
            Class::Group => group::uniform::check(site),
            Class::Pipe => group::pipe::check(site),
            Class::DeviceSideEnqueue => group::enqueue::check(site),
            Class::Tensor => tensor::check(site),
            Class::Graph => tensor::graph::check(site),
            Class::Unclassified => ray::check(site).and_then(|()| cooperative::check(site)),
            Class::TypeDeclaration => declarations::types::check(site),
            Class::ConstantCreation => declarations::constants::check(site),
            Class::Arithmetic => compute::arithmetic::check(site),
            Class::Bit => compute::bitwise::check(site),
            Class::RelationalAndLogical => compute::logical::check(site),
            Class::Conversion => compute::conversion::check(site),
            Class::Composite => compute::composite::check(site),
            Class::ControlFlow => control::check(site),
            Class::Annotation | Class::ModeSetting => crate::module::check_instruction(site),
            _ => Ok(()),
        },
    }
}
