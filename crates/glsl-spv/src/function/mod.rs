//! Functions, their parameters and their results.
//!
//! An `in` parameter is a value, and an `out` or `inout` parameter points to a variable of the
//! caller. A handle is passed as a pointer, whose type depends on the argument's storage class and
//! image format. So a function is generated once for each combination that it is called with.

mod call;

use foldhash::HashMap;
use smallvec::SmallVec;
use spirula_glsl::Item;
use spirula_glsl::tree::{FunctionId, NodeId, Parameter, StatementKind, VariableId};
use spirula_glsl::types::{Contents, Flags, Qualifiers, Storage, Type, TypeId};
use spirula_grammar::{Decoration, FunctionControl, LinkageType, Op, StorageClass};
use spirula_spirv::Id;

use crate::flow::Flow;
use crate::generator::{Generator, Traits};
use crate::limits;
use crate::mode::is_relaxed;
use crate::types::Form;
use crate::variable::Binding;

/// The kind of memory that a pointer leads to.
type Memory = (StorageClass, Form);

/// The memory behind each handle that a function is given.
type Handles = SmallVec<[Memory; 2]>;

/// An `OpFunctionParameter`, and its memory if it is a pointer.
type Received = (Id, Option<Memory>);

#[derive(Default)]
pub(crate) struct Functions {
    instances: HashMap<(FunctionId, Handles), Id>,
    /// The instances that reachable code calls, in order.
    queue: Vec<(FunctionId, Handles, Id)>,
    generated: usize,
    current: Option<FunctionId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Passing {
    Value,
    /// A pointer to a variable of the caller, which copies to and from it.
    Copy,
    /// A pointer to the resource itself.
    Handle,
}

impl Generator<'_> {
    fn passing(&self, parameter: &Parameter) -> Passing {
        if self.types.contains(parameter.ty, Contents::OPAQUE) {
            Passing::Handle
        } else if parameter.qualifiers.storage.is_copied_out()
            || parameter.qualifiers.has(Flags::SPIRV_BY_REFERENCE)
        {
            Passing::Copy
        } else {
            Passing::Value
        }
    }

    /// The id of `function` for these handles. If it `is_needed`, it will be generated.
    fn instance(&mut self, function: FunctionId, handles: Handles, is_needed: bool) -> Id {
        let key = (function, handles.clone());
        let id = *self.functions.instances.entry(key).or_insert_with(|| self.module.id());
        if is_needed && !self.is(id, Traits::REACHED) {
            self.mark(id, Traits::REACHED);
            self.functions.queue.push((function, handles, id));
        }
        id
    }

    /// The id of a function as its declaration has it. It will be generated.
    pub fn function_id(&mut self, function: FunctionId) -> Id {
        let parameters = self.tree[function].parameters.iter();
        let handles = (parameters.filter(|parameter| self.passing(parameter) == Passing::Handle))
            .map(|&Parameter { ty, qualifiers, .. }| {
                let is_resource =
                    !self.types.contains(ty, Contents::RAY_QUERY | Contents::HIT_OBJECT);
                let storage = if is_resource { Storage::Uniform } else { Storage::Temporary };
                (self.storage_class(ty, Qualifiers::new(storage)), self.form_of(ty, qualifiers))
            })
            .collect();
        self.instance(function, handles, true)
    }

    /// Generates the functions that have been asked for, and those that they call.
    pub fn generate_queued_functions(&mut self) {
        while let Some((function, handles, id)) = self.functions.queue.get(self.functions.generated)
        {
            let (function, handles, id) = (*function, handles.clone(), *id);
            self.functions.generated += 1;
            if self.module_fits() {
                self.function(function, &handles, id);
            }
        }
    }

    /// Generates the functions that nothing has called.
    pub fn generate_uncalled_functions(&mut self) {
        let (mut is_generated, mut seen) = (vec![false; self.tree.functions.len()], 0);
        // Callers mostly stand after their callees, and decide which instances those need.
        for item in self.unit.items.iter().rev() {
            self.functions.queue[seen..].iter().for_each(|it| is_generated[it.0.index()] = true);
            seen = self.functions.queue.len();
            if let &Item::Function(function) = item
                && !is_generated[function.index()]
            {
                self.function_id(function);
                self.generate_queued_functions();
            }
        }
    }

    fn function(&mut self, source: FunctionId, handles: &[Memory], id: Id) {
        let (tree, function) = (self.tree, &self.tree[source]);
        self.locate(function.position);
        if !self.is_within(limits::PARAMETERS, function.parameters.len()) {
            return;
        }
        let Some(body) = &function.body else { return self.import_function(source, handles, id) };
        self.describe_function_head(body.position);
        let parameters = self.function_head(source, handles, id);
        if self.options.export_functions && Some(source) != self.unit.entry_point {
            self.link_function(source, id, LinkageType::Export);
        }
        let entry = self.module.id();
        self.mark(entry, Traits::REACHED);
        self.begin_block(entry);
        self.describe_function(source, id);
        for ((&variable, received), number) in body.parameters.iter().zip(parameters).zip(1..) {
            self.bind_parameter(variable, received, number);
        }
        if Some(source) == self.unit.entry_point {
            self.run_global_initializers();
        }
        match tree[body.block].kind {
            StatementKind::Block(list) => self.statements(&tree[list]),
            _ => self.statement(body.block),
        }
        if self.flow.is_reachable {
            self.locate(body.end);
            self.return_nothing();
        }
        self.module.end_function();
        self.variables.end_function();
        self.debugger.end_function();
        self.flow = Flow::default();
    }

    /// Declares a function without a body, which a later linker must find in another module.
    fn import_function(&mut self, source: FunctionId, handles: &[Memory], id: Id) {
        if !self.options.export_functions {
            let name = &self.tree[self.tree[source].name];
            self.unsupported(format!("a call of `{name}`, which has no body,"));
            return;
        }
        self.function_head(source, handles, id);
        self.link_function(source, id, LinkageType::Import);
        self.module.end_declaration();
    }

    fn link_function(&mut self, source: FunctionId, id: Id, linkage: LinkageType) {
        let name = &self.tree[self.tree[source].name];
        self.module.decorate(id, Decoration::LinkageAttributes, (name, linkage));
    }

    /// Begins a function, and gives its parameters.
    fn function_head(
        &mut self,
        source: FunctionId,
        handles: &[Memory],
        id: Id,
    ) -> SmallVec<[Received; 8]> {
        let function = &self.tree[source];
        let mut handles = handles.iter().copied();
        let (mut types, mut memories) = (SmallVec::<[Id; 8]>::new(), SmallVec::<[_; 8]>::new());
        for parameter in &function.parameters {
            let memory = match self.passing(parameter) {
                Passing::Value => None,
                Passing::Copy => Some((StorageClass::Function, Form::default())),
                Passing::Handle => handles.next(),
            };
            let ty = self.formed_type(parameter.ty, memory.unwrap_or_default().1);
            types.push(match memory {
                Some((class, form)) if form.is_untyped => self.untyped_pointer_type(class),
                Some((class, _)) => self.pointer_type(class, ty),
                None => ty,
            });
            memories.push(memory);
        }
        let result = self.ty(function.result);
        let signature = self.module.intern_type(Op::TypeFunction, (result, &types[..]));
        let control = match function.inline {
            Some(true) => FunctionControl::Inline,
            Some(false) => FunctionControl::DontInline,
            None => FunctionControl::None,
        };
        self.functions.current = Some(source);
        self.module.begin_function(id, result, control, signature);
        self.name(id, &self.tree[function.name]);
        if is_relaxed(function.result_qualifiers.precision) {
            self.relax(id);
        }
        types.iter().map(|&ty| self.module.parameter(ty)).zip(memories).collect()
    }

    fn bind_parameter(&mut self, source: VariableId, (id, memory): Received, number: u32) {
        let variable = &self.tree[source];
        let (ty, qualifiers) = (variable.ty, variable.qualifiers);
        if let Some((class, form)) = memory {
            self.name(id, &self.tree[variable.name]);
            self.decorate_local(id, ty, qualifiers);
            if self.types.contains(ty, Contents::OPAQUE) {
                self.decorate_memory(id.into(), qualifiers.flags);
            }
            self.variables.bind_local(source, Binding::Memory(id, class, form));
            return self.describe_local(source, id, Some(number));
        }
        if is_relaxed(qualifiers.precision) {
            self.relax(id);
        }
        if let Type::Reference(_) = self.types[self.types.innermost(ty)] {
            let is_restricted = qualifiers.has(Flags::RESTRICT);
            let aliasing = if is_restricted { Decoration::Restrict } else { Decoration::Aliased };
            self.module.decorate(id, aliasing, ());
        }
        if self.may_be_value(source, 0) {
            return self.bind_value(source, id, true);
        }
        // A debugger is to show the parameter only once it has its value.
        let place = self.allocate_local(source);
        self.store(&place, id);
        self.describe_local(source, place.base, Some(number));
    }

    pub fn return_value(&mut self, node: NodeId) {
        let value = self.typed(node);
        match value.ty {
            TypeId::VOID => self.return_nothing(),
            _ => self.end_block(Op::ReturnValue, value.id),
        }
    }

    /// Returns without a value. If the function has a result, that is undefined.
    pub fn return_nothing(&mut self) {
        match self.functions.current.map(|function| self.tree[function].result) {
            None | Some(TypeId::VOID) => self.end_block(Op::Return, ()),
            Some(result) => {
                let value = self.undefined(result);
                self.end_block(Op::ReturnValue, value);
            }
        }
    }
}
