//! Modules and their symbols, variables and entry points.

use foldhash::HashMap;
use spirula_grammar::StorageClass;

use super::function::{enclosing, holds_buffer_pointer};
use super::{Subject, Symbols};
use crate::dialect::Role;
use crate::findings::{Checked, Fault, fail, require};
use crate::ir::{Ir, OperationId, TypeId, key};
use crate::rules;

/// The operations of a module that repeat an earlier symbol or entry point.
pub fn duplicates(
    ir: &Ir,
    module: OperationId,
    symbols: &Symbols,
) -> Vec<(OperationId, Box<Fault>)> {
    let mut entry_points = HashMap::default();
    let duplicate = |&operation: &OperationId| {
        let (first, message) = if ir[operation].role() == Role::EntryPoint {
            let identity = [key::FUNCTION, key::EXECUTION_MODEL, key::OWN_NAME]
                .map(|it| ir.attribute(operation, it));
            let first = *entry_points.entry(identity).or_insert(operation);
            (first, "the function already is an entry point for this execution model")
        } else {
            (
                *symbols.get(&ir.symbol_name(operation)?)?,
                "the module already has a symbol of this name",
            )
        };
        let fault = || Fault::new(rules::SYMBOL, message).related(ir[first].span, "the first one");
        (first != operation).then(|| (operation, fault()))
    };
    ir.body(module).iter().filter_map(duplicate).collect()
}

fn one_block(subject: &Subject) -> Checked {
    match subject.ir.blocks_of(subject.operation) {
        &[only] if subject.ir[only].arguments.is_empty() => Ok(()),
        _ => fail!(BLOCK, "a module must have exactly one block, without arguments"),
    }
}

pub fn builtin_module(subject: &Subject) -> Checked {
    let ir = subject.ir;
    foreign(subject)?;
    module(subject)?;
    for &(name, _) in ir.attributes(subject.operation) {
        let text = ir.names.text(name);
        let is_allowed = text.contains('.') || ir[subject.operation].family.is_inherent(name);
        require!(is_allowed, ATTRIBUTE, "the attribute `{text}` needs a dialect prefix");
    }
    Ok(())
}

pub fn module(subject: &Subject) -> Checked {
    one_block(subject)?;
    visibility(subject).map(drop)
}

/// Whether a symbol is public.
pub fn visibility(subject: &Subject) -> Checked<bool> {
    let ir = subject.ir;
    let given = subject.attribute(key::SYMBOL_VISIBILITY);
    match given.filter(|_| ir.symbol_name(subject.operation).is_some()).map(|it| ir.text(it)) {
        None | Some(Some("public")) => Ok(true),
        Some(Some("private" | "nested")) => Ok(false),
        _ => fail!(ATTRIBUTE, "the visibility must be `public`, `private` or `nested`"),
    }
}

/// A `spirv.module` and its functions hold no operation of `builtin` or `func` directly.
pub fn foreign(subject: &Subject) -> Checked {
    let is_in_module =
        subject.around.module.is_some_and(|it| subject.ir[it].role() == Role::Module);
    require!(
        !(is_in_module && matches!(subject.parent_role(), Some(Role::Module | Role::Function))),
        PLACEMENT,
        "a `spirv.module` can hold `spirv` operations only"
    );
    Ok(())
}

pub fn in_module(subject: &Subject) -> Checked {
    require!(
        subject.parent_role().is_some_and(Role::is_module),
        PLACEMENT,
        "it belongs directly in a module"
    );
    Ok(())
}

fn interface(subject: &Subject) -> Checked {
    subject.ir.list_attribute(subject.operation, key::INTERFACE).iter().try_for_each(|&variable| {
        let is_variable = |role| matches!(role, Role::GlobalVariable | Role::Own);
        subject.resolve(variable, "a global variable", is_variable).map(drop)
    })
}

pub fn entry_point(subject: &Subject) -> Checked {
    in_module(subject)?;
    if subject.parent_role() != Some(Role::Module) {
        return Ok(());
    }
    subject.resolve_attribute(key::FUNCTION, "a `spirv.func`", |role| role == Role::Function)?;
    interface(subject)
}

pub fn graph_entry_point(subject: &Subject) -> Checked {
    in_module(subject)
}

/// The type of a global variable or a specialization constant.
pub fn symbol_type(ir: &Ir, symbol: OperationId) -> Option<TypeId> {
    match ir[symbol].role() {
        Role::SpecConstant => ir.attribute_type(ir.attribute(symbol, key::DEFAULT_VALUE)?),
        _ => ir.type_attribute(symbol, key::TYPE),
    }
}

pub fn is_specialization(role: Role) -> bool {
    matches!(role, Role::SpecConstant | Role::SpecComposite | Role::SpecReplicate | Role::Own)
}

pub fn global_variable(subject: &Subject) -> Checked {
    in_module(subject)?;
    visibility(subject)?;
    let ty = symbol_type(subject.ir, subject.operation).unwrap_or(TypeId::NONE);
    match subject.ir.pointer(ty) {
        None => fail!(VARIABLE, "its type must be a pointer, found `{}`", subject.show(ty)),
        Some((_, storage @ (StorageClass::Generic | StorageClass::Function))) => {
            fail!(VARIABLE, "its storage class cannot be `{storage}`")
        }
        Some(_) => {}
    }
    if let Some(initializer) = subject.attribute(key::INITIALIZER) {
        let accepts = |role| is_specialization(role) && role != Role::SpecReplicate;
        subject.resolve(initializer, "a specialization constant", accepts)?;
    }
    Ok(())
}

pub fn variable(subject: &Subject) -> Checked {
    let ir = subject.ir;
    let Some((pointee, storage)) = ir.pointer(subject.result()) else { return Ok(()) };
    require!(
        storage == StorageClass::Function && subject.word(key::STORAGE_CLASS) == Some(storage),
        VARIABLE,
        "its storage class and its type's must be `Function`; others need `spirv.GlobalVariable`"
    );
    if let Some(&initializer) = subject.operands.first() {
        let is_constant = matches!(
            ir.defining_role(initializer),
            Some(Role::Constant | Role::ReferenceOf | Role::AddressOf)
        );
        require!(
            is_constant,
            VARIABLE,
            "the initializer must be a constant or the address of a global variable"
        );
    }
    for key in [key::DESCRIPTOR_SET, key::BINDING, key::BUILT_IN] {
        require!(
            subject.attribute(key).is_none(),
            VARIABLE,
            "only a global variable can have `{}`",
            ir.names.text(key)
        );
    }
    let [aliased, restricted] =
        [key::ALIASED_POINTER, key::RESTRICT_POINTER].map(|it| subject.attribute(it).is_some());
    require!(
        aliased != restricted || !holds_buffer_pointer(ir, pointee),
        VARIABLE,
        "it holds a physical storage buffer pointer, and needs either `aliased_pointer` or `restrict_pointer`"
    );
    Ok(())
}

fn has_type_of(subject: &Subject, symbol: OperationId) -> Checked {
    let Some(ty) = symbol_type(subject.ir, symbol) else { return Ok(()) };
    let outcome = subject.same_type(rules::OPERAND_TYPE, "the result", ty, subject.result());
    outcome.map_err(|fault| fault.related(subject.ir[symbol].span, "the symbol"))
}

pub fn address_of(subject: &Subject) -> Checked {
    enclosing(subject)?;
    let is_variable = |role| role == Role::GlobalVariable;
    has_type_of(
        subject,
        subject.resolve_attribute(key::VARIABLE, "a global variable", is_variable)?,
    )
}

pub fn reference_of(subject: &Subject) -> Checked {
    let what = "a specialization constant";
    let symbol = subject.resolve_attribute(key::SPEC_CONSTANT, what, is_specialization)?;
    require!(
        subject.ir[symbol].role() != Role::SpecReplicate || subject.is_in_own_spelling(),
        SYMBOL,
        "MLIR 22 cannot refer to a `spirv.EXT.SpecConstantCompositeReplicate`"
    );
    has_type_of(subject, symbol)
}
