//! Sizes, alignments and offsets under the `std140`, `std430` and `scalar` rules.

use foldhash::HashMap;

use crate::types::{MatrixOrder, Member, Packing, Scalar, Size, StructId, Type, TypeId, Types};

/// The room that a value takes in a block. Sizes saturate.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Extent {
    /// Its bytes. An array without a size counts as one element.
    pub size: u32,
    /// What its offset must be a multiple of.
    pub alignment: u32,
    /// The distance between an array's elements, or a matrix's columns or rows. Otherwise 0.
    pub stride: u32,
}

/// Computes [`Extent`]s, and remembers those of structures.
///
/// `shared` and `packed` are laid out as `std140`.
#[derive(Debug, Default)]
pub struct Extents {
    structs: HashMap<(StructId, Packing, bool), Extent>,
}

const VEC4_ALIGNMENT: u32 = 16;

impl Extents {
    /// The extent of `ty`. `row_major` applies to the matrices in it.
    pub fn of(&mut self, types: &Types, ty: TypeId, packing: Packing, row_major: bool) -> Extent {
        match types[ty] {
            Type::Scalar(scalar) => vector(scalar, 1, packing),
            Type::Vector(scalar, length) => vector(scalar, length.into(), packing),
            Type::LongVector(scalar, size) | Type::CooperativeVector(scalar, size) => {
                vector(scalar, length(types, size), packing)
            }
            Type::Matrix { scalar, columns, rows } => {
                let (count, length) = if row_major { (rows, columns) } else { (columns, rows) };
                array(vector(scalar, length.into(), packing), count.into(), packing)
            }
            Type::Array(element, size) => {
                array(self.of(types, element, packing, row_major), length(types, size), packing)
            }
            Type::Struct(id) => self.of_struct(types, id, packing, row_major),
            // A reference, or the handle of a bindless sampler or image.
            Type::Reference(_) | Type::Sampler(_) => vector(Scalar::Uint64, 1, packing),
            _ => vector(Scalar::Uint, 1, packing),
        }
    }

    /// The extent of a member, whose own matrix order overrides `row_major`.
    pub fn of_member(
        &mut self,
        types: &Types,
        member: &Member,
        packing: Packing,
        row_major: bool,
    ) -> Extent {
        let order = types[member.qualifiers.layout].matrix;
        let row_major = order.map_or(row_major, |order| order == MatrixOrder::RowMajor);
        self.of(types, member.ty, packing, row_major)
    }

    /// The offset of each member of a structure or a block. It obeys `offset` and `align`.
    pub fn member_offsets(
        &mut self,
        types: &Types,
        id: StructId,
        packing: Packing,
        row_major: bool,
    ) -> Vec<u32> {
        let mut offsets = Vec::with_capacity(types[id].members.len());
        self.place_members(types, id, packing, row_major, |offset| offsets.push(offset));
        offsets
    }

    /// Where the last member of a block ends, under the block's own packing.
    pub fn block_size(&mut self, types: &Types, id: StructId) -> u32 {
        let layout = types[id].block.map(|qualifiers| types[qualifiers.layout]).unwrap_or_default();
        let packing = layout.packing.unwrap_or(Packing::Std430);
        self.place_members(types, id, packing, false, |_| {}).size
    }

    fn of_struct(
        &mut self,
        types: &Types,
        id: StructId,
        packing: Packing,
        row_major: bool,
    ) -> Extent {
        if let Some(&known) = self.structs.get(&(id, packing, row_major)) {
            return known;
        }
        let mut extent = self.place_members(types, id, packing, row_major, |_| {});
        if packing != Packing::Scalar {
            extent.alignment = aggregate_alignment(extent.alignment, packing);
            extent.size = round_up(extent.size, extent.alignment);
        }
        self.structs.insert((id, packing, row_major), extent);
        extent
    }

    /// Gives each member's offset to `visit`, and returns the extent without padding at the end.
    fn place_members(
        &mut self,
        types: &Types,
        id: StructId,
        packing: Packing,
        row_major: bool,
        mut visit: impl FnMut(u32),
    ) -> Extent {
        let mut whole = Extent { size: 0, alignment: 1, stride: 0 };
        let mut next = 0;
        for member in &types[id].members {
            let extent = self.of_member(types, member, packing, row_major);
            let layout = &types[member.qualifiers.layout];
            let offset = layout.offset.unwrap_or_else(|| extent.align(next));
            let offset = round_up(offset, layout.align.unwrap_or(1));
            visit(offset);
            next = offset.saturating_add(extent.size);
            whole.size = whole.size.max(next);
            whole.alignment = whole.alignment.max(extent.alignment);
        }
        whole
    }
}

impl Extent {
    /// The first offset from `offset` on where such a value may lie.
    pub fn align(self, offset: u32) -> u32 {
        round_up(offset, self.alignment)
    }
}

fn length(types: &Types, size: Size) -> u32 {
    types.length(size).unwrap_or(1)
}

fn round_up(offset: u32, alignment: u32) -> u32 {
    offset.checked_next_multiple_of(alignment).unwrap_or(u32::MAX)
}

fn vector(scalar: Scalar, length: u32, packing: Packing) -> Extent {
    let component = if scalar == Scalar::Bool { 4 } else { scalar.bits().div_ceil(8) };
    let aligned_length = match length {
        _ if packing == Packing::Scalar => 1,
        0..=2 => length.max(1),
        _ => 4,
    };
    Extent {
        size: component.saturating_mul(length),
        alignment: component * aligned_length,
        stride: 0,
    }
}

fn array(element: Extent, length: u32, packing: Packing) -> Extent {
    let alignment = aggregate_alignment(element.alignment, packing);
    let stride = round_up(element.size, alignment);
    let last = if packing == Packing::Scalar { element.size } else { stride };
    let size = stride.saturating_mul(length.saturating_sub(1)).saturating_add(last);
    Extent { size, alignment, stride }
}

fn aggregate_alignment(alignment: u32, packing: Packing) -> u32 {
    match packing {
        Packing::Std430 | Packing::Scalar => alignment,
        Packing::Std140 | Packing::Shared | Packing::Packed => alignment.max(VEC4_ALIGNMENT),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_packings_differ_in_arrays_and_matrices() {
        let mut types = Types::default();
        let floats = types.array(TypeId::FLOAT, 3);
        let matrix = TypeId::matrix(Scalar::Float, 2, 3);
        let extent = |ty, packing, row_major| {
            let Extent { size, alignment, stride } =
                Extents::default().of(&types, ty, packing, row_major);
            (size, alignment, stride)
        };
        assert_eq!(extent(floats, Packing::Std140, false), (48, 16, 16));
        assert_eq!(extent(floats, Packing::Std430, false), (12, 4, 4));
        assert_eq!(extent(matrix, Packing::Std430, false), (32, 16, 16));
        assert_eq!(extent(matrix, Packing::Std430, true), (24, 8, 8));
        assert_eq!(extent(matrix, Packing::Scalar, false), (24, 4, 12));
    }
}
