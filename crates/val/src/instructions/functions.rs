//! Functions, their parameters, calls and returns.

use foldhash::HashSet;
use spirula_grammar::{AddressingModel, Capability, Op, StorageClass};
use spirula_spirv::InstId;

use super::memory::logical::restricted_class;
use crate::check::words::counted;
use crate::check::{Check, Meter, Operand, Site, Type};
use crate::rules;

pub fn check(site: &Site) -> Check {
    if site.op == Op::Function { check_function(site) } else { check_call(site) }
}

/// The type of the function that starts at this sound `OpFunction`.
fn signature<'c>(site: &Site<'c>, function: InstId) -> Check<Option<Type<'c>>> {
    site.cx.sound(function)?;
    site.cx.as_type(site.cx.module.inst(function).id(1))
}

fn check_function(site: &Site) -> Check {
    let cx = site.cx;
    site.defined_by(1, Op::TypeFunction)?;
    let ty = site.type_argument(1)?.ty;
    if let Some(returned) = ty.return_type() {
        site.result()?.require_type(returned, format_args!("which {ty} returns"))?;
    }
    let after = cx.module.range(site.inst.index(), InstId::new(cx.module.len())).skip(1);
    let head =
        after.take_while(|it| matches!(it.op(), Op::FunctionParameter | Op::Line | Op::NoLine));
    let mut expected = ty.members();
    let count = || counted(ty.members().len(), "parameter");
    for parameter in head.filter(|it| it.op() == Op::FunctionParameter) {
        let wanted = expected.next();
        cx.visit(parameter.index(), || {
            let parameter = Site::new(cx, parameter, site.function);
            cx.position(parameter.inst.result_type().unwrap_or_default())?;
            match wanted {
                Some(wanted) => {
                    parameter.result()?.require_type(wanted, format_args!("as in {ty}")).map(drop)
                }
                None => parameter
                    .error(rules::OPERAND_COUNT, format!("{ty} has only {}", count()))
                    .defined_here(ty.id())
                    .fail(),
            }
        });
    }
    if expected.len() > 0 {
        let message = format!(
            "{ty} has {}, but the function declares {}",
            count(),
            ty.members().len() - expected.len()
        );
        site.error_at(1, rules::OPERAND_COUNT, message).defined_here(ty.id()).warn();
    }
    Ok(())
}

fn check_call(site: &Site) -> Check {
    let callee = site.defined_by(0, Op::Function)?;
    // A callee that comes later, and has no function type, gets its own error then.
    let Some(ty) = signature(site, callee.index())? else { return Ok(()) };
    let Some(returned) = ty.return_type() else { return Ok(()) };
    let name = std::fmt::from_fn(|f| f.write_str(&site.cx.name(site.id(0))));
    site.result()?.require_type(returned, format_args!("which {name} returns"))?;
    if let Some(class) = restricted_class(returned) {
        check_logical_result(site, class)?;
    }
    let (expected, found) = (ty.members().len(), site.args().len() - 1);
    if expected != found {
        let message = format!("{name} takes {}, not {found}", counted(expected, "argument"));
        return site.error(rules::OPERAND_COUNT, message).defined_here(site.id(0)).fail();
    }
    for (argument, parameter) in site.values(1).zip(ty.members()) {
        let argument = argument?;
        let may_differ = site.cx.options.before_hlsl_legalization && argument.ty != parameter;
        if !(may_differ && legalizes_to(argument.ty, parameter)?) {
            argument.require_type(parameter, "that parameter's")?;
        }
        if let Some(class) = restricted_class(parameter) {
            check_logical_argument(site, argument, class)?;
        }
    }
    Ok(())
}

/// Whether HLSL legalization can pass one pointer for another: their pointees match, and the
/// parameter's types add no decoration.
fn legalizes_to(argument: Type, parameter: Type) -> Check<bool> {
    let cx = argument.cx();
    let adds_nothing = |from: Type, to: Type| {
        let decorations = |ty: Type| {
            let all = cx.decorations_within(ty.position()).iter();
            all.map(|applied| (applied.member, applied.kind, applied.value))
        };
        let given: HashSet<_> = decorations(from).collect();
        cx.meter.count(Meter::ENTRY * given.len());
        decorations(to).all(|wanted| given.contains(&wanted))
    };
    let Some((from, to)) = argument.pointee().zip(parameter.pointee()) else { return Ok(false) };
    Ok(from.logically_matches(to)? && adds_nothing(argument, parameter) && adds_nothing(from, to))
}

fn check_logical_result(site: &Site, class: StorageClass) -> Check {
    let needed = match class {
        StorageClass::StorageBuffer => Capability::VariablePointersStorageBuffer,
        StorageClass::Workgroup => Capability::VariablePointers,
        _ => {
            return site
                .result()?
                .error(
                    rules::RESULT_TYPE,
                    format!("a function cannot return a logical `{class}` pointer"),
                )
                .fail();
        }
    };
    site.require_capability(&[needed], format_args!("returning a `{class}` pointer"))
}

fn check_logical_argument(site: &Site, argument: Operand, class: StorageClass) -> Check {
    let may_be_derived = match class {
        StorageClass::Function | StorageClass::Private | StorageClass::AtomicCounter => false,
        StorageClass::TileImageEXT | StorageClass::TileAttachmentQCOM => false,
        StorageClass::UniformConstant => true,
        StorageClass::Workgroup => site.cx.has(Capability::VariablePointers),
        StorageClass::StorageBuffer => {
            let any_of = [Capability::VariablePointersStorageBuffer, Capability::VariablePointers];
            return site.require_capability(&any_of, "passing a `StorageBuffer` pointer");
        }
        _ => {
            return argument
                .error(
                    rules::OPERAND_TYPE,
                    format!("a logical `{class}` pointer cannot be passed to a function"),
                )
                .fail();
        }
    };
    let origin = argument.definition().op();
    if !may_be_derived
        && !matches!(origin, Op::Variable | Op::UntypedVariableKHR | Op::FunctionParameter)
    {
        let message = format!(
            "a `{class}` pointer argument must be a variable or a parameter, not an `{origin}`"
        );
        return argument.error(rules::OPERAND_KIND, message).fail();
    }
    Ok(())
}

pub fn check_return(site: &Site) -> Check {
    let cx = site.cx;
    let Some(function) = site.function.map(|function| cx.functions[function].start) else {
        return Ok(());
    };
    let Some(returned) = signature(site, function)?.and_then(Type::return_type) else {
        return Ok(());
    };
    let is_void = returned.op() == Op::TypeVoid;
    if is_void != (site.op == Op::Return) {
        let message = format!(
            "the function returns {returned}, so it needs `{}`",
            if is_void { Op::Return } else { Op::ReturnValue }
        );
        return site
            .error(rules::OPERAND_TYPE, message)
            .related(function, "in this function")
            .fail();
    }
    if is_void {
        return Ok(());
    }
    let value = site.value(0)?.require_type(returned, "which the function returns")?;
    if returned.is_pointer()
        && cx.features.addressing_model == AddressingModel::Logical
        && !cx.options.relaxes_logical_pointers()
    {
        value.require_that(
            cx.features.has_variable_pointers(),
            "no pointer, without a capability for variable pointers",
        )?;
    }
    Ok(())
}
