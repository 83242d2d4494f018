//! The interface of each entry point: the variables that it lists, and those that it uses.

mod feedback;
mod list;
mod locations;
mod overlap;
mod reach;
mod variables;

use spirula_base::Rule;
use spirula_grammar::{Decoration, ExecutionModel, StorageClass};
use spirula_spirv::InstId;

use super::{builtins, resources};
use crate::check::{Context, Draft, Meter};
use crate::facts::{EntryPoint, FunctionId, GlobalUses};
use crate::module::{Survey, Variable};

/// An entry point under check.
pub struct Stage<'s, 'c> {
    pub survey: &'s Survey<'c>,
    pub cx: &'c Context<'c>,
    pub entry: &'c EntryPoint,
    /// Its position among the entry points, counted from 1.
    number: usize,
    /// The variables of its `OpEntryPoint`, each once.
    pub listed: Vec<&'s Variable<'c>>,
    /// The variables that its functions name, each once and with one of its uses.
    pub used: Vec<(&'s Variable<'c>, InstId)>,
}

impl<'c> Stage<'_, 'c> {
    /// Whether a variable has an extra level of array, with an element for each vertex.
    fn is_arrayed(&self, variable: &Variable) -> bool {
        let is_input = variable.class == StorageClass::Input;
        match self.entry.model {
            ExecutionModel::TessellationControl => !variable.has(Decoration::Patch),
            ExecutionModel::TessellationEvaluation => is_input && !variable.has(Decoration::Patch),
            ExecutionModel::Geometry => is_input,
            ExecutionModel::Fragment => is_input && variable.has(Decoration::PerVertexKHR),
            ExecutionModel::MeshEXT | ExecutionModel::MeshNV => !is_input,
            _ => false,
        }
    }

    /// The steps that it takes to go through its variables and their decorations.
    fn weight(&self) -> usize {
        let variables = self.listed.iter().chain(self.used.iter().map(|(variable, _)| variable));
        let weights = variables.map(|variable| {
            let members = variable.data.map(|it| self.survey.on(it.without_arrays()).members);
            let read =
                members.filter(|it| variable.is_input_or_output() || it.has(Decoration::BuiltIn));
            Meter::ENTRY + variable.decorations.list.len() + read.map_or(0, |it| it.list.len())
        });
        weights.sum()
    }

    /// Begins a finding at an instruction, which points to the entry point and to its function.
    #[cold]
    pub fn error(
        &self,
        rule: &'static Rule,
        inst: InstId,
        message: impl Into<String>,
    ) -> Draft<'c> {
        self.cx.error(rule, inst, message).related(self.entry.inst, "in this entry point")
    }
}

/// `callees_first` has functions in an order in which each follows those that it calls.
pub fn check(survey: &Survey, uses: &GlobalUses, callees_first: &[FunctionId]) {
    let cx = survey.cx;
    if cx.is_vulkan() {
        variables::check_physical_pointers(survey);
        builtins::check_declarations(survey);
    }
    let mut reach = reach::Reach::new(cx, uses, callees_first);
    let mut claims = locations::Claims::default();
    let room = survey.variables.len();
    let mut buffers = (Vec::with_capacity(room), Vec::with_capacity(room));
    for (number, entry) in (1..).zip(&cx.entry_points) {
        if cx.sound(entry.inst).and(cx.has_room()).is_err() {
            continue;
        }
        let mut stage = Stage { survey, cx, entry, number, listed: buffers.0, used: buffers.1 };
        let listing = list::collect(&mut stage);
        reach.collect(&mut stage);
        if cx.spend(stage.weight()).is_err() {
            return;
        }
        // A wrong id in the list may be where a missing variable was meant.
        if listing.is_ok() {
            list::check_complete(&stage);
        }
        list::check_singles(&stage);
        builtins::check_blocks(&stage);
        variables::check(&stage);
        if cx.is_vulkan() {
            claims.check(&stage);
            builtins::check_stage(&stage);
            feedback::check(&stage);
        } else if cx.env().is_opengl() {
            for (variable, _) in &stage.used {
                resources::check_opengl_binding(survey, variable);
            }
        }
        buffers = (stage.listed, stage.used);
        buffers.0.clear();
        buffers.1.clear();
    }
}
