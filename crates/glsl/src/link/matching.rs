//! Compares two declarations of one thing, from different units or stages.

use foldhash::HashSet;
use spirula_base::Severity;
use spirula_glsl_pp::Name;

use super::Report;
use crate::rules;
use crate::tree::{Origin, Tree, Variable, VariableId};
use crate::types::{Flags, Qualifiers, Size, SlotId, Storage, StructId, Type, TypeId, Types};

/// What makes two globals the same thing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Variable(Name),
    /// A block goes by its own name, and not by that of its instance.
    Block(Name, Storage),
}

impl Key {
    pub fn of(tree: &Tree, variable: VariableId) -> Self {
        let Variable { name, ty, qualifiers, .. } = tree[variable];
        match tree.types.as_struct(tree.types.innermost(ty)) {
            Some(block) if block.block.is_some() => Self::Block(block.name, qualifiers.storage),
            _ => Self::Variable(name),
        }
    }

    /// The key of the output that would feed this input.
    pub fn as_output(self) -> Self {
        match self {
            Self::Block(name, _) => Self::Block(name, Storage::Output),
            variable => variable,
        }
    }

    pub fn name(self) -> Name {
        let (Self::Variable(name) | Self::Block(name, _)) = self;
        name
    }
}

/// Compares types by their structure, and lets arrays without a size learn from each other.
#[derive(Debug, Default)]
pub(super) struct TypeMatcher {
    /// The pairs of structures that are alike, or are being compared.
    alike: HashSet<(StructId, StructId)>,
    /// The blocks behind references that have yet to be compared. Chains of them have no limit.
    referents: Vec<(StructId, StructId)>,
    /// The open sizes of second declarations, with the sizes that they are to take from the first.
    followers: Vec<(SlotId, Size)>,
}

impl TypeMatcher {
    pub fn matches(&mut self, types: &mut Types, one: TypeId, other: TypeId) -> bool {
        let mut is_alike = self.same_type(types, one, other);
        while let Some((one, other)) = self.referents.pop() {
            is_alike = is_alike && self.same_members(types, one, other);
        }
        is_alike
    }

    /// The pairs that have been found alike.
    pub fn structs(&self) -> impl Iterator<Item = (StructId, StructId)> {
        self.alike.iter().copied()
    }

    fn same_type(&mut self, types: &mut Types, one: TypeId, other: TypeId) -> bool {
        match (types[one], types[other]) {
            _ if one == other => true,
            (Type::Array(one, size), Type::Array(other, other_size)) => {
                self.learn_size(types, size, other_size) & self.same_type(types, one, other)
            }
            (Type::Struct(one), Type::Struct(other)) => self.same_members(types, one, other),
            (Type::Reference(one), Type::Reference(other)) => {
                self.referents.push((one, other));
                true
            }
            _ => false,
        }
    }

    fn same_members(&mut self, types: &mut Types, one: StructId, other: StructId) -> bool {
        if !self.alike.insert((one, other)) {
            return true;
        }
        let count = types[one].members.len();
        let is_alike = types[one].name == types[other].name
            && count == types[other].members.len()
            && (0..count).all(|index| {
                let (one, other) = (types[one].members[index], types[other].members[index]);
                one.name == other.name && self.same_type(types, one.ty, other.ty)
            });
        if !is_alike {
            self.alike.remove(&(one, other));
        }
        is_alike
    }

    /// Lets an open size of the first declaration learn from the second's, and says whether the two
    /// can be equal.
    fn learn_size(&mut self, types: &mut Types, first: Size, second: Size) -> bool {
        let open = |size| match size {
            Size::Implicit(slot) if types[slot].size.is_none() => Some(slot),
            _ => None,
        };
        let (open_first, open_second) = (open(first), open(second));
        self.followers.extend(open_second.map(|slot| (slot, first)));
        match (open_first, open_second) {
            (Some(first), Some(second)) => {
                types[first].implied = types[first].implied.max(types[second].implied);
                types[first].variably_indexed |= types[second].variably_indexed;
                true
            }
            (Some(slot), None) => {
                types[slot].size = types.length(second);
                Some(types[slot].implied) <= types[slot].size
            }
            (None, Some(slot)) => Some(types[slot].implied) <= types.length(first),
            (None, None) => types.length(first) == types.length(second),
        }
    }

    /// Gives the second declarations the sizes that the first ones have by now.
    pub fn pass_sizes_on(&mut self, types: &mut Types) {
        for (slot, leader) in self.followers.drain(..) {
            match leader {
                Size::Implicit(leader) => types[slot] = types[leader],
                _ => types[slot].size = types.length(leader),
            }
        }
    }

    /// Lets the members that two built-in blocks have in common share their sizes.
    fn share_builtin_sizes(&mut self, types: &mut Types, one: TypeId, other: TypeId) {
        let members = |ty| {
            types.as_struct(types.innermost(ty)).map(|it| it.members.clone()).unwrap_or_default()
        };
        let (members, others) = (members(one), members(other));
        for member in members.iter().filter(|it| !it.hidden) {
            if let Some(twin) = others.iter().find(|it| it.name == member.name && !it.hidden) {
                self.matches(types, member.ty, twin.ty);
            }
        }
    }
}

/// Two declarations to compare, with their types as far as they must agree.
pub(super) struct Pair {
    pub first: VariableId,
    pub second: VariableId,
    pub types: (TypeId, TypeId),
}

impl Pair {
    pub fn whole(tree: &Tree, first: VariableId, second: VariableId) -> Self {
        Self { first, second, types: (tree[first].ty, tree[second].ty) }
    }
}

/// Reports how two declarations differ. `across_stages` is false for two units of one stage.
pub(super) fn compare(
    tree: &mut Tree,
    pair: &Pair,
    across_stages: bool,
    matcher: &mut TypeMatcher,
    report: &mut Report<'_>,
) {
    let (first, second) = (tree[pair.first], tree[pair.second]);
    let is_block = tree.types.is_block(first.ty);
    if first.origin == Origin::Builtin && across_stages {
        matcher.share_builtin_sizes(&mut tree.types, first.ty, second.ty);
        return;
    }
    let is_interface = across_stages && first.qualifiers.storage == Storage::Output;
    let has_same_type = matcher.matches(&mut tree.types, pair.types.0, pair.types.1);
    let values = first.value.zip(second.value);
    let is_one_nameless = first.anonymous.is_some() != second.anonymous.is_some();
    let difference = if !has_same_type {
        Some(if is_block { "members or array size" } else { "type" })
    } else if values.is_some_and(|(one, other)| tree[one] != tree[other]) {
        Some("initializer")
    } else if is_one_nameless && first.qualifiers.storage.is_uniform_or_buffer() {
        Some("having an instance name")
    } else {
        qualifier_difference(
            &tree.types,
            first.qualifiers,
            second.qualifiers,
            across_stages,
            is_interface,
        )
    };
    let name = &tree[Key::of(tree, pair.first).name()];
    if let Some(difference) = difference {
        let text = format!("the two declarations of `{name}` differ in {difference}");
        report
            .error(rules::LINK_MISMATCH, second.position, text)
            .related(first.position, "the other is here");
    }
    if is_block && !is_interface && first.name != second.name {
        let text = format!("the two declarations of `{name}` have different instance names");
        report
            .add(Severity::Warning, rules::LINK_MISMATCH, second.position, text)
            .related(first.position, "the other is here");
    }
}

fn qualifier_difference(
    types: &Types,
    one: Qualifiers,
    other: Qualifiers,
    across_stages: bool,
    is_interface: bool,
) -> Option<&'static str> {
    let (layout, other_layout) = (&types[one.layout], &types[other.layout]);
    let differs = |flags| (one.flags ^ other.flags).intersects(flags);
    let clash = |one: Option<u32>, other: Option<u32>| {
        one.zip(other).is_some_and(|(one, other)| one != other)
    };
    let of_one_stage = Flags::INVARIANT | Flags::PRECISE | Flags::INTERPOLATION | Flags::AUXILIARY;
    [
        (one.storage != other.storage && !is_interface, "storage"),
        (one.precision != other.precision && !is_interface, "precision"),
        (differs(of_one_stage) && !across_stages, "interpolation or invariance"),
        (differs(Flags::MEMORY), "memory qualifiers"),
        (layout.matrix != other_layout.matrix, "matrix order"),
        (layout.packing != other_layout.packing, "packing"),
        (clash(layout.location, other_layout.location), "location"),
        (
            layout.component != other_layout.component || layout.index != other_layout.index,
            "component or index",
        ),
        (clash(layout.binding, other_layout.binding), "binding"),
        (clash(layout.offset, other_layout.offset), "offset"),
    ]
    .into_iter()
    .find_map(|(is_different, what)| is_different.then_some(what))
}
