//! Variable pointers: what they may point to, found by following pointers through the module.
//!
//! Pointers flow through chains, choices, calls and variables. What is known of each only grows,
//! and only a few times, so the work is linear.

use foldhash::HashMap;
use spirula_grammar::{Capability, Op, StorageClass};
use spirula_spirv::{Id, Inst, InstId};

use super::chain::has_element;
use super::is_block_array;
use super::logical::{gives_variable_pointer, restricted_class};
use crate::check::{Check, Context, Traits, Type};
use crate::facts::base_argument;
use crate::rules::VARIABLE_POINTER;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    /// The result of an instruction; for a function, what it returns.
    Value(InstId),
    /// The pointers that are stored in a variable.
    Contents(InstId),
}

/// Where a pointer goes, and whether it is indexed on the way.
#[derive(Debug, Clone, Copy)]
struct Edge {
    to: Node,
    is_indexed: bool,
}

/// What a pointer may be.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Knowledge {
    is_variable: bool,
    /// It may be the whole of an array of blocks.
    is_block_array: bool,
    /// An access chain that leads it into a matrix.
    into_matrix: Option<InstId>,
    /// Up to two of the variables that it may point into.
    variables: [Option<InstId>; 2],
}

impl Knowledge {
    fn join(mut self, other: Self) -> Self {
        self.is_variable |= other.is_variable;
        self.is_block_array |= other.is_block_array;
        self.into_matrix = self.into_matrix.or(other.into_matrix);
        for variable in other.variables.into_iter().flatten() {
            let slot = usize::from(self.variables[0].is_some_and(|first| first != variable));
            self.variables[slot].get_or_insert(variable);
        }
        self
    }
}

struct Flows<'c> {
    cx: &'c Context<'c>,
    known: HashMap<Node, Knowledge>,
    edges: HashMap<Node, Vec<Edge>>,
    work: Vec<Node>,
}

pub fn check_variable_pointers<'c>(cx: &'c Context<'c>) {
    if !cx.features.has_variable_pointers() || cx.options.relaxes_logical_pointers() {
        return;
    }
    let mut flows =
        Flows { cx, known: HashMap::default(), edges: HashMap::default(), work: Vec::new() };
    let sound = || cx.module.insts().filter(|inst| cx.sound(inst.index()).is_ok());
    sound().take_while(|_| cx.has_room().is_ok()).for_each(|inst| flows.see(inst));
    flows.settle();
    // One fault would show at every pointer that derives from it.
    _ = sound().try_for_each(|inst| flows.check(inst));
}

impl<'c> Flows<'c> {
    /// The type of a result that is a logical pointer.
    fn pointer_type(&self, inst: InstId) -> Option<Type<'c>> {
        let ty = self.cx.ty(self.cx.entities[inst].ty?);
        restricted_class(ty).filter(|_| ty.position() != inst).map(|_| ty)
    }

    fn pointer(&self, id: Id) -> Option<Node> {
        let inst = self.cx.module.position_of(id)?;
        self.pointer_type(inst).map(|_| Node::Value(inst))
    }

    fn contents(&self, pointer: Id) -> Option<Node> {
        Some(Node::Contents(self.cx.origin(self.cx.module.definition(pointer)?).index()))
    }

    fn connect(&mut self, from: Option<Node>, to: Option<Node>) {
        self.add_edge(from, to.map(|to| Edge { to, is_indexed: false }));
    }

    fn add_edge(&mut self, from: Option<Node>, edge: Option<Edge>) {
        if let Some((from, edge)) = from.zip(edge) {
            self.edges.entry(from).or_default().push(edge);
        }
    }

    fn see(&mut self, inst: Inst<'c>) {
        let cx = self.cx;
        match inst.op() {
            Op::Store => self.connect(self.pointer(inst.id(1)), self.contents(inst.id(0))),
            Op::ReturnValue => {
                let function = cx.functions.holding(inst.index()).map(|it| cx.functions[it].start);
                self.connect(self.pointer(inst.id(0)), function.map(Node::Value));
            }
            Op::FunctionCall => {
                let Some(callee) = cx.module.position_of(inst.id(0)) else { return };
                let head = cx.module.range(callee, InstId::new(cx.module.len()));
                let parameters = cx
                    .meter
                    .each(head)
                    .take_while(|it| !matches!(it.op(), Op::Label | Op::FunctionEnd))
                    .filter(|it| it.op() == Op::FunctionParameter);
                for (&argument, parameter) in inst.args_from(1).iter().zip(parameters) {
                    self.connect(self.pointer(Id(argument)), Some(Node::Value(parameter.index())));
                }
            }
            _ => {}
        }
        if self.pointer_type(inst.index()).is_some() {
            self.see_pointer(inst);
        }
    }

    fn see_pointer(&mut self, inst: Inst<'c>) {
        let node = Node::Value(inst.index());
        let mut own =
            Knowledge { is_variable: gives_variable_pointer(inst.op()), ..Knowledge::default() };
        match (inst.op(), base_argument(inst.op())) {
            (Op::Variable | Op::UntypedVariableKHR, _) => {
                own.variables[0] = Some(inst.index());
                own.is_block_array = self.cx.held_by(inst).is_some_and(is_block_array);
                let initializer = inst.ids().last().and_then(|(_, id)| self.pointer(id));
                self.connect(initializer, Some(Node::Contents(inst.index())));
            }
            (Op::Load, _) => self.connect(self.contents(inst.id(0)), Some(node)),
            (Op::FunctionCall, _) => self.connect(self.pointer(inst.id(0)), Some(node)),
            (Op::Select | Op::Phi, _) => {
                inst.ids().for_each(|(_, id)| self.connect(self.pointer(id), Some(node)));
            }
            (op, Some(base)) => {
                let indices = inst.args_from(base + 1 + usize::from(has_element(op)));
                own.into_matrix = self.enters_matrix(inst, base, indices).map(|()| inst.index());
                let edge = Edge { to: node, is_indexed: !indices.is_empty() };
                self.add_edge(self.pointer(inst.id(base)), Some(edge));
            }
            _ => {}
        }
        self.known.insert(node, own);
        self.work.push(node);
    }

    fn enters_matrix(&self, chain: Inst, base: usize, indices: &[u32]) -> Option<()> {
        let cx = self.cx;
        let mut ty = match base {
            0 => cx.type_of(chain.id(0)).ok()??.pointee()?,
            _ => cx.as_type(chain.id(0)).ok()??,
        };
        for &index in indices {
            ty = match ty.op() {
                Op::TypeMatrix => return Some(()),
                Op::TypeStruct => ty.member(cx.known_integer(Id(index))? as u32)?,
                _ => ty.element()?,
            };
        }
        (base == 1 && !indices.is_empty() && ty.op() == Op::TypeMatrix).then_some(())
    }

    fn settle(&mut self) {
        while let Some(node) = self.work.pop() {
            let source = self.get(node);
            for &Edge { to: target, is_indexed } in self.edges.get(&node).into_iter().flatten() {
                let is_block_array = source.is_block_array && !is_indexed;
                let known = self.known.entry(target).or_default();
                let joined = known.join(Knowledge { is_block_array, ..source });
                if std::mem::replace(known, joined) != joined {
                    self.work.push(target);
                }
            }
        }
    }

    fn get(&self, node: Node) -> Knowledge {
        self.known.get(&node).copied().unwrap_or_default()
    }

    fn is_variable(&self, id: Id) -> bool {
        self.pointer(id).is_some_and(|node| self.get(node).is_variable)
    }

    fn check(&self, inst: Inst<'c>) -> Check {
        let cx = self.cx;
        let refuse = |message: &str| cx.error(VARIABLE_POINTER, inst.index(), message);
        let moves_matrix = |value: Option<Id>| {
            let ty = value.and_then(|id| cx.type_of(id).ok().flatten());
            ty.is_some_and(|ty| ty.holds(Traits::MATRIX)) && self.is_variable(inst.id(0))
        };
        let to_matrix =
            "a variable pointer cannot point to a matrix, or to anything that holds one";
        match inst.op() {
            Op::ArrayLength | Op::UntypedArrayLengthKHR
                if inst.ids().any(|(_, id)| self.is_variable(id)) =>
            {
                return refuse("a variable pointer has no array length to ask for").fail();
            }
            Op::Load if moves_matrix(inst.result()) => return refuse(to_matrix).fail(),
            Op::Store if moves_matrix(Some(inst.id(1))) => return refuse(to_matrix).fail(),
            Op::Function => return Ok(()),
            _ => {}
        }
        let Some(ty) = self.pointer_type(inst.index()) else { return Ok(()) };
        let known = self.get(Node::Value(inst.index()));
        if !known.is_variable {
            return Ok(());
        }
        if ty.pointee().map_or(known.is_block_array, is_block_array) {
            return refuse("a variable pointer cannot point to an array of blocks").fail();
        }
        if ty.pointee().is_some_and(|pointee| pointee.holds(Traits::MATRIX)) {
            return refuse(to_matrix).fail();
        }
        if let Some(chain) = known.into_matrix {
            let draft = refuse("a variable pointer cannot point to a matrix or into one");
            return draft.related(chain, "this access chain leads there").fail();
        }
        let is_confined = matches!(inst.op(), Op::Select | Op::Phi)
            && ty.storage_class() == Some(StorageClass::StorageBuffer)
            && !cx.has(Capability::VariablePointers);
        match known.variables {
            [Some(first), Some(second)] if is_confined => {
                refuse("choosing between different buffers needs the `VariablePointers` capability")
                    .related(first, "it may point into this one")
                    .related(second, "or into this one")
                    .fail()
            }
            _ => Ok(()),
        }
    }
}
