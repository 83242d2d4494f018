//! Prototypes and definitions of functions.

use spirula_glsl_pp::Position;

use super::{Checker, Symbol};
use crate::language::Gate;
use crate::syntax::Identifier;
use crate::tree::{Body, Function, FunctionId, StatementId, Variable, VariableId};
use crate::types::{Flags, Storage, TypeId};
use crate::{Item, MAX_ALIKE_OVERLOADS, Recovery, rules};

/// What is known about the function whose body is being checked.
#[derive(Debug, Default)]
pub struct BodyState {
    pub calls: Vec<(FunctionId, Position)>,
    pub returns_value: bool,
    /// How many loops enclose this point.
    pub loops: u32,
    /// How many switches enclose this point.
    pub switches: u32,
    /// Whether it has the name of a built-in function that it may not hide.
    pub is_refused: bool,
    /// Whether it has a `return` without a value.
    pub returns_nothing: bool,
    /// Whether its result differs from that of its prototype, which is the one that counts.
    pub has_other_result: bool,
    parameters: Vec<VariableId>,
    /// How many errors there were before the body.
    errors: u32,
}

impl Checker<'_> {
    /// In GLSL 1.10 a variable and a function may have one name.
    pub(super) fn has_separate_function_names(&self) -> bool {
        self.dialect.version == 110
    }

    /// Whether `name` belongs to a built-in function that a global declaration may not hide.
    pub(super) fn hides_builtin_function(&mut self, name: Identifier) -> bool {
        self.dialect.at_least(u16::MAX, 300)
            && self.scopes.is_global()
            && self.is_builtin_function(name.name)
    }

    /// A prototype without a body, whose parameter list ends at `position`.
    pub fn declare_prototype(&mut self, position: Position, function: Function) -> FunctionId {
        if !self.scopes.is_global() {
            self.require(position, &Gate::desktop(0), "a prototype inside a function");
        }
        let id = self.declare_function(position, function);
        if self.dialect.version == 100 && !self.prototyped.insert(id) {
            self.require(position, &Gate::since(0, 300), "a second prototype of a function");
        }
        id
    }

    /// Enters a function, or finds its earlier declaration and compares the two.
    fn declare_function(&mut self, position: Position, mut function: Function) -> FunctionId {
        if function.result_qualifiers.has(Flags::PRECISE) {
            // The tree dump shows it so.
            function.result_qualifiers.storage = Storage::Temporary;
        }
        let name = Identifier { name: function.name, position: function.position };
        self.check_array_value(position, function.result, "an array as the result of a function");
        let redefines = self.is_es() && self.has_builtin_signature(name.name, &function.parameters);
        if redefines || self.hides_builtin_function(name) {
            let text =
                format!("ESSL does not let a shader declare the built-in `{}`", &self[name.name]);
            self.error(rules::REDEFINITION, position, &self.text(name.name), text)
                .caret(name.position);
        }
        let signature = || function.parameters.iter().map(|parameter| parameter.ty);
        let group = self.overloads.group(&self.tree.types, name.name, signature());
        let same = |id: &FunctionId| self[*id].parameters.iter().map(|it| it.ty).eq(signature());
        let id = match group.iter().copied().find(same) {
            Some(earlier) => {
                self.compare_declarations(position, earlier, &function);
                earlier
            }
            None if group.len() == MAX_ALIKE_OVERLOADS => {
                let token = self.text(name.name);
                let text = format!(
                    "more than {MAX_ALIKE_OVERLOADS} overloads of `{token}` have parameters of the same shapes"
                );
                self.error(rules::LIMIT, position, &token, text).caret(name.position);
                self.tree.functions.push(function)
            }
            None => {
                let id = self.tree.functions.next_index();
                self.overloads.add(&self.tree.types, name.name, &function.parameters, id);
                self.tree.functions.push(function)
            }
        };
        match self.scopes.find_here(name.name) {
            _ if self.has_separate_function_names() => {}
            None => self.scopes.bind(name.name, Symbol::Functions(id)),
            Some(Symbol::Functions(_)) => {}
            Some(other) => self.report_redefinition(Identifier { position, ..name }, other),
        }
        id
    }

    fn compare_declarations(&mut self, position: Position, earlier: FunctionId, later: &Function) {
        let first = &self[earlier];
        let mut pairs = first
            .parameters
            .iter()
            .zip(&later.parameters)
            .map(|(a, b)| (a.qualifiers, b.qualifiers));
        let difference = if first.result != later.result {
            "its result has another type"
        } else if pairs.clone().any(|(first, second)| first.storage != second.storage) {
            "a parameter has another of `in`, `out`, `inout` and `const`"
        } else if pairs.any(|(first, second)| first.precision != second.precision) {
            "a parameter has another precision"
        } else if first.spirv_instruction != later.spirv_instruction {
            "it stands for another instruction"
        } else {
            return;
        };
        let (name, declared) = (self.text(later.name), first.position);
        let text =
            format!("`{name}` is already declared with these parameter types, but {difference}");
        self.error(rules::FUNCTION, position, &name, text)
            .caret(later.position)
            .related(declared, "first declared here");
    }

    /// Before the body of a function whose parameter list ends at `position`.
    pub fn begin_function(&mut self, position: Position, function: Function) -> FunctionId {
        let (name, caret) = (function.name, function.position);
        let parameters = function.parameters.clone();
        let result = function.result;
        let mut id = self.declare_function(position, function);
        if let Some(defined) = self[id].body.as_ref().map(|body| body.position) {
            let name = self.text(name);
            self.error(
                rules::REDEFINITION,
                position,
                &name,
                format!("`{name}` already has a body"),
            )
            .caret(caret)
            .related(defined, "first defined here");
            id = self.tree.functions.push(Function { body: None, ..self[id].clone() });
        }
        if self[name] == self.options.entry_point {
            self.unit.entry_point = Some(id);
            if result != TypeId::VOID || !parameters.is_empty() {
                let name = self.text(name);
                let text = format!("the entry point must be declared as `void {name}()`");
                self.error(rules::FUNCTION, position, &name, text).caret(caret);
            }
        }
        self.function = Some(id);
        self.after_entry_return = false;
        let is_refused = self.hides_builtin_function(Identifier { name, position });
        self.body = BodyState {
            errors: self.errors,
            is_refused,
            has_other_result: self[id].result != result,
            ..BodyState::default()
        };
        self.scopes.push();
        for parameter in &parameters {
            let name = parameter.name.unwrap_or(self.no_name);
            let variable =
                Variable::new(name, parameter.ty, parameter.qualifiers, parameter.position);
            let variable = self.tree.variables.push(variable);
            self.body.parameters.push(variable);
            if parameter.name.is_some() {
                self.define(Identifier { name, position }, Symbol::Variable(variable));
            }
        }
        self.tree[id].parameters = parameters;
        // Only in ESSL 1.00 may a local hide a parameter.
        if self.dialect.version == 100 {
            self.scopes.push();
        }
        id
    }

    /// After the body. It is `whole` unless a syntax error made the parser skip a part.
    pub fn end_function(
        &mut self,
        position: Position,
        id: FunctionId,
        block: StatementId,
        whole: bool,
    ) {
        while !self.scopes.is_global() {
            self.pop_scope();
        }
        let BodyState { calls, parameters, returns_value, returns_nothing, errors, .. } =
            std::mem::take(&mut self.body);
        self.function = None;
        self.poisoned = false;
        self.tree[id].body = Some(Body { parameters, block, calls, position, end: self.position });
        self.unit.items.push(Item::Function(id));
        if self[id].result != TypeId::VOID && !returns_value && whole {
            self.poisoned = returns_nothing;
            let (name, caret) = (self.text(self[id].name), self[id].position);
            let text = format!("`{name}` never returns its `{}`", self.tree.spell(self[id].result));
            self.error(rules::RETURN, position, &name, text).caret(caret);
        }
        if self.errors == errors && self.options.recovery == Recovery::Full {
            self.lint_function(id);
        }
    }
}
