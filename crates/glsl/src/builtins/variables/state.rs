//! The uniform state of OpenGL, and the built-in structures.

use spirula_glsl_pp::{Name, Position};

use crate::check::Checker;
use crate::language::Extension::*;
use crate::language::{Gate, Stages};
use crate::tree::VariableId;
use crate::types::{Member, Struct, TypeId};

const FIXED: Gate = Gate::desktop(110).fixed_function().without_spirv();

/// The gate and the type of the uniform whose name is `gl_` and `stem`.
pub(super) fn declaration(stem: &str) -> Option<(Gate, &'static str)> {
    let ty = match stem.trim_end_matches("Transpose").trim_end_matches("Inverse") {
        "ModelViewMatrix" | "ProjectionMatrix" | "ModelViewProjectionMatrix" => "mat4",
        "TextureMatrix" => "mat4[MaxTextureCoords]",
        _ => match stem {
            "DepthRange" => return Some((Gate::ALWAYS.without_spirv(), "gl_DepthRangeParameters")),
            "NumSamples" => {
                let gate = Gate::since(400, 320)
                    .or_desktop(130, &[ARB_sample_shading])
                    .or_es(310, &[OES_sample_variables]);
                return Some((gate.without_spirv().in_stages(Stages::FRAGMENT), "es:lowp int"));
            }
            "NormalMatrix" => "mat3",
            "NormalScale" => "float",
            "ClipPlane" => "vec4[MaxClipPlanes]",
            "TextureEnvColor" => "vec4[MaxTextureImageUnits]",
            "EyePlaneS" | "EyePlaneT" | "EyePlaneR" | "EyePlaneQ" | "ObjectPlaneS"
            | "ObjectPlaneT" | "ObjectPlaneR" | "ObjectPlaneQ" => "vec4[MaxTextureCoords]",
            "Point" => "gl_PointParameters",
            "Fog" => "gl_FogParameters",
            "FrontMaterial" | "BackMaterial" => "gl_MaterialParameters",
            "LightSource" => "gl_LightSourceParameters[MaxLights]",
            "LightModel" => "gl_LightModelParameters",
            "FrontLightModelProduct" | "BackLightModelProduct" => "gl_LightModelProducts",
            "FrontLightProduct" | "BackLightProduct" => "gl_LightProducts[MaxLights]",
            _ => return None,
        },
    };
    Some((FIXED, ty))
}

/// The gate of a structure, and its members in runs of one type.
fn structure(stem: &str) -> Option<(Gate, &'static str)> {
    const FOOTPRINT: Gate = Gate::since(450, 320);
    Some(match stem {
        "DepthRangeParameters" => (Gate::ALWAYS.without_spirv(), "es:highp float: near far diff"),
        "PointParameters" => (
            FIXED,
            "float: size sizeMin sizeMax fadeThresholdSize distanceConstantAttenuation \
             distanceLinearAttenuation distanceQuadraticAttenuation",
        ),
        "FogParameters" => (FIXED, "vec4: color; float: density start end scale"),
        "MaterialParameters" => {
            (FIXED, "vec4: emission ambient diffuse specular; float: shininess")
        }
        "LightSourceParameters" => (
            FIXED,
            "vec4: ambient diffuse specular position halfVector; vec3: spotDirection; \
             float: spotExponent spotCutoff spotCosCutoff constantAttenuation linearAttenuation \
             quadraticAttenuation",
        ),
        "LightModelParameters" => (FIXED, "vec4: ambient"),
        "LightModelProducts" => (FIXED, "vec4: sceneColor"),
        "LightProducts" => (FIXED, "vec4: ambient diffuse specular"),
        "TextureFootprint2DNV" => (FOOTPRINT, "uvec2: anchor offset mask; uint: lod granularity"),
        "TextureFootprint3DNV" => {
            (FOOTPRINT, "uvec3: anchor offset; uvec2: mask; uint: lod granularity")
        }
        _ => return None,
    })
}

impl Checker<'_> {
    /// Declares the structures that the shader names. The parser must know a type at sight.
    pub(crate) fn declare_builtin_types(&mut self) {
        for name in [
            "gl_TextureFootprint2DNV",
            "gl_TextureFootprint3DNV",
            "gl_DepthRangeParameters",
            "gl_PointParameters",
            "gl_FogParameters",
            "gl_MaterialParameters",
            "gl_LightSourceParameters",
            "gl_LightModelParameters",
            "gl_LightModelProducts",
            "gl_LightProducts",
        ] {
            if let Some(name) = self.tree.names.find(name) {
                self.lookup(name);
            }
        }
    }

    pub(super) fn uniform_state(&mut self, name: Name, stem: &str) -> Option<VariableId> {
        let (gate, text) = declaration(stem).filter(|(gate, _)| gate.exists(self.dialect))?;
        let (ty, qualifiers) = self.read_declaration(&format!("uniform {text}"))?;
        Some(self.add_builtin(name, ty, qualifiers, &gate))
    }

    pub(super) fn builtin_struct(&mut self, name: Name, stem: &str) -> Option<TypeId> {
        let (_, runs) = structure(stem).filter(|(gate, _)| gate.exists(self.dialect))?;
        let mut members = Vec::new();
        for (declaration, names) in runs.split("; ").filter_map(|run| run.split_once(": ")) {
            let (ty, qualifiers) = self.read_declaration(declaration)?;
            let names = names.split(' ').map(|name| self.tree.names.intern(name));
            members.extend(names.map(|name| Member::new(name, ty, qualifiers, Position::NONE)));
        }
        Some(self.tree.types.struct_type(Struct {
            name,
            members,
            block: None,
            position: Position::NONE,
        }))
    }
}
