//! Ray tracing: pipelines, queries, and hit objects.

mod hit_object;
mod pipeline;
mod query;

use spirula_grammar::{Capability, Op, RayFlags, StorageClass};

use crate::check::{BOOL, Check, FLOAT, INT, Operand, Pattern, Site, Spec, UINT};
use crate::instructions::memory::Pointer;
use crate::rules;

const WORD: Spec = INT.bits(32).spec();
const INDEX: Spec = UINT.bits(32).spec();
const SCALAR: Spec = FLOAT.bits(32).spec();
const VECTOR: Spec = FLOAT.bits(32).vector_of(3).spec();
const SCENE: Spec = Pattern::declared_by(Op::TypeAccelerationStructureKHR).spec();
const PAYLOADS: &[StorageClass] =
    &[StorageClass::RayPayloadKHR, StorageClass::IncomingRayPayloadKHR];

/// Checks an instruction if it is one of ray tracing.
pub fn check(site: &Site) -> Check {
    pipeline::check(site)?;
    query::check(site)?;
    hit_object::check(site)
}

/// What a question about a ray or a hit gives.
#[derive(Clone, Copy)]
enum Answer {
    Boolean,
    Integer,
    Float,
    Vector(u8),
    /// The 64 bits of a handle.
    Handle,
    /// An affine transform: four columns of three rows.
    Transform,
    Points(u32),
    Radii,
}

impl Answer {
    fn check(self, result: Operand) -> Check {
        const REAL: Pattern = FLOAT.bits(32);
        let holds = |op, count, element: Pattern| {
            let ty = result.ty;
            let fits = ty.op() == op
                && ty.count() == Some(count)
                && ty.element().is_some_and(|it| it.is(element));
            result.require_that(fits, format_args!("an `{op}` of {count} parts, each {element}"))
        };
        match self {
            Self::Boolean => result.require(BOOL),
            Self::Integer => result.require(INT.bits(32)),
            Self::Float => result.require(REAL),
            Self::Vector(count) => result.require(REAL.vector_of(count)),
            Self::Handle => result.require(INT.bits(32).vector_of(2)),
            Self::Transform => holds(Op::TypeMatrix, 4, REAL.vector_of(3)),
            Self::Points(count) => holds(Op::TypeArray, count, REAL.vector_of(3)),
            Self::Radii => holds(Op::TypeArray, 2, REAL),
        }
        .map(drop)
    }
}

/// Demands a pointer to a ray query or a hit object, which never leave their variable.
fn require_object(site: &Site, index: usize, kind: Op) -> Check {
    let object = site.value(index)?;
    let fits = object.ty.pointee().is_some_and(|pointee| pointee.op() == kind);
    object.require_that(fits, format_args!("a pointer to an `{kind}`"))?;
    match object.definition().op() {
        Op::Variable | Op::FunctionParameter | Op::AccessChain | Op::InBoundsAccessChain => Ok(()),
        _ if kind != Op::TypeRayQueryKHR => Ok(()),
        _ => site.wrong_kind(site.word(index), "a variable, a parameter or an access chain").fail(),
    }
}

/// Demands a variable in one of these storage classes.
fn require_variable(site: &Site, index: usize, classes: &[StorageClass]) -> Check {
    site.defined_by(index, Op::Variable)?;
    Pointer::new(site.value(index)?)?.require_class(classes, None).map(drop)
}

fn check_flags(site: &Site, index: usize) -> Check {
    let flags = RayFlags(site.value(index)?.known_integer().unwrap_or(0) as u32);
    site.ensure(
        !flags.contains(RayFlags::ForceOpacityMicromap2StateKHR)
            || site.cx.has(Capability::RayTracingOpacityMicromapKHR),
        index,
        rules::MISSING_CAPABILITY,
        "`ForceOpacityMicromap2StateKHR` needs the `RayTracingOpacityMicromapKHR` capability",
    )
}
