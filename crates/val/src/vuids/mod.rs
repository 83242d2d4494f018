//! Vulkan's valid usage identifiers (VUIDs) for standalone SPIR-V and for built-ins.

#[cfg(test)]
mod tests;

use spirula_base::Rule;

use crate::rules;

/// A line for each VUID, with the fields of an [`Entry`] between tabs. As one string, it costs
/// nothing at start-up.
const TABLE: &str = include_str!("table.tsv");

/// What becomes of one VUID.
#[derive(Debug, Clone, Copy)]
pub struct Entry {
    pub vuid: &'static str,
    /// `error` or `warning` if a finding names it, `covered` if one that does not name it reports the
    /// same mistake, and else `unchecked`.
    pub status: &'static str,
    /// The name of its rule, or nothing.
    pub rule: &'static str,
}

fn entries() -> impl Iterator<Item = Entry> {
    TABLE.lines().filter_map(|line| {
        let mut fields = line.split('\t');
        Some(Entry { vuid: fields.next()?, status: fields.next()?, rule: fields.next()? })
    })
}

/// The entry whose VUID ends in this number.
#[cold]
pub fn numbered(number: u16) -> Option<Entry> {
    let end = format!("-{number:05}");
    entries().find(|entry| entry.vuid.ends_with(&end))
}

/// The rule that checks a requirement of the Vulkan specification, such as
/// `VUID-FragCoord-FragCoord-04212`.
pub fn rule_of_vuid(vuid: &str) -> Option<&'static Rule> {
    let entry = entries().find(|entry| entry.vuid == vuid && entry.status != "unchecked")?;
    let all = [rules::general::ALL, rules::instructions::ALL, rules::module::ALL];
    all.into_iter().flatten().copied().find(|rule| rule.name() == entry.rule)
}
