//! The SPIR-V grammar as static tables: opcodes, operand kinds, enumerants, extensions and
//! extended instruction sets.
//!
//! - [`Op`] and the enumerants, such as [`StorageClass`], are open newtypes with one constant per
//!   name and alias. Unknown values survive, and the constants work as patterns.
//! - The tables hold no pointers, so a process pays only for the pages that it reads.
//!
//! This crate is an implementation detail. Depend on `spirula` instead.

#![forbid(unsafe_code)]

mod availability;
mod enumerant_index;
mod extension;
mod generated;
mod instruction;
mod newtype;
mod operand;
mod pool;
mod small_values;
mod tabulated;
mod version;

pub use availability::{Availability, CapabilitySet};
pub use extension::ExtensionSet;
pub use generated::constants::*;
pub use instruction::{Class, Instruction, Op};
pub use newtype::Enum;
pub use operand::{Category, Enumerant, Operand, Quantifier};
pub use small_values::SmallValues;
pub use version::Version;

/// The vendor and tool behind the high half of a module's generator word.
pub fn generator_name(number: u16) -> Option<&'static str> {
    let row = generated::tables::GENERATORS.iter().find(|row| row.0 == number)?;
    Some(row.1.get())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_leads_back_to_its_row() {
        for op in Op::all() {
            assert_eq!(Op::from_name(op.info().unwrap().name()), Some(op));
        }
        for kind in OperandKind::ALL {
            for enumerant in kind.enumerants() {
                assert_eq!(kind.enumerant_named(enumerant.name()).unwrap().value, enumerant.value);
                assert_eq!(kind.enumerant(enumerant.value).unwrap().value, enumerant.value);
            }
        }
        for extension in Extension::ALL {
            assert_eq!(Extension::from_name(extension.name()), Some(extension));
        }
        for set in ExtInstSet::ALL {
            assert_eq!(ExtInstSet::from_name(set.name()), Some(set));
            assert_eq!(set.is_non_semantic(), set.name().starts_with("NonSemantic."));
        }
    }

    #[test]
    fn aliases_print_as_the_main_name() {
        assert_eq!(Op::from_name("OpSDotKHR").unwrap().to_string(), "OpSDot");
        assert_eq!(StorageClass::PhysicalStorageBufferEXT.to_string(), "PhysicalStorageBuffer");
        assert_eq!(
            (MemoryAccess::Volatile | MemoryAccess::Aligned).to_string(),
            "Volatile|Aligned"
        );
    }

    #[test]
    fn a_capability_brings_those_that_it_implies() {
        let mut set = CapabilitySet::default();
        set.declare(Capability::Geometry);
        let all: Vec<_> = set.iter().collect();
        assert_eq!(all, [Capability::Matrix, Capability::Shader, Capability::Geometry]);
    }
}
