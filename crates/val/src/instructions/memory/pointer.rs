//! Instructions that ask about pointers, or make them from descriptors.

use spirula_grammar::{AddressingModel, BuiltIn, Capability, Decoration, Op, StorageClass};

use super::{Pointer, logical};
use crate::check::{BOOL, Check, INT, Pattern, Same, Site, Type, UINT};
use crate::rules;

const BUFFERS: [StorageClass; 2] = [StorageClass::StorageBuffer, StorageClass::Uniform];

pub fn check_array_length(site: &Site) -> Check {
    site.result()?.require(UINT.bits(32 | 64))?;
    let at = usize::from(site.op == Op::UntypedArrayLengthKHR);
    let pointer = Pointer::new(site.value(at)?)?;
    let block = if at == 0 {
        pointer.pointee()
    } else {
        pointer.operand.require(Pattern::declared_by(Op::TypeUntypedPointerKHR))?;
        Some(site.type_argument(0)?.require(Pattern::declared_by(Op::TypeStruct))?.ty)
    };
    let ends_open = |block: &Type| {
        block.op() == Op::TypeStruct
            && block.members().next_back().is_some_and(|last| last.op() == Op::TypeRuntimeArray)
    };
    let Some(block) = block.filter(ends_open) else {
        return pointer
            .operand
            .mismatch("a pointer to a struct that ends in a runtime array")
            .fail();
    };
    let (member, last) = (site.arg::<u32>(at + 1) as usize, block.members().len() - 1);
    let message =
        format_args!("the runtime array is member {last} of {block}, not member {member}");
    site.ensure(member == last, at + 1, rules::OPERAND_VALUE, message)?;
    let is_uniform_block =
        pointer.class == StorageClass::Uniform && block.has_decoration(Decoration::Block);
    site.ensure(
        !(site.cx.is_vulkan() && is_uniform_block),
        at,
        (rules::POINTER_STORAGE, "VUID-StandaloneSpirv-OpArrayLength-11805"),
        "under Vulkan, the runtime array of a uniform block has no length to ask for",
    )
}

pub fn check_comparison(site: &Site) -> Check {
    site.result()?.require(if site.op == Op::PtrDiff { INT } else { BOOL })?;
    let (left, right) = (Pointer::new(site.value(0)?)?, Pointer::new(site.value(1)?)?);
    if site.op == Op::PtrDiff || left.pointee().and(right.pointee()).is_some() {
        right.operand.require_like(left.operand, Same::TYPE)?;
    }
    right.require_class(&[left.class], None)?;
    if site.cx.features.addressing_model == AddressingModel::Logical {
        return logical::require_variable(site, left.operand, left.class);
    }
    if logical::is_logical(site.cx, left.class) {
        let any_of = [Capability::VariablePointersStorageBuffer, Capability::VariablePointers];
        return site.require_capability(&any_of, "comparing logical pointers");
    }
    site.ensure(
        left.class != StorageClass::PhysicalStorageBuffer,
        0,
        rules::POINTER_STORAGE,
        "`PhysicalStorageBuffer` pointers cannot be compared; convert them to integers first",
    )
}

pub fn check_buffer_type(site: &Site) -> Check {
    let class = site.arg(0);
    let message = format_args!("a buffer is in `StorageBuffer` or `Uniform`, not `{class}`");
    site.ensure(BUFFERS.contains(&class), 0, rules::INVALID_TYPE, message)
}

pub fn check_buffer_pointer(site: &Site) -> Check {
    Pointer::new(site.result()?)?.require_class(&BUFFERS, None)?;
    let buffer = site.value(0)?.require(Pattern::declared_by(Op::TypeUntypedPointerKHR))?;
    let built_in =
        site.cx.decoration(site.cx.origin(buffer.definition()).index(), Decoration::BuiltIn);
    let is_in_heap = built_in.is_some_and(|it| it.value == BuiltIn::ResourceHeapEXT.0);
    site.ensure(
        is_in_heap,
        0,
        rules::DESCRIPTOR_SOURCE,
        "a buffer's descriptor must come from `ResourceHeapEXT`",
    )
}

pub fn check_lifetime(site: &Site) -> Check {
    let pointer = Pointer::new(site.value(0)?)?.require_class(&[StorageClass::Function], None)?;
    if site.arg::<u32>(1) == 0 {
        return Ok(());
    }
    site.require_capability(&[Capability::Addresses], "a lifetime with a size")?;
    let is_raw = pointer.pointee().is_none_or(|it| it.op() == Op::TypeVoid || it.is(INT.bits(8)));
    site.advise(|| {
        site.ensure(is_raw, 1, rules::OPERAND_VALUE, "the size must be 0 for a pointer to a type")
    })
}
