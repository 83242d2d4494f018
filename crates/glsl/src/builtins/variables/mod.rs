//! Declaring built-in variables, blocks and constants when a shader first names them.
//!
//! A declaration is a text such as `flat in highp int[]`. `flat` holds only in fragment shaders,
//! and `volatile` only where a ray tracing call can move an invocation. A size may name a limit.

mod blocks;
mod constants;
mod loose;
mod state;
mod uses;

use spirula_glsl_pp::{Name, Position};

use super::template::{read_precision, split_qualifiers};
use super::{BuiltinVariable, pattern};
use crate::check::{Checker, Symbol};
use crate::language::{Client, Dialect, Gate, Limit, Stage, Stages};
use crate::tree::{Origin, Value, Variable, VariableId};
use crate::types::{Flags, Qualifiers, Storage, TypeId};

/// The inputs that are neither `flat` nor `smooth`.
const UNINTERPOLATED: [BuiltinVariable; 4] = [
    BuiltinVariable::HelperInvocation,
    BuiltinVariable::SIMDGroupSizeAMD,
    BuiltinVariable::HitKindFrontFacingMicroTriangleNV,
    BuiltinVariable::HitKindBackFacingMicroTriangleNV,
];

/// The gate of the built-in variable or constant called `name`, in the nearest dialect that has it.
pub(super) fn gate_of(name: &str, dialect: Dialect) -> Option<Gate> {
    let stem = name.strip_prefix("gl_")?;
    match BuiltinVariable::from_name(name) {
        Some(variable) => loose::declaration(variable, dialect).map(|(gate, _)| gate),
        None => constants::declaration(stem, dialect)
            .map(|it| it.0)
            .or_else(|| Some(state::declaration(stem)?.0)),
    }
}

/// The variable for which `gl_` and `stem` is only another name.
fn aliased(stem: &str, dialect: Dialect) -> Option<&'static str> {
    let is_relaxed_vertex =
        dialect.client == Client::VulkanRelaxed && dialect.stage == Stage::Vertex;
    match stem {
        "HitTEXT" if dialect.stage.is_in(Stages::HIT) => Some("gl_RayTmaxEXT"),
        "HitTNV" if dialect.stage.is_in(Stages::HIT) => Some("gl_RayTmaxNV"),
        "VertexID" if is_relaxed_vertex => Some("gl_VertexIndex"),
        "InstanceID" if is_relaxed_vertex => Some("gl_InstanceIndex"),
        _ => None,
    }
}

impl Checker<'_> {
    /// Makes the built-in variable, constant, type or member of a nameless block called `name`.
    pub(crate) fn builtin_variable(&mut self, name: Name) -> Option<Symbol> {
        let stem = self[name].strip_prefix("gl_")?.to_owned();
        if let Some(original) = aliased(&stem, self.dialect) {
            let original = self.tree.names.intern(original);
            return Some(self.lookup(original)?.0);
        }
        if let Some(variable) = BuiltinVariable::from_name(&self[name]) {
            return self
                .anonymous_member(variable)
                .or_else(|| self.loose_variable(name, variable).map(Symbol::Variable));
        }
        let variable = self
            .block_instance(name, &stem)
            .or_else(|| self.builtin_constant(name, &stem))
            .or_else(|| self.uniform_state(name, &stem));
        variable
            .map(Symbol::Variable)
            .or_else(|| self.builtin_struct(name, &stem).map(Symbol::Type))
    }

    fn loose_variable(&mut self, name: Name, builtin: BuiltinVariable) -> Option<VariableId> {
        let (gate, text) = loose::declaration(builtin, self.dialect)
            .filter(|(gate, _)| gate.exists(self.dialect))?;
        let (ty, mut qualifiers) = self.read_declaration(text)?;
        qualifiers.builtin = Some(builtin);
        let interpolated = match self.stage() {
            Stage::Vertex => qualifiers.storage == Storage::Output,
            Stage::Fragment => qualifiers.storage == Storage::Input && !qualifiers.has(Flags::FLAT),
            _ => false,
        };
        let is_special = UNINTERPOLATED.contains(&builtin)
            || builtin.tree_storage(qualifiers.storage, self.stage()).is_some();
        if interpolated && !is_special {
            qualifiers.flags |= Flags::SMOOTH;
        }
        // SPIR-V has no such built-in, but the first colour attachment means the same.
        if self.dialect.is_spirv() && builtin == BuiltinVariable::FragColor {
            (qualifiers.builtin, qualifiers.precision) = (None, self.default_precision(ty));
            self.tree.types.edit_layout(&mut qualifiers, |layout| layout.location = Some(0));
        }
        let variable = self.add_builtin(name, ty, qualifiers, &gate);
        if builtin == BuiltinVariable::WorkGroupSize {
            self.tree.variables[variable].value = Some(self.tree.add_constant([Value::uint(1); 3]));
        }
        Some(variable)
    }

    fn add_builtin(
        &mut self,
        name: Name,
        ty: TypeId,
        qualifiers: Qualifiers,
        gate: &Gate,
    ) -> VariableId {
        let plain = Variable::new(name, ty, qualifiers, Position::NONE);
        self.tree.variables.push(Variable {
            origin: Origin::Builtin,
            requires: gate.extensions(self.dialect),
            ..plain
        })
    }

    fn read_declaration(&mut self, text: &str) -> Option<(TypeId, Qualifiers)> {
        let (words, ty) = split_qualifiers(text);
        Some((self.read_type(ty)?, self.read_qualifiers(words)))
    }

    fn read_type(&mut self, text: &str) -> Option<TypeId> {
        let mut parts = text.split('[');
        let word = parts.next()?;
        let mut ty = pattern::concrete(&mut self.tree.types, word).or_else(|| {
            let name = self.tree.names.intern(word);
            match self.lookup(name)? {
                (Symbol::Type(ty), _) => Some(ty),
                _ => None,
            }
        })?;
        for size in parts.rev().map(|part| part.trim_end_matches(']')) {
            ty = match size.parse().ok().or_else(|| self.limit_named(size)) {
                Some(length) => self.tree.types.array(ty, length.max(1).unsigned_abs()),
                None => self.tree.types.unsized_array(ty),
            };
        }
        Some(ty)
    }

    fn limit_named(&self, name: &str) -> Option<i32> {
        Limit::ALL
            .iter()
            .find(|limit| limit.name() == name)
            .map(|&limit| self.options.limits[limit])
    }

    fn read_qualifiers(&mut self, words: &str) -> Qualifiers {
        let stage = self.stage();
        let can_move = stage.is_in(Stages::RAY_TRACING - Stages::ANY_HIT);
        let mut qualifiers = Qualifiers::new(Storage::Global);
        for word in words.split_terminator(' ') {
            match word {
                "in" => qualifiers.storage = Storage::Input,
                "out" => qualifiers.storage = Storage::Output,
                "uniform" => qualifiers.storage = Storage::Uniform,
                "const" => qualifiers.storage = Storage::Const,
                "flat" => qualifiers.flags.set(Flags::FLAT, stage == Stage::Fragment),
                "volatile" => qualifiers.flags.set(Flags::VOLATILE, can_move),
                "patch" => qualifiers.flags |= Flags::PATCH,
                "perprimitive" => qualifiers.flags |= Flags::PER_PRIMITIVE,
                "perview" => qualifiers.flags |= Flags::PER_VIEW,
                _ => qualifiers.precision = read_precision(word, self.dialect),
            }
        }
        if stage == Stage::Geometry && qualifiers.storage == Storage::Output {
            self.tree.types.edit_layout(&mut qualifiers, |layout| layout.stream = Some(0));
        }
        qualifiers
    }
}
