//! The printer. Its output is `mlir-opt`'s, byte for byte.

mod attributes;
mod by_hand;
mod float;
mod form;
mod naming;
mod types;
mod writer;

use std::io;

use smallvec::SmallVec;
use spirula_base::Span;

use self::naming::Naming;
use self::writer::{Halt, Writer};
use crate::dialect::Role;
use crate::findings::Fault;
use crate::ir::{
    AttributeId, BlockId, Ir, Name, Named, OperationId, Successor, TypeId, ValueId, key,
};
use crate::{limits, rules};

/// Which form operations are printed in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// The custom form. As in MLIR, some operations then lose their discardable attributes.
    Custom,
    /// The custom form where it loses nothing, and else the generic form.
    Lossless,
    Generic,
}

/// Prints an operation that verifies. Past a limit, the text breaks off at the returned place.
pub fn print(
    ir: &Ir,
    root: OperationId,
    style: Style,
    sink: &mut dyn io::Write,
) -> io::Result<Result<(), (Span, Box<Fault>)>> {
    let mut printer = Printer {
        ir,
        writer: Writer::to_sink(ir, sink),
        naming: Naming::new(ir, style != Style::Generic),
        style,
        parent: Role::BuiltinModule,
        latest: root,
    };
    printer.operation(root);
    printer.text("\n").flush();
    let message = match printer.writer.halt {
        None => return Ok(Ok(())),
        Some(Halt::Io(error)) => return Err(error),
        Some(Halt::Nesting) => format!("its text would nest more than {} deep", limits::NESTING),
        Some(Halt::Spelling) => format!(
            "with all its parts spelled out, a type or an attribute would take more than {} MiB",
            limits::SPELLING_BYTES >> 20
        ),
        Some(Halt::Length) => {
            format!("the text would be longer than {} GiB", limits::TEXT_BYTES >> 30)
        }
    };
    let fault = Fault::new(rules::LIMIT, format!("cannot print this: {message}"));
    Ok(Err((ir[printer.latest].span, fault)))
}

/// A type for a message, cut short if it is long.
pub fn show_type(ir: &Ir, ty: TypeId) -> String {
    shown(ir, |writer| _ = writer.ty(ty))
}

/// An attribute for a message, cut short if it is long.
pub fn show_attribute(ir: &Ir, attribute: AttributeId) -> String {
    shown(ir, |writer| _ = writer.attribute(attribute))
}

fn shown(ir: &Ir, write: impl FnOnce(&mut Writer)) -> String {
    const LONGEST: usize = 200;
    let mut writer = Writer::short(ir, LONGEST);
    write(&mut writer);
    let ending = if writer.halt.is_some() { "..." } else { "" };
    let text = writer.into_text();
    String::from_utf8_lossy(&text[..text.len().min(LONGEST)]).into_owned() + ending
}

struct Printer<'a> {
    ir: &'a Ir,
    writer: Writer<'a>,
    naming: Naming,
    style: Style,
    /// The role of the operation whose region is being printed.
    parent: Role,
    /// The last operation that was begun before any halt.
    latest: OperationId,
}

impl<'a> Printer<'a> {
    #[inline(always)]
    fn text(&mut self, text: &str) -> &mut Writer<'a> {
        self.writer.text(text)
    }

    fn value(&mut self, value: ValueId) {
        self.naming.write(&mut self.writer, value, None);
    }

    fn values(&mut self, values: impl IntoIterator<Item = &'a ValueId>) {
        self.writer.commas(values, |writer, &value| self.naming.write(writer, value, None));
    }

    fn types_of(&mut self, values: &'a [ValueId]) {
        self.writer.types(self.ir.types_of(values));
    }

    fn block_name(&mut self, block: BlockId) {
        self.writer.text("^bb").number(self.naming.block_number(block));
    }

    fn successor(&mut self, successor: &'a Successor) {
        self.block_name(successor.block);
        if !successor.arguments.is_empty() {
            self.text("(");
            self.values(&successor.arguments);
            self.text(" : ");
            self.types_of(&successor.arguments);
            self.text(")");
        }
    }

    /// The attributes that `shows` takes, by name, between `before` and `after` if there are any.
    fn dictionary(
        &mut self,
        entries: &[Named],
        before: &str,
        after: &str,
        shows: impl Fn(Name) -> bool,
    ) {
        if entries.iter().any(|entry| shows(entry.0)) {
            let mut entries: SmallVec<[Named; 8]> =
                entries.iter().copied().filter(|it| shows(it.0)).collect();
            entries.sort_by_key(|entry| self.ir.names.text(entry.0));
            self.text(before).dictionary(&entries).text(after);
        }
    }

    fn operation(&mut self, operation: OperationId) {
        if self.writer.halt.is_some() {
            return;
        }
        self.latest = operation;
        let ir = self.ir;
        if let results @ [first, ..] = ir.results(operation) {
            self.naming.write(&mut self.writer, *first, Some(results.len()));
            self.text(" = ");
        }
        let family = ir[operation].family;
        let is_generic = match self.style {
            _ if family.role.is_own() => true,
            Style::Custom => false,
            Style::Lossless => form::is_lossy(ir, operation),
            Style::Generic => true,
        };
        if is_generic {
            return self.generic_form(operation);
        }
        let name = ir.operation_name(operation);
        let short = match self.parent {
            Role::BuiltinModule => name.strip_prefix("builtin."),
            Role::BuiltinFunction => name.strip_prefix("func."),
            _ => None,
        };
        self.text(short.unwrap_or(name));
        let style = self.style;
        // MLIR never prints a module in our own spelling, so there is no loss to imitate.
        if family.role == Role::Module && ir.attribute(operation, key::OWN_VERSION).is_some() {
            self.style = Style::Lossless;
        }
        self.follow(operation, family.syntax);
        self.style = style;
    }

    fn generic_form(&mut self, operation: OperationId) {
        let ir = self.ir;
        let (family, successors) = (ir[operation].family, ir.successors(operation));
        let operands =
            || ir.operands(operation).iter().chain(successors.iter().flat_map(|it| &it.arguments));
        self.text("\"").text(ir.operation_name(operation)).text("\"(");
        self.values(operands());
        self.text(")");
        for (index, successor) in successors.iter().enumerate() {
            self.text(if index == 0 { "[" } else { ", " });
            self.block_name(successor.block);
        }
        self.text(if successors.is_empty() { "" } else { "]" });
        // To MLIR, `spec_id` is a decoration like any other.
        let is_property = |name| family.is_inherent(name) && name != key::SPEC_ID;
        match family.role {
            Role::BranchConditional | Role::Switch => self.branch_properties(operation),
            _ => self.dictionary(ir.attributes(operation), " <", ">", is_property),
        }
        if ir[operation].region.is_some() {
            self.text(" (");
            self.region(operation, |_| {}, true);
            self.text(")");
        }
        self.dictionary(ir.attributes(operation), " ", "", |name| !is_property(name));
        let results: SmallVec<[_; 2]> = ir.types_of(ir.results(operation)).collect();
        self.text(" : ").function_type(operands().map(|&value| ir[value].ty), &results);
    }

    /// The generic form says how a branch's operands are shared among its targets.
    fn branch_properties(&mut self, operation: OperationId) {
        let ir = self.ir;
        let sizes: Vec<_> = ir.successors(operation).iter().map(|it| it.arguments.len()).collect();
        let Some((first, rest)) = sizes.split_first() else { return };
        self.text(" <{");
        if ir[operation].role() == Role::Switch {
            let colon = if rest.is_empty() { "" } else { ": " };
            self.text("case_operand_segments = array<i32").text(colon);
            self.writer.commas(rest, |writer, &size| writer.count(size)).text(">, ");
        }
        let key = ir[operation].family.attributes[0].key;
        if let Some(value) = ir.attribute(operation, key) {
            self.writer.name(key).text(" = ").attribute(value).text(", ");
        }
        let rest: usize = rest.iter().sum();
        self.writer
            .reach(2)
            .formatted(format_args!("operandSegmentSizes = array<i32: 1, {first}, {rest}>}}>"));
    }

    /// Names and prints an operation's region. `head` prints what needs those names before it.
    fn region(&mut self, operation: OperationId, head: impl FnOnce(&mut Self), labels_entry: bool) {
        let ir = self.ir;
        let Some(region) = ir[operation].region else { return };
        let outer = self.naming.enter(ir, region);
        let parent = std::mem::replace(&mut self.parent, ir[operation].role());
        head(self);
        self.text("{").regions += 1;
        let level = self.writer.reach(0).regions;
        let blocks = &ir[region].blocks;
        let mut edges: Vec<_> = (blocks.iter().zip(0..))
            .flat_map(|(&block, from)| ir.edges(block).iter().map(move |edge| (edge.block, from)))
            .map(|(target, from)| (self.naming.block_number(target), from))
            .collect();
        edges.sort_unstable();
        let mut edges = &edges[..];
        for (&block, number) in blocks.iter().zip(0..) {
            let incoming;
            (incoming, edges) = edges.split_at(edges.partition_point(|edge| edge.0 <= number));
            let is_unusual = !ir[block].arguments.is_empty() || ir[block].operations.is_empty();
            if number > 0 || (labels_entry && is_unusual) {
                self.block_header(block, (number > 0).then_some(incoming));
            }
            for &inner in &ir[block].operations {
                self.writer.new_line(level);
                self.operation(inner);
            }
        }
        self.writer.new_line(level - 1).text("}").regions -= 1;
        self.parent = parent;
        self.naming.leave(outer);
    }

    /// `incoming` has the numbers of this block and of a predecessor, for each edge to it.
    fn block_header(&mut self, block: BlockId, incoming: Option<&[(u32, u32)]>) {
        let arguments = &self.ir[block].arguments;
        self.writer.new_line(self.writer.regions - 1);
        self.block_name(block);
        for (index, &argument) in arguments.iter().enumerate() {
            self.text(if index == 0 { "(" } else { ", " });
            self.value(argument);
            self.writer.text(": ").ty(self.ir[argument].ty);
        }
        self.text(if arguments.is_empty() { ":" } else { "):" });
        let Some(incoming) = incoming else { return };
        match incoming.len() {
            0 => self.text("  // no predecessors"),
            1 => self.text("  // pred: "),
            count => self.text("  // ").count(count).text(" preds: "),
        };
        self.writer.commas(incoming, |writer, edge| writer.text("^bb").number(edge.1));
    }
}
