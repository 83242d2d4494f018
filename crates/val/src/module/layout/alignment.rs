//! Vulkan's rules for offsets and strides.

use spirula_base::IndexVec;
use spirula_grammar::{Decoration, Op, StorageClass};
use spirula_spirv::{Api, InstId};

use super::extent::{Extent, Extents, Matrices, Member};
use super::fault::{Fault, Spot};
use crate::check::{Check, Shapes, Type};
use crate::facts::TypeId;
use crate::module::Survey;
use crate::rules;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rules {
    /// std140.
    Uniform,
    /// std430.
    Storage,
    Scalar,
}

impl Rules {
    pub fn of(survey: &Survey, class: StorageClass, ty: Type) -> Self {
        let options = survey.cx.options;
        match class {
            StorageClass::Workgroup if options.workgroup_scalar_block_layout => Self::Scalar,
            StorageClass::Workgroup => Self::Storage,
            _ if options.scalar_block_layout => Self::Scalar,
            StorageClass::Uniform
                if !options.uniform_buffer_standard_layout
                    && !survey.on(ty).own.has(Decoration::BufferBlock) =>
            {
                Self::Uniform
            }
            _ => Self::Storage,
        }
    }

    fn alignment(self, ty: Type, extent: Extent) -> u64 {
        let is_aggregate = ty.is_array() || matches!(ty.op(), Op::TypeStruct | Op::TypeMatrix);
        u64::from(match self {
            Self::Scalar => extent.scalar_alignment,
            Self::Uniform if is_aggregate => extent.base_alignment.next_multiple_of(16),
            _ => extent.base_alignment,
        })
    }
}

/// Checks layouts, each once.
pub struct Layouts<'s, 'c> {
    pub survey: &'s Survey<'c>,
    extents: Extents<'c>,
    /// For each struct, a bit for each set of rules and each offset modulo 16 that it was checked at.
    checked: IndexVec<TypeId, u64>,
    /// Whether a vector needs only the alignment of its components.
    is_relaxed: bool,

    rules: Rules,
    /// The variable or instruction that puts the type in memory.
    user: InstId,
}

impl<'s, 'c> Layouts<'s, 'c> {
    pub fn new(survey: &'s Survey<'c>) -> Self {
        let cx = survey.cx;
        let is_relaxed =
            cx.options.relax_block_layout || matches!(cx.env().api(), Api::Vulkan(1, 1..));
        let (extents, checked) = Default::default();
        Self { survey, extents, checked, is_relaxed, rules: Rules::Storage, user: InstId::new(0) }
    }

    /// Demands that a block have all the decorations of an explicit layout.
    pub fn require_complete(&mut self, block: Type<'c>, user: InstId) -> Check {
        let cx = self.survey.cx;
        cx.sound(block.position())?;
        let Some(gap) = self.extents.of_struct(self.survey, block).gap else { return Ok(()) };
        let position = gap.owner.position();
        cx.sound(position)?;
        let message =
            format!("member {} of {} needs {} to be in a block", gap.member, gap.owner, gap.needs);
        let reported =
            (cx.error(rules::EXPLICIT_LAYOUT, position, message).at_arg(gap.member as usize))
                .related(block.position(), "this is the block")
                .related(user, "which this variable holds")
                .emit();
        cx.poison(position, reported);
        Err(reported)
    }

    pub fn check(&mut self, ty: Type<'c>, rules: Rules, user: InstId) -> Check {
        let cx = self.survey.cx;
        if cx.options.skip_block_layout {
            return Ok(());
        }
        if self.checked.is_empty() {
            self.checked.reset(cx.types.count(), 0);
        }
        (self.rules, self.user) = (rules, user);
        self.check_within(Spot { owner: ty, index: None }, ty, Matrices::default(), 0)
    }

    /// Checks the parts of a type that lies at `start`, counted from a multiple of 16.
    fn check_within(
        &mut self,
        spot: Spot<'c>,
        ty: Type<'c>,
        matrices: Matrices,
        start: u64,
    ) -> Check {
        self.survey.cx.spend(1)?;
        match ty.op() {
            Op::TypeStruct => self.check_struct(ty, start % 16),
            Op::TypeArray | Op::TypeRuntimeArray => self.check_array(spot, ty, matrices, start),
            Op::TypeMatrix => self.check_matrix(spot, ty, matrices),
            _ => Ok(()),
        }
    }

    fn check_struct(&mut self, ty: Type<'c>, start: u64) -> Check {
        self.survey.cx.sound(ty.position())?;
        let bit = 1 << (self.rules as u64 * 16 + start);
        if self.checked[ty.index()] & bit != 0 {
            return Ok(());
        }
        self.checked[ty.index()] |= bit;
        let members = self.extents.of_struct(self.survey, ty).members.clone();
        let mut previous = None;
        for position in members.clone() {
            let member = self.extents.members[position];
            let spot = Spot { owner: ty, index: Some(member.index) };
            if member.has_offset_id {
                continue;
            }
            self.check_placement(spot, &member, start, previous)?;
            if member.ty.op() == Op::TypeRuntimeArray && position + 1 != members.end {
                self.report(spot, Fault::RuntimeArrayNotLast)?;
            }
            let offset = start + u64::from(member.offset.unwrap_or(0));
            self.check_within(spot, member.ty, member.matrices, offset)?;
            previous = Some(member);
        }
        Ok(())
    }

    fn check_placement(
        &self,
        spot: Spot<'c>,
        member: &Member<'c>,
        start: u64,
        previous: Option<Member<'c>>,
    ) -> Check {
        let Some(offset) = member.offset.map(u64::from) else {
            return self.report(spot, Fault::NoOffset);
        };
        let (ty, size) = (member.ty, member.extent.size);
        let may_be_packed =
            self.is_relaxed && self.rules != Rules::Scalar && ty.shape() == Shapes::VECTOR;
        let rules = if may_be_packed { Rules::Scalar } else { self.rules };
        let alignment = rules.alignment(ty, member.extent);
        if !offset.is_multiple_of(alignment) {
            return self.report(spot, Fault::Misaligned { offset, alignment });
        }
        if let Some(other) = previous {
            let free = self.end_of(&other, other.extent.size);
            if offset < free {
                let lenient_free =
                    self.end_of(&other, other.extent.lenient_size.into()) % (1 << 32);
                self.report(
                    spot,
                    Fault::Overlap { offset, other: other.index, free, lenient_free },
                )?;
            }
        }
        let within = (start + offset) % 16;
        if may_be_packed && within != 0 && within + size > 16 {
            return self.report(spot, Fault::Straddles { offset });
        }
        Ok(())
    }

    /// The offset from which there is room after a member of this size.
    fn end_of(&self, member: &Member, size: u64) -> u64 {
        let end = size.saturating_add(member.offset.unwrap_or(0).into());
        if self.rules == Rules::Scalar || !member.ty.is_array() && member.ty.op() != Op::TypeStruct
        {
            return end;
        }
        end.checked_next_multiple_of(self.rules.alignment(member.ty, member.extent)).unwrap_or(end)
    }

    fn check_matrix(&mut self, spot: Spot<'c>, ty: Type<'c>, matrices: Matrices) -> Check {
        let alignment = self.rules.alignment(ty, self.extents.of(self.survey, ty, matrices));
        let stride = u64::from(matrices.stride);
        if stride.is_multiple_of(alignment) {
            return Ok(());
        }
        self.report(
            spot,
            Fault::MisalignedStride { kind: Decoration::MatrixStride, stride, alignment },
        )
    }

    fn check_array(
        &mut self,
        spot: Spot<'c>,
        mut ty: Type<'c>,
        matrices: Matrices,
        start: u64,
    ) -> Check {
        // The offsets modulo 16 at which some element starts.
        let mut starts = 1_u16 << (start % 16);
        while let Some(element) = ty.array_element() {
            let decorations = self.survey.on(ty).own;
            self.survey.cx.spend(1 + decorations.list.len())?;
            if !decorations.has(Decoration::ArrayStrideIdEXT) {
                let extent = self.extents.of(self.survey, element, matrices);
                let stride = decorations.value(Decoration::ArrayStride);
                self.check_stride(spot, ty, stride, extent)?;
                let step = stride.unwrap_or(0) % 16;
                for _ in 1..if step == 0 { 1 } else { ty.count().unwrap_or(1).min(16) } {
                    starts |= starts.rotate_left(step);
                }
            }
            ty = element;
        }
        let mut starts = (0..16).filter(|start| starts >> start & 1 != 0);
        starts.try_for_each(|start| self.check_within(spot, ty, matrices, start))
    }

    fn check_stride(
        &self,
        spot: Spot<'c>,
        array: Type,
        stride: Option<u32>,
        element: Extent,
    ) -> Check {
        let (kind, alignment) = (Decoration::ArrayStride, self.rules.alignment(array, element));
        let fault = match stride.map(u64::from) {
            None if element.size == 0 => return Ok(()),
            None => Fault::NoArrayStride,
            Some(stride) if !stride.is_multiple_of(alignment) => {
                Fault::MisalignedStride { kind, stride, alignment }
            }
            Some(stride) if stride == 0 || stride < element.size => {
                Fault::SmallStride { stride, element }
            }
            Some(_) => return Ok(()),
        };
        self.report(spot, fault)
    }

    #[cold]
    fn report(&self, spot: Spot<'c>, fault: Fault) -> Check {
        let (cx, position) = (self.survey.cx, spot.owner.position());
        cx.visit(position, || {
            fault
                .describe(spot, self.layout_name())
                .related(self.user, "this puts it in memory")
                .fail_or_warn(fault.is_error(cx))
        });
        cx.sound(position)
    }

    fn layout_name(&self) -> &'static str {
        match (self.rules, self.is_relaxed) {
            (Rules::Scalar, _) => "the scalar layout",
            (Rules::Uniform, _) => "the layout of uniform buffers",
            (Rules::Storage, true) => "the relaxed layout",
            (Rules::Storage, false) => "the standard layout",
        }
    }
}
