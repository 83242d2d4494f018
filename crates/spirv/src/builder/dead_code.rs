//! Removes what nothing uses.

use spirula_grammar::{Class, ExtInstSet, GlslStd450, MemoryAccess, Op, OperandKind};

use super::{Builder, Emitted, Role, Section};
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

    /// Adds each word that is an id. Any other word adds 0, which saves a branch.
    #[inline]
    fn add_ids(&mut self, words: impl Iterator<Item = (u32, Role)>) {
        for (word, role) in words {
            let is_id = role.is_use() || matches!(role, Role::Result);
            self.0[if is_id { word as usize } else { 0 }] = true;
        }
    }
}

impl Builder {
    /// Removes the types, constants, global variables and imports that neither `roots` nor any
    /// function, entry point or execution mode leads to, with their names and decorations.
    ///
    /// Nothing may be interned afterwards.
    pub fn remove_unused_globals(&mut self, roots: &[Id]) {
        use Section::*;
        let mut live = Live(vec![false; self.bound as usize]);
        roots.iter().for_each(|&root| _ = live.add(root));
        for section in [EntryPoints, ExecutionModes, Sources, Declarations, Functions] {
            live.add_ids(self.section(section).tagged());
        }
        for annotation in self.section(Annotations).iter() {
            live.add_ids(annotation.tagged().skip(2));
        }

        // Definitions come before their uses, so one walk backward finds all that is needed. The
        // exception is a pointer that is declared ahead, which therefore always stays.
        let globals = self.section(Globals);
        for declaration in globals.iter().filter(|it| it.op() == Op::TypeForwardPointer) {
            live.add_ids(declaration.tagged());
        }
        let mut has_unused = false;
        for instruction in globals.iter_backward() {
            // An extended instruction out here is debug info, which is there to be read.
            if instruction.op() == Op::ExtInst || instruction.result().is_none_or(|id| live.has(id))
            {
                live.add_ids(instruction.tagged());
            } else {
                has_unused = true;
            }
        }
        if has_unused {
            globals.retain(|instruction| instruction.result().is_none_or(|id| live.has(id)));
        }
        for section in [Imports, Names, Annotations] {
            self.section(section).retain(|instruction| live.has(Id(instruction.words[1])));
        }
    }

    /// Removes the instructions in functions that have no effect and whose results nothing needs,
    /// and the variables that are never read. Control flow stays as it is.
    pub fn remove_dead_code(&mut self) {
        let bound = self.bound as usize;
        let is_maths = |it: &Emitted<'_>| string(&it.words[2..]) == ExtInstSet::GlslStd450.name();
        let maths = self.section(Section::Imports).iter().find(is_maths).and_then(Emitted::result);
        let code = self.section(Section::Functions);

        // The local variable that each pointer points into, or 0.
        let mut owner = vec![Id(0); bound];
        // An instruction that has a subject matters only once its subject does.
        let subject = |instruction: Emitted<'_>, owner: &[Id]| match instruction.op() {
            Op::Store => Some(owner[instruction.words[1] as usize]).filter(|&id| id != Id(0)),
            _ => instruction.result().filter(|_| is_pure(instruction, maths)),
        };
        let (mut waiting, mut live, mut pending) =
            (Waiting::new(bound), Live(vec![false; bound]), Vec::new());
        for instruction in code.iter() {
            match (instruction.op(), instruction.words) {
                (Op::Variable, &[_, _, result, ..]) => owner[result as usize] = Id(result),
                (Op::AccessChain, &[_, _, result, base, ..]) => {
                    owner[result as usize] = owner[base as usize];
                }
                _ => {}
            }
            match subject(instruction, &owner) {
                Some(id) => waiting.add(id, instruction.offset),
                None => pending.extend(instruction.uses().filter(|&id| live.add(id))),
            }
        }
        while let Some(id) = pending.pop() {
            for offset in waiting.on(id) {
                pending.extend(code.at(offset).uses().filter(|&id| live.add(id)));
            }
        }
        code.retain(|instruction| subject(instruction, &owner).is_none_or(|id| live.has(id)));
    }
}

/// For each id, a linked list of the instructions that matter if it does.
struct Waiting {
    /// By id, the number of its newest link. They count from 1.
    newest: Vec<u32>,
    /// An instruction's offset, and the number of the next link.
    links: Vec<(u32, u32)>,
}

impl Waiting {
    fn new(bound: usize) -> Self {
        Self { newest: vec![0; bound], links: Vec::new() }
    }

    fn add(&mut self, id: Id, offset: usize) {
        let newest = &mut self.newest[id.0 as usize];
        self.links.push((offset as u32, *newest));
        *newest = self.links.len() as u32;
    }

    fn on(&self, id: Id) -> impl Iterator<Item = usize> {
        let link = |number: u32| Some(self.links[number.checked_sub(1)? as usize]);
        std::iter::successors(link(self.newest[id.0 as usize]), move |&(_, next)| link(next))
            .map(|(offset, _)| offset as usize)
    }
}

/// Whether an instruction does nothing but give its result. `maths` is `GLSL.std.450`.
fn is_pure(instruction: Emitted<'_>, maths: Option<Id>) -> bool {
    let is_volatile = |(word, role)| {
        role == Role::Enumerant(OperandKind::MemoryAccess)
            && MemoryAccess(word).contains(MemoryAccess::Volatile)
    };
    match instruction.op() {
        Op::Load => !instruction.tagged().any(is_volatile),
        Op::Variable | Op::AccessChain | Op::Phi | Op::ArrayLength | Op::Undef => true,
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
