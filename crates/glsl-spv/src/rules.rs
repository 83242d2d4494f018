//! The ways in which GLSL without mistakes can fail to become a module.

spirula_base::rules! {
    /// The stage of a shader is not known.
    ///
    /// The stage comes from `--stage`, or else from `#pragma shader_stage(fragment)`, or else from
    /// the file's suffix, as in `sky.frag` and `sky.frag.glsl`. All pragmas must name the same one.
    UNKNOWN_STAGE = "glsl-unknown-stage";

    /// The shader uses something that SPIR-V cannot express.
    ///
    /// GLSL allows a few things that a SPIR-V module has no form for, such as an array whose size
    /// is computed from specialization constants with floating-point arithmetic. The message names
    /// the construct. Rewrite it, or compute the value on the host.
    NO_SPIRV_FORM = "glsl-no-spirv-form";

    /// The module would pass one of SPIR-V's size limits.
    ///
    /// An instruction holds at most 65,535 words, which bounds the elements of a constant array,
    /// the members of a structure and the cases of a switch. A module has at most 4,194,302 ids and
    /// 256 MiB. Aggregates are compared part by part, which is limited too. Put large tables into a
    /// buffer, and compare them in a loop.
    MODULE_LIMIT = "glsl-module-limit";

    /// The compiler made a module that is not valid, and so wrote none.
    ///
    /// Every module is validated before it is written. The message is the validator's, placed at
    /// the source line that led to the instruction. Often the shader breaks a rule of the target
    /// environment that GLSL itself lacks, and the message says which. Otherwise this is a fault in
    /// spirula: please report it, with the shader.
    INVALID_MODULE = "glsl-invalid-module";
}
