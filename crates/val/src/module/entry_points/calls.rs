//! The call graph: no cycles, and no calls of entry points.

use spirula_base::IndexVec;
use spirula_grammar::Capability;
use spirula_spirv::InstId;

use crate::check::{Check, Context};
use crate::facts::FunctionId;
use crate::rules;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    New,
    Open,
    Done,
}

/// Returns the functions that entry points reach, each after those that it calls. Where nothing is
/// called, it returns none.
pub fn check(cx: &Context) -> Vec<FunctionId> {
    let mut order = Vec::new();
    if cx.functions.calls().is_empty() {
        return order;
    }
    for &(call, callee) in
        cx.functions.calls().iter().filter(|it| cx.functions[it.1].is_entry_point)
    {
        let start = cx.functions[callee].start;
        cx.visit(call, || {
            let message =
                format!("{} is an entry point, so it cannot be called", cx.name_of(start));
            cx.error(rules::ENTRY_POINT, call, message)
                .related(start, "this is the function")
                .fail()
        });
    }

    let mut states: IndexVec<FunctionId, State> = vec![State::New; cx.functions.len()].into();
    let mut path = Vec::new();
    for root in cx.entry_points.iter().filter_map(|entry| entry.function) {
        if states[root] == State::New {
            states[root] = State::Open;
            path.push((root, cx.functions.calls_of(root).iter()));
        }
        while let Some((function, calls)) = path.last_mut() {
            match calls.next() {
                Some(&(_, callee)) if states[callee] == State::New => {
                    states[callee] = State::Open;
                    path.push((callee, cx.functions.calls_of(callee).iter()));
                }
                Some(&(call, callee)) if states[callee] == State::Open => {
                    cx.visit(call, || report_cycle(cx, root, call, callee));
                }
                Some(_) => {}
                None => {
                    states[*function] = State::Done;
                    order.push(*function);
                    path.pop();
                }
            }
        }
    }
    order
}

#[cold]
fn report_cycle(cx: &Context, root: FunctionId, call: InstId, callee: FunctionId) -> Check {
    if !cx.has(Capability::Shader) {
        return Ok(());
    }
    let callee = cx.functions[callee].start;
    let message =
        format!("this call makes {} recursive, which a shader cannot be", cx.name_of(callee));
    (cx.error(rules::RECURSION, call, message).vuid("VUID-StandaloneSpirv-None-04634"))
        .related(callee, "the cycle starts here")
        .related(cx.functions[root].start, "this entry point reaches it")
        .fail_or_warn(cx.is_vulkan())
}
