//! What SPIR-V and Vulkan demand of a declaration, though glslang does not.

use spirula_glsl_pp::Position;

use crate::builtins::scope;
use crate::check::Checker;
use crate::language::Stages;
use crate::tree::{Variable, VariableId};
use crate::types::{Contents, Flags, LayoutFlags, Size, Storage, Type};
use crate::{Audience, rules};

const MAX_DIMENSIONS: u32 = 5;
const LAST_CLAMP_MODE: u32 = 4;

impl Checker<'_> {
    pub(super) fn check_global_for_vulkan(&mut self, position: Position, variable: VariableId) {
        let Variable { ty, qualifiers, .. } = self[variable];
        let (storage, layout) = (qualifiers.storage, &self.tree.types[qualifiers.layout]);
        if matches!(storage, Storage::Const | Storage::Spirv)
            || layout.flags.contains(LayoutFlags::DESCRIPTOR_HEAP)
        {
            return;
        }
        let is_interface = matches!(storage, Storage::Input | Storage::Output);
        let is_uniform = storage.is_uniform_or_buffer();
        // glslang takes these, so builds have them. The module leaves them out, and stays valid.
        let ignored = [
            (
                qualifiers.has(Flags::OF_RASTERIZER) && !is_interface,
                "only inputs and outputs are interpolated, so this qualifier is ignored",
            ),
            (
                layout.location.is_some() && is_uniform,
                "in Vulkan, a uniform has a `binding`, and its `location` is ignored",
            ),
            (
                layout.set.is_some() && !is_uniform,
                "only uniforms and buffers are in a `set`, so it is ignored",
            ),
        ];
        for (_, text) in ignored.into_iter().filter(|&(applies, _)| applies) {
            self.warning(rules::IGNORED_QUALIFIER, position, "", text).audience = Audience::Native;
        }
        if is_uniform && self.tree.types.contains(ty, Contents::RAY_QUERY) {
            self.error(rules::QUALIFIER, position, "uniform", "a ray query cannot be a uniform");
        }
    }

    /// Checks the values between a type's angle brackets.
    pub fn check_parameters_for_target(&mut self, position: Position, ty: Type) {
        let fault = match ty {
            Type::CooperativeMatrix(_, parameters) | Type::CooperativeMatrixNv(_, parameters) => {
                match self.tree.types[parameters][0].fixed().map(i64::from) {
                    Some(scope::WORKGROUP) if !self.stage().is_in(Stages::WORKGROUP) => {
                        Some("only compute, task and mesh shaders have `gl_ScopeWorkgroup`")
                    }
                    Some(scope::WORKGROUP | scope::SUBGROUP) | None => None,
                    Some(_) if matches!(ty, Type::CooperativeMatrixNv(..)) => None,
                    Some(_) => Some("the scope must be `gl_ScopeSubgroup` or `gl_ScopeWorkgroup`"),
                }
            }
            Type::TensorLayout(parameters) | Type::TensorView(parameters) => {
                addressing_fault(&self.tree.types[parameters])
            }
            _ => None,
        };
        if let Some(text) = fault {
            self.error(rules::TYPE_PARAMETER, position, "<", text);
        }
    }
}

/// What is wrong with the parameters of a tensor layout, which has two, or of a view.
fn addressing_fault(parameters: &[Size]) -> Option<&'static str> {
    let dimensions = parameters[0].fixed();
    if dimensions.is_some_and(|count| !(1..=MAX_DIMENSIONS).contains(&count)) {
        return Some("a tensor layout or view has 1 to 5 dimensions");
    }
    if let &[_, mode] = parameters {
        return (mode.fixed()? > LAST_CLAMP_MODE)
            .then_some("the clamp mode must be a `gl_CooperativeMatrixClampMode` constant");
    }
    let dimensions = dimensions?;
    let mut seen = 0_u8;
    for axis in parameters[2..][..dimensions as usize].iter().filter_map(|size| size.fixed()) {
        if axis >= dimensions || seen & 1 << axis != 0 {
            return Some("the permutation must name each dimension once");
        }
        seen |= 1 << axis;
    }
    None
}
