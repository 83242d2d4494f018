//! The kinds of mistake that the front end reports.

spirula_base::rules! {
    // Versions and syntax

    /// The `#version` line is not valid, or too old for the stage or the target.
    ///
    /// ESSL has versions 100, 300, 310 and 320, of which the last three are followed by `es`.
    /// Desktop GLSL has 110 to 150, 330, and 400 to 460. SPIR-V needs at least 310 es, 140 for
    /// Vulkan or 330 for OpenGL. Start the shader with a line such as `#version 450`.
    VERSION = "glsl-version";

    /// A feature is used that this version, profile, stage or API does not have.
    ///
    /// The message names the version or the extensions that would allow it. Raise the `#version`,
    /// or add a line such as `#extension GL_EXT_buffer_reference : require` before the first use.
    UNAVAILABLE = "glsl-unavailable";

    /// An `#extension` directive cannot be honoured, or asks for a warning at each use.
    ///
    /// An unknown extension is an error under `require`, and a warning otherwise. A shader can
    /// test for an extension with `#ifdef` and its name.
    EXTENSION = "glsl-extension";

    /// The text does not follow the grammar.
    ///
    /// The message says what was expected and what was found. Often the cause is a missing `;` or
    /// bracket just before, or a misspelled type.
    SYNTAX = "glsl-syntax";

    /// A name is used that the language keeps for itself.
    ///
    /// Some words are reserved for future use. So are names that start with `gl_`, and names with
    /// two underscores in a row. Choose another name.
    RESERVED = "glsl-reserved";

    /// The shader is larger or deeper than the compiler's own limits allow.
    ///
    /// The message names the limit. The limits lie far above what real shaders need, and keep
    /// time, memory and stack bounded on any input.
    LIMIT = "glsl-limit";

    // Names

    /// A name is used that is not declared here.
    ///
    /// A name is known from its declaration to the end of the enclosing block. A function must be
    /// declared, at least by a prototype, before its first call.
    UNDECLARED = "glsl-undeclared";

    /// A name is declared twice in one scope.
    ///
    /// Variables, structures, blocks and functions share one name space. Functions may share a
    /// name if their parameter types differ. Rename one of the two.
    REDEFINITION = "glsl-redefinition";

    // Expressions and statements

    /// A value has another type than its place demands.
    ///
    /// Implicit conversions only widen, such as `int` to `float`, and ESSL has none. Conditions
    /// must be `bool`, and indices integers. Convert the value with a constructor, such as
    /// `int(x)`.
    TYPE_MISMATCH = "glsl-type-mismatch";

    /// An operator does not apply to the types of its operands.
    ///
    /// Vectors must have the same length, and the shapes of a matrix product must agree. `%`, the
    /// shifts and the bit operators take integers, `&&`, `||` and `!` take `bool`, and `<` takes
    /// scalars. For vectors use functions such as `lessThan`, `not` and `mod`.
    OPERAND_TYPE = "glsl-operand-type";

    /// No function of this name takes these arguments, or several fit equally well.
    ///
    /// The notes list the overloads. Convert the arguments with constructors so that they match one
    /// exactly. A variable hides every function of its name.
    NO_OVERLOAD = "glsl-no-overload";

    /// An argument has qualifiers that its parameter lacks.
    ///
    /// A function must keep the promises made about an image or a reference. Give the parameter the
    /// same memory qualifiers, such as `readonly`, and the same format.
    ARGUMENT = "glsl-argument";

    /// The arguments of a constructor do not make its type.
    ///
    /// A vector or a matrix takes one scalar, or enough components with no argument left over. A
    /// structure or an array takes one argument for each member or element, of that type.
    CONSTRUCTOR = "glsl-constructor";

    /// A variable cannot have this initializer.
    ///
    /// Inputs, outputs and buffers take none. A list in braces needs one item for each element,
    /// member, column or component.
    INITIALIZER = "glsl-initializer";

    /// An expression must be constant here.
    ///
    /// Array sizes, `case` labels and the initializers of global constants may use only literals,
    /// `const` variables, and operators, constructors and most built-in functions on those.
    /// Specialization constants allow fewer operations: none on floats, and no built-in functions.
    NOT_CONSTANT = "glsl-not-constant";

    /// A size is out of range.
    ///
    /// An array needs at least one element. Leave the brackets empty to take the size from an
    /// initializer.
    SIZE = "glsl-size";

    /// The parameters between a type's angle brackets are not those that it takes.
    ///
    /// The message shows the pattern. Sizes must be constants or specialization constants.
    TYPE_PARAMETER = "glsl-type-parameter";

    /// A value cannot be indexed in this way.
    ///
    /// Only arrays, vectors and matrices take an index, and a constant one must be in range. An
    /// array without a size takes only constant indices, unless it ends a buffer or holds
    /// descriptors.
    INDEX = "glsl-index";

    /// A value has no member, component or method of this name.
    ///
    /// A swizzle has up to four letters from one of `xyzw`, `rgba` and `stpq`, within the vector's
    /// length. The only method is `length()`.
    FIELD = "glsl-field";

    /// Something is assigned to that cannot be written.
    ///
    /// Constants, uniforms, inputs, `readonly` buffers, handles and computed values cannot be
    /// assigned to, incremented, or passed for `out`. Copy the value to a local variable first.
    NOT_WRITABLE = "glsl-not-writable";

    /// Something is read that may only be written.
    ///
    /// Remove `writeonly` from its declaration, or keep the value in a local variable.
    NOT_READABLE = "glsl-not-readable";

    /// A precision is missing, or is given to a type that has none.
    ///
    /// In ESSL, `float` in fragment shaders and most sampler types have no default precision. State
    /// one in the declaration, or once for all with `precision mediump float;`. Only `float`,
    /// `int`, `uint`, their vectors and matrices, and opaque types take a precision.
    PRECISION = "glsl-precision";

    /// A function is declared in a way that the language forbids.
    ///
    /// All declarations with the same parameter types must agree in the result and in the
    /// parameters' qualifiers. The entry point takes no parameters and returns `void`.
    FUNCTION = "glsl-function";

    /// A `return` does not suit its function.
    ///
    /// A function that is not `void` must return a value of its type, and a `void` one must not.
    RETURN = "glsl-return";

    /// `break` or `continue` has nothing to leave.
    ///
    /// `break` must be inside a loop or a switch, and `continue` inside a loop.
    JUMP = "glsl-jump";

    /// The labels of a switch are misplaced or repeated.
    ///
    /// Labels stand directly in the body of their switch. The body starts with one, and ends with a
    /// statement such as `break;`. No two labels may be equal.
    SWITCH = "glsl-switch";

    /// An attribute in `[[...]]` does not apply here, or has a wrong argument.
    ///
    /// Loops take `unroll`, `dont_unroll` and the dependency and iteration hints. `if` and `switch`
    /// take `flatten` and `dont_flatten`. An attribute that does not apply is ignored.
    ATTRIBUTE = "glsl-attribute";

    /// A `spirv_` qualifier has an operand of the wrong kind, or stands in the wrong place.
    ///
    /// Numbers and literals must be known constants. The `_id` forms also take specialization
    /// constants, and `spirv_decorate_string` takes strings.
    INTRINSIC = "glsl-intrinsic";

    /// A loop or an index goes beyond the minimum that ESSL 1.00 guarantees.
    ///
    /// The resource limits say that the device has only that minimum. Loops must count from a
    /// constant to a constant by a constant, and indices may use only constants and such counters.
    MINIMAL_ES = "glsl-minimal-es";

    /// A local variable is read before anything is written to it.
    ///
    /// Its value is undefined, and often differs between devices. Give it an initializer. The
    /// warning looks only at the first use, so a variable that is written on just some paths
    /// passes.
    UNINITIALIZED = "glsl-uninitialized";

    /// A function can reach its end without returning its value.
    ///
    /// The caller then gets an undefined value. Add a `return` at the end.
    MISSING_RETURN = "glsl-missing-return";

    // Declarations and linking

    /// A qualifier is repeated, conflicts with another, or stands where it has no meaning.
    ///
    /// A declaration has at most one storage, one precision, one interpolation and one auxiliary
    /// qualifier. Storage qualifiers other than `const` are for global variables and parameters.
    QUALIFIER = "glsl-qualifier";

    /// A qualifier means nothing here in Vulkan, and the module leaves it out.
    ///
    /// `flat`, `noperspective`, `centroid` and `sample` are for inputs and outputs, and `set` for
    /// uniforms and buffers. Only OpenGL finds a uniform by its `location`.
    IGNORED_QUALIFIER = "glsl-ignored-qualifier";

    /// `attribute` or `varying` is used in a version that has deprecated it.
    ///
    /// From GLSL 1.30 on, write `in` for what a stage reads and `out` for what it writes. The
    /// core profile drops the old words in 4.20.
    DEPRECATED_QUALIFIER = "glsl-deprecated-qualifier";

    /// A variable's storage cannot hold its type.
    ///
    /// Samplers, images and other handles must be uniforms or input parameters. Under Vulkan's
    /// rules all other uniforms must be in blocks. A constant needs an initializer.
    STORAGE = "glsl-storage";

    /// An input or output has a type or a qualifier that its stage does not allow.
    ///
    /// No input or output is a `bool`. Integers and doubles reach a fragment shader only as
    /// `flat`. Geometry and tessellation shaders see an array, with an element for each vertex.
    INTERFACE = "glsl-interface";

    /// A layout qualifier is unknown, or does not apply to what it qualifies.
    ///
    /// Each layout qualifier belongs to certain storages and types: `binding` to resources,
    /// `std430` to blocks, a format to images of the same type of component, and so on.
    LAYOUT = "glsl-layout";

    /// The value of a layout qualifier is not a constant integer in its range.
    ///
    /// The message gives the range, and the resource limit that sets it. A specialization constant
    /// cannot be the value: for a workgroup's size, use `local_size_x_id`.
    LAYOUT_VALUE = "glsl-layout-value";

    /// A layout that describes the whole stage is misplaced, contradicted or missing.
    ///
    /// Primitives, vertex counts and workgroup sizes stand alone with `in` or `out`, as in
    /// `layout(triangles) in;`. They may be repeated, but not changed.
    STAGE_LAYOUT = "glsl-stage-layout";

    /// A location is missing, out of range, or taken twice.
    ///
    /// For SPIR-V, every input and output needs `layout(location = N)`. An array, a matrix or a
    /// structure takes several locations in a row, and so does a `dvec3` or a `dvec4`.
    LOCATION = "glsl-location";

    /// A resource's binding is missing, misplaced or out of range.
    ///
    /// For SPIR-V, every uniform block, buffer block, sampler and image needs
    /// `layout(binding = N)`. Push constants have none.
    BINDING = "glsl-binding";

    /// An `offset` or `align` puts a member or an atomic counter where it cannot lie.
    ///
    /// An offset must be a multiple of the member's alignment under the block's packing, and two
    /// members must not overlap. Under `std140` and `std430`, a `vec3` aligns to 16 bytes.
    OFFSET = "glsl-offset";

    /// The layout of transform feedback is inconsistent.
    ///
    /// Captured outputs must not overlap, must be aligned to their components, and must fit the
    /// buffer's stride. All declarations of one buffer must give the same stride.
    TRANSFORM_FEEDBACK = "glsl-transform-feedback";

    /// An array's declaration lacks a size, or has one that does not fit.
    ///
    /// Only the first size may be left out, and not in a parameter, a result or a structure.
    /// The size of a per-vertex array follows from the layout of the stage.
    ARRAY_DECLARATION = "glsl-array-declaration";

    /// A block has a storage or a qualifier that blocks cannot have.
    ///
    /// A block is `uniform`, `buffer`, `in`, `out`, or of a storage that an extension adds.
    /// Interpolation qualifiers and `invariant` go on its members.
    BLOCK = "glsl-block";

    /// A member of a structure or a block has a type or a qualifier that it cannot have there.
    ///
    /// A structure's members take only a precision. A block's members must agree with the block,
    /// and cannot be handles. Define a nested structure before the type that holds it.
    MEMBER = "glsl-member";

    /// A built-in variable or block is redeclared in a way that the language does not allow.
    ///
    /// A redeclaration comes before the first use. It may size an array, leave out members, or
    /// add the qualifiers that the specification lists for that variable, and change nothing else.
    BUILTIN_REDECLARATION = "glsl-builtin-redeclaration";

    /// A `#pragma` that the compiler knows is malformed or comes too late.
    ///
    /// `optimize` and `debug` take `(on)` or `(off)`, and the `use_` pragmas take nothing.
    /// Unknown pragmas are ignored.
    PRAGMA = "glsl-pragma";

    /// A stage has no function to start in, or more than one.
    ///
    /// Exactly one of a stage's files defines `void main()`.
    ENTRY_POINT = "glsl-entry-point";

    /// A function calls itself, directly or through others.
    ///
    /// Shaders have no call stack, so recursion is refused even if it never runs. Use a loop, with
    /// an array for the stack if need be.
    RECURSION = "glsl-recursion";

    /// A function is called, but only its prototype is given.
    ///
    /// Define it with exactly the parameter types of the prototype, or link the file that does.
    MISSING_BODY = "glsl-missing-body";

    /// Linked files or stages disagree about something that they share.
    ///
    /// Globals, uniforms and blocks of the same name must have the same type, qualifiers and
    /// layout, and each input must match the previous stage's output.
    LINK_MISMATCH = "glsl-link-mismatch";

    /// A stage uses things that exclude each other.
    ///
    /// A stage has at most one `push_constant` block, and one shader record. It uses either
    /// `gl_FragColor`, `gl_FragData` or outputs of its own, and not both `gl_ClipVertex` and
    /// `gl_ClipDistance`.
    EXCLUSIVE = "glsl-exclusive";

    // Built-in functions and variables

    /// An argument of a built-in function has the right type, but breaks another rule.
    ///
    /// Texel offsets, gathered components, cluster sizes and payload locations must be constants
    /// in a certain range. Atomic functions need memory in a buffer or `shared` storage, or an
    /// image of a single-component format. Interpolation functions need an input of the shader.
    BUILTIN_ARGUMENT = "glsl-builtin-argument";

    /// A built-in function or variable is used where it has no meaning.
    ///
    /// Tessellation barriers and fragment interlocks must stand in the entry point, outside all
    /// conditions and loops and before any `return`. `gl_WorkGroupSize`, and derivatives in a
    /// workgroup, must come after the layout that they depend on.
    BUILTIN_PLACEMENT = "glsl-builtin-placement";

    /// A built-in array is indexed beyond what the device's limits allow.
    ///
    /// Arrays such as `gl_ClipDistance` have no size of their own, but a constant such as
    /// `gl_MaxClipDistances` bounds them. Use a smaller index, or give other limits.
    BUILTIN_LIMIT = "glsl-builtin-limit";

    /// The memory semantics of an atomic function or a barrier contradict each other.
    ///
    /// An operation acquires, releases, does both, or is relaxed. It names storage classes exactly
    /// if it is not relaxed. A load cannot release and a store cannot acquire. Making writes
    /// available needs a release, and making them visible needs an acquire.
    MEMORY_SEMANTICS = "glsl-memory-semantics";
}
