//! What a host supplies: descriptors, push constants and specialization constants.

use spirula_base::number::FloatFormat;
use spirula_spirv::grammar::{Decoration, Dim, Op, StorageClass};
use spirula_spirv::{Inst, Module, NumberType};

use crate::annotations::Annotations;
use crate::budget::Budget;
use crate::entry_points::{Users, is_variable};
use crate::types::{Types, members, scalar_spelling};
use crate::{Binding, DescriptorType, PushConstants, SpecializationConstant};

pub fn describe<'m>(
    module: &'m Module<'m>,
    annotations: &Annotations,
    types: &mut Types<'m>,
    users: &Users,
    budget: &Budget,
) -> (Vec<Binding>, Vec<PushConstants>) {
    let (mut bindings, mut push_constants) = (Vec::new(), Vec::new());
    for variable in crate::globals(module).filter(|&inst| is_variable(inst)) {
        let (held, class) = (types.held_by(variable), variable.arg(0));
        let (Some(id), Some(element)) = (variable.result(), types.element(held)) else { continue };
        // Each variable of a structure goes through its members.
        if !budget.take(size_of::<usize>() * element.args().len()) {
            break;
        }
        let (name, entry_points) =
            (annotations.name(id), users.get(&id).cloned().unwrap_or_default());
        if class == StorageClass::PushConstant {
            let offsets = members(element)
                .filter_map(|(member, _)| annotations.get(member, Decoration::Offset));
            let offset = offsets.min().unwrap_or(0);
            let size = types.structure_size(held).map(|end| end - u64::from(offset));
            push_constants.push(PushConstants {
                name,
                ty: types.describe(held),
                offset,
                size,
                entry_points,
            });
        } else if let Some(binding) = annotations.get(id, Decoration::Binding) {
            let descriptor_type = descriptor_type(module, annotations, class, element);
            let is_denied = |decoration| {
                let on_members =
                    || members(element).all(|(member, _)| annotations.has(member, decoration));
                annotations.has(id, decoration) || (element.op() == Op::TypeStruct && on_members())
            };
            bindings.push(Binding {
                set: annotations.get(id, Decoration::DescriptorSet).unwrap_or(0),
                binding,
                name,
                descriptor_type,
                ty: types.describe(held),
                readable: !is_denied(Decoration::NonReadable),
                writable: can_be_written(descriptor_type) && !is_denied(Decoration::NonWritable),
                entry_points,
            });
        }
    }
    bindings.sort_by_key(|it| (it.set, it.binding));
    (bindings, push_constants)
}

fn descriptor_type(
    module: &Module,
    annotations: &Annotations,
    class: StorageClass,
    ty: Inst,
) -> DescriptorType {
    let is_buffer_block =
        ty.result().is_some_and(|id| annotations.has(id, Decoration::BufferBlock));
    let is_texel_buffer = |image: Inst| image.try_arg(1) == Some(Dim::Buffer);
    match (class, ty.op()) {
        (StorageClass::Uniform, _) if !is_buffer_block => DescriptorType::UniformBuffer,
        (StorageClass::Uniform | StorageClass::StorageBuffer, _) => DescriptorType::StorageBuffer,
        (_, Op::TypeSampler) => DescriptorType::Sampler,
        (_, Op::TypeSampledImage) if module.definition(ty.id(0)).is_some_and(is_texel_buffer) => {
            DescriptorType::UniformTexelBuffer
        }
        (_, Op::TypeSampledImage) => DescriptorType::CombinedImageSampler,
        (_, Op::TypeImage) => match (ty.arg(1), ty.arg::<u32>(5) == 2) {
            (Dim::SubpassData, _) => DescriptorType::InputAttachment,
            (Dim::Buffer, true) => DescriptorType::StorageTexelBuffer,
            (Dim::Buffer, false) => DescriptorType::UniformTexelBuffer,
            (_, true) => DescriptorType::StorageImage,
            (_, false) => DescriptorType::SampledImage,
        },
        (_, Op::TypeAccelerationStructureKHR) => DescriptorType::AccelerationStructure,
        (_, Op::TypeTensorARM) => DescriptorType::Tensor,
        _ => DescriptorType::Other,
    }
}

fn can_be_written(descriptor_type: DescriptorType) -> bool {
    use DescriptorType::{Other, StorageBuffer, StorageImage, StorageTexelBuffer, Tensor};
    matches!(descriptor_type, StorageBuffer | StorageImage | StorageTexelBuffer | Tensor | Other)
}

pub fn specialization_constants(
    module: &Module,
    annotations: &Annotations,
) -> Vec<SpecializationConstant> {
    let described = crate::globals(module).filter_map(|inst| {
        Some(SpecializationConstant {
            id: annotations.get(inst.result()?, Decoration::SpecId)?,
            name: annotations.name(inst.result()?),
            type_name: scalar_spelling(module, inst.result_type()?)?.0,
            default: default_value(inst)?,
        })
    });
    let mut constants: Vec<_> = described.collect();
    constants.sort_by_key(|it| it.id);
    constants
}

fn default_value(constant: Inst) -> Option<String> {
    let bits = u64::from(constant.arg::<u32>(1)) << 32 | u64::from(constant.arg::<u32>(0));
    Some(match (constant.op(), constant.number_type()) {
        (Op::SpecConstantTrue, _) => true.to_string(),
        (Op::SpecConstantFalse, _) => false.to_string(),
        (_, Some(NumberType::Int { signed: false, .. })) => bits.to_string(),
        (_, Some(NumberType::Int { width: ..=32, .. })) => (bits as i32).to_string(),
        (_, Some(NumberType::Int { .. })) => (bits as i64).to_string(),
        (_, number) => match number?.float_format()? {
            FloatFormat::F64 => format!("{:?}", f64::from_bits(bits)),
            format => format!("{:?}", format.decode(bits) as f32),
        },
    })
}
