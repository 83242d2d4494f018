//! The header, and the damage that the reader found.

use spirula_grammar::Version;
use spirula_spirv::{Damage, Fault, Id};

use crate::check::{Cause, Check, Context, Reported};
use crate::facts::Decorations;
use crate::rules;

/// `Err` if the framing is lost, so that no more can be said about the module.
pub fn check_framing(cx: &Context) -> Check {
    check_header(cx);
    for damage in cx.module.damage() {
        cx.has_room()?;
        let reported = report(cx, damage);
        if damage.fault.ends_module() {
            return Err(reported);
        }
        cx.poison(damage.inst, reported);
    }
    check_bound(cx);
    if let Some(inst) = cx.decorations.overflow {
        let limit = Decorations::MAX_FROM_GROUPS;
        return cx
            .error(rules::LIMIT, inst, format!("groups apply more than {limit} decorations"))
            .fail();
    }
    Ok(())
}

fn check_header(cx: &Context) {
    let (header, word) = (cx.module.header(), cx.module.words()[1]);
    let (version, newest) = (header.version, cx.env().spirv_version());
    if version.word() != word || !(Version::V1_0..=Version::LATEST).contains(&version) {
        cx.module_error(rules::HEADER, format!("{word:#010x} is no known version of SPIR-V"))
            .emit();
    } else if version > newest {
        let message =
            format!("the module is SPIR-V {version}, but `{}` takes at most {newest}", cx.env());
        cx.module_error(rules::VERSION, message).emit();
    }
    let limit = cx.options.limits.id_bound;
    if header.bound > limit {
        let message = format!("the id bound is {}, above the limit of {limit}", header.bound);
        cx.module_error(rules::LIMIT, message).emit();
    }
}

fn check_bound(cx: &Context) {
    for inst in cx.module.beyond_bound().into_iter().map(|inst| cx.module.inst(inst)) {
        let report = || {
            let (id, bound) = (inst.result().unwrap_or_default().0, cx.module.header().bound);
            let message = format!("id {id} is not below the header's bound of {bound}");
            cx.error(rules::HEADER, inst.index(), message).at_word(inst.first_argument() - 1).emit()
        };
        cx.visit(inst.index(), || Err(cx.once(Cause::SmallBound, report)));
    }
}

fn report(cx: &Context, &Damage { inst, word, ref fault }: &Damage) -> Reported {
    if let (Fault::DamagedImport, Err(reported)) = (fault, cx.findings.so_far()) {
        return reported;
    }
    let error = |rule| cx.error(rule, inst, fault.to_string()).at_word(word);
    match *fault {
        Fault::Redefinition(id, first) => {
            let message = format!("{} is defined more than once", cx.name(id));
            let draft = cx.error(rules::DUPLICATE_ID, inst, message).at_word(word);
            // Its uses may mean either definition.
            let reported = draft.related(first, "it is first defined here").emit();
            cx.poison(first, reported);
            reported
        }
        Fault::NotANumberType(id) | Fault::NotAnIntegerSelector(id) | Fault::NotAnImport(id) => {
            match cx.module.position_of(id) {
                None => {
                    let word = cx.module.inst(inst).words().iter().rposition(|&it| it == id.0);
                    cx.undefined(id, Some((inst, word.unwrap_or(0))))
                }
                Some(definition) => cx.sound(definition).err().unwrap_or_else(|| {
                    cx.once(Cause::Misplaced(id), || {
                        error(rules::OPERAND_KIND).defined_here(id).emit()
                    })
                }),
            }
        }
        Fault::UnknownOpcode(_) if word == 0 => {
            // It may define either of its first two words.
            let reported = error(rules::ENCODING).emit();
            for &id in cx.module.inst(inst).args().iter().take(2) {
                cx.once(Cause::Undefined(Id(id)), || reported);
            }
            reported
        }
        _ => error(rules::ENCODING).emit(),
    }
}
