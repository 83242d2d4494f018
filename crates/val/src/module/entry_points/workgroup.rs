//! The size of a workgroup.

use spirula_grammar::{BuiltIn, Decoration, ExecutionMode as Mode, Op};
use spirula_spirv::{Id, InstId};

use crate::check::{Check, Context, Models};
use crate::facts::{Applied, EntryPoint};
use crate::module::Survey;
use crate::rules;

/// An instruction that gives a size, and that size unless specialization decides it.
#[derive(Clone, Copy)]
pub struct Size {
    inst: InstId,
    known: Option<[u32; 3]>,
}

impl Size {
    fn from_ids(cx: &Context, inst: InstId, ids: &[u32]) -> Self {
        let value = |id: u32| {
            let is_32_bit = cx.type_of(Id(id)).ok()??.width() == 32;
            cx.known_integer(Id(id)).filter(|_| is_32_bit).map(|value| value as u32)
        };
        let known = <[u32; 3]>::try_from(ids)
            .ok()
            .and_then(|[x, y, z]| Some([value(x)?, value(y)?, value(z)?]));
        Self { inst, known }
    }

    /// The number of invocations, as a 32-bit built-in counts them.
    fn invocations(self) -> Option<u32> {
        Some(self.known?.into_iter().fold(1, u32::wrapping_mul))
    }

    fn check_not_empty(self, cx: &Context) -> Check {
        let (Some([x, y, z]), Some(0)) = (self.known, self.invocations()) else { return Ok(()) };
        let problem = if x.min(y).min(z) == 0 { "no" } else { "too many" };
        let message = format!("a workgroup of {x} by {y} by {z} has {problem} invocations");
        cx.error(rules::WORKGROUP_SIZE, self.inst, message).fail()
    }

    fn check_derivatives(self, cx: &Context, entry: &EntryPoint) -> Check {
        let Some([x, y, z]) = self.known else { return Ok(()) };
        for &(mode, inst) in entry.modes.iter() {
            let (needed, vuid) = match mode {
                Mode::DerivativeGroupQuadsKHR if x % 2 != 0 || y % 2 != 0 => (
                    "an even width and height",
                    "VUID-StandaloneSpirv-DerivativeGroupQuadsKHR-10151",
                ),
                Mode::DerivativeGroupLinearKHR
                    if self.invocations().is_some_and(|all| all % 4 != 0) =>
                {
                    (
                        "a multiple of 4 invocations",
                        "VUID-StandaloneSpirv-DerivativeGroupLinearKHR-10152",
                    )
                }
                _ => continue,
            };
            let message =
                format!("`{mode}` needs a workgroup with {needed}, found {x} by {y} by {z}");
            return (cx.error(rules::WORKGROUP_SIZE, self.inst, message).vuid(vuid))
                .related(inst, "the mode is set here")
                .fail();
        }
        Ok(())
    }
}

/// Checks the `WorkgroupSize` built-in, and returns it. It overrides the size of every entry point.
pub fn check_builtin(survey: &Survey) -> Option<Size> {
    let cx = survey.cx;
    let is_size = |it: &&Applied| {
        it.kind == Decoration::BuiltIn && BuiltIn(it.value) == BuiltIn::WorkgroupSize
    };
    let mut found = None;
    for applied in cx.decorations.all().iter().filter(is_size) {
        let target = cx.module.inst(applied.target);
        let is_fixed = target.op() == Op::ConstantComposite && cx.sound(applied.target).is_ok();
        let size = Size::from_ids(cx, applied.target, if is_fixed { target.args() } else { &[] });
        cx.visit(applied.inst, || size.check_not_empty(cx));
        found = Some(size);
    }
    found
}

pub fn check(cx: &Context, entry: &EntryPoint, builtin: Option<Size>) {
    let mut declared = None;
    for &(mode, position) in entry.modes.iter() {
        let operands = cx.module.inst(position).args_from(2);
        let size = match mode {
            Mode::LocalSize => Size { inst: position, known: operands.try_into().ok() },
            Mode::LocalSizeId => Size::from_ids(cx, position, operands),
            _ => continue,
        };
        cx.visit(position, || match builtin {
            Some(_) => cx.advise(|| size.check_not_empty(cx)),
            None => size.check_not_empty(cx),
        });
        declared = Some(size);
    }
    if let Some(size) = builtin.or(declared) {
        cx.visit(size.inst, || size.check_derivatives(cx, entry));
    }
    if !cx.is_vulkan() || !Models::WORKGROUPS.contains(entry.model) {
        return;
    }
    match (entry.mode(Mode::TileShadingRateQCOM), declared) {
        (Some(rate), Some(size)) => {
            let message =
                "`TileShadingRateQCOM` decides the workgroup's size, so no other mode can";
            (cx.error(rules::WORKGROUP_SIZE, size.inst, message))
                .vuid("VUID-StandaloneSpirv-TileShadingRateQCOM-10692")
                .related(rate, "the rate is set here")
                .emit();
        }
        (None, None) if builtin.is_none() => {
            let message = format!(
                "under Vulkan, a `{}` entry point needs `LocalSize`, `LocalSizeId` or a `WorkgroupSize` constant",
                entry.model
            );
            let draft = cx.error(rules::WORKGROUP_SIZE, entry.inst, message);
            draft.vuid("VUID-StandaloneSpirv-None-10685").emit();
        }
        _ => {}
    }
}
