//! How the dump words types and qualifiers, and the names of functions.

use std::fmt::Write;

use super::Dumper;
use crate::builtins::BuiltinFunction;
use crate::tree::{FunctionId, NodeId, NodeKind, Tree};
use crate::types::{
    Dimension, Flags, Layout, LayoutFlags, MatrixOrder, Packing, Precision, Qualifiers, Sampler,
    SamplerKind, Scalar, Size, Storage, Type, TypeId,
};

/// From this many bytes on, the text of a type leaves out members. Nesting can double it per level.
const LONGEST_TEXT: usize = 1 << 16;

const FLAG_WORDS: &str = "invariant noContraction centroid smooth flat noperspective \
    __explicitInterpAMD pervertexNV pervertexEXT perprimitiveNV perviewNV taskNV patch sample \
    coherent devicecoherent queuefamilycoherent workgroupcoherent subgroupcoherent \
    shadercallcoherent nonprivate volatile nontemporal restrict readonly writeonly \
    specialization-constant nonuniform null-init spirv_by_reference spirv_literal";

impl Dumper<'_> {
    pub(super) fn type_text(&self, ty: TypeId, qualifiers: Qualifiers) -> String {
        let mut text = String::new();
        self.write_type(&mut text, ty, qualifiers, self.tree.types[qualifiers.layout]);
        text
    }

    pub(super) fn node_type_text(&self, id: NodeId) -> String {
        let node = &self.tree[id];
        let mut text = String::new();
        let mut qualifiers = node.qualifiers;
        if let NodeKind::Builtin(BuiltinFunction::fma, ..) = node.kind {
            // glslang does not spread `precise` to it.
            qualifiers.flags -= Flags::PRECISE;
        }
        self.write_type(&mut text, node.ty, qualifiers, self.node_layout(id).0);
        text
    }

    /// The layout that is shown for a node, and the packing of the block that it lies in.
    fn node_layout(&self, id: NodeId) -> (Layout, Option<Packing>) {
        let (types, node) = (&self.tree.types, &self.tree[id]);
        let own = types[node.qualifiers.layout];
        match node.kind {
            NodeKind::Index(base, _)
                if node.qualifiers.layout == self.tree[base].qualifiers.layout =>
            {
                self.node_layout(base)
            }
            NodeKind::Member(base, _) if self.is_gathered(self.tree[base].ty) => (own, None),
            NodeKind::Member(base, _) => {
                let (outer, packing) = self.node_layout(base);
                (self.member_layout(node.ty, own, outer.matrix, packing), own.packing.or(packing))
            }
            _ => (own, None),
        }
    }

    /// Whether `ty` is a block that the relaxed rules have made up. Its members show no layout.
    fn is_gathered(&self, ty: TypeId) -> bool {
        self.unit.gathered_blocks.iter().any(|&block| self.tree[block].ty == ty)
    }

    /// The layout of a member, with what a structure in a block inherits from the block's member.
    fn member_layout(
        &self,
        ty: TypeId,
        mut layout: Layout,
        matrix: Option<MatrixOrder>,
        packing: Option<Packing>,
    ) -> Layout {
        let types = &self.tree.types;
        let element = types.innermost(ty);
        if element.is_matrix() || types.as_struct(element).is_some() {
            layout.matrix = layout.matrix.or(matrix);
        }
        if ty.vector_length().is_none()
            && !matches!(packing, Some(Packing::Shared | Packing::Packed))
        {
            layout.packing = layout.packing.or(packing);
        }
        // Only a bindless handle can be in a block.
        if let Some(sampler) = types.sampler(ty).filter(|_| layout.packing.is_some()) {
            let is_image = sampler.kind == SamplerKind::Image;
            layout.flags |=
                if is_image { LayoutFlags::BINDLESS_IMAGE } else { LayoutFlags::BINDLESS_SAMPLER };
        }
        layout
    }

    fn write_type(&self, text: &mut String, ty: TypeId, qualifiers: Qualifiers, layout: Layout) {
        let types = &self.tree.types;
        write_layout(text, &layout);
        // The words are in the order of the bits.
        for (bit, word) in FLAG_WORDS.split(' ').enumerate() {
            if qualifiers.has(Flags::from_bits_retain(1 << bit)) {
                _ = write!(text, " {word}");
            }
        }
        let special = qualifiers
            .builtin
            .and_then(|it| it.tree_storage(qualifiers.storage, self.unit.dialect.stage));
        let special = special.filter(|_| qualifiers.storage != Storage::Temporary);
        _ = write!(text, " {}", special.unwrap_or(storage_word(qualifiers.storage)));
        for (index, size) in types.sizes(ty).enumerate() {
            _ = match (types.length(size), size) {
                (None, Size::Implicit(slot)) if index == 0 && types[slot].variably_indexed => {
                    write!(text, " runtime-sized array of")
                }
                (None, Size::Implicit(slot)) if index == 0 => {
                    write!(text, " unsized {}-element array of", types[slot].implied.max(1))
                }
                (Some(length), _) => write!(text, " {length}-element array of"),
                (None, _) => write!(text, " unsized-element array of"),
            };
        }
        if qualifiers.precision != Precision::None {
            _ = write!(text, " {}", qualifiers.precision.name());
        }
        let element = types.innermost(ty);
        _ = write!(text, " {}", self.element_text(element));
        if let Some(builtin) =
            qualifiers.builtin.map(|it| it.tree_label()).filter(|it| !it.is_empty())
        {
            _ = write!(text, " {builtin}");
        }
        if let Some(definition) = types.as_struct(element) {
            text.push('{');
            for (index, member) in definition.members.iter().filter(|it| !it.hidden).enumerate() {
                if text.len() > LONGEST_TEXT
                    && types.as_struct(types.innermost(member.ty)).is_some()
                {
                    continue;
                }
                text.push_str(if index > 0 { ", " } else { "" });
                let own = types[member.qualifiers.layout];
                let inherits = !self.is_gathered(ty);
                let shown = if inherits {
                    self.member_layout(member.ty, own, layout.matrix, layout.packing)
                } else {
                    own
                };
                self.write_type(text, member.ty, member.qualifiers, shown);
                _ = write!(text, " {}", &self.tree[member.name]);
            }
            text.push('}');
        }
    }

    fn element_text(&self, ty: TypeId) -> String {
        let types = &self.tree.types;
        let generic = |keyword: &str, sizes: &[Size]| {
            let sizes: Vec<_> =
                sizes.iter().map(|&it| types.length(it).unwrap_or(0).to_string()).collect();
            let scalar = types.scalar(ty).map_or("spirv_type", Scalar::name);
            format!("{keyword}<{}> {scalar}", sizes.join(", "))
        };
        match types[ty] {
            Type::Vector(scalar, length) => {
                format!("{length}-component vector of {}", scalar.name())
            }
            Type::Matrix { scalar, columns, rows } => {
                format!("{columns}X{rows} matrix of {}", scalar.name())
            }
            Type::Struct(id) if types[id].block.is_some() => "block".into(),
            Type::Struct(_) => "structure".into(),
            Type::Reference(_) => "reference".into(),
            Type::AccelerationStructure => "accelerationStructureNV".into(),
            Type::Sampler(sampler) if sampler.kind == SamplerKind::Sampler => "sampler".into(),
            Type::CooperativeMatrix(_, sizes) | Type::CooperativeMatrixNv(_, sizes) => {
                generic("coopmat", &types[sizes])
            }
            Type::CooperativeVector(_, size) => generic("coopvecNV", &[size]),
            Type::LongVector(_, size) => generic("vector", &[size]),
            Type::Spirv(_) => "spirv_type".into(),
            _ => self.tree.spell(ty),
        }
    }
}

fn storage_word(storage: Storage) -> &'static str {
    match storage {
        Storage::ReadOnly => "const (read only)",
        Storage::RayPayload => "rayPayloadNV",
        Storage::RayPayloadIn => "rayPayloadInNV",
        Storage::HitAttribute => "hitAttributeNV",
        Storage::CallableData => "callableDataNV",
        Storage::CallableDataIn => "callableDataInNV",
        _ => storage.name(),
    }
}

fn write_layout(text: &mut String, layout: &Layout) {
    if *layout == Layout::default() {
        return;
    }
    let number = |name: &str, value: Option<u32>| value.map(|value| format!(" {name}={value}"));
    let word = |word: Option<&str>| word.map(|word| format!(" {word}"));
    let flag = |flag, name| word(layout.flags.contains(flag).then_some(name));
    // An item that is not marked `true` is shown only beside one that is.
    let items = [
        (true, number("location", layout.location)),
        (true, number("component", layout.component.filter(|_| layout.location.is_some()))),
        (true, number("index", layout.index.filter(|_| layout.location.is_some()))),
        (true, number("set", layout.set)),
        (true, number("binding", layout.binding)),
        (true, number("stream", layout.stream)),
        (true, word(layout.matrix.map(|it| it.name()))),
        (true, word(layout.packing.map(|it| it.name()))),
        (true, number("offset", layout.offset)),
        (true, number("align", layout.align)),
        (true, word(layout.format.map(|it| it.name()))),
        (true, number("xfb_buffer", layout.xfb_buffer.filter(|_| layout.xfb_offset.is_some()))),
        (true, number("xfb_offset", layout.xfb_offset)),
        (true, number("xfb_stride", layout.xfb_stride)),
        (false, number("input_attachment_index", layout.input_attachment_index)),
        (false, number("constant_id", layout.constant_id)),
        (true, flag(LayoutFlags::PUSH_CONSTANT, "push_constant")),
        (true, flag(LayoutFlags::BUFFER_REFERENCE, "buffer_reference")),
        (false, number("buffer_reference_align", layout.buffer_reference_align)),
        (false, flag(LayoutFlags::PASSTHROUGH, "passthrough")),
        (false, flag(LayoutFlags::VIEWPORT_RELATIVE, "layoutViewportRelative")),
        (true, flag(LayoutFlags::SHADER_RECORD, "shaderRecordNV")),
        (false, flag(LayoutFlags::BINDLESS_SAMPLER, "layoutBindlessSampler")),
        (false, flag(LayoutFlags::BINDLESS_IMAGE, "layoutBindlessImage")),
    ];
    if items.iter().any(|(leads, item)| *leads && item.is_some()) {
        text.push_str("layout(");
        text.extend(items.into_iter().filter_map(|(_, item)| item));
        text.push(')');
    }
}

/// A function's name with its parameter types, such as `shade(vf3;i1;`.
pub fn mangled_name(tree: &Tree, function: FunctionId) -> String {
    let mut text = format!("{}(", &tree[tree[function].name]);
    for parameter in &tree[function].parameters {
        mangle(&mut text, tree, parameter.ty);
        text.push(';');
    }
    text
}

fn mangle(text: &mut String, tree: &Tree, ty: TypeId) {
    let types = &tree.types;
    let letters = |scalar: Scalar| if scalar == Scalar::Float { "f" } else { scalar.prefix() };
    let element = types.innermost(ty);
    _ = match types[element] {
        Type::Vector(scalar, length) => write!(text, "v{}{length}", letters(scalar)),
        Type::Matrix { scalar, columns, rows } => {
            write!(text, "m{}{columns}{rows}", letters(scalar))
        }
        Type::Struct(id) => {
            let kind = if types[id].block.is_some() { "block" } else { "struct" };
            _ = write!(text, "{kind}-{}", &tree[types[id].name]);
            for member in &types[id].members {
                if text.len() < LONGEST_TEXT {
                    text.push('-');
                    mangle(text, tree, member.ty);
                }
            }
            write!(text, "1")
        }
        Type::Sampler(sampler) => write!(text, "{}1", mangle_sampler(sampler)),
        Type::AtomicUint => write!(text, "au1"),
        Type::AccelerationStructure => write!(text, "as1"),
        Type::RayQuery => write!(text, "rq1"),
        Type::HitObjectNv | Type::HitObjectExt => write!(text, "ho1"),
        Type::Spirv(_) => write!(text, "spv-t1"),
        _ => write!(text, "{}1", types.scalar(element).map_or("", letters)),
    };
    for size in types.sizes(ty) {
        _ = write!(text, "[{}]", types.length(size).unwrap_or(0));
    }
}

fn mangle_sampler(sampler: Sampler) -> String {
    let letter = |present: bool, letter: &'static str| if present { letter } else { "" };
    let kind = match sampler.kind {
        SamplerKind::Image | SamplerKind::Subpass | SamplerKind::Attachment => "I",
        SamplerKind::Sampler => "p",
        SamplerKind::Texture => "t",
        _ => "s",
    };
    let dimension = match (sampler.kind, sampler.dimension) {
        (SamplerKind::Sampler | SamplerKind::Attachment, _) => "",
        (SamplerKind::Subpass, _) => "P",
        (SamplerKind::External, _) => "E2",
        (SamplerKind::ExternalYuv, _) => "Y2",
        (_, Dimension::Rect) => "R2",
        (_, dimension) => &dimension.name()[..1],
    };
    let (layers, shadow) = (letter(sampler.arrayed, "A"), letter(sampler.shadow, "S"));
    [sampler.scalar.prefix(), kind, layers, shadow, dimension, letter(sampler.multisampled, "M")]
        .concat()
}
