//! The ways in which a member can break a layout, and what is said about each.

use spirula_grammar::Decoration;

use super::extent::Extent;
use crate::check::{Context, Draft, Type};
use crate::rules;

/// A member under check, or with `index` `None` a type that a pointer points to.
#[derive(Clone, Copy)]
pub struct Spot<'c> {
    pub owner: Type<'c>,
    pub index: Option<u32>,
}

#[derive(Clone, Copy)]
pub enum Fault {
    NoOffset,
    NoArrayStride,
    Misaligned {
        offset: u64,
        alignment: u64,
    },
    /// `lenient_free` is where spirv-val lets the other member end.
    Overlap {
        offset: u64,
        other: u32,
        free: u64,
        lenient_free: u64,
    },
    Straddles {
        offset: u64,
    },
    MisalignedStride {
        kind: Decoration,
        stride: u64,
        alignment: u64,
    },
    SmallStride {
        stride: u64,
        element: Extent,
    },
    RuntimeArrayNotLast,
}

impl Fault {
    /// Whether spirv-val refuses it too.
    pub fn is_error(self, cx: &Context) -> bool {
        match self {
            Self::Overlap { offset, lenient_free, .. } => offset < lenient_free,
            Self::SmallStride { stride, element } => stride < element.lenient_size.max(1).into(),
            Self::RuntimeArrayNotLast => cx.is_vulkan(),
            _ => true,
        }
    }

    /// Begins the finding. `layout` names the rules that are broken.
    pub fn describe<'c>(self, Spot { owner, index }: Spot<'c>, layout: &str) -> Draft<'c> {
        let subject = index.map_or(owner.to_string(), |index| format!("member {index} of {owner}"));
        let message = match self {
            Self::NoOffset => format!("{subject} needs an `Offset`"),
            Self::NoArrayStride => format!("{subject} is an array that needs an `ArrayStride`"),
            Self::Misaligned { offset, alignment } => {
                format!(
                    "{subject} is at offset {offset}, but {layout} needs a multiple of {alignment}"
                )
            }
            Self::Overlap { offset, other, free, .. } => {
                format!(
                    "{subject} is at offset {offset}, but in {layout} member {other} takes the bytes up to {free}"
                )
            }
            Self::Straddles { offset } => {
                format!(
                    "{subject} is a vector at offset {offset}, where it straddles a multiple of 16"
                )
            }
            Self::MisalignedStride { kind, stride, alignment } => {
                format!(
                    "{subject} has the `{kind}` {stride}, but {layout} needs a multiple of {alignment}"
                )
            }
            Self::SmallStride { stride, element: Extent { size, .. } } => {
                format!(
                    "{subject} has the `ArrayStride` {stride}, but its elements take {size} bytes"
                )
            }
            Self::RuntimeArrayNotLast => {
                format!("{subject} is a runtime array, so it must have the largest offset")
            }
        };
        let is_missing = matches!(self, Self::NoOffset | Self::NoArrayStride);
        let rule = if is_missing { rules::EXPLICIT_LAYOUT } else { rules::BLOCK_LAYOUT };
        let vuid = matches!(self, Self::RuntimeArrayNotLast)
            .then_some("VUID-StandaloneSpirv-OpTypeRuntimeArray-04680");
        let (cx, position) = (owner.cx(), owner.position());
        let draft =
            cx.error(rule, position, message).vuid(vuid).at_arg(index.unwrap_or(0) as usize);
        match index.and_then(|_| cx.decoration_on(position, index, Decoration::Offset)) {
            Some(offset) => draft.related(offset.inst, "its offset is set here"),
            None => draft,
        }
    }
}
