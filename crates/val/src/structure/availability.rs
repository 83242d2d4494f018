//! What a module must declare to use an opcode or an enumerant: a capability, an extension or a version.

use std::fmt::Display;

use spirula_grammar::{
    Availability, BuiltIn, Capability, Category, Decoration, Enumerant, Extension, Op, OperandKind,
};

use crate::check::words::alternatives;
use crate::check::{Cause, Check, Site};
use crate::rules;

/// A bit for each of the core's opcodes that every module may use.
static UNIVERSAL: [u64; 8] = {
    let (mut bits, mut opcode) = ([0; 8], 0);
    while opcode < 64 * bits.len() {
        if let Some(info) = Op(opcode as u16).info() {
            bits[opcode / 64] |= (info.availability.is_universal() as u64) << (opcode % 64);
        }
        opcode += 1;
    }
    bits
};

#[inline(always)]
pub fn check_opcode(site: &Site) -> Check {
    let opcode = usize::from(site.op.0);
    match UNIVERSAL.get(opcode / 64) {
        Some(bits) if bits >> (opcode % 64) & 1 != 0 => Ok(()),
        _ => check_gated_opcode(site),
    }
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

/// The small values of each operand kind that have been found available.
pub struct Available([u64; OperandKind::ALL.len()]);

impl Default for Available {
    fn default() -> Self {
        Self([0; OperandKind::ALL.len()])
    }
}

impl Available {
    #[inline(always)]
    pub fn check(&mut self, site: &Site, word: usize, kind: OperandKind, value: u32) -> Check {
        let (known, bit) = (&mut self.0[kind as usize], 1u64.checked_shl(value).unwrap_or(0));
        if *known & bit == 0 {
            check_operand(site, word, kind, value)?;
            *known |= bit;
        }
        Ok(())
    }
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
