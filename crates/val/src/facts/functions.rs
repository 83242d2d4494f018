//! The functions of a module, and the calls between them.

use std::ops::{Deref, DerefMut, Range};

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
    /// The execution models of the entry points that reach it.
    pub models: Models,
    pub is_entry_point: bool,
    /// Its part of [`Functions::calls`].
    calls: Range<u32>,
}

impl Function {
    #[inline]
    pub fn holds(&self, inst: InstId) -> bool {
        (self.start..self.end).contains(&inst)
    }
}

/// An `OpFunctionCall`, and its callee.
pub type Call = (InstId, FunctionId);

#[derive(Default)]
pub struct Functions {
    all: IndexVec<FunctionId, Function>,
    calls: Vec<Call>,
    /// The calls so far, while their callees may be yet to come.
    unresolved: Vec<(InstId, Id)>,
    /// Whether the last function has not ended yet.
    is_open: bool,
}

impl Deref for Functions {
    type Target = IndexVec<FunctionId, Function>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.all
    }
}

impl DerefMut for Functions {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.all
    }
}

impl Functions {
    /// The function that holds an instruction.
    pub fn holding(&self, inst: InstId) -> Option<FunctionId> {
        let index = self.partition_point(|function| function.end <= inst);
        self.get(index)?.holds(inst).then(|| FunctionId::new(index))
    }

    /// The function whose result is `id`.
    pub fn with_id(&self, module: &Module, id: Id) -> Option<FunctionId> {
        let inst = module.position_of(id)?;
        self.binary_search_by_key(&inst, |function| function.start).ok().map(FunctionId::new)
    }

    /// All calls of functions, in order.
    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    /// The calls that a function makes.
    pub fn calls_of(&self, function: FunctionId) -> &[Call] {
        let Range { start, end } = self[function].calls;
        &self.calls[start as usize..end as usize]
    }
}

/// Gathering.
impl Functions {
    pub(super) fn clear(&mut self) {
        self.all.clear();
        self.calls.clear();
        self.unresolved.clear();
    }

    pub(super) fn is_open(&self) -> bool {
        self.is_open
    }

    #[inline(always)]
    pub(super) fn see(&mut self, inst: Inst) {
        let here = inst.index();
        match (inst.op(), self.all.last_mut().filter(|_| self.is_open)) {
            (Op::Function, _) => self.open(here),
            (Op::FunctionEnd, _) => self.close(InstId::new(here.index() + 1)),
            (Op::Label, Some(function)) if function.has_body => {
                _ = function.second_block.get_or_insert(here)
            }
            (Op::Label, Some(function)) => function.has_body = true,
            (Op::FunctionCall, Some(_)) => self.unresolved.push((here, inst.id(0))),
            _ => {}
        }
    }

    fn open(&mut self, start: InstId) {
        self.close(start);
        self.all.push(Function {
            start,
            end: start,
            has_body: false,
            second_block: None,
            models: Models::NONE,
            is_entry_point: false,
            calls: 0..0,
        });
        self.is_open = true;
    }

    fn close(&mut self, end: InstId) {
        if let Some(function) = self.all.last_mut().filter(|_| self.is_open) {
            function.end = end;
        }
        self.is_open = false;
    }

    pub(super) fn finish(&mut self, module: &Module) {
        self.close(InstId::new(module.len()));
        for &(call, id) in &self.unresolved {
            let callee = self.with_id(module, id);
            self.calls.extend(callee.map(|callee| (call, callee)));
        }
        let mut start = 0;
        for function in self.all.iter_mut() {
            let later = self.calls[start as usize..].iter();
            let end = start + later.take_while(|(call, _)| function.holds(*call)).count() as u32;
            (function.calls, start) = (start..end, end);
        }
    }
}
