//! `base[index]` and `base.length()`.

use spirula_glsl_pp::Position;

use super::Checker;
use super::operator::specialize;
use crate::builtins::BuiltinVariable;
use crate::language::Extension::*;
use crate::language::{Gate, Limit, Stage};
use crate::rules;
use crate::tree::{BinaryOperator, NodeId, NodeKind, Value};
use crate::types::{Flags, LayoutFlags, Qualifiers, Scalar, Size, Storage, Type, TypeId};

impl Checker<'_> {
    /// `base[index]`
    pub fn index(&mut self, position: Position, base: NodeId, index: NodeId) -> NodeId {
        self.check_integer(index, "[]");
        self.warn_if_unreadable(index);
        let container = self[base];
        let (element, size) = match self.tree.types[container.ty] {
            Type::Array(element, size) => (element, Some(size)),
            Type::Vector(scalar, length) => {
                (TypeId::scalar(scalar), Some(Size::Fixed(length.into())))
            }
            Type::Matrix { scalar, columns, rows } => {
                (TypeId::vector(scalar, rows), Some(Size::Fixed(columns.into())))
            }
            Type::CooperativeVector(scalar, size) | Type::LongVector(scalar, size) => {
                (TypeId::scalar(scalar), Some(size))
            }
            Type::Reference(_) => return self.index_reference(position, base, index),
            _ => match self.tree.types.scalar(container.ty).filter(|_| !container.ty.is_scalar()) {
                Some(scalar) => (TypeId::scalar(scalar), None),
                None => {
                    let found = self.tree.spell(container.ty);
                    let text = format!(
                        "expected an array, a vector or a matrix before `[`, found `{found}`"
                    );
                    self.poison(rules::INDEX, position, "[", text);
                    return self.stand_in(position);
                }
            },
        };
        if container.ty.is_vector() {
            self.require_arithmetic(position, container.ty, "indexing a vector of narrow numbers");
        }
        let per_vertex = self.tree.types.is_array(container.ty)
            && matches!(container.qualifiers.storage, Storage::Input | Storage::Output)
            && self.size_per_vertex_array(base);
        match self.tree.values(index).and_then(<[Value]>::first).map(|value| value.as_i64()) {
            Some(value) => {
                let value = self.check_constant_index(position, base, size, value);
                if let Some(constant) = self.tree.constant(base) {
                    let length = self.tree.types.components(element);
                    let part =
                        constant.part(size.map_or(0, |_| value.saturating_mul(length)), length);
                    let qualifiers =
                        Qualifiers::CONST.with_precision(container.qualifiers.precision);
                    return self.tree.add_node(
                        NodeKind::Constant(part),
                        element,
                        qualifiers,
                        position,
                    );
                }
            }
            None => self.check_variable_index(position, base, per_vertex),
        }
        let (mut qualifiers, chooser) = (container.qualifiers, self[index].qualifiers);
        if qualifiers.is_constant() && chooser.is_constant() {
            specialize(&mut qualifiers);
        } else {
            qualifiers.storage = Storage::Temporary;
            qualifiers.flags -= Flags::SPECIALIZATION;
        }
        qualifiers.flags |= chooser.flags & Flags::NON_UNIFORM;
        let node = self.tree.add_node(NodeKind::Index(base, index), element, qualifiers, position);
        self.note_limited_index(base, index);
        node
    }

    /// Reports unless `node` is an integer scalar that may index or label.
    pub fn check_integer(&mut self, node: NodeId, token: &str) -> bool {
        let ty = self[node].ty;
        let fits = ty.numeric_scalar().filter(|_| ty.is_scalar()).is_some_and(|scalar| {
            let wide = scalar.is_integer() && self.is_on(EXT_shader_64bit_indexing);
            wide || self.can_promote(scalar, Scalar::Int) || self.can_promote(scalar, Scalar::Uint)
        });
        if !fits {
            let text = format!("expected an integer, found `{}`", self.tree.spell(ty));
            self.poison(rules::TYPE_MISMATCH, self[node].position, token, text);
        }
        fits
    }

    fn index_reference(&mut self, position: Position, base: NodeId, index: NodeId) -> NodeId {
        self.try_binary(position, BinaryOperator::Add, base, index).unwrap_or_else(|| {
            let text = "only a reference to a block of a known size can be indexed";
            self.poison(rules::INDEX, position, "[", text);
            self.stand_in(position)
        })
    }

    /// Reports an index out of range, and gives the nearest one within it.
    fn check_constant_index(
        &mut self,
        position: Position,
        base: NodeId,
        size: Option<Size>,
        value: i64,
    ) -> u32 {
        let length = size.and_then(|size| match size {
            Size::Specialized { .. } if !self.tree.types.is_array(self[base].ty) => None,
            Size::Specialized { node, .. } => match self[node].kind {
                NodeKind::Variable(constant) if self[constant].value.is_some() => {
                    self.tree.types.length(size)
                }
                _ => None,
            },
            _ => self.tree.types.length(size),
        });
        let limit = length.unwrap_or(i32::MAX as u32);
        let index = value.clamp(0, i64::from(limit.max(1)) - 1) as u32;
        let is_wide = length.is_none() && value > 0 && self.is_on(EXT_shader_64bit_indexing);
        if i64::from(index) != value && !is_wide {
            let text =
                format!("index {value} is out of range for `{}`", self.tree.spell(self[base].ty));
            self.error(rules::INDEX, position, "[", text);
        }
        if let Some(slot) = self.tree.types.open_slot(self[base].ty) {
            let implied = &mut self.tree.types[slot].implied;
            *implied = (*implied).max(index + 1);
            if self[base].qualifiers.builtin.is_some() {
                self.check_builtin_index(position, base, index);
            }
        }
        index
    }

    fn check_variable_index(&mut self, position: Position, base: NodeId, per_vertex: bool) {
        const OPAQUE_ARRAYS: Gate = Gate::since(400, 320)
            .or_desktop(150, &[ARB_gpu_shader5, NV_gpu_shader5])
            .or_es(310, &[EXT_gpu_shader5, OES_gpu_shader5]);
        const DESKTOP: Gate = Gate::desktop(0);
        let (ty, qualifiers) = (self[base].ty, self[base].qualifiers);
        if let Some(slot) = self.tree.types.open_slot(ty) {
            if per_vertex || !self.may_be_runtime_sized(position, base) {
                let text = "an array needs a size before it takes an index that is not constant";
                self.error(rules::INDEX, position, "[", text);
            }
            self.tree.types[slot].variably_indexed = true;
        }
        let types = &self.tree.types;
        let (gate, what) = match qualifiers.storage {
            Storage::Buffer if types.is_block(ty) => {
                (&DESKTOP, "a variable index into buffer blocks")
            }
            Storage::Uniform if types.is_block(ty) && self.is_es() => {
                (&OPAQUE_ARRAYS, "a variable index into uniform blocks")
            }
            Storage::Output if self.stage() == Stage::Fragment && !self.is_sample_mask(base) => {
                (&DESKTOP, "a variable index into fragment outputs")
            }
            _ if types.sampler(ty).is_some() && self.dialect.version >= 130 => {
                (&OPAQUE_ARRAYS, "a variable index into samplers or images")
            }
            _ => return,
        };
        self.require(position, gate, what);
    }

    fn is_sample_mask(&self, node: NodeId) -> bool {
        use BuiltinVariable::{SampleMask, SampleMaskIn};
        matches!(self[node].qualifiers.builtin, Some(SampleMask | SampleMaskIn))
    }

    /// The storage of the block whose last member `node` is, and whether a reference leads there.
    fn last_member_of(&self, node: NodeId) -> Option<(Storage, bool)> {
        let NodeKind::Member(block, index) = self[node].kind else { return None };
        let ty = self.tree.types[self[block].ty];
        let (Type::Struct(id) | Type::Reference(id)) = ty else { return None };
        let is_last = index as usize + 1 == self.tree.types[id].members.len();
        is_last.then_some((self[node].qualifiers.storage, matches!(ty, Type::Reference(_))))
    }

    fn may_be_runtime_sized(&mut self, position: Position, base: NodeId) -> bool {
        let (ty, qualifiers) = (self[base].ty, self[base].qualifiers);
        let types = &self.tree.types;
        let in_heap = || {
            self.tree.access_path(base).any(|step| {
                let qualifiers = self[step].qualifiers;
                matches!(qualifiers.storage, Storage::ResourceHeap | Storage::SamplerHeap)
                    || types[qualifiers.layout].flags.contains(LayoutFlags::DESCRIPTOR_HEAP)
            })
        };
        match self.last_member_of(base) {
            Some((Storage::Buffer, _)) => return true,
            _ if in_heap() => return true,
            Some((Storage::Uniform, _)) if self.is_on(EXT_uniform_buffer_unsized_array) => {
                return true;
            }
            _ if self.is_sample_mask(base) => {
                return true;
            }
            _ => {}
        }
        let is_descriptor = types.is_opaque(ty) && types[types.innermost(ty)] != Type::AtomicUint
            || types.is_block(ty) && qualifiers.storage.is_uniform_or_buffer();
        if is_descriptor {
            let feature = "a variable index into an array of descriptors without a size";
            self.require_extension(position, &[EXT_nonuniform_qualifier], feature);
        }
        is_descriptor
    }

    /// Whether `base` has the method `length`. It reports if not.
    pub fn check_has_length(&mut self, position: Position, base: NodeId) -> bool {
        const OF_VECTORS: Gate =
            Gate::desktop(420).or_desktop(110, &[ARB_shading_language_420pack]);
        let ty = self[base].ty;
        if self.tree.types.is_array(ty) {
            self.check_array_value(position, ty, "`.length()`");
        } else if ty.is_vector() || ty.is_matrix() {
            self.require(position, &OF_VECTORS, "`.length()` of a vector or a matrix");
        } else if ty.is_scalar() || !self.is_cooperative(ty) {
            let text = format!("`{}` has no `length()`", self.tree.spell(ty));
            self.poison(rules::FIELD, position, "length", text);
            return false;
        }
        true
    }

    fn is_cooperative(&self, ty: TypeId) -> bool {
        let types = &self.tree.types;
        types.scalar(ty).is_some() || matches!(types[ty], Type::CooperativeMatrix(..))
    }

    /// `base.length()`
    pub fn length(&mut self, position: Position, base: NodeId) -> NodeId {
        let size = match self.tree.types[self[base].ty] {
            Type::Array(_, size) | Type::CooperativeVector(_, size) | Type::LongVector(_, size) => {
                size
            }
            Type::Vector(_, length) | Type::Matrix { columns: length, .. } => {
                Size::Fixed(length.into())
            }
            _ => return self.length_node(position, base),
        };
        if let Size::Specialized { node, .. } = size {
            return self.convert(node, Scalar::Int).unwrap_or(node);
        }
        let length = self.tree.types.length(size).or_else(|| self.per_vertex_length(base));
        let length = length.or_else(|| {
            let samples = self.options.limits[Limit::MaxSamples].max(1) as u32;
            (self.is_es() && self.is_sample_mask(base)).then(|| samples.div_ceil(32))
        });
        if length.is_none() {
            if self.last_member_of(base) == Some((Storage::Buffer, false)) {
                return self.length_node(position, base);
            }
            let text = "the array has no size yet, so its length is not known";
            self.poison(rules::INDEX, position, "length", text);
        }
        self.tree.value_node(Value::int(length.unwrap_or(1) as i32), position)
    }

    /// `base.length64()`
    pub fn wide_length(&mut self, position: Position, base: NodeId) -> NodeId {
        self.require_extension(position, &[EXT_shader_64bit_indexing], "`.length64()`");
        let length = self.length(position, base);
        if matches!(self[length].kind, NodeKind::Length(_))
            && self.tree.types.is_array(self[base].ty)
        {
            self.tree[length].ty = TypeId::scalar(Scalar::Int64);
        }
        self.convert(length, Scalar::Int64).unwrap_or(length)
    }

    fn length_node(&mut self, position: Position, base: NodeId) -> NodeId {
        self.tree.add_node(NodeKind::Length(base), TypeId::INT, Qualifiers::TEMPORARY, position)
    }
}
