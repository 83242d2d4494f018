//! The room that inputs and outputs take: locations, and bytes of transform feedback.

use foldhash::HashMap;

use crate::language::{Dialect, Stage};
use crate::tree::{Modes, Tree, VariableId};
use crate::types::{Flags, Qualifiers, Scalar, Storage, StructId, Type, TypeId, Types};

/// Whether such an input or output has an outer array with an element for each vertex.
pub fn is_per_vertex(qualifiers: Qualifiers, stage: Stage) -> bool {
    let (input, output) =
        (qualifiers.storage == Storage::Input, qualifiers.storage == Storage::Output);
    match stage {
        Stage::Geometry => input,
        Stage::TessControl => (input || output) && !qualifiers.has(Flags::PATCH),
        Stage::TessEvaluation => input && !qualifiers.has(Flags::PATCH),
        Stage::Fragment => input && qualifiers.has(Flags::PER_VERTEX_NV | Flags::PER_VERTEX_EXT),
        Stage::Mesh => output && !qualifiers.has(Flags::PER_TASK),
        _ => false,
    }
}

/// How many locations an input or output takes, saturating. `ty` has no per-vertex dimension.
pub fn location_count(types: &Types, ty: TypeId, qualifiers: Qualifiers, dialect: Dialect) -> u32 {
    let is_attribute = !dialect.is_vulkan()
        && dialect.stage == Stage::Vertex
        && qualifiers.storage == Storage::Input;
    let mut counter = LocationCounter { types, is_attribute, structs: HashMap::default() };
    counter.count(without_views(types, ty, qualifiers))
}

fn without_views(types: &Types, ty: TypeId, qualifiers: Qualifiers) -> TypeId {
    match types[ty] {
        Type::Array(element, _) if qualifiers.has(Flags::PER_VIEW) => element,
        _ => ty,
    }
}

struct LocationCounter<'a> {
    types: &'a Types,
    /// In OpenGL, a vertex attribute takes one location, however wide it is.
    is_attribute: bool,
    structs: HashMap<StructId, u32>,
}

impl LocationCounter<'_> {
    fn count(&mut self, ty: TypeId) -> u32 {
        let types = self.types;
        match types[ty] {
            Type::Vector(scalar, length) => self.vector(scalar, length),
            Type::Matrix { scalar, columns, rows } => {
                u32::from(columns) * self.vector(scalar, rows)
            }
            Type::Array(element, size) => {
                self.count(element).saturating_mul(types.length(size).unwrap_or(1))
            }
            Type::Struct(id) => {
                if let Some(&known) = self.structs.get(&id) {
                    return known;
                }
                let members = types[id].members.iter();
                let counts =
                    members.map(|it| self.count(without_views(types, it.ty, it.qualifiers)));
                let count = counts.fold(0, u32::saturating_add);
                self.structs.insert(id, count);
                count
            }
            _ => 1,
        }
    }

    fn vector(&self, scalar: Scalar, length: u8) -> u32 {
        1 + u32::from(scalar.bits() == 64 && length > 2 && !self.is_attribute)
    }
}

/// The room that an output takes in a transform feedback buffer.
#[derive(Debug, Clone, Copy)]
pub struct FeedbackExtent {
    /// Its bytes, saturating.
    pub size: u32,
    /// The bytes of its widest component.
    pub alignment: u32,
}

/// The room that a value of `ty` takes in a transform feedback buffer.
pub fn feedback_extent(types: &Types, ty: TypeId) -> FeedbackExtent {
    // Feedback packs as `scalar` does, but pads the end of a structure.
    let extent = super::Extents::default().of(types, ty, crate::types::Packing::Scalar, false);
    FeedbackExtent { size: extent.align(extent.size), alignment: extent.alignment }
}

/// The length that the layout of the stage gives a per-vertex array, if that layout is known.
pub fn per_vertex_length(
    tree: &Tree,
    variable: VariableId,
    stage: Stage,
    modes: &Modes,
) -> Option<u32> {
    let variable = &tree[variable];
    let length = match (stage, &tree[variable.name]) {
        (Stage::Geometry, _) => modes.input_primitive?.vertices(),
        (Stage::Fragment, _) => 3,
        (Stage::Mesh, "gl_PrimitiveIndicesNV") => {
            modes.primitives?.saturating_mul(modes.output_primitive?.vertices())
        }
        (Stage::Mesh, name) if name.starts_with("gl_Primitive") => modes.primitives?,
        (Stage::Mesh, _) if variable.qualifiers.has(Flags::PER_PRIMITIVE) => modes.primitives?,
        _ => modes.vertices?,
    };
    (length != 0).then_some(length)
}
