//! The lines before the tree: the version, the extensions and the settings of the stage.

use crate::Unit;
use crate::language::Stage;
use crate::tree::{BLEND_EQUATIONS, ModeFlags, Modes, Primitive};

pub fn header(unit: &Unit) -> String {
    let modes = &unit.modes;
    let mut lines = vec![format!("Shader version: {}", unit.dialect.version)];
    lines.extend(unit.extensions.requested().iter().map(|it| format!("Requested {}", it.name())));
    flags(
        &mut lines,
        modes,
        &[
            (ModeFlags::TRANSFORM_FEEDBACK, "in xfb mode"),
            (ModeFlags::SUBGROUP_UNIFORM_CONTROL_FLOW, "subgroup_uniform_control_flow"),
            (ModeFlags::MAXIMALLY_RECONVERGES, "maximally_reconverges"),
        ],
    );
    let count =
        |name: &str, count: Option<u32>| format!("{name} = {}", count.map_or(-1, i64::from));
    let word = |name: &str, word: Option<&str>| format!("{name} = {}", word.unwrap_or("none"));
    let input = word("input primitive", modes.input_primitive.map(Primitive::name));
    let output = word("output primitive", modes.output_primitive.map(Primitive::name));
    let vertices = count("max_vertices", modes.vertices);
    match unit.dialect.stage {
        Stage::TessControl => lines.push(count("vertices", modes.vertices)),
        Stage::TessEvaluation => {
            let spacing = word("vertex spacing", modes.spacing.map(|it| it.name()));
            lines.extend([input, spacing, word("triangle order", modes.order.map(|it| it.name()))]);
            flags(&mut lines, modes, &[(ModeFlags::POINT_MODE, "using point mode")]);
        }
        Stage::Geometry => {
            lines.extend([count("invocations", modes.invocations), vertices, input, output])
        }
        Stage::Fragment => fragment(&mut lines, modes),
        Stage::Mesh => {
            lines.extend([vertices, count("max_primitives", modes.primitives), output]);
            workgroup(&mut lines, modes);
        }
        Stage::Compute | Stage::Task => workgroup(&mut lines, modes),
        _ => {}
    }
    lines.join("\n") + "\n"
}

fn flags(lines: &mut Vec<String>, modes: &Modes, table: &[(ModeFlags, &str)]) {
    let set = table.iter().filter(|(flag, _)| modes.flags.contains(*flag));
    lines.extend(set.map(|&(_, line)| line.to_owned()));
}

fn fragment(lines: &mut Vec<String>, modes: &Modes) {
    flags(
        lines,
        modes,
        &[
            (ModeFlags::PIXEL_CENTER_INTEGER, "gl_FragCoord pixel center is integer"),
            (ModeFlags::ORIGIN_UPPER_LEFT, "gl_FragCoord origin is upper left"),
            (ModeFlags::EARLY_FRAGMENT_TESTS, "using early_fragment_tests"),
            (ModeFlags::POST_DEPTH_COVERAGE, "using post_depth_coverage"),
            (ModeFlags::NON_COHERENT_COLOR_READ, "using non_coherent_color_attachment_readEXT"),
            (ModeFlags::NON_COHERENT_DEPTH_READ, "using non_coherent_depth_attachment_readEXT"),
            (ModeFlags::NON_COHERENT_STENCIL_READ, "using non_coherent_stencil_attachment_readEXT"),
            (ModeFlags::NON_COHERENT_TILE_READ, "using non_coherent_attachment_readQCOM"),
        ],
    );
    lines.extend(modes.depth.map(|depth| format!("using {}", depth.name())));
    if modes.blend_equations != 0 {
        let equations = BLEND_EQUATIONS.split(' ').enumerate();
        let used = equations.filter(|(bit, _)| modes.blend_equations >> bit & 1 != 0);
        lines.push(used.fold("using".into(), |line, (_, name)| line + " blend_support_" + name));
    }
    lines.extend(modes.interlock.map(|order| format!("interlock ordering = {}", order.name())));
}

fn workgroup(lines: &mut Vec<String>, modes: &Modes) {
    let [x, y, z] = modes.local_size.map(|size| size.unwrap_or(1));
    lines.push(format!("local_size = ({x}, {y}, {z})"));
    if modes.tile_shading_rate.iter().any(Option::is_some) {
        let [x, y, z] = modes.tile_shading_rate.map(|rate| rate.unwrap_or(0));
        lines.push(format!("shading_rateQCOM = ({x}, {y}, {z})"));
    }
    if modes.local_size_id.iter().any(Option::is_some) {
        let [x, y, z] = modes.local_size_id.map(|id| id.map_or(-1, i64::from));
        lines.push(format!("local_size ids = ({x}, {y}, {z})"));
    }
}
