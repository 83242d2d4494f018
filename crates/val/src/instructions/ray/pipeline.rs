//! The instructions of ray tracing pipelines.

use spirula_grammar::{Op, StorageClass};

use super::{INDEX, PAYLOADS, SCALAR, SCENE, VECTOR, WORD, check_flags, require_variable};
use crate::check::{BOOL, Check, Models, Pattern, Signature, Site};
use crate::instructions::stages::require_two_words;

/// The scene; the flags, the mask and three table indices; and the ray.
pub(super) static TRACE: Signature = Signature::without_result(&[
    SCENE, WORD, WORD, WORD, WORD, WORD, VECTOR, SCALAR, VECTOR, SCALAR,
]);
static REPORT: Signature = Signature::new(BOOL, &[SCALAR, INDEX]);
static CALL: Signature = Signature::without_result(&[INDEX]);

pub fn check(site: &Site) -> Check {
    let models = match site.op {
        Op::TraceRayKHR => {
            TRACE.check(site)?;
            check_flags(site, 1)?;
            require_variable(site, 10, PAYLOADS)?;
            Models::TRACERS
        }
        Op::TraceNV | Op::TraceMotionNV | Op::TraceRayMotionNV => {
            return site.advise(|| {
                TRACE.check(site)?;
                site.require_models(Models::TRACERS, site.name(), None)
            });
        }
        Op::ExecuteCallableKHR => {
            CALL.check(site)?;
            let classes = [StorageClass::CallableDataKHR, StorageClass::IncomingCallableDataKHR];
            require_variable(site, 1, &classes)?;
            Models::TRACERS.or(Models::CALLABLE)
        }
        Op::ConvertUToAccelerationStructureKHR => {
            site.result()?.require(Pattern::declared_by(Op::TypeAccelerationStructureKHR))?;
            return require_two_words(site.value(0)?);
        }
        Op::ReportIntersectionKHR => REPORT.check(site).map(|()| Models::INTERSECTION)?,
        Op::IgnoreIntersectionKHR | Op::TerminateRayKHR => Models::ANY_HIT,
        _ => return Ok(()),
    };
    site.require_models(models, site.name(), None)
}
