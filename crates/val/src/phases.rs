//! The order of a run.

use smallvec::SmallVec;
use spirula_base::Diagnostic;
use spirula_grammar::{Class, Op};
use spirula_spirv::print::Names;
use spirula_spirv::{Inst, InstId, Module};

use crate::check::{Check, Context, Site};
use crate::facts::Hints;
use crate::structure::{self, Scope};
use crate::{Options, flow, instructions, module, report, routine};

pub fn run(module: &Module, options: &Options, names: Option<Names>) -> Vec<Diagnostic> {
    let cx = Context::new(module, options, names);
    if structure::check_framing(&cx).is_ok() {
        structure::check_layout(&cx);
        instructions::check_types_are_unique(&cx);
        instructions::check_variable_counts(&cx);
        let mut walk = Walk { cx: &cx, scope: Scope::new(&cx), late: SmallVec::new() };
        walk.module();
        instructions::check_source_positions(&cx);
        instructions::check_variable_pointers(&cx);
        instructions::check_graphs(&cx);
        flow::check_maximal_reconvergence(&cx);
        module::check(&cx, &walk.scope.uses);
    }
    report::render(&cx)
}

/// One walk over all instructions, in which each is checked after those that it builds on.
struct Walk<'c> {
    cx: &'c Context<'c>,
    scope: Scope,
    /// Instructions that describe later ones, such as decorations, and so are checked last.
    late: SmallVec<[InstId; 16]>,
}

impl Walk<'_> {
    fn module(&mut self) {
        let cx = self.cx;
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
                Op::Name => structure::check_operands(&site, &mut self.scope).map(drop),
                _ => instructions::check(&site),
            });
        }
    }

    #[inline(never)]
    fn range(&mut self, start: InstId, end: InstId) {
        let cx = self.cx;
        for inst in cx.module.range(start, end) {
            if cx.findings.so_far().is_err() || !routine::accepts(cx, &mut self.scope, inst) {
                self.instruction(inst);
            } else if cfg!(debug_assertions) {
                let (site, found) = (Site::new(cx, inst, self.scope.function), cx.findings.count());
                _ = self.check_in_full(&site);
                assert_eq!(cx.findings.count(), found, "{inst:?} is not routine");
            }
        }
    }

    #[inline(never)]
    fn instruction(&mut self, inst: Inst) {
        let (cx, index) = (self.cx, inst.index());
        let site = Site::new(cx, inst, self.scope.function);
        match (site.op, site.function) {
            (Op::Label, Some(_)) => self.scope.enter_block(index),
            // An undefined id is better reported where it is used than where it is named.
            (Op::Name, None) => {
                return self
                    .late
                    .extend(cx.module.position_of(inst.id(0)).is_none().then_some(index));
            }
            (_, None) if describes_later_instructions(&inst) => {
                return cx.visit(index, || {
                    structure::check_operands(&site, &mut self.scope).map(|_| self.late.push(index))
                });
            }
            _ => {}
        }
        cx.visit(index, || self.check_in_full(&site));
    }

    #[inline(always)]
    fn check_in_full(&mut self, site: &Site) -> Check {
        let hints = structure::check_operands(site, &mut self.scope)?;
        instructions::check(site)?;
        if hints.contains(Hints::POINTER) {
            instructions::check_logical_pointers(site)?;
        }
        Ok(())
    }
}

fn describes_later_instructions(inst: &Inst) -> bool {
    inst.class() == Class::Annotation
        || matches!(
            inst.op(),
            Op::EntryPoint
                | Op::ExecutionMode
                | Op::ExecutionModeId
                | Op::MemberName
                | Op::TypeForwardPointer
        )
}
