//! What must be known about the whole shader before any code is generated.
//!
//! This is a flat pass over the arenas, so it neither recurses nor follows control flow.

use spirula_base::IndexVec;
use spirula_glsl::Unit;
use spirula_glsl::builtins::{BuiltinFunction, BuiltinVariable};
use spirula_glsl::tree::{Node, NodeId, NodeKind, Tree, VariableId};
use spirula_glsl::types::{Contents, Flags, Storage, Type, TypeId};

use crate::interface::is_buffer_type;

#[derive(Default)]
pub(crate) struct Usage {
    variables: IndexVec<VariableId, VariableUsage>,
    pub has_references: bool,
    /// Whether some type works only with the `StorageBuffer` class.
    pub needs_storage_buffers: bool,
    /// Whether some type or qualifier works only with Vulkan's memory model.
    pub needs_memory_model: bool,
    /// Whether a geometry shader names a stream in a call, or any but the first in a layout.
    pub has_streams: bool,
    /// Whether anything writes to `gl_FragDepth`.
    pub writes_depth: bool,
    /// How many `shared` variables and blocks there are.
    pub shared_count: usize,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct VariableUsage {
    /// How many expressions write to it or a part of it, its initializer among them. It saturates.
    pub writes: u8,
    /// Whether an index that only memory can take leads into it.
    pub is_indexed: bool,
    /// Whether it is a texture whose first use combines it with a shadow sampler.
    pub holds_depth: bool,
    first_use: Option<NodeId>,
}

impl Usage {
    pub fn of(tree: &Tree, unit: &Unit) -> Self {
        let (mut usage, types) = (Self::default(), &tree.types);
        usage.variables.reset(tree.variables.len(), VariableUsage::default());
        tree.nodes.enumerate().for_each(|(id, node)| usage.visit(tree, id, node));
        let cooperative = Contents::COOPERATIVE_MATRIX | Contents::COOPERATIVE_VECTOR;
        for (id, variable) in tree.variables.enumerate() {
            usage.writes_depth |= variable.qualifiers.builtin == Some(BuiltinVariable::FragDepth)
                && usage.variables[id].writes > 0;
            // No decoration can make the accesses through one reference coherent.
            let is_coherent_reference = matches!(types[variable.ty], Type::Reference(_))
                && variable.qualifiers.has(Flags::ANY_COHERENT | Flags::NON_PRIVATE);
            usage.needs_memory_model |=
                is_coherent_reference || types.contains(variable.ty, cooperative);
            usage.needs_storage_buffers |=
                types.contains(variable.ty, cooperative | Contents::TENSOR);
        }
        for qualifiers in unit.globals.iter().map(|&global| tree[global].qualifiers) {
            usage.has_streams |= types[qualifiers.layout].stream.is_some_and(|it| it != 0);
            usage.shared_count += usize::from(qualifiers.storage == Storage::Shared);
        }
        let mut all_types = (TypeId::VOID.index()..types.count()).map(|it| types[TypeId::new(it)]);
        usage.has_references = all_types
            .any(|ty| matches!(ty, Type::Reference(block) if !is_buffer_type(types, block)));
        usage.needs_storage_buffers |= usage.has_references;
        usage
    }

    #[inline]
    fn visit(&mut self, tree: &Tree, id: NodeId, node: &Node) {
        each_target(tree, node.kind, |target| {
            if let Some(variable) = tree.root_variable(target) {
                let writes = &mut self.variables[variable].writes;
                *writes = writes.saturating_add(1);
            }
        });
        match node.kind {
            NodeKind::Variable(variable) => {
                _ = self.variables[variable].first_use.get_or_insert(id)
            }
            NodeKind::Index(base, _) if needs_memory(tree, id) => {
                self.mark_indexed(tree, base);
            }
            NodeKind::Construct(arguments) if !node.ty.is_numeric() => {
                if let [texture, sampler] = tree[arguments]
                    && let NodeKind::Variable(variable) = tree[texture].kind
                    && self.variables[variable].first_use == Some(texture)
                    && tree.types.sampler(tree[sampler].ty).is_some_and(|it| it.shadow)
                {
                    self.variables[variable].holds_depth = true;
                }
            }
            NodeKind::Builtin(
                BuiltinFunction::EmitStreamVertex | BuiltinFunction::EndStreamPrimitive,
                ..,
            ) => {
                self.has_streams = true;
            }
            _ => {}
        }
    }

    /// The walk ends at an index that has marked the variable already, so a long path stays linear.
    fn mark_indexed(&mut self, tree: &Tree, base: NodeId) {
        let last = tree.access_path(base).take_while(|&node| !needs_memory(tree, node)).last();
        if let Some(NodeKind::Variable(variable)) = last.map(|node| tree[node].kind) {
            self.variables[variable].is_indexed = true;
        }
    }

    pub fn variable(&self, variable: VariableId) -> VariableUsage {
        self.variables[variable]
    }
}

/// Whether `node` is an index that only a pointer can take.
fn needs_memory(tree: &Tree, node: NodeId) -> bool {
    matches!(tree[node].kind, NodeKind::Index(base, index)
        if tree.constant(index).is_none() && !tree[base].ty.is_vector())
}

/// Visits what `Tree::written_by` gives, at a fraction of the cost for each node.
#[inline]
fn each_target(tree: &Tree, kind: NodeKind, mut visit: impl FnMut(NodeId)) {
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
