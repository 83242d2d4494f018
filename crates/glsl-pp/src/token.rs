//! Tokens, and the values of numbers.

use crate::{Name, Names, Position};

/// A token, in 16 bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Token {
    /// What it is.
    pub kind: TokenKind,
    /// Whether white space stands before it.
    pub spaced: bool,
    /// Whether it names a macro that it may never expand, having come out of that macro.
    pub(crate) painted: bool,
    /// The index of its name, its literal, its macro parameter or its macro.
    pub(crate) value: u32,
    /// Where it starts.
    pub position: Position,
}

impl Token {
    #[inline]
    pub(crate) fn new(kind: TokenKind, value: u32, position: Position) -> Self {
        Self { kind, spaced: false, painted: false, value, position }
    }

    /// The end of the input.
    pub fn end(position: Position) -> Self {
        Self::new(TokenKind::End, 0, position)
    }

    #[inline]
    pub(crate) fn ends_line(self) -> bool {
        matches!(self.kind, TokenKind::Newline | TokenKind::End)
    }

    /// The text of an identifier, or of a string with its escapes resolved.
    #[inline]
    pub fn name(self) -> Name {
        Name::new(self.value as usize)
    }

    /// The index of [`Self::name`].
    #[inline]
    pub fn name_index(self) -> usize {
        self.value as usize
    }

    /// The token as source text. A string comes without its quotes.
    pub fn spelling<'a>(self, names: &'a Names, literals: &'a Literals) -> &'a str {
        match self.kind {
            TokenKind::Identifier | TokenKind::String | TokenKind::Stray => names.text(self.name()),
            kind if kind.is_number() => literals.spellings.text(self.name()),
            kind => kind.punctuation(),
        }
    }
}

/// The numbers of a unit. Each distinct spelling is converted once.
#[derive(Debug, Clone, Default)]
pub struct Literals {
    pub(crate) spellings: Names,
    pub(crate) numbers: Vec<Number>,
}

/// A converted number.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Number {
    pub kind: TokenKind,
    pub bits: u64,
    /// What is wrong with it.
    pub fault: Option<&'static str>,
}

impl Literals {
    /// The value of an integer token, zero-extended from its width.
    #[inline]
    pub fn integer(&self, token: Token) -> u64 {
        self.numbers[token.value as usize].bits
    }

    /// The value of a floating-point token, not yet rounded to its type.
    #[inline]
    pub fn float(&self, token: Token) -> f64 {
        f64::from_bits(self.integer(token))
    }
}

/// The kinds of token. Keywords are identifiers: which words are keywords depends on the language.
///
/// The preprocessor takes every suffix of a number. Whether the language has it is for the parser.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum TokenKind {
    /// The end of the input.
    End,
    /// A name or a keyword.
    Identifier,

    /// `1`
    Int,
    /// `1u`
    Uint,
    /// `1l`
    Int64,
    /// `1ul`
    Uint64,
    /// `1s`
    Int16,
    /// `1us`
    Uint16,
    /// `1.0`
    Float,
    /// `1.0f`
    SuffixedFloat,
    /// `1.0lf`
    Double,
    /// `1.0fe2m1`, or another suffix of a microscaling format.
    StorageFloat,
    /// `1.0hf`
    Float16,
    /// `(`
    LeftParen,
    /// `)`
    RightParen,
    /// `[`
    LeftBracket,
    /// `]`
    RightBracket,
    /// `{`
    LeftBrace,
    /// `}`
    RightBrace,
    /// `.`
    Dot,
    /// `,`
    Comma,
    /// `:`
    Colon,

    /// `;`
    Semicolon,
    /// `?`
    Question,
    /// `+`
    Plus,
    /// `-`
    Minus,
    /// `*`
    Star,
    /// `/`
    Slash,
    /// `%`
    Percent,
    /// `!`
    Bang,
    /// `~`
    Tilde,
    /// `&`
    Ampersand,
    /// `|`
    Bar,
    /// `^`
    Caret,
    /// `<`
    Less,
    /// `>`
    Greater,
    /// `<=`
    LessEqual,
    /// `>=`
    GreaterEqual,
    /// `==`
    EqualEqual,
    /// `!=`
    BangEqual,
    /// `&&`
    AndAnd,
    /// `||`
    OrOr,
    /// `^^`
    XorXor,
    /// `<<`
    ShiftLeft,
    /// `>>`
    ShiftRight,
    /// `++`
    PlusPlus,
    /// `--`
    MinusMinus,
    /// `=`
    Equal,
    /// `+=`
    PlusEqual,
    /// `-=`
    MinusEqual,
    /// `*=`
    StarEqual,
    /// `/=`
    SlashEqual,
    /// `%=`
    PercentEqual,
    /// `&=`
    AmpersandEqual,
    /// `|=`
    BarEqual,
    /// `^=`
    CaretEqual,
    /// `<<=`
    ShiftLeftEqual,
    /// `>>=`
    ShiftRightEqual,
    /// `::`
    ColonColon,
    /// A string in double quotes.
    String,
    /// A character that is no part of the language.
    Stray,
    /// `#`
    Hash,
    /// `##`
    HashHash,
    /// A `#` that starts a line. It never leaves the preprocessor.
    Directive,
    /// The end of a line. It never leaves the preprocessor.
    Newline,
    /// A parameter in a macro's body. It never leaves the preprocessor.
    Parameter,
    /// The end of a macro's expansion. It never leaves the preprocessor.
    Expanded,
}

impl TokenKind {
    /// Whether such a token is nothing that the preprocessor must act on.
    #[inline]
    pub(crate) fn is_final(self) -> bool {
        (Self::Int as u8..Self::Stray as u8).contains(&(self as u8))
    }

    /// Whether this is an integer or a floating-point number.
    #[inline]
    pub fn is_number(self) -> bool {
        (Self::Int as u8..=Self::Float16 as u8).contains(&(self as u8))
    }

    /// The text of an operator or a separator. It is empty for the other kinds.
    pub fn punctuation(self) -> &'static str {
        match self {
            Self::LeftParen => "(",
            Self::RightParen => ")",
            Self::LeftBracket => "[",
            Self::RightBracket => "]",
            Self::LeftBrace => "{",
            Self::RightBrace => "}",
            Self::Dot => ".",
            Self::Comma => ",",
            Self::Colon => ":",
            Self::ColonColon => "::",
            Self::Semicolon => ";",
            Self::Question => "?",
            Self::Plus => "+",
            Self::Minus => "-",
            Self::Star => "*",
            Self::Slash => "/",
            Self::Percent => "%",
            Self::Bang => "!",
            Self::Tilde => "~",
            Self::Ampersand => "&",
            Self::Bar => "|",
            Self::Caret => "^",
            Self::Less => "<",
            Self::Greater => ">",
            Self::LessEqual => "<=",
            Self::GreaterEqual => ">=",
            Self::EqualEqual => "==",
            Self::BangEqual => "!=",
            Self::AndAnd => "&&",
            Self::OrOr => "||",
            Self::XorXor => "^^",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
            Self::PlusPlus => "++",
            Self::MinusMinus => "--",
            Self::Equal => "=",
            Self::PlusEqual => "+=",
            Self::MinusEqual => "-=",
            Self::StarEqual => "*=",
            Self::SlashEqual => "/=",
            Self::PercentEqual => "%=",
            Self::AmpersandEqual => "&=",
            Self::BarEqual => "|=",
            Self::CaretEqual => "^=",
            Self::ShiftLeftEqual => "<<=",
            Self::ShiftRightEqual => ">>=",
            Self::Hash => "#",
            Self::HashHash => "##",
            _ => "",
        }
    }
}
