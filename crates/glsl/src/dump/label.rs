//! How the dump words operations and values.

use crate::builtins::BuiltinFunction;
use crate::language::{Client, Dialect};
use crate::tree::{
    BinaryOperator, Jump, LoopHints, Node, NodeId, NodeKind, Origin, Tree, UnaryOperator, Value,
};
use crate::types::{Scalar, Type, TypeId};

/// What stands before the type of a node with operands.
pub fn node(tree: &Tree, node: &Node, dialect: Dialect) -> String {
    match node.kind {
        NodeKind::Unary(operator, _) => unary(operator).into(),
        NodeKind::Convert(operand) => conversion(tree, tree[operand].ty, node.ty),
        NodeKind::Binary(BinaryOperator::Multiply, left, right) => {
            product(tree, tree[left].ty, tree[right].ty).0.into()
        }
        NodeKind::Binary(operator, ..) => binary(operator).0.into(),
        NodeKind::Assign(None, ..) => "move second child to first child".into(),
        NodeKind::Assign(Some(operator), left, right) => {
            let (_, verb) = match operator {
                BinaryOperator::Multiply => product(tree, tree[left].ty, tree[right].ty),
                _ => binary(operator),
            };
            format!("{verb} second child into first child")
        }
        NodeKind::Index(_, index) if tree.constant(index).is_some() => "direct index".into(),
        NodeKind::Index(..) => "indirect index".into(),
        NodeKind::Member(base, index) => match tree.types[tree[base].ty] {
            Type::Struct(id) | Type::Reference(id) => {
                format!(
                    "{}: direct index for structure",
                    &tree[tree.types[id].members[index as usize].name]
                )
            }
            _ => String::new(),
        },
        NodeKind::Swizzle(..) => "vector swizzle".into(),
        NodeKind::Length(_) => "array length".into(),
        NodeKind::Comma(..) => "Comma".into(),
        NodeKind::Construct(items) if tree.types.is_array(node.ty) && tree[items].len() == 1 => {
            "Construct structure".into()
        }
        NodeKind::Construct(_) => format!("Construct {}", constructed(tree, node.ty)),
        NodeKind::NonUniform(_) => "copy object".into(),
        NodeKind::Call(function, _) if tree[function].spirv_instruction.is_some() => {
            "spirv_instruction".into()
        }
        NodeKind::Call(function, _) => {
            format!("Function Call: {}", super::mangled_name(tree, function))
        }
        NodeKind::Function(function) => format!("'{}'", super::mangled_name(tree, function)),
        NodeKind::Builtin(function, overload, _) if function.is_dumped_as_call(dialect) => {
            format!("Function Call: {}", super::mangled_name(tree, overload))
        }
        NodeKind::Builtin(BuiltinFunction::atomicCounterSubtract, ..)
            if dialect.client == Client::VulkanRelaxed =>
        {
            "AtomicSubtract".into()
        }
        NodeKind::Builtin(function, ..) => function.tree_label().into(),
        _ => "Sequence".into(),
    }
}

/// The children of `node`. The commas that copy out a call's converted arguments count as one.
pub fn operands(tree: &Tree, mut node: NodeId) -> Vec<NodeId> {
    let is_temporary = |node: NodeId| matches!(tree[node].kind, NodeKind::Variable(it) if tree[it].origin == Origin::Internal);
    let is_copy = |node: NodeId| match tree[node].kind {
        NodeKind::Assign(_, _, value) => {
            is_temporary(value)
                || matches!(tree[value].kind, NodeKind::Convert(it) if is_temporary(it))
        }
        _ => is_temporary(node),
    };
    let mut copies = Vec::new();
    while let NodeKind::Comma(first, last) = tree[node].kind
        && is_copy(last)
    {
        copies.push(last);
        node = first;
    }
    if copies.is_empty() {
        tree.operands(node).collect()
    } else {
        [node].into_iter().chain(copies.into_iter().rev()).collect()
    }
}

fn unary(operator: UnaryOperator) -> &'static str {
    match operator {
        UnaryOperator::Negate => "Negate value",
        UnaryOperator::Not => "Negate conditional",
        UnaryOperator::Complement => "Bitwise not",
        UnaryOperator::PreIncrement => "Pre-Increment",
        UnaryOperator::PreDecrement => "Pre-Decrement",
        UnaryOperator::PostIncrement => "Post-Increment",
        UnaryOperator::PostDecrement => "Post-Decrement",
    }
}

/// The wording of an operator, and of its assignment.
fn binary(operator: BinaryOperator) -> (&'static str, &'static str) {
    match operator {
        BinaryOperator::Add => ("add", "add"),
        BinaryOperator::Subtract => ("subtract", "subtract"),
        BinaryOperator::Multiply => ("component-wise multiply", "multiply"),
        BinaryOperator::Divide => ("divide", "divide"),
        BinaryOperator::Modulo => ("mod", "mod"),
        BinaryOperator::ShiftLeft => ("left-shift", "left shift"),
        BinaryOperator::ShiftRight => ("right-shift", "right shift"),
        BinaryOperator::BitAnd => ("bitwise and", "and"),
        BinaryOperator::BitOr => ("inclusive-or", "or"),
        BinaryOperator::BitXor => ("exclusive-or", "exclusive or"),
        BinaryOperator::Equal => ("Compare Equal", ""),
        BinaryOperator::NotEqual => ("Compare Not Equal", ""),
        BinaryOperator::Less => ("Compare Less Than", ""),
        BinaryOperator::Greater => ("Compare Greater Than", ""),
        BinaryOperator::LessEqual => ("Compare Less Than or Equal", ""),
        BinaryOperator::GreaterEqual => ("Compare Greater Than or Equal", ""),
        BinaryOperator::And => ("logical-and", ""),
        BinaryOperator::Or => ("logical-or", ""),
        BinaryOperator::Xor => ("logical-xor", ""),
    }
}

fn product(tree: &Tree, left: TypeId, right: TypeId) -> (&'static str, &'static str) {
    let is_matrix = |ty: TypeId| {
        ty.is_matrix()
            || matches!(tree.types[ty], Type::CooperativeMatrix(..) | Type::CooperativeMatrixNv(..))
    };
    match (left.is_matrix(), right.is_matrix()) {
        _ if left.is_scalar() != right.is_scalar() && (is_matrix(left) || is_matrix(right)) => {
            ("matrix-scale", "matrix scale")
        }
        _ if left.is_scalar() != right.is_scalar() => ("vector-scale", "vector scale"),
        (true, true) => ("matrix-multiply", "matrix mult"),
        (true, false) => ("matrix-times-vector", "matrix mult"),
        (false, true) => ("vector-times-matrix", "matrix mult"),
        (false, false) => binary(BinaryOperator::Multiply),
    }
}

fn conversion(tree: &Tree, from: TypeId, to: TypeId) -> String {
    let name = |ty| match tree.types[ty] {
        Type::Reference(_) => "pointer".into(),
        Type::AccelerationStructure => "acceleration structure".into(),
        _ => tree.spell(ty),
    };
    match (tree.types[from], tree.types[to], tree.types.scalar(from).zip(tree.types.scalar(to))) {
        (_, _, Some((from, to))) => format!("Convert {} to {}", from.name(), to.name()),
        (Type::Reference(_), Type::Reference(_), _) => "Construct reference type".into(),
        (_, Type::Sampler(_), _) => "packUint2x32".into(),
        (Type::Sampler(_), ..) => "unpackUint2x32".into(),
        _ => format!("Convert {} to {}", name(from), name(to)),
    }
}

fn constructed(tree: &Tree, ty: TypeId) -> String {
    let element = tree.types.innermost(ty);
    match tree.types[element] {
        Type::Struct(_) => "structure".into(),
        Type::Sampler(_) => "combined texture-sampler".into(),
        Type::Reference(_) => "reference".into(),
        Type::CooperativeMatrix(..) => "cooperative matrix KHR".into(),
        Type::CooperativeMatrixNv(..) => "cooperative matrix NV".into(),
        Type::CooperativeVector(..) | Type::LongVector(..) => "cooperative vector NV".into(),
        Type::Scalar(Scalar::Int64) => "int64".into(),
        Type::Scalar(Scalar::Uint64) => "uint64".into(),
        _ => tree.spell(element),
    }
}

pub fn jump(jump: Jump) -> &'static str {
    match jump {
        Jump::Break => "Branch: Break",
        Jump::Continue => "Branch: Continue",
        Jump::Discard => "Branch: Kill",
        Jump::Demote => "Demote",
        Jump::TerminateInvocation => "Branch: TerminateInvocation",
        Jump::TerminateRay => "Branch: TerminateRayKHR",
        Jump::IgnoreIntersection => "Branch: IgnoreIntersectionKHR",
    }
}

pub fn flatten(flatten: Option<bool>) -> &'static str {
    match flatten {
        Some(true) => ": Flatten",
        Some(false) => ": DontFlatten",
        None => "",
    }
}

pub fn loop_hints(hints: LoopHints) -> String {
    let dependency =
        if hints.dependency_infinite { Some(-1) } else { hints.dependency_length.map(i64::from) };
    let unroll = if hints.unroll { ": Unroll" } else { "" };
    let dont_unroll = if hints.dont_unroll { ": DontUnroll" } else { "" };
    format!(
        "{unroll}{dont_unroll}{}",
        dependency.map(|it| format!(": Dependency {it}")).unwrap_or_default()
    )
}

pub fn value(value: Value, with_bits: bool) -> String {
    match value.scalar() {
        Scalar::Bool => format!("{} (const bool)", value.as_bool()),
        scalar if scalar.is_signed() => format!("{} (const {})", value.as_i64(), scalar.name()),
        scalar if scalar.is_unsigned() => format!("{} (const {})", value.as_u64(), scalar.name()),
        _ if with_bits && value.as_f64().is_finite() => {
            format!("{} : {:064b}", float(value.as_f64()), value.as_f64().to_bits())
        }
        _ => float(value.as_f64()),
    }
}

/// As C's `%f`, or `%.13e` for the very small and the very large.
fn float(value: f64) -> String {
    if value.is_nan() {
        return "1.#IND".into();
    }
    if value.is_infinite() {
        return if value < 0.0 { "-1.#INF" } else { "+1.#INF" }.into();
    }
    if value == 0.0 || (1e-5..=1e12).contains(&value.abs()) {
        return format!("{value:.6}");
    }
    let text = format!("{value:.13e}");
    let (digits, exponent) = text.split_once('e').unwrap_or_default();
    format!("{digits}e{:+03}", exponent.parse::<i32>().unwrap_or_default())
}
