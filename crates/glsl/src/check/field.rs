//! `base.name`: members and swizzles.

use foldhash::HashMap;
use smallvec::SmallVec;
use spirula_base::closest;
use spirula_glsl_pp::{Name, Position};

use super::Checker;
use super::operator::specialize;
use crate::language::{Extension, Gate};
use crate::rules;
use crate::syntax::Identifier;
use crate::tree::{NodeId, NodeKind, Swizzle, Value};
use crate::types::{Flags, Qualifiers, Scalar, Size, StructId, Type, TypeId};

const COMPONENT_SETS: [&[u8; 4]; 3] = [b"xyzw", b"rgba", b"stpq"];

/// From this many members on, a structure is large.
const MANY_MEMBERS: usize = 32;

/// Tables that spare a search through the members of a large structure.
#[derive(Debug, Default)]
pub struct LargeStructs {
    indices: HashMap<StructId, HashMap<Name, u32>>,
    starts: HashMap<StructId, Vec<u32>>,
}

impl Checker<'_> {
    /// `base.field`
    pub fn field(&mut self, base: NodeId, field: Identifier) -> NodeId {
        let ty = self[base].ty;
        let result = match self.tree.types[ty] {
            Type::Scalar(scalar) => self.swizzle(base, field, scalar, 1),
            Type::Vector(scalar, length) => self.swizzle(base, field, scalar, length),
            Type::LongVector(scalar, Size::Fixed(1)) => self.swizzle(base, field, scalar, 1),
            Type::Struct(id) | Type::Reference(id) => match self.find_member(id, field) {
                Some(index) => self.member_node(field.position, base, index),
                None => base,
            },
            _ => {
                let name = self.text(field.name);
                let text = format!("`{}` has no members, so no `{name}`", self.tree.spell(ty));
                self.poison(rules::FIELD, field.position, &name, text);
                base
            }
        };
        let non_uniform = self[base].qualifiers.flags & Flags::NON_UNIFORM;
        self.tree[result].qualifiers.flags |= non_uniform;
        result
    }

    /// Whether `ty` is a structure, a block or a reference.
    pub fn has_members(&self, ty: TypeId) -> bool {
        matches!(self.tree.types[ty], Type::Struct(_) | Type::Reference(_))
    }

    fn find_member(&mut self, id: StructId, field: Identifier) -> Option<u32> {
        let definition = &self.tree.types[id];
        let mut names = definition.members.iter().map(|member| member.name);
        let found = if definition.members.len() < MANY_MEMBERS {
            names.position(|name| name == field.name).map(|index| index as u32)
        } else {
            let index =
                self.large_structs.indices.entry(id).or_insert_with(|| names.zip(0..).collect());
            index.get(&field.name).copied()
        };
        if found.is_none() {
            let name = self.text(field.name);
            let members = definition.members.iter().map(|member| &self.tree[member.name]);
            let advice = closest(&name, members).map(|other| format!("did you mean `{other}`?"));
            let text = format!("`{}` has no member `{name}`", &self.tree[definition.name]);
            let declared = definition.position;
            self.poison(rules::FIELD, field.position, &name, text)
                .related(declared, "its members are declared here")
                .notes
                .extend(advice);
        }
        found
    }

    /// The member with this index of a structure, a block or a reference.
    pub(super) fn member_node(&mut self, position: Position, base: NodeId, index: u32) -> NodeId {
        let container = self[base];
        let (Type::Struct(id) | Type::Reference(id)) = self.tree.types[container.ty] else {
            return base;
        };
        let member = self.tree.types[id].members[index as usize];
        if let NodeKind::Constant(constant) = container.kind {
            let before = self.components_before(id, index as usize);
            let part = constant.part(before, self.tree.types.components(member.ty));
            let qualifiers = Qualifiers::CONST.with_precision(member.qualifiers.precision);
            return self.tree.add_node(NodeKind::Constant(part), member.ty, qualifiers, position);
        }
        if member.hidden {
            let name = self.text(member.name);
            let text = format!("`{name}` was left out when its block was redeclared");
            self.error(rules::FIELD, position, &name, text);
        } else if !member.requires.is_empty() {
            self.require_extension(position, member.requires, &format!("`{}`", &self[member.name]));
        }
        let mut qualifiers = member.qualifiers;
        let inherited = Flags::READ_ONLY
            | Flags::WRITE_ONLY
            | Flags::COHERENT
            | Flags::VOLATILE
            | Flags::NON_TEMPORAL
            | Flags::RESTRICT;
        qualifiers.flags |= container.qualifiers.flags & inherited;
        if container.qualifiers.is_specialization() {
            specialize(&mut qualifiers);
        }
        let ty = self.tree.types.resolved(member.ty);
        let node = self.tree.add_node(NodeKind::Member(base, index), ty, qualifiers, position);
        if qualifiers.builtin.is_some() {
            self.check_builtin_use(node);
        }
        node
    }

    /// Where a member starts in a constant of its structure.
    fn components_before(&mut self, id: StructId, index: usize) -> u32 {
        let types = &self.tree.types;
        let mut starts = types[id].members.iter().scan(0_u32, |next, member| {
            Some(std::mem::replace(next, next.saturating_add(types.components(member.ty))))
        });
        if index < MANY_MEMBERS {
            return starts.nth(index).unwrap_or(0);
        }
        self.large_structs.starts.entry(id).or_insert_with(|| starts.collect())[index]
    }

    fn swizzle(&mut self, base: NodeId, field: Identifier, scalar: Scalar, length: u8) -> NodeId {
        const OF_SCALARS: Gate =
            Gate::desktop(420).or_desktop(110, &[Extension::ARB_shading_language_420pack]);
        let (position, vector) = (field.position, self[base]);
        if vector.ty.is_scalar() {
            self.require(position, &OF_SCALARS, "a swizzle of a scalar");
        }
        let swizzle = self.read_swizzle(field, vector.ty, length);
        let components = swizzle.components();
        let ty = TypeId::vector(scalar, components.len() as u8);
        if vector.ty.is_scalar() {
            return if ty.is_scalar() { base } else { self.construct(position, ty, &mut [base]) };
        }
        if !ty.is_scalar() {
            self.require_arithmetic(position, ty, "a swizzle of narrow numbers");
        }
        if let Some(values) = self.tree.values(base) {
            let picked = components.iter().filter_map(|&index| values.get(usize::from(index)));
            let picked: SmallVec<[Value; 4]> = picked.copied().collect();
            let constant = self.tree.add_constant(picked);
            return self.tree.constant_node(constant, ty, position);
        }
        let kind = match *components {
            [index] => {
                NodeKind::Index(base, self.tree.value_node(Value::int(index.into()), position))
            }
            _ => NodeKind::Swizzle(base, swizzle),
        };
        let mut qualifiers = Qualifiers::TEMPORARY.with_precision(vector.qualifiers.precision);
        if vector.qualifiers.is_specialization() {
            specialize(&mut qualifiers);
        }
        self.tree.add_node(kind, ty, qualifiers, position)
    }

    /// The components that `field` names. After an error, the valid ones before it, or `x`.
    fn read_swizzle(&mut self, field: Identifier, ty: TypeId, length: u8) -> Swizzle {
        let letters = self[field.name].as_bytes();
        let set = COMPONENT_SETS.into_iter().find(|set| set.contains(&letters[0]));
        let component = |letter: &u8| {
            let index = set?.iter().position(|known| known == letter)? as u8;
            (index < length).then_some(index)
        };
        let swizzle = Swizzle::new(letters.iter().map_while(component));
        let valid = swizzle.components().len();
        let Some(&wrong) = letters.get(valid) else { return swizzle };
        let (name, ty, letter) = (self.text(field.name), self.tree.spell(ty), char::from(wrong));
        let text = if !letters
            .iter()
            .all(|letter| COMPONENT_SETS.iter().any(|set| set.contains(letter)))
        {
            format!("`{ty}` has no member `{name}`")
        } else if valid == 4 {
            format!("`{name}` has more than four components")
        } else if set.is_some_and(|set| set.contains(&wrong)) {
            format!("`{ty}` has no component `{letter}`")
        } else {
            format!("`{name}` mixes letters of `xyzw`, `rgba` and `stpq`")
        };
        self.poison(rules::FIELD, field.position, &name, text);
        if valid == 0 { Swizzle::new([0]) } else { swizzle }
    }
}
