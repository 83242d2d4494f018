//! Headings, and the comments at the ends of lines.

use std::io::{self, Write};

use foldhash::HashMap;
use spirula_spirv::grammar::{Class, Op};
use spirula_spirv::print::color;
use spirula_spirv::{Id, Inst};

use super::Disassembler;

/// The leftmost column of a comment.
const COMMENT_COLUMN: usize = 50;

/// How far one long line can push the comments of those after it.
const LAST_KEPT_COLUMN: usize = 256;

#[derive(Default)]
pub struct Comments {
    /// The classes of instruction whose heading has been written.
    headed: Vec<Class>,
    /// The decorations of each id so far, each after a comma.
    decorations: HashMap<Id, Vec<u8>>,
    /// The column of the previous line's comment, which the next keeps if it can.
    column: usize,
}

impl Disassembler<'_> {
    /// Writes the heading of the section or the function that `inst` opens, if any.
    pub(super) fn heading(&mut self, inst: Inst) {
        let Some(info) = inst.op().info() else { return };
        let is_function = inst.op() == Op::Function;
        let (class, title) = match info.class {
            _ if is_function => (Class::Function, "Function "),
            Class::Annotation if inst.op() != Op::DecorationGroup => (info.class, "Annotations"),
            Class::Debug => (info.class, "Debug Information"),
            _ if info.has_result && info.name().starts_with("OpType") => {
                (Class::TypeDeclaration, "Types, variables and constants")
            }
            _ => return,
        };
        if !is_function {
            if self.comments.headed.contains(&class) {
                return;
            }
            self.comments.headed.push(class);
        }
        self.text.push(b'\n');
        self.text.extend((is_function && self.options.nested_indent).then_some(b'\n'));
        self.pad(self.margin());
        self.text.extend_from_slice(b"; ");
        self.text.extend_from_slice(title.as_bytes());
        if let Some(function) = inst.result().filter(|_| is_function) {
            self.names.write_bare(function, &mut self.text);
        }
        self.text.push(b'\n');
    }

    /// Ends the line that starts at `start` with its comment, if it has one.
    pub(super) fn comment(&mut self, inst: Inst, start: usize) -> io::Result<()> {
        let comment = self.comment_parts(inst)?;
        let Some(comment) = comment.strip_prefix(b", ") else {
            self.comments.column = 0;
            return Ok(());
        };
        let line = &self.text[start..];
        let length = if self.options.color { length_without_colors(line) } else { line.len() };
        let column = (length + 2).max(self.comments.column).max(COMMENT_COLUMN).next_multiple_of(4);
        self.comments.column = column.min(LAST_KEPT_COLUMN);
        self.pad(column - length);
        self.text.extend_from_slice(b"; ");
        self.text.write_all(comment)
    }

    /// All that is to be said about an instruction, each part after a comma.
    fn comment_parts(&mut self, inst: Inst) -> io::Result<Vec<u8>> {
        let mut parts = Vec::new();
        if self.options.offsets {
            parts.extend_from_slice(b", ");
            self.printer.paint(color::OFFSET, &mut parts);
            write!(parts, "{:#010x}", inst.offset() * 4)?;
            self.printer.paint(color::RESET, &mut parts);
        }
        match inst.op() {
            _ if !self.options.comments => {}
            Op::Name => write!(parts, ", id {}", inst.id(0))?,
            Op::Decorate => {
                let decorations = self.comments.decorations.entry(inst.id(0)).or_default();
                decorations.push(b',');
                for operand in inst.operands().skip(1) {
                    decorations.push(b' ');
                    self.printer.write_operand(inst, operand, decorations);
                }
            }
            _ => parts.extend(
                inst.result()
                    .and_then(|id| self.comments.decorations.get(&id))
                    .into_iter()
                    .flatten(),
            ),
        }
        Ok(parts)
    }
}

fn length_without_colors(line: &[u8]) -> usize {
    let codes = line.split(|&byte| byte == 0x1b).skip(1);
    let lengths =
        codes.map(|code| code.iter().position(|&byte| byte == b'm').map_or(0, |at| at + 2));
    line.len() - lengths.sum::<usize>()
}
