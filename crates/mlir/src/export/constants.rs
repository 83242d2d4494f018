//! Constants. Equal ones are declared once.

use spirula_grammar::Op;
use spirula_spirv::Id;
use spirula_spirv::builder::OperandList;

use super::Exporter;
use crate::findings::{Checked, fail, require};
use crate::ir::{Attribute, AttributeId, Ir, Sign, Type, TypeId, element_count, sign_extend};
use crate::limits;
use crate::print::{show_attribute, show_type};
use crate::verify::constant::spells;

/// The most operands that an instruction with a type and a result has room for.
const MOST_PARTS: usize = u16::MAX as usize - 3;

/// The words of a number. A narrow signed integer fills its word with its sign.
pub fn literal(ir: &Ir, ty: TypeId, bits: u64) -> OperandList {
    let width = ir.width(ty).unwrap_or(32);
    let bits =
        if ir.sign(ty) == Some(Sign::Signed) { sign_extend(bits, width) as u64 } else { bits };
    let mut words = OperandList::default();
    words.literal(bits as u32);
    if width > 32 {
        words.literal((bits >> 32) as u32);
    }
    words
}

impl Exporter<'_> {
    /// An unsigned 32-bit constant.
    pub fn number(&mut self, number: u32) -> Id {
        let ty = self.builder.intern_type(Op::TypeInt, (32, 0));
        self.builder.intern_constant(Op::Constant, ty, number)
    }

    pub fn constant(&mut self, value: AttributeId, ty: TypeId) -> Checked<Id> {
        if let Some(&id) = self.constants.get(&(value, ty)) {
            return Ok(id);
        }
        let ir = self.ir;
        let id = self.nested(|exporter| match (&ir[value], &ir[ty]) {
            (&Attribute::Scalar { bits, .. }, _) => exporter.scalar(ty, bits),
            (Attribute::Dense { ty: shaped, values }, _) => {
                let shape = ir.static_shape(*shaped).unwrap_or_default();
                require!(
                    element_count(&shape) <= limits::DENSE_ELEMENTS,
                    LIMIT,
                    "a constant can have {} scalars at most",
                    limits::DENSE_ELEMENTS
                );
                match ir[ty] {
                    Type::Shaped { element, .. } => {
                        exporter.tensor_constant(element, &shape, values)
                    }
                    _ => exporter.dense(ty, values),
                }
            }
            (Attribute::Array(items), &Type::Array { element, .. }) => {
                let parts = items
                    .iter()
                    .map(|&item| exporter.constant(item, element))
                    .collect::<Checked<Vec<_>>>()?;
                exporter.composite(ty, &parts)
            }
            _ => fail!(
                CONSTANT,
                "`{}` is no value of `{}`",
                show_attribute(ir, value),
                show_type(ir, ty)
            ),
        })?;
        self.constants.insert((value, ty), id);
        Ok(id)
    }

    fn scalar(&mut self, ty: TypeId, bits: u64) -> Checked<Id> {
        let type_id = self.ty(ty)?;
        Ok(match (self.ir.width(ty), bits) {
            (Some(1), 0) => self.builder.intern_constant(Op::ConstantFalse, type_id, ()),
            (Some(1), _) => self.builder.intern_constant(Op::ConstantTrue, type_id, ()),
            _ => self.builder.intern_constant(Op::Constant, type_id, literal(self.ir, ty, bits)),
        })
    }

    fn composite(&mut self, ty: TypeId, parts: &[Id]) -> Checked<Id> {
        let type_id = self.ty(ty)?;
        Ok(self.builder.intern_constant(Op::ConstantComposite, type_id, parts))
    }

    /// A vector, a cooperative matrix or nested arrays, from all its scalars or from one for all.
    fn dense(&mut self, ty: TypeId, values: &[u64]) -> Checked<Id> {
        let Some(part) = self.ir.part_type(ty, 0) else { return self.scalar(ty, values[0]) };
        let count = self.ir.part_count(ty).unwrap_or(1) as usize;
        let parts = self.parts(count, values, |exporter, values| exporter.dense(part, values))?;
        self.composite(ty, &parts)
    }

    /// A tensor is made of tensors of a lower rank, which have no types in the arena.
    fn tensor_constant(&mut self, element: TypeId, shape: &[u64], values: &[u64]) -> Checked<Id> {
        let Some((&count, inner)) = shape.split_first() else {
            return self.scalar(element, values[0]);
        };
        let parts = self.parts(count as usize, values, |exporter, values| {
            exporter.tensor_constant(element, inner, values)
        })?;
        let ty = self.tensor(element, Some(shape))?;
        Ok(self.builder.intern_constant(Op::ConstantComposite, ty, &parts[..]))
    }

    fn parts(
        &mut self,
        count: usize,
        values: &[u64],
        mut part: impl FnMut(&mut Self, &[u64]) -> Checked<Id>,
    ) -> Checked<Vec<Id>> {
        require!(count <= MOST_PARTS, LIMIT, "a composite can have {MOST_PARTS} parts at most");
        self.nested(|exporter| match values.len() {
            0 => fail!(CONSTANT, "a constant cannot be empty"),
            1 => Ok(vec![part(exporter, values)?; count]),
            length => {
                values.chunks(length.div_ceil(count)).map(|values| part(exporter, values)).collect()
            }
        })
    }

    /// Copies of `value`, through as many levels of `ty` as it takes.
    pub fn replicated(&mut self, value: AttributeId, ty: TypeId) -> Checked<Id> {
        let ir = self.ir;
        let Some(part) = ir.part_type(ty, 0) else {
            fail!(CONSTANT, "`{}` has no parts", show_type(ir, ty))
        };
        let mut id = match spells(ir, value, part) {
            true => self.constant(value, part)?,
            false => self.nested(|exporter| exporter.replicated(value, part))?,
        };
        if let Type::Shaped { shape: Some(shape), .. } = &ir[ty] {
            let most = limits::NESTING;
            require!(shape.len() <= most, LIMIT, "a constant is nested more than {most} deep");
            for first in (1..shape.len()).rev() {
                let row = self.tensor(part, Some(&shape[first..]))?;
                id = self.builder.intern_constant(Op::ConstantCompositeReplicateEXT, row, id);
            }
        }
        let ty = self.ty(ty)?;
        Ok(self.builder.intern_constant(Op::ConstantCompositeReplicateEXT, ty, id))
    }
}
