//! The rules of the assembler and the disassembler.

spirula_base::rules! {
    /// The text is not a sequence of instructions.
    ///
    /// An instruction is an opcode with its operands, as in `OpStore %pointer %value`, or starts
    /// with its result, as in `%sum = OpIAdd %int %a %b`. The `=` needs a space on both sides.
    /// An instruction may also start with a raw word, such as `!0x00020011`, or with
    /// `OpUnknown(opcode, words)`. Comments run from `;` to the end of the line.
    SYNTAX = "asm-syntax";

    /// The opcode is unknown, or too new for the target.
    ///
    /// Opcodes are spelled as in the specification, and case matters. An opcode that needs no
    /// capability or extension, but a later version of SPIR-V, is refused for an older
    /// `--target-env`.
    OPCODE = "asm-opcode";

    /// An instruction lacks its result, or has one that it must not have.
    ///
    /// An instruction that defines an id is written `%id = OpName ...`, and no other may be.
    RESULT = "asm-result";

    /// An instruction has too few operands, or too many.
    ///
    /// The specification lists the operands of each instruction. Some enumerants and mask bits
    /// take more, such as the number after `Aligned`. An instruction has at most 65,535 words.
    OPERAND_COUNT = "asm-operand-count";

    /// An id is misspelled, or a type or import is defined twice.
    ///
    /// An id is `%` and then letters, digits and underscores. How later literals and extended
    /// instructions are encoded depends on types and imports, so each may be defined only once.
    ID = "asm-id";

    /// A name is not one that its operand can have.
    ///
    /// Enumerants are written by name, and the bits of a mask are joined by `|` without spaces.
    /// `OpSpecConstantOp` takes one of the operations that constants allow, without `Op`. Write
    /// `!` and a number for a value that has no name.
    ENUMERANT = "asm-enumerant";

    /// A number or a string is malformed, or does not fit its type.
    ///
    /// Integers are decimal, octal (`017`) or hexadecimal (`0x1f`). Floating-point numbers are
    /// decimal, or hexadecimal with an exponent (`0x1.8p+1`); infinities and NaNs have only the
    /// latter form. Strings stand in double quotes, where `\` escapes the next character.
    LITERAL = "asm-literal";

    /// The type that decides how a number is encoded is unfit.
    ///
    /// `OpConstant` and `OpSpecConstant` need an integer or floating-point scalar type, and
    /// `OpSwitch` an integer selector, defined earlier in the text. A floating-point encoding
    /// must have its own width.
    LITERAL_TYPE = "asm-literal-type";

    /// An extended instruction or its set is unknown.
    ///
    /// `OpExtInstImport` names a known set, or any that starts with `NonSemantic.`. `OpExtInst`
    /// refers to an earlier import, and names an instruction of it. Instructions of non-semantic
    /// sets may also be given by number.
    EXTENDED_INSTRUCTION = "asm-extended-instruction";

    /// The module to disassemble has an instruction that cannot be decoded.
    ///
    /// A damaged instruction is shown as raw words, and disassembly goes on after it for as long
    /// as the word counts allow. `--handle-unknown-opcodes` accepts opcodes and enumerants that
    /// are newer than spirula, and shows them as `OpUnknown`.
    DAMAGE = "asm-damage";
}
