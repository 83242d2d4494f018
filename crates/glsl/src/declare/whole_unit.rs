//! What is declared before the first token, and checked after the last.

use super::defaults::Defaults;
use crate::check::Checker;
use crate::language::Extension::*;
use crate::language::{Client, Gate, Limit, Stage, Stages};
use crate::rules;
use crate::tree::{ModeFlags, Primitive};

impl Checker<'_> {
    /// Before the first token.
    pub fn begin_unit(&mut self) {
        self.declarations.defaults = Defaults::new(self.dialect);
        self.declarations.first_node = self.tree.nodes.len();
        self.declarations.first_type = self.tree.types.count();
        if self.dialect.is_vulkan() && self.stage() == Stage::Fragment {
            self.unit.modes.flags |= ModeFlags::ORIGIN_UPPER_LEFT;
        }
    }

    /// After the last token.
    pub fn finish_declarations(&mut self) {
        self.require_stage();
        let components = self.resource_limit(Limit::MaxTransformFeedbackInterleavedComponents);
        for buffer in self.unit.modes.feedback_buffers.values_mut() {
            buffer.largest_stride = Some(components.saturating_mul(4));
        }
        if self.dialect.client == Client::VulkanRelaxed && self.errors == 0 {
            self.split_handles();
        }
        if self.stage() == Stage::Vertex && self.dialect.client != Client::Vulkan {
            for name in ["gl_VertexID", "gl_InstanceID"] {
                if let Some((_, variable)) = self.builtin_named(name)
                    && self.unit.extensions.access(self[variable].requires).is_allowed()
                {
                    self.unit.globals.push(variable);
                }
            }
        }
        if self.stage() == Stage::Geometry && self.is_on(NV_geometry_shader_passthrough) {
            self.pass_primitive_through();
        }
        if self.stage().is_in(Stages::WORKGROUP) {
            self.check_derivative_groups();
        }
    }

    fn check_derivative_groups(&mut self) {
        let modes = &self.unit.modes;
        let [x, y, z] = modes.local_size.map(|size| size.unwrap_or(1));
        let [free_x, free_y, free_z] = modes.local_size_id.map(|id| id.is_some());
        let has_odd_side = (!x.is_multiple_of(2) && !free_x) || (!y.is_multiple_of(2) && !free_y);
        let is_free = free_x || free_y || free_z;
        let has_odd_total = !is_free && !x.wrapping_mul(y).wrapping_mul(z).is_multiple_of(4);
        // `#extension all : warn` turns it on too, but asks for no derivatives.
        let is_requested = self.is_on(KHR_compute_shader_derivatives)
            && self.unit.extensions.requested().contains(KHR_compute_shader_derivatives);
        let quads = modes.flags.contains(ModeFlags::DERIVATIVE_GROUP_QUADS);
        let linear = modes.flags.contains(ModeFlags::DERIVATIVE_GROUP_LINEAR);
        self.forbid(rules::STAGE_LAYOUT, self.position, "derivative_group", &[
            (quads && has_odd_side, "derivatives in quads need an even `local_size_x` and `local_size_y`"),
            (linear && has_odd_total, "linear derivatives need a workgroup size that is a multiple of 4"),
            (quads && linear, "derivatives cannot be both in quads and linear"),
            (
                !quads && !linear && is_requested,
                "`GL_KHR_compute_shader_derivatives` needs `derivative_group_quadsKHR` or `derivative_group_linearKHR`",
            ),
        ]);
    }

    /// Checks the extension that the stage itself needs, which any line may have enabled.
    fn require_stage(&mut self) {
        let gate = match self.stage() {
            Stage::Geometry => {
                Gate::since(110, 320).or_es(100, &[EXT_geometry_shader, OES_geometry_shader])
            }
            Stage::TessControl | Stage::TessEvaluation => Gate::since(400, 320)
                .or_desktop(110, &[ARB_tessellation_shader])
                .or_es(100, &[EXT_tessellation_shader, OES_tessellation_shader]),
            Stage::Compute => Gate::since(430, 100).or_desktop(110, &[ARB_compute_shader]),
            Stage::Task | Stage::Mesh => {
                Gate::extension(110, 100, &[NV_mesh_shader, EXT_mesh_shader])
            }
            _ => return,
        };
        self.require(self.position, &gate, &format!("a {} shader", self.stage().name()));
    }

    /// Gives a passthrough geometry shader the output that its input implies.
    fn pass_primitive_through(&mut self) {
        let modes = &mut self.unit.modes;
        let Some(input) = modes.input_primitive else { return };
        let output = match input {
            Primitive::Points => Primitive::Points,
            Primitive::Lines => Primitive::LineStrip,
            Primitive::Triangles => Primitive::TriangleStrip,
            _ => return,
        };
        modes.output_primitive.get_or_insert(output);
        modes.vertices.get_or_insert(input.vertices());
    }
}
