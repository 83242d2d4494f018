//! Expressions of any type: reads, calls, constructors, choices and comparisons.

use super::Generator;
use super::types::{Scalar, Type};

/// No float in a variable, argument or result is larger.
pub const STORED_LIMIT: u32 = 8;
/// No float at all is larger: a 16-bit one holds every whole number up to here.
pub const EXACT_LIMIT: u32 = 2000;

/// What an expression may do.
#[derive(Clone, Copy)]
pub struct Context {
    pub depth: u32,
    /// It must be a constant expression.
    pub constant: bool,
    /// It may change `tick`.
    pub effects: bool,
    /// The largest magnitude of a float value. It is never below `STORED_LIMIT`.
    pub limit: u32,
}

impl Context {
    pub fn pure(depth: u32) -> Self {
        Self { depth, constant: false, effects: false, limit: STORED_LIMIT }
    }

    pub fn constant() -> Self {
        Self { constant: true, ..Self::pure(3) }
    }

    pub fn inner(self) -> Self {
        Self { depth: self.depth.saturating_sub(1), ..self }
    }

    pub fn up_to(self, limit: u32) -> Self {
        Self { limit, ..self }
    }
}

impl Generator {
    /// Contexts for operands that are evaluated in no defined order: one at most has effects.
    pub(super) fn share<const N: usize>(&mut self, context: Context) -> [Context; N] {
        let lucky = self.random.below(N as u32) as usize;
        std::array::from_fn(|n| Context { effects: context.effects && n == lucky, ..context })
    }

    pub(super) fn operands<const N: usize>(
        &mut self,
        types: [&Type; N],
        context: Context,
    ) -> [String; N] {
        let contexts: [_; N] = self.share(context);
        std::array::from_fn(|n| self.expression(types[n], contexts[n]))
    }

    pub(super) fn list(&mut self, types: &[Type], context: Context) -> String {
        let lucky = self.random.below(types.len().max(1) as u32) as usize;
        let operand = |(n, ty)| {
            self.expression(ty, Context { effects: context.effects && n == lucky, ..context })
        };
        types.iter().enumerate().map(operand).collect::<Vec<_>>().join(", ")
    }

    /// An expression that is safe to use as an operand.
    pub(super) fn expression(&mut self, ty: &Type, context: Context) -> String {
        loop {
            let inner = context.inner();
            let found = match if context.depth == 0 { 0 } else { self.random.below(16) } {
                0..=2 => Some(self.leaf(ty, context)),
                3 => self.call(ty, inner),
                4 => Some(self.constructor(ty, inner)),
                5 => {
                    let condition = self.expression(&Type::BOOL, inner);
                    let (yes, no) = (self.expression(ty, inner), self.expression(ty, inner));
                    Some(format!("({condition} ? {yes} : {no})"))
                }
                6 => self.part_of_value(ty, inner),
                7 if context.effects => {
                    let effect = self.effect(inner);
                    Some(format!("({effect}, {})", self.expression(ty, inner)))
                }
                8 | 9 if context.effects && *ty == Type::UINT => Some(self.effect(inner)),
                _ => match *ty {
                    Type::Vector(Scalar::Bool, size) => self.boolean(size, inner),
                    Type::Vector(scalar @ Scalar::Float(_), size) => {
                        self.float(scalar, size, inner)
                    }
                    Type::Vector(scalar, size) => self.integer(scalar, size, inner),
                    Type::Matrix(scalar, columns, rows) => {
                        self.matrix(scalar, columns, rows, inner)
                    }
                    Type::Array(..) | Type::Struct(_) => None,
                },
            };
            if let Some(expression) = found {
                return expression;
            }
        }
    }

    fn effect(&mut self, context: Context) -> String {
        let operand = self.expression(&Type::UINT, Context { effects: false, ..context });
        match self.random.below(4) {
            0 => "(tick++)".into(),
            1 => "(--tick)".into(),
            2 => format!("(tick += {operand})"),
            _ => format!("bump({operand})"),
        }
    }

    fn leaf(&mut self, ty: &Type, context: Context) -> String {
        let read = if self.random.one_in(5) { None } else { self.read(ty, context) };
        read.unwrap_or_else(|| match *ty {
            Type::Vector(scalar, 1) if context.constant || self.random.one_in(2) => {
                self.literal(scalar)
            }
            Type::Vector(scalar, 1) => {
                let seed = self.random.pick(&["seed0", "seeds.x", "seeds.w", "more.y"]);
                match scalar {
                    Scalar::Bool => format!("(({seed} & 4u) == 0u)"),
                    Scalar::Float(_) => format!("{scalar}(int({seed} & 15u) - 8)"),
                    _ => format!("{scalar}({seed})"),
                }
            }
            _ => self.constructor(ty, Context { depth: 0, ..context }),
        })
    }

    pub(super) fn literal(&mut self, scalar: Scalar) -> String {
        let small = i64::from(self.random.below(2 * STORED_LIMIT + 1)) - i64::from(STORED_LIMIT);
        let wide = self.random.next() >> (64 - scalar.bits());
        let pattern = if self.random.one_in(2) { small.unsigned_abs() } else { wide };
        match scalar {
            Scalar::Bool => (wide == 1).to_string(),
            Scalar::Float(16) => format!("({small}.0hf)"),
            Scalar::Float(32) => format!("({small}.0)"),
            Scalar::Float(_) => format!("({small}.0lf)"),
            Scalar::INT => format!("{pattern:#x}"),
            Scalar::UINT => format!("{pattern}u"),
            Scalar::Signed(64) => format!("{pattern:#x}l"),
            Scalar::Unsigned(64) => format!("{pattern}ul"),
            _ => format!("{scalar}({pattern})"),
        }
    }

    fn call(&mut self, ty: &Type, context: Context) -> Option<String> {
        let function = self.random.pick_where(&self.functions, |function| {
            function.pure && function.result.as_ref().is_some_and(|result| result.reaches(ty))
        })?;
        self.calls_left = self.calls_left.checked_sub(1).filter(|_| !context.constant)?;
        let types: Vec<_> = function.parameters.into_iter().map(|(_, ty)| ty).collect();
        let [of_call, of_path] = self.share(context.up_to(STORED_LIMIT));
        let arguments = self.list(&types, of_call);
        Some(format!("{}({arguments}){}", function.name, self.path(&function.result?, ty, of_path)))
    }

    /// An index or swizzle of something that is no variable.
    fn part_of_value(&mut self, ty: &Type, context: Context) -> Option<String> {
        let whole = self.any_type();
        let [of_value, of_path] = self.share(context);
        if let (&Type::Vector(scalar, wanted), Type::Vector(_, size)) = (ty, &whole) {
            let value = self.expression(&Type::Vector(scalar, *size), of_value);
            let swizzle: String = (0..wanted)
                .map(|_| *self.random.pick(&['x', 'y', 'z', 'w'][..*size as usize]))
                .collect();
            return Some(format!("({value}).{swizzle}"));
        }
        whole
            .reaches(ty)
            .then(|| self.expression(&whole, of_value) + &self.path(&whole, ty, of_path))
    }

    pub(super) fn constructor(&mut self, ty: &Type, context: Context) -> String {
        // The reference compiler fills a 16-bit matrix up with 32-bit zeros.
        let first_form = if let Type::Matrix(Scalar::Float(16), ..) = ty { 2 } else { 0 };
        let arguments = match (ty, self.random.between(first_form, 3)) {
            (&(Type::Vector(scalar, _) | Type::Matrix(scalar, ..)), 0) => {
                vec![Type::Vector(scalar, 1)]
            }
            (&Type::Matrix(scalar, ..), 1) => {
                vec![Type::Matrix(scalar, self.random.between(2, 4), self.random.between(2, 4))]
            }
            (&Type::Matrix(scalar, columns, rows), 2) => self.pieces(scalar, columns * rows),
            (&Type::Vector(scalar, size), _) => self.pieces(scalar, size),
            _ => ty.parts().into_iter().map(|(_, part)| part).collect(),
        };
        // An argument as large as the result must be simpler, or this would never end.
        if context.depth == 0 && arguments.iter().any(|argument| !is_smaller(argument, ty)) {
            return match *ty {
                Type::Vector(scalar, 1) => self.literal(scalar),
                _ => self.constructor(ty, context),
            };
        }
        format!("{ty}({})", self.list(&arguments, context))
    }

    /// Vectors with at least `count` components, all but the last of them used up.
    fn pieces(&mut self, scalar: Scalar, count: u32) -> Vec<Type> {
        let (mut pieces, mut have) = (Vec::new(), 0);
        while have < count {
            let size = if self.random.one_in(2) { 1 } else { self.random.between(2, 4) };
            pieces.push(Type::Vector(scalar, size));
            have += size;
        }
        pieces
    }

    fn boolean(&mut self, size: u32, context: Context) -> Option<String> {
        let ty = Type::Vector(Scalar::Bool, size);
        let number = self.random.pick_where(&self.scalars, |&scalar| scalar != Scalar::Bool)?;
        let (number, exact) = (Type::Vector(number, size), context.up_to(EXACT_LIMIT));
        Some(match (self.random.below(8), size) {
            (0, _) => format!("{ty}({})", self.expression(&number, exact)),
            (1, 1) => format!("(!{})", self.expression(&ty, context)),
            (1, _) => format!("not({})", self.expression(&ty, context)),
            (2 | 3, 1) => {
                let (left, right) = (self.expression(&ty, context), self.expression(&ty, context));
                format!("({left} {} {right})", self.random.pick(&["&&", "||"]))
            }
            (4, 1) => {
                let compared = self.any_type();
                let [left, right] = self.operands([&compared; 2], context);
                let right = if !context.effects && self.random.one_in(3) { &left } else { &right };
                let operators = &["==", "!=", "^^"][..if compared == ty { 3 } else { 2 }];
                // Without `!!`, the reference compiler misfolds a comparison of two such results.
                let guard = if matches!(compared, Type::Vector(..)) { "" } else { "!!" };
                format!("({guard}({left} {} {right}))", self.random.pick(operators))
            }
            (5, 1) => {
                let vector = Type::Vector(Scalar::Bool, self.random.between(2, 4));
                let operand = self.expression(&vector, context);
                format!("{}({operand})", self.random.pick(&["any", "all"]))
            }
            (_, 1) => {
                let [left, right] = self.operands([&number; 2], exact);
                format!(
                    "({left} {} {right})",
                    self.random.pick(&["<", "<=", ">", ">=", "==", "!="])
                )
            }
            _ => {
                let [left, right] = self.operands([&number; 2], exact);
                let orders = ["lessThan", "lessThanEqual", "greaterThan", "greaterThanEqual"];
                let names = [&orders[..], &["equal", "notEqual"]].concat();
                format!("{}({left}, {right})", self.random.pick(&names))
            }
        })
    }
}

fn is_smaller(argument: &Type, result: &Type) -> bool {
    match (argument, result) {
        (Type::Vector(_, have), Type::Vector(_, wanted)) => have < wanted,
        (Type::Matrix(..), Type::Matrix(..)) => false,
        _ => true,
    }
}
