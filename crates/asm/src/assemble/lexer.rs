//! Splitting assembly into tokens.

use spirula_base::{Span, scan};

/// A run of characters between blanks, or one of `(`, `,` and `)`. It is empty at the end.
#[derive(Debug, Clone, Copy)]
pub struct Token<'t> {
    pub text: &'t str,
    pub start: usize,
}

impl Token<'_> {
    pub fn span(self) -> Span {
        Span::new(self.start, self.start + self.text.len())
    }

    #[inline]
    pub fn starts_with(self, byte: u8) -> bool {
        self.text.as_bytes().first() == Some(&byte)
    }

    /// The token as a name, if it is a well-formed one.
    pub fn name(self) -> Option<Name> {
        let letters = self.text.as_bytes().strip_prefix(b"%").filter(|it| !it.is_empty())?;
        (scan::position(letters, ends_name) == letters.len()).then_some(())?;
        let packed = letters.iter().fold(0, |word, &byte| word >> 8 | u64::from(byte) << 56);
        Some(Name { span: self.span(), packed: if letters.len() <= 8 { packed } else { 0 } })
    }
}

/// A token such as `%name`. Most tokens are, so it has paths of its own.
#[derive(Debug, Clone, Copy)]
pub struct Name {
    pub span: Span,
    /// The characters after the `%`, with the last in the highest byte; 0 if they are over eight.
    pub packed: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    Plain,
    Equals,
    Quote,
    Backslash,
    Punctuation,
    Comment,
    Blank,
}

const CLASSES: [Class; 256] = {
    let mut classes = [Class::Plain; 256];
    classes[b'=' as usize] = Class::Equals;
    classes[b'"' as usize] = Class::Quote;
    classes[b'\\' as usize] = Class::Backslash;
    classes[b'(' as usize] = Class::Punctuation;
    classes[b',' as usize] = Class::Punctuation;
    classes[b')' as usize] = Class::Punctuation;
    classes[b';' as usize] = Class::Comment;
    classes[b' ' as usize] = Class::Blank;
    classes[b'\t' as usize] = Class::Blank;
    classes[b'\r' as usize] = Class::Blank;
    classes[b'\n' as usize] = Class::Blank;
    classes
};

#[inline(always)]
fn class(byte: u8) -> Class {
    CLASSES[usize::from(byte)]
}

/// The [test](scan) for a byte that is no letter, digit or underscore.
#[inline(always)]
fn ends_name(bytes: u64) -> u64 {
    let is_letter = scan::within(bytes | scan::repeated(b'a' - b'A'), b'a', b'z');
    let is_inside = is_letter | scan::within(bytes, b'0', b'9') | scan::within(bytes, b'_', b'_');
    (!is_inside | bytes) & scan::repeated(0x80)
}

/// The [test](scan) for a byte that may not be plain.
#[inline(always)]
fn may_be_special(bytes: u64) -> u64 {
    scan::below(bytes, b',' + 1) | scan::equal(bytes, b';') | scan::equal(bytes, b'\\')
}

/// A cursor that always stands at the start of a token, or at the end.
pub struct Lexer<'t> {
    text: &'t str,
    /// The start of the next token.
    pub at: usize,
    /// The end of the token that was taken last.
    pub taken_end: usize,
}

impl<'t> Lexer<'t> {
    pub fn new(text: &'t str, start: usize) -> Self {
        let mut lexer = Self { text, at: start, taken_end: 0 };
        lexer.at = lexer.skip_blanks(start);
        lexer
    }

    /// The text from the next token on.
    #[inline(always)]
    pub fn rest(&self) -> &'t [u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// Returns the next token, and moves past it.
    #[inline(always)]
    pub fn take(&mut self) -> Token<'t> {
        let (end, after) = self.scan();
        self.advance(end, after)
    }

    /// Takes the next token, unless the text ends or another instruction starts there.
    pub fn take_operand(&mut self) -> Option<Token<'t>> {
        let is_id = self.is_at(b'%');
        if !is_id && matches!(self.rest(), [] | [b'O', b'p', b'A'..=b'Z', ..]) {
            return None;
        }
        let (end, after) = self.scan();
        (!is_id || !self.is_equals(after)).then(|| self.advance(end, after))
    }

    /// A shortcut for [`take_operand`](Self::take_operand), which takes most names.
    #[inline(always)]
    pub fn take_name(&mut self) -> Option<Name> {
        let (name, after) = self.peek_name()?;
        self.end_word(name.span.end as usize, after).then_some(name)
    }

    /// Takes the next `length` bytes as a token, if a blank follows them and no `=`.
    #[inline(always)]
    pub fn take_word(&mut self, length: usize) -> bool {
        self.end_word(self.at + length, &self.rest()[length..])
    }

    #[inline(always)]
    fn end_word(&mut self, end: usize, after: &[u8]) -> bool {
        let &[blank, next, ..] = after else { return false };
        let start = match (class(blank), class(next)) {
            (Class::Blank, Class::Plain) => end + 1,
            (Class::Blank, Class::Equals) => return false,
            (Class::Blank, _) => match self.skip_blanks(end) {
                start if self.is_equals(start) => return false,
                start => start,
            },
            _ => return false,
        };
        (self.taken_end, self.at) = (end, start);
        true
    }

    /// A shortcut that takes most of `%name =`.
    #[inline(always)]
    pub fn take_result(&mut self) -> Option<Name> {
        let (name, [b' ', b'=', b' ', b'O', ..]) = self.peek_name()? else { return None };
        self.at = name.span.end as usize + " = ".len();
        Some(name)
    }

    /// The name that the next token starts with, and the text after it.
    #[inline(always)]
    fn peek_name(&self) -> Option<(Name, &'t [u8])> {
        let [b'%', letters @ ..] = self.rest() else { return None };
        let first = u64::from_le_bytes(*letters.first_chunk()?);
        let mut length = ends_name(first).trailing_zeros() as usize / 8;
        if length == 8 {
            length += scan::position(&letters[8..], ends_name);
        }
        let packed = match length {
            0 => return None,
            1..=8 => first << (64 - 8 * length),
            _ => 0,
        };
        Some((Name { span: Span::new(self.at, self.at + 1 + length), packed }, &letters[length..]))
    }

    /// Takes the next token if it is `=`.
    #[inline]
    pub fn take_equals(&mut self) -> bool {
        let is_equals = self.is_equals(self.at);
        if is_equals {
            self.at = self.skip_blanks(self.at + 1);
        }
        is_equals
    }

    /// Whether the next token starts with this byte.
    #[inline(always)]
    pub fn is_at(&self, byte: u8) -> bool {
        self.text.as_bytes().get(self.at) == Some(&byte)
    }

    pub fn is_at_end(&self) -> bool {
        self.at == self.text.len()
    }

    #[inline(always)]
    fn is_equals(&self, at: usize) -> bool {
        self.text.as_bytes().get(at) == Some(&b'=')
            && self.class(at + 1).is_none_or(|class| class >= Class::Punctuation)
    }

    #[inline(always)]
    fn advance(&mut self, end: usize, after: usize) -> Token<'t> {
        let token = Token { text: &self.text[self.at..end], start: self.at };
        (self.taken_end, self.at) = (end, after);
        token
    }

    /// The end of the next token, and the start of the one after it.
    #[inline(always)]
    fn scan(&self) -> (usize, usize) {
        let rest = self.rest();
        // A leading `%` is plain, though it is among what may be special.
        let skipped = usize::from(self.is_at(b'%'));
        let length = skipped + scan::position(&rest[skipped..], may_be_special);
        match rest[length..] {
            [blank, next, ..] if class(blank) == Class::Blank && class(next) < Class::Comment => {
                (self.at + length, self.at + length + 1)
            }
            _ => self.scan_on(self.at + length),
        }
    }

    /// The same for any token, which is plain up to `at`.
    #[inline(never)]
    fn scan_on(&self, mut at: usize) -> (usize, usize) {
        let (bytes, mut is_quoted) = (self.text.as_bytes(), false);
        while let Some(class) = self.class(at) {
            match class {
                Class::Quote => is_quoted = !is_quoted,
                Class::Backslash => at += 1,
                _ if is_quoted => {
                    at += memchr::memchr2(b'"', b'\\', &bytes[at + 1..]).unwrap_or(bytes.len());
                }
                Class::Plain | Class::Equals => {}
                Class::Punctuation if at == self.at => return (at + 1, self.skip_blanks(at + 1)),
                Class::Punctuation | Class::Comment | Class::Blank => break,
            }
            at += 1;
        }
        let end = at.min(bytes.len());
        (end, self.skip_blanks(end))
    }

    #[inline]
    fn class(&self, at: usize) -> Option<Class> {
        self.text.as_bytes().get(at).copied().map(class)
    }

    #[inline(never)]
    fn skip_blanks(&self, mut at: usize) -> usize {
        loop {
            at += match &self.text.as_bytes()[at..] {
                [b';', rest @ ..] => 1 + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()),
                [first, rest @ ..] if class(*first) == Class::Blank => {
                    1 + scan::leading_spaces(rest)
                }
                _ => return at,
            };
        }
    }
}
