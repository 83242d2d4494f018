//! Integer functions, packing and reinterpretation.

use spirula_glsl::builtins::BuiltinFunction::{self, *};
use spirula_glsl::types::{Scalar, Type};
use spirula_grammar::{Capability, Decoration, GlslStd450 as Std, Op, PackedVectorFormat};
use spirula_spirv::Id;

use super::{Call, NO_VALUE};
use crate::generator::{Generator, Typed};
use crate::mode::Mode;
use crate::types::with_scalar;

fn packing(function: BuiltinFunction) -> Option<Std> {
    Some(match function {
        packSnorm2x16 => Std::PackSnorm2x16,
        packUnorm2x16 => Std::PackUnorm2x16,
        packSnorm4x8 => Std::PackSnorm4x8,
        packUnorm4x8 => Std::PackUnorm4x8,
        packHalf2x16 => Std::PackHalf2x16,
        packDouble2x32 => Std::PackDouble2x32,
        unpackSnorm2x16 => Std::UnpackSnorm2x16,
        unpackUnorm2x16 => Std::UnpackUnorm2x16,
        unpackSnorm4x8 => Std::UnpackSnorm4x8,
        unpackUnorm4x8 => Std::UnpackUnorm4x8,
        unpackHalf2x16 => Std::UnpackHalf2x16,
        unpackDouble2x32 => Std::UnpackDouble2x32,
        _ => return None,
    })
}

/// The opcodes for signed and for unsigned arguments.
fn integer_ops(function: BuiltinFunction) -> [Op; 2] {
    match function {
        absoluteDifference => [Op::AbsISubINTEL, Op::AbsUSubINTEL],
        addSaturate => [Op::IAddSatINTEL, Op::UAddSatINTEL],
        subtractSaturate => [Op::ISubSatINTEL, Op::USubSatINTEL],
        average => [Op::IAverageINTEL, Op::UAverageINTEL],
        averageRounded => [Op::IAverageRoundedINTEL, Op::UAverageRoundedINTEL],
        multiply32x16 => [Op::IMul32x16INTEL, Op::UMul32x16INTEL],
        countLeadingZeros => [Op::UCountLeadingZerosINTEL; 2],
        countTrailingZeros => [Op::UCountTrailingZerosINTEL; 2],
        bitcastExtractfe2m1EXT | bitcastExtractfe2m3EXT | bitcastExtractfe3m2EXT => {
            [Op::BitcastExtractEXT; 2]
        }
        // The rest of the family gives the same bits another type.
        _ => [Op::Bitcast; 2],
    }
}

impl Generator<'_> {
    pub(super) fn bits_call(&mut self, call: Call<'_>) -> Option<Id> {
        let scalar = self.scalar_of(call.arguments[0])?;
        if let Some(instruction) = packing(call.function) {
            let inputs = self.inputs(call);
            return Some(self.maths(instruction, call.ty, &inputs));
        }
        match call.function {
            uaddCarry => self.extended_arithmetic(Op::IAddCarry, call),
            usubBorrow => self.extended_arithmetic(Op::ISubBorrow, call),
            umulExtended => self.extended_arithmetic(Op::UMulExtended, call),
            imulExtended => self.extended_arithmetic(Op::SMulExtended, call),
            bitCount | findLSB | findMSB if scalar.bits() == 64 => {
                self.count_in_halves(call, scalar)
            }
            bitCount | findLSB | findMSB | bitfieldReverse | bitfieldExtract | bitfieldInsert => {
                self.bit_field_call(call, scalar)
            }
            dotEXT | dotAccSatEXT | dotPacked4x8EXT | dotPacked4x8AccSatEXT => {
                self.integer_dot(call)
            }
            saturatedConvertEXT => {
                let (target, value) =
                    (self.place(call.arguments[0]), self.typed(call.arguments[1]));
                let result = self.convert(value, self.place_type(&target));
                self.module.decorate(
                    result,
                    Decoration::SaturatedToLargestFloat8NormalConversionEXT,
                    (),
                );
                self.store(&target, result);
                Some(NO_VALUE)
            }
            function => self.plain(integer_ops(function)[usize::from(scalar.is_unsigned())], call),
        }
    }

    /// The operations whose result has twice the width of their operands.
    fn extended_arithmetic(&mut self, op: Op, call: Call<'_>) -> Option<Id> {
        let inputs = self.values(&call.arguments[..2]);
        let (high, low) =
            (self.place(call.arguments[2]), call.arguments.get(3).map(|&low| self.place(low)));
        let ty = self.place_type(&high);
        let pair = self.tuple_type(&[ty, ty]);
        let pair = self.op(op, pair, &inputs[..]);
        let result = self.split_pair(pair, ty, ty, &high);
        low.inspect(|low| self.store(low, result));
        Some(result)
    }

    /// Vulkan has these only for 32 bits, so narrower integers are widened for them.
    fn bit_field_call(&mut self, call: Call<'_>, scalar: Scalar) -> Option<Id> {
        let mut inputs = self.inputs(call);
        let is_narrow = scalar.bits() < 32;
        let (shape, result) = (self.types[call.ty], self.types.scalar(call.ty)?);
        let keeps_sign = scalar.is_signed() && call.function == findMSB;
        let wide = if is_narrow { Scalar::integer(32, keeps_sign)? } else { result };
        let ty = with_scalar(shape, wide);
        let widened = if call.function == bitfieldInsert { 2 } else { 1 };
        for input in inputs.iter_mut().take(widened).filter(|_| is_narrow) {
            *input = self.op(if keeps_sign { Op::SConvert } else { Op::UConvert }, ty, *input);
        }
        let value = match call.function {
            findLSB => self.maths(Std::FindILsb, ty, &inputs),
            findMSB => self.maths(
                if scalar.is_signed() { Std::FindSMsb } else { Std::FindUMsb },
                ty,
                &inputs,
            ),
            bitCount => self.op(Op::BitCount, ty, &inputs[..]),
            bitfieldInsert => self.op(Op::BitFieldInsert, ty, &inputs[..]),
            bitfieldExtract if scalar.is_signed() => self.op(Op::BitFieldSExtract, ty, &inputs[..]),
            bitfieldExtract => self.op(Op::BitFieldUExtract, ty, &inputs[..]),
            _ if is_narrow => {
                let reversed = self.op(Op::BitReverse, ty, &inputs[..]);
                let unused = self.filled(ty, wide, 32 - scalar.bits() as i32);
                self.op(Op::ShiftRightLogical, ty, [reversed, unused])
            }
            _ => self.op(Op::BitReverse, ty, &inputs[..]),
        };
        Some(self.convert_components(value, wide, result, shape))
    }

    /// `bitCount`, `findLSB` and `findMSB` of 64 bits, from those of 32.
    fn count_in_halves(&mut self, call: Call<'_>, scalar: Scalar) -> Option<Id> {
        let Typed { id: mut value, ty } = self.typed(call.arguments[0]);
        let half: Type = with_scalar(self.types[ty], Scalar::Uint);
        if call.function == findMSB && scalar.is_signed() {
            // The answer for a negative number is that for its complement.
            let last = self.filled(half, Scalar::Uint, 63);
            let signs = self.op(Op::ShiftRightArithmetic, ty, [value, last]);
            value = self.op(Op::BitwiseXor, ty, [value, signs]);
        }
        let width = self.filled(half, Scalar::Uint, 32);
        let shifted = self.op(Op::ShiftRightLogical, ty, [value, width]);
        let [low, high] = [value, shifted].map(|whole| self.op(Op::UConvert, half, whole));
        let found = if call.function == bitCount {
            let counts = [low, high].map(|part| self.op(Op::BitCount, half, part));
            self.op(Op::IAdd, half, counts)
        } else {
            // A half without a set bit gives -1, which the OR keeps and the choice passes over.
            let (find, choose) = if call.function == findLSB {
                (Std::FindILsb, Std::UMin)
            } else {
                (Std::FindUMsb, Std::SMax)
            };
            let [low, high] = [low, high].map(|part| self.maths(find, half, &[part]));
            let high = self.op(Op::BitwiseOr, half, [high, width]);
            self.maths(choose, half, &[low, high])
        };
        Some(self.op(Op::SConvert, call.ty, found))
    }

    fn integer_dot(&mut self, call: Call<'_>) -> Option<Id> {
        let mut inputs = self.inputs(call);
        let (left, right) =
            (self.scalar_of(call.arguments[0])?, self.scalar_of(call.arguments[1])?);
        let ops = match (left.is_signed(), right.is_signed()) {
            (true, true) => [Op::SDot, Op::SDotAccSat],
            (false, false) => [Op::UDot, Op::UDotAccSat],
            _ => [Op::SUDot, Op::SUDotAccSat],
        };
        if right.is_signed() && !left.is_signed() {
            inputs.swap(0, 1);
        }
        let (capability, format) = match self.tree[call.arguments[0]].ty.vector_length() {
            Some(1) => (
                Capability::DotProductInput4x8BitPacked,
                Some(PackedVectorFormat::PackedVectorFormat4x8Bit),
            ),
            Some(4) if left.bits() == 8 => (Capability::DotProductInput4x8Bit, None),
            _ => (Capability::DotProductInputAll, None),
        };
        self.module.capability(capability);
        self.mode -= Mode::RELAXED;
        Some(self.op(ops[inputs.len() - 2], call.ty, (&inputs[..], format)))
    }
}
