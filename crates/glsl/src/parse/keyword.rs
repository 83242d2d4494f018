//! Which words are keywords, by version and extension.

use crate::language::Extension::{self, *};
use crate::language::{Dialect, Gate};
use crate::syntax::{Generic, Word};
use crate::tree::{Jump, SpirvOperandForm};
use crate::types::{Scalar, Type, TypeId};

/// What a keyword means to the parser. Its wide tag lets it be copied as one word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum Keyword {
    Type(TypeId),
    Generic(Generic),
    Qualifier(Word),
    Bool(bool),
    Jump(Jump),
    Struct,
    Layout,
    Precision,
    If,
    Else,
    Switch,
    Case,
    Default,
    For,
    While,
    Do,
    Return,
    SpirvInstruction,
    SpirvType,
    SpirvStorageClass,
    SpirvDecorate(SpirvOperandForm),
    SpirvExecutionMode(SpirvOperandForm),
    /// A word that is reserved, and has no meaning.
    Reserved,
}

/// A keyword before its type is interned.
#[derive(Debug, Clone, Copy)]
pub enum Meaning {
    Keyword(Keyword),
    Type(Type),
}

/// Where a word is a keyword. Elsewhere it is reserved or a plain name.
#[derive(Debug, Clone, Copy)]
pub struct Status {
    pub gate: Gate,
    /// The desktop and the ES version from which a closed gate makes the word an error.
    pub reserved: (u16, u16),
}

pub(super) const NEVER: u16 = Gate::NEVER;
pub(super) const ALWAYS: Status = free(Gate::ALWAYS);

/// A plain name while `gate` is closed.
pub(super) const fn free(gate: Gate) -> Status {
    Status { gate, reserved: (NEVER, NEVER) }
}

/// An error while `gate` is closed.
pub(super) const fn reserved(gate: Gate) -> Status {
    Status { gate, reserved: (0, 0) }
}

/// While `gate` is closed, an error from ESSL 3.00 on and else a plain name.
pub(super) const fn reserved_in_es(gate: Gate) -> Status {
    Status { gate, reserved: (NEVER, 300) }
}

/// A keyword only while one of `extensions` is on.
pub(super) const fn with(extensions: &'static [Extension]) -> Status {
    free(Gate::extension(0, 0, extensions))
}

/// The keyword that `text` is in some dialect.
pub fn find(text: &str) -> Option<(Meaning, Status)> {
    let keyword = statement_keyword(text)
        .or_else(|| qualifier(text).map(|(word, status)| (Keyword::Qualifier(word), status)))
        .or_else(|| generic(text).map(|(generic, status)| (Keyword::Generic(generic), status)))
        .or_else(|| reserved_word(text).map(|status| (Keyword::Reserved, status)));
    match keyword {
        Some((keyword, status)) => Some((Meaning::Keyword(keyword), status)),
        None => super::type_name::find(text).map(|(ty, status)| (Meaning::Type(ty), status)),
    }
}

/// What would make `text` a keyword, worded to follow it.
pub fn requirement(text: &str, dialect: Dialect) -> Option<String> {
    match find(text)? {
        (Meaning::Keyword(Keyword::Reserved), _) => None,
        (_, status) => Some(status.gate.requirement(dialect)),
    }
}

fn statement_keyword(text: &str) -> Option<(Keyword, Status)> {
    use Keyword as K;
    use SpirvOperandForm::{Id, Literal, String};
    const LAYOUT: Gate = Gate::since(140, 300).or_desktop(
        0,
        &[ARB_shading_language_420pack, ARB_explicit_attrib_location, ARB_uniform_buffer_object],
    );
    const INTRINSICS: Status = with(&[EXT_spirv_intrinsics]);
    Some(match text {
        "if" => (K::If, ALWAYS),
        "else" => (K::Else, ALWAYS),
        "for" => (K::For, ALWAYS),
        "while" => (K::While, ALWAYS),
        "do" => (K::Do, ALWAYS),
        "return" => (K::Return, ALWAYS),
        "struct" => (K::Struct, ALWAYS),
        "case" => (K::Case, ALWAYS),
        "true" => (K::Bool(true), ALWAYS),
        "false" => (K::Bool(false), ALWAYS),
        "break" => (K::Jump(Jump::Break), ALWAYS),
        "continue" => (K::Jump(Jump::Continue), ALWAYS),
        "discard" => (K::Jump(Jump::Discard), ALWAYS),
        "switch" => (K::Switch, reserved(Gate::since(130, 300))),
        "default" => (K::Default, reserved(Gate::since(130, 300))),
        "layout" => (K::Layout, free(LAYOUT)),
        "precision" => (K::Precision, free(Gate::since(130, 0))),
        "demote" => (K::Jump(Jump::Demote), with(&[EXT_demote_to_helper_invocation])),
        "terminateInvocation" => {
            (K::Jump(Jump::TerminateInvocation), with(&[EXT_terminate_invocation]))
        }
        "terminateRayEXT" => (K::Jump(Jump::TerminateRay), with(&[EXT_ray_tracing])),
        "ignoreIntersectionEXT" => (K::Jump(Jump::IgnoreIntersection), with(&[EXT_ray_tracing])),
        "spirv_instruction" => (K::SpirvInstruction, INTRINSICS),
        "spirv_type" => (K::SpirvType, INTRINSICS),
        "spirv_storage_class" => (K::SpirvStorageClass, INTRINSICS),
        "spirv_decorate" => (K::SpirvDecorate(Literal), INTRINSICS),
        "spirv_decorate_id" => (K::SpirvDecorate(Id), INTRINSICS),
        "spirv_decorate_string" => (K::SpirvDecorate(String), INTRINSICS),
        "spirv_execution_mode" => (K::SpirvExecutionMode(Literal), INTRINSICS),
        "spirv_execution_mode_id" => (K::SpirvExecutionMode(Id), INTRINSICS),
        _ => return None,
    })
}

fn qualifier(text: &str) -> Option<(Word, Status)> {
    use Word::*;
    const MEMORY: Gate = Gate::since(420, 310).or_desktop(130, &[ARB_shader_image_load_store]);
    const PRECISION: Status = free(Gate::since(130, 0));
    const PATCH: Gate = Gate::since(400, 320)
        .or_desktop(0, &[ARB_tessellation_shader])
        .or_es(0, &[EXT_tessellation_shader, OES_tessellation_shader]);
    const SAMPLE: Gate = Gate::since(400, 320)
        .or_desktop(0, &[ARB_gpu_shader5, NV_gpu_shader5])
        .or_es(0, &[OES_shader_multisample_interpolation]);
    const PRECISE: Gate = Gate::since(400, 320)
        .or_desktop(150, &[ARB_gpu_shader5, NV_gpu_shader5])
        .or_es(0, &[EXT_gpu_shader5, OES_gpu_shader5]);
    const NO_PERSPECTIVE: Gate =
        Gate::desktop(130).or_es(0, &[NV_shader_noperspective_interpolation]);
    const BUFFER: Gate = Gate::since(430, 310).or_desktop(0, &[ARB_shader_storage_buffer_object]);
    const RAYS: Status = with(&[EXT_ray_tracing, EXT_ray_query]);
    const RAYS_NV: Status = with(&[NV_ray_tracing]);
    Some(match text {
        "const" => (Const, ALWAYS),
        "in" => (In, ALWAYS),
        "out" => (Out, ALWAYS),
        "inout" => (InOut, ALWAYS),
        "uniform" => (Uniform, ALWAYS),
        "attribute" => (Attribute, reserved(Gate::ALWAYS.before(NEVER, 300))),
        "varying" => (Varying, reserved(Gate::ALWAYS.before(NEVER, 300))),
        "buffer" => (Buffer, free(BUFFER)),
        "shared" => (Shared, free(Gate::since(140, 300))),
        "centroid" => (Centroid, free(Gate::since(120, 300))),
        "patch" => (Patch, reserved_in_es(PATCH)),
        "sample" => (Sample, reserved_in_es(SAMPLE)),
        "smooth" => (Smooth, free(Gate::since(130, 300))),
        "flat" => (Flat, Status { gate: Gate::since(130, 300), reserved: (NEVER, 0) }),
        "noperspective" => (NoPerspective, reserved_in_es(NO_PERSPECTIVE)),
        "invariant" => (Invariant, free(Gate::since(120, 0))),
        "precise" => (Precise, Status { gate: PRECISE, reserved: (NEVER, 310) }),
        "lowp" => (LowPrecision, PRECISION),
        "mediump" => (MediumPrecision, PRECISION),
        "highp" => (HighPrecision, PRECISION),
        "coherent" => (Coherent, reserved_in_es(MEMORY)),
        "devicecoherent" => (DeviceCoherent, reserved_in_es(MEMORY)),
        "queuefamilycoherent" => (QueueFamilyCoherent, reserved_in_es(MEMORY)),
        "workgroupcoherent" => (WorkgroupCoherent, reserved_in_es(MEMORY)),
        "subgroupcoherent" => (SubgroupCoherent, reserved_in_es(MEMORY)),
        "shadercallcoherent" => (ShaderCallCoherent, reserved_in_es(MEMORY)),
        "nonprivate" => (NonPrivate, reserved_in_es(MEMORY)),
        "restrict" => (Restrict, reserved_in_es(MEMORY)),
        "readonly" => (ReadOnly, reserved_in_es(MEMORY)),
        "writeonly" => (WriteOnly, reserved_in_es(MEMORY)),
        "volatile" => (Volatile, reserved(MEMORY)),
        "nontemporal" => (NonTemporal, with(&[EXT_nontemporal_keyword])),
        "subroutine" => (Subroutine, reserved_in_es(Gate::desktop(400))),
        "nonuniformEXT" => (NonUniform, with(&[EXT_nonuniform_qualifier])),
        "__explicitInterpAMD" => {
            (ExplicitInterpolation, with(&[AMD_shader_explicit_vertex_parameter]))
        }
        "pervertexNV" => (PerVertexNv, with(&[NV_fragment_shader_barycentric])),
        "pervertexEXT" => (PerVertexExt, with(&[EXT_fragment_shader_barycentric])),
        "perprimitiveNV" => (PerPrimitiveNv, with(&[NV_mesh_shader])),
        "perviewNV" => (PerViewNv, with(&[NV_mesh_shader])),
        "taskNV" => (TaskNv, with(&[NV_mesh_shader])),
        "perprimitiveEXT" => (PerPrimitiveExt, with(&[EXT_mesh_shader])),
        "taskPayloadSharedEXT" => (TaskPayloadShared, with(&[EXT_mesh_shader])),
        "rayPayloadNV" => (RayPayloadNv, RAYS_NV),
        "rayPayloadInNV" => (RayPayloadInNv, RAYS_NV),
        "hitAttributeNV" => (HitAttributeNv, RAYS_NV),
        "callableDataNV" => (CallableDataNv, RAYS_NV),
        "callableDataInNV" => (CallableDataInNv, RAYS_NV),
        "rayPayloadEXT" => (RayPayloadExt, RAYS),
        "rayPayloadInEXT" => (RayPayloadInExt, RAYS),
        "hitAttributeEXT" => (HitAttributeExt, RAYS),
        "callableDataEXT" => (CallableDataExt, RAYS),
        "callableDataInEXT" => (CallableDataInExt, RAYS),
        "hitObjectAttributeNV" => (HitObjectAttributeNv, with(&[NV_shader_invocation_reorder])),
        "hitObjectAttributeEXT" => (HitObjectAttributeExt, with(&[EXT_shader_invocation_reorder])),
        "tileImageEXT" => (TileImage, ALWAYS),
        "resourceheap" => (ResourceHeap, with(&[EXT_structured_descriptor_heap])),
        "samplerheap" => (SamplerHeap, with(&[EXT_structured_descriptor_heap])),
        "spirv_by_reference" => (SpirvByReference, with(&[EXT_spirv_intrinsics])),
        "spirv_literal" => (SpirvLiteral, with(&[EXT_spirv_intrinsics])),
        _ => return None,
    })
}

fn generic(text: &str) -> Option<(Generic, Status)> {
    use Generic::*;
    Some(match text {
        "coopmat" => (CooperativeMatrix, with(&[KHR_cooperative_matrix])),
        "fcoopmatNV" => (CooperativeMatrixNv(Scalar::Float), with(&[NV_cooperative_matrix])),
        "icoopmatNV" => (CooperativeMatrixNv(Scalar::Int), with(&[NV_integer_cooperative_matrix])),
        "ucoopmatNV" => (CooperativeMatrixNv(Scalar::Uint), with(&[NV_integer_cooperative_matrix])),
        "coopvecNV" => (CooperativeVector, with(&[NV_cooperative_vector])),
        "vector" => (LongVector, with(&[EXT_long_vector])),
        "tensorARM" => (Tensor, with(&[ARM_tensors])),
        "tensorLayoutNV" => (TensorLayout, with(&[NV_cooperative_matrix2])),
        "tensorViewNV" => (TensorView, with(&[NV_cooperative_matrix2])),
        _ => return None,
    })
}

fn reserved_word(text: &str) -> Option<Status> {
    let from = |desktop, es| Status { gate: Gate::CLOSED, reserved: (desktop, es) };
    Some(match text {
        "common" | "partition" | "active" | "asm" | "class" | "union" | "enum" | "typedef"
        | "template" | "this" | "goto" | "inline" | "noinline" | "public" | "static" | "extern"
        | "external" | "interface" | "long" | "short" | "half" | "fixed" | "unsigned" | "input"
        | "output" | "hvec2" | "hvec3" | "hvec4" | "fvec2" | "fvec3" | "fvec4"
        | "sampler3DRect" | "filter" | "sizeof" | "cast" | "namespace" | "using" => from(0, 0),
        "resource" => from(420, 300),
        "superp" => from(130, 0),
        // Where it is not reserved, it is a layout qualifier and so a plain name.
        "packed" => Status { gate: Gate::since(140, 300), reserved: (0, 0) },
        _ => return None,
    })
}
