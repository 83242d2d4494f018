//! The Rust values that can be an instruction's operands.

use smallvec::SmallVec;
use spirula_grammar::{self as grammar, Enum};

use super::{Code, Role};
use crate::Id;

/// Any number of operands: an id, a number, a string, an enumerant, or a tuple, array, slice or
/// `Option` of those.
///
/// Passes know an id or an enumerant by its Rust type. One that is given as a bare `u32` keeps
/// nothing alive and asks for no capability.
pub trait Operands {
    /// Adds the words to the instruction that is being written.
    fn write(&self, code: &mut Code);
}

impl Operands for Id {
    #[inline]
    fn write(&self, code: &mut Code) {
        code.word(self.0, Role::Id);
    }
}

impl Operands for u32 {
    #[inline]
    fn write(&self, code: &mut Code) {
        code.word(*self, Role::Literal);
    }
}

impl Operands for str {
    fn write(&self, code: &mut Code) {
        let (whole, rest) = self.as_bytes().as_chunks();
        let mut last = [0; 4];
        last[..rest.len()].copy_from_slice(rest);
        whole.iter().for_each(|&bytes| u32::from_le_bytes(bytes).write(code));
        u32::from_le_bytes(last).write(code);
    }
}

impl<T: Operands + ?Sized> Operands for &T {
    #[inline]
    fn write(&self, code: &mut Code) {
        T::write(self, code);
    }
}

impl<T: Operands> Operands for [T] {
    #[inline]
    fn write(&self, code: &mut Code) {
        self.iter().for_each(|operand| operand.write(code));
    }
}

impl<T: Operands, const N: usize> Operands for [T; N] {
    #[inline]
    fn write(&self, code: &mut Code) {
        self.as_slice().write(code);
    }
}

impl<T: Operands> Operands for Option<T> {
    #[inline]
    fn write(&self, code: &mut Code) {
        self.as_slice().write(code);
    }
}

/// Operands of mixed kinds whose number is known only at run time.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct OperandList(SmallVec<[(u32, Role); 12]>);

impl OperandList {
    /// Adds an id.
    pub fn id(&mut self, id: Id) {
        self.0.push((id.0, Role::Id));
    }

    /// Adds a literal word.
    pub fn literal(&mut self, word: u32) {
        self.0.push((word, Role::Literal));
    }

    /// Adds an enumerant or a mask.
    pub fn enumerant<E: Enum>(&mut self, value: E) {
        self.0.push((value.into(), Role::Enumerant(E::KIND)));
    }

    /// Adds a string.
    pub fn string(&mut self, text: &str) {
        let mut code = Code::default();
        text.write(&mut code);
        code.words().iter().for_each(|&word| self.literal(word));
    }
}

impl Operands for OperandList {
    fn write(&self, code: &mut Code) {
        self.0.iter().for_each(|&(word, role)| code.word(word, role));
    }
}

macro_rules! tuples {
    ($(($($name:ident $field:tt),*))*) => {$(
        impl<$($name: Operands),*> Operands for ($($name,)*) {
            #[inline]
            fn write(&self, _code: &mut Code) {
                $(self.$field.write(_code);)*
            }
        }
    )*};
}

tuples! {
    ()
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
}

macro_rules! enumerants {
    ($($name:ident)*) => {$(
        impl Operands for grammar::$name {
            #[inline]
            fn write(&self, code: &mut Code) {
                code.word(self.0, Role::Enumerant(Self::KIND));
            }
        }
    )*};
}

enumerants! {
    AddressingModel BuiltIn Capability CooperativeMatrixOperands CooperativeMatrixReduce Decoration
    Dim ExecutionMode ExecutionModel FPEncoding FunctionControl GroupOperation ImageFormat
    ImageOperands LinkageType LoopControl MemoryAccess MemoryModel PackedVectorFormat
    SelectionControl SourceLanguage StorageClass TensorAddressingOperands TensorOperands
}
