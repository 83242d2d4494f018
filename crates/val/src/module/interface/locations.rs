//! The locations and components that a stage's inputs and outputs take under Vulkan.

use foldhash::HashMap;
use spirula_grammar::{Decoration, ExecutionModel as Model, Op, StorageClass};
use spirula_spirv::InstId;

use super::Stage;
use super::overlap::{self, Claim, Space};
use crate::check::{Check, Models, NUMBER, Type};
use crate::facts::TypeId;
use crate::module::{Decorated, Marks, Variable};
use crate::rules;

/// The stages whose locations spirv-val checks. In mesh shaders, a mistake is a warning.
pub const CLASSIC: Models =
    Models::VERTEX.or(Models::TESSELLATION).or(Models::GEOMETRY).or(Models::FRAGMENT);

#[derive(Default)]
pub struct Claims {
    list: Vec<Claim>,
    /// How many locations each struct takes.
    struct_sizes: HashMap<TypeId, u64>,
}

impl Claims {
    pub fn check(&mut self, stage: &Stage) {
        if !CLASSIC.or(Models::MESH_EXT).contains(stage.entry.model) {
            return;
        }
        self.list.clear();
        self.list.reserve(stage.listed.len());
        for variable in &stage.listed {
            if variable.is_input_or_output() || variable.class == StorageClass::TileImageEXT {
                stage.cx.visit(variable.inst, || self.add_variable(stage, variable));
            }
        }
        self.list.sort_by_key(|claim| (claim.space, claim.start));
        for space in self.list.chunk_by(|a, b| a.space == b.space) {
            _ = overlap::check(stage, space);
        }
    }

    fn add_variable<'c>(&mut self, stage: &Stage<'_, 'c>, variable: &Variable<'c>) -> Check {
        let (survey, decorations) = (stage.survey, variable.decorations);
        let Some(data) = variable.data else { return Ok(()) };
        let ty = if stage.is_arrayed(variable) { data.without_outer_array() } else { data };
        if variable.has(Decoration::BuiltIn) {
            return Ok(());
        }
        let is_strict = CLASSIC.contains(stage.entry.model);
        let error = |inst, message: String| stage.error(rules::LOCATION, inst, message);
        if variable.has(Decoration::Index) && stage.entry.model != Model::Fragment {
            let message = "`Index` is only for the outputs of a fragment shader".to_owned();
            return error(variable.inst, message).fail_or_warn(is_strict);
        }
        if survey.on(ty).members.has(Decoration::BuiltIn) {
            return Ok(());
        }
        check_arrays_of_arrays(stage, variable, data);

        let lane = match (stage.entry.model, variable.class) {
            (Model::Geometry, StorageClass::Output) => {
                decorations.value(Decoration::Stream).unwrap_or(0)
            }
            _ => (variable.has(Decoration::Location)
                && decorations.value(Decoration::Index) == Some(1))
            .into(),
        };
        let space =
            Space { class: variable.class, is_patch: variable.has(Decoration::Patch), lane };
        let claim = Claim::new(space, variable.inst, decorations.marks);
        if variable.has(Decoration::Location) {
            return self.add(stage, claim, ty, decorations);
        }
        if !survey.on(ty).own.has(Decoration::Block) {
            let vuid = match ty.op() {
                Op::TypeStruct => "VUID-StandaloneSpirv-Location-04917",
                _ => "VUID-StandaloneSpirv-Location-04916",
            };
            let message = format!(
                "under Vulkan, the `{}` {} needs a `Location`",
                variable.class,
                variable.name()
            );
            return error(variable.inst, message).vuid(vuid).fail_or_warn(is_strict);
        }
        for (index, member, on) in survey.members(ty) {
            if !on.has(Decoration::Location) {
                let message = format!(
                    "member {index} of {ty} needs a `Location`, as {} has none",
                    variable.name()
                );
                return (error(ty.position(), message).at_arg(index as usize))
                    .vuid("VUID-StandaloneSpirv-Location-04919")
                    .related(variable.inst, "this is the variable")
                    .fail_or_warn(is_strict);
            }
            let interpolation = claim.interpolation | on.marks;
            self.add(stage, Claim { member: Some(index), interpolation, ..claim }, member, on)?;
        }
        Ok(())
    }

    /// Adds what a variable or a member with a `Location` takes.
    fn add<'c>(
        &mut self,
        stage: &Stage<'_, 'c>,
        mut claim: Claim,
        ty: Type<'c>,
        on: Decorated,
    ) -> Check {
        let leaf = ty.without_arrays();
        if let Some(inner) = first_location_within(stage, leaf) {
            let outer = claim.name(stage);
            let message =
                format!("{outer} has a `Location`, so the members within it cannot have one");
            return (stage.error(rules::LOCATION, inner, message))
                .vuid("VUID-StandaloneSpirv-Location-04918")
                .related(claim.variable, "this is the variable")
                .fail_or_warn(CLASSIC.contains(stage.entry.model));
        }
        claim.start = on.value(Decoration::Location).unwrap_or(0).into();
        claim.end = claim.start.saturating_add(self.size(stage, claim.variable, ty)?);
        claim.first_component = on.value(Decoration::Component).unwrap_or(0).min(3);
        claim.components = components(leaf).unwrap_or(4).max(1);
        // Of an array of arrays, spirv-val sees only the first scalar or vector in each element. In a
        // block, it sees only the first of any array whose elements fill their locations.
        claim.seen_every = match (claim.member, ty.array_element()) {
            _ if claim.space.class == StorageClass::TileImageEXT => u64::MAX,
            (_, Some(_)) if components(leaf).is_none() => 1,
            (None, Some(element)) if ty.count().is_some() => {
                self.size(stage, claim.variable, element)?
            }
            (Some(_), Some(_)) if claim.components < 4 => 1,
            (_, Some(_)) => u64::MAX,
            (_, None) => 1,
        };
        self.list.push(claim);
        Ok(())
    }

    /// How many locations a type takes. A length that specialization decides counts as 1.
    fn size(&mut self, stage: &Stage, variable: InstId, ty: Type) -> Check<u64> {
        stage.cx.spend(1)?;
        match (ty.op(), ty.element()) {
            (Op::TypeArray | Op::TypeMatrix, Some(element)) => Ok(self
                .size(stage, variable, element)?
                .saturating_mul(ty.count().unwrap_or(1).into())),
            (Op::TypeStruct, _) => {
                if let Some(&size) = self.struct_sizes.get(&ty.index()) {
                    return Ok(size);
                }
                let mut size = 0_u64;
                for member in ty.members() {
                    size = size.saturating_add(self.size(stage, variable, member)?);
                }
                self.struct_sizes.insert(ty.index(), size);
                Ok(size)
            }
            (Op::TypeImage, _)
                if stage.cx.module.inst(variable).arg::<StorageClass>(0)
                    == StorageClass::TileImageEXT =>
            {
                Ok(1)
            }
            _ => match components(ty) {
                Some(count) => Ok(count.div_ceil(4).into()),
                None => report_no_location(stage, variable, ty).map(|()| 1),
            },
        }
    }
}

#[cold]
fn report_no_location(stage: &Stage, variable: InstId, ty: Type) -> Check {
    let message = format!(
        "only numbers can pass between stages, but {} holds {ty}",
        stage.cx.name_of(variable)
    );
    (stage.error(rules::LOCATION, variable, message).defined_here(ty.id()))
        .fail_or_warn(CLASSIC.contains(stage.entry.model))
}

/// How many 32-bit components a scalar or a vector takes.
fn components(ty: Type) -> Option<u32> {
    let each = if ty.width() == 64 { 2 } else { 1 };
    ty.is(NUMBER.or_vector()).then(|| ty.count().unwrap_or(1).saturating_mul(each))
}

/// A `Location` on a member of a struct, or of a struct within it.
fn first_location_within<'c>(stage: &Stage<'_, 'c>, ty: Type<'c>) -> Option<InstId> {
    let survey = stage.survey;
    let path = survey.path_to(ty, Marks::one(Decoration::Location));
    let members =
        path.map(|part| survey.on(part).members).find(|it| it.has(Decoration::Location))?;
    stage.cx.meter.count(members.list.len());
    members.get(Decoration::Location).map(|it| it.inst)
}

/// `Component` allows two levels of array only where one of them counts vertices.
fn check_arrays_of_arrays(stage: &Stage, variable: &Variable, data: Type) {
    if !variable.has(Decoration::Component)
        || !data.without_outer_array().is_array()
        || stage.is_arrayed(variable)
    {
        return;
    }
    let vuid = match variable.class {
        StorageClass::Input => "VUID-StandaloneSpirv-Execution-10584",
        _ => "VUID-StandaloneSpirv-Execution-10585",
    };
    let message =
        format!("{} is an array of arrays, so it cannot have a `Component`", variable.name());
    stage.error(rules::COMPONENT, variable.inst, message).vuid(vuid).warn();
}
