//! Sets of execution models.

use std::fmt;

use spirula_grammar::ExecutionModel;

use crate::report::words::alternatives;

/// A set of execution models.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Models(pub(super) u32);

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

    /// The shaders that run in workgroups.
    pub const WORKGROUPS: Self = Self::COMPUTE.or(Self::TASK).or(Self::MESH);
    /// The shaders that can start a ray.
    pub const TRACERS: Self = Self::RAY_GENERATION.or(Self::CLOSEST_HIT).or(Self::MISS);
    pub const HITS: Self = Self::ANY_HIT.or(Self::CLOSEST_HIT);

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
