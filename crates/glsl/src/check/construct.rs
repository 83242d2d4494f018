//! Constructors: the choice by type, and those of aggregates and handles.

use spirula_glsl_pp::Position;

use super::Checker;
use super::convert::SPECIALIZED;
use crate::language::Extension;
use crate::tree::{NodeId, NodeKind};
use crate::types::{
    Contents, Flags, Qualifiers, Sampler, SamplerKind, Scalar, Size, StructId, Type, TypeId,
};
use crate::{fold, rules};

/// A node, or why the arguments do not fit. An empty reason has been reported already.
pub(super) type Constructed = Result<NodeId, String>;

const UINT64: TypeId = TypeId::scalar(Scalar::Uint64);
const UVEC2: TypeId = TypeId::vector(Scalar::Uint, 2);

impl Checker<'_> {
    /// `ty(arguments)`. It converts the arguments in place.
    pub fn construct(
        &mut self,
        position: Position,
        ty: TypeId,
        arguments: &mut [NodeId],
    ) -> NodeId {
        match *arguments {
            _ if self.tree.types.is_opaque(ty) => {}
            [only] => self.check_readable(position, "constructor", only),
            _ => arguments.iter().for_each(|&argument| self.warn_if_unreadable(argument)),
        }
        self.try_construct(position, ty, arguments).unwrap_or_else(|reason| {
            if !reason.is_empty() {
                self.poison(rules::CONSTRUCTOR, position, "constructor", reason);
            }
            self.stand_in(position)
        })
    }

    pub(super) fn try_construct(
        &mut self,
        position: Position,
        ty: TypeId,
        arguments: &mut [NodeId],
    ) -> Constructed {
        if arguments.is_empty() {
            return Err(format!("the constructor of `{}` needs arguments", self.tree.spell(ty)));
        }
        match self.tree.types[ty] {
            Type::Array(element, size) => self.construct_array(position, element, size, arguments),
            Type::Struct(id) => self.construct_struct(position, ty, id, arguments),
            Type::Sampler(sampler) if sampler.is_combined() && arguments.len() == 2 => {
                self.combine(position, ty, sampler, arguments)
            }
            Type::CooperativeMatrix(..) | Type::CooperativeMatrixNv(..) => {
                self.construct_cooperative_matrix(position, ty, arguments)
            }
            _ => match (self.tree.types.scalar(ty), &*arguments) {
                (_, &[operand]) if self.can_reinterpret(position, self[operand].ty, ty) => {
                    Ok(self.reinterpret(position, operand, ty))
                }
                (Some(scalar), _) => self.construct_numbers(position, ty, scalar, arguments),
                (None, _) => Err(self.cannot_construct(ty, arguments)),
            },
        }
    }

    pub(super) fn cannot_construct(&self, ty: TypeId, arguments: &[NodeId]) -> String {
        format!(
            "`{}` cannot be made from `{}`",
            self.tree.spell(ty),
            self.spell_arguments(arguments)
        )
    }

    /// Whether a constructor turns a reference or a handle into its bits, or back.
    fn can_reinterpret(&mut self, position: Position, from: TypeId, to: TypeId) -> bool {
        if from.is_numeric() && to.is_numeric() {
            return false;
        }
        let is_pair = |ty| ty == UVEC2 || ty == TypeId::vector(Scalar::Int, 2);
        let extension: &[Extension] = match (self.tree.types[from], self.tree.types[to]) {
            (Type::Reference(_), Type::Reference(_)) => &[],
            (Type::Reference(_), _) | (_, Type::Reference(_)) if from == UINT64 || to == UINT64 => {
                &[]
            }
            (Type::Reference(_), _) | (_, Type::Reference(_)) if from == UVEC2 || to == UVEC2 => {
                &[Extension::EXT_buffer_reference_uvec2]
            }
            (_, Type::AccelerationStructure) if from == UINT64 || from == UVEC2 => {
                &[Extension::EXT_ray_tracing, Extension::EXT_ray_query]
            }
            (Type::Sampler(_), _) | (_, Type::Sampler(_)) if is_pair(from) || is_pair(to) => {
                &[Extension::ARB_bindless_texture]
            }
            _ => return false,
        };
        self.require_extension(position, extension, "this conversion");
        true
    }

    fn construct_array(
        &mut self,
        position: Position,
        element: TypeId,
        size: Size,
        arguments: &mut [NodeId],
    ) -> Constructed {
        let count = arguments.len() as u32;
        if let Some(length) = self.tree.types.length(size).filter(|&length| length != count) {
            return Err(format!(
                "the array needs an argument for each element, so {length}, found {count}"
            ));
        }
        let element = self.adopt_sizes(element, self[arguments[0]].ty);
        let size = if matches!(size, Size::Implicit(_)) { Size::Fixed(count) } else { size };
        let ty = self.tree.types.intern(Type::Array(element, size));
        for (index, argument) in arguments.iter_mut().enumerate() {
            *argument = self.fill(position, *argument, element, || format!("element {index}"))?;
        }
        self.require_arithmetic(position, ty, "making an array of narrow numbers");
        self.construct_node(position, ty, arguments)
    }

    fn construct_struct(
        &mut self,
        position: Position,
        ty: TypeId,
        id: StructId,
        arguments: &mut [NodeId],
    ) -> Constructed {
        let (length, count) = (self.tree.types[id].members.len(), arguments.len());
        if length != count {
            let name = self.tree.spell(ty);
            return Err(format!(
                "`{name}` needs an argument for each member, so {length}, found {count}"
            ));
        }
        for (index, argument) in arguments.iter_mut().enumerate() {
            let member = self.tree.types[id].members[index].ty;
            *argument =
                self.fill(position, *argument, member, || format!("argument {}", index + 1))?;
        }
        self.require_arithmetic(position, ty, "making a structure of narrow numbers");
        self.construct_node(position, ty, arguments)
    }

    /// `argument` as a member or an element of type `ty`.
    fn fill(
        &mut self,
        position: Position,
        argument: NodeId,
        ty: TypeId,
        role: impl Fn() -> String,
    ) -> Constructed {
        let types = &self.tree.types;
        let is_value = (!types.is_opaque(ty) || self.is_bindless(ty))
            && ty != TypeId::VOID
            && types.open_slot(self[argument].ty).is_none();
        if let Some(converted) = self.implicit_convert(argument, ty).filter(|_| is_value) {
            return Ok(converted);
        }
        let (expected, found) = (self.tree.spell(ty), self.tree.spell(self[argument].ty));
        let text = if is_value {
            format!("expected `{expected}` for {}, found `{found}`", role())
        } else {
            format!("`{found}` cannot be copied into {}", role())
        };
        let caret = self[argument].position;
        self.poison(rules::CONSTRUCTOR, position, "constructor", text).caret(caret);
        Err(String::new())
    }

    /// `sampler2D(texture, sampler)`
    fn combine(
        &mut self,
        position: Position,
        ty: TypeId,
        combined: Sampler,
        arguments: &[NodeId],
    ) -> Constructed {
        let texture = Sampler { kind: SamplerKind::Texture, shadow: false, ..combined };
        let [first, second] = [0, 1].map(|index| self.tree.types[self[arguments[index]].ty]);
        let is_sampler = matches!(second, Type::Sampler(it) if it.kind == SamplerKind::Sampler);
        if first != Type::Sampler(texture) || !is_sampler {
            let found = self.spell_arguments(arguments);
            return Err(format!("expected `{texture}` and a sampler, found `{found}`"));
        }
        let kind = NodeKind::Construct(self.tree.node_list(arguments));
        Ok(self.tree.add_node(kind, ty, Qualifiers::TEMPORARY, position))
    }

    /// A texture and a sampler may be combined only where a built-in function takes them.
    pub(super) fn check_not_combining(&mut self, position: Position, id: NodeId) {
        let node = &self[id];
        if matches!(
            (node.kind, self.tree.types[node.ty]),
            (NodeKind::Construct(_), Type::Sampler(_))
        ) {
            let text = "a texture and a sampler can be combined only in the call that samples them";
            self.error(rules::CONSTRUCTOR, position, "constructor", text);
        }
    }

    /// The node for arguments that fit: folded, specialized or computed at run time.
    pub(super) fn construct_node(
        &mut self,
        position: Position,
        ty: TypeId,
        arguments: &[NodeId],
    ) -> Constructed {
        let is_known = arguments.iter().all(|&argument| self.tree.constant(argument).is_some());
        let is_constant = is_known || arguments.iter().all(|&it| self[it].qualifiers.is_constant());
        let contents = self.tree.types.contents(ty);
        if is_known
            && !self.tree.types.has_specialized_length(ty)
            && !contents.contains(Contents::SPECIALIZED_SIZE)
        {
            if !self.may_fold(position, ty) {
                return Err(String::new());
            }
            if let Some(constant) = fold::construct(self.tree, arguments, ty) {
                return Ok(self.tree.constant_node(constant, ty, position));
            }
        }
        let is_aggregate =
            contents.intersects(Contents::ARRAY | Contents::STRUCT | Contents::MATRIX);
        let is_float_copy = ty == TypeId::FLOAT
            && arguments
                .iter()
                .all(|&it| self[it].ty == ty && !matches!(self[it].kind, NodeKind::Convert(_)));
        let specializes = is_constant
            && !is_float_copy
            && (is_known || !is_aggregate || self.is_on(Extension::EXT_spec_constant_composites));
        let mut qualifiers = if specializes { SPECIALIZED } else { Qualifiers::TEMPORARY };
        if arguments.len() > 1 && !ty.is_scalar() {
            qualifiers.precision = self.unify_precision(ty, arguments);
        }
        let kind = NodeKind::Construct(self.tree.node_list(arguments));
        Ok(self.tree.add_node(kind, ty, qualifiers, position))
    }

    /// Gives `result` the place of `first` if all nodes since then are constants, which have been
    /// folded into it. A table of constants would otherwise take several times the memory.
    pub fn drop_folded_operands(&mut self, first: NodeId, result: NodeId) -> NodeId {
        let made = &self.tree.nodes.as_slice()[first.index()..];
        if self.errors > 0 || !made.iter().rev().all(|it| matches!(it.kind, NodeKind::Constant(_)))
        {
            return result;
        }
        let node = self[result];
        self.tree.nodes.truncate(first.index());
        self.tree.nodes.push(node)
    }

    /// `nonuniformEXT(arguments)`
    pub fn non_uniform(&mut self, position: Position, arguments: &[NodeId]) -> NodeId {
        let &[operand] = arguments else {
            self.poison(
                rules::CONSTRUCTOR,
                position,
                "constructor",
                "`nonuniformEXT` takes one argument",
            );
            return self.stand_in(position);
        };
        let mut qualifiers =
            Qualifiers::TEMPORARY.with_precision(self[operand].qualifiers.precision);
        qualifiers.flags = Flags::NON_UNIFORM;
        self.tree.add_node(NodeKind::NonUniform(operand), self[operand].ty, qualifiers, position)
    }

    /// `(ty) operand`
    pub fn cast(&mut self, position: Position, ty: TypeId, operand: NodeId) -> NodeId {
        self.require_extension(
            position,
            &[Extension::NV_explicit_typecast],
            "a cast in the style of C",
        );
        if matches!(self[operand].kind, NodeKind::Comma(..)) {
            let text = "a cast takes one operand, so only the last of these is converted";
            self.warning(rules::CONSTRUCTOR, position, "", text);
        }
        if !ty.is_numeric() && !matches!(self.tree.types[ty], Type::Reference(_)) {
            let text = "a cast gives only a scalar, a vector, a matrix or a reference";
            self.poison(rules::CONSTRUCTOR, position, "", text);
            return operand;
        }
        self.construct(position, ty, &mut [operand])
    }
}
