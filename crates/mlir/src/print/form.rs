//! Prints a custom form by following its family's pieces.

use smallvec::SmallVec;

use super::Printer;
use crate::dialect::{Enumeration, Family, Holds, Piece, Role};
use crate::ir::{Attribute, AttributeId, Ir, Name, OperationId, key};

impl Printer<'_> {
    pub fn follow(&mut self, operation: OperationId, pieces: &[Piece]) {
        for piece in pieces {
            match *piece {
                Piece::Optional(inner) if has_content(self.ir, operation, inner) => {
                    self.follow(operation, inner);
                }
                Piece::ByHand => self.by_hand(operation),
                _ => self.piece(operation, piece),
            }
        }
    }

    /// Apart from [`follow`](Self::follow), so that nested regions do not pay for its frame.
    #[inline]
    fn piece(&mut self, operation: OperationId, piece: &Piece) {
        let ir = self.ir;
        let operands = || ir.operands(operation);
        let pointer = || ir.pointer(ir[operands()[0]].ty);
        match *piece {
            Piece::Optional(_) | Piece::ByHand => {}
            Piece::Space => _ = self.text(" "),
            Piece::Comma => _ = self.text(", "),
            Piece::Colon => _ = self.text(" : "),
            Piece::Arrow => _ = self.text(" -> "),
            Piece::Text(text) => _ = self.text(text),
            Piece::Operands => self.values(operands()),
            Piece::Operand(index) => self.value(operands()[usize::from(index)]),
            Piece::OperandsFrom(first) => self.values(&operands()[first.into()..]),
            Piece::TypeOf(index) => _ = self.writer.ty(ir[operands()[usize::from(index)]].ty),
            Piece::TypesFrom(first) => self.types_of(&operands()[first.into()..]),
            Piece::ResultTypes => self.types_of(ir.results(operation)),
            Piece::FunctionType => {
                let results: SmallVec<[_; 2]> = ir.types_of(ir.results(operation)).collect();
                self.writer.function_type(ir.types_of(operands()), &results);
            }
            Piece::Storage => {
                let storage = pointer().map_or(0, |(_, storage)| storage.0);
                self.text("\"").enumerant(Enumeration::StorageClass, storage).text("\"");
            }
            Piece::Pointee => _ = self.writer.types(pointer().map(|(pointee, _)| pointee)),
            Piece::Dictionary => {
                let family = ir[operation].family;
                self.dictionary(ir.attributes(operation), " ", "", |name| {
                    !shows(family, family.syntax, name)
                });
            }
            Piece::Decorations => self.decorations(operation),
            Piece::SymbolName => _ = ir.symbol_name(operation).map(|name| self.writer.symbol(name)),
            Piece::Successor(index) => {
                self.successor(&ir.successors(operation)[usize::from(index)])
            }
            _ => {
                let Some((holds, value)) = attribute_of(ir, operation, *piece) else { return };
                match (*piece, holds) {
                    (Piece::Angled(_), _) => self.text("<").bare(value).text(">"),
                    (Piece::Quoted(_), _) => self.text("\"").bare(value).text("\""),
                    (Piece::List(_), _) => self.writer.bare_items(value),
                    (_, Holds::I32 | Holds::Alignment) => self.writer.bare(value),
                    _ => self.writer.attribute(value),
                };
            }
        }
    }

    fn decorations(&mut self, operation: OperationId) {
        let ir = self.ir;
        let family = ir[operation].family;
        let binding =
            ir.attribute(operation, key::DESCRIPTOR_SET).zip(ir.attribute(operation, key::BINDING));
        if let Some((set, binding)) = binding {
            self.text(" bind(").bare(set).text(", ").bare(binding).text(")");
        }
        let built_in = ir
            .attribute(operation, key::BUILT_IN)
            .filter(|&it| matches!(ir[it], Attribute::String(_)));
        if let Some(built_in) = built_in {
            self.text(" built_in(").attribute(built_in).text(")");
        }
        self.dictionary(ir.attributes(operation), " ", "", |name| match name {
            key::DESCRIPTOR_SET | key::BINDING => binding.is_none(),
            key::BUILT_IN => built_in.is_none(),
            key::STORAGE_CLASS => false,
            _ => !shows(family, family.syntax, name),
        });
    }
}

fn attribute_index(piece: Piece) -> Option<usize> {
    match piece {
        Piece::Attribute(index)
        | Piece::List(index)
        | Piece::Angled(index)
        | Piece::Quoted(index) => Some(index.into()),
        _ => None,
    }
}

fn attribute_of(ir: &Ir, operation: OperationId, piece: Piece) -> Option<(Holds, AttributeId)> {
    let inherent = ir[operation].family.attributes[attribute_index(piece)?];
    Some((inherent.holds, ir.attribute(operation, inherent.key)?))
}

/// Whether an operation has what an optional group of pieces shows.
fn has_content(ir: &Ir, operation: OperationId, pieces: &[Piece]) -> bool {
    pieces.iter().any(|&piece| match piece {
        Piece::Operand(index) | Piece::OperandsFrom(index) => {
            usize::from(index) < ir.operands(operation).len()
        }
        Piece::List(_) => {
            attribute_of(ir, operation, piece).is_some_and(|it| !ir.items(it.1).is_empty())
        }
        _ => attribute_of(ir, operation, piece).is_some(),
    })
}

/// Whether one of the pieces shows the attribute of this name.
fn shows(family: &Family, pieces: &[Piece], name: Name) -> bool {
    pieces.iter().any(|&piece| match piece {
        Piece::Optional(inner) => shows(family, inner, name),
        Piece::SymbolName => name == key::SYMBOL_NAME,
        _ => attribute_index(piece).is_some_and(|index| family.attributes[index].key == name),
    })
}

/// Whether MLIR would read an operation's custom form back as something else, or not at all.
pub fn is_lossy(ir: &Ir, operation: OperationId) -> bool {
    let family = ir[operation].family;
    let has_discardable =
        || ir.attributes(operation).iter().any(|entry| !family.is_inherent(entry.0));
    match family.role {
        role if role.is_isolated() => false,
        Role::Switch => false,
        // MLIR reads one name after `control`.
        Role::Selection | Role::Loop
            if ir.word_attribute(operation, family.attributes[0].key).unwrap_or(0).count_ones()
                > 1 =>
        {
            true
        }
        // MLIR cannot read an empty list of types after a comma, as for an access chain.
        _ if ir.operands(operation).len() == 1
            && family
                .syntax
                .windows(2)
                .any(|it| matches!(it, [Piece::Comma, Piece::TypesFrom(1)])) =>
        {
            true
        }
        Role::Store | Role::CopyMemory => has_discardable(),
        _ => {
            has_discardable()
                && !family
                    .syntax
                    .iter()
                    .any(|it| matches!(it, Piece::Dictionary | Piece::Decorations))
        }
    }
}
