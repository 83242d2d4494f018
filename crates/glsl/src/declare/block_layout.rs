//! Gives a block's members what they inherit, and their locations and offsets.

use super::block::{Block, ES_IO_BLOCKS};
use super::layout_values::{ENHANCED_LAYOUTS, MAX_LOCATION};
use crate::check::Checker;
use crate::layout::{feedback_extent, is_per_vertex, location_count};
use crate::rules;
use crate::types::{Flags, Layout, LayoutFlags, Member, Packing, Storage};

/// `own`, with what it does not say itself taken from `outer`.
fn inherit(own: Layout, outer: &Layout) -> Layout {
    Layout {
        matrix: own.matrix.or(outer.matrix),
        packing: own.packing.or(outer.packing),
        stream: own.stream.or(outer.stream),
        format: own.format.or(outer.format),
        xfb_buffer: own.xfb_buffer.or(outer.xfb_buffer),
        buffer_reference_align: own.buffer_reference_align.or(outer.buffer_reference_align),
        align: own.align.or(outer.align),
        ..own
    }
}

fn fixes_offsets(packing: Option<Packing>) -> bool {
    matches!(packing, Some(Packing::Std140 | Packing::Std430 | Packing::Scalar))
}

impl Checker<'_> {
    pub(super) fn lay_out_block(&mut self, block: &mut Block) {
        let mut written = self.layout_of(block.qualifiers);
        let is_tight =
            written.flags.intersects(LayoutFlags::PUSH_CONSTANT | LayoutFlags::SHADER_RECORD)
                || block.qualifiers.has(Flags::PER_TASK);
        if is_tight {
            written.packing.get_or_insert(Packing::Std430);
        }
        let mut layout = inherit(written, &self.declarations.defaults.of(block.qualifiers.storage));
        let fault = (
            layout.align.is_some() && !fixes_offsets(layout.packing),
            "`align` needs `std140`, `std430` or `scalar`",
        );
        if self.forbid(rules::OFFSET, block.position, "align", &[fault]) {
            layout.align = None;
        }
        for member in &mut block.members {
            let own = self.layout_of(member.qualifiers);
            self.check_member_layout(member, &own, &layout);
            member.qualifiers.layout = self.tree.types.intern_layout(inherit(own, &layout));
        }
        self.assign_member_locations(block, &mut layout);
        self.assign_feedback_offsets(&mut block.members, &mut layout);
        let has_memory = matches!(
            block.qualifiers.storage,
            Storage::Uniform | Storage::Buffer | Storage::Shared
        ) || block.qualifiers.has(Flags::PER_TASK);
        // As in glslang, a packing that is only inherited leaves the members to code generation.
        if let Some(packing) =
            written.packing.filter(|_| has_memory && fixes_offsets(written.packing))
        {
            self.assign_member_offsets(&mut block.members, packing);
        }
        for member in &block.members {
            self.check_type_layout(member.position, member.ty, member.qualifiers, true);
        }
        block.qualifiers.layout = self.tree.types.intern_layout(layout);
    }

    fn check_member_layout(&mut self, member: &Member, own: &Layout, block: &Layout) {
        let differs = |own: Option<u32>, block| own.is_some() && own != block;
        let is_interface = matches!(member.qualifiers.storage, Storage::Input | Storage::Output);
        if own.location.is_some() && is_interface {
            let gate = if self.is_es() { &ES_IO_BLOCKS } else { &ENHANCED_LAYOUTS };
            self.require(member.position, gate, "`location` on a member");
        }
        self.forbid(
            rules::MEMBER,
            member.position,
            "layout",
            &[
                (
                    differs(own.stream, block.stream),
                    "a member cannot have another `stream` than its block",
                ),
                (
                    differs(own.xfb_buffer, block.xfb_buffer),
                    "a member cannot have another `xfb_buffer` than its block",
                ),
                (
                    own.packing.is_some(),
                    "a packing such as `std140` goes on the block, and not on a member",
                ),
                (
                    own.location.is_some() && !is_interface,
                    "only members of input and output blocks have a `location`",
                ),
                (
                    (own.offset.is_some() || own.align.is_some()) && !fixes_offsets(block.packing),
                    "`offset` and `align` need a block with `std140`, `std430` or `scalar`",
                ),
            ],
        );
    }

    /// If any member has a location, gives one to each, and takes the block's away.
    fn assign_member_locations(&mut self, block: &mut Block, layout: &mut Layout) {
        let types = &self.tree.types;
        let located = block
            .members
            .iter()
            .filter(|it| types[it.qualifiers.layout].location.is_some())
            .count();
        if located == 0 || !matches!(block.qualifiers.storage, Storage::Input | Storage::Output) {
            return;
        }
        let dimensions = block.instance.as_ref().map_or(0, |it| it.sizes.len());
        let is_repeated = dimensions > usize::from(is_per_vertex(block.qualifiers, self.stage()));
        let is_partial = layout.location.is_none() && located < block.members.len();
        self.forbid(rules::LOCATION, block.position, "location", &[
            (is_repeated, "members of an array of blocks cannot have locations, as each element needs its own"),
            (is_partial, "if the block has no `location`, all or none of its members must have one"),
            (layout.component.is_some() || layout.index.is_some(), "a block cannot have a `component` or an `index`"),
        ]);
        if is_partial {
            return;
        }
        let mut next = layout.location.take().unwrap_or(0);
        for member in &mut block.members {
            let mut own = self.layout_of(member.qualifiers);
            if own.location.is_none() {
                let fault = (next > MAX_LOCATION, "this member's location is too large");
                self.forbid(rules::LOCATION, member.position, "location", &[fault]);
                (own.location, own.component) = (Some(next), None);
                member.qualifiers.layout = self.tree.types.intern_layout(own);
            }
            let count =
                location_count(&self.tree.types, member.ty, member.qualifiers, self.dialect);
            next = own.location.unwrap_or(next).saturating_add(count);
        }
    }

    /// If the block has an `xfb_offset`, gives one to each member, and takes the block's away.
    pub(super) fn assign_feedback_offsets(&mut self, members: &mut [Member], layout: &mut Layout) {
        let Some(mut next) = layout.xfb_offset.take_if(|_| layout.xfb_buffer.is_some()) else {
            return;
        };
        for member in members {
            let extent = feedback_extent(&self.tree.types, member.ty);
            let aligned = next.checked_next_multiple_of(extent.alignment).unwrap_or(next);
            self.tree.types.edit_layout(&mut member.qualifiers, |own| {
                next = own.xfb_offset.get_or_insert(aligned).saturating_add(extent.size);
            });
        }
    }

    pub(super) fn assign_member_offsets(&mut self, members: &mut [Member], packing: Packing) {
        let mut next = 0;
        let mut ranges = Vec::new();
        let mut is_ascending = true;
        for member in members.iter_mut() {
            let mut extent =
                self.declarations.extents.of_member(&self.tree.types, member, packing, false);
            let mut own = self.layout_of(member.qualifiers);
            if let Some(offset) = own.offset {
                if !offset.is_multiple_of(extent.alignment) {
                    let text = format!(
                        "the offset {offset} is no multiple of the member's alignment, {}",
                        extent.alignment
                    );
                    self.error(rules::OFFSET, member.position, "offset", text);
                }
                if offset >= next || self.dialect.is_spirv() {
                    is_ascending &= offset >= next;
                    next = offset;
                } else {
                    let text = format!(
                        "the offset {offset} is before {next}, where the previous member ends"
                    );
                    self.error(rules::OFFSET, member.position, "offset", text);
                }
            }
            extent.alignment = extent.alignment.max(own.align.unwrap_or(1));
            let offset = extent.align(next);
            next = offset.saturating_add(extent.size);
            ranges.push((offset, next));
            own.offset = Some(offset);
            member.qualifiers.layout = self.tree.types.intern_layout(own);
        }
        if next == u32::MAX && self.dialect.is_spirv() {
            let last = members.last().map_or(self.position, |member| member.position);
            self.error(
                rules::LIMIT,
                last,
                "",
                "this block is larger than 4 GiB, which its offsets cannot span",
            );
        } else if !is_ascending {
            self.check_members_apart(members, &ranges);
        }
    }

    fn check_members_apart(&mut self, members: &[Member], ranges: &[(u32, u32)]) {
        let mut order: Vec<usize> = (0..members.len()).collect();
        order.sort_by_key(|&index| ranges[index].0);
        for pair in order.windows(2).filter(|pair| ranges[pair[0]].1 > ranges[pair[1]].0) {
            let (earlier, later) = (members[pair[0].min(pair[1])], members[pair[0].max(pair[1])]);
            let (name, other) = (self.text(later.name), self.text(earlier.name));
            self.error(
                rules::OFFSET,
                later.position,
                "offset",
                format!("`{name}` overlaps `{other}`"),
            )
            .related(earlier.position, format!("`{other}` is declared here"));
        }
    }
}
