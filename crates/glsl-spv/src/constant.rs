//! Constants, and composites that may turn out to be constant.

use foldhash::HashMap;
use smallvec::SmallVec;
use spirula_base::number::{FloatFormat, Rounding};
use spirula_glsl::tree::{Constant, ModeFlags, Value};
use spirula_glsl::types::{Contents, Scalar, Size, Type, TypeId};
use spirula_grammar::{Decoration, Op, StorageClass};
use spirula_spirv::Id;
use spirula_spirv::builder::{Code, Operands};

use crate::generator::{Generator, Traits};
use crate::mode::Mode;
use crate::types::ToType;

#[derive(Default)]
pub(crate) struct Constants {
    /// The most common constants, the indices of members and components.
    small_integers: [Option<Id>; 16],
    /// Each use of a table names the same values.
    aggregates: HashMap<(Constant, TypeId), Id>,
    /// By type and component.
    long_splats: HashMap<(Id, Id), Id>,
}

/// The words of a number as a literal operand.
#[inline]
pub(crate) fn literal_words(value: Value) -> impl Iterator<Item = u32> {
    let bits = literal_bits(value);
    [bits as u32, (bits >> 32) as u32].into_iter().take(value.scalar().bits().div_ceil(32) as usize)
}

#[inline]
fn literal_bits(value: Value) -> u64 {
    match value.scalar().float_format() {
        None => value.as_u64(),
        // A cast rounds the same way and is much quicker, but which NaN it gives is not fixed.
        Some(FloatFormat::F32) if !value.as_f64().is_nan() => {
            (value.as_f64() as f32).to_bits().into()
        }
        Some(format) => format.encode(value.as_f64(), Rounding::NearestEven),
    }
}

/// A number as the operand of a constant.
struct Literal(Value);

impl Operands for Literal {
    #[inline]
    fn write(&self, code: &mut Code) {
        literal_words(self.0).for_each(|word| word.write(code));
    }
}

impl Generator<'_> {
    pub fn int(&mut self, value: i32) -> Id {
        let slot = value as usize;
        if let Some(&Some(id)) = self.constants.small_integers.get(slot) {
            return id;
        }
        let id = self.intern_constant(Op::Constant, TypeId::INT, value as u32);
        if let Some(cached) = self.constants.small_integers.get_mut(slot) {
            *cached = Some(id);
        }
        id
    }

    pub fn uint(&mut self, value: u32) -> Id {
        self.intern_constant(Op::Constant, TypeId::UINT, value)
    }

    pub fn bool(&mut self, value: bool) -> Id {
        let op = if value { Op::ConstantTrue } else { Op::ConstantFalse };
        self.intern_constant(op, TypeId::BOOL, ())
    }

    pub fn scalar_constant(&mut self, value: Value) -> Id {
        match value.scalar() {
            Scalar::Bool => self.bool(value.as_bool()),
            Scalar::Int => self.int(value.as_i64() as i32),
            scalar => self.intern_constant(Op::Constant, TypeId::scalar(scalar), Literal(value)),
        }
    }

    /// The zero of any type.
    pub fn null(&mut self, ty: impl ToType) -> Id {
        self.intern_constant(Op::ConstantNull, ty, ())
    }

    /// A value that may be anything.
    pub fn undefined(&mut self, ty: impl ToType) -> Id {
        let ty = ty.to_type(self);
        self.module.intern_constant(Op::Undef, ty, ())
    }

    /// The scalar or vector of type `ty` whose components are all `number`.
    pub fn filled(&mut self, ty: Type, scalar: Scalar, number: i32) -> Id {
        let component = self.scalar_constant(Value::int(number).convert(scalar));
        self.splat(ty, component)
    }

    fn intern_constant(&mut self, op: Op, ty: impl ToType, operands: impl Operands) -> Id {
        let ty = ty.to_type(self);
        let id = self.module.intern_constant(op, ty, operands);
        self.mark(id, Traits::CONSTANT);
        id
    }

    /// The constant with these values.
    pub fn constant(&mut self, constant: Constant, ty: TypeId) -> Id {
        let values = &self.tree[constant];
        if let (&[value], Type::Scalar(scalar)) = (values, self.types[ty]) {
            return self.scalar_constant(if value.scalar() == scalar {
                value
            } else {
                value.convert(scalar)
            });
        }
        if ty.is_numeric() {
            return self.constant_of(values, ty);
        }
        if let Some(&id) = self.constants.aggregates.get(&(constant, ty)) {
            return id;
        }
        let id = self.constant_of(values, ty);
        if self.is(id, Traits::CONSTANT) {
            self.constants.aggregates.insert((constant, ty), id);
        }
        id
    }

    fn constant_of(&mut self, values: &[Value], ty: TypeId) -> Id {
        let shape = self.types[ty];
        let Some(&first) = values.first() else { return self.null(ty) };
        let is_zero = |value: &Value| *value == Value::zero(value.scalar());
        match shape {
            Type::Scalar(scalar) => return self.scalar_constant(first.convert(scalar)),
            Type::Reference(_) => {
                let address = self.scalar_constant(first.convert(Scalar::Uint64));
                return self.op(Op::ConvertUToPtr, ty, address);
            }
            Type::Array(..) | Type::Struct(_)
                if values.iter().all(is_zero) && !self.types.contains(ty, Contents::REFERENCE) =>
            {
                return self.null(ty);
            }
            Type::Array(..) | Type::Struct(_) | Type::Matrix { .. } => {}
            _ => match self.types.scalar(ty) {
                Some(scalar) if values.iter().all(|&value| value == first) => {
                    let component = self.scalar_constant(first.convert(scalar));
                    return self.splat(shape, component);
                }
                Some(_) => {}
                None => return self.unsupported(format!("a constant `{}`", self.tree.spell(ty))),
            },
        }
        let (mut rest, mut parts) = (values, SmallVec::<[Id; 8]>::new());
        for index in 0..self.part_count(ty) {
            let part = self.part_type(ty, index);
            let own;
            (own, rest) = rest.split_at(rest.len().min(self.types.components(part) as usize));
            parts.push(match (own, self.types[part]) {
                (&[value], Type::Scalar(scalar)) if value.scalar() == scalar => {
                    self.scalar_constant(value)
                }
                _ => self.constant_of(own, part),
            });
        }
        self.composite(ty, &parts)
    }

    /// How many members, elements, columns or components `ty` has.
    pub fn part_count(&self, ty: TypeId) -> u32 {
        match self.types[ty] {
            Type::Vector(_, count) | Type::Matrix { columns: count, .. } => count.into(),
            Type::Array(_, size) | Type::LongVector(_, size) | Type::CooperativeVector(_, size) => {
                self.types.length(size).unwrap_or(0)
            }
            Type::Struct(id) => self.types[id].members.len() as u32,
            _ => 0,
        }
    }

    /// The type of a member, an element, a column or a component.
    pub fn part_type(&self, ty: TypeId, index: u32) -> TypeId {
        match self.types[ty] {
            Type::Array(element, _) => element,
            Type::Struct(id) => self.types[id].members[index as usize].ty,
            Type::Matrix { scalar, rows, .. } => TypeId::vector(scalar, rows),
            _ => self.types.scalar(ty).map_or(ty, TypeId::scalar),
        }
    }

    /// A composite with one part for each member, element, column or component. It is a constant
    /// if they all are.
    pub fn composite(&mut self, ty: impl ToType, parts: &[Id]) -> Id {
        if !self.may_compose(parts.len()) {
            return self.module.id();
        }
        let ops = [Op::CompositeConstruct, Op::ConstantComposite, Op::SpecConstantComposite];
        let ty = ty.to_type(self);
        self.assemble(ops, ty, parts)
    }

    /// A vector or a cooperative matrix whose components are all `component`. For a scalar type it
    /// is `component` itself.
    pub fn splat(&mut self, ty: Type, component: Id) -> Id {
        let length = match ty {
            Type::Scalar(_) => return component,
            Type::Vector(_, length) => length.into(),
            Type::LongVector(_, Size::Fixed(length))
            | Type::CooperativeVector(_, Size::Fixed(length)) => {
                return self.long_splat(ty, length, component);
            }
            Type::LongVector(_, length) if !self.may_replicate() => {
                return self.fill_in_loop(ty, length, component);
            }
            Type::LongVector(..) | Type::CooperativeVector(..) => {
                let ops = [
                    Op::CompositeConstructReplicateEXT,
                    Op::ConstantCompositeReplicateEXT,
                    Op::SpecConstantCompositeReplicateEXT,
                ];
                let ty = ty.to_type(self);
                return self.assemble(ops, ty, &[component]);
            }
            _ => 1,
        };
        self.composite(ty, &[component; 4][..length])
    }

    fn long_splat(&mut self, ty: Type, length: u32, component: Id) -> Id {
        let ty = ty.to_type(self);
        if let Some(&known) = self.constants.long_splats.get(&(ty, component)) {
            return known;
        }
        if !self.may_compose(length as usize) {
            return self.module.id();
        }
        let id = self.composite(ty, &vec![component; length as usize]);
        if self.is(id, Traits::CONSTANT) {
            self.constants.long_splats.insert((ty, component), id);
        }
        id
    }

    /// Whether an instruction that needs `SPV_EXT_replicated_composites` may make a long vector.
    fn may_replicate(&self) -> bool {
        self.mode.contains(Mode::SPECIALIZING)
            || self.unit.modes.flags.contains(ModeFlags::USE_REPLICATED_COMPOSITES)
    }

    /// Without that extension, only a loop can fill a vector whose length is specialized.
    fn fill_in_loop(&mut self, ty: Type, length: Size, component: Id) -> Id {
        let (class, ty) = (StorageClass::Function, ty.to_type(self));
        let (pointer_type, zero) = (self.pointer_type(class, ty), self.null(ty));
        let vector = self.module.variable(pointer_type, (class, zero));
        self.repeat(length, &mut |this, index| {
            let old = this.module.value(Op::Load, ty, vector);
            let new = this.module.value(Op::VectorInsertDynamic, ty, [old, component, index]);
            this.module.emit(Op::Store, (vector, new));
        });
        self.module.value(Op::Load, ty, vector)
    }

    /// Emits the one of three opcodes that suits what `parts` are.
    fn assemble(
        &mut self,
        [at_run_time, constant, specialized]: [Op; 3],
        ty: Id,
        parts: &[Id],
    ) -> Id {
        if !parts.iter().all(|&part| self.is(part, Traits::CONSTANT)) {
            return self.op(at_run_time, ty, parts);
        }
        if !parts.iter().any(|&part| self.is(part, Traits::SPECIALIZED)) {
            return self.intern_constant(constant, ty, parts);
        }
        let id = self.intern_constant(specialized, ty, parts);
        self.mark(id, Traits::SPECIALIZED);
        id
    }

    /// A scalar constant that the pipeline may override.
    pub fn specialization_constant(&mut self, default: Value, constant_id: u32) -> Id {
        let ty = Some(self.ty(TypeId::scalar(default.scalar())));
        let id = match default.scalar() {
            Scalar::Bool if default.as_bool() => self.module.global(Op::SpecConstantTrue, ty, ()),
            Scalar::Bool => self.module.global(Op::SpecConstantFalse, ty, ()),
            _ => self.module.global(Op::SpecConstant, ty, Literal(default)),
        };
        self.module.decorate(id, Decoration::SpecId, constant_id);
        self.mark(id, Traits::CONSTANT | Traits::SPECIALIZED);
        self.roots.push(id);
        id
    }
}
