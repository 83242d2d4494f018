//! What stages share: uniforms, and the outputs of each as the inputs of the next.

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use spirula_base::Severity;

use super::matching::{Key, Pair, TypeMatcher, compare};
use super::walk::visit_live_nodes;
use super::{Options, Report};
use crate::language::Stage;
use crate::layout::{is_per_vertex, location_count};
use crate::tree::{NodeId, NodeKind, Origin, Tree, VariableId};
use crate::types::{Qualifiers, Storage, Type, TypeId};
use crate::{Message, Unit, rules};

pub(super) fn check(
    tree: &mut Tree,
    stages: &[Unit],
    options: Options,
    messages: &mut Vec<Message>,
) {
    let mut matcher = TypeMatcher::default();
    let mut uniforms = HashMap::<Key, Vec<VariableId>>::default();
    for stage in stages.iter().filter(|_| stages.len() > 1) {
        let mut report = Report { stage: stage.dialect.stage, messages };
        for &second in &stage.globals {
            if tree[second].qualifiers.storage.is_uniform_or_buffer() {
                let earlier = uniforms.entry(Key::of(tree, second)).or_default();
                for &first in &*earlier {
                    compare(
                        tree,
                        &Pair::whole(tree, first, second),
                        true,
                        &mut matcher,
                        &mut report,
                    );
                }
                earlier.push(second);
            }
        }
    }
    for (before, after) in neighbours(stages) {
        let mut report = Report { stage: after.dialect.stage, messages };
        let outputs = outputs_by_key(tree, before);
        for &second in &after.globals {
            if tree[second].qualifiers.storage == Storage::Input
                && let Some(&first) = outputs.get(&Key::of(tree, second).as_output())
            {
                let types =
                    (type_per_vertex(tree, first, before), type_per_vertex(tree, second, after));
                compare(tree, &Pair { first, second, types }, true, &mut matcher, &mut report);
            }
        }
        if options.validate_io {
            check_inputs_are_fed(tree, before, after, messages);
        }
    }
    matcher.pass_sizes_on(&mut tree.types);
}

/// Each graphics stage with the one after it.
pub(super) fn neighbours(stages: &[Unit]) -> impl Iterator<Item = (&Unit, &Unit)> {
    let find = |wanted: Stage| stages.iter().find(|unit| unit.dialect.stage == wanted);
    let order = [
        Stage::Vertex,
        Stage::TessControl,
        Stage::TessEvaluation,
        Stage::Geometry,
        Stage::Mesh,
        Stage::Fragment,
    ];
    let present = order.map(find).into_iter().flatten();
    present.clone().zip(present.skip(1))
}

fn outputs_by_key(tree: &Tree, stage: &Unit) -> HashMap<Key, VariableId> {
    let outputs =
        stage.globals.iter().filter(|&&it| tree[it].qualifiers.storage == Storage::Output);
    outputs.map(|&it| (Key::of(tree, it), it)).collect()
}

/// The type of an input or output for one vertex.
pub(super) fn type_per_vertex(tree: &Tree, variable: VariableId, stage: &Unit) -> TypeId {
    match tree.types[tree[variable].ty] {
        Type::Array(element, _)
            if is_per_vertex(tree[variable].qualifiers, stage.dialect.stage) =>
        {
            element
        }
        _ => tree[variable].ty,
    }
}

/// The locations of an input or output: its own, or those of its members.
pub(super) fn locations(tree: &Tree, variable: VariableId, stage: &Unit) -> Vec<Range<u32>> {
    let range = |ty, qualifiers: Qualifiers| {
        let first = tree.types[qualifiers.layout].location?;
        Some(
            first..first.saturating_add(location_count(&tree.types, ty, qualifiers, stage.dialect)),
        )
    };
    let ty = type_per_vertex(tree, variable, stage);
    let members = tree.types.as_struct(ty).into_iter().flat_map(|block| &block.members);
    let of_members = members.filter_map(|member| range(member.ty, member.qualifiers));
    range(ty, tree[variable].qualifiers).into_iter().chain(of_members).collect()
}

/// Whether two variables of neighbouring stages have a name or a location in common.
fn connects(
    tree: &Tree,
    (output, before): (VariableId, &Unit),
    (input, after): (VariableId, &Unit),
) -> bool {
    let written = locations(tree, output, before);
    let overlaps =
        |read: &Range<u32>| written.iter().any(|it| it.start < read.end && read.start < it.end);
    Key::of(tree, output) == Key::of(tree, input).as_output()
        || locations(tree, input, after).iter().any(overlaps)
}

/// The nodes that read an input of the shader's own.
fn input_uses(tree: &Tree, stage: &Unit) -> Vec<(NodeId, VariableId)> {
    let mut uses = Vec::new();
    visit_live_nodes(tree, stage, |node| {
        if let NodeKind::Variable(it) = tree[node].kind
            && (tree[it].qualifiers.storage, tree[it].origin) == (Storage::Input, Origin::User)
        {
            uses.push((node, it));
        }
    });
    uses
}

fn check_inputs_are_fed(tree: &Tree, before: &Unit, after: &Unit, messages: &mut Vec<Message>) {
    let outputs = outputs_by_key(tree, before);
    let mut is_fed = HashMap::default();
    for (node, input) in input_uses(tree, after) {
        let has_source =
            || outputs.values().any(|&output| connects(tree, (output, before), (input, after)));
        if !*is_fed.entry(input).or_insert_with(has_source) {
            let name = &tree[Key::of(tree, input).name()];
            let text = format!(
                "the {} stage has no output for the input `{name}`",
                before.dialect.stage.name()
            );
            messages.push(Message::new(
                Severity::Error,
                rules::LINK_MISMATCH,
                tree[node].position,
                name,
                text,
            ));
        }
    }
}

/// Turns the inputs that are never read, and the outputs that feed them, into private variables.
pub fn remove_unread_outputs(tree: &mut Tree, stages: &[Unit]) {
    let mut unread = HashSet::<VariableId>::default();
    let is_removable =
        |it: VariableId| tree[it].origin == Origin::User && !tree.types.is_block(tree[it].ty);
    for (before, after) in neighbours(stages) {
        let read: HashSet<VariableId> =
            input_uses(tree, after).into_iter().map(|(_, input)| input).collect();
        let inputs =
            after.globals.iter().filter(|&&it| tree[it].qualifiers.storage == Storage::Input);
        unread.extend(inputs.filter(|it| !read.contains(it) && is_removable(**it)));
        let is_read =
            |output| read.iter().any(|&input| connects(tree, (output, before), (input, after)));
        // Invocations of these stages read each other's outputs, and feedback captures them.
        let is_kept = matches!(before.dialect.stage, Stage::TessControl | Stage::Mesh)
            || !before.modes.feedback_buffers.is_empty();
        let outputs = outputs_by_key(tree, before).into_values().filter(|_| !is_kept);
        unread.extend(outputs.filter(|&it| is_removable(it) && !is_read(it)));
    }
    for variable in unread {
        tree[variable].qualifiers =
            Qualifiers::new(Storage::Global).with_precision(tree[variable].qualifiers.precision);
    }
}
