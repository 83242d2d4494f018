//! A quick way to accept the few instructions that make up most of a module.
//!
//! No rule lives here. These are only common forms that plainly pass every rule, and anything else
//! goes on to the full checks. They assume that the module has had no error so far, so that nothing
//! is damaged, misplaced or poisoned. A debug build applies the full checks too, and demands that
//! they agree.

use spirula_grammar::{Decoration, Op, OperandKind, StorageClass};
use spirula_spirv::{Id, Inst, InstId};

use crate::check::{Context, FLOAT, INT, Models, Pattern, Traits, Type};
use crate::facts::{Entity, Role};
use crate::structure::Scope;

/// The traits that no rule for moving or computing values asks about.
const PLAIN: Traits = Traits::BOOL
    .union(Traits::INT8)
    .union(Traits::INT16)
    .union(Traits::FLOAT16)
    .union(Traits::STRUCT)
    .union(Traits::MATRIX);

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
        match (inst.op(), &inst.words()[1..]) {
            (Op::Load, &[_, _, pointer]) => self.load(pointer),
            (Op::Store, &[pointer, object]) => self.store(pointer, object),
            (Op::AccessChain, &[_, _, base, ref indices @ ..]) => self.chain(base, indices),
            (Op::CompositeExtract, &[_, _, composite, index]) => self.extract(composite, index),
            (Op::FAdd | Op::FSub | Op::FMul | Op::FDiv, &[_, _, left, right]) => {
                self.binary(FLOAT.or_vector(), left, right)
            }
            (
                Op::IAdd | Op::ISub | Op::IMul | Op::BitwiseAnd | Op::BitwiseOr | Op::BitwiseXor,
                &[_, _, left, right],
            ) => self.binary(INT.or_vector(), left, right),
            (Op::Variable, &[_, _, class]) => self.variable(class.into()),
            (Op::Constant, _) => Some(self.result()?.width() == 32),
            (Op::TypePointer, &[_, class, pointee]) => self.pointer_type(class.into(), pointee),
            (Op::Name, &[target, ..]) => self.entity(target).map(|_| true),
            (Op::MemberName, &[target, member, ..]) => self.has_member(target, member),
            (Op::Decorate, &[target, kind, ..]) => {
                self.entity(target).map(|_| self.is_plain_decoration(kind.into()))
            }
            (Op::MemberDecorate, &[target, member, kind, ..]) => {
                Some(self.has_member(target, member)? && self.is_plain_decoration(kind.into()))
            }
            (Op::Label, _) => {
                self.scope.enter_block(self.here);
                Some(true)
            }
            (Op::Branch, &[target]) => {
                let (label, entity) = self.entity(target)?;
                Some(entity.op == Op::Label && self.cx.functions[self.scope.function?].holds(label))
            }
            (
                Op::FunctionEnd | Op::SourceExtension | Op::String | Op::TypeVoid | Op::TypeBool,
                _,
            ) => Some(true),
            _ => None,
        }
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

    /// The storage class of a pointer to plain data of this type, whose origin is known.
    #[inline(always)]
    fn pointer_to(&mut self, data: Type, id: u32) -> Option<StorageClass> {
        let (pointer, _, origin) = self.value(id)?;
        let is_fixed = matches!(origin, Op::Variable | Op::AccessChain | Op::FunctionParameter);
        pointer
            .storage_class()
            .filter(|_| is_fixed && pointer.points_to(data) && data.holds_only(PLAIN))
    }

    #[inline(always)]
    fn load(&mut self, pointer: u32) -> Option<bool> {
        Some(match self.pointer_to(self.result()?, pointer)? {
            StorageClass::PhysicalStorageBuffer => false,
            StorageClass::Output => {
                !self.cx.functions[self.scope.function?].models.intersects(Models::MESH_EXT)
            }
            _ => true,
        })
    }

    #[inline(always)]
    fn store(&mut self, pointer: u32, object: u32) -> Option<bool> {
        let (data, ..) = self.value(object)?;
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

    #[inline(always)]
    fn binary(&mut self, pattern: Pattern, left: u32, right: u32) -> Option<bool> {
        let (result, (left, ..), (right, ..)) =
            (self.result()?, self.value(left)?, self.value(right)?);
        Some(left == result && right == result && result.is(pattern) && result.holds_only(PLAIN))
    }

    fn variable(&self, class: StorageClass) -> Option<bool> {
        let pointer = self.result().filter(|it| it.position() < self.here)?;
        let data = pointer.pointee().filter(|it| it.holds_only(PLAIN))?;
        let suits_class = match class {
            StorageClass::Function | StorageClass::Private => true,
            StorageClass::Input | StorageClass::Output => !data.holds(Traits::BOOL),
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
                && self.scope.available.has(OperandKind::StorageClass, class.0)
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
    fn is_plain_decoration(&self, kind: Decoration) -> bool {
        use Decoration as D;
        self.scope.available.has(OperandKind::Decoration, kind.0)
            && matches!(
                kind,
                D::RelaxedPrecision
                    | D::SpecId
                    | D::Block
                    | D::BufferBlock
                    | D::RowMajor
                    | D::ColMajor
                    | D::ArrayStride
                    | D::MatrixStride
                    | D::Flat
                    | D::Restrict
                    | D::Coherent
                    | D::NonWritable
                    | D::NonReadable
                    | D::Location
                    | D::Binding
                    | D::DescriptorSet
                    | D::Offset
                    | D::NoContraction
            )
    }
}
