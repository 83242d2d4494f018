//! The layout qualifiers of variables, blocks and members.

use spirula_base::index_type;

use super::{Scalar, Size};
use crate::tree::SpirvDecorationsId;

index_type! {
    /// An interned [`Layout`].
    pub struct LayoutId;
}

impl LayoutId {
    /// The layout that says nothing.
    pub const NONE: Self = Self::new(0);
}

/// What `layout(...)` says about an object, with what it inherits.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Layout {
    /// `location =`
    pub location: Option<u32>,
    /// `component =`
    pub component: Option<u32>,
    /// `index =`
    pub index: Option<u32>,
    /// `set =`
    pub set: Option<u32>,
    /// `binding =`
    pub binding: Option<u32>,
    /// `offset =`
    pub offset: Option<u32>,
    /// `align =`
    pub align: Option<u32>,
    /// `xfb_buffer =`
    pub xfb_buffer: Option<u32>,
    /// `xfb_offset =`
    pub xfb_offset: Option<u32>,
    /// `xfb_stride =`
    pub xfb_stride: Option<u32>,
    /// `stream =`
    pub stream: Option<u32>,
    /// `input_attachment_index =`
    pub input_attachment_index: Option<u32>,
    /// `constant_id =`
    pub constant_id: Option<u32>,
    /// `buffer_reference_align =`
    pub buffer_reference_align: Option<u32>,
    /// `bank =`
    pub bank: Option<u32>,
    /// `member_offset =`
    pub member_offset: Option<u32>,
    /// `descriptor_stride =`
    pub descriptor_stride: Option<u32>,
    /// `descriptor_size =`
    pub descriptor_size: Option<u32>,
    /// `heap_offset =`
    pub heap_offset: Option<Size>,
    /// `secondary_view_offset =`
    pub secondary_view_offset: Option<i32>,
    /// `row_major` or `column_major`
    pub matrix: Option<MatrixOrder>,
    /// `std140` and its kin.
    pub packing: Option<Packing>,
    /// The format of an image.
    pub format: Option<ImageFormat>,
    /// The qualifiers without a value.
    pub flags: LayoutFlags,
    /// The number in `spirv_storage_class(...)`.
    pub spirv_storage_class: Option<u32>,
    /// The `spirv_decorate` qualifiers.
    pub spirv_decorations: Option<SpirvDecorationsId>,
}

bitflags::bitflags! {
    /// The layout qualifiers that are either there or not.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
    pub struct LayoutFlags: u32 {
        /// `push_constant`
        const PUSH_CONSTANT = 1 << 0;
        /// `buffer_reference`
        const BUFFER_REFERENCE = 1 << 1;
        /// `shaderRecordEXT`
        const SHADER_RECORD = 1 << 2;
        /// `hitObjectShaderRecordNV`
        const HIT_OBJECT_SHADER_RECORD = 1 << 3;
        /// `passthrough`
        const PASSTHROUGH = 1 << 4;
        /// `viewport_relative`
        const VIEWPORT_RELATIVE = 1 << 5;
        /// `bindless_sampler`
        const BINDLESS_SAMPLER = 1 << 6;
        /// `bindless_image`
        const BINDLESS_IMAGE = 1 << 7;
        /// `descriptor_heap`
        const DESCRIPTOR_HEAP = 1 << 8;
        /// `buffer_type`
        const BUFFER_TYPE = 1 << 9;
        /// `tile_attachmentQCOM`
        const TILE_ATTACHMENT = 1 << 10;
        /// The format was given as a size, such as `size1x32`, and awaits the image's type.
        const SIZE_FORMAT = 1 << 11;
    }
}

/// How a matrix lies in memory.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum MatrixOrder {
    /// `column_major`
    ColumnMajor,
    /// `row_major`
    RowMajor,
}

impl MatrixOrder {
    /// The layout qualifier.
    pub const fn name(self) -> &'static str {
        match self {
            Self::ColumnMajor => "column_major",
            Self::RowMajor => "row_major",
        }
    }
}

/// The rules that give a block's members their offsets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Packing {
    /// `shared`
    Shared,
    /// `packed`
    Packed,
    /// `std140`
    Std140,
    /// `std430`
    Std430,
    /// `scalar`
    Scalar,
}

impl Packing {
    /// The layout qualifier.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Shared => "shared",
            Self::Packed => "packed",
            Self::Std140 => "std140",
            Self::Std430 => "std430",
            Self::Scalar => "scalar",
        }
    }
}

/// The format of an image's texels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ImageFormat(u8);

impl ImageFormat {
    /// The layout qualifiers, in the order of SPIR-V's `ImageFormat` from 1 on.
    const NAMES: &str = "rgba32f rgba16f r32f rgba8 rgba8_snorm rg32f rg16f r11f_g11f_b10f r16f \
        rgba16 rgb10_a2 rg16 rg8 r16 r8 rgba16_snorm rg16_snorm rg8_snorm \
        r16_snorm r8_snorm rgba32i rgba16i rgba8i r32i rg32i rg16i rg8i \
        r16i r8i rgba32ui rgba16ui rgba8ui r32ui rgb10_a2ui rg32ui rg16ui \
        rg8ui r16ui r8ui r64ui r64i";

    /// The format with this layout qualifier.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::NAMES.split(' ').position(|known| known == name).map(|index| Self(index as u8))
    }

    /// The layout qualifier.
    pub fn name(self) -> &'static str {
        Self::NAMES.split(' ').nth(self.0.into()).unwrap_or_default()
    }

    /// The value of SPIR-V's `ImageFormat`.
    pub fn spirv_number(self) -> u32 {
        u32::from(self.0) + 1
    }

    /// The type of the components that a shader reads from such an image.
    pub fn scalar(self) -> Scalar {
        match self.name() {
            "r64ui" => Scalar::Uint64,
            "r64i" => Scalar::Int64,
            name if name.ends_with("ui") => Scalar::Uint,
            name if name.ends_with('i') => Scalar::Int,
            _ => Scalar::Float,
        }
    }
}
