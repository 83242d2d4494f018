//! The custom forms that pieces cannot describe.

use super::Printer;
use crate::dialect::{Enumeration, Role};
use crate::ir::{Attribute, Name, OperationId, TypeId, key};

impl Printer<'_> {
    pub fn by_hand(&mut self, operation: OperationId) {
        let ir = self.ir;
        match ir[operation].role() {
            role if role.is_module() => self.module(operation),
            role if role.is_function() => self.function(operation),
            Role::Selection | Role::Loop => self.construct(operation),
            Role::Constant => {
                if let Some(value) = ir.attribute(operation, key::VALUE) {
                    self.text(" ").constant_value(value, ir[ir.results(operation)[0]].ty);
                }
            }
            Role::SpecOperation => {
                // To the parser, this is a level of nesting.
                self.text(" wraps ").regions += 1;
                self.generic_form(ir.body(operation)[0]);
                self.writer.regions -= 1;
            }
            Role::Switch => self.switch(operation),
            Role::CopyMemory => self.copy_memory(operation),
            _ => {
                self.text(" ");
                self.values(ir.operands(operation));
                self.text(" : ");
                self.types_of(&ir.operands(operation)[1..]);
            }
        }
    }

    /// An attribute without its type or name, if the operation has it.
    fn bare(&mut self, operation: OperationId, before: &str, key: Name, after: &str) {
        if let Some(value) = self.ir.attribute(operation, key) {
            self.text(before).bare(value).text(after);
        }
    }

    fn module(&mut self, module: OperationId) {
        let ir = self.ir;
        if let Some(name) = ir.symbol_name(module) {
            self.text(" ").symbol(name);
        }
        let family = ir[module].family;
        if family.role == Role::Module {
            self.bare(module, " ", key::ADDRESSING_MODEL, "");
            self.bare(module, " ", key::MEMORY_MODEL, "");
            self.bare(module, " requires ", key::VCE_TRIPLE, "");
        }
        self.dictionary(ir.attributes(module), " attributes ", "", |name| {
            name == key::SYMBOL_VISIBILITY || !family.is_inherent(name)
        });
        self.text(" ");
        self.region(module, |_| {}, false);
    }

    fn function(&mut self, function: OperationId) {
        if self.ir.blocks_of(function).is_empty() {
            return self.function_head(function);
        }
        let head = |printer: &mut Self| {
            printer.function_head(function);
            printer.text(" ");
        };
        self.region(function, head, false);
    }

    fn function_head(&mut self, function: OperationId) {
        let ir = self.ir;
        let family = ir[function].family;
        let (Some(name), Some((inputs, results))) =
            (ir.symbol_name(function), ir.function_signature(function))
        else {
            return;
        };
        let visibility = ir.attribute(function, key::SYMBOL_VISIBILITY).and_then(|it| ir.text(it));
        if let Some(visibility) = visibility.filter(|_| family.role == Role::BuiltinFunction) {
            self.text(" ").text(visibility);
        }
        self.text(" ").symbol(name).text("(");
        self.parameters(function, inputs, key::ARGUMENT_ATTRIBUTES);
        self.text(")");
        match *results {
            [] => {}
            [only]
                if ir.signature(only).is_none()
                    && ir.parameter_attributes(function, key::RESULT_ATTRIBUTES, 0).is_empty() =>
            {
                self.text(" -> ").ty(only);
            }
            _ => {
                self.text(" -> (");
                self.parameters(function, results, key::RESULT_ATTRIBUTES);
                self.text(")");
            }
        }
        if family.role == Role::Function {
            self.bare(function, " \"", key::FUNCTION_CONTROL, "\"");
        }
        self.dictionary(ir.attributes(function), " attributes ", "", |name| {
            matches!(name, key::LINKAGE | key::ENTRY_POINT) || !family.is_inherent(name)
        });
    }

    /// `list` is the attribute that holds their attributes.
    fn parameters(&mut self, function: OperationId, types: &[TypeId], list: Name) {
        let ir = self.ir;
        let entry = ir.blocks_of(function).first().filter(|_| list == key::ARGUMENT_ATTRIBUTES);
        for (index, &ty) in types.iter().enumerate() {
            self.text(if index == 0 { "" } else { ", " });
            if let Some(&entry) = entry {
                self.value(ir[entry].arguments[index]);
                self.text(": ");
            }
            self.writer.ty(ty);
            self.dictionary(ir.parameter_attributes(function, list, index), " ", "", |_| true);
        }
    }

    fn construct(&mut self, construct: OperationId) {
        let ir = self.ir;
        let control = ir[construct].family.attributes[0].key;
        if ir.word_attribute(construct, control) != Some(0) {
            self.bare(construct, " control(", control, ")");
        }
        if !ir.results(construct).is_empty() {
            self.text(" -> ");
            self.types_of(ir.results(construct));
        }
        self.text(" ");
        self.region(construct, |_| {}, false);
    }

    fn switch(&mut self, switch: OperationId) {
        let ir = self.ir;
        let Some((default, cases)) = ir.successors(switch).split_first() else { return };
        self.text(" ");
        self.values(ir.operands(switch));
        self.text(" : ");
        self.types_of(ir.operands(switch));
        let level = self.writer.regions;
        self.text(", [").new_line(level + 1).text("default: ");
        self.successor(default);
        if let Some(Attribute::Dense { values, .. }) =
            ir.attribute(switch, key::LITERALS).map(|it| &ir[it])
        {
            for (case, &literal) in cases.iter().zip(values.iter().cycle()) {
                self.text(",").new_line(level + 1).number(literal).text(": ");
                self.successor(case);
            }
            self.writer.new_line(level);
        }
        self.text("]");
        self.dictionary(ir.attributes(switch), " ", "", |name| name != key::LITERALS);
    }

    fn copy_memory(&mut self, copy: OperationId) {
        let ir = self.ir;
        let mut copied = None;
        for (&operand, before) in ir.operands(copy).iter().zip(["  \"", ",  \""]) {
            let Some((pointee, storage)) = ir.pointer(ir[operand].ty) else { continue };
            self.text(before).enumerant(Enumeration::StorageClass, storage).text("\" ");
            self.value(operand);
            copied = Some(pointee);
        }
        let target = (key::MEMORY_ACCESS, key::ALIGNMENT);
        self.memory_access(copy, target);
        self.text(", ");
        // MLIR shows the target's access again if the source has none of its own.
        match ir.attribute(copy, key::SOURCE_MEMORY_ACCESS) {
            Some(_) => self.memory_access(copy, (key::SOURCE_MEMORY_ACCESS, key::SOURCE_ALIGNMENT)),
            None => self.memory_access(copy, target),
        }
        self.dictionary(ir.attributes(copy), " ", "", |name| !ir[copy].family.is_inherent(name));
        self.text(" : ").types(copied);
    }

    fn memory_access(&mut self, operation: OperationId, (access, alignment): (Name, Name)) {
        if self.ir.attribute(operation, access).is_some() {
            self.bare(operation, " [\"", access, "\"");
            self.bare(operation, ", ", alignment, "");
            self.text("]");
        }
    }
}
