//! The built-in constants: limits of the device, and names for the numbers that extensions use.

use spirula_glsl_pp::Name;

use crate::check::Checker;
use crate::language::Extension::*;
use crate::language::{Dialect, Gate, Profile};
use crate::tree::{Value, VariableId};

/// The gate and the type of the constant whose name is `gl_` and `stem`, and its value unless it
/// is a limit.
pub(super) fn declaration(
    stem: &str,
    dialect: Dialect,
) -> Option<(Gate, &'static str, Option<i32>)> {
    match limit(stem, dialect) {
        Some((gate, ty)) => Some((gate, ty, None)),
        None => enumerant(stem).map(|(gate, ty, value)| (gate, ty, Some(value))),
    }
}

fn limit(stem: &str, dialect: Dialect) -> Option<(Gate, &'static str)> {
    const MEDIUM: &str = "es:mediump int";
    if matches!(stem, "MinProgramTexelOffset" | "MaxProgramTexelOffset") {
        return Some((
            Gate::since(420, 300).or_desktop(130, &[ARB_shading_language_420pack]),
            "mediump int",
        ));
    }
    let gate = match stem.strip_prefix("Max")? {
        "VertexAttribs"
        | "VertexTextureImageUnits"
        | "CombinedTextureImageUnits"
        | "TextureImageUnits"
        | "DrawBuffers" => return Some((Gate::ALWAYS, MEDIUM)),
        "VertexUniformVectors" | "FragmentUniformVectors" => {
            return Some((Gate::since(410, 100), MEDIUM));
        }
        "VaryingVectors" => return Some((Gate::since(410, 100).before(Gate::NEVER, 300), MEDIUM)),
        "VertexOutputVectors" | "FragmentInputVectors" => return Some((Gate::es(300), MEDIUM)),
        "DualSourceDrawBuffersEXT" => {
            return Some((Gate::CLOSED.or_es(100, &[EXT_blend_func_extended]), MEDIUM));
        }
        "ComputeWorkGroupCount" | "ComputeWorkGroupSize" => {
            return Some((Gate::since(420, 310), "ivec3"));
        }
        "MeshWorkGroupSizeNV" | "TaskWorkGroupSizeNV" => {
            return Some((Gate::since(450, 320), "ivec3"));
        }

        "ClipPlanes"
        | "Lights"
        | "TextureCoords"
        | "TextureUnits"
        | "VertexUniformComponents"
        | "FragmentUniformComponents" => Gate::desktop(110),
        "VaryingFloats" if dialect.profile == Profile::Compatibility => Gate::desktop(110),
        "VaryingFloats" => Gate::desktop(110).before(420, 0),
        "ClipDistances"
        | "CombinedImageUnitsAndFragmentOutputs"
        | "ImageSamples"
        | "VaryingComponents" => Gate::desktop(130),
        "ImageUnits"
        | "CombinedShaderOutputResources"
        | "VertexImageUniforms"
        | "GeometryImageUniforms"
        | "FragmentImageUniforms"
        | "CombinedImageUniforms" => Gate::since(130, 310),
        "TessControlImageUniforms" | "TessEvaluationImageUniforms" => Gate::since(130, 320),
        "VertexOutputComponents" | "FragmentInputComponents" | "GeometryVaryingComponents" => {
            Gate::desktop(150)
        }
        "Viewports" => Gate::desktop(410).or_desktop(150, &[ARB_viewport_array]),
        "TransformFeedbackBuffers" | "TransformFeedbackInterleavedComponents" => {
            Gate::desktop(440).or_desktop(430, &[ARB_enhanced_layouts])
        }
        "CullDistances" | "CombinedClipAndCullDistances" => Gate::desktop(450),
        "Samples" => Gate::since(450, 310),
        "MeshOutputVerticesNV" | "MeshOutputPrimitivesNV" | "MeshViewCountNV" => {
            Gate::since(450, 320)
        }
        // The names of these families are checked against the list of limits.
        rest if rest.starts_with("Tess") && rest.contains("AtomicCounter") => Gate::since(420, 320),
        rest if rest.contains("AtomicCounter")
            || (rest.starts_with("Compute") && rest.ends_with('s')) =>
        {
            Gate::since(420, 310)
        }
        rest if ["Tess", "Geometry", "Patch"].iter().any(|start| rest.starts_with(start)) => {
            Gate::since(150, 310)
        }
        _ => return None,
    };
    Some((gate, "int"))
}

/// The number of `word` in a list of `word=number`.
fn number(list: &str, word: &str) -> Option<i32> {
    list.split(' ').find_map(|entry| entry.strip_prefix(word)?.strip_prefix('=')?.parse().ok())
}

fn enumerant(stem: &str) -> Option<(Gate, &'static str, i32)> {
    const MEMORY: Gate = Gate::since(420, 310);
    const RAYS: Gate = Gate::desktop(460);
    const MATRICES: Gate = Gate::desktop(450);
    const CULLING: Gate = Gate::CLOSED.or_desktop(460, &[EXT_ray_flags_primitive_culling]);
    const RAY_FLAGS: &str = "None=0 Opaque=1 NoOpaque=2 TerminateOnFirstHit=4 SkipClosestHitShader=8 \
        CullBackFacingTriangles=16 CullFrontFacingTriangles=32 CullOpaque=64 CullNoOpaque=128";
    // The name between a prefix and a suffix is looked up in the list.
    let families = [
        (
            "Scope",
            "",
            MEMORY,
            "int",
            "Device=1 Workgroup=2 Subgroup=3 Invocation=4 QueueFamily=5 ShaderCallEXT=6",
        ),
        (
            "Semantics",
            "",
            MEMORY,
            "int",
            "Relaxed=0 Acquire=2 Release=4 AcquireRelease=8 MakeAvailable=8192 MakeVisible=16384 \
            Volatile=32768",
        ),
        (
            "StorageSemantics",
            "",
            MEMORY,
            "int",
            "None=0 Buffer=64 Shared=256 Image=2048 Output=4096",
        ),
        ("RayFlags", "EXT", RAYS, "uint", RAY_FLAGS),
        ("RayFlags", "NV", RAYS, "uint", RAY_FLAGS),
        ("RayFlags", "NV", RAYS, "uint", "SkipBuiltinPrimitives=256"),
        ("RayFlags", "EXT", CULLING, "uint", "SkipTriangles=256 SkipAABB=512"),
        (
            "RayFlags",
            "EXT",
            Gate::CLOSED.or_desktop(460, &[EXT_opacity_micromap]),
            "uint",
            "ForceOpacityMicromap2State=1024",
        ),
        (
            "RayQuery",
            "EXT",
            RAYS,
            "uint",
            "CandidateIntersection=0 CommittedIntersection=1 CommittedIntersectionNone=0 \
            CommittedIntersectionTriangle=1 CommittedIntersectionGenerated=2 \
            CandidateIntersectionTriangle=0 CandidateIntersectionAABB=1",
        ),
        ("HitKind", "FacingTriangleEXT", RAYS, "uint", "Front=254 Back=255"),
        ("ClusterID", "NV", RAYS, "int", "None=-1"),
        (
            "Enable",
            "EXT",
            Gate::CLOSED.or_desktop(460, &[EXT_opacity_micromap_ray_query_mode]),
            "bool",
            "OpacityMicromap=0",
        ),
        (
            "ShadingRateFlag",
            "PixelsEXT",
            Gate::extension(450, 310, &[EXT_fragment_shading_rate]),
            "highp int",
            "2Vertical=1 4Vertical=2 2Horizontal=4 4Horizontal=8",
        ),
        (
            "Matrix",
            "",
            MATRICES,
            "int",
            "UseA=0 UseB=1 UseAccumulator=2 OperandsSaturatingAccumulation=16",
        ),
        (
            "CooperativeMatrixLayout",
            "",
            MATRICES,
            "int",
            "RowMajor=0 ColumnMajor=1 RowBlockedInterleavedARM=4202 \
            ColumnBlockedInterleavedARM=4203",
        ),
        ("CooperativeMatrixReduce", "NV", MATRICES, "int", "Row=1 Column=2 RowAndColumn=3 2x2=4"),
        (
            "CooperativeMatrixClampMode",
            "NV",
            MATRICES,
            "int",
            "Undefined=0 Constant=1 ClampToEdge=2 Repeat=3 MirrorRepeat=4",
        ),
        (
            "CooperativeVectorMatrixLayout",
            "NV",
            MATRICES,
            "int",
            "RowMajor=0 ColumnMajor=1 InferencingOptimal=2 TrainingOptimal=3",
        ),
        (
            "ComponentType",
            "NV",
            MATRICES,
            "int",
            "Float16=0 Float32=1 Float64=2 SignedInt8=3 SignedInt16=4 SignedInt32=5 \
            SignedInt64=6 UnsignedInt8=7 UnsignedInt16=8 UnsignedInt32=9 UnsignedInt64=10 \
            SignedInt8Packed=1000491000 UnsignedInt8Packed=1000491001 FloatE4M3=1000491002 \
            FloatE5M2=1000491003",
        ),
        (
            "TensorOperands",
            "ARM",
            Gate::since(420, 310),
            "uint",
            "NonTemporal=1 OutOfBoundsValue=2",
        ),
    ];
    families.into_iter().find_map(|(prefix, suffix, gate, ty, list)| {
        Some((gate, ty, number(list, stem.strip_prefix(prefix)?.strip_suffix(suffix)?)?))
    })
}

impl Checker<'_> {
    pub(super) fn builtin_constant(&mut self, name: Name, stem: &str) -> Option<VariableId> {
        let (gate, text, value) =
            declaration(stem, self.dialect).filter(|(gate, ..)| gate.exists(self.dialect))?;
        let (ty, qualifiers) = self.read_declaration(&format!("const {text}"))?;
        let numbers = if ty.is_vector() {
            let (stem, suffix) = stem.strip_suffix("NV").map_or((stem, ""), |stem| (stem, "_NV"));
            "XYZ"
                .chars()
                .map(|axis| self.limit_named(&format!("{stem}{axis}{suffix}")))
                .collect::<Option<_>>()?
        } else {
            vec![value.or_else(|| self.limit_named(stem))?]
        };
        let scalar = ty.numeric_scalar()?;
        let constant = self
            .tree
            .add_constant(numbers.into_iter().map(|number| Value::int(number).convert(scalar)));
        let variable = self.add_builtin(name, ty, qualifiers, &gate);
        self.tree.variables[variable].value = Some(constant);
        Some(variable)
    }
}
