//! Finds the capabilities and extensions that a finished module needs.

use spirula_grammar::{
    Availability, Capability, CapabilitySet, Category, Enum, Extension, OperandKind,
};

use super::{Builder, Code, Section};
use crate::Version;
use crate::binary::string;

impl Builder {
    /// Declares what the grammar demands for each opcode and enumerant, and what the module's use
    /// of number types demands. Where one of several capabilities or extensions will do, one that
    /// is declared already is enough; so declare the one that you prefer before.
    pub fn declare_needs(&mut self) {
        self.declare_number_type_needs();
        let mut needs = collect(&self.sections);
        // What leaves no choice goes first, as it may settle what does.
        needs.sort_by_key(|need| need.capabilities().len());

        let mut declared = CapabilitySet::default();
        self.capabilities.iter().for_each(|&capability| declared.declare(capability));
        for need in &needs {
            let choices = need.capabilities();
            if !declared.contains_any(choices)
                && let Some(&best) = choices.iter().min_by_key(|&&it| implies_kernel(it))
            {
                declared.declare(best);
                self.capability(best);
            }
        }

        // This capability borrows the opcodes of other extensions, and needs none of those.
        needs.retain(|need| {
            let enablers = need.capabilities().iter().filter(|&&it| self.has_capability(it));
            !enablers.eq([&Capability::AtomicFloat16VectorNV])
        });
        let info = |capability: &Capability| Some(&capability.info()?.availability);
        needs.extend(self.capabilities.iter().filter_map(info));
        needs.retain(|need| need.version.is_none_or(|since| self.version < since));
        needs.sort_by_key(|need| need.extensions().len());
        needs.iter().for_each(|need| self.declare_one_of(need.extensions()));

        let is_non_semantic = |words: &[u32]| string(words).starts_with("NonSemantic.");
        if self.version < Version::V1_6
            && self.section(Section::Imports).iter().any(|it| is_non_semantic(&it.words[2..]))
        {
            self.extension(Extension::SPV_KHR_non_semantic_info);
        }
    }

    /// Declares the most widely supported of `choices`, unless one is declared.
    fn declare_one_of(&mut self, choices: &[Extension]) {
        let is_declared = |it: &Extension| self.extensions.iter().any(|name| name == it.name());
        let rank = |it: &&Extension| ["SPV_KHR", "SPV_EXT"].map(|by| !it.name().starts_with(by));
        if !choices.iter().any(is_declared)
            && let Some(&best) = choices.iter().min_by_key(rank)
        {
            self.extension(best);
        }
    }
}

/// A shader can have none of the capabilities of kernels. A kernel has declared that it is one.
fn implies_kernel(capability: Capability) -> bool {
    let implied = capability.info().map_or(&[][..], |info| info.availability.capabilities());
    capability == Capability::Kernel || implied.iter().any(|&it| implies_kernel(it))
}

/// What the opcodes and enumerants in `sections` ask for, if anything.
fn collect(sections: &[Code]) -> Vec<&'static Availability> {
    let mut needs: Vec<&Availability> = Vec::new();
    let mut add = |need: &'static Availability| {
        if !need.is_universal() && !needs.iter().any(|&known| std::ptr::eq(known, need)) {
            needs.push(need);
        }
    };
    let (mut ops, mut enumerants) = (Recent::new(), Recent::new());
    for code in sections {
        for op in code.ops().filter(|op| ops.is_new(op.0.into(), 0)) {
            op.info().into_iter().for_each(|info| add(&info.availability));
        }
        code.for_each_enumerant(|kind, word| {
            if enumerants.is_new(word, kind as u8) {
                each_enumerant(kind, word, &mut add);
            }
        });
    }
    needs
}

/// Some values that were met before. A module repeats few, so this saves most look-ups.
struct Recent([Option<(u16, u8)>; 256]);

impl Recent {
    fn new() -> Self {
        Self([None; 256])
    }

    /// Whether `value`, of this kind, may not have been met yet.
    #[inline]
    fn is_new(&mut self, value: u32, kind: u8) -> bool {
        let Ok(value) = u16::try_from(value) else { return true };
        let slot = (value as u8).wrapping_add(kind.wrapping_mul(37));
        self.0[usize::from(slot)].replace((value, kind)) != Some((value, kind))
    }
}

fn each_enumerant(kind: OperandKind, word: u32, add: &mut impl FnMut(&'static Availability)) {
    if kind.category() == Category::BitEnum {
        kind.bits(word).flatten().for_each(|bit| add(&bit.availability));
    } else if let Some(enumerant) = kind.enumerant(word) {
        add(&enumerant.availability);
    }
}
