//! The attributes that any operation or parameter may carry under the dialect's prefix, or ours.

use super::Subject;
use crate::dialect::{Enumeration, OWN_PREFIX, Record};
use crate::findings::{Checked, fail, require};
use crate::ir::{Attribute, AttributeId, Ir, Name, Named, TypeId, key};

#[inline]
pub fn check(subject: &Subject) -> Checked {
    let ir = subject.ir;
    let family = ir[subject.operation].family;
    for &(name, value) in ir.attributes(subject.operation) {
        if family.is_inherent(name) {
            continue;
        }
        own_attribute(ir, name, value)?;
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

/// Other names with our prefix are kept free for later versions of our own spelling.
fn own_attribute(ir: &Ir, name: Name, value: AttributeId) -> Checked {
    let text = ir.names.text(name);
    let is_dictionary = |&item: &AttributeId| matches!(ir[item], Attribute::Dictionary(_));
    let (fits, what) = match (name, &ir[value]) {
        (key::OWN_DECORATIONS, value) => (
            matches!(value, Attribute::Array(items) if items.iter().all(is_dictionary)),
            "an array of dictionaries",
        ),
        (key::OWN_NAME, value) => (matches!(value, Attribute::String(_)), "a string"),
        (key::OWN_VERSION, value) => {
            (matches!(value, Attribute::Scalar { ty: TypeId::I32, .. }), "an `i32`")
        }
        _ if text.starts_with(OWN_PREFIX) => fail!(OWN_SPELLING, "there is no attribute `{text}`"),
        _ => return Ok(()),
    };
    require!(fits, OWN_SPELLING, "`{text}` must be {what}");
    Ok(())
}

/// Checks the attributes of an argument or a result. Without its type, it takes none of `spirv`.
pub fn parameter(ir: &Ir, entries: &[Named], ty: Option<TypeId>) -> Checked {
    for &(name, value) in entries {
        own_attribute(ir, name, value)?;
        let name = ir.names.text(name);
        require!(
            name.contains('.'),
            ATTRIBUTE,
            "the parameter attribute `{name}` needs a dialect prefix"
        );
        let Some(ty) = ty else {
            require!(
                !name.starts_with("spirv."),
                ATTRIBUTE,
                "only a graph's result takes `{name}`"
            );
            continue;
        };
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
