//! Replaces what a later unit has declared again with what the first one declared.

use foldhash::HashMap;

use super::matching::TypeMatcher;
use crate::Unit;
use crate::tree::{FunctionId, NodeKind, Origin, StatementKind, Tree, VariableId};
use crate::types::{StructId, Type, TypeId, Types};

/// What merging has found to be the same.
#[derive(Debug, Default)]
pub(super) struct Duplicates {
    pub variables: HashMap<VariableId, VariableId>,
    /// From a prototype to its definition.
    pub functions: HashMap<FunctionId, FunctionId>,
    pub types: TypeMatcher,
}

impl Duplicates {
    pub fn apply(mut self, tree: &mut Tree, stages: &mut [Unit]) {
        if self.variables.is_empty() && self.functions.is_empty() {
            return;
        }
        for stage in stages {
            self.find_builtin_duplicates(tree, stage);
        }
        self.types.pass_sizes_on(&mut tree.types);
        let types = self.unify_types(&mut tree.types);
        let unified = |ty: &mut TypeId| *ty = types[ty.index()];
        for node in tree.nodes.iter_mut() {
            unified(&mut node.ty);
            match &mut node.kind {
                NodeKind::Variable(it) => *it = *self.variables.get(it).unwrap_or(it),
                NodeKind::Call(it, _) | NodeKind::Function(it) => {
                    *it = *self.functions.get(it).unwrap_or(it)
                }
                _ => {}
            }
        }
        for statement in tree.statements.iter_mut() {
            if let StatementKind::Declare(it, _) = &mut statement.kind {
                *it = *self.variables.get(it).unwrap_or(it);
            }
        }
        tree.variables.iter_mut().for_each(|variable| unified(&mut variable.ty));
        for function in tree.functions.iter_mut() {
            unified(&mut function.result);
            function.parameters.iter_mut().for_each(|parameter| unified(&mut parameter.ty));
        }
    }

    /// Each unit has made its own built-in variables, and most of them are no globals.
    fn find_builtin_duplicates(&mut self, tree: &Tree, stage: &Unit) {
        let key = |it: VariableId| {
            (tree[it].origin == Origin::Builtin).then(|| super::matching::Key::of(tree, it))
        };
        let mut firsts: HashMap<_, _> =
            stage.globals.iter().filter_map(|&it| Some((key(it)?, it))).collect();
        for &item in &stage.items {
            super::visit_nodes(tree, item, |node| {
                if let NodeKind::Variable(variable) = tree[node].kind
                    && let Some(key) = key(variable)
                {
                    self.variables.insert(variable, *firsts.entry(key).or_insert(variable));
                }
            });
        }
    }

    /// For each type, the one that stands for it.
    fn unify_types(&self, types: &mut Types) -> Vec<TypeId> {
        let mut earlier = HashMap::<StructId, StructId>::default();
        let first = |earlier: &HashMap<_, _>, id| {
            std::iter::successors(Some(id), |id| earlier.get(id).copied()).last().unwrap_or(id)
        };
        for (one, other) in self.types.structs() {
            let (one, other) = (first(&earlier, one), first(&earlier, other));
            if one != other {
                earlier.insert(one.max(other), one.min(other));
            }
        }
        // An element is always older than its array.
        let mut unified: Vec<TypeId> = Vec::new();
        while unified.len() < types.count() {
            let ty = TypeId::new(unified.len());
            unified.push(match types[ty] {
                Type::Struct(id) => types.intern(Type::Struct(first(&earlier, id))),
                Type::Reference(id) => types.intern(Type::Reference(first(&earlier, id))),
                Type::Array(element, size) => {
                    types.intern(Type::Array(unified[element.index()], size))
                }
                _ => ty,
            });
        }
        for ty in (0..unified.len()).map(TypeId::new) {
            if let Type::Struct(id) | Type::Reference(id) = types[ty] {
                types[id]
                    .members
                    .iter_mut()
                    .for_each(|member| member.ty = unified[member.ty.index()]);
            }
        }
        unified
    }
}
