//! The forms that one GLSL type takes in SPIR-V.

use std::hash::{Hash, Hasher};

use spirula_glsl::types::{
    Contents, Flags, ImageFormat, MatrixOrder, Member, Packing, Qualifiers, StructId, TypeId,
};

use crate::generator::Generator;

/// What a SPIR-V type takes from qualifiers. The default is the plain form, that of all values.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Form {
    /// The explicit layout.
    pub packing: Option<Packing>,
    pub row_major: bool,
    pub format: Option<ImageFormat>,
    /// Whether a texture holds depths.
    pub is_depth: bool,
    /// Whether the members of a structure are `Invariant`.
    pub is_invariant: bool,
    /// For a parameter: whether it points into a descriptor heap.
    pub is_untyped: bool,
}

/// One write, where the derived hash would make eight.
impl Hash for Form {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { packing, row_major, format, is_depth, is_invariant, is_untyped } = *self;
        let packing = packing.map_or(u8::MAX, |it| it as u8);
        let format = format.map_or(0, ImageFormat::spirv_number) as u8;
        let [a, b, c, d] = [row_major, is_depth, is_invariant, is_untyped].map(u8::from);
        state.write_u64(u64::from_ne_bytes([packing, format, a, b, c, d, 0, 0]));
    }
}

impl Generator<'_> {
    /// `form`, without what makes no difference to `ty`.
    #[inline]
    pub fn relevant(&self, ty: TypeId, form: Form) -> Form {
        let contains = |contents| self.types.contains(ty, contents);
        let is_aggregate = contains(Contents::ARRAY | Contents::STRUCT);
        let packing = form.packing.filter(|_| is_aggregate || contains(Contents::BOOL));
        let row_major =
            form.row_major && packing.is_some() && is_aggregate && contains(Contents::MATRIX);
        let format = form.format.filter(|_| contains(Contents::SAMPLER));
        let is_invariant = form.is_invariant && contains(Contents::STRUCT);
        Form { packing, row_major, format, is_invariant, is_untyped: false, ..form }
    }

    /// The form of a variable or a block with these qualifiers.
    pub fn form_of(&self, ty: TypeId, qualifiers: Qualifiers) -> Form {
        let block = self.types.as_struct(self.types.innermost(ty)).and_then(|it| it.block);
        let form = match block {
            Some(_) => self.block_form(qualifiers),
            None => Form { format: self.types[qualifiers.layout].format, ..Form::default() },
        };
        Form { is_invariant: qualifiers.has(Flags::INVARIANT), ..form }
    }

    fn block_form(&self, qualifiers: Qualifiers) -> Form {
        let layout = &self.types[qualifiers.layout];
        let is_explicit = |packing: &Packing| !matches!(packing, Packing::Shared | Packing::Packed);
        Form {
            packing: layout.packing.filter(is_explicit),
            row_major: layout.matrix == Some(MatrixOrder::RowMajor),
            ..Form::default()
        }
    }

    /// The form of the block that a reference refers to.
    pub fn referent_form(&self, block: StructId) -> Form {
        self.types[block].block.map(|qualifiers| self.block_form(qualifiers)).unwrap_or_default()
    }

    /// The form of a member of a structure that has the form `outer`.
    pub fn member_form(&self, member: &Member, outer: Form) -> Form {
        let layout = &self.types[member.qualifiers.layout];
        let row_major = layout.matrix.map_or(outer.row_major, |it| it == MatrixOrder::RowMajor);
        let is_invariant = outer.is_invariant || member.qualifiers.has(Flags::INVARIANT);
        Form { row_major, format: layout.format, is_invariant, ..outer }
    }
}
