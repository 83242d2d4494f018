//! The textures and images that built-in functions are given.
//!
//! SPIR-V wants each loaded in the block that uses it, and a later argument may start new blocks.
//! So a handle is found when its argument's turn comes, and loaded only after the last argument.

use smallvec::SmallVec;
use spirula_glsl::tree::{NodeId, NodeKind};
use spirula_glsl::types::{Flags, Sampler};
use spirula_grammar::Op;
use spirula_spirv::Id;

use super::Call;
use crate::generator::{Generator, Traits};
use crate::mode::Mode;
use crate::place::Access;

/// A texture or an image that is not loaded yet.
pub(super) struct Handle {
    pub sampler: Sampler,
    /// The memory qualifiers of its variable.
    pub flags: Flags,
    pub has_format: bool,
    /// The resource, or else the texture and the sampler that a constructor combines.
    pub parts: SmallVec<[Access; 1]>,
    node: NodeId,
}

impl Generator<'_> {
    /// Evaluates the indices that lead to a handle.
    pub(super) fn handle(&mut self, node: NodeId) -> Option<Handle> {
        let (tree, sampler) = (self.tree, self.types.sampler(self.tree[node].ty)?);
        let mut parts = SmallVec::new();
        let mut inner = node;
        while let NodeKind::NonUniform(operand) = tree[inner].kind {
            inner = operand;
        }
        match tree[inner].kind {
            NodeKind::Construct(pair) if tree[pair].len() == 2 => {
                tree[pair].iter().for_each(|&part| parts.push(self.access(part)));
            }
            _ => parts.push(self.access(node)),
        }
        let qualifiers = tree[node].qualifiers;
        let (flags, format) = match &parts[..] {
            [Access::Memory(place)] => (place.flags, place.form.format),
            _ => (qualifiers.flags, self.types[qualifiers.layout].format),
        };
        Some(Handle { sampler, flags, has_format: format.is_some(), parts, node })
    }

    pub(super) fn load_handle(&mut self, Handle { parts, node, .. }: Handle) -> Id {
        let node = &self.tree[node];
        let is_non_uniform = matches!(node.kind, NodeKind::NonUniform(_));
        let loaded = parts.into_iter().map(|mut part| {
            if let (Access::Memory(place), true) = (&mut part, is_non_uniform) {
                place.flags |= Flags::NON_UNIFORM;
            }
            self.read(part)
        });
        let loaded: SmallVec<[_; 2]> = loaded.collect();
        match loaded[..] {
            [texture, state] => {
                self.in_mode(Mode::of(node), |this| this.combine(node.ty, texture, state))
            }
            _ => loaded[0].id,
        }
    }

    /// Loads the image of a texture, without its sampler.
    pub(super) fn load_image(&mut self, handle: Handle) -> Id {
        let (sampler, loaded) = (handle.sampler, self.load_handle(handle));
        if !self.is_sampled_image(sampler) {
            return loaded;
        }
        let ty = self.image_type(sampler, None);
        let image = self.module.value(Op::Image, ty, loaded);
        if self.is(loaded, Traits::NON_UNIFORM) {
            self.make_non_uniform(image);
        }
        image
    }

    /// Emits `op` on a texture and the arguments after it.
    pub(super) fn on_texture(&mut self, op: Op, call: Call<'_>) -> Option<Id> {
        let (texture, rest) = (self.handle(call.arguments[0])?, self.values(&call.arguments[1..]));
        let texture = self.load_handle(texture);
        Some(self.op(op, call.ty, (texture, &rest[..])))
    }
}
