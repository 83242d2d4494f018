//! The typed tree: expressions, statements, variables and functions, in arenas.
//!
//! Source nests at most [`MAX_NESTING`](crate::MAX_NESTING) deep, so a walk may recurse, but for
//! the chains that have no limit. Follow these in a loop:
//!
//! - the first operand of [`NodeKind::Binary`] and [`NodeKind::Comma`], and a
//!   [`NodeKind::Convert`] between them;
//! - the last operand of [`NodeKind::Select`];
//! - the `otherwise` of [`StatementKind::If`];
//! - a [`Variable::specialization`] that names another such variable.

mod constant;
mod modes;
mod node;
mod operator;
mod spirv;
mod statement;
mod symbol;

use std::marker::PhantomData;
use std::ops::{Index, IndexMut, Range};

use foldhash::HashMap;
use smallvec::SmallVec;
use spirula_base::IndexVec;
use spirula_glsl_pp::{Name, Names, Position, SourceMap};

pub use constant::{Constant, Value};
pub use modes::*;
pub use node::{Node, NodeId, NodeKind, Swizzle};
pub use operator::{BinaryOperator, UnaryOperator};
pub use spirv::*;
pub use statement::*;
pub use symbol::*;

use crate::types::{Flags, Qualifiers, TypeId, Types};

/// The arenas. Units that will be linked share one tree, so their ids need no translation.
///
/// Index it by a `Name`, a `NodeId`, a `StatementId`, a `LoopId`, a `VariableId`, a `FunctionId`,
/// a `List` or a `Constant`.
#[derive(Debug, Default)]
pub struct Tree {
    /// Identifiers and strings.
    pub names: Names,
    /// Where positions lie.
    pub map: SourceMap,
    /// Types and layouts.
    pub types: Types,
    /// Expressions, among them those that folding has left unused.
    pub nodes: IndexVec<NodeId, Node>,
    /// Statements.
    pub statements: IndexVec<StatementId, Statement>,
    /// Loops.
    pub loops: IndexVec<LoopId, Loop>,
    /// Variables. Built-in ones are added when they are first named.
    pub variables: IndexVec<VariableId, Variable>,
    /// Functions. Built-in ones are added when they are first called.
    pub functions: IndexVec<FunctionId, Function>,
    /// The types that `spirv_type` declares.
    pub spirv_types: IndexVec<SpirvTypeId, SpirvType>,
    /// The decorations that `spirv_decorate` gives.
    pub spirv_decorations: IndexVec<SpirvDecorationsId, Vec<SpirvDecoration>>,
    spirv_type_ids: HashMap<(SpirvInstruction, Vec<spirv::OperandKey>), SpirvTypeId>,
    node_lists: Vec<NodeId>,
    statement_lists: Vec<StatementId>,
    values: Vec<Value>,
}

/// A list of nodes or statements. Index the [`Tree`] with it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct List<T> {
    start: u32,
    end: u32,
    items: PhantomData<T>,
}

impl<T: Copy> List<T> {
    fn append(pool: &mut Vec<T>, items: &[T]) -> Self {
        let start = pool.len() as u32;
        pool.extend_from_slice(items);
        Self { start, end: pool.len() as u32, items: PhantomData }
    }

    fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Tree {
    /// Stores a list of nodes.
    pub fn node_list(&mut self, nodes: &[NodeId]) -> List<NodeId> {
        List::append(&mut self.node_lists, nodes)
    }

    /// Stores a list of statements.
    pub fn statement_list(&mut self, statements: &[StatementId]) -> List<StatementId> {
        List::append(&mut self.statement_lists, statements)
    }

    /// Stores the components of a constant.
    #[inline]
    pub fn add_constant(&mut self, values: impl IntoIterator<Item = Value>) -> Constant {
        let start = self.values.len() as u32;
        self.values.extend(values);
        Constant { start, length: self.values.len() as u32 - start }
    }

    /// Adds a node.
    #[inline]
    pub fn add_node(
        &mut self,
        kind: NodeKind,
        ty: TypeId,
        qualifiers: Qualifiers,
        position: Position,
    ) -> NodeId {
        self.nodes.push(Node::new(kind, ty, qualifiers, position))
    }

    /// Adds a node for a constant, without a precision.
    #[inline]
    pub fn constant_node(&mut self, constant: Constant, ty: TypeId, position: Position) -> NodeId {
        self.add_node(NodeKind::Constant(constant), ty, Qualifiers::CONST, position)
    }

    /// Adds a node for a scalar constant.
    #[inline]
    pub fn value_node(&mut self, value: Value, position: Position) -> NodeId {
        let constant = self.add_constant([value]);
        self.constant_node(constant, TypeId::scalar(value.scalar()), position)
    }

    /// Adds a statement.
    pub fn add_statement(&mut self, kind: StatementKind, position: Position) -> StatementId {
        self.statements.push(Statement { kind, position })
    }

    /// The constant that `node` is.
    #[inline]
    pub fn constant(&self, node: NodeId) -> Option<Constant> {
        match self[node].kind {
            NodeKind::Constant(constant) => Some(constant),
            _ => None,
        }
    }

    /// The components of the constant that `node` is.
    #[inline]
    pub fn values(&self, node: NodeId) -> Option<&[Value]> {
        self.constant(node).map(|constant| &self[constant])
    }

    /// The value of `node`, if it is a constant integer scalar.
    pub fn integer(&self, node: NodeId) -> Option<i64> {
        match self.values(node)? {
            [value] if value.scalar().is_integer() && self[node].ty.is_scalar() => {
                Some(value.as_i64())
            }
            _ => None,
        }
    }

    /// What `node` indexes, swizzles or takes a member of.
    #[inline]
    pub fn accessed(&self, node: NodeId) -> Option<NodeId> {
        match self[node].kind {
            NodeKind::Index(base, _) | NodeKind::Member(base, _) | NodeKind::Swizzle(base, _) => {
                Some(base)
            }
            _ => None,
        }
    }

    /// `node` and all that it is a part of, from the outermost access to the root.
    pub fn access_path(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.accessed(node))
    }

    /// The variable that `node` is, or is a part of.
    pub fn root_variable(&self, node: NodeId) -> Option<VariableId> {
        match self[self.access_path(node).last()?].kind {
            NodeKind::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    /// The operands of `node`, in order.
    pub fn operands(&self, node: NodeId) -> impl DoubleEndedIterator<Item = NodeId> {
        let (direct, listed): ([Option<NodeId>; 3], &[NodeId]) = match self[node].kind {
            NodeKind::Constant(_)
            | NodeKind::String(_)
            | NodeKind::Variable(_)
            | NodeKind::Function(_) => ([None; 3], &[]),
            NodeKind::Unary(_, operand)
            | NodeKind::Convert(operand)
            | NodeKind::Member(operand, _)
            | NodeKind::Swizzle(operand, _)
            | NodeKind::Length(operand)
            | NodeKind::NonUniform(operand) => ([Some(operand), None, None], &[]),
            NodeKind::Binary(_, first, second)
            | NodeKind::Assign(_, first, second)
            | NodeKind::Index(first, second)
            | NodeKind::Comma(first, second) => ([Some(first), Some(second), None], &[]),
            NodeKind::Select(condition, then, otherwise) => {
                ([Some(condition), Some(then), Some(otherwise)], &[])
            }
            NodeKind::Construct(list)
            | NodeKind::Call(_, list)
            | NodeKind::Builtin(_, _, list)
            | NodeKind::InitializerList(list) => ([None; 3], &self[list]),
        };
        direct.into_iter().flatten().chain(listed.iter().copied())
    }

    /// `root` and all nodes under it, each before its operands.
    pub fn subtree(&self, root: NodeId) -> impl Iterator<Item = NodeId> {
        let mut pending = SmallVec::<[NodeId; 16]>::from_slice(&[root]);
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(self.operands(node).rev());
            Some(node)
        })
    }

    /// The operands that `node` itself writes to.
    pub fn written_by(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let kind = self[node].kind;
        let writes = move |index: usize| match kind {
            NodeKind::Assign(..) => index == 0,
            NodeKind::Unary(operator, _) => operator.writes(),
            NodeKind::Call(function, _) | NodeKind::Builtin(_, function, _) => {
                self[function].parameters.get(index).is_some_and(|parameter| {
                    let qualifiers = parameter.qualifiers;
                    qualifiers.storage.is_copied_out() || qualifiers.has(Flags::SPIRV_BY_REFERENCE)
                })
            }
            _ => false,
        };
        self.operands(node).enumerate().filter(move |&(index, _)| writes(index)).map(|(_, it)| it)
    }

    /// Whether `statement` is more than declarations without initializers, and braces.
    pub fn has_code(&self, statement: StatementId) -> bool {
        match self[statement].kind {
            StatementKind::Declare(_, assignment) => assignment.is_some(),
            StatementKind::Declarations(list) | StatementKind::Block(list) => {
                self[list].iter().any(|&inner| self.has_code(inner))
            }
            _ => true,
        }
    }

    /// `ty` as GLSL spells it.
    pub fn spell(&self, ty: TypeId) -> String {
        self.types.spell(ty, &self.names)
    }
}

macro_rules! index_arenas {
    ($($field:ident: $id:ty => $item:ty,)*) => {$(
        impl Index<$id> for Tree {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$field[id]
            }
        }

        impl IndexMut<$id> for Tree {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id]
            }
        }
    )*};
}

index_arenas! {
    nodes: NodeId => Node,
    statements: StatementId => Statement,
    loops: LoopId => Loop,
    variables: VariableId => Variable,
    functions: FunctionId => Function,
}

impl Index<Name> for Tree {
    type Output = str;

    #[inline]
    fn index(&self, name: Name) -> &str {
        &self.names[name]
    }
}

impl Index<List<NodeId>> for Tree {
    type Output = [NodeId];

    #[inline]
    fn index(&self, list: List<NodeId>) -> &[NodeId] {
        &self.node_lists[list.range()]
    }
}

impl Index<List<StatementId>> for Tree {
    type Output = [StatementId];

    #[inline]
    fn index(&self, list: List<StatementId>) -> &[StatementId] {
        &self.statement_lists[list.range()]
    }
}

impl Index<Constant> for Tree {
    type Output = [Value];

    #[inline]
    fn index(&self, constant: Constant) -> &[Value] {
        &self.values[constant.range()]
    }
}
