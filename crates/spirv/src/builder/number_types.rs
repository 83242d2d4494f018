//! The capabilities of number types.
//!
//! An 8- or 16-bit number that is only loaded, stored and converted needs a capability for its
//! storage class. Any other use needs one for arithmetic, which fewer devices have.

use spirula_grammar::{Capability, Decoration, FPEncoding, Op, StorageClass};

use super::{Builder, Emitted, Section};
use crate::Id;

bitflags::bitflags! {
    /// What a type is made of, or the type of a value.
    #[derive(Clone, Copy, Default, PartialEq)]
    struct Holds: u8 {
        const INT_8 = 1;
        const INT_16 = 1 << 1;
        const FLOAT_16 = 1 << 2;
        const BFLOAT_16 = 1 << 3;
        /// It is a struct or an array.
        const AGGREGATE = 1 << 5;
        const BLOCK = 1 << 6;
        const BUFFER_BLOCK = 1 << 7;
        const BITS_16 = Self::INT_16.bits() | Self::FLOAT_16.bits() | Self::BFLOAT_16.bits();
        const NARROW = Self::INT_8.bits() | Self::BITS_16.bits();
    }
}

struct Survey {
    /// By id. A pointer holds nothing.
    holds: Vec<Holds>,
    /// By pointer type. An address counts as storage wherever it is, and so has no entry.
    pointee: Vec<Holds>,
    declared: Holds,
    stored: Holds,
    computed: Holds,
    capabilities: Vec<Capability>,
}

impl Builder {
    pub(super) fn declare_number_type_needs(&mut self) {
        let globals = &self.sections[Section::Globals as usize];
        let numbers: Vec<_> = globals.iter().filter_map(number).collect();
        if numbers.iter().any(|(holds, _)| !holds.is_empty()) {
            self.survey().into_iter().for_each(|capability| self.capability(capability));
        }
        numbers.iter().filter_map(|it| it.1).for_each(|capability| self.capability(capability));
    }

    fn survey(&self) -> Vec<Capability> {
        let (none, bound) = (Holds::empty(), self.bound as usize);
        let mut survey = Survey {
            holds: vec![none; bound],
            pointee: vec![none; bound],
            declared: none,
            stored: none,
            computed: none,
            capabilities: Vec::new(),
        };
        for annotation in self.sections[Section::Annotations as usize].iter() {
            if let (Op::Decorate, &[_, target, decoration]) = (annotation.op(), annotation.words) {
                survey.holds[target as usize] |= match Decoration(decoration) {
                    Decoration::Block => Holds::BLOCK,
                    Decoration::BufferBlock => Holds::BUFFER_BLOCK,
                    _ => none,
                };
            }
        }
        self.sections[Section::Globals as usize].iter().for_each(|it| survey.visit_global(it));
        for section in [Section::Declarations, Section::Functions] {
            self.sections[section as usize].iter().for_each(|it| survey.visit_value(it));
        }

        let arithmetic = survey.computed | (survey.declared - survey.stored);
        let table = [
            (Holds::INT_8, Capability::Int8),
            (Holds::INT_16, Capability::Int16),
            (Holds::FLOAT_16, Capability::Float16),
        ];
        let needed = table.into_iter().filter(|&(holds, _)| arithmetic.contains(holds));
        survey.capabilities.extend(needed.map(|(_, capability)| capability));
        survey.capabilities
    }
}

/// For a number type: how it is narrow, and what it needs whatever its use.
fn number(instruction: Emitted<'_>) -> Option<(Holds, Option<Capability>)> {
    Some(match (instruction.op(), instruction.words.get(2..)?) {
        (Op::TypeInt, [8, _]) => (Holds::INT_8, None),
        (Op::TypeInt, [16, _]) => (Holds::INT_16, None),
        (Op::TypeInt, [64, _]) => (Holds::empty(), Some(Capability::Int64)),
        (Op::TypeFloat, [16]) => (Holds::FLOAT_16, None),
        (Op::TypeFloat, [64]) => (Holds::empty(), Some(Capability::Float64)),
        (Op::TypeFloat, &[16, encoding]) if FPEncoding(encoding) == FPEncoding::BFloat16KHR => {
            (Holds::BFLOAT_16, None)
        }
        _ => return None,
    })
}

impl Survey {
    fn of(&self, ids: impl Iterator<Item = Id>) -> Holds {
        ids.fold(Holds::empty(), |all, id| all | self.holds[id.0 as usize])
    }

    fn visit_global(&mut self, instruction: Emitted<'_>) {
        let (None, Some(Id(result))) = (instruction.result_type(), instruction.result()) else {
            return self.visit_value(instruction);
        };
        let parts = self.of(instruction.uses());
        let holds = match instruction.op() {
            Op::TypeVector | Op::TypeMatrix => parts,
            Op::TypeArray | Op::TypeRuntimeArray => parts | Holds::AGGREGATE,
            Op::TypeStruct => parts & Holds::NARROW | Holds::AGGREGATE,
            Op::TypePointer => {
                match StorageClass(instruction.words[2]) {
                    class @ StorageClass::PhysicalStorageBuffer => self.store(class, parts),
                    _ => self.pointee[result as usize] = parts,
                }
                return;
            }
            Op::TypeInt | Op::TypeFloat => number(instruction).map_or(parts, |(holds, _)| holds),
            _ => return self.computed |= parts,
        };
        self.declared |= holds;
        self.holds[result as usize] |= holds;
    }

    fn visit_value(&mut self, instruction: Emitted<'_>) {
        let used = self.of(instruction.uses());
        if let (Some(Id(ty)), Some(Id(result))) = (instruction.result_type(), instruction.result())
        {
            self.holds[result as usize] = self.holds[ty as usize];
            match instruction.op() {
                Op::Variable => {
                    self.store(StorageClass(instruction.words[3]), self.pointee[ty as usize]);
                }
                Op::FunctionParameter => self.computed |= self.pointee[ty as usize],
                _ => {}
            }
        }
        match instruction.op() {
            Op::Load | Op::Store | Op::CopyObject if !used.contains(Holds::AGGREGATE) => {}
            Op::FConvert | Op::SConvert | Op::UConvert => {}
            _ => self.computed |= used,
        }
    }

    fn store(&mut self, class: StorageClass, holds: Holds) {
        use Capability as C;
        let (for_8, for_16) = match class {
            StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer => {
                (Some(C::StorageBuffer8BitAccess), C::StorageBuffer16BitAccess)
            }
            StorageClass::Uniform if holds.contains(Holds::BUFFER_BLOCK) => {
                (Some(C::UniformAndStorageBuffer8BitAccess), C::StorageBuffer16BitAccess)
            }
            StorageClass::Uniform => {
                (Some(C::UniformAndStorageBuffer8BitAccess), C::UniformAndStorageBuffer16BitAccess)
            }
            StorageClass::PushConstant => (Some(C::StoragePushConstant8), C::StoragePushConstant16),
            StorageClass::Input | StorageClass::Output => (None, C::StorageInputOutput16),
            StorageClass::Workgroup if holds.contains(Holds::BLOCK) => (
                Some(C::WorkgroupMemoryExplicitLayout8BitAccessKHR),
                C::WorkgroupMemoryExplicitLayout16BitAccessKHR,
            ),
            _ => return self.computed |= holds,
        };
        for (width, capability) in [(Holds::INT_8, for_8), (Holds::BITS_16, Some(for_16))] {
            match capability {
                Some(capability) if holds.intersects(width) => {
                    self.stored |= holds & width;
                    self.capabilities.push(capability);
                }
                _ => self.computed |= holds & width,
            }
        }
    }
}
