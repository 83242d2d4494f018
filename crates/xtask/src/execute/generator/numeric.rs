//! Arithmetic that is exact and defined for all operands.

use super::Generator;
use super::expression::{Context, EXACT_LIMIT, STORED_LIMIT};
use super::types::{Scalar, Type};

impl Generator {
    /// `ty`, or a type that an operator makes fit it: a scalar, or narrower components.
    fn other_operand(&mut self, scalar: Scalar, size: u32) -> Type {
        let narrower = self.random.pick_where(&self.scalars, |from| from.promotes_to(scalar));
        let scalar = narrower.filter(|_| self.random.one_in(4)).unwrap_or(scalar);
        Type::Vector(scalar, if self.random.one_in(4) { 1 } else { size })
    }

    fn binary(&mut self, types: [&Type; 2], operators: &[&str], context: Context) -> String {
        let [mut left, mut right] = self.operands(types, context);
        if self.random.one_in(2) {
            std::mem::swap(&mut left, &mut right);
        }
        format!("({left} {} {right})", self.random.pick(operators))
    }

    fn apply<const N: usize>(&mut self, names: &[&str], types: [&Type; N], on: Context) -> String {
        let arguments = self.operands(types, on).join(", ");
        format!("{}({arguments})", self.random.pick(names))
    }

    /// An operator of integers with a right operand for which it is defined.
    pub(super) fn integer_operation(
        &mut self,
        scalar: Scalar,
        size: u32,
        context: Context,
    ) -> (&'static str, String) {
        let ty = Type::Vector(scalar, if self.random.one_in(4) { 1 } else { size });
        let operator = *self.random.pick(&["+", "-", "*", "&", "|", "^", "/", "<<", ">>"]);
        if let "<<" | ">>" = operator {
            let counter = self.random.pick_where(&self.scalars, |scalar| scalar.is_integer());
            let (counter, Type::Vector(_, size)) = (counter.unwrap_or(scalar), ty) else {
                unreachable!("the operand is a vector")
            };
            let count = self.expression(&Type::Vector(counter, size), context);
            return (operator, format!("({count} & {counter}({}))", scalar.bits() - 1));
        }
        let operand = self.expression(&ty, context);
        (operator, if operator == "/" { divisor(&operand, scalar) } else { operand })
    }

    pub(super) fn integer(&mut self, scalar: Scalar, size: u32, on: Context) -> Option<String> {
        let ty = Type::Vector(scalar, size);
        let is_signed = matches!(scalar, Scalar::Signed(_));
        // The reference compiler does not fold bit operations, and folds `abs` only for 32 bits.
        let has_bit_functions = scalar.bits() == 32 && !on.constant;
        Some(match self.random.below(16) {
            0..=4 => {
                let [left, right] = self.share(on);
                let left = self.expression(&ty, left);
                let (operator, right) = self.integer_operation(scalar, size, right);
                format!("({left} {operator} {right})")
            }
            5 | 6 => {
                let other = self.other_operand(scalar, size);
                self.binary([&ty, &other], &["+", "-", "*"], on)
            }
            7 => {
                let [left, right] = self.operands([&ty; 2], on);
                format!("(({left} & {scalar}(127)) % {})", divisor(&right, scalar))
            }
            8 => format!("({})", self.apply(&["-", "~", "+"], [&ty], on)),
            9 | 10 => {
                let from = *self.random.pick(&self.scalars);
                let operand = self.expression(&Type::Vector(from, size), on.up_to(100));
                let guard = if from.is_float() && !is_signed { "abs" } else { "" };
                format!("{ty}({guard}({operand}))")
            }
            11 => self.apply(&["min", "max"], [&ty; 2], on),
            12 if is_signed && scalar.bits() == 32 => self.apply(&["abs", "sign"], [&ty], on),
            12 if is_signed && !on.constant => {
                let operand = self.expression(&ty, on);
                format!("{}({operand} + {scalar}(zero))", self.random.pick(&["abs", "sign"]))
            }
            13 if !on.constant => {
                self.apply(&["mix"], [&ty, &ty, &Type::Vector(Scalar::Bool, size)], on)
            }
            14 if has_bit_functions => {
                let names = ["bitCount", "findLSB", "findMSB", "bitfieldReverse"];
                format!("{ty}({})", self.apply(&names, [&ty], on))
            }
            15 if has_bit_functions => {
                let [base, insert] = self.operands([&ty; 2], on);
                let (offset, bits) = (self.random.below(16), self.random.below(17));
                if self.random.one_in(2) {
                    format!("bitfieldExtract({base}, {offset}, {bits})")
                } else {
                    format!("bitfieldInsert({base}, {insert}, {offset}, {bits})")
                }
            }
            _ => return None,
        })
    }

    pub(super) fn float(&mut self, scalar: Scalar, size: u32, on: Context) -> Option<String> {
        let (ty, exact) = (Type::Vector(scalar, size), on.up_to(EXACT_LIMIT));
        let terms = self.random.between(2, 4);
        Some(match self.random.below(15) {
            0 | 1 => {
                let other = self.other_operand(scalar, size);
                self.binary([&ty, &other], &["+", "-"], summand(on)?)
            }
            2 | 3 => {
                let other = self.other_operand(scalar, size);
                self.binary([&ty, &other], &["*"], factor(on, 1)?)
            }
            4 if size == 1 => {
                self.apply(&["dot"], [&Type::Vector(scalar, terms); 2], factor(on, terms)?)
            }
            4 => {
                let (matrix, vector) =
                    (Type::Matrix(scalar, terms, size), Type::Vector(scalar, terms));
                let [left, right] = self.operands([&matrix, &vector], factor(on, terms)?);
                format!("({left} * {right})")
            }
            5 if size > 1 => {
                let (vector, matrix) =
                    (Type::Vector(scalar, terms), Type::Matrix(scalar, size, terms));
                let [left, right] = self.operands([&vector, &matrix], factor(on, terms)?);
                format!("({left} * {right})")
            }
            6 if size == 3 => self.apply(&["cross"], [&ty; 2], factor(on, 2)?),
            6 if !on.constant => self.apply(&["fma"], [&ty; 3], factor(on, 2)?),
            7 => format!("({})", self.apply(&["-", "abs", "sign"], [&ty], on)),
            8 => self.apply(&["min", "max", "step"], [&ty; 2], on),
            9 => {
                let operand = self.expression(&ty, on);
                let name = self.random.pick(&["floor", "ceil", "trunc", "roundEven"]);
                format!("{name}({operand} / {scalar}(4))")
            }
            10 => format!("mod({}, {scalar}(8))", self.expression(&ty, exact)),
            11 | 12 => {
                let (operand, limit) = (self.expression(&ty, exact), on.limit);
                format!("clamp({operand}, {scalar}(-{limit}), {scalar}({limit}))")
            }
            13 => {
                let from = *self.random.pick(&self.scalars);
                let operand = self.expression(&Type::Vector(from, size), on);
                match from {
                    Scalar::Signed(_) => format!("{ty}(({operand} & {from}(15)) - {from}(8))"),
                    Scalar::Unsigned(_) => format!("{ty}({operand} & {from}(7))"),
                    Scalar::Bool | Scalar::Float(_) => format!("{ty}({operand})"),
                }
            }
            14 if !on.constant => {
                self.apply(&["mix"], [&ty, &ty, &Type::Vector(Scalar::Bool, size)], on)
            }
            _ => return None,
        })
    }

    pub(super) fn matrix(
        &mut self,
        scalar: Scalar,
        columns: u32,
        rows: u32,
        on: Context,
    ) -> Option<String> {
        let ty = Type::Matrix(scalar, columns, rows);
        let [single, column, row] = [1, rows, columns].map(|size| Type::Vector(scalar, size));
        Some(match self.random.below(9) {
            0 => self.binary([&ty; 2], &["+", "-"], summand(on)?),
            1 => self.binary([&ty, &single], &["+", "-"], summand(on)?),
            2 => self.binary([&ty, &single], &["*"], factor(on, 1)?),
            3 => {
                let terms = self.random.between(2, 4);
                let types =
                    [&Type::Matrix(scalar, terms, rows), &Type::Matrix(scalar, columns, terms)];
                let [left, right] = self.operands(types, factor(on, terms)?);
                format!("({left} * {right})")
            }
            4 => format!("({})", self.apply(&["-"], [&ty], on)),
            5 => {
                let from = self.random.pick_where(&self.scalars, |scalar| scalar.is_float())?;
                format!("{ty}({})", self.expression(&Type::Matrix(from, columns, rows), on))
            }
            _ if on.constant => return None,
            6 => self.apply(&["outerProduct"], [&column, &row], factor(on, 1)?),
            7 => self.apply(&["matrixCompMult"], [&ty; 2], factor(on, 1)?),
            // The negation keeps lavapipe from crashing on a product of two transposes.
            _ => format!(
                "(-{})",
                self.apply(&["transpose"], [&Type::Matrix(scalar, rows, columns)], on)
            ),
        })
    }
}

/// A number from 1 to 8.
fn divisor(operand: &str, scalar: Scalar) -> String {
    format!("(({operand} & {scalar}(7)) + {scalar}(1))")
}

/// The context of two operands that are added.
fn summand(sum: Context) -> Option<Context> {
    Some(sum.up_to(sum.limit / 2)).filter(|half| half.limit >= STORED_LIMIT)
}

/// The context of the factors in a sum of `terms` products.
fn factor(sum: Context, terms: u32) -> Option<Context> {
    Some(sum.up_to((sum.limit / terms).isqrt())).filter(|root| root.limit >= STORED_LIMIT)
}
