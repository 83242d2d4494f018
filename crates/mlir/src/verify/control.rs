//! Branches, and the block structure of selections and loops.

use super::Subject;
use crate::dialect::Role;
use crate::findings::{Checked, fail, require};
use crate::ir::{Attribute, BlockId, Ir, OperationId, key};
use crate::print::show_type;

/// Each successor gets the arguments that it takes, and is not its region's first block.
pub fn edges(ir: &Ir, branch: OperationId) -> Checked {
    for (index, edge) in ir.successors(branch).iter().enumerate() {
        let target = &ir[edge.block];
        if target.operations.is_empty() {
            // An undefined or empty block has its own error.
            continue;
        }
        require!(
            ir[target.region].blocks.first() != Some(&edge.block),
            BLOCK,
            "nothing can branch to the first block of a region"
        );
        let (given, needed) = (edge.arguments.len(), target.arguments.len());
        require!(
            given == needed,
            BLOCK,
            "successor #{index} takes {needed} arguments, found {given}"
        );
        for (found, expected) in ir.types_of(&edge.arguments).zip(ir.types_of(&target.arguments)) {
            require!(
                found == expected,
                BLOCK,
                "successor #{index} takes `{}`, found `{}`",
                show_type(ir, expected),
                show_type(ir, found)
            );
        }
    }
    Ok(())
}

pub fn branch_weights(subject: &Subject) -> Checked {
    let Some(weights) = subject.attribute(key::BRANCH_WEIGHTS) else { return Ok(()) };
    let weights = subject.ir.items(weights);
    require!(weights.len() == 2, BLOCK, "expected 2 branch weights, found {}", weights.len());
    require!(
        weights.iter().any(|&it| subject.ir.word(it) != Some(0)),
        BLOCK,
        "both branch weights are 0"
    );
    Ok(())
}

pub fn switch(subject: &Subject) -> Checked {
    let ir = subject.ir;
    let cases = ir.successors(subject.operation).len().saturating_sub(1);
    let literals = match subject.attribute(key::LITERALS).map(|it| &ir[it]) {
        None => Some(0),
        Some(&Attribute::Dense { ty, .. }) if ir.component(ty) == subject.operand(0) => {
            ir.vector_length(ty)
        }
        Some(_) => None,
    };
    require!(
        literals == Some(cases as u32),
        ATTRIBUTE,
        "`literals` must be a vector of the selector's type, with one value for each of the {cases} cases"
    );
    Ok(())
}

pub fn unreachable(subject: &Subject) -> Checked {
    require!(
        !subject.around.is_in_entry_block,
        BLOCK,
        "the first block of a region is always reached"
    );
    Ok(())
}

pub fn merge(subject: &Subject) -> Checked {
    let is_placed = matches!(subject.parent_role(), Some(Role::Selection | Role::Loop));
    require!(
        is_placed,
        PLACEMENT,
        "it belongs directly in a `spirv.mlir.selection` or a `spirv.mlir.loop`"
    );
    Ok(())
}

pub fn yield_(subject: &Subject) -> Checked {
    let is_placed = subject.parent_role() == Some(Role::SpecOperation);
    require!(is_placed, PLACEMENT, "it belongs directly in a `spirv.SpecConstantOperation`");
    Ok(())
}

/// The blocks before the merge block, unless the region is empty.
fn blocks_before_merge<'a>(subject: &Subject<'a>) -> Checked<Option<&'a [BlockId]>> {
    let ir = subject.ir;
    let Some((&last, others)) = ir.blocks_of(subject.operation).split_last() else {
        return Ok(None);
    };
    let is_merge = |&operation: &OperationId| ir[operation].role() == Role::Merge;
    require!(
        matches!(&ir[last].operations[..], [only] if is_merge(only)),
        STRUCTURE,
        "the last block must hold only a `spirv.mlir.merge`"
    );
    require!(
        !others.iter().any(|&block| ir[block].operations.last().is_some_and(is_merge)),
        STRUCTURE,
        "only the last block can hold a `spirv.mlir.merge`"
    );
    Ok(Some(others))
}

pub fn selection(subject: &Subject) -> Checked {
    let blocks = blocks_before_merge(subject)?;
    require!(blocks != Some(&[]), STRUCTURE, "a header block must come before the merge block");
    Ok(())
}

pub fn loop_(subject: &Subject) -> Checked {
    let ir = subject.ir;
    let Some(blocks) = blocks_before_merge(subject)? else { return Ok(()) };
    let &[entry, header, ref body @ .., continue_block] = blocks else {
        fail!(
            STRUCTURE,
            "an entry, a header and a continue block must come before the merge block"
        );
    };
    let goes_to_header = |&block: &BlockId| ir.edges(block).iter().any(|edge| edge.block == header);
    require!(
        matches!(ir[entry].operations[..], [only] if ir[only].role() == Role::Branch)
            && goes_to_header(&entry),
        STRUCTURE,
        "the first block must hold only a `spirv.Branch` to the second, which is the header"
    );
    require!(
        goes_to_header(&continue_block),
        STRUCTURE,
        "the second to last block is the continue block, and must branch to the header"
    );
    require!(
        !body.iter().any(goes_to_header),
        STRUCTURE,
        "no block of the body can branch to the header, only the continue block"
    );
    Ok(())
}
