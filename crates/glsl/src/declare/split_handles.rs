//! Vulkan's relaxed rules: samplers and images in structures become variables of their own.
//!
//! A uniform `s` with a sampler `t` gets a companion uniform named `s.t`, and a parameter gets a
//! companion parameter. The unit is checked as written, and rewritten at its end. Each handle
//! leaves an `int` behind in its structure, as in glslang, so that the offsets are the same.

use foldhash::HashMap;
use spirula_glsl_pp::Name;

use crate::check::Checker;
use crate::rules;
use crate::tree::{FunctionId, Node, NodeId, NodeKind, Parameter, Variable, VariableId};
use crate::types::{Contents, Member, Qualifiers, Type, TypeId};

/// The most handles in one structure.
pub const MAX_SPLIT_HANDLES: u32 = 1024;

/// For a variable and the name of a handle in it, the variable that stands for the handle.
pub(super) type Companions = HashMap<(VariableId, Name), VariableId>;

impl Checker<'_> {
    /// Whether `ty` is a structure with handles in it, or an array of such.
    fn holds_handles(&self, ty: TypeId) -> bool {
        let contents = self.tree.types.contents(ty);
        contents.contains(Contents::STRUCT) && contents.intersects(Contents::OPAQUE)
    }

    /// The handles in a value named `name`, with names such as `s.t[1]`.
    fn handles_in(&mut self, name: &str, whole: Member) -> Vec<Member> {
        let (mut handles, mut pending) = (Vec::new(), vec![(name.to_owned(), whole)]);
        while let Some((name, part)) = pending.pop() {
            let types = &self.tree.types;
            match types[part.ty] {
                _ if !types.contains(part.ty, Contents::OPAQUE) => {}
                _ if handles.len() + pending.len() >= MAX_SPLIT_HANDLES as usize => {
                    let text = format!(
                        "a structure holds more than {MAX_SPLIT_HANDLES} samplers and images"
                    );
                    self.error(rules::LIMIT, whole.position, "", text);
                    break;
                }
                Type::Array(ty, size) => {
                    let indices = 0..types.length(size).unwrap_or(1).min(MAX_SPLIT_HANDLES + 1);
                    pending.extend(
                        indices
                            .rev()
                            .map(|index| (format!("{name}[{index}]"), Member { ty, ..part })),
                    );
                }
                Type::Struct(id) => {
                    let members = types[id].members.iter().rev();
                    pending.extend(
                        members.map(|&member| (format!("{name}.{}", &self[member.name]), member)),
                    );
                }
                _ => {
                    let qualifiers =
                        Qualifiers { storage: whole.qualifiers.storage, ..part.qualifiers };
                    handles.push(Member::new(
                        self.tree.names.intern(&name),
                        part.ty,
                        qualifiers,
                        whole.position,
                    ));
                }
            }
        }
        handles
    }

    /// Makes a variable for each handle in `whole`, which is `owner` or a member of it.
    pub(super) fn add_companions(&mut self, owner: VariableId, whole: Member) -> Vec<VariableId> {
        if !self.holds_handles(whole.ty) {
            return Vec::new();
        }
        let handles = self.handles_in(&self.text(whole.name), whole).into_iter();
        let add = |Member { name, ty, qualifiers, position, .. }| {
            let companion = self.tree.variables.push(Variable::new(name, ty, qualifiers, position));
            self.declarations.companions.insert((owner, name), companion);
            companion
        };
        handles.map(add).collect()
    }

    /// Rewrites the nodes, the functions and the structures of the unit.
    pub(super) fn split_handles(&mut self) {
        let super::State { first_node, first_type, .. } = self.declarations;
        let functions: Vec<FunctionId> = self.unit.functions().collect();
        functions.into_iter().for_each(|function| self.add_companion_parameters(function));
        if self.declarations.companions.is_empty() {
            return;
        }
        for node in (first_node..self.tree.nodes.len()).map(NodeId::new) {
            match self[node].kind {
                NodeKind::Call(function, arguments) => {
                    let arguments = self.with_companion_arguments(self[arguments].to_vec());
                    self.tree[node].kind =
                        NodeKind::Call(function, self.tree.node_list(&arguments));
                }
                NodeKind::Index(..) | NodeKind::Member(..) if self.is_split_handle(node) => {
                    if let Some(companion) = self.companion_for(node, "") {
                        self.tree[node] = companion;
                    }
                }
                _ => {}
            }
        }
        (first_type..self.tree.types.count())
            .for_each(|index| self.remove_handles(TypeId::new(index)));
        self.tree.types.refresh();
    }

    fn add_companion_parameters(&mut self, function: FunctionId) {
        let Some(mut body) = self.tree[function].body.take() else { return };
        let (mut parameters, mut variables) = (Vec::new(), Vec::new());
        for (parameter, variable) in
            self[function].parameters.clone().into_iter().zip(body.parameters)
        {
            let whole = Member::new(
                self[variable].name,
                parameter.ty,
                parameter.qualifiers,
                parameter.position,
            );
            parameters.push(parameter);
            variables.push(variable);
            for companion in self.add_companions(variable, whole) {
                let Variable { name, ty, qualifiers, position, .. } = self[companion];
                parameters.push(Parameter { name: Some(name), ty, qualifiers, position });
                variables.push(companion);
            }
        }
        body.parameters = variables;
        (self.tree[function].parameters, self.tree[function].body) = (parameters, Some(body));
    }

    fn is_split_handle(&self, node: NodeId) -> bool {
        let ty = self[node].ty;
        self.tree.types.is_opaque(ty)
            && !self.tree.types.is_array(ty)
            && self.tree.access_path(node).any(|base| self.holds_handles(self[base].ty))
    }

    fn with_companion_arguments(&mut self, written: Vec<NodeId>) -> Vec<NodeId> {
        let mut arguments = Vec::new();
        for argument in written {
            arguments.push(argument);
            let node = self[argument];
            if self.holds_handles(node.ty) {
                for handle in self.handles_in(
                    "",
                    Member::new(self.no_name, node.ty, node.qualifiers, node.position),
                ) {
                    let companion = self.companion_for(argument, &self.text(handle.name));
                    arguments.extend(companion.map(|companion| self.tree.nodes.push(companion)));
                }
            } else if self.tree.types.is_opaque(node.ty)
                && self.tree.accessed(argument).is_some()
                && self.tree.types.is_array(node.ty)
            {
                self.companion_for(argument, "");
            }
        }
        arguments
    }

    /// A use of the companion for the handle that `suffix` leads to from `access`.
    fn companion_for(&mut self, access: NodeId, suffix: &str) -> Option<Node> {
        let position = self[access].position;
        let companion = self.spell_access(access).and_then(|(owner, name)| {
            let name = self.tree.names.find(&(name.trim_start_matches('.').to_owned() + suffix))?;
            self.declarations.companions.get(&(owner, name)).copied()
        });
        let Some(companion) = companion else {
            let text = "under the relaxed rules, a handle in a structure must be named alone, and with constant indices";
            self.error(rules::STORAGE, position, "", text);
            return None;
        };
        self.tree[companion].used = true;
        let Variable { ty, qualifiers, .. } = self[companion];
        Some(Node::new(NodeKind::Variable(companion), ty, qualifiers, position))
    }

    /// The variable that `access` is a part of, and the access as source text.
    fn spell_access(&self, access: NodeId) -> Option<(VariableId, String)> {
        let owner = self.tree.root_variable(access)?;
        let steps = self.tree.access_path(access).map(|node| match self[node].kind {
            NodeKind::Index(_, index) => Some(format!("[{}]", self.tree.integer(index)?)),
            NodeKind::Member(base, index) => Some(format!(
                ".{}",
                &self[self.tree.types.as_struct(self[base].ty)?.members[index as usize].name]
            )),
            _ => Some(self.text(self[owner].name)),
        });
        let steps: Vec<String> = steps.collect::<Option<_>>()?;
        Some((owner, steps.into_iter().rev().collect()))
    }

    fn remove_handles(&mut self, ty: TypeId) {
        let Type::Struct(id) = self.tree.types[ty] else { return };
        for index in 0..self.tree.types[id].members.len() {
            let mut member = self.tree.types[id].members[index];
            if self.tree.types.is_opaque(member.ty) {
                member.ty = self.with_innermost(member.ty, TypeId::INT);
                member.name = self.tree.names.intern(&format!("/*{}*/", &self.tree[member.name]));
                self.tree.types[id].members[index] = member;
            }
        }
    }
}
