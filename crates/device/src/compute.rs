//! Compute shaders.

use ash::vk;

use crate::job::{Binding, Job};
use crate::{Device, Error};

/// One workgroup of a compute shader. Its push constant is the storage buffer's device address.
#[derive(Debug, Default)]
pub struct Dispatch<'a> {
    /// The module, whose entry point is `main`.
    pub module: &'a [u32],
    /// What the storage buffer at binding 0 starts with.
    pub storage: &'a [u8],
    /// The uniform buffer at binding 1.
    pub uniform: &'a [u8],
    /// Pairs of a `constant_id` and its 32-bit value.
    pub specialization: &'a [(u32, u32)],
}

impl Device {
    /// Runs a compute shader, and returns what its storage buffer then holds.
    pub fn dispatch(&self, dispatch: &Dispatch<'_>) -> Result<Vec<u8>, Error> {
        let mut job = Job::begin(self)?;
        let (device, point) = (job.device, vk::PipelineBindPoint::COMPUTE);
        let storage = job.buffer(dispatch.storage)?;
        let uniform = job.buffer(dispatch.uniform)?;
        let bindings = [Binding::Storage(storage.handle), Binding::Uniform(uniform.handle)];
        let of_storage = vk::BufferDeviceAddressInfo::default().buffer(storage.handle);
        let address = unsafe { device.get_buffer_device_address(&of_storage) };
        let layout = job.bind(point, &bindings, &address.to_ne_bytes())?;

        let (mut entries, mut values) = (Vec::new(), Vec::new());
        for &(constant_id, value) in dispatch.specialization {
            let offset = values.len() as u32;
            entries.push(vk::SpecializationMapEntry { constant_id, offset, size: 4 });
            values.extend(value.to_ne_bytes());
        }
        let constants = vk::SpecializationInfo::default().map_entries(&entries).data(&values);
        let stage = job.stage(vk::ShaderStageFlags::COMPUTE, dispatch.module)?;
        let wanted = vk::ComputePipelineCreateInfo::default()
            .stage(stage.specialization_info(&constants))
            .layout(layout);
        unsafe {
            let made = device.create_compute_pipelines(vk::PipelineCache::null(), &[wanted], None);
            let pipeline = made.map_err(|(_, error)| error)?[0];
            job.own(pipeline, ash::Device::destroy_pipeline);
            device.cmd_bind_pipeline(job.commands, point, pipeline);
            device.cmd_dispatch(job.commands, 1, 1, 1);
        }
        Ok(job.finish(&storage)?)
    }
}
