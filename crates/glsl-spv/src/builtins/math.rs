//! Trigonometric, exponential, common, geometric, matrix and relational functions.

use spirula_glsl::builtins::BuiltinFunction::{self, *};
use spirula_glsl::tree::BinaryOperator;
use spirula_glsl::types::{Scalar, TypeId};
use spirula_grammar::{
    AmdGcnShader, AmdTrinaryMinMax as Trinary, Capability, ExtInstSet, GlslStd450 as Std, Op,
};
use spirula_spirv::Id;

use super::{Call, NO_VALUE, by_kind};
use crate::generator::{Generator, Typed};
use crate::mode::Mode;
use crate::types::{ToType, with_scalar};

/// The instruction of `GLSL.std.450` that takes the arguments as they are.
fn standard(function: BuiltinFunction, scalar: Scalar, count: usize) -> Option<Std> {
    Some(match function {
        radians => Std::Radians,
        degrees => Std::Degrees,
        sin => Std::Sin,
        cos => Std::Cos,
        tan => Std::Tan,
        asin => Std::Asin,
        acos => Std::Acos,
        atan if count == 2 => Std::Atan2,
        atan => Std::Atan,
        sinh => Std::Sinh,
        cosh => Std::Cosh,
        tanh => Std::Tanh,
        asinh => Std::Asinh,
        acosh => Std::Acosh,
        atanh => Std::Atanh,
        pow => Std::Pow,
        exp => Std::Exp,
        log => Std::Log,
        exp2 => Std::Exp2,
        log2 => Std::Log2,
        sqrt => Std::Sqrt,
        inversesqrt => Std::InverseSqrt,
        abs => by_kind(scalar, [Std::FAbs, Std::SAbs, Std::SAbs]),
        sign => by_kind(scalar, [Std::FSign, Std::SSign, Std::SSign]),
        floor => Std::Floor,
        ceil => Std::Ceil,
        trunc => Std::Trunc,
        round => Std::Round,
        roundEven => Std::RoundEven,
        fract => Std::Fract,
        fma => Std::Fma,
        ldexp => Std::Ldexp,
        length => Std::Length,
        distance => Std::Distance,
        cross => Std::Cross,
        normalize => Std::Normalize,
        faceforward => Std::FaceForward,
        reflect => Std::Reflect,
        refract => Std::Refract,
        determinant => Std::Determinant,
        inverse => Std::MatrixInverse,
        _ => return None,
    })
}

/// The instruction of `GLSL.std.450` whose operands must all have the shape of the result.
fn widening(function: BuiltinFunction, scalar: Scalar, drops_nan: bool) -> Option<Std> {
    Some(match function {
        min if drops_nan && scalar.is_float() => Std::NMin,
        max if drops_nan && scalar.is_float() => Std::NMax,
        clamp if drops_nan && scalar.is_float() => Std::NClamp,
        min => by_kind(scalar, [Std::FMin, Std::SMin, Std::UMin]),
        max => by_kind(scalar, [Std::FMax, Std::SMax, Std::UMax]),
        clamp => by_kind(scalar, [Std::FClamp, Std::SClamp, Std::UClamp]),
        mix => Std::FMix,
        step => Std::Step,
        smoothstep => Std::SmoothStep,
        _ => return None,
    })
}

fn core(function: BuiltinFunction, scalar: Scalar) -> Option<Op> {
    let comparison = |operator| crate::expression::componentwise_op(operator, scalar);
    Some(match function {
        isnan => Op::IsNan,
        isinf => Op::IsInf,
        any => Op::Any,
        all => Op::All,
        not => Op::LogicalNot,
        outerProduct => Op::OuterProduct,
        transpose => Op::Transpose,
        lessThan => comparison(BinaryOperator::Less),
        lessThanEqual => comparison(BinaryOperator::LessEqual),
        greaterThan => comparison(BinaryOperator::Greater),
        greaterThanEqual => comparison(BinaryOperator::GreaterEqual),
        equal => comparison(BinaryOperator::Equal),
        notEqual => comparison(BinaryOperator::NotEqual),
        _ => return None,
    })
}

fn vendor(function: BuiltinFunction, scalar: Scalar) -> Option<(ExtInstSet, u32)> {
    let choices = match function {
        cubeFaceIndexAMD => {
            return Some((ExtInstSet::AmdGcnShader, AmdGcnShader::CubeFaceIndexAMD.0));
        }
        cubeFaceCoordAMD => {
            return Some((ExtInstSet::AmdGcnShader, AmdGcnShader::CubeFaceCoordAMD.0));
        }
        min3 => [Trinary::FMin3AMD, Trinary::SMin3AMD, Trinary::UMin3AMD],
        max3 => [Trinary::FMax3AMD, Trinary::SMax3AMD, Trinary::UMax3AMD],
        mid3 => [Trinary::FMid3AMD, Trinary::SMid3AMD, Trinary::UMid3AMD],
        _ => return None,
    };
    Some((ExtInstSet::AmdTrinaryMinMax, by_kind(scalar, choices).0))
}

impl Generator<'_> {
    pub(super) fn math_call(&mut self, call: Call<'_>) -> Option<Id> {
        if let modf | frexp = call.function {
            return self.split_float(call);
        }
        let operands = self.operands(call.arguments);
        self.apply_math(call.function, &operands, call.ty)
    }

    fn apply_math(
        &mut self,
        function: BuiltinFunction,
        operands: &[Typed],
        ty: TypeId,
    ) -> Option<Id> {
        let scalar = self.types.scalar(operands.first()?.ty)?;
        // No function of this family has more than three parameters.
        let mut ids = [0, 1, 2].map(|at| operands.get(at).map_or(NO_VALUE, |operand| operand.id));
        let ids = ids.get_mut(..operands.len())?;
        if let Some(instruction) = standard(function, scalar, ids.len()) {
            return Some(self.maths(instruction, ty, ids));
        }
        if let Some(op) = core(function, scalar) {
            return Some(self.op(op, ty, &*ids));
        }
        if let Some((set, number)) = vendor(function, scalar) {
            return Some(self.amd(set, number, ty, ids));
        }
        match (function, operands) {
            (mix, &[first, second, choice])
                if self.types.scalar(choice.ty) == Some(Scalar::Bool) =>
            {
                Some(self.op(Op::Select, ty, [choice.id, second.id, first.id]))
            }
            (dot, &[left, _]) if left.ty.is_scalar() && scalar.is_storage_float() => {
                ids.iter_mut()
                    .zip(operands)
                    .for_each(|(id, &it)| *id = self.convert(it, TypeId::FLOAT));
                let id = self.op(Op::FMul, TypeId::FLOAT, &*ids);
                Some(self.convert(Typed { id, ty: TypeId::FLOAT }, ty))
            }
            (dot, &[left, _]) => {
                if scalar == Scalar::BFloat16 {
                    self.module.capability(Capability::BFloat16DotProductKHR);
                }
                Some(self.op(if left.ty.is_scalar() { Op::FMul } else { Op::Dot }, ty, &*ids))
            }
            (matrixCompMult, &[left, right]) => Some(self.by_columns(ty, |this, index| {
                let [left, right] = [left, right].map(|matrix| this.extract(matrix, index));
                this.op(Op::FMul, left.ty, [left.id, right.id])
            })),
            _ => {
                ids.iter_mut().zip(operands).for_each(|(id, &it)| *id = self.widen(it, ty));
                if function == r#mod {
                    return Some(self.op(Op::FMod, ty, &*ids));
                }
                let instruction = widening(function, scalar, self.options.nan_clamp)?;
                Some(self.maths(instruction, ty, ids))
            }
        }
    }

    /// `modf` and `frexp`, which have a second result.
    fn split_float(&mut self, call: Call<'_>) -> Option<Id> {
        let (value, target) = (self.value(call.arguments[0]), self.place(call.arguments[1]));
        let second = self.place_type(&target);
        let (instruction, scalar) = match call.function {
            modf => (Std::ModfStruct, self.types.scalar(second)?),
            _ => (Std::FrexpStruct, Scalar::Int),
        };
        let part = with_scalar(self.types[second], scalar);
        let members = [self.ty(call.ty), part.to_type(self)];
        let pair = self.module.intern_type(Op::TypeStruct, members);
        let pair =
            self.in_mode(self.mode - Mode::RELAXED, |this| this.maths(instruction, pair, &[value]));
        let stored = self.op(Op::CompositeExtract, part, (pair, 1));
        let stored =
            self.convert_components(stored, scalar, self.types.scalar(second)?, self.types[second]);
        self.store(&target, stored);
        Some(self.op(Op::CompositeExtract, call.ty, (pair, 0)))
    }
}
