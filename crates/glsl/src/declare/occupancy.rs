//! Keeps two declarations from taking the same location, offset or id.

use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::HashMap;
use spirula_glsl_pp::Position;

use super::layout_values::MAX_LOCATION;
use crate::check::Checker;
use crate::language::{Limit, Stage};
use crate::layout::{feedback_extent, is_per_vertex, location_count};
use crate::rules;
use crate::tree::{Variable, VariableId};
use crate::types::{Flags, Layout, Qualifiers, Scalar, Storage, TypeId};

#[derive(Debug, Default)]
pub(super) struct Occupancy {
    /// What lies at each location of each storage.
    locations: HashMap<(Storage, u32), Vec<Occupant>>,
    /// The ranges of each transform feedback buffer and of each binding of atomic counters.
    bytes: HashMap<Buffer, Ranges>,
    next_counter_offsets: HashMap<u32, u32>,
    constant_ids: HashMap<u32, Position>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Buffer {
    Feedback(u32),
    Counters(u32),
}

/// Disjoint ranges, by their start, with their end and their declaration.
#[derive(Debug, Default)]
struct Ranges(BTreeMap<u32, (u32, Position)>);

impl Ranges {
    /// Adds `range`, or returns the first offset that is taken and by what.
    fn occupy(&mut self, range: Range<u32>, position: Position) -> Option<(u32, Position)> {
        match self.0.range(..range.end).next_back() {
            Some((&start, &(end, other))) if end > range.start => {
                Some((start.max(range.start), other))
            }
            _ => self.0.insert(range.start, (range.end, position)).and(None),
        }
    }
}

/// One variable's share of one location.
#[derive(Debug, Clone, Copy)]
struct Occupant {
    /// A bit for each component.
    components: u8,
    index: u32,
    /// What all that share a location must agree on.
    kind: (Option<Scalar>, Flags),
    position: Position,
}

impl Checker<'_> {
    pub(super) fn occupy_locations(
        &mut self,
        position: Position,
        ty: TypeId,
        qualifiers: Qualifiers,
        is_member: bool,
    ) {
        let (layout, stage) = (self.layout_of(qualifiers), self.stage());
        let Some(first) = layout.location else { return };
        let (storage, count) = match qualifiers.storage {
            // Desktop OpenGL lets vertex attributes alias.
            Storage::Input
                if stage == Stage::Vertex && !self.is_es() && !self.dialect.is_vulkan() =>
            {
                return;
            }
            storage @ (Storage::Input | Storage::Output) => {
                let has_vertices = is_per_vertex(qualifiers, stage) && !is_member;
                let ty = if has_vertices { self.element_or_self(ty) } else { ty };
                (storage, location_count(&self.tree.types, ty, qualifiers, self.dialect))
            }
            storage @ (Storage::Uniform | Storage::Buffer | Storage::TileImage) => {
                (storage, self.element_count(ty).unwrap_or(1))
            }
            Storage::RayPayload | Storage::RayPayloadIn => (Storage::RayPayload, 1),
            Storage::CallableData | Storage::CallableDataIn => (Storage::CallableData, 1),
            storage @ (Storage::HitObjectAttributeNv | Storage::HitObjectAttributeExt) => {
                (storage, 1)
            }
            _ => return,
        };
        let element = self.tree.types.innermost(ty);
        let scalar = self.tree.types.scalar(element);
        let width = scalar.map_or(1, |scalar| scalar.bits().div_ceil(32));
        let is_interface = matches!(storage, Storage::Input | Storage::Output);
        let length = element
            .vector_length()
            .filter(|_| is_interface)
            .map_or(4, |length| u32::from(length) * width);
        let components = ((1_u32 << length) - 1) << layout.component.unwrap_or(0);
        let texel = self
            .tree
            .types
            .sampler(element)
            .map(|it| it.scalar)
            .filter(|_| storage == Storage::TileImage);
        // Signed and unsigned integers may share a location.
        let class = scalar
            .or(texel)
            .map(|it| Scalar::integer(it.bits(), true).filter(|_| it.is_integer()).unwrap_or(it));
        let kind = (class, qualifiers.flags & (Flags::INTERPOLATION | Flags::AUXILIARY));
        let shares = (first..first.saturating_add(count).min(MAX_LOCATION + 1)).map(|location| {
            let is_second_half = length > 4 && (location - first) % 2 == 1;
            let components =
                (if is_second_half { components >> 4 } else { components } & 0xF) as u8;
            (location, Occupant { components, index: layout.index.unwrap_or(0), kind, position })
        });
        if shares.clone().all(|(location, share)| self.fits_location(storage, location, share)) {
            for (location, share) in shares {
                self.declarations
                    .occupancy
                    .locations
                    .entry((storage, location))
                    .or_default()
                    .push(share);
            }
        }
    }

    /// Reports if `share` clashes with what is at `location`, and says whether it fits.
    fn fits_location(&mut self, storage: Storage, location: u32, share: Occupant) -> bool {
        let at = |storage| {
            self.declarations.occupancy.locations.get(&(storage, location)).into_iter().flatten()
        };
        let overlaps =
            |it: &&Occupant| it.components & share.components != 0 && it.index == share.index;
        // A tile image reads the color attachment at its location.
        let counterpart = match storage {
            Storage::Output => Storage::TileImage,
            Storage::TileImage => Storage::Output,
            _ => storage,
        };
        let (other, text) = if let Some(other) = at(storage).find(overlaps) {
            (other.position, format!("the location {location} is already taken"))
        } else if let Some(other) = at(storage).find(|it| it.kind != share.kind) {
            (
                other.position,
                format!(
                    "all that share the location {location} need the same basic type and interpolation"
                ),
            )
        } else if let Some(other) =
            at(counterpart).find(|it| it.kind.0.zip(share.kind.0).is_some_and(|(a, b)| a != b))
        {
            (
                other.position,
                format!(
                    "the tile image and the output at location {location} need the same basic type"
                ),
            )
        } else {
            return true;
        };
        self.error(rules::LOCATION, share.position, "location", text)
            .related(other, "the other is declared here");
        false
    }

    /// Whether a variable of `storage`, or of its incoming form, lies at `location`.
    pub fn is_location_taken(&self, storage: Storage, location: u32) -> bool {
        self.declarations.occupancy.locations.contains_key(&(storage, location))
    }

    pub(super) fn occupy_constant_id(&mut self, position: Position, id: u32) {
        if let Some(other) = self.declarations.occupancy.constant_ids.insert(id, position) {
            self.error(
                rules::LAYOUT_VALUE,
                position,
                "constant_id",
                format!("the `constant_id` {id} is already taken"),
            )
            .related(other, "the other is declared here");
        }
    }

    /// Enters an output in its transform feedback buffer, if it has an offset or a stride there.
    pub(super) fn occupy_feedback(&mut self, position: Position, ty: TypeId, layout: &Layout) {
        let Some(buffer) = layout.xfb_buffer else { return };
        if let Some(stride) = layout.xfb_stride {
            self.set_feedback_stride(position, buffer, stride);
        }
        let Some(offset) = layout.xfb_offset else { return };
        let extent = feedback_extent(&self.tree.types, ty);
        if !offset.is_multiple_of(extent.alignment) {
            let text = format!(
                "`xfb_offset` must be a multiple of {} for this type, found {offset}",
                extent.alignment
            );
            self.error(rules::TRANSFORM_FEEDBACK, position, "xfb_offset", text);
        }
        if self.element_count(ty).is_none() {
            self.error(
                rules::TRANSFORM_FEEDBACK,
                position,
                "xfb_offset",
                "a captured array needs a size",
            );
            return;
        }
        let end = offset.saturating_add(extent.size);
        let usage = self.unit.modes.feedback_buffers.entry(buffer).or_default();
        (usage.end, usage.alignment) = (usage.end.max(end), usage.alignment.max(extent.alignment));
        let ranges = self.declarations.occupancy.bytes.entry(Buffer::Feedback(buffer)).or_default();
        if let Some((taken, other)) = ranges.occupy(offset..end, position) {
            let text = format!(
                "the offset {taken} of transform feedback buffer {buffer} is already taken"
            );
            self.error(rules::TRANSFORM_FEEDBACK, position, "xfb_offset", text)
                .related(other, "the other is declared here");
        }
    }

    pub(super) fn set_feedback_stride(&mut self, position: Position, buffer: u32, stride: u32) {
        let usage = self.unit.modes.feedback_buffers.entry(buffer).or_default();
        let earlier = *usage.stride.get_or_insert(stride);
        if earlier != stride {
            let text = format!(
                "transform feedback buffer {buffer} already has the stride {earlier}, found {stride}"
            );
            self.error(rules::TRANSFORM_FEEDBACK, position, "xfb_stride", text);
        }
    }

    pub(super) fn set_next_counter_offset(&mut self, binding: u32, offset: u32) {
        self.declarations.occupancy.next_counter_offsets.insert(binding, offset);
    }

    /// Gives an atomic counter its offset in its binding.
    pub(super) fn place_counter(&mut self, position: Position, variable: VariableId) {
        const COUNTER_BYTES: u32 = 4;
        let Variable { ty, qualifiers, .. } = self[variable];
        let mut layout = self.layout_of(qualifiers);
        let Some(binding) =
            layout.binding.filter(|&it| it < self.resource_limit(Limit::MaxAtomicCounterBindings))
        else {
            return;
        };
        let next = self.declarations.occupancy.next_counter_offsets.get(&binding);
        let offset = *layout.offset.get_or_insert(next.copied().unwrap_or(0));
        self.tree[variable].qualifiers.layout = self.tree.types.intern_layout(layout);
        let count = self.element_count(ty);
        self.forbid(
            rules::OFFSET,
            position,
            "offset",
            &[
                (
                    !offset.is_multiple_of(COUNTER_BYTES),
                    "an atomic counter's offset must be a multiple of 4",
                ),
                (count.is_none(), "an array of atomic counters needs a size"),
            ],
        );
        let end = offset.saturating_add(count.unwrap_or(1).saturating_mul(COUNTER_BYTES));
        self.set_next_counter_offset(binding, end);
        let ranges =
            self.declarations.occupancy.bytes.entry(Buffer::Counters(binding)).or_default();
        if let Some((taken, other)) = ranges.occupy(offset..end, position) {
            self.error(
                rules::OFFSET,
                position,
                "offset",
                format!("another atomic counter has the offset {taken}"),
            )
            .related(other, "the other is declared here");
        }
    }
}
