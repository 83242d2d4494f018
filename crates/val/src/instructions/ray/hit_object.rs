//! Hit objects and the reordering of invocations, in NV's and in EXT's spelling.

use spirula_grammar::{Op, StorageClass};

use super::{
    Answer, INDEX, PAYLOADS, SCALAR, SCENE, VECTOR, WORD, require_object, require_variable,
};
use crate::check::{Check, Models, Signature, Site, Spec};
use crate::rules;

/// A run of operands that several instructions share.
#[derive(Clone, Copy)]
enum Part {
    HitObject,
    RayQuery,
    Values(&'static [Spec]),
    Payload,
    Attributes,
    /// An optional hint for reordering, and the number of its bits.
    Hint,
}

const RAY: Part = Part::Values(&[VECTOR, SCALAR, VECTOR, SCALAR]);
const TIME: Part = Part::Values(&[SCALAR]);
/// The scene, the flags, the mask, and three table indices.
const TRACE: Part = Part::Values(&[SCENE, WORD, INDEX, INDEX, INDEX, INDEX]);
/// The scene, the instance, the primitive, the geometry, and the kind of hit.
const HIT: Part = Part::Values(&[SCENE, WORD, WORD, WORD, INDEX]);
const RECORD: Part = Part::Values(&[INDEX]);
const FLAGS: Part = Part::Values(&[WORD]);

fn parts(op: Op) -> Option<&'static [Part]> {
    use Part::{Attributes, Hint, HitObject, Payload, RayQuery};
    Some(match op {
        Op::HitObjectRecordEmptyNV | Op::HitObjectRecordEmptyEXT => &[HitObject],
        Op::HitObjectTraceRayNV | Op::HitObjectTraceRayEXT => &[HitObject, TRACE, RAY, Payload],
        Op::HitObjectTraceRayMotionNV | Op::HitObjectTraceRayMotionEXT => {
            &[HitObject, TRACE, RAY, TIME, Payload]
        }
        Op::HitObjectTraceReorderExecuteEXT => &[HitObject, TRACE, RAY, Payload, Hint],
        Op::HitObjectTraceMotionReorderExecuteEXT => &[HitObject, TRACE, RAY, TIME, Payload, Hint],
        Op::HitObjectRecordHitNV => &[HitObject, HIT, RECORD, RECORD, RAY, Attributes],
        Op::HitObjectRecordHitMotionNV => &[HitObject, HIT, RECORD, RECORD, RAY, TIME, Attributes],
        Op::HitObjectRecordHitWithIndexNV => &[HitObject, HIT, RECORD, RAY, Attributes],
        Op::HitObjectRecordHitWithIndexMotionNV => &[HitObject, HIT, RECORD, RAY, TIME, Attributes],
        Op::HitObjectRecordMissNV => &[HitObject, RECORD, RAY],
        Op::HitObjectRecordMissMotionNV => &[HitObject, RECORD, RAY, TIME],
        Op::HitObjectRecordMissEXT => &[HitObject, FLAGS, RECORD, RAY],
        Op::HitObjectRecordMissMotionEXT => &[HitObject, FLAGS, RECORD, RAY, TIME],
        Op::HitObjectRecordFromQueryEXT => &[HitObject, RayQuery, FLAGS, Attributes, RECORD],
        Op::HitObjectSetShaderBindingTableRecordIndexEXT => &[HitObject, FLAGS],
        Op::HitObjectExecuteShaderNV | Op::HitObjectExecuteShaderEXT => &[HitObject, Payload],
        Op::HitObjectReorderExecuteShaderEXT => &[HitObject, Payload, Hint],
        Op::HitObjectGetAttributesNV | Op::HitObjectGetAttributesEXT => &[HitObject, Attributes],
        Op::ReorderThreadWithHitObjectNV | Op::ReorderThreadWithHitObjectEXT => &[HitObject, Hint],
        Op::ReorderThreadWithHintNV | Op::ReorderThreadWithHintEXT => &[Hint],
        _ => return None,
    })
}

fn answer(op: Op) -> Option<Answer> {
    Some(match op {
        Op::HitObjectIsEmptyNV | Op::HitObjectIsEmptyEXT => Answer::Boolean,
        Op::HitObjectIsHitNV | Op::HitObjectIsHitEXT => Answer::Boolean,
        Op::HitObjectIsMissNV | Op::HitObjectIsMissEXT => Answer::Boolean,
        Op::HitObjectIsSphereHitNV | Op::HitObjectIsLSSHitNV => Answer::Boolean,
        Op::HitObjectGetHitKindNV | Op::HitObjectGetHitKindEXT => Answer::Integer,
        Op::HitObjectGetPrimitiveIndexNV | Op::HitObjectGetPrimitiveIndexEXT => Answer::Integer,
        Op::HitObjectGetGeometryIndexNV | Op::HitObjectGetGeometryIndexEXT => Answer::Integer,
        Op::HitObjectGetInstanceIdNV | Op::HitObjectGetInstanceIdEXT => Answer::Integer,
        Op::HitObjectGetInstanceCustomIndexNV | Op::HitObjectGetInstanceCustomIndexEXT => {
            Answer::Integer
        }
        Op::HitObjectGetShaderBindingTableRecordIndexNV
        | Op::HitObjectGetShaderBindingTableRecordIndexEXT => Answer::Integer,
        Op::HitObjectGetClusterIdNV | Op::HitObjectGetRayFlagsEXT => Answer::Integer,
        Op::HitObjectGetCurrentTimeNV | Op::HitObjectGetCurrentTimeEXT => Answer::Float,
        Op::HitObjectGetRayTMinNV | Op::HitObjectGetRayTMinEXT => Answer::Float,
        Op::HitObjectGetRayTMaxNV | Op::HitObjectGetRayTMaxEXT => Answer::Float,
        Op::HitObjectGetSphereRadiusNV => Answer::Float,
        Op::HitObjectGetObjectRayOriginNV | Op::HitObjectGetObjectRayOriginEXT => Answer::Vector(3),
        Op::HitObjectGetObjectRayDirectionNV | Op::HitObjectGetObjectRayDirectionEXT => {
            Answer::Vector(3)
        }
        Op::HitObjectGetWorldRayOriginNV | Op::HitObjectGetWorldRayOriginEXT => Answer::Vector(3),
        Op::HitObjectGetWorldRayDirectionNV | Op::HitObjectGetWorldRayDirectionEXT => {
            Answer::Vector(3)
        }
        Op::HitObjectGetSpherePositionNV => Answer::Vector(3),
        Op::HitObjectGetObjectToWorldNV | Op::HitObjectGetObjectToWorldEXT => Answer::Transform,
        Op::HitObjectGetWorldToObjectNV | Op::HitObjectGetWorldToObjectEXT => Answer::Transform,
        Op::HitObjectGetShaderRecordBufferHandleNV
        | Op::HitObjectGetShaderRecordBufferHandleEXT => Answer::Handle,
        Op::HitObjectGetIntersectionTriangleVertexPositionsEXT => Answer::Points(3),
        Op::HitObjectGetLSSPositionsNV => Answer::Points(2),
        Op::HitObjectGetLSSRadiiNV => Answer::Radii,
        _ => return None,
    })
}

pub fn check(site: &Site) -> Check {
    match site.op {
        Op::HitObjectRecordHitMotionNV
        | Op::HitObjectRecordHitWithIndexMotionNV
        | Op::HitObjectRecordMissMotionNV => site.advise(|| check_parts(site)),
        _ => check_parts(site),
    }
}

fn check_parts(site: &Site) -> Check {
    let parts = match (answer(site.op), parts(site.op)) {
        (Some(answer), _) => answer.check(site.result()?).map(|()| &[Part::HitObject][..])?,
        (None, Some(parts)) => parts,
        (None, None) => return Ok(()),
    };
    let mut rest = *site;
    for &part in parts {
        rest = rest.skipping(check_part(&rest, part)?);
    }
    let reorders = matches!(parts.last(), Some(Part::Hint));
    site.require_models(
        if reorders { Models::RAY_GENERATION } else { Models::TRACERS },
        site.name(),
        None,
    )
}

/// Checks the part that starts at the site's first argument, and gives its length.
fn check_part(site: &Site, part: Part) -> Check<usize> {
    let is_nv = || site.op.info().is_some_and(|info| info.name().ends_with("NV"));
    match part {
        Part::Values(specs) => {
            return Signature::without_result(specs).check(site).map(|()| specs.len());
        }
        Part::HitObject if is_nv() => require_object(site, 0, Op::TypeHitObjectNV),
        Part::HitObject => require_object(site, 0, Op::TypeHitObjectEXT),
        Part::RayQuery => require_object(site, 0, Op::TypeRayQueryKHR),
        Part::Payload => require_variable(site, 0, PAYLOADS),
        Part::Attributes if is_nv() => {
            require_variable(site, 0, &[StorageClass::HitObjectAttributeNV])
        }
        Part::Attributes => require_variable(site, 0, &[StorageClass::HitObjectAttributeEXT]),
        Part::Hint => {
            let message = "a hint must be followed by its number of bits";
            site.ensure(site.args().len() != 1, 0, rules::OPERAND_COUNT, message)?;
            Signature::without_result(&[WORD, WORD]).check(site)
        }
    }
    .map(|()| 1)
}
