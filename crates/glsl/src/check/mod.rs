//! The checker's state, and the checks of expressions, statements and functions.
//!
//! `declare`, `builtins` and `fold` add their own methods to [`Checker`].

mod assign;
mod attribute;
mod call;
mod callee;
mod construct;
mod construct_numbers;
mod convert;
mod field;
mod function;
mod generic;
mod index;
mod initializer;
mod limited;
mod lint;
mod lvalue;
mod name;
mod operator;
mod overload;
mod precise;
mod precision;
mod reference;
mod report;
mod scope;
mod sizes;
mod statement;

use std::ops::Index;

use foldhash::{HashMap, HashSet};
use spirula_glsl_pp::{Name, Position};

pub use convert::EXPLICIT_TYPES;
pub use name::Wanted;
pub use scope::{Scopes, Symbol};

use crate::language::{Dialect, Extension, Stage};
use crate::tree::{FunctionId, NodeId, Tree};
use crate::types::TypeId;
use crate::{MAX_CONSTANT_COMPONENTS, Message, Options, Unit, builtins, declare, rules};

/// All that is known at one point of a unit. Index it as the [`Tree`].
pub struct Checker<'a> {
    pub tree: &'a mut Tree,
    pub options: &'a Options,
    pub dialect: Dialect,
    /// The result so far, with the extensions, the modes and the globals.
    pub unit: Unit,
    pub scopes: Scopes,
    /// The name of what has none.
    pub no_name: Name,
    /// Where the last token that the parser has taken stands.
    pub position: Position,
    /// The function whose body is being checked.
    pub function: Option<FunctionId>,
    /// How many `if`, `switch` and loop statements, and arms of `?:`, enclose this point.
    pub control_depth: u32,
    /// Whether the entry point has had a `return` before this point.
    pub after_entry_return: bool,
    /// Whether the expression at hand holds a stand-in, so that more errors in it are no news.
    pub poisoned: bool,
    pub errors: u32,
    /// Where a warning goes once there are too many.
    dropped_warning: Option<Message>,
    /// How many components folding has taken or made.
    folded_components: u32,
    pub declarations: declare::State,
    pub builtins: builtins::State,
    pub body: function::BodyState,
    /// The names whose declaration a syntax error may have swallowed, and the functions with a
    /// faulty parameter. It is no news if a use of them fails.
    pub doubtful_names: HashSet<Name>,
    overloads: overload::Overloads,
    /// The functions that have a prototype, where a second one is an error.
    prototyped: HashSet<FunctionId>,
    /// The built-in overloads of the last call.
    candidates: Vec<FunctionId>,
    /// The precision statements in force, from the outermost on.
    precisions: Vec<precision::DefaultPrecision>,
    large_structs: field::LargeStructs,
    /// The first node for each expression that gives a specialized size.
    size_expressions: HashMap<Vec<sizes::Step>, NodeId>,
    limited: limited::Limited,
    /// The unit's first node.
    first_node: NodeId,
    /// Whether the unit has the keyword `precise`.
    pub has_precise: bool,
    has_precision_qualifier: bool,
    /// The values that `precise` functions return.
    precise_results: Vec<NodeId>,
}

impl<'a> Checker<'a> {
    pub fn new(tree: &'a mut Tree, options: &'a Options, unit: Unit) -> Self {
        Self {
            no_name: tree.names.intern(""),
            first_node: tree.nodes.next_index(),
            has_precise: false,
            has_precision_qualifier: false,
            precise_results: Vec::new(),
            tree,
            options,
            dialect: unit.dialect,
            errors: unit.messages.len() as u32,
            unit,
            scopes: Scopes::default(),
            position: Position::NONE,
            function: None,
            control_depth: 0,
            after_entry_return: false,
            poisoned: false,
            dropped_warning: None,
            folded_components: 0,
            declarations: declare::State::default(),
            builtins: builtins::State::default(),
            body: function::BodyState::default(),
            doubtful_names: HashSet::default(),
            overloads: overload::Overloads::default(),
            prototyped: HashSet::default(),
            candidates: Vec::new(),
            precisions: Vec::new(),
            large_structs: field::LargeStructs::default(),
            size_expressions: HashMap::default(),
            limited: limited::Limited::default(),
        }
    }

    /// Runs the checks that need the whole unit.
    pub fn finish(mut self) -> Unit {
        self.poisoned = false;
        self.check_limited_indices();
        self.finish_declarations();
        if self.has_precise && self.errors == 0 {
            precise::propagate(self.tree, self.first_node, &self.precise_results);
        }
        self.unit
    }

    /// Counts an operation on constants of type `ty` against the limit, and says whether it fits.
    pub fn may_fold(&mut self, position: Position, ty: TypeId) -> bool {
        let before = self.folded_components;
        self.folded_components = before.saturating_add(self.tree.types.components(ty));
        let fits = self.folded_components <= MAX_CONSTANT_COMPONENTS;
        if !fits && before <= MAX_CONSTANT_COMPONENTS {
            let text = format!("the constants have more than {MAX_CONSTANT_COMPONENTS} components");
            self.poisoned = false;
            self.error(rules::LIMIT, position, "", text);
        }
        self.poisoned |= !fits;
        fits
    }

    pub fn is_es(&self) -> bool {
        self.dialect.is_es()
    }

    pub fn stage(&self) -> Stage {
        self.dialect.stage
    }

    /// Whether `extension` is on at this point.
    pub fn is_on(&self, extension: Extension) -> bool {
        self.unit.extensions.is_on(extension)
    }

    /// Whether any of `extensions` is on at this point.
    pub fn any_on(&self, extensions: &[Extension]) -> bool {
        self.unit.extensions.any_on(extensions)
    }

    /// Whether precision qualifiers have a meaning, as they do in ESSL and for Vulkan.
    pub fn obeys_precision(&self) -> bool {
        self.is_es() || self.dialect.is_vulkan()
    }

    /// The text of a name, as a copy that can be held while reporting.
    pub fn text(&self, name: Name) -> String {
        self.tree[name].to_owned()
    }
}

impl<I> Index<I> for Checker<'_>
where
    Tree: Index<I>,
{
    type Output = <Tree as Index<I>>::Output;

    #[inline]
    fn index(&self, index: I) -> &Self::Output {
        &self.tree[index]
    }
}
