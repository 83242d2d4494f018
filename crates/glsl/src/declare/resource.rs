//! The bindings of resources, and the formats of images.

use spirula_glsl_pp::Position;

use crate::check::Checker;
use crate::language::Extension::*;
use crate::language::{Client, Gate, Limit};
use crate::rules;
use crate::types::{
    Contents, Flags, Layout, LayoutFlags, Qualifiers, Sampler, Scalar, Type, TypeId,
};

impl Checker<'_> {
    pub(super) fn check_binding(
        &mut self,
        position: Position,
        ty: TypeId,
        qualifiers: Qualifiers,
        layout: &Layout,
    ) {
        let types = &self.tree.types;
        let (is_block, is_opaque, sampler) =
            (types.is_block(ty), types.is_opaque(ty), types.sampler(ty));
        let is_counter = types[types.innermost(ty)] == Type::AtomicUint
            && self.dialect.client != Client::VulkanRelaxed;
        let is_resource = is_opaque || (is_block && qualifiers.storage.is_uniform_or_buffer());
        let is_spirv_type = types.contains(ty, Contents::SPIRV);
        if is_resource && self.dialect.is_vulkan() && types.sizes(ty).nth(1).is_some() {
            let text = "Vulkan supports only one array dimension for a resource";
            self.warning(rules::BINDING, position, "[][]", text);
        }
        let Some(binding) = layout.binding else {
            let unbound = LayoutFlags::PUSH_CONSTANT
                | LayoutFlags::SHADER_RECORD
                | LayoutFlags::BUFFER_REFERENCE
                | LayoutFlags::DESCRIPTOR_HEAP;
            let needs_one = (is_block && self.dialect.is_spirv())
                || (sampler.is_some() && self.dialect.is_vulkan());
            let is_missing = needs_one
                && qualifiers.storage.is_uniform_or_buffer()
                && !layout.flags.intersects(unbound);
            if (is_missing || is_counter) && !self.options.auto_map_bindings {
                self.report_absence(
                    rules::BINDING,
                    position,
                    "binding",
                    "this resource needs a binding",
                )
                .note("add `layout(binding = N)`");
            }
            return;
        };
        let fault = (
            !is_opaque && !is_block && !is_spirv_type,
            "`binding` is only for blocks, samplers and other handles",
        );
        self.forbid(rules::BINDING, position, "binding", &[fault]);
        if sampler.is_some() && !self.dialect.is_vulkan() {
            let count = self.element_count(ty).unwrap_or_else(|| {
                let text =
                    "the bindings of an array without a size are checked as if it had one element";
                self.warning(rules::BINDING, position, "[]", text);
                1
            });
            let last = binding.saturating_add(count.saturating_sub(1));
            self.check_binding_limit(position, last, Limit::MaxCombinedTextureImageUnits);
        } else if is_counter {
            self.check_binding_limit(position, binding, Limit::MaxAtomicCounterBindings);
        }
    }

    /// The elements of all dimensions together, unless one has no size.
    pub(super) fn element_count(&self, ty: TypeId) -> Option<u32> {
        let types = &self.tree.types;
        types
            .sizes(ty)
            .try_fold(1_u32, |count, size| Some(count.saturating_mul(types.length(size)?)))
    }

    pub(super) fn check_binding_limit(
        &mut self,
        position: Position,
        binding: u32,
        limit: Limit,
    ) -> bool {
        let count = self.resource_limit(limit);
        if binding >= count {
            let text = format!(
                "the binding {binding} is not below `gl_{}`, which is {count}",
                limit.name()
            );
            self.error(rules::BINDING, position, "binding", text);
        }
        binding < count
    }

    pub(super) fn check_format(
        &mut self,
        position: Position,
        image: Option<Sampler>,
        qualifiers: Qualifiers,
        layout: &Layout,
    ) {
        let is_bindless = self.is_on(ARB_bindless_texture);
        match (layout.format, image) {
            (Some(format), Some(image)) => {
                let texel =
                    if image.scalar == Scalar::Float16 { Scalar::Float } else { image.scalar };
                let is_alike = (texel.is_float(), texel.is_signed())
                    == (format.scalar().is_float(), format.scalar().is_signed());
                if !is_alike {
                    let text = format!("the format `{}` does not suit an `{image}`", format.name());
                    self.error(rules::LAYOUT, position, format.name(), text);
                }
                let is_single =
                    format.name().starts_with("r32") || format.name().starts_with("r64");
                if self.is_es()
                    && !is_single
                    && !qualifiers.has(Flags::READ_ONLY | Flags::WRITE_ONLY)
                {
                    let text = format!(
                        "in ESSL, an image of `{}` must be `readonly` or `writeonly`",
                        format.name()
                    );
                    self.error(rules::LAYOUT, position, format.name(), text);
                }
            }
            (Some(format), None) if !is_bindless => {
                self.error(rules::LAYOUT, position, format.name(), "a format is only for images");
            }
            (None, Some(_)) if !qualifiers.has(Flags::WRITE_ONLY) && !is_bindless => {
                let gate = Gate::CLOSED.or_desktop(110, &[EXT_shader_image_load_formatted]);
                self.require(position, &gate, "an image that has no format and is not `writeonly`");
            }
            _ => {}
        }
    }
}
