//! The rules for calls of texture functions.

use super::Call;
use crate::builtins::{BuiltinFunction, Role, TextureForm};
use crate::check::Checker;
use crate::language::Extension::*;
use crate::language::{Gate, Limit};
use crate::types::{Dimension, Sampler, SamplerKind, Scalar};

impl Checker<'_> {
    pub(super) fn check_texture_call(&mut self, call: Call<'_>) {
        let Some(sampler) = self.tree.types.sampler(self[call.arguments[0]].ty) else { return };
        let reads_buffer =
            call.function == BuiltinFunction::texelFetch && sampler.dimension == Dimension::Buffer;
        if sampler.kind == SamplerKind::Texture && !reads_buffer {
            let feature = format!("`{}` without a sampler", call.function.name());
            self.require_extension(call.position, &[EXT_samplerless_texture_functions], &feature);
        }
        let Some(form) = call.function.texture_form() else { return };
        let half = self[call.arguments[1]].ty.numeric_scalar() == Some(Scalar::Float16);
        for (index, role) in (1..call.arguments.len()).zip(form.roles(sampler, half)) {
            match role {
                Role::Offset if form.contains(TextureForm::GATHER) => {
                    self.check_gather_offset(call, index)
                }
                Role::Offset => self.check_texel_offset(call, index),
                Role::Offsets
                    if self.tree.constant(call.arguments[index]).is_none()
                        && !self.is_on(NV_gpu_shader5) =>
                {
                    self.refuse_argument(call, index, "must be a constant expression");
                }
                Role::Component => {
                    if let Some(component @ (..0 | 4..)) = self.tree.integer(call.arguments[index])
                    {
                        self.refuse_argument(
                            call,
                            index,
                            &format!("must be 0, 1, 2 or 3, but is {component}"),
                        );
                    }
                }
                _ => {}
            }
        }
        self.check_later_overload(call, sampler);
    }

    /// Some overloads came in a later version than their function.
    fn check_later_overload(&mut self, call: Call<'_>, sampler: Sampler) {
        const FULL_GATHER: Gate =
            Gate::since(400, 310).or_desktop(130, &[ARB_gpu_shader5, NV_gpu_shader5]);
        let count = call.arguments.len();
        let is_plain = !sampler.shadow && sampler.dimension != Dimension::Rect;
        let gate = match call.function {
            BuiltinFunction::textureGather if count > 2 || !is_plain => FULL_GATHER,
            BuiltinFunction::textureGatherOffset if count > 3 || !is_plain => FULL_GATHER,
            BuiltinFunction::textureOffset
                if count == 3 && sampler.shadow && sampler.coordinates() == 3 =>
            {
                Gate::desktop(430)
            }
            _ => return,
        };
        if !self.allows(&gate) {
            self.require(
                call.position,
                &gate,
                &format!("this form of `{}` for `{sampler}`", call.function.name()),
            );
        }
    }

    fn check_gather_offset(&mut self, call: Call<'_>, index: usize) {
        const VARIABLE: Gate =
            Gate::since(110, 320).or_es(310, &[EXT_gpu_shader5, OES_gpu_shader5]);
        if self.tree.constant(call.arguments[index]).is_none()
            && !call.function.name().ends_with("QCOM")
        {
            self.require(call.position, &VARIABLE, "a gather offset that is not constant");
        }
    }

    fn check_texel_offset(&mut self, call: Call<'_>, index: usize) {
        let offset = call.arguments[index];
        if !self[offset].qualifiers.is_constant()
            && !self.any_on(&[EXT_texture_offset_non_const, NV_gpu_shader5])
        {
            let fault = "must be a constant expression, unless `GL_EXT_texture_offset_non_const` is enabled";
            return self.refuse_argument(call, index, fault);
        }
        let [least, most] = [Limit::MinProgramTexelOffset, Limit::MaxProgramTexelOffset]
            .map(|limit| i64::from(self.options.limits[limit]));
        let mut components =
            self.tree.values(offset).unwrap_or_default().iter().map(|value| value.as_i64());
        if let Some(outside) = components.find(|component| !(least..=most).contains(component)) {
            self.refuse_argument(
                call,
                index,
                &format!("must lie between {least} and {most}, but has {outside}"),
            );
        }
    }
}
