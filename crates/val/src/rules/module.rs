//! Rules on entry points, decorations, layouts, interfaces and built-ins.

spirula_base::rules! {
    /// The addressing or memory model does not suit the capabilities or the environment.
    ///
    /// The `VulkanMemoryModel` capability goes with the `Vulkan` memory model, which replaces the
    /// `Coherent` and `Volatile` decorations with operands of each access. Vulkan takes `Logical` or
    /// `PhysicalStorageBuffer64` addressing. OpenCL takes `Physical32` or `Physical64` addressing and
    /// the `OpenCL` memory model.
    MEMORY_MODEL = "memory-model";

    /// An entry point is missing, ambiguous, or names an unsuitable function.
    ///
    /// A module needs an entry point unless it declares `Linkage`. Two entry points of one execution
    /// model need different names. The function returns `void`, is never called, and has no
    /// parameters unless it is a kernel.
    ENTRY_POINT = "entry-point";

    /// An execution mode is missing, repeated, or wrong for its entry point.
    ///
    /// Most modes belong to certain execution models, and some exclude each other. A fragment shader
    /// needs an origin, a geometry shader an input and an output primitive, and a `MeshEXT` shader an
    /// output primitive and its numbers of vertices and primitives. Modes with id operands are set by
    /// `OpExecutionModeId`, and all others by `OpExecutionMode`.
    EXECUTION_MODE = "execution-mode";

    /// The size of the workgroup is missing or unusable.
    ///
    /// Under Vulkan, compute, task and mesh shaders give it with `LocalSize`, `LocalSizeId` or a
    /// constant that is decorated as the `WorkgroupSize` built-in, which overrides the modes. No
    /// dimension may be 0. Derivatives in quads need an even width and height, and linear derivatives
    /// a multiple of four invocations.
    WORKGROUP_SIZE = "workgroup-size";

    /// A function that a shader reaches calls itself, directly or through others.
    ///
    /// Shaders have no call stack, so a cycle of calls is forbidden even if it would never run.
    /// Rewrite it as a loop, with an array as the stack if one is needed.
    RECURSION = "recursion";

    /// A function or variable is imported or exported in the wrong way.
    ///
    /// A function without a body must have `LinkageAttributes` with `Import`, and one with a body must
    /// not. An imported variable has no initializer, and an entry point has no linkage at all.
    LINKAGE = "linkage";

    /// The interface of an `OpEntryPoint` lists too little or too much.
    ///
    /// Up to SPIR-V 1.3 it lists the `Input` and `Output` variables that the entry point's functions
    /// use, and no other kind. From 1.4 on it lists every global variable that they use, once. Of some
    /// storage classes, such as `PushConstant` and `HitAttributeKHR`, it may have only one variable.
    INTERFACE_LIST = "interface-list";

    /// A variable's type or decorations do not suit the interface of its stage.
    ///
    /// Inputs and outputs cannot hold physical pointers, or floats of 8 bits or of `BFloat16KHR`. The
    /// outputs of a mesh shader are arrays, and so are `PerVertexKHR` inputs. Blocks in workgroup
    /// memory overlay each other, so they cannot be mixed with plain variables, and several of them
    /// must all be `Aliased`.
    INTERFACE_VARIABLE = "interface-variable";

    /// A stage uses a storage class that it does not have.
    ///
    /// Under Vulkan, only compute, task and mesh shaders have `Workgroup` memory, and compute and ray
    /// tracing shaders have no `Output`. Ray payloads, hit attributes, callable data and task payloads
    /// each belong to a few stages. What counts is every function that the entry point can reach.
    STAGE_STORAGE_CLASS = "stage-storage-class";

    /// A decoration is on something that it cannot describe.
    ///
    /// Each decoration has its kind of target: `Block` a struct type, `ArrayStride` an array or pointer
    /// type, `RowMajor` a member, `Binding` a variable, and so on. Under Vulkan, many also need a
    /// variable of certain storage classes.
    DECORATION_TARGET = "decoration-target";

    /// A decoration has a wrong operand, or is written with the wrong instruction.
    ///
    /// Decorations with id operands need `OpDecorateId`, and those ids must be defined before the
    /// target. A member's index must exist in its struct. Vulkan has no `GLSLShared` or `GLSLPacked`,
    /// and rounds only to nearest even or toward zero.
    DECORATION_OPERAND = "decoration-operand";

    /// An id or a member has the same decoration twice, or two that exclude each other.
    ///
    /// Examples are `Block` with `BufferBlock`, `RowMajor` with `ColMajor`, and `Restrict` with
    /// `Aliased`. Remove one of the two.
    DECORATION_CONFLICT = "decoration-conflict";

    /// A resource lacks a decoration that the API needs to bind it.
    ///
    /// Under Vulkan, every buffer, image and sampler has a `DescriptorSet` and a `Binding`, and the
    /// struct of a buffer or of push constants is a `Block`. Under OpenGL, buffers have a `Binding`.
    RESOURCE_DECORATION = "resource-decoration";

    /// A block is put together in a way that is not allowed.
    ///
    /// A `Block` or `BufferBlock` cannot hold another one, and an array of them has no `ArrayStride`,
    /// as each element is a buffer of its own. If one member of a struct is a built-in then all must
    /// be, and that struct cannot be a member of another.
    BLOCK_STRUCTURE = "block-structure";

    /// A type lacks the layout that its storage class needs, or has one where none is allowed.
    ///
    /// In buffers and push constants, every member has an `Offset`, every array an `ArrayStride`, and
    /// every matrix a `MatrixStride` and `RowMajor` or `ColMajor`. Under Vulkan, types in workgroup
    /// memory have no such decorations, and from SPIR-V 1.5 on nor do private and local ones: declare
    /// the type a second time without them, and convert with `OpCopyLogical`.
    EXPLICIT_LAYOUT = "explicit-layout";

    /// An offset or a stride breaks the alignment rules, or makes members overlap.
    ///
    /// Storage buffers and push constants follow std430, and uniform buffers std140, which rounds the
    /// alignment of arrays, matrices and structs up to 16. From Vulkan 1.1 on, a vector only needs the
    /// alignment of its components, unless it would straddle 16 bytes. If the device has looser rules,
    /// pass `--scalar-block-layout`, `--uniform-buffer-standard-layout` or `--relax-block-layout`.
    BLOCK_LAYOUT = "block-layout";

    /// An input or output has no `Location`, or has one in the wrong place.
    ///
    /// Under Vulkan, either the variable has a location or, if it is a block, each of its members has
    /// one; never both. Built-ins have none. `Index` is only for the outputs of a fragment shader.
    LOCATION = "location";

    /// Two inputs, or two outputs, claim the same component of a location.
    ///
    /// A location holds four 32-bit components. Arrays take a location for each element, matrices one
    /// for each column, and 64-bit vectors of three or four components take two.
    LOCATION_OVERLAP = "location-overlap";

    /// A `Component` decoration does not fit its type.
    ///
    /// It is for scalars, vectors and arrays of them, which must end within the four components of a
    /// location. A 64-bit value takes two components, and starts at 0 or 2.
    COMPONENT = "component";

    /// An interpolation decoration is missing or misplaced.
    ///
    /// Integers and doubles cannot be interpolated, so such inputs of a fragment shader are `Flat`.
    /// Vertex inputs and fragment outputs are never interpolated, and take no such decoration. Inputs
    /// that share a location must be interpolated alike.
    INTERPOLATION = "interpolation";

    /// The outputs that transform feedback captures do not make up a valid buffer.
    ///
    /// An output with an `Offset` has or inherits an `XfbBuffer` and an `XfbStride`, is made of 32- or
    /// 64-bit components, and is aligned to them. The outputs of one buffer agree on its stride and its
    /// stream, and do not overlap.
    TRANSFORM_FEEDBACK = "transform-feedback";

    /// A built-in has the wrong type.
    ///
    /// Vulkan fixes the type of each built-in. Where a tessellation, geometry or mesh shader sees many
    /// vertices or primitives, the variable is an array of that type, or of a block with such a member.
    /// The arrays of a mesh shader's primitives are as long as its `OutputPrimitivesEXT`.
    BUILTIN_TYPE = "builtin-type";

    /// A built-in is in the wrong storage class.
    ///
    /// Most built-ins are only an `Input` or only an `Output`. For some the stage decides: `Layer` is
    /// an output of a geometry shader, and an input of a fragment shader.
    BUILTIN_STORAGE_CLASS = "builtin-storage-class";

    /// A stage uses a built-in that it does not have.
    ///
    /// Vulkan lists the execution models of each built-in. What counts is every function that an entry
    /// point can reach, so a function that several stages share may use only what they all have.
    BUILTIN_EXECUTION_MODEL = "builtin-execution-model";

    /// A built-in is declared twice, or without something that must go with it.
    ///
    /// `FragDepth` needs the `DepthReplacing` mode, the tessellation levels need `Patch`, and the
    /// per-primitive outputs of a mesh shader need `PerPrimitiveEXT`. Some built-ins need a capability
    /// in some stages, and in ray tracing those that can change during a call must be volatile.
    BUILTIN_DECLARATION = "builtin-declaration";
}
