//! MLIR's built-in attributes, and locations.

use foldhash::HashSet;
use spirula_base::Span;

use super::literals::{Magnitude, Number};
use super::{Parsed, Parser};
use crate::dialect::OWN_PREFIX;
use crate::ir::{Attribute, AttributeId, Name, Named, Sign, Type, TypeId, element_count, truncate};
use crate::rules;

/// Up to this many entries, a dictionary is searched for a repeated name without a set.
const SHORT_DICTIONARY: usize = 16;

impl Parser<'_> {
    pub fn attribute(&mut self) -> Parsed<AttributeId> {
        self.nested(|parser| {
            let attribute = match parser.peek() {
                b'#' => return parser.dialect_attribute(),
                b'0'..=b'9' | b'-' => parser.typed_number()?,
                b'[' => parser.array()?,
                b'{' => {
                    let mut entries = Vec::new();
                    parser.dictionary(&mut entries)?;
                    return Ok(parser.ir.intern_dictionary(entries));
                }
                b'"' => Attribute::String(parser.string_name()?),
                b'@' => parser.symbol_reference()?,
                _ if parser.eat_word("dense") => return parser.dense(),
                _ => parser.worded_attribute()?,
            };
            Ok(parser.ir.intern(attribute))
        })
    }

    fn worded_attribute(&mut self) -> Parsed<Attribute> {
        let start = self.at;
        Ok(match self.peek_word() {
            word @ ("true" | "false") => {
                self.expect_word(word)?;
                Attribute::Scalar { ty: TypeId::BOOL, bits: u64::from(word == "true") }
            }
            "loc" => {
                self.location()?;
                Attribute::Location(self.ir.names.intern(&self.text[start..self.previous_end]))
            }
            _ if self.eat_word("unit") => Attribute::Unit,
            _ if self.eat_word("array") => self.dense_array()?,
            _ if self.at_type() => Attribute::Type(self.ty()?),
            _ => return Err(self.expected("an attribute")),
        })
    }

    /// Skips `loc(...)` if it comes next. Like `mlir-opt`, the printer shows no locations.
    pub fn location(&mut self) -> Parsed {
        if self.eat_word("loc") { self.skip_brackets(b'(') } else { Ok(()) }
    }

    pub fn string_name(&mut self) -> Parsed<Name> {
        let text = self.string()?;
        Ok(self.ir.names.intern(&text))
    }

    /// A bare word or a string.
    fn loose_name(&mut self, what: &str) -> Parsed<Name> {
        if self.peek() == b'"' {
            return self.string_name();
        }
        let word = self.word(what)?;
        Ok(self.ir.names.intern(word))
    }

    /// `@name`
    pub fn symbol(&mut self) -> Parsed<Name> {
        const WHAT: &str = "a symbol such as `@main`";
        if self.peek() != b'@' {
            return Err(self.expected(WHAT));
        }
        self.at += 1;
        self.loose_name(WHAT)
    }

    fn symbol_reference(&mut self) -> Parsed<Attribute> {
        let mut path = vec![self.symbol()?];
        while self.text[self.at..].starts_with("::") {
            self.advance_to(self.at + 2);
            path.push(self.symbol()?);
        }
        Ok(match path[..] {
            [name] => Attribute::Symbol(name),
            _ => Attribute::NestedSymbol(path.into()),
        })
    }

    fn array(&mut self) -> Parsed<Attribute> {
        let mut items = Vec::new();
        self.expect(b'[')?;
        self.list(b']', |parser| parser.attribute().map(|item| items.push(item)))?;
        Ok(Attribute::Array(items.into()))
    }

    /// Adds the entries of `{name = value, flag}` to `entries`.
    pub fn dictionary(&mut self, entries: &mut Vec<Named>) -> Parsed {
        let mut later_names = HashSet::default();
        self.expect(b'{')?;
        self.list(b'}', |parser| {
            let start = parser.at;
            let name = parser.loose_name("the name of an attribute")?;
            let span = parser.span_from(start);
            match parser.ir.names.text(name) {
                "" => parser.error(span, rules::ATTRIBUTE, "an attribute's name cannot be empty"),
                text if text.starts_with("spv.") => return Err(parser.former_prefix(span)),
                text if text.starts_with(OWN_PREFIX) => parser.own_spelling(span),
                _ => {}
            }
            let value = match parser.eat(b'=') {
                true => parser.attribute()?,
                false => parser.ir.intern(Attribute::Unit),
            };
            let is_repeated = entries.iter().take(SHORT_DICTIONARY).any(|entry| entry.0 == name)
                || (entries.len() >= SHORT_DICTIONARY && !later_names.insert(name));
            if is_repeated {
                parser.repeated_attribute(name, span);
            } else {
                entries.push((name, value));
            }
            Ok(())
        })
    }

    #[cold]
    pub fn repeated_attribute(&mut self, name: Name, span: Span) {
        let message = format!("`{}` is given twice", self.ir.names.text(name));
        self.error(span, rules::ATTRIBUTE, message);
    }

    /// `1`, `1.5` or `1 : i32`
    fn typed_number(&mut self) -> Parsed<Attribute> {
        let mut number = self.number()?;
        let ty = match number.magnitude {
            _ if self.eat(b':') => self.ty()?,
            Magnitude::Float(_) => TypeId::F64,
            _ => TypeId::I64,
        };
        number.span = self.span_from(number.span.start as usize);
        Ok(Attribute::Scalar { ty, bits: self.scalar_bits(number, ty)? })
    }

    /// The bits of a number as a value of `ty`.
    pub fn scalar_bits(&mut self, number: Number, ty: TypeId) -> Parsed<u64> {
        use Magnitude::*;
        let width = self.ir.width(ty).unwrap_or(0);
        let problem = match (&self.ir[ty], number.magnitude) {
            (Type::Float(format), Float(value)) => {
                match format.encode(if number.negative { -value } else { value }) {
                    Some(bits) => return Ok(bits),
                    None => "values of this type are not supported",
                }
            }
            (Type::Float(_), Hexadecimal(bits))
                if !number.negative && truncate(bits, width) == bits =>
            {
                return Ok(bits);
            }
            (Type::Float(_), Hexadecimal(_)) => "the bits of a float must fit it, and have no sign",
            (Type::Float(_), Decimal(_)) => "a float needs a decimal point",
            (Type::Integer { width: 1, .. }, Bool(value)) => return Ok(value.into()),
            (Type::Integer { .. } | Type::Index, Decimal(value) | Hexadecimal(value)) => {
                let sign = self.ir.sign(ty).unwrap_or(Sign::Signed);
                match integer_bits(number.negative, value, width, sign) {
                    Some(bits) => return Ok(bits),
                    None => "it is out of range",
                }
            }
            _ => "it is another kind of literal",
        };
        let message = format!("this is no value of `{}`: {problem}", self.show(ty));
        Err(self.stop(number.span, rules::LITERAL, message))
    }

    /// A number or a boolean, without a type.
    fn element(&mut self) -> Parsed<Number> {
        let start = self.at;
        let value = self.eat_word("true");
        if value || self.eat_word("false") {
            let magnitude = Magnitude::Bool(value);
            return Ok(Number { span: self.span_from(start), negative: false, magnitude });
        }
        self.number()
    }

    /// `<i32: 1, 2>`
    fn dense_array(&mut self) -> Parsed<Attribute> {
        self.expect(b'<')?;
        let element = self.ty()?;
        let mut values = Vec::new();
        if !self.eat(b':') && self.peek() != b'>' {
            return Err(self.expected("`:` or `>`"));
        }
        self.list(b'>', |parser| {
            let number = parser.element()?;
            parser.scalar_bits(number, element).map(|bits| values.push(bits))
        })?;
        Ok(Attribute::DenseArray { element, values: values.into() })
    }

    /// `<[1, 2]> : vector<2xi32>`
    fn dense(&mut self) -> Parsed<AttributeId> {
        self.expect(b'<')?;
        let start = self.at;
        let (mut numbers, mut hexadecimal) = (Vec::new(), None);
        let mut written_shape = Vec::new();
        match self.peek() {
            b'>' => {}
            b'"' => hexadecimal = Some(self.string()?),
            _ => written_shape = self.dense_elements(&mut numbers)?,
        }
        self.expect_tokens("> :")?;
        let ty = self.ty()?;
        let (span, element) = (self.span_from(start), self.ir.component(ty));
        let Some((shape, width)) = self.ir.static_shape(ty).zip(self.ir.width(element)) else {
            let message =
                format!("`{}` is no vector or tensor of numbers with a known shape", self.show(ty));
            return Err(self.stop(span, rules::LITERAL, message));
        };
        let values = match hexadecimal {
            Some(text) => hexadecimal_elements(&text, width).unwrap_or_default(),
            None => {
                numbers.iter().map(|&it| self.scalar_bits(it, element)).collect::<Parsed<_>>()?
            }
        };
        written_shape.reverse();
        let fits = match written_shape.is_empty() {
            true => values.len() == 1 || values.len() as u64 == element_count(&shape),
            false => written_shape == shape,
        };
        if !fits {
            let message = format!("the elements do not have the shape of `{}`", self.show(ty));
            return Err(self.stop(span, rules::LITERAL, message));
        }
        Ok(self.ir.intern_dense(ty, values))
    }

    /// Reads nested lists, and returns their shape with the innermost dimension first.
    fn dense_elements(&mut self, numbers: &mut Vec<Number>) -> Parsed<Vec<u64>> {
        let start = self.at;
        if !self.eat(b'[') {
            numbers.push(self.element()?);
            return Ok(Vec::new());
        }
        let (mut shape, mut count) = (None, 0);
        self.list(b']', |parser| {
            let inner = parser.nested(|parser| parser.dense_elements(numbers))?;
            count += 1;
            if *shape.get_or_insert_with(|| inner.clone()) == inner {
                return Ok(());
            }
            Err(parser.stop(parser.span_from(start), rules::LITERAL, "the rows differ in shape"))
        })?;
        let mut shape = shape.unwrap_or_default();
        shape.push(count);
        Ok(shape)
    }
}

/// A signless integer takes both the signed and the unsigned range.
fn integer_bits(negative: bool, magnitude: u64, width: u32, sign: Sign) -> Option<u64> {
    let half = 1u128 << (width.clamp(1, 64) - 1);
    let end = match (negative, sign) {
        (true, Sign::Unsigned) => 0,
        (true, _) if magnitude == 0 => 0,
        (true, _) => half + 1,
        (false, Sign::Signed) => half,
        (false, _) if width > 64 => half,
        (false, _) => half * 2,
    };
    let bits = if negative { magnitude.wrapping_neg() } else { magnitude };
    (u128::from(magnitude) < end).then(|| truncate(bits, width))
}

/// The elements in `0x...`, each with its lowest byte first.
fn hexadecimal_elements(text: &str, width: u32) -> Option<Vec<u64>> {
    let digits = text.strip_prefix("0x")?.as_bytes();
    let length = Some(width as usize / 4).filter(|_| matches!(width, 8 | 16 | 32 | 64))?;
    let element = |digits: &[u8]| {
        let reversed = u64::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()?;
        (digits.len() == length).then(|| reversed.swap_bytes() >> (64 - width))
    };
    digits.chunks(length).map(element).collect()
}
