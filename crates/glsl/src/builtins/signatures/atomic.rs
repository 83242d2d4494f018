//! Atomic operations on memory, images and counters.

use super::{INTEGERS_32, Table, image};
use crate::builtins::BuiltinFunction;
use crate::language::Extension::{self, *};
use crate::language::{Client, Gate};
use crate::types::Scalar::{self, *};
use crate::types::{Sampler, SamplerKind};

const HALF_VECTORS: Gate = Gate::CLOSED.or_desktop(430, &[NV_shader_atomic_fp16_vector]);

pub(super) fn declare(table: &mut Table, function: BuiltinFunction, sampler: Sampler) {
    let name = function.name();
    if let Some(operation) = name.strip_prefix("atomicCounter") {
        declare_counter(table, operation);
    } else if let Some(operation) = name.strip_prefix("atomic") {
        declare_memory(table, operation);
    } else if let (Some(operation), SamplerKind::Image) =
        (name.strip_prefix("imageAtomic"), sampler.kind)
    {
        declare_image(table, operation, sampler);
    }
}

/// The templates of `operation` on the memory that `place` finds: one without scope and
/// semantics, where there is one, and one with them.
fn forms(operation: &str, place: &str, value: &str) -> impl Iterator<Item = String> {
    const ORDERING: &str = "const int, const int, const int";
    let (result, operands, more) = match operation {
        "Load" => (value, String::new(), ""),
        "Store" => ("void", format!(", {value}"), ""),
        "CompSwap" => (value, format!(", {value}, {value}"), ", const int, const int"),
        _ => (value, format!(", {value}"), ""),
    };
    let plain =
        (!matches!(operation, "Load" | "Store")).then(|| format!("{result} ({place}{operands})"));
    plain.into_iter().chain([format!("{result} ({place}{operands}, {ORDERING}{more})")])
}

/// The extension that gives floats of this type `operation`.
fn float_extension(operation: &str, scalar: Scalar) -> Option<&'static [Extension]> {
    match (operation, scalar) {
        ("Add" | "Exchange" | "Load" | "Store", Float | Double) => Some(&[EXT_shader_atomic_float]),
        ("Add" | "Exchange" | "Load" | "Store" | "Min" | "Max", _) => {
            Some(&[EXT_shader_atomic_float2])
        }
        _ => None,
    }
}

fn declare_memory(table: &mut Table, operation: &str) {
    const BUFFERS: Gate =
        Gate::since(430, 310).or_desktop(400, &[ARB_shader_storage_buffer_object]);
    const WIDE: Gate =
        Gate::CLOSED.or_desktop(440, &[NV_shader_atomic_int64, EXT_shader_atomic_int64]);
    let place = match operation {
        "Load" => "ref T",
        "Store" => "ref out T",
        _ => "ref inout T",
    };
    for text in forms(operation, place, "T") {
        table.each(BUFFERS, INTEGERS_32, text.clone());
        // The extension for scopes brings its own 64-bit overloads.
        table.each(
            if text.contains("const") { Gate::desktop(440) } else { WIDE },
            &[Int64, Uint64],
            text.clone(),
        );
        for scalar in [&[Float], &[Double], &[Float16]] {
            if let Some(extension) = float_extension(operation, scalar[0]) {
                table.each(Gate::CLOSED.or_desktop(440, extension), scalar, text.clone());
            }
        }
    }
    if matches!(operation, "Add" | "Exchange" | "Min" | "Max") {
        table.add(HALF_VECTORS, "f16vec2 (ref inout f16vec2, f16vec2)");
        table.add(HALF_VECTORS, "f16vec4 (ref inout f16vec4, f16vec4)");
    }
}

fn declare_image(table: &mut Table, operation: &str, sampler: Sampler) {
    const IMAGES: Gate = Gate::since(130, 320).or_es(310, &[OES_shader_image_atomic]);
    let place = image::place(sampler);
    if sampler.scalar.is_integer() {
        let value = format!("highp {}", sampler.scalar.name());
        return forms(operation, &place, &value).for_each(|text| table.add(IMAGES, text));
    }
    if let (Some(extension), Float) = (float_extension(operation, Float), sampler.scalar) {
        let gate =
            if operation == "Exchange" { IMAGES } else { Gate::CLOSED.or_desktop(450, extension) };
        forms(operation, &place, "float").for_each(|text| table.add(gate, text));
    }
    if matches!(operation, "Add" | "Exchange" | "Min" | "Max") {
        table.add(HALF_VECTORS, format!("f16vec2 ({place}, f16vec2)"));
        table.add(HALF_VECTORS, format!("f16vec4 ({place}, f16vec4)"));
    }
}

fn declare_counter(table: &mut Table, operation: &str) {
    let (gate, operands) = match operation.trim_end_matches("ARB") {
        "" | "Increment" | "Decrement" => {
            (Gate::since(420, 310).or_desktop(330, &[ARB_shader_atomic_counters]), "")
        }
        "CompSwap" => (Gate::desktop(460), ", uint, uint"),
        _ => (Gate::desktop(460), ", uint"),
    };
    let gate = if operation.ends_with("ARB") {
        Gate::CLOSED.or_desktop(450, &[ARB_shader_atomic_counter_ops])
    } else {
        gate
    };
    table.add(gate.opengl_only(), format!("uint (highp atomic_uint{operands})"));
    // The relaxed rules have made each counter a member of a buffer.
    table.add(gate.for_clients(&[Client::VulkanRelaxed]), format!("uint (ref uint{operands})"));
}
