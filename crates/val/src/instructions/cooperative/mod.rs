//! Cooperative matrices and vectors, the tensor addressing that they use, and packed dot products.

mod addressing;
mod arrays;
mod dot;
mod matrix;
mod vector;

use spirula_grammar::Op;

use crate::check::{Check, Site, Type};

/// Checks an instruction if it is one of these families.
pub fn check(site: &Site) -> Check {
    match site.op {
        Op::CooperativeMatrixLoadKHR | Op::CooperativeMatrixStoreKHR => matrix::check_access(site),
        Op::CooperativeMatrixLoadNV | Op::CooperativeMatrixStoreNV => matrix::check_access(site),
        Op::CooperativeMatrixLengthKHR | Op::CooperativeMatrixLengthNV => {
            matrix::check_length(site)
        }
        Op::CooperativeMatrixMulAddKHR | Op::CooperativeMatrixMulAddNV => {
            matrix::check_product(site)
        }
        Op::CooperativeMatrixReduceNV => matrix::check_reduction(site),
        Op::CooperativeMatrixPerElementOpNV => matrix::check_per_element(site),
        Op::CooperativeMatrixLoadTensorNV | Op::CooperativeMatrixStoreTensorNV => {
            addressing::check_access(site)
        }
        Op::CooperativeVectorLoadNV | Op::CooperativeVectorStoreNV => vector::check_access(site),
        Op::CooperativeVectorMatrixMulNV | Op::CooperativeVectorMatrixMulAddNV => {
            vector::check_product(site)
        }
        Op::CooperativeVectorOuterProductAccumulateNV
        | Op::CooperativeVectorReduceSumAccumulateNV => vector::check_accumulation(site),
        Op::BitCastArrayQCOM => arrays::check_cast(site),
        Op::ExtractSubArrayQCOM => arrays::check_slice(site),
        Op::CompositeConstructCoopMatQCOM => {
            arrays::check_conversion(site.result()?, site.value(0)?)
        }
        Op::CompositeExtractCoopMatQCOM => arrays::check_conversion(site.value(0)?, site.result()?),
        Op::SDot | Op::UDot | Op::SUDot => dot::check_integer(site),
        Op::SDotAccSat | Op::UDotAccSat | Op::SUDotAccSat => dot::check_integer(site),
        Op::FDot2MixAcc32VALVE | Op::FDot2MixAcc16VALVE | Op::FDot4MixAcc32VALVE => {
            dot::check_mixed(site)
        }
        _ => addressing::check(site),
    }
}

// The parameters of a cooperative matrix type.
const SCOPE: usize = 1;
const ROWS: usize = 2;
const COLUMNS: usize = 3;
const USE: usize = 4;

/// The type of the function that an argument names. `None` if that function has an error of its own.
fn callback<'c>(site: &Site<'c>, index: usize) -> Check<Option<Type<'c>>> {
    let function = site.defined_by(index, Op::Function)?;
    Ok(site.cx.as_type(function.id(1))?.filter(|ty| ty.op() == Op::TypeFunction))
}
