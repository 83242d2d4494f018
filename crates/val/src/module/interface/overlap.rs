//! Inputs or outputs that share a location.

use foldhash::HashMap;
use spirula_grammar::{Decoration, ExecutionModel, StorageClass};
use spirula_spirv::InstId;

use super::Stage;
use super::locations::CLASSIC;
use super::variables::INTERPOLATIONS;
use crate::check::{Check, Meter};
use crate::module::Marks;
use crate::rules;

/// No device has this many locations, so overlaps beyond them are not looked for.
const MAX_LOCATIONS: u64 = 4096;

/// A set of locations that are numbered apart from others.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Space {
    pub class: StorageClass,
    pub is_patch: bool,
    /// The index of a fragment output, or the stream of a geometry output.
    pub lane: u32,
}

/// How much of a claim to look at.
#[derive(Clone, Copy)]
enum View {
    /// What spirv-val sees, where an overlap is an error.
    Reference,
    Whole,
}

/// The range of locations that a variable or a member takes.
#[derive(Debug, Clone, Copy)]
pub struct Claim {
    pub space: Space,
    pub variable: InstId,
    pub member: Option<u32>,
    pub interpolation: Marks,
    pub start: u64,
    pub end: u64,
    pub first_component: u32,
    /// How many components each of its scalars or vectors takes. More than four go on in the next
    /// location.
    pub components: u32,
    /// The distance in locations between the scalars or vectors of it that spirv-val sees.
    pub seen_every: u64,
}

impl Claim {
    /// An empty claim of a whole variable.
    pub fn new(space: Space, variable: InstId, interpolation: Marks) -> Self {
        let (start, end, first_component, components, seen_every) = (0, 0, 0, 4, 1);
        Self {
            space,
            variable,
            member: None,
            interpolation,
            start,
            end,
            first_component,
            components,
            seen_every,
        }
    }

    /// Each location and component of it that a view shows.
    fn cells(&self, view: View) -> impl Iterator<Item = (u64, usize)> {
        let span = u64::from(self.components.div_ceil(4));
        let step = match view {
            View::Reference => self.seen_every.clamp(span.min(MAX_LOCATIONS), MAX_LOCATIONS),
            View::Whole => span,
        };
        let locations = (self.start..self.end.min(MAX_LOCATIONS)).step_by(step as usize);
        let cells = locations.flat_map(|location| {
            let first = location * 4 + u64::from(self.first_component);
            first..(first + u64::from(self.components)).min(MAX_LOCATIONS * 4)
        });
        cells.map(|cell| (cell / 4, (cell % 4) as usize))
    }

    #[cold]
    pub fn name(&self, stage: &Stage) -> String {
        let name = stage.cx.name_of(self.variable);
        self.member.map_or(name.clone(), |member| format!("member {member} of {name}"))
    }
}

/// Checks the claims of one space, which are in order of location.
pub fn check(stage: &Stage, claims: &[Claim]) -> Check {
    if claims.windows(2).all(|pair| pair[0].end <= pair[1].start) {
        return Ok(());
    }
    if CLASSIC.contains(stage.entry.model) {
        check_cells(stage, claims, View::Reference)?;
    }
    stage.cx.advise(|| check_cells(stage, claims, View::Whole))
}

fn check_cells(stage: &Stage, claims: &[Claim], view: View) -> Check {
    let mut locations: HashMap<u64, [Option<&Claim>; 4]> = HashMap::default();
    for claim in claims {
        for (location, component) in claim.cells(view) {
            stage.cx.spend(Meter::ENTRY)?;
            let holders = locations.entry(location).or_default();
            if let Some(other) = holders[component].replace(claim) {
                return report_overlap(stage, [other, claim], location, component);
            }
            let mixed = holders.iter().flatten().find(|it| !alike(it, claim));
            if let (View::Whole, Some(other)) = (view, mixed) {
                report_mixed(stage, [other, claim], location);
            }
        }
    }
    Ok(())
}

fn alike(one: &Claim, other: &Claim) -> bool {
    let kinds = INTERPOLATIONS | Marks::one(Decoration::PerVertexKHR);
    one.interpolation.within(kinds) == other.interpolation.within(kinds)
}

#[cold]
fn report_overlap(stage: &Stage, claims: [&Claim; 2], location: u64, component: usize) -> Check {
    let vuid = match claims[0].space.class {
        StorageClass::Input => "VUID-StandaloneSpirv-OpEntryPoint-08721",
        StorageClass::Output => "VUID-StandaloneSpirv-OpEntryPoint-08722",
        _ => "VUID-StandaloneSpirv-TileImageEXT-08723",
    };
    let [first, second] = claims.map(|claim| claim.name(stage));
    let message =
        format!("{first} and {second} both take component {component} of location {location}");
    (stage.error(rules::LOCATION_OVERLAP, claims[1].variable, message).vuid(vuid))
        .related(claims[0].variable, "this is the other")
        .fail()
}

#[cold]
fn report_mixed(stage: &Stage, claims: [&Claim; 2], location: u64) {
    if stage.entry.model != ExecutionModel::Fragment || claims[0].space.class != StorageClass::Input
    {
        return;
    }
    let [first, second] = claims.map(|claim| claim.name(stage));
    let message = format!(
        "{first} and {second} share location {location}, so they must be interpolated alike"
    );
    (stage.error(rules::INTERPOLATION, claims[1].variable, message))
        .vuid("VUID-StandaloneSpirv-Input-10604")
        .related(claims[0].variable, "this is the other")
        .warn();
}
