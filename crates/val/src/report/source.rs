//! The way back from an instruction to its line of source, through `OpLine` or shader debug info.

use foldhash::HashMap;
use spirula_base::{Excerpt, Location, Place, Source};
use spirula_grammar::{ExtInstSet, Op, ShaderDebugInfo};
use spirula_spirv::flow::is_terminator;
use spirula_spirv::{Id, Inst, InstId};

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
        let string =
            |id| cx.module.definition(id).filter(|it| it.op() == Op::String).map(|it| it.string(0));
        let mut changes = Vec::new();
        let mut texts: HashMap<Id, String> = HashMap::default();
        let mut continued = Id(0);
        for inst in cx.module.insts() {
            let after = InstId::new(inst.index().index() + 1);
            let mut embed = |file: Option<Id>, text: Option<std::borrow::Cow<str>>| {
                continued = file.unwrap_or(continued);
                let whole = texts.entry(continued).or_default();
                // Both kinds of debug info may carry the same file.
                if let Some(text) = text {
                    whole.truncate(if file.is_some() { 0 } else { whole.len() });
                    whole.push_str(&text);
                }
            };
            match (inst.op(), debug_info(&inst)) {
                (Op::Source, _) => {
                    embed(Some(inst.id(2)), inst.try_arg::<u32>(3).map(|_| inst.string(3)))
                }
                (Op::SourceContinued, _) => embed(None, Some(inst.string(0))),
                (_, Some(ShaderDebugInfo::DebugSource)) => {
                    embed(Some(inst.id(2)), string(inst.id(3)))
                }
                (_, Some(ShaderDebugInfo::DebugSourceContinued)) => embed(None, string(inst.id(2))),
                (Op::Line, _) => {
                    changes.push((
                        after,
                        Some(Line { file: inst.id(0), line: inst.arg(1), column: inst.arg(2) }),
                    ));
                }
                (_, Some(ShaderDebugInfo::DebugLine)) => {
                    changes.push((after, debug_line(cx, &inst)))
                }
                (Op::NoLine, _) | (_, Some(ShaderDebugInfo::DebugNoLine)) => {
                    changes.push((after, None))
                }
                (op, _) if is_terminator(op) => changes.push((after, None)),
                _ => {}
            }
        }
        let mut files = HashMap::default();
        for Line { file, .. } in changes.iter().filter_map(|change| change.1) {
            if let (false, Some(name)) = (files.contains_key(&file), string(file)) {
                files.insert(
                    file,
                    Source::new(name.into_owned(), texts.remove(&file).unwrap_or_default()),
                );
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
