//! The sets of types that operands and results accept. Testing one takes a few bit operations.

use crate::ir::{FloatFormat, Ir, Shaped, Sign, Type, TypeId};

/// What a type is, as bits: its shape and component, or else its kind.
#[derive(Debug, Clone, Copy)]
pub struct TypeClass(u32);

// Components. An integer's bit also tells its signedness.
const BOOL: u32 = 1;
const I16: u32 = 1 << 1;
const I32: u32 = 1 << 2;
const U32: u32 = 1 << 3;
const S32: u32 = 1 << 4;
const OTHER_UNSIGNED: u32 = 1 << 5;
const OTHER_SIGNED: u32 = 1 << 6;
const F16: u32 = 1 << 7;
const F32: u32 = 1 << 8;
const F64: u32 = 1 << 9;
const BF16: u32 = 1 << 10;
const UNSIGNED: u32 = I16 | I32 | U32 | OTHER_UNSIGNED;
const INTEGER: u32 = UNSIGNED | S32 | OTHER_SIGNED;
const FLOAT: u32 = F16 | F32 | F64;
const NUMBER: u32 = INTEGER | FLOAT | BF16;
const COMPONENTS: u32 = NUMBER | BOOL;

// Shapes.
const SCALAR: u32 = 1 << 11;
const TWO: u32 = 1 << 12;
const THREE: u32 = 1 << 13;
const FOUR: u32 = 1 << 14;
const LONG: u32 = 1 << 15;
const COOPERATIVE: u32 = 1 << 16;
const COLUMNS: u32 = 1 << 17;
const VECTOR: u32 = TWO | THREE | FOUR | LONG;
const PLAIN: u32 = SCALAR | VECTOR;
const SHAPES: u32 = PLAIN | COOPERATIVE | COLUMNS;

// Kinds, which are accepted whatever they hold.
const POINTER: u32 = 1 << 18;
const ARRAY: u32 = 1 << 19;
const STRUCT: u32 = 1 << 20;
const MATRIX: u32 = 1 << 21;
const COOPERATIVE_MATRIX: u32 = 1 << 22;
const IMAGE: u32 = 1 << 23;
const SAMPLED_IMAGE: u32 = 1 << 24;
const TENSOR: u32 = 1 << 25;
const OTHER_SPIRV: u32 = 1 << 26;
const ANYTHING: u32 = 1 << 27;
const AGGREGATE: u32 = ARRAY | STRUCT | MATRIX | COOPERATIVE_MATRIX | TENSOR;
const SPIRV_KINDS: u32 = AGGREGATE | POINTER | IMAGE | SAMPLED_IMAGE | OTHER_SPIRV;

impl TypeClass {
    /// Classifies a type whose parts have their classes already.
    pub fn of(ir: &Ir, ty: TypeId) -> Self {
        let component = |element| match ir.class(element).0 {
            bits if bits & SCALAR != 0 => bits & COMPONENTS,
            _ => 0,
        };
        let bits = match ir[ty] {
            Type::Integer { width, sign } => SCALAR | integer_component(width, sign),
            Type::Float(FloatFormat::F16) => SCALAR | F16,
            Type::Float(FloatFormat::F32) => SCALAR | F32,
            Type::Float(FloatFormat::F64) => SCALAR | F64,
            Type::Float(FloatFormat::BF16) => SCALAR | BF16,
            Type::Vector { element, length: 2 } => TWO | component(element),
            Type::Vector { element, length: 3 } => THREE | component(element),
            Type::Vector { element, length: 4 } => FOUR | component(element),
            Type::Vector { element, length: 8 | 16 } => LONG | component(element),
            Type::CooperativeMatrix { element, .. } => {
                COOPERATIVE_MATRIX | COOPERATIVE | component(element)
            }
            Type::Matrix { column, .. } => MATRIX | COLUMNS | component(ir.component(column)),
            Type::Pointer { .. } => POINTER,
            Type::Array { .. } | Type::RuntimeArray { .. } => ARRAY,
            Type::Struct(_) | Type::NamedStruct(_) => STRUCT,
            Type::Image(_) => IMAGE,
            Type::SampledImage(_) => SAMPLED_IMAGE,
            Type::Shaped { kind: Shaped::ArmTensor, .. } => TENSOR,
            Type::None | Type::Own { .. } => OTHER_SPIRV,
            _ => 0,
        };
        Self(bits | ANYTHING)
    }
}

fn integer_component(width: u32, sign: Sign) -> u32 {
    match (width, sign) {
        (1, Sign::Signless) => BOOL,
        (16, Sign::Signless) => I16,
        (32, Sign::Signless) => I32,
        (32, Sign::Unsigned) => U32,
        (32, Sign::Signed) => S32,
        (8 | 16 | 64, Sign::Signed) => OTHER_SIGNED,
        (8 | 16 | 64, _) => OTHER_UNSIGNED,
        _ => 0,
    }
}

/// A set of types: some components in some shapes, and some whole kinds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Constraint(u32);

pub const ANY: Constraint = Constraint(ANYTHING);
pub const ANY_SPIRV: Constraint = Constraint(COMPONENTS | PLAIN | SPIRV_KINDS);
pub const A_COMPOSITE: Constraint = Constraint(COMPONENTS | VECTOR | AGGREGATE);
pub const A_COOPERATIVE_MATRIX: Constraint = Constraint(COOPERATIVE_MATRIX);
pub const A_MATRIX: Constraint = Constraint(MATRIX);
pub const A_FLOAT_MATRIX: Constraint = Constraint(FLOAT | COLUMNS);
pub const A_POINTER: Constraint = Constraint(POINTER);
pub const A_STRUCT: Constraint = Constraint(STRUCT);
pub const A_TENSOR: Constraint = Constraint(TENSOR);
pub const AN_IMAGE: Constraint = Constraint(IMAGE);
pub const A_SAMPLED_IMAGE: Constraint = Constraint(SAMPLED_IMAGE);

// Scalars.
pub const A_BOOL: Constraint = Constraint(SCALAR | BOOL);
pub const A_FLOAT: Constraint = Constraint(SCALAR | FLOAT);
pub const AN_F32: Constraint = Constraint(SCALAR | F32);
pub const AN_INTEGER: Constraint = Constraint(SCALAR | INTEGER);
pub const AN_I32: Constraint = Constraint(SCALAR | I32);
pub const AN_UNSIGNED: Constraint = Constraint(SCALAR | UNSIGNED);
pub const AN_UNSIGNED_32: Constraint = Constraint(SCALAR | I32 | U32);
pub const A_NUMBER: Constraint = Constraint(SCALAR | INTEGER | FLOAT);
pub const A_SCALAR: Constraint = Constraint(SCALAR | COMPONENTS);

// Scalars or vectors.
pub const BOOLS: Constraint = Constraint(PLAIN | BOOL);
pub const FLOATS: Constraint = Constraint(PLAIN | FLOAT);
pub const NARROW_FLOATS: Constraint = Constraint(PLAIN | F16 | F32);
pub const F32S: Constraint = Constraint(PLAIN | F32);
pub const INTEGERS: Constraint = Constraint(PLAIN | INTEGER);
pub const I16S: Constraint = Constraint(PLAIN | I16);
pub const I32S: Constraint = Constraint(PLAIN | I32);
pub const NUMBERS: Constraint = Constraint(PLAIN | INTEGER | FLOAT);
pub const NUMBERS_OR_BOOLS: Constraint = Constraint(PLAIN | INTEGER | FLOAT | BOOL);

// Vectors.
pub const A_VECTOR: Constraint = Constraint(VECTOR | COMPONENTS);
pub const A_FLOAT_VECTOR: Constraint = Constraint(VECTOR | FLOAT);
pub const A_SHORT_FLOAT_VECTOR: Constraint = Constraint(TWO | THREE | FOUR | FLOAT);
pub const TWO_F32S: Constraint = Constraint(TWO | F32);
pub const FOUR_F32S: Constraint = Constraint(FOUR | F32);
pub const FOUR_NUMBERS: Constraint = Constraint(FOUR | INTEGER | FLOAT);
pub const FOUR_UNSIGNED: Constraint = Constraint(FOUR | UNSIGNED);
pub const FOUR_UNSIGNED_32: Constraint = Constraint(FOUR | I32 | U32);
pub const FOUR_INTEGERS_32: Constraint = Constraint(FOUR | I32 | U32 | S32);

pub const A_SCALABLE_MATRIX: Constraint = Constraint(MATRIX | COOPERATIVE | FLOAT);

impl Constraint {
    pub const fn or_bf16(self) -> Self {
        Self(self.0 | BF16)
    }

    pub const fn or_cooperative(self) -> Self {
        Self(self.0 | COOPERATIVE)
    }

    pub const fn or_pointer(self) -> Self {
        Self(self.0 | POINTER)
    }

    #[inline]
    pub fn accepts(self, ir: &Ir, ty: TypeId) -> bool {
        let common = self.0 & ir.class(ty).0;
        common & !(COMPONENTS | SHAPES) != 0 || (common & COMPONENTS != 0 && common & SHAPES != 0)
    }

    /// The set in words, such as "a scalar or a vector of floats".
    pub fn describe(self) -> String {
        if self == ANY_SPIRV {
            return "a SPIR-V type".into();
        }
        let shapes = self.words(&[
            (SCALAR, "a scalar"),
            (VECTOR, "a vector (2, 3, 4, 8 or 16 long)"),
            (TWO | THREE | FOUR, "a vector (2, 3 or 4 long)"),
            (TWO, "a 2-vector"),
            (FOUR, "a 4-vector"),
            (COOPERATIVE, "a cooperative matrix"),
            (COLUMNS, "a matrix"),
        ]);
        let components = self.words(&[
            (BOOL, "`i1`"),
            (INTEGER, "8- to 64-bit integer type"),
            (UNSIGNED, "8- to 64-bit signless or unsigned integer type"),
            (I16, "`i16`"),
            (I32, "`i32`"),
            (U32, "`ui32`"),
            (S32, "`si32`"),
            (F16, "`f16`"),
            (F32, "`f32`"),
            (F64, "`f64`"),
            (BF16, "`bf16`"),
        ]);
        let kinds = self.words(&[
            (POINTER, "a pointer"),
            (ARRAY, "an array"),
            (STRUCT, "a struct"),
            (MATRIX, "a matrix"),
            (COOPERATIVE_MATRIX, "a cooperative matrix"),
            (IMAGE, "an image"),
            (SAMPLED_IMAGE, "a sampled image"),
            (TENSOR, "a tensor"),
        ]);
        match (shapes.is_empty(), kinds.is_empty()) {
            (true, _) => kinds,
            (false, true) => format!("{shapes} of {components}"),
            (false, false) => format!("{kinds}, or {shapes} of {components}"),
        }
    }

    /// Names the bits of the set. Earlier rows take their bits from later ones.
    fn words(self, rows: &[(u32, &str)]) -> String {
        let mut left = self.0;
        let mut words = Vec::new();
        for &(bits, word) in rows {
            if left & bits == bits {
                left &= !bits;
                words.push(word);
            }
        }
        match words.split_last() {
            Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
            _ => words.concat(),
        }
    }
}
