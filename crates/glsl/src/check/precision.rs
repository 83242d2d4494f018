//! Precision: the defaults of each scope, and propagation from an operation to its operands.

use smallvec::SmallVec;
use spirula_glsl_pp::Position;

use super::Checker;
use crate::language::{Gate, Stage};
use crate::tree::{NodeId, NodeKind};
use crate::types::{Dimension, Precision, Qualifiers, Sampler, SamplerKind, Scalar, Type, TypeId};
use crate::{Audience, rules};

/// One default precision.
#[derive(Debug, Clone, Copy)]
pub struct DefaultPrecision {
    /// `float`, `int` or a sampler type.
    ty: TypeId,
    precision: Precision,
    /// The level of the scope that it ends with.
    level: u32,
}

impl Checker<'_> {
    /// The type whose default precision `ty` takes, if it takes any.
    fn precision_class(&self, ty: TypeId) -> Option<TypeId> {
        let ty = self.tree.types.innermost(ty);
        match (ty.numeric_scalar(), self.tree.types[ty]) {
            (Some(Scalar::Float), _) | (_, Type::LongVector(Scalar::Float, _)) => {
                Some(TypeId::FLOAT)
            }
            (Some(Scalar::Int | Scalar::Uint), _)
            | (_, Type::LongVector(Scalar::Int | Scalar::Uint, _)) => Some(TypeId::INT),
            (_, Type::Sampler(_) | Type::AtomicUint) => Some(ty),
            _ => None,
        }
    }

    /// The precision that a declaration of `ty` gets here if it states none.
    pub fn default_precision(&self, ty: TypeId) -> Precision {
        let Some(class) = self.precision_class(ty).filter(|_| self.obeys_precision()) else {
            return Precision::None;
        };
        if let Some(stated) =
            self.precisions.iter().rfind(|stated| self.shares_default(stated.ty, class))
        {
            return stated.precision;
        }
        match self.tree.types[class] {
            _ if !self.is_es() => Precision::High,
            Type::Sampler(sampler) if is_predeclared_lowp(combined(sampler)) => Precision::Low,
            Type::Sampler(_) => Precision::None,
            Type::Scalar(Scalar::Float) if self.stage() == Stage::Fragment => Precision::None,
            Type::Scalar(_) if self.stage() == Stage::Fragment => Precision::Medium,
            _ => Precision::High,
        }
    }

    /// Whether two classes have one default, as a texture has with its combined sampler.
    fn shares_default(&self, first: TypeId, second: TypeId) -> bool {
        match (self.tree.types[first], self.tree.types[second]) {
            (Type::Sampler(first), Type::Sampler(second)) => combined(first) == combined(second),
            _ => first == second,
        }
    }

    /// Gives a declaration of `ty` its default precision, and reports a missing or illegal one.
    pub fn check_precision(&mut self, position: Position, ty: TypeId, qualifiers: &mut Qualifiers) {
        if !self.obeys_precision() {
            qualifiers.precision = Precision::None;
            return;
        }
        let ty = self.tree.types.innermost(ty);
        let Some(class) = self.precision_class(ty) else {
            let types = &self.tree.types;
            let is_parameterized = !ty.is_numeric() && types.scalar(ty).is_some()
                || matches!(types[ty], Type::Tensor(..));
            if qualifiers.precision != Precision::None && !is_parameterized {
                let name = self.tree.spell(ty);
                self.error(rules::PRECISION, position, &name, format!("`{name}` has no precision"));
            }
            qualifiers.precision = Precision::None;
            return;
        };
        if qualifiers.precision == Precision::None {
            qualifiers.precision = self.default_precision(ty);
        }
        if qualifiers.precision == Precision::None {
            self.report_missing_precision(position, class);
            qualifiers.precision = Precision::Medium;
        }
        if self.tree.types[ty] == Type::AtomicUint && qualifiers.precision != Precision::High {
            let text = "an atomic counter must be `highp`";
            self.error(rules::PRECISION, position, "atomic_uint", text);
        }
    }

    fn report_missing_precision(&mut self, position: Position, class: TypeId) {
        let name = self.tree.spell(class);
        let text = format!("`{name}` has no default precision here");
        self.relaxable_error(rules::PRECISION, position, &name, text)
            .note(format!("state one, or add `precision mediump {name};` at the top"))
            .log_text = Some("type requires declaration of default precision qualifier");
        if class == TypeId::FLOAT {
            // One message is enough.
            let assumed = DefaultPrecision { ty: class, precision: Precision::Medium, level: 0 };
            self.precisions.insert(0, assumed);
        }
    }

    /// `precision highp float;`
    pub fn precision_statement(&mut self, position: Position, precision: Precision, ty: TypeId) {
        self.require(position, &Gate::since(130, 100), "a precision statement");
        match self.tree.types[ty] {
            Type::Scalar(Scalar::Float | Scalar::Int) | Type::Sampler(_) => {
                let level = self.scopes.level();
                self.precisions.retain(|stated| (stated.ty, stated.level) != (ty, level));
                self.precisions.push(DefaultPrecision { ty, precision, level });
            }
            Type::AtomicUint if precision == Precision::High => {}
            Type::AtomicUint => {
                let text = "an atomic counter must be `highp`";
                self.error(rules::PRECISION, position, "precision", text);
            }
            _ => {
                let name = self.tree.spell(ty);
                let text = format!("expected `float`, `int` or a sampler type, found `{name}`");
                self.error(rules::PRECISION, position, &name, text);
            }
        }
    }

    /// glslang warns once if a desktop fragment shader for Vulkan states a precision before it has
    /// stated both defaults.
    pub fn note_precision_qualifier(&mut self, position: Position) {
        let is_stated = |ty| self.precisions.iter().any(|stated| stated.ty == ty);
        let warns = self.dialect.is_vulkan()
            && !self.is_es()
            && self.stage() == Stage::Fragment
            && !(is_stated(TypeId::INT) && is_stated(TypeId::FLOAT));
        if !std::mem::replace(&mut self.has_precision_qualifier, true) && warns {
            let text = "all that states no precision is `highp`, unless a precision statement says otherwise";
            self.warning(rules::PRECISION, position, "", text).audience = Audience::Glslang;
        }
    }

    /// Leaves a scope, with its precision statements.
    pub fn pop_scope(&mut self) {
        self.scopes.pop();
        while self.precisions.last().is_some_and(|stated| stated.level > self.scopes.level()) {
            self.precisions.pop();
        }
    }

    /// Whether a result of type `ty` gets a precision from its operands.
    #[inline]
    pub fn takes_precision(&self, ty: TypeId) -> bool {
        let types = &self.tree.types;
        let scalar = types.scalar(ty).or_else(|| types.scalar(types.innermost(ty)));
        matches!(scalar, Some(Scalar::Float | Scalar::Int | Scalar::Uint))
    }

    /// Gives `precision` to `node` and its operands, as far down as they have none.
    #[inline]
    pub fn propagate_precision(&mut self, node: NodeId, precision: Precision) {
        let operand = &self[node];
        if precision == Precision::None || operand.qualifiers.precision != Precision::None {
            return;
        }
        if !matches!(operand.kind, NodeKind::Constant(_)) {
            self.propagate_into(node, precision);
        } else if self.takes_precision(operand.ty) {
            self.tree[node].qualifiers.precision = precision;
        }
    }

    #[inline(never)]
    fn propagate_into(&mut self, root: NodeId, precision: Precision) {
        let mut pending = SmallVec::<[NodeId; 8]>::new();
        pending.push(root);
        while let Some(id) = pending.pop() {
            let node = &self.tree[id];
            if node.qualifiers.precision != Precision::None || !self.takes_precision(node.ty) {
                continue;
            }
            match node.kind {
                NodeKind::Constant(_) => {}
                NodeKind::Select(_, then, otherwise) => pending.extend([then, otherwise]),
                _ => pending.extend(self.tree.operands(id)),
            }
            self.tree[id].qualifiers.precision = precision;
        }
    }

    /// The precision of an operation that gives `ty`: the highest of `operands`, which get it too.
    #[inline]
    pub(super) fn unify_precision(&mut self, ty: TypeId, operands: &[NodeId]) -> Precision {
        if !self.takes_precision(ty) {
            return Precision::None;
        }
        let (mut lowest, mut highest) = (Precision::High, Precision::None);
        for &operand in operands {
            let precision = self[operand].qualifiers.precision;
            (lowest, highest) = (lowest.min(precision), highest.max(precision));
        }
        if lowest == Precision::None {
            operands.iter().for_each(|&operand| self.propagate_precision(operand, highest));
        }
        highest
    }
}

fn combined(sampler: Sampler) -> Sampler {
    match sampler.kind {
        SamplerKind::Texture => Sampler { kind: SamplerKind::Combined, ..sampler },
        _ => sampler,
    }
}

fn is_predeclared_lowp(sampler: Sampler) -> bool {
    let plain = |dimension| Sampler::new(SamplerKind::Combined, Scalar::Float, dimension);
    matches!(sampler.kind, SamplerKind::External | SamplerKind::ExternalYuv)
        || sampler == plain(Dimension::D2)
        || sampler == plain(Dimension::Cube)
}
