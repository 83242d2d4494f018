//! Memory operands: alignment, availability and visibility.

use spirula_grammar::{MemoryAccess, StorageClass};

use super::Pointer;
use crate::check::{Check, Site, Type};
use crate::instructions::sync::scope;
use crate::rules::MEMORY_OPERANDS;

/// The bits that one more word follows.
const WITH_PARAMETER: MemoryAccess = MemoryAccess::Aligned
    .union(MemoryAccess::MakePointerAvailable)
    .union(MemoryAccess::MakePointerVisible)
    .union(MemoryAccess::AliasScopeINTELMask)
    .union(MemoryAccess::NoAliasINTELMask);

/// What a set of memory operands describes.
#[derive(Clone, Copy)]
pub struct Access<'c> {
    pub read: Option<Pointer<'c>>,
    pub written: Option<Pointer<'c>>,
    /// What is moved, where its scalars bound the alignment.
    pub data: Option<Type<'c>>,
}

impl<'c> Access<'c> {
    #[inline]
    pub fn read(pointer: Pointer<'c>, data: Type<'c>) -> Self {
        Self { read: Some(pointer), written: None, data: Some(data) }
    }

    #[inline]
    pub fn write(pointer: Pointer<'c>, data: Type<'c>) -> Self {
        Self { read: None, written: Some(pointer), data: Some(data) }
    }

    #[inline]
    fn classes(self) -> impl Iterator<Item = StorageClass> {
        self.read.into_iter().chain(self.written).map(|pointer| pointer.class)
    }

    #[inline]
    fn is_physical(self) -> bool {
        self.classes().any(|class| class == StorageClass::PhysicalStorageBuffer)
    }
}

/// The words of a mask and its parameters.
pub fn length(mask: MemoryAccess) -> usize {
    1 + (mask & WITH_PARAMETER).0.count_ones() as usize
}

/// Checks the optional memory operands that start at argument `at`.
#[inline(always)]
pub fn check(site: &Site, at: usize, access: Access) -> Check {
    let mask: MemoryAccess = site.arg(at);
    if mask.0 == 0 && !access.is_physical() { Ok(()) } else { check_mask(site, at, mask, access) }
}

fn check_mask(site: &Site, at: usize, mask: MemoryAccess, access: Access) -> Check {
    let is_shared = mask.contains(MemoryAccess::NonPrivatePointer);
    let mut next = at + 1 + usize::from(mask.contains(MemoryAccess::Aligned));
    for (bit, pointer, direction) in [
        (MemoryAccess::MakePointerAvailable, access.written, "write"),
        (MemoryAccess::MakePointerVisible, access.read, "read"),
    ] {
        if mask.contains(bit) {
            let message = format_args!("`{bit}` is only for a {direction}");
            site.ensure(pointer.is_some(), at, MEMORY_OPERANDS, message)?;
            let message = format_args!("`{bit}` needs `NonPrivatePointer`");
            site.ensure(is_shared, at, MEMORY_OPERANDS, message)?;
            scope::check_memory(site, next)?;
            next += 1;
        }
    }
    for class in access.classes().filter(|_| is_shared) {
        let message =
            format_args!("`NonPrivatePointer` needs shared memory, which `{class}` is not");
        site.ensure(can_be_shared(class), at, MEMORY_OPERANDS, message)?;
    }
    if mask.contains(MemoryAccess::Aligned) {
        return check_alignment(site, at + 1, access);
    }
    site.ensure(
        !access.is_physical(),
        0,
        (MEMORY_OPERANDS, "VUID-StandaloneSpirv-PhysicalStorageBuffer64-04708"),
        "an access to `PhysicalStorageBuffer` needs the `Aligned` operand",
    )
}

fn check_alignment(site: &Site, at: usize, access: Access) -> Check {
    let alignment: u32 = site.arg(at);
    let message = format_args!("an alignment is a power of two, not {alignment}");
    site.ensure(alignment.is_power_of_two(), at, MEMORY_OPERANDS, message)?;
    let Some(data) = access.data.filter(|_| access.is_physical()) else { return Ok(()) };
    let largest = site.cx.types[data.index()].widest / 8;
    site.ensure(
        alignment >= largest,
        at,
        (MEMORY_OPERANDS, "VUID-StandaloneSpirv-PhysicalStorageBuffer64-06314"),
        format_args!("{data} has scalars of {largest} bytes, but is only aligned to {alignment}"),
    )
}

fn can_be_shared(class: StorageClass) -> bool {
    matches!(
        class,
        StorageClass::Uniform
            | StorageClass::Workgroup
            | StorageClass::CrossWorkgroup
            | StorageClass::Generic
            | StorageClass::Image
            | StorageClass::StorageBuffer
            | StorageClass::PhysicalStorageBuffer
    )
}
