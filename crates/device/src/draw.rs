//! Vertex and fragment shaders.

use ash::prelude::VkResult;
use ash::vk;

use crate::job::{Binding, Job};
use crate::{Device, Error};

const FORMAT: vk::Format = vk::Format::R32G32B32A32_SFLOAT;
const TEXEL_SIZE: usize = size_of::<[f32; 4]>();
const COLOUR: vk::ImageAspectFlags = vk::ImageAspectFlags::COLOR;

/// A square image.
#[derive(Debug, Clone, PartialEq)]
pub struct Image {
    /// The width and height.
    pub size: u32,
    /// The colours, row by row from the top.
    pub texels: Vec<[f32; 4]>,
}

/// A list of triangles, drawn onto a transparent black image.
#[derive(Debug)]
pub struct Draw<'a> {
    /// The vertex shader.
    pub vertex: &'a [u32],
    /// The fragment shader.
    pub fragment: &'a [u32],
    /// The attribute at location 0, for each vertex.
    pub vertices: &'a [[f32; 4]],
    /// The texture at binding 0, sampled without filtering and repeated.
    pub texture: &'a Image,
    /// The uniform buffer at binding 1.
    pub uniform: &'a [u8],
    /// The width and height of the result.
    pub size: u32,
}

impl Device {
    /// Draws, and returns the colours at location 0.
    pub fn draw(&self, draw: &Draw<'_>) -> Result<Image, Error> {
        let mut job = Job::begin(self)?;
        let (device, commands, point) = (job.device, job.commands, vk::PipelineBindPoint::GRAPHICS);
        let bindings =
            [job.texture(draw.texture)?, Binding::Uniform(job.buffer(draw.uniform)?.handle)];
        let layout = job.bind(point, &bindings, &[])?;
        let vertices = job.buffer(&to_bytes(draw.vertices))?;
        let (target, view) = job.image(draw.size)?;
        let output = job.buffer(&vec![0; draw.size.pow(2) as usize * TEXEL_SIZE])?;
        let area = vk::Rect2D::from(vk::Extent2D { width: draw.size, height: draw.size });
        let pipeline = job.graphics_pipeline(draw, layout, area)?;
        let attachments = [vk::RenderingAttachmentInfo::default()
            .image_view(view)
            .image_layout(vk::ImageLayout::GENERAL)
            .load_op(vk::AttachmentLoadOp::CLEAR)];
        let rendering = vk::RenderingInfo::default()
            .render_area(area)
            .layer_count(1)
            .color_attachments(&attachments);
        unsafe {
            device.cmd_begin_rendering(commands, &rendering);
            device.cmd_bind_pipeline(commands, point, pipeline);
            device.cmd_bind_vertex_buffers(commands, 0, &[vertices.handle], &[0]);
            device.cmd_draw(commands, draw.vertices.len() as u32, 1, 0, 0);
            device.cmd_end_rendering(commands);
            job.barrier(&[]);
            let (layout, all) = (vk::ImageLayout::GENERAL, [whole(draw.size)]);
            device.cmd_copy_image_to_buffer(commands, target, layout, output.handle, &all);
        }
        let bytes = job.finish(&output)?;
        let floats: Vec<_> = bytes.as_chunks().0.iter().map(|&x| f32::from_ne_bytes(x)).collect();
        Ok(Image { size: draw.size, texels: floats.as_chunks().0.to_vec() })
    }
}

impl Job<'_> {
    fn image(&mut self, size: u32) -> VkResult<(vk::Image, vk::ImageView)> {
        let usage = vk::ImageUsageFlags::SAMPLED
            | vk::ImageUsageFlags::COLOR_ATTACHMENT
            | vk::ImageUsageFlags::TRANSFER_SRC
            | vk::ImageUsageFlags::TRANSFER_DST;
        let wanted = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(FORMAT)
            .extent(whole(size).image_extent)
            .mip_levels(1)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(usage);
        let range =
            vk::ImageSubresourceRange::default().aspect_mask(COLOUR).level_count(1).layer_count(1);
        let device = self.device;
        unsafe {
            let image = self.own(device.create_image(&wanted, None)?, ash::Device::destroy_image);
            let memory = self.memory(device.get_image_memory_requirements(image))?;
            device.bind_image_memory(image, memory, 0)?;
            let ready = vk::ImageMemoryBarrier::default().new_layout(vk::ImageLayout::GENERAL);
            self.barrier(&[ready.image(image).subresource_range(range)]);
            let wanted = vk::ImageViewCreateInfo::default()
                .image(image)
                .view_type(vk::ImageViewType::TYPE_2D)
                .format(FORMAT)
                .subresource_range(range);
            let view = device.create_image_view(&wanted, None)?;
            Ok((image, self.own(view, ash::Device::destroy_image_view)))
        }
    }

    fn texture(&mut self, texture: &Image) -> VkResult<Binding> {
        assert_eq!(texture.texels.len(), texture.size.pow(2) as usize, "the texture is not square");
        let (image, view) = self.image(texture.size)?;
        let texels = self.buffer(&to_bytes(&texture.texels))?.handle;
        let (layout, all) = (vk::ImageLayout::GENERAL, [whole(texture.size)]);
        unsafe {
            self.device.cmd_copy_buffer_to_image(self.commands, texels, image, layout, &all);
            self.barrier(&[]);
            let sampler = self.device.create_sampler(&Default::default(), None)?;
            Ok(Binding::Texture(view, self.own(sampler, ash::Device::destroy_sampler)))
        }
    }

    fn graphics_pipeline(
        &mut self,
        draw: &Draw<'_>,
        layout: vk::PipelineLayout,
        area: vk::Rect2D,
    ) -> VkResult<vk::Pipeline> {
        let stages = [
            self.stage(vk::ShaderStageFlags::VERTEX, draw.vertex)?,
            self.stage(vk::ShaderStageFlags::FRAGMENT, draw.fragment)?,
        ];
        let buffers = [vk::VertexInputBindingDescription::default().stride(TEXEL_SIZE as u32)];
        let attributes = [vk::VertexInputAttributeDescription::default().format(FORMAT)];
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&buffers)
            .vertex_attribute_descriptions(&attributes);
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let size = draw.size as f32;
        let viewports = [vk::Viewport::default().width(size).height(size).max_depth(1.0)];
        let scissors = [area];
        let viewport = vk::PipelineViewportStateCreateInfo::default()
            .viewports(&viewports)
            .scissors(&scissors);
        let rasterization = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let multisample = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let masks = [vk::PipelineColorBlendAttachmentState::default()
            .color_write_mask(vk::ColorComponentFlags::RGBA)];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&masks);
        let mut formats =
            vk::PipelineRenderingCreateInfo::default().color_attachment_formats(&[FORMAT]);
        let wanted = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&rasterization)
            .multisample_state(&multisample)
            .color_blend_state(&blend)
            .layout(layout)
            .push_next(&mut formats);
        let cache = vk::PipelineCache::null();
        let made = unsafe { self.device.create_graphics_pipelines(cache, &[wanted], None) };
        Ok(self.own(made.map_err(|(_, error)| error)?[0], ash::Device::destroy_pipeline))
    }
}

/// The copy of a whole image to or from a buffer.
fn whole(size: u32) -> vk::BufferImageCopy {
    let layers = vk::ImageSubresourceLayers::default().aspect_mask(COLOUR).layer_count(1);
    let extent = vk::Extent3D { width: size, height: size, depth: 1 };
    vk::BufferImageCopy::default().image_subresource(layers).image_extent(extent)
}

fn to_bytes(texels: &[[f32; 4]]) -> Vec<u8> {
    texels.as_flattened().iter().flat_map(|value| value.to_ne_bytes()).collect()
}
