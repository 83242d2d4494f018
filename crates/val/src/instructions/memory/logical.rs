//! Logical pointers: which instructions may make them, and which may take them.

use spirula_grammar::{AddressingModel, Capability, Class, Op, OperandKind, StorageClass};

use super::Pointer;
use crate::check::{Check, Context, Operand, Reported, Site, Traits, Type};
use crate::rules::LOGICAL_POINTER;

/// Whether pointers into a storage class have no address.
#[inline]
pub fn is_logical(cx: &Context, class: StorageClass) -> bool {
    class != StorageClass::PhysicalStorageBuffer
        && matches!(
            cx.features.addressing_model,
            AddressingModel::Logical | AddressingModel::PhysicalStorageBuffer64
        )
}

/// The storage class of a logical pointer, unless the options let such pointers be data.
#[inline]
pub fn restricted_class(ty: Type) -> Option<StorageClass> {
    let cx = ty.cx();
    ty.storage_class()
        .filter(|&class| is_logical(cx, class) && !cx.options.relaxes_logical_pointers())
}

/// Whether an operation gives a pointer that is known without running the shader.
#[inline]
fn gives_fixed_pointer(op: Op) -> bool {
    matches!(
        op,
        Op::Variable
            | Op::AccessChain
            | Op::InBoundsAccessChain
            | Op::FunctionParameter
            | Op::ImageTexelPointer
            | Op::CopyObject
            | Op::UntypedVariableKHR
            | Op::UntypedAccessChainKHR
            | Op::UntypedInBoundsAccessChainKHR
            | Op::UntypedImageTexelPointerEXT
            | Op::BufferPointerEXT
            | Op::RawAccessChainNV
            | Op::AllocateNodePayloadsAMDX
    )
}

pub(super) fn gives_variable_pointer(op: Op) -> bool {
    matches!(
        op,
        Op::Select
            | Op::Phi
            | Op::FunctionCall
            | Op::PtrAccessChain
            | Op::UntypedPtrAccessChainKHR
            | Op::Load
            | Op::ConstantNull
    )
}

/// An argument that is a pointer through which memory is read or written.
#[inline(always)]
pub fn dereferenced<'c>(site: &Site<'c>, index: usize) -> Check<Pointer<'c>> {
    let (features, pointer) = (&site.cx.features, Pointer::new(site.value(index)?)?);
    let op = pointer.operand.definition().op();
    if gives_fixed_pointer(op)
        || features.addressing_model != AddressingModel::Logical
        || features.has_variable_pointers() && gives_variable_pointer(op)
    {
        return Ok(pointer);
    }
    Err(refuse_origin(site, pointer.operand))
}

#[cold]
fn refuse_origin(site: &Site, pointer: Operand) -> Reported {
    let op = pointer.definition().op();
    let message =
        format!("under `Logical` addressing, {} cannot use a pointer from `{op}`", site.name());
    pointer.error(LOGICAL_POINTER, message).emit()
}

/// Checks the pointers that an instruction takes and gives, after its own rules have passed.
#[inline]
pub fn check(site: &Site) -> Check {
    match site.op {
        Op::Store | Op::Variable | Op::AccessChain | Op::InBoundsAccessChain => Ok(()),
        Op::Load | Op::FunctionCall | Op::Phi | Op::Select | Op::CompositeExtract | Op::ExtInst => {
            check_result(site)
        }
        Op::BitwiseFunctionINTEL | Op::LifetimeStart | Op::LifetimeStop => check_arguments(site),
        op => match site.inst.class() {
            // Their signatures leave no room for pointers, or their operands are no values.
            Class::Arithmetic | Class::Bit | Class::RelationalAndLogical | Class::Derivative => {
                Ok(())
            }
            Class::Debug | Class::Annotation | Class::ModeSetting | Class::TypeDeclaration => {
                Ok(())
            }
            Class::Atomic => Ok(()),
            Class::ControlFlow if op != Op::ReturnValue => Ok(()),
            _ => check_result(site).and_then(|()| check_arguments(site)),
        },
    }
}

#[inline]
fn check_result(site: &Site) -> Check {
    let ty = site.cx.entities[site.inst.index()].ty;
    let Some(class) = ty.and_then(|ty| restricted_class(site.cx.ty(ty))) else { return Ok(()) };
    match site.op {
        op if gives_fixed_pointer(op) => Ok(()),
        Op::Undef | Op::SpecConstantOp | Op::Function => Ok(()),
        Op::UntypedPtrAccessChainKHR => Ok(()),
        op if gives_variable_pointer(op) => require_variable(site, site.result()?, class),
        _ => refuse(site, site.result()?, "give"),
    }
}

fn check_arguments(site: &Site) -> Check {
    if takes_any_pointer(site.op) {
        return Ok(());
    }
    let values = site.inst.kinded_args().enumerate().filter(|(_, it)| it.1 == OperandKind::IdRef);
    for (index, (id, _)) in values {
        let Some(class) = site.cx.type_of(id.into())?.and_then(restricted_class) else { continue };
        let Ok(pointer) = Site::new(site.cx, site.inst, None).value(index) else { continue };
        match site.op {
            Op::ReturnValue
            | Op::PtrAccessChain
            | Op::UntypedPtrAccessChainKHR
            | Op::PtrEqual
            | Op::PtrNotEqual
            | Op::PtrDiff => {
                require_variable(site, pointer, class)?;
            }
            _ => refuse(site, pointer, "take")?,
        }
    }
    Ok(())
}

fn takes_any_pointer(op: Op) -> bool {
    match op {
        Op::ExtInst | Op::ExtInstWithForwardRefsKHR | Op::CopyObject | Op::SpecConstantOp => true,
        Op::Function | Op::CooperativeMatrixPerElementOpNV => true,
        Op::PtrAccessChain | Op::InBoundsPtrAccessChain | Op::UntypedPtrAccessChainKHR => false,
        Op::UntypedInBoundsPtrAccessChainKHR | Op::UntypedPrefetchKHR => false,
        Op::PtrEqual | Op::PtrNotEqual | Op::PtrDiff | Op::GenericPtrMemSemantics => false,
        Op::MaskedGatherINTEL | Op::MaskedScatterINTEL | Op::RestoreMemoryINTEL => false,
        Op::VariableLengthArrayINTEL | Op::UntypedVariableLengthArrayINTEL => false,
        Op::TraceRayKHR | Op::TraceMotionNV | Op::TraceRayMotionNV | Op::ExecuteCallableKHR => true,
        Op::EnqueueNodePayloadsAMDX | Op::FinishWritingNodePayloadAMDX => true,
        Op::IsNodePayloadValidAMDX | Op::NodePayloadArrayLengthAMDX | Op::EmitMeshTasksEXT => true,
        _ => match op.class() {
            Class::Memory | Class::Graph | Class::Tensor => true,
            Class::Unclassified => {
                const FAMILIES: [&str; 4] =
                    ["OpRayQuery", "OpHitObject", "OpReorderThread", "OpCooperative"];
                op.info().is_some_and(|info| FAMILIES.iter().any(|it| info.name().starts_with(it)))
            }
            _ => false,
        },
    }
}

fn refuse(site: &Site, pointer: Operand, verb: &str) -> Check {
    pointer
        .error(LOGICAL_POINTER, format!("{} cannot {verb} a logical pointer", site.name()))
        .fail()
}

/// The capability that lets pointers into a storage class be variable.
fn capability_for(class: StorageClass) -> Option<Capability> {
    match class {
        StorageClass::StorageBuffer => Some(Capability::VariablePointersStorageBuffer),
        StorageClass::Workgroup => Some(Capability::VariablePointers),
        _ => None,
    }
}

/// Demands that a logical pointer be one that may be treated as data.
pub(super) fn require_variable(site: &Site, pointer: Operand, class: StorageClass) -> Check {
    let name = site.name();
    let message = match capability_for(class) {
        Some(capability) if site.cx.has(capability) => return Ok(()),
        Some(capability) => {
            format!("{name} on a `{class}` pointer needs the `{capability}` capability")
        }
        None => format!(
            "{name} works on `StorageBuffer` and `Workgroup` pointers, not on `{class}` ones"
        ),
    };
    pointer.error(LOGICAL_POINTER, message).fail()
}

/// Checks a variable in `class` whose data holds pointers.
pub(super) fn check_allocation(site: &Site, class: StorageClass, data: Type) -> Check {
    let cx = site.cx;
    if !is_logical(cx, class) || cx.options.relaxes_logical_pointers() {
        return Ok(());
    }
    let result = site.result()?;
    if data.holds(Traits::OTHER_POINTER) {
        let message =
            "a variable can hold logical pointers only into `StorageBuffer` or `Workgroup`";
        return result.error(LOGICAL_POINTER, message).fail();
    }
    for (traits, target) in [
        (Traits::STORAGE_BUFFER_POINTER, StorageClass::StorageBuffer),
        (Traits::WORKGROUP_POINTER, StorageClass::Workgroup),
    ] {
        if data.holds(traits) {
            require_variable(site, result, target)?;
            site.ensure(
                matches!(class, StorageClass::Function | StorageClass::Private),
                0,
                LOGICAL_POINTER,
                "only `Function` and `Private` variables can hold logical pointers",
            )?;
        }
    }
    Ok(())
}
