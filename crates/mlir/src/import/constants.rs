//! The constants that MLIR can write as one attribute.

use spirula_grammar::Op;
use spirula_spirv::{Id, Inst};

use super::Importer;
use crate::findings::Checked;
use crate::ir::{Attribute, AttributeId, Ir, Type, TypeId, element_count};
use crate::limits;

impl Importer<'_> {
    /// The value and type of a constant that a `spirv.Constant` can stand for.
    pub fn constant(&mut self, id: Id) -> Checked<Option<(AttributeId, TypeId)>> {
        if let Some(&known) = self.constants.get(&id) {
            return Ok(known);
        }
        let inst = self.definition(id)?;
        let is_constant = matches!(
            inst.op(),
            Op::Constant
                | Op::ConstantTrue
                | Op::ConstantFalse
                | Op::ConstantNull
                | Op::ConstantComposite
        );
        if !is_constant {
            return Ok(None);
        }
        let ty = self.result_type(inst)?;
        let value = match inst.op() {
            Op::ConstantComposite => self.nested(|importer| importer.composite(inst, ty))?,
            Op::ConstantNull if self.is_dense(ty) => Some(self.ir.intern_dense(ty, vec![0])),
            _ => self.scalar(inst, ty),
        };
        let constant = value.map(|value| (value, ty));
        self.constants.insert(id, constant);
        Ok(constant)
    }

    /// The value of a scalar constant, or the default of a specialization constant.
    pub fn scalar(&mut self, inst: Inst, ty: TypeId) -> Option<AttributeId> {
        self.ir.width(ty)?;
        let bits = match inst.op() {
            Op::ConstantTrue | Op::SpecConstantTrue => 1,
            _ => u64::from(inst.arg::<u32>(0)) | u64::from(inst.arg::<u32>(1)) << 32,
        };
        Some(self.ir.intern_scalar(ty, bits))
    }

    fn is_dense(&self, ty: TypeId) -> bool {
        self.ir
            .static_shape(ty)
            .is_some_and(|shape| element_count(&shape) <= limits::DENSE_ELEMENTS)
            && self.ir.width(self.ir.component(ty)).is_some()
    }

    fn composite(&mut self, inst: Inst, ty: TypeId) -> Checked<Option<AttributeId>> {
        if !self.is_dense(ty) && !matches!(self.ir[ty], Type::Array { .. }) {
            return Ok(None);
        }
        let mut parts = Vec::new();
        for &part in inst.args() {
            let is_fit = |ir: &Ir, part: TypeId| match ir[ty] {
                Type::Array { element, .. } => part == element,
                _ => ir.component(part) == ir.component(ty),
            };
            let part = self.constant(Id(part))?.filter(|&(_, part)| is_fit(&self.ir, part));
            let Some((value, _)) = part else { return Ok(None) };
            parts.push(value);
        }
        let Some(shape) = self.ir.static_shape(ty) else {
            return Ok(Some(self.ir.intern(Attribute::Array(parts.into()))));
        };
        let mut values = Vec::new();
        for part in parts {
            match &self.ir[part] {
                Attribute::Scalar { bits, .. } => values.push(*bits),
                Attribute::Dense { values: row, .. }
                    if (values.len() as u64) < element_count(&shape) =>
                {
                    values.extend(row.iter().cycle().take(element_count(&shape[1..]) as usize));
                }
                _ => return Ok(None),
            }
        }
        let is_splat = matches!(self.ir[ty], Type::CooperativeMatrix { .. }) && values.len() == 1;
        Ok((is_splat || values.len() as u64 == element_count(&shape))
            .then(|| self.ir.intern_dense(ty, values)))
    }

    /// The value that an `OpConstantCompositeReplicateEXT` repeats, through all levels.
    pub fn replicated(&mut self, inst: Inst) -> Checked<Option<AttributeId>> {
        let part = self.definition(inst.id(0))?;
        if part.op() == Op::ConstantCompositeReplicateEXT {
            return self.nested(|importer| importer.replicated(part));
        }
        Ok(self.constant(inst.id(0))?.map(|(value, _)| value))
    }
}
