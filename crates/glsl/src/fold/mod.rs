//! Constant folding. Each function takes well-typed nodes, and gives nothing unless all are
//! constants.
//!
//! Integers wrap at their own width. Floats of every width are computed as `f64`. Where GLSL
//! leaves a result undefined, it is glslang's.

mod bits;
mod function;
mod matrix;
mod operator;

use smallvec::SmallVec;

use crate::builtins::BuiltinFunction;
use crate::tree::{BinaryOperator, Constant, NodeId, Tree, UnaryOperator, Value};
use crate::types::TypeId;

type Values = SmallVec<[Value; 16]>;

/// A constant, with its type.
#[derive(Clone, Copy)]
struct Operand<'a> {
    ty: TypeId,
    values: &'a [Value],
}

impl<'a> Operand<'a> {
    fn of(tree: &'a Tree, node: NodeId) -> Option<Self> {
        let (ty, values) = (tree[node].ty, tree.values(node)?);
        (!values.is_empty() && !tree.types.has_specialized_length(ty))
            .then_some(Self { ty, values })
    }

    /// A component. A scalar stands for any.
    fn at(self, index: usize) -> Value {
        self.values.get(index).copied().unwrap_or(self.values[0])
    }

    fn floats(self) -> impl Iterator<Item = f64> + 'a {
        self.values.iter().map(|value| value.as_f64())
    }
}

/// `operator operand`
pub fn unary(tree: &mut Tree, operator: UnaryOperator, operand: NodeId) -> Option<Constant> {
    let values = tree.values(operand)?.iter().map(|&value| operator::unary(operator, value));
    let values: Values = values.collect::<Option<_>>()?;
    Some(tree.add_constant(values))
}

/// `left operator right`
pub fn binary(
    tree: &mut Tree,
    operator: BinaryOperator,
    left: NodeId,
    right: NodeId,
) -> Option<Constant> {
    let values = operator::binary(operator, Operand::of(tree, left)?, Operand::of(tree, right)?)?;
    Some(tree.add_constant(values))
}

/// `result(arguments)`, with the arguments that `NodeKind::Construct` describes.
pub fn construct(tree: &mut Tree, arguments: &[NodeId], result: TypeId) -> Option<Constant> {
    let count = tree.types.components(result) as usize;
    if let Some(whole) = adjacent(tree, arguments, result) {
        return Some(whole);
    }
    let parts: SmallVec<[&[Value]; 4]> =
        arguments.iter().map(|&argument| tree.values(argument)).collect::<Option<_>>()?;
    let source = tree[*arguments.first()?].ty;
    let scalar = tree.types.scalar(result);
    let mut values: Values = match (&parts[..], result.matrix_shape(), source.matrix_shape()) {
        (&[only], Some(shape), from) if from.is_some() || source.is_scalar() => {
            matrix::resize(only, from, shape)
        }
        (&[&[only]], ..) if scalar.is_some() => Values::from_elem(only, count),
        _ => {
            let mut values = Values::with_capacity(count);
            parts.iter().for_each(|part| values.extend_from_slice(part));
            values.truncate(count);
            values
        }
    };
    drop(parts);
    if let Some(scalar) = scalar {
        values.iter_mut().for_each(|value| *value = value.convert(scalar));
    }
    (values.len() == count).then(|| tree.add_constant(values))
}

/// The constant that the arguments are together, if they lie in a row and fill `result` as they
/// are. Those of a table of literals do, so that it is never copied.
fn adjacent(tree: &Tree, arguments: &[NodeId], result: TypeId) -> Option<Constant> {
    let scalar = tree.types.scalar(result);
    let part = |node: NodeId| {
        tree.constant(node)
            .filter(|_| scalar.is_none() || tree.types.scalar(tree[node].ty) == scalar)
    };
    let [first, rest @ ..] = arguments else { return None };
    let whole = rest.iter().try_fold(part(*first)?, |whole, &next| whole.join(part(next)?))?;
    // One matrix makes another by rows and columns.
    (!rest.is_empty() && tree[whole].len() == tree.types.components(result) as usize)
        .then_some(whole)
}

/// A call of a built-in function.
///
/// Unless `thorough`, only the functions that glslang folds are, since the tree dump shows that.
pub fn builtin(
    tree: &mut Tree,
    function: BuiltinFunction,
    arguments: &[NodeId],
    result: TypeId,
    thorough: bool,
) -> Option<Constant> {
    let operands: SmallVec<[Operand<'_>; 4]> =
        arguments.iter().map(|&argument| Operand::of(tree, argument)).collect::<Option<_>>()?;
    let call = function::Call {
        operands: &operands,
        scalar: tree.types.scalar(result)?,
        count: tree.types.components(result) as usize,
    };
    let mut values = if operands.is_empty() { None } else { call.common(function) };
    if thorough && values.is_none() && !operands.is_empty() {
        values = call.rare(function).or_else(|| bits::fold(function, &call));
    }
    drop(operands);
    Some(tree.add_constant(values?))
}
