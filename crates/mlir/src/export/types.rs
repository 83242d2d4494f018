//! Types. Signless and unsigned integers become one, and so do the types made of them.

use foldhash::{HashMap, HashSet};
use spirula_grammar::{Decoration, FPEncoding, Op, StorageClass};
use spirula_spirv::Id;
use spirula_spirv::builder::{OperandList, Operands, Section};

use super::Exporter;
use crate::dialect::decoration::{implies_block, is_block};
use crate::findings::{Checked, fail};
use crate::ir::*;
use crate::print::show_type;

/// Sets the tags of types with any decorations apart from those that are a stride.
const DECORATED_TAG: u32 = 1 << 31;

#[derive(Default)]
pub struct Types {
    ids: HashMap<TypeId, Id>,
    /// The structs whose members are being declared.
    open: Vec<TypeId>,
    /// The pointers that are declared forward, until the open structs are finished.
    forward: Vec<(TypeId, Id)>,
    /// What pointers into buffers point to, what variables hold, and what other types hold.
    buffer_pointees: Vec<TypeId>,
    pub variable_pointees: HashSet<TypeId>,
    parts: HashSet<TypeId>,
}

impl Exporter<'_> {
    pub fn ty(&mut self, ty: TypeId) -> Checked<Id> {
        if let Some(&id) = self.types.ids.get(&ty) {
            return Ok(id);
        }
        let id = self.nested(|exporter| exporter.declare_type(ty))?;
        self.types.ids.insert(ty, id);
        if self.types.open.is_empty() {
            while let Some((pointer, id)) = self.types.forward.pop() {
                self.nested(|exporter| exporter.finish_pointer(pointer, id))?;
            }
        }
        Ok(id)
    }

    fn part(&mut self, ty: TypeId) -> Checked<Id> {
        self.types.parts.insert(ty);
        self.ty(ty)
    }

    fn simple(&mut self, op: Op, operands: impl Operands) -> Id {
        self.builder.intern_type(op, operands)
    }

    fn declare_type(&mut self, ty: TypeId) -> Checked<Id> {
        let ir = self.ir;
        if let Some((pointee, storage)) = pointer_parts(ir, ty) {
            return self.pointer(ty, pointee, storage);
        }
        let mut operands = OperandList::default();
        let op = match ir[ty] {
            Type::None => Op::TypeVoid,
            Type::Integer { width: 1, .. } => Op::TypeBool,
            Type::Integer { width, sign } => {
                return Ok(self.simple(Op::TypeInt, (width, u32::from(sign == Sign::Signed))));
            }
            Type::Float(format) => return self.float(ty, format),
            Type::Vector { element, length: count }
            | Type::Matrix { column: element, columns: count } => {
                operands.id(self.ty(element)?);
                operands.literal(count);
                if ir.vector_length(ty).is_some() { Op::TypeVector } else { Op::TypeMatrix }
            }
            Type::Array { element, length, stride } => {
                return self.array(element, Some(length), stride);
            }
            Type::RuntimeArray { element, stride } => return self.array(element, None, stride),
            Type::CooperativeMatrix { element, rows, columns, scope, usage } => {
                operands.id(self.ty(element)?);
                for number in [scope.0, rows, columns, usage] {
                    operands.id(self.number(number));
                }
                Op::TypeCooperativeMatrixKHR
            }
            Type::Image(Image { element, dim, depth, arrayed, multisampled, sampled, format }) => {
                let element = self.ty(element)?;
                let words = [dim.0, depth, arrayed, multisampled, sampled, format.0];
                return Ok(self.simple(Op::TypeImage, (element, words)));
            }
            Type::SampledImage(image) => {
                operands.id(self.ty(image)?);
                Op::TypeSampledImage
            }
            Type::Shaped { kind: Shaped::ArmTensor, ref shape, element } => {
                return self.tensor(element, shape.as_deref());
            }
            Type::Function { ref inputs, ref results } if results.len() <= 1 => {
                for &part in std::iter::once(results.first().unwrap_or(&TypeId::NONE)).chain(inputs)
                {
                    operands.id(self.ty(part)?);
                }
                Op::TypeFunction
            }
            Type::Struct(_) | Type::NamedStruct(_) => return self.structure(ty),
            Type::Own { op, ref operands, decorations } => {
                return self.own_type(op, operands, decorations);
            }
            _ => fail!(EXPORT, "SPIR-V has no type `{}`", show_type(ir, ty)),
        };
        Ok(self.simple(op, operands))
    }

    fn float(&mut self, ty: TypeId, format: FloatFormat) -> Checked<Id> {
        let encoding = match format {
            FloatFormat::F16 | FloatFormat::F32 | FloatFormat::F64 => None,
            FloatFormat::BF16 => Some(FPEncoding::BFloat16KHR),
            FloatFormat::F8E4M3 => Some(FPEncoding::Float8E4M3EXT),
            FloatFormat::F8E5M2 => Some(FPEncoding::Float8E5M2EXT),
            _ => fail!(EXPORT, "SPIR-V has no type `{}`", show_type(self.ir, ty)),
        };
        Ok(self.simple(Op::TypeFloat, (format.width(), encoding)))
    }

    fn array(&mut self, element: TypeId, length: Option<u32>, stride: u32) -> Checked<Id> {
        let operands = (self.part(element)?, length.map(|length| self.number(length)));
        let op = if length.is_some() { Op::TypeArray } else { Op::TypeRuntimeArray };
        let (id, is_new) = self.builder.intern(Section::Globals, stride, op, None, operands);
        if is_new && stride != 0 {
            self.builder.decorate(id, Decoration::ArrayStride, stride);
        }
        Ok(id)
    }

    pub fn tensor(&mut self, element: TypeId, shape: Option<&[u64]>) -> Checked<Id> {
        let element = self.ty(element)?;
        let rank = shape.map(|shape| self.number(shape.len() as u32));
        let mut dimensions = None;
        if let Some(shape) = shape.filter(|shape| !shape.contains(&DYNAMIC)) {
            let Ok(sizes) =
                shape.iter().map(|&size| u32::try_from(size)).collect::<Result<Vec<_>, _>>()
            else {
                fail!(EXPORT, "the dimensions of a tensor must fit in 32 bits");
            };
            let list = self.array(TypeId::I32, Some(sizes.len() as u32), 0)?;
            let sizes: Vec<_> = sizes.into_iter().map(|size| self.number(size)).collect();
            dimensions =
                Some(self.builder.intern_constant(Op::ConstantComposite, list, &sizes[..]));
        }
        Ok(self.simple(Op::TypeTensorARM, (element, rank, dimensions)))
    }

    fn own_type(
        &mut self,
        op: Op,
        items: &[AttributeId],
        attributes: Option<AttributeId>,
    ) -> Checked<Id> {
        let mut operands = OperandList::default();
        self.types.parts.extend(
            items.iter().filter_map(|&it| self.ir.held_type(it)).filter(|_| op != Op::TypePointer),
        );
        self.own_operands(items, &[], &mut operands)?;
        let decorations = self.own_type_decorations(attributes)?;
        let tag = attributes.map_or(0, |it| DECORATED_TAG | it.index() as u32);
        let (id, is_new) = self.builder.intern(Section::Globals, tag, op, None, operands);
        if is_new {
            self.decorate(id, None, decorations);
        }
        Ok(id)
    }

    fn structure(&mut self, ty: TypeId) -> Checked<Id> {
        let ir = self.ir;
        let Some(body) = ir.struct_body(ty) else {
            fail!(EXPORT, "`{}` has no members", show_type(ir, ty))
        };
        self.types.open.push(ty);
        let members: Checked<Vec<_>> =
            body.members.iter().map(|member| self.part(member.ty)).collect();
        self.types.open.pop();
        let members = members?;
        let places =
            body.members.iter().zip(0..).map(|(member, index)| (Some(index), &member.decorations));
        let mut decorations = Vec::new();
        for (place, list) in places.chain([(None, &body.decorations)]) {
            decorations.push((place, self.type_decorations(list)?));
        }
        let id = self.builder.global(Op::TypeStruct, None, &members[..]);
        if let Type::NamedStruct(name) = ir[ty] {
            self.builder.name(id, ir.names.text(name));
        }
        for (place, list) in decorations {
            if let Some((index, offset)) =
                place.and_then(|it| Some((it, body.members[it as usize].offset?)))
            {
                self.builder.decorate_member(id, index, Decoration::Offset, offset);
            }
            self.decorate(id, place, list);
        }
        Ok(id)
    }

    fn pointer(&mut self, ty: TypeId, pointee: TypeId, storage: StorageClass) -> Checked<Id> {
        if implies_block(storage) {
            self.types.buffer_pointees.push(pointee);
        }
        // Capabilities for narrow types are not asked of what a forward pointer leads to.
        let is_reference = storage == StorageClass::PhysicalStorageBuffer
            && self.ir.struct_body(pointee).is_some();
        if self.leads_to_open_struct(pointee) || is_reference {
            let id = self.builder.id();
            self.declare(Section::Globals, Op::TypeForwardPointer, (id, storage));
            self.types.forward.push((ty, id));
            return Ok(id);
        }
        let pointee = self.ty(pointee)?;
        // The pointee may have held this very pointer.
        match (self.types.ids.get(&ty), &self.ir[ty]) {
            (Some(&id), _) => Ok(id),
            (None, Type::Own { op, operands, decorations }) => {
                self.own_type(*op, operands, *decorations)
            }
            (None, _) => Ok(self.simple(Op::TypePointer, (storage, pointee))),
        }
    }

    fn finish_pointer(&mut self, ty: TypeId, id: Id) -> Checked {
        let Some((pointee, storage)) = pointer_parts(self.ir, ty) else { return Ok(()) };
        let operands = (storage, self.ty(pointee)?);
        let decorations = match self.ir[ty] {
            Type::Own { decorations, .. } => self.own_type_decorations(decorations)?,
            _ => Vec::new(),
        };
        self.builder.section(Section::Globals).define(Op::TypePointer, None, id, operands);
        self.decorate(id, None, decorations);
        Ok(())
    }

    /// Whether declaring `ty` would need a struct that is still being declared.
    fn leads_to_open_struct(&self, ty: TypeId) -> bool {
        let ir = self.ir;
        let mut seen = HashSet::default();
        let mut pending = Vec::from_iter((!self.types.open.is_empty()).then_some(ty));
        while let Some(ty) = pending.pop() {
            if self.types.open.contains(&ty) {
                return true;
            }
            if self.types.ids.contains_key(&ty) || !seen.insert(ty) {
                continue;
            }
            match (&ir[ty], ir.struct_body(ty)) {
                (_, Some(body)) => pending.extend(body.members.iter().map(|member| member.ty)),
                (Type::Own { operands, .. }, _) => {
                    pending.extend(operands.iter().filter_map(|&it| ir.held_type(it)))
                }
                _ => pending.extend(ir.pointee(ty).or(ir.part_type(ty, 0))),
            }
        }
        false
    }

    /// As in MLIR, `Block` goes without saying for a struct in a buffer. But a struct inside
    /// another cannot be one, and a module that says `Block` is taken at its word for pointers.
    pub fn mark_interface_blocks(&mut self) {
        let ir = self.ir;
        let says_block = self.types.ids.keys().any(|&ty| is_block(ir, ty));
        for ty in std::mem::take(&mut self.types.buffer_pointees) {
            let is_implied = ir.struct_body(ty).is_some()
                && !is_block(ir, ty)
                && (self.types.variable_pointees.contains(&ty) || !says_block)
                && self.types.parts.insert(ty);
            if let Some(&id) = self.types.ids.get(&ty).filter(|_| is_implied) {
                self.builder.decorate(id, Decoration::Block, ());
            }
        }
    }
}

/// The pointee and the storage class of a pointer in either spelling.
fn pointer_parts(ir: &Ir, ty: TypeId) -> Option<(TypeId, StorageClass)> {
    match ir[ty] {
        Type::Own { op: Op::TypePointer, ref operands, .. } => {
            Some((ir.held_type(*operands.get(1)?)?, StorageClass(ir.word(operands[0])?)))
        }
        _ => ir.pointer(ty),
    }
}
