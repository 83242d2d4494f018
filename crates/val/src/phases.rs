//! The order of a run.

use std::mem::take;

use spirula_base::Diagnostic;
use spirula_spirv::print::Names;
use spirula_spirv::{Buffers, Module};

use crate::check::Context;
use crate::facts::Facts;
use crate::structure::{self, Scope};
use crate::{Options, flow, instructions, module, report, walk};

/// A validator that keeps its memory from one module to the next.
#[derive(Default)]
pub struct Validator {
    buffers: Buffers,
    facts: Facts,
    scope: Scope,
}

impl Validator {
    /// Validates a module. It is valid if no diagnostic is an error.
    pub fn validate(&mut self, words: &[u32], options: &Options) -> Vec<Diagnostic> {
        self.run(words, options, None)
    }

    pub(crate) fn run(
        &mut self,
        words: &[u32],
        options: &Options,
        names: Option<Names>,
    ) -> Vec<Diagnostic> {
        let module = match Module::read_into(words, take(&mut self.buffers)) {
            Ok(module) => module,
            Err(reason) => return report::not_a_module(reason),
        };
        self.facts.gather(&module);
        let cx = Context::new(&module, options, &self.facts, names);
        check(&cx, &mut self.scope);
        let diagnostics = report::render(&cx);
        drop(cx);
        self.buffers = module.into_buffers();
        diagnostics
    }
}

fn check<'c>(cx: &'c Context<'c>, scope: &mut Scope) {
    if structure::check_framing(cx).is_err() {
        return;
    }
    structure::check_layout(cx);
    instructions::check_types_are_unique(cx);
    instructions::check_variable_counts(cx);
    walk::check(cx, scope);
    instructions::check_source_positions(cx);
    instructions::check_variable_pointers(cx);
    instructions::check_graphs(cx);
    flow::check_maximal_reconvergence(cx);
    module::check(cx, &scope.uses);
}
