//! Cooperative matrices and vectors, and tensors.

use smallvec::SmallVec;
use spirula_glsl::builtins::BuiltinFunction::*;
use spirula_glsl::tree::{NodeId, Parameter};
use spirula_glsl::types::{Flags, Scalar, Type, TypeId};
use spirula_grammar::{
    Capability, CooperativeMatrixLayout, CooperativeMatrixOperands as Signedness,
    CooperativeMatrixReduce, Op, TensorAddressingOperands as Addressing, TensorOperands,
};
use spirula_spirv::Id;
use spirula_spirv::builder::{OperandList, Operands};

use super::{Call, Moved, NO_VALUE};
use crate::generator::Generator;
use crate::memory::Direction;
use crate::place::Place;

impl Generator<'_> {
    pub(super) fn cooperative_call(&mut self, call: Call<'_>) -> Option<Id> {
        match call.function {
            coopMatLoad => self.move_matrix(Op::CooperativeMatrixLoadKHR, Direction::Read, call),
            coopMatStore => self.move_matrix(Op::CooperativeMatrixStoreKHR, Direction::Write, call),
            coopMatLoadNV => self.move_matrix(Op::CooperativeMatrixLoadNV, Direction::Read, call),
            coopMatStoreNV => {
                self.move_matrix(Op::CooperativeMatrixStoreNV, Direction::Write, call)
            }
            coopMatLoadTensorNV | coopMatStoreTensorNV => self.move_matrix_as_tensor(call),
            coopMatMulAdd => self.multiply_matrices(call),
            coopMatMulAddNV => self.plain(Op::CooperativeMatrixMulAddNV, call),
            coopMatTransposeNV => self.store_in_argument(Op::CooperativeMatrixTransposeNV, call, 0),
            coopMatPerElementNV => {
                self.store_in_argument(Op::CooperativeMatrixPerElementOpNV, call, 0)
            }
            coopMatReduceNV => {
                let &[result, matrix, mask, combine] = call.arguments else { return None };
                let (target, mask) =
                    (self.place(result), CooperativeMatrixReduce(self.tree.integer(mask)? as u32));
                let operands = (self.value(matrix), mask, self.value(combine));
                Some(self.assign_result(&target, Op::CooperativeMatrixReduceNV, operands))
            }
            createTensorLayoutNV => Some(self.op(Op::CreateTensorLayoutNV, call.ty, ())),
            createTensorViewNV => Some(self.op(Op::CreateTensorViewNV, call.ty, ())),
            setTensorLayoutBlockSizeNV => self.plain(Op::TensorLayoutSetBlockSizeNV, call),
            setTensorLayoutDimensionNV => self.plain(Op::TensorLayoutSetDimensionNV, call),
            setTensorLayoutStrideNV => self.plain(Op::TensorLayoutSetStrideNV, call),
            setTensorLayoutClampValueNV => self.plain(Op::TensorLayoutSetClampValueNV, call),
            sliceTensorLayoutNV => self.plain(Op::TensorLayoutSliceNV, call),
            setTensorViewDimensionsNV => self.plain(Op::TensorViewSetDimensionNV, call),
            setTensorViewStrideNV => self.plain(Op::TensorViewSetStrideNV, call),
            setTensorViewClipNV => self.plain(Op::TensorViewSetClipNV, call),
            coopVecLoadNV | coopVecStoreNV => self.move_vector(call),
            coopVecMatMulNV => self.multiply_vector(Op::CooperativeVectorMatrixMulNV, call),
            coopVecMatMulAddNV => self.multiply_vector(Op::CooperativeVectorMatrixMulAddNV, call),
            coopVecOuterProductAccumulateNV | coopVecReduceSumAccumulateNV => self.accumulate(call),
            tensorReadARM | tensorWriteARM => self.access_tensor(call),
            tensorSizeARM => self.plain(Op::TensorQuerySizeARM, call),
            bitcastQCOM => self.store_in_argument(Op::BitCastArrayQCOM, call, 1),
            extractSubArrayQCOM => self.store_in_argument(Op::ExtractSubArrayQCOM, call, 2),
            vectorToCoopmatQCOM => {
                self.store_in_argument(Op::CompositeConstructCoopMatQCOM, call, 1)
            }
            coopmatToVectorQCOM => self.store_in_argument(Op::CompositeExtractCoopMatQCOM, call, 1),
            _ => None,
        }
    }

    /// Emits `op` on all arguments but the one at `output`, which takes the result.
    fn store_in_argument(&mut self, op: Op, call: Call<'_>, output: usize) -> Option<Id> {
        let before = self.values(&call.arguments[..output]);
        let target = self.place(call.arguments[output]);
        let after = self.values(&call.arguments[output + 1..]);
        Some(self.assign_result(&target, op, (&before[..], &after[..])))
    }

    fn assign_result(&mut self, target: &Place, op: Op, operands: impl Operands) -> Id {
        self.locate(self.position);
        let result = self.op(op, self.place_type(target), operands);
        self.store(target, result);
        NO_VALUE
    }

    /// Evaluates the arguments from `first` on, giving pointers for those that are memory.
    fn values_and_pointers(&mut self, call: Call<'_>, first: usize) -> SmallVec<[Id; 16]> {
        let pairs = call.arguments.iter().zip(&call.overload.parameters).skip(first);
        let evaluate = |(&argument, parameter): (&NodeId, &Parameter)| {
            if !parameter.qualifiers.has(Flags::SPIRV_BY_REFERENCE) {
                return self.value(argument);
            }
            let place = self.place(argument);
            self.pointer(&place)
        };
        pairs.map(evaluate).collect()
    }

    /// `array[index]`
    fn element(&mut self, array: NodeId, index: NodeId) -> Place {
        let mut place = self.place(array);
        let index = self.index_value(index);
        self.enter_element(&mut place, index);
        place
    }

    fn move_matrix(&mut self, op: Op, direction: Direction, call: Call<'_>) -> Option<Id> {
        let &[matrix, array, index, stride, layout] = call.arguments else { return None };
        let (matrix, start) = (self.moved(matrix, direction), self.element(array, index));
        let (pointer, mut shape) = (self.pointer(&start), [self.value(stride), self.value(layout)]);
        if let coopMatLoad | coopMatStore = call.function {
            shape.reverse();
        }
        if self.tree.integer(layout)
            >= Some(CooperativeMatrixLayout::RowBlockedInterleavedARM.0.into())
        {
            self.module.capability(Capability::CooperativeMatrixLayoutsARM);
        }
        let access = self.memory_operands(&start, direction);
        Some(match matrix {
            Moved::Into(target) => self.assign_result(&target, op, (pointer, shape, access)),
            Moved::From(value) => {
                self.op_or_effect(op, TypeId::VOID, (pointer, value, shape, access))
            }
        })
    }

    fn move_matrix_as_tensor(&mut self, call: Call<'_>) -> Option<Id> {
        let &[matrix, array, index, layout, ref options @ ..] = call.arguments else { return None };
        let direction =
            if call.function == coopMatLoadTensorNV { Direction::Read } else { Direction::Write };
        let (matrix, start) = (self.moved(matrix, direction), self.element(array, index));
        let (pointer, layout, ids) =
            (self.pointer(&start), self.value(layout), self.values(options));
        let has_view =
            options.first().is_some_and(|&first| self.types[self.tree[first].ty] != Type::Function);
        let kinds = [Addressing::TensorView, Addressing::DecodeFunc, Addressing::DecodeVectorFunc];
        let mut addressing = OperandList::default();
        addressing.enumerant(Addressing(
            kinds[usize::from(!has_view)..].iter().take(ids.len()).map(|kind| kind.0).sum(),
        ));
        let access = self.memory_access(&start, direction);
        Some(match matrix {
            Moved::Into(target) => {
                let operands = (pointer, self.load(&target), layout, access, addressing, &ids[..]);
                self.assign_result(&target, Op::CooperativeMatrixLoadTensorNV, operands)
            }
            Moved::From(value) => {
                let operands = (pointer, value, layout, access, addressing, &ids[..]);
                self.op_or_effect(Op::CooperativeMatrixStoreTensorNV, TypeId::VOID, operands)
            }
        })
    }

    /// `given`, and the bit of each node whose components are signed. Nothing stands for no bits.
    fn signedness(&self, given: u32, bits: &[(NodeId, Signedness)]) -> Option<Signedness> {
        let signed =
            bits.iter().filter(|&&(node, _)| self.scalar_of(node).is_some_and(Scalar::is_signed));
        Some(Signedness(signed.fold(given, |mask, (_, bit)| mask | bit.0)))
            .filter(|mask| mask.0 != 0)
    }

    fn multiply_matrices(&mut self, call: Call<'_>) -> Option<Id> {
        let (&[a, b, c], rest) = call.arguments.split_first_chunk()?;
        let given = rest.first().and_then(|&operands| self.tree.integer(operands)).unwrap_or(0);
        let bits = [
            (a, Signedness::MatrixASignedComponentsKHR),
            (b, Signedness::MatrixBSignedComponentsKHR),
            (
                c,
                Signedness::MatrixCSignedComponentsKHR
                    | Signedness::MatrixResultSignedComponentsKHR,
            ),
        ];
        let (matrices, signedness) =
            (self.values(&[a, b, c]), self.signedness(given as u32, &bits));
        Some(self.op(Op::CooperativeMatrixMulAddKHR, call.ty, (&matrices[..], signedness)))
    }

    fn move_vector(&mut self, call: Call<'_>) -> Option<Id> {
        let &[vector, array, offset] = call.arguments else { return None };
        let direction =
            if call.function == coopVecLoadNV { Direction::Read } else { Direction::Write };
        let (vector, array) = (self.moved(vector, direction), self.place(array));
        let (address, access) =
            ([self.pointer(&array), self.value(offset)], self.memory_operands(&array, direction));
        Some(match vector {
            Moved::Into(target) => {
                self.assign_result(&target, Op::CooperativeVectorLoadNV, (address, access))
            }
            Moved::From(value) => self.op_or_effect(
                Op::CooperativeVectorStoreNV,
                TypeId::VOID,
                (address, value, access),
            ),
        })
    }

    fn multiply_vector(&mut self, op: Op, call: Call<'_>) -> Option<Id> {
        let &[result, input] = call.arguments.first_chunk()?;
        let (target, operands) = (self.place(result), self.values_and_pointers(call, 1));
        let bits = [
            (input, Signedness::MatrixBSignedComponentsKHR),
            (result, Signedness::MatrixResultSignedComponentsKHR),
        ];
        Some(self.assign_result(&target, op, (&operands[..], self.signedness(0, &bits))))
    }

    fn accumulate(&mut self, call: Call<'_>) -> Option<Id> {
        match self.values_and_pointers(call, 0)[..] {
            [vector, array, offset] => self
                .module
                .emit(Op::CooperativeVectorReduceSumAccumulateNV, [array, offset, vector]),
            [a, b, array, offset, stride, layout, interpretation] => self.module.emit(
                Op::CooperativeVectorOuterProductAccumulateNV,
                [array, offset, a, b, layout, interpretation, stride],
            ),
            _ => return None,
        }
        Some(NO_VALUE)
    }

    fn access_tensor(&mut self, call: Call<'_>) -> Option<Id> {
        let (&[tensor, coordinates, data], rest) = call.arguments.split_first_chunk()?;
        let direction =
            if call.function == tensorReadARM { Direction::Read } else { Direction::Write };
        let (element, data) =
            ([self.value(tensor), self.value(coordinates)], self.moved(data, direction));
        let mut operands = OperandList::default();
        if let Some(mask @ 1..) = rest.first().and_then(|&mask| self.tree.integer(mask)) {
            operands.enumerant(TensorOperands(mask as u32));
            if mask as u32 & TensorOperands::OutOfBoundsValueARM.0 != 0 {
                operands.id(self.value(*rest.get(1)?));
            }
        }
        Some(match data {
            Moved::Into(target) => {
                self.assign_result(&target, Op::TensorReadARM, (element, operands))
            }
            Moved::From(value) => {
                self.op_or_effect(Op::TensorWriteARM, TypeId::VOID, (element, value, operands))
            }
        })
    }
}
