//! What layout qualifiers, attributes and pragmas say about a stage as a whole.

use std::collections::BTreeMap;

use super::SpirvExecutionMode;

/// The settings of a stage.
#[derive(Debug, Clone, Default)]
pub struct Modes {
    /// `local_size_x`, `local_size_y` and `local_size_z`. One that is not given is 1.
    pub local_size: [Option<u32>; 3],
    /// `local_size_x_id` and its kin.
    pub local_size_id: [Option<u32>; 3],
    /// `shading_rate_xQCOM` and its kin.
    pub tile_shading_rate: [Option<u32>; 3],
    /// `invocations`
    pub invocations: Option<u32>,
    /// `vertices` or `max_vertices`
    pub vertices: Option<u32>,
    /// `max_primitives`
    pub primitives: Option<u32>,
    /// `num_views`
    pub views: Option<u32>,
    /// The primitive that comes in.
    pub input_primitive: Option<Primitive>,
    /// The primitive that goes out.
    pub output_primitive: Option<Primitive>,
    /// The spacing of tessellation.
    pub spacing: Option<Spacing>,
    /// The winding of tessellation.
    pub order: Option<VertexOrder>,
    /// The layout of `gl_FragDepth`.
    pub depth: Option<DepthLayout>,
    /// The layout of `gl_FragStencilRefARB`.
    pub stencil: Option<StencilLayout>,
    /// The ordering of the fragment shader's critical section.
    pub interlock: Option<Interlock>,
    /// A bit for each of [`BLEND_EQUATIONS`].
    pub blend_equations: u32,
    /// The settings without a value.
    pub flags: ModeFlags,
    /// The transform feedback buffers, by number. Linking gives each a stride.
    pub feedback_buffers: BTreeMap<u32, FeedbackBuffer>,
    /// The `spirv_execution_mode` declarations.
    pub spirv_modes: Vec<SpirvExecutionMode>,
}

/// What is known of a transform feedback buffer.
#[derive(Debug, Clone, Copy, Default)]
pub struct FeedbackBuffer {
    /// `xfb_stride`
    pub stride: Option<u32>,
    /// Where its last output ends.
    pub end: u32,
    /// The bytes of its widest component.
    pub alignment: u32,
    /// The largest stride that the resource limits allow.
    pub largest_stride: Option<u32>,
}

/// What may follow `blend_support_`, separated by spaces.
pub const BLEND_EQUATIONS: &str = "multiply screen overlay darken lighten colordodge colorburn \
    hardlight softlight difference exclusion hsl_hue hsl_saturation hsl_color hsl_luminosity \
    all_equations";

bitflags::bitflags! {
    /// The settings of a stage that are either on or off.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct ModeFlags: u64 {
        /// `pixel_center_integer`
        const PIXEL_CENTER_INTEGER = 1 << 0;
        /// `origin_upper_left`
        const ORIGIN_UPPER_LEFT = 1 << 1;
        /// `point_mode`
        const POINT_MODE = 1 << 2;
        /// `early_fragment_tests`
        const EARLY_FRAGMENT_TESTS = 1 << 3;
        /// `early_and_late_fragment_tests_amd`
        const EARLY_AND_LATE_FRAGMENT_TESTS = 1 << 4;
        /// `post_depth_coverage`
        const POST_DEPTH_COVERAGE = 1 << 5;
        /// `non_coherent_color_attachment_readEXT`
        const NON_COHERENT_COLOR_READ = 1 << 6;
        /// `non_coherent_depth_attachment_readEXT`
        const NON_COHERENT_DEPTH_READ = 1 << 7;
        /// `non_coherent_stencil_attachment_readEXT`
        const NON_COHERENT_STENCIL_READ = 1 << 8;
        /// `non_coherent_attachment_readQCOM`
        const NON_COHERENT_TILE_READ = 1 << 9;
        /// `override_coverage`
        const OVERRIDE_COVERAGE = 1 << 10;
        /// `passthrough`
        const PASSTHROUGH = 1 << 11;
        /// `derivative_group_quadsKHR`
        const DERIVATIVE_GROUP_QUADS = 1 << 12;
        /// `derivative_group_linearKHR`
        const DERIVATIVE_GROUP_LINEAR = 1 << 13;
        /// `primitive_culling`
        const PRIMITIVE_CULLING = 1 << 14;
        /// `quad_derivatives`
        const QUAD_DERIVATIVES = 1 << 15;
        /// `full_quads`
        const FULL_QUADS = 1 << 16;
        /// `[[subgroup_uniform_control_flow]]`
        const SUBGROUP_UNIFORM_CONTROL_FLOW = 1 << 17;
        /// `[[maximally_reconverges]]`
        const MAXIMALLY_RECONVERGES = 1 << 18;
        /// `xfb_*`
        const TRANSFORM_FEEDBACK = 1 << 19;
        /// `#pragma use_storage_buffer`
        const USE_STORAGE_BUFFER = 1 << 20;
        /// `#pragma use_vulkan_memory_model`
        const USE_VULKAN_MEMORY_MODEL = 1 << 21;
        /// `#pragma use_variable_pointers`
        const USE_VARIABLE_POINTERS = 1 << 22;
        /// `#pragma use_replicated_composites`
        const USE_REPLICATED_COMPOSITES = 1 << 23;
        /// `#pragma shader_64bit_indexing`
        const INDEXING_64BIT = 1 << 24;
        /// `#pragma STDGL invariant(all)`
        const INVARIANT_ALL = 1 << 25;
        /// `#pragma glslang_binary_double_output`
        const BINARY_DOUBLE_OUTPUT = 1 << 26;
        /// `#pragma promote_uint32_indices`
        const PROMOTE_UINT32_INDICES = 1 << 27;
    }
}

/// A kind of primitive.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Primitive {
    /// `points`
    Points,
    /// `lines`
    Lines,
    /// `lines_adjacency`
    LinesAdjacency,
    /// `line_strip`
    LineStrip,
    /// `triangles`
    Triangles,
    /// `triangles_adjacency`
    TrianglesAdjacency,
    /// `triangle_strip`
    TriangleStrip,
    /// `quads`
    Quads,
    /// `isolines`
    Isolines,
}

impl Primitive {
    /// How many vertices one such input has. It is 0 for what cannot come in.
    pub const fn vertices(self) -> u32 {
        match self {
            Self::Points => 1,
            Self::Lines => 2,
            Self::Triangles => 3,
            Self::LinesAdjacency => 4,
            Self::TrianglesAdjacency => 6,
            _ => 0,
        }
    }

    /// How GLSL spells it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Points => "points",
            Self::Lines => "lines",
            Self::LinesAdjacency => "lines_adjacency",
            Self::LineStrip => "line_strip",
            Self::Triangles => "triangles",
            Self::TrianglesAdjacency => "triangles_adjacency",
            Self::TriangleStrip => "triangle_strip",
            Self::Quads => "quads",
            Self::Isolines => "isolines",
        }
    }
}

/// How tessellation spaces its vertices.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Spacing {
    /// `equal_spacing`
    Equal,
    /// `fractional_even_spacing`
    FractionalEven,
    /// `fractional_odd_spacing`
    FractionalOdd,
}

impl Spacing {
    /// How GLSL spells it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Equal => "equal_spacing",
            Self::FractionalEven => "fractional_even_spacing",
            Self::FractionalOdd => "fractional_odd_spacing",
        }
    }
}

/// How tessellation winds its triangles.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum VertexOrder {
    /// `cw`
    Clockwise,
    /// `ccw`
    CounterClockwise,
}

impl VertexOrder {
    /// How GLSL spells it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Clockwise => "cw",
            Self::CounterClockwise => "ccw",
        }
    }
}

/// How a shader promises to change the depth.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum DepthLayout {
    /// `depth_any`
    Any,
    /// `depth_greater`
    Greater,
    /// `depth_less`
    Less,
    /// `depth_unchanged`
    Unchanged,
}

impl DepthLayout {
    /// How GLSL spells it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Any => "depth_any",
            Self::Greater => "depth_greater",
            Self::Less => "depth_less",
            Self::Unchanged => "depth_unchanged",
        }
    }
}

/// How a shader promises to change the stencil reference.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum StencilLayout {
    /// `stencil_ref_unchanged_front_amd`
    UnchangedFront,
    /// `stencil_ref_greater_front_amd`
    GreaterFront,
    /// `stencil_ref_less_front_amd`
    LessFront,
    /// `stencil_ref_unchanged_back_amd`
    UnchangedBack,
    /// `stencil_ref_greater_back_amd`
    GreaterBack,
    /// `stencil_ref_less_back_amd`
    LessBack,
}

impl StencilLayout {
    /// How GLSL spells it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::UnchangedFront => "stencil_ref_unchanged_front_amd",
            Self::GreaterFront => "stencil_ref_greater_front_amd",
            Self::LessFront => "stencil_ref_less_front_amd",
            Self::UnchangedBack => "stencil_ref_unchanged_back_amd",
            Self::GreaterBack => "stencil_ref_greater_back_amd",
            Self::LessBack => "stencil_ref_less_back_amd",
        }
    }
}

/// How critical sections of fragment shaders are ordered.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Interlock {
    /// `pixel_interlock_ordered`
    PixelOrdered,
    /// `pixel_interlock_unordered`
    PixelUnordered,
    /// `sample_interlock_ordered`
    SampleOrdered,
    /// `sample_interlock_unordered`
    SampleUnordered,
    /// `shading_rate_interlock_ordered`
    ShadingRateOrdered,
    /// `shading_rate_interlock_unordered`
    ShadingRateUnordered,
}

impl Interlock {
    /// How GLSL spells it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::PixelOrdered => "pixel_interlock_ordered",
            Self::PixelUnordered => "pixel_interlock_unordered",
            Self::SampleOrdered => "sample_interlock_ordered",
            Self::SampleUnordered => "sample_interlock_unordered",
            Self::ShadingRateOrdered => "shading_rate_interlock_ordered",
            Self::ShadingRateUnordered => "shading_rate_interlock_unordered",
        }
    }
}
