//! Debug info for types.

use spirula_glsl::Position;
use spirula_glsl::types::{Scalar, Size, StructId, Type, TypeId};
use spirula_grammar::{
    ShaderDebugBaseTypeAttributeEncoding as Encoding, ShaderDebugCompositeType as Composite,
    ShaderDebugInfo as Debug, ShaderDebugInfoFlags as DebugFlags, StorageClass,
};
use spirula_spirv::Id;

use crate::generator::Generator;

/// How many references are followed one after the other, and how deep the types behind each may
/// nest. This bounds the recursion; what lies beyond shows as an address.
const MAX_REFERENT_DEPTH: u32 = 16;

impl Generator<'_> {
    pub(super) fn debug_type(&mut self, ty: TypeId) -> Id {
        if let Some(&known) = self.debugger.types.get(&ty) {
            return known;
        }
        let id = match self.types[ty] {
            Type::Void => self.ty(ty),
            Type::Scalar(scalar) => {
                let encoding = match scalar {
                    Scalar::Bool => Encoding::Boolean,
                    _ if scalar.is_float() => Encoding::Float,
                    _ if scalar.is_signed() => Encoding::Signed,
                    _ => Encoding::Unsigned,
                };
                self.basic_type(scalar.name(), scalar.bits(), encoding)
            }
            Type::Vector(_, count) => {
                let operands = [self.debug_type(self.part_type(ty, 0)), self.uint(count.into())];
                self.debug_global(Debug::DebugTypeVector, operands)
            }
            Type::Matrix { columns, .. } => {
                let column = self.debug_type(self.part_type(ty, 0));
                let operands = [column, self.uint(columns.into()), self.bool(true)];
                self.debug_global(Debug::DebugTypeMatrix, operands)
            }
            Type::Array(_, size) | Type::LongVector(_, size) | Type::CooperativeVector(_, size) => {
                // A length of 0 stands for one that is known only at run time.
                let length = if self.types.length(size).is_some() { size } else { Size::Fixed(0) };
                let operands = [self.debug_type(self.part_type(ty, 0)), self.size(length)];
                self.debug_global(Debug::DebugTypeArray, operands)
            }
            Type::Struct(id) => self.debug_struct(id),
            Type::Reference(block) if self.may_describe_referent(block) => {
                self.debug_pointer(block)
            }
            Type::Reference(_) => self.basic_type(&self.tree.spell(ty), 64, Encoding::Unsigned),
            _ => {
                let name = self.tree.spell(ty);
                let size = self.debug_interned(Debug::DebugInfoNone, ());
                self.composite_type([&name, &format!("@{name}")], Position::NONE, size, &[])
            }
        };
        self.debugger.types.insert(ty, id);
        id
    }

    fn basic_type(&mut self, name: &str, bits: u32, encoding: Encoding) -> Id {
        let operands = (self.module.string(name), [bits, encoding.0, 0].map(|it| self.uint(it)));
        self.debug_interned(Debug::DebugTypeBasic, operands)
    }

    /// Blocks can refer to each other in circles, which this set can spell only with an extension
    /// that few drivers have. So the reference that would close one shows as its address.
    fn may_describe_referent(&self, block: StructId) -> bool {
        let open = &self.debugger.open_referents;
        let is_shallow =
            self.types[block].members.iter().all(|it| self.types.depth(it.ty) < MAX_REFERENT_DEPTH);
        !open.contains(&block) && open.len() < MAX_REFERENT_DEPTH as usize && is_shallow
    }

    fn debug_pointer(&mut self, block: StructId) -> Id {
        self.debugger.open_referents.push(block);
        let referent = self.debug_struct(block);
        self.debugger.open_referents.pop();
        let operands = [StorageClass::PhysicalStorageBuffer.0, 0].map(|it| self.uint(it));
        self.debug_global(Debug::DebugTypePointer, (referent, operands))
    }

    fn debug_struct(&mut self, id: StructId) -> Id {
        let members: Vec<_> = (self.present_members(id))
            .map(|(_, member)| {
                let head =
                    [self.module.string(&self.tree[member.name]), self.debug_type(member.ty)];
                let place = self.debug_place(member.position);
                let layout = [0, 0, DebugFlags::FlagIsPublic.0].map(|it| self.uint(it));
                self.debug_global(Debug::DebugTypeMember, (head, place, layout))
            })
            .collect();
        let (name, position) = (&self.tree[self.types[id].name], self.types[id].position);
        let size = self.uint(0);
        self.composite_type([name, name], position, size, &members)
    }

    /// A linkage name that starts with `@` marks a handle.
    fn composite_type(
        &mut self,
        [name, linkage]: [&str; 2],
        position: Position,
        size: Id,
        members: &[Id],
    ) -> Id {
        let head = [self.module.string(name), self.uint(Composite::Structure.0)];
        let (place, linkage) = (self.debug_place(position), self.module.string(linkage));
        let flags = self.uint(DebugFlags::FlagIsPublic.0);
        let operands = (head, place, [self.debugger.unit, linkage, size, flags], members);
        self.debug_global(Debug::DebugTypeComposite, operands)
    }
}
