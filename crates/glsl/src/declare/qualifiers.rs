//! Merges the qualifiers of one declaration, and checks their order and repetition.

use std::collections::BTreeSet;

use spirula_glsl_pp::Position;

use super::defaults::StageSetting;
use crate::check::Checker;
use crate::language::Extension::*;
use crate::language::{Access, Gate, Profile, Stage, Stages};
use crate::rules;
use crate::syntax::{QualifierKind, QualifierSyntax, Word};
use crate::types::{Flags, Layout, LayoutId, Precision, Qualifiers, Storage};

/// The qualifiers of one declaration, merged.
#[derive(Debug, Clone)]
pub struct WrittenQualifiers {
    pub qualifiers: Qualifiers,
    pub position: Position,
    /// The layout qualifiers that are about the stage, and not about an object.
    pub(super) settings: Vec<StageSetting>,
    /// A qualifier that has no meaning on a local variable.
    pub(super) global_only: Option<Word>,
}

impl WrittenQualifiers {
    pub(super) fn none(position: Position) -> Self {
        Self {
            qualifiers: Qualifiers::TEMPORARY,
            position,
            settings: Vec::new(),
            global_only: None,
        }
    }
}

/// What a keyword adds.
#[derive(Clone, Copy)]
enum Meaning {
    Storage(Storage),
    Flag(Flags),
    Precision(Precision),
    Subroutine,
}

const FREE_ORDER: Gate = Gate::since(420, 310).or_desktop(110, &[ARB_shading_language_420pack]);

fn meaning(word: Word, stage: Stage) -> Meaning {
    use Meaning::{Flag, Storage as Stored};
    match word {
        Word::Const => Stored(Storage::Const),
        Word::Varying if stage == Stage::Vertex => Stored(Storage::Output),
        Word::Attribute | Word::Varying => Stored(Storage::Input),
        Word::In => Stored(Storage::In),
        Word::Out => Stored(Storage::Out),
        Word::InOut => Stored(Storage::InOut),
        Word::Uniform => Stored(Storage::Uniform),
        Word::Buffer => Stored(Storage::Buffer),
        Word::Shared => Stored(Storage::Shared),
        Word::TaskPayloadShared => Stored(Storage::TaskPayloadShared),
        Word::RayPayloadNv | Word::RayPayloadExt => Stored(Storage::RayPayload),
        Word::RayPayloadInNv | Word::RayPayloadInExt => Stored(Storage::RayPayloadIn),
        Word::HitAttributeNv | Word::HitAttributeExt => Stored(Storage::HitAttribute),
        Word::CallableDataNv | Word::CallableDataExt => Stored(Storage::CallableData),
        Word::CallableDataInNv | Word::CallableDataInExt => Stored(Storage::CallableDataIn),
        Word::HitObjectAttributeNv => Stored(Storage::HitObjectAttributeNv),
        Word::HitObjectAttributeExt => Stored(Storage::HitObjectAttributeExt),
        Word::TileImage => Stored(Storage::TileImage),
        Word::ResourceHeap => Stored(Storage::ResourceHeap),
        Word::SamplerHeap => Stored(Storage::SamplerHeap),
        Word::Centroid => Flag(Flags::CENTROID),
        Word::Patch => Flag(Flags::PATCH),
        Word::Sample => Flag(Flags::SAMPLE),
        Word::Smooth => Flag(Flags::SMOOTH),
        Word::Flat => Flag(Flags::FLAT),
        Word::NoPerspective => Flag(Flags::NO_PERSPECTIVE),
        Word::ExplicitInterpolation => Flag(Flags::EXPLICIT_INTERPOLATION),
        Word::PerVertexNv => Flag(Flags::PER_VERTEX_NV),
        Word::PerVertexExt => Flag(Flags::PER_VERTEX_EXT),
        Word::PerPrimitiveNv | Word::PerPrimitiveExt => Flag(Flags::PER_PRIMITIVE),
        Word::PerViewNv => Flag(Flags::PER_VIEW),
        Word::TaskNv => Flag(Flags::PER_TASK),
        Word::Invariant => Flag(Flags::INVARIANT),
        Word::Precise => Flag(Flags::PRECISE),
        Word::Coherent => Flag(Flags::COHERENT),
        Word::DeviceCoherent => Flag(Flags::DEVICE_COHERENT),
        Word::QueueFamilyCoherent => Flag(Flags::QUEUE_FAMILY_COHERENT),
        Word::WorkgroupCoherent => Flag(Flags::WORKGROUP_COHERENT),
        Word::SubgroupCoherent => Flag(Flags::SUBGROUP_COHERENT),
        Word::ShaderCallCoherent => Flag(Flags::SHADER_CALL_COHERENT),
        Word::NonPrivate => Flag(Flags::NON_PRIVATE),
        Word::Volatile => Flag(Flags::VOLATILE),
        Word::NonTemporal => Flag(Flags::NON_TEMPORAL),
        Word::Restrict => Flag(Flags::RESTRICT),
        Word::ReadOnly => Flag(Flags::READ_ONLY),
        Word::WriteOnly => Flag(Flags::WRITE_ONLY),
        Word::NonUniform => Flag(Flags::NON_UNIFORM),
        Word::SpirvByReference => Flag(Flags::SPIRV_BY_REFERENCE),
        Word::SpirvLiteral => Flag(Flags::SPIRV_LITERAL),
        Word::LowPrecision => Meaning::Precision(Precision::Low),
        Word::MediumPrecision => Meaning::Precision(Precision::Medium),
        Word::HighPrecision => Meaning::Precision(Precision::High),
        Word::Subroutine => Meaning::Subroutine,
    }
}

/// Where a keyword may qualify something, if there is more to it than being a keyword.
fn gate(word: Word, stage: Stage) -> Option<Gate> {
    let only = |stages| Gate::ALWAYS.in_stages(stages);
    let tracing = Stages::RAY_GENERATION | Stages::CLOSEST_HIT | Stages::MISS;
    let shading = Stages::FRAGMENT | Stages::MESH;
    Some(match word {
        Word::Attribute => only(Stages::VERTEX),
        Word::Centroid | Word::Invariant => Gate::since(120, 100),
        Word::Smooth | Word::Flat => Gate::since(130, 300),
        Word::NoPerspective => {
            Gate::desktop(130).or_es(100, &[NV_shader_noperspective_interpolation])
        }
        Word::Patch => only(Stages::TESSELLATION),
        Word::Shared => Gate::since(430, 310)
            .or_desktop(110, &[ARB_compute_shader])
            .in_stages(Stages::WORKGROUP),
        Word::Precise => Gate::since(400, 320)
            .or_desktop(110, &[ARB_gpu_shader5, NV_gpu_shader5])
            .or_es(100, &[EXT_gpu_shader5, OES_gpu_shader5]),
        Word::LowPrecision | Word::MediumPrecision | Word::HighPrecision => Gate::since(130, 100),
        Word::PerVertexNv => Gate::extension(110, 100, &[NV_fragment_shader_barycentric]),
        Word::PerVertexExt => Gate::extension(110, 100, &[EXT_fragment_shader_barycentric]),
        Word::PerPrimitiveNv if stage == Stage::Fragment => {
            Gate::extension(110, 100, &[NV_mesh_shader])
        }
        Word::PerPrimitiveExt if stage == Stage::Fragment => {
            Gate::extension(110, 100, &[EXT_mesh_shader])
        }
        Word::PerPrimitiveNv | Word::PerPrimitiveExt => only(shading),
        Word::PerViewNv => only(Stages::MESH),
        Word::TaskNv | Word::TaskPayloadShared => only(Stages::TASK | Stages::MESH),
        Word::DeviceCoherent
        | Word::QueueFamilyCoherent
        | Word::WorkgroupCoherent
        | Word::SubgroupCoherent
        | Word::NonPrivate => Gate::extension(110, 100, &[KHR_memory_scope_semantics]),
        Word::ShaderCallCoherent => Gate::extension(110, 100, &[EXT_ray_tracing]),
        Word::RayPayloadNv | Word::RayPayloadExt => only(tracing | Stages::ANY_HIT),
        Word::RayPayloadInNv | Word::RayPayloadInExt => only(Stages::HIT | Stages::MISS),
        Word::HitAttributeNv | Word::HitAttributeExt => only(Stages::HIT | Stages::INTERSECTION),
        Word::CallableDataNv | Word::CallableDataExt => only(tracing | Stages::CALLABLE),
        Word::CallableDataInNv | Word::CallableDataInExt => only(Stages::CALLABLE),
        Word::HitObjectAttributeNv | Word::HitObjectAttributeExt => only(tracing),
        _ => return None,
    })
}

fn is_global_only(meaning: Meaning) -> bool {
    let local = Flags::MEMORY | Flags::PRECISE | Flags::NON_UNIFORM;
    match meaning {
        Meaning::Storage(storage) => storage != Storage::Const,
        Meaning::Flag(flag) => !local.contains(flag),
        Meaning::Precision(_) | Meaning::Subroutine => false,
    }
}

const STORAGE_RANK: u8 = 4;

/// The place of a qualifier in the fixed order of old versions.
fn rank(meaning: Meaning) -> Option<u8> {
    match meaning {
        Meaning::Flag(Flags::PRECISE) => Some(0),
        Meaning::Flag(Flags::INVARIANT) => Some(1),
        Meaning::Flag(flag) if Flags::INTERPOLATION.contains(flag) => Some(2),
        Meaning::Flag(flag) if Flags::AUXILIARY.contains(flag) => Some(3),
        Meaning::Storage(Storage::Const) => Some(STORAGE_RANK),
        Meaning::Storage(_) => Some(5),
        Meaning::Precision(_) => Some(6),
        Meaning::Flag(_) | Meaning::Subroutine => None,
    }
}

impl Checker<'_> {
    /// Merges one or more qualifiers.
    pub fn merge_qualifiers(&mut self, syntax: &[QualifierSyntax]) -> WrittenQualifiers {
        let mut written = WrittenQualifiers::none(syntax[0].position);
        let (mut latest, mut decorations) = (None, BTreeSet::new());
        for qualifier in syntax {
            match &qualifier.kind {
                &QualifierKind::Word(word) => {
                    self.check_order(word, qualifier.position, &mut latest);
                    self.add_word(&mut written, word, qualifier.position);
                }
                QualifierKind::Layout(items) => {
                    let mut layout = self.layout_of(written.qualifiers);
                    for item in items {
                        self.add_layout_item(&mut written, &mut layout, item);
                    }
                    written.qualifiers.layout = self.tree.types.intern_layout(layout);
                }
                &QualifierKind::SpirvStorageClass(number) => {
                    self.add_storage(&mut written.qualifiers, Storage::Spirv, qualifier.position);
                    let edit = |layout: &mut Layout| layout.spirv_storage_class = Some(number);
                    self.tree.types.edit_layout(&mut written.qualifiers, edit);
                }
                QualifierKind::SpirvDecorate(decoration) => {
                    let mut layout = self.layout_of(written.qualifiers);
                    let all = &mut self.tree.spirv_decorations;
                    let id = *layout.spirv_decorations.get_or_insert_with(|| all.push(Vec::new()));
                    let repeats = !decorations.insert(decoration.number);
                    all[id].push(decoration.clone());
                    let fault = (repeats, "this SPIR-V decoration is given twice");
                    self.forbid(rules::QUALIFIER, qualifier.position, "spirv_decorate", &[fault]);
                    written.qualifiers.layout = self.tree.types.intern_layout(layout);
                }
            }
        }
        written
    }

    fn check_order(&mut self, word: Word, position: Position, latest: &mut Option<(u8, Word)>) {
        let meaning = meaning(word, self.stage());
        let Some(mut rank) = rank(meaning) else { return };
        if matches!(meaning, Meaning::Precision(_)) && !self.obeys_precision() {
            // Where it has no meaning, it may stand before the storage.
            rank = latest.map_or(0, |(highest, _)| highest).max(STORAGE_RANK);
        }
        match *latest {
            Some((highest, earlier)) if rank < highest => {
                let order = format!("`{}` after `{}`", word.name(), earlier.name());
                self.require(position, &FREE_ORDER, &order);
            }
            _ => *latest = Some((rank, word)),
        }
    }

    fn add_word(&mut self, written: &mut WrittenQualifiers, word: Word, position: Position) {
        let meaning = meaning(word, self.stage());
        if let Some(gate) = gate(word, self.stage()) {
            self.require_named(position, &gate, word.name());
        }
        if matches!(word, Word::Attribute | Word::Varying) {
            self.check_old_keyword(word, position);
        }
        if is_global_only(meaning) {
            written.global_only = Some(word);
        }
        let qualifiers = &mut written.qualifiers;
        match meaning {
            Meaning::Storage(storage) => self.add_storage(qualifiers, storage, position),
            Meaning::Flag(flag) => self.add_flag(qualifiers, flag, word, position),
            Meaning::Precision(precision) if self.obeys_precision() => {
                let repeats = qualifiers.precision != Precision::None;
                let fault = (repeats, "a declaration can have only one precision qualifier");
                if !self.forbid(rules::QUALIFIER, position, word.name(), &[fault]) {
                    qualifiers.precision = precision;
                }
            }
            Meaning::Precision(_) => {}
            Meaning::Subroutine => {
                let text = "subroutines are not supported, as SPIR-V has no form for them";
                self.error(rules::UNAVAILABLE, position, "subroutine", text);
            }
        }
    }

    /// Like `require`, for a feature that is one word of code.
    pub(super) fn require_named(&mut self, position: Position, gate: &Gate, word: &str) {
        if gate.access(self.dialect, &self.unit.extensions) != Access::Open {
            self.require(position, gate, &format!("`{word}`"));
        }
    }

    fn check_old_keyword(&mut self, word: Word, position: Position) {
        let (profile, version) = (self.dialect.profile, self.dialect.version);
        if matches!(profile, Profile::Core | Profile::None) && version >= 130 {
            let text = format!("`{}` is deprecated: use `in` or `out`", word.name());
            self.warning(rules::DEPRECATED_QUALIFIER, position, word.name(), text);
        }
        if matches!(profile, Profile::Core | Profile::Es) {
            self.require_named(position, &Gate::ALWAYS.before(420, 300), word.name());
        }
    }

    fn add_storage(&mut self, qualifiers: &mut Qualifiers, storage: Storage, position: Position) {
        qualifiers.storage = match (qualifiers.storage, storage) {
            (Storage::Temporary, _) => storage,
            (Storage::In, Storage::Out) | (Storage::Out, Storage::In) => Storage::InOut,
            (Storage::In, Storage::Const) | (Storage::Const, Storage::In) => Storage::ReadOnly,
            (first, _) => {
                let text =
                    format!("`{}` cannot be combined with `{}`", storage.name(), first.name());
                self.error(rules::QUALIFIER, position, storage.name(), text);
                first
            }
        };
    }

    fn add_flag(&mut self, qualifiers: &mut Qualifiers, flag: Flags, word: Word, at: Position) {
        let groups = [
            (Flags::AUXILIARY, "of `centroid`, `sample`, `patch` and `pervertexEXT`"),
            (Flags::INTERPOLATION, "interpolation qualifier"),
            (Flags::ANY_COHERENT, "kind of `coherent`"),
        ];
        let rival = groups.iter().find(|(group, _)| group.contains(flag) && qualifiers.has(*group));
        if qualifiers.has(flag) {
            self.error(
                rules::QUALIFIER,
                at,
                word.name(),
                format!("`{}` is given twice", word.name()),
            );
        } else if let Some((_, group)) = rival {
            self.error(rules::QUALIFIER, at, word.name(), format!("there can be only one {group}"));
        }
        qualifiers.flags |= flag;
    }

    /// Whether `qualifiers` has a layout, apart from a `constant_id` and what SPIR-V intrinsics say.
    pub(super) fn has_layout(&self, qualifiers: Qualifiers) -> bool {
        qualifiers.layout != LayoutId::NONE && {
            let ignored = self.layout_of(qualifiers);
            let rest = Layout {
                constant_id: None,
                spirv_storage_class: None,
                spirv_decorations: None,
                ..ignored
            };
            rest != Layout::default()
        }
    }
}
