//! Instructions and operands in our own spelling.

use spirula_grammar::{Class, Op};
use spirula_spirv::builder::{Code, OperandList, Section};

use super::{Exporter, string};
use crate::findings::{Checked, fail};
use crate::ir::{Attribute, AttributeId, OperationId, TypeId, ValueId, key};
use crate::print::show_attribute;
use crate::verify::own::{inner_opcode, literal_word};

impl Exporter<'_> {
    pub fn own_instruction(
        &mut self,
        operation: OperationId,
        operands: &mut OperandList,
    ) -> Checked {
        let ir = self.ir;
        if let Some(set) = ir.attribute(operation, key::OWN_SET).and_then(|it| ir.name(it)) {
            operands.id(self.builder.import(string(ir, set)?));
        }
        if let Some(number) = inner_opcode(ir, operation) {
            operands.literal(number);
        }
        match ir.attribute(operation, key::OWN_OPERANDS) {
            Some(layout) => {
                self.own_operands(ir.items(layout), ir.operands(operation), operands)?
            }
            None => self.add_values(ir.operands(operation), operands),
        }
        Ok(())
    }

    /// Encodes each item as one operand. `unit` stands for the next of `values`.
    pub fn own_operands(
        &mut self,
        items: &[AttributeId],
        values: &[ValueId],
        operands: &mut OperandList,
    ) -> Checked {
        let ir = self.ir;
        let mut values = values.iter();
        for &item in items {
            match ir[item] {
                Attribute::Unit if let Some(&value) = values.next() => {
                    operands.id(self.value(value))
                }
                Attribute::String(text) => operands.string(string(ir, text)?),
                Attribute::Symbol(name) => operands.id(self.symbol(Some(name))?),
                Attribute::Type(ty) => operands.id(self.ty(ty)?),
                Attribute::OwnConstant { value, ty } => operands.id(self.constant(value, ty)?),
                Attribute::OwnString(text) => operands.id(self.builder.string(string(ir, text)?)),
                Attribute::OwnLabel(number) => operands.id(self.numbered_label(number)?),
                _ if let Some(word) = literal_word(ir, item) => operands.literal(word),
                _ => {
                    fail!(EXPORT, "`{}` is no operand of an instruction", show_attribute(ir, item))
                }
            }
        }
        Ok(())
    }

    /// An instruction in our own spelling, directly in the module. It goes into `section`, unless
    /// it has one of its own.
    pub fn own_global(&mut self, operation: OperationId, section: Section) -> Checked {
        let (op, operands) = self.encode(operation)?;
        let Some(info) = op.info().filter(|info| info.has_result) else {
            // A decoration has the origin of its target.
            if op.class() != Class::Annotation {
                self.origins.add(op, self.span);
            }
            match self.home(op) {
                Some(code) => code.push(op, operands),
                None => self.builder.section(section).push(op, operands),
            }
            return Ok(());
        };
        let ty = self.ir.type_attribute(operation, key::TYPE).unwrap_or(TypeId::NONE);
        let type_id = info.has_result_type.then(|| self.ty(ty)).transpose()?;
        let decorations = self.decorations_of(operation)?;
        let id = self.define_symbol(operation)?;
        match self.home(op) {
            Some(code) => code.define(op, type_id, id, operands),
            None => self.builder.section(section).define(op, type_id, id, operands),
        }
        self.decorate(id, None, decorations);
        Ok(())
    }

    /// The place of an instruction that belongs neither among the globals nor in a function.
    pub fn home(&mut self, op: Op) -> Option<&mut Code> {
        let section = match op {
            Op::ConditionalCapabilityINTEL | Op::ConditionalExtensionINTEL => {
                return Some(&mut self.conditions);
            }
            Op::SamplerImageAddressingModeNV => Section::MemoryModel,
            Op::EntryPoint | Op::ConditionalEntryPointINTEL => Section::EntryPoints,
            Op::ExecutionMode | Op::ExecutionModeId => Section::ExecutionModes,
            Op::Source | Op::SourceContinued | Op::SourceExtension => Section::Sources,
            Op::Name | Op::MemberName => Section::Names,
            Op::AliasDomainDeclINTEL | Op::AliasScopeDeclINTEL | Op::AliasScopeListDeclINTEL => {
                Section::Annotations
            }
            _ if op.class() == Class::Annotation => Section::Annotations,
            _ => return None,
        };
        Some(self.builder.section(section))
    }
}
