//! Attributes: the constant data of operations. They are interned, like types.

use spirula_base::index_type;
use spirula_grammar::{OperandKind, Version};

use super::{Ir, Name, Sign, TypeId};
use crate::dialect::{Enumeration, Record};

index_type! {
    /// An interned [`Attribute`].
    pub struct AttributeId;
}

/// An entry of a dictionary.
pub type Named = (Name, AttributeId);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Attribute {
    Unit,
    /// An integer or a float. The bits above the type's width are 0.
    Scalar {
        ty: TypeId,
        bits: u64,
    },
    String(Name),
    Type(TypeId),
    Symbol(Name),
    /// `@outer::@inner`.
    NestedSymbol(Box<[Name]>),
    Array(Box<[AttributeId]>),
    /// Sorted by name.
    Dictionary(Box<[Named]>),
    /// `dense<...>`. One value stands for all elements.
    Dense {
        ty: TypeId,
        values: Box<[u64]>,
    },
    /// `array<i32: ...>`.
    DenseArray {
        element: TypeId,
        values: Box<[u64]>,
    },
    /// `loc(...)`, as it was written.
    Location(Name),
    Enum(Enumeration, u32),
    Requirements(Requirements),
    TargetEnvironment(TargetEnvironment),
    InterfaceVariable {
        set: u32,
        binding: u32,
        storage: Option<u32>,
    },
    /// The values of a record's fields, in the order of its definition.
    Record(Record, Box<[Option<AttributeId>]>),
    /// Our own spelling of an enumerant of any kind.
    OwnEnumerant(OperandKind, u32),
    /// Our own spelling of the id of a constant.
    OwnConstant {
        value: AttributeId,
        ty: TypeId,
    },
    /// Our own spelling of the id of an `OpString`.
    OwnString(Name),
    /// Our own spelling of the id of a block.
    OwnLabel(u32),
}

/// A version, capabilities and extensions: `#spirv.vce`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Requirements {
    pub version: Version,
    pub capabilities: Box<[u32]>,
    pub extensions: Box<[Name]>,
}

/// `#spirv.target_env`. What is unknown is `None`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct TargetEnvironment {
    pub requirements: AttributeId,
    pub api: Option<u32>,
    pub vendor: Option<u32>,
    pub device_type: Option<u32>,
    pub device: Option<u32>,
    pub limits: AttributeId,
}

impl Ir {
    pub fn intern(&mut self, attribute: Attribute) -> AttributeId {
        self.attributes.intern(attribute)
    }

    pub fn intern_scalar(&mut self, ty: TypeId, bits: u64) -> AttributeId {
        let bits = truncate(bits, self.width(ty).unwrap_or(64));
        self.intern(Attribute::Scalar { ty, bits })
    }

    pub fn intern_i32(&mut self, value: u32) -> AttributeId {
        self.intern(Attribute::Scalar { ty: TypeId::I32, bits: value.into() })
    }

    pub fn intern_string(&mut self, text: &str) -> AttributeId {
        let name = self.names.intern(text);
        self.intern(Attribute::String(name))
    }

    pub fn intern_dense(&mut self, ty: TypeId, mut values: Vec<u64>) -> AttributeId {
        if values.iter().all(|&value| value == values[0]) {
            values.truncate(1);
        }
        self.intern(Attribute::Dense { ty, values: values.into() })
    }

    pub fn intern_dictionary(&mut self, mut entries: Vec<Named>) -> AttributeId {
        entries.sort_by_key(|&(name, _)| self.names.text(name));
        self.intern(Attribute::Dictionary(entries.into()))
    }

    /// The type of a scalar or of a `dense` value.
    pub fn attribute_type(&self, attribute: AttributeId) -> Option<TypeId> {
        match self[attribute] {
            Attribute::Scalar { ty, .. } | Attribute::Dense { ty, .. } => Some(ty),
            _ => None,
        }
    }

    /// The value of an integer. A signless one counts as signed.
    pub fn integer(&self, attribute: AttributeId) -> Option<i64> {
        let Attribute::Scalar { ty, bits } = self[attribute] else { return None };
        Some(match self.sign(ty)? {
            Sign::Unsigned => bits as i64,
            _ => sign_extend(bits, self.width(ty)?),
        })
    }

    /// An integer or an enumerant, as one word of a binary.
    pub fn word(&self, attribute: AttributeId) -> Option<u32> {
        match self[attribute] {
            Attribute::Enum(_, value) | Attribute::OwnEnumerant(_, value) => Some(value),
            _ => Some(self.integer(attribute)? as u32),
        }
    }

    /// The items of an array. Any other attribute has none.
    pub fn items(&self, attribute: AttributeId) -> &[AttributeId] {
        match &self[attribute] {
            Attribute::Array(items) => items,
            _ => &[],
        }
    }

    /// The entries of a dictionary. Any other attribute has none.
    pub fn entries(&self, attribute: AttributeId) -> &[Named] {
        match &self[attribute] {
            Attribute::Dictionary(entries) => entries,
            _ => &[],
        }
    }

    /// What a string or a symbol reference says.
    pub fn name(&self, attribute: AttributeId) -> Option<Name> {
        match self[attribute] {
            Attribute::String(name) | Attribute::Symbol(name) => Some(name),
            _ => None,
        }
    }

    pub fn text(&self, attribute: AttributeId) -> Option<&str> {
        Some(self.names.text(self.name(attribute)?))
    }

    pub fn held_type(&self, attribute: AttributeId) -> Option<TypeId> {
        match self[attribute] {
            Attribute::Type(ty) => Some(ty),
            _ => None,
        }
    }
}

/// The value that a dictionary has for `key`.
pub fn lookup(entries: &[Named], key: Name) -> Option<AttributeId> {
    entries.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
}

/// The low `width` bits.
pub fn truncate(bits: u64, width: u32) -> u64 {
    if width >= 64 { bits } else { bits & ((1 << width) - 1) }
}

/// The low `width` bits, as a signed number.
pub fn sign_extend(bits: u64, width: u32) -> i64 {
    let unused = 64 - width.clamp(1, 64);
    (bits << unused) as i64 >> unused
}
