//! One command buffer, and the objects that live as long as it does.
//!
//! The `unsafe` blocks here and in the job's users share one argument: every handle comes from the
//! job's device, and lives until the job is dropped.

use std::sync::PoisonError;

use ash::prelude::VkResult;
use ash::vk;

use crate::Device;

type Cleanup = Box<dyn FnOnce(&ash::Device)>;

pub(crate) struct Job<'a> {
    owner: &'a Device,
    pub device: &'a ash::Device,
    pub commands: vk::CommandBuffer,
    cleanups: Vec<Cleanup>,
}

/// A buffer that the host sees.
pub(crate) struct Buffer {
    pub handle: vk::Buffer,
    mapped: *mut u8,
    size: usize,
}

/// What one binding of descriptor set 0 holds.
pub(crate) enum Binding {
    Storage(vk::Buffer),
    Uniform(vk::Buffer),
    Texture(vk::ImageView, vk::Sampler),
}

impl Binding {
    fn kind(&self) -> vk::DescriptorType {
        match self {
            Self::Storage(_) => vk::DescriptorType::STORAGE_BUFFER,
            Self::Uniform(_) => vk::DescriptorType::UNIFORM_BUFFER,
            Self::Texture(..) => vk::DescriptorType::COMBINED_IMAGE_SAMPLER,
        }
    }
}

impl<'a> Job<'a> {
    pub fn begin(owner: &'a Device) -> VkResult<Self> {
        let device = &owner.device;
        let mut job = Self { owner, device, commands: Default::default(), cleanups: Vec::new() };
        unsafe {
            let pool = device.create_command_pool(&Default::default(), None)?;
            job.own(pool, ash::Device::destroy_command_pool);
            let one = vk::CommandBufferAllocateInfo::default().command_buffer_count(1);
            job.commands = device.allocate_command_buffers(&one.command_pool(pool))?[0];
            device.begin_command_buffer(job.commands, &Default::default())?;
        }
        Ok(job)
    }

    /// Destroys `handle` with the job.
    pub fn own<Handle: Copy + 'static>(
        &mut self,
        handle: Handle,
        destroy: unsafe fn(&ash::Device, Handle, Option<&vk::AllocationCallbacks<'_>>),
    ) -> Handle {
        self.cleanups.push(Box::new(move |device| unsafe { destroy(device, handle, None) }));
        handle
    }

    /// Lavapipe has one memory type, which the host sees coherently.
    pub fn memory(&mut self, needs: vk::MemoryRequirements) -> VkResult<vk::DeviceMemory> {
        let mut addressable =
            vk::MemoryAllocateFlagsInfo::default().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
        let wanted = vk::MemoryAllocateInfo::default()
            .allocation_size(needs.size)
            .push_next(&mut addressable);
        let memory = unsafe { self.device.allocate_memory(&wanted, None)? };
        Ok(self.own(memory, ash::Device::free_memory))
    }

    pub fn buffer(&mut self, contents: &[u8]) -> VkResult<Buffer> {
        let usage = vk::BufferUsageFlags::STORAGE_BUFFER
            | vk::BufferUsageFlags::UNIFORM_BUFFER
            | vk::BufferUsageFlags::VERTEX_BUFFER
            | vk::BufferUsageFlags::TRANSFER_SRC
            | vk::BufferUsageFlags::TRANSFER_DST
            | vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS;
        let (device, size) = (self.device, contents.len());
        unsafe {
            let wanted = vk::BufferCreateInfo::default().size(size.max(4) as u64).usage(usage);
            let handle =
                self.own(device.create_buffer(&wanted, None)?, ash::Device::destroy_buffer);
            let memory = self.memory(device.get_buffer_memory_requirements(handle))?;
            device.bind_buffer_memory(handle, memory, 0)?;
            let mapped = device.map_memory(memory, 0, vk::WHOLE_SIZE, Default::default())?;
            mapped.cast::<u8>().copy_from_nonoverlapping(contents.as_ptr(), size);
            Ok(Buffer { handle, mapped: mapped.cast(), size })
        }
    }

    pub fn stage(
        &mut self,
        stage: vk::ShaderStageFlags,
        words: &[u32],
    ) -> VkResult<vk::PipelineShaderStageCreateInfo<'static>> {
        let wanted = vk::ShaderModuleCreateInfo::default().code(words);
        let module = unsafe { self.device.create_shader_module(&wanted, None)? };
        self.own(module, ash::Device::destroy_shader_module);
        Ok(vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module).name(c"main"))
    }

    /// Binds descriptor set 0 and the push constants, and returns the layout for the pipeline.
    pub fn bind(
        &mut self,
        point: vk::PipelineBindPoint,
        bindings: &[Binding],
        push_constants: &[u8],
    ) -> VkResult<vk::PipelineLayout> {
        let (device, stages) = (self.device, vk::ShaderStageFlags::ALL);
        let slot =
            vk::DescriptorSetLayoutBinding::default().descriptor_count(1).stage_flags(stages);
        let slots: Vec<_> = (bindings.iter().zip(0..))
            .map(|(binding, number)| slot.binding(number).descriptor_type(binding.kind()))
            .collect();
        let size = vk::DescriptorPoolSize::default().descriptor_count(1);
        let sizes: Vec<_> = bindings.iter().map(|binding| size.ty(binding.kind())).collect();
        unsafe {
            let wanted = vk::DescriptorSetLayoutCreateInfo::default().bindings(&slots);
            let set_layouts = [device.create_descriptor_set_layout(&wanted, None)?];
            self.own(set_layouts[0], ash::Device::destroy_descriptor_set_layout);
            let wanted = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
            let pool = device.create_descriptor_pool(&wanted, None)?;
            self.own(pool, ash::Device::destroy_descriptor_pool);
            let wanted = vk::DescriptorSetAllocateInfo::default().set_layouts(&set_layouts);
            let sets = device.allocate_descriptor_sets(&wanted.descriptor_pool(pool))?;
            for (binding, number) in bindings.iter().zip(0..) {
                self.write_descriptor(sets[0], number, binding);
            }

            let ranges = [vk::PushConstantRange::default().stage_flags(stages).size(128)];
            let wanted = vk::PipelineLayoutCreateInfo::default()
                .set_layouts(&set_layouts)
                .push_constant_ranges(&ranges);
            let layout = device.create_pipeline_layout(&wanted, None)?;
            self.own(layout, ash::Device::destroy_pipeline_layout);
            device.cmd_bind_descriptor_sets(self.commands, point, layout, 0, &sets, &[]);
            if !push_constants.is_empty() {
                device.cmd_push_constants(self.commands, layout, stages, 0, push_constants);
            }
            Ok(layout)
        }
    }

    fn write_descriptor(&self, set: vk::DescriptorSet, number: u32, binding: &Binding) {
        let write = vk::WriteDescriptorSet::default()
            .dst_set(set)
            .dst_binding(number)
            .descriptor_type(binding.kind());
        let (buffers, images);
        let write = match *binding {
            Binding::Storage(buffer) | Binding::Uniform(buffer) => {
                buffers = [vk::DescriptorBufferInfo { buffer, offset: 0, range: vk::WHOLE_SIZE }];
                write.buffer_info(&buffers)
            }
            Binding::Texture(image_view, sampler) => {
                let image_layout = vk::ImageLayout::GENERAL;
                images = [vk::DescriptorImageInfo { sampler, image_view, image_layout }];
                write.image_info(&images)
            }
        };
        unsafe { self.device.update_descriptor_sets(&[write], &[]) }
    }

    /// Makes all that was written so far visible to all that follows, and readies `images`.
    pub fn barrier(&self, images: &[vk::ImageMemoryBarrier<'_>]) {
        let stages = vk::PipelineStageFlags::ALL_COMMANDS | vk::PipelineStageFlags::HOST;
        let memory = [vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE)];
        let (commands, flags) = (self.commands, vk::DependencyFlags::empty());
        unsafe {
            self.device.cmd_pipeline_barrier(commands, stages, stages, flags, &memory, &[], images);
        }
    }

    /// Runs the commands, and returns what `output` then holds.
    pub fn finish(self, output: &Buffer) -> VkResult<Vec<u8>> {
        self.barrier(&[]);
        let queue = self.owner.queue.lock().unwrap_or_else(PoisonError::into_inner);
        let commands = [self.commands];
        unsafe {
            self.device.end_command_buffer(self.commands)?;
            let submission = vk::SubmitInfo::default().command_buffers(&commands);
            self.device.queue_submit(*queue, &[submission], vk::Fence::null())?;
            self.device.queue_wait_idle(*queue)?;
            Ok(std::slice::from_raw_parts(output.mapped, output.size).to_vec())
        }
    }
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        self.cleanups.drain(..).rev().for_each(|cleanup| cleanup(self.device));
    }
}
