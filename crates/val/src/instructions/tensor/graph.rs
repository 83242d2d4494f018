//! Graphs: their types, their order, their inputs and outputs, and their entry points.

use foldhash::HashMap;
use spirula_grammar::{Capability, Op, StorageClass};
use spirula_spirv::{Id, Inst, InstId};

use crate::check::words::counted;
use crate::check::{Check, Context, INT, Pattern, Site, Type};
use crate::instructions::memory::Pointer;
use crate::rules::{self, GRAPH_INTERFACE, GRAPH_LAYOUT};

/// The checks that need only one instruction.
pub fn check(site: &Site) -> Check {
    match site.op {
        Op::TypeGraphARM => check_type(site),
        Op::GraphARM => site.result()?.require(Pattern::declared_by(Op::TypeGraphARM)).map(drop),
        Op::GraphConstantARM => {
            site.result()?.require(Pattern::declared_by(Op::TypeTensorARM)).map(drop)
        }
        _ => Ok(()),
    }
}

fn check_type(site: &Site) -> Check {
    let (inputs, total) = (site.arg::<u32>(0) as usize, site.args().len() - 1);
    let message = format_args!(
        "a graph type needs types for its {inputs} inputs and for an output, but has {total}"
    );
    site.ensure(total > inputs, 0, rules::INVALID_TYPE, message)?;
    for index in 1..=total {
        let port = site.type_argument(index)?;
        let tensor = port.ty.without_outer_array();
        port.require_that(tensor.op() == Op::TypeTensorARM, "a tensor or an array of tensors")?;
    }
    Ok(())
}

/// How far a graph's definition has come.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Inputs,
    Operations,
    Outputs,
}

struct Graph<'c> {
    start: Inst<'c>,
    stage: Stage,
    /// The instruction that first took each whole port, or each element of one.
    taken: HashMap<(Op, u64, Option<u64>), InstId>,
    /// The first that took anything of each port.
    touched: HashMap<(Op, u64), InstId>,
}

/// The checks that span instructions.
pub fn check_graphs<'c>(cx: &'c Context<'c>) {
    if !cx.has(Capability::GraphARM) {
        return;
    }
    let (mut open, mut has_entry_point) = (None, false);
    let mut constants = HashMap::default();
    for inst in cx.module.insts() {
        let site = Site::new(cx, inst, None);
        has_entry_point |= inst.op() == Op::GraphEntryPointARM;
        let order = advance(&site, &mut open);
        cx.visit(inst.index(), || match (order.map(|()| inst.op())?, &mut open) {
            (Op::GraphEntryPointARM, _) => check_entry_point(&site),
            (Op::GraphInputARM | Op::GraphSetOutputARM, Some(graph)) => graph.check_port(&site),
            (Op::GraphConstantARM, _) => match constants.insert(inst.arg::<u32>(0), inst.index()) {
                Some(first) => site
                    .error_at(0, GRAPH_INTERFACE, "two graph constants have the same number")
                    .related(first, "this is the first")
                    .fail(),
                None => Ok(()),
            },
            _ => Ok(()),
        });
    }
    if let Some(graph) = open {
        cx.error(GRAPH_LAYOUT, graph.start.index(), "the graph has no `OpGraphEndARM`").emit();
    }
    if !has_entry_point {
        cx.module_error(GRAPH_LAYOUT, "a module with `GraphARM` needs an `OpGraphEntryPointARM`")
            .emit();
    }
}

fn advance<'c>(site: &Site<'c>, open: &mut Option<Graph<'c>>) -> Check {
    let refuse =
        |reason: &str| site.error(GRAPH_LAYOUT, format!("{} {reason}", site.name())).fail();
    let Some(graph) = open else {
        if site.op == Op::GraphARM {
            let (taken, touched) = Default::default();
            *open = Some(Graph { start: site.inst, stage: Stage::Inputs, taken, touched });
        }
        let is_stray =
            matches!(site.op, Op::GraphInputARM | Op::GraphSetOutputARM | Op::GraphEndARM);
        return if is_stray { refuse("must be in a graph") } else { Ok(()) };
    };
    let stage = match site.op {
        Op::GraphARM | Op::GraphEntryPointARM => return refuse("cannot be in a graph"),
        Op::GraphEndARM => {
            let has_output = open.take().is_some_and(|graph| graph.stage == Stage::Outputs);
            return if has_output {
                Ok(())
            } else {
                refuse("must follow an `OpGraphSetOutputARM`")
            };
        }
        Op::GraphInputARM => Stage::Inputs,
        Op::GraphSetOutputARM => Stage::Outputs,
        Op::ExtInst if site.inst.has_non_semantic_set() => return Ok(()),
        _ => Stage::Operations,
    };
    if std::mem::replace(&mut graph.stage, stage) <= stage {
        return Ok(());
    }
    let message =
        format!("{} is out of order: a graph has inputs, operations, then outputs", site.name());
    let previous = InstId::new(site.inst.index().index() - 1);
    site.error(GRAPH_LAYOUT, message).related(previous, "it follows this").fail()
}

/// The ids of the types of a graph's inputs, and of its outputs.
fn ports<'c>(cx: &'c Context<'c>, graph: Inst<'c>) -> Check<(&'c [u32], &'c [u32])> {
    cx.sound(graph.index())?;
    let ty = cx.definition(graph.result_type().unwrap_or_default())?;
    Ok(ty.args_from(1).split_at_checked(ty.arg::<u32>(0) as usize).unwrap_or_default())
}

impl<'c> Graph<'c> {
    fn check_port(&mut self, site: &Site<'c>) -> Check {
        let (inputs, outputs) = ports(site.cx, self.start)?;
        let (value, at, ports, noun, vuid) = match site.op {
            Op::GraphInputARM => {
                (site.result()?, 0, inputs, "input", "VUID-StandaloneSpirv-OpGraphInputARM-09931")
            }
            _ => (
                site.value(0)?,
                1,
                outputs,
                "output",
                "VUID-StandaloneSpirv-OpGraphSetOutputARM-09932",
            ),
        };
        for index in at..site.args().len() {
            let is_fixed =
                site.value(index)?.require(INT.bits(32))?.is_constant() || !site.cx.is_vulkan();
            let message = "under Vulkan, the indices of a graph's inputs and outputs are constants";
            site.ensure(is_fixed, index, (rules::CONSTANT_REQUIRED, vuid), message)?;
        }
        let Some(number) = site.value(at)?.known_integer() else { return Ok(()) };
        let port =
            ports.get(number as usize).map(|&id| site.cx.as_type(Id(id))).transpose()?.flatten();
        let Some(mut ty) = port else {
            let message = format!(
                "the graph has {}, so it has no {noun} {number}",
                counted(ports.len(), noun)
            );
            return site.error_at(at, GRAPH_INTERFACE, message).fail();
        };
        let element = site.optional_value(at + 1)?.map(|index| index.known_integer());
        if let Some(index) = element {
            ty = select(site, at + 1, ty, index)?;
        }
        value.require_type(ty, "as in the graph's type")?;
        if element == Some(None) { Ok(()) } else { self.take(site, at, number, element.flatten()) }
    }

    fn take(&mut self, site: &Site, at: usize, number: u64, element: Option<u64>) -> Check {
        let (op, here) = (site.op, site.inst.index());
        let touched = self.touched.insert((op, number), here).filter(|_| element.is_none());
        let whole = self.taken.get(&(op, number, None)).copied();
        match self.taken.insert((op, number, element), here).or(whole).or(touched) {
            Some(first) => site
                .error_at(
                    at,
                    GRAPH_INTERFACE,
                    format!("a second {} has the same indices", site.name()),
                )
                .related(first, "this is the first")
                .fail(),
            None => Ok(()),
        }
    }
}

fn select<'c>(site: &Site, at: usize, array: Type<'c>, index: Option<u64>) -> Check<Type<'c>> {
    let is_in_range = index.zip(array.count()).is_none_or(|(index, count)| index < count.into());
    array.element().filter(|_| array.is_array() && is_in_range).ok_or_else(|| {
        site.error_at(at, rules::INDEX_OUT_OF_RANGE, format!("{array} has no such element")).emit()
    })
}

fn check_entry_point(site: &Site) -> Check {
    let (inputs, outputs) = ports(site.cx, site.defined_by(0, Op::GraphARM)?)?;
    let first = site.inst.after_string(1);
    let (found, needed) = (site.args().len() - first, inputs.len() + outputs.len());
    let message =
        format_args!("the graph has {needed} inputs and outputs, but the interface lists {found}");
    site.ensure(found == needed, 0, GRAPH_INTERFACE, message)?;
    for (index, &port) in (first..).zip(inputs.iter().chain(outputs)) {
        site.defined_by(index, Op::Variable)?;
        let variable = Pointer::new(site.value(index)?)?
            .require_class(&[StorageClass::UniformConstant], None)?;
        let message = "the variable must hold the type that the graph has at its position";
        site.ensure(
            variable.pointee().map(Type::id) == Some(Id(port)),
            index,
            GRAPH_INTERFACE,
            message,
        )?;
    }
    Ok(())
}
