//! What must be known about the whole shader before any code is generated.
//!
//! This is a flat pass over the arenas, so it neither recurses nor follows control flow.

use spirula_base::IndexVec;
use spirula_glsl::tree::{NodeId, NodeKind, Tree, VariableId};
use spirula_glsl::types::{Contents, Flags, Type, TypeId};

pub(crate) struct Usage {
    variables: IndexVec<VariableId, VariableUsage>,
    pub has_references: bool,
    pub has_cooperative_types: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct VariableUsage {
    /// How many expressions write to it or a part of it, its initializer among them. It saturates.
    pub writes: u8,
    /// Whether an index that only memory can take leads into it.
    pub is_indexed: bool,
}

impl Usage {
    pub fn of(tree: &Tree) -> Self {
        let mut variables: IndexVec<_, _> =
            vec![VariableUsage::default(); tree.variables.len()].into();
        for node in tree.nodes.iter() {
            each_target(tree, node.kind, |target| {
                if let Some(variable) = tree.root_variable(target) {
                    let writes = &mut variables[variable].writes;
                    *writes = writes.saturating_add(1);
                }
            });
            if let NodeKind::Index(base, index) = node.kind
                && tree.constant(index).is_none()
                && !tree[base].ty.is_vector()
                && let Some(variable) = tree.root_variable(base)
            {
                variables[variable].is_indexed = true;
            }
        }
        let types = &tree.types;
        let cooperative = Contents::COOPERATIVE_MATRIX | Contents::COOPERATIVE_VECTOR;
        let mut all_types = (0..types.count()).map(TypeId::new);
        Self {
            variables,
            has_references: all_types.any(|ty| matches!(types[ty], Type::Reference(_))),
            has_cooperative_types: tree
                .variables
                .iter()
                .any(|it| types.contains(it.ty, cooperative)),
        }
    }

    pub fn variable(&self, variable: VariableId) -> VariableUsage {
        self.variables[variable]
    }
}

/// Visits the l-values that an operation writes.
#[inline]
pub(crate) fn each_target(tree: &Tree, kind: NodeKind, mut visit: impl FnMut(NodeId)) {
    match kind {
        NodeKind::Assign(_, target, _) => visit(target),
        NodeKind::Unary(operator, target) if operator.writes() => visit(target),
        NodeKind::Call(function, arguments) | NodeKind::Builtin(_, function, arguments) => {
            for (parameter, &argument) in tree[function].parameters.iter().zip(&tree[arguments]) {
                let qualifiers = parameter.qualifiers;
                if qualifiers.storage.is_copied_out() || qualifiers.has(Flags::SPIRV_BY_REFERENCE) {
                    visit(argument);
                }
            }
        }
        _ => {}
    }
}
