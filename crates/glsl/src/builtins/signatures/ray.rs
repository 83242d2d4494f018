//! Ray tracing pipelines, ray queries and hit objects.

use super::Table;
use crate::builtins::BuiltinFunction::{self, *};
use crate::language::Extension::{self, *};
use crate::language::{Gate, Stages};

/// The stages that may trace a ray.
const TRACING: Stages = Stages::RAY_GENERATION.union(Stages::CLOSEST_HIT).union(Stages::MISS);
const CALLING: Stages = TRACING.union(Stages::CALLABLE);
/// The origin, the least distance, the direction and the greatest distance.
const RAY: &str = "vec3, float, vec3, float";
/// The scene, the flags, the mask, and three numbers for the shader binding table.
const SCENE: &str = "accelerationStructure, uint, uint, uint, uint, uint";

fn gate(extensions: &'static [Extension], stages: Stages) -> Gate {
    Gate::CLOSED.or_desktop(460, extensions).in_stages(stages)
}

pub(super) fn declare(table: &mut Table, function: BuiltinFunction) {
    let name = function.name();
    let pipeline: &[Extension] =
        if name.ends_with("NV") { &[NV_ray_tracing] } else { &[EXT_ray_tracing] };
    match function {
        traceNV | traceRayEXT => {
            table.add(gate(pipeline, TRACING), format!("void ({SCENE}, {RAY}, known int)"))
        }
        traceRayMotionNV => table.add(
            gate(&[NV_ray_tracing_motion_blur], TRACING),
            format!("void ({SCENE}, {RAY}, float, known int)"),
        ),
        executeCallableNV | executeCallableEXT => {
            table.add(gate(pipeline, CALLING), "void (uint, known int)")
        }
        reportIntersectionNV | reportIntersectionEXT => {
            table.add(gate(pipeline, Stages::INTERSECTION), "bool (float, uint)")
        }
        ignoreIntersectionNV | terminateRayNV => {
            table.add(gate(pipeline, Stages::ANY_HIT), "void ()")
        }
        fetchMicroTriangleVertexPositionNV | fetchMicroTriangleVertexBarycentricNV => {
            let stages = Stages::RAY_GENERATION | Stages::COMPUTE | Stages::MESH;
            let result =
                if function == fetchMicroTriangleVertexPositionNV { "vec3" } else { "vec2" };
            let text = format!("{result} (accelerationStructure, int, int, int, ivec2)");
            table.add(
                Gate::extension(460, 320, &[NV_displacement_micromap]).in_stages(stages),
                text,
            );
        }
        _ if name.starts_with("rayQuery") => declare_query(table, function),
        _ => declare_hit_object(table, name),
    }
}

/// The extension of a property that came later than its object.
fn later_extension(name: &str) -> Option<&'static [Extension]> {
    if name.contains("LSS") || name.contains("Sphere") {
        Some(&[NV_linear_swept_spheres])
    } else {
        name.contains("ClusterId").then_some(&[NV_cluster_acceleration_structure])
    }
}

/// The result of asking for a property, and the parameter that takes it if it is an array.
fn property(name: &str) -> (&'static str, &'static str) {
    let stem = name.trim_end_matches("EXT").trim_end_matches("NV");
    let ends_with = |ends: &[&str]| ends.iter().any(|end| stem.ends_with(end));
    match () {
        () if ends_with(&["VertexPositions"]) => ("void", ", out vec3[3]"),
        () if ends_with(&["LSSPositions"]) => ("void", ", out vec3[2]"),
        () if ends_with(&["LSSRadii"]) => ("void", ", out float[2]"),
        () if ends_with(&["Origin", "Direction", "Position"]) => ("vec3", ""),
        () if ends_with(&["ObjectToWorld", "WorldToObject"]) => ("mat4x3", ""),
        () if ends_with(&["Barycentrics"]) => ("vec2", ""),
        () if ends_with(&["Handle"]) => ("uvec2", ""),
        () if ends_with(&["T", "TMin", "TMax", "Time", "Radius", "HitValue"]) => ("float", ""),
        () if ends_with(&["Flags", "Type", "Kind", "RecordOffset", "RecordIndex"]) => ("uint", ""),
        () if ends_with(&["Index", "Id"]) => ("int", ""),
        () => ("bool", ""),
    }
}

fn declare_query(table: &mut Table, function: BuiltinFunction) {
    let name = function.name();
    let text = match function {
        rayQueryInitializeEXT => {
            format!("void (rayQuery, accelerationStructure, uint, uint, {RAY})")
        }
        rayQueryTerminateEXT | rayQueryConfirmIntersectionEXT => "void (rayQuery)".to_owned(),
        rayQueryGenerateIntersectionEXT => "void (rayQuery, float)".to_owned(),
        rayQueryProceedEXT
        | rayQueryGetIntersectionCandidateAABBOpaqueEXT
        | rayQueryGetRayFlagsEXT
        | rayQueryGetRayTMinEXT
        | rayQueryGetWorldRayOriginEXT
        | rayQueryGetWorldRayDirectionEXT => format!("{} (rayQuery)", property(name).0),
        _ => {
            let (result, array) = property(name);
            format!("{result} (rayQuery, known bool{array})")
        }
    };
    let extensions: &[Extension] = match function {
        rayQueryGetIntersectionTriangleVertexPositionsEXT => &[EXT_ray_tracing_position_fetch],
        _ => later_extension(name).unwrap_or(&[EXT_ray_query]),
    };
    table.add(gate(extensions, Stages::all()), text);
}

fn declare_hit_object(table: &mut Table, name: &str) {
    let (stem, object, extension): (_, _, &[Extension]) = match name.strip_suffix("NV") {
        Some(stem) => (stem, "hitObjectNV", &[NV_shader_invocation_reorder]),
        None => (name.trim_end_matches("EXT"), "hitObjectEXT", &[EXT_shader_invocation_reorder]),
    };
    let stages = if stem.contains("eorder") { Stages::RAY_GENERATION } else { TRACING };
    let gate = gate(later_extension(name).unwrap_or(extension), stages);
    let time = if stem.contains("Motion") { ", float" } else { "" };
    let hit = "accelerationStructure, int, int, int, uint, uint";
    let mut add = |rest: &str| table.add(gate, format!("void ({object}{rest})"));
    match stem.trim_start_matches("hitObject").replace("Motion", "").as_str() {
        "TraceRay" => add(&format!(", {SCENE}, {RAY}{time}, known int")),
        "TraceReorderExecute" => {
            add(&format!(", {SCENE}, {RAY}{time}, known int"));
            add(&format!(", {SCENE}, {RAY}{time}, uint, uint, known int"));
        }
        "ReorderExecute" => [", known int", ", uint, uint, known int"].into_iter().for_each(add),
        "RecordHit" => add(&format!(", {hit}, uint, {RAY}{time}, known int")),
        "RecordHitWithIndex" => add(&format!(", {hit}, {RAY}{time}, known int")),
        "RecordMiss" if object == "hitObjectNV" => add(&format!(", uint, {RAY}{time}")),
        "RecordMiss" => add(&format!(", uint, uint, {RAY}{time}")),
        "RecordFromQuery" => add(", rayQuery, uint, known int, uint?"),
        "RecordEmpty" => add(""),
        "ExecuteShader" | "GetAttributes" => add(", known int"),
        "SetShaderBindingTableRecordIndex" => add(", uint"),
        "reorderThread" => {
            ["", ", uint, uint"].into_iter().for_each(add);
            table.add(gate, "void (uint, uint)");
        }
        _ => {
            let (result, array) = property(name);
            table.add(gate, format!("{result} ({object}{array})"));
        }
    }
}
