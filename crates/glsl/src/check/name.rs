//! Names in expressions, and names that may not be declared.

use spirula_base::closest;
use spirula_glsl_pp::{Name, Position};

use super::{Checker, Symbol};
use crate::builtins::{BuiltinFunction, BuiltinVariable};
use crate::language::Extension;
use crate::syntax::Identifier;
use crate::tree::{NodeId, NodeKind, Origin, Value, Variable, VariableId};
use crate::types::{Qualifiers, Scalar, Type, TypeId};
use crate::{Message, rules};

/// What the place of an unknown name calls for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Variable,
    Function,
    Type,
}

/// The types that a misspelled name is compared with, beside the shader's own.
const COMMON_TYPES: &str = "void bool int uint float double vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 \
    uvec3 uvec4 mat2 mat3 mat4 sampler2D sampler3D samplerCube sampler2DArray sampler2DShadow \
    texture2D image2D";

impl Checker<'_> {
    /// An identifier as an expression.
    pub fn name(&mut self, identifier: Identifier) -> NodeId {
        let position = identifier.position;
        match self.lookup(identifier.name) {
            Some((Symbol::Variable(variable), _)) => self.use_variable(position, variable),
            Some((Symbol::Member(block, index), _)) => {
                if let Type::Struct(id) = self.tree.types[self[block].ty] {
                    self.tree.types[id].members[index as usize].used = true;
                }
                let base = self.use_variable(position, block);
                self.member_node(position, base, index)
            }
            Some((Symbol::Functions(function), _))
                if self.is_on(Extension::NV_cooperative_matrix2) =>
            {
                self.record_call(function, position);
                let ty = self.tree.types.intern(Type::Function);
                self.tree.add_node(
                    NodeKind::Function(function),
                    ty,
                    Qualifiers::TEMPORARY,
                    position,
                )
            }
            found => self.undeclared_variable(identifier, found.map(|(symbol, _)| symbol)),
        }
    }

    /// A node for `variable` itself, even if it is a constant.
    pub fn variable_node(&mut self, position: Position, variable: VariableId) -> NodeId {
        let Variable { ty, qualifiers, .. } = self[variable];
        let ty = self.tree.types.resolved(ty);
        self.tree.add_node(NodeKind::Variable(variable), ty, qualifiers, position)
    }

    /// A use of a variable, which is its value if it is a constant.
    pub fn use_variable(&mut self, position: Position, id: VariableId) -> NodeId {
        self.tree[id].used = true;
        let node = self.variable_node(position, id);
        let variable = &self.tree[id];
        let (origin, requires, name) = (variable.origin, variable.requires, variable.name);
        if let (Some(value), true) = (variable.value, variable.qualifiers.is_known_constant()) {
            self.tree[node].kind = NodeKind::Constant(value);
        }
        if !requires.is_empty() {
            self.require_extension(position, requires, &format!("`{}`", &self[name]));
        }
        match origin {
            Origin::Builtin => {
                self.use_builtin(id);
                self.check_builtin_use(node);
            }
            Origin::Recovery => self.poisoned = true,
            Origin::User | Origin::Internal => {}
        }
        node
    }

    /// Reports the name, and declares it as a `float` so that it is reported only once.
    #[cold]
    fn undeclared_variable(&mut self, identifier: Identifier, found: Option<Symbol>) -> NodeId {
        let Identifier { name, position } = identifier;
        let text = self.text(name);
        let what = match found {
            Some(Symbol::Functions(_)) => Some("a function, not a variable"),
            Some(Symbol::Block(..)) => Some("the name of a block, not of its instance"),
            Some(_) => Some("a type, not a variable"),
            None => None,
        };
        match what {
            Some(what) => {
                self.poison(rules::UNDECLARED, position, &text, format!("`{text}` is {what}"))
            }
            None => self.report_undeclared(identifier, position, Wanted::Variable),
        };
        let stand_in = Variable::new(name, TypeId::FLOAT, Qualifiers::TEMPORARY, position);
        let variable = self.tree.variables.push(Variable { origin: Origin::Recovery, ..stand_in });
        if self.scopes.find_here(name).is_none() {
            self.scopes.bind(name, Symbol::Variable(variable));
        }
        self.variable_node(position, variable)
    }

    /// Reports an unknown name, with what it might have been.
    pub fn report_undeclared(
        &mut self,
        identifier: Identifier,
        position: Position,
        wanted: Wanted,
    ) -> &mut Message {
        let kind = match wanted {
            Wanted::Variable => "",
            Wanted::Function => "the function ",
            Wanted::Type => "the type ",
        };
        let text = self.text(identifier.name);
        // A syntax error may have swallowed its declaration.
        self.poisoned |= self.doubtful_names.contains(&identifier.name);
        // Advice compares with every name, so a flood of errors goes without.
        let advice =
            (self.errors < 100).then(|| self.advice_for(identifier.name, wanted)).flatten();
        let message = self.poison(
            rules::UNDECLARED,
            position,
            &text,
            format!("{kind}`{text}` is not declared"),
        );
        message.notes.extend(advice);
        message.caret(identifier.position)
    }

    fn advice_for(&self, name: Name, wanted: Wanted) -> Option<String> {
        let text = &self[name];
        if let Some(requirement) = self.builtin_requirement(name) {
            return Some(format!("the built-in `{text}` {requirement}"));
        }
        if let Some(requirement) = crate::parse::keyword_requirement(text, self.dialect) {
            return Some(format!("the keyword `{text}` {requirement}"));
        }
        let suggestion = match text {
            "gl_VertexID" if self.dialect.is_vulkan() => "gl_VertexIndex",
            "gl_InstanceID" if self.dialect.is_vulkan() => "gl_InstanceIndex",
            _ => closest(text, self.known_names(wanted))?,
        };
        Some(format!("did you mean `{suggestion}`?"))
    }

    fn known_names(&self, wanted: Wanted) -> Vec<&str> {
        let fits = |symbol| match symbol {
            Symbol::Variable(variable) if self[variable].origin == Origin::Recovery => false,
            Symbol::Variable(_) | Symbol::Member(..) => wanted == Wanted::Variable,
            Symbol::Functions(_) => wanted == Wanted::Function,
            Symbol::Type(_) => wanted != Wanted::Variable,
            Symbol::Block(..) => false,
        };
        let visible = self.scopes.visible().filter(|&(_, symbol)| fits(symbol));
        let mut names: Vec<&str> = visible.map(|(name, _)| &self[name]).collect();
        match wanted {
            Wanted::Variable => names.extend(BuiltinVariable::ALL.iter().map(|it| it.name())),
            Wanted::Function => names.extend(BuiltinFunction::ALL.iter().map(|it| it.name())),
            Wanted::Type => {}
        }
        names.extend(COMMON_TYPES.split(' ').filter(|_| wanted != Wanted::Variable));
        names
    }

    /// What an expression that failed goes on as.
    pub fn stand_in(&mut self, position: Position) -> NodeId {
        self.poisoned = true;
        self.tree.value_node(Value::zero(Scalar::Float), position)
    }

    /// Reports the declaration of a name that starts with `gl_` or holds `__`.
    #[inline]
    pub fn check_reserved_name(&mut self, identifier: Identifier) {
        let text = self[identifier.name].as_bytes();
        if text.starts_with(b"gl_") || text.windows(2).any(|pair| pair == b"__") {
            self.report_reserved_name(identifier);
        }
    }

    #[cold]
    fn report_reserved_name(&mut self, Identifier { name, position }: Identifier) {
        if self.is_on(Extension::EXT_spirv_intrinsics) {
            return;
        }
        let name = self.text(name);
        if name.starts_with("gl_") {
            let text = format!("`{name}` starts with `gl_`, which is reserved");
            self.error(rules::RESERVED, position, &name, text);
        }
        if name.contains("__") {
            let text = format!("`{name}` has two underscores in a row, which is reserved");
            if self.is_es() && self.dialect.version < 300 {
                self.error(rules::RESERVED, position, &name, text);
            } else {
                self.warning(rules::RESERVED, position, &name, text).log_text =
                    Some("identifiers containing consecutive underscores (\"__\") are reserved");
            }
        }
    }
}
