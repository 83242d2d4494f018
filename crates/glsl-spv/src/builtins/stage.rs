//! Functions that belong to some stages, and those that talk to tools.

use smallvec::SmallVec;
use spirula_glsl::builtins::BuiltinFunction::*;
use spirula_glsl::tree::NodeKind;
use spirula_glsl::types::{Scalar, Storage, TypeId};
use spirula_grammar::{
    AmdExplicitVertexParameter, AmdGcnShader, Capability, DebugPrintf, Decoration, ExtInstSet,
    Extension, GlslStd450 as Std, Op, Scope,
};
use spirula_spirv::Id;

use super::{Call, NO_VALUE};
use crate::generator::{Generator, Typed};
use crate::mode::Mode;
use crate::place::{Access, Place};
use crate::types::with_scalar;

impl Generator<'_> {
    pub(super) fn stage_call(&mut self, call: Call<'_>) -> Option<Id> {
        let op = match call.function {
            dFdx => return self.derivative(Op::DPdx, call),
            dFdy => return self.derivative(Op::DPdy, call),
            fwidth => return self.derivative(Op::Fwidth, call),
            dFdxFine => return self.derivative(Op::DPdxFine, call),
            dFdyFine => return self.derivative(Op::DPdyFine, call),
            fwidthFine => return self.derivative(Op::FwidthFine, call),
            dFdxCoarse => return self.derivative(Op::DPdxCoarse, call),
            dFdyCoarse => return self.derivative(Op::DPdyCoarse, call),
            fwidthCoarse => return self.derivative(Op::FwidthCoarse, call),
            interpolateAtCentroid
            | interpolateAtSample
            | interpolateAtOffset
            | interpolateAtVertexAMD => return self.interpolate(call),
            clockARB | clock2x32ARB => return Some(self.read_clock(Scope::Subgroup, call.ty)),
            clockRealtimeEXT | clockRealtime2x32EXT => {
                return Some(self.read_clock(Scope::Device, call.ty));
            }
            timeAMD => {
                return Some(self.amd(
                    ExtInstSet::AmdGcnShader,
                    AmdGcnShader::TimeAMD.0,
                    call.ty,
                    &[],
                ));
            }
            EmitMeshTasksEXT => return self.emit_mesh_tasks(call),
            abortEXT => return self.abort(call),
            debugPrintfEXT => {
                let inputs = self.inputs(call);
                return Some(self.extended(
                    ExtInstSet::DebugPrintf,
                    DebugPrintf::DebugPrintf.0,
                    TypeId::VOID,
                    &inputs[..],
                ));
            }
            EmitVertex => Op::EmitVertex,
            EndPrimitive => Op::EndPrimitive,
            EmitStreamVertex => Op::EmitStreamVertex,
            EndStreamPrimitive => Op::EndStreamPrimitive,
            SetMeshOutputsEXT => Op::SetMeshOutputsEXT,
            writePackedPrimitiveIndices4x8NV => Op::WritePackedPrimitiveIndices4x8NV,
            beginInvocationInterlockARB => Op::BeginInvocationInterlockEXT,
            endInvocationInterlockARB => Op::EndInvocationInterlockEXT,
            helperInvocationEXT => Op::IsHelperInvocationEXT,
            assumeEXT => Op::AssumeTrueKHR,
            expectEXT => Op::ExpectKHR,
            _ => return None,
        };
        self.plain(op, call)
    }

    /// SPIR-V has derivatives only of 32-bit floats. Without a derivative group they are zero.
    fn derivative(&mut self, op: Op, call: Call<'_>) -> Option<Id> {
        let (scalar, shape) = (self.types.scalar(call.ty)?, self.types[call.ty]);
        let (value, single) = (self.inputs(call)[0], with_scalar(shape, Scalar::Float));
        let value = self.convert_components(value, scalar, Scalar::Float, single);
        let result = self.op(op, single, value);
        Some(self.convert_components(result, Scalar::Float, scalar, shape))
    }

    fn interpolate(&mut self, call: Call<'_>) -> Option<Id> {
        let Access::Memory(mut input) = self.access(call.arguments[0]) else { return None };
        let swizzle = input.swizzle.take();
        let mut operands: SmallVec<[Id; 8]> = self.values(&call.arguments[1..]);
        operands.insert(0, self.pointer(&input));
        let instruction = match call.function {
            interpolateAtCentroid => Some(Std::InterpolateAtCentroid),
            interpolateAtSample => Some(Std::InterpolateAtSample),
            interpolateAtOffset => Some(Std::InterpolateAtOffset),
            _ => None,
        };
        if self.types.scalar(input.ty) == Some(Scalar::Float16) {
            self.module.extension(Extension::SPV_AMD_gpu_shader_half_float);
        }
        let id = if let Some(instruction) = instruction {
            self.module.capability(Capability::InterpolationFunction);
            self.maths(instruction, input.ty, &operands)
        } else {
            let number = AmdExplicitVertexParameter::InterpolateAtVertexAMD.0;
            self.amd(ExtInstSet::AmdExplicitVertexParameter, number, input.ty, &operands)
        };
        let whole = Typed { id, ty: input.ty };
        Some(swizzle.map_or(whole, |swizzle| self.swizzle(whole, swizzle)).id)
    }

    fn read_clock(&mut self, scope: Scope, ty: TypeId) -> Id {
        let scope = self.uint(scope.0);
        self.op(Op::ReadClockKHR, ty, scope)
    }

    fn emit_mesh_tasks(&mut self, call: Call<'_>) -> Option<Id> {
        let counts = self.inputs(call);
        let payload = self.global_at(Storage::TaskPayloadShared, None);
        self.end_block_within_expression(Op::EmitMeshTasksEXT, (&counts[..], payload));
        Some(NO_VALUE)
    }

    /// The pointer to the first global with this storage and location.
    pub(super) fn global_at(&mut self, storage: Storage, location: Option<u32>) -> Option<Id> {
        if self.variables.by_location.is_empty() {
            for &variable in self.unit.globals.iter().rev() {
                let qualifiers = self.tree[variable].qualifiers;
                let key = (qualifiers.storage, self.types[qualifiers.layout].location);
                self.variables.by_location.insert(key, variable);
            }
        }
        match self.variable(*self.variables.by_location.get(&(storage, location))?) {
            Access::Memory(Place { base, .. }) => Some(base),
            Access::Value(_) => None,
        }
    }

    /// The message is a structure of the text and the other arguments, in scalar layout.
    fn abort(&mut self, call: Call<'_>) -> Option<Id> {
        let text = match call.arguments.first().map(|&text| self.tree[text].kind) {
            Some(NodeKind::String(text)) => &self.tree[text],
            _ => "",
        };
        let mut end = (text.len() as u32 + 1).next_multiple_of(4);
        let (byte, size) = (self.ty(TypeId::scalar(Scalar::Int8)), self.uint(end));
        let array = self.module.global(Op::TypeArray, None, (byte, size));
        self.module.decorate(array, Decoration::UTFEncodedKHR, ());

        let mut parts = vec![self.module.global(Op::ConstantDataKHR, Some(array), text)];
        let (mut members, mut offsets) = (vec![array], vec![0]);
        for value in self.operands(call.arguments.get(1..).unwrap_or_default()) {
            let (scalar, count) = (value.ty.numeric_scalar()?, value.ty.vector_length()?);
            let stored =
                if scalar == Scalar::Bool { TypeId::vector(Scalar::Uint, count) } else { value.ty };
            let width = scalar.bits().div_ceil(8);
            offsets.push(end.next_multiple_of(width));
            end = end.next_multiple_of(width) + width * u32::from(count);
            parts.push(self.convert(value, stored));
            members.push(self.ty(stored));
        }
        let structure = self.module.global(Op::TypeStruct, None, &members[..]);
        for (member, offset) in (0..).zip(offsets) {
            self.module.decorate_member(structure, member, Decoration::Offset, offset);
        }
        let message = self
            .in_mode(Mode::empty(), |this| this.op(Op::CompositeConstruct, structure, &parts[..]));
        self.end_block_within_expression(Op::AbortKHR, (structure, message));
        Some(NO_VALUE)
    }
}
