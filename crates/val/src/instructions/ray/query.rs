//! Ray queries.

use spirula_grammar::Op;

use super::{Answer, SCALAR, SCENE, VECTOR, WORD, check_flags, require_object};
use crate::check::{Check, Signature, Site, Spec};

const QUERY: Spec = Spec::UNCHECKED;

static INITIALIZE: Signature =
    Signature::without_result(&[QUERY, SCENE, WORD, WORD, VECTOR, SCALAR, VECTOR, SCALAR]);
static COMMAND: Signature = Signature::without_result(&[QUERY, SCALAR]);
/// A question about the ray, or about the candidate or the committed intersection.
static QUESTION: Signature = Signature::without_result(&[QUERY, WORD.constant()]);

pub fn check(site: &Site) -> Check {
    match site.op {
        Op::RayQueryInitializeKHR => INITIALIZE.check(site).and_then(|()| check_flags(site, 2))?,
        Op::RayQueryTerminateKHR
        | Op::RayQueryConfirmIntersectionKHR
        | Op::RayQueryGenerateIntersectionKHR => COMMAND.check(site)?,
        op => {
            let Some(answer) = answer(op) else { return Ok(()) };
            answer.check(site.result()?)?;
            QUESTION.check(site)?;
        }
    }
    require_object(site, 0, Op::TypeRayQueryKHR)
}

fn answer(op: Op) -> Option<Answer> {
    Some(match op {
        Op::RayQueryProceedKHR
        | Op::RayQueryGetIntersectionFrontFaceKHR
        | Op::RayQueryGetIntersectionCandidateAABBOpaqueKHR
        | Op::RayQueryIsSphereHitNV
        | Op::RayQueryIsLSSHitNV => Answer::Boolean,
        Op::RayQueryGetRayFlagsKHR
        | Op::RayQueryGetIntersectionTypeKHR
        | Op::RayQueryGetIntersectionInstanceCustomIndexKHR
        | Op::RayQueryGetIntersectionInstanceIdKHR
        | Op::RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR
        | Op::RayQueryGetIntersectionGeometryIndexKHR
        | Op::RayQueryGetIntersectionPrimitiveIndexKHR
        | Op::RayQueryGetIntersectionClusterIdNV => Answer::Integer,
        Op::RayQueryGetRayTMinKHR
        | Op::RayQueryGetIntersectionTKHR
        | Op::RayQueryGetIntersectionSphereRadiusNV
        | Op::RayQueryGetIntersectionLSSHitValueNV => Answer::Float,
        Op::RayQueryGetIntersectionBarycentricsKHR => Answer::Vector(2),
        Op::RayQueryGetWorldRayDirectionKHR
        | Op::RayQueryGetWorldRayOriginKHR
        | Op::RayQueryGetIntersectionObjectRayDirectionKHR
        | Op::RayQueryGetIntersectionObjectRayOriginKHR
        | Op::RayQueryGetIntersectionSpherePositionNV => Answer::Vector(3),
        Op::RayQueryGetIntersectionObjectToWorldKHR
        | Op::RayQueryGetIntersectionWorldToObjectKHR => Answer::Transform,
        Op::RayQueryGetIntersectionTriangleVertexPositionsKHR => Answer::Points(3),
        Op::RayQueryGetIntersectionLSSPositionsNV => Answer::Points(2),
        Op::RayQueryGetIntersectionLSSRadiiNV => Answer::Radii,
        _ => return None,
    })
}
