//! Assembling operands, as their grammar directs.

use spirula_base::Span;
use spirula_base::number::{FloatFormat, IntegerFormat, NumberError};
use spirula_spirv::grammar::{Category, Enumerant, Op, Operand, OperandKind as Kind, Quantifier};
use spirula_spirv::{NumberType, binary};

use super::lexer::Token;
use super::symbols::{Meaning, Symbol};
use super::{Assembler, Step, Stop, quoted};
use crate::rules;

impl<'s> Assembler<'s> {
    pub(super) fn operands(&mut self, operands: &[Operand]) -> Step {
        let mut rest = operands;
        while let [operand, later @ ..] = rest {
            rest = later;
            if operand.kind == Kind::IdResult {
                self.result()?;
                continue;
            }
            match (self.lexer.take_operand(), operand.quantifier) {
                (None, Quantifier::One) => return Err(self.missing(operand)),
                (None, _) => {}
                (Some(token), Quantifier::Variadic) => {
                    self.operand(operand.kind, operand, token)?;
                    rest = &operands[operands.len() - later.len() - 1..];
                }
                (Some(token), _) => self.operand(operand.kind, operand, token)?,
            }
        }
        Ok(())
    }

    #[inline]
    fn result(&mut self) -> Step {
        if let Some(token) = self.current.result_token {
            self.current.result = Some(self.id(token)?);
        }
        Ok(())
    }

    #[inline(always)]
    fn operand(&mut self, kind: Kind, operand: &Operand, token: Token<'s>) -> Step {
        let is_id = matches!(kind, Kind::IdResultType | Kind::IdRef | Kind::PairIdRefIdRef);
        if !is_id || !token.starts_with(b'%') {
            return self.other_operand(kind, operand, token);
        }
        let symbol = Some(self.id(token)?);
        match kind {
            Kind::IdResultType => self.current.result_type = symbol,
            _ => self.current.first_id = self.current.first_id.or(symbol),
        }
        Ok(())
    }

    /// The second half of a pair.
    fn partner(&mut self, kind: Kind, operand: &Operand) -> Step {
        let token = self.lexer.take_operand().ok_or_else(|| self.missing(operand))?;
        self.other_operand(kind, operand, token)
    }

    #[inline(never)]
    fn other_operand(&mut self, kind: Kind, operand: &Operand, token: Token<'s>) -> Step {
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
                self.id(token)?;
                self.partner(Kind::LiteralInteger, operand)
            }
            _ if matches!(kind.category(), Category::Id | Category::Composite) => {
                self.id(token).map(drop)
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
            return self.expected(
                rules::ENUMERANT,
                "an operation without `Op`, such as `IAdd`",
                token,
            );
        }
        let message = format!("`{}` lacks its `{}` operand", self.current.name, operand.name());
        let end = self.lexer.taken_end;
        self.error(rules::OPERAND_COUNT, Span::new(end, end), message)
    }

    #[inline(always)]
    fn id(&mut self, token: Token) -> Step<Symbol> {
        let Some(symbol) = self.symbols.intern(token) else {
            return Err(self.expected(rules::ID, "an id such as `%name`", token));
        };
        self.words.push(self.symbols.id(symbol).0);
        Ok(symbol)
    }

    fn enumerant(&mut self, kind: Kind, token: Token) -> Step<&'static Enumerant> {
        kind.enumerant_named(token.text).ok_or_else(|| {
            let stop =
                self.expected(rules::ENUMERANT, &format!("a name of `{}`", kind.name()), token);
            self.suggest(token.text, kind.enumerants().iter().map(Enumerant::name));
            stop
        })
    }

    fn mask(&mut self, kind: Kind, token: Token) -> Step {
        let (mut mask, mut start) = (0, token.start);
        for text in token.text.split('|') {
            let bit = if text.is_empty() { token } else { Token { text, start } };
            mask |= self.enumerant(kind, bit)?.value;
            start += text.len() + 1;
        }
        self.words.push(mask);
        kind.bits(mask).flatten().try_for_each(|bit| self.operands(bit.parameters()))
    }

    fn string(&mut self, token: Token) -> Step {
        let inside = token.text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        let is_closed =
            |text: &&str| (text.len() - text.trim_end_matches('\\').len()).is_multiple_of(2);
        let Some(inside) = inside.filter(is_closed).filter(|text| !text.contains('\0')) else {
            return Err(self.expected(rules::LITERAL, "a string between double quotes", token));
        };
        if !inside.contains('\\') {
            binary::push_string(&mut self.words, inside.as_bytes());
            return Ok(());
        }
        let (mut bytes, mut unescaped) = (inside.bytes(), Vec::new());
        while let Some(byte) = bytes.next() {
            unescaped.extend(if byte == b'\\' { bytes.next() } else { Some(byte) });
        }
        binary::push_string(&mut self.words, &unescaped);
        Ok(())
    }

    /// The value of an `OpConstant` or `OpSpecConstant`.
    fn constant(&mut self, token: Token) -> Step {
        match self.current.result_type.and_then(|it| self.symbols.meaning(it)) {
            Some(Meaning::Number(NumberType::Int { width, signed })) => {
                self.integer(IntegerFormat { width, signed }, token)
            }
            Some(Meaning::Number(number)) if let Some(format) = number.float_format() => {
                self.float(format, token)
            }
            Some(Meaning::Broken) => Err(Stop::Error),
            _ => {
                let wanted = "an earlier integer or floating-point type of a known format";
                Err(self.unfit_type(self.current.result_type, wanted, token))
            }
        }
    }

    fn case_value(&mut self, token: Token) -> Step {
        let selector = self.current.first_id;
        let described = selector.map(|it| self.symbols.type_of(it).unwrap_or(it));
        match described.and_then(|it| self.symbols.meaning(it)) {
            Some(Meaning::Number(NumberType::Int { width, signed })) if described != selector => {
                self.integer(IntegerFormat { width, signed }, token)
            }
            Some(Meaning::Broken) => Err(Stop::Error),
            _ => Err(self.unfit_type(selector, "an earlier value of an integer type", token)),
        }
    }

    #[cold]
    fn unfit_type(&mut self, symbol: Option<Symbol>, wanted: &str, number: Token) -> Stop {
        let name = symbol.map_or("", |symbol| self.symbols.name(symbol));
        let message = format!("cannot encode {}, because `{name}` is not {wanted}", quoted(number));
        self.error(rules::LITERAL_TYPE, number.span(), message)
    }

    fn integer(&mut self, format: IntegerFormat, token: Token) -> Step {
        let bits = self.integer_value(format, token)?;
        self.push_number(bits, format.width);
        Ok(())
    }

    pub(super) fn integer_value(&mut self, format: IntegerFormat, token: Token) -> Step<u64> {
        format.parse(token.text).map_err(|error| {
            let sign = if format.signed { "a signed" } else { "an unsigned" };
            self.bad_number(error, &format!("{sign} {}-bit integer", format.width), token)
        })
    }

    fn float(&mut self, format: FloatFormat, token: Token) -> Step {
        let bits = format.parse(token.text).map_err(|error| {
            let wanted = format!("a floating-point number of {} bits", format.width());
            self.bad_number(error, &wanted, token)
        })?;
        self.push_number(bits, format.width());
        Ok(())
    }

    fn push_number(&mut self, bits: u64, width: u32) {
        self.words.push(bits as u32);
        self.words.extend((width > 32).then_some((bits >> 32) as u32));
    }

    #[cold]
    fn bad_number(&mut self, error: NumberError, wanted: &str, token: Token) -> Stop {
        let problem = match error {
            NumberError::Malformed | NumberError::Negative => {
                return self.expected(rules::LITERAL, wanted, token);
            }
            NumberError::OutOfRange => "is out of range for",
            NumberError::Inexact => "is not exactly",
        };
        self.error(rules::LITERAL, token.span(), format!("{} {problem} {wanted}", quoted(token)))
    }

    fn extended_instruction(&mut self, token: Token) -> Step {
        let import = self.current.first_id;
        let set = match import.and_then(|it| self.symbols.meaning(it)) {
            Some(Meaning::Import(set)) => set,
            Some(Meaning::Broken) => return Err(Stop::Error),
            _ => {
                let name = import.map_or("", |symbol| self.symbols.name(symbol));
                let message = format!("`{name}` is not an earlier `OpExtInstImport`");
                return Err(self.error(rules::EXTENDED_INSTRUCTION, token.span(), message));
            }
        };
        let is_open = set.is_none_or(|set| set.is_non_semantic());
        if let Some(info) = set.and_then(|set| set.instruction_named(token.text)) {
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
            self.id(token)?;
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
            self.result()?;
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
            [b'%', ..] => self.id(token).map(drop),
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
