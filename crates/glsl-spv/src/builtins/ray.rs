//! Ray tracing pipelines, ray queries and hit objects.

use smallvec::SmallVec;
use spirula_glsl::builtins::BuiltinFunction::{self, *};
use spirula_glsl::language::Extension;
use spirula_glsl::tree::NodeId;
use spirula_glsl::types::{Storage, Type, TypeId};
use spirula_grammar::{Capability, ExecutionMode, Op, RayFlags};
use spirula_spirv::Id;
use spirula_spirv::builder::Section;

use super::{Call, NO_VALUE, op_named};
use crate::generator::Generator;
use crate::rules;

fn opcode(function: BuiltinFunction, takes_object: bool) -> Option<Op> {
    let name = function.name();
    match function {
        reportIntersectionNV | reportIntersectionEXT => Some(Op::ReportIntersectionKHR),
        hitObjectReorderExecuteEXT => Some(Op::HitObjectReorderExecuteShaderEXT),
        reorderThreadNV if takes_object => Some(Op::ReorderThreadWithHitObjectNV),
        reorderThreadEXT if takes_object => Some(Op::ReorderThreadWithHitObjectEXT),
        reorderThreadNV => Some(Op::ReorderThreadWithHintNV),
        reorderThreadEXT => Some(Op::ReorderThreadWithHintEXT),
        // The other opcodes have the names of their functions.
        _ => op_named(name, "").or_else(|| op_named(name.strip_suffix("EXT")?, "KHR")),
    }
}

impl Generator<'_> {
    pub(super) fn ray_call(&mut self, call: Call<'_>) -> Option<Id> {
        let Call { function, arguments, .. } = call;
        let is_object = |&node: &NodeId| {
            matches!(self.types[self.tree[node].ty], Type::HitObjectNv | Type::HitObjectExt)
        };
        let op = opcode(function, arguments.first().is_some_and(is_object))?;
        let location = function.ray_location(arguments.len());
        let (mut operands, mut target) = (SmallVec::<[Id; 16]>::new(), None);
        for (index, (&argument, parameter)) in
            arguments.iter().zip(&call.overload.parameters).enumerate()
        {
            match location {
                Some((at, storages)) if at == index => {
                    operands.push(self.located(function, argument, storages)?)
                }
                _ if parameter.qualifiers.storage == Storage::Out => {
                    target = Some(self.place(argument))
                }
                _ => operands.push(self.ray_operand(argument)),
            }
        }
        // SPIR-V has the payload before the optional hint and its width.
        let hinted = match function {
            hitObjectReorderExecuteEXT => 4,
            hitObjectTraceReorderExecuteEXT => 14,
            hitObjectTraceMotionReorderExecuteEXT => 15,
            _ => usize::MAX,
        };
        if operands.len() == hinted {
            operands[hinted - 3..].rotate_right(1);
        }
        self.declare_ray_flags(call);
        self.locate(self.position);
        let Some(target) = target else {
            return Some(self.op_or_effect(op, call.ty, &operands[..]));
        };
        let array = self.op(op, target.ty, &operands[..]);
        self.store(&target, array);
        Some(NO_VALUE)
    }

    fn ray_operand(&mut self, node: NodeId) -> Id {
        let ty = self.tree[node].ty;
        match (self.types[ty], self.tree.values(node)) {
            (Type::RayQuery | Type::HitObjectNv | Type::HitObjectExt, _) => {
                let place = self.place(node);
                self.pointer(&place)
            }
            // The only `bool` chooses between the candidate and the committed intersection.
            (_, Some([committed])) if ty == TypeId::BOOL => self.int(committed.as_bool().into()),
            _ => self.value(node),
        }
    }

    /// The variable whose location `node` gives.
    fn located(
        &mut self,
        function: BuiltinFunction,
        node: NodeId,
        storages: &[Storage],
    ) -> Option<Id> {
        let location = self.tree.integer(node)? as u32;
        let variable =
            self.global_where(|storage, at| storages.contains(&storage) && at == Some(location));
        // The first extension passes the location itself.
        if let traceNV | executeCallableNV = function {
            return Some(self.value(node));
        }
        if variable.is_none() {
            self.error(
                rules::NO_SPIRV_FORM,
                format!("no `{}` variable has the location {location}", storages[0].name()),
            );
        }
        Some(variable.unwrap_or(NO_VALUE))
    }

    /// Some ray flags have capabilities. Flags that are not constant may hold any that the shader
    /// has enabled.
    fn declare_ray_flags(&mut self, call: Call<'_>) {
        let is_scene =
            |&node: &NodeId| self.types[self.tree[node].ty] == Type::AccelerationStructure;
        let takes_flags =
            call.function == rayQueryInitializeEXT || call.function.name().contains("race");
        let Some(scene) = call.arguments.iter().position(is_scene).filter(|_| takes_flags) else {
            return;
        };
        let flags =
            self.tree.integer(call.arguments[scene + 1]).map_or(u32::MAX, |flags| flags as u32);
        let needs = [
            (
                RayFlags::ForceOpacityMicromap2StateKHR.0,
                Extension::EXT_opacity_micromap,
                Capability::RayTracingOpacityMicromapKHR,
            ),
            (
                RayFlags::SkipTrianglesKHR.0 | RayFlags::SkipAABBsKHR.0,
                Extension::EXT_ray_flags_primitive_culling,
                Capability::RayTraversalPrimitiveCullingKHR,
            ),
        ];
        for (bits, extension, capability) in needs {
            if flags & bits != 0 && self.unit.extensions.requested().contains(extension) {
                self.module.capability(capability);
                if extension == Extension::EXT_opacity_micromap {
                    self.module.extension(spirula_grammar::Extension::SPV_EXT_opacity_micromap);
                }
            }
        }
    }

    /// Says whether ray queries may meet opacity micromaps, if the shader has that extension.
    pub fn declare_micromap_mode(&mut self, entry: Id) {
        if !self
            .unit
            .extensions
            .requested()
            .contains(Extension::EXT_opacity_micromap_ray_query_mode)
        {
            return;
        }
        let name = self.tree.names.find("gl_EnableOpacityMicromapEXT");
        let variable = self.tree.variables.enumerate().find(|(_, it)| Some(it.name) == name);
        let enabled = match variable.map(|(id, _)| self.variable(id)) {
            Some(access) => self.read(access).id,
            None => self.bool(false),
        };
        let operands = (entry, ExecutionMode::OpacityMicromapIdKHR, enabled);
        self.module.section(Section::ExecutionModes).push(Op::ExecutionModeId, operands);
    }
}
