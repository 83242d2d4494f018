//! What a module must declare to use an instruction or an enumerant.

use std::fmt;

use crate::generated::tables::{CAPABILITIES, EXTENSIONS};
use crate::pool::Run;
use crate::{Capability, Enum, Extension, Version};

/// The versions, extensions and capabilities that enable an instruction or an enumerant.
#[derive(Debug, Clone, Copy)]
pub struct Availability {
    /// The first version that has it without an extension, if any does.
    pub version: Option<Version>,
    /// The last version that has it, if it was removed.
    pub last_version: Option<Version>,
    capabilities: Run,
    extensions: Run,
}

impl Availability {
    pub(crate) const fn new(
        version: Option<Version>,
        last_version: Option<Version>,
        capabilities: Run,
        extensions: Run,
    ) -> Self {
        Self { version, last_version, capabilities, extensions }
    }

    /// The capabilities of which one is needed. For a capability: those that it implies.
    #[inline]
    pub const fn capabilities(&self) -> &'static [Capability] {
        self.capabilities.of(&CAPABILITIES)
    }

    /// The extensions of which one is needed before [`version`](Self::version).
    #[inline]
    pub const fn extensions(&self) -> &'static [Extension] {
        self.extensions.of(&EXTENSIONS)
    }

    /// Whether every module may use it.
    #[inline]
    pub const fn is_universal(&self) -> bool {
        matches!(self.version, Some(Version::V1_0))
            && self.last_version.is_none()
            && self.capabilities.1 == 0
            && self.extensions.1 == 0
    }
}

/// A set of the capabilities that the grammar knows.
#[derive(Clone, PartialEq, Eq)]
pub struct CapabilitySet([u64; Self::WORDS]);

impl CapabilitySet {
    const WORDS: usize = 128;

    /// Adds a capability, and all that it implies.
    pub fn declare(&mut self, capability: Capability) {
        if let Some(info) = capability.info().filter(|_| !self.contains(capability)) {
            self.0[capability.0 as usize / 64] |= 1 << (capability.0 % 64);
            info.availability.capabilities().iter().for_each(|&implied| self.declare(implied));
        }
    }

    /// Whether the set has this capability.
    #[inline]
    pub fn contains(&self, capability: Capability) -> bool {
        self.0
            .get(capability.0 as usize / 64)
            .is_some_and(|bits| bits >> (capability.0 % 64) & 1 != 0)
    }

    /// Whether the set has one of these.
    #[inline]
    pub fn contains_any(&self, capabilities: &[Capability]) -> bool {
        capabilities.iter().any(|&capability| self.contains(capability))
    }

    /// The capabilities, in order of value.
    pub fn iter(&self) -> impl Iterator<Item = Capability> {
        let known = Capability::KIND.enumerants().iter().map(|it| Capability(it.value));
        known.filter(|&capability| self.contains(capability))
    }
}

impl Default for CapabilitySet {
    fn default() -> Self {
        Self([0; Self::WORDS])
    }
}

impl fmt::Debug for CapabilitySet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_set_has_room_for_every_capability() {
        let highest = Capability::KIND.enumerants().last().unwrap().value;
        assert!((highest as usize) < CapabilitySet::WORDS * 64);
    }
}
