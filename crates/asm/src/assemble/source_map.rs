//! From the instructions of an assembled module back to their text.

use spirula_base::{Diagnostic, Excerpt, Place, Source, Span};
use spirula_spirv::binary::Header;
use spirula_spirv::print::Names;

use super::lexer::{Lexer, Token};
use super::symbols::Symbols;

/// Where the instructions and ids of an assembled module are written.
pub struct SourceMap<'s> {
    source: &'s Source<'s>,
    /// The text of each instruction, as the module's word counts frame them.
    spans: Vec<Span>,
    symbols: Symbols<'s>,
}

impl<'s> SourceMap<'s> {
    /// Raw words may frame other instructions than the text seems to have, so `origins` are
    /// matched by their first words.
    pub(super) fn new(
        source: &'s Source<'s>,
        words: &[u32],
        origins: &[(usize, Span)],
        symbols: Symbols<'s>,
    ) -> Self {
        let (mut spans, mut at, mut origin) = (Vec::with_capacity(origins.len()), Header::WORDS, 0);
        while let Some(first) = words.get(at) {
            while origins.get(origin + 1).is_some_and(|&(start, _)| start <= at) {
                origin += 1;
            }
            spans.push(origins[origin].1);
            at += if first >> 16 == 0 { words.len() } else { (first >> 16) as usize };
        }
        Self { source, spans, symbols }
    }

    /// The names that the text gives to ids.
    pub fn names(&self) -> Names {
        let mut names = Names::default();
        for symbol in self.symbols.all() {
            names.insert(self.symbols.id(symbol), &self.symbols.name(symbol).as_bytes()[1..]);
        }
        names
    }

    /// Makes diagnostics about the module point into the text, at the operands that they mark.
    pub fn locate(&self, diagnostics: &mut [Diagnostic]) {
        for diagnostic in diagnostics {
            self.locate_place(&mut diagnostic.place);
            diagnostic.related.iter_mut().for_each(|related| self.locate_place(&mut related.place));
        }
    }

    fn locate_place(&self, place: &mut Place) {
        let index = place.instruction.and_then(|number| number.checked_sub(1));
        let Some(&whole) = index.and_then(|index| self.spans.get(index as usize)) else { return };
        let operand = place.assembly.as_ref().and_then(marked_token).and_then(|position| {
            let mut tokens =
                tokens(&self.source.text()[..whole.end as usize], whole.start as usize);
            Some(tokens.nth(position)?.span())
        });
        let found = self.source.place(operand.unwrap_or(whole));
        (place.location, place.source) = (found.location, found.source);
    }
}

/// Which token of a printed instruction is marked, if just one is and the line's start is there.
fn marked_token(excerpt: &Excerpt) -> Option<usize> {
    Lexer::new(&excerpt.text, 0).take_operand().is_none().then_some(())?;
    tokens(&excerpt.text, 0).position(|token| token.span().range() == excerpt.mark)
}

fn tokens(text: &str, start: usize) -> impl Iterator<Item = Token<'_>> {
    let mut lexer = Lexer::new(text, start);
    std::iter::from_fn(move || (!lexer.is_at_end()).then(|| lexer.take()))
}
