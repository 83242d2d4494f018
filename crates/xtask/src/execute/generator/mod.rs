//! Seeded random compute shaders whose behaviour is fully defined.
//!
//! What keeps a program defined:
//! - Floats are whole numbers small enough for 16 bits, so no rounding or fusing can show.
//! - Divisors, shift counts and indices are masked into range. Integers wrap.
//! - The only side effect inside an expression is on `tick`, which nothing else reads, and only one
//!   operand of an operator without a sequence point has it.
//! - Every variable is written before it is read, and every loop has a counter.
//!
//! A program folds what it computes into `hash`, and leaves that in its buffer.

mod expression;
mod numeric;
mod place;
mod random;
mod statement;
mod types;

use std::fmt::Write;
use std::rc::Rc;

use expression::Context;
use random::Random;
use types::{Scalar, Structure, Type};

/// The size of a program's storage buffer, in bytes.
const BUFFER_SIZE: usize = 16 * 1024;
/// How many random words a program finds in its buffer.
const SEEDS: u32 = 8;

/// A shader, and what to run it on.
pub struct Program {
    pub source: String,
    pub target_env: &'static str,
    pub buffer: Vec<u8>,
    pub specialization: Vec<(u32, u32)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Access {
    Constant,
    ReadOnly,
    Local,
    /// Writable by `main` and procedures.
    Global,
}

#[derive(Clone)]
struct Variable {
    name: String,
    ty: Type,
    access: Access,
}

#[derive(Clone)]
struct Function {
    name: String,
    result: Option<Type>,
    parameters: Vec<(&'static str, Type)>,
    /// Whether it changes nothing outside itself, so that any expression may call it.
    pure: bool,
}

#[derive(Default)]
struct Generator {
    random: Random,
    text: String,
    names: u32,
    /// A few types, so that values often meet variables of their own type.
    scalars: Vec<Scalar>,
    aggregates: Vec<Type>,
    variables: Vec<Variable>,
    functions: Vec<Function>,
    current: Option<Function>,
    /// Drivers inline every call, so calls are rationed.
    calls_left: u32,
}

/// The program with this seed.
pub fn program(seed: u64) -> Program {
    let mut generator = Generator { random: Random::new(seed), ..Generator::default() };
    generator.declare_types();
    generator.declare_constants();
    let specialization = generator.declare_specialization_constants();
    let globals = generator.declare_globals();
    for _ in 0..generator.random.between(1, 3) {
        generator.function();
    }
    generator.main(globals);

    let Generator { mut random, text, .. } = generator;
    // `zero`, `result` and `counter` come before the seeds.
    let seeds = (0..SEEDS).map(|_| random.next() as u32);
    let mut buffer: Vec<u8> = [0; 3].into_iter().chain(seeds).flat_map(u32::to_le_bytes).collect();
    buffer.resize(BUFFER_SIZE, 0);
    let target_env = ["vulkan1.1", "vulkan1.2", "vulkan1.3"][(seed % 3) as usize];
    Program { source: text, target_env, buffer, specialization }
}

impl Generator {
    fn line(&mut self, line: impl std::fmt::Display) {
        writeln!(self.text, "{line}").expect("a string takes any text");
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn declare_types(&mut self) {
        self.line("#version 460");
        self.line("#extension GL_EXT_shader_explicit_arithmetic_types : require");
        self.line("#extension GL_EXT_scalar_block_layout : require");
        self.line("layout(local_size_x = 1) in;");
        self.scalars = vec![Scalar::Bool, Scalar::INT, Scalar::UINT, Scalar::FLOAT];
        for _ in 0..self.random.below(3) {
            self.scalars.push(*self.random.pick(&Scalar::ALL));
        }
        for _ in 0..self.random.between(1, 4) {
            let ty = if self.random.one_in(2) { self.array() } else { self.structure() };
            self.aggregates.push(ty);
        }
    }

    fn array(&mut self) -> Type {
        Type::Array(Rc::new(self.type_where(|ty| ty.leaves() <= 3)), self.random.between(1, 3))
    }

    fn structure(&mut self) -> Type {
        let name = self.name("S");
        let members: Vec<_> = (0..self.random.between(1, 3))
            .map(|_| self.type_where(|ty| ty.leaves() <= 4))
            .collect();
        self.line(format!("struct {name} {{"));
        for (index, member) in members.iter().enumerate() {
            self.line(format!("{member} m{index};"));
        }
        self.line("};");
        Type::Struct(Rc::new(Structure { name, members }))
    }

    fn any_type(&mut self) -> Type {
        let scalar = *self.random.pick(&self.scalars);
        match self.random.below(8) {
            0 | 1 if !self.aggregates.is_empty() => self.random.pick(&self.aggregates).clone(),
            2 | 3 if scalar.is_float() => {
                Type::Matrix(scalar, self.random.between(2, 4), self.random.between(2, 4))
            }
            4 | 5 => Type::Vector(scalar, 1),
            _ => Type::Vector(scalar, self.random.between(1, 4)),
        }
    }

    fn type_where(&mut self, suits: impl Fn(&Type) -> bool) -> Type {
        std::iter::repeat_with(|| self.any_type()).find(suits).expect("the search has no end")
    }

    fn declare_constants(&mut self) {
        for _ in 0..self.random.between(1, 4) {
            let (name, ty) = (self.name("c"), self.any_type());
            let value = self.expression(&ty, Context::constant());
            self.line(format!("const {ty} {name} = {value};"));
            self.variables.push(Variable { name, ty, access: Access::Constant });
        }
    }

    /// Returns the values that the pipeline gives to some of them.
    fn declare_specialization_constants(&mut self) -> Vec<(u32, u32)> {
        let mut values = Vec::new();
        for id in 0..self.random.below(3) {
            let ty = Type::Vector(*self.random.pick(&[Scalar::INT, Scalar::UINT]), 1);
            let (name, default) = (self.name("s"), self.random.below(100));
            self.line(format!("layout(constant_id = {id}) const {ty} {name} = {default};"));
            self.variables.push(Variable { name, ty, access: Access::ReadOnly });
            if self.random.one_in(2) {
                values.push((id, self.random.next() as u32));
            }
        }
        values
    }

    /// Returns the variables that `main` must write first.
    fn declare_globals(&mut self) -> std::ops::Range<usize> {
        let first = self.variables.len();
        let packing = self.random.pick(&["std140", "std430", "scalar"]);
        let order = self.random.pick(&["row_major", "column_major"]);
        self.line(format!("layout({packing}, {order}, binding = 0) buffer Io {{"));
        self.line("uint zero; uint result; uint counter; uint seed0; uvec4 seeds; uvec3 more;");
        for _ in 0..self.random.between(1, 4) {
            // The reference compiler mishandles stored aggregates that hold a `bool`.
            let ty =
                self.type_where(|ty| matches!(ty, Type::Vector(..)) || !ty.holds(Scalar::Bool));
            let order = *self.random.pick(&["", "", "layout(row_major) ", "layout(column_major) "]);
            self.declare_global(if matches!(ty, Type::Vector(..)) { "" } else { order }, ty);
        }
        self.line("};\nuint hash = 1u;\nuint tick = 0u;");
        self.line("uint bump(uint by) { tick = tick * 3u + by; return tick; }");
        for _ in 0..self.random.below(3) {
            let (storage, ty) = (*self.random.pick(&["", "", "shared "]), self.any_type());
            self.declare_global(storage, ty);
        }
        let written = first..self.variables.len();
        for (name, size) in [("seed0", 1), ("seeds", 4), ("more", 3)] {
            let ty = Type::Vector(Scalar::UINT, size);
            self.variables.push(Variable { name: name.into(), ty, access: Access::ReadOnly });
        }
        written
    }

    fn declare_global(&mut self, qualifier: &str, ty: Type) {
        let name = self.name("g");
        self.line(format!("{qualifier}{ty} {name};"));
        self.variables.push(Variable { name, ty, access: Access::Global });
    }

    fn function(&mut self) {
        let pure = self.random.one_in(2);
        let qualifiers: &[_] = if pure { &["in", "const"] } else { &["in", "out", "inout"] };
        let parameters: Vec<_> = (0..self.random.below(4))
            .map(|_| (*self.random.pick(qualifiers), self.any_type()))
            .collect();
        let result = (pure || self.random.one_in(2)).then(|| self.any_type());
        let function = Function { name: self.name("f"), result, parameters, pure };
        let names: Vec<_> = function.parameters.iter().map(|_| self.name("p")).collect();
        let list: Vec<_> = (function.parameters.iter().zip(&names))
            .map(|((qualifier, ty), name)| format!("{qualifier} {ty} {name}"))
            .collect();
        let result = function.result.as_ref().map_or("void".into(), Type::to_string);
        self.line(format!("{result} {}({}) {{", function.name, list.join(", ")));

        let outer = self.variables.len();
        (self.current, self.calls_left) = (Some(function.clone()), 1);
        for ((qualifier, ty), name) in function.parameters.iter().cloned().zip(names) {
            if qualifier == "out" {
                let value = self.expression(&ty, Context::pure(1));
                self.line(format!("{name} = {value};"));
            }
            let access = if qualifier == "const" { Access::ReadOnly } else { Access::Local };
            self.variables.push(Variable { name, ty, access });
        }
        let count = self.random.between(1, 3);
        self.statements(count, statement::Nest::function(2));
        self.return_statement();
        self.line("}");
        self.variables.truncate(outer);
        self.functions.push(function);
    }

    fn main(&mut self, globals: std::ops::Range<usize>) {
        self.line("void main() {");
        (self.current, self.calls_left) = (None, 0);
        let globals: Vec<_> = self.variables.drain(globals).collect();
        for global in &globals {
            let value = self.expression(&global.ty, Context::pure(1));
            self.line(format!("{} = {value};", global.name));
            self.variables.push(global.clone());
        }
        self.calls_left = 4;
        let first_local = self.variables.len();
        let count = self.random.between(5, 9);
        self.statements(count, statement::Nest::function(3));
        for variable in [globals, self.variables.split_off(first_local)].concat() {
            self.observe(&variable.name, &variable.ty);
        }
        self.line("result = hash ^ tick;\n}");
    }
}
