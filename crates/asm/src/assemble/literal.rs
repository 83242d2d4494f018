//! Assembling strings and numbers.

use spirula_base::number::{FloatFormat, IntegerFormat, NumberError};
use spirula_spirv::{NumberType, binary};

use super::lexer::Token;
use super::symbols::{Meaning, Symbol};
use super::{Assembler, Step, Stop, quoted};
use crate::rules;

impl Assembler<'_> {
    pub(super) fn string(&mut self, token: Token) -> Step {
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
    pub(super) fn constant(&mut self, token: Token) -> Step {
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

    pub(super) fn case_value(&mut self, token: Token) -> Step {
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
        let name = symbol.map(|symbol| self.symbols.name(symbol)).unwrap_or_default();
        let message = format!("cannot encode {}, because `{name}` is not {wanted}", quoted(number));
        self.error(rules::LITERAL_TYPE, number.span(), message)
    }

    pub(super) fn integer(&mut self, format: IntegerFormat, token: Token) -> Step {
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

    pub(super) fn float(&mut self, format: FloatFormat, token: Token) -> Step {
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
}
