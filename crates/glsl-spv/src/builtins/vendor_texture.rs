//! The texture functions that have parameter lists of their own.

use spirula_glsl::builtins::BuiltinFunction::*;
use spirula_glsl::tree::{NodeId, NodeKind};
use spirula_glsl::types::TypeId;
use spirula_grammar::{Capability, Decoration, ImageOperands as Operand, Op};
use spirula_spirv::Id;

use super::Call;
use super::image::Extras;
use crate::generator::{Generator, Mode};

impl Generator<'_> {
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
            if self.variables.processed_images.insert((place.base, decoration)) {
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
