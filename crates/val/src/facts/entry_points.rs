//! Entry points, their execution modes, and the functions that they reach.

use std::fmt;

use smallvec::SmallVec;
use spirula_base::IndexVec;
use spirula_grammar::{ExecutionMode, ExecutionModel, Op};
use spirula_spirv::{Id, InstId, Module};

use super::{FunctionId, Functions};
use crate::report::words::alternatives;

/// A set of execution models.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Models(u32);

impl Models {
    const KNOWN: [ExecutionModel; 17] = [
        ExecutionModel::Vertex,
        ExecutionModel::TessellationControl,
        ExecutionModel::TessellationEvaluation,
        ExecutionModel::Geometry,
        ExecutionModel::Fragment,
        ExecutionModel::GLCompute,
        ExecutionModel::Kernel,
        ExecutionModel::TaskNV,
        ExecutionModel::MeshNV,
        ExecutionModel::RayGenerationKHR,
        ExecutionModel::IntersectionKHR,
        ExecutionModel::AnyHitKHR,
        ExecutionModel::ClosestHitKHR,
        ExecutionModel::MissKHR,
        ExecutionModel::CallableKHR,
        ExecutionModel::TaskEXT,
        ExecutionModel::MeshEXT,
    ];

    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << Self::KNOWN.len()) - 1);
    pub const VERTEX: Self = Self::of(ExecutionModel::Vertex);
    pub const TESS_CONTROL: Self = Self::of(ExecutionModel::TessellationControl);
    pub const TESS_EVALUATION: Self = Self::of(ExecutionModel::TessellationEvaluation);
    pub const GEOMETRY: Self = Self::of(ExecutionModel::Geometry);
    pub const FRAGMENT: Self = Self::of(ExecutionModel::Fragment);
    pub const COMPUTE: Self = Self::of(ExecutionModel::GLCompute);
    pub const KERNEL: Self = Self::of(ExecutionModel::Kernel);
    pub const TASK_NV: Self = Self::of(ExecutionModel::TaskNV);
    pub const MESH_NV: Self = Self::of(ExecutionModel::MeshNV);
    pub const TASK_EXT: Self = Self::of(ExecutionModel::TaskEXT);
    pub const MESH_EXT: Self = Self::of(ExecutionModel::MeshEXT);
    pub const RAY_GENERATION: Self = Self::of(ExecutionModel::RayGenerationKHR);
    pub const INTERSECTION: Self = Self::of(ExecutionModel::IntersectionKHR);
    pub const ANY_HIT: Self = Self::of(ExecutionModel::AnyHitKHR);
    pub const CLOSEST_HIT: Self = Self::of(ExecutionModel::ClosestHitKHR);
    pub const MISS: Self = Self::of(ExecutionModel::MissKHR);
    pub const CALLABLE: Self = Self::of(ExecutionModel::CallableKHR);

    pub const TESSELLATION: Self = Self::TESS_CONTROL.or(Self::TESS_EVALUATION);
    pub const TASK: Self = Self::TASK_NV.or(Self::TASK_EXT);
    pub const MESH: Self = Self::MESH_NV.or(Self::MESH_EXT);
    pub const RAY_TRACING: Self = (Self::RAY_GENERATION.or(Self::INTERSECTION).or(Self::ANY_HIT))
        .or(Self::CLOSEST_HIT.or(Self::MISS).or(Self::CALLABLE));

    pub const fn of(model: ExecutionModel) -> Self {
        // The core's models are their own bit.
        let mut bit = if model.0 <= ExecutionModel::Kernel.0 { model.0 as usize } else { 0 };
        while bit < Self::KNOWN.len() && Self::KNOWN[bit].0 != model.0 {
            bit += 1;
        }
        Self(1 << bit & Self::ALL.0)
    }

    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn contains(self, model: ExecutionModel) -> bool {
        self.intersects(Self::of(model))
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn first(self) -> Option<ExecutionModel> {
        Self::KNOWN.get(self.0.trailing_zeros() as usize).copied()
    }
}

/// As in "`Vertex`, `Geometry` or `Fragment`".
impl fmt::Display for Models {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&alternatives(Self::KNOWN.into_iter().filter(|&model| self.contains(model))))
    }
}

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
    pub modes: SmallVec<[(ExecutionMode, InstId); 4]>,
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

/// Modes are copied to each entry point of their function. Sound modules stay far below this many.
const MAX_MODES: usize = 256;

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

    let entry_points = insts.filter_map(|inst| {
        let first = match inst.op() {
            Op::EntryPoint => 0,
            Op::ConditionalEntryPointINTEL => 1,
            _ => return None,
        };
        let id = inst.id(first + 1);
        let own = modes[modes.partition_point(|mode| mode.0 < id)..].iter();
        let own = own.take_while(|mode| mode.0 == id).take(MAX_MODES);
        Some(EntryPoint {
            inst: inst.index(),
            model: inst.arg(first),
            id,
            function: functions.with_id(module, id),
            name: first + 2,
            modes: own.map(|&(_, inst, mode)| (mode, inst)).collect(),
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
