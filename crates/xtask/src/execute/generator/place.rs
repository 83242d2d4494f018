//! Paths into variables and values: indices, members and swizzles.

use super::expression::Context;
use super::types::{Scalar, Type};
use super::{Access, Generator, Variable};

impl Generator {
    pub(super) fn is_pure(&self) -> bool {
        self.current.as_ref().is_some_and(|function| function.pure)
    }

    /// A variable that may be written here, and that has a part of type `goal`.
    pub(super) fn writable(&mut self, suits: impl Fn(&Variable) -> bool) -> Option<Variable> {
        let pure = self.is_pure();
        self.random.pick_where(&self.variables, |variable| {
            let access = variable.access;
            (access == Access::Local || (access == Access::Global && !pure)) && suits(variable)
        })
    }

    /// A read of some variable's part of type `goal`.
    pub(super) fn read(&mut self, goal: &Type, context: Context) -> Option<String> {
        let variable = self.random.pick_where(&self.variables, |variable| {
            (!context.constant || variable.access == Access::Constant) && variable.ty.reaches(goal)
        })?;
        Some(variable.name + &self.path(&variable.ty, goal, context))
    }

    /// The type of some part of `ty`, or `ty` itself.
    pub(super) fn part_type(&mut self, ty: &Type) -> Type {
        match *ty {
            _ if self.random.one_in(3) => ty.clone(),
            Type::Vector(scalar, size) => Type::Vector(scalar, self.random.between(1, size)),
            _ => {
                let (_, part) = self.random.pick(&ty.parts()).clone();
                self.part_type(&part)
            }
        }
    }

    /// The selectors that lead from `ty` to `goal`. No swizzle repeats a component.
    pub(super) fn path(&mut self, ty: &Type, goal: &Type, context: Context) -> String {
        if let (&Type::Vector(scalar, size), &Type::Vector(_, wanted)) = (ty, goal) {
            return self.components(scalar, size, wanted, context);
        }
        let parts = ty.parts();
        let Some((selector, part)) = self.random.pick_where(&parts, |(_, part)| part.reaches(goal))
        else {
            return String::new();
        };
        let [here, further] = self.share(context);
        let is_struct = matches!(ty, Type::Struct(_));
        let selector = if is_struct { selector } else { self.index(parts.len() as u32, here) };
        selector + &self.path(&part, goal, further)
    }

    fn components(&mut self, scalar: Scalar, size: u32, wanted: u32, context: Context) -> String {
        if size == wanted && (size == 1 || !self.random.one_in(3)) {
            return String::new();
        }
        if wanted == 1 && self.random.one_in(3) {
            return self.index(size, context);
        }
        let kept = if self.random.one_in(4) { self.random.between(wanted, size) } else { wanted };
        let mut letters: Vec<_> = "xyzw".chars().take(size as usize).collect();
        let swizzle: String = (0..kept)
            .map(|_| letters.swap_remove(self.random.below(letters.len() as u32) as usize))
            .collect();
        let (from, to) = (Type::Vector(scalar, kept), Type::Vector(scalar, wanted));
        let further = if kept == wanted { String::new() } else { self.path(&from, &to, context) };
        format!(".{swizzle}{further}")
    }

    fn index(&mut self, length: u32, context: Context) -> String {
        if context.depth == 0 || self.random.one_in(2) {
            return format!("[{}]", self.random.below(length));
        }
        format!("[{} % {length}u]", self.expression(&Type::UINT, context.inner()))
    }
}
