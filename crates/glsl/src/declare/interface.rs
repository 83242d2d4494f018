//! Which types and qualifiers the inputs and outputs of each stage may have.

use spirula_glsl_pp::Position;

use crate::check::Checker;
use crate::language::Extension::*;
use crate::language::{Gate, Stage};
use crate::rules;
use crate::syntax::TypeSyntax;
use crate::types::{Contents, Flags, Qualifiers, Storage, TypeId};

use super::storage::DESKTOP;
const INTEGERS: Contents =
    Contents::INT8.union(Contents::INT16).union(Contents::INT32).union(Contents::INT64);
const UNINTERPOLATED: Flags = Flags::FLAT
    .union(Flags::EXPLICIT_INTERPOLATION)
    .union(Flags::PER_VERTEX_NV)
    .union(Flags::PER_VERTEX_EXT);

impl Checker<'_> {
    /// Checks the type of an input or an output.
    pub(super) fn check_interface_type(
        &mut self,
        position: Position,
        qualifiers: Qualifiers,
        syntax: &TypeSyntax,
    ) {
        let (contents, token) = (self.tree.types.contents(syntax.ty), qualifiers.storage.name());
        let is_struct = contents.contains(Contents::STRUCT);
        let has_bool =
            (contents.contains(Contents::BOOL), "an input or output cannot be or hold a `bool`");
        if self.forbid(rules::INTERFACE, position, token, &[has_bool]) && !is_struct {
            return;
        }
        let is_exact = contents.intersects(INTEGERS | Contents::DOUBLE);
        if is_exact && !is_struct {
            self.require(
                position,
                &Gate::since(130, 300),
                "an input or output that is not `float`",
            );
        }
        let is_input = qualifiers.storage == Storage::Input;
        let is_interpolated = match self.stage() {
            Stage::Fragment => is_input,
            Stage::Vertex => !is_input && self.dialect.version == 300,
            _ => false,
        };
        self.forbid(
            rules::INTERFACE,
            position,
            token,
            &[
                (
                    is_exact && is_interpolated && !qualifiers.has(UNINTERPOLATED),
                    "integers and doubles cannot be interpolated, so this must be `flat`",
                ),
                (
                    qualifiers.has(Flags::PATCH) && qualifiers.has(Flags::INTERPOLATION),
                    "`patch` cannot be combined with an interpolation qualifier",
                ),
                (
                    contents.contains(Contents::REFERENCE),
                    "an input or output cannot be or hold a buffer reference: pass it as a `uvec2`",
                ),
            ],
        );
        self.check_interface_of_stage(position, qualifiers, syntax);
    }

    fn check_interface_of_stage(
        &mut self,
        position: Position,
        qualifiers: Qualifiers,
        syntax: &TypeSyntax,
    ) {
        let (contents, token) = (self.tree.types.contents(syntax.ty), qualifiers.storage.name());
        let is_struct = contents.contains(Contents::STRUCT);
        let is_interpolated = qualifiers.has(Flags::AUXILIARY | Flags::INTERPOLATION);
        let is_patch = qualifiers.has(Flags::PATCH);
        let faults: &[(bool, &str)] = match (self.stage(), qualifiers.storage == Storage::Input) {
            (Stage::Vertex, true) => {
                if !syntax.sizes.is_empty() {
                    self.require(position, &Gate::desktop(150), "an array as a vertex input");
                }
                if contents.contains(Contents::DOUBLE) {
                    let gate = Gate::desktop(410)
                        .or_desktop(110, &[ARB_vertex_attrib_64bit, NV_gpu_shader5]);
                    self.require(position, &gate, "a `double` as a vertex input");
                }
                &[
                    (is_struct, "a vertex input cannot be a structure"),
                    (
                        is_interpolated || qualifiers.has(Flags::MEMORY | Flags::INVARIANT),
                        "a vertex input cannot have interpolation, memory or `invariant` qualifiers",
                    ),
                ]
            }
            (Stage::Vertex, false) | (Stage::Fragment, true) => {
                return self.check_interpolated_struct(position, syntax.ty);
            }
            (Stage::Fragment, false) => &[
                (is_struct, "a fragment output cannot be a structure"),
                (syntax.ty.is_matrix(), "a fragment output cannot be a matrix"),
                (is_interpolated, "a fragment output cannot have interpolation qualifiers"),
                (
                    contents.intersects(Contents::DOUBLE | Contents::INT64),
                    "a fragment output cannot have 64 bits",
                ),
            ],
            (Stage::Compute, _) => {
                &[(true, "a compute shader has no inputs or outputs of its own")]
            }
            (Stage::TessControl, true) => {
                &[(is_patch, "in this stage, only outputs can be `patch`")]
            }
            (Stage::TessEvaluation, false) => {
                &[(is_patch, "in this stage, only inputs can be `patch`")]
            }
            _ => &[],
        };
        self.forbid(rules::INTERFACE, position, token, faults);
    }

    fn check_interpolated_struct(&mut self, position: Position, ty: TypeId) {
        if self.tree.types.as_struct(ty).is_some() {
            self.require(position, &Gate::since(150, 300), "a structure as an input or output");
            if self.has_aggregate_member(ty) {
                self.require(
                    position,
                    &DESKTOP,
                    "an array or a structure inside an input or output",
                );
            }
        }
    }

    pub(super) fn has_aggregate_member(&self, ty: TypeId) -> bool {
        let types = &self.tree.types;
        let mut members = types.as_struct(ty).into_iter().flat_map(|it| &it.members);
        members.any(|member| types.contains(member.ty, Contents::ARRAY | Contents::STRUCT))
    }
}
