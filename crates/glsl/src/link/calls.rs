//! The call graph: recursion, missing bodies, and functions that nothing calls.

use spirula_base::IndexVec;
use spirula_glsl_pp::Position;

use super::{Options, Report};
use crate::tree::{FunctionId, Tree};
use crate::{Item, Unit, rules};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// On the path from the root.
    Open,
    Done,
}

pub(super) fn check(tree: &Tree, stage: &mut Unit, options: Options) {
    let mut search = Search {
        tree,
        marks: vec![Mark::Unseen; tree.functions.len()].into(),
        report: Report { stage: stage.dialect.stage, messages: &mut stage.messages },
        needs_bodies: !options.partial,
    };
    for &root in stage.entry_point.iter().chain(&stage.initializer_calls) {
        search.explore(root);
    }
    let reached = search.marks.clone();
    search.needs_bodies = false;
    for item in &stage.items {
        if let Item::Function(function) = *item {
            search.explore(function);
        }
    }
    if !options.keep_uncalled && !options.partial {
        stage
            .items
            .retain(|item| !matches!(*item, Item::Function(it) if reached[it] == Mark::Unseen));
    }
}

struct Search<'a> {
    tree: &'a Tree,
    marks: IndexVec<FunctionId, Mark>,
    report: Report<'a>,
    needs_bodies: bool,
}

impl Search<'_> {
    /// A depth-first search, with its own stack because chains of calls have no limit.
    fn explore(&mut self, root: FunctionId) {
        let mut path = Vec::new();
        if self.marks[root] == Mark::Unseen {
            self.enter(root, Position::NONE, &mut path);
        }
        while let Some((caller, next)) = path.last_mut() {
            let (caller, calls) =
                (*caller, self.tree[*caller].body.as_ref().map_or(&[][..], |body| &body.calls));
            let Some(&(callee, position)) = calls.get(*next) else {
                self.marks[caller] = Mark::Done;
                path.pop();
                continue;
            };
            *next += 1;
            match self.marks[callee] {
                Mark::Unseen => self.enter(callee, position, &mut path),
                Mark::Open => self.report_cycle(caller, callee, position),
                Mark::Done => {}
            }
        }
    }

    fn enter(&mut self, id: FunctionId, called_at: Position, path: &mut Vec<(FunctionId, usize)>) {
        let function = &self.tree[id];
        self.marks[id] = Mark::Open;
        path.push((id, 0));
        // The entry point lacks a body only if an error has cut it short.
        let is_cut_short = called_at.is_none() && &self.tree[function.name] == "main";
        if self.needs_bodies
            && function.body.is_none()
            && function.spirv_instruction.is_none()
            && !is_cut_short
        {
            let text = format!("`{}` is called, but has no body", &self.tree[function.name]);
            let caret = if called_at.is_none() { function.position } else { called_at };
            self.report
                .error(rules::MISSING_BODY, caret, text)
                .related(function.position, "its prototype is here");
        }
    }

    fn report_cycle(&mut self, caller: FunctionId, callee: FunctionId, position: Position) {
        if self.report.messages.len() >= crate::MAX_ERRORS as usize {
            return;
        }
        let name = |function: FunctionId| &self.tree[self.tree[function].name];
        let text = if caller == callee {
            format!("`{}` calls itself", name(caller))
        } else {
            format!("`{}` calls `{}`, which leads back to it", name(caller), name(callee))
        };
        self.report.error(rules::RECURSION, position, text);
    }
}
