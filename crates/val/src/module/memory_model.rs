//! `OpMemoryModel`.

use spirula_grammar::{AddressingModel, Capability, MemoryModel, Op};
use spirula_spirv::Inst;

use crate::check::{Check, Site};
use crate::rules;

pub fn check(site: &Site) -> Check {
    let (cx, addressing, memory) = (site.cx, site.arg(0), site.arg::<MemoryModel>(1));
    let error = |index, message: String| site.error_at(index, rules::MEMORY_MODEL, message);
    if memory != MemoryModel::Vulkan && cx.has(Capability::VulkanMemoryModel) {
        let message = "the `VulkanMemoryModel` capability needs the `Vulkan` memory model";
        return error(1, format!("{message}, found `{memory}`")).fail();
    }
    check_cooperative_matrices(site)?;
    let is_physical =
        matches!(addressing, AddressingModel::Physical32 | AddressingModel::Physical64);
    if cx.is_vulkan() && is_physical {
        let message = "Vulkan needs `Logical` or `PhysicalStorageBuffer64` addressing";
        return error(0, format!("{message}, found `{addressing}`"))
            .vuid("VUID-StandaloneSpirv-None-04635")
            .fail();
    }
    if cx.env().is_opencl() && !is_physical {
        let message = "OpenCL needs `Physical32` or `Physical64` addressing";
        return error(0, format!("{message}, found `{addressing}`")).fail();
    }
    if cx.env().is_opencl() && memory != MemoryModel::OpenCL {
        return error(1, format!("OpenCL needs the `OpenCL` memory model, found `{memory}`"))
            .fail();
    }
    Ok(())
}

/// spirv-val asks this only where the capability is declared, not where another implies it.
fn check_cooperative_matrices(site: &Site) -> Check {
    let cx = site.cx;
    if !cx.has(Capability::CooperativeMatrixKHR)
        || !cx.has(Capability::Shader)
        || cx.has(Capability::VulkanMemoryModel)
    {
        return Ok(());
    }
    let declares = |inst: &Inst| {
        inst.op() == Op::Capability && inst.arg::<Capability>(0) == Capability::CooperativeMatrixKHR
    };
    let Some(capability) = cx.module.insts().find(declares) else { return Ok(()) };
    let message = "a shader with `CooperativeMatrixKHR` needs the `Vulkan` memory model";
    site.error_at(1, rules::MEMORY_MODEL, message)
        .related(capability.index(), "it is declared here")
        .fail()
}
