//! Statements: declarations, assignments, calls and control flow.

use super::expression::{Context, EXACT_LIMIT};
use super::types::{Scalar, Type};
use super::{Access, Generator, Variable};

/// What surrounds a statement.
#[derive(Clone, Copy)]
pub struct Nest {
    /// How many more blocks may open.
    room: u32,
    may_break: bool,
    may_continue: bool,
}

impl Nest {
    pub fn function(room: u32) -> Self {
        Self { room, may_break: false, may_continue: false }
    }
}

impl Generator {
    fn context(&mut self) -> Context {
        Context { effects: !self.is_pure(), ..Context::pure(self.random.between(1, 3)) }
    }

    fn value(&mut self, ty: &Type) -> String {
        let context = self.context();
        self.expression(ty, context)
    }

    pub(super) fn statements(&mut self, count: u32, nest: Nest) {
        for _ in 0..count {
            while self.statement(nest).is_none() {}
        }
    }

    fn statement(&mut self, nest: Nest) -> Option<()> {
        let inner = nest.room.checked_sub(1).map(|room| Nest { room, ..nest });
        match self.random.below(20) {
            0..=2 => self.declaration(),
            3..=5 => self.assignment()?,
            6..=8 => self.update()?,
            9..=11 if !self.is_pure() => self.procedure_call()?,
            12..=14 if !self.is_pure() => {
                let (name, ty, context) = (self.name("v"), self.any_type(), self.context());
                let value = self.expression(&ty, context.up_to(EXACT_LIMIT));
                self.line(format!("{ty} {name} = {value};"));
                self.observe(&name, &ty);
            }
            15 if !self.is_pure() => {
                let operand = self.value(&Type::UINT);
                let name = self.random.pick(&["Add", "Xor", "Or", "Min", "Max", "Exchange"]);
                self.line(format!("hash += atomic{name}(counter, {operand});"));
            }
            16 | 17 => self.choice(inner?),
            18 => self.repetition(inner?),
            19 => self.switch(inner?),
            _ => return None,
        }
        Some(())
    }

    /// Folds every component of a variable into `hash`.
    pub(super) fn observe(&mut self, place: &str, ty: &Type) {
        let &Type::Vector(scalar, size) = ty else {
            return (ty.parts().iter())
                .for_each(|(selector, part)| self.observe(&format!("{place}{selector}"), part));
        };
        let term = |(letter, weight)| match scalar {
            Scalar::Float(_) => format!("uint(int({place}.{letter})) * {weight}u"),
            _ if scalar.bits() == 64 => {
                format!("uint({place}.{letter} + ({place}.{letter} >> 31)) * {weight}u")
            }
            _ => format!("uint({place}.{letter}) * {weight}u"),
        };
        let terms: Vec<_> = "xyzw".chars().zip([1, 19, 211, 4099]).map(term).collect();
        self.line(format!("hash = hash * 31u + {};", terms[..size as usize].join(" + ")));
    }

    fn declaration(&mut self) {
        let (name, ty) = (self.name("v"), self.any_type());
        let (qualifier, access, value) = match self.random.below(6) {
            0 => ("const ", Access::Constant, self.expression(&ty, Context::constant())),
            1 => ("const ", Access::ReadOnly, self.value(&ty)),
            _ => ("", Access::Local, self.value(&ty)),
        };
        self.line(format!("{qualifier}{ty} {name} = {value};"));
        self.variables.push(Variable { name, ty, access });
    }

    fn assignment(&mut self) -> Option<()> {
        let variable = self.writable(|_| true)?;
        let (ty, context) = (self.part_type(&variable.ty), self.context());
        let [left, right] = self.share(context);
        let (path, value) = (self.path(&variable.ty, &ty, left), self.expression(&ty, right));
        self.use_result(&format!("{}{path} = {value}", variable.name), &ty);
        Some(())
    }

    /// Makes a statement of an assignment, at times with a look at its value.
    fn use_result(&mut self, assignment: &str, ty: &Type) {
        if self.is_pure() || !self.random.one_in(3) {
            return self.line(format!("{assignment};"));
        }
        let name = self.name("v");
        self.line(format!("{ty} {name} = ({assignment});"));
        self.observe(&name, ty);
    }

    /// A compound assignment, an increment or a decrement.
    fn update(&mut self) -> Option<()> {
        let variable = self.writable(|_| true)?;
        let (ty, context) = (self.part_type(&variable.ty), self.context());
        let (Type::Vector(scalar, size) | Type::Matrix(scalar, size, _)) = ty else { return None };
        if scalar == Scalar::Bool || (scalar.is_float() && variable.ty.leaves() > 4) {
            return None;
        }
        let [left, right] = self.share(context);
        let place = variable.name.clone() + &self.path(&variable.ty, &ty, left);
        let step = *self.random.pick(&["++", "--"]);
        let update = match self.random.below(6) {
            0 => format!("{step}{place}"),
            1 => format!("{place}{step}"),
            _ if scalar.is_integer() => {
                let (operator, operand) = self.integer_operation(scalar, size, right);
                format!("{place} {operator}= {operand}")
            }
            2 if size > 1 => {
                format!("{place} *= {}", self.expression(&Type::Matrix(scalar, size, size), right))
            }
            3 => format!("{place} *= {}", self.expression(&Type::Vector(scalar, 1), right)),
            _ => {
                let operand = self.expression(&ty, right);
                format!("{place} {}= {operand}", self.random.pick(&["+", "-"]))
            }
        };
        self.use_result(&update, &ty);
        if scalar.is_float() {
            // The variable may now be too large to compute with.
            if !self.is_pure() {
                self.observe(&variable.name, &variable.ty);
            }
            let small = self.expression(&variable.ty, Context { depth: 0, ..Context::constant() });
            self.line(format!("{} = {small};", variable.name));
        }
        Some(())
    }

    fn procedure_call(&mut self) -> Option<()> {
        let function = self.random.pick_where(&self.functions, |function| !function.pure)?;
        self.calls_left = self.calls_left.checked_sub(1)?;
        // Results are copied out in no defined order, so no variable takes two.
        let (mut arguments, mut written) = (Vec::new(), Vec::<Variable>::new());
        let lucky = self.random.below(3) as usize;
        for (position, (qualifier, ty)) in function.parameters.iter().enumerate() {
            let context = Context { effects: position == lucky, ..self.context() };
            if *qualifier == "in" {
                arguments.push(self.expression(ty, context));
                continue;
            }
            let is_free = |variable: &Variable| {
                variable.ty.reaches(ty) && written.iter().all(|other| other.name != variable.name)
            };
            let variable = self.writable(is_free).unwrap_or_else(|| {
                let (name, value) = (self.name("v"), self.value(ty));
                self.line(format!("{ty} {name} = {value};"));
                Variable { name, ty: ty.clone(), access: Access::Local }
            });
            arguments.push(variable.name.clone() + &self.path(&variable.ty, ty, context));
            written.push(variable);
        }
        let call = format!("{}({})", function.name, arguments.join(", "));
        match function.result {
            Some(ty) => self.use_result(&call, &ty),
            None => self.line(format!("{call};")),
        }
        written.iter().for_each(|variable| self.observe(&variable.name, &variable.ty));
        Some(())
    }

    pub(super) fn return_statement(&mut self) {
        match self.current.clone().map(|function| function.result) {
            Some(Some(ty)) => {
                let value = self.value(&ty);
                self.line(format!("return {value};"));
            }
            Some(None) => self.line("return;"),
            None => self.line("result = hash + tick; return;"),
        }
    }

    /// Some statements in braces. With `may_jump`, they can end in a jump.
    fn block(&mut self, nest: Nest, may_jump: bool) {
        self.line("{");
        let (outer, count) = (self.variables.len(), self.random.below(3));
        if !self.is_pure() {
            self.line(format!("hash = hash * 5u + {}u;", self.names));
        }
        self.statements(count, nest);
        match self.random.below(6) {
            _ if !may_jump => {}
            0 | 1 if nest.may_break => self.line("break;"),
            2 | 3 if nest.may_continue => self.line("continue;"),
            4 if self.current.is_some() || self.random.one_in(4) => self.return_statement(),
            _ => {}
        }
        self.variables.truncate(outer);
        self.line("}");
    }

    fn choice(&mut self, nest: Nest) {
        for keyword in ["if", "else if", "else if"].iter().take(self.random.between(1, 3) as usize)
        {
            let condition = self.value(&Type::BOOL);
            self.line(format!("{keyword} ({condition})"));
            self.block(nest, true);
        }
        if self.random.one_in(2) {
            self.line("else");
            self.block(nest, true);
        }
    }

    fn repetition(&mut self, nest: Nest) {
        let (i, times) = (self.name("i"), self.random.between(1, 4));
        let extra = if self.random.one_in(2) { self.value(&Type::BOOL) } else { "true".into() };
        let step = if self.is_pure() { "" } else { ", tick += 7u" };
        let (head, tail) = match self.random.below(4) {
            0 => (format!("for (; {i} < {times}; {i}++{step}) {{"), "}".into()),
            1 => (format!("while ({i}++ < {times} && {extra}) {{"), "}".into()),
            2 => ("do {".into(), format!("}} while (++{i} < {times} && {extra});")),
            _ => (format!("for (;;) {{ if ({i}++ >= {times}) break;"), "}".into()),
        };
        self.line(format!("int {i} = 0;\n{head}"));
        let ty = Type::Vector(Scalar::INT, 1);
        self.variables.push(Variable { name: i, ty, access: Access::ReadOnly });
        let nest = Nest { may_break: true, may_continue: true, ..nest };
        if self.random.one_in(2) {
            let condition = self.value(&Type::BOOL);
            let jump = self.random.pick(&["break", "continue"]);
            self.line(format!("if ({condition}) {jump};"));
        }
        let may_jump = self.random.one_in(4);
        self.block(nest, may_jump);
        self.line(tail);
    }

    fn switch(&mut self, nest: Nest) {
        let selector = self.value(&Type::Vector(Scalar::INT, 1));
        self.line(format!("switch (({selector} & 3) - 1) {{"));
        let mut labels = vec!["case -1:", "case 0:", "case 1:", "case 2:", "default:"];
        for remaining in (0..self.random.between(1, 5)).rev() {
            let label = labels.swap_remove(self.random.below(labels.len() as u32) as usize);
            self.line(label);
            if remaining == 0 || !self.random.one_in(4) {
                self.block(Nest { may_break: true, ..nest }, true);
            }
            if remaining == 0 {
                // The reference compiler refuses a last label that only an empty block follows.
                self.line("break;");
            }
        }
        self.line("}");
    }
}
