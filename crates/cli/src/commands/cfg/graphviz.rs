//! Writing control flow in the DOT language.

use std::collections::BTreeMap;

use spirula_base::Diagnostic;
use spirula_spirv::flow::{Block, BlockId, Cfg, Dominators, branch_targets};
use spirula_spirv::grammar::Op;
use spirula_spirv::print::{Names, Printer};
use spirula_spirv::{Id, Inst, InstId, Module};

use super::constructs::{self, ROOT};
use crate::terminal::printable;

const PREAMBLE: &str = r#"digraph {
graph [fontname="sans-serif", fontsize=11, labeljust=l, style=rounded, color=gray60];
node [shape=box, style=filled, fillcolor=white, fontname="monospace", fontsize=10];
edge [fontname="sans-serif", fontsize=9];
"#;

pub struct Picture<'p> {
    module: &'p Module<'p>,
    names: &'p Names,
    /// The errors at each instruction, by its number.
    errors: BTreeMap<u32, Vec<&'p Diagnostic>>,
    shows_all_instructions: bool,
    text: String,
}

impl<'p> Picture<'p> {
    pub fn new(
        module: &'p Module,
        names: &'p Names,
        findings: &'p [Diagnostic],
        shows_all_instructions: bool,
    ) -> Self {
        let mut errors = BTreeMap::<_, Vec<_>>::new();
        for error in findings.iter().filter(|finding| finding.is_error()) {
            errors.entry(error.place.instruction.unwrap_or(0)).or_default().push(error);
        }
        Self { module, names, errors, shows_all_instructions, text: PREAMBLE.to_owned() }
    }

    pub fn finish(self) -> String {
        self.text + "}\n"
    }

    pub fn function(&mut self, function: InstId, id: Id) {
        let cfg = Cfg::of(self.module, function);
        if cfg.blocks.is_empty() {
            return;
        }
        let dominators = constructs::structural_dominators(&cfg);
        let constructs = constructs::find(self.module, &cfg, &dominators);
        // `None` closes a cluster.
        let mut pending = vec![Some(ROOT)];
        while let Some(next) = pending.pop() {
            let Some(next) = next else {
                self.text += "}\n";
                continue;
            };
            let construct = &constructs[next];
            let label = if next == ROOT { self.names.text(id) } else { construct.kind.to_owned() };
            self.text += &format!("subgraph cluster_{}_{} {{\n", function.number(), next.index());
            self.text +=
                &format!("label=\"{}\"; bgcolor=\"{}\";\n", escaped(&label), shade(construct.kind));
            construct.blocks.iter().for_each(|&block| self.node(&cfg.blocks[block]));
            pending.push(None);
            pending.extend(construct.children.iter().rev().copied().map(Some));
        }
        cfg.blocks.indices().for_each(|block| self.edges(&cfg, &dominators, block));
    }

    fn node(&mut self, block: &Block) {
        let (mut lines, mut has_error) = (Vec::new(), false);
        for inst in self.module.range(block.label, InstId::new(block.last.index() + 1)) {
            let errors = self.errors.get(&inst.index().number()).map_or(&[][..], Vec::as_slice);
            let is_flow = inst.index() == block.last
                || matches!(inst.op(), Op::SelectionMerge | Op::LoopMerge);
            if inst.index() == block.label {
                lines.extend(inst.result().map(|label| self.names.text(label) + ":"));
            } else if is_flow || self.shows_all_instructions || !errors.is_empty() {
                lines.push(Printer::new(self.module, self.names).excerpt(inst, None).text);
            }
            lines.extend(
                errors.iter().map(|it| format!("error[{}]: {}", it.rule.name(), it.message)),
            );
            has_error |= !errors.is_empty();
        }
        let label: String = lines.iter().map(|line| escaped(line) + "\\l").collect();
        let style = if has_error { ", color=red, penwidth=2, fillcolor=\"#ffdddd\"" } else { "" };
        self.text += &format!("n{} [label=\"{label}\"{style}];\n", block.label.number());
    }

    fn edges(&mut self, cfg: &Cfg, dominators: &Dominators, block: BlockId) {
        let Block { label, last, merge } = cfg.blocks[block];
        let terminator = self.module.inst(last);
        let mut edge = |target: BlockId, attributes: &str| {
            let (from, to) = (label.number(), cfg.blocks[target].label.number());
            // A back edge is laid out as a forward one, so that control flows down the page.
            self.text += &match dominators.reaches(block) && dominators.dominates(target, block) {
                true => format!("n{to} -> n{from} [dir=back, {attributes}];\n"),
                false => format!("n{from} -> n{to} [{attributes}];\n"),
            };
        };
        for (argument, target) in branch_targets(&terminator) {
            if let Some(target) = cfg.block_labelled(self.module, target) {
                edge(target, &format!("label=\"{}\"", condition(terminator, argument)));
            }
        }
        if let Some(merge) = merge {
            edge(merge.block, "style=dashed, color=blue, fontcolor=blue, label=\"merge\"");
            if let Some(target) = merge.continue_target {
                edge(
                    target,
                    "style=dotted, color=darkgreen, fontcolor=darkgreen, label=\"continue\"",
                );
            }
        }
    }
}

/// When a terminator goes to the label at this argument.
fn condition(terminator: Inst, argument: usize) -> String {
    match (terminator.op(), argument, terminator.number_type()) {
        (Op::BranchConditional, 1, _) => "true".to_owned(),
        (Op::BranchConditional, ..) => "false".to_owned(),
        (Op::Switch, 1, _) => "default".to_owned(),
        (Op::Switch, _, Some(number)) => {
            let literal =
                terminator.args().get(argument.saturating_sub(number.word_count())..argument);
            spirula_spirv::print::number_text(number, literal.unwrap_or_default())
        }
        _ => String::new(),
    }
}

fn shade(kind: &str) -> &'static str {
    match kind {
        "loop" => "#e6f0ff",
        "continue" => "#e3f5e3",
        "selection" => "#fff8e1",
        "switch" => "#f5ebff",
        _ => "white",
    }
}

/// Text for a quoted label, in which Graphviz would expand escapes and entities.
fn escaped(text: &str) -> String {
    printable(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
