//! Assigns the bindings and locations that shaders have left open, and shifts bindings.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::interface::{locations, type_per_vertex};
use super::matching::Key;
use super::walk::visit_live_nodes;
use crate::Unit;
use crate::language::{Client, Stage};
use crate::layout::location_count;
use crate::tree::{NodeKind, Origin, Tree, VariableId};
use crate::types::{Contents, LayoutFlags, SamplerKind, Storage, Type, TypeId, Types};

/// What to assign.
#[derive(Debug, Clone, Default)]
pub struct Mapping {
    /// Whether the resources that a stage uses get bindings.
    pub bindings: bool,
    /// Whether inputs, outputs and OpenGL's loose uniforms get locations.
    pub locations: bool,
    /// What is added to bindings. A later entry overrides an earlier one.
    pub shifts: Vec<Shift>,
    /// The set of the resources that have none, for one stage or for all.
    pub default_sets: Vec<(Option<Stage>, u32)>,
    /// The first location for loose uniforms.
    pub uniform_base: u32,
    /// The locations of certain loose uniforms.
    pub uniform_locations: Vec<(String, u32)>,
    /// Whether each kind of resource has bindings of its own, as in OpenGL.
    pub bindings_per_kind: bool,
}

/// A number to add to the bindings of one kind of resource.
#[derive(Debug, Clone, Copy)]
pub struct Shift {
    /// The kind.
    pub kind: ResourceKind,
    /// The stage, or all.
    pub stage: Option<Stage>,
    /// The descriptor set, or all. A shift for one set wins over one for all.
    pub set: Option<u32>,
    /// The number.
    pub base: u32,
}

/// The kinds of resource whose bindings can be shifted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ResourceKind {
    /// `sampler` and `samplerShadow`
    Sampler,
    /// A texture or a subpass input.
    Texture,
    /// A texture with its sampler.
    CombinedSampler,
    /// A storage image.
    Image,
    /// A uniform block, or any other uniform.
    Uniform,
    /// A buffer block.
    Buffer,
    /// An acceleration structure.
    AccelerationStructure,
}

impl Mapping {
    fn shift(&self, kind: ResourceKind, stage: Stage, set: u32) -> u32 {
        let find = |set| {
            let applies = |it: &&Shift| {
                it.kind == kind && it.set == set && it.stage.is_none_or(|it| it == stage)
            };
            self.shifts.iter().rfind(applies).map(|it| it.base)
        };
        find(Some(set)).or_else(|| find(None)).unwrap_or(0)
    }
}

/// Disjoint or overlapping ranges of numbers that are taken, by their start.
#[derive(Default)]
struct Slots(BTreeMap<u32, u32>);

impl Slots {
    fn take(&mut self, range: Range<u32>) {
        let end = self.0.entry(range.start).or_default();
        *end = range.end.max(*end);
    }

    /// Takes the first `count` free numbers in a row from `start` on.
    fn take_free(&mut self, mut start: u32, count: u32) -> u32 {
        for (&taken, &end) in &self.0 {
            if taken >= start.saturating_add(count) {
                break;
            }
            start = start.max(end);
        }
        // Growing the range that ends here keeps the search short.
        let before = self.0.range(..start).next_back().filter(|&(_, &end)| end == start);
        self.take(before.map_or(start, |(&from, _)| from)..start.saturating_add(count));
        start
    }
}

/// Applies `mapping` to the globals of each stage.
pub fn map_resources(tree: &mut Tree, stages: &[Unit], mapping: &Mapping) {
    if !mapping.bindings
        && !mapping.locations
        && mapping.shifts.is_empty()
        && mapping.default_sets.is_empty()
    {
        return;
    }
    for stage in stages {
        map_bindings(tree, stage, mapping);
        if mapping.locations {
            map_interface(tree, stage, Storage::Input);
            map_interface(tree, stage, Storage::Output);
            map_loose_uniforms(tree, stage, mapping);
        }
    }
}

fn resource_kind(tree: &Tree, variable: VariableId) -> Option<ResourceKind> {
    let (ty, qualifiers) = (tree[variable].ty, tree[variable].qualifiers);
    let unbound =
        LayoutFlags::PUSH_CONSTANT | LayoutFlags::SHADER_RECORD | LayoutFlags::DESCRIPTOR_HEAP;
    if !qualifiers.storage.is_uniform_or_buffer()
        || tree.types[qualifiers.layout].flags.intersects(unbound)
    {
        return None;
    }
    Some(match tree.types[tree.types.innermost(ty)] {
        Type::Sampler(sampler) => match sampler.kind {
            SamplerKind::Image => ResourceKind::Image,
            SamplerKind::Sampler => ResourceKind::Sampler,
            _ if sampler.is_combined() => ResourceKind::CombinedSampler,
            _ => ResourceKind::Texture,
        },
        Type::AccelerationStructure => ResourceKind::AccelerationStructure,
        _ if qualifiers.storage == Storage::Buffer => ResourceKind::Buffer,
        _ => ResourceKind::Uniform,
    })
}

fn map_bindings(tree: &mut Tree, stage: &Unit, mapping: &Mapping) {
    let mut live = HashSet::default();
    visit_live_nodes(tree, stage, |node| {
        if let NodeKind::Variable(it) = tree[node].kind
            && tree[it].qualifiers.storage.is_uniform_or_buffer()
        {
            live.insert(it);
        }
    });
    let mut resources: Vec<_> =
        stage.globals.iter().filter_map(|&it| Some((it, resource_kind(tree, it)?))).collect();
    resources.sort_by_key(|&(it, _)| {
        let layout = &tree.types[tree[it].qualifiers.layout];
        Reverse((layout.binding.is_some(), layout.set.is_some()))
    });
    let applies = |it: &&(Option<Stage>, u32)| it.0.is_none_or(|it| it == stage.dialect.stage);
    let default_set = mapping.default_sets.iter().rfind(applies).map_or(0, |&(_, set)| set);
    let mut slots = HashMap::<_, Slots>::default();
    for (resource, kind) in resources {
        let mut layout = tree.types[tree[resource].qualifiers.layout];
        let set = *layout.set.get_or_insert(default_set);
        let base = mapping.shift(kind, stage.dialect.stage, set);
        let count = if stage.dialect.is_vulkan() {
            1
        } else {
            element_count(&tree.types, tree[resource].ty)
        };
        let slots = slots.entry((set, mapping.bindings_per_kind.then_some(kind))).or_default();
        if let Some(binding) = &mut layout.binding {
            *binding = binding.saturating_add(base);
            slots.take(*binding..binding.saturating_add(count));
        } else if mapping.bindings
            && live.contains(&resource)
            && takes_binding(&tree.types, tree[resource].ty)
        {
            layout.binding = Some(slots.take_free(base, count));
        }
        tree[resource].qualifiers.layout = tree.types.intern_layout(layout);
    }
}

fn takes_binding(types: &Types, ty: TypeId) -> bool {
    types.contains(ty, Contents::STRUCT | Contents::OPAQUE)
}

fn element_count(types: &Types, ty: TypeId) -> u32 {
    types.sizes(ty).map(|size| types.length(size).unwrap_or(1)).fold(1, u32::saturating_mul)
}

fn set_location(tree: &mut Tree, variable: VariableId, location: u32) {
    tree.types.edit_layout(&mut tree.variables[variable].qualifiers, |layout| {
        layout.location = Some(location)
    });
}

/// Numbers the inputs or the outputs in order, around the locations that are given.
fn map_interface(tree: &mut Tree, stage: &Unit, storage: Storage) {
    let (mut slots, mut open) = (Slots::default(), Vec::new());
    for &variable in stage.globals.iter().filter(|&&it| tree[it].qualifiers.storage == storage) {
        let given = locations(tree, variable, stage);
        let is_decorated = tree.types[tree[variable].qualifiers.layout].spirv_decorations.is_some();
        if given.is_empty() && tree[variable].origin == Origin::User && !is_decorated {
            open.push(variable);
        }
        given.into_iter().for_each(|range| slots.take(range));
    }
    let mut next = 0;
    for variable in open {
        let ty = type_per_vertex(tree, variable, stage);
        let count = location_count(&tree.types, ty, tree[variable].qualifiers, stage.dialect);
        next = slots.take_free(next, count);
        set_location(tree, variable, next);
    }
}

fn map_loose_uniforms(tree: &mut Tree, stage: &Unit, mapping: &Mapping) {
    let mut next = mapping.uniform_base;
    let mut sizes = HashMap::default();
    for &variable in &stage.globals {
        let (ty, qualifiers) = (tree[variable].ty, tree[variable].qualifiers);
        let unplaced = if stage.dialect.client == Client::OpenGlSpirv {
            Contents::ATOMIC_UINT
        } else {
            Contents::OPAQUE
        };
        let Key::Variable(name) = Key::of(tree, variable) else { continue };
        if (qualifiers.storage, tree[variable].origin) != (Storage::Uniform, Origin::User)
            || tree.types[qualifiers.layout].location.is_some()
            || tree.types.contains(ty, unplaced | Contents::SPIRV)
        {
            continue;
        }
        match mapping.uniform_locations.iter().find(|(given, _)| *given == tree[name]) {
            Some(&(_, location)) => set_location(tree, variable, location),
            None => {
                set_location(tree, variable, next);
                next = next.saturating_add(uniform_location_count(&tree.types, ty, &mut sizes));
            }
        }
    }
}

/// A uniform takes a location for each element and member, whatever their size.
fn uniform_location_count(types: &Types, ty: TypeId, known: &mut HashMap<TypeId, u32>) -> u32 {
    if let Some(&count) = known.get(&ty) {
        return count;
    }
    let per_element = types.as_struct(types.innermost(ty)).map_or(1, |definition| {
        let counts =
            definition.members.iter().map(|member| uniform_location_count(types, member.ty, known));
        counts.fold(0, u32::saturating_add)
    });
    *known.entry(ty).or_insert(per_element.saturating_mul(element_count(types, ty)))
}
