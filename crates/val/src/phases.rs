//! The order of a run.

use spirula_base::Diagnostic;
use spirula_grammar::{Class, Op};
use spirula_spirv::print::Names;
use spirula_spirv::{InstId, Module};

use crate::check::{Context, Site};
use crate::facts::{FunctionId, GlobalUses};
use crate::flow::{self, Flow};
use crate::structure::{self, Scope};
use crate::{Options, instructions, module, report};

pub fn run(module: &Module, options: &Options, names: Option<Names>) -> Vec<Diagnostic> {
    let cx = Context::new(module, options, names);
    if structure::check_framing(&cx).is_ok() {
        structure::check_layout(&cx);
        instructions::check_types_are_unique(&cx);
        instructions::check_variable_counts(&cx);
        let mut walk =
            Walk { cx: &cx, flow: Flow::default(), uses: GlobalUses::new(&cx), late: Vec::new() };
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
        for &index in &self.late {
            let site = Site::new(cx, cx.module.inst(index), None);
            cx.visit(index, || {
                if site.op == Op::Name {
                    structure::check_operands(&site, &mut Scope::Module)?;
                }
                instructions::check(&site)
            });
        }
    }

    fn outside_functions(&mut self, start: InstId, end: InstId) {
        let cx = self.cx;
        for inst in cx.module.range(start, end) {
            let site = Site::new(cx, inst, None);
            cx.visit(inst.index(), || {
                // An undefined id is better reported where it is used than where it is named.
                if site.op != Op::Name {
                    structure::check_operands(&site, &mut Scope::Module)?;
                }
                if describes_later_instructions(inst.op()) {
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
        let mut scope = Scope::Function { function, flow: &self.flow, uses: &mut self.uses };
        for inst in cx.module.range(function.start, function.end) {
            let site = Site::new(cx, inst, Some(id));
            cx.visit(inst.index(), || {
                structure::check_operands(&site, &mut scope)?;
                instructions::check(&site)
            });
        }
        self.flow.check(cx);
    }
}

fn describes_later_instructions(op: Op) -> bool {
    op.class() == Class::Annotation
        || matches!(
            op,
            Op::EntryPoint
                | Op::ExecutionMode
                | Op::ExecutionModeId
                | Op::Name
                | Op::MemberName
                | Op::TypeForwardPointer
        )
}
