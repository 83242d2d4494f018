//! Hands the words of `include_glsl!` to Vulkan. It needs a Vulkan 1.2 driver to run.

#![expect(unsafe_code, reason = "Vulkan is a C interface")]

use std::error::Error;

use ash::vk;

const SCALE: &[u32] = spirula_macros::include_glsl!("../shaders/scale.comp");

fn main() -> Result<(), Box<dyn Error>> {
    let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_2);
    let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
    // SAFETY: each object is made from valid ones, and is destroyed before them.
    unsafe {
        let entry = ash::Entry::load()?;
        let instance = entry.create_instance(
            &vk::InstanceCreateInfo::default().application_info(&application),
            None,
        )?;
        let physical = *instance.enumerate_physical_devices()?.first().ok_or("no Vulkan device")?;
        let device = instance.create_device(
            physical,
            &vk::DeviceCreateInfo::default().queue_create_infos(&queues),
            None,
        )?;

        let module = device
            .create_shader_module(&vk::ShaderModuleCreateInfo::default().code(SCALE), None)?;
        println!("created a shader module of {} words", SCALE.len());

        device.destroy_shader_module(module, None);
        device.destroy_device(None);
        instance.destroy_instance(None);
    }
    Ok(())
}
