//! Under Vulkan, the storage classes in which a type must not have an explicit layout, or must have
//! a size that is known.

use spirula_base::IndexVec;
use spirula_grammar::{Capability, Decoration, Op, StorageClass, Version};
use spirula_spirv::InstId;

use crate::check::{Check, Context, Traits, Type};
use crate::facts::TypeId;
use crate::module::resources::is_heap;
use crate::module::{Marks, Survey, Variable};
use crate::rules;

const LAYOUT: Marks = Marks::of(&[
    Decoration::Block,
    Decoration::BufferBlock,
    Decoration::Offset,
    Decoration::ArrayStride,
    Decoration::MatrixStride,
]);

fn forbids_layout(cx: &Context, class: StorageClass) -> bool {
    match class {
        StorageClass::UniformConstant => true,
        StorageClass::Workgroup => !cx.has(Capability::WorkgroupMemoryExplicitLayoutKHR),
        StorageClass::Function | StorageClass::Private => cx.version() > Version::V1_4,
        _ => false,
    }
}

/// For each type, an instruction that gives it or a part of it some property.
type Witnesses = IndexVec<TypeId, Option<InstId>>;

/// `own` finds the property in one type. `passes` says whether a type takes it over from its parts.
fn find_in_types(
    survey: &Survey,
    own: impl Fn(Type) -> Option<InstId>,
    passes: impl Fn(Type) -> bool,
) -> Witnesses {
    let mut found: Witnesses = vec![None; survey.cx.types.count()].into();
    for ty in survey.types().filter(|&ty| passes(ty)) {
        let mut parts = ty.members().chain(ty.element()).chain(ty.pointee());
        found[ty.index()] = own(ty).or_else(|| parts.find_map(|part| found[part.index()]));
    }
    found
}

pub fn check(survey: &Survey) {
    let cx = survey.cx;
    // A pointer type is suspect if it has a layout, or leads to another pointer that may have one.
    let is_suspect = |ty: Type| {
        ty.storage_class().is_some_and(|class| forbids_layout(cx, class))
            && (survey.on(ty).own.marks.any(LAYOUT)
                || ty.pointee().is_none_or(|it| {
                    survey.on(it).anywhere().any(LAYOUT) || it.holds(Traits::POINTER)
                }))
    };
    if survey.marks.any(LAYOUT) && survey.types().any(is_suspect) {
        check_layouts(survey);
    }
    if cx.types.traits.contains(Traits::LONG_VECTOR) {
        check_specialized_vectors(survey);
    }
    if cx.types.traits.contains(Traits::SPECIALIZED_ARRAY) {
        check_specialized_arrays(survey);
    }
}

fn check_layouts(survey: &Survey) {
    let cx = survey.cx;
    let own = |ty: Type| {
        let can_have_one = ty.is_array() || ty.is_pointer() || ty.op() == Op::TypeStruct;
        let on = Some(survey.on(ty)).filter(|_| can_have_one)?;
        on.own.first_of(LAYOUT).or(on.members.first_of(LAYOUT)).map(|applied| applied.inst)
    };
    let passes = |ty: Type| ty.storage_class().is_none_or(|class| forbids_layout(cx, class));
    let layouts = find_in_types(survey, own, passes);
    let is_variable = |op| matches!(op, Op::Variable | Op::UntypedVariableKHR);
    for inst in cx.module.insts().filter(|inst| is_variable(inst.op())) {
        let Some(variable) = Variable::at(cx, inst.index()).filter(|it| !is_heap(it)) else {
            continue;
        };
        let types = variable.data.into_iter().chain([variable.pointer]);
        let layout =
            types.filter(|_| forbids_layout(cx, variable.class)).find_map(|ty| layouts[ty.index()]);
        if let Some(decoration) = layout {
            cx.visit(variable.inst, || report_layout(cx, &variable, decoration));
        }
    }
}

#[cold]
fn report_layout(cx: &Context, variable: &Variable, decoration: InstId) -> Check {
    cx.sound(decoration)?;
    let (class, name) = (variable.class, variable.name());
    let message = format!(
        "under Vulkan, the type of the `{class}` variable {name} cannot have an explicit layout"
    );
    let reported = (cx.error(rules::EXPLICIT_LAYOUT, variable.inst, message))
        .vuid("VUID-StandaloneSpirv-None-10684")
        .related(decoration, "this gives it one")
        .emit();
    // Other variables of the type have the same cause.
    cx.poison(decoration, reported);
    Err(reported)
}

fn check_specialized_vectors(survey: &Survey) {
    let cx = survey.cx;
    let own =
        |ty: Type| (ty.op() == Op::TypeVectorIdEXT && ty.count().is_none()).then(|| ty.position());
    let vectors = find_in_types(survey, own, |ty| !ty.is_pointer());
    for variable in &survey.variables {
        let Some((data, vector)) = variable.data.and_then(|it| Some((it, vectors[it.index()]?)))
        else {
            continue;
        };
        let is_laid_out = match variable.class {
            StorageClass::Uniform | StorageClass::StorageBuffer | StorageClass::PushConstant => {
                true
            }
            StorageClass::ShaderRecordBufferKHR => true,
            StorageClass::Workgroup => survey.is_block(data),
            _ => false,
        };
        if is_laid_out {
            cx.visit(variable.inst, || {
                let message = format!(
                    "{} has an explicit layout, so it cannot hold a vector of specialized size",
                    variable.name()
                );
                (cx.error(rules::EXPLICIT_LAYOUT, variable.inst, message))
                    .vuid("VUID-StandaloneSpirv-Function-12294")
                    .related(vector, "this is the vector")
                    .fail()
            });
        }
    }
}

/// Specialization changes the length of an array, but not the offsets of what follows it. Vulkan
/// forbids such an array anywhere in a block; at the very end it does no harm, and is common.
fn check_specialized_arrays(survey: &Survey) {
    let is_specialized = |ty: Type| ty.op() == Op::TypeArray && ty.count().is_none();

    for ty in survey.types().filter(|&ty| survey.on(ty).members.has(Decoration::Offset)) {
        let before_last = ty.members().len().saturating_sub(1);
        let Some(index) = ty.members().take(before_last).position(is_specialized) else { continue };
        let message = format!(
            "specialization decides the length of member {index} of {ty}, but does not move the members after it"
        );
        (survey.cx.error(rules::EXPLICIT_LAYOUT, ty.position(), message).at_arg(index))
            .vuid("VUID-StandaloneSpirv-Function-04681")
            .warn();
    }
}
