//! `OpExtInstImport`, and the versions that some sets carry in their names.

use spirula_grammar::{ExtInstSet, Extension, Version};
use spirula_spirv::Inst;

use crate::check::{Check, Site};
use crate::rules;

pub fn check_import(site: &Site) -> Check {
    let (cx, set) = (site.cx, site.inst.ext_set());
    let may_be_non_semantic =
        cx.version() >= Version::V1_6 || cx.has_extension(Extension::SPV_KHR_non_semantic_info);
    if site.inst.has_non_semantic_set() && !may_be_non_semantic {
        let message =
            "a non-semantic set needs SPIR-V 1.6 or the extension `SPV_KHR_non_semantic_info`";
        return site.error_at(0, rules::MISSING_EXTENSION, message).fail();
    }
    let (known, spelled) = match set {
        Some(ExtInstSet::ShaderDebugInfo) => (100..=u32::MAX, "100 or later"),
        Some(ExtInstSet::ArmExperimentalMl | ExtInstSet::GraphDebugInfo) => (1..=1, "1"),
        Some(ExtInstSet::ClspvReflection) => (1..=7, "1 to 7"),
        _ => return Ok(()),
    };
    if !version_of(&site.inst).is_some_and(|version| known.contains(&version)) {
        return site
            .error_at(
                0,
                rules::VERSION,
                format!("expected the set's name to end in its version, {spelled}"),
            )
            .fail();
    }
    Ok(())
}

fn version_of(import: &Inst) -> Option<u32> {
    import.string(0).strip_prefix(import.ext_set()?.versioned_prefix()?)?.parse().ok()
}

/// The version of the set that an extended instruction is from.
fn set_version(site: &Site) -> Check<u32> {
    let import = site.cx.definition(site.inst.id(0))?;
    site.cx.meter.count(size_of_val(import.args()));
    Ok(version_of(&import).unwrap_or(0))
}

/// Demands at least this version of the site's set. `what` is the subject of the message.
pub fn require_set_version(site: &Site, needed: u32, what: impl std::fmt::Display) -> Check {
    let found = set_version(site)?;
    if found >= needed {
        return Ok(());
    }
    let message =
        format!("{what} needs version {needed} of its set, but version {found} is imported");
    site.error(rules::VERSION, message).defined_here(site.inst.id(0)).fail()
}
