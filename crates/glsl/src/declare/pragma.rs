//! `#pragma`. An unknown one is ignored, as the specifications demand.

use spirula_glsl_pp::Position;

use crate::check::Checker;
use crate::language::SpirvVersion;
use crate::rules;
use crate::tree::ModeFlags;

impl Checker<'_> {
    /// `#pragma`, with the tokens after it.
    pub fn pragma(&mut self, position: Position, tokens: &[String]) {
        let words: Vec<&str> = tokens.iter().map(String::as_str).collect();
        let is_spirv = self.dialect.is_spirv();
        let flag = match words[..] {
            ["optimize" | "debug", "(", "on" | "off", ")"] => return,
            // An unknown setting makes it an unknown pragma.
            ["optimize" | "debug", "(", _, _] if !matches!(words[2], "on" | "off") => return,
            [name @ ("optimize" | "debug"), ..] => {
                let text = format!("expected `#pragma {name}(on)` or `#pragma {name}(off)`");
                self.error(rules::PRAGMA, position, "#pragma", text);
                return;
            }
            ["STDGL", "invariant", "(", "all", ")"] => {
                self.make_builtin_outputs_invariant(position);
                self.unit.modes.flags |= ModeFlags::INVARIANT_ALL;
                return;
            }
            ["use_storage_buffer", ..] if is_spirv => ModeFlags::USE_STORAGE_BUFFER,
            ["use_vulkan_memory_model", ..] if is_spirv => ModeFlags::USE_VULKAN_MEMORY_MODEL,
            ["use_variable_pointers", ..] if is_spirv => ModeFlags::USE_VARIABLE_POINTERS,
            ["use_replicated_composites", ..] if is_spirv => ModeFlags::USE_REPLICATED_COMPOSITES,
            ["shader_64bit_indexing", ..] if is_spirv => ModeFlags::INDEXING_64BIT,
            ["promote_uint32_indices", ..] => ModeFlags::PROMOTE_UINT32_INDICES,
            ["glslang_binary_double_output", ..] => ModeFlags::BINARY_DOUBLE_OUTPUT,
            _ => return,
        };
        let is_too_old = flag == ModeFlags::USE_VARIABLE_POINTERS
            && self.dialect.spirv_version < SpirvVersion(1, 3);
        self.forbid(
            rules::PRAGMA,
            position,
            "#pragma",
            &[
                (words.len() > 1, "this `#pragma` takes no arguments"),
                (is_too_old, "variable pointers need SPIR-V 1.3"),
            ],
        );
        self.unit.modes.flags |= flag;
    }
}
