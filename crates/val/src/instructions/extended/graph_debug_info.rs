//! NonSemantic.Graph.DebugInfo.

use spirula_grammar::{GraphDebugInfo, Op};
use spirula_spirv::InstId;

use super::{VOID, require_number, require_sibling};
use crate::check::{Check, Site};
use crate::rules;

pub fn check(site: &Site, instruction: GraphDebugInfo) -> Check {
    site.result()?.require(VOID)?;
    match instruction {
        GraphDebugInfo::DebugGraph => _ = site.defined_by(0, Op::GraphARM)?,
        GraphDebugInfo::DebugOperation => {
            require_sibling(site, 0, &[GraphDebugInfo::DebugGraph])?;
            let graph = site.cx.position(site.definition(0)?.id(2))?;
            (2..site.args().len()).try_for_each(|index| require_in_graph(site, index, graph))?;
        }
        GraphDebugInfo::DebugTensor => {
            let tensor = site.value(0)?;
            let element = tensor.ty.array_element();
            let is_tensor = element.unwrap_or(tensor.ty).op() == Op::TypeTensorARM;
            tensor.require_that(is_tensor, "a tensor or an array of tensors")?;
            match (site.optional_value(2)?, element) {
                (Some(_), Some(_)) => _ = require_number(site, 2)?,
                (None, None) => {}
                _ => {
                    return site
                        .error(
                            rules::OPERAND_COUNT,
                            "an `Index` goes with an array of tensors, and only with that",
                        )
                        .fail();
                }
            }
        }
        _ => return Ok(()),
    }
    site.defined_by(1, Op::String).map(drop)
}

fn require_in_graph(site: &Site, index: usize, graph: InstId) -> Check {
    let inst = site.definition(index)?.index();
    site.cx.has_room()?;
    let mut between = site.cx.meter.each(site.cx.module.range(graph, inst));
    if graph < inst && !between.any(|it| it.op() == Op::GraphEndARM) {
        return Ok(());
    }
    let message =
        format!("{} is not in the graph {}", site.cx.name_of(inst), site.cx.name_of(graph));
    site.error_at(index, rules::OPERAND_KIND, message).fail()
}
