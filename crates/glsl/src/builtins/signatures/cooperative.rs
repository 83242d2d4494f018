//! Cooperative matrices and vectors, and tensors.

use super::Table;
use crate::builtins::BuiltinFunction::{self, *};
use crate::language::Extension::{self, *};
use crate::language::{Gate, Stages};

const fn gate(extensions: &'static [Extension]) -> Gate {
    Gate::CLOSED.or_desktop(450, extensions)
}

const MATRIX: Gate = gate(&[KHR_cooperative_matrix]);
const MATRIX_NV: Gate =
    gate(&[NV_cooperative_matrix, NV_integer_cooperative_matrix]).in_stages(Stages::COMPUTE);
const MATRIX2: Gate = gate(&[NV_cooperative_matrix2]);
const VECTOR: Gate = gate(&[NV_cooperative_vector]);
const TENSOR: Gate = gate(&[ARM_tensors]);
const CONVERSION: Gate = gate(&[QCOM_cooperative_matrix_conversion]);

pub(super) fn declare(table: &mut Table, function: BuiltinFunction) {
    let (gate, texts) = forms(function);
    for &text in texts {
        // `offset` is an integer of either width.
        table.add(gate, text.replace("offset", "uint"));
        if text.contains("offset") {
            table.add(self::gate(&[EXT_shader_64bit_indexing]), text.replace("offset", "offset64"));
        }
    }
}

fn forms(function: BuiltinFunction) -> (Gate, &'static [&'static str]) {
    match function {
        coopMatLoad => (MATRIX, &["void (out coopmat, ref buffer, offset, uint, const int)"]),
        coopMatStore => (MATRIX, &["void (coopmat, ref buffer, offset, uint, const int)"]),
        coopMatMulAdd => (MATRIX, &["#2 (coopmat, coopmat, coopmat, known int?)"]),
        coopMatLoadNV => (MATRIX_NV, &["void (out coopmatNV, ref buffer, uint, uint, bool)"]),
        coopMatStoreNV => (MATRIX_NV, &["void (coopmatNV, ref buffer, uint, uint, bool)"]),
        coopMatMulAddNV => (MATRIX_NV, &["#2 (coopmatNV, coopmatNV, coopmatNV)"]),

        coopMatLoadTensorNV => (
            MATRIX2,
            &[
                "void (inout coopmat, ref array, offset, tensorLayout, function?, function?)",
                "void (inout coopmat, ref array, offset, tensorLayout, tensorView, function?, function?)",
            ],
        ),
        coopMatStoreTensorNV => {
            (MATRIX2, &["void (coopmat, ref array, offset, tensorLayout, tensorView?)"])
        }
        coopMatReduceNV => (MATRIX2, &["void (out coopmat, coopmat, known int, function)"]),
        coopMatPerElementNV => (MATRIX2, &["void (out coopmat, coopmat, function, ...)"]),
        coopMatTransposeNV => (MATRIX2, &["void (out coopmat, coopmat)"]),
        createTensorLayoutNV => (MATRIX2, &["tensorLayout (const uint, const uint?)"]),
        createTensorViewNV => (
            MATRIX2,
            &[
                "tensorView (const uint, const bool?, const uint?, const uint?, const uint?, const uint?, const uint?)",
            ],
        ),
        setTensorLayoutBlockSizeNV | setTensorLayoutDimensionNV | setTensorLayoutStrideNV => {
            (MATRIX2, &["#0 (tensorLayout, uint, uint?, uint?, uint?, uint?)"])
        }
        setTensorLayoutClampValueNV => (MATRIX2, &["#0 (tensorLayout, uint)"]),
        sliceTensorLayoutNV => (
            MATRIX2,
            &[
                "#0 (tensorLayout, uint, uint, uint?, uint?, uint?, uint?, uint?, uint?, uint?, uint?)",
            ],
        ),
        setTensorViewDimensionsNV | setTensorViewStrideNV => {
            (MATRIX2, &["#0 (tensorView, uint, uint?, uint?, uint?, uint?)"])
        }
        setTensorViewClipNV => (MATRIX2, &["#0 (tensorView, uint, uint, uint, uint)"]),

        coopVecLoadNV => (VECTOR, &["void (out coopvec, ref buffer, offset)"]),
        coopVecStoreNV => (VECTOR, &["void (coopvec, ref buffer, offset)"]),
        coopVecMatMulNV => (
            VECTOR,
            &[
                "void (out coopvec, coopvec, const int, ref buffer, offset, const int, const uint, const uint, const int, const bool, uint)",
            ],
        ),
        coopVecMatMulAddNV => (
            VECTOR,
            &[
                "void (out coopvec, coopvec, const int, ref buffer, offset, const int, ref buffer, offset, const int, const uint, const uint, const int, const bool, uint)",
            ],
        ),
        coopVecOuterProductAccumulateNV => {
            (VECTOR, &["void (coopvec, coopvec, ref buffer, offset, uint, const int, const int)"])
        }
        coopVecReduceSumAccumulateNV => (VECTOR, &["void (coopvec, ref buffer, offset)"]),

        tensorReadARM => (TENSOR, &["void (readonly tensor, array, out any, known uint?, ...)"]),
        tensorWriteARM => (TENSOR, &["void (writeonly tensor, array, any, known uint?, ...)"]),
        tensorSizeARM => (TENSOR, &["uint (readonly writeonly tensor, const uint)"]),

        bitcastQCOM => (CONVERSION, &["void (buffer, out buffer)"]),
        extractSubArrayQCOM => (CONVERSION, &["void (buffer, uint, out buffer)"]),
        vectorToCoopmatQCOM => (CONVERSION, &["void (buffer, out coopmat)"]),
        coopmatToVectorQCOM => (CONVERSION, &["void (coopmat, out buffer)"]),
        _ => (Gate::CLOSED, &[]),
    }
}
