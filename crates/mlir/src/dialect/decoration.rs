//! Decorations as attribute names, where `NonWritable` is `non_writable`, and the implied `Block`.

use std::sync::OnceLock;

use foldhash::HashMap;
use spirula_grammar::{Decoration, OperandKind, StorageClass};

use super::Enumeration;
use crate::ir::{Ir, TypeId};

/// Whether, in MLIR, `Block` goes without saying for a struct in this storage class.
pub fn implies_block(storage: StorageClass) -> bool {
    use StorageClass as Class;
    matches!(
        storage,
        Class::StorageBuffer | Class::Uniform | Class::PushConstant | Class::PhysicalStorageBuffer
    )
}

/// Whether a type is a struct that says `Block` or `BufferBlock`.
pub fn is_block(ir: &Ir, ty: TypeId) -> bool {
    let mut decorations = ir.struct_body(ty).into_iter().flat_map(|body| &body.decorations);
    decorations.any(|it| matches!(it.0, Decoration::Block | Decoration::BufferBlock))
}

/// The name of the attribute that stands for a decoration.
pub fn attribute_name(decoration: Decoration) -> Option<String> {
    Enumeration::Decoration.name(decoration.0).map(snake_case)
}

/// The decoration that an attribute of this name stands for. Aliases count, because the grammar
/// renames decorations, and stored text has the old names.
pub fn from_attribute_name(name: &str) -> Option<Decoration> {
    static BY_NAME: OnceLock<HashMap<String, Decoration>> = OnceLock::new();
    let by_name = BY_NAME.get_or_init(|| {
        let all = OperandKind::Decoration.names().map(|(name, it)| (name, it.value));
        let all = all.chain(Enumeration::Decoration.cases().iter().copied());
        all.map(|(name, value)| (snake_case(name), Decoration(value))).collect()
    });
    by_name.get(name).copied()
}

/// A run of capitals is one word: `FPFastMathMode` becomes `fp_fast_math_mode`.
fn snake_case(name: &str) -> String {
    let bytes = name.as_bytes();
    let mut snake = String::new();
    for (index, byte) in bytes.iter().enumerate() {
        let starts_word = index > 0
            && byte.is_ascii_uppercase()
            && (!bytes[index - 1].is_ascii_uppercase()
                || bytes.get(index + 1).is_some_and(u8::is_ascii_lowercase));
        if starts_word {
            snake.push('_');
        }
        snake.push(byte.to_ascii_lowercase().into());
    }
    snake
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_decoration_has_a_name_of_its_own() {
        assert_eq!(from_attribute_name("fp_fast_math_mode"), Some(Decoration::FPFastMathMode));
        assert_eq!(from_attribute_name("non_uniform_ext"), Some(Decoration::NonUniform));
        for enumerant in OperandKind::Decoration.enumerants() {
            let decoration = Decoration(enumerant.value);
            assert_eq!(from_attribute_name(&attribute_name(decoration).unwrap()), Some(decoration));
        }
    }
}
