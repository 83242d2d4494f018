//! A quick way to accept the few instructions that make up most of a module.
//!
//! No rule lives here. These are only common forms that plainly pass every rule, and anything else
//! goes on to the full checks. They assume that the module has had no error so far, so that nothing
//! is damaged, misplaced or poisoned. A debug build applies the full checks too, and demands that
//! they agree.

use spirula_grammar::{Capability, Decoration, Op, OperandKind, StorageClass, tabulated};
use spirula_spirv::{Id, Inst, InstId};

use crate::check::{BOOL, Context, FLOAT, INT, Models, NUMBER, Pattern, Traits, Type};
use crate::facts::{Entity, Function, Role};
use crate::module::Marks;
use crate::structure::Scope;

/// The traits that no rule for moving or computing values asks about.
const PLAIN: Traits = Traits::BOOL
    .union(Traits::INT8)
    .union(Traits::INT16)
    .union(Traits::FLOAT16)
    .union(Traits::STRUCT)
    .union(Traits::SPECIALIZED_ARRAY)
    .union(Traits::MATRIX);

/// The opcodes that can be routine, numbered densely so that one jump tells them apart.
#[derive(Clone, Copy)]
enum Form {
    Other,
    Load,
    Store,
    Chain,
    Extract,
    Shuffle,
    Construct,
    FloatBinary,
    IntegerBinary,
    Variable,
    Capability,
    Constant,
    Number,
    Vector,
    Pointer,
    Source,
    Name,
    MemberName,
    Decorate,
    MemberDecorate,
    Label,
    Branch,
    Return,
    /// It has nothing to get wrong but its place.
    Harmless,
}

const fn form(op: Op) -> Form {
    match op {
        Op::Load => Form::Load,
        Op::Store => Form::Store,
        Op::AccessChain => Form::Chain,
        Op::CompositeExtract => Form::Extract,
        Op::VectorShuffle => Form::Shuffle,
        Op::CompositeConstruct | Op::ConstantComposite => Form::Construct,
        Op::FAdd | Op::FSub | Op::FMul | Op::FDiv => Form::FloatBinary,
        Op::IAdd | Op::ISub | Op::IMul => Form::IntegerBinary,
        Op::BitwiseAnd | Op::BitwiseOr | Op::BitwiseXor => Form::IntegerBinary,
        Op::Variable => Form::Variable,
        Op::Capability => Form::Capability,
        Op::Constant => Form::Constant,
        Op::TypeInt | Op::TypeFloat => Form::Number,
        Op::TypeVector => Form::Vector,
        Op::TypePointer => Form::Pointer,
        Op::Source => Form::Source,
        Op::Name => Form::Name,
        Op::MemberName => Form::MemberName,
        Op::Decorate => Form::Decorate,
        Op::MemberDecorate => Form::MemberDecorate,
        Op::Label => Form::Label,
        Op::Branch => Form::Branch,
        Op::Return => Form::Return,
        Op::FunctionEnd | Op::SourceExtension | Op::String => Form::Harmless,
        Op::TypeVoid | Op::TypeBool => Form::Harmless,
        _ => Form::Other,
    }
}

/// Whether an instruction is known to be valid.
#[inline(always)]
pub fn accepts<'c>(cx: &'c Context<'c>, scope: &mut Scope, inst: Inst) -> bool {
    Routine { cx, scope, here: inst.index() }.accepts(inst) == Some(true)
}

struct Routine<'c, 's> {
    cx: &'c Context<'c>,
    scope: &'s mut Scope,
    here: InstId,
}

impl<'c> Routine<'c, '_> {
    #[inline(always)]
    fn accepts(&mut self, inst: Inst) -> Option<bool> {
        match (tabulated!(form(inst.op()) -> Form), inst.words()) {
            (Form::Load, &[_, _, _, pointer]) => self.load(pointer),
            (Form::Store, &[_, pointer, object]) => self.store(pointer, object),
            (Form::Chain, &[_, _, _, base, ref indices @ ..]) => self.chain(base, indices),
            (Form::Extract, &[_, _, _, composite, index]) => self.extract(composite, index),
            (Form::Shuffle, &[_, _, _, left, right, ref picks @ ..]) => {
                self.shuffle(left, right, picks)
            }
            (Form::Construct, &[_, _, _, ref parts @ ..]) => self.vector(inst.op(), parts),
            (Form::FloatBinary, &[_, _, _, left, right]) => self.binary(FLOAT, left, right),
            (Form::IntegerBinary, &[_, _, _, left, right]) => self.binary(INT, left, right),
            (Form::Variable, &[_, _, _, class]) => self.variable(class.into()),
            (Form::Capability, &[_, capability]) => {
                Some(capability == Capability::Shader.0 && self.cx.is_vulkan())
            }
            (Form::Constant, _) => Some(matches!(self.result()?.width(), 32 | 64)),
            (Form::Number, &[_, _, 32] | &[_, _, 32, 0]) => Some(self.result()?.holds_only(PLAIN)),
            (Form::Number, &[_, _, 32, 1]) => {
                Some(inst.op() == Op::TypeInt && !self.cx.has(Capability::Kernel))
            }
            (Form::Vector, &[_, _, _, 2..=4]) => {
                Some(self.result()?.element()?.is(NUMBER.or(BOOL)))
            }
            (Form::Pointer, &[_, _, class, pointee]) => self.pointer_type(class.into(), pointee),
            (Form::Source, &[_, language, _]) => {
                Some(self.scope.available.values.contains(OperandKind::SourceLanguage, language))
            }
            (Form::Name, &[_, target, ..]) => self.entity(target).map(|_| true),
            (Form::MemberName, &[_, target, member, ..]) => self.has_member(target, member),
            (Form::Decorate, &[_, target, ref decoration @ ..]) => {
                self.entity(target).map(|_| self.is_plain_decoration(decoration))
            }
            (Form::MemberDecorate, &[_, target, member, ref decoration @ ..]) => {
                Some(self.has_member(target, member)? && self.is_plain_decoration(decoration))
            }
            (Form::Label, _) => {
                self.scope.enter_block(self.here);
                Some(true)
            }
            (Form::Branch, &[_, target]) => {
                let (label, entity) = self.entity(target)?;
                Some(entity.op == Op::Label && self.function()?.holds(label))
            }
            (Form::Return, _) => {
                let returned = self.cx.entities[self.function()?.start].ty?;
                Some(self.cx.ty(returned).op() == Op::TypeVoid)
            }
            (Form::Harmless, _) => Some(true),
            _ => None,
        }
    }

    #[inline(always)]
    fn function(&self) -> Option<&'c Function> {
        Some(&self.cx.functions[self.scope.function?])
    }

    #[inline(always)]
    fn entity(&self, id: u32) -> Option<(InstId, &'c Entity)> {
        let position = self.cx.module.position_of(Id(id))?;
        Some((position, self.cx.entities.get(position.index())?))
    }

    #[inline(always)]
    fn result(&self) -> Option<Type<'c>> {
        Some(self.cx.ty(self.cx.entities.get(self.here.index())?.ty?))
    }

    /// An operand of code that is an ordinary value in reach: its type, and its definition.
    #[inline(always)]
    fn value(&mut self, id: u32) -> Option<(Type<'c>, InstId, Op)> {
        let (definition, entity) = self.entity(id)?;
        let is_in_reach = definition < self.here
            && (self.scope.is_at_hand(definition)
                || self.scope.flow.dominates(definition, self.here));
        match entity.role.get() {
            Role::Value if is_in_reach => {}
            Role::Global if is_in_reach && self.scope.function.is_some() => {
                self.scope.uses.record(definition, self.here);
            }
            _ => return None,
        }
        Some((self.cx.ty(entity.ty?), definition, entity.op))
    }

    /// The storage class of a pointer to data of this type, whose origin is known.
    #[inline(always)]
    fn pointer_to(&mut self, data: Type, id: u32) -> Option<StorageClass> {
        let (pointer, _, origin) = self.value(id)?;
        let is_fixed = matches!(origin, Op::Variable | Op::AccessChain | Op::FunctionParameter);
        pointer.storage_class().filter(|_| is_fixed && pointer.points_to(data))
    }

    #[inline(always)]
    fn load(&mut self, pointer: u32) -> Option<bool> {
        let is_bound_handle = |ty: Type| {
            matches!(ty.op(), Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage)
                && !self.cx.has(Capability::DescriptorHeapEXT)
        };
        let data = self.result().filter(|&it| it.holds_only(PLAIN) || is_bound_handle(it))?;
        Some(match self.pointer_to(data, pointer)? {
            StorageClass::PhysicalStorageBuffer => false,
            StorageClass::Output => !self.function()?.models.intersects(Models::MESH_EXT),
            _ => true,
        })
    }

    #[inline(always)]
    fn store(&mut self, pointer: u32, object: u32) -> Option<bool> {
        let (data, ..) = self.value(object).filter(|it| it.0.holds_only(PLAIN))?;
        Some(matches!(
            self.pointer_to(data, pointer)?,
            StorageClass::Function
                | StorageClass::Private
                | StorageClass::Output
                | StorageClass::Workgroup
                | StorageClass::StorageBuffer
        ))
    }

    #[inline(always)]
    fn chain(&mut self, base: u32, indices: &[u32]) -> Option<bool> {
        let (result, (base, ..)) = (self.result()?, self.value(base)?);
        let mut part = base.pointee()?;
        for &index in indices {
            let (ty, definition, op) = self.value(index)?;
            if !ty.is(INT) || ty.width() != 32 {
                return None;
            }
            let known = (op == Op::Constant).then(|| self.cx.module.inst(definition).arg::<u32>(0));
            part = match part.op() {
                Op::TypeStruct => part.member(known?)?,
                Op::TypeArray | Op::TypeRuntimeArray | Op::TypeVector | Op::TypeMatrix
                    if known.unwrap_or(0).cast_signed() >= 0 =>
                {
                    part.element()?
                }
                _ => return None,
            };
        }
        let is_short = indices.len() <= self.cx.options.limits.access_chain_indexes as usize;
        Some(is_short && result.points_to(part) && result.storage_class() == base.storage_class())
    }

    #[inline(always)]
    fn extract(&mut self, composite: u32, index: u32) -> Option<bool> {
        let (result, (whole, ..)) = (self.result()?, self.value(composite)?);
        let part = if whole.op() == Op::TypeStruct { whole.member(index) } else { whole.element() };
        Some(whole.holds_only(PLAIN) && index < whole.count()? && part? == result)
    }

    fn shuffle(&mut self, left: u32, right: u32, picks: &[u32]) -> Option<bool> {
        let (result, (left, ..), (right, ..)) =
            (self.result()?, self.value(left)?, self.value(right)?);
        let is_alike = |ty: Type| ty.op() == Op::TypeVector && ty.component() == result.component();
        let total = left.count()?.checked_add(right.count()?)?;
        Some(
            [result, left, right].into_iter().all(is_alike)
                && result.holds_only(PLAIN)
                && result.count()? as usize == picks.len()
                && picks.iter().all(|&pick| pick < total),
        )
    }

    /// A vector of as many scalars as it has components.
    fn vector(&mut self, op: Op, parts: &[u32]) -> Option<bool> {
        let result =
            self.result().filter(|it| it.op() == Op::TypeVector && it.holds_only(PLAIN))?;
        for &part in parts {
            let (ty, _, origin) = self.value(part)?;
            if ty != result.component() || op == Op::ConstantComposite && origin != Op::Constant {
                return None;
            }
        }
        Some(parts.len() > 1 && result.count()? as usize == parts.len())
    }

    #[inline(always)]
    fn binary(&mut self, scalar: Pattern, left: u32, right: u32) -> Option<bool> {
        let (result, (left, ..), (right, ..)) =
            (self.result()?, self.value(left)?, self.value(right)?);
        Some(
            left == result
                && right == result
                && result.is(scalar.or_vector())
                && result.holds_only(PLAIN),
        )
    }

    fn variable(&self, class: StorageClass) -> Option<bool> {
        let pointer = self.result().filter(|it| it.position() < self.here)?;
        let data = pointer.pointee().filter(|it| it.holds_only(PLAIN))?;
        let suits_class = match class {
            StorageClass::Function | StorageClass::Private | StorageClass::Workgroup => true,
            StorageClass::Input | StorageClass::Output => !data.holds(Traits::BOOL),
            StorageClass::Uniform | StorageClass::PushConstant => {
                !data.holds(Traits::BOOL) && data.op() == Op::TypeStruct
            }
            _ => false,
        };
        let is_local = self.scope.function.is_some();
        Some(
            suits_class
                && pointer.storage_class() == Some(class)
                && is_local == (class == StorageClass::Function),
        )
    }

    fn pointer_type(&self, class: StorageClass, pointee: u32) -> Option<bool> {
        let (definition, entity) = self.entity(pointee)?;
        let is_type = entity.role.get() == Role::Type && entity.op != Op::TypeFunction;
        Some(
            is_type
                && definition < self.here
                && self.scope.available.values.contains(OperandKind::StorageClass, class.0)
                && !matches!(
                    class,
                    StorageClass::CrossWorkgroup
                        | StorageClass::Generic
                        | StorageClass::AtomicCounter
                ),
        )
    }

    fn has_member(&self, target: u32, member: u32) -> Option<bool> {
        let (_, entity) = self.entity(target)?;
        Some(entity.op == Op::TypeStruct && member < self.cx.ty(entity.ty?).count()?)
    }

    /// Whether a decoration is available, and has no operand that a rule looks at by itself.
    #[inline(always)]
    fn is_plain_decoration(&self, words: &[u32]) -> bool {
        const PLAIN: Marks = {
            use Decoration as D;
            Marks::of(&[
                D::RelaxedPrecision,
                D::SpecId,
                D::Block,
                D::BufferBlock,
                D::RowMajor,
                D::ColMajor,
                D::ArrayStride,
                D::MatrixStride,
                D::Flat,
                D::Restrict,
                D::Coherent,
                D::NonWritable,
                D::NonReadable,
                D::Location,
                D::Binding,
                D::DescriptorSet,
                D::Offset,
                D::NoContraction,
            ])
        };
        let has = |kind, value| self.scope.available.values.contains(kind, value);
        match *words {
            [kind, which] if kind == Decoration::BuiltIn.0 => has(OperandKind::BuiltIn, which),
            [kind, ..] => has(OperandKind::Decoration, kind) && PLAIN.has(Decoration(kind)),
            [] => false,
        }
    }
}
