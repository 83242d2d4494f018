//! What a stage demands of each variable in its interface, locations and built-ins aside.

use spirula_base::IndexVec;
use spirula_grammar::{Capability, Decoration, ExecutionModel as Model, Op, StorageClass};

use super::Stage;
use crate::check::{Check, FLOAT, INT, Traits, Type};
use crate::facts::TypeId;
use crate::module::{Decorated, Marks, Survey, Variable};
use crate::rules;

pub const INTERPOLATIONS: Marks = Marks::of(&[
    Decoration::Flat,
    Decoration::NoPerspective,
    Decoration::Centroid,
    Decoration::Sample,
]);

pub fn check(stage: &Stage) {
    let cx = stage.cx;
    for variable in stage.listed.iter().filter(|it| it.has(Decoration::PerPrimitiveEXT)) {
        cx.visit(variable.inst, || check_per_primitive(stage, variable));
    }
    for variable in stage.listed.iter().filter(|it| it.is_input_or_output()) {
        let Some(data) = variable.data else { continue };
        cx.visit(variable.inst, || {
            check_mesh_output(stage, variable, data)?;
            if cx.is_vulkan() {
                check_narrow_floats(stage, variable, data)?;
                check_interpolation(stage, variable, data)?;
                check_per_vertex(stage, variable, data)?;
            }
            Ok(())
        });
    }
    for variable in
        stage.listed.iter().filter(|it| it.class == StorageClass::Workgroup && it.is_untyped())
    {
        cx.visit(variable.inst, || check_untyped_workgroup(stage, variable));
    }
    if stage.survey.marks.has(Decoration::Block) {
        _ = check_workgroup_blocks(stage);
    }
}

fn check_per_primitive(stage: &Stage, variable: &Variable) -> Check {
    let (expected, vuid) = match stage.entry.model {
        Model::Fragment => (StorageClass::Input, None),
        Model::MeshEXT => (StorageClass::Output, Some("VUID-PrimitiveId-PrimitiveId-04336")),
        _ => return Ok(()),
    };
    if variable.class == expected {
        return Ok(());
    }
    let (model, class) = (stage.entry.model, variable.class);
    let message =
        format!("in a `{model}` shader, `PerPrimitiveEXT` is for an `{expected}`, found `{class}`");
    let draft = stage.error(rules::INTERFACE_VARIABLE, variable.inst, message).vuid(vuid);
    draft.fail_or_warn(stage.cx.has(Capability::MeshShadingEXT))
}

fn check_mesh_output(stage: &Stage, variable: &Variable, data: Type) -> Check {
    let is_mesh_output =
        stage.entry.model == Model::MeshEXT && variable.class == StorageClass::Output;
    if !is_mesh_output || data.op() == Op::TypeArray || variable.has(Decoration::BuiltIn) {
        return Ok(());
    }
    let message = format!(
        "a mesh shader's output must be an array of vertices or of primitives, but {} is {data}",
        variable.name()
    );
    stage.error(rules::INTERFACE_VARIABLE, variable.inst, message).fail()
}

fn check_narrow_floats(stage: &Stage, variable: &Variable, data: Type) -> Check {
    let (what, vuid) = if data.holds(Traits::BFLOAT16) {
        ("`BFloat16KHR` floats", "VUID-StandaloneSpirv-OpTypeFloat-10370")
    } else if data.holds(Traits::FLOAT8 | Traits::MICROSCALING) {
        ("floats of 8 bits or fewer", "VUID-StandaloneSpirv-OpTypeFloat-10823")
    } else {
        return Ok(());
    };
    let message = format!("under Vulkan, an `{}` cannot hold {what}", variable.class);
    stage.error(rules::INTERFACE_VARIABLE, variable.inst, message).vuid(vuid).fail()
}

fn check_per_vertex(stage: &Stage, variable: &Variable, data: Type) -> Check {
    if !variable.has(Decoration::PerVertexKHR) {
        return Ok(());
    }
    let is_error =
        super::locations::CLASSIC.contains(stage.entry.model) && !variable.has(Decoration::BuiltIn);
    let error = |message: String, vuid| {
        stage
            .error(rules::INTERFACE_VARIABLE, variable.inst, message)
            .vuid(vuid)
            .fail_or_warn(is_error)
    };
    match stage.entry.model {
        Model::Fragment if data.is_array() => Ok(()),
        Model::Fragment => error(
            format!("a `PerVertexKHR` input must be an array of vertices, found {data}"),
            "VUID-StandaloneSpirv-Input-06778",
        ),
        model => error(
            format!("`PerVertexKHR` is for the inputs of a `Fragment` shader, found `{model}`"),
            "VUID-StandaloneSpirv-PerVertexKHR-06777",
        ),
    }
}

fn check_interpolation<'c>(
    stage: &Stage<'_, 'c>,
    variable: &Variable<'c>,
    data: Type<'c>,
) -> Check {
    let (what, vuid) = match (stage.entry.model, variable.class) {
        (Model::Fragment, StorageClass::Input) => return check_flat(stage, variable, data),
        (Model::Fragment, _) => {
            ("the outputs of a fragment shader", "VUID-StandaloneSpirv-Flat-06201")
        }
        (Model::Vertex, StorageClass::Input) => {
            ("the inputs of a vertex shader", "VUID-StandaloneSpirv-Flat-06202")
        }
        _ => return Ok(()),
    };
    let on_member = || stage.survey.on(data.without_arrays()).members.first_of(INTERPOLATIONS);
    let Some(applied) = variable.decorations.first_of(INTERPOLATIONS).or_else(on_member) else {
        return Ok(());
    };
    let name = stage.survey.target_name(applied);
    let message = format!("{what} are not interpolated, so {name} cannot be `{}`", applied.kind);
    (stage.error(rules::INTERPOLATION, applied.inst, message).vuid(vuid))
        .related(variable.inst, "this is the variable")
        .fail_or_warn(applied.member.is_none())
}

fn check_flat<'c>(stage: &Stage<'_, 'c>, variable: &Variable<'c>, data: Type<'c>) -> Check {
    const NOT_INTERPOLATED: Marks = Marks::of(&[
        Decoration::Flat,
        Decoration::PerVertexKHR,
        Decoration::PerPrimitiveEXT,
        Decoration::ExplicitInterpAMD,
    ]);
    let needs_flat = |ty: Type, on: Decorated| {
        let ty = ty.without_arrays();
        (ty.is(INT.or_vector()) || ty.is(FLOAT.bits(64).or_vector()))
            && !on.marks.any(NOT_INTERPOLATED)
            && !on.has(Decoration::BuiltIn)
    };
    let is_error =
        !variable.has(Decoration::Flat) && (data.is(INT.or_vector()) || data.is(FLOAT.bits(64)));
    let subject = if is_error || needs_flat(data, variable.decorations) {
        variable.name()
    } else {
        let block = data.without_arrays();
        let is_open = !variable.decorations.marks.any(NOT_INTERPOLATED);
        let mut members = stage.survey.members(block).take_while(|_| is_open);
        let Some((index, ..)) = members.find(|&(_, ty, on)| needs_flat(ty, on)) else {
            return Ok(());
        };
        format!("member {index} of {}", variable.name())
    };
    let message =
        format!("integers and doubles cannot be interpolated, so {subject} must be `Flat`");
    (stage.error(rules::INTERPOLATION, variable.inst, message))
        .vuid("VUID-StandaloneSpirv-Flat-04744")
        .fail_or_warn(is_error)
}

fn check_untyped_workgroup(stage: &Stage, variable: &Variable) -> Check {
    let is_plain = |&data: &Type| !stage.survey.on(data).own.has(Decoration::Block);
    let Some(data) = variable.data.filter(is_plain).filter(|_| stage.cx.has(Capability::Shader))
    else {
        return Ok(());
    };
    let message =
        format!("in a shader, an untyped `Workgroup` variable must be a `Block`, found {data}");
    stage.error(rules::INTERFACE_VARIABLE, variable.inst, message).defined_here(data.id()).fail()
}

/// Blocks in workgroup memory all start at its first byte.
fn check_workgroup_blocks(stage: &Stage) -> Check {
    let (cx, survey) = (stage.cx, stage.survey);
    let shared = stage.listed.iter().filter(|it| it.class == StorageClass::Workgroup);
    let is_block =
        |it: &&&Variable| it.data.is_some_and(|data| survey.on(data).own.has(Decoration::Block));
    let mut blocks = shared.clone().filter(is_block);
    let Some(first) = blocks.clone().next() else { return Ok(()) };
    let error = |variable: &Variable, problem: &str| {
        let function = cx.module.position_of(stage.entry.id).unwrap_or(stage.entry.inst);
        (stage.error(
            rules::INTERFACE_VARIABLE,
            variable.inst,
            format!("{} {problem}", variable.name()),
        ))
        .related(function, "this is its function")
        .related(first.inst, "this is a block in workgroup memory")
        .fail()
    };
    if !cx.has(Capability::WorkgroupMemoryExplicitLayoutKHR) {
        return error(
            first,
            "is a block in workgroup memory, which needs the `WorkgroupMemoryExplicitLayoutKHR` capability",
        );
    }
    if cx.has(Capability::UntypedPointersKHR) {
        return Ok(());
    }
    if let Some(plain) = shared.clone().find(|it| !is_block(it)) {
        return error(plain, "must be a `Block`, as another variable in workgroup memory is one");
    }
    let are_several = blocks.clone().nth(1).is_some();
    match blocks.find(|it| are_several && !it.has(Decoration::Aliased)) {
        Some(block) => {
            error(block, "must be `Aliased`, as there are several blocks in workgroup memory")
        }
        None => Ok(()),
    }
}

/// Under Vulkan, no input or output holds a physical pointer, whether it is used or not.
pub fn check_physical_pointers(survey: &Survey) {
    let cx = survey.cx;
    if !cx.has(Capability::PhysicalStorageBufferAddresses) {
        return;
    }
    let mut holds: IndexVec<TypeId, bool> = vec![false; cx.types.count()].into();
    for ty in survey.types() {
        holds[ty.index()] = ty.storage_class() == Some(StorageClass::PhysicalStorageBuffer)
            || ty.members().chain(ty.element()).any(|part| holds[part.index()]);
    }
    let is_wrong =
        |it: &&Variable| it.is_input_or_output() && it.data.is_some_and(|data| holds[data.index()]);
    for variable in survey.variables.iter().filter(is_wrong) {
        cx.visit(variable.inst, || {
            let message = format!(
                "under Vulkan, an `{}` cannot hold a physical pointer; pass the address as integers",
                variable.class
            );
            let draft = cx.error(rules::INTERFACE_VARIABLE, variable.inst, message);
            draft.vuid("VUID-StandaloneSpirv-Input-09557").fail()
        });
    }
}
