//! Removes what nothing uses.

use spirula_grammar::{Class, ExtInstSet, GlslStd450, MemoryAccess, Op, OperandKind};

use super::{Builder, Code, Emitted, Role, Section};
use crate::Id;
use crate::binary::string;

/// A set of ids.
struct Live(Vec<bool>);

impl Live {
    fn has(&self, id: Id) -> bool {
        self.0[id.0 as usize]
    }

    /// Returns whether the id is new.
    fn add(&mut self, id: Id) -> bool {
        !std::mem::replace(&mut self.0[id.0 as usize], true)
    }

    /// Whether the instruction stays: what it defines or else what it is about is in the set.
    fn keeps(&self, instruction: Emitted<'_>) -> bool {
        match instruction.op() {
            Op::Line | Op::NoLine => true,
            _ => instruction.result().or(instruction.uses().next()).is_none_or(|id| self.has(id)),
        }
    }
}

impl Builder {
    /// Removes the types, constants, global variables and imports that neither `roots` nor any
    /// function, entry point or execution mode leads to, with their names and decorations.
    ///
    /// Nothing may be interned afterwards.
    pub fn remove_unused_globals(&mut self, roots: &[Id]) {
        let mut live = Live(vec![false; self.bound as usize]);
        let fixed = [Section::EntryPoints, Section::ExecutionModes, Section::Sources];
        let fixed = fixed.map(|section| &self.sections[section as usize]);
        for instruction in fixed.into_iter().chain(self.function_code()).flat_map(Code::iter) {
            for (word, role) in instruction.tagged() {
                live.0[word as usize * usize::from(is_id(role))] = true;
            }
        }

        let globals = &self.sections[Section::Globals as usize];
        let mut definitions = vec![u32::MAX; self.bound as usize];
        let mut pending = Vec::from(roots);
        for instruction in globals.iter() {
            let Some(result) = instruction.result() else { continue };
            definitions[result.0 as usize] = instruction.offset as u32;
            // Extended instructions out here are debug info, which is there to be read.
            let is_root = matches!(instruction.op(), Op::ExtInst | Op::ExtInstWithForwardRefsKHR);
            if std::mem::take(&mut live.0[result.0 as usize]) || is_root {
                pending.push(result);
            }
        }
        for annotation in self.sections[Section::Annotations as usize].iter() {
            pending.extend(annotation.uses().skip(1));
        }
        while let Some(id) = pending.pop() {
            let offset = definitions[id.0 as usize];
            if live.add(id) && offset != u32::MAX {
                pending.extend(globals.at(offset as usize).uses().filter(|&id| !live.has(id)));
            }
        }

        for section in [Section::Imports, Section::Names, Section::Annotations, Section::Globals] {
            self.section(section).retain(|instruction| live.keeps(instruction));
        }
    }

    /// Removes the instructions in functions that have no effect and whose results nothing needs,
    /// and the variables that are never read. Control flow stays as it is.
    pub fn remove_dead_code(&mut self) {
        let bound = self.bound as usize;
        let imports = &self.sections[Section::Imports as usize];
        let is_maths = |it: &Emitted<'_>| string(&it.words[2..]) == ExtInstSet::GlslStd450.name();
        let maths = imports.iter().find(is_maths).and_then(Emitted::result);

        let (mut live, mut needed_by) = (Live(vec![false; bound]), Vec::new());
        // The local variable that each pointer points into.
        let mut owner: Vec<Option<Id>> = vec![None; bound];
        for function in &mut self.functions {
            for id in function.variables.iter().filter_map(Emitted::result) {
                owner[id.0 as usize] = Some(id);
            }
            // An instruction matters only once its subject does.
            let subject = |instruction: Emitted<'_>, owner: &[Option<Id>]| match instruction.op() {
                Op::Store => owner[instruction.words[1] as usize],
                _ => instruction.result().filter(|_| is_pure(instruction, maths)),
            };
            let mut pending = Vec::new();
            needed_by.clear();
            for instruction in function.body.iter() {
                if let (Op::AccessChain, &[_, _, result, base, ..]) =
                    (instruction.op(), instruction.words)
                {
                    owner[result as usize] = owner[base as usize];
                }
                match subject(instruction, &owner) {
                    Some(id) => needed_by.push((id.0, instruction.offset)),
                    None => pending.extend(instruction.uses()),
                }
            }
            needed_by.sort_unstable();
            while let Some(id) = pending.pop() {
                if live.add(id) {
                    let first = needed_by.partition_point(|&(subject, _)| subject < id.0);
                    let needed = needed_by[first..].iter().take_while(|it| it.0 == id.0);
                    pending.extend(needed.flat_map(|&(_, offset)| function.body.at(offset).uses()));
                }
            }
            function.variables.retain(|variable| live.keeps(variable));
            function.body.retain(|it| subject(it, &owner).is_none_or(|id| live.has(id)));
        }
    }
}

fn is_id(role: Role) -> bool {
    matches!(role, Role::ResultType | Role::Result | Role::Id)
}

/// Whether an instruction does nothing but give its result. `maths` is `GLSL.std.450`.
fn is_pure(instruction: Emitted<'_>, maths: Option<Id>) -> bool {
    let is_volatile = |(word, role)| {
        role == Role::Enumerant(OperandKind::MemoryAccess)
            && MemoryAccess(word).contains(MemoryAccess::Volatile)
    };
    match instruction.op() {
        Op::Load => !instruction.tagged().any(is_volatile),
        Op::AccessChain | Op::Phi | Op::ArrayLength | Op::Undef => true,
        Op::ExtInst => {
            Some(Id(instruction.words[3])) == maths
                && !matches!(GlslStd450(instruction.words[4]), GlslStd450::Modf | GlslStd450::Frexp)
        }
        op => op.info().is_some_and(|info| {
            matches!(
                info.class,
                Class::Arithmetic
                    | Class::Bit
                    | Class::Composite
                    | Class::Conversion
                    | Class::Derivative
                    | Class::Image
                    | Class::RelationalAndLogical
            )
        }),
    }
}
