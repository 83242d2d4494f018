//! What a module must declare to use an opcode or an enumerant: a capability, an extension or a version.

use std::fmt::Display;

use spirula_grammar::{
    Availability, BuiltIn, Capability, Category, Decoration, Enumerant, Extension, Op, OperandKind,
    SmallValues, Version, small_values, tabulated,
};

use crate::check::words::alternatives;
use crate::check::{Cause, Check, Context, Site};
use crate::rules;

/// What a module is known to have, so that each opcode and each common enumerant is checked once.
pub struct Available {
    /// A bit for each [slot](Op::slot).
    opcodes: [u64; Op::SLOTS.div_ceil(64)],
    pub values: SmallValues,
}

impl Available {
    pub const NOTHING: Self = Self { opcodes: [0; _], values: SmallValues::EMPTY };

    pub fn reset(&mut self, cx: &Context) {
        static FOR_ALL: SmallValues = small_values!(is_for_all);
        static FOR_SHADERS: SmallValues = small_values!(is_for_shaders);
        self.opcodes = Self::NOTHING.opcodes;
        self.values.clone_from(if cx.has(Capability::Shader) { &FOR_SHADERS } else { &FOR_ALL });
    }

    #[inline(always)]
    pub fn check_opcode(&mut self, site: &Site) -> Check {
        let slot = site.op.slot();
        let (known, bit) = (&mut self.opcodes[slot / 64], 1 << (slot % 64));
        if !(*tabulated!(is_universal(site.op) -> bool) | (*known & bit != 0)) {
            check_gated_opcode(site)?;
            *known |= bit;
        }
        Ok(())
    }

    /// Checks the enumerant or the mask at a word.
    #[inline(always)]
    pub fn check_value(
        &mut self,
        site: &Site,
        word: usize,
        kind: OperandKind,
        value: u32,
    ) -> Check {
        if !self.values.contains(kind, value) {
            check_operand(site, word, kind, value)?;
            self.values.insert(kind, value);
        }
        Ok(())
    }
}

const fn is_universal(op: Op) -> bool {
    matches!(op.info(), Some(info) if info.availability.is_universal())
}

#[inline(never)]
fn check_gated_opcode(site: &Site) -> Check {
    let Some(availability) = site.op.info().map(|info| &info.availability) else { return Ok(()) };
    if let Op::ImageSparseSampleProjImplicitLod
    | Op::ImageSparseSampleProjExplicitLod
    | Op::ImageSparseSampleProjDrefImplicitLod
    | Op::ImageSparseSampleProjDrefExplicitLod = site.op
    {
        return site.error(rules::VERSION, format!("{} is reserved", site.name())).fail();
    }
    let name = std::fmt::from_fn(|f| write!(f, "`{}`", site.op));
    check_not_removed(site, 0, availability, &name)?;
    match availability.capabilities() {
        [] => check_version(site, 0, availability, name),
        [Capability::Groups] if site.cx.has_extension(Extension::SPV_AMD_shader_ballot) => Ok(()),
        any_of @ [Capability::Shader] if site.op == Op::TerminateInvocation => site
            .require_capability(any_of, &name)
            .and_then(|()| check_version(site, 0, availability, name)),
        // The capability's own availability stands for that of its instructions.
        any_of => site.require_capability(any_of, name),
    }
}

const fn is_for_all(kind: OperandKind, enumerant: &Enumerant) -> bool {
    enumerant.availability.capabilities().is_empty() && is_for_shaders(kind, enumerant)
}

const fn is_for_shaders(kind: OperandKind, enumerant: &Enumerant) -> bool {
    let availability = &enumerant.availability;
    // Vulkan asks for more than the grammar does.
    let is_rounding = matches!(
        (kind, Decoration(enumerant.value)),
        (OperandKind::Decoration, Decoration::FPRoundingMode)
    );
    matches!(availability.capabilities(), [] | [Capability::Shader | Capability::Matrix, ..])
        && matches!((availability.version, availability.last_version), (Some(Version::V1_0), None))
        && !is_rounding
}

#[inline(never)]
fn check_operand(site: &Site, word: usize, kind: OperandKind, value: u32) -> Check {
    let check = |enumerant| check_enumerant(site, word, kind, enumerant);
    match kind.category() {
        Category::ValueEnum => kind.enumerant(value).map_or(Ok(()), check),
        Category::BitEnum => kind.bits(value).flatten().try_for_each(check),
        _ => Ok(()),
    }
}

#[inline]
fn check_enumerant(site: &Site, word: usize, kind: OperandKind, enumerant: &Enumerant) -> Check {
    let availability = &enumerant.availability;
    let name = std::fmt::from_fn(|f| write!(f, "`{}`", enumerant.name()));
    let any_of = needed_capabilities(site, kind, enumerant);
    if !any_of.is_empty() && !site.cx.features.capabilities.contains_any(any_of) {
        return Err(site.missing_capability(word, any_of, name));
    }
    check_not_removed(site, word, availability, &name)?;
    check_version(site, word, availability, name)
}

#[inline]
fn needed_capabilities(
    site: &Site,
    kind: OperandKind,
    enumerant: &Enumerant,
) -> &'static [Capability] {
    match kind {
        // A capability's capabilities are those that it implies.
        OperandKind::Capability => &[],
        // Blocks declare these whether or not the shader uses them.
        OperandKind::BuiltIn
            if matches!(
                BuiltIn(enumerant.value),
                BuiltIn::PointSize | BuiltIn::ClipDistance | BuiltIn::CullDistance
            ) =>
        {
            &[]
        }
        OperandKind::GroupOperation
            if enumerant.value <= 2 && site.cx.has_extension(Extension::SPV_AMD_shader_ballot) =>
        {
            &[]
        }
        OperandKind::Decoration
            if Decoration(enumerant.value) == Decoration::FPRoundingMode && site.cx.is_vulkan() =>
        {
            &[
                Capability::StorageBuffer16BitAccess,
                Capability::UniformAndStorageBuffer16BitAccess,
                Capability::StoragePushConstant16,
                Capability::StorageInputOutput16,
            ]
        }
        _ => enumerant.availability.capabilities(),
    }
}

#[inline]
fn check_not_removed(
    site: &Site,
    word: usize,
    availability: &Availability,
    name: impl Display,
) -> Check {
    match availability.last_version {
        Some(last) if last < site.cx.version() => {
            let message = format!(
                "{name} was removed after SPIR-V {last}, and the module is {}",
                site.cx.version()
            );
            site.error(rules::VERSION, message).at_word(word).fail()
        }
        _ => Ok(()),
    }
}

#[inline]
fn check_version(
    site: &Site,
    word: usize,
    availability: &Availability,
    name: impl Display,
) -> Check {
    let (cx, extensions) = (site.cx, availability.extensions());
    let in_core = availability.version.is_some_and(|since| since <= cx.version());
    if in_core || cx.features.extensions.contains_any(extensions) {
        return Ok(());
    }
    let error = |rule, message: String| site.error(rule, message).at_word(word).emit();
    Err(match (availability.version, extensions) {
        (None, []) if word > 0 => return Ok(()),
        (None, []) => error(rules::VERSION, format!("{name} is reserved")),
        (Some(since), []) => cx.once(Cause::OldVersion, || {
            error(
                rules::VERSION,
                format!("{name} needs SPIR-V {since}, but the module is {}", cx.version()),
            )
        }),
        (since, [first, ..]) => cx.once(Cause::MissingExtension(*first), || {
            let version = since.map_or(String::new(), |since| format!("SPIR-V {since} or "));
            error(
                rules::MISSING_EXTENSION,
                format!("{name} needs {version}the extension {}", alternatives(extensions)),
            )
        }),
    })
}
