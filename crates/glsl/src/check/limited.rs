//! The loops and indices that ESSL 1.00 lets an implementation refuse, as the limits select them.

use foldhash::HashSet;
use spirula_glsl_pp::Position;

use super::Checker;
use crate::language::{Limit, Stage};
use crate::rules;
use crate::tree::{
    BinaryOperator, Loop, LoopForm, NodeId, NodeKind, StatementKind, UnaryOperator, VariableId,
};
use crate::types::{Storage, TypeId};

/// What the limits leave to check at the end of the unit.
#[derive(Debug, Default)]
pub struct Limited {
    /// The indices that may use only constants and loop counters.
    indices: Vec<NodeId>,
    counters: HashSet<VariableId>,
}

impl Checker<'_> {
    fn lacks(&self, limit: Limit) -> bool {
        self.options.limits[limit] == 0
    }

    pub fn check_limited_loop(&mut self, position: Position, parts: &Loop) {
        let fault = match parts.form {
            LoopForm::While if self.lacks(Limit::WhileLoops) => "the limits allow no `while` loop",
            LoopForm::DoWhile if self.lacks(Limit::DoWhileLoops) => "the limits allow no `do` loop",
            LoopForm::For if self.lacks(Limit::NonInductiveForLoops) => {
                match self.counter_of(parts) {
                    Ok(counter) => return self.check_counter_is_kept(counter, parts),
                    Err(fault) => fault,
                }
            }
            _ => return,
        };
        self.error(rules::MINIMAL_ES, position, "limitations", fault);
    }

    /// The counter of a loop that has the form `for (int i = a; i < b; i += c)`.
    fn counter_of(&mut self, parts: &Loop) -> Result<VariableId, &'static str> {
        let is_known = |checker: &Self, node| checker.tree.constant(node).is_some();
        let declared = parts.start.and_then(|start| match self[start].kind {
            StatementKind::Declarations(list) if self[list].len() == 1 => {
                Some(self[self[list][0]].kind)
            }
            _ => None,
        });
        let counter = match declared {
            Some(StatementKind::Declare(counter, Some(assignment)))
                if [TypeId::INT, TypeId::FLOAT].contains(&self[counter].ty)
                    && self.tree.operands(assignment).any(|value| is_known(self, value)) =>
            {
                counter
            }
            _ => return Err("the loop must start by setting one `int` or `float` to a constant"),
        };
        self.limited.counters.insert(counter);
        let is_counter = |node: NodeId| self[node].kind == NodeKind::Variable(counter);
        match parts.condition.map(|condition| self[condition].kind) {
            Some(NodeKind::Binary(operator, left, right))
                if operator.is_comparison() && is_counter(left) && is_known(self, right) => {}
            _ => return Err("the loop's condition must compare its counter with a constant"),
        }
        match parts.step.map(|step| self[step].kind) {
            Some(NodeKind::Unary(
                UnaryOperator::PostIncrement
                | UnaryOperator::PostDecrement
                | UnaryOperator::PreIncrement
                | UnaryOperator::PreDecrement,
                target,
            )) if is_counter(target) => Ok(counter),
            Some(NodeKind::Assign(
                Some(BinaryOperator::Add | BinaryOperator::Subtract),
                target,
                value,
            )) if is_counter(target) && is_known(self, value) => Ok(counter),
            _ => Err("the loop must step its counter by a constant"),
        }
    }

    fn check_counter_is_kept(&mut self, counter: VariableId, parts: &Loop) {
        // The body's nodes are those that were made after the step.
        let first = parts.step.map_or(0, |step| step.index() + 1);
        let body = (first..self.tree.nodes.len()).map(NodeId::new);
        let is_counter = |node: NodeId| self[node].kind == NodeKind::Variable(counter);
        let write = body.rev().find(|&node| self.tree.written_by(node).any(is_counter));
        if let Some(write) = write {
            let text = "the body of a loop must not change its counter";
            self.error(rules::MINIMAL_ES, self[write].position, "limitations", text);
        }
    }

    /// Remembers `index` if the limits allow no general index into `base`.
    #[inline]
    pub(super) fn note_limited_index(&mut self, base: NodeId, index: NodeId) {
        if self.tree.constant(index).is_some() {
            return;
        }
        let (ty, storage) = (self[base].ty, self[base].qualifiers.storage);
        let is_vertex = self.stage() == Stage::Vertex;
        let lacks = match storage {
            _ if self.tree.types.sampler(ty).is_some()
                && self.lacks(Limit::GeneralSamplerIndexing) =>
            {
                true
            }
            Storage::Uniform | Storage::Buffer => {
                !is_vertex && self.lacks(Limit::GeneralUniformIndexing)
            }
            Storage::Input | Storage::Output => {
                let is_attribute = is_vertex && storage == Storage::Input && ty.is_numeric();
                self.lacks(Limit::GeneralVaryingIndexing)
                    || is_attribute && self.lacks(Limit::GeneralAttributeMatrixVectorIndexing)
            }
            Storage::Const => self.lacks(Limit::GeneralConstantMatrixVectorIndexing),
            _ => self.lacks(Limit::GeneralVariableIndexing),
        };
        if lacks {
            self.limited.indices.push(index);
        }
    }

    pub(super) fn check_limited_indices(&mut self) {
        for index in std::mem::take(&mut self.limited.indices) {
            let general = self.tree.subtree(index).find(|&node| match self[node].kind {
                NodeKind::Variable(variable) => !self.limited.counters.contains(&variable),
                kind => matches!(kind, NodeKind::Call(..)),
            });
            if let Some(node) = general {
                let text = "the limits allow only constants and loop counters in this index";
                self.error(rules::MINIMAL_ES, self[node].position, "limitations", text);
            }
        }
    }
}
