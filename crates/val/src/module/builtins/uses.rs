//! What holds for a built-in in the stage that uses it.

use spirula_base::Rule;
use spirula_grammar::{
    BuiltIn, Capability, Decoration, ExecutionMode, ExecutionModel as Model, MemoryAccess, Op,
    StorageClass,
};
use spirula_spirv::InstId;

use super::Builtin;
use super::row::PerPrimitive;
use crate::check::{Check, Draft, INT, Models, Type, words};
use crate::module::Variable;
use crate::module::interface::Stage;
use crate::rules;

pub struct Use<'a, 's, 'c> {
    pub stage: &'a Stage<'s, 'c>,
    pub builtin: &'a Builtin<'s, 'c>,
    pub variable: &'a Variable<'c>,
    /// An instruction of the stage that names the variable.
    pub user: InstId,
}

impl<'c> Use<'_, '_, 'c> {
    /// Stage, class and type are mistakes of their own, so each gets its error.
    pub fn check(&self) -> Check {
        let row = &self.builtin.row;
        // A block declares such members whether or not the shader uses them.
        if row.is_advisory && self.builtin.applied.member.is_some() {
            let is_open = row.is_typed_by_use() && !self.is_array_of_form();
            return if is_open { self.builtin.check_type() } else { Ok(()) };
        }
        let model = self.check_model();
        let class = model.and_then(|()| self.check_class());
        let ty = match row.per_primitive {
            Some(vuids) if self.model() == Model::MeshEXT => self.check_per_primitive(vuids),
            _ if model.is_err() && row.per_primitive.is_none() => model,
            _ if row.is_typed_by_use() => self.check_type(),
            _ => Ok(()),
        };
        class.and(ty)?;
        self.check_capability()?;
        self.check_mode()?;
        if let Some((vuid, ty)) = row.length.zip(self.builtin.ty) {
            self.check_length(ty, vuid)?;
        }
        self.check_volatile();
        Ok(())
    }

    fn model(&self) -> Model {
        self.stage.entry.model
    }

    #[cold]
    fn error(&self, rule: &'static Rule, inst: InstId, vuid: u16, message: String) -> Draft<'c> {
        (self.builtin.error(rule, inst, vuid, message))
            .related(self.user, "it is used here")
            .related(self.stage.entry.inst, "in this entry point")
    }

    fn is_binding(&self) -> bool {
        !self.builtin.row.is_advisory && !self.builtin.row.tolerated_in.contains(self.model())
    }

    fn check_model(&self) -> Check {
        let (allowed, vuid) = self.builtin.row.models;
        if allowed.contains(self.model()) {
            return Ok(());
        }
        let (which, model) = (self.builtin.which, self.model());
        let message = format!(
            "the built-in `{which}` belongs to {allowed} shaders, but is used in `{model}`"
        );
        self.error(rules::BUILTIN_EXECUTION_MODEL, self.user, vuid, message)
            .fail_or_warn(self.is_binding())
    }

    fn check_class(&self) -> Check {
        let (row, model) = (&self.builtin.row, self.model());
        let ((models, vuid), expected) = match self.variable.class {
            StorageClass::Input => (row.output_in, StorageClass::Output),
            _ => (row.input_in, StorageClass::Input),
        };
        if !models.contains(model) {
            return Ok(());
        }
        let (which, class) = (self.builtin.which, self.variable.class);
        let message = format!(
            "in `{model}` shaders, the built-in `{which}` is an `{expected}`, found `{class}`"
        );
        self.error(rules::BUILTIN_STORAGE_CLASS, self.variable.inst, vuid, message)
            .fail_or_warn(self.is_binding())
    }

    /// Whether the variable or member is an array of the built-in's type.
    fn is_array_of_form(&self) -> bool {
        let array = self.builtin.ty.filter(|ty| ty.op() == Op::TypeArray);
        array
            .and_then(Type::element)
            .is_some_and(|element| self.builtin.row.form.0.matches(element))
    }

    fn check_type(&self) -> Check {
        let may_be_arrayed = self.builtin.applied.member.is_none()
            && self.builtin.row.arrayed_in.contains(self.model());
        if may_be_arrayed && self.is_array_of_form() { Ok(()) } else { self.builtin.check_type() }
    }

    fn check_per_primitive(&self, vuids: PerPrimitive) -> Check {
        let (builtin, form) = (self.builtin, self.builtin.row.form.0);
        let (which, target, is_member) =
            (builtin.which, builtin.applied.target, builtin.applied.member.is_some());
        let (Some(ty), Some(data)) = (builtin.ty, self.variable.data) else { return Ok(()) };
        let is_in_block = is_member && self.stage.survey.is_block(data.without_arrays());
        let is_sized_array = self.is_array_of_form() && (is_member || ty.count().is_some());
        if !(is_sized_array || is_in_block && form.matches(ty)) {
            let message = format!(
                "in a `MeshEXT` shader, expected the built-in `{which}` to be {form}, as the element \
                 of an array or as the member of a `Block`, found {ty}"
            );
            // spirv-val takes integers of any width.
            let is_tolerated = which != BuiltIn::CullPrimitiveEXT
                && ty.count().is_some()
                && ty.without_outer_array().is(INT)
                && ty.without_outer_array().width() != 32
                && (is_in_block || ty.is_array());
            return self
                .error(rules::BUILTIN_TYPE, target, vuids.form, message)
                .fail_or_warn(!is_tolerated);
        }
        if !builtin.has(Decoration::PerPrimitiveEXT) {
            let message =
                format!("in a `MeshEXT` shader, the built-in `{which}` must be `PerPrimitiveEXT`");
            // spirv-val is content if any member of the block has it.
            let on_block = self.stage.survey.on(data.without_arrays()).members;
            let is_tolerated = is_member && on_block.has(Decoration::PerPrimitiveEXT);
            self.error(rules::BUILTIN_DECLARATION, target, vuids.decoration, message)
                .fail_or_warn(!is_tolerated)?;
        }
        self.check_length(data, vuids.length + u16::from(is_member))
    }

    /// Demands an element for each primitive of the mesh.
    fn check_length(&self, array: Type, vuid: u16) -> Check {
        let Some(mode) = self.stage.entry.mode(ExecutionMode::OutputPrimitivesEXT) else {
            return Ok(());
        };
        let expected: u32 = self.stage.cx.module.inst(mode).arg(2);
        let found = match array.count() {
            Some(length) if length != expected => words::counted(length, "element"),
            None if self.builtin.row.per_primitive.is_some() => "no fixed length".to_owned(),
            _ => return Ok(()),
        };
        let which = self.builtin.which;
        let message =
            format!("the array of `{which}` has {found}, but `OutputPrimitivesEXT` is {expected}");
        (self.builtin.error(rules::BUILTIN_TYPE, self.variable.inst, vuid, message))
            .related(mode, "the mode is set here")
            .related(self.user, "it is used here")
            .fail()
    }

    fn check_capability(&self) -> Check {
        use Capability as C;
        let before_geometry = matches!(self.model(), Model::Vertex | Model::TessellationEvaluation);
        let (any_of, vuid): (&[C], _) = match self.builtin.which {
            BuiltIn::Layer if before_geometry => {
                (&[C::ShaderLayer, C::ShaderViewportIndexLayerEXT], 4273)
            }
            BuiltIn::ViewportIndex if before_geometry => {
                (&[C::ShaderViewportIndex, C::ShaderViewportIndexLayerEXT], 4405)
            }
            BuiltIn::PrimitiveId if self.model() == Model::Fragment => {
                (&[C::Geometry, C::Tessellation, C::MeshShadingEXT, C::MeshShadingNV], 4333)
            }
            _ => return Ok(()),
        };
        if self.stage.cx.features.capabilities.contains_any(any_of) {
            return Ok(());
        }
        let (model, which, any_of) =
            (self.model(), self.builtin.which, words::alternatives(any_of));
        let message =
            format!("in `{model}` shaders, the built-in `{which}` needs the {any_of} capability");
        self.error(rules::BUILTIN_DECLARATION, self.user, vuid, message).fail()
    }

    fn check_mode(&self) -> Check {
        let Some((mode, vuid)) =
            self.builtin.row.mode.filter(|it| !self.stage.entry.has_mode(it.0))
        else {
            return Ok(());
        };
        let message = format!(
            "an entry point that uses the built-in `{}` needs the `{mode}` mode",
            self.builtin.which
        );
        self.error(rules::BUILTIN_DECLARATION, self.stage.entry.inst, vuid, message).fail()
    }

    /// A ray tracing shader can move to another subgroup while it calls another shader.
    fn check_volatile(&self) {
        let models = match self.builtin.which {
            BuiltIn::RayTmaxKHR if self.stage.cx.has(Capability::RayTracingKHR) => {
                Models::INTERSECTION
            }
            BuiltIn::SMIDNV
            | BuiltIn::WarpIDNV
            | BuiltIn::SubgroupSize
            | BuiltIn::SubgroupLocalInvocationId
            | BuiltIn::SubgroupEqMask
            | BuiltIn::SubgroupGeMask
            | BuiltIn::SubgroupGtMask
            | BuiltIn::SubgroupLeMask
            | BuiltIn::SubgroupLtMask => Models::RAY_TRACING.without(Models::ANY_HIT),
            _ => return,
        };
        let (cx, which, user) =
            (self.stage.cx, self.builtin.which, self.stage.cx.module.inst(self.user));
        if !models.contains(self.model())
            || self.variable.has(Decoration::Volatile)
            || self.builtin.has(Decoration::Volatile)
        {
            return;
        }
        let (inst, how, vuid) = match user.op() {
            _ if !cx.has(Capability::VulkanMemoryModel) => {
                (self.variable.inst, "be decorated with", 4678)
            }
            Op::Load if !user.arg::<MemoryAccess>(1).contains(MemoryAccess::Volatile) => {
                (self.user, "be loaded with", 4679)
            }
            _ => return,
        };
        let message = format!(
            "`{which}` can change while `{}` shaders run, so it must {how} `Volatile`",
            self.model()
        );
        self.error(rules::BUILTIN_DECLARATION, inst, vuid, message).warn();
    }
}
