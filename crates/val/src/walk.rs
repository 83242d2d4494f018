//! One walk over all instructions, in which each is checked after those that it builds on.

use smallvec::SmallVec;
use spirula_grammar::{Class, Op, tabulated};
use spirula_spirv::InstId;

use crate::check::{Check, Context, Site};
use crate::facts::Hints;
use crate::structure::{self, Scope};
use crate::{instructions, routine};

pub fn check<'c>(cx: &'c Context<'c>, scope: &mut Scope) {
    Walk { cx, scope, late: SmallVec::new() }.module();
}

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
