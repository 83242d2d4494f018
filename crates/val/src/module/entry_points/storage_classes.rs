//! Which stages have which storage classes.

use spirula_grammar::{Op, StorageClass};
use spirula_spirv::{Id, Inst};

use crate::check::{Context, Models, Site};
use crate::facts::{FunctionId, Role};
use crate::module::Survey;
use crate::rules;

/// The execution models that may use a storage class.
fn models_of(cx: &Context, class: StorageClass) -> (Models, Option<&'static str>) {
    let (models, vuid) = match class {
        StorageClass::Output if cx.is_vulkan() => (
            Models::ALL.without(Models::COMPUTE.or(Models::RAY_TRACING)),
            "VUID-StandaloneSpirv-None-04644",
        ),
        StorageClass::Workgroup if cx.is_vulkan() => {
            (Models::WORKGROUPS, "VUID-StandaloneSpirv-None-04645")
        }
        StorageClass::TileImageEXT if cx.is_vulkan() => {
            (Models::FRAGMENT, "VUID-StandaloneSpirv-None-08720")
        }
        StorageClass::RayPayloadKHR => {
            (Models::TRACERS, "VUID-StandaloneSpirv-RayPayloadKHR-04698")
        }
        StorageClass::IncomingRayPayloadKHR => {
            (Models::HITS.or(Models::MISS), "VUID-StandaloneSpirv-IncomingRayPayloadKHR-04699")
        }
        StorageClass::HitAttributeKHR => {
            (Models::HITS.or(Models::INTERSECTION), "VUID-StandaloneSpirv-HitAttributeKHR-04701")
        }
        StorageClass::CallableDataKHR => {
            (Models::TRACERS.or(Models::CALLABLE), "VUID-StandaloneSpirv-CallableDataKHR-04704")
        }
        StorageClass::IncomingCallableDataKHR => {
            (Models::CALLABLE, "VUID-StandaloneSpirv-IncomingCallableDataKHR-04705")
        }
        StorageClass::ShaderRecordBufferKHR => {
            (Models::RAY_TRACING, "VUID-StandaloneSpirv-ShaderRecordBufferKHR-07119")
        }
        StorageClass::HitObjectAttributeNV | StorageClass::HitObjectAttributeEXT => {
            return (Models::TRACERS, None);
        }
        StorageClass::TaskPayloadWorkgroupEXT => {
            return (Models::TASK_EXT.or(Models::MESH_EXT), None);
        }
        _ => return (Models::ALL, None),
    };
    (models, Some(vuid))
}

/// `present` has the models of all entry points.
pub fn check(survey: &Survey, present: Models) {
    let cx = survey.cx;
    // Unless the module has several stages, no valid one declares a pointer that a stage lacks.
    let classes = survey.types().filter_map(|ty| ty.storage_class());
    let suspects =
        classes.fold(Models::NONE, |all, it| all.or(present.without(models_of(cx, it).0)));
    if suspects.is_empty() {
        return;
    }
    let mut reported = Vec::new();
    for (id, function) in cx.functions.enumerate().filter(|it| it.1.models.intersects(suspects)) {
        for inst in cx.module.range(function.start, function.end) {
            let ids = inst.ids().map(|(_, id)| id).chain(inst.result_type());
            for class in ids.filter_map(|id| class_named_by(cx, id)) {
                let lacking = function.models.without(models_of(cx, class).0);
                if !lacking.is_empty() && !reported.contains(&class) {
                    reported.push(class);
                    report(cx, id, inst, class, lacking);
                }
            }
        }
    }
}

/// The storage class of a pointer type or of a global variable.
fn class_named_by(cx: &Context, id: Id) -> Option<StorageClass> {
    let entity = &cx.entities[cx.module.position_of(id)?];
    let ty = cx.ty(entity.ty.filter(|_| matches!(entity.role.get(), Role::Type | Role::Global))?);
    ty.storage_class().filter(|_| ty.op() == Op::TypePointer)
}

#[cold]
fn report(cx: &Context, function: FunctionId, inst: Inst, class: StorageClass, lacking: Models) {
    let Some(model) = lacking.first() else { return };
    let site = Site::new(cx, inst, Some(function));
    let message = format!("`{model}` shaders have no `{class}` storage class");
    let draft = site.error(rules::STAGE_STORAGE_CLASS, message).vuid(models_of(cx, class).1);
    site.reached_by(draft, |entry| entry.model == model).emit();
}
