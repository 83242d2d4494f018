//! Storage images, subpass inputs and tile images, and the operands of all image instructions.

use smallvec::SmallVec;
use spirula_glsl::builtins::BuiltinFunction::*;
use spirula_glsl::types::{Flags, SamplerKind, Scalar, Type, TypeId};
use spirula_grammar::{Capability, ImageOperands as Operand, Op, Version};
use spirula_spirv::Id;
use spirula_spirv::builder::{OperandList, Operands};

use super::handle::Handle;
use super::{Call, Moved};
use crate::generator::Generator;
use crate::memory::Direction;
use crate::mode::Mode;
use crate::place::Place;

/// The optional operands of an image instruction, in any order.
#[derive(Default)]
pub(super) struct Extras {
    mask: u32,
    values: SmallVec<[(Operand, Id); 4]>,
}

impl Extras {
    pub fn add(&mut self, operand: Operand, value: Id) {
        self.flag(operand);
        self.values.push((operand, value));
    }

    pub fn flag(&mut self, operand: Operand) {
        self.mask |= operand.0;
    }

    pub fn has(&self, operand: Operand) -> bool {
        self.mask & operand.0 != 0
    }

    /// Removes an operand that has one value.
    pub fn take(&mut self, operand: Operand) -> Option<Id> {
        self.mask &= !operand.0;
        let position = self.values.iter().position(|&(it, _)| it == operand)?;
        Some(self.values.remove(position).1)
    }

    /// The mask, and the values in the order of its bits.
    pub fn finish(mut self) -> OperandList {
        let mut list = OperandList::default();
        if self.mask != 0 {
            list.enumerant(Operand(self.mask));
        }
        self.values.sort_by_key(|(operand, _)| operand.0);
        self.values.iter().for_each(|&(_, value)| list.id(value));
        list
    }
}

impl Generator<'_> {
    /// The operands that follow from the type and the qualifiers of `handle`.
    pub(super) fn implied_extras(&mut self, handle: &Handle, direction: Direction) -> Extras {
        let mut extras = Extras::default();
        let scalar = handle.sampler.scalar;
        if self.version >= Version::V1_4 && scalar.is_integer() {
            extras.flag(if scalar.is_signed() { Operand::SignExtend } else { Operand::ZeroExtend });
        }
        if self.version >= Version::V1_6 && handle.flags.contains(Flags::NON_TEMPORAL) {
            extras.flag(Operand::Nontemporal);
        }
        if !self.memory_model {
            return extras;
        }
        let scope = self.coherence_scope(handle.flags);
        if let (Some(scope), SamplerKind::Image) = (scope, handle.sampler.kind) {
            let operand = if direction == Direction::Read {
                Operand::MakeTexelVisible
            } else {
                Operand::MakeTexelAvailable
            };
            extras.add(operand, self.uint(scope.0));
        }
        if scope.is_some() || handle.flags.contains(Flags::NON_PRIVATE) {
            extras.flag(Operand::NonPrivateTexel);
        }
        if handle.flags.contains(Flags::VOLATILE) {
            extras.flag(Operand::VolatileTexel);
        }
        extras
    }

    /// Emits an instruction that gives a residency code and a texel. The texel goes to `target`.
    pub(super) fn sparse(&mut self, op: Op, operands: impl Operands, target: &Place) -> Id {
        let texel = self.place_type(target);
        let pair = self.tuple_type(&[TypeId::INT, texel]);
        self.mode -= Mode::RELAXED;
        let pair = self.op(op, pair, operands);
        self.split_pair(pair, TypeId::INT, texel, target)
    }

    pub(super) fn image_call(&mut self, call: Call<'_>) -> Option<Id> {
        match call.function {
            imageSize => self.plain(Op::ImageQuerySize, call),
            imageSamples => self.plain(Op::ImageQuerySamples, call),
            colorAttachmentReadEXT => self.plain(Op::ColorAttachmentReadEXT, call),
            depthAttachmentReadEXT => self.plain(Op::DepthAttachmentReadEXT, call),
            stencilAttachmentReadEXT => self.plain(Op::StencilAttachmentReadEXT, call),
            _ => self.access_texel(call),
        }
    }

    /// The coordinates of a subpass input, which are relative to the fragment.
    pub(super) fn own_pixel(&mut self) -> Id {
        self.filled(Type::Vector(Scalar::Int, 2), Scalar::Int, 0)
    }

    fn access_texel(&mut self, call: Call<'_>) -> Option<Id> {
        let image = self.handle(call.arguments[0])?;
        let mut rest = call.arguments[1..].iter().copied();
        let writes = matches!(call.function, imageStore | imageStoreLodAMD);
        let direction = if writes { Direction::Write } else { Direction::Read };
        let mut extras = self.implied_extras(&image, direction);
        let coordinates =
            if call.function == subpassLoad { self.own_pixel() } else { self.value(rest.next()?) };
        if image.sampler.multisampled {
            extras.add(Operand::Sample, self.value(rest.next()?));
        }
        if let imageLoadLodAMD | imageStoreLodAMD | sparseImageLoadLodAMD = call.function {
            self.module.capability(Capability::ImageReadWriteLodAMD);
            extras.add(Operand::Lod, self.value(rest.next()?));
        }
        if image.sampler.kind == SamplerKind::Image && !image.has_format {
            self.module.capability(if writes {
                Capability::StorageImageWriteWithoutFormat
            } else {
                Capability::StorageImageReadWithoutFormat
            });
        }
        let texel = rest.next().map(|texel| self.moved(texel, direction));
        let (address, extras) = ([self.load_handle(image), coordinates], extras.finish());
        Some(match texel {
            Some(Moved::From(texel)) => {
                self.op_or_effect(Op::ImageWrite, TypeId::VOID, (address, texel, extras))
            }
            Some(Moved::Into(target)) => {
                self.sparse(Op::ImageSparseRead, (address, extras), &target)
            }
            None => self.op(Op::ImageRead, call.ty, (address, extras)),
        })
    }
}
