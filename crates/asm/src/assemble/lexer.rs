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

/// A cursor that always stands on a token.
pub struct Lexer<'t> {
    text: &'t str,
    /// The token that comes next.
    pub next: Token<'t>,
    /// The end of the token that was taken last.
    pub taken_end: usize,
    /// The start of the token after `next`.
    after: usize,
}

impl<'t> Lexer<'t> {
    pub fn new(text: &'t str, start: usize) -> Self {
        let mut lexer = Self { text, next: Token { text: "", start }, taken_end: 0, after: 0 };
        lexer.after = lexer.skip_blanks(start);
        lexer.take();
        lexer
    }

    /// Returns the next token, and moves past it.
    #[inline(always)]
    pub fn take(&mut self) -> Token<'t> {
        let (taken, start) = (self.next, self.after);
        let mut end = start;
        while self.class(end) == Some(Class::Plain) {
            end += 1;
        }
        if self.class(end) != Some(Class::Blank) {
            end = self.irregular_end(start, end);
        }
        self.next = Token { text: &self.text[start..end], start };
        self.after = self.skip_blanks(end);
        self.taken_end = taken.start + taken.text.len();
        taken
    }

    pub fn is_at_end(&self) -> bool {
        self.next.text.is_empty()
    }

    /// Whether the token after the next is `=`.
    #[inline]
    pub fn is_before_equals(&self) -> bool {
        self.text.as_bytes().get(self.after) == Some(&b'=')
            && self.class(self.after + 1).is_none_or(|class| class >= Class::Punctuation)
    }

    /// Whether no operand can follow: the text ends, or another instruction starts.
    #[inline]
    pub fn is_at_boundary(&self) -> bool {
        match self.next.text.as_bytes() {
            [b'%', ..] => self.is_before_equals(),
            [] | [b'O', b'p', b'A'..=b'Z', ..] => true,
            _ => false,
        }
    }

    #[inline]
    fn class(&self, at: usize) -> Option<Class> {
        self.text.as_bytes().get(at).map(|&byte| CLASSES[usize::from(byte)])
    }

    /// The end of a token that may have quotes and escapes from `at` on.
    fn irregular_end(&self, start: usize, mut at: usize) -> usize {
        let mut is_quoted = false;
        while let Some(class) = self.class(at) {
            match class {
                Class::Quote => is_quoted = !is_quoted,
                Class::Backslash => at += 1,
                Class::Punctuation if at == start => return at + 1,
                _ if class != Class::Plain && !is_quoted => break,
                _ => {}
            }
            at += 1;
        }
        at.min(self.text.len())
    }

    #[inline]
    fn skip_blanks(&self, mut at: usize) -> usize {
        loop {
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
