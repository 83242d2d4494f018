//! The rules for cooperative matrices and vectors.

use super::{Call, Checked, expect};
use crate::builtins::BuiltinFunction::*;
use crate::check::Checker;
use crate::language::Extension::NV_cooperative_matrix_decode_vector;
use crate::syntax::Generic;
use crate::tree::{FunctionId, NodeId, NodeKind};
use crate::types::{Flags, Scalar, Size, Storage, Type, TypeId};

impl Checker<'_> {
    pub(super) fn check_cooperative_call(&mut self, call: Call<'_>) {
        let checked = self.check_memory_arguments(call).and_then(|()| match call.function {
            coopMatMulAdd | coopMatMulAddNV => self.check_product(call),
            coopMatLoadTensorNV => self.check_decoders(call),
            coopMatReduceNV | coopMatPerElementNV => self.check_element_function(call),
            coopVecOuterProductAccumulateNV => expect(
                self.scalar_of(call.arguments[0]) == self.scalar_of(call.arguments[1]),
                1,
                "must have the same component type as the first",
            ),
            sliceTensorLayoutNV => expect(
                call.arguments.len() % 2 == 1,
                call.arguments.len() - 1,
                "is an offset, and a span must follow it",
            ),
            tensorReadARM | tensorWriteARM => self.check_tensor_access(call),
            tensorSizeARM => self.check_tensor_size(call),
            _ => Ok(()),
        });
        if let Err((index, fault)) = checked {
            self.refuse_argument(call, index, &fault);
        }
    }

    pub(super) fn scalar_of(&self, node: NodeId) -> Option<Scalar> {
        self.tree.types.scalar(self.tree.types.innermost(self[node].ty))
    }

    /// The parameters after the component type of a cooperative matrix.
    pub(super) fn matrix_parameters(&self, node: NodeId) -> &[Size] {
        match self.tree.types[self[node].ty] {
            Type::CooperativeMatrix(_, parameters) | Type::CooperativeMatrixNv(_, parameters) => {
                &self.tree.types[parameters]
            }
            _ => &[],
        }
    }

    fn check_memory_arguments(&self, call: Call<'_>) -> Checked {
        let mut pairs = call.arguments.iter().zip(&self[call.overload].parameters).enumerate();
        pairs.try_for_each(|(index, (&argument, parameter))| {
            let is_memory = parameter.qualifiers.has(Flags::SPIRV_BY_REFERENCE);
            expect(
                !is_memory || self.is_shared_memory(argument),
                index,
                "must lie in a buffer or in shared memory",
            )
        })
    }

    fn check_product(&self, call: Call<'_>) -> Checked {
        let parameters = [0, 1, 2].map(|index| self.matrix_parameters(call.arguments[index]));
        for (index, name) in ["A", "B", "Accumulator"].into_iter().enumerate() {
            let differs = matches!(parameters[index], &[_, _, _, Size::Fixed(usage)] if usage as usize != index);
            expect(!differs, index, format_args!("must have the use `gl_MatrixUse{name}`"))?;
        }
        let [&[_, m, k, ..], &[_, b_rows, n, ..], &[_, c_rows, c_columns, ..]] = parameters else {
            return Ok(());
        };
        let same = |left: Size, right: Size| match (left, right) {
            (Size::Specialized { .. }, Size::Specialized { .. }) => left == right,
            _ => self.tree.types.length(left) == self.tree.types.length(right),
        };
        expect(same(k, b_rows), 1, "must have as many rows as the first has columns")?;
        expect(same(m, c_rows) && same(n, c_columns), 2, "must have the size of the product")
    }

    /// The function that argument `index` names, whose parameters must all be `const in`.
    fn callback(
        &self,
        call: Call<'_>,
        index: usize,
    ) -> Result<Option<FunctionId>, (usize, String)> {
        let NodeKind::Function(function) = self[call.arguments[index]].kind else {
            return Ok(None);
        };
        let are_constant =
            self[function].parameters.iter().all(|it| it.qualifiers.storage == Storage::ReadOnly);
        expect(are_constant, index, "must be a function whose parameters are all `const in`")?;
        Ok(Some(function))
    }

    fn check_decoders(&mut self, call: Call<'_>) -> Checked {
        let component = self.scalar_of(call.arguments[0]);
        let mut is_first = true;
        for index in 4..call.arguments.len() {
            let Some(function) = self.callback(call, index)? else { continue };
            let (types, result) = (&self.tree.types, self[function].result);
            let is_coordinates = |ty| matches!(types[ty], Type::Array(TypeId::UINT, _));
            let suits = matches!(&self[function].parameters[..], [block, outer, inner]
                if matches!(types[block.ty], Type::Reference(_)) && is_coordinates(outer.ty) && is_coordinates(inner.ty));
            expect(
                suits,
                index,
                "must be a function of a buffer reference and two arrays of `uint`",
            )?;
            expect(
                types.scalar(result) == component,
                index,
                "must return the matrix's component type",
            )?;
            if std::mem::take(&mut is_first) {
                expect(result.is_scalar(), index, "must return a scalar")?;
            } else {
                expect(
                    matches!(types.components(result), 2 | 4 | 8),
                    index,
                    "must return a vector of 2, 4 or 8 components",
                )?;
                self.require_extension(
                    call.position,
                    &[NV_cooperative_matrix_decode_vector],
                    "a function that decodes vectors",
                );
            }
        }
        Ok(())
    }

    fn check_element_function(&self, call: Call<'_>) -> Checked {
        let reduces = call.function == coopMatReduceNV;
        let index = if reduces { 3 } else { 2 };
        let Some(function) = self.callback(call, index)? else { return Ok(()) };
        let element = |node: NodeId| match self.tree.types[self[node].ty] {
            Type::CooperativeMatrix(..) => {
                self.scalar_of(node).map_or(TypeId::VOID, TypeId::scalar)
            }
            _ => self[node].ty,
        };
        let [result, matrix] = [call.arguments[0], call.arguments[1]];
        let mut wanted = vec![element(matrix); 2];
        if !reduces {
            expect(self[result].ty == self[matrix].ty, 1, "must have the type of the result")?;
            wanted = [TypeId::UINT, TypeId::UINT, element(matrix)].into();
            wanted.extend(call.arguments[3..].iter().map(|&argument| element(argument)));
        }
        let suits = self[function].parameters.iter().map(|it| it.ty).eq(wanted.iter().copied())
            && self[function].result == element(result);
        let wanted: Vec<_> = wanted.into_iter().map(|ty| self.tree.spell(ty)).collect();
        expect(
            suits,
            index,
            format_args!(
                "must be a function `{} ({})`",
                self.tree.spell(element(result)),
                wanted.join(", ")
            ),
        )
    }

    /// The type of a new tensor layout or view, whose parameters are the arguments.
    pub(super) fn addressing_result(&mut self, call: Call<'_>) -> Option<TypeId> {
        let generic = match call.function {
            createTensorLayoutNV => Generic::TensorLayout,
            createTensorViewNV => Generic::TensorView,
            _ => return None,
        };
        let sizes: Vec<_> = call.arguments.iter().map(|&it| self.type_parameter(it)).collect();
        let ty = self.try_generic_type(generic, None, &sizes)?;
        self.check_for_target(|checker| checker.check_parameters_for_target(call.position, ty));
        Some(self.tree.types.intern(ty))
    }
}
