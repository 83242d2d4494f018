//! The rules for fragment, subgroup and ray tracing functions.

use super::Call;
use crate::builtins::BuiltinFunction::{self, *};
use crate::check::Checker;
use crate::language::Extension::{self, *};
use crate::language::{SpirvVersion, Stages};
use crate::rules;
use crate::tree::{Interlock, ModeFlags, NodeId, NodeKind};
use crate::types::{Flags, Scalar, Storage};

impl Checker<'_> {
    pub(super) fn check_stage_call(&mut self, call: Call<'_>) {
        match call.function {
            interpolateAtCentroid
            | interpolateAtSample
            | interpolateAtOffset
            | interpolateAtVertexAMD => self.check_interpolant(call),
            beginInvocationInterlockARB | endInvocationInterlockARB => self.check_interlock(call),
            dFdx | dFdy | fwidth | dFdxFine | dFdyFine | fwidthFine | dFdxCoarse | dFdyCoarse
            | fwidthCoarse
                if self.stage().is_in(Stages::WORKGROUP) =>
            {
                self.check_derivative_group(call)
            }
            _ => {}
        }
    }

    fn check_derivative_group(&mut self, call: Call<'_>) {
        let groups = ModeFlags::DERIVATIVE_GROUP_QUADS | ModeFlags::DERIVATIVE_GROUP_LINEAR;
        if !self.stage().is_in(Stages::COMPUTE) {
            let feature = format!("`{}` in a {} shader", call.function.name(), self.stage().name());
            self.require_extension(call.position, &[KHR_compute_shader_derivatives], &feature);
        }
        if self.is_on(KHR_compute_shader_derivatives) && !self.unit.modes.flags.intersects(groups) {
            let fault =
                "needs the layout `derivative_group_quadsKHR` or `derivative_group_linearKHR`";
            self.refuse_call(rules::BUILTIN_PLACEMENT, call, fault);
        }
    }

    fn check_interpolant(&mut self, call: Call<'_>) {
        let takes_components = self.dialect.at_least(440, u16::MAX);
        let mut is_input = false;
        for node in self.tree.access_path(call.arguments[0]) {
            let part_of = |base: NodeId| self[base].ty;
            match self[node].kind {
                NodeKind::Swizzle(..) if !takes_components => break,
                NodeKind::Index(base, _) if part_of(base).is_vector() && !takes_components => break,
                NodeKind::Member(base, _)
                    if self.is_es() && !self.tree.types.is_block(part_of(base)) =>
                {
                    break;
                }
                NodeKind::Variable(_) => is_input = self[node].qualifiers.storage == Storage::Input,
                _ => {}
            }
        }
        let is_explicit = |node: NodeId| self[node].qualifiers.has(Flags::EXPLICIT_INTERPOLATION);
        if !is_input {
            self.refuse_argument(call, 0, "must be an input of the shader, or an element of one");
        } else if call.function == interpolateAtVertexAMD
            && !self.tree.access_path(call.arguments[0]).any(is_explicit)
        {
            self.refuse_argument(call, 0, "must be qualified with `__explicitInterpAMD`");
        }
    }

    fn check_interlock(&mut self, call: Call<'_>) {
        self.check_runs_once(call);
        let begins = call.function == beginInvocationInterlockARB;
        let state = &mut self.builtins;
        let is_repeated = std::mem::replace(
            if begins { &mut state.interlock_begun } else { &mut state.interlock_ended },
            true,
        );
        if is_repeated {
            self.refuse_call(rules::BUILTIN_PLACEMENT, call, "may be called only once");
        } else if begins == state.interlock_ended || !state.interlock_begun {
            self.refuse_call(
                rules::BUILTIN_PLACEMENT,
                call,
                "is out of order: the interlock must begin before it ends",
            );
        }
        if begins {
            self.unit.modes.interlock.get_or_insert(Interlock::PixelOrdered);
        }
    }

    /// Checks a call that every invocation must reach exactly once.
    pub(super) fn check_runs_once(&mut self, call: Call<'_>) {
        let in_entry_point = self
            .function
            .is_some_and(|function| self[self[function].name] == *self.options.entry_point);
        let fault = if !in_entry_point {
            "may be called only in the entry point"
        } else if self.control_depth > 0 {
            "must not be called under a condition or in a loop"
        } else if self.after_entry_return {
            "must not be called after a `return`"
        } else {
            return;
        };
        self.refuse_call(rules::BUILTIN_PLACEMENT, call, fault);
    }

    pub(super) fn check_subgroup_call(&mut self, call: Call<'_>) {
        let name = call.function.name();
        let (Some(&value), Some(&last), true) =
            (call.arguments.first(), call.arguments.last(), name.starts_with("subgroup"))
        else {
            return;
        };
        let extension: &[Extension] = match self.tree.types.scalar(self[value].ty) {
            Some(Scalar::Int8 | Scalar::Uint8) => &[EXT_shader_subgroup_extended_types_int8],
            Some(Scalar::Int16 | Scalar::Uint16) => &[EXT_shader_subgroup_extended_types_int16],
            Some(Scalar::Int64 | Scalar::Uint64) => &[EXT_shader_subgroup_extended_types_int64],
            Some(Scalar::Float16) => &[EXT_shader_subgroup_extended_types_float16],
            _ => &[],
        };
        if !extension.is_empty() {
            let feature = format!("`{name}` of `{}`", self.tree.spell(self[value].ty));
            self.require_extension(call.position, extension, &feature);
        }
        let index = call.arguments.len() - 1;
        if name.starts_with("subgroupClustered") {
            if let Some(size) =
                self.tree.integer(last).filter(|&size| !size.unsigned_abs().is_power_of_two())
            {
                self.refuse_argument(
                    call,
                    index,
                    &format!("must be a power of two, but is {size}"),
                );
            }
        } else if matches!(call.function, subgroupBroadcast | subgroupQuadBroadcast)
            && self.dialect.spirv_version < SpirvVersion(1, 5)
            && !self[last].qualifiers.is_constant()
        {
            self.refuse_argument(call, index, "must be a constant expression before SPIR-V 1.5");
        }
    }

    pub(super) fn check_ray_call(&mut self, call: Call<'_>) {
        let Some((index, storages)) = call.function.ray_location(call.arguments.len()) else {
            return;
        };
        let Some(location) = self.tree.integer(call.arguments[index]) else { return };
        let has_location = |&storage: &Storage| {
            u32::try_from(location).is_ok_and(|it| self.is_location_taken(storage, it))
        };
        // `GL_NV_ray_tracing` lets the variable be declared later.
        if !matches!(call.function, traceNV | executeCallableNV)
            && !storages.iter().any(has_location)
        {
            let fault = format!(
                "is {location}, but no `{}` variable has that location",
                storages[0].name()
            );
            self.refuse_argument(call, index, &fault);
        }
    }
}

impl BuiltinFunction {
    /// Which of `count` arguments is the location of a variable, and the storage of that variable.
    pub fn ray_location(self, count: usize) -> Option<(usize, &'static [Storage])> {
        const ATTRIBUTES: &[Storage] =
            &[Storage::HitObjectAttributeExt, Storage::HitObjectAttributeNv];
        let storages: &[Storage] = match self {
            hitObjectRecordFromQueryEXT => return Some((3, ATTRIBUTES)),
            executeCallableNV | executeCallableEXT => {
                &[Storage::CallableData, Storage::CallableDataIn]
            }
            hitObjectGetAttributesNV
            | hitObjectGetAttributesEXT
            | hitObjectRecordHitNV
            | hitObjectRecordHitMotionNV
            | hitObjectRecordHitWithIndexNV
            | hitObjectRecordHitWithIndexMotionNV => ATTRIBUTES,
            _ if ["trace", "Trace", "Execute"].iter().any(|part| self.name().contains(part)) => {
                &[Storage::RayPayload, Storage::RayPayloadIn]
            }
            _ => return None,
        };
        Some((count.checked_sub(1)?, storages))
    }
}
