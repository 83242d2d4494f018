//! Barriers, group and non-uniform operations, and those that emit primitives.

use super::Piece::*;
use super::constraint::*;
use super::syntax::*;
use super::*;
use crate::ir::key;
use crate::verify::{group as check, memory};

const EXECUTION: Inherent = needs(key::EXECUTION_SCOPE, Holds::EnumConstant(Enumeration::Scope));
const MEMORY: Inherent = needs(key::MEMORY_SCOPE, Holds::EnumConstant(Enumeration::Scope));
const SEMANTICS: Inherent =
    needs(key::MEMORY_SEMANTICS, Holds::EnumConstant(Enumeration::MemorySemantics));
const OPERATION: Inherent = needs(key::GROUP_OPERATION, Holds::Enum(Enumeration::GroupOperation));

/// `<Scope> %a, %b {...} : T, U`
const SCOPED: &[Piece] = &[Space, Angled(0), Space, Operands, Dictionary, Colon, TypesFrom(0)];
/// `<Scope> %a {...} : R`
const SCOPED_RESULT: &[Piece] =
    &[Space, Angled(0), Space, Operands, Dictionary, Colon, ResultTypes];
/// `<Scope> %a {...} : T, R`
const SCOPED_BOTH: &[Piece] =
    &[Space, Angled(0), Space, Operands, Dictionary, Colon, TypeOf(0), Comma, ResultTypes];

const fn scoped(names: &'static str, operands: &'static [Slot], result: Slot) -> Family {
    Family {
        names,
        syntax: SCOPED,
        operands,
        result: Some(result),
        attributes: &[EXECUTION],
        check: Some(check::group_scope),
        ..BARE
    }
}

const fn reduction(names: &'static str, operands: &'static [Slot]) -> Family {
    Family {
        syntax: &[
            Space,
            Angled(0),
            Space,
            Angled(1),
            Space,
            Operands,
            Dictionary,
            Colon,
            TypeOf(0),
        ],
        attributes: &[EXECUTION, OPERATION],
        ..scoped(names, operands, same(operands[0].accepts))
    }
}

const fn clustered(names: &'static str, operands: &'static [Slot]) -> Family {
    Family {
        syntax: &[
            Space,
            Angled(0),
            Space,
            Angled(1),
            Space,
            Operand(0),
            Optional(&[Text(" cluster_size("), Operand(1), Text(")")]),
            Dictionary,
            Colon,
            TypesFrom(0),
            Arrow,
            ResultTypes,
        ],
        attributes: &[EXECUTION, OPERATION],
        check: Some(check::clustered_reduction),
        ..scoped(names, operands, one(operands[0].accepts))
    }
}

pub static FAMILIES: &[Family] = &[
    Family {
        names: "ControlBarrier",
        syntax: &[Space, Angled(0), Comma, Angled(1), Comma, Angled(2), Dictionary],
        attributes: &[EXECUTION, MEMORY, SEMANTICS],
        check: Some(memory::ordering),
        ..BARE
    },
    Family {
        names: "MemoryBarrier",
        syntax: &[Space, Angled(0), Comma, Angled(1), Dictionary],
        attributes: &[MEMORY, SEMANTICS],
        check: Some(memory::ordering),
        ..BARE
    },
    Family {
        names: "INTEL.ControlBarrierArrive INTEL.ControlBarrierWait",
        syntax: &[Space, Angled(0), Space, Angled(1), Space, Angled(2), Dictionary],
        attributes: &[EXECUTION, MEMORY, SEMANTICS],
        ..BARE
    },
    reduction("GroupFAdd GroupFMax GroupFMin KHR.GroupFMul", &[one(FLOATS)]),
    reduction("GroupIAdd GroupSMax GroupSMin GroupUMax GroupUMin KHR.GroupIMul", &[one(INTEGERS)]),
    Family {
        check: Some(check::broadcast),
        ..scoped("GroupBroadcast", &[one(ANY_SPIRV), one(INTEGERS)], same(ANY_SPIRV))
    },
    clustered(
        "GroupNonUniformFAdd GroupNonUniformFMax GroupNonUniformFMin GroupNonUniformFMul",
        &[one(FLOATS), optional(AN_INTEGER)],
    ),
    clustered(
        "GroupNonUniformIAdd GroupNonUniformIMul GroupNonUniformSMax GroupNonUniformSMin \
         GroupNonUniformUMax GroupNonUniformUMin GroupNonUniformBitwiseAnd \
         GroupNonUniformBitwiseOr GroupNonUniformBitwiseXor",
        &[one(INTEGERS), optional(AN_INTEGER)],
    ),
    clustered(
        "GroupNonUniformLogicalAnd GroupNonUniformLogicalOr GroupNonUniformLogicalXor",
        &[one(BOOLS), optional(AN_INTEGER)],
    ),
    Family {
        check: Some(check::subgroup_scope),
        ..scoped("GroupNonUniformAll GroupNonUniformAny", &[one(A_BOOL)], same(A_BOOL))
    },
    Family {
        syntax: SCOPED_BOTH,
        check: Some(check::subgroup_scope),
        ..scoped("GroupNonUniformAllEqual", &[one(NUMBERS_OR_BOOLS)], one(A_BOOL))
    },
    Family {
        syntax: SCOPED_RESULT,
        ..scoped("GroupNonUniformBallot", &[tied(A_BOOL, Tie::Bool)], one(FOUR_UNSIGNED))
    },
    Family {
        syntax: &[
            Space,
            Angled(0),
            Space,
            Angled(1),
            Space,
            Operands,
            Dictionary,
            Colon,
            TypeOf(0),
            Arrow,
            ResultTypes,
        ],
        attributes: &[EXECUTION, OPERATION],
        check: Some(check::subgroup_scope),
        ..scoped("GroupNonUniformBallotBitCount", &[one(FOUR_UNSIGNED_32)], one(AN_UNSIGNED))
    },
    Family {
        syntax: SCOPED_BOTH,
        ..scoped(
            "GroupNonUniformBallotFindLSB GroupNonUniformBallotFindMSB",
            &[one(FOUR_UNSIGNED)],
            one(AN_UNSIGNED),
        )
    },
    Family {
        check: Some(check::non_uniform_broadcast),
        ..scoped("GroupNonUniformBroadcast", &[one(ANY_SPIRV), one(AN_INTEGER)], same(ANY_SPIRV))
    },
    Family {
        syntax: &[Space, Angled(0), Dictionary, Colon, ResultTypes],
        ..scoped("GroupNonUniformElect", &[], one(A_BOOL))
    },
    Family {
        syntax: &[
            Space,
            Angled(0),
            Space,
            Operand(0),
            Space,
            Operand(1),
            Dictionary,
            Colon,
            TypesFrom(0),
        ],
        check: Some(check::subgroup_scope),
        ..scoped(
            "GroupNonUniformQuadSwap",
            &[one(NUMBERS_OR_BOOLS), one(AN_UNSIGNED)],
            same(NUMBERS_OR_BOOLS),
        )
    },
    Family {
        syntax: &[
            Space,
            Angled(0),
            Space,
            Operand(0),
            Comma,
            Operand(1),
            Optional(&[Text(", cluster_size("), Operand(2), Text(")")]),
            Dictionary,
            Colon,
            TypesFrom(0),
            Arrow,
            ResultTypes,
        ],
        check: Some(check::rotate),
        ..scoped(
            "GroupNonUniformRotateKHR",
            &[one(NUMBERS_OR_BOOLS), one(AN_UNSIGNED), optional(AN_UNSIGNED)],
            same(NUMBERS_OR_BOOLS),
        )
    },
    scoped(
        "GroupNonUniformShuffle GroupNonUniformShuffleDown GroupNonUniformShuffleUp \
         GroupNonUniformShuffleXor",
        &[one(NUMBERS_OR_BOOLS.or_bf16()), one(AN_UNSIGNED)],
        same(ANY_SPIRV),
    ),
    Family {
        names: "KHR.SubgroupBallot",
        syntax: &[Space, Operands, Dictionary, Colon, ResultTypes],
        operands: &[tied(A_BOOL, Tie::Bool)],
        result: Some(one(FOUR_INTEGERS_32)),
        ..BARE
    },
    Family { names: "EmitVertex EndPrimitive", ..BARE },
    Family {
        names: "EXT.EmitMeshTasks",
        role: Role::Exit,
        syntax: ALL_TYPES,
        operands: &[
            one(AN_UNSIGNED_32),
            one(AN_UNSIGNED_32),
            one(AN_UNSIGNED_32),
            optional(A_POINTER),
        ],
        check: Some(memory::task_payload),
        ..BARE
    },
    Family {
        names: "EXT.SetMeshOutputs",
        syntax: ALL_TYPES,
        operands: &[one(AN_UNSIGNED_32); 2],
        ..BARE
    },
];
