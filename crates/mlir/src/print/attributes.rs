//! The spelling of attributes.

use super::float;
use super::writer::Writer;
use crate::dialect::{Enumeration, Field, OWN_PREFIX, Written};
use crate::ir::*;

/// A `dense` value of more elements is printed as a string of hexadecimal digits.
const MOST_LISTED_ELEMENTS: usize = 100;

impl Writer<'_> {
    /// An attribute inside an array, where `i64` and `f64` go without saying.
    pub fn item(&mut self, attribute: AttributeId) -> &mut Self {
        match self.ir[attribute] {
            Attribute::Scalar { ty: ty @ (TypeId::I64 | TypeId::F64), bits } => {
                if self.reach(1).scalar(ty, bits) { self.reach(2).text(" : f64") } else { self }
            }
            _ => self.attribute(attribute),
        }
    }

    pub fn array(&mut self, items: &[AttributeId]) -> &mut Self {
        self.text("[").commas(items.iter().copied(), Self::item).text("]")
    }

    /// `{name = value, flag}`
    pub fn dictionary(&mut self, entries: &[Named]) -> &mut Self {
        self.text("{").commas(entries, |writer, &(name, value)| match writer.ir[value] {
            Attribute::Unit => writer.name(name),
            _ => writer.name(name).text(" = ").attribute(value),
        });
        self.text("}")
    }

    /// The value of a constant, and its type unless the value has that.
    pub fn constant_value(&mut self, value: AttributeId, ty: TypeId) -> &mut Self {
        self.attribute(value);
        if self.ir.attribute_type(value) == Some(ty) { self } else { self.text(" : ").ty(ty) }
    }

    /// A number without its type. Returns whether it is a float that had to be given as bits.
    pub fn scalar(&mut self, ty: TypeId, bits: u64) -> bool {
        match self.ir[ty] {
            _ if ty == TypeId::BOOL => self.text(if bits == 0 { "false" } else { "true" }),
            Type::Float(format) => {
                let (text, is_bits) = float::spell(format, bits);
                self.text(&text);
                return is_bits;
            }
            Type::Integer { sign: Sign::Unsigned, .. } => self.number(bits),
            _ => match sign_extend(bits, self.ir.width(ty).unwrap_or(64)) {
                negative @ ..0 => self.text("-").number(negative.unsigned_abs()),
                _ => self.number(bits),
            },
        };
        false
    }

    fn element(&mut self, ty: TypeId, bits: u64) -> &mut Self {
        self.scalar(ty, bits);
        self
    }

    pub(super) fn spell_attribute(&mut self, attribute: AttributeId) -> &mut Self {
        let ir = self.ir;
        match ir[attribute] {
            Attribute::Unit => self.text("unit"),
            Attribute::Scalar { ty: TypeId::BOOL, bits } => self.element(TypeId::BOOL, bits),
            Attribute::Scalar { ty, bits } => self.element(ty, bits).text(" : ").ty(ty),
            Attribute::String(name) => self.string(name),
            Attribute::Type(ty) => self.ty(ty),
            Attribute::Symbol(name) => self.symbol(name),
            Attribute::NestedSymbol(ref path) => {
                path.iter().enumerate().fold(self, |writer, it| {
                    writer.text(if it.0 == 0 { "" } else { "::" }).symbol(*it.1)
                })
            }
            Attribute::Array(ref items) => self.array(items),
            Attribute::Dictionary(ref entries) => self.dictionary(entries),
            Attribute::Dense { ty, ref values } => {
                self.text("dense<").dense(ty, values).text("> : ").ty(ty)
            }
            Attribute::DenseArray { element, ref values } => {
                self.text("array<").ty(element).text(if values.is_empty() { "" } else { ": " });
                self.commas(values, |writer, &bits| writer.element(element, bits)).text(">")
            }
            Attribute::Location(spelling) => self.verbatim(spelling),
            _ => self.dialect_attribute(&ir[attribute]).text(">"),
        }
    }

    /// All but the closing `>`.
    fn dialect_attribute(&mut self, attribute: &Attribute) -> &mut Self {
        match *attribute {
            Attribute::Enum(enumeration, value) => {
                self.open("spirv.", enumeration.attribute_name()).enumerant(enumeration, value)
            }
            Attribute::Requirements(ref requirements) => {
                self.open("spirv.", "vce").requirements(requirements)
            }
            Attribute::TargetEnvironment(ref target) => {
                self.open("spirv.", "target_env").target(target)
            }
            Attribute::InterfaceVariable { set, binding, storage } => {
                self.open("spirv.", "interface_var_abi")
                    .formatted(format_args!("({set}, {binding})"));
                match storage {
                    Some(storage) => self.text(", ").enumerant(Enumeration::StorageClass, storage),
                    None => self,
                }
            }
            Attribute::Record(record, ref values) => {
                let given =
                    record.fields().iter().zip(values).filter_map(|it| Some((it.0, (*it.1)?)));
                self.open("spirv.", record.name()).commas(given, Self::field)
            }
            Attribute::OwnEnumerant(kind, value) => {
                let name = std::fmt::from_fn(|f| kind.write(value, f));
                self.open(OWN_PREFIX, kind.name()).formatted(format_args!("{name}"))
            }
            Attribute::OwnConstant { value, ty } => {
                self.open(OWN_PREFIX, "constant").constant_value(value, ty)
            }
            Attribute::OwnString(text) => self.open(OWN_PREFIX, "string").string(text),
            Attribute::OwnLabel(number) => self.open(OWN_PREFIX, "label").number(number),
            _ => self,
        }
    }

    fn open(&mut self, prefix: &str, name: &str) -> &mut Self {
        self.text("#").text(prefix).text(name).text("<")
    }

    fn dense(&mut self, ty: TypeId, values: &[u64]) -> &mut Self {
        let element = self.ir.component(ty);
        let bytes =
            self.ir.width(element).filter(|it| matches!(it, 8 | 16 | 32 | 64)).map(|it| it / 8);
        match (values, bytes) {
            ([], _) => self,
            (&[only], _) => self.element(element, only),
            (_, Some(bytes)) if values.len() > MOST_LISTED_ELEMENTS => {
                self.text("\"0x");
                let digits = 2 * bytes as usize;
                for value in values {
                    let lowest_first = value.swap_bytes() >> (64 - 8 * bytes);
                    self.formatted(format_args!("{lowest_first:0digits$X}"));
                }
                self.text("\"")
            }
            _ => self.rows(element, &self.ir.static_shape(ty).unwrap_or_default(), values),
        }
    }

    fn rows(&mut self, element: TypeId, shape: &[u64], values: &[u64]) -> &mut Self {
        // How many dimensions start anew at an element.
        let borders = |index: usize| {
            let sizes = shape.iter().rev().scan(1, |size, &dimension| {
                *size *= dimension as usize;
                Some(*size)
            });
            sizes.take_while(|&size| index.is_multiple_of(size)).count()
        };
        self.reach(shape.len()).commas(values.iter().enumerate(), |writer, (index, &bits)| {
            writer.text(&"[".repeat(borders(index))).element(element, bits);
            writer.text(&"]".repeat(borders(index + 1)))
        })
    }

    fn requirements(&mut self, requirements: &Requirements) -> &mut Self {
        self.formatted(format_args!("v{}, [", requirements.version));
        self.commas(&requirements.capabilities, |writer, &capability| {
            writer.enumerant(Enumeration::Capability, capability)
        });
        self.text("], [").commas(&requirements.extensions, |writer, &name| {
            match Enumeration::Extension.value(writer.ir.names.text(name)) {
                Some(_) => writer.name(name),
                None => writer.string(name),
            }
        });
        self.text("]")
    }

    fn target(&mut self, target: &TargetEnvironment) -> &mut Self {
        self.attribute(target.requirements);
        if let Some(api) = target.api {
            self.text(", api=").enumerant(Enumeration::ClientApi, api);
        }
        if let Some(vendor) = target.vendor {
            self.text(", ").enumerant(Enumeration::Vendor, vendor);
            if let Some(device_type) = target.device_type {
                self.text(":").enumerant(Enumeration::DeviceType, device_type);
                if let Some(device) = target.device {
                    self.text(":").number(device);
                }
            }
        }
        self.text(", ").attribute(target.limits)
    }

    fn field(&mut self, (&(name, written, _), value): (&Field, AttributeId)) -> &mut Self {
        self.text(name).text(" = ");
        match written {
            Written::Number | Written::Bare(_) => self.bare(value),
            Written::Numbers => self.text("[").bare_items(value).text("]"),
            Written::Angled(_) => self.text("<").bare(value).text(">"),
            _ => self.attribute(value),
        }
    }

    /// A number without its type, or an enumerant without its attribute's name.
    pub fn bare(&mut self, attribute: AttributeId) -> &mut Self {
        match self.ir[attribute] {
            Attribute::Scalar { ty, bits } => self.element(ty, bits),
            Attribute::Enum(enumeration, value) => self.enumerant(enumeration, value),
            _ => self.attribute(attribute),
        }
    }

    pub fn bare_items(&mut self, array: AttributeId) -> &mut Self {
        self.commas(self.ir.items(array).iter().copied(), Self::bare)
    }
}
