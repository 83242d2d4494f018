//! The recursive-descent parser. It builds no tree of its own, but calls the checker as it goes.

mod declaration;
mod expression;
mod input;
mod keyword;
mod literal;
mod ranges;
mod recover;
mod specifier;
mod spirv;
mod statement;
mod type_name;

use spirula_glsl_pp::{Position, Stream, Token, TokenKind};

use input::Input;
use keyword::Keyword;
pub use keyword::requirement as keyword_requirement;
use ranges::Ranges;

use crate::check::Checker;
use crate::syntax::Identifier;
use crate::tree::StatementId;
use crate::{MAX_NESTING, Unit};

/// A syntax error that has been reported.
#[derive(Debug)]
struct Failed;

type Parsed<T> = Result<T, Failed>;

struct Parser<'a> {
    checker: Checker<'a>,
    input: Input<'a>,
    token: Token,
    /// The keyword that the current token is.
    keyword: Option<Keyword>,
    /// The statements of the blocks that are open.
    statements: Vec<StatementId>,
    ranges: Ranges,
    depth: u32,
    /// How many syntax errors the parser has recovered from.
    recoveries: u32,
}

/// Parses and checks a unit.
pub fn parse<'a>(checker: Checker<'a>, stream: Stream<'a>) -> Unit {
    let mut parser = Parser {
        token: Token::end(checker.unit.start),
        checker,
        input: Input::new(stream),
        keyword: None,
        statements: Vec::new(),
        ranges: Ranges::default(),
        depth: 0,
        recoveries: 0,
    };
    parser.arrive();
    parser.unit();
    parser.widen_carets();
    parser.checker.finish()
}

impl Parser<'_> {
    #[inline]
    fn is(&self, kind: TokenKind) -> bool {
        self.token.kind == kind
    }

    /// Takes the current token if it is of this kind.
    #[inline]
    fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.is(kind);
        if found {
            self.advance();
        }
        found
    }

    #[inline]
    fn expect(&mut self, kind: TokenKind) -> Parsed<Position> {
        if self.is(kind) {
            Ok(self.advance())
        } else {
            Err(self.expected(&format!("`{}`", kind.punctuation())))
        }
    }

    /// Whether the current token is an identifier that is no keyword.
    #[inline]
    fn is_name(&self) -> bool {
        self.is(TokenKind::Identifier) && self.keyword.is_none()
    }

    fn identifier(&mut self) -> Parsed<Identifier> {
        if self.is_name() { Ok(self.word()) } else { Err(self.expected("a name")) }
    }

    /// Takes the current token, which is a name or a keyword.
    #[inline]
    fn word(&mut self) -> Identifier {
        Identifier { name: self.token.name(), position: self.advance() }
    }

    /// Runs `parse` one level deeper.
    #[inline]
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.deepen()?;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    #[inline]
    fn deepen(&mut self) -> Parsed<()> {
        if self.depth == MAX_NESTING {
            return Err(self.too_deep());
        }
        self.depth += 1;
        Ok(())
    }

    /// Runs `parse` so that an error before it hides none of its own.
    #[inline]
    fn independently<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let poisoned = std::mem::take(&mut self.checker.poisoned);
        let result = parse(self);
        self.checker.poisoned |= poisoned;
        result
    }
}
