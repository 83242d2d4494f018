//! Device-side enqueue. spirv-val checks none of it, so all findings are warnings.

use spirula_grammar::Op;

use crate::check::{ANY, BOOL, Check, INT, POINTER, Pattern, Signature, Site, Spec};

const WORD: Pattern = INT.bits(32);
const SIZE: Spec = WORD.spec();
const EVENT: Pattern = Pattern::declared_by(Op::TypeDeviceEvent);
const EVENTS: Spec = EVENT.spec().pointer();
const QUEUE: Pattern = Pattern::declared_by(Op::TypeQueue);

static MARKER: Signature = Signature::new(WORD, &[QUEUE.spec(), SIZE, EVENTS, EVENTS]);
static KERNEL: Signature =
    Signature::new(WORD, &[QUEUE.spec(), INT.spec(), ANY.spec(), SIZE, EVENTS, EVENTS]);
static QUERY: Signature = Signature::new(WORD, &[]);
/// The function to invoke, its parameter block, and the block's size and alignment.
static INVOKE: Signature =
    Signature::without_result(&[Spec::UNCHECKED, POINTER.spec(), SIZE, SIZE]);
static UPDATE: Signature = Signature::without_result(&[EVENT.spec(), SIZE, POINTER.spec()]);
static CREATE: Signature = Signature::new(EVENT, &[]);
static IS_VALID: Signature = Signature::new(BOOL, &[EVENT.spec()]);
static DEFAULT_QUEUE: Signature = Signature::new(QUEUE, &[]);
static RANGE: Signature = Signature::new(
    Pattern::declared_by(Op::TypeStruct),
    &[ANY.spec(), Spec::same_as(0), Spec::same_as(0)],
);

pub fn check(site: &Site) -> Check {
    let (signature, invoked) = match site.op {
        Op::EnqueueMarker => (&MARKER, None),
        Op::EnqueueKernel => (&KERNEL, Some(6)),
        Op::GetKernelNDrangeSubGroupCount | Op::GetKernelNDrangeMaxSubGroupSize => {
            (&QUERY, Some(1))
        }
        Op::GetKernelWorkGroupSize | Op::GetKernelPreferredWorkGroupSizeMultiple => {
            (&QUERY, Some(0))
        }
        Op::GetKernelMaxNumSubgroups => (&QUERY, Some(0)),
        Op::RetainEvent | Op::ReleaseEvent => (&UPDATE, None),
        Op::SetUserEventStatus | Op::CaptureEventProfilingInfo => (&UPDATE, None),
        Op::CreateUserEvent => (&CREATE, None),
        Op::IsValidEvent => (&IS_VALID, None),
        Op::GetDefaultQueue => (&DEFAULT_QUEUE, None),
        Op::BuildNDRange => (&RANGE, None),
        _ => return Ok(()),
    };
    site.advise(|| {
        signature.check(site)?;
        let Some(index) = invoked else { return Ok(()) };
        site.defined_by(index, Op::Function)?;
        INVOKE.check(&site.skipping(index))
    })
}
