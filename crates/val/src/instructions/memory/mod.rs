//! Variables, pointers, and the accesses through them.

mod access;
mod chain;
pub mod logical;
pub mod operands;
mod pointer;
mod variable;
mod variable_pointers;

pub use access::{check_load, check_store};
pub use chain::check as check_chain;
use spirula_grammar::{Decoration, Op, StorageClass};
pub use variable_pointers::check_variable_pointers;

use crate::check::words::alternatives;
use crate::check::{Check, Operand, POINTER, Site, Type};
use crate::instructions::{cooperative, image};
use crate::rules;

#[inline]
pub fn check(site: &Site) -> Check {
    match site.op {
        Op::InBoundsAccessChain => chain::check(site),
        Op::PtrAccessChain | Op::InBoundsPtrAccessChain => chain::check(site),
        Op::UntypedAccessChainKHR | Op::UntypedInBoundsAccessChainKHR => chain::check(site),
        Op::UntypedPtrAccessChainKHR | Op::UntypedInBoundsPtrAccessChainKHR => chain::check(site),
        Op::RawAccessChainNV => chain::check_raw(site),
        Op::Variable | Op::UntypedVariableKHR => variable::check(site),
        Op::CopyMemory | Op::CopyMemorySized => access::check_copy(site),
        Op::PredicatedLoadINTEL | Op::PredicatedStoreINTEL => access::check_predicated(site),
        Op::ArrayLength | Op::UntypedArrayLengthKHR => pointer::check_array_length(site),
        Op::PtrEqual | Op::PtrNotEqual | Op::PtrDiff => pointer::check_comparison(site),
        Op::BufferPointerEXT => pointer::check_buffer_pointer(site),
        Op::TypeBufferEXT => pointer::check_buffer_type(site),
        Op::LifetimeStart | Op::LifetimeStop => pointer::check_lifetime(site),
        Op::ImageTexelPointer | Op::UntypedImageTexelPointerEXT => image::check(site),
        _ => cooperative::check(site),
    }
}

/// A pointer, typed or not, with its storage class.
#[derive(Clone, Copy)]
pub struct Pointer<'c> {
    pub operand: Operand<'c>,
    pub class: StorageClass,
}

impl<'c> Pointer<'c> {
    #[inline]
    pub fn new(operand: Operand<'c>) -> Check<Self> {
        match operand.ty.storage_class() {
            Some(class) => Ok(Self { operand, class }),
            None => operand.mismatch(POINTER).fail(),
        }
    }

    /// `None` for an untyped pointer.
    #[inline]
    pub fn pointee(self) -> Option<Type<'c>> {
        self.operand.ty.pointee()
    }

    /// Demands that it point into one of these storage classes.
    pub fn require_class(self, any_of: &[StorageClass], vuid: Option<&'static str>) -> Check<Self> {
        if any_of.contains(&self.class) {
            return Ok(self);
        }
        let (subject, expected) = (self.operand.subject(), alternatives(any_of));
        let message = format!("expected {subject} to point into {expected}, not `{}`", self.class);
        self.operand.error(rules::POINTER_STORAGE, message).vuid(vuid).fail()
    }

    /// Demands that `value` have the type that it points to, if it is typed.
    #[inline]
    pub fn require_pointee(self, value: Operand) -> Check {
        let Some(pointee) = self.pointee() else { return Ok(()) };
        value.require_type(pointee, "which the pointer points to").map(drop)
    }
}

fn is_block(ty: Type) -> bool {
    ty.has_decoration(Decoration::Block) || ty.has_decoration(Decoration::BufferBlock)
}

fn is_block_array(ty: Type) -> bool {
    ty.is_array() && ty.element().is_some_and(is_block)
}
