//! Entry points, their execution modes, and the functions that they reach.

use std::sync::Arc;

use smallvec::SmallVec;
use spirula_base::IndexVec;
use spirula_grammar::{ExecutionMode, ExecutionModel, Op};
use spirula_spirv::{Id, InstId, Module};

use super::{FunctionId, Functions, Models};

#[derive(Debug)]
pub struct EntryPoint {
    /// Its `OpEntryPoint`.
    pub inst: InstId,
    pub model: ExecutionModel,
    /// The id that should be a function.
    pub id: Id,
    pub function: Option<FunctionId>,
    /// The argument of `inst` at which its name starts. Its interface follows that.
    pub name: usize,
    /// The execution modes of its function, each with the instruction that sets it.
    pub modes: Arc<[(ExecutionMode, InstId)]>,
}

impl EntryPoint {
    /// The instruction that gives it this mode.
    pub fn mode(&self, wanted: ExecutionMode) -> Option<InstId> {
        self.modes.iter().find(|(mode, _)| *mode == wanted).map(|&(_, inst)| inst)
    }

    pub fn has_mode(&self, mode: ExecutionMode) -> bool {
        self.mode(mode).is_some()
    }

    /// The ids of its interface, each with its argument's index.
    pub fn interface<'m>(&self, module: &'m Module) -> impl Iterator<Item = (usize, Id)> + use<'m> {
        let name = self.name;
        module.inst(self.inst).ids().filter(move |&(index, _)| index > name)
    }
}

/// How many modes an entry point may have. One more is kept, to be refused.
pub const MAX_MODES: usize = 256;

/// The instructions that declare entry points and their modes.
pub type Modes = SmallVec<[InstId; 8]>;

pub fn collect(
    all: &mut Vec<EntryPoint>,
    module: &Module,
    mode_setting: &Modes,
    functions: &Functions,
) {
    let insts = mode_setting.iter().map(|&index| module.inst(index));
    let mut modes: SmallVec<[(Id, InstId, ExecutionMode); 8]> = SmallVec::new();
    for inst in
        insts.clone().filter(|it| matches!(it.op(), Op::ExecutionMode | Op::ExecutionModeId))
    {
        modes.push((inst.id(0), inst.index(), inst.arg(1)));
    }
    modes.sort_unstable();
    // The entry points of one function share its modes.
    let share = |all: &[(Id, InstId, ExecutionMode)]| {
        (all[0].0, all.iter().take(MAX_MODES + 1).map(|&(_, inst, mode)| (mode, inst)).collect())
    };
    let shared: SmallVec<[(Id, Arc<[_]>); 1]> =
        modes.chunk_by(|a, b| a.0 == b.0).map(share).collect();

    let entry_points = insts.filter_map(|inst| {
        let first = match inst.op() {
            Op::EntryPoint => 0,
            Op::ConditionalEntryPointINTEL => 1,
            _ => return None,
        };
        let id = inst.id(first + 1);
        let own = shared.binary_search_by_key(&id, |(function, _)| *function);
        Some(EntryPoint {
            inst: inst.index(),
            model: inst.arg(first),
            id,
            function: functions.with_id(module, id),
            name: first + 2,
            modes: own.map_or_else(|_| Arc::default(), |at| shared[at].1.clone()),
        })
    });
    all.clear();
    all.extend(entry_points);
}

pub fn mark_reached(entry_points: &[EntryPoint], functions: &mut Functions) {
    for (entry, function) in entry_points.iter().filter_map(|entry| Some((entry, entry.function?)))
    {
        let function = &mut functions[function];
        (function.is_entry_point, function.models) =
            (true, function.models.or(Models::of(entry.model)));
    }
    if !functions.calls().is_empty() {
        let reached = spread(entry_points, functions, |entry| Models::of(entry.model).0);
        for (function, &bits) in functions.iter_mut().zip(reached.iter()) {
            function.models = Models(bits);
        }
    }
}

/// A function is walked again only when it gains a bit, so at most 32 times.
pub fn spread(
    entry_points: &[EntryPoint],
    functions: &Functions,
    seed: impl Fn(&EntryPoint) -> u32,
) -> IndexVec<FunctionId, u32> {
    let mut reached: IndexVec<FunctionId, u32> = vec![0; functions.len()].into();
    let seeds = entry_points.iter().filter_map(|entry| Some((entry.function?, seed(entry))));
    let mut work: Vec<_> = seeds.collect();
    while let Some((function, bits)) = work.pop() {
        if bits & !reached[function] != 0 {
            reached[function] |= bits;
            let callees = functions.calls_of(function).iter();
            work.extend(callees.map(|&(_, callee)| (callee, bits)));
        }
    }
    reached
}
