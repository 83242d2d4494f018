//! Array sizes in declarations: which may be missing, redeclarations, and per-vertex arrays.

use spirula_glsl_pp::Position;

use super::storage::{ARRAY_OBJECTS, DESKTOP};
use crate::check::{Checker, Symbol};
use crate::language::Extension::*;
use crate::language::{Gate, Limit, Stage};
use crate::layout::is_per_vertex;
use crate::syntax::Identifier;
use crate::tree::{NodeId, NodeKind, Variable, VariableId};
use crate::types::{Flags, LayoutFlags, Qualifiers, Size, Storage, Type, TypeId};
use crate::{layout, rules};

impl Checker<'_> {
    /// Checks that an array has the sizes that its declaration must give.
    pub(super) fn check_array_sizes(
        &mut self,
        position: Position,
        ty: TypeId,
        qualifiers: Qualifiers,
        initializer: Option<NodeId>,
        is_last_member: bool,
    ) {
        if let Some(node) = initializer {
            let fault = (
                self.tree.types.open_slot(self[node].ty).is_some(),
                "an initializer must have a size",
            );
            self.forbid(rules::ARRAY_DECLARATION, position, "[]", &[fault]);
            return;
        }
        let mut inner = self.element_or_self(ty);
        let may_specialize = matches!(
            qualifiers.storage,
            Storage::Temporary | Storage::Global | Storage::Shared | Storage::Const
        );
        while let Type::Array(element, size) = self.tree.types[inner] {
            if let Some(slot) = self.tree.types.open_slot(inner) {
                self.tree.types[slot].size = Some(1);
                self.error(
                    rules::ARRAY_DECLARATION,
                    position,
                    "[]",
                    "only the first size of an array may be left out",
                );
            } else if matches!(size, Size::Specialized { .. }) && !may_specialize {
                let text = "here, only the first size of an array may be a specialization constant";
                self.error(rules::ARRAY_DECLARATION, position, "[]", text);
            }
            inner = element;
        }
        if self.is_es() && !self.may_omit_size_in_es(qualifiers, is_last_member) {
            self.require_array_sizes(position, ty);
        }
    }

    fn may_omit_size_in_es(&self, qualifiers: Qualifiers, is_last_member: bool) -> bool {
        let has =
            |version, extensions: &[_]| self.dialect.version >= version || self.any_on(extensions);
        let has_stage = match self.stage() {
            Stage::Geometry => has(320, &[EXT_geometry_shader, OES_geometry_shader]),
            Stage::TessControl | Stage::TessEvaluation => {
                has(320, &[EXT_tessellation_shader, OES_tessellation_shader])
            }
            Stage::Mesh => has(320, &[NV_mesh_shader, EXT_mesh_shader]),
            _ => true,
        };
        match qualifiers.storage {
            Storage::Buffer => is_last_member,
            Storage::Uniform => is_last_member && self.is_on(EXT_uniform_buffer_unsized_array),
            Storage::Input if self.stage() == Stage::TessControl => has_stage,
            Storage::Output if self.stage() == Stage::TessEvaluation => has_stage,
            _ => has_stage && is_per_vertex(qualifiers, self.stage()),
        }
    }

    /// Reports unless every dimension of `ty` has a size.
    pub(super) fn require_array_sizes(&mut self, position: Position, ty: TypeId) {
        let types = &self.tree.types;
        if types.sizes(ty).any(|size| types.length(size).is_none()) {
            self.error(rules::ARRAY_DECLARATION, position, "[]", "this array needs a size");
        }
    }

    /// Checks the kinds of array that old versions and ESSL cannot store here.
    pub(super) fn check_array_storage(
        &mut self,
        position: Position,
        ty: TypeId,
        qualifiers: Qualifiers,
    ) {
        let is_nested = self.tree.types.is_array(self.element_or_self(ty));
        let has_structs = self.tree.types.as_struct(self.element_or_self(ty)).is_some();
        match (qualifiers.storage, self.stage()) {
            (Storage::Const, _) => self.require(position, &ARRAY_OBJECTS, "a constant array"),
            (Storage::Input, Stage::Vertex) => {
                self.require(position, &Gate::desktop(150), "an array as a vertex input")
            }
            (Storage::Output, Stage::Vertex | Stage::Fragment)
            | (Storage::Input, Stage::Fragment)
                if is_nested || has_structs =>
            {
                self.require(position, &DESKTOP, "an input or output array of arrays or structures")
            }
            _ => true,
        };
    }

    /// Declares an array, or gives a size to the one of this name in the current scope.
    pub(super) fn declare_array(
        &mut self,
        name: Identifier,
        ty: TypeId,
        qualifiers: Qualifiers,
        builtin: Option<Symbol>,
    ) -> Option<Symbol> {
        if builtin.is_none()
            && self[name.name].starts_with("gl_")
            && self.lookup(name.name).is_some()
        {
            return None;
        }
        let Some(symbol) = builtin.or_else(|| self.scopes.find_here(name.name)) else {
            let variable = self.add_variable(name, ty, qualifiers)?;
            self.track_per_vertex_array(name.position, variable);
            return Some(Symbol::Variable(variable));
        };
        match (symbol, self.symbol_type(symbol)) {
            (Symbol::Variable(_), Some((old, _))) => {
                self.redeclare_array(name, old, ty, qualifiers, symbol)
            }
            (_, Some((old, _))) if builtin.is_some() => {
                self.redeclare_array(name, old, ty, qualifiers, symbol)
            }
            _ => {
                self.report_redefinition(name, symbol);
                return None;
            }
        }
        Some(symbol)
    }

    fn redeclare_array(
        &mut self,
        name: Identifier,
        old: TypeId,
        new: TypeId,
        qualifiers: Qualifiers,
        symbol: Symbol,
    ) {
        let (old_element, new_element) = (self.element_or_self(old), self.element_or_self(new));
        let types = &mut self.tree.types;
        let is_alike =
            types.is_array(old) && types.resolved(old_element) == types.resolved(new_element);
        let (size, slot) = (types.sizes(new).next(), types.open_slot(old));
        let length = size.and_then(|size| types.length(size));
        let is_repeated = types.resolved(old) == new && self.is_sized_by_stage(qualifiers);
        let token = self.text(name.name);
        match slot {
            Some(slot) if is_alike => {
                let implied = self.tree.types[slot].implied;
                if length.is_some_and(|length| length < implied) && !self.mimics_glslang() {
                    let text = format!(
                        "`{token}` is indexed with {} above, so it needs a larger size",
                        implied - 1
                    );
                    self.error(rules::ARRAY_DECLARATION, name.position, &token, text);
                }
                self.check_builtin_array_length(name, length.unwrap_or(0));
                self.tree.types[slot].size = length;
                if let (Symbol::Variable(variable), Some(Size::Specialized { .. })) = (symbol, size)
                {
                    self.tree[variable].ty = new;
                }
                if let Symbol::Variable(variable) = symbol
                    && self.is_sized_by_stage(qualifiers)
                {
                    self.size_stage_array(name.position, variable);
                }
            }
            None if is_alike && is_repeated => {}
            _ => {
                let fault = if is_alike {
                    "already has a size"
                } else {
                    "is already declared with another type"
                };
                let first = self.declared_at(symbol);
                self.error(
                    rules::REDEFINITION,
                    name.position,
                    &token,
                    format!("`{token}` {fault}"),
                )
                .related(first, "first declared here");
            }
        }
    }

    /// Checks the size that a redeclaration gives a built-in array.
    pub(super) fn check_builtin_array_length(&mut self, name: Identifier, length: u32) {
        let limit = match &self[name.name] {
            "gl_TexCoord" => Limit::MaxTextureCoords,
            "gl_ClipDistance" | "gl_ClipDistancePerViewNV" => Limit::MaxClipDistances,
            "gl_CullDistance" | "gl_CullDistancePerViewNV" => Limit::MaxCullDistances,
            _ => return,
        };
        let (most, token) = (self.resource_limit(limit), self.text(name.name));
        if length > most {
            let text = format!(
                "`{token}` can have at most `gl_{}` ({most}) elements, found {length}",
                limit.name()
            );
            self.error(rules::ARRAY_DECLARATION, name.position, &token, text);
        }
    }

    /// Reports an input or output that is no array, if the stage has one of it for each vertex.
    pub(super) fn require_per_vertex_array(&mut self, name: Identifier, qualifiers: Qualifiers) {
        if is_per_vertex(qualifiers, self.stage())
            && !self.layout_of(qualifiers).flags.contains(LayoutFlags::PASSTHROUGH)
        {
            let text = format!(
                "this must be an array, as a {} shader has one for each vertex",
                self.stage().name()
            );
            self.error(rules::INTERFACE, name.position, qualifiers.storage.name(), text);
        }
    }

    /// Whether a layout declaration of the stage gives such an array its size.
    pub(super) fn is_sized_by_stage(&self, qualifiers: Qualifiers) -> bool {
        is_per_vertex(qualifiers, self.stage()) && !self.is_patch_input(qualifiers)
    }

    pub(super) fn is_patch_input(&self, qualifiers: Qualifiers) -> bool {
        matches!(self.stage(), Stage::TessControl | Stage::TessEvaluation)
            && qualifiers.storage == Storage::Input
            && !qualifiers.has(Flags::PATCH)
    }

    /// Sizes a new per-vertex array, now or once the layout of the stage is known.
    pub(super) fn track_per_vertex_array(&mut self, position: Position, variable: VariableId) {
        let Variable { ty, qualifiers, .. } = self[variable];
        let Type::Array(element, size) = self.tree.types[ty] else { return };
        if self.is_sized_by_stage(qualifiers) {
            self.declarations.stage_sized.push(variable);
            self.size_stage_array(position, variable);
        } else if self.is_patch_input(qualifiers) {
            let most = self.resource_limit(Limit::MaxPatchVertices);
            let is_other = self.tree.types.length(size).is_some_and(|length| length != most);
            let fault = (
                is_other,
                "the size of a tessellation input must be left out, or be `gl_MaxPatchVertices`",
            );
            self.forbid(rules::ARRAY_DECLARATION, position, "[]", &[fault]);
            self.tree[variable].ty = self.tree.types.array(element, most);
        }
    }

    /// Sizes the arrays that have waited for the layout of the stage.
    pub(super) fn size_stage_arrays(&mut self, position: Position) {
        for variable in std::mem::take(&mut self.declarations.stage_sized) {
            self.size_stage_array(position, variable);
        }
    }

    fn size_stage_array(&mut self, position: Position, variable: VariableId) {
        let Variable { ty, name, .. } = self[variable];
        let Some(wanted) =
            layout::per_vertex_length(self.tree, variable, self.stage(), &self.unit.modes)
        else {
            return;
        };
        let types = &mut self.tree.types;
        if let Some(slot) = types.open_slot(ty) {
            types[slot].size = Some(wanted);
        }
        let length = types.sizes(ty).next().and_then(|size| types.length(size)).unwrap_or(wanted);
        if length > wanted || (length < wanted && self.stage() != Stage::Fragment) {
            let (token, declared) = (self.text(name), self[variable].position);
            let text = format!(
                "`{token}` has {length} elements, but the layout of the stage makes it {wanted}"
            );
            self.error(rules::ARRAY_DECLARATION, position, &token, text)
                .related(declared, "declared here");
        }
    }

    /// Before `base[index]`: sizes a per-vertex array from the stage's layout, and says whether
    /// `base` is such an array.
    pub fn size_per_vertex_array(&mut self, base: NodeId) -> bool {
        let is_such = self.tree.types.is_array(self[base].ty)
            && self.is_sized_by_stage(self[base].qualifiers);
        if is_such && let Some(slot) = self.tree.types.open_slot(self[base].ty) {
            self.tree.types[slot].size = self.per_vertex_length(base);
        }
        is_such
    }

    /// The length that the stage's layout gives a per-vertex array, for `.length()`.
    pub fn per_vertex_length(&mut self, base: NodeId) -> Option<u32> {
        let NodeKind::Variable(variable) = self[base].kind else { return None };
        let is_such = self.is_sized_by_stage(self[variable].qualifiers);
        layout::per_vertex_length(self.tree, variable, self.stage(), &self.unit.modes)
            .filter(|_| is_such)
    }

    /// Sizes the dimension that a `perviewNV` output has for its views: the outermost of `ty`.
    pub(super) fn size_view_dimension(
        &mut self,
        position: Position,
        ty: TypeId,
        may_have_one: bool,
    ) {
        let views = self.resource_limit(Limit::MaxMeshViewCountNV);
        let types = &mut self.tree.types;
        if let Some(slot) = types.open_slot(ty).filter(|_| may_have_one) {
            types[slot].size = Some(views);
        }
        let length = types.sizes(ty).next().and_then(|size| types.length(size));
        if length != Some(views) || !may_have_one {
            let text = "`perviewNV` needs an array dimension whose size is left out or is `gl_MaxMeshViewCountNV`";
            self.error(rules::ARRAY_DECLARATION, position, "perviewNV", text);
        }
    }
}
