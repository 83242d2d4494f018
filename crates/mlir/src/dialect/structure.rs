//! Modules, functions, variables, constants and control flow, with what they need of MLIR's
//! `builtin` and `func` dialects.

use super::Piece::*;
use super::constraint::*;
use super::syntax::*;
use super::*;
use crate::ir::key;
use crate::verify::{arithmetic, constant, control, function, own, symbol};

const SYMBOL: Inherent = needs(key::SYMBOL_NAME, Holds::String);
const VISIBILITY: Inherent = allows(key::SYMBOL_VISIBILITY, Holds::String);
const SIGNATURE: Inherent = needs(key::FUNCTION_TYPE, Holds::FunctionType);
const ARGUMENTS: Inherent = allows(key::ARGUMENT_ATTRIBUTES, Holds::Dictionaries);
const RESULTS: Inherent = allows(key::RESULT_ATTRIBUTES, Holds::Dictionaries);
const LINKAGE: Inherent = allows(key::LINKAGE, Holds::Linkage);
const TYPE: Inherent = needs(key::TYPE, Holds::Type);
const FUNCTION: Inherent = needs(key::FUNCTION, Holds::Symbol);
const INTERFACE: Inherent = needs(key::INTERFACE, Holds::Symbols);

/// `@symbol {...} : R`
const REFERENCE: &[Piece] = &[Space, Attribute(0), Dictionary, Colon, ResultTypes];

const fn by_hand(names: &'static str, role: Role) -> Family {
    Family { names, role, syntax: &[ByHand], ..BARE }
}

pub static OWN: Family = OWN_FAMILY;
pub static OWN_EXIT: Family = Family { role: Role::OwnExit, ..OWN_FAMILY };
const OWN_FAMILY: Family = Family {
    operands: &[many(ANY)],
    result: Some(optional(ANY)),
    check: Some(own::instruction),
    ..by_hand("", Role::Own)
};

pub static FAMILIES: &[Family] = &[
    Family {
        attributes: &[allows(key::SYMBOL_NAME, Holds::String), VISIBILITY],
        check: Some(symbol::builtin_module),
        ..by_hand("builtin.module", Role::BuiltinModule)
    },
    Family {
        names: "builtin.unrealized_conversion_cast",
        role: Role::BuiltinCast,
        syntax: &[
            Optional(&[Space, OperandsFrom(0), Colon, TypesFrom(0)]),
            Text(" to "),
            ResultTypes,
            Dictionary,
        ],
        operands: &[many(ANY)],
        result: Some(many(ANY)),
        check: Some(arithmetic::builtin_cast),
        ..BARE
    },
    Family {
        attributes: &[SYMBOL, SIGNATURE, ARGUMENTS, RESULTS, VISIBILITY],
        check: Some(function::builtin_function),
        ..by_hand("func.func", Role::BuiltinFunction)
    },
    Family {
        names: "func.call",
        role: Role::BuiltinCall,
        syntax: CALL,
        operands: &[many(ANY)],
        result: Some(many(ANY)),
        attributes: &[needs(key::CALLEE, Holds::Symbol)],
        check: Some(function::builtin_call),
    },
    Family {
        names: "func.return",
        role: Role::BuiltinReturn,
        syntax: YIELDING,
        operands: &[many(ANY)],
        check: Some(function::builtin_return),
        ..BARE
    },
    Family {
        attributes: &[
            needs(key::ADDRESSING_MODEL, Holds::Enum(Enumeration::AddressingModel)),
            needs(key::MEMORY_MODEL, Holds::Enum(Enumeration::MemoryModel)),
            allows(key::VCE_TRIPLE, Holds::Requirements),
            allows(key::SYMBOL_NAME, Holds::String),
        ],
        check: Some(symbol::module),
        ..by_hand("module", Role::Module)
    },
    Family {
        attributes: &[
            SYMBOL,
            SIGNATURE,
            ARGUMENTS,
            RESULTS,
            needs(key::FUNCTION_CONTROL, Holds::Enum(Enumeration::FunctionControl)),
            LINKAGE,
        ],
        check: Some(function::function),
        ..by_hand("func", Role::Function)
    },
    Family {
        names: "FunctionCall",
        syntax: CALL,
        operands: &[many(ANY_SPIRV)],
        result: Some(optional(ANY_SPIRV)),
        attributes: &[needs(key::CALLEE, Holds::Symbol)],
        check: Some(function::call),
        ..BARE
    },
    Family { names: "Return", role: Role::Exit, check: Some(function::return_), ..BARE },
    Family {
        names: "ReturnValue",
        role: Role::Exit,
        syntax: ONE_TYPE,
        operands: &[one(ANY_SPIRV)],
        check: Some(function::return_),
        ..BARE
    },
    Family { names: "Kill", role: Role::Exit, ..BARE },
    Family { names: "Unreachable", role: Role::Exit, check: Some(control::unreachable), ..BARE },
    Family {
        names: "EntryPoint",
        role: Role::EntryPoint,
        syntax: &[Space, Quoted(0), Space, Attribute(1), Optional(&[Comma, List(2)])],
        attributes: &[
            needs(key::EXECUTION_MODEL, Holds::Enum(Enumeration::ExecutionModel)),
            FUNCTION,
            INTERFACE,
        ],
        check: Some(symbol::entry_point),
        ..BARE
    },
    Family {
        names: "ExecutionMode",
        role: Role::ExecutionMode,
        syntax: &[Space, Attribute(0), Space, Quoted(1), Optional(&[Comma, List(2)])],
        attributes: &[
            FUNCTION,
            needs(key::EXECUTION_MODE, Holds::Enum(Enumeration::ExecutionMode)),
            needs(key::VALUES, Holds::I32Array),
        ],
        check: Some(symbol::in_module),
        ..BARE
    },
    Family {
        names: "GlobalVariable",
        role: Role::GlobalVariable,
        syntax: &[
            Space,
            SymbolName,
            Optional(&[Text(" initializer("), Attribute(2), Text(")")]),
            Decorations,
            Colon,
            Attribute(1),
        ],
        attributes: &[
            SYMBOL,
            TYPE,
            allows(key::INITIALIZER, Holds::Symbol),
            allows(key::LOCATION, Holds::I32),
            allows(key::BINDING, Holds::I32),
            allows(key::DESCRIPTOR_SET, Holds::I32),
            LINKAGE,
        ],
        check: Some(symbol::global_variable),
        ..BARE
    },
    Family {
        names: "Variable",
        role: Role::Variable,
        syntax: &[
            Optional(&[Text(" init("), Operand(0), Text(")")]),
            Decorations,
            Colon,
            ResultTypes,
        ],
        operands: &[Slot { tie: Tie::ResultPointee, ..optional(ANY) }],
        result: Some(one(A_POINTER)),
        attributes: &[needs(key::STORAGE_CLASS, Holds::Enum(Enumeration::StorageClass))],
        check: Some(symbol::variable),
    },
    Family {
        names: "mlir.addressof",
        role: Role::AddressOf,
        syntax: REFERENCE,
        result: Some(one(A_POINTER)),
        attributes: &[needs(key::VARIABLE, Holds::Symbol)],
        check: Some(symbol::address_of),
        ..BARE
    },
    Family {
        names: "mlir.referenceof",
        role: Role::ReferenceOf,
        syntax: REFERENCE,
        result: Some(one(ANY_SPIRV)),
        attributes: &[needs(key::SPEC_CONSTANT, Holds::Symbol)],
        check: Some(symbol::reference_of),
        ..BARE
    },
    Family {
        result: Some(one(ANY_SPIRV)),
        attributes: &[needs(key::VALUE, Holds::Anything)],
        check: Some(constant::constant),
        ..by_hand("Constant", Role::Constant)
    },
    Family {
        names: "EXT.ConstantCompositeReplicate",
        role: Role::ReplicatedConstant,
        syntax: &[Text(" ["), Attribute(0), Text("] : "), ResultTypes, Dictionary],
        result: Some(one(A_COMPOSITE)),
        attributes: &[needs(key::VALUE, Holds::Anything)],
        check: Some(constant::replicated),
        ..BARE
    },
    Family {
        names: "Undef",
        role: Role::Undefined,
        syntax: RESULT_ONLY,
        result: Some(one(ANY_SPIRV)),
        ..BARE
    },
    Family {
        names: "SpecConstant",
        role: Role::SpecConstant,
        syntax: &[
            Space,
            SymbolName,
            Optional(&[Text(" spec_id("), Attribute(2), Text(")")]),
            Text(" = "),
            Attribute(1),
        ],
        attributes: &[
            SYMBOL,
            needs(key::DEFAULT_VALUE, Holds::Anything),
            allows(key::SPEC_ID, Holds::I32),
        ],
        check: Some(constant::specialization),
        ..BARE
    },
    Family {
        names: "SpecConstantComposite",
        role: Role::SpecComposite,
        syntax: &[Space, SymbolName, Text(" ("), List(2), Text(") : "), Attribute(1)],
        attributes: &[SYMBOL, TYPE, needs(key::CONSTITUENTS, Holds::Symbols)],
        check: Some(constant::specialization_composite),
        ..BARE
    },
    Family {
        names: "EXT.SpecConstantCompositeReplicate",
        role: Role::SpecReplicate,
        syntax: &[Space, SymbolName, Text(" ("), Attribute(2), Text(") : "), Attribute(1)],
        attributes: &[SYMBOL, TYPE, needs(key::CONSTITUENT, Holds::Symbol)],
        check: Some(constant::specialization_replicated),
        ..BARE
    },
    Family {
        result: Some(one(ANY)),
        check: Some(constant::specialization_operation),
        ..by_hand("SpecConstantOperation", Role::SpecOperation)
    },
    Family {
        names: "mlir.yield",
        role: Role::Yield,
        syntax: &[Dictionary, Space, Operands, Colon, TypeOf(0)],
        operands: &[one(ANY)],
        check: Some(control::yield_),
        ..BARE
    },
    Family {
        names: "Branch",
        role: Role::Branch,
        syntax: &[Space, Successor(0), Dictionary],
        ..BARE
    },
    Family {
        names: "BranchConditional",
        role: Role::BranchConditional,
        syntax: &[
            Space,
            Operands,
            Optional(&[Text(" ["), List(0), Text("]")]),
            Comma,
            Successor(0),
            Comma,
            Successor(1),
        ],
        operands: &[tied(A_BOOL, Tie::Bool)],
        attributes: &[allows(key::BRANCH_WEIGHTS, Holds::I32Array)],
        check: Some(control::branch_weights),
        ..BARE
    },
    Family {
        operands: &[one(AN_INTEGER)],
        attributes: &[allows(key::LITERALS, Holds::Anything)],
        check: Some(control::switch),
        ..by_hand("Switch", Role::Switch)
    },
    Family {
        result: Some(many(ANY)),
        attributes: &[needs(key::SELECTION_CONTROL, Holds::Enum(Enumeration::SelectionControl))],
        check: Some(control::selection),
        ..by_hand("mlir.selection", Role::Selection)
    },
    Family {
        result: Some(many(ANY)),
        attributes: &[needs(key::LOOP_CONTROL, Holds::Enum(Enumeration::LoopControl))],
        check: Some(control::loop_),
        ..by_hand("mlir.loop", Role::Loop)
    },
    Family {
        names: "mlir.merge",
        role: Role::Merge,
        syntax: YIELDING,
        operands: &[many(ANY)],
        check: Some(control::merge),
        ..BARE
    },
    Family {
        attributes: &[SYMBOL, SIGNATURE, ARGUMENTS, RESULTS, allows(key::ENTRY_POINT, Holds::Bool)],
        check: Some(function::graph),
        ..by_hand("ARM.Graph", Role::Graph)
    },
    Family {
        names: "ARM.GraphConstant",
        role: Role::GraphConstant,
        syntax: RESULT_ONLY,
        result: Some(one(A_TENSOR)),
        attributes: &[needs(key::GRAPH_CONSTANT_ID, Holds::I32)],
        check: Some(function::graph_constant),
        ..BARE
    },
    Family {
        names: "ARM.GraphEntryPoint",
        role: Role::GraphEntryPoint,
        syntax: &[Space, Attribute(0), Optional(&[Comma, List(1)])],
        attributes: &[FUNCTION, INTERFACE],
        check: Some(symbol::graph_entry_point),
        ..BARE
    },
    Family {
        names: "ARM.GraphOutputs",
        role: Role::GraphOutputs,
        syntax: &[Space, Operands, Dictionary, Colon, TypesFrom(0)],
        operands: &[many(A_TENSOR)],
        check: Some(function::graph_outputs),
        ..BARE
    },
];
