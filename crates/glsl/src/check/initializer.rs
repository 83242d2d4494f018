//! Initializers, and initializer lists.

use spirula_glsl_pp::Position;

use super::Checker;
use super::operator::specialize;
use crate::language::{Extension, Gate};
use crate::rules;
use crate::tree::{NodeId, NodeKind, Origin, VariableId};
use crate::types::{Contents, Flags, Qualifiers, Size, Storage, Type, TypeId};

const NULL_INITIALIZER: &[Extension] = &[Extension::EXT_null_initializer];
const SINCE_420: Gate =
    Gate::desktop(420).or_desktop(110, &[Extension::ARB_shading_language_420pack]);

impl Checker<'_> {
    /// `{ items }`, before its type is known.
    pub fn initializer_list(&mut self, position: Position, items: &[NodeId]) -> NodeId {
        if items.is_empty() {
            self.require_extension(position, NULL_INITIALIZER, "the initializer `{}`");
        } else {
            self.require(position, &SINCE_420, "an initializer list");
        }
        let kind = NodeKind::InitializerList(self.tree.node_list(items));
        self.tree.add_node(kind, TypeId::VOID, Qualifiers::TEMPORARY, position)
    }

    /// Gives a declared variable its initializer, and the sizes that this implies.
    ///
    /// A constant or a uniform takes its value. For the others it gives the assignment.
    pub fn initialize(
        &mut self,
        position: Position,
        variable: VariableId,
        initializer: NodeId,
    ) -> Option<NodeId> {
        let (ty, storage) = (self[variable].ty, self[variable].qualifiers.storage);
        let is_null = matches!(self[initializer].kind, NodeKind::InitializerList(items) if self[items].is_empty());
        let refusal = match storage {
            Storage::Temporary | Storage::Global | Storage::Const => None,
            Storage::Uniform if self.dialect.at_least(120, u16::MAX) => None,
            Storage::Shared if is_null => None,
            Storage::Shared => Some("a `shared` variable takes only the initializer `{}`".into()),
            _ => Some(format!("a variable that is `{}` takes no initializer", storage.name())),
        };
        if let Some(text) = refusal {
            self.error(rules::INITIALIZER, position, storage.name(), text);
            return None;
        }
        if is_null {
            self.initialize_null(position, variable);
            return None;
        }
        self.check_array_value(position, ty, "an initializer of an array");
        self.check_readable(position, "initializer", initializer);
        let Some(value) = self.resolve_list(position, ty, Qualifiers::TEMPORARY, initializer)
        else {
            self.give_up_on(variable);
            return None;
        };
        self.tree[variable].ty = self.adopt_sizes(ty, self[value].ty);
        if !self.check_constancy(position, variable, value) {
            self.give_up_on(variable);
            return None;
        }
        if matches!(self[variable].qualifiers.storage, Storage::Const | Storage::Uniform) {
            self.set_value(position, variable, value);
            return None;
        }
        if self.is_fixed_in_place(self[value].ty) {
            let text = "an array sized by a specialization constant takes no initializer";
            self.poison(rules::INITIALIZER, position, "initializer", text);
        }
        let target = self.variable_node(position, variable);
        let assignment = self.try_assign(position, None, target, value);
        if assignment.is_none() {
            self.report_mismatch(position, "=", self[variable].ty, value);
        }
        assignment
    }

    /// Makes a constant or a uniform whose initializer failed a plain variable.
    fn give_up_on(&mut self, variable: VariableId) {
        let variable = &mut self.tree[variable];
        if matches!(variable.qualifiers.storage, Storage::Const | Storage::Uniform) {
            variable.qualifiers =
                Qualifiers::TEMPORARY.with_precision(variable.qualifiers.precision);
        }
        variable.origin = Origin::Recovery;
    }

    fn initialize_null(&mut self, position: Position, variable: VariableId) {
        let ty = self[variable].ty;
        if self.tree.types.contains(ty, Contents::IMPLICIT_SIZE | Contents::OPAQUE) {
            let text = format!("`{{}}` cannot initialize `{}`", self.tree.spell(ty));
            self.error(rules::INITIALIZER, position, "{}", text);
        }
        let qualifiers = &mut self.tree[variable].qualifiers;
        qualifiers.flags |= Flags::NULL_INITIALIZED;
        if qualifiers.storage == Storage::Const {
            qualifiers.storage = Storage::ReadOnly;
        }
    }

    /// Whether `value` is as constant as `variable` needs it to be.
    fn check_constancy(&mut self, position: Position, variable: VariableId, value: NodeId) -> bool {
        let (wanted, found) = (self[variable].qualifiers, self[value].qualifiers);
        let subject = match wanted.storage {
            Storage::Uniform if self.tree.constant(value).is_none() => "a uniform",
            _ if found.is_constant() => return true,
            Storage::Const if self.scopes.is_global() => "a global constant",
            Storage::Const => {
                self.require(position, &SINCE_420, "a `const` whose initializer is not constant");
                self.tree[variable].qualifiers.storage = Storage::ReadOnly;
                return true;
            }
            _ => {
                if self.scopes.is_global() && self.is_es() {
                    let extension = &[Extension::EXT_shader_non_constant_global_initializers];
                    self.require_extension(
                        position,
                        extension,
                        "a global initializer that is not constant",
                    );
                }
                return true;
            }
        };
        let text = format!("the initializer of {subject} must be a constant expression");
        let caret = self[value].position;
        self.poison(rules::NOT_CONSTANT, position, "=", text).caret(caret);
        false
    }

    fn set_value(&mut self, position: Position, variable: VariableId, value: NodeId) {
        let ty = self[variable].ty;
        match self.implicit_convert(value, ty) {
            Some(converted) if self[converted].qualifiers.is_constant() => {
                let constant = self.tree.constant(converted);
                let variable = &mut self.tree[variable];
                variable.value = constant;
                if constant.is_none() {
                    variable.specialization = Some(converted);
                    specialize(&mut variable.qualifiers);
                }
                return;
            }
            Some(_) => {
                let text =
                    format!("a conversion to `{}` is not constant here", self.tree.spell(ty));
                self.poison(rules::NOT_CONSTANT, position, "=", text);
            }
            None => self.report_mismatch(position, "=", ty, value),
        }
        self.give_up_on(variable);
    }

    /// Turns an initializer list into a constructor of `ty`. Any other node stays as it is.
    fn resolve_list(
        &mut self,
        position: Position,
        ty: TypeId,
        qualifiers: Qualifiers,
        node: NodeId,
    ) -> Option<NodeId> {
        let NodeKind::InitializerList(list) = self[node].kind else { return Some(node) };
        let mut items = self[list].to_vec();
        let shape = self.tree.types[ty];
        let expected = match shape {
            Type::Array(_, size) => {
                self.tree.types.length(size).unwrap_or(items.len().max(1) as u32)
            }
            Type::Struct(id) => self.tree.types[id].members.len() as u32,
            Type::Matrix { columns, .. } => columns.into(),
            Type::Vector(..) | Type::LongVector(..) | Type::CooperativeVector(..) => {
                self.tree.types.components(ty)
            }
            _ => 0,
        };
        if expected == 0 || expected as usize != items.len() {
            let (name, caret) = (self.tree.spell(ty), self[node].position);
            let text = match expected {
                0 => format!("a list cannot initialize `{name}`"),
                _ => format!("`{name}` needs {expected} initializers, found {}", items.len()),
            };
            self.poison(rules::INITIALIZER, position, "initializer list", text).caret(caret);
            return None;
        }
        for (index, item) in items.iter_mut().enumerate() {
            let (part, qualifiers) = match shape {
                Type::Array(element, _) => (element, qualifiers),
                Type::Struct(id) => {
                    let member = self.tree.types[id].members[index];
                    (member.ty, member.qualifiers)
                }
                Type::Matrix { scalar, rows, .. } => (TypeId::vector(scalar, rows), qualifiers),
                _ => (TypeId::scalar(self.tree.types.scalar(ty)?), qualifiers),
            };
            *item = self.resolve_list(position, part, qualifiers, *item)?;
            let is_numeric = !matches!(shape, Type::Array(..) | Type::Struct(_));
            if is_numeric && !self.can_convert(self[*item].ty, part) {
                self.report_mismatch(position, "initializer list", part, *item);
                return None;
            }
        }
        match self.try_construct(position, ty, &mut items) {
            Ok(built) if !self[built].qualifiers.is_constant() => {
                self.tree[built].qualifiers.storage = qualifiers.storage;
                Some(built)
            }
            Ok(built) => Some(built),
            Err(reason) if reason.is_empty() => None,
            Err(reason) => {
                self.poison(rules::INITIALIZER, position, "initializer list", reason);
                None
            }
        }
    }

    /// `ty` with each of its open sizes taken from `source`.
    pub(super) fn adopt_sizes(&mut self, ty: TypeId, source: TypeId) -> TypeId {
        let types = &self.tree.types;
        let (Type::Array(element, size), Type::Array(inner, given)) = (types[ty], types[source])
        else {
            return ty;
        };
        let is_open = |size| matches!(size, Size::Implicit(_));
        let size = if is_open(size) && !is_open(given) { given } else { size };
        let element = self.adopt_sizes(element, inner);
        self.tree.types.intern(Type::Array(element, size))
    }
}
