//! Shader stages, and finding that of a source.

use std::fmt;
use std::sync::Arc;

use spirula_base::{Diagnostic, Place, Source};
use spirula_glsl::language;
use spirula_glsl::tree::Tree;
use spirula_glsl_pp::{EventKind, TokenKind};

use crate::Error;

/// A programmable stage of a pipeline.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// `.vert`
    Vertex,
    /// `.tesc`
    TessControl,
    /// `.tese`
    TessEvaluation,
    /// `.geom`
    Geometry,
    /// `.frag`
    Fragment,
    /// `.comp`
    Compute,
    /// `.rgen`
    RayGeneration,
    /// `.rint`
    Intersection,
    /// `.rahit`
    AnyHit,
    /// `.rchit`
    ClosestHit,
    /// `.rmiss`
    Miss,
    /// `.rcall`
    Callable,
    /// `.task`
    Task,
    /// `.mesh`
    Mesh,
}

/// Each stage with its word in `#pragma shader_stage`, in the order of the front end's stages.
const STAGES: [(Stage, &str); 14] = [
    (Stage::Vertex, "vertex"),
    (Stage::TessControl, "tesscontrol"),
    (Stage::TessEvaluation, "tesseval"),
    (Stage::Geometry, "geometry"),
    (Stage::Fragment, "fragment"),
    (Stage::Compute, "compute"),
    (Stage::RayGeneration, "raygen"),
    (Stage::Intersection, "intersect"),
    (Stage::AnyHit, "anyhit"),
    (Stage::ClosestHit, "closest"),
    (Stage::Miss, "miss"),
    (Stage::Callable, "callable"),
    (Stage::Task, "task"),
    (Stage::Mesh, "mesh"),
];

impl Stage {
    /// The stage with this suffix, such as `frag`, or this word, such as `fragment`.
    pub fn from_name(name: &str) -> Option<Self> {
        let found = STAGES.iter().find(|(stage, word)| *word == name || stage.suffix() == name);
        found.map(|&(stage, _)| stage)
    }

    /// The stage with this suffix, such as `frag`.
    pub fn from_suffix(suffix: &str) -> Option<Self> {
        Self::from_name(suffix).filter(|stage| stage.suffix() == suffix)
    }

    /// The stage of a file whose name ends as `.frag` or `.frag.glsl` does.
    pub fn from_file_name(name: &str) -> Option<Self> {
        let (_, suffix) = name.strip_suffix(".glsl").unwrap_or(name).rsplit_once('.')?;
        Self::from_suffix(suffix)
    }

    /// The suffix of its files, without the dot.
    pub fn suffix(self) -> &'static str {
        language::Stage::from(self).suffix()
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(language::Stage::from(*self).name())
    }
}

#[doc(hidden)]
impl From<Stage> for language::Stage {
    fn from(stage: Stage) -> Self {
        Self::ALL[stage as usize]
    }
}

/// The stage that a source's `#pragma shader_stage` gives, or else its name.
///
/// # Errors
///
/// If neither does, or the pragmas are wrong.
pub fn find(
    source: &Arc<Source<'static>>,
    options: &spirula_glsl::Options,
    includer: &mut spirula_glsl::Includer<'_>,
) -> Result<Stage, Error> {
    let refuse = |place, message: String| {
        Error::new(vec![Diagnostic::error(spirula_glsl_spv::rules::UNKNOWN_STAGE, place, message)])
    };
    let (by_name, mut by_pragma) = (Stage::from_file_name(source.name()), None);
    if by_name.is_none() || source.text().contains("shader_stage") {
        let mut tree = Tree::default();
        let (_, preprocessed) =
            spirula_glsl::preprocess(&mut tree, source.clone(), options, includer, false);
        for event in &preprocessed.events {
            let EventKind::Pragma(tokens) = &event.kind else { continue };
            let words = tokens.iter().filter(|token| token.kind == TokenKind::Identifier);
            let mut words = words.map(|token| &tree[token.name()]);
            if words.next() != Some("shader_stage") {
                continue;
            }
            let (word, place) = (words.next().unwrap_or_default(), tree.map.place(event.position));
            match (Stage::from_name(word), by_pragma) {
                (None, _) => {
                    let words = STAGES.map(|(_, word)| word).join(", ");
                    return Err(refuse(
                        place,
                        format!("`{word}` is no stage; expected one of {words}"),
                    ));
                }
                (Some(stage), Some(first)) if stage != first => {
                    return Err(refuse(
                        place,
                        format!("an earlier pragma has chosen the {first} stage"),
                    ));
                }
                (stage, _) => by_pragma = stage,
            }
        }
    }
    by_pragma.or(by_name).ok_or_else(|| {
        let message = format!(
            "cannot tell the stage of `{}`: it has no suffix such as `.frag`, and no `#pragma shader_stage`",
            source.name()
        );
        refuse(Place::default(), message)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stages_are_in_the_order_of_the_front_end() {
        for (stage, _) in STAGES {
            assert_eq!(format!("{stage:?}"), format!("{:?}", language::Stage::from(stage)));
        }
    }
}
