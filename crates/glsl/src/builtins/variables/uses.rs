//! The special rules for reading, writing and indexing built-in variables.

use spirula_glsl_pp::Position;

use crate::builtins::BuiltinVariable as Variable;
use crate::check::Checker;
use crate::language::Limit;
use crate::rules;
use crate::tree::{ModeFlags, NodeId, Primitive};

impl Checker<'_> {
    /// The special rules for a use of a built-in variable or member, which `node` names.
    pub(crate) fn check_builtin_use(&mut self, node: NodeId) {
        let modes = &self.unit.modes;
        let has_size = || {
            modes
                .local_size
                .iter()
                .chain(&modes.local_size_id)
                .chain(&modes.tile_shading_rate)
                .any(Option::is_some)
        };
        if self[node].qualifiers.builtin == Some(Variable::WorkGroupSize) && !has_size() {
            let text = "`gl_WorkGroupSize` is read before a `local_size` layout is declared";
            self.error(rules::BUILTIN_PLACEMENT, self[node].position, "gl_WorkGroupSize", text);
        }
        let (variable, wanted) = match self[node].qualifiers.builtin {
            Some(it @ Variable::PrimitivePointIndicesEXT) => (it, Primitive::Points),
            Some(it @ Variable::PrimitiveLineIndicesEXT) => (it, Primitive::Lines),
            Some(it @ Variable::PrimitiveTriangleIndicesEXT) => (it, Primitive::Triangles),
            _ => return,
        };
        if let Some(declared) = self.unit.modes.output_primitive.filter(|&it| it != wanted) {
            let text = format!(
                "`{}` is for `{}`, but the shader outputs `{}`",
                variable.name(),
                wanted.name(),
                declared.name()
            );
            self.error(rules::BUILTIN_PLACEMENT, self[node].position, variable.name(), text);
        }
    }

    /// Why `node`, which has `Qualifiers::builtin`, cannot be written, if that is so.
    pub(crate) fn check_builtin_write(&mut self, node: NodeId) -> Option<&'static str> {
        let is_depth =
            matches!(self[node].qualifiers.builtin?, Variable::FragDepth | Variable::FragDepthEXT);
        let tests_early = self.unit.modes.flags.contains(ModeFlags::EARLY_FRAGMENT_TESTS);
        (is_depth && tests_early && self.is_es())
            .then_some("`early_fragment_tests` has fixed the depth")
    }

    /// The limits on a constant index into `base`, which has `Qualifiers::builtin`.
    pub(crate) fn check_builtin_index(&mut self, position: Position, base: NodeId, index: u32) {
        let Some(variable) = self[base].qualifiers.builtin else { return };
        let limits = &self.options.limits;
        let (length, reason) = match variable {
            Variable::ClipDistance => (limits[Limit::MaxClipDistances], "gl_MaxClipDistances"),
            Variable::CullDistance => (limits[Limit::MaxCullDistances], "gl_MaxCullDistances"),
            Variable::SampleMask | Variable::SampleMaskIn => {
                (limits[Limit::MaxSamples].saturating_add(31) / 32, "gl_MaxSamples")
            }
            _ => return,
        };
        if self.tree.types.open_slot(self[base].ty).is_some() && i64::from(index) >= length.into() {
            let text = format!(
                "index {index} is outside `{}`, which `{reason}` limits to {length} elements",
                variable.name()
            );
            self.error(rules::BUILTIN_LIMIT, position, "[", text);
        }
    }
}
