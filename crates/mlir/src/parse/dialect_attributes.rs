//! The attributes that start with `#`: aliases, the dialect's, and our own.

use spirula_base::Span;
use spirula_base::number::IntegerFormat;
use spirula_grammar::{Category, OperandKind, Version};

use super::{Parsed, Parser};
use crate::dialect::{Enumeration, OWN_PREFIX, Presence, Record, Written};
use crate::ir::{Attribute, AttributeId, Name, Requirements, TargetEnvironment, TypeId};
use crate::rules;

const UNKNOWN_DEVICE: u32 = 0x7fff_ffff;

impl Parser<'_> {
    pub fn dialect_attribute(&mut self) -> Parsed<AttributeId> {
        let start = self.at;
        let name = self.marked_name(b'#', "an attribute")?;
        let span = self.span_from(start);
        let attribute = if let Some(name) = name.strip_prefix("#spirv.") {
            self.spirv_attribute(name, span)?
        } else if name == "#spirv" && self.eat(b'<') {
            let name = self.word("the name of an attribute")?;
            let attribute = self.spirv_attribute(name, span)?;
            self.expect(b'>')?;
            attribute
        } else if let Some(name) = name[1..].strip_prefix(OWN_PREFIX) {
            self.own_spelling(span);
            self.own_attribute(name, span)?
        } else {
            return self.attribute_aliases.get(name).copied().ok_or_else(|| {
                let known: Vec<_> = self.attribute_aliases.keys().copied().collect();
                self.unknown(span, "attribute", name, known)
            });
        };
        Ok(self.ir.intern(attribute))
    }

    fn spirv_attribute(&mut self, name: &str, span: Span) -> Parsed<Attribute> {
        self.expect(b'<')?;
        if let Some(record) = Record::from_name(name) {
            return self.record(record);
        }
        let attribute = match (name, Enumeration::from_attribute_name(name)) {
            (_, Some(enumeration)) => {
                Attribute::Enum(enumeration, self.any_enumerant(enumeration)?)
            }
            ("vce", _) => self.requirements()?,
            ("target_env", _) => self.target_environment()?,
            ("interface_var_abi", _) => self.interface_variable()?,
            _ => return Err(self.unknown(span, "SPIR-V attribute", name, [])),
        };
        self.expect(b'>')?;
        Ok(attribute)
    }

    fn own_attribute(&mut self, name: &str, span: Span) -> Parsed<Attribute> {
        self.expect(b'<')?;
        let attribute = match name {
            "string" => Attribute::OwnString(self.string_name()?),
            "label" => Attribute::OwnLabel(self.word_number("the number of a label")?),
            "constant" => {
                let (value, ty) = self.constant_value()?;
                Attribute::OwnConstant { value, ty }
            }
            _ => match OperandKind::ALL.into_iter().find(|kind| kind.name() == name) {
                Some(kind) if !kind.enumerants().is_empty() => {
                    Attribute::OwnEnumerant(kind, self.grammar_enumerant(kind)?)
                }
                _ => return Err(self.unknown(span, "operand kind", name, [])),
            },
        };
        self.expect(b'>')?;
        Ok(attribute)
    }

    /// Names with `|` between them, as the grammar has them, or numbers. Some names start with a digit.
    fn grammar_enumerant(&mut self, kind: OperandKind) -> Parsed<u32> {
        let mut value = 0;
        loop {
            let start = self.at;
            let rest = &self.text[start..];
            let name = rest.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').next();
            let name = name.unwrap_or_default();
            self.advance_to(start + name.len());
            let named = kind.enumerant_named(name).map(|enumerant| enumerant.value);
            let number = || IntegerFormat::U32.parse(name).ok().map(|number| number as u32);
            value |= named.or_else(number).ok_or_else(|| {
                let known = kind.enumerants().iter().map(|enumerant| enumerant.name());
                self.unknown(self.span_from(start), kind.name(), name, known)
            })?;
            if kind.category() != Category::BitEnum || !self.eat(b'|') {
                return Ok(value);
            }
        }
    }

    /// `Name`, or `Name|Name` for a mask.
    pub fn enumerant(&mut self, enumeration: Enumeration) -> Parsed<u32> {
        let mut value = 0;
        loop {
            let start = self.at;
            let name = self.word("the name of an enumerant")?;
            value |= self.enumerant_value(enumeration, name, self.span_from(start))?;
            if !enumeration.is_mask() || !self.eat(b'|') {
                return Ok(value);
            }
        }
    }

    /// The same in quotes.
    pub fn quoted_enumerant(&mut self, enumeration: Enumeration) -> Parsed<u32> {
        let start = self.at;
        let text = self.string()?;
        let span = self.span_from(start);
        if !enumeration.is_mask() {
            return self.enumerant_value(enumeration, &text, span);
        }
        text.split('|').try_fold(0, |mask, name| {
            Ok(mask | self.enumerant_value(enumeration, name.trim(), span)?)
        })
    }

    /// The same with or without quotes.
    fn any_enumerant(&mut self, enumeration: Enumeration) -> Parsed<u32> {
        match self.peek() {
            b'"' => self.quoted_enumerant(enumeration),
            _ => self.enumerant(enumeration),
        }
    }

    /// `<Name>`, or the attribute in full.
    pub fn angled_enumerant(&mut self, enumeration: Enumeration) -> Parsed<AttributeId> {
        if self.peek() == b'#' {
            return self.attribute();
        }
        self.expect(b'<')?;
        let value = self.any_enumerant(enumeration)?;
        self.expect(b'>')?;
        Ok(self.ir.intern(Attribute::Enum(enumeration, value)))
    }

    fn enumerant_value(&mut self, enumeration: Enumeration, name: &str, span: Span) -> Parsed<u32> {
        if let Some(value) = enumeration.value(name) {
            return Ok(value);
        }
        let Some(value) = enumeration.own_value(name) else {
            let what = enumeration.attribute_name().replace('_', " ");
            return Err(self.unknown(span, &what, name, enumeration.cases().iter().map(|it| it.0)));
        };
        self.own_spelling(span);
        Ok(value)
    }

    /// `v1.0, [Shader], [SPV_KHR_multiview]`
    fn requirements(&mut self) -> Parsed<Attribute> {
        let version = Version { major: 1, minor: self.enumerant(Enumeration::Version)? as u8 };
        let (mut capabilities, mut extensions) = (Vec::new(), Vec::new());
        self.expect_tokens(", [")?;
        self.list(b']', |parser| {
            parser.enumerant(Enumeration::Capability).map(|value| capabilities.push(value))
        })?;
        self.expect_tokens(", [")?;
        self.list(b']', |parser| parser.extension().map(|name| extensions.push(name)))?;
        let (capabilities, extensions) = (capabilities.into(), extensions.into());
        Ok(Attribute::Requirements(Requirements { version, capabilities, extensions }))
    }

    /// In our own spelling, an extension that MLIR lacks is a string.
    fn extension(&mut self) -> Parsed<Name> {
        let start = self.at;
        if self.peek() == b'"' {
            let name = self.string_name()?;
            self.own_spelling(self.span_from(start));
            return Ok(name);
        }
        self.enumerant(Enumeration::Extension)?;
        Ok(self.ir.names.intern(&self.text[start..self.previous_end]))
    }

    /// An attribute that `accepts` takes. `what` names it for the error.
    pub fn attribute_that(
        &mut self,
        what: &str,
        accepts: fn(&Attribute) -> bool,
    ) -> Parsed<AttributeId> {
        let start = self.at;
        let attribute = self.attribute()?;
        if accepts(&self.ir[attribute]) {
            return Ok(attribute);
        }
        Err(self.stop(self.span_from(start), rules::ATTRIBUTE, format!("expected {what}")))
    }

    pub fn requirements_attribute(&mut self) -> Parsed<AttributeId> {
        self.attribute_that("`#spirv.vce`", |it| matches!(it, Attribute::Requirements(_)))
    }

    /// `#spirv.vce<...>, api=Vulkan, AMD:DiscreteGPU:7, #spirv.resource_limits<>`
    fn target_environment(&mut self) -> Parsed<Attribute> {
        let requirements = self.requirements_attribute()?;
        self.expect(b',')?;
        let (mut api, mut vendor, mut device_type, mut device) = (None, None, None, None);
        if self.eat_word("api") {
            self.expect(b'=')?;
            api = self.unless_unknown(Enumeration::ClientApi)?;
            self.expect(b',')?;
        }
        if self.peek() != b'#' {
            vendor = self.unless_unknown(Enumeration::Vendor)?;
            if self.eat(b':') {
                device_type = self.unless_unknown(Enumeration::DeviceType)?;
                device = self.eat(b':').then(|| self.word_number("a device id")).transpose()?;
                device.take_if(|&mut device| device == UNKNOWN_DEVICE);
            }
            self.expect(b',')?;
        }
        let limits = self.attribute_that("`#spirv.resource_limits`", |it| {
            matches!(it, Attribute::Record(Record::ResourceLimits, _))
        })?;
        let environment =
            TargetEnvironment { requirements, api, vendor, device_type, device, limits };
        Ok(Attribute::TargetEnvironment(environment))
    }

    fn unless_unknown(&mut self, enumeration: Enumeration) -> Parsed<Option<u32>> {
        let value = Some(self.enumerant(enumeration)?);
        Ok(value.filter(|_| value != enumeration.value("Unknown")))
    }

    /// `(0, 1), Uniform`
    fn interface_variable(&mut self) -> Parsed<Attribute> {
        self.expect(b'(')?;
        let set = self.word_number("a descriptor set")?;
        self.expect(b',')?;
        let binding = self.word_number("a binding")?;
        self.expect(b')')?;
        let storage =
            self.eat(b',').then(|| self.enumerant(Enumeration::StorageClass)).transpose()?;
        Ok(Attribute::InterfaceVariable { set, binding, storage })
    }

    /// `name = value, ...>`, in any order.
    fn record(&mut self, record: Record) -> Parsed<Attribute> {
        let (start, fields) = (self.at, record.fields());
        let mut values = vec![None; fields.len()];
        self.list(b'>', |parser| {
            let start = parser.at;
            let name = parser.word("the name of a field")?;
            let span = parser.span_from(start);
            let Some(index) = fields.iter().position(|field| field.0 == name) else {
                let known = fields.iter().map(|field| field.0);
                return Err(parser.unknown(span, "field", name, known));
            };
            parser.expect(b'=')?;
            if values[index].replace(parser.field_value(fields[index].1)?).is_some() {
                parser.error(span, rules::ATTRIBUTE, format!("`{name}` is given twice"));
            }
            Ok(())
        })?;
        for (&(name, _, presence), value) in fields.iter().zip(&mut values) {
            match presence {
                Presence::Required if value.is_none() => {
                    let message = format!("`#spirv.{}` needs `{name}`", record.name());
                    return Err(self.stop(self.span_from(start), rules::ATTRIBUTE, message));
                }
                Presence::Default(default) => {
                    value.take_if(|value| self.ir.word(*value) == Some(default));
                }
                Presence::DefaultItems(default) => {
                    let default = default.iter().map(|&it| self.ir.intern_i32(it));
                    let default: Vec<_> = default.collect();
                    value.take_if(|value| self.ir.items(*value) == default);
                }
                _ => {}
            }
        }
        Ok(Attribute::Record(record, values.into()))
    }

    fn field_value(&mut self, written: Written) -> Parsed<AttributeId> {
        let attribute = match written {
            Written::Number => return self.bare_i32(),
            Written::Numbers => {
                let mut numbers = Vec::new();
                self.expect(b'[')?;
                self.list(b']', |parser| parser.bare_i32().map(|number| numbers.push(number)))?;
                Attribute::Array(numbers.into())
            }
            Written::Array => {
                return self.attribute_that("an array", |it| matches!(it, Attribute::Array(_)));
            }
            Written::Bool => {
                return self.attribute_that("`true` or `false`", |it| {
                    matches!(it, Attribute::Scalar { ty: TypeId::BOOL, .. })
                });
            }
            Written::String => Attribute::String(self.string_name()?),
            Written::Type => Attribute::Type(self.ty()?),
            Written::Bare(enumeration) => {
                Attribute::Enum(enumeration, self.enumerant(enumeration)?)
            }
            Written::Angled(enumeration) => return self.angled_enumerant(enumeration),
        };
        Ok(self.ir.intern(attribute))
    }

    /// An `i32` that is written without its type.
    pub fn bare_i32(&mut self) -> Parsed<AttributeId> {
        let number = self.word_number("an integer")?;
        Ok(self.ir.intern_i32(number))
    }
}
