//! The warnings that only native commands give: values that are read or returned without being set.

use foldhash::{HashMap, HashSet};
use spirula_glsl_pp::Position;

use super::Checker;
use crate::tree::{
    FunctionId, Jump, Loop, LoopForm, NodeId, NodeKind, StatementId, StatementKind, Tree,
    VariableId,
};
use crate::types::{Contents, Flags, Storage, TypeId};
use crate::{Audience, rules};

impl Checker<'_> {
    /// Warns about a function that has no errors.
    pub(super) fn lint_function(&mut self, function: FunctionId) {
        let Some((block, end)) = self[function].body.as_ref().map(|body| (body.block, body.end))
        else {
            return;
        };
        let mut flow = Flow {
            tree: self.tree,
            unset: HashSet::default(),
            reads: Vec::new(),
            reads_in_loop: HashMap::default(),
            loops: 0,
            breaks: false,
        };
        let completes = flow.statement(block);
        flow.reads.sort_by_key(|&(variable, position)| (position.line, variable));
        for (variable, position) in flow.reads {
            let (name, declared) = (self.text(self[variable].name), self[variable].position);
            let text = format!("`{name}` is read before anything is written to it");
            self.warning(rules::UNINITIALIZED, position, &name, text)
                .related(declared, "declared here without an initializer")
                .audience = Audience::Native;
        }
        if completes && self[function].result != TypeId::VOID {
            let (name, declared) = (self.text(self[function].name), self[function].position);
            let text = format!("`{name}` can reach its end without returning a value");
            self.warning(rules::MISSING_RETURN, end, &name, text)
                .related(declared, "declared here")
                .audience = Audience::Native;
        }
    }
}

/// A walk over a function's body, in the order of the text.
struct Flow<'a> {
    tree: &'a Tree,
    /// The locals that nothing has used since their declaration.
    unset: HashSet<VariableId>,
    /// The first uses that were reads.
    reads: Vec<(VariableId, Position)>,
    /// Those in a loop that is still open, where a write may yet excuse them.
    reads_in_loop: HashMap<VariableId, Position>,
    loops: u32,
    /// Whether the innermost loop or switch has a `break` so far.
    breaks: bool,
}

impl Flow<'_> {
    /// Walks a statement, and says whether execution can go on after it.
    fn statement(&mut self, id: StatementId) -> bool {
        let tree = self.tree;
        match tree[id].kind {
            StatementKind::Expression(node) | StatementKind::Declare(_, Some(node)) => {
                self.expression(node)
            }
            StatementKind::Declare(variable, None) => self.declare(variable),
            StatementKind::Declarations(list) | StatementKind::Block(list) => {
                let mut completes = true;
                tree[list].iter().for_each(|&statement| completes &= self.statement(statement));
                return completes;
            }
            StatementKind::If { .. } => return self.if_chain(id),
            StatementKind::Switch { selector, body, .. } => {
                return self.switch(selector, &tree[body]);
            }
            StatementKind::Case(_) | StatementKind::Default => {}
            StatementKind::Loop(parts) => return self.repeat(&tree[parts]),
            StatementKind::Return(value) => {
                value.into_iter().for_each(|value| self.expression(value));
                return false;
            }
            StatementKind::Jump(jump) => {
                self.breaks |= jump == Jump::Break;
                return matches!(jump, Jump::Demote | Jump::Continue);
            }
        }
        true
    }

    fn declare(&mut self, id: VariableId) {
        let variable = &self.tree[id];
        let stateful = Contents::OPAQUE | Contents::SPIRV | Contents::TENSOR_ADDRESSING;
        if variable.qualifiers.storage == Storage::Temporary
            && !variable.qualifiers.has(Flags::NULL_INITIALIZED)
            && !self.tree.types.contains(variable.ty, stateful)
        {
            self.unset.insert(id);
        }
    }

    fn if_chain(&mut self, first: StatementId) -> bool {
        let (mut next, mut completes) = (Some(first), false);
        while let Some(id) = next {
            let StatementKind::If { condition, then, otherwise, .. } = self.tree[id].kind else {
                return self.statement(id) || completes;
            };
            self.expression(condition);
            completes |= then.is_none_or(|then| self.statement(then));
            if self.is_true(condition) {
                // What cannot run may still have been meant to write.
                self.unset.clear();
                return completes;
            }
            next = otherwise;
        }
        true
    }

    fn is_true(&self, condition: NodeId) -> bool {
        matches!(self.tree.values(condition), Some([value]) if value.as_bool())
    }

    fn switch(&mut self, selector: NodeId, body: &[StatementId]) -> bool {
        self.expression(selector);
        let outer = std::mem::take(&mut self.breaks);
        let mut completes = true;
        for &statement in body {
            let is_label = matches!(
                self.tree[statement].kind,
                StatementKind::Case(_) | StatementKind::Default
            );
            completes = self.statement(statement) && completes || is_label;
        }
        // A switch without `default` whose cases all return is taken to cover every value.
        std::mem::replace(&mut self.breaks, outer) || completes
    }

    fn repeat(&mut self, parts: &Loop) -> bool {
        parts.start.into_iter().for_each(|start| _ = self.statement(start));
        let outer = std::mem::take(&mut self.breaks);
        let tests_first = parts.form != LoopForm::DoWhile;
        parts.condition.filter(|_| tests_first).into_iter().for_each(|it| self.expression(it));
        self.loops += 1;
        let body_completes = parts.body.is_none_or(|body| self.statement(body));
        self.loops -= 1;
        parts
            .step
            .or(parts.condition.filter(|_| !tests_first))
            .into_iter()
            .for_each(|it| self.expression(it));
        if self.loops == 0 {
            self.reads.extend(std::mem::take(&mut self.reads_in_loop));
        }
        let ends = parts.condition.is_some_and(|condition| !self.is_true(condition));
        std::mem::replace(&mut self.breaks, outer) || ends && (tests_first || body_completes)
    }

    fn expression(&mut self, root: NodeId) {
        if self.unset.is_empty() && self.reads_in_loop.is_empty() {
            return;
        }
        let tree = self.tree;
        // In one expression a write counts first, whatever the order of evaluation.
        for node in tree.subtree(root) {
            let is_update =
                matches!(tree[node].kind, NodeKind::Assign(Some(_), ..) | NodeKind::Unary(..));
            let measured =
                matches!(tree[node].kind, NodeKind::Length(_)).then(|| tree.operands(node));
            let targets =
                tree.written_by(node).filter(|_| !is_update).chain(measured.into_iter().flatten());
            for variable in targets.filter_map(|target| tree.root_variable(target)) {
                self.unset.remove(&variable);
                // A later round of the loop may read what this one writes.
                self.reads_in_loop.remove(&variable);
            }
        }
        for node in tree.subtree(root) {
            if let NodeKind::Variable(variable) = tree[node].kind
                && self.unset.remove(&variable)
            {
                match self.loops {
                    0 => self.reads.push((variable, tree[node].position)),
                    _ => _ = self.reads_in_loop.insert(variable, tree[node].position),
                }
            }
        }
    }
}
