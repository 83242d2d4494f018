//! Vulkan's valid usage identifiers for standalone SPIR-V and for built-ins.

/// One line for each VUID, with tabs between its fields. As one string, it costs nothing at start-up.
const TABLE: &str = include_str!("table.tsv");

/// The VUID that ends in this number.
#[cold]
pub fn numbered(number: u16) -> Option<&'static str> {
    let end = format!("-{number:05}");
    TABLE.lines().filter_map(|line| line.split('\t').next()).find(|vuid| vuid.ends_with(&end))
}
