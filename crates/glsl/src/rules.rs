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

    // Declarations and linking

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
