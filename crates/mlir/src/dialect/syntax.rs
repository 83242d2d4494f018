//! The custom forms that several families share.

use super::Piece::{self, *};

/// `%a, %b {...} : T`
pub const ONE_TYPE: &[Piece] = &[Space, Operands, Dictionary, Colon, TypeOf(0)];
/// `%a, %b : T {...}`
pub const ONE_TYPE_FIRST: &[Piece] = &[Space, Operands, Colon, TypeOf(0), Dictionary];
/// `%a, %b {...} : T, U`
pub const ALL_TYPES: &[Piece] = &[Space, Operands, Dictionary, Colon, TypesFrom(0)];
/// `%a, %b {...} : T -> R`
pub const ONE_TYPE_TO_RESULT: &[Piece] =
    &[Space, Operands, Dictionary, Colon, TypeOf(0), Arrow, ResultTypes];
/// `%a, %b {...} : T, U -> R`
pub const ALL_TYPES_TO_RESULT: &[Piece] =
    &[Space, Operands, Dictionary, Colon, TypesFrom(0), Arrow, ResultTypes];
/// `{...} %a : T -> R`
pub const DICTIONARY_FIRST: &[Piece] =
    &[Dictionary, Space, Operands, Colon, TypeOf(0), Arrow, ResultTypes];
/// `%a {...} : T to R`
pub const CAST: &[Piece] =
    &[Space, Operands, Dictionary, Colon, TypeOf(0), Text(" to "), ResultTypes];
/// `%a, %b {...} : (T, U) -> R`
pub const FUNCTIONAL: &[Piece] = &[Space, Operands, Dictionary, Colon, FunctionType];
/// `{...} : R`
pub const RESULT_ONLY: &[Piece] = &[Dictionary, Colon, ResultTypes];
/// `{...} %a, %b : T, U`, where there may be no operands.
pub const YIELDING: &[Piece] =
    &[Dictionary, Optional(&[Space, OperandsFrom(0), Colon, TypesFrom(0)])];
/// `@callee(%a, %b) {...} : (T, U) -> R`
pub const CALL: &[Piece] =
    &[Space, Attribute(0), Text("("), OperandsFrom(0), Text(")"), Dictionary, Colon, FunctionType];
