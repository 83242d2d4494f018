//! Variables: their storage class, what they hold, and their initializer.

use spirula_grammar::{BuiltIn, Capability, Decoration, Dim, Op, StorageClass};

use super::{Pointer, logical};
use crate::check::{Check, Operand, Pattern, Site, Traits, Type};
use crate::facts::Role;
use crate::instructions::declarations::types::RUNTIME_ARRAY_VUID;
use crate::instructions::image::Image;
use crate::rules::{DESCRIPTOR_SOURCE, VARIABLE_INITIALIZER, VARIABLE_STORAGE, VARIABLE_TYPE};

pub fn check(site: &Site) -> Check {
    let is_typed = site.op == Op::Variable;
    let kind = if is_typed { Op::TypePointer } else { Op::TypeUntypedPointerKHR };
    let pointer = Pointer::new(site.result()?.require(Pattern::declared_by(kind))?)?;
    let class = site.arg(0);
    let data = if is_typed { pointer.pointee() } else { untyped_data(site, class)? };
    let initializer = site.optional_value(if is_typed { 1 } else { 2 })?;
    check_class(site, class, pointer)?;
    if let Some(data) = data {
        let variable = Variable { site, class, data };
        variable.check_data()?;
        if site.cx.is_vulkan() && (site.function.is_none() || data.holds(Traits::RUNTIME_ARRAY)) {
            variable.check_for_vulkan()?;
        }
        initializer.map_or(Ok(()), |initializer| variable.check_initializer(initializer))?;
    }
    Ok(())
}

fn is_decorated(site: &Site, kind: Decoration) -> bool {
    site.cx.decoration(site.inst.index(), kind).is_some()
}

fn untyped_data<'c>(site: &Site<'c>, class: StorageClass) -> Check<Option<Type<'c>>> {
    if site.args().len() > 1 {
        return Ok(Some(site.type_argument(1)?.ty));
    }
    let is_allocated =
        matches!(class, StorageClass::Function | StorageClass::Private | StorageClass::Workgroup);
    let message = format_args!("an untyped `{class}` variable needs a data type");
    site.ensure(!is_allocated, 0, VARIABLE_TYPE, message)?;
    if site.cx.is_vulkan() {
        let ground = (VARIABLE_TYPE, "VUID-StandaloneSpirv-OpUntypedVariableKHR-11167");
        site.ensure(class == StorageClass::UniformConstant, 0, ground, message)?;
        let built_in = site.cx.decoration(site.inst.index(), Decoration::BuiltIn);
        let is_heap = built_in.is_some_and(|it| {
            matches!(BuiltIn(it.value), BuiltIn::SamplerHeapEXT | BuiltIn::ResourceHeapEXT)
        });
        let ground = (VARIABLE_TYPE, "VUID-StandaloneSpirv-OpUntypedVariableKHR-11347");
        site.ensure(is_heap, 0, ground, format_args!("{message}, unless it is a descriptor heap"))?;
    }
    Ok(None)
}

fn check_class(site: &Site, class: StorageClass, pointer: Pointer) -> Check {
    let message = match class {
        StorageClass::Generic | StorageClass::PhysicalStorageBuffer => {
            format!("`{class}` is only for pointers, not for variables")
        }
        StorageClass::Function if site.function.is_none() => {
            "a `Function` variable must be in a function".to_owned()
        }
        _ if class != StorageClass::Function && site.function.is_some() => {
            format!("a variable in a function must be in `Function`, not `{class}`")
        }
        _ if class != pointer.class => {
            let ty = pointer.operand.ty;
            format!(
                "the variable is in `{class}`, but its type {ty} points into `{}`",
                pointer.class
            )
        }
        _ => return Ok(()),
    };
    site.error_at(0, VARIABLE_STORAGE, message).defined_here(pointer.operand.id()).fail()
}

struct Variable<'s, 'c> {
    site: &'s Site<'c>,
    class: StorageClass,
    data: Type<'c>,
}

impl Variable<'_, '_> {
    fn ensure(&self, holds: bool, vuid: Option<&'static str>, reason: &str) -> Check {
        if holds { Ok(()) } else { self.refuse(vuid, reason) }
    }

    /// `reason` follows "a variable cannot hold this type:".
    #[cold]
    fn refuse(&self, vuid: Option<&'static str>, reason: &str) -> Check {
        let message = format!("a variable in `{}` cannot hold {}: {reason}", self.class, self.data);
        let draft = self.site.error(VARIABLE_TYPE, message).at_word(1).vuid(vuid);
        draft.defined_here(self.data.id()).fail()
    }

    fn is_private(&self) -> bool {
        matches!(self.class, StorageClass::Function | StorageClass::Private)
    }

    fn check_data(&self) -> Check {
        let (site, data) = (self.site, self.data);
        if data.holds(Traits::POINTER) {
            logical::check_allocation(site, self.class, data)?;
        }
        if data.holds(Traits::STORAGE_ONLY.union(Traits::POINTER)) {
            self.check_narrow()?;
        }
        if self.is_private() {
            return Ok(());
        }
        if data.holds(Traits::BOOL) {
            self.check_boolean()?;
        }
        let is_cooperative = data.holds(Traits::COOPERATIVE_MATRIX)
            || data.holds(Traits::LONG_VECTOR)
                && site.cx.is_vulkan()
                && site.cx.has(Capability::CooperativeVectorNV)
                && !site.cx.has(Capability::LongVectorEXT);
        self.ensure(
            !is_cooperative,
            None,
            "cooperative types are only for `Function` and `Private`",
        )?;
        let reason = "4- and 6-bit floats are only for `Function` and `Private`";
        self.ensure(!data.holds(Traits::SUB_BYTE), None, reason)?;
        match self.class {
            StorageClass::TileAttachmentQCOM => self.check_tile_attachment(),
            StorageClass::TileImageEXT => {
                let image = Image::of(data.without_arrays());
                let is_tile = image.is_some_and(|image| image.dim == Dim::TileImageDataEXT);
                self.ensure(
                    is_tile,
                    Some("VUID-StandaloneSpirv-None-08724"),
                    "it is only for images of `TileImageDataEXT`",
                )
            }
            _ => Ok(()),
        }
    }

    fn check_boolean(&self) -> Check {
        match self.class {
            StorageClass::Input | StorageClass::Output => {
                let block = self.site.cx.decorations_within(self.data.without_arrays().position());
                let is_built_in = is_decorated(self.site, Decoration::BuiltIn)
                    || block.iter().any(|it| it.kind == Decoration::BuiltIn);
                let vuid = Some("VUID-StandaloneSpirv-Input-07290");
                self.ensure(is_built_in, vuid, "only built-in inputs and outputs can be booleans")
            }
            StorageClass::Workgroup
            | StorageClass::CrossWorkgroup
            | StorageClass::UniformConstant
            | StorageClass::RayPayloadKHR
            | StorageClass::IncomingRayPayloadKHR
            | StorageClass::HitAttributeKHR
            | StorageClass::CallableDataKHR
            | StorageClass::IncomingCallableDataKHR
            | StorageClass::TaskPayloadWorkgroupEXT
            | StorageClass::HitObjectAttributeNV
            | StorageClass::HitObjectAttributeEXT
            | StorageClass::NodePayloadAMDX => Ok(()),
            _ => self.refuse(None, "booleans have no layout that the host could share"),
        }
    }

    /// 8- and 16-bit types without the capability for arithmetic need one for their storage class.
    fn check_narrow(&self) -> Check {
        let cx = self.site.cx;
        let (mut class, mut data) = (self.class, self.data);
        if let Some((inner, pointee)) = data.storage_class().zip(data.pointee()) {
            (class, data) = (inner, pointee);
        }
        if !data.holds(Traits::STORAGE_ONLY) {
            return Ok(());
        }
        let is_buffer_block = data.without_outer_array().has_decoration(Decoration::BufferBlock);
        let storage = match class {
            StorageClass::Uniform if is_buffer_block => StorageClass::StorageBuffer,
            _ => class,
        };
        for (traits, arithmetic, bits) in [
            (Traits::INT8, Capability::Int8, 8),
            (Traits::INT16, Capability::Int16, 16),
            (Traits::FLOAT16, Capability::Float16, 16),
        ] {
            if data.holds(traits) && !cx.has(arithmetic) {
                let needed = storage_capability(storage, bits).unwrap_or(arithmetic);
                let what = format_args!("a {bits}-bit type in `{class}`");
                self.site.require_capability(&[needed], what)?;
            }
        }
        Ok(())
    }

    fn check_tile_attachment(&self) -> Check {
        let image = Image::of(self.data).filter(|_| self.data.op() == Op::TypeImage);
        let vuid = Some("VUID-StandaloneSpirv-OpTypeImage-10693");
        self.ensure(image.is_none_or(|it| it.dim == Dim::_2D), vuid, "a tile attachment is `2D`")?;
        let vuid = Some("VUID-StandaloneSpirv-OpTypeImage-10694");
        let reason = "a tile attachment has a `Sampled` of 1 or 2";
        self.ensure(image.is_none_or(|it| it.sampled != 0), vuid, reason)?;
        let site = self.site;
        site.ensure(
            is_decorated(site, Decoration::DescriptorSet)
                && is_decorated(site, Decoration::Binding),
            0,
            (DESCRIPTOR_SOURCE, "VUID-StandaloneSpirv-TileAttachmentQCOM-10695"),
            "a tile attachment needs the `DescriptorSet` and `Binding` decorations",
        )
    }

    fn check_for_vulkan(&self) -> Check {
        let (cx, data, resource) = (self.site.cx, self.data, self.data.without_outer_array());
        match self.class {
            StorageClass::PushConstant => self.ensure(
                data.op() == Op::TypeStruct,
                Some("VUID-StandaloneSpirv-PushConstant-06808"),
                "under Vulkan, it holds a struct",
            ),
            StorageClass::Uniform | StorageClass::StorageBuffer => self.ensure(
                resource.op() == Op::TypeStruct,
                Some("VUID-StandaloneSpirv-Uniform-06807"),
                "under Vulkan, it holds a struct or an array of structs",
            ),
            StorageClass::UniformConstant => self.ensure(
                super::access::is_handle(resource),
                Some("VUID-StandaloneSpirv-UniformConstant-04655"),
                "under Vulkan, it holds a handle, such as an image or a sampler, or an array of them",
            ),
            _ => Ok(()),
        }?;
        if data.holds(Traits::LONG_VECTOR) && cx.has(Capability::LongVectorEXT) {
            self.check_long_vector()?;
        }
        if data.holds(Traits::RUNTIME_ARRAY) { self.check_runtime_array() } else { Ok(()) }
    }

    fn check_long_vector(&self) -> Check {
        let innermost = self.data.without_arrays();
        let is_short = innermost.op() == Op::TypeVectorIdEXT && innermost.count() <= Some(4);
        let has_room = self.is_private()
            || matches!(
                self.class,
                StorageClass::Uniform
                    | StorageClass::Workgroup
                    | StorageClass::StorageBuffer
                    | StorageClass::PushConstant
                    | StorageClass::ShaderRecordBufferKHR
            );
        let vuid = Some("VUID-StandaloneSpirv-Type-12297");
        self.ensure(is_short || has_room, vuid, "its vectors have at most 4 components")
    }

    fn check_runtime_array(&self) -> Check {
        let ensure = |holds, reason| self.ensure(holds, Some(RUNTIME_ARRAY_VUID), reason);
        if self.data.op() == Op::TypeRuntimeArray {
            ensure(
                self.site.cx.has(Capability::RuntimeDescriptorArray),
                "a runtime array of descriptors needs the `RuntimeDescriptorArray` capability",
            )?;
            let is_descriptor = matches!(
                self.class,
                StorageClass::StorageBuffer | StorageClass::Uniform | StorageClass::UniformConstant
            );
            return ensure(is_descriptor, "only descriptors form a runtime array of their own");
        }
        if self.data.members().next_back().is_none_or(|last| last.op() != Op::TypeRuntimeArray) {
            return Ok(());
        }
        match self.class {
            StorageClass::StorageBuffer => ensure(
                self.data.has_decoration(Decoration::Block),
                "a storage buffer that ends in a runtime array is a `Block`",
            ),
            StorageClass::Uniform => Ok(()),
            _ => self.refuse(Some(RUNTIME_ARRAY_VUID), "only buffers can end in a runtime array"),
        }
    }

    fn check_initializer(&self, initializer: Operand) -> Check {
        let (cx, class, definition) = (self.site.cx, self.class, initializer.definition());
        let refuse = |message: String, vuid| {
            initializer.error(VARIABLE_INITIALIZER, message).vuid(vuid).fail()
        };
        if !initializer.is_constant() && cx.entities[definition.index()].role.get() != Role::Global
        {
            let found = definition.op();
            let message =
                format!("an initializer is a constant or a global variable, not an `{found}`");
            return refuse(message, None);
        }
        initializer.require_type(self.data, "which the variable holds")?;
        let can_have_one = match class {
            StorageClass::Workgroup if cx.is_vulkan() && definition.op() != Op::ConstantNull => {
                let message =
                    "under Vulkan, only `OpConstantNull` initializes a `Workgroup` variable";
                return refuse(message.to_owned(), Some("VUID-StandaloneSpirv-OpVariable-04734"));
            }
            StorageClass::Input | StorageClass::TaskPayloadWorkgroupEXT => false,
            StorageClass::Output | StorageClass::Workgroup => true,
            _ => self.is_private() || !cx.is_vulkan(),
        };
        if can_have_one {
            return Ok(());
        }
        let message = format!("a variable in `{class}` cannot have an initializer");
        refuse(message, Some("VUID-StandaloneSpirv-OpVariable-04651"))
    }
}

/// The capability that lets a storage class hold 8- or 16-bit types.
pub(super) fn storage_capability(class: StorageClass, bits: u32) -> Option<Capability> {
    Some(match (class, bits) {
        (StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer, 8) => {
            Capability::StorageBuffer8BitAccess
        }
        (StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer, _) => {
            Capability::StorageBuffer16BitAccess
        }
        (StorageClass::Uniform, 8) => Capability::UniformAndStorageBuffer8BitAccess,
        (StorageClass::Uniform, _) => Capability::UniformAndStorageBuffer16BitAccess,
        (StorageClass::PushConstant, 8) => Capability::StoragePushConstant8,
        (StorageClass::PushConstant, _) => Capability::StoragePushConstant16,
        (StorageClass::Workgroup, 8) => Capability::WorkgroupMemoryExplicitLayout8BitAccessKHR,
        (StorageClass::Workgroup, _) => Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR,
        (StorageClass::Input | StorageClass::Output, 16) => Capability::StorageInputOutput16,
        _ => return None,
    })
}
