//! The attributes that any operation or parameter may carry under the dialect's prefix.

use super::Subject;
use crate::dialect::{Enumeration, Record};
use crate::findings::{Checked, fail, require};
use crate::ir::{Attribute, Ir, Named, TypeId};

pub fn check(subject: &Subject) -> Checked {
    let ir = subject.ir;
    for &(name, value) in ir.attributes(subject.operation) {
        let Some(short) = ir.names.text(name).strip_prefix("spirv.") else { continue };
        let fits = match short {
            "entry_point_abi" => matches!(ir[value], Attribute::Record(Record::EntryPointAbi, _)),
            "target_env" => matches!(ir[value], Attribute::TargetEnvironment(_)),
            _ => fail!(ATTRIBUTE, "an operation cannot have the attribute `spirv.{short}`"),
        };
        require!(fits, ATTRIBUTE, "`spirv.{short}` must hold a `#spirv.{short}`");
    }
    Ok(())
}

/// Checks the attributes of an argument or a result of type `ty`.
pub fn parameter(ir: &Ir, entries: &[Named], ty: TypeId) -> Checked {
    for &(name, value) in entries {
        let name = ir.names.text(name);
        require!(
            name.contains('.'),
            ATTRIBUTE,
            "the parameter attribute `{name}` needs a dialect prefix"
        );
        match (name, &ir[value]) {
            ("spirv.interface_var_abi", Attribute::InterfaceVariable { storage, .. }) => require!(
                storage.is_none() || ir.width(ty).is_some(),
                ATTRIBUTE,
                "`{name}` can give a storage class to a scalar only"
            ),
            ("spirv.decoration", Attribute::Enum(Enumeration::Decoration, _)) => {}
            ("spirv.interface_var_abi" | "spirv.decoration", _) => {
                fail!(ATTRIBUTE, "`{name}` must hold a `#{name}`")
            }
            _ => require!(
                !name.starts_with("spirv."),
                ATTRIBUTE,
                "a parameter cannot have the attribute `{name}`"
            ),
        }
    }
    Ok(())
}
