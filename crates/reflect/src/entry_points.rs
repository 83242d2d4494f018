//! Entry points: their inputs and outputs, workgroups, and the variables that they use.

use foldhash::{HashMap, HashSet};
use spirula_spirv::grammar::{
    BuiltIn, Decoration, ExecutionMode, ExecutionModel, Op, StorageClass,
};
use spirula_spirv::{Id, Inst, Module};

use crate::annotations::Annotations;
use crate::budget::Budget;
use crate::types::Types;
use crate::{Count, EntryPoint, Variable};

/// For each global variable, the positions of the entry points that use it.
pub type Users = HashMap<Id, Vec<usize>>;

pub fn describe<'m>(
    module: &'m Module<'m>,
    annotations: &Annotations,
    types: &mut Types<'m>,
    budget: &Budget,
) -> (Vec<EntryPoint>, Users) {
    let references = references(module);
    let (declared_sizes, built_in_size) =
        (declared_sizes(module, types), built_in_size(module, annotations, types));
    let (mut entry_points, mut users) = (Vec::new(), Users::default());
    for (position, inst) in crate::all(module, Op::EntryPoint).enumerate() {
        let (model, function): (ExecutionModel, _) = (inst.arg(0), inst.id(1));
        for id in reachable(function, &references, budget) {
            users.entry(id).or_default().push(position);
        }
        let interface = inst.args_from(inst.after_string(2)).iter();
        let interface = interface.filter_map(|&id| module.definition(Id(id)));
        let mut variables = |class| variables(interface.clone(), class, annotations, types);
        entry_points.push(EntryPoint {
            name: inst.string(2).into_owned(),
            stage: model.to_string(),
            workgroup_size: built_in_size
                .filter(|_| has_workgroups(model))
                .or(declared_sizes.get(&function).copied()),
            inputs: variables(StorageClass::Input),
            outputs: variables(StorageClass::Output),
        });
    }
    (entry_points, users)
}

fn has_workgroups(model: ExecutionModel) -> bool {
    use ExecutionModel as Model;
    matches!(
        model,
        Model::GLCompute
            | Model::Kernel
            | Model::TaskEXT
            | Model::MeshEXT
            | Model::TaskNV
            | Model::MeshNV
    )
}

pub fn is_variable(inst: Inst) -> bool {
    matches!(inst.op(), Op::Variable | Op::UntypedVariableKHR)
}

fn variables<'m>(
    interface: impl Iterator<Item = Inst<'m>>,
    class: StorageClass,
    annotations: &Annotations,
    types: &mut Types<'m>,
) -> Vec<Variable> {
    let wanted = interface.filter(|&inst| is_variable(inst) && inst.try_arg(0) == Some(class));
    let described = wanted.filter_map(|inst| {
        let id = inst.result()?;
        Some(Variable {
            name: annotations.name(id),
            ty: types.describe(types.held_by(inst)),
            location: annotations.get(id, Decoration::Location),
            component: annotations.get(id, Decoration::Component),
            built_in: annotations.built_in(id).map(|it| it.to_string()),
        })
    });
    let mut variables: Vec<_> = described.collect();
    variables.sort_by_key(|it| (it.location.is_none(), it.location, it.component));
    variables
}

/// The workgroup size that an execution mode gives to each function.
fn declared_sizes(module: &Module, types: &Types) -> HashMap<Id, [Count; 3]> {
    let modes = crate::globals(module)
        .filter(|it| matches!(it.op(), Op::ExecutionMode | Op::ExecutionModeId));
    let sizes = modes.filter_map(|inst| {
        let sizes = match inst.arg(1) {
            ExecutionMode::LocalSize => {
                [2, 3, 4].map(|at| Count::Fixed(inst.arg::<u32>(at).into()))
            }
            ExecutionMode::LocalSizeId => [2, 3, 4].map(|at| types.count(inst.id(at))),
            _ => return None,
        };
        Some((inst.id(0), sizes))
    });
    sizes.collect()
}

/// The constant that overrides every execution mode.
fn built_in_size(module: &Module, annotations: &Annotations, types: &Types) -> Option<[Count; 3]> {
    let constant = crate::globals(module).find(|inst| {
        matches!(inst.op(), Op::ConstantComposite | Op::SpecConstantComposite)
            && inst.result().and_then(|id| annotations.built_in(id)) == Some(BuiltIn::WorkgroupSize)
    })?;
    Some([0, 1, 2].map(|at| types.count(constant.id(at))))
}

/// The functions and global variables that each function names.
fn references(module: &Module) -> HashMap<Id, HashSet<Id>> {
    let is_wanted = |inst: Inst| {
        inst.op() == Op::Function
            || (is_variable(inst) && inst.try_arg(0) != Some(StorageClass::Function))
    };
    let (mut references, mut function) = (HashMap::<Id, HashSet<Id>>::default(), None);
    for inst in module.insts() {
        function = if inst.op() == Op::Function { inst.result() } else { function };
        let Some(function) = function else { continue };
        for (_, id) in inst.ids().filter(|&(_, id)| module.definition(id).is_some_and(is_wanted)) {
            references.entry(function).or_default().insert(id);
        }
    }
    references
}

fn reachable(function: Id, references: &HashMap<Id, HashSet<Id>>, budget: &Budget) -> HashSet<Id> {
    let (mut seen, mut pending) = (HashSet::default(), vec![function]);
    while let Some(next) = pending.pop() {
        let named = references.get(&next).filter(|ids| budget.take(ids.len() * size_of::<usize>()));
        pending.extend(named.into_iter().flatten().filter(|&&id| seen.insert(id)));
    }
    seen
}
