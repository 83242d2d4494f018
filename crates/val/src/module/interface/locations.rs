//! The locations and components that a stage's inputs and outputs take under Vulkan.

use foldhash::HashMap;
use spirula_grammar::{Decoration, ExecutionModel as Model, Op, StorageClass};
use spirula_spirv::InstId;

use super::Stage;
use super::variables::INTERPOLATIONS;
use crate::check::{Check, Models, NUMBER, Type};
use crate::facts::TypeId;
use crate::module::survey::{Decorated, Marks, Variable, one_of};
use crate::rules;

/// The stages whose locations spirv-val checks. In mesh shaders, a mistake is a warning.
const CLASSIC: Models =
    Models::VERTEX.or(Models::TESSELLATION).or(Models::GEOMETRY).or(Models::FRAGMENT);

/// No device has this many locations. spirv-val looks no further, so an overlap beyond is a warning.
const MANY_LOCATIONS: u64 = 4096;

/// A set of locations that are numbered apart from others.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Space {
    class: StorageClass,
    is_patch: bool,
    /// The index of a fragment output, or the stream of a geometry output.
    lane: u32,
}

/// The same components in each of a range of locations.
#[derive(Debug, Clone, Copy)]
struct Claim {
    space: Space,
    start: u64,
    end: u64,
    /// A bit for each component.
    components: u8,
    variable: InstId,
    member: Option<u32>,
    interpolation: Marks,
}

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
            _ = check_space(stage, space);
        }
    }

    fn add_variable<'c>(&mut self, stage: &Stage<'_, 'c>, variable: &Variable<'c>) -> Check {
        let (survey, decorations) = (stage.survey, variable.decorations);
        let Some(data) = variable.data else { return Ok(()) };
        let ty = if stage.is_arrayed(variable) { one_of(data) } else { data };
        if variable.has(Decoration::BuiltIn) || survey.on(ty).members.has(Decoration::BuiltIn) {
            return Ok(());
        }
        let is_strict = CLASSIC.contains(stage.entry.model);
        let error = |inst, message: String| stage.error(rules::LOCATION, inst, message);
        if variable.has(Decoration::Index) && stage.entry.model != Model::Fragment {
            let message = "`Index` is only for the outputs of a fragment shader".to_owned();
            return error(variable.inst, message).fail_or_warn(is_strict);
        }
        check_arrays_of_arrays(stage, variable, data);

        let claim = Claim {
            space: Space {
                class: variable.class,
                is_patch: variable.has(Decoration::Patch),
                lane: match stage.entry.model {
                    Model::Geometry => decorations.value(Decoration::Stream).unwrap_or(0),
                    _ => (decorations.value(Decoration::Index) == Some(1)).into(),
                },
            },
            start: 0,
            end: 0,
            components: 0,
            variable: variable.inst,
            member: None,
            interpolation: decorations.marks,
        };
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
                return (error(ty.inst().index(), message).at_arg(index as usize))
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
            let outer = name(stage, &claim);
            let message =
                format!("{outer} has a `Location`, so the members within it cannot have one");
            return (stage.error(rules::LOCATION, inner, message))
                .vuid("VUID-StandaloneSpirv-Location-04918")
                .related(claim.variable, "this is the variable")
                .fail_or_warn(CLASSIC.contains(stage.entry.model));
        }
        claim.start = on.value(Decoration::Location).unwrap_or(0).into();
        claim.end = claim.start.saturating_add(self.size(stage, claim.variable, ty)?);
        let first = on.value(Decoration::Component).unwrap_or(0).min(3);
        let bits = |count: u32| (((1_u32 << count.min(4)) - 1) << first) as u8 & 0b1111;
        match components(leaf) {
            Some(count @ ..=4) => self.list.push(Claim { components: bits(count), ..claim }),
            // Each element leaves half of its second location free.
            Some(6) if claim.end <= MANY_LOCATIONS => {
                let parts = (claim.start..claim.end).zip([0b1111, 0b0011].into_iter().cycle());
                self.list.extend(parts.map(|(start, components)| Claim {
                    start,
                    end: start + 1,
                    components,
                    ..claim
                }));
            }
            _ => self.list.push(Claim { components: 0b1111, ..claim }),
        }
        Ok(())
    }

    /// How many locations a type takes. A length that specialization decides counts as 1.
    fn size(&mut self, stage: &Stage, variable: InstId, ty: Type) -> Check<u64> {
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
    let mut path = survey.path_to(ty, Marks::one(Decoration::Location));
    path.find_map(|part| survey.on(part).members.get(Decoration::Location)).map(|it| it.inst)
}

/// `Component` allows two levels of array only where one of them counts vertices.
fn check_arrays_of_arrays(stage: &Stage, variable: &Variable, data: Type) {
    if !variable.has(Decoration::Component)
        || !one_of(data).is_array()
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

/// Sweeps the claims of one space in order of location, up to the first overlap.
fn check_space(stage: &Stage, claims: &[Claim]) -> Check {
    const KINDS: Marks = Marks::of(&[Decoration::PerVertexKHR]);
    let mut holders: [Option<&Claim>; 4] = [None; 4];
    for claim in claims.iter().filter(|claim| claim.start < claim.end) {
        for (component, holder) in holders.iter_mut().enumerate() {
            let other = holder.filter(|other| other.end > claim.start);
            let kind = |claim: &Claim| claim.interpolation.within(INTERPOLATIONS | KINDS);
            match (other, claim.components >> component & 1 != 0) {
                (Some(other), true) => return report_overlap(stage, other, claim, component),
                (Some(other), false) if kind(other) != kind(claim) => {
                    report_mixed(stage, other, claim)
                }
                (None, true) => *holder = Some(claim),
                _ => {}
            }
        }
    }
    Ok(())
}

#[cold]
fn name(stage: &Stage, claim: &Claim) -> String {
    let name = stage.cx.name_of(claim.variable);
    claim.member.map_or(name.clone(), |member| format!("member {member} of {name}"))
}

#[cold]
fn report_overlap(stage: &Stage, other: &Claim, claim: &Claim, component: usize) -> Check {
    let vuid = match claim.space.class {
        StorageClass::Input => "VUID-StandaloneSpirv-OpEntryPoint-08721",
        StorageClass::Output => "VUID-StandaloneSpirv-OpEntryPoint-08722",
        _ => "VUID-StandaloneSpirv-TileImageEXT-08723",
    };
    let (first, second, location) = (name(stage, other), name(stage, claim), claim.start);
    let message =
        format!("{first} and {second} both take component {component} of location {location}");
    (stage.error(rules::LOCATION_OVERLAP, claim.variable, message).vuid(vuid))
        .related(other.variable, "this is the other")
        .fail_or_warn(location < MANY_LOCATIONS && CLASSIC.contains(stage.entry.model))
}

#[cold]
fn report_mixed(stage: &Stage, other: &Claim, claim: &Claim) {
    if stage.entry.model != Model::Fragment || claim.space.class != StorageClass::Input {
        return;
    }
    let (first, second, location) = (name(stage, other), name(stage, claim), claim.start);
    let message = format!(
        "{first} and {second} share location {location}, so they must be interpolated alike"
    );
    (stage.error(rules::INTERPOLATION, claim.variable, message))
        .vuid("VUID-StandaloneSpirv-Input-10604")
        .related(other.variable, "this is the other")
        .warn();
}
