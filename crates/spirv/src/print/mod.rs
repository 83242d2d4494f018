//! Printing instructions as assembly, for the disassembler and for diagnostics.

mod literal;
mod names;

use std::ops::Range;

use spirula_base::number::write_decimal;
use spirula_base::{Excerpt, Place};
use spirula_grammar::{Category, ExtInstSet, OperandKind};

pub use names::Names;

use crate::{Fault, Inst, InstId, Module, NumberType, Operand, binary};

/// The terminal colours of assembly.
#[allow(missing_docs)]
pub mod color {
    pub const RESULT: &str = "\x1b[34m";
    pub const ID: &str = "\x1b[33m";
    pub const NUMBER: &str = "\x1b[31m";
    pub const STRING: &str = "\x1b[32m";
    pub const OFFSET: &str = "\x1b[1;30m";
    pub const RESET: &str = "\x1b[0m";
}

/// A run of an instruction's words, and the bytes of its text that they became.
pub type Piece = (Range<usize>, Range<usize>);

/// Prints the instructions of one module. Its text is bytes, because strings are kept as they are.
#[derive(Debug, Clone, Copy)]
pub struct Printer<'p> {
    module: &'p Module<'p>,
    names: &'p Names,
    color: bool,
    escapes_controls: bool,
}

impl<'p> Printer<'p> {
    /// A printer without colour.
    pub fn new(module: &'p Module<'p>, names: &'p Names) -> Self {
        Self { module, names, color: false, escapes_controls: false }
    }

    /// Turns terminal colours on or off.
    #[must_use]
    pub fn with_color(self, color: bool) -> Self {
        Self { color, ..self }
    }

    /// Whether to replace the control characters in strings, but for tabs and line ends.
    #[must_use]
    pub fn with_controls_escaped(self, escapes_controls: bool) -> Self {
        Self { escapes_controls, ..self }
    }

    /// The place of an instruction. The operand that holds `word` is marked, where the opcode's
    /// word is 0. Without such an operand, the whole instruction is.
    pub fn place(&self, index: InstId, word: Option<usize>) -> Place {
        let mut place = Place::default();
        place.instruction = Some(index.number());
        place.assembly = (index.index() < self.module.len())
            .then(|| self.excerpt(self.module.inst(index), word));
        place
    }

    /// An instruction as one line, marked as for [`place`](Self::place).
    pub fn excerpt(&self, inst: Inst, word: Option<usize>) -> Excerpt {
        let (line, pieces) = self.line(inst);
        let marked =
            pieces.into_iter().find(|(words, _)| word.is_some_and(|at| words.contains(&at)));
        Excerpt::new(&line, marked.map_or(0..line.len(), |(_, bytes)| bytes))
    }

    /// An instruction as text, and the bytes of it that each run of words became. A damaged one
    /// goes on in raw words from its fault on.
    pub fn line(&self, inst: Inst) -> (String, Vec<Piece>) {
        let (mut line, mut pieces) = (String::new(), Vec::new());
        let mut add = |words: Range<usize>, text: &[u8], after: &str| {
            let start = line.len();
            line += &String::from_utf8_lossy(text);
            pieces.push((words, start..line.len()));
            line += after;
        };
        let sound = self.sound_words(inst);
        let result_word = inst.result().map(|_| inst.first_argument() - 1);
        if let Some((result, word)) = inst.result().zip(result_word) {
            add(word..word + 1, self.names.text(result).as_bytes(), " = ");
        }
        let mut next = 0;
        if sound > 0 {
            add(0..1, inst.op().to_string().as_bytes(), " ");
            next = 1;
        }
        for operand in inst.operands().take_while(|it| it.word + it.words.len() <= sound) {
            next = operand.word + operand.words.len();
            if Some(operand.word) != result_word {
                let mut text = Vec::new();
                self.write_operand(inst, operand, &mut text);
                add(operand.word..next, &text, " ");
            }
        }
        for word in (next..inst.words().len()).filter(|&word| Some(word) != result_word) {
            add(word..word + 1, format!("!{:#x}", inst.words()[word]).as_bytes(), " ");
        }
        line.pop();
        (line, pieces)
    }

    /// How many of an instruction's words match its grammar.
    fn sound_words(&self, inst: Inst) -> usize {
        let damage = self.module.damage();
        match damage.binary_search_by_key(&inst.index(), |it| it.inst).map(|at| &damage[at]) {
            Ok(damage) if !matches!(damage.fault, Fault::Redefinition(..)) => damage.word,
            _ => inst.words().len(),
        }
    }

    /// Appends the opcode and all operands but the result, of an instruction without damage.
    #[inline]
    pub fn write_operation(&self, inst: Inst, out: &mut Vec<u8>) {
        out.extend_from_slice(inst.op().info().map_or("", |info| info.name()).as_bytes());
        // Most operands are one word, and need none of the work of telling operands apart.
        for (at, (word, &kind)) in inst.words().iter().zip(inst.kinds()).enumerate().skip(1) {
            match kind {
                OperandKind::IdResult => {}
                OperandKind::IdRef | OperandKind::IdResultType if !self.color => {
                    out.extend_from_slice(b" %");
                    self.names.write_bare((*word).into(), out);
                }
                OperandKind::LiteralString | OperandKind::LiteralContextDependentNumber => {
                    return self.write_operands_from(inst, at, out);
                }
                _ => {
                    out.push(b' ');
                    let words = std::slice::from_ref(word);
                    self.write_operand(inst, Operand { kind, word: at, words }, out);
                }
            }
        }
    }

    #[inline(never)]
    fn write_operands_from(&self, inst: Inst, word: usize, out: &mut Vec<u8>) {
        for operand in inst.operands() {
            if operand.word >= word && operand.kind != OperandKind::IdResult {
                out.push(b' ');
                self.write_operand(inst, operand, out);
            }
        }
    }

    /// Appends one operand of `inst`.
    #[inline(never)]
    pub fn write_operand(&self, inst: Inst, operand: Operand, out: &mut Vec<u8>) {
        let (kind, word) = (operand.kind, operand.words[0]);
        match kind.category() {
            Category::Id => {
                self.paint(color::ID, out);
                self.names.write(word.into(), out);
            }
            Category::ValueEnum | Category::BitEnum => write_enumerant(kind, word, out),
            _ if kind == OperandKind::LiteralString => {
                out.push(b'"');
                self.paint(color::STRING, out);
                if self.escapes_controls {
                    let is_control = |it: char| it.is_control() && !matches!(it, '\t' | '\n');
                    let text = binary::string(operand.words).replace("\r\n", "\n");
                    literal::write_escaped(text.replace(is_control, "\u{fffd}").as_bytes(), out);
                } else {
                    literal::write_escaped(&binary::string_bytes(operand.words), out);
                }
                self.paint(color::RESET, out);
                out.push(b'"');
            }
            _ => {
                self.paint(color::NUMBER, out);
                if let Some(name) = operation_name(inst, kind) {
                    out.extend_from_slice(name.as_bytes());
                } else {
                    write_number(inst, operand, out);
                    self.paint(color::RESET, out);
                }
            }
        }
        self.paint(color::RESET, out);
    }

    /// Appends a [`color`], if colours are on.
    #[inline]
    pub fn paint(&self, color: &str, out: &mut Vec<u8>) {
        if self.color {
            out.extend_from_slice(color.as_bytes());
        }
    }
}

/// A literal number as assembly spells it.
pub fn number_text(number: NumberType, words: &[u32]) -> String {
    let mut text = Vec::new();
    literal::write_number(Some(number), words, &mut text);
    String::from_utf8_lossy(&text).into_owned()
}

/// The name for the operand that selects an extended instruction or a constant's operation.
fn operation_name(inst: Inst, kind: OperandKind) -> Option<&'static str> {
    match (kind, inst.ext_set()) {
        // spirv-as knows the instructions of these sets by number only.
        (_, Some(ExtInstSet::DebugPrintf | ExtInstSet::DebugBreak)) => None,
        (OperandKind::LiteralExtInstInteger, _) => Some(inst.inner_grammar()?.name()),
        (OperandKind::LiteralSpecConstantOpInteger, _) => {
            inst.inner_grammar()?.name().strip_prefix("Op")
        }
        _ => None,
    }
}

fn write_number(inst: Inst, operand: Operand, out: &mut Vec<u8>) {
    match operand.kind {
        OperandKind::LiteralContextDependentNumber => {
            literal::write_number(inst.number_type(), operand.words, out);
        }
        OperandKind::LiteralFloat => literal::write_float(operand.words[0], out),
        _ => write_decimal(operand.words[0].into(), out),
    }
}

fn write_enumerant(kind: OperandKind, value: u32, out: &mut Vec<u8>) {
    if kind.category() == Category::BitEnum && value.count_ones() > 1 {
        for (index, bit) in kind.bits(value).flatten().enumerate() {
            out.extend((index > 0).then_some(b'|'));
            out.extend_from_slice(bit.name().as_bytes());
        }
    } else if let Some(enumerant) = kind.enumerant(value) {
        out.extend_from_slice(enumerant.name().as_bytes());
    } else {
        write_decimal(value.into(), out);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(instructions: &[u32], index: usize, word: usize) -> (String, String) {
        let words = [&[binary::MAGIC, 0x10000, 0, 9, 0], instructions].concat();
        let module = Module::read(&words).unwrap();
        let names = Names::friendly(&module);
        let place = Printer::new(&module, &names).place(InstId::new(index), Some(word));
        let Excerpt { text, mark, .. } = place.assembly.unwrap();
        (text.clone(), text[mark].to_owned())
    }

    #[test]
    fn marks_an_operand_of_several_words() {
        let module = [0x40015, 1, 64, 1, 0x5002b, 1, 2, !4, !0];
        assert_eq!(marked(&module, 1, 4), ("%long_n5 = OpConstant %long -5".into(), "-5".into()));
        assert_eq!(marked(&module, 1, 2).1, "%long_n5");
    }

    #[test]
    fn shows_damage_as_raw_words() {
        let expected = ("%1 = OpTypePointer !0x63 !0x2".into(), "!0x63".into());
        assert_eq!(marked(&[0x40020, 1, 99, 2], 0, 2), expected);
    }
}
