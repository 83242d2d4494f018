//! Declarations of variables and constants.

use super::storage::ARRAY_OBJECTS;
use super::{DeclaredType, WrittenQualifiers};
use crate::check::{Checker, Symbol};
use crate::language::{Gate, Limit};
use crate::rules;
use crate::syntax::{Declarator, Identifier, TypeSyntax};
use crate::tree::{NodeId, Origin, Variable, VariableId};
use crate::types::{
    Contents, Flags, LayoutFlags, LayoutId, Precision, Qualifiers, Storage, Type, TypeId,
};

pub(super) const ARRAYS_OF_ARRAYS: Gate = Gate::since(430, 310);

impl Checker<'_> {
    /// One name of a declaration, after its initializer has been read.
    ///
    /// It gives the variable and what `Checker::initialize` gave for it.
    pub fn declare_variable(
        &mut self,
        declared: &DeclaredType,
        declarator: &Declarator,
        initializer: Option<NodeId>,
    ) -> Option<(VariableId, Option<NodeId>)> {
        let name = declarator.name;
        if !self.check_not_void(name, declared.syntax.ty) {
            return None;
        }
        let ty = self.declarator_type(&declared.syntax, declarator);
        let mut qualifiers = declared.qualifiers;
        self.check_initializer_presence(name, ty, &mut qualifiers, initializer.is_some());
        self.check_stored_type(name, ty, qualifiers);
        if qualifiers.has(Flags::PER_VIEW) {
            self.size_view_dimension(
                name.position,
                self.element_or_self(ty),
                self.tree.types.is_array(ty),
            );
        }
        let builtin = self.redeclare_builtin(declared, name, initializer);
        if builtin.is_none() {
            self.check_reserved_name(name);
            if self.gather_loose_uniform(name, ty, qualifiers, initializer) {
                return None;
            }
        }
        self.inherit_output_defaults(&mut qualifiers);
        let symbol = if self.tree.types.is_array(ty) {
            self.check_array_sizes(name.position, ty, qualifiers, initializer, false);
            self.check_array_storage(name.position, ty, qualifiers);
            if initializer.is_some() {
                self.require(name.position, &ARRAY_OBJECTS, "the initializer of an array");
            }
            self.declare_array(name, ty, qualifiers, builtin)?
        } else if let Some(symbol) = builtin {
            let changes_type = self.symbol_type(symbol).is_some_and(|(old, _)| old != ty);
            let fault =
                (changes_type, "a redeclaration cannot change the type of a built-in variable");
            self.forbid(rules::BUILTIN_REDECLARATION, name.position, "redeclaration", &[fault]);
            symbol
        } else {
            self.require_per_vertex_array(name, qualifiers);
            Symbol::Variable(self.add_variable(name, ty, qualifiers)?)
        };
        let Symbol::Variable(variable) = symbol else { return None };
        let initializer =
            initializer.filter(|_| builtin.is_none() || qualifiers.storage != Storage::Const);
        let assignment =
            initializer.and_then(|node| self.initialize(name.position, variable, node));
        if self.scopes.is_global() || qualifiers.layout != LayoutId::NONE {
            self.check_object_layout(name.position, variable);
        }
        Some((variable, assignment))
    }

    /// The type of one declared name, with the brackets of the type and of the name.
    pub(super) fn declarator_type(
        &mut self,
        syntax: &TypeSyntax,
        declarator: &Declarator,
    ) -> TypeId {
        if syntax.sizes.is_empty() && declarator.sizes.is_empty() {
            return syntax.ty;
        }
        let element = self.array_of(syntax.ty, &syntax.sizes, syntax.position);
        if syntax.sizes.len() + declarator.sizes.len() > 1 {
            self.require(declarator.name.position, &ARRAYS_OF_ARRAYS, "an array of arrays");
        }
        self.array_of(element, &declarator.sizes, declarator.name.position)
    }

    pub(super) fn element_or_self(&self, ty: TypeId) -> TypeId {
        match self.tree.types[ty] {
            Type::Array(element, _) => element,
            _ => ty,
        }
    }

    pub(super) fn check_not_void(&mut self, name: Identifier, ty: TypeId) -> bool {
        if ty == TypeId::VOID {
            let name_text = self.text(name.name);
            let text = format!("`{name_text}` cannot have the type `void`");
            self.error(rules::STORAGE, name.position, &name_text, text);
        }
        ty != TypeId::VOID
    }

    fn check_initializer_presence(
        &mut self,
        name: Identifier,
        ty: TypeId,
        qualifiers: &mut Qualifiers,
        has_initializer: bool,
    ) {
        if has_initializer {
            let is_handle =
                self.tree.types.contains(ty, Contents::RAY_QUERY | Contents::HIT_OBJECT);
            let fault = (is_handle, "a ray query or a hit object cannot have an initializer");
            self.forbid(rules::STORAGE, name.position, "=", &[fault]);
        } else if matches!(qualifiers.storage, Storage::Const | Storage::ReadOnly) {
            let name_text = self.text(name.name);
            let text = format!("the constant `{name_text}` needs an initializer");
            self.error(rules::STORAGE, name.position, &name_text, text);
            *qualifiers = Qualifiers::TEMPORARY.with_precision(qualifiers.precision);
        }
    }

    fn inherit_output_defaults(&mut self, qualifiers: &mut Qualifiers) {
        if qualifiers.storage == Storage::Output {
            let defaults = self.declarations.defaults.output;
            self.tree.types.edit_layout(qualifiers, |layout| {
                layout.stream = layout.stream.or(defaults.stream);
                layout.xfb_buffer = layout.xfb_buffer.or(defaults.xfb_buffer);
            });
        }
    }

    /// Enters a new variable in the current scope, unless its name is taken.
    pub(super) fn add_variable(
        &mut self,
        name: Identifier,
        ty: TypeId,
        qualifiers: Qualifiers,
    ) -> Option<VariableId> {
        let variable =
            self.tree.variables.push(Variable::new(name.name, ty, qualifiers, name.position));
        if !self.define(name, Symbol::Variable(variable)) {
            return None;
        }
        if self.scopes.is_global() {
            self.unit.globals.push(variable);
        }
        Some(variable)
    }

    /// The type and the qualifiers of a variable, or of a member of a nameless block.
    pub(super) fn symbol_type(&self, symbol: Symbol) -> Option<(TypeId, Qualifiers)> {
        match symbol {
            Symbol::Variable(variable) => Some((self[variable].ty, self[variable].qualifiers)),
            Symbol::Member(block, index) => {
                let member =
                    self.tree.types.as_struct(self[block].ty)?.members.get(index as usize)?;
                Some((member.ty, member.qualifiers))
            }
            _ => None,
        }
    }

    pub(super) fn set_symbol_qualifiers(&mut self, symbol: Symbol, qualifiers: Qualifiers) {
        match symbol {
            Symbol::Variable(variable) => self.tree[variable].qualifiers = qualifiers,
            Symbol::Member(block, index) => {
                if let Type::Struct(id) = self.tree.types[self[block].ty] {
                    self.tree.types[id].members[index as usize].qualifiers = qualifiers;
                }
            }
            _ => {}
        }
    }

    /// A type without a name after it, such as `struct S { ... };`.
    pub fn declare_nothing(&mut self, declared: &DeclaredType) {
        let (position, layout) = (declared.syntax.position, self.layout_of(declared.qualifiers));
        if let (Type::AtomicUint, Some(binding)) =
            (self.tree.types[declared.syntax.ty], layout.binding)
        {
            if self.check_binding_limit(position, binding, Limit::MaxAtomicCounterBindings)
                && let Some(offset) = layout.offset
            {
                self.set_next_counter_offset(binding, offset);
            }
            return;
        }
        let is_array = !declared.syntax.sizes.is_empty();
        self.forbid(
            rules::SYNTAX,
            position,
            "",
            &[(is_array, "expected a name after the array type")],
        );
        if self.has_layout(declared.qualifiers)
            && !layout.flags.contains(LayoutFlags::BUFFER_REFERENCE)
        {
            self.warning(rules::LAYOUT, position, "layout", "this layout applies to nothing");
        }
    }

    /// Qualifiers and names, such as `invariant gl_Position;` or `layout(buffer_reference) buffer B;`.
    pub fn requalify(&mut self, written: WrittenQualifiers, names: &[Identifier]) {
        self.refuse_settings(&written.settings);
        if let Some(word) = written.global_only.filter(|_| !self.scopes.is_global()) {
            let text = format!("`{}` is allowed only at global scope", word.name());
            self.error(rules::QUALIFIER, written.position, word.name(), text);
        }
        let is_reference =
            self.layout_of(written.qualifiers).flags.contains(LayoutFlags::BUFFER_REFERENCE);
        for &name in names {
            match self.lookup(name.name) {
                None if is_reference => self.declare_forward_reference(&written, name),
                found => {
                    self.requalify_symbol(written.qualifiers, name, found.map(|(symbol, _)| symbol))
                }
            }
        }
    }

    fn requalify_symbol(&mut self, added: Qualifiers, name: Identifier, symbol: Option<Symbol>) {
        let (token, position) = (self.text(name.name), name.position);
        let allowed =
            Flags::INVARIANT | Flags::PRECISE | Flags::SPECIALIZATION | Flags::NON_UNIFORM;
        let Some(symbol) = symbol else {
            let text = format!("`{token}` is not declared, or its type is missing here");
            self.error(rules::UNDECLARED, position, &token, text);
            return;
        };
        let adds_too_much = !allowed.contains(added.flags)
            || self.has_layout(added)
            || (added.storage, added.precision) != (Storage::Temporary, Precision::None);
        if self.forbid(rules::QUALIFIER, position, &token, &[
            (matches!(symbol, Symbol::Functions(_)), "a function cannot be given more qualifiers"),
            (adds_too_much, "only `invariant`, `precise` or a `constant_id` can be added to a declared variable"),
        ]) {
            return;
        }
        let Some((_, mut qualifiers)) = self.symbol_type(symbol) else { return };
        let is_interface =
            matches!(qualifiers.storage, Storage::Input | Storage::Output | Storage::Uniform);
        if added.has(Flags::INVARIANT | Flags::PRECISE) && is_interface && self.is_accessed(symbol)
        {
            let text = format!("`{token}` cannot be given qualifiers after its first use");
            self.error(rules::QUALIFIER, position, &token, text);
        }
        if let Symbol::Variable(variable) | Symbol::Member(variable, _) = symbol
            && self[variable].origin == Origin::Builtin
        {
            self.adopt_builtin(variable, false);
        }
        qualifiers.flags |= added.flags - Flags::NON_UNIFORM;
        if let Some(id) = self.layout_of(added).constant_id {
            self.tree.types.edit_layout(&mut qualifiers, |layout| layout.constant_id = Some(id));
        }
        self.set_symbol_qualifiers(symbol, qualifiers);
        if added.has(Flags::INVARIANT) {
            self.check_invariant(position, qualifiers);
        }
    }
}
