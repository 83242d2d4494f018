//! `OpExecutionMode` and `OpExecutionModeId` by themselves.

use spirula_grammar::{ExecutionMode as Mode, FPFastMathMode, Op};
use spirula_spirv::Api;

use crate::check::{BOOL, Check, FLOAT, INT, Site};
use crate::module::decorations::check_fast_math_flags;
use crate::rules;

pub fn check_mode_operands(site: &Site) -> Check {
    let (cx, mode) = (site.cx, site.arg::<Mode>(1));
    let function = cx.functions.holding(site.definition(0)?.index()).map(|it| &cx.functions[it]);
    let target = cx.module.position_of(site.id(0));
    if !function.is_some_and(|it| it.is_entry_point && Some(it.start) == target) {
        let message =
            format!("{} is no entry point, so it cannot have a mode", cx.name(site.id(0)));
        return site.error_at(0, rules::EXECUTION_MODE, message).defined_here(site.id(0)).fail();
    }
    let error = |message: String| site.error_at(1, rules::EXECUTION_MODE, message);
    match (site.op, site.inst.ids().nth(1).is_some()) {
        (Op::ExecutionMode, true) => {
            let is_tolerated =
                matches!(mode, Mode::OpacityMicromapIdKHR | Mode::MaximumRegistersIdINTEL);
            return error(format!("`{mode}` takes ids, so it needs `OpExecutionModeId`"))
                .fail_or_warn(!is_tolerated);
        }
        (Op::ExecutionModeId, false) => {
            return error(format!("`{mode}` takes no ids, so it needs `OpExecutionMode`")).fail();
        }
        _ => {}
    }
    match mode {
        Mode::OriginLowerLeft if cx.is_vulkan() => {
            error("Vulkan has no `OriginLowerLeft`; use `OriginUpperLeft`".to_owned())
                .vuid("VUID-StandaloneSpirv-OriginLowerLeft-04653")
                .fail()
        }
        Mode::PixelCenterInteger if cx.is_vulkan() => {
            error("Vulkan has no `PixelCenterInteger`".to_owned())
                .vuid("VUID-StandaloneSpirv-PixelCenterInteger-04654")
                .fail()
        }
        Mode::LocalSizeId
            if matches!(cx.env().api(), Api::Vulkan(1, 0..3))
                && !cx.options.allow_local_size_id =>
        {
            let message = "before Vulkan 1.3, `LocalSizeId` needs the `maintenance4` feature";
            error(format!("{message}; if the device has it, pass `--allow-localsizeid`")).fail()
        }
        Mode::FPFastMathDefault => check_fast_math_default(site),
        Mode::OpacityMicromapIdKHR => site.value(2)?.require(BOOL)?.require_constant().map(drop),
        Mode::MaximumRegistersIdINTEL => Ok(()),
        // Its first operand is a string.
        Mode::SharesInputWithAMDX => site.value(3)?.require_constant().map(drop),
        _ if site.op == Op::ExecutionModeId => {
            site.values(2).try_for_each(|operand| operand?.require_constant().map(drop))
        }
        _ => Ok(()),
    }
}

fn check_fast_math_default(site: &Site) -> Check {
    site.type_argument(2)?.require(FLOAT)?;
    let operand = site.value(3)?.require(INT.bits(32))?;
    let error = |message: String| operand.error(rules::EXECUTION_MODE, message).fail();
    let Some(bits) = operand.known_integer() else {
        return error(
            "the fast-math flags must be a constant that cannot be specialized".to_owned(),
        );
    };
    let flags = FPFastMathMode(bits as u32);
    let known = [
        FPFastMathMode::NotNaN,
        FPFastMathMode::NotInf,
        FPFastMathMode::NSZ,
        FPFastMathMode::AllowRecip,
        FPFastMathMode::AllowContract,
        FPFastMathMode::AllowReassoc,
        FPFastMathMode::AllowTransform,
    ];
    if flags.contains(FPFastMathMode::Fast) {
        return error("`FPFastMathDefault` cannot have `Fast`; name each flag".to_owned());
    }
    if !known.into_iter().fold(FPFastMathMode(0), FPFastMathMode::union).contains(flags) {
        // spirv-val refuses only the bits above the highest that it knows.
        let is_error = flags.0.ilog2() > FPFastMathMode::AllowTransform.0.ilog2();
        let message = format!("{bits:#x} is no set of fast-math flags");
        operand.error(rules::EXECUTION_MODE, message).fail_or_warn(is_error)?;
    }
    check_fast_math_flags(site, 3, flags)
}
