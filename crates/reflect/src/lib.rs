//! What a host program must know of a module: its entry points, resources and layouts.
//!
//! The module need not be valid, only decodable. `annotations` indexes names and decorations,
//! `types` describes types, `resources` classifies variables, and `entry_points` finds who uses
//! them. Structures are kept in one table and referred to by position, so nesting does not
//! multiply them. `budget` bounds what else can grow faster than the module.
//!
//! This crate is an implementation detail. Depend on `spirula` instead.

#![forbid(unsafe_code)]

mod annotations;
mod budget;
mod entry_points;
mod model;
mod resources;
mod types;

pub use model::*;
use spirula_base::{Diagnostic, Place};
use spirula_spirv::grammar::{Capability, Op};
use spirula_spirv::print::{Names, Printer};
use spirula_spirv::{Inst, Module};

use crate::annotations::Annotations;
use crate::budget::{Budget, MAX_SIZE};
use crate::types::Types;

/// The rules of reflection.
pub mod rules {
    spirula_base::rules! {
        /// The module cannot be reflected.
        ///
        /// One of its instructions cannot be decoded, its arrays nest more than 255 deep, or the
        /// result would take more than 256 MiB. Reflection checks nothing else: use `spirula val` for that.
        INPUT = "reflect-input";
    }
}

/// Describes a module's interface.
pub fn reflect(module: &Module) -> Result<Reflection, Box<Diagnostic>> {
    let budget = &Budget::new(MAX_SIZE);
    let refuse = |message| Box::new(Diagnostic::error(rules::INPUT, Place::default(), message));
    if let Some(damage) = module.damage().first() {
        let place = Printer::new(module, &Names::default()).place(damage.inst, Some(damage.word));
        return Err(Diagnostic::error(rules::INPUT, place, damage.fault.to_string()).into());
    }
    let annotations = Annotations::new(module, budget);
    let mut types = Types::new(module, &annotations, budget);
    let (entry_points, users) = entry_points::describe(module, &annotations, &mut types, budget);
    let (bindings, push_constants) =
        resources::describe(module, &annotations, &mut types, &users, budget);
    let specialization_constants = resources::specialization_constants(module, &annotations);
    let structures = types.finish().map_err(refuse)?;
    if budget.is_spent() {
        return Err(refuse(format!("the result would pass the limit of {} MiB", MAX_SIZE >> 20)));
    }
    Ok(Reflection {
        version: module.header().version,
        capabilities: all(module, Op::Capability)
            .map(|it| it.arg::<Capability>(0).to_string())
            .collect(),
        extensions: all(module, Op::Extension).map(|it| it.string(0).into_owned()).collect(),
        entry_points,
        bindings,
        push_constants,
        specialization_constants,
        structures,
    })
}

/// The instructions before the first function.
fn globals<'m>(module: &'m Module<'m>) -> impl Iterator<Item = Inst<'m>> {
    module.insts().take_while(|inst| inst.op() != Op::Function)
}

fn all<'m>(module: &'m Module<'m>, op: Op) -> impl Iterator<Item = Inst<'m>> {
    globals(module).filter(move |inst| inst.op() == op)
}
