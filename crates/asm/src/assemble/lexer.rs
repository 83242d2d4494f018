//! Splitting assembly into tokens.

use spirula_base::Span;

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
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    Plain,
    Quote,
    Backslash,
    Punctuation,
    Comment,
    Blank,
}

const CLASSES: [Class; 256] = {
    let mut classes = [Class::Plain; 256];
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

    /// Returns the next token, and moves past it.
    #[inline(always)]
    pub fn take(&mut self) -> Token<'t> {
        let (end, after) = self.scan();
        self.advance(end, after)
    }

    /// Takes the next token, unless the text ends or another instruction starts there.
    #[inline(always)]
    pub fn take_operand(&mut self) -> Option<Token<'t>> {
        let is_id = self.is_at(b'%');
        if !is_id && matches!(self.text.as_bytes()[self.at..], [] | [b'O', b'p', b'A'..=b'Z', ..]) {
            return None;
        }
        let (end, after) = self.scan();
        (!is_id || !self.is_equals(after)).then(|| self.advance(end, after))
    }

    /// Takes the next token if it is `=`.
    #[inline(always)]
    pub fn take_equals(&mut self) -> bool {
        let is_equals = self.is_equals(self.at);
        if is_equals {
            self.at = match self.text.as_bytes()[self.at..] {
                [_, b' ', b'O', ..] => self.at + 2,
                _ => self.skip_blanks(self.at + 1),
            };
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
        self.plain_token(self.at).unwrap_or_else(|| self.any_token(self.at))
    }

    /// The end of a short token without quotes, escapes or punctuation, and the start of the next.
    #[inline(always)]
    fn plain_token(&self, start: usize) -> Option<(usize, usize)> {
        let window: &[u8; 34] = self.text.as_bytes().get(start..)?.first_chunk()?;
        let class = |at: usize| CLASSES[usize::from(window[at])];
        let mut at = 1;
        let length = loop {
            match maybe_special(u64::from_le_bytes(*window[at..33].first_chunk()?)) {
                0 => at += 8,
                found => break at + found.trailing_zeros() as usize / 8,
            }
        };
        (class(0) == Class::Plain && class(length) == Class::Blank).then_some(())?;
        let after = start + length + 1;
        Some((
            start + length,
            if class(length + 1) < Class::Comment { after } else { self.skip_blanks(after) },
        ))
    }

    #[inline]
    fn class(&self, at: usize) -> Option<Class> {
        self.text.as_bytes().get(at).map(|&byte| CLASSES[usize::from(byte)])
    }

    /// The end of any token, and the start of the next.
    #[inline(never)]
    fn any_token(&self, start: usize) -> (usize, usize) {
        let (mut at, mut is_quoted) = (start, false);
        while let Some(class) = self.class(at) {
            match class {
                Class::Plain => {}
                Class::Quote => is_quoted = !is_quoted,
                Class::Backslash => at += 1,
                Class::Punctuation if at == start => return (at + 1, self.skip_blanks(at + 1)),
                _ if !is_quoted => break,
                _ => {}
            }
            at += 1;
        }
        let end = at.min(self.text.len());
        (end, self.skip_blanks(end))
    }

    #[inline(never)]
    fn skip_blanks(&self, mut at: usize) -> usize {
        loop {
            if let Some(&chunk) = self.text.as_bytes()[at..].first_chunk() {
                at += (u64::from_le_bytes(chunk) ^ repeated(b' ')).trailing_zeros() as usize / 8;
            }
            match self.class(at) {
                Some(Class::Blank) => at += 1,
                Some(Class::Comment) => {
                    at = self.text[at..].find('\n').map_or(self.text.len(), |length| at + length);
                }
                _ => return at,
            }
        }
    }
}

const fn repeated(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// Of eight bytes, sets the high bit of the first that may not be plain, and of none before it.
#[inline(always)]
fn maybe_special(bytes: u64) -> u64 {
    let below = |bytes: u64, limit| bytes.wrapping_sub(repeated(limit));
    let equal = |byte| below(bytes ^ repeated(byte), 1);
    (below(bytes, b',' + 1) | equal(b';') | equal(b'\\')) & repeated(0x80)
}
