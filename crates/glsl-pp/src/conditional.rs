//! `#if` and its relatives.

use crate::directive::Directive;
use crate::expression::Evaluator;
use crate::include::Guard;
use crate::preprocessor::Preprocessor;
use crate::{Name, Position, TokenKind, rules, scan};

/// A `#if` whose `#endif` has not come yet.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Conditional {
    opened_at: Position,
    has_else: bool,
}

impl Preprocessor<'_> {
    /// Handles a conditional directive in active text, and passes over what it makes inactive.
    pub fn conditional(&mut self, directive: Directive, at: Position) {
        let opened = Conditional { opened_at: at, has_else: false };
        match directive {
            Directive::If | Directive::Ifdef | Directive::Ifndef => {
                self.conditionals.push(opened);
                if !self.condition(directive) {
                    self.skip_branches(true);
                }
            }
            _ if self.conditionals.is_empty() => {
                let word = directive.spelling();
                let message = format!("this `{word}` has no `#if`");
                self.output.error(rules::UNBALANCED_CONDITIONAL, at, word, message);
                self.skip_line();
            }
            Directive::Endif => self.end_conditional(),
            _ => {
                self.next_branch(directive, at);
                self.skip_branches(false);
            }
        }
    }

    /// Reads the rest of the directive. A condition with an error counts as true.
    fn condition(&mut self, directive: Directive) -> bool {
        if matches!(directive, Directive::If | Directive::Elif) {
            if matches!(self.guard, Guard::Possible(_)) {
                let name = undefined_name(self.lexer.rest_of_line());
                let name = name.map(|name| self.output.names.intern(name));
                self.open_guard(name);
            }
            let mut evaluator = Evaluator::new(self);
            let (value, last) = (evaluator.expression(), evaluator.token);
            match value {
                Some(_) => self.expect_line_end(last, directive),
                None => self.finish_line(last),
            }
            return value != Some(0);
        }
        let name = self.next();
        if name.kind != TokenKind::Identifier {
            self.expected("a macro's name", name, directive.spelling());
            self.finish_line(name);
            return true;
        }
        let end = self.next();
        if !end.ends_line() {
            self.expected("the end of the line", end, directive.spelling());
            self.finish_line(end);
        }
        if matches!(self.guard, Guard::Possible(_)) {
            self.open_guard(Some(name.name()));
        }
        self.is_defined(name.name()) == (directive == Directive::Ifdef)
    }

    /// At a file's first directive, which asks that the macro `name` be undefined, if there is one.
    fn open_guard(&mut self, name: Option<Name>) {
        let is_first = self.guard == Guard::Possible(self.output.token_count());
        let depth = self.conditionals.len();
        self.guard =
            name.filter(|_| is_first).map_or(Guard::None, |name| Guard::Open { name, depth });
    }

    /// Notes a `#else` or a `#elif`. It reads the rest of the line only for the former.
    fn next_branch(&mut self, directive: Directive, at: Position) {
        if matches!(self.guard, Guard::Open { depth, .. } if depth == self.conditionals.len()) {
            self.guard = Guard::None;
        }
        let Some(conditional) = self.conditionals.last_mut() else { return };
        if conditional.has_else {
            let word = directive.spelling();
            let message = format!("`{word}` cannot follow `#else`");
            self.output.error(rules::UNBALANCED_CONDITIONAL, at, word, message);
        }
        if directive == Directive::Else {
            conditional.has_else = true;
            let end = self.next();
            self.expect_line_end(end, directive);
        }
    }

    fn end_conditional(&mut self) {
        if let Guard::Open { name, depth } = self.guard
            && depth == self.conditionals.len()
        {
            self.guard = Guard::Closed { name, tokens: self.output.token_count() };
        }
        self.conditionals.pop();
        let end = self.next();
        self.expect_line_end(end, Directive::Endif);
    }

    /// Passes over text up to the `#endif`, or, if `seeks_branch`, up to a branch that holds.
    fn skip_branches(&mut self, seeks_branch: bool) {
        let depth = self.conditionals.len();
        while self.output.stopped_at.is_none() && self.lexer.skip_to_directive(&mut self.output) {
            let mut word = self.next();
            // Published shaders have `##else`, which glslang takes for `#else` in inactive text.
            while matches!(word.kind, TokenKind::Hash | TokenKind::HashHash) {
                word = self.next();
            }
            let may_enter = seeks_branch && self.conditionals.len() == depth;
            match self.directive_named(word) {
                Some(Directive::If | Directive::Ifdef | Directive::Ifndef) => {
                    self.conditionals
                        .push(Conditional { opened_at: word.position, has_else: false });
                }
                Some(Directive::Endif) => {
                    self.end_conditional();
                    if self.conditionals.len() < depth {
                        return;
                    }
                }
                Some(directive @ (Directive::Else | Directive::Elif)) => {
                    self.next_branch(directive, word.position);
                    if may_enter && (directive == Directive::Else || self.condition(directive)) {
                        return;
                    }
                }
                _ => {}
            }
        }
    }

    pub fn check_conditionals_closed(&mut self) {
        if let Some(conditional) = self.conditionals.last() {
            // glslang blames the end of the file.
            let at =
                if self.options.as_glslang { self.lexer.position() } else { conditional.opened_at };
            self.output.error(rules::UNBALANCED_CONDITIONAL, at, "#if", "a `#if` has no `#endif`");
        }
    }
}

/// The name in a condition that is `!defined(NAME)` or `!defined NAME`, and no more.
fn undefined_name(condition: &str) -> Option<&str> {
    let operand = condition.trim().strip_prefix('!')?.trim_start().strip_prefix("defined")?;
    let name = match operand.trim_start().strip_prefix('(') {
        Some(inside) => inside.strip_suffix(')')?,
        None => operand.strip_prefix([' ', '\t'])?,
    };
    Some(name.trim()).filter(|name| scan::name_end(name.as_bytes(), 0) == name.len())
}
