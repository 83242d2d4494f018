//! Assembling operands, as their grammar directs.

use std::collections::hash_map::Entry;

use spirula_base::Span;
use spirula_base::number::{FloatFormat, IntegerFormat};
use spirula_spirv::grammar::{
    Category, Enumerant, ExtInstSet, Instruction, Op, Operand, OperandKind as Kind, Quantifier,
};

use super::lexer::{Name, Token};
use super::symbols::{Meaning, Symbol};
use super::{Assembler, Step, Stop};
use crate::rules;

impl<'s> Assembler<'s> {
    #[inline]
    pub(super) fn operands(&mut self, operands: &[Operand]) -> Step {
        for operand in operands {
            match (operand.kind, operand.quantifier) {
                (Kind::IdResult, _) => self.result(),
                (Kind::IdRef | Kind::IdResultType, Quantifier::One)
                    if let Some(name) = self.lexer.take_name() =>
                {
                    self.id_operand(operand.kind, name);
                }
                _ => self.quantified(operand)?,
            }
        }
        Ok(())
    }

    /// Reads an operand as often as it may occur.
    #[inline(never)]
    fn quantified(&mut self, operand: &Operand) -> Step {
        loop {
            if matches!(operand.kind, Kind::IdRef | Kind::PairIdRefIdRef)
                && let Some(name) = self.lexer.take_name()
            {
                self.id_operand(operand.kind, name);
            } else {
                match (self.lexer.take_operand(), operand.quantifier) {
                    (Some(token), _) => self.operand(operand.kind, operand, token)?,
                    (None, Quantifier::One) => return Err(self.missing(operand)),
                    (None, _) => return Ok(()),
                }
            }
            if operand.quantifier != Quantifier::Variadic {
                return Ok(());
            }
        }
    }

    #[inline(always)]
    fn result(&mut self) {
        if let Some(name) = self.current.result_name {
            self.current.result = Some(self.id(name));
        }
    }

    #[inline(always)]
    fn id_operand(&mut self, kind: Kind, name: Name) {
        let symbol = Some(self.id(name));
        match kind {
            Kind::IdResultType => self.current.result_type = symbol,
            _ => self.current.first_id = self.current.first_id.or(symbol),
        }
    }

    /// The second half of a pair.
    fn partner(&mut self, kind: Kind, operand: &Operand) -> Step {
        let token = self.lexer.take_operand().ok_or_else(|| self.missing(operand))?;
        self.operand(kind, operand, token)
    }

    fn operand(&mut self, kind: Kind, operand: &Operand, token: Token<'s>) -> Step {
        match kind {
            _ if token.starts_with(b'!') => self.raw_operand(token).and(Err(Stop::RawWord)),
            Kind::LiteralInteger => self.integer(IntegerFormat::U32, token),
            Kind::LiteralFloat => self.float(FloatFormat::F32, token),
            Kind::LiteralString => self.string(token),
            Kind::LiteralContextDependentNumber => self.constant(token),
            Kind::LiteralExtInstInteger => self.extended_instruction(token),
            Kind::LiteralSpecConstantOpInteger => self.constant_operation(token),
            Kind::PairLiteralIntegerIdRef => {
                self.case_value(token)?;
                self.partner(Kind::IdRef, operand)
            }
            Kind::PairIdRefLiteralInteger => {
                self.id_token(kind, token)?;
                self.partner(Kind::LiteralInteger, operand)
            }
            _ if matches!(kind.category(), Category::Id | Category::Composite) => {
                self.id_token(kind, token)
            }
            _ if kind.category() == Category::BitEnum => self.mask(kind, token),
            _ => {
                let enumerant = self.enumerant(kind, token)?;
                self.words.push(enumerant.value);
                self.operands(enumerant.parameters())
            }
        }
    }

    #[cold]
    fn missing(&mut self, operand: &Operand) -> Stop {
        if operand.kind == Kind::LiteralSpecConstantOpInteger && self.lexer.is_at(b'O') {
            // A needless `Op` looks like the start of the next instruction.
            let token = self.lexer.take();
            let wanted = "an operation without `Op`, such as `IAdd`";
            return self.expected(rules::ENUMERANT, wanted, token);
        }
        let message = format!("`{}` lacks its `{}` operand", self.current.name, operand.name());
        let end = self.lexer.taken_end;
        self.error(rules::OPERAND_COUNT, Span::new(end, end), message)
    }

    #[inline(always)]
    fn id(&mut self, name: Name) -> Symbol {
        let symbol = self.symbols.intern(name);
        self.words.push(self.symbols.id(symbol).0);
        symbol
    }

    pub(super) fn name(&mut self, token: Token) -> Step<Name> {
        token.name().ok_or_else(|| self.expected(rules::ID, "an id such as `%name`", token))
    }

    fn id_token(&mut self, kind: Kind, token: Token) -> Step {
        self.name(token).map(|name| self.id_operand(kind, name))
    }

    fn enumerant(&mut self, kind: Kind, token: Token<'s>) -> Step<&'static Enumerant> {
        let key = (kind, token.text.as_bytes());
        if let Some(enumerant) = self.enumerants.get(&key) {
            return Ok(enumerant);
        }
        let Some(enumerant) = kind.enumerant_named(token.text) else {
            let wanted = format!("a name of `{}`", kind.name());
            let stop = self.expected(rules::ENUMERANT, &wanted, token);
            self.suggest(token.text, kind.enumerants().iter().map(Enumerant::name));
            return Err(stop);
        };
        self.enumerants.insert(key, enumerant);
        Ok(enumerant)
    }

    fn mask(&mut self, kind: Kind, token: Token<'s>) -> Step {
        let (mut mask, mut start) = (0, token.start);
        for text in token.text.split(['|']) {
            let bit = if text.is_empty() { token } else { Token { text, start } };
            mask |= self.enumerant(kind, bit)?.value;
            start += text.len() + 1;
        }
        self.words.push(mask);
        kind.bits(mask).flatten().try_for_each(|bit| self.operands(bit.parameters()))
    }

    fn extended_named(&mut self, set: ExtInstSet, name: &'s str) -> Option<&'static Instruction> {
        match self.extended.entry((set, name.as_bytes())) {
            Entry::Occupied(known) => Some(known.get()),
            Entry::Vacant(room) => Some(room.insert(set.instruction_named(name)?)),
        }
    }

    fn extended_instruction(&mut self, token: Token<'s>) -> Step {
        let import = self.current.first_id;
        let set = match import.and_then(|it| self.symbols.meaning(it)) {
            Some(Meaning::Import(set)) => set,
            Some(Meaning::Broken) => return Err(Stop::Error),
            _ => {
                let name = import.map(|symbol| self.symbols.name(symbol)).unwrap_or_default();
                let message = format!("`{name}` is not an earlier `OpExtInstImport`");
                return Err(self.error(rules::EXTENDED_INSTRUCTION, token.span(), message));
            }
        };
        let is_open = set.is_none_or(|set| set.is_non_semantic());
        if let Some(info) = set.and_then(|set| self.extended_named(set, token.text)) {
            self.words.push(info.opcode.into());
            self.operands(info.operands())?;
        } else if let (true, Ok(number)) = (is_open, IntegerFormat::U32.parse(token.text)) {
            self.words.push(number as u32);
        } else {
            let wanted =
                set.map_or("a number".into(), |set| format!("an instruction of `{}`", set.name()));
            let stop = self.expected(rules::EXTENDED_INSTRUCTION, &wanted, token);
            self.suggest(
                token.text,
                set.iter().flat_map(|set| set.instructions()).map(|it| it.name()),
            );
            return Err(stop);
        }
        // Later versions of a non-semantic set may add operands, all of them ids.
        while is_open && let Some(token) = self.lexer.take_operand() {
            if token.starts_with(b'!') {
                return self.raw_operand(token).and(Err(Stop::RawWord));
            }
            self.id_token(Kind::IdRef, token)?;
        }
        Ok(())
    }

    fn constant_operation(&mut self, token: Token) -> Step {
        let op =
            Op::from_name(&format!("Op{}", token.text)).filter(|&op| is_constant_operation(op));
        let Some(info) = op.and_then(Op::info) else {
            let wanted = "an operation on constants, such as `IAdd`";
            return Err(self.expected(rules::ENUMERANT, wanted, token));
        };
        self.words.push(info.opcode.into());
        self.operands(info.arguments())
    }

    /// Reads from after a raw word to the end of the instruction, without a grammar.
    pub(super) fn raw_operands(&mut self) -> Step {
        if self.current.result.is_none() {
            self.result();
        }
        while let Some(token) = self.lexer.take_operand() {
            self.raw_operand(token)?;
        }
        Ok(())
    }

    pub(super) fn raw_operand(&mut self, token: Token) -> Step {
        match token.text.as_bytes() {
            [b'!', _, ..] => self.integer(
                IntegerFormat::U32,
                Token { text: &token.text[1..], start: token.start + 1 },
            ),
            [b'%', ..] => self.id_token(Kind::IdRef, token),
            [b'"', ..] => self.string(token),
            bytes if bytes.contains(&b'.') => self.float(FloatFormat::F32, token),
            [b'-', ..] => self.integer(IntegerFormat::I32, token),
            [b'+' | b'0'..=b'9', ..] => self.integer(IntegerFormat::U32, token),
            _ => Err(self.expected(
                rules::LITERAL,
                "a number, a string or an id among raw words",
                token,
            )),
        }
    }
}

/// Whether `OpSpecConstantOp` can do this operation in some environment.
#[rustfmt::skip]
fn is_constant_operation(op: Op) -> bool {
    matches!(
        op,
        Op::AccessChain | Op::InBoundsAccessChain | Op::PtrAccessChain | Op::InBoundsPtrAccessChain
            | Op::UntypedAccessChainKHR | Op::UntypedInBoundsAccessChainKHR
            | Op::UntypedPtrAccessChainKHR | Op::UntypedInBoundsPtrAccessChainKHR
            | Op::VectorShuffle | Op::CompositeExtract | Op::CompositeInsert | Op::Select
            | Op::ConvertFToU | Op::ConvertFToS | Op::ConvertSToF | Op::ConvertUToF
            | Op::UConvert | Op::SConvert | Op::FConvert | Op::QuantizeToF16 | Op::Bitcast
            | Op::ConvertPtrToU | Op::ConvertUToPtr | Op::PtrCastToGeneric | Op::GenericCastToPtr
            | Op::SNegate | Op::IAdd | Op::ISub | Op::IMul | Op::UDiv | Op::SDiv
            | Op::UMod | Op::SRem | Op::SMod
            | Op::FNegate | Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::FRem | Op::FMod
            | Op::LogicalEqual | Op::LogicalNotEqual | Op::LogicalOr | Op::LogicalAnd | Op::LogicalNot
            | Op::IEqual | Op::INotEqual | Op::UGreaterThan | Op::SGreaterThan
            | Op::UGreaterThanEqual | Op::SGreaterThanEqual | Op::ULessThan | Op::SLessThan
            | Op::ULessThanEqual | Op::SLessThanEqual
            | Op::ShiftRightLogical | Op::ShiftRightArithmetic | Op::ShiftLeftLogical
            | Op::BitwiseOr | Op::BitwiseXor | Op::BitwiseAnd | Op::Not
            | Op::CooperativeMatrixLengthKHR | Op::CooperativeMatrixLengthNV
    )
}
