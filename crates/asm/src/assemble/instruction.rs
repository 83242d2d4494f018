//! Assembling whole instructions.

use spirula_base::Span;
use spirula_base::number::IntegerFormat;
use spirula_spirv::grammar::{Class, ExtInstSet, FPEncoding, Instruction, Op};
use spirula_spirv::{NumberType, binary};

use super::lexer::{Name, Token};
use super::opcodes::Opcode;
use super::symbols::{Meaning, Symbol};
use super::{Assembler, Step, Stop, quoted};
use crate::rules;

/// What is known of the instruction that is being read.
#[derive(Default)]
pub struct Current<'s> {
    /// The opcode as it is written.
    pub name: &'s str,
    /// The `%name` before the `=`.
    pub result_name: Option<Name>,
    /// That name's symbol, once its word is written.
    pub result: Option<Symbol>,
    pub result_type: Option<Symbol>,
    /// The first id after the result: a switch's selector, or an extended instruction's import.
    pub first_id: Option<Symbol>,
}

impl<'s> Assembler<'s> {
    #[inline]
    pub(super) fn instruction(&mut self) -> Step {
        let (start, previous_end) = (self.lexer.at, self.lexer.taken_end);
        let previous = self.current.name;
        self.current = Current { result_name: self.lexer.take_result(), ..Current::default() };
        let Opcode { name, info, operands } = match self.opcodes.at_start_of(self.lexer.rest()) {
            Some(&known)
                if known.info.has_result == self.current.result_name.is_some()
                    && self.lexer.take_word(known.name.len()) =>
            {
                known
            }
            _ => match self.head(previous, previous_end)? {
                Some(opcode) => opcode,
                None => return Ok(()),
            },
        };
        self.current.name = name;
        let first_word = self.words.len();
        self.words.push(0);
        match self.operands(operands) {
            Err(Stop::RawWord) => self.raw_operands()?,
            step => step?,
        }
        let span = Span::new(start, self.lexer.taken_end);
        let count = self.words.len() - first_word;
        if count > u16::MAX.into() {
            let message = format!("the instruction has {count} words, and the limit is 65535");
            return Err(self.error(rules::OPERAND_COUNT, span, message));
        }
        self.words[first_word] = (count as u32) << 16 | u32::from(info.opcode);
        self.record(info, first_word, span)
    }

    /// Reads up to the operands, however that is laid out. An instruction of raw words has no
    /// opcode to go on by, and is read to its end.
    #[inline(never)]
    fn head(&mut self, previous: &str, previous_end: usize) -> Step<Option<Opcode<'s>>> {
        let mut token = self.lexer.take();
        if self.current.result_name.is_none() {
            if self.lexer.take_equals() {
                let result = std::mem::replace(&mut token, self.lexer.take());
                self.current.result_name = Some(self.name(result)?);
            } else if !token.text.starts_with("Op") {
                return self.without_opcode(token, previous, previous_end).map(|()| None);
            } else if token.text == "OpUnknown" {
                self.current.name = token.text;
                return self.unknown_instruction().map(|()| None);
            }
        }
        self.current.name = token.text;
        let opcode = Opcode::new(token.text, self.look_up_opcode(token)?);
        if opcode.info.has_result != self.current.result_name.is_some() {
            return Err(self.wrong_result(token));
        }
        self.opcodes.insert(&self.source.text().as_bytes()[token.start..], opcode);
        Ok(Some(opcode))
    }

    /// Skips the rest of an instruction that has an error, and silences the uses of its result.
    #[cold]
    pub(super) fn recover(&mut self) {
        if let Some(name) = self.current.result_name {
            let result = self.symbols.intern(name);
            self.symbols.define(result, Meaning::Broken);
        }
        while self.lexer.take_operand().is_some() {}
    }

    fn look_up_opcode(&mut self, token: Token) -> Step<&'static Instruction> {
        let Some(info) = Op::from_name(token.text).and_then(Op::info) else {
            let stop = match (token.text.starts_with("Op"), self.current.result_name) {
                (true, _) => {
                    let message = format!("unknown opcode {}", quoted(token));
                    self.error(rules::OPCODE, token.span(), message)
                }
                (false, Some(_)) => self.expected(rules::SYNTAX, "an opcode after `=`", token),
                (false, None) => self.expected(rules::SYNTAX, "an opcode or `%id =`", token),
            };
            self.suggest(token.text, Op::all().filter_map(|op| Some(op.info()?.name())));
            return Err(stop);
        };
        let availability = &info.availability;
        let is_gated =
            !availability.capabilities().is_empty() || !availability.extensions().is_empty();
        if let Some(needed) = availability.version.filter(|&it| it > self.version && !is_gated) {
            let (name, target) = (token.text, self.version);
            let message = format!("`{name}` needs SPIR-V {needed}, but the target is {target}");
            return Err(self.error(rules::OPCODE, token.span(), message));
        }
        Ok(info)
    }

    #[cold]
    fn wrong_result(&mut self, opcode: Token) -> Stop {
        let name = opcode.text;
        match self.current.result_name {
            Some(Name { span, .. }) => {
                let result =
                    Token { text: &self.source.text()[span.range()], start: span.start as usize };
                let message = format!("`{name}` has no result to assign to {}", quoted(result));
                self.error(rules::RESULT, span, message)
            }
            None => {
                let message = format!("`{name}` has a result, so it is written `%id = {name}`");
                self.error(rules::RESULT, opcode.span(), message)
            }
        }
    }

    /// Goes on from a token that cannot start an ordinary instruction. If it is on the line of the
    /// previous one, it was meant as an operand of that.
    #[cold]
    fn without_opcode(&mut self, token: Token, previous: &str, previous_end: usize) -> Step {
        if token.starts_with(b'!') {
            self.raw_operand(token)?;
            return self.raw_operands();
        }
        if previous.is_empty()
            || self.source.text()[previous_end..token.start].contains(['\n', '\r'])
        {
            return self.look_up_opcode(token).map(drop);
        }
        let message = format!("`{previous}` takes no more operands, found {}", quoted(token));
        Err(self.error(rules::OPERAND_COUNT, token.span(), message))
    }

    /// Reads what follows `OpUnknown`: `(opcode, word count)`, and that many words less one.
    fn unknown_instruction(&mut self) -> Step {
        const HALF_WORD: IntegerFormat = IntegerFormat { width: 16, signed: false };
        self.punctuation("(")?;
        let token = self.lexer.take();
        let opcode = self.integer_value(HALF_WORD, token)? as u32;
        self.punctuation(",")?;
        let token = self.lexer.take();
        let count = self.integer_value(HALF_WORD, token)? as usize;
        self.punctuation(")")?;
        let first_word = self.words.len();
        self.words.push((count as u32) << 16 | opcode);
        while self.words.len() - first_word < count
            && let Some(operand) = self.lexer.take_operand()
        {
            self.raw_operand(operand)?;
        }
        let found = self.words.len() - first_word;
        if found != count {
            let message = format!("expected {count} words with the opcode's own, found {found}");
            return Err(self.error(rules::OPERAND_COUNT, token.span(), message));
        }
        Ok(())
    }

    fn punctuation(&mut self, wanted: &str) -> Step {
        match self.lexer.take() {
            token if token.text == wanted => Ok(()),
            token => Err(self.expected(rules::SYNTAX, &format!("`{wanted}`"), token)),
        }
    }

    /// Remembers what later literals and extended instructions need to know of a definition.
    #[inline]
    fn record(&mut self, info: &Instruction, first_word: usize, span: Span) -> Step {
        let Some(result) = self.current.result else { return Ok(()) };
        if let Some(result_type) = self.current.result_type {
            self.symbols.set_type(result, result_type);
            return Ok(());
        }
        let meaning = match Op(info.opcode) {
            Op::ExtInstImport => self.import(first_word + 2, span)?,
            op @ (Op::TypeInt | Op::TypeFloat) => self.number_type(op, first_word + 2, span)?,
            _ if info.class == Class::TypeDeclaration => Meaning::OtherType,
            _ => return Ok(()),
        };
        if !self.symbols.define(result, meaning) {
            let message = format!("`{}` is already defined", self.symbols.name(result));
            let span = self.current.result_name.map_or(span, |name| name.span);
            return Err(self.error(rules::ID, span, message));
        }
        Ok(())
    }

    fn import(&mut self, name_word: usize, span: Span) -> Step<Meaning> {
        let name = binary::string(&self.words[name_word..]).into_owned();
        let set = ExtInstSet::from_name(&name);
        if set.is_none() && !name.starts_with("NonSemantic.") {
            let message = format!("unknown extended instruction set `{name}`");
            let stop = self.error(rules::EXTENDED_INSTRUCTION, span, message);
            self.suggest(&name, ExtInstSet::ALL.map(ExtInstSet::name));
            return Err(stop);
        }
        Ok(Meaning::Import(set))
    }

    fn number_type(&mut self, op: Op, width_word: usize, span: Span) -> Step<Meaning> {
        let number = match (op, &self.words[width_word..]) {
            (Op::TypeInt, &[width, signed]) => NumberType::Int { width, signed: signed != 0 },
            (Op::TypeFloat, &[width]) => NumberType::Float { width, encoding: None },
            (Op::TypeFloat, &[width, encoding]) => {
                let encoding = FPEncoding(encoding);
                let number = NumberType::Float { width, encoding: Some(encoding) };
                if number.float_format().is_none() {
                    let message = format!("`{encoding}` is no encoding for a width of {width}");
                    return Err(self.error(rules::LITERAL_TYPE, span, message));
                }
                number
            }
            (_, words) => {
                let message = format!("`{op}` cannot have {} operands", words.len());
                return Err(self.error(rules::OPERAND_COUNT, span, message));
            }
        };
        Ok(Meaning::Number(number))
    }
}
