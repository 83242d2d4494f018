//! Built-in variables.

use spirula_glsl::Unit;
use spirula_glsl::builtins::BuiltinVariable::{self, *};
use spirula_glsl::language::{Stage, Stages};
use spirula_glsl::types::{Flags, Member, Qualifiers, Scalar, TypeId};
use spirula_grammar::{
    BuiltIn, Capability, Decoration, Enum, Extension, Op, StorageClass, Version,
};
use spirula_spirv::Id;

use crate::generator::{Generator, Typed};
use crate::interface::Target;
use crate::mode::Mode;
use crate::place::{Access, Place};

/// The `OpVariable` of a built-in.
pub(crate) struct DeclaredBuiltin {
    builtin: BuiltIn,
    class: StorageClass,
    pointer: Id,
    ty: TypeId,
}

/// Whether a member of a built-in block is left out, as its extension is not asked for.
pub(crate) fn is_omitted(unit: &Unit, member: &Member) -> bool {
    let is_requested = |&extension| unit.extensions.requested().contains(extension);
    member.qualifiers.builtin != Some(PointSize)
        && !member.requires.is_empty()
        && !member.requires.iter().any(is_requested)
}

/// The type that SPIR-V gives a built-in variable, where that is not GLSL's.
pub(crate) fn stored_type(qualifiers: Qualifiers) -> Option<TypeId> {
    match qualifiers.builtin? {
        SubGroupEqMaskARB | SubGroupGeMaskARB | SubGroupGtMaskARB | SubGroupLeMaskARB
        | SubGroupLtMaskARB => Some(TypeId::vector(Scalar::Uint, 4)),
        ObjectToWorld3x4EXT | WorldToObject3x4EXT => Some(TypeId::matrix(Scalar::Float, 4, 3)),
        _ => None,
    }
}

/// What SPIR-V calls `variable`. It lacks those of the fixed-function pipeline.
fn counterpart(variable: BuiltinVariable) -> Option<BuiltIn> {
    Some(match variable {
        PrimitiveIDIn => BuiltIn::PrimitiveId,
        PatchVerticesIn => BuiltIn::PatchVertices,
        DrawID | DrawIDARB => BuiltIn::DrawIndex,
        ViewID_OVR => BuiltIn::ViewIndex,
        ViewportMask => BuiltIn::ViewportMaskNV,
        SampleMaskIn => BuiltIn::SampleMask,
        FragDepthEXT => BuiltIn::FragDepth,
        FragStencilRefARB => BuiltIn::FragStencilRefEXT,
        FragFullyCoveredNV => BuiltIn::FullyCoveredEXT,
        SubgroupInvocationID | SubGroupInvocationARB => BuiltIn::SubgroupLocalInvocationId,
        SIMDGroupSizeAMD => BuiltIn::SubgroupSize,
        GeometryIndexEXT => BuiltIn::RayGeometryIndexKHR,
        ObjectToWorld3x4EXT => BuiltIn::ObjectToWorldKHR,
        WorldToObject3x4EXT => BuiltIn::WorldToObjectKHR,
        _ => {
            // The other names differ at most in their capitals and their suffix.
            let name = variable.name().strip_prefix("gl_")?;
            return BuiltIn::from_name(name).or_else(|| {
                let respelled = name
                    .replace("ID", "Id")
                    .replace("kGroup", "kgroup")
                    .replace("bGroup", "bgroup");
                BuiltIn::from_name(&respelled.replace("EXT", "KHR").replace("ARB", ""))
            });
        }
    })
}

impl Generator<'_> {
    /// Decorates a built-in variable or member. Its qualifiers are decorated already.
    pub fn decorate_builtin(
        &mut self,
        target: Target,
        variable: BuiltinVariable,
        qualifiers: Qualifiers,
    ) {
        let Some(builtin) = counterpart(variable) else {
            self.unsupported(format!("`{}`", variable.name()));
            return;
        };
        if matches!(
            (target, variable),
            (Target::Member(..), PointSize | ClipDistance | CullDistance)
        ) {
            // A bare number hides from the builder the capability that only a use needs.
            return self.decorate(target, Decoration::BuiltIn, builtin.0);
        }
        self.decorate(target, Decoration::BuiltIn, builtin);
        self.use_builtin_member(variable);
        self.choose_needs(variable, builtin);
        if self.is_volatile(qualifiers) && !self.memory_model {
            // As in memory, the qualifier implies `coherent`.
            self.decorate_memory(target, qualifiers.flags & Flags::VOLATILE);
            if !qualifiers.has(Flags::VOLATILE) {
                self.decorate(target, Decoration::Volatile, ());
            }
        }
    }

    /// The variable that is declared already for the same built-in. Several have two names in GLSL,
    /// but an interface may list each only once.
    pub fn builtin_twin(&mut self, qualifiers: Qualifiers, class: StorageClass) -> Option<Id> {
        let variable = qualifiers.builtin?;
        let builtin = counterpart(variable)?;
        let twin =
            self.variables.builtins.iter().find(|it| (it.builtin, it.class) == (builtin, class))?;
        let pointer = twin.pointer;
        self.choose_needs(variable, builtin);
        Some(pointer)
    }

    /// Remembers a new global, if it is a built-in. `variable` is its pointer and what that holds.
    pub fn note_builtin(&mut self, qualifiers: Qualifiers, class: StorageClass, variable: Typed) {
        if let Some(builtin) = qualifiers.builtin.and_then(counterpart) {
            let Typed { id: pointer, ty } = variable;
            self.variables.builtins.push(DeclaredBuiltin { builtin, class, pointer, ty });
        }
    }

    /// Whether a built-in input can change while the shader runs.
    fn is_volatile(&self, qualifiers: Qualifiers) -> bool {
        qualifiers.builtin.is_some_and(|variable| {
            qualifiers.has(Flags::VOLATILE)
                || (variable == HelperInvocation && self.version >= Version::V1_6)
        })
    }

    /// Declares what a member of a built-in block needs only if the shader uses it.
    pub fn use_builtin_member(&mut self, variable: BuiltinVariable) {
        let stage = self.unit.dialect.stage;
        self.module.capability(match variable {
            ClipDistance => Capability::ClipDistance,
            CullDistance => Capability::CullDistance,
            PointSize if stage == Stage::Geometry => Capability::GeometryPointSize,
            PointSize if stage.is_in(Stages::TESSELLATION) => Capability::TessellationPointSize,
            _ => return,
        });
    }

    /// Picks among the capabilities and extensions that would each provide `builtin`.
    fn choose_needs(&mut self, variable: BuiltinVariable, builtin: BuiltIn) {
        let is_early = self.unit.dialect.stage.is_in(Stages::VERTEX | Stages::TESSELLATION);
        let capability = match variable {
            Layer | ViewportIndex if is_early && self.version < Version::V1_5 => {
                Capability::ShaderViewportIndexLayerEXT
            }
            Layer if is_early => Capability::ShaderLayer,
            ViewportIndex if is_early => Capability::ShaderViewportIndex,
            SubgroupSize | SubgroupInvocationID | NumSubgroups | SubgroupID => {
                Capability::GroupNonUniform
            }
            SubgroupEqMask | SubgroupGeMask | SubgroupGtMask | SubgroupLeMask | SubgroupLtMask => {
                Capability::GroupNonUniformBallot
            }
            BaryCoordNV | BaryCoordNoPerspNV => {
                return self.module.extension(Extension::SPV_NV_fragment_shader_barycentric);
            }
            FragmentSizeNV | InvocationsPerPixelNV => {
                return self.module.extension(Extension::SPV_NV_shading_rate);
            }
            _ if builtin == BuiltIn::SubgroupSize || variable == SubGroupInvocationARB => {
                Capability::SubgroupBallotKHR
            }
            _ => return,
        };
        self.module.capability(capability);
    }

    /// What the built-in variable at `place` stands for. One that is declared with another type is
    /// loaded and converted.
    pub fn access_builtin(&mut self, mut place: Place, qualifiers: Qualifiers) -> Access {
        // To use the variable, a module must replace the depth, which this shader does not.
        if qualifiers.builtin == Some(FragDepth) && !self.usage.writes_depth {
            return Access::Value(Typed { id: self.undefined(place.ty), ty: place.ty });
        }
        place.flags.set(Flags::VOLATILE, self.memory_model && self.is_volatile(qualifiers));
        let declared = self.variables.builtins.iter().find(|it| it.pointer == place.base);
        let Some(stored) = declared.map(|it| it.ty).filter(|&it| it != place.ty && it.is_numeric())
        else {
            return Access::Memory(place);
        };
        let ty = std::mem::replace(&mut place.ty, stored);
        let stored = Typed { id: self.load(&place), ty: stored };
        let id = self.in_mode(Mode::empty(), |this| match stored.ty {
            _ if ty.is_matrix() => this.op(Op::Transpose, ty, stored.id),
            mask if mask.is_vector() && ty.is_scalar() => this.mask_as_integer(stored.id),
            _ => this.convert(stored, ty),
        });
        Access::Value(Typed { id, ty })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_old_variables_lack_a_counterpart() {
        let is_old = |name: &str| {
            ["Color", "TexCoord", "Fog", "FragData", "BoundingBox"]
                .iter()
                .any(|part| name.contains(part))
        };
        for &variable in BuiltinVariable::ALL {
            let is_old =
                is_old(variable.name()) || matches!(variable, Vertex | Normal | ClipVertex);
            assert_eq!(counterpart(variable).is_none(), is_old, "{variable:?}");
        }
    }
}
