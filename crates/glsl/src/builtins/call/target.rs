//! What SPIR-V and Vulkan demand of a call, though glslang does not.

use super::{Call, Checked, expect};
use crate::builtins::BuiltinFunction::*;
use crate::builtins::{Family, scope};
use crate::check::Checker;
use crate::language::Stages;
use crate::tree::NodeId;
use crate::types::{Scalar, Size, Storage, Type};

/// `gl_ComponentTypeSignedInt8PackedNV` and its unsigned twin.
const PACKED: [i64; 2] = [1_000_491_000, 1_000_491_001];

// The parameters of a cooperative matrix.
const SCOPE: usize = 0;
const ROWS: usize = 1;
const COLUMNS: usize = 2;
const USE: usize = 3;

impl Checker<'_> {
    pub(super) fn check_call_for_target(&mut self, call: Call<'_>) {
        let checked = match call.function {
            coopMatMulAdd | coopMatMulAddNV => (1..3).try_for_each(|index| {
                let shares = self.may_be_equal(call, (0, SCOPE), (index, SCOPE));
                expect(shares, index, "must have the scope of the first")
            }),
            coopMatTransposeNV => self.check_transposition(call),
            coopMatReduceNV => self.check_reduction(call),
            coopVecMatMulNV => self.check_vector_product(call, 6),
            coopVecMatMulAddNV => self.check_vector_product(call, 9),
            setTensorLayoutBlockSizeNV
            | setTensorLayoutDimensionNV
            | setTensorLayoutStrideNV
            | setTensorViewDimensionsNV
            | setTensorViewStrideNV => self.check_dimensions(call, 1),
            sliceTensorLayoutNV => self.check_dimensions(call, 2),
            function if matches!(function.family(), Family::Atomic | Family::Barrier) => {
                self.check_scopes(call)
            }
            _ => Ok(()),
        };
        if let Err((index, fault)) = checked {
            self.refuse_argument(call, index, &fault);
        }
    }

    /// The scopes are the first constants of an atomic function or a barrier.
    fn check_scopes(&self, call: Call<'_>) -> Checked {
        let mut parameters = self[call.overload].parameters.iter();
        let Some(first) = parameters.position(|it| it.qualifiers.storage == Storage::ReadOnly)
        else {
            return Ok(());
        };
        let is_control =
            matches!(call.function, controlBarrier | controlBarrierArrive | controlBarrierWait);
        for index in first..=first + usize::from(is_control) {
            let Some(scope) = self.tree.integer(call.arguments[index]) else { continue };
            let least = if self.dialect.is_vulkan() { scope::DEVICE } else { scope::CROSS_DEVICE };
            let is_scope = (least..=scope::SHADER_CALL).contains(&scope);
            expect(is_scope, index, format_args!("must be a `gl_Scope` constant, but is {scope}"))?;
            if !self.dialect.is_vulkan() {
                continue;
            }
            let executes = !is_control
                || index != first
                || matches!(scope, scope::WORKGROUP | scope::SUBGROUP);
            expect(executes, index, "must be `gl_ScopeWorkgroup` or `gl_ScopeSubgroup`")?;
            let stages = match scope {
                scope::WORKGROUP => Stages::WORKGROUP | Stages::TESS_CONTROL,
                scope::SHADER_CALL => Stages::RAY_TRACING,
                _ => Stages::all(),
            };
            let stage = self.stage();
            let fault = format_args!("is a scope that a {} shader does not have", stage.name());
            expect(stage.is_in(stages), index, fault)?;
        }
        Ok(())
    }

    /// A parameter of the matrix that is argument `index`, unless it is specialized.
    fn known_parameter(&self, call: Call<'_>, (index, parameter): (usize, usize)) -> Option<u32> {
        self.matrix_parameters(call.arguments[index]).get(parameter)?.fixed()
    }

    fn may_be_equal(&self, call: Call<'_>, one: (usize, usize), other: (usize, usize)) -> bool {
        let values = self.known_parameter(call, one).zip(self.known_parameter(call, other));
        values.is_none_or(|(one, other)| one == other)
    }

    fn check_use(&self, call: Call<'_>, index: usize, wanted: u32, name: &str) -> Checked {
        let fits = self.known_parameter(call, (index, USE)).is_none_or(|it| it == wanted);
        expect(fits, index, format_args!("must have the use `gl_MatrixUse{name}`"))
    }

    fn check_transposition(&self, call: Call<'_>) -> Checked {
        let is_swapped = [(SCOPE, SCOPE), (ROWS, COLUMNS), (COLUMNS, ROWS)]
            .into_iter()
            .all(|(result, source)| self.may_be_equal(call, (0, result), (1, source)));
        expect(is_swapped, 0, "must be like the second, with rows and columns swapped")?;
        self.check_use(call, 0, 1, "B")
    }

    fn check_reduction(&self, call: Call<'_>) -> Checked {
        (0..2).try_for_each(|index| self.check_use(call, index, 2, "Accumulator"))?;
        let is_alike = self.scalar_of(call.arguments[0]) == self.scalar_of(call.arguments[1])
            && self.may_be_equal(call, (0, SCOPE), (1, SCOPE));
        expect(is_alike, 0, "must have the component type and the scope of the second")?;
        let (kept, name) = match self.tree.integer(call.arguments[2]) {
            Some(1) => (ROWS, "rows"),
            Some(2) => (COLUMNS, "columns"),
            _ => return Ok(()),
        };
        let keeps = self.may_be_equal(call, (0, kept), (1, kept));
        expect(keeps, 0, format_args!("must have as many {name} as the second"))
    }

    /// `rows` is the index of the argument `M`, which `K` follows.
    fn check_vector_product(&self, call: Call<'_>, rows: usize) -> Checked {
        let is_wide = matches!(
            self.scalar_of(call.arguments[0]),
            Some(Scalar::Int | Scalar::Uint | Scalar::Float16 | Scalar::BFloat16 | Scalar::Float)
        );
        expect(is_wide, 0, "must be made of 32-bit integers, or of 16- or 32-bit floats")?;
        self.check_length(call, rows, call.arguments[0], "result")?;
        match self.tree.integer(call.arguments[2]) {
            Some(interpretation) if !PACKED.contains(&interpretation) => {
                self.check_length(call, rows + 1, call.arguments[1], "input")
            }
            _ => Ok(()),
        }
    }

    fn check_length(&self, call: Call<'_>, index: usize, vector: NodeId, role: &str) -> Checked {
        match (self.tree.types[self[vector].ty], self.tree.integer(call.arguments[index])) {
            (Type::CooperativeVector(_, Size::Fixed(count)), Some(given)) => expect(
                given == count.into(),
                index,
                format_args!("must be {count}, the length of the {role}, but is {given}"),
            ),
            _ => Ok(()),
        }
    }

    /// A tensor layout or view takes `each` arguments for each of its dimensions.
    fn check_dimensions(&self, call: Call<'_>, each: usize) -> Checked {
        let types = &self.tree.types;
        let (Type::TensorLayout(parameters) | Type::TensorView(parameters)) =
            types[self[call.arguments[0]].ty]
        else {
            return Ok(());
        };
        let Some(dimensions) = types[parameters][0].fixed() else { return Ok(()) };
        let (wanted, found) = (dimensions as usize * each, call.arguments.len() - 1);
        let fault = format_args!("needs {wanted} values for its dimensions, found {found}");
        expect(wanted == found, 0, fault)
    }
}
