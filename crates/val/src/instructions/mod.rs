//! One check per opcode.

mod compute;
mod control;
mod declarations;
mod extended;
mod functions;

pub use declarations::{check_types_are_unique, check_variable_counts};
pub use extended::check_source_positions;
use spirula_grammar::{Class, Op};

use crate::check::{Check, Site};

/// Checks an instruction whose ids are known to be defined.
#[inline]
pub fn check(site: &Site) -> Check {
    compute::narrow::check(site)?;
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
        op => match op.class() {
            Class::TypeDeclaration => declarations::types::check(site),
            Class::ConstantCreation => declarations::constants::check(site),
            Class::Arithmetic => compute::arithmetic::check(site),
            Class::Bit => compute::bitwise::check(site),
            Class::RelationalAndLogical => compute::logical::check(site),
            Class::Conversion => compute::conversion::check(site),
            Class::Composite => compute::composite::check(site),
            Class::ControlFlow => control::check(site),
            _ => Ok(()),
        },
    }
}
