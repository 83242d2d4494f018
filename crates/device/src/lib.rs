//! Runs SPIR-V on lavapipe, Mesa's Vulkan driver for the CPU, to prove what a module computes.
//!
//! The system's Vulkan loader is used, or the one that `SPIRULA_VULKAN_LOADER` names. The loader's
//! own `VK_DRIVER_FILES` selects a driver that is not installed system-wide.
//!
//! Modules must be valid: a driver trusts them. Every Vulkan object of a run belongs to a `Job`,
//! which destroys it after the queue is idle.

#![expect(unsafe_code, reason = "Vulkan is a C interface")]

mod compute;
mod draw;
mod job;

use std::fmt;
use std::sync::Mutex;

use ash::vk;

pub use compute::Dispatch;
pub use draw::{Draw, Image};

/// Why nothing ran.
#[derive(Debug)]
pub enum Error {
    /// There is no Vulkan loader, or it finds no driver for the CPU.
    NoDriver(String),
    /// The driver refused a call.
    Vulkan(vk::Result),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoDriver(why) => write!(f, "lavapipe is not available: {why}"),
            Self::Vulkan(result) => write!(f, "the driver returned error {}", result.as_raw()),
        }
    }
}

impl std::error::Error for Error {}

impl From<vk::Result> for Error {
    fn from(result: vk::Result) -> Self {
        Self::Vulkan(result)
    }
}

/// A software device with all of its Vulkan 1.3 features enabled.
pub struct Device {
    device: ash::Device,
    queue: Mutex<vk::Queue>,
    instance: ash::Instance,
    _loader: ash::Entry,
}

impl Device {
    /// Opens the first device that runs on the CPU.
    pub fn open() -> Result<Self, Error> {
        // SAFETY: the library is a Vulkan loader, and all structures outlive the calls.
        unsafe {
            let loader = match std::env::var_os("SPIRULA_VULKAN_LOADER") {
                Some(path) => ash::Entry::load_from(path),
                None => ash::Entry::load(),
            };
            let loader = loader.map_err(|error| Error::NoDriver(error.to_string()))?;
            let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
            let instance = loader
                .create_instance(
                    &vk::InstanceCreateInfo::default().application_info(&application),
                    None,
                )
                .map_err(|_| Error::NoDriver("the loader finds no driver".into()))?;
            let device =
                create_device(&instance).inspect_err(|_| instance.destroy_instance(None))?;
            let queue = Mutex::new(device.get_device_queue(0, 0));
            Ok(Self { device, queue, instance, _loader: loader })
        }
    }
}

fn create_device(instance: &ash::Instance) -> Result<ash::Device, Error> {
    // SAFETY: the instance is alive, and all structures outlive the calls.
    unsafe {
        let on_cpu = |&device: &vk::PhysicalDevice| {
            let properties = instance.get_physical_device_properties(device);
            properties.device_type == vk::PhysicalDeviceType::CPU
                && properties.api_version >= vk::API_VERSION_1_3
        };
        let physical = (instance.enumerate_physical_devices().unwrap_or_default().into_iter())
            .find(on_cpu)
            .ok_or_else(|| Error::NoDriver("no Vulkan 1.3 device runs on the CPU".into()))?;
        let mut features_1_1 = vk::PhysicalDeviceVulkan11Features::default();
        let mut features_1_2 = vk::PhysicalDeviceVulkan12Features::default();
        let mut features_1_3 = vk::PhysicalDeviceVulkan13Features::default();
        let mut features = vk::PhysicalDeviceFeatures2::default()
            .push_next(&mut features_1_1)
            .push_next(&mut features_1_2)
            .push_next(&mut features_1_3);
        instance.get_physical_device_features2(physical, &mut features);
        let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
        let wanted =
            vk::DeviceCreateInfo::default().queue_create_infos(&queues).push_next(&mut features);
        Ok(instance.create_device(physical, &wanted, None)?)
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: jobs borrow the device, so all of them have destroyed their objects.
        unsafe {
            self.device.destroy_device(None);
            self.instance.destroy_instance(None);
        }
    }
}
