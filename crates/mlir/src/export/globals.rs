//! What stands directly in the module: symbols, entry points and execution modes.

use spirula_grammar::{Op, StorageClass};
use spirula_spirv::Id;
use spirula_spirv::builder::{OperandList, Section};

use super::{Exporter, constants, string};
use crate::dialect::Role;
use crate::findings::{Checked, fail};
use crate::ir::{Attribute, Ir, Name, OperationId, TypeId, key};
use crate::verify::symbol::symbol_type;

/// The parts of a binary that a module's operations are sorted into.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Globals,
    Declarations,
    Definitions,
}

fn binary_order(ir: &Ir, module: OperationId) -> Vec<(Part, OperationId)> {
    let mut is_after_function = false;
    let part = |&operation: &OperationId| {
        let is_function = ir[operation].role().is_function();
        is_after_function |= is_function;
        // A non-semantic instruction may need the functions before it.
        let is_late = is_after_function
            && ir[operation].role() == Role::Own
            && ir.attribute(operation, key::OWN_SET).is_some();
        let part = match (is_function, ir.blocks_of(operation)) {
            (true, []) => Part::Declarations,
            _ if is_function || is_late => Part::Definitions,
            _ => Part::Globals,
        };
        (part, operation)
    };
    let mut operations: Vec<_> = ir.body(module).iter().map(part).collect();
    operations.sort_by_key(|&(part, _)| part);
    operations
}

impl Exporter<'_> {
    pub fn globals(&mut self, module: OperationId) {
        let ir = self.ir;
        for &operation in ir.body(module) {
            if let Some(name) = ir.symbol_name(operation) {
                self.attempt(operation, |exporter| {
                    exporter.symbols.insert(name, exporter.builder.id());
                    Ok(())
                });
            }
        }
        for (part, operation) in binary_order(ir, module) {
            self.attempt(operation, |exporter| exporter.global(operation, part));
        }
    }

    fn global(&mut self, operation: OperationId, part: Part) -> Checked {
        let ir = self.ir;
        match ir[operation].role() {
            Role::Function => self.function(operation),
            Role::Graph => self.graph(operation),
            Role::EntryPoint | Role::GraphEntryPoint => self.entry_point(operation),
            Role::ExecutionMode => {
                let operands = self.operands(operation)?;
                self.declare(Section::ExecutionModes, Op::ExecutionMode, operands);
                Ok(())
            }
            Role::GlobalVariable
            | Role::SpecConstant
            | Role::SpecComposite
            | Role::SpecReplicate => self.global_value(operation),
            Role::Own if part == Part::Globals => self.own_global(operation, Section::Globals),
            Role::Own => self.own_global(operation, Section::Functions),
            Role::Constant | Role::ReplicatedConstant | Role::Undefined | Role::ReferenceOf => {
                self.instruction(operation)
            }
            _ => fail!(
                EXPORT,
                "`{}` cannot stand directly in a binary's module",
                ir.operation_name(operation)
            ),
        }
    }

    pub fn symbol(&self, name: Option<Name>) -> Checked<Id> {
        match name.and_then(|name| self.symbols.get(&name)) {
            Some(&id) => Ok(id),
            None => fail!(
                SYMBOL,
                "the module has no symbol `@{}`",
                name.map_or("", |it| self.ir.names.text(it))
            ),
        }
    }

    /// The id of a symbol's definition, which gets the symbol's name.
    pub fn define_symbol(&mut self, operation: OperationId) -> Checked<Id> {
        let name = self.ir.symbol_name(operation);
        let id = self.symbol(name)?;
        self.builder.name(id, name.map_or(Ok(""), |name| string(self.ir, name))?);
        Ok(id)
    }

    fn entry_point(&mut self, entry_point: OperationId) -> Checked {
        let ir = self.ir;
        let function = ir.attribute(entry_point, key::FUNCTION);
        let name = ir.attribute(entry_point, key::OWN_NAME).or(function).and_then(|it| ir.name(it));
        let name = name.map(|name| string(ir, name)).transpose()?;
        let head = (self.symbol(function.and_then(|it| ir.name(it)))?, name);
        let variables = ir.list_attribute(entry_point, key::INTERFACE).iter();
        let variables: Vec<_> =
            variables.map(|&it| self.symbol(ir.name(it))).collect::<Checked<_>>()?;
        match ir.word_attribute(entry_point, key::EXECUTION_MODEL) {
            Some(model) => {
                self.declare(Section::EntryPoints, Op::EntryPoint, (model, head, &variables[..]))
            }
            None => self.graph_entry_points.push(Op::GraphEntryPointARM, (head, &variables[..])),
        }
        Ok(())
    }

    /// A global variable or a specialization constant.
    fn global_value(&mut self, operation: OperationId) -> Checked {
        let ir = self.ir;
        let ty = symbol_type(ir, operation).unwrap_or(TypeId::NONE);
        let type_id = self.ty(ty)?;
        let mut operands = OperandList::default();
        let op = match ir[operation].role() {
            Role::GlobalVariable => {
                let (pointee, storage) = ir.pointer(ty).unwrap_or((ty, StorageClass::Private));
                self.types.variable_pointees.insert(pointee);
                operands.enumerant(storage);
                Op::Variable
            }
            Role::SpecComposite => Op::SpecConstantComposite,
            Role::SpecReplicate => Op::SpecConstantCompositeReplicateEXT,
            _ => match ir.attribute(operation, key::DEFAULT_VALUE).map(|it| &ir[it]) {
                Some(&Attribute::Scalar { ty: TypeId::BOOL, bits: 0 }) => Op::SpecConstantFalse,
                Some(&Attribute::Scalar { ty, bits }) if ty != TypeId::BOOL => {
                    operands = constants::literal(ir, ty, bits);
                    Op::SpecConstant
                }
                _ => Op::SpecConstantTrue,
            },
        };
        let single =
            ir.attribute(operation, key::INITIALIZER).or(ir.attribute(operation, key::CONSTITUENT));
        for &reference in single.iter().chain(ir.list_attribute(operation, key::CONSTITUENTS)) {
            operands.id(self.symbol(ir.name(reference))?);
        }
        let decorations = self.decorations_of(operation)?;
        let id = self.define_symbol(operation)?;
        self.builder.section(Section::Globals).define(op, Some(type_id), id, operands);
        self.decorate(id, None, decorations);
        Ok(())
    }
}
