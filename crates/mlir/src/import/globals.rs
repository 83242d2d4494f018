//! What stands directly in the module: symbols, entry points and execution modes.

use foldhash::HashSet;
use spirula_grammar::{Class, Op};
use spirula_spirv::{Id, Inst};

use super::Importer;
use crate::dialect::{Enumeration, Kind, is_type};
use crate::findings::Checked;
use crate::ir::{Attribute, AttributeId, Draft, Name, Named, Names, OperationId, key};

/// An `OpSpecConstantOp` is spelled out at each use, as in MLIR. One that would then take more
/// operations than this becomes a symbol, so that the text stays in proportion to the binary.
const LARGEST_INLINE_OPERATION: u32 = 32;

/// `text`, or else that with the id's number, whichever is not taken yet.
pub fn unique_name(names: &mut Names, taken: &mut HashSet<Name>, mut text: String, id: Id) -> Name {
    loop {
        let name = names.intern(&text);
        if taken.insert(name) {
            return name;
        }
        text = format!("{text}_{}", id.0);
    }
}

/// Whether an instruction is imported only where something uses it.
pub fn is_on_demand(op: Op) -> bool {
    matches!(
        op,
        Op::Constant
            | Op::ConstantTrue
            | Op::ConstantFalse
            | Op::ConstantNull
            | Op::ConstantComposite
            | Op::ConstantCompositeReplicateEXT
            | Op::SpecConstantOp
            | Op::GraphConstantARM
            | Op::Undef
    )
}

fn is_mode(op: Op) -> bool {
    matches!(op, Op::EntryPoint | Op::ExecutionMode | Op::ExecutionModeId)
}

impl<'m> Importer<'m> {
    pub fn global_values(&mut self, instructions: &[Inst<'m>]) -> Checked {
        // An entry point has its function's name, so these names are given out first.
        for inst in self.module.insts() {
            let index = match inst.op() {
                Op::EntryPoint => 1,
                Op::GraphEntryPointARM => 0,
                _ => continue,
            };
            let name = inst.string(index + 1);
            if !name.is_empty() && !self.symbol_names.contains_key(&inst.id(index)) {
                self.names.insert(inst.id(index), self.ir.names.intern(&name));
                self.symbol_name(inst.id(index))?;
            }
        }
        instructions.iter().try_for_each(|&inst| self.global(inst))
    }

    pub fn global(&mut self, inst: Inst<'m>) -> Checked {
        self.current = inst.index();
        let op = inst.op();
        let is_elsewhere =
            matches!(op, Op::Capability | Op::Extension | Op::ExtInstImport | Op::MemoryModel)
                || op.info().is_some_and(|info| info.class == Class::Annotation)
                || is_type(op)
                || is_mode(op);
        match inst.result() {
            _ if is_elsewhere || self.drops(inst) => Ok(()),
            // It must come after those ids, so it cannot be one with an equal constant.
            Some(id) if self.has_decoration_with_ids(id) => self.declare(id),
            Some(id) if op == Op::SpecConstantOp => self.measure(id, inst),
            Some(id) if is_on_demand(op) => self.decorated_constant(id),
            Some(id) => self.declare(id),
            None => self.own_global(inst, Vec::new()),
        }
    }

    fn measure(&mut self, id: Id, inst: Inst) -> Checked {
        let sizes =
            inst.ids().map(|(_, operand)| self.specialization_sizes.get(&operand).unwrap_or(&1));
        match sizes.sum::<u32>() + 1 {
            size @ ..=LARGEST_INLINE_OPERATION => _ = self.specialization_sizes.insert(id, size),
            _ => self.declare(id)?,
        }
        Ok(())
    }

    /// A decorated constant has an effect even if nothing uses it: it can be the workgroup size.
    fn decorated_constant(&mut self, id: Id) -> Checked {
        if !self.decorations.contains_key(&(id, None)) {
            return Ok(());
        }
        let Some((value, ty)) = self.constant(id)? else { return self.declare(id) };
        let mut attributes = self.decoration_attributes(id)?;
        attributes.push((key::VALUE, value));
        let results = vec![self.ir.new_value(ty)];
        let constant =
            self.create(self.kinds["Constant"], Draft { attributes, results, ..Draft::default() });
        self.add_global(constant);
        Ok(())
    }

    fn symbol_name(&mut self, id: Id) -> Checked<Name> {
        if let Some(&name) = self.symbol_names.get(&id) {
            return Ok(name);
        }
        let kind = match self.definition(id)?.op() {
            Op::Function => "fn",
            Op::GraphARM => "graph",
            Op::Variable | Op::UntypedVariableKHR => "var",
            op if op.to_string().starts_with("OpSpecConstant") => "spec_const",
            _ => "value",
        };
        let given = self.names.remove(&id).map(|name| self.ir.names.text(name).to_owned());
        let text = given.unwrap_or_else(|| format!("spirv_{kind}_{}", id.0));
        let name = unique_name(&mut self.ir.names, &mut self.taken_names, text, id);
        self.symbol_names.insert(id, name);
        Ok(name)
    }

    /// The `sym_name` of the symbol for an id.
    pub fn name_attribute(&mut self, id: Id) -> Checked<Named> {
        let name = Attribute::String(self.symbol_name(id)?);
        Ok((key::SYMBOL_NAME, self.ir.intern(name)))
    }

    /// A reference to the symbol for an id. A constant becomes a symbol by that.
    pub fn reference(&mut self, id: Id) -> Checked<AttributeId> {
        if is_on_demand(self.definition(id)?.op()) {
            self.declare(id)?;
        }
        let symbol = Attribute::Symbol(self.symbol_name(id)?);
        Ok(self.ir.intern(symbol))
    }

    fn references(&mut self, ids: &[u32]) -> Checked<AttributeId> {
        let symbols = ids.iter().map(|&id| self.reference(Id(id))).collect::<Checked<_>>()?;
        Ok(self.ir.intern(Attribute::Array(symbols)))
    }

    pub fn add_global(&mut self, operation: OperationId) {
        self.symbols.extend(self.ir.symbol_name(operation).map(|name| (name, operation)));
        self.ir.append(self.globals, operation);
    }

    /// Adds an operation to the module if it verifies there.
    fn try_global(&mut self, kind: Kind, attributes: Vec<Named>) -> bool {
        let operation = self.create(kind, Draft { attributes, ..Draft::default() });
        let verifies = self.verifies(operation, None);
        if verifies {
            self.add_global(operation);
        }
        verifies
    }

    /// Makes the symbol for an id, unless it exists.
    fn declare(&mut self, id: Id) -> Checked {
        if !self.declared.insert(id) {
            return Ok(());
        }
        self.nested(|importer| {
            let inst = importer.definition(id)?;
            let mut attributes = importer.decoration_attributes(id)?;
            attributes.push(importer.name_attribute(id)?);
            if let Some((name, more)) = importer.mlir_symbol(inst)?
                && importer.try_global(importer.kinds[name], [&attributes[..], &more].concat())
            {
                return Ok(());
            }
            importer.own_global(inst, attributes)
        })
    }

    /// The operation of MLIR's that might stand for an instruction, with its inherent attributes.
    fn mlir_symbol(&mut self, inst: Inst) -> Checked<Option<(&'static str, Vec<Named>)>> {
        let ty = self.result_type(inst)?;
        let typed = (key::TYPE, self.ir.intern(Attribute::Type(ty)));
        let are_symbols = |ids: &[u32]| {
            ids.iter()
                .all(|&id| self.module.definition(Id(id)).is_some_and(|it| !is_on_demand(it.op())))
        };
        Ok(Some(match (inst.op(), inst.args()) {
            (Op::Variable, [_]) => ("GlobalVariable", vec![typed]),
            (Op::Variable, &[_, initializer]) => (
                "GlobalVariable",
                vec![typed, (key::INITIALIZER, self.reference(Id(initializer))?)],
            ),
            (Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse, _) => {
                let Some(value) = self.scalar(inst, ty) else { return Ok(None) };
                ("SpecConstant", vec![(key::DEFAULT_VALUE, value)])
            }
            (Op::SpecConstantComposite, parts) if are_symbols(parts) => {
                ("SpecConstantComposite", vec![typed, (key::CONSTITUENTS, self.references(parts)?)])
            }
            (Op::SpecConstantCompositeReplicateEXT, &[part]) if are_symbols(&[part]) => (
                "EXT.SpecConstantCompositeReplicate",
                vec![typed, (key::CONSTITUENT, self.reference(Id(part))?)],
            ),
            _ => return Ok(None),
        }))
    }

    fn own_global(&mut self, inst: Inst<'m>, attributes: Vec<Named>) -> Checked {
        let mut draft = Draft { attributes, ..Draft::default() };
        if inst.result_type().is_some() {
            let ty = Attribute::Type(self.result_type(inst)?);
            draft.attributes.push((key::TYPE, self.ir.intern(ty)));
        }
        self.own_attributes(inst, &mut draft, false)?;
        let kind = self.own_kind(self.own_op(inst));
        let operation = self.create(kind, draft);
        self.add_global(operation);
        Ok(())
    }

    /// Entry points and execution modes, which MLIR puts after the functions.
    pub fn modes(&mut self, instructions: &[Inst<'m>]) -> Checked {
        for &inst in instructions.iter().filter(|inst| is_mode(inst.op())) {
            self.current = inst.index();
            if inst.op() == Op::EntryPoint {
                let model = self.enum_attribute(Enumeration::ExecutionModel, inst.arg(0));
                self.entry_point(inst, "EntryPoint", vec![(key::EXECUTION_MODEL, model)])?;
            } else if inst.op() == Op::ExecutionMode && inst.ids().count() == 1 {
                let values =
                    inst.args_from(2).iter().map(|&value| self.ir.intern_i32(value)).collect();
                let attributes = vec![
                    (key::FUNCTION, self.reference(inst.id(0))?),
                    (
                        key::EXECUTION_MODE,
                        self.enum_attribute(Enumeration::ExecutionMode, inst.arg(1)),
                    ),
                    (key::VALUES, self.ir.intern(Attribute::Array(values))),
                ];
                let mode = self
                    .create(self.kinds["ExecutionMode"], Draft { attributes, ..Draft::default() });
                self.add_global(mode);
            } else {
                self.own_global(inst, Vec::new())?;
            }
        }
        Ok(())
    }

    /// `attributes` are those of the arguments before the function.
    pub fn entry_point(&mut self, inst: Inst, kind: &str, mut attributes: Vec<Named>) -> Checked {
        let index = attributes.len();
        let (function, name) = (self.reference(inst.id(index))?, inst.string(index + 1));
        attributes.push((key::FUNCTION, function));
        attributes
            .push((key::INTERFACE, self.references(inst.args_from(inst.after_string(index + 1)))?));
        if self.ir.text(function) != Some(&name) {
            self.own_spelling_if(true);
            attributes.push((key::OWN_NAME, self.ir.intern_string(&name)));
        }
        let entry_point = self.create(self.kinds[kind], Draft { attributes, ..Draft::default() });
        self.add_global(entry_point);
        Ok(())
    }
}
