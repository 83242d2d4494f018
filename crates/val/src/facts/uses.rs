//! Who uses what.

use spirula_base::IndexVec;
use spirula_spirv::{InstId, Module};

use super::{Facts, FunctionId};

/// The global variables that each function names, gathered while its ids are checked.
#[derive(Default)]
pub struct GlobalUses {
    /// A variable's definition and its first use in a function, function by function.
    uses: Vec<(InstId, InstId)>,
    starts: IndexVec<FunctionId, usize>,
    /// For each instruction up to the last global variable, how many functions had begun when it
    /// was last used.
    last_seen: Vec<u32>,
}

impl GlobalUses {
    pub fn reset(&mut self, facts: &Facts) {
        self.uses.clear();
        self.starts.clear();
        self.last_seen.clear();
        self.last_seen.resize(facts.globals.last().map_or(0, |last| last.index() + 1), 0);
    }

    pub fn begin_function(&mut self) {
        self.starts.push(self.uses.len());
    }

    #[inline(always)]
    pub fn record(&mut self, variable: InstId, user: InstId) {
        let now = self.starts.len() as u32;
        if std::mem::replace(&mut self.last_seen[variable.index()], now) != now {
            self.uses.push((variable, user));
        }
    }

    /// Each variable that a function itself names, with the first instruction that does.
    pub fn of(&self, function: FunctionId) -> &[(InstId, InstId)] {
        let end = self.starts.get(function.index() + 1).copied().unwrap_or(self.uses.len());
        &self.uses[self.starts[function]..end]
    }
}

/// Every use of every id as an argument. Few modules need it, so it is built on demand.
pub struct Users {
    /// Where each definition's uses end in `uses`.
    ends: IndexVec<InstId, u32>,
    uses: Vec<(InstId, u16)>,
}

impl Users {
    pub fn of(module: &Module) -> Self {
        let each_use = |visit: &mut dyn FnMut(InstId, (InstId, u16))| {
            for inst in module.insts().filter(|inst| !inst.is_damaged()) {
                for (index, id) in inst.ids() {
                    if let Some(definition) = module.position_of(id) {
                        visit(definition, (inst.index(), index as u16));
                    }
                }
            }
        };
        let mut ends: IndexVec<InstId, u32> = vec![0; module.len()].into();
        each_use(&mut |definition, _| ends[definition] += 1);
        let mut total = 0;
        for count in ends.iter_mut() {
            total += std::mem::replace(count, total);
        }
        let mut uses = vec![(InstId::new(0), 0); total as usize];
        each_use(&mut |definition, found| {
            uses[ends[definition] as usize] = found;
            ends[definition] += 1;
        });
        Self { ends, uses }
    }

    /// The instructions that use a definition, in order, each with the argument's index.
    pub fn get(&self, definition: InstId) -> &[(InstId, u16)] {
        let start = definition
            .index()
            .checked_sub(1)
            .map_or(0, |previous| self.ends[InstId::new(previous)]);
        &self.uses[start as usize..self.ends[definition] as usize]
    }
}
