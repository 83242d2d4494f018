//! Built-in functions and variables, one file for each family.
//!
//! The builder finds most capabilities and extensions in the grammar. They are named here only
//! where it offers a choice, or where they depend on types and values.

mod atomic;
mod barrier;
mod bits;
mod cooperative;
mod handle;
mod image;
mod math;
mod ray;
mod stage;
mod subgroup;
mod texture;
mod variable;
mod vendor_texture;

use smallvec::SmallVec;
use spirula_glsl::builtins::{BuiltinFunction, Family};
use spirula_glsl::tree::{Function, Node, NodeId};
use spirula_glsl::types::{Precision, Scalar, TypeId};
use spirula_grammar::{ExtInstSet, Op};
use spirula_spirv::Id;
use spirula_spirv::builder::Operands;

pub(crate) use variable::{DeclaredBuiltin, is_omitted, stored_type};

use crate::expression::by_kind;
use crate::generator::{Generator, NO_VALUE, Typed};
use crate::memory::Direction;
use crate::mode::{Mode, is_relaxed};
use crate::place::Place;

/// A call whose arguments are not evaluated yet.
#[derive(Clone, Copy)]
struct Call<'a> {
    function: BuiltinFunction,
    overload: &'a Function,
    arguments: &'a [NodeId],
    /// The type of the result.
    ty: TypeId,
}

/// What a load fills, or what a store writes.
enum Moved {
    Into(Place),
    From(Id),
}

/// The opcode whose name is that of a function, with another ending.
fn op_named(stem: &str, suffix: &str) -> Option<Op> {
    let (initial, rest) = stem.split_at_checked(1)?;
    Op::from_name(&format!("Op{}{rest}{suffix}", initial.to_uppercase()))
}

impl Generator<'_> {
    /// Evaluates the arguments from left to right, and emits the call in the current mode. A call
    /// without a result gives any id.
    pub fn builtin_call(
        &mut self,
        node: &Node,
        function: BuiltinFunction,
        overload: &Function,
        arguments: &[NodeId],
    ) -> Id {
        let call = Call { function, overload, arguments, ty: node.ty };
        let family = function.family();
        // A texel has the precision of its sampler. A `highp` result keeps all of its bits.
        if matches!(family, Family::Texture | Family::Image)
            || node.qualifiers.precision == Precision::High
        {
            self.mode.set(Mode::RELAXED, is_relaxed(node.qualifiers.precision));
        }
        let result = match family {
            Family::Math => self.math_call(call),
            Family::Bits => self.bits_call(call),
            Family::Stage => self.stage_call(call),
            Family::Barrier => self.barrier_call(call),
            Family::Atomic => self.atomic_call(call),
            Family::Subgroup => self.subgroup_call(call),
            Family::Ray => self.ray_call(call),
            Family::Cooperative => self.cooperative_call(call),
            Family::Image => self.image_call(call),
            Family::Texture => self.texture_call(call),
            Family::TextureQuery => self.texture_query(call),
            Family::VendorTexture => self.vendor_texture_call(call),
            Family::LegacyTexture => None,
        };
        result.unwrap_or_else(|| self.unsupported(format!("this call of `{}`", function.name())))
    }

    /// Evaluates expressions from left to right.
    fn operands(&mut self, nodes: &[NodeId]) -> SmallVec<[Typed; 4]> {
        let mut operands = SmallVec::new();
        for &node in nodes {
            operands.push(self.typed(node));
        }
        self.locate(self.position);
        operands
    }

    /// Evaluates the arguments of `call`.
    fn inputs(&mut self, call: Call<'_>) -> SmallVec<[Id; 8]> {
        let inputs = self.values(call.arguments);
        self.locate(self.position);
        inputs
    }

    fn moved(&mut self, node: NodeId, direction: Direction) -> Moved {
        match direction {
            Direction::Read => Moved::Into(self.place(node)),
            Direction::Write => Moved::From(self.value(node)),
        }
    }

    /// Emits `op` with the arguments as its operands.
    fn plain(&mut self, op: Op, call: Call<'_>) -> Option<Id> {
        let inputs = self.inputs(call);
        Some(self.op_or_effect(op, call.ty, &inputs[..]))
    }

    /// Emits `op`, which has a result unless `ty` is `void`.
    fn op_or_effect(&mut self, op: Op, ty: TypeId, operands: impl Operands) -> Id {
        if ty != TypeId::VOID {
            return self.op(op, ty, operands);
        }
        self.module.emit(op, operands);
        NO_VALUE
    }

    /// Emits an instruction of one of AMD's sets, each of which is an extension of the same name.
    fn amd(&mut self, set: ExtInstSet, number: u32, ty: TypeId, operands: &[Id]) -> Id {
        self.module.extension_named(set.name());
        self.extended(set, number, ty, operands)
    }

    /// Splits a structure of two results. It stores the second, and gives the first.
    fn split_pair(&mut self, pair: Id, first: TypeId, second: TypeId, target: &Place) -> Id {
        let stored =
            self.in_mode(Mode::empty(), |this| this.op(Op::CompositeExtract, second, (pair, 1)));
        self.store(target, stored);
        self.op(Op::CompositeExtract, first, (pair, 0))
    }

    /// The components' type of a numeric value or of a sampler's texels.
    fn scalar_of(&self, node: NodeId) -> Option<Scalar> {
        let ty = self.tree[node].ty;
        self.types.scalar(ty).or_else(|| Some(self.types.sampler(ty)?.scalar))
    }
}
