//! The global variables that an entry point uses, through all its calls.

use std::ops::Range;

use spirula_base::IndexVec;
use spirula_spirv::InstId;

use super::Stage;
use crate::check::{Context, Meter};
use crate::facts::{FunctionId, GlobalUses};

/// A function that reaches at most this many variables gets a summary, at which walks stop. Many
/// entry points can then share a large library in linear time. If it has more variables than this,
/// they must each list those anyway.
const MAX_SUMMARY: usize = 32;

pub struct Reach<'u> {
    uses: &'u GlobalUses,
    /// For each function, its part of `summarized`. Empty unless there are several entry points.
    summaries: IndexVec<FunctionId, Option<Range<usize>>>,
    summarized: Vec<(InstId, InstId)>,
    /// The last entry point that walked each function.
    walked_by: IndexVec<FunctionId, usize>,
    work: Vec<FunctionId>,
}

impl<'u> Reach<'u> {
    pub fn new(cx: &Context, uses: &'u GlobalUses, callees_first: &[FunctionId]) -> Self {
        let (summaries, summarized, walked_by, work) = Default::default();
        let mut this = Self { uses, summaries, summarized, walked_by, work };
        if !cx.functions.calls().is_empty() {
            this.walked_by.reset(cx.functions.len(), 0);
        }
        if cx.entry_points.len() > 1 {
            this.summaries.reset(cx.functions.len(), None);
            for &function in callees_first.iter().filter(|&&it| !cx.functions[it].is_entry_point) {
                this.summaries[function] = this.summarize(cx, function);
            }
        }
        this
    }

    fn summarize(&mut self, cx: &Context, function: FunctionId) -> Option<Range<usize>> {
        let mut own = Some(self.uses.of(function)).filter(|it| it.len() <= MAX_SUMMARY)?.to_vec();
        for &(_, callee) in cx.functions.calls_of(function) {
            for &found in &self.summarized[self.summaries[callee].clone()?] {
                if !own.iter().any(|known| known.0 == found.0) {
                    own.push(found);
                }
            }
            if own.len() > MAX_SUMMARY {
                return None;
            }
        }
        self.summarized.extend(&own);
        Some(self.summarized.len() - own.len()..self.summarized.len())
    }

    /// Fills in [`Stage::used`].
    pub fn collect(&mut self, stage: &mut Stage) {
        let mut next = stage.entry.function;
        while let Some(function) = next {
            let summary = self.summaries.get(function.index()).cloned().flatten();
            let found = summary.clone().map_or(self.uses.of(function), |it| &self.summarized[it]);
            let calls = if summary.is_none() { stage.cx.functions.calls_of(function) } else { &[] };
            stage.cx.meter.count(Meter::ENTRY * found.len() + 4 * calls.len());
            found.iter().for_each(|&(variable, user)| add(stage, variable, user));
            for &(_, callee) in calls {
                if std::mem::replace(&mut self.walked_by[callee], stage.number) != stage.number {
                    self.work.push(callee);
                }
            }
            next = self.work.pop();
        }
    }
}

/// Adds a variable, and the variables that initialize it.
fn add(stage: &mut Stage, variable: InstId, user: InstId) {
    let survey = stage.survey;
    let mut next = survey.variable(variable);
    while let Some(variable) = next.filter(|it| it.used_by.replace(stage.number) != stage.number) {
        stage.used.push((variable, user));
        next = variable
            .initializer()
            .and_then(|id| survey.variable(survey.cx.module.position_of(id)?));
    }
}
