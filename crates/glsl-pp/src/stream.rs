//! Reading a unit in batches, so that few of its tokens are in memory at once.

use std::mem::swap;
use std::sync::Arc;

use spirula_base::Source;

use crate::preprocessor::Preprocessor;
use crate::{Event, Host, Literals, Names, Options, SourceMap, Token};

/// A unit on its way through the preprocessor.
pub struct Stream<'a>(Preprocessor<'a>);

impl<'a> Stream<'a> {
    /// Starts on `source`. One with an empty name is known by its number, 0.
    ///
    /// A map may serve several units, one after the other, whose positions can then be compared.
    pub fn new(
        source: Arc<Source<'static>>,
        options: Options<'a>,
        host: Box<dyn Host + 'a>,
        map: &mut SourceMap,
    ) -> Self {
        Self(Preprocessor::new(source, options, host, map))
    }

    /// Adds a batch to [`Self::tokens`], unless they have ended. The last is an `End`.
    pub fn read(&mut self, names: &mut Names, map: &mut SourceMap) {
        // The parser needs both between batches, so they are only lent.
        let mut exchange = |it: &mut Preprocessor<'_>| {
            swap(&mut it.output.names, names);
            swap(&mut it.map, map);
        };
        exchange(&mut self.0);
        self.0.read_batch();
        exchange(&mut self.0);
    }

    /// The tokens that have been read and not discarded.
    #[inline]
    pub fn tokens(&self) -> &[Token] {
        &self.0.output.tokens
    }

    /// Drops the first `count` of [`Self::tokens`].
    pub fn discard(&mut self, count: usize) {
        self.0.output.tokens.drain(..count);
        self.0.output.discarded += count;
    }

    /// How many tokens have been discarded. An [`Event`] counts them too.
    #[inline]
    pub fn discarded(&self) -> usize {
        self.0.output.discarded
    }

    /// Takes the events that have been read.
    pub fn events(&mut self) -> impl Iterator<Item = Event> {
        self.0.output.events.drain(..)
    }

    /// The values of numbers.
    #[inline]
    pub fn literals(&self) -> &Literals {
        &self.0.output.literals
    }

    /// Whether the last token has been read.
    pub fn has_ended(&self) -> bool {
        self.0.has_ended
    }

    /// Whether an error ends the input early, so that the end is not worth another error.
    pub fn is_cut_short(&self) -> bool {
        self.0.output.stopped_at.is_some()
    }
}

/// A whole preprocessed unit.
#[derive(Debug)]
pub struct Preprocessed {
    /// The tokens. The last is an `End`.
    pub tokens: Vec<Token>,
    /// What happened between the tokens, in order.
    pub events: Vec<Event>,
    /// The values of numbers.
    pub literals: Literals,
}

/// Reads a [`Stream`] to its end.
pub fn preprocess(mut stream: Stream<'_>, names: &mut Names, map: &mut SourceMap) -> Preprocessed {
    while !stream.has_ended() {
        stream.read(names, map);
    }
    let output = stream.0.output;
    Preprocessed { tokens: output.tokens, events: output.events, literals: output.literals }
}
