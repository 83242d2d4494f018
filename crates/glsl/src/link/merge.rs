//! Merges the units of one stage.

use foldhash::HashMap;
use spirula_glsl_pp::{Name, Position};

use super::Report;
use super::matching::{Key, Pair, compare};
use super::unify::Duplicates;
use crate::language::Behavior;
use crate::tree::{FunctionId, Modes, Tree, VariableId};
use crate::{Unit, rules};

/// The stage that `units` make up, if there are any.
pub(super) fn units(
    tree: &mut Tree,
    units: Vec<Unit>,
    duplicates: &mut Duplicates,
) -> Option<Unit> {
    let has_several = units.len() > 1;
    let mut units = units.into_iter();
    let mut stage = units.next()?;
    for mut unit in units {
        stage.messages.append(&mut unit.messages);
        merge_globals(tree, &mut stage, &unit.globals, duplicates);
        let mut report = Report { stage: stage.dialect.stage, messages: &mut stage.messages };
        merge_modes(&mut stage.modes, unit.modes, unit.start, &mut report);
        for extension in unit.extensions.requested().iter() {
            stage.extensions.set(extension, Behavior::Enable);
        }
        stage.dialect.version = stage.dialect.version.max(unit.dialect.version);
        stage.entry_point = stage.entry_point.or(unit.entry_point);
        stage.items.extend(unit.items);
        stage.target_faults.extend(unit.target_faults);
        stage.gathered_blocks.extend(unit.gathered_blocks);
        stage.initializer_calls.extend(unit.initializer_calls);
        stage.spirv_requirements.extensions.extend(unit.spirv_requirements.extensions);
        stage.spirv_requirements.capabilities.extend(unit.spirv_requirements.capabilities);
    }
    if has_several {
        resolve_calls(tree, &mut stage, duplicates);
    }
    Some(stage)
}

fn merge_globals(
    tree: &mut Tree,
    stage: &mut Unit,
    globals: &[VariableId],
    duplicates: &mut Duplicates,
) {
    let known: HashMap<Key, VariableId> =
        stage.globals.iter().map(|&it| (Key::of(tree, it), it)).collect();
    let mut report = Report { stage: stage.dialect.stage, messages: &mut stage.messages };
    for &second in globals {
        let Some(&first) = known.get(&Key::of(tree, second)) else {
            stage.globals.push(second);
            continue;
        };
        compare(tree, &Pair::whole(tree, first, second), false, &mut duplicates.types, &mut report);
        duplicates.variables.insert(second, first);
        let (other, mut merged) = (tree[second], tree[first]);
        let given = tree.types[other.qualifiers.layout];
        tree.types.edit_layout(&mut merged.qualifiers, |layout| {
            layout.binding = layout.binding.or(given.binding);
            layout.location = layout.location.or(given.location);
        });
        merged.value = merged.value.or(other.value);
        merged.used |= other.used;
        tree[first] = merged;
    }
}

fn merge_modes(modes: &mut Modes, other: Modes, caret: Position, report: &mut Report<'_>) {
    fn agree<T: PartialEq + Copy>(kept: &mut Option<T>, other: Option<T>) -> bool {
        other.is_none_or(|other| *kept.get_or_insert(other) == other)
    }
    let on_all_axes = |kept: &mut [Option<u32>; 3], other: [Option<u32>; 3]| {
        kept.iter_mut().zip(other).all(|(kept, other)| agree(kept, other))
    };
    let strides_agree = other.feedback_buffers.iter().all(|(&number, buffer)| {
        let kept = modes.feedback_buffers.entry(number).or_insert(*buffer);
        (kept.end, kept.alignment) =
            (kept.end.max(buffer.end), kept.alignment.max(buffer.alignment));
        agree(&mut kept.stride, buffer.stride)
    });
    for (agrees, what) in [
        (strides_agree, "`xfb_stride`"),
        (on_all_axes(&mut modes.local_size, other.local_size), "the workgroup's size"),
        (
            on_all_axes(&mut modes.local_size_id, other.local_size_id),
            "the ids of the workgroup's size",
        ),
        (on_all_axes(&mut modes.tile_shading_rate, other.tile_shading_rate), "the shading rate"),
        (agree(&mut modes.invocations, other.invocations), "`invocations`"),
        (agree(&mut modes.vertices, other.vertices), "the number of vertices"),
        (agree(&mut modes.primitives, other.primitives), "`max_primitives`"),
        (agree(&mut modes.views, other.views), "`num_views`"),
        (agree(&mut modes.input_primitive, other.input_primitive), "the input primitive"),
        (agree(&mut modes.output_primitive, other.output_primitive), "the output primitive"),
        (agree(&mut modes.spacing, other.spacing), "the spacing"),
        (agree(&mut modes.order, other.order), "the winding"),
        (agree(&mut modes.depth, other.depth), "the layout of `gl_FragDepth`"),
        (agree(&mut modes.stencil, other.stencil), "the layout of the stencil reference"),
        (agree(&mut modes.interlock, other.interlock), "the interlock ordering"),
    ] {
        if !agrees {
            report.error(
                rules::STAGE_LAYOUT,
                caret,
                format!("the units of this stage disagree about {what}"),
            );
        }
    }
    modes.flags |= other.flags;
    modes.blend_equations |= other.blend_equations;
    modes.spirv_modes.extend(other.spirv_modes);
}

/// Points each call of a mere prototype at the definition in another unit.
fn resolve_calls(tree: &mut Tree, stage: &mut Unit, duplicates: &mut Duplicates) {
    let functions: Vec<FunctionId> = stage.functions().collect();
    let mut definitions = Definitions::default();
    let mut report = Report { stage: stage.dialect.stage, messages: &mut stage.messages };
    for &function in &functions {
        match definitions.find(tree, function, duplicates) {
            Some(first) => {
                let rule = if Some(first) == stage.entry_point {
                    rules::ENTRY_POINT
                } else {
                    rules::REDEFINITION
                };
                let text = format!("two units define `{}`", &tree[tree[function].name]);
                report
                    .error(rule, tree[function].position, text)
                    .related(tree[first].position, "the other is here");
            }
            None => definitions.0.entry(tree[function].name).or_default().push(function),
        }
    }
    let mut resolve = |tree: &mut Tree, callee: &mut FunctionId| {
        if tree[*callee].body.is_none()
            && let Some(definition) = definitions.find(tree, *callee, duplicates)
        {
            if !duplicates.types.matches(
                &mut tree.types,
                tree.functions[definition].result,
                tree.functions[*callee].result,
            ) {
                let text = format!(
                    "the prototype of `{}` has another result type than its definition",
                    &tree[tree[definition].name]
                );
                report.error(rules::LINK_MISMATCH, tree[*callee].position, text);
            }
            duplicates.functions.insert(std::mem::replace(callee, definition), definition);
        }
    };
    stage.initializer_calls.iter_mut().for_each(|callee| resolve(tree, callee));
    for function in functions {
        let Some(body) = &mut tree[function].body else { continue };
        let mut calls = std::mem::take(&mut body.calls);
        calls.iter_mut().for_each(|(callee, _)| resolve(tree, callee));
        if let Some(body) = &mut tree[function].body {
            body.calls = calls;
        }
    }
}

#[derive(Default)]
struct Definitions(HashMap<Name, Vec<FunctionId>>);

impl Definitions {
    /// The definition with the name and the parameter types of `function`.
    fn find(
        &self,
        tree: &mut Tree,
        function: FunctionId,
        duplicates: &mut Duplicates,
    ) -> Option<FunctionId> {
        let Tree { functions, types, .. } = tree;
        let wanted = &functions[function].parameters;
        self.0.get(&functions[function].name)?.iter().copied().find(|&candidate| {
            let found = &functions[candidate].parameters;
            found.len() == wanted.len()
                && found
                    .iter()
                    .zip(wanted)
                    .all(|(one, other)| duplicates.types.matches(types, one.ty, other.ty))
        })
    }
}
