//! Structures, and the member lists that they share with blocks.

use foldhash::HashMap;
use spirula_glsl_pp::Position;

use super::WrittenQualifiers;
use super::storage::ARRAY_OBJECTS;
use crate::check::{Checker, Symbol};
use crate::syntax::{Declarator, Identifier, TypeSyntax};
use crate::types::{Flags, LayoutId, Member, Precision, Storage, Struct, TypeId};
use crate::{MAX_TYPE_DEPTH, rules};

impl Checker<'_> {
    /// After the `{` of a structure.
    pub fn begin_struct(&mut self, position: Position) {
        let fault = (
            self.declarations.nesting > 0,
            "a structure cannot be defined inside a structure or a block",
        );
        self.forbid(rules::MEMBER, position, "struct", &[fault]);
        self.declarations.nesting += 1;
    }

    /// One line of a structure or a block.
    pub fn declare_members(
        &mut self,
        members: &mut Vec<Member>,
        written: Option<WrittenQualifiers>,
        syntax: TypeSyntax,
        declarators: &[Declarator],
    ) {
        let has_storage = written.as_ref().is_some_and(|it| {
            // As in glslang, a qualifier other than a precision makes a member `temp`.
            it.qualifiers.storage != Storage::Temporary
                || it.qualifiers.precision == Precision::None
                    && (!it.qualifiers.flags.is_empty() || it.qualifiers.layout != LayoutId::NONE)
        });
        let mut written = written.unwrap_or_else(|| WrittenQualifiers::none(syntax.position));
        let is_divergent = written.qualifiers.has(Flags::NON_UNIFORM);
        written.qualifiers.flags -= Flags::NON_UNIFORM;
        let fault = (is_divergent, "a member cannot be `nonuniformEXT`");
        self.forbid(rules::MEMBER, written.position, "nonuniformEXT", &[fault]);
        self.settle_storage(&mut written, true);
        self.refuse_settings(&written.settings);
        let mut qualifiers = written.qualifiers;
        if !has_storage && self.scopes.is_global() {
            qualifiers.storage = Storage::Global;
        }
        if !syntax.sizes.is_empty() {
            self.require(syntax.position, &ARRAY_OBJECTS, "an array type");
            let fault = (self.is_es() && syntax.sizes.contains(&None), "this array needs a size");
            self.forbid(rules::ARRAY_DECLARATION, syntax.position, "[]", &[fault]);
        }
        self.check_precision(syntax.position, syntax.ty, &mut qualifiers);
        for declarator in declarators {
            let name = declarator.name;
            self.check_not_void(name, syntax.ty);
            let mut ty = self.declarator_type(&syntax, declarator);
            if self.tree.types.depth(ty) >= MAX_TYPE_DEPTH {
                let text = format!("arrays and structures nest more than {MAX_TYPE_DEPTH} deep");
                self.error(rules::LIMIT, name.position, "", text);
                ty = TypeId::FLOAT;
            }
            members.push(Member::new(name.name, ty, qualifiers, name.position));
        }
    }

    /// Closes the member list of a structure or a block.
    pub(super) fn end_members(&mut self, members: &[Member]) {
        const FEW: usize = 24;
        self.declarations.nesting = self.declarations.nesting.saturating_sub(1);
        let mut seen = HashMap::default();
        for (index, member) in members.iter().enumerate() {
            let first = if members.len() <= FEW {
                members[..index].iter().find(|it| it.name == member.name).map(|it| it.position)
            } else {
                seen.insert(member.name, member.position)
            };
            if let Some(first) = first {
                let name = self.text(member.name);
                self.error(
                    rules::REDEFINITION,
                    member.position,
                    &name,
                    format!("two members are named `{name}`"),
                )
                .related(first, "the other is here");
            }
        }
    }

    /// After the `}` of a structure.
    pub fn declare_struct(
        &mut self,
        position: Position,
        name: Option<Identifier>,
        mut members: Vec<Member>,
    ) -> TypeId {
        self.end_members(&members);
        for member in &mut members {
            self.check_struct_member(member);
        }
        let (type_name, position) =
            name.map_or((self.no_name, position), |it| (it.name, it.position));
        let ty =
            self.tree.types.struct_type(Struct { name: type_name, members, block: None, position });
        if let Some(name) = name {
            self.define(name, Symbol::Type(ty));
        }
        ty
    }

    fn check_struct_member(&mut self, member: &mut Member) {
        self.require_array_sizes(member.position, member.ty);
        let qualifiers = member.qualifiers;
        let has_storage = !matches!(qualifiers.storage, Storage::Temporary | Storage::Global);
        let has_layout = self.has_layout(qualifiers);
        if has_storage || has_layout || !(qualifiers.flags - Flags::PRECISE).is_empty() {
            let name = self.text(member.name);
            let text = format!(
                "`{name}` is a member of a structure, so it can have only a precision qualifier"
            );
            self.error(rules::MEMBER, member.position, &name, text);
        }
        if has_layout {
            member.qualifiers.layout = LayoutId::NONE;
        }
    }
}
