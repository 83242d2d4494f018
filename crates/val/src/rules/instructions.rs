//! Rules on memory, images, synchronization, and the instructions of particular stages and devices.

spirula_base::rules! {
    /// A variable is declared in a storage class that it cannot have.
    ///
    /// Its storage class is that of its pointer type. It is `Function` exactly when the variable is
    /// in a function, and never `Generic` or `PhysicalStorageBuffer`.
    VARIABLE_STORAGE = "variable-storage";

    /// A variable holds a type that its storage class cannot hold.
    ///
    /// Booleans and cooperative matrices have no layout, so they stay out of memory that the host
    /// sees. Under Vulkan, buffers and push constants are structs, `UniformConstant` holds only
    /// handles such as images, and runtime arrays end a buffer or are arrays of descriptors.
    VARIABLE_TYPE = "variable-type";

    /// A variable has an initializer that it cannot have.
    ///
    /// An initializer is a constant or a global variable, of the variable's type. Under Vulkan, only
    /// `Output`, `Private`, `Function` and `Workgroup` variables have one, the last only a null.
    VARIABLE_INITIALIZER = "variable-initializer";

    /// Memory is written that can only be read, or read that can only be written.
    ///
    /// Inputs, push constants, uniform blocks, shader records and handles are read-only. Only an
    /// intersection shader writes hit attributes. A mesh shader cannot read its outputs back.
    ACCESS_DIRECTION = "access-direction";

    /// A pointer points into a storage class that the instruction cannot use.
    ///
    /// Atomics, cooperative loads, pointer comparisons and ray payloads each work on some kinds of
    /// memory only. An access chain stays in the storage class of its base.
    POINTER_STORAGE = "pointer-storage";

    /// The memory operands of an access are wrong or missing.
    ///
    /// Writes are made available and reads are made visible, both only together with
    /// `NonPrivatePointer`. An access through a `PhysicalStorageBuffer` pointer states its alignment:
    /// a power of two, and at least the size of the largest scalar that it moves.
    MEMORY_OPERANDS = "memory-operands";

    /// A logical pointer is treated as data.
    ///
    /// A logical pointer has no address: it is a variable, or a path into one. Choosing, storing,
    /// returning or comparing one needs `VariablePointersStorageBuffer` for `StorageBuffer`, or
    /// `VariablePointers` for `Workgroup`, and is impossible for other storage classes. Inline the
    /// code, or pass `--relax-logical-pointer` if a later step does.
    LOGICAL_POINTER = "logical-pointer";

    /// A variable pointer points to something that it may not point to.
    ///
    /// A pointer is variable if it was selected, loaded, returned, offset or is null. It cannot point
    /// to a matrix, into one, or to an array of blocks, and `OpArrayLength` does not take it. With
    /// only `VariablePointersStorageBuffer`, all its choices lie in one buffer.
    VARIABLE_POINTER = "variable-pointer";

    /// A pointer is offset or reinterpreted in a way that memory's layout does not define.
    ///
    /// `OpPtrAccessChain` steps by the `ArrayStride` of its base's type. The blocks of an array are
    /// separate resources, so no offset or other view of the memory leads from one to the next.
    POINTER_ARITHMETIC = "pointer-arithmetic";

    /// A descriptor is loaded from something that is neither a binding nor the right heap.
    ///
    /// Decorate its variable with `DescriptorSet` and `Binding`, or load samplers from the
    /// `SamplerHeapEXT` built-in and other descriptors from `ResourceHeapEXT`.
    DESCRIPTOR_SOURCE = "descriptor-source";

    /// An image type has parameters that do not go together, or that the environment lacks.
    ///
    /// Under Vulkan, an image is either sampled (1) or for storage (2), and its texels are 32-bit
    /// floats or 32- or 64-bit integers that agree with its format. Under OpenCL, its sampled type is
    /// void, and it has an access qualifier.
    IMAGE_TYPE = "image-type";

    /// An instruction cannot work on this kind of image.
    ///
    /// Each image instruction takes only some dimensions, and only sampled, storage or multisampled
    /// images. The message names the parameter of `OpTypeImage` that does not fit.
    UNSUITABLE_IMAGE = "unsuitable-image";

    /// An image operand does not go with the instruction, the image, or another operand.
    ///
    /// `Bias` is for implicit levels of detail, `Lod` and `Grad` for explicit ones, `Sample` for
    /// multisampled images, and `ConstOffsets` for gathers. At most one kind of offset is given, and
    /// none for a cube.
    IMAGE_OPERANDS = "image-operands";

    /// A texture for QCOM image processing lacks its decoration, or is put to another use.
    ///
    /// Weights come from a variable decorated `WeightTextureQCOM`, and matched blocks from one
    /// decorated `BlockMatchTextureQCOM`. Other image instructions cannot read those.
    IMAGE_PROCESSING = "image-processing";

    /// A scope is unknown, or is not one that the instruction or the environment allows.
    ///
    /// Group operations span a subgroup or a workgroup; under Vulkan, non-uniform ones span only a
    /// subgroup. Vulkan has no `CrossDevice` memory scope.
    SCOPE = "scope";

    /// Memory semantics contradict themselves or the instruction.
    ///
    /// They have at most one ordering. Loads only acquire and stores only release; `MakeAvailable`
    /// goes with a release and `MakeVisible` with an acquire. Under Vulkan, an ordering and the
    /// storage classes that it orders come together, and `SequentiallyConsistent` does not exist.
    MEMORY_SEMANTICS = "memory-semantics";

    /// An instruction needs an execution mode that an entry point which reaches it lacks.
    ///
    /// Outside fragment shaders, derivatives and implicit levels of detail need a derivative group.
    /// Interlocks need an interlock mode. A mesh shader emits no more than its modes declare.
    INSTRUCTION_NEEDS_MODE = "instruction-needs-mode";

    /// The sizes, scopes or uses of cooperative matrices, vectors or tensors do not fit.
    ///
    /// A product of M×K and K×N is M×N, all in one scope. Blocked layouts, reductions and conversions
    /// to arrays have sizes of their own, which the message gives.
    SHAPE_MISMATCH = "shape-mismatch";

    /// The operands of a tensor access contradict its direction or each other.
    ///
    /// Only a read has `OutOfBoundsValueARM` or `MakeElementVisibleARM`, and only a write has
    /// `MakeElementAvailableARM`. The last two need `NonPrivateElementARM`.
    TENSOR_OPERANDS = "tensor-operands";

    /// The instructions of a graph are out of order.
    ///
    /// A graph is `OpGraphARM`, its inputs, its operations, at least one output, and `OpGraphEndARM`.
    /// A module with the `GraphARM` capability has an `OpGraphEntryPointARM`, outside any graph.
    GRAPH_LAYOUT = "graph-layout";

    /// A graph's inputs, outputs or interface do not match its type.
    ///
    /// Each is a tensor or an array of tensors. An input is read, and an output set, at most once. An
    /// entry point lists one `UniformConstant` variable for each of them, in order.
    GRAPH_INTERFACE = "graph-interface";
}
