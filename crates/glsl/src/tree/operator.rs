//! The operators.

/// An operator with one operand. Unary `+` leaves no node.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum UnaryOperator {
    /// `-`
    Negate,
    /// `!`
    Not,
    /// `~`
    Complement,
    /// `++`
    PreIncrement,
    /// `--`
    PreDecrement,
    /// `++`
    PostIncrement,
    /// `--`
    PostDecrement,
}

impl UnaryOperator {
    /// How GLSL spells it.
    pub const fn symbol(self) -> &'static str {
        match self {
            Self::Negate => "-",
            Self::Not => "!",
            Self::Complement => "~",
            Self::PreIncrement => "++",
            Self::PreDecrement => "--",
            Self::PostIncrement => "++",
            Self::PostDecrement => "--",
        }
    }

    /// Whether it writes to its operand.
    pub const fn writes(self) -> bool {
        !matches!(self, Self::Negate | Self::Not | Self::Complement)
    }
}

/// An operator with two operands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum BinaryOperator {
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `/`
    Divide,
    /// `%`
    Modulo,
    /// `<<`
    ShiftLeft,
    /// `>>`
    ShiftRight,
    /// `&`
    BitAnd,
    /// `|`
    BitOr,
    /// `^`
    BitXor,
    /// `==`
    Equal,
    /// `!=`
    NotEqual,
    /// `<`
    Less,
    /// `>`
    Greater,
    /// `<=`
    LessEqual,
    /// `>=`
    GreaterEqual,
    /// `&&`
    And,
    /// `||`
    Or,
    /// `^^`
    Xor,
}

impl BinaryOperator {
    /// How GLSL spells it.
    pub const fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Modulo => "%",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
            Self::BitAnd => "&",
            Self::BitOr => "|",
            Self::BitXor => "^",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::Greater => ">",
            Self::LessEqual => "<=",
            Self::GreaterEqual => ">=",
            Self::And => "&&",
            Self::Or => "||",
            Self::Xor => "^^",
        }
    }

    /// Whether it is one of `==`, `!=`, `<`, `>`, `<=` and `>=`.
    pub const fn is_comparison(self) -> bool {
        self as u8 >= Self::Equal as u8 && self as u8 <= Self::GreaterEqual as u8
    }

    /// Whether it is one of `&&`, `||` and `^^`.
    pub const fn is_logical(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Xor)
    }

    /// Whether it is `<<` or `>>`.
    pub const fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight)
    }
}
