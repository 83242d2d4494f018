//! MLIR's built-in types.

use spirula_base::scan;

use super::{Parsed, Parser};
use crate::ir::{DYNAMIC, FloatFormat, Shaped, Sign, Type, TypeId};
use crate::rules;

const WIDEST_INTEGER: u32 = (1 << 24) - 1;
/// A longer type is read anew each time, so that a stray `<` cannot make each look far ahead.
const LONGEST_REUSED_TYPE: usize = 4096;

impl<'a> Parser<'a> {
    pub fn ty(&mut self) -> Parsed<TypeId> {
        let spelling = self.guess_spelling();
        match self.spelled_types.get(spelling) {
            Some(&ty) if self.is_context_free(spelling) => {
                self.advance_to(self.at + spelling.len());
                Ok(ty)
            }
            _ => self.new_type(spelling),
        }
    }

    /// Reads a type that is not known by its `spelling`.
    #[inline(never)]
    fn new_type(&mut self, spelling: &'a [u8]) -> Parsed<TypeId> {
        let start = self.at;
        let ty = self.nested(|parser| match parser.peek() {
            b'!' => parser.dialect_type(),
            b'(' => parser.function_type(),
            _ => parser.builtin_type(),
        })?;
        if self.is_context_free(spelling) && self.previous_end == start + spelling.len() {
            self.spelled_types.insert(spelling, ty);
        }
        Ok(ty)
    }

    /// Inside a struct, a name alone can stand for that struct, so the text does not tell all.
    #[inline]
    fn is_context_free(&self, spelling: &[u8]) -> bool {
        self.open_structs.is_empty() || !spelling.contains(&b'!')
    }

    /// The text of the next type, judged by its angle brackets alone.
    #[inline]
    fn guess_spelling(&self) -> &'a [u8] {
        let rest = self.rest();
        let rest = &rest[..rest.len().min(LONGEST_REUSED_TYPE)];
        let mut length = self.name_end(self.at + usize::from(self.peek() == b'!')) - self.at;
        let mut depth = 0;
        while let Some(&bracket) = rest.get(length).filter(|&&byte| depth > 0 || byte == b'<') {
            depth += if bracket == b'<' { 1 } else { -1 };
            length += 1;
            if depth == 0 {
                break;
            }
            // `<` and `>` differ in one bit.
            let brackets = |bytes| scan::equal(bytes | scan::repeated(b'<' ^ b'>'), b'>');
            length += scan::position(&rest[length..], brackets);
        }
        rest.get(..length).filter(|_| depth == 0).unwrap_or_default()
    }

    /// Whether a type comes next.
    pub fn at_type(&self) -> bool {
        if matches!(self.peek(), b'(' | b'!') {
            return true;
        }
        let word = self.peek_word();
        matches!(word, "vector" | "tensor" | "memref" | "complex" | "tuple")
            || scalar_type(word).is_some()
    }

    /// One or more types with commas.
    pub fn types(&mut self, types: &mut impl Extend<TypeId>) -> Parsed {
        loop {
            types.extend([self.ty()?]);
            if !self.eat(b',') {
                return Ok(());
            }
        }
    }

    /// `(inputs) -> results`
    fn function_type(&mut self) -> Parsed<TypeId> {
        let (mut inputs, mut results) = (Vec::new(), Vec::new());
        self.types_in_parentheses(&mut inputs)?;
        self.result_types(&mut results)?;
        Ok(self.ir.intern_type(Type::Function { inputs: inputs.into(), results: results.into() }))
    }

    /// `-> T` or `-> (T, U)`
    pub fn result_types(&mut self, types: &mut Vec<TypeId>) -> Parsed {
        self.expect_arrow()?;
        match self.peek() {
            b'(' => self.types_in_parentheses(types),
            _ => self.ty().map(|ty| types.push(ty)),
        }
    }

    fn types_in_parentheses(&mut self, types: &mut Vec<TypeId>) -> Parsed {
        self.expect(b'(')?;
        self.list(b')', |parser| parser.ty().map(|ty| types.push(ty)))
    }

    fn builtin_type(&mut self) -> Parsed<TypeId> {
        if !self.at_type() {
            return Err(self.expected("a type"));
        }
        let start = self.at;
        let word = self.word("a type")?;
        let ty = match scalar_type(word) {
            Some(ty) => ty,
            None if word == "tensor" => self.tensor_type(Shaped::Tensor)?,
            None if word == "vector" && !self.has_scalable_dimension() => {
                self.vector_type(start)?
            }
            None => {
                self.skip_brackets(b'<')?;
                Type::Foreign(self.ir.names.intern(&self.text[start..self.previous_end]))
            }
        };
        Ok(self.ir.intern_type(ty))
    }

    fn has_scalable_dimension(&self) -> bool {
        let in_shape = |byte: &u8| byte.is_ascii_digit() || b"<x ".contains(byte);
        self.text[self.at..].bytes().find(|byte| !in_shape(byte)) == Some(b'[')
    }

    /// Skips from an opening bracket to the one that closes it.
    pub fn skip_brackets(&mut self, open: u8) -> Parsed {
        self.expect(open)?;
        let mut depth = 1;
        while depth > 0 {
            match self.peek() {
                0 => return Err(self.expected("a closing bracket")),
                b'"' => drop(self.string()?),
                b'-' if self.eat_arrow() => {}
                byte => {
                    depth +=
                        i32::from(b"<([{".contains(&byte)) - i32::from(b">)]}".contains(&byte));
                    self.advance_to(self.text.ceil_char_boundary(self.at + 1));
                }
            }
        }
        Ok(())
    }

    fn vector_type(&mut self, start: usize) -> Parsed<Type> {
        self.expect(b'<')?;
        let shape = self.dimensions()?;
        let element = self.ty()?;
        self.expect(b'>')?;
        let problem = if shape.iter().any(|&size| size == 0 || size > u32::MAX.into()) {
            "the dimensions of a vector must be positive numbers"
        } else if self.ir.width(element).is_none() {
            "the components of a vector must be integers or floats"
        } else if let [length] = shape[..] {
            return Ok(Type::Vector { element, length: length as u32 });
        } else {
            return Ok(Type::Shaped { kind: Shaped::Vector, shape: Some(shape.into()), element });
        };
        Err(self.stop(self.span_from(start), rules::TYPE, problem))
    }

    /// `<2x?xf32>` or `<*xf32>`
    pub fn tensor_type(&mut self, kind: Shaped) -> Parsed<Type> {
        self.expect(b'<')?;
        let shape = if self.eat(b'*') {
            self.expect(b'x')?;
            None
        } else {
            Some(self.dimensions()?.into())
        };
        let element = if kind == Shaped::ArmTensor { self.element_type()? } else { self.ty()? };
        self.expect(b'>')?;
        Ok(Type::Shaped { kind, shape, element })
    }

    /// `2x?x`, up to the element type.
    pub fn dimensions(&mut self) -> Parsed<Vec<u64>> {
        let mut shape = Vec::new();
        while matches!(self.peek(), b'0'..=b'9' | b'?') {
            shape.push(if self.eat(b'?') { DYNAMIC } else { self.digits("a dimension")? });
            self.expect(b'x')?;
        }
        Ok(shape)
    }
}

fn scalar_type(word: &str) -> Option<Type> {
    let (sign, width) = match word.split_once('i') {
        _ if word == "index" => return Some(Type::Index),
        _ if word == "none" => return Some(Type::None),
        Some(("", width)) => (Sign::Signless, width),
        Some(("s", width)) => (Sign::Signed, width),
        Some(("u", width)) => (Sign::Unsigned, width),
        _ => return FloatFormat::from_name(word).map(Type::Float),
    };
    let width = width.parse().ok().filter(|&width| width <= WIDEST_INTEGER)?;
    Some(Type::Integer { width, sign })
}
