//! The symbol table.

use spirula_glsl_pp::{Name, Position};

use super::Checker;
use crate::rules;
use crate::syntax::Identifier;
use crate::tree::{FunctionId, VariableId};
use crate::types::{Storage, Type, TypeId};

/// What a name stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Symbol {
    Variable(VariableId),
    /// A member of a block that has no instance name.
    Member(VariableId, u32),
    /// The name of a structure or of a buffer reference.
    Type(TypeId),
    /// The name of a block with this storage. No expression can use it.
    Block(Storage, Position),
    /// The user's functions of this name, by the first of them.
    Functions(FunctionId),
}

/// Nested scopes. Each name leads straight to its innermost binding.
#[derive(Debug, Default)]
pub struct Scopes {
    /// By name, the index of its innermost binding.
    innermost: Vec<Option<u32>>,
    /// The bindings of local scopes, in order, so that leaving a scope can undo them.
    locals: Vec<u32>,
    bindings: Vec<Binding>,
    /// For each local scope, the length of `locals` at its start.
    starts: Vec<usize>,
}

#[derive(Debug, Clone, Copy)]
struct Binding {
    name: Name,
    symbol: Symbol,
    level: u32,
    hides: Option<u32>,
}

impl Scopes {
    /// The level of built-in variables, outside the shader's own scopes.
    pub const BUILTIN: u32 = 0;
    /// The level of the shader's global scope.
    pub const GLOBAL: u32 = 1;

    /// The level of the current scope.
    pub fn level(&self) -> u32 {
        Self::GLOBAL + self.starts.len() as u32
    }

    pub fn is_global(&self) -> bool {
        self.starts.is_empty()
    }

    pub fn push(&mut self) {
        self.starts.push(self.locals.len());
    }

    pub fn pop(&mut self) {
        let Some(start) = self.starts.pop() else { return };
        for index in self.locals.drain(start..).rev() {
            let binding = self.bindings[index as usize];
            self.innermost[binding.name.index()] = binding.hides;
        }
    }

    /// The innermost meaning of `name` and its level. It does not look for new built-in variables.
    #[inline]
    pub fn find(&self, name: Name) -> Option<(Symbol, u32)> {
        let binding = &self.bindings[(*self.innermost.get(name.index())?)? as usize];
        Some((binding.symbol, binding.level))
    }

    /// The meaning of `name` in the current scope itself.
    pub fn find_here(&self, name: Name) -> Option<Symbol> {
        self.find(name).filter(|&(_, level)| level == self.level()).map(|(symbol, _)| symbol)
    }

    /// Binds `name` in the current scope, whatever it meant before.
    pub fn bind(&mut self, name: Name, symbol: Symbol) {
        let index = self.add(name, symbol, self.level());
        if !self.is_global() {
            self.locals.push(index);
        }
    }

    /// Binds a name that no local scope binds, at [`Self::BUILTIN`] or [`Self::GLOBAL`].
    pub fn bind_outer(&mut self, name: Name, symbol: Symbol, level: u32) {
        self.add(name, symbol, level);
    }

    fn add(&mut self, name: Name, symbol: Symbol, level: u32) -> u32 {
        if self.innermost.len() <= name.index() {
            self.innermost.resize(name.index() + 1, None);
        }
        let index = self.bindings.len() as u32;
        let hides = self.innermost[name.index()].replace(index);
        self.bindings.push(Binding { name, symbol, level, hides });
        index
    }

    /// All names that have a meaning here.
    pub fn visible(&self) -> impl Iterator<Item = (Name, Symbol)> {
        let bindings = self.innermost.iter().flatten().map(|&index| self.bindings[index as usize]);
        bindings.map(|binding| (binding.name, binding.symbol))
    }
}

impl Checker<'_> {
    /// The meaning of `name` and its level. A built-in variable is made when it is first asked for.
    #[inline]
    pub fn lookup(&mut self, name: Name) -> Option<(Symbol, u32)> {
        self.scopes.find(name).or_else(|| {
            let symbol = self.builtin_variable(name)?;
            self.scopes.bind_outer(name, symbol, Scopes::BUILTIN);
            Some((symbol, Scopes::BUILTIN))
        })
    }

    /// Binds a name in the current scope, or reports a redefinition. It says which it did.
    pub fn define(&mut self, identifier: Identifier, symbol: Symbol) -> bool {
        if self.hides_builtin_function(identifier) {
            let name = self.text(identifier.name);
            let text = format!("in ESSL, a global cannot have the name of the built-in `{name}`");
            self.error(rules::REDEFINITION, identifier.position, &name, text);
            return false;
        }
        let previous = self.scopes.find_here(identifier.name);
        match previous {
            Some(previous) => self.report_redefinition(identifier, previous),
            None => self.scopes.bind(identifier.name, symbol),
        }
        previous.is_none()
    }

    pub fn report_redefinition(&mut self, identifier: Identifier, previous: Symbol) {
        let name = self.text(identifier.name);
        let first = self.declared_at(previous);
        let text = format!("`{name}` is already declared in this scope");
        self.error(rules::REDEFINITION, identifier.position, &name, text)
            .related(first, "first declared here");
    }

    /// Where `symbol` is declared.
    pub fn declared_at(&self, symbol: Symbol) -> Position {
        let types = &self.tree.types;
        match symbol {
            Symbol::Variable(variable) => self[variable].position,
            Symbol::Member(block, index) => types
                .as_struct(self[block].ty)
                .map_or(Position::NONE, |block| block.members[index as usize].position),
            Symbol::Type(ty) => match types[ty] {
                Type::Struct(id) | Type::Reference(id) => types[id].position,
                _ => Position::NONE,
            },
            Symbol::Block(_, position) => position,
            Symbol::Functions(function) => self[function].position,
        }
    }
}
