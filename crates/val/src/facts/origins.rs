//! Where pointers come from.

use std::cell::RefCell;

use foldhash::HashMap;
use spirula_grammar::Op;
use spirula_spirv::{Inst, InstId, Module};

/// Chains up to this long are cheaper to walk again than to remember.
const SHORT_CHAIN: usize = 8;

/// The argument that is the pointer from which an access chain or a copy derives its result.
#[inline]
pub fn base_argument(op: Op) -> Option<usize> {
    match op {
        Op::AccessChain | Op::InBoundsAccessChain | Op::CopyObject | Op::RawAccessChainNV => {
            Some(0)
        }
        Op::PtrAccessChain | Op::InBoundsPtrAccessChain => Some(0),
        Op::UntypedAccessChainKHR | Op::UntypedInBoundsAccessChainKHR => Some(1),
        Op::UntypedPtrAccessChainKHR | Op::UntypedInBoundsPtrAccessChainKHR => Some(1),
        _ => None,
    }
}

/// Follows pointers back, and remembers the ends of long chains so that time stays linear.
#[derive(Default)]
pub struct Origins(RefCell<HashMap<InstId, InstId>>);

impl Origins {
    pub fn of<'m>(&self, module: &'m Module<'m>, pointer: Inst<'m>) -> Inst<'m> {
        let bases = std::iter::successors(Some(pointer), |inst| {
            let base = module.definition(inst.id(base_argument(inst.op())?));
            base.filter(|base| base.index() < inst.index())
        });
        let mut known = self.0.borrow_mut();
        let (mut origin, mut steps) = (pointer, 0);
        for inst in bases.clone() {
            if let Some(&end) = known.get(&inst.index()) {
                origin = module.inst(end);
                break;
            }
            (origin, steps) = (inst, steps + 1);
        }
        if steps > SHORT_CHAIN {
            known.extend(bases.take(steps).map(|inst| (inst.index(), origin.index())));
        }
        origin
    }
}
