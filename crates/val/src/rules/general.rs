//! Rules on a module's structure, on types, and on control flow.

spirula_base::rules! {
    /// The input is no SPIR-V module, or its header is wrong.
    ///
    /// A module is a whole number of 32-bit words. It starts with the magic number `0x07230203`, a
    /// known version, a generator, a bound that is above every id, and a reserved word.
    HEADER = "header";

    /// An instruction's words do not match its grammar.
    ///
    /// Its word count must cover exactly its operands, its opcode and enumerants must be known, its
    /// strings must end in a NUL, and none of its ids may be 0. After a word count of 0, or one that
    /// reaches past the end, the rest of the module cannot be read.
    ENCODING = "encoding";

    /// Something needs another version of SPIR-V than the module has, or than the target takes.
    ///
    /// Each target environment takes SPIR-V up to some version: Vulkan 1.0 takes 1.0, Vulkan 1.1
    /// takes 1.3, Vulkan 1.2 takes 1.5, and later ones take 1.6. Compile for the right version, or
    /// choose the environment with `--target-env`.
    VERSION = "version";

    /// An instruction, an operand or a type needs a capability that the module does not declare.
    ///
    /// Add one of the named capabilities with `OpCapability`. Only the first use that needs it is
    /// reported.
    MISSING_CAPABILITY = "missing-capability";

    /// Something needs an extension that the module does not declare.
    ///
    /// Add one of the named extensions with `OpExtension`, or use a version of SPIR-V that has the
    /// feature in its core.
    MISSING_EXTENSION = "missing-extension";

    /// The target environment, or the rest of the module, does not allow a declared capability.
    ///
    /// Each client API lists the capabilities that a device may offer. Others are allowed only
    /// together with the extension that adds them.
    CAPABILITY_NOT_ALLOWED = "capability-not-allowed";

    /// The module is larger in some way than a limit allows.
    ///
    /// The defaults are SPIR-V's universal limits, which every consumer must support. Flags such as
    /// `--max-struct-members` change them for a consumer that takes more.
    LIMIT = "limit";

    /// An instruction is in the wrong section of the module.
    ///
    /// The order is: capabilities, extensions, imports, the one memory model, entry points,
    /// execution modes, strings and sources, names, `OpModuleProcessed`, decorations, types with
    /// constants and global variables, function declarations, and function definitions.
    SECTION_ORDER = "section-order";

    /// An instruction is in the wrong place in its function.
    ///
    /// A function is `OpFunction`, its parameters, its blocks, and `OpFunctionEnd`. A block is an
    /// `OpLabel`, its phis, its code, perhaps a merge instruction, and one terminator. Variables
    /// come first in the first block.
    FUNCTION_LAYOUT = "function-layout";

    /// An id is used, but no instruction defines it.
    ///
    /// Usually its definition was removed, or a name in assembly is misspelled. Only the first use
    /// is reported.
    UNDEFINED_ID = "undefined-id";

    /// Two instructions define the same id.
    ///
    /// SPIR-V is in static single assignment form, so each result needs an id of its own. Use a
    /// variable or an `OpPhi` for a value that changes.
    DUPLICATE_ID = "duplicate-id";

    /// An id is used before its definition.
    ///
    /// Only names, decorations, entry points, branches, phis, calls, and pointers announced by
    /// `OpTypeForwardPointer` may refer to what comes later. Move the definition up.
    FORWARD_REFERENCE = "forward-reference";

    /// A value is used where it may not have been computed.
    ///
    /// Every path from the function's entry to a use must pass the definition. For a phi, that is
    /// every path to the end of the named parent. Move the definition up, or merge the values of the
    /// paths with an `OpPhi`. A value never reaches into another function.
    DOMINANCE = "dominance";

    /// An id names the wrong kind of thing.
    ///
    /// Each operand wants one kind: a value, a type, a label, a function, a string or the like. The
    /// message says which, and what the id is instead.
    OPERAND_KIND = "operand-kind";

    /// An operand has the wrong type.
    ///
    /// SPIR-V converts nothing implicitly. Two types are the same only if they have the same id, so
    /// two structs with equal members still differ. Convert the value first, or use the instruction
    /// meant for its type.
    OPERAND_TYPE = "operand-type";

    /// An instruction has the wrong result type.
    ///
    /// The result type must be one that the operation can give, and must agree with its operands.
    /// The message says what was expected.
    RESULT_TYPE = "result-type";

    /// An instruction has too many or too few operands for its types.
    ///
    /// A composite needs one constituent for each of its parts, a call one argument for each
    /// parameter, and a shuffle one index for each component of its result.
    OPERAND_COUNT = "operand-count";

    /// A literal or a constant operand has a value that the instruction does not allow.
    ///
    /// The message gives the allowed values. A literal narrower than 32 bits must be extended with
    /// zeros or, if it is a signed integer, with its sign.
    OPERAND_VALUE = "operand-value";

    /// An operand must be a constant.
    ///
    /// Where the value must be known before the shader runs, it has to come from a constant
    /// instruction. Some operands also exclude specialization constants.
    CONSTANT_REQUIRED = "constant-required";

    /// An index selects a part that the composite does not have.
    ///
    /// Indices count from 0, and each goes one level into a struct, an array, a matrix or a vector.
    /// None may be left over at a scalar.
    INDEX_OUT_OF_RANGE = "index-out-of-range";

    /// A result is used by an instruction that may not use it.
    ///
    /// Functions can only be called, and non-semantic results only feed other non-semantic
    /// instructions. The result of `OpSampledImage` must be consumed in its own block. Values of 8
    /// or 16 bits that only a storage capability allows must be widened before any computation.
    RESTRICTED_USE = "restricted-use";

    /// A type declaration describes no valid type.
    ///
    /// Widths, component counts and array lengths are limited, and not every type can be part of
    /// another: `OpTypeVoid`, for one, cannot.
    INVALID_TYPE = "invalid-type";

    /// The same type is declared twice.
    ///
    /// Only structs, arrays and pointers may be declared again with the same operands, so that the
    /// copies can carry different decorations. Use the first declaration.
    DUPLICATE_TYPE = "duplicate-type";

    /// An instruction cannot compute with a narrow type.
    ///
    /// Bfloat16, 8-bit and microscaling floats are mostly for storage and conversion, and so are 8-
    /// and 16-bit types without the `Int8`, `Int16` or `Float16` capability. Convert to a wider type
    /// first.
    NARROW_TYPE = "narrow-type";

    /// Something is reached from an entry point of a stage that cannot use it.
    ///
    /// Many instructions, scopes and storage classes exist only in some execution models. This
    /// covers every function that the entry point calls, directly or not.
    EXECUTION_MODEL = "execution-model";

    /// A branch or a merge instruction names a block that it may not name.
    ///
    /// Nothing may branch to a function's first block. A loop's merge block differs from its header
    /// and from its continue target. From SPIR-V 1.6 on, a conditional branch has two different
    /// targets.
    BRANCH_TARGET = "branch-target";

    /// A block comes before a block that dominates it.
    ///
    /// Blocks must be listed so that each follows all those that every path to it passes. Reverse
    /// postorder always does.
    BLOCK_ORDER = "block-order";

    /// A phi's parents are not the predecessors of its block.
    ///
    /// It needs exactly one pair of a value and a parent for each block that branches to its own,
    /// even for one that is unreachable.
    PHI_PARENTS = "phi-parents";

    /// A merge block does not belong to its header alone.
    ///
    /// Each header needs a merge block of its own, which only paths through that header reach. Where
    /// two constructs end together, give the inner one an extra block that branches on.
    MERGE_BLOCK = "merge-block";

    /// A branch that chooses between paths has no `OpSelectionMerge`.
    ///
    /// In shaders, every `OpSwitch` needs one. So does an `OpBranchConditional`, unless one of its
    /// targets is a break, a continue or a merge.
    MISSING_MERGE = "missing-merge";

    /// A cycle is not a structured loop.
    ///
    /// In shaders, a branch may go back only to a block with an `OpLoopMerge`, and each such block
    /// has exactly one branch back to it.
    BACK_EDGE = "back-edge";

    /// A loop's continue construct is malformed.
    ///
    /// It is entered only at the continue target, from within the loop. All its paths lead to the
    /// one block that branches back to the header; only that block may also leave the loop.
    CONTINUE_CONSTRUCT = "continue-construct";

    /// A branch enters or leaves a construct in an unstructured way.
    ///
    /// A construct is entered at its header. It is left to its own merge block, to the merge block
    /// or the continue target of the innermost loop, or to the merge block of the innermost switch.
    /// To leave several loops, set a flag and break from each.
    CONSTRUCT_EXIT = "construct-exit";

    /// The cases of a switch are not structured.
    ///
    /// A case is reached only through its switch. It may fall into one other case, which no third
    /// case falls into, and which is listed directly after it in the `OpSwitch`.
    SWITCH_CASE = "switch-case";

    /// Paths join where maximal reconvergence does not define it.
    ///
    /// Under the `MaximallyReconvergesKHR` execution mode, only loop headers, merge blocks, continue
    /// targets and cases may have several predecessors.
    RECONVERGENCE = "reconvergence";
}
