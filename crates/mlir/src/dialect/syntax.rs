//! Pieces and custom forms that several families share.

use super::Piece::{self, *};

pub const SPACE: Piece = Text(" ");
pub const COMMA: Piece = Text(", ");
pub const COLON: Piece = Text(" : ");
pub const ARROW: Piece = Text(" -> ");

/// `%a, %b {...} : T`
pub const ONE_TYPE: &[Piece] = &[SPACE, Operands, Dictionary, COLON, TypeOf(0)];
/// `%a, %b : T {...}`
pub const ONE_TYPE_FIRST: &[Piece] = &[SPACE, Operands, COLON, TypeOf(0), Dictionary];
/// `%a, %b {...} : T, U`
pub const ALL_TYPES: &[Piece] = &[SPACE, Operands, Dictionary, COLON, TypesFrom(0)];
/// `%a, %b {...} : T -> R`
pub const ONE_TYPE_TO_RESULT: &[Piece] =
    &[SPACE, Operands, Dictionary, COLON, TypeOf(0), ARROW, ResultTypes];
/// `%a, %b {...} : T, U -> R`
pub const ALL_TYPES_TO_RESULT: &[Piece] =
    &[SPACE, Operands, Dictionary, COLON, TypesFrom(0), ARROW, ResultTypes];
/// `{...} %a : T -> R`
pub const DICTIONARY_FIRST: &[Piece] =
    &[Dictionary, SPACE, Operands, COLON, TypeOf(0), ARROW, ResultTypes];
/// `%a {...} : T to R`
pub const CAST: &[Piece] =
    &[SPACE, Operands, Dictionary, COLON, TypeOf(0), Text(" to "), ResultTypes];
/// `%a, %b {...} : (T, U) -> R`
pub const FUNCTIONAL: &[Piece] = &[SPACE, Operands, Dictionary, COLON, FunctionType];
/// `{...} : R`
pub const RESULT_ONLY: &[Piece] = &[Dictionary, COLON, ResultTypes];
/// `{...} %a, %b : T, U`, where there may be no operands.
pub const YIELDING: &[Piece] =
    &[Dictionary, Optional(&[SPACE, OperandsFrom(0), COLON, TypesFrom(0)])];
/// `@callee(%a, %b) {...} : (T, U) -> R`
pub const CALL: &[Piece] =
    &[SPACE, Attribute(0), Text("("), OperandsFrom(0), Text(")"), Dictionary, COLON, FunctionType];
