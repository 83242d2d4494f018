//! The rules of the dialect.

spirula_base::rules! {
    /// The text does not follow MLIR's syntax.
    ///
    /// Each operation has a custom form, such as `%0 = spirv.IAdd %a, %b : i32`, and the generic
    /// form `%0 = "spirv.IAdd"(%a, %b) : (i32, i32) -> i32`. After an error, reading goes
    /// on at the next operation.
    SYNTAX = "mlir-syntax";
    /// An operation, a type, an attribute, an enumerant or an alias does not exist.
    ///
    /// spirula knows the `spirv` dialect of MLIR 22, `builtin.module`,
    /// `builtin.unrealized_conversion_cast`, `func.func`, `func.call` and `func.return`. Lower
    /// any other dialect first. An alias must be defined before it is used.
    UNKNOWN_NAME = "mlir-unknown-name";
    /// The text uses the dialect's former prefix `spv.`.
    ///
    /// MLIR 16 renamed the dialect to `spirv`. Replace `spv.` with `spirv.` in all operations,
    /// types and attributes.
    FORMER_PREFIX = "mlir-former-prefix";
    /// A type is malformed.
    ///
    /// SPIR-V types are made of other SPIR-V types, floats, integers of 1, 8, 16, 32 or 64 bits,
    /// and vectors of at most four components. Lengths and strides are positive. A struct gives
    /// offsets to all its members or to none, and one name stands for one struct.
    TYPE = "mlir-type";
    /// A literal does not fit its type.
    ///
    /// An integer must be in its type's range. A float needs a decimal point, or else its bits
    /// in hexadecimal. A `dense` value has one element for all, or the shape of its type.
    LITERAL = "mlir-literal";
    /// A value or a block is used but never defined, or a name is defined twice.
    ///
    /// A value's name is visible in the region that defines it and in the regions inside that. A
    /// block's name is visible in its own region only, so a branch cannot leave a
    /// `spirv.mlir.selection` or a `spirv.mlir.loop`.
    DEFINITION = "mlir-definition";
    /// A value is used where its definition might not have run.
    ///
    /// Every path to a use must pass the definition. Pass the value as a block argument, or
    /// yield it from its region with `spirv.mlir.merge`. A function cannot use values from outside.
    DOMINANCE = "mlir-dominance";
    /// An operation has the wrong number of operands, results, successors or regions.
    ///
    /// A list of values has as many types as values, and the names before `=` cover all results.
    ARITY = "mlir-arity";
    /// An operand or a result has a type that its operation does not take.
    ///
    /// The type must be of a kind that the operation accepts, must agree with its other types,
    /// and must be the type that the value was defined with. `i32`, `si32` and `ui32` all differ.
    OPERAND_TYPE = "mlir-operand-type";
    /// An attribute is missing, holds the wrong kind of value, or is not allowed here.
    ///
    /// Indices and other literal operands are `i32`, as in `[0 : i32]`. An attribute of a parameter
    /// or of a `builtin.module` needs a dialect prefix, and the prefix `spirv.` is for the
    /// dialect's own: `target_env`, `entry_point_abi`, `interface_var_abi` and `decoration`.
    ATTRIBUTE = "mlir-attribute";
    /// An operation stands in a place that does not allow it.
    ///
    /// Functions, global variables, specialization constants and entry points belong directly in
    /// a module; calls, returns and `spirv.mlir.addressof` in a function; `spirv.mlir.merge` at
    /// the end of a selection or a loop.
    PLACEMENT = "mlir-placement";
    /// A block does not end properly, or a branch does not fit its target.
    ///
    /// A block ends with exactly one terminator. A branch passes one value for each argument of
    /// its target, and never goes to the first block of a region. Branch weights come in pairs
    /// that are not both 0.
    BLOCK = "mlir-block";
    /// A selection or a loop does not have the blocks that it needs.
    ///
    /// Both end in a merge block that holds only `spirv.mlir.merge`. A selection starts with its
    /// header. A loop starts with an entry block that only branches to the header, which comes
    /// second. The second to last block is the continue block, the only other branch to the header.
    STRUCTURE = "mlir-structure";
    /// A symbol is missing, is defined twice, or names the wrong kind of operation.
    ///
    /// A reference such as `@main` is looked up in the nearest enclosing module only. A function
    /// can be an entry point once for each execution model.
    SYMBOL = "mlir-symbol";
    /// A function, a call or a return does not agree with the function's type.
    ///
    /// A function has at most one result, and a body unless it is imported by linkage. A
    /// parameter that is a physical storage buffer pointer says whether it is aliased.
    FUNCTION = "mlir-function";
    /// A variable has the wrong storage class, initializer or decorations.
    ///
    /// `spirv.Variable` has the storage class `Function`, and `spirv.GlobalVariable` any other
    /// but `Generic`. A variable that holds a physical storage buffer pointer needs exactly one
    /// of `aliased_pointer` and `restrict_pointer`.
    VARIABLE = "mlir-variable";
    /// A constant's value does not fit its type.
    ///
    /// A scalar or a vector has a value of its own type. An array takes a list of elements, or a
    /// `dense` tensor with as many scalars. A specialization constant is a scalar, and its
    /// composites and operations are made of other constants.
    CONSTANT = "mlir-constant";
    /// A cast is between types that it cannot convert.
    ///
    /// Numeric conversions keep the number of components, and those within one kind of number
    /// change the width. `spirv.Bitcast` changes the type and keeps the total width. Casts to and
    /// from `Generic` keep the pointee, and only physical pointers convert to integers.
    CAST = "mlir-cast";
    /// A memory access has wrong attributes, or does not fit its pointer.
    ///
    /// An alignment is given exactly when the access is `Aligned`. Memory semantics have at most
    /// one of `Acquire`, `Release`, `AcquireRelease` and `SequentiallyConsistent`.
    MEMORY = "mlir-memory";
    /// An index or a constituent does not fit its composite.
    ///
    /// Literal indices and shuffle components are in range, a struct is indexed by a constant,
    /// and the constituents of a composite add up to its type.
    COMPOSITE = "mlir-composite";
    /// The shapes or components of a matrix operation do not agree.
    ///
    /// In a product, the left operand has as many columns as the right one has rows. A
    /// `!spirv.matrix<2 x vector<3xf32>>` has 2 columns and 3 rows. Cooperative matrices also share
    /// one scope, and have the uses `MatrixA`, `MatrixB` and `MatrixAcc` in that order.
    MATRIX = "mlir-matrix";
    /// An image operation does not suit its image, or its image operands are wrong.
    ///
    /// A texel has the image's component type. Sampling needs a single-sampled image, and reading
    /// or writing one that needs no sampler. Values follow for `Bias`, `Lod` and `Grad` only.
    IMAGE = "mlir-image";
    /// A group operation has the wrong scope, cluster size or invocation id.
    ///
    /// The scope is `Subgroup`, or for most operations also `Workgroup`. A cluster size is a
    /// constant power of two.
    GROUP = "mlir-group";
    /// spirula's own spelling is used wrongly, or where it is not allowed.
    ///
    /// What MLIR 22 cannot spell gets operations, types and attributes that start with
    /// `spirula.`, in a module that has the attribute `spirula.version = 1 : i32`. `--strict`
    /// refuses them, so that the text is sure to be MLIR's own.
    OWN_SPELLING = "mlir-own-spelling";
    /// The text verifies, but has no form as a binary.
    ///
    /// Export needs exactly one `spirv.module`, with a `requires` clause, and only SPIR-V types
    /// and operations inside it. An attribute without a dialect prefix must name a decoration.
    EXPORT = "mlir-export";
    /// The binary cannot be imported.
    ///
    /// Import needs well-formed instructions, ids that are defined, and blocks that end in a
    /// terminator. `docs/dialect.md` lists the few valid modules that it refuses.
    IMPORT = "mlir-import";
    /// Import left something out.
    ///
    /// The dialect has no place for source text, line numbers, or the names of members and local
    /// values. Code that can never run is left out too. The module computes the same without them.
    DROPPED = "mlir-dropped";
    /// The input is beyond one of the limits in `docs/limits.md`.
    ///
    /// Nesting, the size of a type when its aliases are spelled out, the size of a constant and
    /// the number of errors are bounded, far above what compilers emit.
    LIMIT = "mlir-limit";
}
