//! The functions of a module, and the calls between them.

use std::ops::Range;

use spirula_base::{IndexVec, index_type};
use spirula_grammar::Op;
use spirula_spirv::{Id, Inst, InstId, Module};

use super::Models;

index_type! {
    /// A function, by its position in the module.
    pub struct FunctionId;
}

#[derive(Debug)]
pub struct Function {
    /// Its `OpFunction`.
    pub start: InstId,
    /// The position after its `OpFunctionEnd`.
    pub end: InstId,
    /// Whether it has a block.
    pub has_body: bool,
    /// The label of its second block.
    pub second_block: Option<InstId>,
    /// Its part of [`Facts::calls`](super::Facts::calls).
    pub calls: Range<usize>,
    /// The execution models of the entry points that reach it.
    pub models: Models,
    pub is_entry_point: bool,
}

impl Function {
    #[inline]
    pub fn holds(&self, inst: InstId) -> bool {
        (self.start..self.end).contains(&inst)
    }
}

pub type Functions = IndexVec<FunctionId, Function>;

pub fn holding(functions: &Functions, inst: InstId) -> Option<FunctionId> {
    let index = functions.partition_point(|function| function.end <= inst);
    functions.get(index)?.holds(inst).then(|| FunctionId::new(index))
}

/// The function whose result is `id`.
pub fn with_id(module: &Module, functions: &Functions, id: Id) -> Option<FunctionId> {
    let inst = module.position_of(id)?;
    functions.binary_search_by_key(&inst, |function| function.start).ok().map(FunctionId::new)
}

#[derive(Default)]
pub struct Collector {
    functions: Functions,
    calls: Vec<(InstId, Id)>,
    open: bool,
}

impl Collector {
    pub fn is_open(&self) -> bool {
        self.open
    }

    #[inline]
    pub fn see(&mut self, inst: &Inst) {
        let start = inst.index();
        match inst.op() {
            Op::Function => {
                self.close(start);
                self.functions.push(Function {
                    start,
                    end: start,
                    has_body: false,
                    second_block: None,
                    calls: 0..0,
                    models: Models::NONE,
                    is_entry_point: false,
                });
                self.open = true;
            }
            Op::FunctionEnd => self.close(InstId::new(start.index() + 1)),
            Op::Label => {
                if let Some(function) = self.functions.last_mut().filter(|_| self.open)
                    && std::mem::replace(&mut function.has_body, true)
                {
                    function.second_block.get_or_insert(start);
                }
            }
            Op::FunctionCall if self.open => self.calls.push((start, inst.id(0))),
            _ => {}
        }
    }

    fn close(&mut self, end: InstId) {
        if let Some(function) = self.functions.last_mut().filter(|_| self.open) {
            function.end = end;
        }
        self.open = false;
    }

    pub fn finish(mut self, module: &Module) -> (Functions, Vec<(InstId, FunctionId)>) {
        self.close(InstId::new(module.len()));
        let resolve = |&(call, id)| Some((call, with_id(module, &self.functions, id)?));
        let calls: Vec<_> = self.calls.iter().filter_map(resolve).collect();
        let mut start = 0;
        for function in self.functions.iter_mut() {
            let count = calls[start..].iter().take_while(|(call, _)| function.holds(*call)).count();
            function.calls = start..start + count;
            start += count;
        }
        (self.functions, calls)
    }
}
