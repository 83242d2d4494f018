//! The operators that write.

use spirula_glsl::builtins::BuiltinVariable;
use spirula_glsl::language::Stage;
use spirula_glsl::tree::{BinaryOperator, NodeId, NodeKind, UnaryOperator, Value};
use spirula_glsl::types::TypeId;
use spirula_grammar::Op;
use spirula_spirv::Id;

use crate::generator::{Generator, Typed};
use crate::place::{Access, Place};

impl Generator<'_> {
    pub(super) fn assign(
        &mut self,
        operator: Option<BinaryOperator>,
        target: NodeId,
        source: NodeId,
    ) -> Id {
        let mut place = self.place(target);
        let value = self.typed(source);
        self.locate(self.position);
        if let Some(operator) = operator {
            return self.update(&mut place, operator, value).1;
        }
        let stored = if self.inverts_y(target) { self.with_negated_y(value) } else { value.id };
        self.store(&place, stored);
        value.id
    }

    /// Assigns an array or a structure, without converting it between layouts if that can be spared.
    pub(super) fn assign_aggregate(&mut self, target: NodeId, source: NodeId) {
        let (target, source) = (self.place(target), self.access(source));
        if !matches!(&source, Access::Memory(source) if self.copy_directly(&target, source)) {
            let value = self.read(source);
            self.store(&target, value.id);
        }
    }

    /// `++` and `--`.
    pub(super) fn step_by_one(&mut self, operator: UnaryOperator, target: NodeId) -> Id {
        use UnaryOperator::{PostDecrement, PostIncrement, PreIncrement};
        let mut place = self.place(target);
        let Some(scalar) = self.types.scalar(place.ty) else {
            return self.unsupported_operator(operator.symbol(), place.ty);
        };
        let one = Typed {
            id: self.scalar_constant(Value::int(1).convert(scalar)),
            ty: TypeId::scalar(scalar),
        };
        let change = match operator {
            PreIncrement | PostIncrement => BinaryOperator::Add,
            _ => BinaryOperator::Subtract,
        };
        let (old, new) = self.update(&mut place, change, one);
        if let PostIncrement | PostDecrement = operator { old } else { new }
    }

    /// Carries out `place operator= operand`, and gives the old value and the new.
    fn update(&mut self, place: &mut Place, operator: BinaryOperator, operand: Typed) -> (Id, Id) {
        self.pin(place);
        let old = Typed { id: self.load(place), ty: self.place_type(place) };
        let new = self.binary(operator, old, operand, old.ty);
        self.store(place, new);
        (old.id, new)
    }

    /// Whether `target` is all of a `gl_Position` that is to be turned upside down. As in glslang,
    /// those in arrays of vertices are not.
    fn inverts_y(&self, target: NodeId) -> bool {
        let node = &self.tree[target];
        self.options.invert_y
            && !matches!(self.unit.dialect.stage, Stage::TessControl | Stage::Mesh)
            && node.qualifiers.builtin == Some(BuiltinVariable::Position)
            && node.ty.is_vector()
            && !matches!(node.kind, NodeKind::Swizzle(..))
    }

    fn with_negated_y(&mut self, vector: Typed) -> Id {
        let y = self.extract(vector, 1);
        let y = self.unary(UnaryOperator::Negate, y);
        self.op(Op::CompositeInsert, vector.ty, (y, vector.id, 1))
    }
}
