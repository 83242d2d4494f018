//! What holds for a built-in whether or not it is used.

use spirula_grammar::{BuiltIn, Class, Decoration, StorageClass};
use spirula_spirv::InstId;

use super::Builtin;
use crate::check::{Check, Meter, Site};
use crate::facts::Applied;
use crate::module::{Survey, Variable};
use crate::rules;

pub fn check_declarations(survey: &Survey) {
    let cx = survey.cx;
    let mut has_blocks = false;
    for applied in cx.decorations.all().iter().filter(|it| it.kind == Decoration::BuiltIn) {
        has_blocks |= applied.member.is_some();
        if cx.sound(applied.target).is_ok() {
            cx.visit(applied.inst, || check_decoration(survey, applied));
        }
    }
    // A block gets its storage class from each pointer to it.
    for pointer in survey.types().take_while(|_| has_blocks && cx.has_room().is_ok()) {
        let Some((class, pointee)) = pointer.storage_class().zip(pointer.pointee()) else {
            continue;
        };
        let (block, position) = (pointee.without_arrays(), pointer.position());
        let members = Some(survey.on(block).members).filter(|it| it.has(Decoration::BuiltIn));
        cx.meter.count(Meter::ENTRY * members.map_or(0, |it| it.list.len()));
        for applied in
            members.iter().flat_map(|it| it.list).filter(|it| it.kind == Decoration::BuiltIn)
        {
            let Some(builtin) = Builtin::new(survey, applied, Some(block)) else { continue };
            if cx.sound(position).and(cx.sound(applied.target)).is_ok() {
                cx.visit(applied.inst, || builtin.check_class(class, position));
            }
        }
    }
}

fn check_decoration<'c>(survey: &Survey<'c>, applied: &'c Applied) -> Check {
    let cx = survey.cx;
    if BuiltIn(applied.value) == BuiltIn::VertexId {
        let message =
            "Vulkan has no `VertexId`; use `VertexIndex`, which counts from the first vertex";
        return (cx.error(rules::BUILTIN_DECLARATION, applied.inst, message))
            .vuid("VUID-StandaloneSpirv-BuiltIn-04668")
            .related(applied.target, "it decorates this")
            .fail();
    }
    let variable = Variable::at(cx, applied.target);
    let owner =
        variable.as_ref().map_or(cx.entities[applied.target].ty.map(|ty| cx.ty(ty)), |it| it.data);
    let Some(builtin) = Builtin::new(survey, applied, owner) else { return Ok(()) };
    if builtin.which == BuiltIn::WorkgroupSize {
        return builtin.check_workgroup_size();
    }
    if applied.member.is_some() && !builtin.row.may_be_member {
        let message = format!("`{}` must be a variable of its own, not a member", builtin.which);
        return builtin.error(rules::BUILTIN_DECLARATION, applied.target, 0, message).fail();
    }
    if !builtin.row.is_typed_by_use() {
        builtin.check_type()?;
    }
    builtin.check_companion()?;
    let is_heap = matches!(builtin.which, BuiltIn::SamplerHeapEXT | BuiltIn::ResourceHeapEXT);
    match variable.filter(|it| !is_heap || it.is_untyped()) {
        Some(variable) => builtin.check_class(variable.class, variable.inst),
        None => Ok(()),
    }
}

impl Builtin<'_, '_> {
    pub(super) fn check_type(&self) -> Check {
        let (form, vuid) = self.row.form;
        let Some(ty) = self.ty.filter(|&ty| !form.matches(ty)) else { return Ok(()) };
        let message = format!("expected the built-in `{}` to be {form}, found {ty}", self.which);
        (self.error(rules::BUILTIN_TYPE, self.applied.target, vuid, message).at_word(self.word()))
            .defined_here(ty.id())
            .fail_or_warn(!self.row.is_advisory)
    }

    fn check_class(&self, class: StorageClass, inst: InstId) -> Check {
        let (expected, vuid) = self.row.class;
        let expected = match expected {
            Some(expected) if expected != class => format!("`{expected}`"),
            None if !matches!(class, StorageClass::Input | StorageClass::Output) => {
                "`Input` or `Output`".to_owned()
            }
            _ => return Ok(()),
        };
        let message =
            format!("expected the built-in `{}` to be in {expected}, found `{class}`", self.which);
        self.error(rules::BUILTIN_STORAGE_CLASS, inst, vuid, message)
            .at_arg(0)
            .fail_or_warn(!self.row.is_advisory)
    }

    /// Whether the variable or the member itself has another decoration.
    pub(super) fn has(&self, kind: Decoration) -> bool {
        self.survey.cx.decoration_on(self.applied.target, self.applied.member, kind).is_some()
    }

    fn check_companion(&self) -> Check {
        let (needed, vuid) = match (self.which, self.row.per_view) {
            (BuiltIn::TessLevelInner | BuiltIn::TessLevelOuter, _) => (Decoration::Patch, 10880),
            (_, Some(vuid)) => (Decoration::PerViewNV, vuid),
            _ => return Ok(()),
        };
        if self.has(needed) {
            return Ok(());
        }
        let message =
            format!("the built-in `{}` must also be decorated with `{needed}`", self.which);
        self.error(rules::BUILTIN_DECLARATION, self.applied.target, vuid, message)
            .fail_or_warn(!self.row.is_advisory)
    }

    fn check_workgroup_size(&self) -> Check {
        let (cx, target) = (self.survey.cx, self.applied.target);
        self.check_type()?;
        if cx.module.inst(target).op().class() != Class::ConstantCreation {
            let message = "the built-in `WorkgroupSize` must be a constant".to_owned();
            return self
                .error(rules::BUILTIN_STORAGE_CLASS, target, self.row.class.1, message)
                .fail();
        }
        let (allowed, vuid) = self.row.models;
        if cx.metered_entry_points().all(|entry| allowed.contains(entry.model)) {
            return Ok(());
        }
        for (user, function) in cx.users_in_functions(target) {
            let site = Site::new(cx, cx.module.inst(user), Some(function));
            if let Some(model) = site.models().without(allowed).first() {
                let message = format!("`{model}` shaders have no built-in `WorkgroupSize`");
                let draft = self.error(rules::BUILTIN_EXECUTION_MODEL, user, vuid, message);
                return site.reached_by(draft, |entry| entry.model == model).fail();
            }
        }
        Ok(())
    }
}
