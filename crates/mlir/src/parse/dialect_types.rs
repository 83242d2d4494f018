//! The types that start with `!`: aliases, the dialect's, and our own.

use spirula_base::Span;
use spirula_grammar::{Decoration, Dim, Op};

use super::{Parsed, Parser, Stop};
use crate::dialect::{Enumeration, OWN_PREFIX, is_type};
use crate::ir::{DYNAMIC, Image, Member, Shaped, StructBody, Type, TypeDecoration, TypeId};
use crate::rules;

const TYPE_NAMES: [&str; 9] = [
    "ptr",
    "array",
    "rtarray",
    "struct",
    "matrix",
    "image",
    "sampled_image",
    "coopmatrix",
    "arm.tensor",
];

impl Parser<'_> {
    pub fn dialect_type(&mut self) -> Parsed<TypeId> {
        let start = self.at;
        let name = self.marked_name(b'!', "a type")?;
        let span = self.span_from(start);
        let ty = if let Some(name) = name.strip_prefix("!spirv.") {
            self.spirv_type(name, span)?
        } else if name == "!spirv" && self.eat(b'<') {
            let name = self.word("the name of a type")?;
            let ty = self.spirv_type(name, span)?;
            self.expect(b'>')?;
            ty
        } else if let Some(op) = name[1..].strip_prefix(OWN_PREFIX).and_then(Op::from_name)
            && is_type(op)
        {
            self.own_spelling(span);
            self.own_type(op)?
        } else {
            return self.type_aliases.get(name).copied().ok_or_else(|| {
                let known: Vec<_> = self.type_aliases.keys().copied().collect();
                self.unknown(span, "type", name, known)
            });
        };
        Ok(self.ir.intern_type(ty))
    }

    /// `<[operands], {decorations}>`, where both parts are optional.
    fn own_type(&mut self, op: Op) -> Parsed<Type> {
        let (mut operands, mut decorations) = (Vec::new(), None);
        if self.eat(b'<') {
            self.expect(b'[')?;
            self.list(b']', |parser| parser.attribute().map(|item| operands.push(item)))?;
            if self.eat(b',') {
                let mut entries = Vec::new();
                self.dictionary(&mut entries)?;
                decorations = Some(self.ir.intern_dictionary(entries));
            }
            self.expect(b'>')?;
        }
        Ok(Type::Own { op, operands: operands.into(), decorations })
    }

    fn spirv_type(&mut self, name: &str, span: Span) -> Parsed<Type> {
        if name == "arm.tensor" {
            return self.arm_tensor_type(span);
        }
        if !TYPE_NAMES.contains(&name) {
            return Err(self.unknown(span, "SPIR-V type", name, TYPE_NAMES));
        }
        self.expect(b'<')?;
        let ty = match name {
            "ptr" => {
                let pointee = self.element_type()?;
                Type::Pointer { pointee, storage: self.next_enumerant(Enumeration::StorageClass)? }
            }
            "array" => {
                let [length] = self.sizes("one positive length, as in `4 x f32`")?;
                Type::Array { length, element: self.element_type()?, stride: self.stride()? }
            }
            "rtarray" => {
                Type::RuntimeArray { element: self.element_type()?, stride: self.stride()? }
            }
            "struct" => self.struct_type()?,
            "matrix" => self.matrix_type()?,
            "image" => self.image_type()?,
            "sampled_image" => self.sampled_image_type()?,
            _ => self.cooperative_matrix_type()?,
        };
        self.expect(b'>')?;
        Ok(ty)
    }

    /// Ends the operation unless the text from `start` on meets a demand.
    fn demand(&mut self, holds: bool, start: usize, demand: &str) -> Parsed {
        if holds { Ok(()) } else { Err(self.stop(self.span_from(start), rules::TYPE, demand)) }
    }

    fn next_enumerant<T: From<u32>>(&mut self, enumeration: Enumeration) -> Parsed<T> {
        self.expect(b',')?;
        self.enumerant(enumeration).map(T::from)
    }

    fn sizes<const COUNT: usize>(&mut self, what: &str) -> Parsed<[u32; COUNT]> {
        let start = self.at;
        let sizes = self.dimensions()?.into_iter().map(|size| u32::try_from(size).unwrap_or(0));
        let sizes = <[u32; COUNT]>::try_from(sizes.collect::<Vec<_>>()).unwrap_or([0; COUNT]);
        self.demand(!sizes.contains(&0), start, &format!("expected {what}"))?;
        Ok(sizes)
    }

    fn stride(&mut self) -> Parsed<u32> {
        if !self.eat(b',') {
            return Ok(0);
        }
        self.expect_tokens("stride =")?;
        let start = self.at;
        let stride = self.word_number("a stride")?;
        self.demand(stride != 0, start, "a stride must not be 0")?;
        Ok(stride)
    }

    /// A type that SPIR-V types can be made of.
    pub fn element_type(&mut self) -> Parsed<TypeId> {
        let start = self.at;
        let ty = self.ty()?;
        let problem = match self.ir[ty] {
            Type::Integer { width: 1 | 8 | 16 | 32 | 64, .. } => return Ok(ty),
            Type::Integer { .. } => "an integer has 1, 8, 16, 32 or 64 bits",
            Type::Vector { length: 5.., .. } => "a vector has at most 4 components",
            Type::Shaped { kind: Shaped::Vector, .. } => "a vector has one dimension",
            Type::Shaped { kind: Shaped::Tensor, .. }
            | Type::Index
            | Type::None
            | Type::Function { .. }
            | Type::Foreign(_) => "it is no scalar, vector or `!spirv` type",
            _ => return Ok(ty),
        };
        let message = format!("`{}` cannot be part of a SPIR-V type: {problem}", self.show(ty));
        Err(self.stop(self.span_from(start), rules::TYPE, message))
    }

    fn matrix_type(&mut self) -> Parsed<Type> {
        let start = self.at;
        let [columns] = self.sizes("a number of columns, as in `4 x vector<4xf32>`")?;
        self.demand((2..=4).contains(&columns), start, "a matrix has 2, 3 or 4 columns")?;
        let start = self.at;
        let column = self.ty()?;
        let is_column = matches!(self.ir.vector_length(column), Some(2..=4))
            && matches!(self.ir[self.ir.component(column)], Type::Float(_));
        self.demand(is_column, start, "a column is a vector of 2, 3 or 4 floats")?;
        Ok(Type::Matrix { column, columns })
    }

    fn cooperative_matrix_type(&mut self) -> Parsed<Type> {
        let [rows, columns] = self.sizes("rows and columns, as in `8x16xf32`")?;
        Ok(Type::CooperativeMatrix {
            rows,
            columns,
            element: self.element_type()?,
            scope: self.next_enumerant(Enumeration::Scope)?,
            usage: self.next_enumerant(Enumeration::MatrixUse)?,
        })
    }

    fn image_type(&mut self) -> Parsed<Type> {
        Ok(Type::Image(Image {
            element: self.element_type()?,
            dim: self.next_enumerant(Enumeration::Dim)?,
            depth: self.next_enumerant(Enumeration::ImageDepth)?,
            arrayed: self.next_enumerant(Enumeration::ImageArrayed)?,
            multisampled: self.next_enumerant(Enumeration::ImageSampling)?,
            sampled: self.next_enumerant(Enumeration::ImageSamplerUse)?,
            format: self.next_enumerant(Enumeration::ImageFormat)?,
        }))
    }

    fn sampled_image_type(&mut self) -> Parsed<Type> {
        let start = self.at;
        let ty = self.ty()?;
        let is_samplable = matches!(self.ir[ty], Type::Image(image)
            if !matches!(image.dim, Dim::SubpassData | Dim::Buffer));
        let demand = "a sampled image holds an image that is neither `SubpassData` nor `Buffer`";
        self.demand(is_samplable, start, demand)?;
        Ok(Type::SampledImage(ty))
    }

    fn arm_tensor_type(&mut self, name: Span) -> Parsed<Type> {
        let ty = self.tensor_type(Shaped::ArmTensor)?;
        if let Type::Shaped { shape: Some(shape), .. } = &ty {
            let start = name.start as usize;
            let has_elements = !shape.is_empty() && !shape.contains(&0);
            self.demand(has_elements, start, "a tensor needs dimensions, and none can be 0")?;
            let dynamic = shape.iter().filter(|&&size| size == DYNAMIC).count();
            let demand = "either all dimensions of a tensor are `?`, or none is";
            self.demand(dynamic == 0 || dynamic == shape.len(), start, demand)?;
        }
        Ok(ty)
    }

    fn struct_type(&mut self) -> Parsed<Type> {
        if self.peek() == b'(' {
            return self.struct_body().map(Type::Struct);
        }
        let start = self.at;
        let name = self.word("`(` or the name of a struct")?;
        let name = self.ir.names.intern(name);
        let is_open = self.open_structs.contains(&name);
        if self.peek() == b'>' {
            self.demand(is_open, start, "a name alone can only stand for an enclosing struct")?;
        } else {
            self.demand(!is_open, start, "an enclosing struct already has this name")?;
            self.expect(b',')?;
            self.open_structs.push(name);
            let body = self.struct_body()?;
            self.open_structs.pop();
            let is_consistent = self.ir.define_struct(name, body);
            // The type is spelled out at each use, but the mistake is one.
            if !is_consistent && !self.ambiguous_structs.insert(name) {
                return Err(Stop::Operation);
            }
            self.demand(is_consistent, start, "a different struct already has this name")?;
        }
        Ok(Type::NamedStruct(name))
    }

    /// `(f32 [0, NonWritable], i32 [4]), Block`
    fn struct_body(&mut self) -> Parsed<StructBody> {
        let start = self.at;
        let mut body = StructBody::default();
        self.expect(b'(')?;
        self.list(b')', |parser| parser.member().map(|member| body.members.push(member)))?;
        let offsets = body.members.iter().filter(|member| member.offset.is_some()).count();
        let demand = "either all members of a struct have an offset, or none has";
        self.demand(offsets == 0 || offsets == body.members.len(), start, demand)?;
        while self.eat(b',') {
            body.decorations.push(self.type_decoration()?);
        }
        Ok(body)
    }

    fn member(&mut self) -> Parsed<Member> {
        let mut member = Member { ty: self.ty()?, offset: None, decorations: Vec::new() };
        if self.eat(b'[') {
            self.list(b']', |parser| {
                if member.offset.is_none() && member.decorations.is_empty() && parser.at_number() {
                    member.offset = Some(parser.word_number("an offset")?);
                } else {
                    member.decorations.push(parser.type_decoration()?);
                }
                Ok(())
            })?;
        }
        Ok(member)
    }

    fn type_decoration(&mut self) -> Parsed<TypeDecoration> {
        let decoration = Decoration(self.enumerant(Enumeration::Decoration)?);
        if !self.eat(b'=') {
            return Ok((decoration, None));
        }
        let value = self.attribute()?;
        // A number is printed without its type, so that must not tell two structs apart.
        let number = self.ir.integer(value).map(|it| self.ir.intern_scalar(TypeId::I64, it as u64));
        Ok((decoration, number.or(Some(value))))
    }
}
