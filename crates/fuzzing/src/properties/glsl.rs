//! The GLSL preprocessor and compiler.

use std::sync::Arc;

use spirula::{Diagnostic, TargetEnv};
use spirula_base::Source;
use spirula_glsl::language::{Client, SpirvVersion};
use spirula_glsl::tree::Tree;
use spirula_glsl::{IncludeRequest, Options, Recovery, Unit, link};
use spirula_glsl_spv::DebugInfo;
use spirula_val::rules::{general, module};

/// The rules and the SPIR-V versions that a shader may be compiled for.
const TARGETS: [(Client, TargetEnv); 5] = [
    (Client::Vulkan, TargetEnv::VULKAN_1_3),
    (Client::Vulkan, TargetEnv::VULKAN_1_0),
    (Client::Vulkan, TargetEnv::VULKAN_1_2),
    (Client::OpenGlSpirv, TargetEnv::OPENGL_4_5),
    (Client::OpenGl, TargetEnv::OPENGL_4_5),
];

/// What a shader's last line selects, such as `// frag 7`.
struct Settings {
    options: Options,
    generator: spirula_glsl_spv::Options,
    target: TargetEnv,
}

/// `text` with a last line that selects a stage, and options by their number.
pub fn with_shader_settings(text: &str, stage: spirula::Stage, number: usize) -> String {
    format!("{text}\n// {} {}", stage.suffix(), number % 100)
}

impl Settings {
    fn of(text: &str) -> Self {
        let mut words = text.rsplit(' ');
        let number: usize = words.next().and_then(|word| word.parse().ok()).unwrap_or(0);
        let stage = words.next().and_then(spirula::Stage::from_name);
        let (client, target) = TARGETS[number % TARGETS.len()];
        let is_set = |bit: u32| (number / TARGETS.len()) >> bit & 1 == 1;

        let mut options = Options::new(stage.unwrap_or(spirula::Stage::Fragment).into(), client);
        let version = target.spirv_version();
        options.spirv_version = SpirvVersion(version.major, version.minor);
        (options.auto_map_bindings, options.auto_map_locations) = (true, true);
        options.recovery = if is_set(0) { Recovery::Semantic } else { Recovery::Full };
        let generator = spirula_glsl_spv::Options {
            remove_dead_code: is_set(1),
            debug_info: DebugInfo {
                lines: is_set(2),
                non_semantic: is_set(3),
                non_semantic_source: is_set(3),
            },
            ..Default::default()
        };
        Self { options, generator, target }
    }
}

fn source(name: &str, text: &str) -> Arc<Source<'static>> {
    Arc::new(Source::new(name.to_owned(), text.to_owned()))
}

/// What is printed comes out the same when it is preprocessed again.
pub fn preprocessor(text: &str) {
    let Some(printed) = expand(text, &Settings::of(text).options) else { return };
    // A macro may produce what then reads as a directive, or as another macro.
    let is_inert = |line: &&str| !line.contains(['#', '\\']) && !line.contains("__");
    let code: String = printed.split_inclusive('\n').filter(is_inert).collect();
    let Some(again) = expand(&code, &Settings::of(text).options) else { return };
    let solid = |text: &str| text.replace(char::is_whitespace, "");
    if !["GL_", "VULKAN", "/*", "//"].iter().any(|part| code.contains(part)) {
        assert_eq!(solid(&again), solid(&code), "the tokens have changed");
    }
}

/// Preprocesses a text, in which every `#include` brings in what follows its first form feed.
fn expand(text: &str, options: &Options) -> Option<String> {
    let (main, header) = text.split_once('\x0c').unwrap_or((text, "#pragma once\n#define H 1\n"));
    let mut include = |request: IncludeRequest<'_>| Ok(source(request.name, header));
    let mut tree = Tree::default();
    let (unit, printed) =
        spirula_glsl::expand(&mut tree, source("fuzz", main), options, &mut include);
    is_accepted(&tree, &unit).then_some(printed)
}

/// What the front end accepts can be dumped and reflected, and its module is valid.
pub fn compiler(text: &str) {
    let Settings { options, generator, target } = Settings::of(text);
    let mut tree = Tree::default();
    let mut include = |_: IncludeRequest<'_>| Ok(source("header", ""));
    let unit = spirula_glsl::compile(&mut tree, source("fuzz", text), &options, &mut include);
    if !is_accepted(&tree, &unit) {
        return;
    }
    let units = [link::link_unit(&mut tree, unit, Default::default())];
    let mapping = link::Mapping { bindings: true, locations: true, ..Default::default() };
    let [unit] = &units;
    if !is_accepted(&tree, unit) {
        return;
    }
    link::map_resources(&mut tree, &units, &mapping);
    if options.client == Client::OpenGl {
        spirula_glsl::dump::tree(&tree, unit);
        spirula_glsl::reflect::reflect(&tree, &units, Default::default());
        return;
    }
    let Ok(words) = spirula_glsl_spv::generate(&tree, unit, &generator) else { return };
    // Through `GL_EXT_spirv_intrinsics`, a shader can spell any instruction.
    if !text.contains("spirv_") {
        let core =
            spirula_val::Options::with_all_features(TargetEnv::universal(target.spirv_version()));
        let fault = spirula_val::validate(&words, &core).into_iter().find(is_generators_fault);
        assert!(fault.is_none(), "the module is invalid: {}", fault.unwrap());
    }
}

/// GLSL allows interfaces, layouts and sizes that SPIR-V does not, and features that the target's
/// version lacks. The user gets those as errors. All else is the compiler's to get right.
fn is_generators_fault(finding: &Diagnostic) -> bool {
    let users = [general::LIMIT, general::VERSION, general::EXECUTION_MODEL];
    finding.is_error() && !module::ALL.contains(&finding.rule) && !users.contains(&finding.rule)
}

/// Every message has a place that can be shown.
fn is_accepted(tree: &Tree, unit: &Unit) -> bool {
    let diagnostics = unit.diagnostics(tree);
    assert_eq!(spirula_base::has_errors(&diagnostics), unit.has_errors(), "an error is hidden");
    !unit.has_errors()
}
