//! Generates SPIR-V for one linked GLSL stage.
//!
//! - `usage` first finds which variables are written or indexed, and so need memory.
//! - `interface` declares the stage's variables, with their decorations and execution modes.
//! - `function`, `statement` and `expression` walk the tree from the entry point, and `builtins`
//!   lowers what the language provides. A function is generated when a call reaches it.
//! - They all work through the one `Generator`. Under them, `types` and `constant` declare what is
//!   asked for, `variable`, `place` and `memory` handle l-values, `flow` makes blocks, `mode`
//!   applies qualifiers such as `precise` to each instruction, and `debug` describes the source.
//! - The builder then drops unused globals, and works out capabilities and extensions from the
//!   grammar. So an extension needs little more than rows that name its types and opcodes.
//!
//! # Invariants
//!
//! - A value always has the plain form of its type. Explicit layouts, and the `uint` that stands
//!   for a stored `bool`, exist only behind a `Place`: `memory` converts on each load and store.
//! - An l-value is evaluated once, into a `Place`. Arguments are evaluated from left to right.
//! - A local that only its initializer writes is a value, not an `OpVariable`.
//! - The current block is open exactly while it is reachable. Unreachable statements are generated
//!   and thrown away, because the variables that they name still belong to the interface.
//! - The chains that the tree leaves unbounded are walked in loops.
//!
//! This crate is an implementation detail. Depend on `spirula` instead.

#![forbid(unsafe_code)]

mod builtins;
mod constant;
mod debug;
mod expression;
mod flow;
mod function;
mod generator;
mod interface;
mod intrinsics;
mod limits;
mod memory;
mod mode;
mod origins;
mod place;
pub mod rules;
mod statement;
mod types;
mod usage;
mod variable;

use spirula_glsl::tree::Tree;
use spirula_glsl::{Message, Unit};

use generator::Generator;
pub use origins::Origins;

/// What to put into the module. The target is in the unit's dialect.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// The entry point's name in the module, if it is not that of its function.
    pub entry_point_name: Option<String>,
    /// Whether functions that nothing calls are kept.
    pub keep_uncalled: bool,
    /// Whether all functions are exported, for a later linker.
    pub export_functions: bool,
    /// Whether instructions whose results nothing needs are removed.
    pub remove_dead_code: bool,
    /// Whether names are left out.
    pub strip_names: bool,
    /// Whether `min`, `max` and `clamp` prefer a number to a NaN.
    pub nan_clamp: bool,
    /// Whether `discard` ends the invocation in SPIR-V 1.6, where it otherwise demotes it.
    pub discard_is_terminate: bool,
    /// Whether an assignment to all of `gl_Position` negates its `y`.
    pub invert_y: bool,
    /// What a debugger gets to know.
    pub debug_info: DebugInfo,
}

/// How much a module says about its source.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct DebugInfo {
    /// `OpLine`, and the text in `OpSource`.
    pub lines: bool,
    /// Scopes, types and variables, in `NonSemantic.Shader.DebugInfo.100`.
    pub non_semantic: bool,
    /// The text in that set's `DebugSource`.
    pub non_semantic_source: bool,
}

/// The module for a linked unit without errors, or what SPIR-V cannot express in it.
///
/// The module is not validated here.
pub fn generate(tree: &Tree, unit: &Unit, options: &Options) -> Result<Vec<u32>, Vec<Message>> {
    run(tree, unit, options, false).finish()
}

fn run<'a>(tree: &'a Tree, unit: &'a Unit, options: &'a Options, trace: bool) -> Generator<'a> {
    let attempt = |memory_model| {
        let mut generator = Generator::new(tree, unit, options, memory_model);
        if trace {
            generator.debugger.start_trail();
        }
        generator.generate_stage();
        generator
    };
    let generator = attempt(false);
    // The model changes how every coherent access is spelled, the earlier ones too.
    if generator.found_need_of_memory_model() { attempt(true) } else { generator }
}
