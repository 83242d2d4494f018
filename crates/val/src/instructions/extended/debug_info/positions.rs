//! Lines and columns in debug info: they are in order, and within the embedded text.

use foldhash::HashMap;
use spirula_grammar::{ExtInstSet, Op, ShaderDebugInfo as D};
use spirula_spirv::{Id, Inst, binary};

use super::number;
use crate::check::words::counted;
use crate::check::{Check, Context, Site};
use crate::rules;

pub fn check_range(site: &Site) -> Check {
    let number = |index| number(site, index);
    let (start, end) = ((number(1)?, number(3)?), (number(2)?, number(4)?));
    if start.0 == 0 {
        return site.error_at(1, rules::OPERAND_VALUE, "lines count from 1").fail();
    }
    if end < start {
        let message = format!(
            "the range ends at {}:{}, before its start at {}:{}",
            end.0, end.1, start.0, start.1
        );
        return site
            .error_at(if end.0 < start.0 { 2 } else { 4 }, rules::OPERAND_VALUE, message)
            .fail();
    }
    Ok(())
}

/// The operand with the source, and the pairs of operands with a line and a column in it.
fn positions(instruction: D) -> Option<(usize, &'static [(usize, usize)])> {
    Some(match instruction {
        D::DebugLine => (0, &[(2, 4), (1, 3)]),
        D::DebugLexicalBlock => (0, &[(1, 2)]),
        D::DebugTypedef | D::DebugTypeEnum | D::DebugTypeComposite | D::DebugTypeMember => {
            (2, &[(3, 4)])
        }
        D::DebugGlobalVariable
        | D::DebugLocalVariable
        | D::DebugFunction
        | D::DebugFunctionDeclaration => (2, &[(3, 4)]),
        D::DebugTypeTemplateParameter => (3, &[(4, 5)]),
        _ => return None,
    })
}

pub fn check_source_positions(cx: &Context) {
    let is_debug_info = |inst: &Inst| {
        matches!(inst.ext_set(), Some(ExtInstSet::ShaderDebugInfo | ExtInstSet::OpenClDebugInfo))
    };
    if !cx.features.has_debug_info {
        return;
    }
    let debug_info =
        cx.module.insts().filter(|inst| is_debug_info(inst) && inst.op() != Op::ExtInstImport);
    let sources = line_lengths(cx, debug_info.clone());
    for inst in debug_info {
        let Some((source, pairs)) = positions(inst.arg(1)) else { continue };
        let site = Site::new(cx, inst, None).skipping(2);
        if let Some(lines) = sources.get(&site.id(source)) {
            cx.visit(inst.index(), || {
                pairs.iter().try_for_each(|&pair| check_position(&site, lines, pair))
            });
        }
    }
}

/// The length of each line of each source that has a text.
fn line_lengths<'c>(
    cx: &Context,
    debug_info: impl Iterator<Item = Inst<'c>>,
) -> HashMap<Id, Vec<u32>> {
    let mut sources: HashMap<Id, Vec<u32>> = HashMap::default();
    let mut current = Id(0);
    for inst in debug_info {
        let text = match inst.arg(1) {
            D::DebugSource => {
                current = inst.result().unwrap_or_default();
                inst.id(3)
            }
            D::DebugSourceContinued => inst.id(2),
            _ => continue,
        };
        let Some(text) = cx.module.definition(text).filter(|it| it.op() == Op::String) else {
            continue;
        };
        // One string can be embedded any number of times.
        if cx.spend(4 * size_of_val(text.args())).is_err() {
            break;
        }
        let (lines, bytes) =
            (sources.entry(current).or_default(), binary::string_bytes(text.args()));
        let (mut begun, mut start) = (lines.pop().unwrap_or(0), 0);
        for end in memchr::memchr_iter(b'\n', &bytes).chain([bytes.len()]) {
            lines.push(std::mem::take(&mut begun).saturating_add((end - start) as u32));
            start = end + 1;
        }
    }
    sources
}

fn check_position(site: &Site, lines: &[u32], (line_at, column_at): (usize, usize)) -> Check {
    let (line, column) = (number(site, line_at)?, number(site, column_at)?);
    let Some(index) = line.checked_sub(1) else { return Ok(()) };
    let (at, message) = match lines.get(index as usize) {
        Some(&length) if column <= length.saturating_add(1) => return Ok(()),
        Some(&length) => (
            column_at,
            format!("column {column} is past line {line}, which has {}", counted(length, "byte")),
        ),
        None => (
            line_at,
            format!(
                "line {line} is past the embedded source, which has {}",
                counted(lines.len(), "line")
            ),
        ),
    };
    site.error_at(at, rules::OPERAND_VALUE, message).fail()
}
