//! The order of a run.

use spirula_base::Diagnostic;
use spirula_grammar::{Class, Op};
use spirula_spirv::print::Names;
use spirula_spirv::{Inst, InstId, Module};

use crate::check::{Context, Site};
use crate::facts::{FunctionId, GlobalUses};
use crate::flow::{self, Flow};
use crate::structure::{self, Available, Scope};
use crate::{Options, instructions, module, report};

pub fn run(module: &Module, options: &Options, names: Option<Names>) -> Vec<Diagnostic> {
    let cx = Context::new(module, options, names);
    if structure::check_framing(&cx).is_ok() {
        structure::check_layout(&cx);
        instructions::check_types_are_unique(&cx);
        instructions::check_variable_counts(&cx);
        let mut walk = Walk {
            cx: &cx,
            flow: Flow::default(),
            uses: GlobalUses::new(&cx),
            available: Available::default(),
            late: Vec::with_capacity(128),
        };
        walk.module();
        instructions::check_source_positions(&cx);
        instructions::check_variable_pointers(&cx);
        instructions::check_graphs(&cx);
        flow::check_maximal_reconvergence(&cx);
        module::check(&cx, &walk.uses);
    }
    report::render(&cx)
}

/// One walk over all instructions, in which each is checked after those that it builds on.
struct Walk<'c> {
    cx: &'c Context<'c>,
    flow: Flow,
    uses: GlobalUses,
    available: Available,
    /// Instructions that describe later ones, such as decorations, and so are checked last.
    late: Vec<InstId>,
}

impl Walk<'_> {
    fn module(&mut self) {
        let cx = self.cx;
        let mut next = InstId::new(0);
        for (id, function) in cx.functions.enumerate() {
            self.outside_functions(next, function.start);
            self.function(id);
            next = function.end;
        }
        self.outside_functions(next, InstId::new(cx.module.len()));
        for index in std::mem::take(&mut self.late) {
            let site = Site::new(cx, cx.module.inst(index), None);
            cx.visit(index, || match site.op {
                Op::Name => structure::check_operands(&site, &mut self.module_scope()),
                _ => instructions::check(&site),
            });
        }
    }

    fn module_scope(&mut self) -> Scope<'_> {
        Scope {
            function: None,
            uses: &mut self.uses,
            available: &mut self.available,
            distant: InstId::new(0)..InstId::new(0),
        }
    }

    fn outside_functions(&mut self, start: InstId, end: InstId) {
        let cx = self.cx;
        for inst in cx.module.range(start, end) {
            if inst.op() == Op::Name {
                // An undefined id is better reported where it is used than where it is named.
                self.late
                    .extend(cx.module.position_of(inst.id(0)).is_none().then_some(inst.index()));
                continue;
            }
            let site = Site::new(cx, inst, None);
            cx.visit(inst.index(), || {
                structure::check_operands(&site, &mut self.module_scope())?;
                if describes_later_instructions(&inst) {
                    self.late.push(inst.index());
                    return Ok(());
                }
                instructions::check(&site)
            });
        }
    }

    fn function(&mut self, id: FunctionId) {
        let (cx, function) = (self.cx, &self.cx.functions[id]);
        self.flow.rebuild(cx, function);
        self.uses.begin_function();
        let distant = cx.functions[FunctionId::new(0)].start..function.start;
        let mut scope = Scope {
            function: Some((function, &self.flow)),
            uses: &mut self.uses,
            available: &mut self.available,
            distant,
        };
        for inst in cx.module.range(function.start, function.end) {
            // A phi uses its values in other blocks, even those from its own.
            if matches!(inst.op(), Op::Label | Op::Phi) {
                scope.distant.end = inst.index();
            }
            let site = Site::new(cx, inst, Some(id));
            cx.visit(inst.index(), || {
                structure::check_operands(&site, &mut scope)?;
                instructions::check(&site)
            });
        }
        self.flow.check(cx);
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
