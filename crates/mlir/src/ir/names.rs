//! Interned strings. The attribute names that the code asks for have fixed indices.

use spirula_base::index_type;

use super::Interner;

index_type! {
    /// An interned string.
    pub struct Name;
}

/// Declares one constant per attribute name, numbered in order.
macro_rules! keys {
    ($($constant:ident = $text:literal,)*) => {
        /// The attribute names that have a meaning.
        pub mod key {
            use super::Name;

            #[expect(non_camel_case_types, clippy::upper_case_acronyms)]
            enum Position { $($constant),* }
            $(pub const $constant: Name = Name::new(Position::$constant as usize);)*
            pub(super) const TEXTS: &str = concat!($($text, " "),*);
        }
    };
}

keys! {
    ADDRESSING_MODEL = "addressing_model",
    ALIASED_POINTER = "aliased_pointer",
    ALIGNMENT = "alignment",
    ARGUMENT_ATTRIBUTES = "arg_attrs",
    BINDING = "binding",
    BRANCH_WEIGHTS = "branch_weights",
    BUILT_IN = "built_in",
    CALLEE = "callee",
    CASE_SEGMENTS = "case_operand_segments",
    COMPONENTS = "components",
    CONSTITUENT = "constituent",
    CONSTITUENTS = "constituents",
    COOPERATIVE_MATRIX_TYPE = "cooperative_matrix_type",
    DECORATION = "spirv.decoration",
    DEFAULT_VALUE = "default_value",
    DESCRIPTOR_SET = "descriptor_set",
    ENTRY_POINT = "entry_point",
    EQUAL_SEMANTICS = "equal_semantics",
    EXECUTION_MODE = "execution_mode",
    EXECUTION_MODEL = "execution_model",
    EXECUTION_SCOPE = "execution_scope",
    FORMAT = "format",
    FUNCTION = "fn",
    FUNCTION_CONTROL = "function_control",
    FUNCTION_TYPE = "function_type",
    GRAPH_CONSTANT_ID = "graph_constant_id",
    GROUP_OPERATION = "group_operation",
    IMAGE_OPERANDS = "image_operands",
    INDICES = "indices",
    INITIALIZER = "initializer",
    INTERFACE = "interface",
    LINKAGE = "linkage_attributes",
    LITERALS = "literals",
    LOCATION = "location",
    LOOP_CONTROL = "loop_control",
    MATRIX_LAYOUT = "matrix_layout",
    MATRIX_OPERANDS = "matrix_operands",
    MEMORY_ACCESS = "memory_access",
    MEMORY_MODEL = "memory_model",
    MEMORY_OPERAND = "memory_operand",
    MEMORY_SCOPE = "memory_scope",
    MEMORY_SEMANTICS = "memory_semantics",
    OPERAND_SEGMENTS = "operandSegmentSizes",
    OWN_DECORATIONS = "spirula.decorations",
    OWN_INSTRUCTION = "instruction",
    OWN_LABEL = "label",
    OWN_NAME = "spirula.name",
    OWN_OPERANDS = "operands",
    OWN_SET = "set",
    OWN_VERSION = "spirula.version",
    RESTRICT_POINTER = "restrict_pointer",
    RESULT_ATTRIBUTES = "res_attrs",
    SELECTION_CONTROL = "selection_control",
    SEMANTICS = "semantics",
    SOURCE_ALIGNMENT = "source_alignment",
    SOURCE_MEMORY_ACCESS = "source_memory_access",
    SPEC_CONSTANT = "spec_const",
    SPEC_ID = "spec_id",
    STORAGE_CLASS = "storage_class",
    SYMBOL_NAME = "sym_name",
    SYMBOL_VISIBILITY = "sym_visibility",
    TYPE = "type",
    UNEQUAL_SEMANTICS = "unequal_semantics",
    VALUE = "value",
    VALUES = "values",
    VARIABLE = "variable",
    VCE_TRIPLE = "vce_triple",
}

/// All names of one [`Ir`](super::Ir).
pub struct Names(Interner<Name, Box<str>>);

impl Default for Names {
    fn default() -> Self {
        let mut names = Interner::default();
        for text in key::TEXTS.split_ascii_whitespace() {
            names.add(text.into());
        }
        Self(names)
    }
}

impl Names {
    pub fn intern(&mut self, text: &str) -> Name {
        self.0.find(text).unwrap_or_else(|| self.0.add(text.into()))
    }

    #[inline]
    pub fn text(&self, name: Name) -> &str {
        &self.0.items[name]
    }
}
