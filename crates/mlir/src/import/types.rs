//! Types: MLIR's where it can hold all that the instruction says, and else our own.

use foldhash::{HashMap, HashSet};
use spirula_grammar::{Decoration, Dim, FPEncoding, Op, Scope};
use spirula_spirv::{Id, Inst};

use super::Importer;
use crate::dialect::{Enumeration, is_type};
use crate::findings::{Checked, fail, require};
use crate::ir::*;

/// A tensor of a higher rank keeps it as a constant, in our own spelling.
const HIGHEST_RANK: u32 = 64;

#[derive(Default)]
pub struct Types {
    pub known: HashMap<Id, TypeId>,
    /// The structs that may hold pointers to themselves, and so need a name.
    pub recursive: HashSet<Id>,
    names: HashSet<Name>,
}

impl<'m> Importer<'m> {
    pub fn ty(&mut self, id: Id) -> Checked<TypeId> {
        if let Some(&ty) = self.types.known.get(&id) {
            return Ok(ty);
        }
        let inst = self.definition(id)?;
        require!(is_type(inst.op()), IMPORT, "`{id}` must be a type, but is an `{}`", inst.op());
        let ty = self.nested(|importer| {
            if inst.op() == Op::TypeStruct {
                return importer.structure(id, inst);
            }
            match importer.mlir_type(id, inst)? {
                Some(ty) => Ok(ty),
                None => importer.own_type(id, inst),
            }
        })?;
        let ty = self.ir.intern_type(ty);
        self.types.known.insert(id, ty);
        if is_unique(inst.op()) && !matches!(self.ir[ty], Type::Own { .. }) {
            self.nested(|importer| importer.decorate_apart(id, ty))?;
        }
        Ok(ty)
    }

    /// Operations and export count on there being one `i1` or `i32`, whatever decorates it.
    fn decorate_apart(&mut self, id: Id, ty: TypeId) -> Checked {
        for (_, inst) in self.decorations_at(id, None) {
            let operation = self.own_decoration(inst, Attribute::Type(ty), None)?;
            self.add_global(operation);
        }
        Ok(())
    }

    pub fn result_type(&mut self, inst: Inst) -> Checked<TypeId> {
        inst.result_type().map_or(Ok(TypeId::NONE), |id| self.ty(id))
    }

    fn own_type(&mut self, id: Id, inst: Inst<'m>) -> Checked<Type> {
        self.own_spelling_if(true);
        let operands = self.own_operands(inst, inst.first_argument(), None)?.into();
        let attributes = self.decoration_attributes(id)?;
        let decorations = (!attributes.is_empty()).then(|| self.ir.intern_dictionary(attributes));
        Ok(Type::Own { op: inst.op(), operands, decorations })
    }

    /// The value of an `OpConstant` that is a 32-bit integer.
    pub fn number(&self, id: Id) -> Option<u32> {
        let constant = self.module.definition(id).filter(|it| it.op() == Op::Constant)?;
        let ty = self.module.definition(constant.result_type()?)?;
        (ty.op() == Op::TypeInt && ty.arg::<u32>(0) == 32).then(|| constant.arg(0))
    }

    fn mlir_type(&mut self, id: Id, inst: Inst) -> Checked<Option<Type>> {
        let is_array = matches!(inst.op(), Op::TypeArray | Op::TypeRuntimeArray);
        let stride = match self.decorations.get(&(id, None)).map(Vec::as_slice) {
            None => 0,
            Some(_) if is_unique(inst.op()) => 0,
            Some([only])
                if is_array
                    && only.arg::<Decoration>(1) == Decoration::ArrayStride
                    && only.arg::<u32>(2) != 0 =>
            {
                only.arg(2)
            }
            Some(_) => return Ok(None),
        };
        let part_index = usize::from(inst.op() == Op::TypePointer);
        let part = inst.ids().find(|&(index, _)| index == part_index).map(|(_, part)| part);
        let part =
            part.filter(|&part| self.module.definition(part).is_none_or(|it| is_type(it.op())));
        let part = part.map_or(Ok(TypeId::NONE), |part| self.ty(part))?;
        Ok(match inst.op() {
            Op::TypeVoid => Some(Type::None),
            Op::TypeBool => Some(self.ir[TypeId::BOOL].clone()),
            Op::TypeInt | Op::TypeFloat => scalar_type(inst),
            Op::TypeFunction => {
                let inputs = inst
                    .args_from(1)
                    .iter()
                    .map(|&input| self.ty(Id(input)))
                    .collect::<Checked<_>>()?;
                Some(Type::Function {
                    inputs,
                    results: (part != TypeId::NONE).then_some(part).into_iter().collect(),
                })
            }
            // MLIR has these types, but builds no others of them.
            _ if matches!(
                self.ir[part],
                Type::None | Type::Function { .. } | Type::Vector { length: 5.., .. }
            ) =>
            {
                None
            }
            Op::TypePointer => {
                let storage = self.enumerant(Enumeration::StorageClass, inst.arg(0)).into();
                Some(Type::Pointer { pointee: part, storage })
            }
            Op::TypeImage => self.image_type(inst, part),
            _ => self.composite_type(inst, part, stride),
        })
    }

    fn image_type(&mut self, inst: Inst, element: TypeId) -> Option<Type> {
        let &[
            _,
            dim,
            depth @ 0..=2,
            arrayed @ 0..=1,
            multisampled @ 0..=1,
            sampled @ 0..=2,
            format,
        ] = inst.args()
        else {
            return None;
        };
        let dim = self.enumerant(Enumeration::Dim, dim).into();
        Some(Type::Image(Image {
            element,
            dim,
            depth,
            arrayed,
            multisampled,
            sampled,
            format: format.into(),
        }))
    }

    fn composite_type(&self, inst: Inst, element: TypeId, stride: u32) -> Option<Type> {
        let ir = &self.ir;
        let count: u32 = inst.arg(1);
        let is_short = (2..=4).contains(&count);
        let positive = |index| self.number(inst.id(index)).filter(|&number| number != 0);
        match (inst.op(), &ir[element]) {
            (Op::TypeVector, Type::Integer { .. } | Type::Float(_))
                if is_short || matches!(count, 8 | 16) =>
            {
                Some(Type::Vector { element, length: count })
            }
            (Op::TypeMatrix, Type::Vector { element: component, .. })
                if is_short && matches!(ir[*component], Type::Float(_)) =>
            {
                Some(Type::Matrix { column: element, columns: count })
            }
            (Op::TypeArray, _) => Some(Type::Array { element, length: positive(1)?, stride }),
            (Op::TypeRuntimeArray, _) => Some(Type::RuntimeArray { element, stride }),
            (Op::TypeSampledImage, Type::Image(image))
                if !matches!(image.dim, Dim::SubpassData | Dim::Buffer) =>
            {
                Some(Type::SampledImage(element))
            }
            (Op::TypeCooperativeMatrixKHR, _) => Some(Type::CooperativeMatrix {
                element,
                scope: Scope(self.number(inst.id(1)).filter(|&it| Enumeration::Scope.knows(it))?),
                rows: positive(2)?,
                columns: positive(3)?,
                usage: self.number(inst.id(4)).filter(|&it| Enumeration::MatrixUse.knows(it))?,
            }),
            (Op::TypeTensorARM, _) => {
                let shape = match *inst.args() {
                    [_] => None,
                    [_, _] => Some(
                        vec![DYNAMIC; positive(1).filter(|&it| it <= HIGHEST_RANK)? as usize]
                            .into(),
                    ),
                    _ => Some(self.tensor_shape(inst.id(2))?),
                };
                Some(Type::Shaped { kind: Shaped::ArmTensor, shape, element })
            }
            _ => None,
        }
    }

    fn tensor_shape(&self, id: Id) -> Option<Box<[u64]>> {
        let list = self
            .module
            .definition(id)
            .filter(|it| it.op() == Op::ConstantComposite && !it.args().is_empty())?;
        list.args()
            .iter()
            .map(|&size| self.number(Id(size)).filter(|&it| it != 0).map(u64::from))
            .collect()
    }

    fn structure(&mut self, id: Id, inst: Inst) -> Checked<Type> {
        let name = self.struct_name(id);
        if let Some(name) = name {
            let ty = self.ir.intern_type(Type::NamedStruct(name));
            self.types.known.insert(id, ty);
        }
        let mut body =
            StructBody { members: Vec::new(), decorations: self.type_decorations(id, None)? };
        for (&member, index) in inst.args().iter().zip(0..) {
            let decorations = self.type_decorations(id, Some(index))?;
            body.members.push(Member { ty: self.ty(Id(member))?, offset: None, decorations });
        }
        let offset_of =
            |member: &Member| member.decorations.iter().position(|it| it.0 == Decoration::Offset);
        if body.members.iter().all(|member| offset_of(member).is_some()) {
            for member in &mut body.members {
                let offset =
                    offset_of(member).and_then(|position| member.decorations.remove(position).1);
                member.offset = offset.and_then(|offset| self.ir.word(offset));
            }
        }
        let Some(name) = name else { return Ok(Type::Struct(body)) };
        if !self.ir.define_struct(name, body) {
            fail!(IMPORT, "the struct `{id}` is defined twice");
        }
        Ok(Type::NamedStruct(name))
    }

    /// A bare word that no other struct has, if the struct has a name or needs one.
    fn struct_name(&mut self, id: Id) -> Option<Name> {
        let given = self.names.remove(&id).map(|name| self.ir.names.text(name));
        let mut text =
            given.or(self.types.recursive.contains(&id).then_some("spirv_struct"))?.to_owned();
        text = text.replace(|it: char| !it.is_ascii_alphanumeric() && !"_$.".contains(it), "_");
        if !crate::parse::is_bare_word(&text) {
            text.insert(0, '_');
        }
        Some(super::globals::unique_name(&mut self.ir.names, &mut self.types.names, text, id))
    }
}

/// Whether a module can declare only one type with the same operands, among those that MLIR has.
fn is_unique(op: Op) -> bool {
    !matches!(op, Op::TypeStruct | Op::TypeArray | Op::TypeRuntimeArray | Op::TypePointer)
}

fn scalar_type(inst: Inst) -> Option<Type> {
    Some(match (inst.op(), inst.args()) {
        (Op::TypeInt, &[width @ (8 | 16 | 32 | 64), 0]) => {
            Type::Integer { width, sign: Sign::Signless }
        }
        (Op::TypeInt, &[width @ (8 | 16 | 32 | 64), 1]) => {
            Type::Integer { width, sign: Sign::Signed }
        }
        (Op::TypeFloat, [16]) => Type::Float(FloatFormat::F16),
        (Op::TypeFloat, [32]) => Type::Float(FloatFormat::F32),
        (Op::TypeFloat, [64]) => Type::Float(FloatFormat::F64),
        (Op::TypeFloat, &[16, encoding]) if encoding == FPEncoding::BFloat16KHR.0 => {
            Type::Float(FloatFormat::BF16)
        }
        _ => return None,
    })
}
