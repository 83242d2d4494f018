//! The types of generated programs.

use std::fmt;
use std::rc::Rc;

/// A component type, with its width in bits.
#[derive(Clone, Copy, PartialEq)]
pub enum Scalar {
    Bool,
    Signed(u32),
    Unsigned(u32),
    Float(u32),
}

impl Scalar {
    pub const INT: Self = Self::Signed(32);
    pub const UINT: Self = Self::Unsigned(32);
    pub const FLOAT: Self = Self::Float(32);
    pub const ALL: [Self; 8] = [
        Self::Signed(8),
        Self::Signed(16),
        Self::Signed(64),
        Self::Unsigned(8),
        Self::Unsigned(16),
        Self::Unsigned(64),
        Self::Float(16),
        Self::Float(64),
    ];

    pub fn is_float(self) -> bool {
        matches!(self, Self::Float(_))
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Self::Signed(_) | Self::Unsigned(_))
    }

    pub fn bits(self) -> u32 {
        match self {
            Self::Bool => 1,
            Self::Signed(bits) | Self::Unsigned(bits) | Self::Float(bits) => bits,
        }
    }

    /// Whether an operand of this type is converted to `wider` when it meets one.
    pub fn promotes_to(self, wider: Self) -> bool {
        match (self, wider) {
            (Self::Signed(from), Self::Unsigned(to)) => from <= to && to >= 32,
            (Self::Signed(from) | Self::Unsigned(from), Self::Signed(to))
            | (Self::Unsigned(from), Self::Unsigned(to))
            | (Self::Float(from), Self::Float(to)) => from < to && to >= 32,
            _ => false,
        }
    }

    fn prefix(self) -> String {
        match self {
            Self::Bool => "b".into(),
            Self::Signed(bits) => format!("i{bits}"),
            Self::Unsigned(bits) => format!("u{bits}"),
            Self::Float(bits) => format!("f{bits}"),
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool => write!(f, "bool"),
            Self::Signed(bits) => write!(f, "int{bits}_t"),
            Self::Unsigned(bits) => write!(f, "uint{bits}_t"),
            Self::Float(bits) => write!(f, "float{bits}_t"),
        }
    }
}

#[derive(PartialEq)]
pub struct Structure {
    pub name: String,
    /// They are called `m0`, `m1` and so on.
    pub members: Vec<Type>,
}

#[derive(Clone, PartialEq)]
pub enum Type {
    /// A scalar is a vector of one component.
    Vector(Scalar, u32),
    /// Columns, then rows.
    Matrix(Scalar, u32, u32),
    Array(Rc<Type>, u32),
    Struct(Rc<Structure>),
}

impl Type {
    pub const BOOL: Self = Self::Vector(Scalar::Bool, 1);
    pub const UINT: Self = Self::Vector(Scalar::UINT, 1);

    /// The columns, elements or members, each with the text that selects it.
    pub fn parts(&self) -> Vec<(String, Self)> {
        let indexed = |ty: Self, count| (0..count).map(move |n| (format!("[{n}]"), ty.clone()));
        match self {
            Self::Vector(..) => Vec::new(),
            &Self::Matrix(scalar, columns, rows) => {
                indexed(Self::Vector(scalar, rows), columns).collect()
            }
            Self::Array(element, length) => indexed(Self::clone(element), *length).collect(),
            Self::Struct(structure) => (structure.members.iter().enumerate())
                .map(|(n, member)| (format!(".m{n}"), member.clone()))
                .collect(),
        }
    }

    /// How many scalars and vectors it is made of.
    pub fn leaves(&self) -> u32 {
        self.parts().iter().map(|(_, part)| part.leaves()).sum::<u32>().max(1)
    }

    pub fn holds(&self, wanted: Scalar) -> bool {
        match *self {
            Self::Vector(scalar, _) => scalar == wanted,
            _ => self.parts().iter().any(|(_, part)| part.holds(wanted)),
        }
    }

    /// Whether indexing, selecting and swizzling can lead to `goal`.
    pub fn reaches(&self, goal: &Self) -> bool {
        match (self, goal) {
            (Self::Vector(from, size), Self::Vector(to, wanted)) => from == to && wanted <= size,
            _ => self == goal || self.parts().iter().any(|(_, part)| part.reaches(goal)),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Vector(scalar, 1) => scalar.fmt(f),
            Self::Vector(scalar, size) => write!(f, "{}vec{size}", scalar.prefix()),
            Self::Matrix(scalar, columns, rows) => {
                write!(f, "{}mat{columns}x{rows}", scalar.prefix())
            }
            Self::Struct(structure) => f.write_str(&structure.name),
            Self::Array(element, length) => {
                let element = element.to_string();
                let (base, inner) = element.split_at(element.find('[').unwrap_or(element.len()));
                write!(f, "{base}[{length}]{inner}")
            }
        }
    }
}
