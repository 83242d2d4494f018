//! The tree dump of glslang's `-i`. Programs and tests compare it, so its wording is glslang's.

mod header;
mod label;
mod type_text;

use std::fmt::Write;

use spirula_glsl_pp::Position;

pub use type_text::mangled_name;

use crate::tree::{
    Constant, FunctionId, List, Loop, LoopForm, ModeFlags, NodeId, NodeKind, StatementId,
    StatementKind, Tree, Value, VariableId,
};
use crate::types::{Qualifiers, TypeId};
use crate::{Item, Unit};

/// The deepest level that is shown by spaces. Deeper ones are numbered, so that the text of a long
/// chain does not grow with the square of its length.
const MAX_INDENTATION: usize = 2048;

/// The dump of a unit or of a linked stage, from its `Shader version` line on.
pub fn tree(tree: &Tree, unit: &Unit) -> String {
    let mut dumper = Dumper { tree, unit, text: header::header(unit), parts: Vec::new() };
    // glslang leaves the root of a failed unit unfinished.
    dumper.text +=
        if unit.has_errors() { "ERROR: node is still EOpNull!\n" } else { "0:? Sequence\n" };
    for &item in &unit.items {
        dumper.write(match item {
            Item::Function(function) => Part::Function(function),
            Item::Initializer(statement) => Part::Statement(statement),
        });
    }
    dumper.write(Part::Globals);
    dumper.text
}

/// Something that is still to be written.
enum Part {
    Line(Position, String),
    Node(NodeId),
    Statement(StatementId),
    Function(FunctionId),
    Variable(VariableId, Position),
    Globals,
}

struct Dumper<'a> {
    tree: &'a Tree,
    unit: &'a Unit,
    text: String,
    /// The parts of what is being expanded, in order, each with how much deeper it stands.
    parts: Vec<(usize, Part)>,
}

impl Dumper<'_> {
    /// Writes a child of the root. Chains have any length, so this does not recurse.
    fn write(&mut self, root: Part) {
        let mut pending = vec![(1, root)];
        while let Some((depth, part)) = pending.pop() {
            match part {
                Part::Line(position, text) => self.write_line(position, depth, &text),
                Part::Node(node) => self.node(node),
                Part::Statement(statement) => self.statement(statement),
                Part::Function(function) => self.function(function),
                Part::Variable(variable, position) => {
                    self.variable(
                        variable,
                        position,
                        self.tree[variable].ty,
                        self.tree[variable].qualifiers,
                    );
                }
                Part::Globals => {
                    self.line(0, Position::NONE, "Linker Objects");
                    let globals = self.unit.globals.iter();
                    self.parts
                        .extend(globals.map(|&global| (1, Part::Variable(global, Position::NONE))));
                }
            }
            pending.extend(self.parts.drain(..).rev().map(|(deeper, part)| (depth + deeper, part)));
        }
    }

    fn write_line(&mut self, position: Position, depth: usize, text: &str) {
        let file = self.tree.map.logical_file(position).number;
        _ = match position.line {
            0 => write!(self.text, "{file}:? "),
            line => write!(self.text, "{file}:{line}"),
        };
        if depth <= MAX_INDENTATION {
            self.text.extend(std::iter::repeat_n("  ", depth));
        } else {
            _ = write!(self.text, " [{depth}] ");
        }
        self.text += text;
        self.text.push('\n');
    }

    fn line(&mut self, deeper: usize, position: Position, text: impl Into<String>) {
        self.parts.push((deeper, Part::Line(position, text.into())));
    }

    fn function(&mut self, id: FunctionId) {
        let function = &self.tree[id];
        let Some(body) = &function.body else { return };
        let result = self.type_text(function.result, function.result_qualifiers);
        let name = mangled_name(self.tree, id);
        self.line(0, body.position, format!("Function Definition: {name} ({result})"));
        self.line(1, body.position, "Function Parameters: ");
        self.parts.extend(body.parameters.iter().map(|&it| (2, Part::Variable(it, body.position))));
        self.parts.push((1, Part::Statement(body.block)));
    }

    fn variable(&mut self, id: VariableId, position: Position, ty: TypeId, qualifiers: Qualifiers) {
        let variable = &self.tree[id];
        let name = variable
            .anonymous
            .map_or(self.tree[variable.name].to_owned(), |it| format!("anon@{it}"));
        self.line(0, position, format!("'{name}' ({})", self.type_text(ty, qualifiers)));
        if let Some(value) = variable.value {
            self.values(1, position, value);
        }
        self.parts.extend(variable.specialization.map(|node| (1, Part::Node(node))));
    }

    fn values(&mut self, deeper: usize, position: Position, constant: Constant) {
        let with_bits = self.unit.modes.flags.contains(ModeFlags::BINARY_DOUBLE_OUTPUT);
        for &value in &self.tree[constant] {
            self.line(deeper, position, label::value(value, with_bits));
        }
    }

    fn constant(&mut self, deeper: usize, position: Position, value: Value) {
        self.line(deeper, position, "Constant:");
        self.line(deeper + 1, position, label::value(value, false));
    }

    fn node(&mut self, id: NodeId) {
        let tree = self.tree;
        let (node, position) = (&tree[id], tree[id].position);
        match node.kind {
            NodeKind::Variable(variable) => {
                return self.variable(variable, position, node.ty, node.qualifiers);
            }
            NodeKind::Constant(constant) => {
                self.line(0, position, "Constant:");
                return self.values(1, position, constant);
            }
            NodeKind::String(text) => {
                self.line(0, position, "Constant:");
                return self.line(1, position, format!("\"{}\"", &tree[text]));
            }
            _ => {}
        }
        let mut text = self.node_type_text(id);
        if node.computing_precision() != node.qualifiers.precision {
            _ = write!(text, ", operation at {}", node.operation_precision.name());
        }
        if let NodeKind::Select(condition, then, otherwise) = node.kind {
            self.line(0, position, format!("Test condition and select ({text})"));
            return self.selection(
                position,
                condition,
                Some(Part::Node(then)),
                Some(Part::Node(otherwise)),
            );
        }
        self.line(0, position, format!("{} ({text})", label::node(tree, node, self.unit.dialect)));
        self.parts
            .extend(label::operands(tree, id).into_iter().map(|operand| (1, Part::Node(operand))));
        match node.kind {
            NodeKind::Member(base, index) => {
                let is_bare = matches!(tree[base].kind, NodeKind::Variable(it) if tree[it].anonymous.is_some());
                self.constant(
                    1,
                    position,
                    if is_bare { Value::uint(index) } else { Value::int(index as i32) },
                );
            }
            NodeKind::Swizzle(_, swizzle) => {
                self.line(1, position, "Sequence");
                for &component in swizzle.components() {
                    self.constant(2, position, Value::int(component.into()));
                }
            }
            _ => {}
        }
    }

    fn selection(
        &mut self,
        position: Position,
        condition: NodeId,
        then: Option<Part>,
        otherwise: Option<Part>,
    ) {
        self.line(1, position, "Condition");
        self.parts.push((1, Part::Node(condition)));
        self.line(1, position, if then.is_some() { "true case" } else { "true case is null" });
        self.parts.extend(then.map(|then| (1, then)));
        if let Some(otherwise) = otherwise {
            self.line(1, position, "false case");
            self.parts.push((1, otherwise));
        }
    }

    /// `statement`, unless it leaves no trace in the dump.
    fn shown(&self, statement: Option<StatementId>) -> Option<Part> {
        statement.filter(|&statement| self.tree.has_code(statement)).map(Part::Statement)
    }

    fn statement(&mut self, id: StatementId) {
        let (tree, position) = (self.tree, self.tree[id].position);
        match tree[id].kind {
            StatementKind::Expression(node) => self.parts.push((0, Part::Node(node))),
            StatementKind::Declare(_, assignment) => {
                self.parts.extend(assignment.map(|it| (0, Part::Node(it))))
            }
            StatementKind::Declarations(list) | StatementKind::Block(list) => {
                self.sequence(0, self.position_of(id), &tree[list]);
            }
            StatementKind::If { condition, then, otherwise, flatten } => {
                let hint = label::flatten(flatten);
                self.line(0, position, format!("Test condition and select ( temp void){hint}"));
                self.selection(position, condition, self.shown(then), self.shown(otherwise));
            }
            StatementKind::Switch { selector, body, flatten } => {
                self.line(0, position, format!("switch{}", label::flatten(flatten)));
                self.line(0, position, "condition");
                self.parts.push((1, Part::Node(selector)));
                self.switch_body(position, body);
            }
            StatementKind::Case(value) => self.branch(position, "case: ", Some(value)),
            StatementKind::Default => self.branch(position, "default: ", None),
            StatementKind::Loop(parts) => self.repeat(&tree[parts]),
            StatementKind::Return(value) => self.branch(position, "Branch: Return", value),
            StatementKind::Jump(jump) => self.branch(position, label::jump(jump), None),
        }
    }

    /// The position of what `id` is in the dump. A list has that of its first or last item.
    fn position_of(&self, id: StatementId) -> Position {
        let tree = self.tree;
        match tree[id].kind {
            StatementKind::Expression(node) | StatementKind::Declare(_, Some(node)) => {
                tree[node].position
            }
            StatementKind::Declarations(list) => {
                let last = tree[list].iter().rfind(|&&it| tree.has_code(it));
                last.map_or(Position::NONE, |&it| self.position_of(it))
            }
            StatementKind::Block(list) => match tree[list].first() {
                Some(&first) => self.position_of(first),
                None => Position::NONE,
            },
            StatementKind::Declare(_, None) => Position::NONE,
            StatementKind::Loop(parts) => tree[parts].keyword,
            _ => tree[id].position,
        }
    }

    fn sequence(&mut self, deeper: usize, position: Position, statements: &[StatementId]) {
        let shown: Vec<_> = statements.iter().filter_map(|&it| self.shown(Some(it))).collect();
        if !shown.is_empty() {
            self.line(deeper, position, "Sequence");
            self.parts.extend(shown.into_iter().map(|part| (deeper + 1, part)));
        }
    }

    fn branch(&mut self, position: Position, label: &str, value: Option<NodeId>) {
        self.line(
            0,
            position,
            format!("{label}{}", if value.is_some() { " with expression" } else { "" }),
        );
        self.parts.extend(value.map(|value| (1, Part::Node(value))));
    }

    fn switch_body(&mut self, position: Position, body: List<StatementId>) {
        let tree = self.tree;
        self.line(0, position, "body");
        self.line(1, position, "Sequence");
        let is_label = |it: &StatementId| {
            matches!(tree[*it].kind, StatementKind::Case(_) | StatementKind::Default)
        };
        let mut ends_in_label = false;
        for case in tree[body].chunk_by(|_, next| !is_label(next)) {
            self.parts.push((2, Part::Statement(case[0])));
            self.sequence(2, Position::NONE, &case[1..]);
            ends_in_label = !case[1..].iter().any(|&statement| tree.has_code(statement));
        }
        if ends_in_label {
            self.line(2, position, "Sequence");
            self.line(3, position, "Branch: Break");
        }
    }

    fn repeat(&mut self, parts: &Loop) {
        let position = parts.keyword;
        let deeper = usize::from(parts.form == LoopForm::For);
        if parts.form == LoopForm::For {
            self.line(0, position, "Sequence");
            self.parts.extend(self.shown(parts.start).map(|start| (1, start)));
        }
        let order = if parts.form == LoopForm::DoWhile { "not tested" } else { "tested" };
        self.line(
            deeper,
            position,
            format!("Loop with condition {order} first{}", label::loop_hints(parts.hints)),
        );
        let clauses = [
            (parts.condition.map(Part::Node), "Loop Condition", Some("No loop condition")),
            (self.shown(parts.body), "Loop Body", Some("No loop body")),
            (parts.step.map(Part::Node), "Loop Terminal Expression", None),
        ];
        for (part, present, absent) in clauses {
            if let Some(title) = part.as_ref().map(|_| present).or(absent) {
                self.line(deeper + 1, position, title);
            }
            self.parts.extend(part.map(|part| (deeper + 1, part)));
        }
    }
}
