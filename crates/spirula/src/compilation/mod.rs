//! Compiling GLSL.

pub mod pipeline;
mod stage;

use std::fmt::Write;
use std::sync::Arc;

use spirula_base::{Diagnostic, Source, has_errors};
use spirula_glsl::language::{Client, SpirvVersion};
use spirula_glsl::tree::Tree;
use spirula_glsl::{Unit, link};

use crate::{Error, Includer, TargetEnv};
pub use stage::Stage;

/// How to compile a shader.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct CompileOptions {
    /// The environment that the module is for. It is Vulkan 1.2 by default. Those of OpenGL select
    /// OpenGL's rules for GLSL, and all others Vulkan's.
    pub target_env: TargetEnv,
    /// The stage. By default `#pragma shader_stage` gives it, or else the suffix of the name.
    pub stage: Option<Stage>,
    /// The names and values of macros to define.
    pub defines: Vec<(String, String)>,
    /// What a debugger gets to know.
    pub debug_info: DebugInfo,
    /// Removes dead code, and names unless there is debug info. It does no more.
    pub optimize: bool,
    /// Gives a binding to each resource that has none.
    pub auto_bindings: bool,
    /// Gives a location to each input and output that has none.
    pub auto_locations: bool,
    /// Keeps the functions that nothing calls.
    pub keep_uncalled: bool,
}

impl Default for CompileOptions {
    fn default() -> Self {
        Self {
            target_env: TargetEnv::VULKAN_1_2,
            stage: None,
            defines: Vec::new(),
            debug_info: DebugInfo::None,
            optimize: false,
            auto_bindings: false,
            auto_locations: false,
            keep_uncalled: false,
        }
    }
}

/// How much a module says about its source.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DebugInfo {
    /// Only names.
    #[default]
    None,
    /// The text of the sources, and the line of each instruction.
    Lines,
    /// Also scopes, types and variables, as `NonSemantic.Shader.DebugInfo.100`, which is what
    /// RenderDoc's source debugger reads.
    Full,
}

/// A shader that has compiled.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Compiled {
    /// The module. It is valid for the target, on a device that has the features that it uses.
    pub words: Vec<u32>,
    /// The stage that it was compiled for.
    pub stage: Stage,
    /// What is allowed, but probably not meant.
    pub warnings: Vec<Diagnostic>,
}

/// Compiles a shader, and validates the module. Diagnostics and debug info call the source `name`.
///
/// ```
/// use spirula::{CompileOptions, NoIncludes};
///
/// let text = "#version 450
///     layout(location = 0) out vec4 colour;
///     void main() { colour = vec4(SHADE); }";
/// let mut options = CompileOptions::default();
/// options.defines.push(("SHADE".into(), "0.5".into()));
///
/// let compiled = spirula::compile("grey.frag", text, &options, &mut NoIncludes)?;
/// assert_eq!(compiled.words[0], 0x0723_0203);
/// # Ok::<(), spirula::Error>(())
/// ```
///
/// # Errors
///
/// If the shader has errors, or uses what SPIR-V or the target cannot express.
pub fn compile(
    name: &str,
    text: &str,
    options: &CompileOptions,
    includer: &mut dyn Includer,
) -> Result<Compiled, Error> {
    let client = if options.target_env.is_opengl() { Client::OpenGlSpirv } else { Client::Vulkan };
    let Checked { tree, unit, stage, mut diagnostics } =
        check(name, text, options, client, includer)?;
    match pipeline::generate(&tree, &unit, &options.for_generator(), options.target_env) {
        Ok(words) => Ok(Compiled { words, stage, warnings: diagnostics }),
        Err(messages) => {
            diagnostics.extend(messages.iter().map(|message| message.diagnostic(&tree.map)));
            Err(Error::new(diagnostics))
        }
    }
}

/// A linked shader without errors.
#[derive(Debug)]
pub struct Checked {
    tree: Tree,
    unit: Unit,
    stage: Stage,
    /// Its warnings.
    pub diagnostics: Vec<Diagnostic>,
}

/// Runs the front end alone, under the rules of `client`.
///
/// # Errors
///
/// If the shader has errors.
pub fn check(
    name: &str,
    text: &str,
    options: &CompileOptions,
    client: Client,
    includer: &mut dyn Includer,
) -> Result<Checked, Error> {
    let source = Arc::new(Source::new(name.to_owned(), text.to_owned()));
    let mut include = pipeline::resolver(includer);
    let settings = |stage: Stage| options.for_front_end(stage, client);
    let stage = match options.stage {
        Some(stage) => stage,
        None => stage::find(&source, &settings(Stage::Vertex), &mut include)?,
    };
    let (mut tree, settings) = (Tree::default(), settings(stage));
    let mut unit = spirula_glsl::compile(&mut tree, source, &settings, &mut include);
    if !unit.has_errors() {
        let linking = link::Options { keep_uncalled: options.keep_uncalled, ..Default::default() };
        unit = link::link_unit(&mut tree, unit, linking);
    }
    if !unit.has_errors() && (options.auto_bindings || options.auto_locations) {
        let (bindings, locations) = (options.auto_bindings, options.auto_locations);
        let mapping = link::Mapping { bindings, locations, ..Default::default() };
        link::map_resources(&mut tree, std::slice::from_ref(&unit), &mapping);
    }
    let diagnostics = unit.diagnostics(&tree);
    if has_errors(&diagnostics) {
        return Err(Error::new(diagnostics));
    }
    Ok(Checked { tree, unit, stage, diagnostics })
}

impl CompileOptions {
    fn for_front_end(&self, stage: Stage, client: Client) -> spirula_glsl::Options {
        let mut options = spirula_glsl::Options::new(stage.into(), client);
        if client != Client::OpenGl {
            let version = self.target_env.spirv_version();
            options.spirv_version = SpirvVersion(version.major, version.minor);
        }
        for (name, value) in &self.defines {
            let _ =
                writeln!(options.preamble, "#define {name} {}", value.replace(['\n', '\r'], " "));
        }
        options.auto_map_bindings = self.auto_bindings;
        options.auto_map_locations = self.auto_locations;
        options
    }

    fn for_generator(&self) -> spirula_glsl_spv::Options {
        let is_full = self.debug_info == DebugInfo::Full;
        spirula_glsl_spv::Options {
            keep_uncalled: self.keep_uncalled,
            remove_dead_code: self.optimize,
            strip_names: self.optimize && self.debug_info == DebugInfo::None,
            debug_info: spirula_glsl_spv::DebugInfo {
                lines: self.debug_info == DebugInfo::Lines,
                non_semantic: is_full,
                non_semantic_source: is_full,
            },
            ..spirula_glsl_spv::Options::default()
        }
    }
}
