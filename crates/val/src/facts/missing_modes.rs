//! Which functions are reached by an entry point without a mode that some instructions need.

use spirula_base::IndexVec;
use spirula_grammar::ExecutionMode;

use super::{EntryPoint, Facts, FunctionId, Models};

/// Something that one of several execution modes provides.
#[derive(Debug, Clone, Copy)]
pub enum ModeNeed {
    DerivativeGroup,
    Interlock,
}

impl ModeNeed {
    pub const fn modes(self) -> &'static [ExecutionMode] {
        match self {
            Self::DerivativeGroup => {
                &[ExecutionMode::DerivativeGroupQuadsKHR, ExecutionMode::DerivativeGroupLinearKHR]
            }
            Self::Interlock => &[
                ExecutionMode::PixelInterlockOrderedEXT,
                ExecutionMode::PixelInterlockUnorderedEXT,
                ExecutionMode::SampleInterlockOrderedEXT,
                ExecutionMode::SampleInterlockUnorderedEXT,
                ExecutionMode::ShadingRateInterlockOrderedEXT,
                ExecutionMode::ShadingRateInterlockUnorderedEXT,
            ],
        }
    }

    pub fn is_unmet_by(self, entry: &EntryPoint) -> bool {
        let is_implicit =
            matches!(self, Self::DerivativeGroup) && Models::FRAGMENT.contains(entry.model);
        !is_implicit && !self.modes().iter().any(|&mode| entry.has_mode(mode))
    }

    fn bit(self) -> u32 {
        1 << self as u32
    }
}

pub struct MissingModes(IndexVec<FunctionId, u32>);

impl MissingModes {
    pub fn of(facts: &Facts) -> Self {
        let needs = [ModeNeed::DerivativeGroup, ModeNeed::Interlock];
        Self(facts.spread(|entry| {
            needs.iter().filter(|need| need.is_unmet_by(entry)).map(|need| need.bit()).sum()
        }))
    }

    pub fn is_unmet(&self, need: ModeNeed, function: FunctionId) -> bool {
        self.0[function] & need.bit() != 0
    }
}
