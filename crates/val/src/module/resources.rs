//! What an API demands of each global variable, whichever entry points use it.

use spirula_grammar::{BuiltIn, Decoration, Op, StorageClass};

use crate::check::{Check, Type};
use crate::module::{Marks, Survey, Variable};
use crate::rules;

pub fn check(survey: &Survey) {
    let cx = survey.cx;
    if !cx.is_vulkan() {
        return;
    }
    for variable in &survey.variables {
        cx.visit(variable.inst, || {
            check_invariant(survey, variable)?;
            // A variable without a binding is otherwise sound, so the other checks go on.
            _ = check_binding(survey, variable);
            check_block(survey, variable)
        });
    }
}

/// Whether a variable stands for a whole descriptor heap.
pub fn is_heap(variable: &Variable) -> bool {
    let builtin = variable.decorations.value(Decoration::BuiltIn).map(BuiltIn);
    variable.is_untyped()
        && matches!(builtin, Some(BuiltIn::SamplerHeapEXT | BuiltIn::ResourceHeapEXT))
}

fn check_binding(survey: &Survey, variable: &Variable) -> Check {
    let (cx, class) = (survey.cx, variable.class);
    let error = |needed: &str, vuid| {
        let message =
            format!("under Vulkan, the `{class}` variable {} needs {needed}", variable.name());
        cx.error(rules::RESOURCE_DECORATION, variable.inst, message).vuid(vuid).fail()
    };
    let vuid = match class {
        StorageClass::TileImageEXT if !variable.has(Decoration::Location) => {
            return error("a `Location`", "VUID-StandaloneSpirv-TileImageEXT-08723");
        }
        _ if is_heap(variable) => return Ok(()),
        StorageClass::UniformConstant | StorageClass::Uniform | StorageClass::StorageBuffer => {
            "VUID-StandaloneSpirv-UniformConstant-06677"
        }
        _ => return Ok(()),
    };
    match (variable.has(Decoration::DescriptorSet), variable.has(Decoration::Binding)) {
        (true, true) => Ok(()),
        (true, false) => error("a `Binding`", vuid),
        (false, true) => error("a `DescriptorSet`", vuid),
        (false, false) => error("a `DescriptorSet` and a `Binding`", vuid),
    }
}

fn check_block(survey: &Survey, variable: &Variable) -> Check {
    let (cx, class) = (survey.cx, variable.class);
    let Some(block) =
        variable.data.map(Type::without_outer_array).filter(|ty| ty.op() == Op::TypeStruct)
    else {
        return Ok(());
    };
    let marks = survey.on(block).own.marks;
    let (needed, vuid) = match class {
        StorageClass::Uniform if !marks.any(Marks::BLOCKS) => {
            ("`Block` or `BufferBlock`", "VUID-StandaloneSpirv-Uniform-06676")
        }
        StorageClass::PushConstant | StorageClass::StorageBuffer
            if !marks.has(Decoration::Block) =>
        {
            ("`Block`", "VUID-StandaloneSpirv-PushConstant-06675")
        }
        _ => return Ok(()),
    };
    let position = block.position();
    cx.sound(position)?;
    let message =
        format!("under Vulkan, {block} must be a {needed} to be the type of a `{class}` variable");
    let reported = (cx.error(rules::RESOURCE_DECORATION, position, message).vuid(vuid))
        .related(variable.inst, "this is the variable")
        .emit();
    cx.poison(position, reported);
    Err(reported)
}

/// `Invariant` on the variable itself is checked with the other decorations.
fn check_invariant(survey: &Survey, variable: &Variable) -> Check {
    let holds_invariant = |&ty: &Type| survey.on(ty).anywhere().has(Decoration::Invariant);
    let Some(data) = variable.data.filter(holds_invariant) else { return Ok(()) };
    if variable.is_input_or_output() {
        return Ok(());
    }
    let message = format!(
        "{} has an `Invariant` member, so it must be an `Input` or an `Output`, found `{}`",
        variable.name(),
        variable.class
    );
    (survey.cx.error(rules::DECORATION_TARGET, variable.inst, message))
        .vuid("VUID-StandaloneSpirv-Invariant-04677")
        .defined_here(data.id())
        .fail_or_warn(survey.on(data).members.has(Decoration::Invariant))
}

/// Checks a variable that an entry point uses under OpenGL.
pub fn check_opengl_binding(survey: &Survey, variable: &Variable) {
    let is_buffer = matches!(variable.class, StorageClass::Uniform | StorageClass::StorageBuffer)
        && variable.data.is_some_and(|data| survey.is_block(data));
    if is_buffer && !variable.has(Decoration::Binding) {
        let message = format!("under OpenGL, the buffer {} needs a `Binding`", variable.name());
        survey.cx.error(rules::RESOURCE_DECORATION, variable.inst, message).warn();
    }
}
