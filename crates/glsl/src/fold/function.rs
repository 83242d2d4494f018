//! Folding the mathematical built-in functions.

use std::cmp::Ordering;

use super::operator::{compare, component};
use super::{Operand, Values, matrix};
use crate::builtins::BuiltinFunction::{self, *};
use crate::tree::{BinaryOperator, Value};
use crate::types::Scalar;

/// The arguments of a call, of which there is at least one, and the shape of its result.
pub(super) struct Call<'a> {
    pub operands: &'a [Operand<'a>],
    pub scalar: Scalar,
    pub count: usize,
}

impl Call<'_> {
    /// A result whose every component follows from the same component of the arguments.
    pub fn map<const N: usize>(&self, compute: impl Fn([Value; N]) -> Value) -> Option<Values> {
        let operands: [Operand<'_>; N] = self.operands.try_into().ok()?;
        Some(
            (0..self.count)
                .map(|index| compute(operands.map(|operand| operand.at(index))))
                .collect(),
        )
    }

    fn map_floats<const N: usize>(&self, compute: impl Fn([f64; N]) -> f64) -> Option<Values> {
        self.map(|values| Value::float(self.scalar, compute(values.map(Value::as_f64))))
    }

    fn floats(&self, floats: impl IntoIterator<Item = f64>) -> Option<Values> {
        Some(floats.into_iter().map(|float| Value::float(self.scalar, float)).collect())
    }

    fn comparison(&self, operator: BinaryOperator) -> Option<Values> {
        self.map(|[left, right]| component(operator, left, right).unwrap_or(Value::bool(false)))
    }

    /// The functions that glslang folds.
    pub fn common(&self, function: BuiltinFunction) -> Option<Values> {
        if let (Some(compute), 1, true) =
            (of_one_float(function), self.operands.len(), self.scalar.is_float())
        {
            return self.map_floats(|[x]| compute(x));
        }
        let first = self.operands[0];
        let truth = |holds| Some(Values::from_elem(Value::bool(holds), 1));
        match function {
            abs => self.map(|[x]| Value::integer(self.scalar, x.as_i64().unsigned_abs())),
            sign => self.map(|[x]| Value::integer(self.scalar, x.as_i64().signum() as u64)),
            atan => self.map_floats(|[y, x]| libm::atan2(y, x)),
            pow => self.map_floats(|[x, y]| libm::pow(x, y)),
            r#mod => self.map_floats(|[x, y]| x - y * (x / y).floor()),
            min => self.map(|[x, y]| least(x, y)),
            max => self.map(|[x, y]| greatest(x, y)),
            clamp => self.map(|[x, low, high]| least(greatest(x, low), high)),
            mix if !self.scalar.is_float() => None,
            mix if self.operands[2].at(0).scalar() == Scalar::Bool => self.rare(mix),
            mix => self.map_floats(|[x, y, a]| x * (1.0 - a) + y * a),
            step => self.map_floats(|[edge, x]| if x < edge { 0.0 } else { 1.0 }),
            smoothstep => self.map_floats(|[low, high, x]| {
                let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
                t * t * (3.0 - 2.0 * t)
            }),
            isnan => self.map(|[x]| Value::bool(x.as_f64().is_nan())),
            isinf => self.map(|[x]| Value::bool(x.as_f64().is_infinite())),
            lessThan => self.comparison(BinaryOperator::Less),
            lessThanEqual => self.comparison(BinaryOperator::LessEqual),
            greaterThan => self.comparison(BinaryOperator::Greater),
            greaterThanEqual => self.comparison(BinaryOperator::GreaterEqual),
            equal => self.comparison(BinaryOperator::Equal),
            notEqual => self.comparison(BinaryOperator::NotEqual),
            not => self.map(|[x]| Value::bool(!x.as_bool())),
            any => truth(first.values.iter().any(|value| value.as_bool())),
            all => truth(first.values.iter().all(|value| value.as_bool())),
            matrixCompMult => self.map_floats(|[x, y]| x * y),
            _ => self.geometric(function),
        }
    }

    fn geometric(&self, function: BuiltinFunction) -> Option<Values> {
        let product = |left: Operand<'_>, right: Operand<'_>| {
            matrix::sum(left.floats().zip(right.floats()).map(|(a, b)| a * b))
        };
        match (function, self.operands) {
            (length, &[x]) => self.floats([product(x, x).sqrt()]),
            (dot, &[x, y]) => self.floats([product(x, y)]),
            (distance, &[x, y]) => self
                .floats([
                    matrix::sum(x.floats().zip(y.floats()).map(|(a, b)| (a - b) * (a - b))).sqrt()
                ]),
            (normalize, &[x]) => {
                let norm = product(x, x).sqrt();
                self.map_floats(|[x]| x / norm)
            }
            (cross, &[x, y]) => {
                let term = |i: usize, j: usize| x.at(i % 3).as_f64() * y.at(j % 3).as_f64();
                self.floats((0..3).map(|i| term(i + 1, i + 2) - term(i + 2, i + 1)))
            }
            (faceforward, &[_, incident, reference]) => {
                let faces = product(reference, incident) < 0.0;
                self.map_floats(|[normal, _, _]| if faces { normal } else { -normal })
            }
            (reflect, &[incident, normal]) => {
                let cosine = product(normal, incident);
                self.map_floats(|[incident, normal]| incident - 2.0 * cosine * normal)
            }
            (refract, &[incident, normal, _]) => {
                let cosine = product(normal, incident);
                self.map_floats(|[incident, normal, eta]| {
                    let k = 1.0 - eta * eta * (1.0 - cosine * cosine);
                    if k < 0.0 { 0.0 } else { eta * incident - (eta * cosine + k.sqrt()) * normal }
                })
            }
            (outerProduct, &[column, row]) => {
                self.floats(row.floats().flat_map(|b| column.floats().map(move |a| a * b)))
            }
            _ => None,
        }
    }

    /// The other functions that a constant expression may call.
    pub fn rare(&self, function: BuiltinFunction) -> Option<Values> {
        let first = || self.operands[0].floats().collect::<Vec<_>>();
        match function {
            sinh => self.map_floats(|[x]| libm::sinh(x)),
            cosh => self.map_floats(|[x]| libm::cosh(x)),
            tanh => self.map_floats(|[x]| libm::tanh(x)),
            asinh => self.map_floats(|[x]| libm::asinh(x)),
            acosh => self.map_floats(|[x]| libm::acosh(x)),
            atanh => self.map_floats(|[x]| libm::atanh(x)),
            mix => self.map(|[x, y, second]| if second.as_bool() { y } else { x }),
            fma => self.map_floats(|[a, b, c]| libm::fma(a, b, c)),
            ldexp => self.map_floats(|[x, exponent]| libm::ldexp(x, exponent as i32)),
            min3 => self.map(|[x, y, z]| least(least(x, y), z)),
            max3 => self.map(|[x, y, z]| greatest(greatest(x, y), z)),
            mid3 => self.map(|[x, y, z]| greatest(least(x, y), least(greatest(x, y), z))),
            transpose => matrix::transpose(self.operands[0]),
            determinant => self.floats([matrix::determinant(&first())]),
            inverse => self.floats(matrix::inverse(&first())),
            _ => None,
        }
    }
}

fn of_one_float(function: BuiltinFunction) -> Option<fn(f64) -> f64> {
    Some(match function {
        radians => |x| x * std::f64::consts::PI / 180.0,
        degrees => |x| x * 180.0 / std::f64::consts::PI,
        sin => libm::sin,
        cos => libm::cos,
        tan => libm::tan,
        asin => libm::asin,
        acos => libm::acos,
        atan => libm::atan,
        exp => libm::exp,
        log => libm::log,
        exp2 => libm::exp2,
        log2 => libm::log2,
        sqrt => f64::sqrt,
        inversesqrt => |x| 1.0 / x.sqrt(),
        abs => f64::abs,
        sign => |x| if x == 0.0 { 0.0 } else { x.signum() },
        floor => f64::floor,
        ceil => f64::ceil,
        trunc => f64::trunc,
        round => |x| if x - x.floor() >= 0.5 { x.floor() + 1.0 } else { x.floor() },
        roundEven => f64::round_ties_even,
        fract => |x| x - x.floor(),
        dFdx | dFdy | fwidth | dFdxFine | dFdyFine | fwidthFine | dFdxCoarse | dFdyCoarse
        | fwidthCoarse => |_| 0.0,
        _ => return None,
    })
}

fn least(x: Value, y: Value) -> Value {
    if compare(y, x) == Some(Ordering::Less) { y } else { x }
}

fn greatest(x: Value, y: Value) -> Value {
    if compare(x, y) == Some(Ordering::Less) { y } else { x }
}
