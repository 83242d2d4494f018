//! The texture functions that have parameter lists of their own.

use spirula_glsl::builtins::BuiltinFunction::*;
use spirula_glsl::types::TypeId;
use spirula_grammar::{Capability, Decoration, ImageOperands as Operand, Op};
use spirula_spirv::Id;

use super::image::Extras;
use super::{Call, NO_VALUE};
use crate::generator::Generator;
use crate::mode::Mode;
use crate::place::{Access, Place};

impl Generator<'_> {
    pub(super) fn vendor_texture_call(&mut self, call: Call<'_>) -> Option<Id> {
        let (op, is_window) = match call.function {
            sparseTexelsResidentARB => return self.plain(Op::ImageSparseTexelsResident, call),
            fragmentMaskFetchAMD => return self.on_image(Op::FragmentMaskFetchAMD, call),
            fragmentFetchAMD => return self.on_image(Op::FragmentFetchAMD, call),
            textureBoxFilterQCOM => return self.on_texture(Op::ImageBoxFilterQCOM, call),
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
        let (mut inputs, mut handles) = (Vec::new(), Vec::new());
        for (index, &argument) in call.arguments.iter().enumerate() {
            let handle = self.handle(argument);
            inputs.push(if handle.is_some() { NO_VALUE } else { self.value(argument) });
            handles.extend(handle.map(|handle| (index, handle)));
        }
        for (index, mut handle) in handles {
            // A combined sampler is its own last part, and so gets both decorations.
            let parts = [0, handle.parts.len() - 1];
            for (part, decoration) in parts.into_iter().zip(decorations) {
                if let (Access::Memory(place), Some(decoration)) =
                    (&mut handle.parts[part], decoration)
                    && marked.contains(&index)
                {
                    self.decorate_pointer(place, decoration);
                }
            }
            inputs[index] = self.load_handle(handle);
        }
        Some(self.op(op, call.ty, &inputs[..]))
    }

    /// Makes the pointer to `place`, and gives it `decoration` unless it has that.
    fn decorate_pointer(&mut self, place: &mut Place, decoration: Decoration) {
        place.base = self.pointer(place);
        place.indices.clear();
        if self.variables.processed_images.insert((place.base, decoration)) {
            self.module.decorate(place.base, decoration, ());
        }
    }

    fn footprint(&mut self, call: Call<'_>) -> Option<Id> {
        let output =
            call.overload.parameters.iter().position(|it| it.qualifiers.storage.is_copied_out())?;
        let (sampled, inputs) =
            (self.handle(call.arguments[0])?, self.values(&call.arguments[1..output]));
        let (target, bias) =
            (self.place(call.arguments[output]), self.values(&call.arguments[output + 1..]));
        let &[coordinates, ref details @ .., granularity, coarse] = &inputs[..] else {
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

        let sampled = self.load_handle(sampled);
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
