//! Functions that belong to some stages, barriers, and functions that talk to tools.

use super::{FLOATS, INTEGERS, Table};
use crate::builtins::BuiltinFunction::{self, *};
use crate::language::Extension::{self, *};
use crate::language::{Client, Gate, Stage, Stages};
use crate::types::Scalar::*;

const INTERPOLATION: Gate = Gate::since(400, 320)
    .or_desktop(150, &[ARB_gpu_shader5, NV_gpu_shader5])
    .or_es(310, &[OES_shader_multisample_interpolation])
    .in_stages(Stages::FRAGMENT);
const WIDE_INTERPOLATION: Gate = Gate::desktop(450).in_stages(Stages::FRAGMENT);
const MESH: Gate = Gate::extension(450, 320, &[EXT_mesh_shader]);
const COMPUTE: Gate = Gate::since(430, 310).or_desktop(420, &[ARB_compute_shader]);

const fn desktop(version: u16, extensions: &'static [Extension]) -> Gate {
    Gate::CLOSED.or_desktop(version, extensions)
}

pub(super) fn declare(table: &mut Table, function: BuiltinFunction) {
    match function {
        dFdx | dFdy | fwidth => {
            declare_derivative(table, Gate::since(110, 300).or_es(100, &[OES_standard_derivatives]))
        }
        dFdxFine | dFdyFine | fwidthFine | dFdxCoarse | dFdyCoarse | fwidthCoarse => {
            declare_derivative(
                table,
                Gate::desktop(450).or_desktop(400, &[ARB_derivative_control]),
            );
        }
        interpolateAtCentroid => {
            table.add(INTERPOLATION, "gen (gen)");
            table.each(WIDE_INTERPOLATION, &[Float16, Double], "Tgen (Tgen)");
        }
        interpolateAtSample => {
            table.add(INTERPOLATION, "gen (gen, int)");
            table.each(WIDE_INTERPOLATION, &[Float16, Double], "Tgen (Tgen, int)");
        }
        interpolateAtOffset => {
            table.add(INTERPOLATION, "gen (gen, vec2)");
            table.each(WIDE_INTERPOLATION, &[Float16, Double], "Tgen (Tgen, Tvec2)");
        }
        interpolateAtVertexAMD => table.each(
            desktop(450, &[AMD_shader_explicit_vertex_parameter]).in_stages(Stages::FRAGMENT),
            &[Float, Int, Uint, Float16],
            "Tgen (Tgen, uint)",
        ),
        beginInvocationInterlockARB | endInvocationInterlockARB => {
            table.add(Gate::ALWAYS.in_stages(Stages::FRAGMENT), "void ()")
        }
        helperInvocationEXT => table.add(
            Gate::extension(110, 100, &[EXT_demote_to_helper_invocation])
                .in_stages(Stages::FRAGMENT),
            "bool ()",
        ),

        ftransform => {
            table.add(Gate::desktop(110).fixed_function().in_stages(Stages::VERTEX), "vec4 ()")
        }
        EmitVertex | EndPrimitive => {
            table.add(Gate::since(150, 310).in_stages(Stages::GEOMETRY), "void ()")
        }
        EmitStreamVertex | EndStreamPrimitive => table.add(
            Gate::desktop(400)
                .or_desktop(150, &[ARB_gpu_shader5, NV_gpu_shader5])
                .in_stages(Stages::GEOMETRY),
            "void (int)",
        ),
        EmitMeshTasksEXT => table.add(MESH.in_stages(Stages::TASK), "void (uint, uint, uint)"),
        SetMeshOutputsEXT => table.add(MESH.in_stages(Stages::MESH), "void (uint, uint)"),
        writePackedPrimitiveIndices4x8NV => table.add(
            Gate::extension(450, 320, &[NV_mesh_shader]).in_stages(Stages::MESH),
            "void (uint, uint)",
        ),

        clockARB => table.add(desktop(450, &[ARB_shader_clock]), "uint64_t ()"),
        clock2x32ARB => table.add(desktop(450, &[ARB_shader_clock]), "uvec2 ()"),
        clockRealtimeEXT => table.add(desktop(450, &[EXT_shader_realtime_clock]), "uint64_t ()"),
        clockRealtime2x32EXT => table.add(desktop(450, &[EXT_shader_realtime_clock]), "uvec2 ()"),
        timeAMD => table.add(desktop(440, &[AMD_gcn_shader]), "uint64_t ()"),
        debugPrintfEXT => {
            table.add(Gate::extension(110, 100, &[EXT_debug_printf]), "void (string, ...)")
        }
        abortEXT => table.add(Gate::extension(110, 100, &[EXT_abort]), "void (string?, ...)"),
        assumeEXT => table.add(Gate::extension(140, 310, &[EXT_expect_assume]), "void (bool)"),
        expectEXT => {
            table.add(Gate::extension(140, 310, &[EXT_expect_assume]), "bgen (bgen, bgen)");
            table.each(
                Gate::extension(140, 310, &[EXT_expect_assume]),
                INTEGERS,
                "Tgen (Tgen, Tgen)",
            );
        }
        _ => {}
    }
}

fn declare_derivative(table: &mut Table, in_fragments: Gate) {
    const IN_WORKGROUPS: Gate =
        Gate::extension(450, 320, &[KHR_compute_shader_derivatives, NV_compute_shader_derivatives]);
    let gate = if table.dialect.stage.is_in(Stages::WORKGROUP) {
        IN_WORKGROUPS
    } else {
        in_fragments.in_stages(Stages::FRAGMENT)
    };
    let scalars = if table.dialect.at_least(450, Gate::NEVER) { FLOATS } else { &[Float] };
    table.each(gate, scalars, "Tgen (Tgen)");
}

pub(super) fn declare_barrier(table: &mut Table, function: BuiltinFunction) {
    const SUBGROUP: Gate = Gate::extension(140, 310, &[KHR_shader_subgroup_basic]);
    const SCOPED: Gate = Gate::extension(110, 100, &[KHR_memory_scope_semantics]);
    const SPLIT: Gate = Gate::extension(110, 100, &[EXT_split_barrier]);
    const FOUR_CONSTANTS: &str = "void (const int, const int, const int, const int)";
    let gate = match function {
        barrier if table.dialect.stage == Stage::TessControl => Gate::since(150, 310),
        barrier | groupMemoryBarrier | memoryBarrierShared => COMPUTE.in_stages(Stages::WORKGROUP),
        memoryBarrierBuffer | memoryBarrierImage => COMPUTE,
        memoryBarrierAtomicCounter => {
            COMPUTE.for_clients(&[Client::OpenGl, Client::OpenGlSpirv, Client::VulkanRelaxed])
        }
        memoryBarrier => {
            table.add(
                Gate::since(420, 310).or_desktop(130, &[ARB_shader_image_load_store]),
                "void ()",
            );
            return table.add(SCOPED, "void (const int, const int, const int)");
        }
        controlBarrier => return table.add(SCOPED, FOUR_CONSTANTS),
        controlBarrierArrive | controlBarrierWait => {
            table.add(SPLIT, FOUR_CONSTANTS);
            SPLIT.in_stages(Stages::COMPUTE)
        }
        subgroupMemoryBarrierShared => SUBGROUP.in_stages(Stages::WORKGROUP),
        _ => SUBGROUP,
    };
    table.add(gate, "void ()");
}
