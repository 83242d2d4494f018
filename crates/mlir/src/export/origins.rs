//! Which operation each instruction came from, so that the validator's findings can point there.

use foldhash::HashMap;
use spirula_base::Span;
use spirula_grammar::Op;
use spirula_spirv::{Id, Module};

pub struct Origins {
    module: Span,
    /// For each id.
    ids: Vec<Span>,
    /// For the instructions without a result, in their order among those of one opcode.
    others: HashMap<Op, Vec<Span>>,
}

impl Origins {
    pub(super) fn new(module: Span) -> Self {
        Self { module, ids: Vec::new(), others: HashMap::default() }
    }

    /// Says where the ids below `bound` come from, if nothing has said so yet.
    pub(super) fn claim_ids(&mut self, bound: u32, span: Span) {
        self.ids.resize(bound as usize, span);
    }

    pub(super) fn add(&mut self, op: Op, span: Span) {
        self.others.entry(op).or_default().push(span);
    }

    /// The origin of each instruction. A name or a decoration has that of its target.
    pub fn of_instructions(&self, module: &Module) -> Vec<Span> {
        let mut others: HashMap<_, _> =
            self.others.iter().map(|(&op, spans)| (op, spans.iter())).collect();
        let of_id = |id: Id| self.ids.get(id.0 as usize);
        let origins = module.insts().map(|inst| match inst.result() {
            Some(id) => of_id(id),
            None => others
                .get_mut(&inst.op())
                .and_then(Iterator::next)
                .or_else(|| of_id(inst.ids().next()?.1)),
        });
        origins.map(|span| span.copied().unwrap_or(self.module)).collect()
    }
}
