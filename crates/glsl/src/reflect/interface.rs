//! Lists the inputs of the first stage and the outputs of the last.

use foldhash::HashSet;

use super::gl_type::gl_type;
use super::uniforms::{is_leaf, join, outer_length};
use super::{Entry, Options, Reflection};
use crate::Unit;
use crate::language::Stage;
use crate::link::visit_nodes;
use crate::tree::{NodeKind, Tree, VariableId};
use crate::types::{Storage, Type, TypeId};

pub(super) fn add(
    tree: &Tree,
    unit: &Unit,
    (first, last): (Stage, Stage),
    options: Options,
    reflection: &mut Reflection,
) {
    let stage = unit.dialect.stage;
    let mut lister =
        Lister { tree, options, reflection, stage, storage: Storage::Input, is_hidden: false };
    let mut seen = HashSet::default();
    let is_at_an_end = |it: VariableId| {
        [(Storage::Input, first), (Storage::Output, last)]
            .contains(&(tree[it].qualifiers.storage, stage))
    };
    for &item in &unit.items {
        visit_nodes(tree, item, |node| {
            if let NodeKind::Variable(variable) = tree[node].kind
                && is_at_an_end(variable)
                && seen.insert(variable)
            {
                lister.variable(variable);
            }
        });
    }
    for &variable in unit.globals.iter().filter(|_| options.all_io_variables) {
        if is_at_an_end(variable) {
            lister.variable(variable);
        }
    }
}

struct Lister<'a> {
    tree: &'a Tree,
    options: Options,
    reflection: &'a mut Reflection,
    stage: Stage,
    storage: Storage,
    /// Whether the member at hand was left out of its redeclared block, and so has no type.
    is_hidden: bool,
}

impl Lister<'_> {
    fn variable(&mut self, id: VariableId) {
        let (tree, types) = (self.tree, &self.tree.types);
        let variable = &tree[id];
        (self.storage, self.is_hidden) = (variable.qualifiers.storage, false);
        if !self.options.unwrap_io_blocks {
            let name = variable
                .anonymous
                .map_or_else(|| tree[variable.name].to_owned(), |number| format!("anon@{number}"));
            return self.entry(name, variable.ty);
        }
        let element = types.innermost(variable.ty);
        match types.as_struct(element).filter(|it| it.block.is_some()) {
            Some(_) if variable.anonymous.is_some() => self.unwrap("", element),
            Some(block) => self.unwrap(&tree[block.name], element),
            None => self.unwrap(&tree[variable.name], variable.ty),
        }
    }

    fn unwrap(&mut self, name: &str, ty: TypeId) {
        let (tree, types) = (self.tree, &self.tree.types);
        match types[ty] {
            _ if !self.reflection.has_room() => {}
            Type::Array(element, _) if !is_leaf(types, ty) => {
                for index in 0..outer_length(types, ty).max(1) {
                    if self.reflection.is_full() {
                        break;
                    }
                    self.unwrap(&format!("{name}[{index}]"), element);
                }
            }
            Type::Struct(id) => {
                for member in &types[id].members {
                    self.is_hidden = member.hidden;
                    self.unwrap(&join(name, &tree[member.name]), member.ty);
                }
            }
            Type::Array(..) if self.options.basic_array_suffix => {
                self.entry(format!("{name}[0]"), ty)
            }
            _ => self.entry(name.to_owned(), ty),
        }
    }

    fn entry(&mut self, name: String, ty: TypeId) {
        let types = &self.tree.types;
        let table = if self.storage == Storage::Input {
            &mut self.reflection.inputs
        } else {
            &mut self.reflection.outputs
        };
        let (gl_type, size) =
            (if self.is_hidden { 0 } else { gl_type(types, ty) }, outer_length(types, ty));
        let index = table.add(Entry {
            name,
            offset: Some(0),
            gl_type,
            size,
            index: Some(0),
            ..Entry::default()
        });
        table.entries[index].stages |= 1 << self.stage as u32;
    }
}
