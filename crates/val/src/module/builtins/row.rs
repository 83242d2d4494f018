//! What can be demanded of a built-in.

use std::fmt;

use spirula_grammar::{ExecutionMode, Op, StorageClass};

use crate::check::{FLOAT, Models, Pattern, Type};

/// The type of a built-in.
#[derive(Debug, Clone, Copy)]
pub enum Form {
    Plain(Pattern),
    Array(Pattern),
    ArrayOf(u32, Pattern),
    ArrayOfArrays(Pattern),
    /// A matrix of four columns and three rows.
    Transform,
}

impl Form {
    pub fn matches(self, ty: Type) -> bool {
        let elements_are = |form: Self| {
            ty.op() == Op::TypeArray && ty.element().is_some_and(|element| form.matches(element))
        };
        match self {
            Self::Plain(pattern) => ty.is(pattern),
            Self::Array(pattern) => elements_are(Self::Plain(pattern)),
            Self::ArrayOf(count, pattern) => {
                elements_are(Self::Plain(pattern)) && ty.count() == Some(count)
            }
            Self::ArrayOfArrays(pattern) => elements_are(Self::Array(pattern)),
            Self::Transform => {
                ty.op() == Op::TypeMatrix
                    && ty.count() == Some(4)
                    && ty.element().is_some_and(|column| column.is(FLOAT.bits(32).vector_of(3)))
            }
        }
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(pattern) => write!(f, "{pattern}"),
            Self::Array(pattern) => write!(f, "an array whose element is {pattern}"),
            Self::ArrayOf(count, pattern) => {
                write!(f, "an array of {count} whose element is {pattern}")
            }
            Self::ArrayOfArrays(pattern) => {
                write!(f, "an array of arrays whose element is {pattern}")
            }
            Self::Transform => f.write_str("a 32-bit float matrix of 4 columns and 3 rows"),
        }
    }
}

/// The VUIDs of a built-in that a `MeshEXT` shader writes once for each primitive.
#[derive(Debug, Clone, Copy)]
pub struct PerPrimitive {
    pub decoration: u16,
    pub form: u16,
    /// The length of a plain array. The next number is for that of an array of blocks.
    pub length: u16,
}

/// One built-in. Each clause comes with its VUID, or with 0 if it has none.
#[derive(Debug, Clone, Copy)]
pub struct Row {
    pub models: (Models, u16),
    /// `None` allows both `Input` and `Output`.
    pub class: (Option<StorageClass>, u16),
    pub form: (Form, u16),
    /// The stages in which it must be an output, and those in which it must be an input.
    pub output_in: (Models, u16),
    pub input_in: (Models, u16),
    /// The stages in which a variable may be an array of `form`. If its type depends on the stage in
    /// this way, the type is checked at each use, and not at the declaration.
    pub arrayed_in: Models,
    pub per_primitive: Option<PerPrimitive>,
    /// The mode that its stage needs.
    pub mode: Option<(ExecutionMode, u16)>,
    /// Set if it is a mesh's indices, which are as many as its primitives.
    pub length: Option<u16>,
    /// Set if it needs `PerViewNV`.
    pub per_view: Option<u16>,
    /// The stages that spirv-val lets pass, against the specification.
    pub tolerated_in: Models,
    pub may_be_member: bool,
    /// Whether spirv-val checks nothing of it, so that every finding is a warning.
    pub is_advisory: bool,
}

impl Row {
    /// Whether its type depends on the stage.
    pub fn is_typed_by_use(&self) -> bool {
        !self.arrayed_in.is_empty() || self.per_primitive.is_some()
    }
}
