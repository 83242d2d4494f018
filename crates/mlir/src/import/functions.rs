//! Functions and graphs.

use foldhash::HashMap;
use spirula_grammar::Op;
use spirula_spirv::{Id, Inst};

use super::Importer;
use super::regions::Regions;
use crate::dialect::Enumeration;
use crate::findings::{Checked, fail, require};
use crate::ir::{Attribute, BlockId, Draft, Named, OperationId, Type, TypeId, ValueId, key};

/// The state of the function that is being imported.
pub struct Body {
    pub function: Option<OperationId>,
    /// The block that operations are added to.
    pub block: BlockId,
    pub values: HashMap<Id, ValueId>,
    pub regions: Regions,
}

impl Body {
    pub fn new(block: BlockId) -> Self {
        Self { function: None, block, values: HashMap::default(), regions: Regions::default() }
    }
}

impl<'m> Importer<'m> {
    /// Imports all from the first function on.
    pub fn functions(&mut self, code: &[Inst<'m>]) -> Checked {
        // A call is checked against its callee, so all heads come before any body.
        let mut pending = Vec::new();
        let mut rest = code;
        while let Some(&first) = rest.first() {
            self.current = first.index();
            let end = match first.op() {
                Op::Function => Op::FunctionEnd,
                Op::GraphARM => Op::GraphEndARM,
                other => other,
            };
            let Some(length) = rest.iter().position(|inst| inst.op() == end) else {
                fail!(IMPORT, "this has no `{end}`");
            };
            let inside = rest.get(1..length).unwrap_or_default();
            pending.push((first, self.head(first, inside)?, inside));
            rest = &rest[length + 1..];
        }
        for (first, head, inside) in pending {
            self.current = first.index();
            match (first.op(), head) {
                (Op::Function, Some(function)) => self.function_body(function, inside)?,
                (_, Some(graph)) => self.graph_body(graph, inside)?,
                (Op::GraphEntryPointARM, None) => {
                    self.entry_point(first, "ARM.GraphEntryPoint", Vec::new())?
                }
                (_, None) => self.global(first)?,
            }
            head.into_iter().for_each(|head| self.add_global(head));
        }
        let has_local_name = self
            .names
            .keys()
            .any(|&id| self.module.definition(id).is_some_and(|it| it.result_type().is_some()));
        self.dropped.extend(has_local_name.then_some("the names of local values"));
        Ok(())
    }

    /// The operation for a function or a graph, still without its body.
    fn head(&mut self, first: Inst<'m>, inside: &[Inst<'m>]) -> Checked<Option<OperationId>> {
        let (kind, ty, mut attributes, id) = match (first.op(), first.result()) {
            (Op::Function, Some(id)) => {
                ("func", self.ty(first.id(1))?, self.function_attributes(id, first, inside)?, id)
            }
            (Op::GraphARM, Some(id)) => {
                let is_entry_point =
                    self.ir.intern_scalar(TypeId::BOOL, self.symbol_names.contains_key(&id).into());
                ("ARM.Graph", self.graph_type(first)?, vec![(key::ENTRY_POINT, is_entry_point)], id)
            }
            _ => return Ok(None),
        };
        require!(
            self.ir.signature(ty).is_some(),
            IMPORT,
            "the function's type must be a plain `OpTypeFunction`"
        );
        attributes.push(self.name_attribute(id)?);
        attributes.push((key::FUNCTION_TYPE, self.ir.intern(Attribute::Type(ty))));
        let region = Some(self.ir.new_region());
        let head = self.create(self.kinds[kind], Draft { attributes, region, ..Draft::default() });
        self.symbols.extend(self.ir.symbol_name(head).map(|name| (name, head)));
        Ok(Some(head))
    }

    fn function_attributes(&mut self, id: Id, first: Inst, inside: &[Inst]) -> Checked<Vec<Named>> {
        let mut attributes = self.decoration_attributes(id)?;
        attributes.push((
            key::FUNCTION_CONTROL,
            self.enum_attribute(Enumeration::FunctionControl, first.arg(0)),
        ));
        let lists: Vec<_> =
            parameters(inside).map(|id| self.parameter_attributes(id)).collect::<Checked<_>>()?;
        if lists.iter().any(|list| !list.is_empty()) {
            let lists = lists.into_iter().map(|list| self.ir.intern_dictionary(list)).collect();
            attributes.push((key::ARGUMENT_ATTRIBUTES, self.ir.intern(Attribute::Array(lists))));
        }
        Ok(attributes)
    }

    fn graph_type(&mut self, graph: Inst) -> Checked<TypeId> {
        let ty = self.definition(graph.result_type().unwrap_or_default())?;
        let types: Vec<_> =
            ty.args_from(1).iter().map(|&it| self.ty(Id(it))).collect::<Checked<_>>()?;
        let Some((inputs, results)) = types.split_at_checked(ty.arg::<u32>(0) as usize) else {
            fail!(IMPORT, "the graph's type has fewer inputs than it says");
        };
        Ok(self.ir.intern_type(Type::Function { inputs: inputs.into(), results: results.into() }))
    }

    /// Starts the body of a function or a graph, and returns its arguments.
    fn enter(&mut self, function: OperationId) -> Vec<ValueId> {
        let Some(region) = self.ir[function].region else { return Vec::new() };
        let entry = self.ir.append_block(region);
        self.body = Body { function: Some(function), ..Body::new(entry) };
        let inputs = self.ir.function_signature(function).unwrap_or_default().0.to_vec();
        self.add_arguments(entry, inputs)
    }

    pub fn add_arguments(
        &mut self,
        block: BlockId,
        types: impl IntoIterator<Item = TypeId>,
    ) -> Vec<ValueId> {
        for ty in types {
            let argument = self.ir.new_value(ty);
            self.ir.add_argument(block, argument);
        }
        self.ir[block].arguments.clone()
    }

    fn function_body(&mut self, function: OperationId, inside: &[Inst<'m>]) -> Checked {
        let start = inside.iter().position(|inst| inst.op() == Op::Label);
        if start.is_some() {
            let arguments = self.enter(function);
            self.body.values.extend(parameters(inside).zip(arguments));
        }
        // MLIR demands decorations of some parameters that SPIR-V does not.
        self.own_spelling_if(!self.verifies(function, None));
        start.map_or(Ok(()), |start| self.blocks(&inside[start..]))
    }

    fn graph_body(&mut self, graph: OperationId, inside: &[Inst<'m>]) -> Checked {
        let arguments = self.enter(graph);
        let mut outputs = Vec::new();
        for &inst in inside {
            self.current = inst.index();
            match (inst.op(), inst.args()) {
                (Op::GraphInputARM, &[index])
                    if let Some(&argument) =
                        self.number(Id(index)).and_then(|it| arguments.get(it as usize)) =>
                {
                    self.body.values.extend(inst.result().map(|id| (id, argument)));
                }
                (Op::GraphSetOutputARM, &[value, index])
                    if let Some(index) = self.number(Id(index)) =>
                {
                    outputs.push((index, self.value(Id(value))?));
                }
                (Op::GraphInputARM | Op::GraphSetOutputARM, _) => {
                    fail!(
                        IMPORT,
                        "only whole inputs and outputs of a graph, at constant indices, are supported"
                    )
                }
                _ => self.instruction(inst)?,
            }
        }
        outputs.sort_unstable();
        let operands = outputs.into_iter().map(|(_, value)| value).collect();
        self.append(self.kinds["ARM.GraphOutputs"], Draft { operands, ..Draft::default() });
        Ok(())
    }
}

fn parameters<'a>(inside: &'a [Inst]) -> impl Iterator<Item = Id> + 'a {
    let head = inside.iter().take_while(|inst| inst.op() != Op::Label);
    head.filter(|inst| inst.op() == Op::FunctionParameter).filter_map(Inst::result)
}
