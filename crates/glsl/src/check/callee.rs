//! Finding the function that a call means, or saying why there is none.

use spirula_glsl_pp::Position;

use super::overload::Choice;
use super::{Checker, Symbol, Wanted};
use crate::rules;
use crate::syntax::Identifier;
use crate::tree::{FunctionId, NodeId, Origin, Parameter};

/// How many overloads an error lists.
const LISTED_CANDIDATES: usize = 8;

impl Checker<'_> {
    pub(super) fn resolve_call(
        &mut self,
        position: Position,
        name: Identifier,
        arguments: &[NodeId],
    ) -> Option<FunctionId> {
        let symbol = self.scopes.find(name.name).map(|(symbol, _)| symbol);
        let has_own = match symbol {
            _ if self.has_separate_function_names() => true,
            Some(Symbol::Functions(_)) => true,
            Some(symbol) => return self.report_not_a_function(position, name, symbol),
            None => false,
        };
        // A built-in overload may since have been hidden by the user's own.
        let recent =
            self.overloads.recent(name.name).filter(|&it| has_own == self[it].builtin.is_none());
        if let Some(exact) = self.exact_overload(recent.as_slice(), arguments) {
            return Some(exact);
        }
        let chosen = self.choose_overload(position, name, arguments, has_own)?;
        self.overloads.remember(name.name, chosen);
        Some(chosen)
    }

    /// An exact match wins. After that the user's overloads come before the built-in ones.
    fn choose_overload(
        &mut self,
        position: Position,
        name: Identifier,
        arguments: &[NodeId],
        has_own: bool,
    ) -> Option<FunctionId> {
        if has_own
            && let Some(exact) = self.exact_overload(self.own_group(name, arguments), arguments)
        {
            return Some(exact);
        }
        let mut builtins = std::mem::take(&mut self.candidates);
        builtins.clear();
        self.builtin_candidates(name.name, arguments, &mut builtins);
        let choice =
            self.exact_overload(&builtins, arguments).map(Choice::One).unwrap_or_else(|| {
                let own = if has_own { self.own_group(name, arguments) } else { &[] };
                match self.best_overload(own, arguments) {
                    Choice::None => self.best_overload(&builtins, arguments),
                    choice => choice,
                }
            });
        self.candidates = builtins;
        match choice {
            Choice::One(function) => Some(function),
            Choice::Ambiguous(best, rival) => {
                let function = self.text(name.name);
                let text = format!(
                    "the call `{function}({})` is ambiguous",
                    self.spell_arguments(arguments)
                );
                let notes =
                    [best, rival].map(|it| format!("it matches `{}`", self.spell_signature(it)));
                self.poison(rules::NO_OVERLOAD, position, &function, text)
                    .caret(name.position)
                    .notes
                    .extend(notes);
                Some(best)
            }
            Choice::None => {
                self.report_no_overload(position, name, arguments);
                None
            }
        }
    }

    fn own_group(&self, name: Identifier, arguments: &[NodeId]) -> &[FunctionId] {
        self.overloads.group(&self.tree.types, name.name, arguments.iter().map(|&it| self[it].ty))
    }

    #[cold]
    fn report_not_a_function(
        &mut self,
        position: Position,
        name: Identifier,
        symbol: Symbol,
    ) -> Option<FunctionId> {
        self.poisoned |=
            matches!(symbol, Symbol::Variable(it) if self[it].origin == Origin::Recovery);
        let (function, declared) = (self.text(name.name), self.declared_at(symbol));
        self.poison(
            rules::NO_OVERLOAD,
            position,
            &function,
            format!("`{function}` is not a function here"),
        )
        .caret(name.position)
        .related(declared, "this declaration hides any function of that name");
        None
    }

    #[cold]
    fn report_no_overload(&mut self, position: Position, name: Identifier, arguments: &[NodeId]) {
        const LOG_TEXT: Option<&str> = Some("no matching overloaded function found");
        let own = self.overloads.all.iter().filter(|&&function| self[function].name == name.name);
        let candidates: Vec<FunctionId> = own.copied().collect();
        if candidates.is_empty() && !self.is_builtin_function(name.name) {
            self.report_undeclared(name, position, Wanted::Function).log_text = LOG_TEXT;
            return;
        }
        self.poisoned |= self.doubtful_names.contains(&name.name);
        let listed = candidates.iter().take(LISTED_CANDIDATES);
        let mut notes: Vec<_> =
            listed.map(|&it| format!("there is `{}`", self.spell_signature(it))).collect();
        if candidates.len() > LISTED_CANDIDATES {
            notes.push(format!("and {} more", candidates.len() - LISTED_CANDIDATES));
        }
        notes.extend(self.builtin_forms(name.name, arguments));
        let function = self.text(name.name);
        let text =
            format!("no overload of `{function}` takes `({})`", self.spell_arguments(arguments));
        let message =
            self.poison(rules::NO_OVERLOAD, position, &function, text).caret(name.position);
        (message.notes, message.log_text) = (notes, LOG_TEXT);
    }

    /// The types of `arguments`, separated by commas.
    pub fn spell_arguments(&self, arguments: &[NodeId]) -> String {
        let types: Vec<_> =
            arguments.iter().map(|&argument| self.tree.spell(self[argument].ty)).collect();
        types.join(", ")
    }

    /// A function as its prototype spells it, without the names of its parameters.
    pub fn spell_signature(&self, function: FunctionId) -> String {
        let function = &self[function];
        let spell = |parameter: &Parameter| match parameter.qualifiers.storage {
            storage if storage.is_copied_out() => {
                format!("{} {}", storage.name(), self.tree.spell(parameter.ty))
            }
            _ => self.tree.spell(parameter.ty),
        };
        let parameters: Vec<_> = function.parameters.iter().map(spell).collect();
        format!(
            "{} {}({})",
            self.tree.spell(function.result),
            &self[function.name],
            parameters.join(", ")
        )
    }
}
