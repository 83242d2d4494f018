//! Shader stages, and sets of them.

/// A programmable stage. The classic stages are in pipeline order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stage {
    /// The vertex stage, `.vert`.
    Vertex,
    /// The tessellation control stage, `.tesc`.
    TessControl,
    /// The tessellation evaluation stage, `.tese`.
    TessEvaluation,
    /// The geometry stage, `.geom`.
    Geometry,
    /// The fragment stage, `.frag`.
    Fragment,
    /// The compute stage, `.comp`.
    Compute,
    /// The ray-generation stage, `.rgen`.
    RayGeneration,
    /// The intersection stage, `.rint`.
    Intersection,
    /// The any-hit stage, `.rahit`.
    AnyHit,
    /// The closest-hit stage, `.rchit`.
    ClosestHit,
    /// The miss stage, `.rmiss`.
    Miss,
    /// The callable stage, `.rcall`.
    Callable,
    /// The task stage, `.task`.
    Task,
    /// The mesh stage, `.mesh`.
    Mesh,
}

impl Stage {
    /// Every stage, in order.
    pub const ALL: [Self; 14] = [
        Self::Vertex,
        Self::TessControl,
        Self::TessEvaluation,
        Self::Geometry,
        Self::Fragment,
        Self::Compute,
        Self::RayGeneration,
        Self::Intersection,
        Self::AnyHit,
        Self::ClosestHit,
        Self::Miss,
        Self::Callable,
        Self::Task,
        Self::Mesh,
    ];

    /// The name that messages use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Vertex => "vertex",
            Self::TessControl => "tessellation control",
            Self::TessEvaluation => "tessellation evaluation",
            Self::Geometry => "geometry",
            Self::Fragment => "fragment",
            Self::Compute => "compute",
            Self::RayGeneration => "ray-generation",
            Self::Intersection => "intersection",
            Self::AnyHit => "any-hit",
            Self::ClosestHit => "closest-hit",
            Self::Miss => "miss",
            Self::Callable => "callable",
            Self::Task => "task",
            Self::Mesh => "mesh",
        }
    }

    /// The file suffix, without its dot.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Vertex => "vert",
            Self::TessControl => "tesc",
            Self::TessEvaluation => "tese",
            Self::Geometry => "geom",
            Self::Fragment => "frag",
            Self::Compute => "comp",
            Self::RayGeneration => "rgen",
            Self::Intersection => "rint",
            Self::AnyHit => "rahit",
            Self::ClosestHit => "rchit",
            Self::Miss => "rmiss",
            Self::Callable => "rcall",
            Self::Task => "task",
            Self::Mesh => "mesh",
        }
    }

    /// The stage with this file suffix, given without its dot.
    pub fn from_suffix(suffix: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|stage| stage.suffix() == suffix)
    }

    /// Whether this is one of `stages`.
    pub const fn is_in(self, stages: Stages) -> bool {
        stages.bits() & (1 << self as u16) != 0
    }
}

bitflags::bitflags! {
    /// A set of stages.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Stages: u16 {
        /// The vertex stage.
        const VERTEX = 1 << Stage::Vertex as u16;
        /// The tessellation control stage.
        const TESS_CONTROL = 1 << Stage::TessControl as u16;
        /// The tessellation evaluation stage.
        const TESS_EVALUATION = 1 << Stage::TessEvaluation as u16;
        /// The geometry stage.
        const GEOMETRY = 1 << Stage::Geometry as u16;
        /// The fragment stage.
        const FRAGMENT = 1 << Stage::Fragment as u16;
        /// The compute stage.
        const COMPUTE = 1 << Stage::Compute as u16;
        /// The ray-generation stage.
        const RAY_GENERATION = 1 << Stage::RayGeneration as u16;
        /// The intersection stage.
        const INTERSECTION = 1 << Stage::Intersection as u16;
        /// The any-hit stage.
        const ANY_HIT = 1 << Stage::AnyHit as u16;
        /// The closest-hit stage.
        const CLOSEST_HIT = 1 << Stage::ClosestHit as u16;
        /// The miss stage.
        const MISS = 1 << Stage::Miss as u16;
        /// The callable stage.
        const CALLABLE = 1 << Stage::Callable as u16;
        /// The task stage.
        const TASK = 1 << Stage::Task as u16;
        /// The mesh stage.
        const MESH = 1 << Stage::Mesh as u16;
    }
}

impl Stages {
    /// Both tessellation stages.
    pub const TESSELLATION: Self = Self::TESS_CONTROL.union(Self::TESS_EVALUATION);
    /// The vertex, tessellation and geometry stages.
    pub const VERTEX_PROCESSING: Self =
        Self::VERTEX.union(Self::TESSELLATION).union(Self::GEOMETRY);
    /// The stages that run in workgroups: compute, task and mesh.
    pub const WORKGROUP: Self = Self::COMPUTE.union(Self::TASK).union(Self::MESH);
    /// The any-hit and closest-hit stages.
    pub const HIT: Self = Self::ANY_HIT.union(Self::CLOSEST_HIT);
    /// The six stages of a ray tracing pipeline.
    pub const RAY_TRACING: Self = Self::RAY_GENERATION
        .union(Self::INTERSECTION)
        .union(Self::HIT)
        .union(Self::MISS)
        .union(Self::CALLABLE);

    /// The stages in the set, in order.
    pub fn stages(self) -> impl Iterator<Item = Stage> {
        Stage::ALL.into_iter().filter(move |stage| stage.is_in(self))
    }
}
