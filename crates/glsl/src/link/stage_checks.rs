//! What must hold for a stage as a whole.

use foldhash::HashSet;
use spirula_glsl_pp::Position;

use super::{Options, Report, calls};
use crate::builtins::BuiltinVariable;
use crate::language::{Extension, Stage};
use crate::tree::{ModeFlags, Modes, NodeKind, Origin, Spacing, Tree, Variable, VertexOrder};
use crate::types::{Flags, LayoutFlags, Storage};
use crate::{Audience, Unit, rules};

pub(super) fn check(tree: &Tree, stage: &mut Unit, options: Options) {
    let (first_new, had_errors) = (stage.messages.len(), stage.has_errors());
    check_exclusive_builtins(tree, stage);
    check_single_blocks(tree, stage);
    calls::check(tree, stage, options);
    let start = stage.entry_point.map_or(stage.start, |function| tree[function].position);
    let mut report = Report { stage: stage.dialect.stage, messages: &mut stage.messages };
    check_feedback(&mut stage.modes, start, &mut report);
    if !options.partial {
        if stage.entry_point.is_none() {
            report.error(
                rules::ENTRY_POINT,
                start,
                "there is no entry point: a stage needs `void main()`",
            );
        }
        complete_modes(&mut stage.modes, start, &mut report);
        report_target_faults(stage);
    }
    if had_errors {
        // An error may have kept the checker from seeing what now seems to be missing.
        let is_absence =
            |rule| [rules::ENTRY_POINT, rules::MISSING_BODY, rules::STAGE_LAYOUT].contains(&rule);
        for message in stage.messages[first_new..].iter_mut().filter(|it| is_absence(it.rule)) {
            message.audience = Audience::Glslang;
        }
    }
}

fn report_target_faults(stage: &mut Unit) {
    if stage.target_faults.is_empty() || stage.has_errors() {
        return;
    }
    let kept: HashSet<_> = stage.functions().map(Some).chain([None]).collect();
    let faults = stage.target_faults.drain(..).filter(|(function, _)| kept.contains(function));
    stage.messages.extend(faults.map(|(_, message)| message));
}

/// Demands the settings that the stage cannot do without, and fills in those that have a default.
fn complete_modes(modes: &mut Modes, start: Position, report: &mut Report<'_>) {
    let (input, output) = (modes.input_primitive.is_some(), modes.output_primitive.is_some());
    let vertices = modes.vertices.is_some();
    let needed: &[(bool, &str)] = match report.stage {
        Stage::TessControl => &[(vertices, "`layout(vertices = N) out;`")],
        Stage::TessEvaluation => {
            modes.spacing.get_or_insert(Spacing::Equal);
            modes.order.get_or_insert(VertexOrder::CounterClockwise);
            &[(input, "an input primitive, such as `layout(triangles) in;`")]
        }
        Stage::Geometry => {
            modes.invocations.get_or_insert(1);
            &[
                (input, "an input primitive, such as `layout(triangles) in;`"),
                (output, "an output primitive, such as `layout(triangle_strip) out;`"),
                (vertices, "`layout(max_vertices = N) out;`"),
            ]
        }
        Stage::Mesh => &[
            (output, "an output primitive, such as `layout(triangles) out;`"),
            (vertices, "`layout(max_vertices = N) out;`"),
            (modes.primitives.is_some(), "`layout(max_primitives = N) out;`"),
        ],
        Stage::Fragment if modes.flags.contains(ModeFlags::POST_DEPTH_COVERAGE) => &[(
            modes.flags.contains(ModeFlags::EARLY_FRAGMENT_TESTS),
            "`early_fragment_tests` beside `post_depth_coverage`",
        )],
        _ => &[],
    };
    for (_, what) in needed.iter().filter(|(is_given, _)| !is_given) {
        report.error(
            rules::STAGE_LAYOUT,
            start,
            format!("this {} shader needs {what}", report.stage.name()),
        );
    }
}

fn check_feedback(modes: &mut Modes, start: Position, report: &mut Report<'_>) {
    for (number, buffer) in &mut modes.feedback_buffers {
        let alignment = buffer.alignment.max(1);
        let needed = buffer.end.checked_next_multiple_of(alignment).unwrap_or(u32::MAX);
        let stride = *buffer.stride.get_or_insert(needed);
        let expected = if stride < needed {
            format!("at least {needed}, to hold its outputs")
        } else if !stride.is_multiple_of(alignment) {
            format!("a multiple of {alignment}")
        } else if buffer.largest_stride.is_some_and(|largest| stride > largest) {
            "at most 4 times `gl_MaxTransformFeedbackInterleavedComponents`".to_owned()
        } else {
            continue;
        };
        let text = format!(
            "the stride of transform feedback buffer {number} must be {expected}, found {stride}"
        );
        report.error(rules::TRANSFORM_FEEDBACK, start, text);
    }
}

/// Checks the kinds of global of which a stage has at most one.
fn check_single_blocks(tree: &Tree, stage: &mut Unit) {
    let layout = |it: &Variable| &tree.types[it.qualifiers.layout];
    let has_banks = stage.extensions.requested().contains(Extension::NV_push_constant_bank);
    type Test<'a> = &'a dyn Fn(&Variable) -> bool;
    let kinds: [(Test<'_>, &str); 4] = [
        (
            &|it| layout(it).flags.contains(LayoutFlags::PUSH_CONSTANT) && !has_banks,
            "`push_constant` block",
        ),
        (&|it| layout(it).flags.contains(LayoutFlags::SHADER_RECORD), "shader record block"),
        (&|it| it.qualifiers.has(Flags::PER_TASK), "`taskNV` block"),
        (
            &|it| it.qualifiers.storage == Storage::TaskPayloadShared,
            "`taskPayloadSharedEXT` variable",
        ),
    ];
    let globals = || stage.globals.iter().map(|&it| &tree[it]);
    let mut report = Report { stage: stage.dialect.stage, messages: &mut stage.messages };
    for (is_such, kind) in kinds {
        let mut such = globals().filter(|it| is_such(it));
        if let (Some(first), Some(second)) = (such.next(), such.next()) {
            report
                .error(
                    rules::EXCLUSIVE,
                    second.position,
                    format!("a stage can have only one {kind}"),
                )
                .related(first.position, "the first is here");
        }
    }
    let shared = |is_block| {
        globals().find(|it| {
            it.qualifiers.storage == Storage::Shared && tree.types.is_block(it.ty) == is_block
        })
    };
    if let Some(block) = shared(true)
        && let Some(loose) = shared(false)
    {
        report
            .error(
                rules::EXCLUSIVE,
                loose.position,
                "`shared` variables cannot be mixed with `shared` blocks",
            )
            .related(block.position, "a block is here");
    }
    let outputs = || {
        globals().filter(|it| it.qualifiers.storage == Storage::Output && it.origin == Origin::User)
    };
    if stage.dialect.is_es()
        && report.stage == Stage::Fragment
        && outputs().nth(1).is_some()
        && let Some(output) = outputs().find(|it| layout(it).location.is_none())
    {
        report.error(
            rules::LOCATION,
            output.position,
            "of several fragment outputs, each needs a `location`",
        );
    }
}

fn check_exclusive_builtins(tree: &Tree, stage: &mut Unit) {
    let names = ["gl_FragColor", "gl_FragData", "gl_ClipVertex"].map(|name| tree.names.find(name));
    if names == [None; 3] {
        return;
    }
    let [mut color, mut data, mut own, mut vertex, mut distance] = [None; 5];
    for &item in &stage.items {
        super::visit_nodes(tree, item, |id| {
            let node = &tree[id];
            let first_use = match (node.kind, node.qualifiers.builtin) {
                (_, Some(BuiltinVariable::ClipVertex)) => &mut vertex,
                (_, Some(BuiltinVariable::ClipDistance | BuiltinVariable::CullDistance)) => {
                    &mut distance
                }
                (NodeKind::Variable(it), _) if Some(tree[it].name) == names[0] => &mut color,
                (NodeKind::Variable(it), _) if Some(tree[it].name) == names[1] => &mut data,
                (NodeKind::Variable(it), _)
                    if node.qualifiers.storage == Storage::Output
                        && tree[it].origin == Origin::User =>
                {
                    &mut own
                }
                _ => return,
            };
            first_use.get_or_insert(node.position);
        });
    }
    let mut report = Report { stage: stage.dialect.stage, messages: &mut stage.messages };
    for (one, other, text) in [
        (color, data, "`gl_FragColor` and `gl_FragData` cannot both be used"),
        (
            color.or(data),
            own,
            "outputs of the shader's own cannot be used beside `gl_FragColor` or `gl_FragData`",
        ),
        (
            vertex,
            distance,
            "`gl_ClipVertex` cannot be used beside `gl_ClipDistance` or `gl_CullDistance`",
        ),
    ] {
        if let (Some(one), Some(other)) = (one, other) {
            report.error(rules::EXCLUSIVE, other, text).related(one, "the other is used here");
        }
    }
}
