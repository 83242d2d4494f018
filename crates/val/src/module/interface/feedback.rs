//! Transform feedback under Vulkan. spirv-val checks none of it, so every finding is a warning.

use foldhash::HashMap;
use spirula_grammar::{Decoration, ExecutionMode, Op, StorageClass};
use spirula_spirv::InstId;

use super::Stage;
use crate::check::{Meter, Type};
use crate::facts::{Applied, TypeId};
use crate::module::{Decorated, Variable};
use crate::rules;

/// The bytes that a captured type takes, tightly packed, and the widths of its components.
#[derive(Clone, Copy, Default)]
struct Packed {
    size: u64,
    has_wide: bool,
    has_narrow: bool,
}

/// An output, or a member of one, that has an `Offset`.
struct Capture<'c> {
    offset: &'c Applied,
    packed: Packed,
    buffer: u32,
    stride: u32,
    stream: u32,
}

struct Feedback<'a, 's, 'c> {
    stage: &'a Stage<'s, 'c>,
    captures: Vec<Capture<'c>>,
    packed: HashMap<TypeId, Packed>,
}

pub fn check(stage: &Stage) {
    if !stage.entry.has_mode(ExecutionMode::Xfb) {
        return;
    }
    let mut feedback = Feedback { stage, captures: Vec::new(), packed: HashMap::default() };
    for variable in stage.listed.iter().filter(|it| it.class == StorageClass::Output) {
        if let Some(data) =
            variable.data.filter(|_| stage.cx.sound(variable.inst).and(stage.cx.has_room()).is_ok())
        {
            feedback.add_variable(variable, data);
        }
    }
    feedback.captures.sort_by_key(|capture| (capture.buffer, capture.offset.value));
    let pairs = feedback.captures.windows(2).take_while(|_| stage.cx.has_room().is_ok());
    for pair in pairs.filter(|pair| pair[0].buffer == pair[1].buffer) {
        feedback.check_neighbours(&pair[0], &pair[1]);
    }
}

impl<'c> Feedback<'_, '_, 'c> {
    fn add_variable(&mut self, variable: &Variable<'c>, data: Type<'c>) {
        let outer = variable.decorations;
        self.add(data, outer, outer);
        let (block, start) = (data.without_arrays(), self.captures.len());
        for (_, member, on) in self.stage.survey.members(block) {
            self.add(member, on, outer);
        }
        let members = &self.captures[start..];
        let Some(first) = members.iter().min_by_key(|it| it.offset.value) else { return };
        if let Some(other) = members.iter().find(|it| it.buffer != first.buffer) {
            let message = format!(
                "the members of {block} must go to one buffer, found {} and {}",
                first.buffer, other.buffer
            );
            self.warn(other.offset.inst, message, "VUID-StandaloneSpirv-XfbBuffer-04697");
        } else if first.offset.value % 8 != 0 && members.iter().any(|it| it.packed.has_wide) {
            let message =
                format!("{block} captures 64-bit values, so it must start at a multiple of 8");
            self.warn(first.offset.inst, message, "VUID-StandaloneSpirv-Offset-04690");
        }
    }

    /// `outer` has the decorations that a member inherits.
    fn add(&mut self, ty: Type, on: Decorated<'c>, outer: Decorated) {
        let Some(offset) = on.get(Decoration::Offset) else { return };
        let value = |kind| on.value(kind).or(outer.value(kind));
        let (packed, name) = (self.pack(ty), || self.stage.survey.target_name(offset));
        let Some((buffer, stride)) = value(Decoration::XfbBuffer).zip(value(Decoration::XfbStride))
        else {
            let message = format!(
                "{} has an `Offset`, so it needs an `XfbBuffer` and an `XfbStride`",
                name()
            );
            return self.warn(offset.inst, message, "VUID-StandaloneSpirv-Offset-04716");
        };
        let (alignment, vuid) = match packed.has_wide {
            true => (8, "VUID-StandaloneSpirv-Offset-04687"),
            false => (4, "VUID-StandaloneSpirv-Offset-04691"),
        };
        if packed.has_narrow {
            let message =
                format!("{} is captured, so its components must have 32 or 64 bits", name());
            self.warn(offset.inst, message, "VUID-StandaloneSpirv-Offset-04692");
        } else if offset.value % alignment != 0 {
            let message = format!(
                "{} must be captured at a multiple of {alignment}, found {}",
                name(),
                offset.value
            );
            self.warn(offset.inst, message, vuid);
        } else if stride % alignment != 0 && packed.has_wide {
            let message = format!(
                "{} has 64-bit values, so the stride must be a multiple of 8, found {stride}",
                name()
            );
            self.warn(offset.inst, message, "VUID-StandaloneSpirv-Offset-04689");
        }
        let stream = value(Decoration::Stream).unwrap_or(0);
        self.captures.push(Capture { offset, packed, buffer, stride, stream });
    }

    fn pack(&mut self, ty: Type) -> Packed {
        self.stage.cx.meter.count(Meter::ENTRY);
        if let Some(&known) = self.packed.get(&ty.index()) {
            return known;
        }
        let packed = match ty.element() {
            Some(element) => {
                let one = self.pack(element);
                Packed { size: one.size.saturating_mul(ty.count().unwrap_or(1).into()), ..one }
            }
            None if ty.op() == Op::TypeStruct => {
                ty.members().fold(Packed::default(), |all, member| {
                    let one = self.pack(member);
                    Packed {
                        size: all.size.saturating_add(one.size),
                        has_wide: all.has_wide || one.has_wide,
                        has_narrow: all.has_narrow || one.has_narrow,
                    }
                })
            }
            None => Packed {
                size: (ty.width() / 8).into(),
                has_wide: ty.width() == 64,
                has_narrow: ty.width() < 32,
            },
        };
        self.packed.insert(ty.index(), packed);
        packed
    }

    /// Checks two captures that follow each other in one buffer.
    fn check_neighbours(&self, first: &Capture, second: &Capture) {
        let (problem, vuid) = if first.stride != second.stride {
            ("have different strides", "VUID-StandaloneSpirv-XfbBuffer-04693")
        } else if first.stream != second.stream {
            ("belong to different streams", "VUID-StandaloneSpirv-Stream-04694")
        } else if first.packed.size > u64::from(second.offset.value - first.offset.value) {
            ("overlap", "VUID-StandaloneSpirv-XfbBuffer-04696")
        } else {
            return;
        };
        let [one, other] = [first, second].map(|it| self.stage.survey.target_name(it.offset));
        let message =
            format!("{one} and {other} both go to buffer {}, but {problem}", first.buffer);
        (self.stage.error(rules::TRANSFORM_FEEDBACK, second.offset.inst, message).vuid(vuid))
            .related(first.offset.inst, "this is the other")
            .warn();
    }

    #[cold]
    fn warn(&self, inst: InstId, message: String, vuid: &'static str) {
        self.stage.error(rules::TRANSFORM_FEEDBACK, inst, message).vuid(vuid).warn();
    }
}
