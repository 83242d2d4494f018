//! Finding the overloads that a call might mean.

use spirula_glsl_pp::{Name, Position};

use super::template::Signature;
use super::{BuiltinFunction, CallKey, signatures};
use crate::check::Checker;
use crate::language::Dialect;
use crate::tree::{Function, FunctionId, NodeId, Parameter};
use crate::types::{Sampler, Type, TypeId};

impl BuiltinFunction {
    /// Whether `dialect` has any overload, be it behind an extension.
    pub fn exists(self, dialect: Dialect) -> bool {
        !signatures::templates(self, dialect, None).is_empty()
    }
}

impl Checker<'_> {
    /// Whether this dialect has built-in functions called `name`.
    pub(crate) fn is_builtin_function(&self, name: Name) -> bool {
        BuiltinFunction::from_name(&self[name])
            .is_some_and(|function| function.exists(self.dialect))
    }

    /// Whether a built-in function has exactly this name and these parameter types.
    pub(crate) fn has_builtin_signature(&mut self, name: Name, parameters: &[Parameter]) -> bool {
        let Some(function) = BuiltinFunction::from_name(&self[name]) else { return false };
        let types: Vec<_> = parameters.iter().map(|parameter| parameter.ty).collect();
        self.fitting(function, &types).iter().any(|signature| signature.takes(&types))
    }

    /// Adds the built-in overload of `name` that takes exactly `arguments`, or else all that have
    /// their shapes.
    pub(crate) fn builtin_candidates(
        &mut self,
        name: Name,
        arguments: &[NodeId],
        candidates: &mut Vec<FunctionId>,
    ) {
        let Some(function) = BuiltinFunction::from_name(&self[name]) else { return };
        let key: CallKey =
            (function, arguments.iter().map(|&argument| self[argument].ty).collect());
        if let Some(known) = self.builtins.overloads.get(&key) {
            return candidates.extend(known);
        }
        let first = candidates.len();
        for Signature { result, result_qualifiers, parameters, requires } in
            self.fitting(function, &key.1)
        {
            let plain = Function::new(name, result, result_qualifiers, parameters, Position::NONE);
            candidates.push(self.tree.functions.push(Function {
                builtin: Some(function),
                requires,
                ..plain
            }));
        }
        self.builtins.overloads.insert(key, candidates[first..].into());
    }

    fn fitting(&mut self, function: BuiltinFunction, arguments: &[TypeId]) -> Vec<Signature> {
        let mut found: Vec<Signature> = Vec::new();
        for template in signatures::templates(
            function,
            self.dialect,
            self.leading_sampler(arguments.first().copied()),
        ) {
            let Some(fit) = template.fit(self.tree, arguments) else { continue };
            for scalar in template.scalars(self.dialect) {
                let signature = fit.instantiate(&mut self.tree.types, scalar, self.dialect);
                if signature.takes(arguments) {
                    return vec![signature];
                }
                if fit.may_convert(&self.tree.types, &signature, arguments)
                    && !found.iter().any(|other| other.types().eq(signature.types()))
                {
                    found.push(signature);
                }
            }
        }
        found
    }

    fn leading_sampler(&self, first: Option<TypeId>) -> Option<Sampler> {
        match self.tree.types[first?] {
            Type::Sampler(sampler) => Some(sampler),
            _ => None,
        }
    }

    /// The forms of the built-in functions called `name`, as a note on a call shows them.
    pub(crate) fn builtin_forms(&self, name: Name, arguments: &[NodeId]) -> Vec<String> {
        let Some(function) = BuiltinFunction::from_name(&self[name]) else { return Vec::new() };
        let sampler = self.leading_sampler(arguments.first().map(|&first| self[first].ty));
        let mut templates = signatures::templates(function, self.dialect, sampler);
        if templates.is_empty() {
            templates = signatures::templates(function, self.dialect, None);
        }
        templates.iter().map(|template| template.describe(function, self.dialect)).collect()
    }

    /// What would provide the built-in `name` that this dialect lacks, worded to follow the name.
    pub(crate) fn builtin_requirement(&self, name: Name) -> Option<String> {
        let gate = match BuiltinFunction::from_name(&self[name]) {
            Some(function) if function.exists(self.dialect) => return None,
            Some(function) => signatures::first_gate(function, self.dialect),
            None => super::variables::gate_of(&self[name], self.dialect)?,
        };
        Some(gate.requirement(self.dialect))
    }
}
