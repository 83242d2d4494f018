//! The way back from an instruction to its line of source, through `OpLine` or shader debug info.

use foldhash::HashMap;
use spirula_base::{Excerpt, Location, Place, Source};
use spirula_grammar::{ExtInstSet, Op, ShaderDebugInfo};
use spirula_spirv::flow::is_terminator;
use spirula_spirv::{Id, Inst, InstId, Module, binary};

use crate::check::Context;

#[derive(Clone, Copy)]
struct Line {
    /// The `OpString` with the file's name.
    file: Id,
    line: u32,
    column: u32,
}

pub struct SourceLines {
    /// The line that holds from each of these instructions on.
    changes: Vec<(InstId, Option<Line>)>,
    files: HashMap<Id, Source<'static>>,
}

impl SourceLines {
    pub fn of(cx: &Context) -> Self {
        let (changes, mut texts) = (line_changes(cx), embedded_texts(cx.module));
        let mut files = HashMap::default();
        for Line { file, .. } in changes.iter().filter_map(|change| change.1) {
            if let Some(name) = string(cx.module, file) {
                files.entry(file).or_insert_with(|| {
                    Source::new(
                        binary::string(name).into_owned(),
                        texts.remove(&file).unwrap_or_default(),
                    )
                });
            }
        }
        Self { changes, files }
    }

    /// Adds the source line of an instruction to its place.
    pub fn locate(&self, inst: InstId, mut place: Place) -> Place {
        let earlier = &self.changes[..self.changes.partition_point(|&(from, _)| from <= inst)];
        let Some(&(_, Some(Line { file, line, column }))) = earlier.last() else { return place };
        let Some(source) = self.files.get(&file) else { return place };
        place.location = Some(Location::new(source.name(), line, column.max(1)));
        let text = source.line(physical_line(source, line)).filter(|text| !text.trim().is_empty());
        place.source = text.map(|text| {
            let indent = text.len() - text.trim_start().len();
            let start =
                text.char_indices().nth(column.saturating_sub(1) as usize).map_or(0, |(at, _)| at);
            Excerpt::new(text, start.max(indent)..text.trim_end().len())
        });
        place
    }
}

/// The words of the text of an `OpString`.
fn string<'m>(module: &'m Module, id: Id) -> Option<&'m [u32]> {
    module.definition(id).filter(|it| it.op() == Op::String).map(|it| it.args())
}

fn line_changes(cx: &Context) -> Vec<(InstId, Option<Line>)> {
    let changes = cx.module.insts().filter_map(|inst| {
        let line = match (inst.op(), debug_info(&inst)) {
            (Op::Line, _) => {
                Some(Line { file: inst.id(0), line: inst.arg(1), column: inst.arg(2) })
            }
            (_, Some(ShaderDebugInfo::DebugLine)) => debug_line(cx, &inst),
            (Op::NoLine, _) | (_, Some(ShaderDebugInfo::DebugNoLine)) => None,
            (op, _) if is_terminator(op) => None,
            _ => return None,
        };
        Some((InstId::new(inst.index().index() + 1), line))
    });
    changes.collect()
}

/// The text of each file, by the `OpString` with its name.
fn embedded_texts(module: &Module) -> HashMap<Id, String> {
    let mut texts: HashMap<Id, String> = HashMap::default();
    // One string can be embedded any number of times. Past this many words, excerpts are left out.
    let (mut file, mut room) = (Id(0), 2 * module.words().len());
    for inst in module.insts() {
        let (begun, text) = match (inst.op(), debug_info(&inst)) {
            (Op::Source, _) => (Some(inst.id(2)), Some(inst.args_from(3))),
            (Op::SourceContinued, _) => (None, Some(inst.args())),
            (_, Some(ShaderDebugInfo::DebugSource)) => {
                (Some(inst.id(2)), string(module, inst.id(3)))
            }
            (_, Some(ShaderDebugInfo::DebugSourceContinued)) => (None, string(module, inst.id(2))),
            _ => continue,
        };
        file = begun.unwrap_or(file);
        let Some(text) = text.filter(|words| !words.is_empty()) else { continue };
        let Some(left) = room.checked_sub(text.len()) else { break };
        room = left;
        let whole = texts.entry(file).or_default();
        // Both kinds of debug info may carry the same file.
        if begun.is_some() {
            whole.clear();
        }
        whole.push_str(&binary::string(text));
    }
    texts
}

/// Before SPIR-V 1.1, glslang puts comments on its options before the text, and then `#line 1`.
fn physical_line(source: &Source, line: u32) -> u32 {
    let mut lines = source.text().lines();
    let comments = lines.clone().take_while(|it| it.starts_with("// OpModuleProcessed")).count();
    if lines.nth(comments) == Some("#line 1") {
        line.saturating_add(comments as u32 + 1)
    } else {
        line
    }
}

fn debug_info(inst: &Inst) -> Option<ShaderDebugInfo> {
    let is_debug_info =
        inst.ext_set() == Some(ExtInstSet::ShaderDebugInfo) && inst.op() != Op::ExtInstImport;
    is_debug_info.then(|| inst.arg(1))
}

fn debug_line(cx: &Context, inst: &Inst) -> Option<Line> {
    let number = |index| u32::try_from(cx.known_integer(inst.id(index))?).ok();
    Some(Line {
        file: cx.module.definition(inst.id(2))?.id(2),
        line: number(3)?,
        column: number(5)?,
    })
}
