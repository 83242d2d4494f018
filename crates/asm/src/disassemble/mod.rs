//! The disassembler: from a module to lines of text.

mod blocks;
mod comments;

use std::io::{self, Write};

use spirula_base::Diagnostic;
use spirula_spirv::grammar::{Op, generator_name};
use spirula_spirv::print::{Names, Printer, color};
use spirula_spirv::{Fault, Inst, InstId, Module};

use self::comments::Comments;
use crate::{MAX_ERRORS, note_error_limit, rules};

/// The column of opcodes, when results are aligned before them.
const OPCODE_COLUMN: usize = 15;

/// How much text is gathered before it is written.
const CHUNK_SIZE: usize = 1 << 16;

/// How to disassemble. The default is that of spirv-dis.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DisassembleOptions {
    /// Use terminal colours.
    pub color: bool,
    /// Start each line in the first column.
    pub no_indent: bool,
    /// Leave out the comments that show the header.
    pub no_header: bool,
    /// Show ids as numbers, never by name.
    pub raw_ids: bool,
    /// Indent blocks by their depth in structured control flow.
    pub nested_indent: bool,
    /// Order blocks as structured control flow has them.
    pub reorder_blocks: bool,
    /// Show each instruction's offset in bytes.
    pub offsets: bool,
    /// Add headings, and show decorations beside their targets.
    pub comments: bool,
    /// Show unknown opcodes and enumerants as `OpUnknown`, and do not count them as damage.
    pub handle_unknown_opcodes: bool,
    /// Replace the control characters in strings, so that they cannot drive a terminal.
    pub escape_controls: bool,
}

/// Writes a module as text, in large pieces. See [`damage_diagnostics`] for what is wrong with it.
pub fn disassemble(
    module: &Module,
    options: &DisassembleOptions,
    sink: &mut dyn Write,
) -> io::Result<()> {
    let names = if options.raw_ids { Names::default() } else { Names::friendly(module) };
    let mut disassembler = Disassembler {
        module,
        options,
        names: &names,
        printer: Printer::new(module, &names)
            .with_color(options.color)
            .with_controls_escaped(options.escape_controls),
        comments: Comments::default(),
        text: Vec::with_capacity(CHUNK_SIZE + 1024),
        sink,
    };
    disassembler.module()
}

/// An error for each instruction that [`disassemble`] can only show as raw words.
pub fn damage_diagnostics(module: &Module, options: &DisassembleOptions) -> Vec<Diagnostic> {
    let names = Names::default();
    let printer = Printer::new(module, &names);
    let mut counted = module.damage().iter().filter(|damage| {
        damage.fault != Fault::DamagedImport
            && (damage.fault.ends_module() || !is_odd_phi(module.inst(damage.inst)))
            && !(options.handle_unknown_opcodes && is_novelty(&damage.fault))
    });
    let diagnostics = counted.by_ref().take(MAX_ERRORS).map(|damage| {
        let place = printer.place(damage.inst, Some(damage.word));
        Diagnostic::error(rules::DAMAGE, place, damage.fault.to_string())
    });
    let mut diagnostics: Vec<_> = diagnostics.collect();
    if counted.next().is_some() {
        note_error_limit(&mut diagnostics);
    }
    diagnostics
}

/// An `OpPhi` that ends in half a pair breaks its grammar, but assembly can spell it.
fn is_odd_phi(inst: Inst) -> bool {
    inst.op() == Op::Phi && inst.args().len() % 2 == 1 && !inst.words().contains(&0)
}

/// Whether a later grammar might explain the fault.
fn is_novelty(fault: &Fault) -> bool {
    matches!(
        fault,
        Fault::UnknownOpcode(_) | Fault::UnknownEnumerant(..) | Fault::UnknownExtInst(..)
    )
}

struct Disassembler<'d> {
    module: &'d Module<'d>,
    options: &'d DisassembleOptions,
    names: &'d Names,
    printer: Printer<'d>,
    comments: Comments,
    text: Vec<u8>,
    sink: &'d mut dyn Write,
}

impl Disassembler<'_> {
    fn module(&mut self) -> io::Result<()> {
        if !self.options.no_header {
            self.header()?;
        }
        let is_structured = self.options.nested_indent || self.options.reorder_blocks;
        let mut next = 0;
        while next < self.module.len() {
            let inst = self.module.inst(InstId::new(next));
            next += 1;
            self.line(inst, 0)?;
            if is_structured && inst.op() == Op::Function {
                next = self.function_body(inst.index())?.map_or(next, InstId::index);
            }
        }
        for words in self.module.unframed().chunks(8) {
            self.pad(self.margin());
            self.raw_words(words)?;
        }
        self.sink.write_all(&self.text)
    }

    fn header(&mut self) -> io::Result<()> {
        let header = self.module.header();
        let (tool, revision) = ((header.generator >> 16) as u16, header.generator as u16);
        let tool = generator_name(tool).map_or_else(|| format!("Unknown({tool})"), str::to_owned);
        writeln!(self.text, "; SPIR-V\n; Version: {}", header.version)?;
        writeln!(self.text, "; Generator: {tool}; {revision}")?;
        writeln!(self.text, "; Bound: {}\n; Schema: {}", header.bound, header.schema)
    }

    /// Writes a function's parameters and blocks, and returns the position after them.
    fn function_body(&mut self, function: InstId) -> io::Result<Option<InstId>> {
        let mut blocks = blocks::arrange(self.module, function);
        let (Some(start), Some(end)) =
            (blocks.iter().map(|it| it.start).min(), blocks.iter().map(|it| it.end).max())
        else {
            return Ok(None);
        };
        if !self.options.reorder_blocks {
            blocks.sort_unstable_by_key(|block| block.start);
        }
        for parameter in self.module.range(InstId::new(function.index() + 1), start) {
            self.line(parameter, 0)?;
        }
        for block in blocks {
            for inst in self.module.range(block.start, block.end) {
                let depth = block.depth + usize::from(inst.index() != block.start);
                self.line(inst, if self.options.nested_indent { 2 * depth } else { 0 })?;
            }
        }
        Ok(Some(end))
    }

    #[inline]
    fn line(&mut self, inst: Inst, nesting: usize) -> io::Result<()> {
        if self.text.len() >= CHUNK_SIZE {
            self.sink.write_all(&self.text)?;
            self.text.clear();
        }
        if self.options.comments {
            self.heading(inst);
        }
        if self.options.nested_indent && inst.op() == Op::Label {
            self.text.push(b'\n');
        }
        if inst.is_damaged() && !is_odd_phi(inst) {
            return self.damaged_line(inst, nesting);
        }
        let start = self.text.len();
        self.result(inst);
        if nesting > 0 {
            self.pad(nesting);
        }
        self.printer.write_operation(inst, &mut self.text);
        if self.options.comments || self.options.offsets {
            self.comment(inst, start)?;
        }
        self.text.push(b'\n');
        Ok(())
    }

    /// Writes what stands before the opcode.
    #[inline]
    fn result(&mut self, inst: Inst) {
        let Some(result) = inst.result() else { return self.pad(self.margin()) };
        let length = match self.names.get(result) {
            Some(name) => name.len(),
            None => result.0.checked_ilog10().unwrap_or(0) as usize + 1,
        };
        self.printer.paint(color::RESULT, &mut self.text);
        self.pad(self.margin().saturating_sub("% = ".len() + length));
        self.names.write(result, &mut self.text);
        self.printer.paint(color::RESET, &mut self.text);
        self.text.extend_from_slice(b" = ");
    }

    #[cold]
    fn damaged_line(&mut self, inst: Inst, nesting: usize) -> io::Result<()> {
        self.pad(self.margin() + nesting);
        let damage = self.module.damage();
        let found = damage.binary_search_by_key(&inst.index(), |it| it.inst);
        if !self.options.handle_unknown_opcodes
            || !found.is_ok_and(|at| is_novelty(&damage[at].fault))
        {
            return self.raw_words(inst.words());
        }
        write!(self.text, "OpUnknown({}, {})", inst.op().0, inst.words().len())?;
        inst.words()[1..].iter().try_for_each(|word| write!(self.text, " {word}"))?;
        writeln!(self.text, "  ; note: ID bound may be incorrect after reassembly")
    }

    fn raw_words(&mut self, words: &[u32]) -> io::Result<()> {
        let words: Vec<String> = words.iter().map(|word| format!("!{word:#010x}")).collect();
        writeln!(self.text, "{}", words.join(" "))
    }

    #[inline]
    fn margin(&self) -> usize {
        if self.options.no_indent { 0 } else { OPCODE_COLUMN }
    }

    #[inline]
    fn pad(&mut self, count: usize) {
        // A copy of a fixed size needs no call.
        let end = self.text.len() + count;
        self.text.extend_from_slice(&[b' '; OPCODE_COLUMN + 1]);
        self.text.resize(end, b' ');
    }
}
