//! The spelling of types.

use super::writer::Writer;
use crate::dialect::{Enumeration, OWN_PREFIX};
use crate::ir::{DYNAMIC, Image, Member, Shaped, Sign, StructBody, Type, TypeDecoration, TypeId};

impl Writer<'_> {
    pub fn types(&mut self, types: impl IntoIterator<Item = TypeId>) -> &mut Self {
        self.commas(types, Self::ty)
    }

    /// `(inputs) -> results`
    pub fn function_type(
        &mut self,
        inputs: impl IntoIterator<Item = TypeId>,
        results: &[TypeId],
    ) -> &mut Self {
        self.text("(").types(inputs).text(") -> ");
        match *results {
            [only] if self.ir.signature(only).is_none() => self.ty(only),
            _ => self.text("(").types(results.iter().copied()).text(")"),
        }
    }

    pub(super) fn spell_type(&mut self, ty: TypeId) -> &mut Self {
        let ir = self.ir;
        match ir[ty] {
            Type::Integer { width, sign: Sign::Signless } => self.text("i").number(width),
            Type::Integer { width, sign: Sign::Signed } => self.text("si").number(width),
            Type::Integer { width, sign: Sign::Unsigned } => self.text("ui").number(width),
            Type::Float(format) => self.text(format.name()),
            Type::Index => self.text("index"),
            Type::None => self.text("none"),
            Type::Foreign(spelling) => self.verbatim(spelling),
            Type::Vector { element, length } => {
                self.text("vector<").number(length).text("x").ty(element).text(">")
            }
            Type::Shaped { kind, ref shape, element } => {
                self.shape(kind, shape.as_deref()).ty(element).text(">")
            }
            Type::Function { ref inputs, ref results } => {
                self.function_type(inputs.iter().copied(), results)
            }
            Type::Pointer { pointee, storage } => self
                .text("!spirv.ptr<")
                .ty(pointee)
                .next(Enumeration::StorageClass, storage)
                .text(">"),
            Type::Array { element, length, stride } => {
                self.text("!spirv.array<").number(length).text(" x ").ty(element).stride(stride)
            }
            Type::RuntimeArray { element, stride } => {
                self.text("!spirv.rtarray<").ty(element).stride(stride)
            }
            Type::Matrix { column, columns } => {
                self.text("!spirv.matrix<").number(columns).text(" x ").ty(column).text(">")
            }
            Type::CooperativeMatrix { element, rows, columns, scope, usage } => {
                self.text("!spirv.coopmatrix<").number(rows).text("x").number(columns).text("x");
                self.ty(element).next(Enumeration::Scope, scope);
                self.next(Enumeration::MatrixUse, usage).text(">")
            }
            Type::Image(image) => self.image(image),
            Type::SampledImage(image) => self.text("!spirv.sampled_image<").ty(image).text(">"),
            Type::Struct(ref body) => self.text("!spirv.struct<").struct_body(body).text(">"),
            Type::NamedStruct(name) => {
                self.text("!spirv.struct<").text(ir.names.text(name));
                if let Some(body) =
                    ir.struct_body(ty).filter(|_| !self.open_structs.contains(&name))
                {
                    self.open_structs.push(name);
                    self.text(", ").struct_body(body).open_structs.pop();
                }
                self.text(">")
            }
            Type::Own { op, ref operands, decorations } => {
                self.formatted(format_args!("!{OWN_PREFIX}{op}"));
                if operands.is_empty() && decorations.is_none() {
                    return self;
                }
                self.text("<").array(operands);
                if let Some(decorations) = decorations {
                    self.text(", ").attribute(decorations);
                }
                self.text(">")
            }
        }
    }

    fn next(&mut self, enumeration: Enumeration, value: impl Into<u32>) -> &mut Self {
        self.text(", ").enumerant(enumeration, value)
    }

    fn shape(&mut self, kind: Shaped, shape: Option<&[u64]>) -> &mut Self {
        self.text(match kind {
            Shaped::Vector => "vector<",
            Shaped::Tensor => "tensor<",
            Shaped::ArmTensor => "!spirv.arm.tensor<",
        });
        let Some(shape) = shape else { return self.text("*x") };
        for &size in shape {
            if size == DYNAMIC { self.text("?") } else { self.number(size) }.text("x");
        }
        self
    }

    fn stride(&mut self, stride: u32) -> &mut Self {
        if stride != 0 {
            self.text(", stride=").number(stride);
        }
        self.text(">")
    }

    fn image(&mut self, image: Image) -> &mut Self {
        self.text("!spirv.image<")
            .ty(image.element)
            .next(Enumeration::Dim, image.dim)
            .next(Enumeration::ImageDepth, image.depth)
            .next(Enumeration::ImageArrayed, image.arrayed)
            .next(Enumeration::ImageSampling, image.multisampled)
            .next(Enumeration::ImageSamplerUse, image.sampled)
            .next(Enumeration::ImageFormat, image.format)
            .text(">")
    }

    fn struct_body(&mut self, body: &StructBody) -> &mut Self {
        self.text("(").commas(&body.members, Self::member).text(")");
        for decoration in &body.decorations {
            self.text(", ").type_decoration(decoration);
        }
        self
    }

    fn member(&mut self, member: &Member) -> &mut Self {
        self.ty(member.ty);
        match (member.offset, member.decorations.is_empty()) {
            (None, true) => return self,
            (None, false) => self.text(" ["),
            (Some(offset), true) => self.text(" [").number(offset),
            (Some(offset), false) => self.text(" [").number(offset).text(", "),
        };
        self.commas(&member.decorations, Self::type_decoration).text("]")
    }

    fn type_decoration(&mut self, &(decoration, value): &TypeDecoration) -> &mut Self {
        self.enumerant(Enumeration::Decoration, decoration);
        match value {
            Some(value) => self.text("=").item(value),
            None => self,
        }
    }
}
