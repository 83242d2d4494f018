//! Redeclared built-in blocks, such as `gl_PerVertex`.

use super::block::{Block, ES_IO_BLOCKS};
use crate::check::{Checker, Symbol};
use crate::language::{Extension, Gate};
use crate::rules;
use crate::syntax::Identifier;
use crate::tree::{Tree, VariableId};
use crate::types::{Flags, Layout, LayoutFlags, Member, Storage, Struct, Type};

/// The qualifiers that a member takes from its redeclaration.
const REPLACED: Flags = Flags::INTERPOLATION
    .union(Flags::CENTROID)
    .union(Flags::SAMPLE)
    .union(Flags::INVARIANT)
    .union(Flags::PRECISE);

impl Checker<'_> {
    pub(super) fn redeclare_builtin_block(&mut self, mut block: Block) {
        let position = block.position;
        let desktop = Gate::desktop(410).or_desktop(110, &[Extension::ARB_separate_shader_objects]);
        self.require(
            position,
            if self.is_es() { &ES_IO_BLOCKS } else { &desktop },
            "redeclaring a built-in block",
        );
        let Some(variable) = self.redeclared_block(&block) else { return };
        let old_type = self[variable].ty;
        let Type::Struct(id) = self.tree.types[self.tree.types.innermost(old_type)] else { return };
        let mut layout = self.layout_of(block.qualifiers);
        if block.qualifiers.storage == Storage::Output {
            let defaults = self.declarations.defaults.output;
            layout.xfb_buffer = layout.xfb_buffer.or(defaults.xfb_buffer);
            layout.stream = layout.stream.or(defaults.stream);
            self.assign_feedback_offsets(&mut block.members, &mut layout);
        }
        let mut members = self.tree.types[id].members.clone();
        for old in &mut members {
            match block.members.iter().find(|new| new.name == old.name) {
                Some(new) => {
                    self.redeclare_member(old, new, &layout);
                    self.check_type_layout(position, old.ty, old.qualifiers, true);
                }
                None => old.hidden = true,
            }
        }
        let is_known = |new: &Member| members.iter().any(|old| old.name == new.name);
        if let Some(extra) = block.members.iter().find(|new| !is_known(new)) {
            let text =
                format!("`{}` has no member `{}`", &self[block.name.name], &self[extra.name]);
            self.error(rules::BUILTIN_REDECLARATION, position, "block", text).caret(extra.position);
        }
        let is_captured =
            members.iter().any(|it| self.layout_of(it.qualifiers).xfb_offset.is_some());
        let Tree { types, variables, .. } = &mut *self.tree;
        types.edit_layout(&mut variables[variable].qualifiers, |own| {
            own.stream = layout.stream.or(own.stream);
            if is_captured {
                (own.xfb_buffer, own.xfb_stride) = (layout.xfb_buffer, layout.xfb_stride);
            }
        });
        if layout.flags.contains(LayoutFlags::PASSTHROUGH) {
            // The names of the outputs now stand for inputs that are passed on unchanged.
            let qualifiers = &mut variables[variable].qualifiers;
            qualifiers.storage = Storage::Input;
            types.edit_layout(qualifiers, |own| {
                *own = Layout { flags: layout.flags, ..Layout::default() }
            });
        }
        if block.instance.is_none() {
            self.tree.types[id].members = members;
        } else {
            members.retain(|member| !member.hidden);
            self.redeclare_instance(
                &block,
                variable,
                Struct { members, position, ..self.tree.types[id].clone() },
            );
        }
        self.check_object_layout(position, variable);
        self.declarations.stage_sized.retain(|&it| it != variable);
        self.track_per_vertex_array(position, variable);
    }

    /// The variable that `block` redeclares, if it may.
    fn redeclared_block(&mut self, block: &Block) -> Option<VariableId> {
        let name = self.text(block.name.name);
        let is_redeclarable = matches!(
            &*name,
            "gl_PerVertex"
                | "gl_PerFragment"
                | "gl_MeshPerVertexNV"
                | "gl_MeshPerPrimitiveNV"
                | "gl_MeshPerVertexEXT"
                | "gl_MeshPerPrimitiveEXT"
        );
        let key = self.text(
            block
                .instance
                .as_ref()
                .map(|it| it.name.name)
                .or(block.members.first().map(|it| it.name))?,
        );
        let text = match self.builtin_named(&key) {
            _ if !is_redeclarable => {
                format!("`{name}` is no built-in block that can be redeclared")
            }
            None => format!("this stage has no `{name}` with `{key}`"),
            Some((_, variable)) if !self.tree.types.is_block(self[variable].ty) => {
                format!("`{key}` is not in a block")
            }
            Some((Symbol::Member(..), _)) if block.instance.is_some() => {
                format!("`{key}` is a member, and cannot name an instance")
            }
            Some((Symbol::Variable(_), _)) if block.instance.is_none() => {
                format!("`{key}` is an instance, and cannot be a member")
            }
            // glslang lets a tessellation shader redeclare `gl_in` late, which no module can express.
            Some((_, variable))
                if !(self[variable].used && self.dialect.is_spirv())
                    && self.adopt_builtin(variable, true) =>
            {
                return Some(variable);
            }
            Some(_) => format!("`{name}` can be redeclared only once, and before any use"),
        };
        self.error(rules::BUILTIN_REDECLARATION, block.position, &name, text);
        None
    }

    fn redeclare_instance(&mut self, block: &Block, variable: VariableId, definition: Struct) {
        let element = self.tree.types.struct_type(definition);
        let written =
            self.instance_type(block.position, element, block.qualifiers, block.instance.as_ref());
        let types = &mut self.tree.types;
        let old = self.tree.variables[variable].ty;
        let length = |ty| types.sizes(ty).next().map(|size| types.length(size));
        let (old_length, new_length) = (length(old), length(written));
        let agrees = match (old_length, new_length) {
            (Some(Some(old)), Some(Some(new))) => old == new,
            _ => old_length.is_some() == new_length.is_some(),
        };
        self.tree.variables[variable].ty = match (types[old], old_length) {
            (Type::Array(_, size), Some(length)) if length.is_some() || !agrees => {
                types.intern(Type::Array(element, size))
            }
            (_, None) => element,
            _ => written,
        };
        let fault = (!agrees, "a redeclaration cannot change the array size of a built-in block");
        self.forbid(rules::BUILTIN_REDECLARATION, block.position, "block", &[fault]);
    }

    fn redeclare_member(&mut self, old: &mut Member, new: &Member, block: &Layout) {
        let written = self.layout_of(new.qualifiers);
        let types = &mut self.tree.types;
        let is_per_view = old.qualifiers.has(Flags::PER_VIEW);
        let is_open = types.open_slot(old.ty).is_some();
        let changes_type = types.innermost(old.ty) != types.innermost(new.ty)
            || types.sizes(old.ty).count() != types.sizes(new.ty).count()
            || (!is_open && !is_per_view && types.resolved(old.ty) != types.resolved(new.ty));
        let other_layout = Layout {
            xfb_buffer: None,
            xfb_offset: None,
            xfb_stride: None,
            stream: None,
            ..written
        };
        let kinds = Flags::PER_VIEW | Flags::PER_PRIMITIVE;
        let differs = |own: Option<u32>, block| own.is_some() && own != block;
        let name = self.text(new.name);
        self.forbid(
            rules::BUILTIN_REDECLARATION,
            new.position,
            &name,
            &[
                (changes_type, "a redeclaration cannot change the type of a built-in member"),
                (
                    new.qualifiers.has(Flags::MEMORY | Flags::PATCH)
                        || (old.qualifiers.flags ^ new.qualifiers.flags).intersects(kinds),
                    "a redeclaration cannot change this qualifier of a built-in member",
                ),
                (
                    other_layout != Layout::default(),
                    "a built-in member can have only transform feedback in its layout",
                ),
                (
                    differs(written.xfb_buffer, block.xfb_buffer)
                        || differs(written.stream, block.stream),
                    "a member cannot have another `xfb_buffer` or `stream` than its block",
                ),
            ],
        );
        let types = &self.tree.types;
        let length = types.sizes(new.ty).last().and_then(|size| types.length(size));
        self.check_builtin_array_length(
            Identifier { name: new.name, position: new.position },
            length.unwrap_or(0),
        );
        if !changes_type && (is_open || is_per_view) {
            self.copy_sizes(old.ty, new.ty);
        }
        old.qualifiers.flags =
            (old.qualifiers.flags - REPLACED) | (new.qualifiers.flags & REPLACED);
        self.tree.types.edit_layout(&mut old.qualifiers, |layout| {
            layout.xfb_offset = written.xfb_offset;
            layout.xfb_stride = written.xfb_stride;
            layout.xfb_buffer =
                if written.xfb_offset.is_some() { block.xfb_buffer } else { written.xfb_buffer };
        });
    }

    /// Gives the open dimensions of `old` the sizes that `new` has.
    fn copy_sizes(&mut self, mut old: crate::types::TypeId, mut new: crate::types::TypeId) {
        let types = &mut self.tree.types;
        while let (Type::Array(old_element, _), Type::Array(new_element, size)) =
            (types[old], types[new])
        {
            if let Some(slot) = types.open_slot(old) {
                types[slot].size = types.length(size);
            }
            (old, new) = (old_element, new_element);
        }
    }
}
