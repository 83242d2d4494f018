//! Lets diagnostics mark whole expressions, though a node has only one position.
//!
//! The parser notes the tokens of each expression under its node's position, in a small table where
//! later ones take the place of earlier ones. Before each statement, the messages since the last
//! look their carets up there. One that finds nothing marks its single token.

use spirula_glsl_pp::{Position, TokenRange};

use super::Parser;
use crate::rules;
use crate::tree::NodeId;

/// Expressions that are fewer bytes apart than this do not share a slot.
const SLOTS: usize = 512;

/// The tokens of the latest expressions.
pub(super) struct Ranges {
    slots: Box<[(u32, TokenRange); SLOTS]>,
    /// How many messages have looked their caret up.
    widened: usize,
}

impl Default for Ranges {
    fn default() -> Self {
        Self { slots: Box::new([Default::default(); SLOTS]), widened: 0 }
    }
}

impl Parser<'_> {
    /// Notes that `position` stands for the tokens from `first` to the last one taken.
    #[inline]
    pub(super) fn note_range(&mut self, position: Position, first: Position) {
        let range = TokenRange { first, last: self.checker.position };
        self.ranges.slots[position.offset as usize % SLOTS] = (position.offset, range);
    }

    /// Notes that `node` was made of the tokens from `first` to the last one taken.
    #[inline]
    pub(super) fn spanning(&mut self, node: NodeId, first: Position) -> NodeId {
        self.note_range(self.checker[node].position, first);
        node
    }

    /// Makes the new messages mark the expressions that they point at.
    #[inline]
    pub(super) fn widen_carets(&mut self) {
        let messages = &mut self.checker.unit.messages;
        let first = std::mem::replace(&mut self.ranges.widened, messages.len());
        for message in messages[first..]
            .iter_mut()
            .filter(|it| it.marked.is_none() && it.rule != rules::UNDECLARED)
        {
            let (offset, range) = self.ranges.slots[message.caret.offset as usize % SLOTS];
            if offset == message.caret.offset
                && !message.caret.is_none()
                && !message.caret.is_in_macro()
            {
                message.marked = Some(range);
            }
        }
    }
}
