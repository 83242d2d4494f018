//! Vulkan's relaxed rules: loose uniforms and atomic counters are gathered in blocks.

use spirula_glsl_pp::Position;

use crate::check::{Checker, Symbol};
use crate::language::Client;
use crate::syntax::Identifier;
use crate::tree::{BinaryOperator, NodeId, Value, Variable, VariableId};
use crate::types::{
    Contents, Flags, Layout, LayoutFlags, LayoutId, Member, Packing, Qualifiers, Storage, Struct,
    Type, TypeId,
};
use crate::{Backing, rules};

/// The blocks that have been made up so far.
#[derive(Debug, Default)]
pub(super) struct Blocks {
    uniforms: Option<VariableId>,
    /// The block for the counters of each binding.
    counters: Vec<(Option<u32>, VariableId)>,
}

impl Checker<'_> {
    /// Moves a uniform outside a block into one, if the rules say so. It says whether it did.
    pub(super) fn gather_loose_uniform(
        &mut self,
        name: Identifier,
        ty: TypeId,
        mut qualifiers: Qualifiers,
        initializer: Option<NodeId>,
    ) -> bool {
        let contents = self.tree.types.contents(ty);
        let is_data =
            contents.intersects(Contents::SCALAR | Contents::STRUCT | Contents::ATOMIC_UINT);
        if self.dialect.client != Client::VulkanRelaxed
            || qualifiers.storage != Storage::Uniform
            || !is_data
            || !self.scopes.is_global()
        {
            return false;
        }
        let (layout, token) = (self.layout_of(qualifiers), self.text(name.name));
        for (is_given, what) in
            [(layout.location.is_some(), "location"), (initializer.is_some(), "initializer")]
        {
            if is_given {
                let text = format!(
                    "the {what} of `{token}` is ignored, as it becomes a member of a block"
                );
                self.warning(rules::LAYOUT, name.position, &token, text);
            }
        }
        if self.tree.types.is_array(ty) {
            self.check_array_sizes(name.position, ty, qualifiers, None, false);
        }
        qualifiers.layout = LayoutId::NONE;
        let (block, ty) = if self.tree.types[self.tree.types.innermost(ty)] == Type::AtomicUint {
            qualifiers.storage = Storage::Buffer;
            qualifiers.flags |= Flags::COHERENT | Flags::VOLATILE;
            (self.counter_block(name, layout.binding), self.with_innermost(ty, TypeId::UINT))
        } else {
            (self.uniform_block(name), ty)
        };
        self.add_gathered_member(block, Member::new(name.name, ty, qualifiers, name.position));
        true
    }

    fn add_gathered_member(&mut self, block: VariableId, member: Member) {
        let name = Identifier { name: member.name, position: member.position };
        match self.scopes.find_here(name.name) {
            Some(known @ Symbol::Member(owner, _))
                if owner == block
                    && self.symbol_type(known).is_some_and(|(ty, _)| ty == member.ty) => {}
            Some(previous) => self.report_redefinition(name, previous),
            None => {
                let index = self.tree.types.push_member(self.tree.variables[block].ty, member);
                self.scopes.bind(name.name, Symbol::Member(block, index));
                let companions = self.add_companions(block, member);
                self.unit.globals.extend(companions);
            }
        }
    }

    pub(super) fn with_innermost(&mut self, ty: TypeId, innermost: TypeId) -> TypeId {
        let Type::Array(element, size) = self.tree.types[ty] else { return innermost };
        let element = self.with_innermost(element, innermost);
        self.tree.types.intern(Type::Array(element, size))
    }

    fn uniform_block(&mut self, first: Identifier) -> VariableId {
        if let Some(block) = self.declarations.relaxed.uniforms {
            return block;
        }
        let settings = &self.options.gathering;
        let layout = Layout {
            set: settings.uniform_set,
            binding: settings.uniform_binding,
            ..Layout::default()
        };
        let block = self.gathering_block(first, &settings.uniform_block, Storage::Uniform, layout);
        *self.declarations.relaxed.uniforms.insert(block)
    }

    fn counter_block(&mut self, first: Identifier, binding: Option<u32>) -> VariableId {
        if let Some(&(_, block)) =
            self.declarations.relaxed.counters.iter().find(|(it, _)| *it == binding)
        {
            return block;
        }
        let settings = &self.options.gathering;
        let name = format!("{}_{}", settings.counter_block, binding.unwrap_or(0));
        let kept = binding.filter(|_| !self.options.auto_map_bindings);
        let layout = Layout { set: settings.counter_set, binding: kept, ..Layout::default() };
        let block = self.gathering_block(first, &name, Storage::Buffer, layout);
        self.declarations.relaxed.counters.push((binding, block));
        block
    }

    fn gathering_block(
        &mut self,
        first: Identifier,
        name: &str,
        storage: Storage,
        layout: Layout,
    ) -> VariableId {
        let defaults = super::defaults::Defaults::new(self.dialect).of(storage);
        let layout = self.tree.types.intern_layout(Layout {
            matrix: defaults.matrix,
            packing: defaults.packing,
            ..layout
        });
        let mut qualifiers = Qualifiers { layout, ..Qualifiers::new(storage) };
        let name = Identifier { name: self.tree.names.intern(name), ..first };
        self.override_block_storage(name, &mut qualifiers);
        let definition = Struct {
            name: name.name,
            members: Vec::new(),
            block: Some(qualifiers),
            position: name.position,
        };
        let ty = self.tree.types.struct_type(definition);
        let anonymous = Some(self.next_nameless_block());
        let block = self.tree.variables.push(Variable {
            anonymous,
            ..Variable::new(self.no_name, ty, qualifiers, name.position)
        });
        self.unit.globals.push(block);
        self.unit.gathered_blocks.push(block);
        block
    }

    /// A call of a function on atomic counters, as the operation on a buffer that it has become.
    pub fn relaxed_counter_call(
        &mut self,
        position: Position,
        name: Identifier,
        arguments: &[NodeId],
    ) -> Option<NodeId> {
        if self.dialect.client != Client::VulkanRelaxed {
            return None;
        }
        if &self[name.name] == "memoryBarrierAtomicCounter" {
            let name = Identifier { name: self.tree.names.intern("memoryBarrierBuffer"), ..name };
            return Some(self.call(position, name, &mut []));
        }
        let operation =
            self[name.name].strip_prefix("atomicCounter")?.trim_end_matches("ARB").to_owned();
        let mut arguments = arguments.to_vec();
        let mut constant = |value| self.tree.value_node(Value::uint(value), position);
        let function = match &*operation {
            "" => return arguments.first().copied(),
            "Increment" | "Decrement" => {
                arguments.push(constant(if operation == "Increment" { 1 } else { u32::MAX }));
                "atomicAdd".to_owned()
            }
            // GLSL has no such operation on buffers.
            "Subtract" => return None,
            _ => format!("atomic{operation}"),
        };
        let name = Identifier { name: self.tree.names.intern(&function), ..name };
        let before = self.call(position, name, &mut arguments);
        if operation != "Decrement" {
            return Some(before);
        }
        let one = self.tree.value_node(Value::uint(1), position);
        Some(self.binary(position, BinaryOperator::Subtract, before, one))
    }

    /// Gives a block the backing that the options ask for.
    pub(super) fn override_block_storage(&mut self, name: Identifier, qualifiers: &mut Qualifiers) {
        let mut backings = self.options.gathering.backings.iter();
        let Some(&(_, backing)) = backings.rfind(|(block, _)| *block == self[name.name]) else {
            return;
        };
        if self.dialect.client != Client::VulkanRelaxed
            || !qualifiers.storage.is_uniform_or_buffer()
        {
            return;
        }
        qualifiers.storage =
            if backing == Backing::Buffer { Storage::Buffer } else { Storage::Uniform };
        self.tree.types.edit_layout(qualifiers, |layout| {
            layout.flags.set(LayoutFlags::PUSH_CONSTANT, backing == Backing::PushConstant);
            match backing {
                Backing::Uniform if layout.packing == Some(Packing::Std430) => {
                    layout.packing = Some(Packing::Std140)
                }
                Backing::PushConstant => (layout.set, layout.binding) = (None, None),
                _ => {}
            }
        });
    }
}
