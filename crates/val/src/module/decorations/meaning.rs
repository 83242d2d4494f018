//! Decorations that demand more of their target than its kind.

use spirula_grammar::{
    Capability, Decoration, ExtInstSet, FPRoundingMode, MemoryModel, Op, OpenClStd, StorageClass,
    Version,
};
use spirula_spirv::Inst;

use super::Subject;
use crate::check::{Check, FLOAT, NUMBER, Site, Type};
use crate::instructions::sync::scope;
use crate::rules;

#[inline]
pub fn check(subject: &Subject) -> Check {
    let (cx, kind) = (subject.cx, subject.applied.kind);
    match kind {
        Decoration::Component => check_component(subject),
        Decoration::NonWritable | Decoration::NonReadable if subject.applied.member.is_none() => {
            check_access(subject)
        }
        Decoration::FPRoundingMode => check_rounding(subject),
        Decoration::UniformId => check_uniform_scope(subject),
        Decoration::Coherent | Decoration::Volatile
            if cx.features.memory_model == MemoryModel::Vulkan =>
        {
            let message = format!(
                "under the `Vulkan` memory model, `{kind}` is said at each access, not by a decoration"
            );
            subject.error(rules::MEMORY_MODEL, message).fail()
        }
        _ => Ok(()),
    }
}

fn check_component(subject: &Subject) -> Check {
    let class = subject.value_type().and_then(|ty| ty.storage_class());
    let is_variable = subject.target.op() == Op::Variable;
    if let Some(class) = class.filter(|_| is_variable)
        && !matches!(class, StorageClass::Input | StorageClass::Output)
    {
        let message = format!(
            "`Component` is for inputs and outputs, but {} is in `{class}`",
            subject.name()
        );
        return subject.error(rules::DECORATION_TARGET, message).fail();
    }
    let Some(ty) = subject.data_type().filter(|_| subject.cx.is_vulkan()) else { return Ok(()) };
    let (ty, first) = (ty.without_arrays(), subject.applied.value);
    let error = |message: String, vuid| subject.error(rules::COMPONENT, message).vuid(vuid).fail();
    if !ty.is(NUMBER.or_vector()) {
        let message = format!("`Component` is for scalars, vectors and arrays of them, found {ty}");
        return error(message, "VUID-StandaloneSpirv-Component-10583");
    }
    if first > 3 {
        let message = format!("a location has the components 0 to 3, found {first}");
        return error(message, "VUID-StandaloneSpirv-Component-04920");
    }
    let (count, is_wide) = (ty.count().unwrap_or(1), ty.width() == 64);
    if is_wide && count > 2 {
        let message = format!("{ty} takes two locations, so it cannot have a `Component`");
        return error(message, "VUID-StandaloneSpirv-Component-07703");
    }
    if is_wide && first % 2 == 1 {
        let message = format!("a 64-bit value must start at component 0 or 2, found {first}");
        return error(message, "VUID-StandaloneSpirv-Component-04923");
    }
    let end = u64::from(first) + u64::from(count) * (1 + u64::from(is_wide));
    if end > 4 && ty.width() >= 16 {
        let message =
            format!("{ty} takes the components {first} to {}, but the last is 3", end - 1);
        let vuid = if is_wide {
            "VUID-StandaloneSpirv-Component-04922"
        } else {
            "VUID-StandaloneSpirv-Component-04921"
        };
        return error(message, vuid);
    }
    Ok(())
}

/// `NonWritable` and `NonReadable`.
fn check_access(subject: &Subject) -> Check {
    let (cx, kind, op) = (subject.cx, subject.applied.kind, subject.target.op());
    let Some(pointer) = subject.value_type() else { return Ok(()) };
    let forbids_writes = kind == Decoration::NonWritable;
    let data = pointer.pointee().map(Type::without_outer_array);
    let is_block = data.is_some_and(|data| subject.survey.is_block(data));
    let allowed = match pointer.storage_class() {
        Some(StorageClass::Uniform) if op == Op::BufferPointerEXT => !forbids_writes,
        _ if matches!(op, Op::RawAccessChainNV | Op::BufferPointerEXT) => true,
        Some(StorageClass::Private | StorageClass::Function) if op == Op::Variable => {
            forbids_writes && cx.version() >= Version::V1_4
        }
        Some(StorageClass::Uniform | StorageClass::StorageBuffer) if data.is_none() => true,
        Some(StorageClass::Uniform) if is_block => true,
        Some(StorageClass::StorageBuffer) if is_block => true,
        Some(StorageClass::UniformConstant)
            if data.is_some_and(|it| it.op() == Op::TypeTensorARM) =>
        {
            true
        }
        Some(StorageClass::UniformConstant | StorageClass::TileAttachmentQCOM) => {
            data.is_some_and(is_storage_image)
        }
        _ => false,
    };
    if allowed || cx.options.before_hlsl_legalization {
        return Ok(());
    }
    let message = match op {
        Op::BufferPointerEXT => {
            "`NonWritable` is for pointers to storage buffers, not to uniform ones".to_owned()
        }
        _ if forbids_writes && cx.version() >= Version::V1_4 => format!(
            "`{kind}` is for buffers, storage images, tensors, and private and local variables, but {} is none",
            subject.name()
        ),
        _ => format!(
            "`{kind}` is for buffers, storage images and tensors, but {} is none",
            subject.name()
        ),
    };
    subject.error(rules::DECORATION_TARGET, message).fail()
}

fn is_storage_image(ty: Type) -> bool {
    ty.op() == Op::TypeImage && ty.inst().arg::<u32>(5) == 2
}

fn check_rounding(subject: &Subject) -> Check {
    let (cx, target) = (subject.cx, subject.target);
    let error = |expected: &str| {
        let message = format!(
            "`FPRoundingMode` is for {expected}, but {} is an `{}`",
            subject.name(),
            target.op()
        );
        subject.error(rules::DECORATION_TARGET, message).fail()
    };
    if !cx.has(Capability::Shader) {
        let is_square_root = target.ext_set() == Some(ExtInstSet::OpenClStd)
            && target.op() == Op::ExtInst
            && target.arg::<OpenClStd>(1) == OpenClStd::sqrt;
        return match target.op() {
            Op::FConvert | Op::ConvertFToU | Op::ConvertFToS => Ok(()),
            Op::ConvertSToF | Op::ConvertUToF => Ok(()),
            op if (op == Op::FDiv || is_square_root)
                && cx.has(Capability::RoundedDivideSqrtINTEL) =>
            {
                Ok(())
            }
            _ => error("conversions to or from floats"),
        };
    }
    if target.op() != Op::FConvert {
        return error("an `OpFConvert` in a shader");
    }
    let mode = FPRoundingMode(subject.applied.value);
    if cx.is_vulkan() && !matches!(mode, FPRoundingMode::RTE | FPRoundingMode::RTZ) {
        let message =
            format!("under Vulkan, the rounding mode must be `RTE` or `RTZ`, found `{mode}`");
        let draft = subject.error(rules::DECORATION_OPERAND, message);
        return draft.vuid("VUID-StandaloneSpirv-FPRoundingMode-04675").fail();
    }
    cx.users(target.index()).try_for_each(|(user, index)| check_rounded_use(subject, user, index))
}

/// A shader rounds only what it then stores in 16 bits.
fn check_rounded_use(subject: &Subject, user: Inst, index: usize) -> Check {
    let cx = subject.cx;
    if user.op() == Op::FConvert || crate::structure::only_describes(&user) {
        return Ok(());
    }
    cx.sound(user.index())?;
    let is_stored = user.op() == Op::Store && index == 1;
    let pointer = if is_stored { cx.type_of(user.id(0))? } else { None };
    let is_shared = matches!(
        pointer.and_then(Type::storage_class),
        Some(
            StorageClass::StorageBuffer
                | StorageClass::PhysicalStorageBuffer
                | StorageClass::Uniform
                | StorageClass::PushConstant
                | StorageClass::Input
                | StorageClass::Output
        )
    );
    if is_shared && subject.value_type().is_some_and(|ty| ty.is(FLOAT.bits(16).or_vector())) {
        return Ok(());
    }
    let message = format!(
        "{} has an `FPRoundingMode`, so it can only be stored, as 16-bit floats, in a buffer or an output",
        subject.name()
    );
    subject.error(rules::DECORATION_TARGET, message).related(user.index(), "it is used here").fail()
}

fn check_uniform_scope(subject: &Subject) -> Check {
    let cx = subject.cx;
    scope::check_execution(&Site::new(cx, cx.module.inst(subject.applied.inst), None), 2)
}
