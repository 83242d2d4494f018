//! Sampling, fetching, gathering and querying textures.

use spirula_glsl::builtins::BuiltinFunction::{self, *};
use spirula_glsl::builtins::{Role, TextureForm as Form};
use spirula_glsl::language::Stage;
use spirula_glsl::tree::{ModeFlags, Value};
use spirula_glsl::types::{Sampler, SamplerKind, Scalar, TypeId};
use spirula_grammar::{Capability, GatherModes, GlslStd450, ImageOperands as Operand, Op};
use spirula_spirv::Id;

use super::Call;
use super::handle::Handle;
use super::image::Extras;
use crate::generator::{Generator, Traits, Typed};
use crate::memory::Direction;
use crate::mode::Mode;
use crate::place::Place;

/// The evaluated arguments of a texture function, after the coordinates.
#[derive(Default)]
struct Lookup {
    reference: Option<Id>,
    component: Option<Id>,
    target: Option<Place>,
    extras: Extras,
}

impl Lookup {
    fn add(&mut self, role: Role, value: Id, is_constant: bool) {
        let operand = match role {
            Role::Coordinates | Role::Texel => return,
            Role::Reference => return self.reference = Some(value),
            Role::Component => return self.component = Some(value),
            Role::Lod => Operand::Lod,
            Role::Bias => Operand::Bias,
            Role::Sample => Operand::Sample,
            Role::Gradient => Operand::Grad,
            Role::Clamp => Operand::MinLod,
            Role::Offset if is_constant => Operand::ConstOffset,
            Role::Offset => Operand::Offset,
            Role::Offsets if is_constant => Operand::ConstOffsets,
            Role::Offsets => Operand::Offsets,
        };
        self.extras.add(operand, value);
    }
}

fn opcode(form: Form, compares: bool, is_explicit: bool) -> Op {
    let [dense, sparse] = match (compares, is_explicit) {
        _ if form.contains(Form::FETCH) => [Op::ImageFetch, Op::ImageSparseFetch],
        (false, _) if form.contains(Form::GATHER) => [Op::ImageGather, Op::ImageSparseGather],
        (true, _) if form.contains(Form::GATHER) => {
            [Op::ImageDrefGather, Op::ImageSparseDrefGather]
        }
        (false, false) if form.contains(Form::PROJECTIVE) => return Op::ImageSampleProjImplicitLod,
        (false, true) if form.contains(Form::PROJECTIVE) => return Op::ImageSampleProjExplicitLod,
        (true, false) if form.contains(Form::PROJECTIVE) => {
            return Op::ImageSampleProjDrefImplicitLod;
        }
        (true, true) if form.contains(Form::PROJECTIVE) => {
            return Op::ImageSampleProjDrefExplicitLod;
        }
        (false, false) => [Op::ImageSampleImplicitLod, Op::ImageSparseSampleImplicitLod],
        (false, true) => [Op::ImageSampleExplicitLod, Op::ImageSparseSampleExplicitLod],
        (true, false) => [Op::ImageSampleDrefImplicitLod, Op::ImageSparseSampleDrefImplicitLod],
        (true, true) => [Op::ImageSampleDrefExplicitLod, Op::ImageSparseSampleDrefExplicitLod],
    };
    if form.contains(Form::SPARSE) { sparse } else { dense }
}

fn gather_mode(function: BuiltinFunction) -> Option<(GatherModes, Capability)> {
    let mode = match function {
        textureGather4x1QCOM | textureGather4x1OffsetQCOM => {
            return Some((GatherModes::Gather4x1QCOM, Capability::ImageGatherLinearQCOM));
        }
        textureGatherDQCOM | textureGatherDOffsetQCOM => GatherModes::GatherDQCOM,
        textureGatherH2QCOM | textureGatherH2OffsetQCOM => GatherModes::GatherH2QCOM,
        textureGatherV2QCOM | textureGatherV2OffsetQCOM => GatherModes::GatherV2QCOM,
        _ => return None,
    };
    Some((mode, Capability::ImageGatherExtendedModesQCOM))
}

impl Generator<'_> {
    pub(super) fn texture_call(&mut self, call: Call<'_>) -> Option<Id> {
        let form = call.function.texture_form()?;
        let (sampled, coordinates) =
            (self.handle(call.arguments[0])?, self.typed(call.arguments[1]));
        let mut lookup =
            Lookup { extras: self.implied_extras(&sampled, Direction::Read), ..Lookup::default() };
        let is_half = coordinates.ty.numeric_scalar()? == Scalar::Float16;
        for (role, &argument) in
            form.roles(sampled.sampler, is_half).into_iter().skip(1).zip(&call.arguments[2..])
        {
            if role == Role::Texel {
                lookup.target = Some(self.place(argument));
            } else {
                let value = self.value(argument);
                lookup.add(role, value, self.is(value, Traits::CONSTANT));
            }
        }
        self.locate(self.position);
        self.sample(call, form, (sampled, coordinates), &mut lookup)
    }

    fn sample(
        &mut self,
        call: Call<'_>,
        form: Form,
        (sampled, mut coordinates): (Handle, Typed),
        lookup: &mut Lookup,
    ) -> Option<Id> {
        let Lookup { mut reference, mut component, target, mut extras } = std::mem::take(lookup);
        let sampler = sampled.sampler;
        self.in_mode(Mode::empty(), |this| {
            if sampler.shadow && reference.is_none() {
                reference = Some(this.extract(coordinates, sampler.coordinates().max(2).into()).id);
            }
            if form.contains(Form::PROJECTIVE) {
                coordinates.id = this.move_divisor(coordinates, sampler);
            }
        });
        if form.contains(Form::GATHER) {
            component = component.or_else(|| (!sampler.shadow).then(|| self.int(0)));
            if extras.has(Operand::Bias | Operand::Lod) {
                self.module.capability(Capability::ImageGatherBiasLodAMD);
            }
        } else if !form.intersects(Form::FETCH | Form::LOD | Form::GRADIENT)
            && !self.has_derivatives()
        {
            self.sample_base_level(&mut extras, coordinates.ty.numeric_scalar()?);
        }
        let source = match form.contains(Form::FETCH) {
            true => self.load_image(sampled),
            false => self.load_handle(sampled),
        };
        if let Some((mode, capability)) = gather_mode(call.function) {
            self.module.capability(capability);
            let operands =
                (source, coordinates.id, component, self.int(mode.0 as i32), extras.finish());
            return Some(self.op(Op::ImageGatherQCOM, call.ty, operands));
        }
        let op = opcode(form, reference.is_some(), extras.has(Operand::Lod | Operand::Grad));
        let operands = (source, coordinates.id, reference.or(component), extras.finish());
        Some(match target {
            Some(target) => self.sparse(op, operands, &target),
            None => self.op(op, call.ty, operands),
        })
    }

    /// GLSL has the divisor last. SPIR-V has it right after the coordinates that it divides.
    fn move_divisor(&mut self, coordinates: Typed, sampler: Sampler) -> Id {
        let (from, to) = (self.part_count(coordinates.ty) - 1, u32::from(sampler.axes()));
        if from == to {
            return coordinates.id;
        }
        let divisor = self.extract(coordinates, from);
        self.op(Op::CompositeInsert, coordinates.ty, (divisor.id, coordinates.id, to))
    }

    /// Whether invocations come in groups of four.
    fn has_derivatives(&self) -> bool {
        let groups = ModeFlags::DERIVATIVE_GROUP_QUADS | ModeFlags::DERIVATIVE_GROUP_LINEAR;
        self.unit.dialect.stage == Stage::Fragment || self.unit.modes.flags.intersects(groups)
    }

    /// Without derivatives the level of detail is zero, before any bias and clamp.
    fn sample_base_level(&mut self, extras: &mut Extras, scalar: Scalar) {
        let (bias, least) = (extras.take(Operand::Bias), extras.take(Operand::MinLod));
        let scalar = if bias.or(least).is_some() { scalar } else { Scalar::Float };
        let mut level = bias.unwrap_or_else(|| self.scalar_constant(Value::zero(scalar)));
        if let Some(least) = least {
            level = self.maths(GlslStd450::FMax, TypeId::scalar(scalar), &[level, least]);
        }
        extras.add(Operand::Lod, level);
    }

    pub(super) fn texture_query(&mut self, call: Call<'_>) -> Option<Id> {
        // A size is exact, whatever the precision of the texels.
        self.mode -= Mode::RELAXED;
        let op = match call.function {
            textureSize if call.arguments.len() > 1 => Op::ImageQuerySizeLod,
            textureSize => Op::ImageQuerySize,
            textureSamples => Op::ImageQuerySamples,
            textureQueryLevels => Op::ImageQueryLevels,
            _ if self.has_derivatives() => return self.on_texture(Op::ImageQueryLod, call),
            _ => {
                call.arguments.iter().for_each(|&argument| self.effects(argument));
                return Some(self.null(call.ty));
            }
        };
        self.on_image(op, call)
    }

    /// Emits `op` on the image of the first argument, and on the other arguments.
    pub(super) fn on_image(&mut self, op: Op, call: Call<'_>) -> Option<Id> {
        let (sampled, rest) = (self.handle(call.arguments[0])?, self.values(&call.arguments[1..]));
        let pixel = (sampled.sampler.kind == SamplerKind::Subpass).then(|| self.own_pixel());
        let image = self.load_image(sampled);
        Some(self.op(op, call.ty, (image, pixel, &rest[..])))
    }
}
