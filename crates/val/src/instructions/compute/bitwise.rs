//! Shifts, masks and bit fields.

use spirula_grammar::Op;

use crate::check::{Check, INT, Pattern, Same, Signature, Site, Slot, Spec};

const INTS: Pattern = INT.or_vector();
const LIKE_RESULT: Spec = INTS.like(Slot::Result, Same::SHAPE_AND_WIDTH);
const AS_MANY: Spec = INTS.like(Slot::Result, Same::SHAPE);

static SHIFT: Signature = Signature::new(INTS, &[LIKE_RESULT, AS_MANY]);
static MASK: Signature = Signature::new(INTS, &[LIKE_RESULT; 2]);
static INSERT: Signature =
    Signature::new(INTS, &[Spec::RESULT, Spec::RESULT, INT.spec(), INT.spec()]);
static EXTRACT: Signature = Signature::new(INTS, &[Spec::RESULT, INT.spec(), INT.spec()]);
static LOOK_UP: Signature = Signature::new(
    INTS,
    &[Spec::RESULT, Spec::RESULT, Spec::RESULT, INT.bits(32).spec().constant()],
);
static COUNT: Signature = Signature::new(INTS, &[AS_MANY]);

pub fn check(site: &Site) -> Check {
    let signature = match site.op {
        Op::ShiftRightLogical | Op::ShiftRightArithmetic | Op::ShiftLeftLogical => {
            return SHIFT.check(site);
        }
        Op::BitwiseOr | Op::BitwiseXor | Op::BitwiseAnd | Op::Not => return MASK.check(site),
        Op::BitFieldInsert => &INSERT,
        Op::BitFieldSExtract | Op::BitFieldUExtract | Op::BitReverse => &EXTRACT,
        Op::BitCount => &COUNT,
        Op::BitwiseFunctionINTEL => return site.advise(|| LOOK_UP.check(site)),
        _ => return Ok(()),
    };
    let (base, narrow) = (site.value(0)?.require(INTS)?, INTS.bits(32));
    if site.cx.is_vulkan() && !site.cx.options.allow_vulkan_32_bit_bitwise && !base.ty.is(narrow) {
        return base
            .mismatch(format_args!("{narrow} under Vulkan"))
            .vuid("VUID-RuntimeSpirv-None-10824")
            .fail();
    }
    signature.check(site)
}
