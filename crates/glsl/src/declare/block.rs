//! Interface blocks.

use spirula_glsl_pp::Position;

use super::WrittenQualifiers;
use super::storage::SUB_BYTE;
use crate::check::{Checker, Symbol};
use crate::language::Extension::*;
use crate::language::{Gate, Stage, Stages};
use crate::rules;
use crate::syntax::{Declarator, Identifier};
use crate::tree::{Variable, VariableId};
use crate::types::{
    Contents, Flags, LayoutFlags, Member, Packing, Qualifiers, Storage, Struct, Type, TypeId,
};

/// A block on its way to being declared.
pub(super) struct Block {
    pub name: Identifier,
    pub qualifiers: Qualifiers,
    pub members: Vec<Member>,
    pub instance: Option<Declarator>,
    /// Where its first qualifier stands.
    pub position: Position,
}

pub(super) const ES_IO_BLOCKS: Gate =
    Gate::since(110, 320).or_es(100, &[EXT_shader_io_blocks, OES_shader_io_blocks]);

/// The qualifiers that a block passes on to its members.
const INHERITED: Flags = Flags::READ_ONLY
    .union(Flags::WRITE_ONLY)
    .union(Flags::COHERENT)
    .union(Flags::VOLATILE)
    .union(Flags::NON_TEMPORAL)
    .union(Flags::RESTRICT)
    .union(Flags::PER_PRIMITIVE)
    .union(Flags::PER_VIEW)
    .union(Flags::PER_TASK);

impl Checker<'_> {
    /// After the `{` of a block.
    pub fn begin_block(&mut self, written: &mut WrittenQualifiers, name: Identifier) {
        let is_reference =
            self.layout_of(written.qualifiers).flags.contains(LayoutFlags::BUFFER_REFERENCE);
        let is_nested = self.declarations.nesting > 0
            && !(is_reference && self.is_on(EXT_structured_descriptor_heap));
        let fault = (is_nested, "a block cannot be defined inside a structure or a block");
        self.forbid(rules::MEMBER, written.position, "", &[fault]);
        self.declarations.nesting += 1;
        self.settle_storage(written, false);
        self.refuse_settings(&written.settings);
        self.override_block_storage(name, &mut written.qualifiers);
    }

    /// After the `}` of a block and its instance name.
    ///
    /// It gives the type of a `buffer_reference` block, which may be a member of a heap block.
    pub fn declare_block(
        &mut self,
        written: WrittenQualifiers,
        name: Identifier,
        members: Vec<Member>,
        instance: Option<Declarator>,
    ) -> Option<TypeId> {
        self.end_members(&members);
        let mut block = Block {
            name,
            qualifiers: written.qualifiers,
            members,
            instance,
            position: written.position,
        };
        self.check_block_storage(&block);
        self.check_block_members(&mut block);
        if self[name.name].starts_with("gl_") {
            self.redeclare_builtin_block(block);
            return None;
        }
        let instance_name = block.instance.as_ref().map(|it| it.name);
        for named in [name].into_iter().chain(instance_name) {
            self.check_reserved_name(Identifier { position: block.position, ..named });
        }
        for member in &block.members {
            self.check_reserved_name(Identifier { name: member.name, position: member.position });
        }
        self.lay_out_block(&mut block);
        let Block { qualifiers, members, instance, position, .. } = block;
        let definition =
            Struct { name: name.name, members, block: Some(qualifiers), position: name.position };
        let flags = self.layout_of(qualifiers).flags;
        if flags.intersects(LayoutFlags::BUFFER_REFERENCE | LayoutFlags::BUFFER_TYPE) {
            let reference = self.declare_reference(position, definition);
            if let (Some(instance), 0, Type::Reference(id)) =
                (instance, self.declarations.nesting, self.tree.types[reference])
            {
                let ty = self.tree.types.intern(Type::Struct(id));
                self.declare_instance(position, ty, qualifiers, Some(instance));
            }
            return Some(reference);
        }
        if self.define_block_name(position, name, qualifiers.storage) {
            let ty = self.tree.types.struct_type(definition);
            self.declare_instance(position, ty, qualifiers, instance);
        }
        None
    }

    fn check_block_storage(&mut self, block: &Block) {
        let (qualifiers, position, stage) = (block.qualifiers, block.position, self.stage());
        let (layout, is_task) = (self.layout_of(qualifiers), qualifiers.has(Flags::PER_TASK));
        let io = |stages| {
            Gate::since(150, 100).or_desktop(110, &[ARB_separate_shader_objects]).in_stages(stages)
        };
        let (gate, feature) = match qualifiers.storage {
            Storage::Uniform => (
                Gate::since(140, 300).or_desktop(110, &[ARB_uniform_buffer_object]),
                "a uniform block",
            ),
            Storage::Buffer => (
                Gate::since(430, 310).or_desktop(150, &[ARB_shader_storage_buffer_object]),
                "a buffer block",
            ),
            Storage::Input => (
                io(Stages::TESSELLATION | Stages::GEOMETRY | Stages::FRAGMENT | Stages::MESH),
                "an input block",
            ),
            Storage::Output => {
                (io(Stages::VERTEX_PROCESSING | Stages::TASK | Stages::MESH), "an output block")
            }
            Storage::Shared => {
                (Gate::extension(110, 100, &[EXT_shared_memory_block]), "a `shared` block")
            }
            _ => (Gate::ALWAYS, ""),
        };
        self.require(position, &gate, feature);
        let kind = (qualifiers.storage, stage);
        if matches!(kind, (Storage::Input, Stage::Fragment) | (Storage::Output, Stage::Vertex)) {
            self.require(position, &ES_IO_BLOCKS, feature);
        }
        if kind.0 == Storage::Uniform
            && layout.packing == Some(Packing::Std430)
            && !layout.flags.contains(LayoutFlags::PUSH_CONSTANT)
        {
            self.require_extension(
                position,
                &[EXT_scalar_block_layout],
                "`std430` on a uniform block",
            );
        }
        let lacks_storage = matches!(
            kind.0,
            Storage::Temporary
                | Storage::Const
                | Storage::ReadOnly
                | Storage::TaskPayloadShared
                | Storage::TileImage
        );
        let needs_task =
            matches!(kind, (Storage::Input, Stage::Mesh) | (Storage::Output, Stage::Task));
        let of_members = Flags::INTERPOLATION | Flags::CENTROID | Flags::SAMPLE;
        let is_invariant = qualifiers.has(Flags::INVARIANT)
            && !self.unit.modes.flags.contains(crate::tree::ModeFlags::INVARIANT_ALL);
        self.forbid(
            rules::BLOCK,
            position,
            qualifiers.storage.name(),
            &[
                (
                    lacks_storage,
                    "a block needs a storage such as `uniform`, `buffer`, `in` or `out`",
                ),
                (
                    needs_task && !is_task,
                    "a block between the task and the mesh stage must be `taskNV`",
                ),
                (
                    kind == (Storage::Output, Stage::Mesh) && is_task,
                    "an output of a mesh shader cannot be `taskNV`",
                ),
                (
                    qualifiers.has(of_members),
                    "interpolation qualifiers go on the members, and not on the block",
                ),
                (is_invariant, "`invariant` goes on the members, and not on the block"),
            ],
        );
    }

    fn check_block_members(&mut self, block: &mut Block) {
        let storage = block.qualifiers.storage;
        let is_heap = matches!(storage, Storage::ResourceHeap | Storage::SamplerHeap);
        let holds_handles = is_heap || self.is_on(ARB_bindless_texture);
        let count = block.members.len();
        for (index, member) in block.members.iter_mut().enumerate() {
            let (position, written) = (member.position, member.qualifiers.storage);
            member.qualifiers.storage = storage;
            member.qualifiers.flags |= block.qualifiers.flags & INHERITED;
            let (qualifiers, contents) = (member.qualifiers, self.tree.types.contents(member.ty));
            self.check_invariant(position, qualifiers);
            if qualifiers.has(Flags::PER_VIEW) {
                self.size_view_dimension(position, member.ty, true);
            }
            if self.tree.types.is_array(member.ty) {
                self.check_array_sizes(position, member.ty, qualifiers, None, index + 1 == count);
            }
            if self.tree.types[qualifiers.layout].offset.is_some() && !self.dialect.is_spirv() {
                let gate = Gate::since(440, 300).or_desktop(110, &[ARB_enhanced_layouts]);
                self.require(position, &gate, "`offset` on a member");
            }
            let is_interface = matches!(storage, Storage::Input | Storage::Output);
            self.forbid(rules::MEMBER, position, storage.name(), &[
                (
                    !matches!(written, Storage::Temporary | Storage::Global) && written != storage && !is_heap,
                    "a member cannot have another storage than its block",
                ),
                (
                    storage.is_uniform_or_buffer() && qualifiers.has(Flags::INTERPOLATION | Flags::AUXILIARY),
                    "a member of a uniform or buffer block cannot have interpolation qualifiers",
                ),
                (
                    contents.intersects(Contents::OPAQUE) && !holds_handles,
                    "a block cannot hold a sampler, an image or another handle",
                ),
                (contents.contains(Contents::COOPERATIVE_MATRIX), "a block cannot hold a cooperative matrix"),
                (contents.intersects(SUB_BYTE), "a block cannot hold numbers of less than a byte"),
]);
            if is_interface
                && contents.contains(Contents::BOOL)
                && !self[member.name].starts_with("gl_")
            {
                let text = "an input or output cannot be or hold a `bool`";
                self.error(rules::INTERFACE, block.position, storage.name(), text).caret(position);
            }
        }
    }

    /// Takes a block's name. Blocks with different storage may share one.
    fn define_block_name(
        &mut self,
        position: Position,
        name: Identifier,
        storage: Storage,
    ) -> bool {
        let name = Identifier { position, ..name };
        match self.scopes.find_here(name.name) {
            Some(Symbol::Block(other, _)) if other != storage => true,
            _ => self.define(name, Symbol::Block(storage, position)),
        }
    }

    fn declare_instance(
        &mut self,
        position: Position,
        ty: TypeId,
        qualifiers: Qualifiers,
        instance: Option<Declarator>,
    ) {
        let ty = self.instance_type(position, ty, qualifiers, instance.as_ref());
        let name = Identifier {
            name: instance.as_ref().map_or(self.no_name, |it| it.name.name),
            position,
        };
        if !self.tree.types.is_array(ty) {
            self.require_per_vertex_array(name, qualifiers);
        }
        let variable = match instance {
            Some(_) => self.add_variable(name, ty, qualifiers),
            None => self.add_nameless_block(position, ty, qualifiers),
        };
        if let Some(variable) = variable {
            self.check_object_layout(position, variable);
            self.track_per_vertex_array(position, variable);
        }
    }

    /// The type of a block with the brackets after its instance name.
    pub(super) fn instance_type(
        &mut self,
        position: Position,
        block: TypeId,
        qualifiers: Qualifiers,
        instance: Option<&Declarator>,
    ) -> TypeId {
        let Some(instance) = instance.filter(|it| !it.sizes.is_empty()) else { return block };
        let ty = self.array_of(block, &instance.sizes, position);
        self.check_array_sizes(position, ty, qualifiers, None, false);
        if instance.sizes.len() > 1 {
            self.require(position, &Gate::desktop(430), "an array of arrays of blocks");
        }
        ty
    }

    /// Makes the members of a block without an instance name global names.
    pub(super) fn add_nameless_block(
        &mut self,
        position: Position,
        ty: TypeId,
        qualifiers: Qualifiers,
    ) -> Option<VariableId> {
        let anonymous = Some(self.next_nameless_block());
        let variable = self
            .tree
            .variables
            .push(Variable { anonymous, ..Variable::new(self.no_name, ty, qualifiers, position) });
        let Type::Struct(id) = self.tree.types[ty] else { return None };
        for index in 0..self.tree.types[id].members.len() {
            let member = self.tree.types[id].members[index];
            if !self.define(
                Identifier { name: member.name, position },
                Symbol::Member(variable, index as u32),
            ) {
                return None;
            }
        }
        self.unit.globals.push(variable);
        Some(variable)
    }

    pub(super) fn next_nameless_block(&mut self) -> u32 {
        self.declarations.nameless_blocks += 1;
        self.declarations.nameless_blocks - 1
    }
}
