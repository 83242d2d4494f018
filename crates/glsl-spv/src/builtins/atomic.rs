//! Atomic operations on memory, images and counters.

use smallvec::SmallVec;
use spirula_glsl::tree::NodeId;
use spirula_glsl::types::{Flags, Scalar, Type, TypeId};
use spirula_grammar::{Capability, MemorySemantics, Op, StorageClass};
use spirula_spirv::Id;

use super::{Call, by_kind};
use crate::generator::Generator;
use crate::mode::Mode;

/// The opcode for the end of a function's name, and how many values it takes.
fn operation(name: &str, scalar: Scalar) -> Option<(Op, usize)> {
    Some(match name.trim_end_matches("ARB") {
        "" | "Load" => (Op::AtomicLoad, 0),
        "Increment" => (Op::AtomicIIncrement, 0),
        "Decrement" => (Op::AtomicIDecrement, 0),
        "Store" => (Op::AtomicStore, 1),
        "Add" => (by_kind(scalar, [Op::AtomicFAddEXT, Op::AtomicIAdd, Op::AtomicIAdd]), 1),
        "Subtract" => (Op::AtomicISub, 1),
        "Min" => (by_kind(scalar, [Op::AtomicFMinEXT, Op::AtomicSMin, Op::AtomicUMin]), 1),
        "Max" => (by_kind(scalar, [Op::AtomicFMaxEXT, Op::AtomicSMax, Op::AtomicUMax]), 1),
        "And" => (Op::AtomicAnd, 1),
        "Or" => (Op::AtomicOr, 1),
        "Xor" => (Op::AtomicXor, 1),
        "Exchange" => (Op::AtomicExchange, 1),
        "CompSwap" => (Op::AtomicCompareExchange, 2),
        _ => return None,
    })
}

fn capability(op: Op, ty: TypeId) -> Option<Capability> {
    use Capability as C;
    let floats = match op {
        _ if ty.is_vector() => return Some(C::AtomicFloat16VectorNV),
        Op::AtomicFAddEXT => {
            [C::AtomicFloat16AddEXT, C::AtomicFloat32AddEXT, C::AtomicFloat64AddEXT]
        }
        Op::AtomicFMinEXT | Op::AtomicFMaxEXT => {
            [C::AtomicFloat16MinMaxEXT, C::AtomicFloat32MinMaxEXT, C::AtomicFloat64MinMaxEXT]
        }
        _ => {
            return matches!(ty.numeric_scalar()?, Scalar::Int64 | Scalar::Uint64)
                .then_some(C::Int64Atomics);
        }
    };
    floats.get(ty.numeric_scalar()?.bits() as usize / 32).copied()
}

/// The memory that an atomic operation works on.
struct Target<'a> {
    pointer: Id,
    flags: Flags,
    /// The arguments after those that find it.
    rest: &'a [NodeId],
}

impl Generator<'_> {
    pub(super) fn atomic_call(&mut self, call: Call<'_>) -> Option<Id> {
        let name = call.function.name();
        let counter = name.strip_prefix("atomicCounter");
        let ending = counter
            .or_else(|| name.strip_prefix("atomic"))
            .or_else(|| name.strip_prefix("imageAtomic"))?;
        // A store has no result, but its scope and semantics follow its value.
        let ty = if ending == "Store" {
            self.tree[*call.arguments.iter().nth_back(3)?].ty
        } else {
            call.ty
        };
        let (op, count) = operation(ending, ty.numeric_scalar()?)?;

        let Target { pointer, flags, rest } = self.atomic_target(call, ty)?;
        let mut values = self.values(rest.get(..count)?);
        // GLSL names the comparand first, and SPIR-V last.
        values.reverse();

        let ordering = self.atomic_ordering(op, flags, &rest[count..]);
        capability(op, ty).into_iter().for_each(|capability| self.module.capability(capability));
        if counter.is_some() && count > 0 && !self.unit.dialect.is_vulkan() {
            self.module.capability(Capability::AtomicStorageOps);
        }
        self.locate(self.position);
        self.mode -= Mode::RELAXED;
        let result = self.op_or_effect(op, call.ty, (pointer, &ordering[..], &values[..]));
        if op != Op::AtomicIDecrement {
            return Some(result);
        }
        // Alone among these functions, this one gives the new value.
        let one = self.uint(1);
        Some(self.op(Op::ISub, ty, [result, one]))
    }

    fn atomic_target<'a>(&mut self, call: Call<'a>, ty: TypeId) -> Option<Target<'a>> {
        let place = self.place(call.arguments[0]);
        let (mut pointer, mut rest) = (self.pointer(&place), &call.arguments[1..]);
        if let Type::Sampler(image) = self.types[place.ty] {
            let coordinates = self.value(*rest.split_off_first()?);
            let sample = if image.multisampled {
                self.value(*rest.split_off_first()?)
            } else {
                self.uint(0)
            };
            let image = place.untyped.map(|_| self.formed_type(place.ty, place.form));
            let (op, texel) = match image {
                Some(_) => (
                    Op::UntypedImageTexelPointerEXT,
                    self.untyped_pointer_type(StorageClass::Image),
                ),
                None => (Op::ImageTexelPointer, self.pointer_type(StorageClass::Image, ty)),
            };
            pointer = self.module.value(op, texel, (image, [pointer, coordinates, sample]));
            if place.flags.contains(Flags::NON_UNIFORM) {
                self.make_non_uniform(pointer);
            }
        }
        place.swizzle.is_none().then_some(Target { pointer, flags: place.flags, rest })
    }

    /// The scope, and the semantics for each outcome.
    fn atomic_ordering(&mut self, op: Op, flags: Flags, given: &[NodeId]) -> SmallVec<[Id; 3]> {
        let is_volatile = self.memory_model && flags.contains(Flags::VOLATILE);
        let implied = if is_volatile { MemorySemantics::Volatile.0 } else { 0 };
        let mut ordering = SmallVec::new();
        if let Some((&scope, pairs)) = given.split_first() {
            ordering.push(self.given_scope(scope));
            ordering.extend(
                pairs.chunks_exact(2).map(|pair| self.given_semantics(pair[0], pair[1], implied)),
            );
        } else {
            ordering.push(self.uint(self.widest_scope().0));
            ordering
                .resize(if op == Op::AtomicCompareExchange { 3 } else { 2 }, self.uint(implied));
        }
        ordering
    }
}
