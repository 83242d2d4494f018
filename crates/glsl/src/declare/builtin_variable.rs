//! Redeclared built-in variables, and the built-in ones that become part of the unit.

use spirula_glsl_pp::Position;

use super::DeclaredType;
use super::block::ES_IO_BLOCKS;
use super::defaults::{Setting, settle};
use crate::check::{Checker, Symbol};
use crate::language::Extension::*;
use crate::language::{Stage, Stages};
use crate::rules;
use crate::syntax::Identifier;
use crate::tree::{ModeFlags, NodeId, Origin, Tree, Value, Variable, VariableId};
use crate::types::{Contents, Flags, LayoutFlags, Qualifiers, Storage};

/// What the redeclaration of a built-in variable may change.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Freedom {
    /// Nothing: it only lists the variable for separate shader objects before GLSL 1.50.
    Listing,
    Interpolation,
    Size,
    Origin,
    Depth,
    Stencil,
    Coverage,
    Layer,
    /// The value of a constant.
    Value,
    Anything,
}

const COORDINATES: ModeFlags = ModeFlags::ORIGIN_UPPER_LEFT.union(ModeFlags::PIXEL_CENTER_INTEGER);

impl Checker<'_> {
    /// Notes that an expression names a built-in variable or block.
    ///
    /// One that has arrays without a size becomes part of the unit, so that linking sizes them.
    pub fn use_builtin(&mut self, variable: VariableId) {
        let Variable { ty, qualifiers, .. } = self[variable];
        if self.tree.types.contains(ty, Contents::IMPLICIT_SIZE) && !self.is_patch_input(qualifiers)
        {
            self.adopt_builtin(variable, true);
        }
    }

    /// Makes a built-in variable the shader's own, and says whether it was not yet.
    pub(super) fn adopt_builtin(&mut self, variable: VariableId, is_listed: bool) -> bool {
        if self.declarations.adopted.contains(&variable) {
            return false;
        }
        self.declarations.adopted.push(variable);
        if self[variable].name == self.no_name {
            self.tree[variable].anonymous = Some(self.next_nameless_block());
        }
        if self[variable].qualifiers.storage == Storage::Output
            && self.stage().is_in(Stages::VERTEX_PROCESSING)
        {
            let Tree { types, variables, .. } = &mut *self.tree;
            types.edit_layout(&mut variables[variable].qualifiers, |layout| {
                layout.xfb_buffer = Some(0)
            });
        }
        if is_listed {
            self.unit.globals.push(variable);
        }
        if self.tree.types.is_array(self[variable].ty)
            && self.is_sized_by_stage(self[variable].qualifiers)
        {
            self.declarations.stage_sized.push(variable);
        }
        true
    }

    /// The built-in variable or member with this name, if the dialect has it.
    pub(super) fn builtin_named(&mut self, name: &str) -> Option<(Symbol, VariableId)> {
        let name = self.tree.names.intern(name);
        match self.lookup(name)?.0 {
            symbol @ (Symbol::Variable(variable) | Symbol::Member(variable, _)) => {
                (self[variable].origin == Origin::Builtin).then_some((symbol, variable))
            }
            _ => None,
        }
    }

    /// Whether an expression has named `symbol` so far.
    pub(super) fn is_accessed(&self, symbol: Symbol) -> bool {
        match symbol {
            Symbol::Variable(variable) => self[variable].used,
            Symbol::Member(block, index) => self
                .tree
                .types
                .as_struct(self[block].ty)
                .is_some_and(|it| it.members[index as usize].used),
            _ => false,
        }
    }

    fn freedom(&self, name: &str) -> Option<Freedom> {
        let (version, is_es) = (self.dialect.version, self.is_es());
        let has_redeclarations = match name {
            "gl_EnableOpacityMicromapEXT" => true,
            "gl_FragDepth" if self.any_on(&[ARB_conservative_depth, EXT_conservative_depth]) => {
                true
            }
            _ if is_es => self.allows(&ES_IO_BLOCKS),
            _ => version >= 130 || name == "gl_TexCoord",
        };
        let is_fragment = self.stage() == Stage::Fragment;
        let freedom = match name.strip_prefix("gl_")? {
            "Position" | "PointSize" | "ClipVertex" | "FogFragCoord"
                if !is_es && version <= 140 && self.is_on(ARB_separate_shader_objects) =>
            {
                Freedom::Listing
            }
            "FrontColor"
            | "BackColor"
            | "FrontSecondaryColor"
            | "BackSecondaryColor"
            | "SecondaryColor" => Freedom::Interpolation,
            "Color" if is_fragment => Freedom::Interpolation,
            "TexCoord"
            | "ClipDistance"
            | "CullDistance"
            | "PrimitiveIndicesNV"
            | "PrimitivePointIndicesEXT"
            | "PrimitiveLineIndicesEXT"
            | "PrimitiveTriangleIndicesEXT" => Freedom::Size,
            "FragCoord"
                if is_es || version >= 140 || self.is_on(ARB_fragment_coord_conventions) =>
            {
                Freedom::Origin
            }
            "FragDepth" if is_es || version >= 420 || self.is_on(ARB_conservative_depth) => {
                Freedom::Depth
            }
            "FragStencilRefARB" if !is_es && version >= 140 && is_fragment => Freedom::Stencil,
            "SampleMask" => Freedom::Coverage,
            "Layer" => Freedom::Layer,
            "EnableOpacityMicromapEXT" => Freedom::Value,
            "ShadingRateEXT" | "PrimitiveShadingRateEXT" => Freedom::Anything,
            _ => return None,
        };
        has_redeclarations.then_some(freedom)
    }

    /// Applies a declaration to the built-in variable of its name, if that may be redeclared.
    pub(super) fn redeclare_builtin(
        &mut self,
        declared: &DeclaredType,
        name: Identifier,
        initializer: Option<NodeId>,
    ) -> Option<Symbol> {
        for setting in &declared.settings {
            if let Some(carrier) = setting.setting.carrier().filter(|&it| it != &self[name.name]) {
                let word = self.text(setting.name.name);
                self.error(
                    rules::STAGE_LAYOUT,
                    name.position,
                    &word,
                    format!("`{word}` is only for `{carrier}`"),
                );
            }
        }
        if !self.scopes.is_global() || !self[name.name].starts_with("gl_") {
            return None;
        }
        let text = self.text(name.name);
        let freedom = self.freedom(&text)?;
        let (symbol @ (Symbol::Variable(variable) | Symbol::Member(variable, _)), _) =
            self.lookup(name.name)?
        else {
            return None;
        };
        let is_first =
            self[variable].origin == Origin::Builtin && self.adopt_builtin(variable, true);
        let (new, (_, old)) = (declared.qualifiers, self.symbol_type(symbol)?);
        let is_late = self.is_accessed(symbol)
            && match freedom {
                Freedom::Listing => true,
                Freedom::Origin => !self.declarations.redeclared_frag_coord,
                Freedom::Depth | Freedom::Stencil => !declared.settings.is_empty(),
                _ => false,
            };
        let is_checked = !matches!(
            freedom,
            Freedom::Coverage | Freedom::Layer | Freedom::Value | Freedom::Anything
        );
        let changes_kind = new.storage != old.storage || new.has(Flags::MEMORY | Flags::AUXILIARY);
        let changes_interpolation =
            (new.flags ^ old.flags).intersects(Flags::FLAT | Flags::NO_PERSPECTIVE);
        let has_layout =
            matches!(freedom, Freedom::Listing | Freedom::Interpolation | Freedom::Size)
                && self.has_layout(new);
        self.forbid(
            rules::BUILTIN_REDECLARATION,
            name.position,
            &text,
            &[
                (is_late, "a built-in variable must be redeclared before its first use"),
                (
                    is_checked && changes_kind,
                    "a redeclaration cannot change the storage of a built-in variable",
                ),
                (
                    is_checked && changes_interpolation && freedom != Freedom::Interpolation,
                    "a redeclaration cannot change the interpolation of this variable",
                ),
                (has_layout, "this built-in variable cannot have a layout"),
            ],
        );
        match freedom {
            Freedom::Interpolation => {
                let flags = (old.flags - Flags::INTERPOLATION) | (new.flags & Flags::INTERPOLATION);
                self.set_symbol_qualifiers(symbol, Qualifiers { flags, ..old });
            }
            Freedom::Layer => self.redeclare_layer(name, symbol, old, new),
            Freedom::Value => self.redeclare_constant(name, variable, new, initializer),
            _ => self.apply_carried_settings(name, freedom, declared, is_first),
        }
        Some(symbol)
    }

    fn apply_carried_settings(
        &mut self,
        name: Identifier,
        freedom: Freedom,
        declared: &DeclaredType,
        is_first: bool,
    ) {
        let modes = &mut self.unit.modes;
        let mut flags = ModeFlags::empty();
        let mut agrees = true;
        for setting in &declared.settings {
            match (setting.setting, freedom) {
                (Setting::Depth(layout), Freedom::Depth) => {
                    agrees &= settle(&mut modes.depth, layout)
                }
                (Setting::Stencil(layout), Freedom::Stencil) => {
                    agrees &= settle(&mut modes.stencil, layout)
                }
                (Setting::Flag(flag), Freedom::Origin | Freedom::Coverage) => flags |= flag,
                _ => {}
            }
        }
        if freedom == Freedom::Origin {
            agrees &= is_first || modes.flags & COORDINATES == flags & COORDINATES;
            self.declarations.redeclared_frag_coord = true;
        }
        modes.flags |= flags;
        self.forbid(
            rules::BUILTIN_REDECLARATION,
            name.position,
            "redeclaration",
            &[
                (!agrees, "all redeclarations of this variable must have the same layout"),
                (
                    freedom == Freedom::Coverage && flags.is_empty(),
                    "`gl_SampleMask` can be redeclared only with `override_coverage`",
                ),
            ],
        );
    }

    fn redeclare_layer(
        &mut self,
        name: Identifier,
        symbol: Symbol,
        mut old: Qualifiers,
        new: Qualifiers,
    ) {
        let written = self.layout_of(new);
        let relative = written.flags & LayoutFlags::VIEWPORT_RELATIVE;
        let fault = (
            relative.is_empty() && written.secondary_view_offset.is_none(),
            "`gl_Layer` can be redeclared only with `viewport_relative` or `secondary_view_offset`",
        );
        self.forbid(rules::BUILTIN_REDECLARATION, name.position, "redeclaration", &[fault]);
        self.tree.types.edit_layout(&mut old, |layout| {
            layout.flags |= relative;
            layout.secondary_view_offset = written.secondary_view_offset;
        });
        self.set_symbol_qualifiers(symbol, old);
    }

    fn redeclare_constant(
        &mut self,
        name: Identifier,
        variable: VariableId,
        new: Qualifiers,
        initializer: Option<NodeId>,
    ) {
        match initializer.and_then(|node| self.tree.constant(node)) {
            Some(value) if new.is_known_constant() => self.tree[variable].value = Some(value),
            _ => {
                let text = "this must be redeclared as a `const bool` with a value, or with only a `constant_id`";
                self.error(rules::BUILTIN_REDECLARATION, name.position, "redeclaration", text);
            }
        }
    }

    /// Makes `gl_WorkGroupSize` follow the layout declarations so far.
    pub(super) fn update_workgroup_size(&mut self) {
        let Some((_, variable)) = self.builtin_named("gl_WorkGroupSize") else { return };
        self.adopt_builtin(variable, true);
        let modes = &self.unit.modes;
        let is_specialized = modes.local_size_id.iter().any(Option::is_some);
        let value =
            self.tree.add_constant(modes.local_size.map(|size| Value::uint(size.unwrap_or(1))));
        let variable = &mut self.tree[variable];
        variable.value = Some(value);
        variable.qualifiers.flags.set(Flags::SPECIALIZATION, is_specialized);
    }

    /// `#pragma STDGL invariant(all)`, for the built-in outputs.
    pub(super) fn make_builtin_outputs_invariant(&mut self, position: Position) {
        const OUTPUTS: &str = "gl_Position gl_PointSize gl_ClipDistance gl_CullDistance gl_TessLevelOuter \
            gl_TessLevelInner gl_PrimitiveID gl_Layer gl_ViewportIndex gl_FragDepth gl_SampleMask gl_ClipVertex \
            gl_FrontColor gl_BackColor gl_FrontSecondaryColor gl_BackSecondaryColor gl_TexCoord gl_FogFragCoord \
            gl_FragColor gl_FragData";
        for name in OUTPUTS.split(' ') {
            let Some((symbol, variable)) = self.builtin_named(name) else { continue };
            let Some((_, mut qualifiers)) = self.symbol_type(symbol) else { continue };
            if qualifiers.storage == Storage::Output {
                if self.is_accessed(symbol) {
                    self.warning(
                        rules::PRAGMA,
                        position,
                        "invariant",
                        format!("`{name}` is used before it becomes invariant"),
                    );
                }
                self.adopt_builtin(variable, false);
                qualifiers.flags |= Flags::INVARIANT;
                self.set_symbol_qualifiers(symbol, qualifiers);
            }
        }
    }
}
