//! Ray tracing pipelines, ray queries and hit objects.

use smallvec::SmallVec;
use spirula_glsl::builtins::BuiltinFunction::{self, *};
use spirula_glsl::tree::NodeId;
use spirula_glsl::types::{Storage, Type, TypeId};
use spirula_grammar::{Capability, Extension, Op, RayFlags};
use spirula_spirv::Id;

use super::{Call, NO_VALUE, op_named};
use crate::generator::Generator;
use crate::rules;

/// The ray flags that have capabilities, with their names in GLSL.
const FLAG_NEEDS: [(RayFlags, &str, Capability); 3] = [
    (
        RayFlags::SkipTrianglesKHR,
        "gl_RayFlagsSkipTrianglesEXT",
        Capability::RayTraversalPrimitiveCullingKHR,
    ),
    (RayFlags::SkipAABBsKHR, "gl_RayFlagsSkipAABBEXT", Capability::RayTraversalPrimitiveCullingKHR),
    (
        RayFlags::ForceOpacityMicromap2StateKHR,
        "gl_RayFlagsForceOpacityMicromap2StateEXT",
        Capability::RayTracingOpacityMicromapKHR,
    ),
];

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
        let (mut operands, mut target, mut scene) = (SmallVec::<[Id; 16]>::new(), None, None);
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
                _ if self.types[parameter.ty] == Type::AccelerationStructure => {
                    scene = Some((operands.len(), self.access(argument)));
                }
                _ => operands.push(self.ray_operand(argument)),
            }
        }
        // Like an image, it must be loaded in the block that uses it.
        if let Some((index, scene)) = scene {
            operands.insert(index, self.read(scene).id);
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
        // The first extension passes the location itself.
        if let traceNV | executeCallableNV = function {
            return Some(self.value(node));
        }
        let variable = storages.iter().find_map(|&storage| self.global_at(storage, Some(location)));
        if variable.is_none() {
            self.error(
                rules::NO_SPIRV_FORM,
                format!("no `{}` variable has the location {location}", storages[0].name()),
            );
        }
        Some(variable.unwrap_or(NO_VALUE))
    }

    /// Some ray flags have capabilities. Flags that are not constant may hold any that the shader names.
    fn declare_ray_flags(&mut self, call: Call<'_>) {
        let is_scene =
            |&node: &NodeId| self.types[self.tree[node].ty] == Type::AccelerationStructure;
        let name = call.function.name();
        let casts_ray = call.function == rayQueryInitializeEXT
            || name.starts_with("trace")
            || name.starts_with("hitObjectTrace");
        let Some(scene) = call.arguments.iter().position(is_scene).filter(|_| casts_ray) else {
            return;
        };
        let known = self.tree.integer(call.arguments[scene + 1]);
        for (flag, name, capability) in FLAG_NEEDS {
            let is_named = self.tree.names.find(name).is_some();
            if is_named && known.is_none_or(|flags| flags as u32 & flag.0 != 0) {
                self.module.capability(capability);
                if capability == Capability::RayTracingOpacityMicromapKHR {
                    self.module.extension(Extension::SPV_EXT_opacity_micromap);
                }
            }
        }
    }
}
