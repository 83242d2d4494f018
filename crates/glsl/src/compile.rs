//! Runs the preprocessor, the parser and the checker on one unit.

use std::sync::Arc;

use spirula_base::{Severity, Source};
use spirula_glsl_pp::{self as pp, EventKind, IncludeRequest, Preprocessed, Stream};

use crate::check::Checker;
use crate::language::{Client, Dialect, Extension, Profile, Stage};
use crate::tree::Tree;
use crate::{Message, Options, Recovery, Unit, parse, rules, version};

/// Finds the file that an `#include` names, or says why there is none.
pub type Includer<'a> = dyn FnMut(IncludeRequest<'_>) -> Result<Arc<Source<'static>>, String> + 'a;

/// Reads and checks one compilation unit, and adds it to `tree`. It is not yet linked.
pub fn compile(
    tree: &mut Tree,
    source: Arc<Source<'static>>,
    options: &Options,
    includer: &mut Includer<'_>,
) -> Unit {
    let (unit, stream) = open(tree, source, options, includer, false);
    let mut checker = Checker::new(tree, options, unit);
    checker.begin_unit();
    checker.declare_builtin_types();
    parse::parse(checker, stream)
}

/// The preprocessed text of a unit, as `-E` prints it. The [`Unit`] has only messages.
pub fn expand(
    tree: &mut Tree,
    source: Arc<Source<'static>>,
    options: &Options,
    includer: &mut Includer<'_>,
) -> (Unit, String) {
    let (mut unit, preprocessed) = preprocess(tree, source, options, includer, true);
    for event in &preprocessed.events {
        let message = match &event.kind {
            EventKind::Problem(it) => {
                Message::new(it.severity, it.rule, event.position, &it.token, &it.message)
            }
            // Only compiling refuses an extension.
            EventKind::Extension { name, behavior } => {
                let fault = unit.extensions.apply(&tree[*name], *behavior, unit.dialect);
                let Some(fault) = fault.filter(|fault| !fault.is_error()) else { continue };
                Message::new(
                    Severity::Warning,
                    rules::EXTENSION,
                    event.position,
                    "#extension",
                    fault.to_string(),
                )
            }
            _ => continue,
        };
        unit.messages.push(message);
    }
    (unit, preprocessed.print(&tree.names))
}

/// Preprocesses a unit. The [`Unit`] is empty but for its dialect and the errors of `#version`.
pub fn preprocess(
    tree: &mut Tree,
    source: Arc<Source<'static>>,
    options: &Options,
    includer: &mut Includer<'_>,
    for_printing: bool,
) -> (Unit, Preprocessed) {
    let (unit, stream) = open(tree, source, options, includer, for_printing);
    (unit, pp::preprocess(stream, &mut tree.names, &mut tree.map))
}

/// Settles the dialect, and gives an empty unit and the preprocessor's stream.
fn open<'a>(
    tree: &mut Tree,
    source: Arc<Source<'static>>,
    options: &'a Options,
    includer: &'a mut Includer<'_>,
    for_printing: bool,
) -> (Unit, Stream<'a>) {
    let (dialect, messages) = version::settle(source.text(), &tree.map, options);
    let settings = pp::Options {
        version: dialect.version.into(),
        es: dialect.is_es(),
        preamble: &options.preamble,
        includes_by_default: options.includes_by_default,
        relaxed_errors: options.relaxed_errors,
        stop_at_error: options.recovery == Recovery::None,
        as_glslang: options.recovery != Recovery::Full,
        for_printing,
    };
    let host = Host { dialect, semantics_version: options.semantics_version, includer };
    let start = tree.map.position_in_next_source(0, 1);
    let stream = Stream::new(source, settings, Box::new(host), &mut tree.map);
    (Unit { messages, start, ..Unit::new(dialect) }, stream)
}

struct Host<'a, 'b> {
    dialect: Dialect,
    semantics_version: u16,
    includer: &'a mut Includer<'b>,
}

impl pp::Host for Host<'_, '_> {
    fn predefined(&self, name: &str) -> Option<i32> {
        let dialect = self.dialect;
        let semantics = self.semantics_version.into();
        let defined = match name {
            "VULKAN" => return dialect.is_vulkan().then_some(semantics),
            "GL_SPIRV" => return (dialect.client == Client::OpenGlSpirv).then_some(semantics),
            "GL_ES" => dialect.is_es(),
            "GL_FRAGMENT_PRECISION_HIGH" => dialect.at_least(130, 100),
            "GL_core_profile" => !dialect.is_es() && dialect.version >= 150,
            "GL_compatibility_profile" => dialect.profile == Profile::Compatibility,
            _ if name == stage_macro(dialect.stage) => !dialect.is_es(),
            _ => Extension::from_name(name).is_some_and(|extension| extension.has_macro(dialect)),
        };
        defined.then_some(1)
    }

    fn include(&mut self, request: IncludeRequest<'_>) -> Result<Arc<Source<'static>>, String> {
        (self.includer)(request)
    }
}

fn stage_macro(stage: Stage) -> &'static str {
    match stage {
        Stage::Vertex => "GL_VERTEX_SHADER",
        Stage::TessControl => "GL_TESSELLATION_CONTROL_SHADER",
        Stage::TessEvaluation => "GL_TESSELLATION_EVALUATION_SHADER",
        Stage::Geometry => "GL_GEOMETRY_SHADER",
        Stage::Fragment => "GL_FRAGMENT_SHADER",
        Stage::Compute => "GL_COMPUTE_SHADER",
        Stage::RayGeneration => "GL_RAY_GENERATION_SHADER_EXT",
        Stage::Intersection => "GL_INTERSECTION_SHADER_EXT",
        Stage::AnyHit => "GL_ANY_HIT_SHADER_EXT",
        Stage::ClosestHit => "GL_CLOSEST_HIT_SHADER_EXT",
        Stage::Miss => "GL_MISS_SHADER_EXT",
        Stage::Callable => "GL_CALLABLE_SHADER_EXT",
        Stage::Task => "GL_TASK_SHADER_NV",
        Stage::Mesh => "GL_MESH_SHADER_NV",
    }
}
