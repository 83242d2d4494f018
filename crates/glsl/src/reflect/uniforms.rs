//! Lists the uniforms, buffer variables and blocks that a stage's expressions reach.

use foldhash::{HashMap, HashSet};

use super::gl_type::gl_type;
use super::{Entry, MAX_ENTRIES, Options, Reflection};
use crate::Unit;
use crate::layout::Extents;
use crate::link::visit_nodes;
use crate::tree::{NodeId, NodeKind, Tree, VariableId};
use crate::types::{MatrixOrder, Packing, Storage, StructId, Type, TypeId, Types};

/// Whether `ty` gets one entry: it is a plain value, or an array of them.
pub(super) fn is_leaf(types: &Types, ty: TypeId) -> bool {
    types.sizes(ty).count() < 2 && types.as_struct(types.innermost(ty)).is_none()
}

/// The length of an array, 0 if it has none, and 1 for what is no array.
pub(super) fn outer_length(types: &Types, ty: TypeId) -> u32 {
    types.sizes(ty).next().map_or(1, |size| types.length(size).unwrap_or(0))
}

pub(super) fn join(outer: &str, member: &str) -> String {
    if outer.is_empty() { member.to_owned() } else { format!("{outer}.{member}") }
}

/// One step from a variable toward the part that an expression uses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Step {
    Member(u32),
    Element(u32),
    AnyElement,
}

/// A part of a variable.
#[derive(Clone)]
struct Part {
    name: String,
    ty: TypeId,
    /// Its offset, if it is in a block.
    offset: Option<u32>,
    row_major: bool,
    binding: Option<u32>,
    top_level_stride: u32,
    /// Whether it is a block, or is reached from one by constant steps only.
    from_block: bool,
    /// Whether an array here would be an outermost one of a buffer block.
    at_buffer_top: bool,
}

/// What is the same for all parts of one use.
#[derive(Clone, Copy)]
struct Use {
    storage: Storage,
    packing: Packing,
    block: Option<usize>,
    /// One more than the constant index into the array at the end, or 0.
    reach: u32,
    is_active: bool,
}

struct Lister<'a> {
    tree: &'a Tree,
    options: Options,
    reflection: &'a mut Reflection,
    stage_bit: u32,
    extents: Extents,
    /// The nodes that are inside an access which has been listed.
    covered: HashSet<NodeId>,
    listed: HashSet<(VariableId, Vec<Step>, u32)>,
    member_counts: HashMap<StructId, u32>,
    offsets: HashMap<(StructId, Packing, bool), Vec<u32>>,
}

pub(super) fn add(tree: &Tree, unit: &Unit, options: Options, reflection: &mut Reflection) {
    let stage_bit = 1 << unit.dialect.stage as u32;
    let mut lister = Lister {
        tree,
        options,
        reflection,
        stage_bit,
        extents: Extents::default(),
        covered: HashSet::default(),
        listed: HashSet::default(),
        member_counts: HashMap::default(),
        offsets: HashMap::default(),
    };
    for &item in &unit.items {
        visit_nodes(tree, item, |node| lister.visit(node));
    }
    for &variable in &unit.globals {
        let qualifiers = tree[variable].qualifiers;
        let is_whole = match qualifiers.storage {
            Storage::Uniform => options.whole_uniform_blocks,
            Storage::Buffer => options.whole_buffer_blocks,
            _ => false,
        };
        if is_whole
            && matches!(
                tree.types[qualifiers.layout].packing,
                Some(Packing::Shared | Packing::Std140)
            )
        {
            lister.list(variable, Vec::new(), 0, false);
        }
    }
    if !options.all_block_variables {
        let entries =
            reflection.uniforms.entries.iter_mut().chain(&mut reflection.buffer_variables.entries);
        entries.for_each(|entry| entry.stages |= stage_bit);
    }
}

impl Lister<'_> {
    fn visit(&mut self, node: NodeId) {
        let (tree, types) = (self.tree, &self.tree.types);
        let is_component =
            |base: NodeId| !types.is_array(tree[base].ty) && is_leaf(types, tree[base].ty);
        let is_access = match tree[node].kind {
            NodeKind::Index(base, _) | NodeKind::Member(base, _) => !is_component(base),
            NodeKind::Variable(it) => !types.is_block(tree[it].ty),
            _ => false,
        };
        if !is_access || self.covered.contains(&node) {
            return;
        }
        // Only the part before a reference lies in the variable, and the walk will come to it.
        let is_reference = |base: NodeId| matches!(types[tree[base].ty], Type::Reference(_));
        let behind_reference = tree
            .access_path(node)
            .skip(1)
            .enumerate()
            .filter(|&(_, base)| is_reference(base))
            .last();
        if let Some((last, _)) = behind_reference {
            return self.covered.extend(tree.access_path(node).take(last + 1));
        }
        self.covered.extend(tree.access_path(node));
        let is_listed = |&it: &VariableId| tree[it].qualifiers.storage.is_uniform_or_buffer();
        let Some(variable) = tree.root_variable(node).filter(is_listed) else { return };
        let (mut steps, mut reach) = (Vec::new(), 0);
        for access in tree.access_path(node) {
            match tree[access].kind {
                NodeKind::Member(_, index) => steps.push(Step::Member(index)),
                NodeKind::Index(base, index) => {
                    match (tree.integer(index), is_leaf(types, tree[base].ty)) {
                        (index, true) => reach = index.map_or(0, |index| index as u32 + 1),
                        (Some(index), false) => steps.push(Step::Element(index as u32)),
                        (None, false) => steps.push(Step::AnyElement),
                    }
                }
                _ => {}
            }
        }
        steps.reverse();
        self.list(variable, steps, reach, true);
    }

    fn list(&mut self, id: VariableId, steps: Vec<Step>, reach: u32, is_active: bool) {
        if !self.listed.insert((id, steps.clone(), reach)) {
            return;
        }
        let (tree, types) = (self.tree, &self.tree.types);
        let variable = &tree[id];
        let (layout, storage) = (&types[variable.qualifiers.layout], variable.qualifiers.storage);
        // What the driver may lay out freely is reported as if it were `std430`.
        let packing = layout
            .packing
            .filter(|it| matches!(it, Packing::Std140 | Packing::Scalar))
            .unwrap_or(Packing::Std430);
        let mut usage = Use { storage, packing, block: None, reach, is_active };
        let mut part = Part {
            name: tree[variable.name].to_owned(),
            ty: variable.ty,
            offset: None,
            row_major: layout.matrix == Some(MatrixOrder::RowMajor),
            binding: layout.binding,
            top_level_stride: 0,
            from_block: false,
            at_buffer_top: false,
        };
        let mut steps = &steps[..];
        if let Type::Struct(block) = types[types.innermost(variable.ty)]
            && types[block].block.is_some()
        {
            usage.block = Some(self.add_block(&tree[types[block].name], block, &part, usage));
            steps = steps.get(types.sizes(variable.ty).count()..).unwrap_or(&[]);
            part.name = if variable.anonymous.is_some() {
                String::new()
            } else {
                tree[types[block].name].to_owned()
            };
            (part.ty, part.offset) = (types.innermost(variable.ty), Some(0));
            (part.from_block, part.at_buffer_top) = (true, storage == Storage::Buffer);
            if self.options.all_block_variables && self.listed.insert((id, Vec::new(), u32::MAX)) {
                self.expand(part.clone(), Use { reach: 0, is_active: false, ..usage });
            }
        }
        self.follow(part, steps, usage);
    }

    /// Lists a block, or each element of an array of them, and returns the first index.
    fn add_block(&mut self, name: &str, id: StructId, part: &Part, usage: Use) -> usize {
        let types = &self.tree.types;
        if let Type::Array(ty, _) = types[part.ty] {
            let element = Part { ty, ..part.clone() };
            let count = outer_length(types, part.ty).min(MAX_ENTRIES as u32);
            let indices = (0..count).map_while(|index| {
                self.reflection
                    .has_room()
                    .then(|| self.add_block(&format!("{name}[{index}]"), id, &element, usage))
            });
            return indices.min().unwrap_or(0);
        }
        let last_offset = self.member_offsets(id, part, usage).last().copied();
        let size = types[id].members.last().zip(last_offset).map_or(0, |(last, offset)| {
            offset.saturating_add(
                self.extents.of_member(types, last, usage.packing, part.row_major).size,
            )
        });
        let members = Some(self.count_members(
            id,
            usage.storage == Storage::Buffer && self.options.strict_array_suffix,
        ));
        let is_apart = usage.storage == Storage::Buffer && self.options.separate_buffers;
        let table = if is_apart {
            &mut self.reflection.buffer_blocks
        } else {
            &mut self.reflection.uniform_blocks
        };
        let index = Some(table.entries.len());
        let entry = Entry {
            name: name.to_owned(),
            gl_type: u32::MAX,
            size,
            index,
            binding: part.binding,
            members,
            ..Entry::default()
        };
        let index = table.add(entry);
        table.entries[index].stages |= if usage.is_active { self.stage_bit } else { 0 };
        index
    }

    fn count_members(&mut self, id: StructId, first_elements_only: bool) -> u32 {
        let types = &self.tree.types;
        if let Some(&known) = self.member_counts.get(&id) {
            return known;
        }
        let counts =
            types[id].members.iter().map(|member| match types[types.innermost(member.ty)] {
                Type::Struct(inner) => {
                    let lengths = types
                        .sizes(member.ty)
                        .filter(|_| !first_elements_only)
                        .filter_map(|size| types.length(size));
                    lengths.fold(self.count_members(inner, false), u32::saturating_mul)
                }
                _ => 1,
            });
        let count = counts.fold(0, u32::saturating_add);
        *self.member_counts.entry(id).or_insert(count)
    }

    fn member_offsets(&mut self, id: StructId, part: &Part, usage: Use) -> &[u32] {
        let known = self.offsets.entry((id, usage.packing, part.row_major));
        known.or_insert_with(|| {
            self.extents.member_offsets(&self.tree.types, id, usage.packing, part.row_major)
        })
    }

    fn stride(&mut self, part: &Part, usage: Use) -> u32 {
        self.extents.of(&self.tree.types, part.ty, usage.packing, part.row_major).stride
    }

    fn member(&mut self, part: &Part, index: usize, usage: Use) -> Part {
        let types = &self.tree.types;
        let Type::Struct(id) = types[part.ty] else { return part.clone() };
        let member = &types[id].members[index];
        let within = self.member_offsets(id, part, usage)[index];
        let order = types[member.qualifiers.layout].matrix;
        Part {
            name: join(&part.name, &self.tree[member.name]),
            ty: member.ty,
            offset: part.offset.map(|offset| offset.saturating_add(within)),
            row_major: order.map_or(part.row_major, |order| order == MatrixOrder::RowMajor),
            binding: None,
            ..*part
        }
    }

    /// The part that an index in an expression leads to.
    fn indexed(&mut self, part: &Part, index: u32, usage: Use) -> Part {
        let stride = self.stride(part, usage);
        let is_strict = self.options.strict_array_suffix;
        let mut element = match index {
            _ if is_strict && part.at_buffer_top => self.element(part, 0, stride),
            _ if is_strict || !part.from_block => self.element(part, index, stride),
            _ => Part { name: part.name.clone(), ..self.element(part, 0, stride) },
        };
        element.at_buffer_top = false;
        element
    }

    fn element(&self, part: &Part, index: u32, stride: u32) -> Part {
        let Type::Array(ty, _) = self.tree.types[part.ty] else { return part.clone() };
        Part {
            name: format!("{}[{index}]", part.name),
            ty,
            offset: part.offset.map(|offset| offset.saturating_add(stride.saturating_mul(index))),
            top_level_stride: if part.top_level_stride == 0 {
                stride
            } else {
                part.top_level_stride
            },
            ..*part
        }
    }

    fn follow(&mut self, part: Part, steps: &[Step], usage: Use) {
        let Some((&step, rest)) = steps.split_first() else { return self.expand(part, usage) };
        let next = match step {
            Step::Member(index) => self.member(&part, index as usize, usage),
            Step::Element(index) => self.indexed(&part, index, usage),
            Step::AnyElement => {
                for index in 0..outer_length(&self.tree.types, part.ty).max(1) {
                    if !self.reflection.has_room() {
                        break;
                    }
                    let element = Part { from_block: false, ..self.indexed(&part, index, usage) };
                    self.follow(element, rest, usage);
                }
                return;
            }
        };
        self.follow(next, rest, usage);
    }

    /// Lists everything in `part`.
    fn expand(&mut self, part: Part, usage: Use) {
        let types = &self.tree.types;
        let whole = Use { reach: 0, ..usage };
        match types[part.ty] {
            _ if !self.reflection.has_room() => {}
            _ if is_leaf(types, part.ty) => self.add_leaf(part, usage),
            Type::Struct(id) => {
                // Under strict suffixes, glslang does not count such a structure's members as used.
                let is_active =
                    usage.is_active && !(part.at_buffer_top && self.options.strict_array_suffix);
                let whole = Use { is_active, ..whole };
                for index in 0..types[id].members.len() {
                    let mut member = self.member(&part, index, usage);
                    member.at_buffer_top &= types[id].block.is_some();
                    self.expand(member, whole);
                }
            }
            _ => {
                let stride = if part.offset.is_some() { self.stride(&part, usage) } else { 0 };
                let is_cut = part.at_buffer_top && self.options.strict_array_suffix;
                let length = if is_cut { 1 } else { outer_length(types, part.ty).max(1) };
                for index in 0..length {
                    if self.reflection.is_full() {
                        break;
                    }
                    self.expand(
                        Part { at_buffer_top: false, ..self.element(&part, index, stride) },
                        whole,
                    );
                }
            }
        }
    }

    fn add_leaf(&mut self, mut part: Part, usage: Use) {
        let types = &self.tree.types;
        let is_array = types.is_array(part.ty);
        let array_stride = if is_array { self.stride(&part, usage) } else { 0 };
        if is_array && self.options.basic_array_suffix {
            part.name += "[0]";
        }
        let size = if usage.reach == 0 { outer_length(types, part.ty) } else { usage.reach };
        let is_apart = usage.storage == Storage::Buffer && self.options.separate_buffers;
        let table = if is_apart {
            &mut self.reflection.buffer_variables
        } else {
            &mut self.reflection.uniforms
        };
        let index = table.add(Entry {
            name: part.name,
            offset: part.offset,
            gl_type: gl_type(types, part.ty),
            size,
            index: usage.block,
            binding: part.binding,
            array_stride,
            top_level_stride: if part.top_level_stride == 0 {
                array_stride
            } else {
                part.top_level_stride
            },
            ..Entry::default()
        });
        let entry = &mut table.entries[index];
        if size > 1 {
            entry.size = entry.size.max(size);
        }
        if usage.is_active && self.options.all_block_variables {
            entry.stages |= self.stage_bit;
        }
    }
}
