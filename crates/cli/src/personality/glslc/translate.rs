//! Turning one input into what the flags ask for.

use std::sync::Arc;

use spirula::{
    AssembleOptions, DisassembleOptions, Error, FileIncluder, Stage, TargetEnv, pipeline,
};
use spirula_base::Source;
use spirula_glsl::tree::Tree;
use spirula_glsl::{Options, link, rules};
use spirula_glsl_pp::scan_version;

use super::log::Log;
use super::settings::{Format, Product, Settings};
use crate::files::build_files;
use crate::files::input::Input;
use crate::files::output::Contents;

/// Each step returns nothing once it has logged an error.
pub struct Translation<'t, 'f> {
    pub input: &'t Input,
    pub stage: Option<Stage>,
    pub settings: &'t Settings,
    pub includer: &'t mut FileIncluder,
    pub log: &'t mut Log<'f>,
}

impl Translation<'_, '_> {
    pub fn run(mut self, text: String) -> Option<Contents> {
        let source = Arc::new(Source::new(self.input.name().into_owned(), text));
        let words = match (self.input.extension(), self.settings.product) {
            ("spvasm", Product::Linked | Product::Module) => {
                let mut options = AssembleOptions::default();
                // glslc says 1.0 in the header, whatever the target.
                options.target_env = Some(TargetEnv::VULKAN_1_0);
                self.accept(spirula::assemble(source.name(), source.text(), &options))?
            }
            ("spvasm", _) => return Some(Contents::Text(source.text().into())),
            (_, Product::Preprocessed | Product::Dependencies) => {
                return Some(Contents::Text(self.preprocess(&source)?));
            }
            _ => self.compile(&source)?,
        };
        let text = match (self.settings.product, self.settings.format) {
            (Product::Assembly, _) => {
                self.accept(spirula::disassemble(&words, &DisassembleOptions::default()))?
            }
            (_, Some(Format::Initializer)) => format!("{{{}}}\n", numbers(&words)),
            (_, Some(Format::Numbers)) => numbers(&words) + "\n",
            (_, Some(Format::Binary) | None) => return Some(Contents::Words(words)),
        };
        Some(Contents::Text(text))
    }

    fn accept<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| self.log.diagnostics(&self.input.name(), error.diagnostics())).ok()
    }

    fn options(&self, stage: Stage) -> Options {
        Options { stage: stage.into(), ..self.settings.front_end.clone() }
    }

    fn find_stage(&mut self, source: &Arc<Source<'static>>) -> Result<Stage, Error> {
        let Some(stage) = self.stage else {
            return pipeline::find_stage(
                source,
                &self.settings.front_end,
                &mut pipeline::resolver(self.includer),
            );
        };
        Ok(stage)
    }

    fn preprocess(&mut self, source: &Arc<Source<'static>>) -> Option<String> {
        let stage =
            self.stage.or_else(|| Stage::from_file_name(source.name())).unwrap_or(Stage::Vertex);
        let (mut tree, options) = (Tree::default(), self.options(stage));
        let include = &mut pipeline::resolver(self.includer);
        let (unit, text) = spirula_glsl::expand(&mut tree, source.clone(), &options, include);
        // The version matters only to compiling.
        let messages =
            Vec::from_iter(unit.messages.into_iter().filter(|it| it.rule != rules::VERSION));
        self.log.messages(source.name(), &tree, &messages)?;
        // The `#line` directives around included files need an extension in other compilers.
        let start =
            text.find("#version").and_then(|at| Some(at + text[at..].find('\n')? + 1)).unwrap_or(0);
        Some(match tree.map.included().next() {
            None => text,
            Some(_) => {
                let (head, line) = (&text[..start], text[..start].lines().count() + 1);
                let place = format!("#line {line} \"{}\"", source.name());
                format!(
                    "{head}#extension GL_GOOGLE_include_directive : enable\n{place}\n{}",
                    &text[start..]
                )
            }
        })
    }

    fn compile(&mut self, source: &Arc<Source<'static>>) -> Option<Vec<u32>> {
        let (name, settings, errors) = (source.name(), self.settings, self.log.errors);
        let stage = self.find_stage(source);
        let stage = self.accept(stage)?;
        self.warn_of_forced_version(source);
        let (mut tree, options) = (Tree::default(), self.options(stage));
        let mut unit = spirula_glsl::compile(
            &mut tree,
            source.clone(),
            &options,
            &mut pipeline::resolver(self.includer),
        );
        if !unit.has_errors() {
            unit = link::link_unit(&mut tree, unit, link::Options::default());
        }
        self.log.messages(name, &tree, &unit.messages);
        (self.log.errors == errors).then_some(())?;
        if settings.combines_textures {
            link::combine_textures(&mut tree, std::slice::from_mut(&mut unit));
        }
        if settings.hlsl_offsets {
            link::use_hlsl_offsets(&mut tree, std::slice::from_ref(&unit));
        }
        if settings.mapping.bindings
            || settings.mapping.locations
            || !settings.mapping.shifts.is_empty()
        {
            link::map_resources(&mut tree, std::slice::from_ref(&unit), &settings.mapping);
        }
        let generated = pipeline::generate(&tree, &unit, &settings.generation, settings.target());
        let words = generated.map_err(|messages| self.log.messages(name, &tree, &messages)).ok();
        if settings.inputs.len() == 1 {
            // The process is about to end, which frees it faster.
            std::mem::forget(tree);
        }
        words
    }

    fn warn_of_forced_version(&mut self, source: &Source) {
        let Options { forced_version: Some(version), forced_profile: Some(profile), .. } =
            self.settings.front_end
        else {
            return;
        };
        let Some(line) = scan_version(source.text()) else { return };
        if (line.number, line.profile) != (version.into(), profile) {
            let text = format!(
                "-std={version}{profile} overrides the source's version {}{}",
                line.number, line.profile
            );
            self.log.line(source.name(), false, &text);
        }
    }
}

fn numbers(words: &[u32]) -> String {
    build_files::hexadecimal(words, 4, ",", ",\n")
}
