//! The rules of the whole product.

use spirula_base::Rule;

/// Each part of the product, with its rules.
pub const PARTS: &[(&str, &[&Rule])] = &[
    ("GLSL: the preprocessor", spirula_glsl_pp::rules::ALL),
    ("GLSL: the language", spirula_glsl::rules::ALL),
    ("GLSL: code generation", spirula_glsl_spv::rules::ALL),
    ("SPIR-V: reading modules", spirula_spirv::rules::ALL),
    ("SPIR-V: structure, types and control flow", spirula_val::rules::general::ALL),
    ("SPIR-V: memory, images and special instructions", spirula_val::rules::instructions::ALL),
    ("SPIR-V: entry points, decorations, layouts and built-ins", spirula_val::rules::module::ALL),
    ("Assembly", spirula_asm::rules::ALL),
    ("Reflection", spirula_reflect::rules::ALL),
    ("MLIR", spirula_mlir::rules::ALL),
    ("Command line", crate::rules::ALL),
];

/// Every rule.
pub fn all() -> impl Iterator<Item = &'static Rule> {
    PARTS.iter().flat_map(|(_, rules)| rules.iter().copied())
}

/// The rule with this name.
pub fn by_name(name: &str) -> Option<&'static Rule> {
    all().find(|rule| rule.name() == name)
}

/// Parses the name of a rule in an argument.
pub fn parse(name: &str) -> Result<&'static Rule, String> {
    by_name(name).ok_or_else(|| match spirula_base::closest(name, all().map(Rule::name)) {
        Some(closest) => format!("no rule is named `{name}`; did you mean `{closest}`?"),
        None => format!("no rule is named `{name}`; `spirula explain` lists them all"),
    })
}
