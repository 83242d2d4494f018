//! Reflection as JSON. Fields are named as in the library.

use serde_json::{Value, json};
use spirula::reflection::{
    Binding, Count, EntryPoint, Member, PushConstants, Reflection, SpecializationConstant,
    Structure, Type, Variable,
};

pub fn reflection(reflection: &Reflection) -> Value {
    json!({
        "version": reflection.version.to_string(),
        "capabilities": reflection.capabilities,
        "extensions": reflection.extensions,
        "entry_points": list(&reflection.entry_points, entry_point),
        "bindings": list(&reflection.bindings, binding),
        "push_constants": list(&reflection.push_constants, push_constants),
        "specialization_constants": list(&reflection.specialization_constants, constant),
        "structures": list(&reflection.structures, structure),
    })
}

fn list<T>(items: &[T], describe: fn(&T) -> Value) -> Value {
    items.iter().map(describe).collect()
}

fn entry_point(entry_point: &EntryPoint) -> Value {
    json!({
        "name": entry_point.name,
        "stage": entry_point.stage,
        "workgroup_size": entry_point.workgroup_size.map(|sizes| list(&sizes, count)),
        "inputs": list(&entry_point.inputs, variable),
        "outputs": list(&entry_point.outputs, variable),
    })
}

fn variable(variable: &Variable) -> Value {
    json!({
        "name": variable.name,
        "type": ty(&variable.ty),
        "location": variable.location,
        "component": variable.component,
        "built_in": variable.built_in,
    })
}

fn binding(binding: &Binding) -> Value {
    json!({
        "set": binding.set,
        "binding": binding.binding,
        "name": binding.name,
        "descriptor_type": binding.descriptor_type.to_string(),
        "type": ty(&binding.ty),
        "readable": binding.readable,
        "writable": binding.writable,
        "entry_points": binding.entry_points,
    })
}

fn push_constants(block: &PushConstants) -> Value {
    json!({
        "name": block.name,
        "type": ty(&block.ty),
        "offset": block.offset,
        "size": block.size,
        "entry_points": block.entry_points,
    })
}

fn constant(constant: &SpecializationConstant) -> Value {
    // Infinities and NaN, which JSON lacks, stay text.
    let default =
        constant.default.parse::<Value>().unwrap_or_else(|_| constant.default.as_str().into());
    json!({ "id": constant.id, "name": constant.name, "type_name": constant.type_name, "default": default })
}

fn structure(structure: &Structure) -> Value {
    json!({ "name": structure.name, "size": structure.size, "members": list(&structure.members, member) })
}

fn member(member: &Member) -> Value {
    json!({
        "name": member.name,
        "type": ty(&member.ty),
        "offset": member.offset,
        "size": member.size,
        "matrix_stride": member.matrix_stride,
        "row_major": member.row_major,
        "location": member.location,
        "built_in": member.built_in,
    })
}

fn ty(ty: &Type) -> Value {
    let dimensions =
        list(&ty.dimensions, |it| json!({ "length": count(&it.length), "stride": it.stride }));
    json!({ "name": ty.name, "dimensions": dimensions, "structure": ty.structure })
}

fn count(count: &Count) -> Value {
    let (kind, id) = match *count {
        Count::Fixed(_) => ("fixed", None),
        Count::Specialized { id, .. } => ("specialized", Some(id)),
        Count::Runtime => ("runtime", None),
        _ => ("computed", None),
    };
    json!({ "kind": kind, "value": count.value(), "id": id })
}
