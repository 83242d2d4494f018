//! Functions and graphs, calls and returns.

use spirula_grammar::{Decoration, LinkageType, StorageClass};

use super::{Subject, discardable, symbol};
use crate::dialect::Role;
use crate::dialect::constraint::A_TENSOR;
use crate::findings::{Checked, Fault, fail, require};
use crate::ir::{Attribute, Ir, OperationId, Type, TypeId, ValueId, key, lookup};
use crate::rules;

/// What all kinds of function have in common. Returns the inputs and results.
fn signature<'a>(subject: &Subject<'a>) -> Checked<(&'a [TypeId], &'a [TypeId])> {
    let (ir, function) = (subject.ir, subject.operation);
    let (inputs, results) = ir.function_signature(function).unwrap_or_default();
    for (list, types) in [(key::ARGUMENT_ATTRIBUTES, inputs), (key::RESULT_ATTRIBUTES, results)] {
        let Some(entries) = subject.attribute(list).map(|it| ir.items(it)) else { continue };
        let name = ir.names.text(list);
        require!(
            entries.len() == types.len(),
            ATTRIBUTE,
            "`{name}` must have {} entries",
            types.len()
        );
        for (&entry, &ty) in entries.iter().zip(types) {
            let takes_spirv =
                list == key::ARGUMENT_ATTRIBUTES || ir[function].role() == Role::Graph;
            discardable::parameter(ir, ir.entries(entry), takes_spirv.then_some(ty))?;
        }
    }
    if let Some(&entry) = ir.blocks_of(function).first() {
        match_types(subject, "entry block argument", inputs, &ir[entry].arguments)?;
    }
    Ok((inputs, results))
}

fn match_types(subject: &Subject, what: &str, expected: &[TypeId], values: &[ValueId]) -> Checked {
    let (needed, given) = (expected.len(), values.len());
    require!(needed == given, FUNCTION, "the number of {what}s must be {needed}, found {given}");
    let pairs = expected.iter().zip(subject.ir.types_of(values));
    match pairs.enumerate().find(|(_, (expected, found))| *expected != found) {
        Some((index, (&expected, found))) => {
            subject.same_type(rules::FUNCTION, &format!("{what} #{index}"), expected, found)
        }
        None => Ok(()),
    }
}

/// Matches values against a part of a function's type, and points to that function if they differ.
fn match_function(
    subject: &Subject,
    function: OperationId,
    what: &str,
    expected: &[TypeId],
    values: &[ValueId],
) -> Checked {
    match_types(subject, what, expected, values)
        .map_err(|fault: Box<Fault>| fault.related(subject.ir[function].span, "the function"))
}

pub fn builtin_function(subject: &Subject) -> Checked {
    signature(subject)?;
    symbol::in_module(subject)?;
    symbol::foreign(subject)?;
    let is_public = symbol::visibility(subject)?;
    require!(
        !is_public || !subject.ir.blocks_of(subject.operation).is_empty(),
        FUNCTION,
        "a function without a body must be `private` or `nested`"
    );
    Ok(())
}

/// Whether a type is a pointer into a physical storage buffer, or an array of them.
pub fn holds_buffer_pointer(ir: &Ir, ty: TypeId) -> bool {
    let element = if let Type::Array { element, .. } = ir[ty] { element } else { ty };
    ir.pointer(element).is_some_and(|(_, storage)| storage == StorageClass::PhysicalStorageBuffer)
}

pub fn function(subject: &Subject) -> Checked {
    let ir = subject.ir;
    let (inputs, results) = signature(subject)?;
    symbol::in_module(subject)?;
    symbol::visibility(subject)?;
    require!(
        results.len() <= 1,
        FUNCTION,
        "it can have one result at most, found {}",
        results.len()
    );
    if subject.parent_role() == Some(Role::Module) && ir.blocks_of(subject.operation).is_empty() {
        let linkage = subject.attribute(key::LINKAGE).and_then(|it| match &ir[it] {
            Attribute::Record(_, fields) => ir.word(fields[1]?),
            _ => None,
        });
        require!(
            linkage == Some(LinkageType::Import.0),
            FUNCTION,
            "without a body, it needs `Import` linkage"
        );
    }
    for (index, &ty) in inputs.iter().enumerate() {
        let Some((pointee, storage)) = ir.pointer(ty) else { continue };
        let choices = if holds_buffer_pointer(ir, pointee) {
            [Decoration::AliasedPointer, Decoration::RestrictPointer]
        } else if storage == StorageClass::PhysicalStorageBuffer {
            [Decoration::Aliased, Decoration::Restrict]
        } else {
            continue;
        };
        let attributes =
            ir.parameter_attributes(subject.operation, key::ARGUMENT_ATTRIBUTES, index);
        let decoration = lookup(attributes, key::DECORATION).and_then(|it| ir.word(it));
        require!(
            decoration.is_some_and(|it| choices.contains(&Decoration(it)))
                || subject.is_in_own_spelling(),
            FUNCTION,
            "argument #{index} leads to a physical storage buffer, and must be decorated `{}` or `{}`",
            choices[0],
            choices[1]
        );
    }
    Ok(())
}

pub fn graph(subject: &Subject) -> Checked {
    let (inputs, results) = signature(subject)?;
    symbol::in_module(subject)?;
    require!(!results.is_empty(), FUNCTION, "a graph needs a result");
    match inputs.iter().chain(results).find(|&&ty| !A_TENSOR.accepts(subject.ir, ty)) {
        Some(&ty) => {
            fail!(FUNCTION, "a graph takes and gives tensors only, found `{}`", subject.show(ty))
        }
        None => Ok(()),
    }
}

pub fn enclosing(subject: &Subject) -> Checked<OperationId> {
    match subject.around.function {
        Some(function) => Ok(function),
        None => fail!(PLACEMENT, "it belongs in a function"),
    }
}

fn call_to(subject: &Subject, callee: OperationId) -> Checked {
    let Some((inputs, results)) = subject.ir.function_signature(callee) else { return Ok(()) };
    match_function(subject, callee, "argument", inputs, subject.operands)?;
    match_function(subject, callee, "result", results, subject.ir.results(subject.operation))
}

pub fn call(subject: &Subject) -> Checked {
    enclosing(subject)?;
    call_to(
        subject,
        subject.resolve_attribute(key::CALLEE, "a `spirv.func`", |it| it == Role::Function)?,
    )
}

pub fn builtin_call(subject: &Subject) -> Checked {
    symbol::foreign(subject)?;
    let callee = subject
        .resolve_attribute(key::CALLEE, "a `func.func`", |it| it == Role::BuiltinFunction)?;
    call_to(subject, callee)
}

fn returns_from(subject: &Subject, function: OperationId) -> Checked {
    let Some((_, results)) = subject.ir.function_signature(function) else { return Ok(()) };
    match_function(subject, function, "returned value", results, subject.operands)
}

pub fn return_(subject: &Subject) -> Checked {
    match enclosing(subject)? {
        // MLIR lets these return anything, as they do halfway through a conversion.
        function if subject.ir[function].role() != Role::Function => Ok(()),
        function => returns_from(subject, function),
    }
}

pub fn builtin_return(subject: &Subject) -> Checked {
    require!(
        subject.parent_role() == Some(Role::BuiltinFunction),
        PLACEMENT,
        "it belongs directly in a `func.func`"
    );
    returns_from(subject, enclosing(subject)?)
}

pub fn graph_outputs(subject: &Subject) -> Checked {
    require!(
        subject.parent_role() == Some(Role::Graph),
        PLACEMENT,
        "it belongs directly in a `spirv.ARM.Graph`"
    );
    returns_from(subject, enclosing(subject)?)
}

pub fn graph_constant(subject: &Subject) -> Checked {
    let is_placed = subject.around.function.is_some_and(|it| subject.ir[it].role() == Role::Graph);
    require!(is_placed, PLACEMENT, "it belongs in a `spirv.ARM.Graph`");
    Ok(())
}
