//! What each variable of the source stands for: a value, or memory.

use foldhash::{HashMap, HashSet};
use spirula_base::IndexVec;
use spirula_glsl::tree::{NodeId, NodeKind, StatementId, StatementKind, Tree, VariableId};
use spirula_glsl::types::{Contents, Flags, Qualifiers, Storage, TypeId};
use spirula_grammar::{Decoration, Op, StorageClass, Version};
use spirula_spirv::Id;

use crate::builtins::DeclaredBuiltin;
use crate::generator::{Generator, Traits, Typed};
use crate::mode::is_relaxed;
use crate::place::{Access, Place};
use crate::types::Form;

#[derive(Clone, Copy, Default)]
pub(crate) enum Binding {
    #[default]
    Unbound,
    /// It has no `OpVariable` yet, but must get one.
    NeedsMemory,
    /// A global that has no `OpVariable` yet, and will start as this constant.
    Initialized(Id),
    Value(Id),
    Memory(Id, StorageClass, Form),
}

#[derive(Default)]
pub(crate) struct Variables {
    bindings: IndexVec<VariableId, Binding>,
    /// Those whose bindings end with the current function.
    locals: Vec<VariableId>,
    /// Every global `OpVariable`, for the entry point's list.
    pub globals: Vec<(Id, StorageClass)>,
    /// The built-in ones among them.
    pub builtins: Vec<DeclaredBuiltin>,
    /// The globals of the source, once a call has asked for one by its location.
    pub by_location: HashMap<(Storage, Option<u32>), VariableId>,
    /// The decorations for image processing that pointers have got.
    pub processed_images: HashSet<(Id, Decoration)>,
    /// The variable that holds each constant table.
    tables: HashMap<Id, Id>,
}

impl Variables {
    pub fn new(tree: &Tree) -> Self {
        let bindings = vec![Binding::Unbound; tree.variables.len()].into();
        Self { bindings, ..Self::default() }
    }

    pub fn bind_global(&mut self, variable: VariableId, binding: Binding) {
        self.bindings[variable] = binding;
    }

    pub fn bind_local(&mut self, variable: VariableId, binding: Binding) {
        self.bindings[variable] = binding;
        self.locals.push(variable);
    }

    pub fn end_function(&mut self) {
        self.locals.drain(..).for_each(|variable| self.bindings[variable] = Binding::Unbound);
    }
}

fn is_local(storage: Storage) -> bool {
    use Storage::{In, InOut, Out, ReadOnly, Temporary};
    matches!(storage, Temporary | ReadOnly | In | Out | InOut)
}

impl Generator<'_> {
    /// The value of a variable.
    #[inline]
    pub fn read_variable(&mut self, id: VariableId) -> Id {
        if let Binding::Value(value) = self.variables.bindings[id] {
            return value;
        }
        let access = self.variable(id);
        self.read(access).id
    }

    /// What a variable stands for. It is declared if this is its first use.
    pub fn variable(&mut self, id: VariableId) -> Access {
        let variable = &self.tree[id];
        match self.variables.bindings[id] {
            Binding::Value(id) => Access::Value(Typed { id, ty: variable.ty }),
            Binding::Memory(pointer, class, form) => {
                let mut place = Place::new(pointer, class, variable.ty, form);
                place.untyped = form.is_untyped.then(|| self.formed_type(variable.ty, form));
                place.qualify(variable.qualifiers);
                if variable.qualifiers.builtin.is_some() {
                    return self.access_builtin(place, variable.qualifiers);
                }
                Access::Memory(place)
            }
            Binding::Initialized(value) => {
                self.declare_global(id, Some(value));
                self.variable(id)
            }
            Binding::Unbound if self.is_in_heap(variable) => Access::Memory(self.heap_place(id)),
            Binding::Unbound | Binding::NeedsMemory => {
                if variable.qualifiers.is_constant() {
                    self.bind_constant(id);
                } else if is_local(variable.qualifiers.storage) {
                    self.declare_local(id);
                } else {
                    self.declare_global(id, None);
                }
                self.variable(id)
            }
        }
    }

    /// Gives a constant or a specialization constant its value.
    fn bind_constant(&mut self, id: VariableId) {
        let variable = &self.tree[id];
        let constant_id = self.types[variable.qualifiers.layout].constant_id;
        let value = match (constant_id, variable.specialization, variable.value) {
            _ if self.is_workgroup_size(variable.qualifiers) => self.workgroup_size(),
            (Some(constant_id), _, Some(default)) if variable.ty.is_scalar() => {
                self.specialization_constant(self.tree[default][0], constant_id)
            }
            (None, Some(node), _) => self.value(node),
            (None, None, Some(constant)) => self.constant(constant, variable.ty),
            _ => {
                self.position = variable.position;
                let name = &self.tree[variable.name];
                self.unsupported(format!(
                    "`{name}`, a `constant_id` whose default is no plain number,"
                ))
            }
        };
        if !self.is(value, Traits::CONSTANT) {
            // SPIR-V has no constant form for this operation, so the shader computes it.
            let place = self.private(variable.ty, None);
            self.store(&place, value);
            self.name(place.base, &self.tree[variable.name]);
            let binding = Binding::Memory(place.base, place.class, place.form);
            return self.variables.bind_global(id, binding);
        }
        if self.is(value, Traits::SPECIALIZED) {
            self.name(value, &self.tree[variable.name]);
        }
        self.variables.bind_global(id, Binding::Value(value));
    }

    /// Keeps the variables of a declaration in memory. A later `case` can skip the declaration.
    pub fn keep_in_memory(&mut self, statement: StatementId) {
        match self.tree[statement].kind {
            StatementKind::Declare(variable, _)
                if is_local(self.tree[variable].qualifiers.storage) =>
            {
                self.variables.bind_local(variable, Binding::NeedsMemory);
            }
            StatementKind::Declarations(list) => {
                self.tree[list].iter().for_each(|&statement| self.keep_in_memory(statement));
            }
            _ => {}
        }
    }

    /// Carries out a declaration.
    pub fn declare(&mut self, id: VariableId, assignment: Option<NodeId>) {
        let (tree, variable) = (self.tree, &self.tree[id]);
        if variable.qualifiers.is_specialization() {
            self.bind_constant(id);
        }
        if variable.qualifiers.is_constant() {
            return self.describe_constant(id);
        }
        let initializer = assignment.and_then(|node| match tree[node].kind {
            NodeKind::Assign(None, _, value) => Some(value),
            _ => None,
        });
        let is_local = is_local(variable.qualifiers.storage);
        match (initializer, self.variables.bindings[id]) {
            (Some(value), Binding::Unbound) if is_local && self.may_be_value(id, 1) => {
                let first_new = self.module.bound();
                let value = self.value(value);
                return self.bind_value(id, value, value.0 >= first_new);
            }
            // A function that an earlier initializer calls may write to it before its turn.
            (Some(value), Binding::Unbound)
                if !is_local
                    && tree.constant(value).is_some()
                    && self.unit.initializer_calls.is_empty() =>
            {
                let value = self.value(value);
                if self.is(value, Traits::CONSTANT) {
                    return self.variables.bind_global(id, Binding::Initialized(value));
                }
            }
            (_, Binding::Unbound | Binding::NeedsMemory)
                if is_local && self.describes_variables() =>
            {
                self.declare_local(id);
            }
            _ => {}
        }
        if let Some(assignment) = assignment {
            self.effects(assignment);
        } else if is_local && variable.qualifiers.has(Flags::NULL_INITIALIZED) {
            let (Access::Memory(place), zero) = (self.variable(id), self.null(variable.ty)) else {
                return;
            };
            self.store(&place, zero);
        }
    }

    /// Whether a local that is written so many times at its start can do without memory.
    pub fn may_be_value(&self, id: VariableId, initial_writes: u8) -> bool {
        let (variable, usage) = (&self.tree[id], self.usage.variable(id));
        usage.writes == initial_writes
            && !usage.is_indexed
            && !self.describes_variables()
            && (variable.qualifiers.flags - Flags::PRECISE).is_empty()
            && !self.types.contains(variable.ty, Contents::REFERENCE | Contents::SPECIALIZED_SIZE)
    }

    /// Makes a local stand for a value. `is_own` says that nothing else stands for it.
    pub fn bind_value(&mut self, id: VariableId, value: Id, is_own: bool) {
        let variable = &self.tree[id];
        let loses_precision =
            is_relaxed(variable.qualifiers.precision) && !self.is(value, Traits::RELAXED);
        // A variable passes on its own qualifiers, not those of what it was given.
        if loses_precision || self.is(value, Traits::NON_UNIFORM) {
            let place = self.declare_local(id);
            return self.store(&place, value);
        }
        if is_own && !self.is(value, Traits::CONSTANT) {
            self.name(value, &self.tree[variable.name]);
        }
        self.variables.bind_local(id, Binding::Value(value));
    }

    fn declare_local(&mut self, id: VariableId) -> Place {
        let place = self.allocate_local(id);
        self.describe_local(id, place.base, None);
        place
    }

    /// Gives a local or a parameter an `OpVariable`.
    pub fn allocate_local(&mut self, id: VariableId) -> Place {
        let variable = &self.tree[id];
        let mut place = self.bare_temporary(variable.ty);
        place.qualify(variable.qualifiers);
        self.name(place.base, &self.tree[variable.name]);
        self.decorate_local(place.base, variable.ty, variable.qualifiers);
        self.variables.bind_local(id, Binding::Memory(place.base, place.class, place.form));
        place
    }

    /// Decorates a variable that only this invocation sees, or a pointer to one.
    pub fn decorate_local(&mut self, pointer: Id, ty: TypeId, qualifiers: Qualifiers) {
        if is_relaxed(qualifiers.precision) {
            self.relax(pointer);
        }
        self.decorate_aliasing(pointer, ty, qualifiers);
        self.apply_spirv_decorations(pointer.into(), qualifiers);
    }

    /// A variable that holds references must say whether they alias.
    pub fn decorate_aliasing(&mut self, pointer: Id, ty: TypeId, qualifiers: Qualifiers) {
        if !self.types.contains(ty, Contents::REFERENCE) {
            return;
        }
        if qualifiers.has(Flags::RESTRICT) {
            self.module.decorate(pointer, Decoration::Restrict, ());
            self.module.decorate(pointer, Decoration::RestrictPointer, ());
        } else {
            self.module.decorate(pointer, Decoration::AliasedPointer, ());
        }
    }

    /// A new variable of the current function.
    pub fn temporary(&mut self, ty: TypeId) -> Place {
        let place = self.bare_temporary(ty);
        self.decorate_aliasing(place.base, ty, Qualifiers::TEMPORARY);
        place
    }

    fn bare_temporary(&mut self, ty: TypeId) -> Place {
        let class = StorageClass::Function;
        let pointer_type = self.pointer_type(class, ty);
        Place::new(self.module.variable(pointer_type, class), class, ty, Form::default())
    }

    fn private(&mut self, ty: TypeId, initializer: Option<Id>) -> Place {
        let (class, pointee) = (StorageClass::Private, self.ty(ty));
        let pointer = self.global_variable(class, pointee, initializer);
        self.decorate_aliasing(pointer, ty, Qualifiers::TEMPORARY);
        Place::new(pointer, class, ty, Form::default())
    }

    /// A global `OpVariable`, which the entry point will list.
    pub fn global_variable(&mut self, class: StorageClass, ty: Id, initializer: Option<Id>) -> Id {
        let pointer_type = self.pointer_type(class, ty);
        let id = self.module.global(Op::Variable, Some(pointer_type), (class, initializer));
        self.variables.globals.push((id, class));
        id
    }

    /// The one variable that holds a constant.
    pub fn table(&mut self, constant: Typed) -> Place {
        if let Some(&pointer) = self.variables.tables.get(&constant.id) {
            return Place::new(pointer, StorageClass::Private, constant.ty, Form::default());
        }
        let place = self.private(constant.ty, Some(constant.id));
        if self.version >= Version::V1_4 {
            self.module.decorate(place.base, Decoration::NonWritable, ());
        }
        self.variables.tables.insert(constant.id, place.base);
        place
    }
}
