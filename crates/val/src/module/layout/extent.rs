//! The sizes and alignments of explicitly laid out types.

use std::ops::Range;

use spirula_base::IndexVec;
use spirula_grammar::{AddressingModel, Capability, Decoration, Op};

use crate::check::{Context, Shapes, Type};
use crate::facts::TypeId;
use crate::module::{Decorated, Marks, Survey};

/// In bytes. What specialization or the run decides has the size 0.
#[derive(Debug, Clone, Copy)]
pub struct Extent {
    pub size: u64,
    /// The size as spirv-val counts it: in 32 bits, and without a matrix at the end of a struct. An
    /// overlap that only `size` shows is a warning.
    pub lenient_size: u32,
    pub scalar_alignment: u32,
    pub base_alignment: u32,
}

impl Extent {
    fn scalar(bytes: u32) -> Self {
        Self {
            size: bytes.into(),
            lenient_size: bytes,
            scalar_alignment: bytes.max(1),
            base_alignment: bytes.max(1),
        }
    }

    /// With this many bytes before it.
    fn after(self, bytes: u64) -> Self {
        let lenient_size = self.lenient_size.wrapping_add(bytes as u32);
        Self { size: self.size.saturating_add(bytes), lenient_size, ..self }
    }

    fn emptied(self) -> Self {
        Self { size: 0, lenient_size: 0, ..self }
    }

    fn vector(component: Type, count: u32) -> Self {
        let scalar = Self::scalar(component.width() / 8);
        Self {
            size: scalar.size * u64::from(count),
            lenient_size: scalar.lenient_size.wrapping_mul(count),
            base_alignment: scalar.base_alignment
                * if count == 0 { 1 } else { count.min(4).next_power_of_two() },
            ..scalar
        }
    }
}

/// How the matrices of a member lie.
#[derive(Debug, Clone, Copy, Default)]
pub struct Matrices {
    pub stride: u32,
    pub is_row_major: bool,
}

#[derive(Clone, Copy)]
pub struct Member<'c> {
    pub index: u32,
    pub ty: Type<'c>,
    /// `None` without an `Offset`.
    pub offset: Option<u32>,
    /// Whether an id gives its offset.
    pub has_offset_id: bool,
    pub matrices: Matrices,
    pub extent: Extent,
}

/// A member that lacks a decoration.
#[derive(Clone, Copy)]
pub struct Gap<'c> {
    pub owner: Type<'c>,
    pub member: u32,
    pub needs: &'static str,
}

#[derive(Clone)]
pub struct Struct<'c> {
    pub extent: Extent,
    /// Its part of [`Extents::members`], in order of offset.
    pub members: Range<usize>,
    /// The first thing that it, or a struct in it, lacks for an explicit layout.
    pub gap: Option<Gap<'c>>,
}

/// The structs that have been measured.
#[derive(Default)]
pub struct Extents<'c> {
    /// For each type, its position in `structs` plus 1, or 0.
    places: IndexVec<TypeId, u32>,
    structs: Vec<Struct<'c>>,
    pub members: Vec<Member<'c>>,
}

impl<'c> Extents<'c> {
    pub fn of(&mut self, survey: &Survey<'c>, ty: Type<'c>, matrices: Matrices) -> Extent {
        // Once the run has ended, no more is said about layouts.
        if survey.cx.spend(1 + survey.on(ty).own.list.len()).is_err() {
            return Extent::scalar(0);
        }
        let count = ty.count().unwrap_or(0);
        match (ty.op(), ty.element()) {
            (Op::TypeStruct, _) => self.of_struct(survey, ty).extent,
            (Op::TypeArray | Op::TypeRuntimeArray, Some(element)) => {
                let element = self.of(survey, element, matrices);
                let stride = survey.on(ty).own.value(Decoration::ArrayStride).unwrap_or(0);
                match ty.count() {
                    Some(count) => element.after(u64::from(count - 1) * u64::from(stride)),
                    None => element.emptied(),
                }
            }
            (Op::TypeMatrix, Some(column)) => {
                let (rows, stride) = (column.count().unwrap_or(1), u64::from(matrices.stride));
                if matrices.is_row_major {
                    Extent::vector(ty, count).after(u64::from(rows - 1) * stride)
                } else {
                    Extent::vector(ty, rows).emptied().after(u64::from(count) * stride)
                }
            }
            _ if ty.shape() == Shapes::VECTOR => Extent::vector(ty, count),
            (Op::TypeInt | Op::TypeFloat, _) => Extent::scalar(ty.width() / 8),
            _ => Extent::scalar(size_of_handle(survey.cx, ty)),
        }
    }

    pub fn of_struct(&mut self, survey: &Survey<'c>, ty: Type<'c>) -> &Struct<'c> {
        if self.places.is_empty() {
            self.places.reset(survey.cx.types.count(), 0);
        }
        if self.places[ty.index()] == 0 {
            let measured = self.measure(survey, ty);
            self.structs.push(measured);
            self.places[ty.index()] = self.structs.len() as u32;
        }
        &self.structs[self.places[ty.index()] as usize - 1]
    }

    fn measure(&mut self, survey: &Survey<'c>, ty: Type<'c>) -> Struct<'c> {
        // Inner structs come first, so that this one's members lie side by side.
        let mut gap = None;
        for inner in ty.members().map(Type::without_arrays).filter(|it| it.op() == Op::TypeStruct) {
            gap = gap.or(self.of_struct(survey, inner).gap);
        }
        let (start, mut whole) = (self.members.len(), Extent::scalar(0));
        let mut own_gap = None;
        self.members.reserve(ty.members().len());
        for (index, member, decorations) in survey.members(ty) {
            let matrices = Matrices {
                stride: decorations.value(Decoration::MatrixStride).unwrap_or(0),
                is_row_major: decorations.has(Decoration::RowMajor),
            };
            let offset = decorations.value(Decoration::Offset).filter(|&offset| offset != u32::MAX);
            let has_offset_id = decorations.has(Decoration::OffsetIdEXT);
            let extent = self.of(survey, member, matrices);
            whole = Extent {
                scalar_alignment: whole.scalar_alignment.max(extent.scalar_alignment),
                base_alignment: whole.base_alignment.max(extent.base_alignment),
                ..extent.after(offset.unwrap_or(0).into())
            };
            let needs = match offset {
                None if !has_offset_id => Some("an `Offset`"),
                _ => missing_stride(survey, member, decorations),
            };
            own_gap = own_gap.or(needs.map(|needs| Gap { owner: ty, member: index, needs }));
            self.members.push(Member {
                index,
                ty: member,
                offset,
                has_offset_id,
                matrices,
                extent,
            });
        }
        if let Some(last) =
            self.members[start..].last().copied().filter(|it| it.matrices.stride != 0)
        {
            let without_matrices = self.of(survey, last.ty, Matrices::default());
            whole.lenient_size =
                without_matrices.after(last.offset.unwrap_or(0).into()).lenient_size;
        }
        self.members[start..].sort_by_key(|member| member.offset);
        Struct { extent: whole, members: start..self.members.len(), gap: own_gap.or(gap) }
    }
}

fn missing_stride(survey: &Survey, ty: Type, decorations: Decorated) -> Option<&'static str> {
    const ORDERS: Marks = Marks::of(&[Decoration::RowMajor, Decoration::ColMajor]);
    if ty.op() == Op::TypeArray && !survey.on(ty).own.marks.any(Marks::ARRAY_STRIDES) {
        return Some("an `ArrayStride` on its type");
    }
    match ty.without_arrays().op() {
        Op::TypeMatrix if !decorations.has(Decoration::MatrixStride) => Some("a `MatrixStride`"),
        Op::TypeMatrix if !decorations.marks.any(ORDERS) => Some("`RowMajor` or `ColMajor`"),
        _ => None,
    }
}

/// The size of a pointer or of a bindless handle. Only the device knows those of other types.
fn size_of_handle(cx: &Context, ty: Type) -> u32 {
    match (ty.op(), cx.features.addressing_model) {
        (_, AddressingModel::Physical32) if ty.is_pointer() => 4,
        _ if ty.is_pointer() => 8,
        (Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage, _)
            if cx.has(Capability::BindlessTextureNV) =>
        {
            cx.features.handle_width / 8
        }
        _ => 0,
    }
}
