//! The order of a run.

use std::mem::take;

use smallvec::SmallVec;
use spirula_base::Diagnostic;
use spirula_grammar::{Class, Op, tabulated};
use spirula_spirv::print::Names;
use spirula_spirv::{Buffers, InstId, Module};

use crate::check::{Check, Context, Site};
use crate::facts::{Facts, Hints};
use crate::structure::{self, Scope};
use crate::{Options, flow, instructions, module, report, routine};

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
        let cx = Context::new(&module, options, take(&mut self.facts), names);
        check(&cx, &mut self.scope);
        let diagnostics = report::render(&cx);
        self.facts = cx.into_facts();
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
    Walk { cx, scope, late: SmallVec::new() }.module();
    instructions::check_source_positions(cx);
    instructions::check_variable_pointers(cx);
    instructions::check_graphs(cx);
    flow::check_maximal_reconvergence(cx);
    module::check(cx, &scope.uses);
}

/// One walk over all instructions, in which each is checked after those that it builds on.
struct Walk<'c, 's> {
    cx: &'c Context<'c>,
    scope: &'s mut Scope,
    /// Instructions that describe later ones, such as decorations, and so are checked last.
    late: SmallVec<[InstId; 16]>,
}

impl Walk<'_, '_> {
    fn module(&mut self) {
        let cx = self.cx;
        self.scope.enter_module(cx);
        let mut next = InstId::new(0);
        for (id, function) in cx.functions.enumerate() {
            self.range(next, function.start);
            self.scope.enter_function(cx, id);
            self.range(function.start, function.end);
            self.scope.flow.check(cx);
            self.scope.leave_function();
            next = function.end;
        }
        self.range(next, InstId::new(cx.module.len()));
        for &index in &self.late {
            let site = Site::new(cx, cx.module.inst(index), None);
            cx.visit(index, || match site.op {
                Op::Name => structure::check_operands(&site, self.scope).map(drop),
                _ => instructions::check(&site),
            });
        }
    }

    #[inline(never)]
    fn range(&mut self, start: InstId, end: InstId) {
        let cx = self.cx;
        for inst in cx.module.range(start, end) {
            if cx.findings.so_far().is_err() || !routine::accepts(cx, self.scope, inst) {
                self.instruction(inst.index());
            } else if cfg!(debug_assertions) {
                let (site, found) = (Site::new(cx, inst, self.scope.function), cx.findings.count());
                _ = self.check_in_full(&site);
                assert_eq!(cx.findings.count(), found, "{inst:?} is not routine");
            }
        }
    }

    #[inline(never)]
    fn instruction(&mut self, index: InstId) {
        let (cx, inst) = (self.cx, self.cx.module.inst(index));
        let site = Site::new(cx, inst, self.scope.function);
        match (site.op, site.function) {
            (Op::Label, Some(_)) => self.scope.enter_block(index),
            // An undefined id is better reported where it is used than where it is named.
            (Op::Name, None) => {
                return self
                    .late
                    .extend(cx.module.position_of(inst.id(0)).is_none().then_some(index));
            }
            (op, None) if *tabulated!(describes_later_instructions(op) -> bool) => {
                return cx.visit(index, || {
                    structure::check_operands(&site, self.scope).map(|_| self.late.push(index))
                });
            }
            _ => {}
        }
        cx.visit(index, || self.check_in_full(&site));
    }

    #[inline(always)]
    fn check_in_full(&mut self, site: &Site) -> Check {
        let hints = structure::check_operands(site, self.scope)?;
        instructions::check(site)?;
        if hints.contains(Hints::POINTER) {
            instructions::check_logical_pointers(site)?;
        }
        Ok(())
    }
}

const fn describes_later_instructions(op: Op) -> bool {
    matches!(op.class(), Class::Annotation)
        || matches!(
            op,
            Op::EntryPoint
                | Op::ExecutionMode
                | Op::ExecutionModeId
                | Op::MemberName
                | Op::TypeForwardPointer
        )
}
