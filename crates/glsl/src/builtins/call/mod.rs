//! Finishing a call of a built-in function: the rules that its signature cannot state, its
//! precision, and folding.

mod conversion;
mod cooperative;
mod memory;
mod stage;
mod target;
mod tensor;
mod texture;

use std::fmt::Display;

use spirula_base::Rule;
use spirula_glsl_pp::Position;

use super::{BuiltinFunction, Family};
use crate::check::Checker;
use crate::language::SpirvVersion;
use crate::tree::{FunctionId, NodeId, NodeKind};
use crate::types::{Flags, Precision, Qualifiers, Scalar, Storage};
use crate::{fold, rules};

/// A call whose overload is chosen.
#[derive(Clone, Copy)]
struct Call<'a> {
    function: BuiltinFunction,
    overload: FunctionId,
    arguments: &'a [NodeId],
    position: Position,
}

/// An argument's index, and what is wrong with it.
type Checked = Result<(), (usize, String)>;

fn expect(holds: bool, index: usize, fault: impl Display) -> Checked {
    if holds { Ok(()) } else { Err((index, fault.to_string())) }
}

impl Checker<'_> {
    /// The node for a call of a built-in overload: checked, with its precision, and folded.
    ///
    /// The arguments are converted and known to be readable or writable, and `Function::requires`
    /// is met. `position` is that of the closing parenthesis.
    pub(crate) fn call_builtin(
        &mut self,
        overload: FunctionId,
        arguments: &[NodeId],
        position: Position,
    ) -> NodeId {
        let function = self[overload].builtin.expect("the caller has picked a built-in overload");
        let call = Call { function, overload, arguments, position };
        self.check_call(call);
        let ty = self.addressing_result(call).unwrap_or(self[overload].result);
        let qualifiers = self[overload].result_qualifiers;
        // The tree dump has a call of one argument on that argument's line.
        let line = if let &[only] = arguments { self[only].position.line } else { position.line };
        let position = Position { line, ..position };

        let thorough = self.builtins.needs_constant || self.function.is_none();
        if arguments.iter().all(|&it| self.tree.constant(it).is_some())
            && arguments.iter().all(|&it| self.may_fold(position, self[it].ty))
            && let Some(constant) = fold::builtin(self.tree, function, arguments, ty, thorough)
        {
            let qualifiers = Qualifiers::CONST.with_precision(qualifiers.precision);
            return self.tree.add_node(NodeKind::Constant(constant), ty, qualifiers, position);
        }
        let kind = NodeKind::Builtin(function, overload, self.tree.node_list(arguments));
        let node = self.tree.add_node(kind, ty, qualifiers, position);
        if self.obeys_precision() {
            self.settle_precision(call, node);
        }
        node
    }

    fn check_call(&mut self, call: Call<'_>) {
        self.check_constant_arguments(call);
        self.check_access(call);
        let is_subgroup = matches!(call.function.family(), Family::Subgroup | Family::Barrier)
            && call.function.name().starts_with("subgroup");
        if is_subgroup && self.dialect.is_spirv() && self.dialect.spirv_version < SpirvVersion(1, 3)
        {
            self.refuse_call(rules::UNAVAILABLE, call, "needs a target with SPIR-V 1.3 or later");
        }
        match call.function.family() {
            Family::Math | Family::LegacyTexture | Family::VendorTexture | Family::Image => {}
            Family::Bits => self.check_saturated_conversion(call),
            Family::Texture | Family::TextureQuery => self.check_texture_call(call),
            Family::Atomic => self.check_atomic_call(call),
            Family::Barrier => self.check_barrier_call(call),
            Family::Stage => self.check_stage_call(call),
            Family::Subgroup => self.check_subgroup_call(call),
            Family::Ray => self.check_ray_call(call),
            Family::Cooperative => self.check_cooperative_call(call),
        }
        if !matches!(call.function.family(), Family::Math | Family::Bits) {
            self.check_for_target(|checker| checker.check_call_for_target(call));
        }
    }

    /// Checks the arguments whose parameters are marked `const` or `known`.
    fn check_constant_arguments(&mut self, call: Call<'_>) {
        for (index, &argument) in call.arguments.iter().enumerate() {
            let wanted = self[call.overload].parameters[index].qualifiers;
            if wanted.storage != Storage::ReadOnly || self.tree.constant(argument).is_some() {
                continue;
            }
            if !self[argument].qualifiers.is_constant() {
                self.refuse_argument(call, index, "must be a constant expression");
            } else if wanted.has(Flags::SPIRV_LITERAL) {
                self.refuse_argument(call, index, "must not be a specialization constant");
            }
        }
    }

    /// Checks that an image or a tensor allows what the function does with it.
    fn check_access(&mut self, call: Call<'_>) {
        let Some(&handle) = call.arguments.first() else { return };
        if !self.tree.types.is_opaque(self[handle].ty) {
            return;
        }
        let allowed = self[call.overload].parameters[0].qualifiers.flags;
        for (flag, word) in [(Flags::READ_ONLY, "readonly"), (Flags::WRITE_ONLY, "writeonly")] {
            if self[handle].qualifiers.has(flag) && !allowed.contains(flag) {
                self.refuse_argument(call, 0, &format!("must not be `{word}`"));
            }
        }
    }

    /// Reports an argument. `fault` follows "argument 2 of `name`".
    #[cold]
    fn refuse_argument(&mut self, call: Call<'_>, index: usize, fault: &str) {
        let name = call.function.name();
        let text = format!("argument {} of `{name}` {fault}", index + 1);
        let place = self[call.arguments[index]].position;
        // Point at the argument, but keep the line that glslang flags.
        let position = if place == Position::NONE {
            call.position
        } else {
            Position { line: call.position.line, ..place }
        };
        self.error(rules::BUILTIN_ARGUMENT, position, name, text);
    }

    /// Reports a call. `fault` follows the function's name.
    #[cold]
    fn refuse_call(&mut self, rule: &'static Rule, call: Call<'_>, fault: &str) {
        let name = call.function.name();
        self.error(rule, call.position, name, format!("`{name}` {fault}"));
    }

    /// An operation has the highest precision among its arguments and parameters. So has its
    /// result, unless the result has one of its own, or takes it from a sampler or an image.
    fn settle_precision(&mut self, call: Call<'_>, node: NodeId) {
        use BuiltinFunction::*;
        let counted = match call.function {
            debugPrintfEXT | abortEXT | coopMatPerElementNV | coopMatReduceNV => 0,
            bitfieldExtract | interpolateAtCentroid | interpolateAtOffset | interpolateAtSample => {
                1
            }
            bitfieldInsert => 2,
            _ => call.arguments.len(),
        };
        let pairs = call.arguments.iter().zip(&self[call.overload].parameters).take(counted);
        let precisions = pairs.map(|(&argument, parameter)| {
            self[argument].qualifiers.precision.max(parameter.qualifiers.precision)
        });
        let operation = precisions.max().unwrap_or_default();

        let ty = self[node].ty;
        let from_sampler = call.function.texture_form().is_some()
            || matches!(call.function, imageLoad | imageStore | imageLoadLodAMD | imageStoreLodAMD);
        let result = match self[node].qualifiers.precision {
            _ if from_sampler => self[call.arguments[0]].qualifiers.precision,
            _ if self.tree.types.scalar(ty) == Some(Scalar::Bool) => Precision::None,
            Precision::None => operation,
            own => own,
        };
        if operation != Precision::None && self.takes_precision(ty) {
            call.arguments
                .iter()
                .for_each(|&argument| self.propagate_precision(argument, operation));
        }
        let node = &mut self.tree.nodes[node];
        (node.operation_precision, node.qualifiers.precision) = (operation, result);
    }
}
