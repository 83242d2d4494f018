//! Sampling, fetching, gathering and querying textures.

use spirula_glsl::builtins::BuiltinFunction::{self, *};
use spirula_glsl::builtins::{Role, TextureForm as Form};
use spirula_glsl::language::Stage;
use spirula_glsl::tree::{ModeFlags, NodeId, NodeKind, Value};
use spirula_glsl::types::{Sampler, SamplerKind, Scalar, TypeId};
use spirula_grammar::{
    Capability, Decoration, GatherModes, GlslStd450, ImageOperands as Operand, Op,
};
use spirula_spirv::Id;
use spirula_spirv::builder::Section;

use super::Call;
use super::image::{Extras, Handle};
use crate::generator::{Generator, Mode, Traits, Typed};
use crate::memory::Direction;
use crate::place::Place;

/// The evaluated arguments of a texture function, after the coordinates.
#[derive(Default)]
struct Lookup {
    reference: Option<Id>,
    component: Option<Id>,
    target: Option<Place>,
    extras: Extras,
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

fn gather_mode(function: BuiltinFunction) -> Option<GatherModes> {
    Some(match function {
        textureGather4x1QCOM | textureGather4x1OffsetQCOM => GatherModes::Gather4x1QCOM,
        textureGatherDQCOM | textureGatherDOffsetQCOM => GatherModes::GatherDQCOM,
        textureGatherH2QCOM | textureGatherH2OffsetQCOM => GatherModes::GatherH2QCOM,
        textureGatherV2QCOM | textureGatherV2OffsetQCOM => GatherModes::GatherV2QCOM,
        _ => return None,
    })
}

impl Generator<'_> {
    pub(super) fn texture_call(&mut self, call: Call<'_>) -> Option<Id> {
        let form = call.function.texture_form()?;
        let (sampled, mut coordinates) =
            (self.handle(call.arguments[0])?, self.typed(call.arguments[1]));
        let Lookup { mut reference, component, target, mut extras } =
            self.lookup(call, form, sampled)?;
        self.locate(self.position);
        let sampler = sampled.sampler;
        self.in_mode(Mode::empty(), |this| {
            if sampler.shadow && reference.is_none() {
                reference = Some(this.extract(coordinates, sampler.coordinates().max(2).into()).id);
            }
            if form.contains(Form::PROJECTIVE) {
                coordinates.id = this.move_divisor(coordinates, sampler);
            }
        });
        let mut component = component;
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
        let source = if form.contains(Form::FETCH) { self.image_of(sampled) } else { sampled.id };
        if let Some(mode) = gather_mode(call.function) {
            let is_linear = mode == GatherModes::Gather4x1QCOM;
            self.module.capability(if is_linear {
                Capability::ImageGatherLinearQCOM
            } else {
                Capability::ImageGatherExtendedModesQCOM
            });
            let mode = self.int(mode.0 as i32);
            return Some(self.op(
                Op::ImageGatherQCOM,
                call.ty,
                (source, coordinates.id, component, mode, extras.finish()),
            ));
        }
        let op = opcode(form, reference.is_some(), extras.has(Operand::Lod | Operand::Grad));
        let operands = (source, coordinates.id, reference.or(component), extras.finish());
        Some(match target {
            Some(target) => self.sparse(op, operands, &target),
            None => self.op(op, call.ty, operands),
        })
    }

    fn lookup(&mut self, call: Call<'_>, form: Form, sampled: Handle) -> Option<Lookup> {
        let half = self.scalar_of(call.arguments[1])? == Scalar::Float16;
        let mut lookup =
            Lookup { extras: self.implied_extras(sampled, Direction::Read), ..Lookup::default() };
        for (role, &argument) in
            form.roles(sampled.sampler, half).into_iter().zip(&call.arguments[1..]).skip(1)
        {
            if role == Role::Texel {
                lookup.target = Some(self.place(argument));
                continue;
            }
            let value = self.value(argument);
            let is_constant = self.is(value, Traits::CONSTANT);
            match role {
                Role::Coordinates | Role::Texel => {}
                Role::Reference => lookup.reference = Some(value),
                Role::Component => lookup.component = Some(value),
                Role::Lod => lookup.extras.add(Operand::Lod, value),
                Role::Bias => lookup.extras.add(Operand::Bias, value),
                Role::Sample => lookup.extras.add(Operand::Sample, value),
                Role::Gradient => lookup.extras.add(Operand::Grad, value),
                Role::Clamp => lookup.extras.add(Operand::MinLod, value),
                Role::Offset if is_constant => lookup.extras.add(Operand::ConstOffset, value),
                Role::Offset => lookup.extras.add(Operand::Offset, value),
                Role::Offsets if is_constant => lookup.extras.add(Operand::ConstOffsets, value),
                Role::Offsets => lookup.extras.add(Operand::Offsets, value),
            }
        }
        Some(lookup)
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

    /// The image of a texture, without its sampler.
    fn image_of(&mut self, sampled: Handle) -> Id {
        if !self.is_sampled_image(sampled.sampler) {
            return sampled.id;
        }
        let ty = self.image_type(sampled.sampler, None);
        let image = self.module.value(Op::Image, ty, sampled.id);
        if self.is(sampled.id, Traits::NON_UNIFORM) {
            self.make_non_uniform(image);
        }
        image
    }

    pub(super) fn texture_query(&mut self, call: Call<'_>) -> Option<Id> {
        // A size is exact, whatever the precision of the texels.
        self.mode -= Mode::RELAXED;
        let op = match call.function {
            textureSize if call.arguments.len() > 1 => Op::ImageQuerySizeLod,
            textureSize => Op::ImageQuerySize,
            textureSamples => Op::ImageQuerySamples,
            textureQueryLevels => Op::ImageQueryLevels,
            _ => return self.plain(Op::ImageQueryLod, call),
        };
        self.on_image(op, call)
    }

    /// Emits `op` on the image of the first argument, and on the other arguments.
    fn on_image(&mut self, op: Op, call: Call<'_>) -> Option<Id> {
        let (sampled, rest) = (self.handle(call.arguments[0])?, self.values(&call.arguments[1..]));
        let pixel = (sampled.sampler.kind == SamplerKind::Subpass).then(|| self.own_pixel());
        let image = self.image_of(sampled);
        Some(self.op(op, call.ty, (image, pixel, &rest[..])))
    }

    pub(super) fn vendor_texture_call(&mut self, call: Call<'_>) -> Option<Id> {
        let (op, is_window) = match call.function {
            sparseTexelsResidentARB => return self.plain(Op::ImageSparseTexelsResident, call),
            fragmentMaskFetchAMD => return self.on_image(Op::FragmentMaskFetchAMD, call),
            fragmentFetchAMD => return self.on_image(Op::FragmentFetchAMD, call),
            textureBoxFilterQCOM => return self.plain(Op::ImageBoxFilterQCOM, call),
            textureWeightedQCOM => {
                let decorations = [Some(Decoration::WeightTextureQCOM), None];
                return self.process_images(Op::ImageSampleWeightedQCOM, call, &[2], decorations);
            }
            textureBlockMatchSADQCOM => (Op::ImageBlockMatchSADQCOM, false),
            textureBlockMatchSSDQCOM => (Op::ImageBlockMatchSSDQCOM, false),
            textureBlockMatchGatherSADQCOM => (Op::ImageBlockMatchGatherSADQCOM, false),
            textureBlockMatchGatherSSDQCOM => (Op::ImageBlockMatchGatherSSDQCOM, false),
            textureBlockMatchWindowSADQCOM => (Op::ImageBlockMatchWindowSADQCOM, true),
            textureBlockMatchWindowSSDQCOM => (Op::ImageBlockMatchWindowSSDQCOM, true),
            _ => return self.footprint(call),
        };
        self.module.capability(Capability::TextureBlockMatchQCOM);
        let decorations = [
            Some(Decoration::BlockMatchTextureQCOM),
            is_window.then_some(Decoration::BlockMatchSamplerQCOM),
        ];
        self.process_images(op, call, &[0, 2], decorations)
    }

    /// Emits `op`, after decorating the textures and the samplers of the arguments at `marked`.
    fn process_images(
        &mut self,
        op: Op,
        call: Call<'_>,
        marked: &[usize],
        decorations: [Option<Decoration>; 2],
    ) -> Option<Id> {
        let mut inputs = Vec::new();
        for (index, &argument) in call.arguments.iter().enumerate() {
            inputs.push(match self.tree[argument].kind {
                _ if !marked.contains(&index) => self.value(argument),
                NodeKind::Construct(parts) => {
                    let parts = self.tree[parts].iter().zip(decorations);
                    let parts: Vec<_> = parts
                        .map(|(&part, decoration)| self.load_decorated(part, &[decoration]))
                        .collect();
                    self.op(Op::SampledImage, self.tree[argument].ty, &parts[..])
                }
                _ => self.load_decorated(argument, &decorations),
            });
        }
        Some(self.op(op, call.ty, &inputs[..]))
    }

    /// Loads a resource through a pointer that has each of `decorations` once.
    fn load_decorated(&mut self, node: NodeId, decorations: &[Option<Decoration>]) -> Id {
        let mut place = self.place(node);
        place.base = self.pointer(&place);
        place.indices.clear();
        for &decoration in decorations.iter().flatten() {
            let words = [place.base.0, decoration.0];
            if !self.module.section(Section::Annotations).iter().any(|it| it.words[1..] == words) {
                self.module.decorate(place.base, decoration, ());
            }
        }
        self.load(&place)
    }

    fn footprint(&mut self, call: Call<'_>) -> Option<Id> {
        let output =
            call.overload.parameters.iter().position(|it| it.qualifiers.storage.is_copied_out())?;
        let inputs = self.values(&call.arguments[..output]);
        let (target, bias) =
            (self.place(call.arguments[output]), self.values(&call.arguments[output + 1..]));
        let &[sampled, coordinates, ref details @ .., granularity, coarse] = &inputs[..] else {
            return None;
        };
        let operands: &[Operand] = match call.function {
            textureFootprintClampNV => &[Operand::MinLod],
            textureFootprintLodNV => &[Operand::Lod],
            _ => &[Operand::Grad, Operand::Grad, Operand::MinLod],
        };
        let mut extras = Extras::default();
        operands.iter().zip(details).for_each(|(&operand, &value)| extras.add(operand, value));
        bias.into_iter().for_each(|bias| extras.add(Operand::Bias, bias));

        let members = &self.types.as_struct(target.ty)?.members;
        let types: Vec<_> =
            [TypeId::BOOL].into_iter().chain(members.iter().map(|member| member.ty)).collect();
        let ty = self.tuple_type(&types);
        self.mode -= Mode::RELAXED;
        let result = self.op(
            Op::ImageSampleFootprintNV,
            ty,
            (sampled, coordinates, granularity, coarse, extras.finish()),
        );
        let parts: Vec<_> = (0..)
            .zip(types)
            .map(|(index, ty)| self.op(Op::CompositeExtract, ty, (result, index)))
            .collect();
        let footprint = self.composite(target.ty, &parts[1..]);
        self.store(&target, footprint);
        Some(parts[0])
    }
}
