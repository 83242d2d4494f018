//! Reads the command line. Long flags are not case-sensitive.

use std::ffi::OsString;
use std::path::PathBuf;

use spirula_glsl::language::Stage;
use spirula_glsl::link::{ResourceKind, Shift};
use spirula_glsl::{Backing, Recovery};
use spirula_glsl_spv::DebugInfo;
use spirula_spirv::{TargetEnv, Version};

use super::settings::{Form, Request, Settings};
use super::stage::{self, NO_HLSL};
use crate::personality::arguments::{Arguments, number};

/// Build systems read the first line, and people the last.
const VERSION: &str = concat!(
    "Glslang Version: 11:16.5.0\n",
    "ESSL Version: OpenGL ES GLSL 3.20\n",
    "GLSL Version: 4.60\n",
    "SPIR-V Version 0x00010600, Revision 1\n",
    "This is spirula ",
    env!("CARGO_PKG_VERSION"),
    ", standing in for glslang.\n"
);

pub fn parse(arguments: &[OsString]) -> Result<Settings, String> {
    let mut settings = Settings::default();
    let mut rest = Arguments::new(arguments);
    while let Some(argument) = rest.next() {
        let text = argument.to_string_lossy();
        if text.starts_with("--") {
            settings.long_flag(&text.to_ascii_lowercase(), &mut rest)?;
        } else if text.starts_with('-') {
            settings.short_flag(&text, &mut rest)?;
        } else if text.ends_with(".conf") {
            settings.limit_files.push(argument.into());
        } else {
            settings.files.push(argument.into());
        }
    }
    settings.complete()?;
    Ok(settings)
}

fn unknown(flag: &str) -> String {
    format!("{flag}: there is no such option")
}

impl Settings {
    fn short_flag(&mut self, flag: &str, rest: &mut Arguments<'_>) -> Result<(), String> {
        match flag {
            "-C" => self.front_end.recovery = Recovery::Semantic,
            "-D" => return Err(NO_HLSL.to_owned()),
            "-E" => self.preprocess = true,
            "-H" => {
                self.disassemble = true;
                self.vulkan = self.vulkan.or((!self.opengl).then_some(TargetEnv::VULKAN_1_0));
            }
            "-O" | "-Os" => self.generation.remove_dead_code = true,
            "-Od" => self.generation.remove_dead_code = false,
            "-R" => self.relaxed_vulkan = true,
            "-S" => self.stage = Some(stage::named(&rest.text(flag)?)?),
            "-c" => self.request = Request::Limits,
            "-d" => self.front_end.default_version = 110,
            "-dumpversion" | "-dumpfullversion" => self.request = Request::Text("11:16.5.0\n"),
            "-e" => self.generation.entry_point_name = Some(rest.text(flag)?),
            "-g" | "-g0" | "-gV" | "-gVS" => self.debug_flag(flag),
            "-h" => self.request = Request::Text(include_str!("help.txt")),
            "-i" => self.dump_tree = true,
            "-l" => self.link = true,
            "-m" => {
                return Err("-m is not supported: it is glslang's test for memory leaks".to_owned());
            }
            "-o" => self.output = Some(rest.value(flag)?.into()),
            "-q" => self.reflect = true,
            "-r" => self.front_end.relaxed_errors = true,
            "-s" => self.silent = true,
            // Threads change nothing in the result, and the other flag steers only HLSL.
            "-t" | "-fhlsl_functionality1" => {}
            "-v" => self.request = Request::Text(VERSION),
            "-w" => self.no_warnings = true,
            "-x" if self.form == Form::Binary => self.form = Form::Words,
            "-x" => {}
            _ => return self.flag_with_attached_value(flag),
        }
        Ok(())
    }

    /// Each of these undoes those before it.
    fn debug_flag(&mut self, flag: &str) {
        self.generation.strip_names = flag == "-g0";
        self.generation.debug_info = DebugInfo {
            lines: flag == "-g",
            non_semantic: flag.starts_with("-gV"),
            non_semantic_source: flag == "-gVS",
        };
    }

    fn flag_with_attached_value(&mut self, flag: &str) -> Result<(), String> {
        let (name, value) = flag.split_at_checked(2).ok_or_else(|| unknown(flag))?;
        match name {
            "-V" | "-G" => return self.client(name == "-V", value, flag),
            "-I" | "-U" | "-P" | "-u" if value.is_empty() => {
                return Err(format!("{name} needs a value directly after it"));
            }
            "-D" => self.define(value),
            "-I" => self.include_folders.push(value.to_owned()),
            "-P" => self.add_preamble(value),
            "-U" => self.add_preamble(&format!("#undef {value}")),
            "-u" => {
                let (uniform, location) =
                    value.split_once(':').ok_or("expected -u<name>:<location>")?;
                self.mapping.uniform_locations.push((uniform.to_owned(), number(name, location)?));
            }
            _ => return Err(unknown(flag)),
        }
        Ok(())
    }

    /// `version` is that of the macro `VULKAN` or `GL_SPIRV`, and may be left out.
    fn client(&mut self, is_vulkan: bool, version: &str, flag: &str) -> Result<(), String> {
        if !version.is_empty() {
            self.front_end.semantics_version = number(flag, version)?;
        }
        if is_vulkan {
            self.vulkan.get_or_insert(TargetEnv::VULKAN_1_0);
        } else {
            self.opengl = true;
        }
        Ok(())
    }

    fn define(&mut self, definition: &str) {
        let line = definition.lines().next().unwrap_or_default();
        self.add_preamble(&format!("#define {}", line.replacen('=', " ", 1)));
    }

    fn add_preamble(&mut self, text: &str) {
        self.front_end.preamble.extend([text, "\n"]);
    }

    /// The switch that a long flag without a value turns on.
    fn switch(&mut self, name: &str) -> Option<&mut bool> {
        Some(match name {
            "absolute-path" => &mut self.absolute_paths,
            "auto-map-binding" | "auto-map-bindings" | "amb" => &mut self.mapping.bindings,
            "auto-map-locations" | "aml" => &mut self.mapping.locations,
            "auto-sampled-textures" => &mut self.combine_textures,
            "bindings-per-resource-type" => &mut self.mapping.bindings_per_kind,
            "discard-is-terminate" => &mut self.generation.discard_is_terminate,
            "error-column" => &mut self.error_column,
            "hlsl-offsets" => &mut self.hlsl_offsets,
            "invert-y" | "iy" => &mut self.generation.invert_y,
            "keep-uncalled" | "ku" => &mut self.linking.keep_uncalled,
            "lto" => &mut self.link_time_optimization,
            "nan-clamp" => &mut self.generation.nan_clamp,
            "quiet" => &mut self.quiet,
            "reflect-all-block-variables" => &mut self.reflection.all_block_variables,
            "reflect-all-io-variables" => &mut self.reflection.all_io_variables,
            "reflect-basic-array-suffix" => &mut self.reflection.basic_array_suffix,
            "reflect-intermediate-io" => &mut self.reflection.intermediate_io,
            "reflect-separate-buffers" => &mut self.reflection.separate_buffers,
            "reflect-shared-std140-ssbo" => &mut self.reflection.whole_buffer_blocks,
            "reflect-shared-std140-ubo" => &mut self.reflection.whole_uniform_blocks,
            "reflect-strict-array-suffix" => &mut self.reflection.strict_array_suffix,
            "reflect-unwrap-io-blocks" => &mut self.reflection.unwrap_io_blocks,
            "relax-set-binding-limits" => &mut self.front_end.large_bindings,
            "relaxed-errors" => &mut self.front_end.relaxed_errors,
            "spirv-dis" => &mut self.disassemble,
            "stdin" => &mut self.stdin,
            "suppress-warnings" => &mut self.no_warnings,
            "validate-io" => &mut self.linking.validate_io,
            _ => return None,
        })
    }

    fn long_flag(&mut self, flag: &str, rest: &mut Arguments<'_>) -> Result<(), String> {
        let name = &flag[2..];
        if let Some(switch) = self.switch(name) {
            *switch = true;
            return Ok(());
        }
        match name {
            // Messages are always readable, and modules always validated.
            "enhanced-msgs" | "spirv-val" => {}
            // These steer only HLSL, in glslang too.
            "no-storage-format" | "nsf" => {}
            "hlsl-dx-position-w" | "hlsl-dx9-compatible" | "hlsl-enable-16bit-types" => {}
            "help" => return self.short_flag("-h", rest),
            "version" => return self.short_flag("-v", rest),
            "entry-point" => return self.short_flag("-e", rest),
            "d" | "define-macro" => self.define(&rest.text(flag)?),
            "u" | "undef-macro" => self.add_preamble(&format!("#undef {}", rest.text(flag)?)),
            "p" | "preamble-text" => self.add_preamble(&rest.text(flag)?),
            "client" => match rest.text(flag)?.split_at_checked("vulkan".len()) {
                Some((api @ ("vulkan" | "opengl"), version)) => {
                    self.client(api == "vulkan", version, flag)?
                }
                _ => return Err("--client needs vulkan100 or opengl100".to_owned()),
            },
            "target-env" => self.target_env(&rest.text(flag)?)?,
            "glsl-version" => {
                self.front_end.forced_version =
                    Some(number(flag, rest.text(flag)?.trim_end_matches("es"))?);
            }
            "no-link" => (self.linking.partial, self.generation.export_functions) = (true, true),
            "source-entrypoint" | "sep" => self.source_entry = Some(rest.text(flag)?),
            "depfile" => self.depfile = Some(PathBuf::from(rest.value(flag)?)),
            "variable-name" | "vn" => self.form = Form::Array(rest.text(flag)?),
            "dump-builtin-symbols" => {
                return Err(format!("{flag} is not supported: built-ins are made on demand"));
            }
            "flatten-uniform-array" | "flatten-uniform-arrays" | "fua" => {
                return Err(format!("{flag}: {NO_HLSL}"));
            }
            _ if name.starts_with("hlsl-") => return Err(format!("{flag}: {NO_HLSL}")),
            _ => return self.resource_flag(flag, rest),
        }
        Ok(())
    }

    fn target_env(&mut self, name: &str) -> Result<(), String> {
        let minor =
            |prefix| name.strip_prefix(prefix).and_then(|minor: &str| minor.parse::<u8>().ok());
        match (minor("vulkan1."), minor("spirv1.")) {
            (Some(_), _) if let Ok(target) = name.parse() => self.vulkan = Some(target),
            (_, Some(minor @ 0..=6)) => self.spirv_version = Some(Version { major: 1, minor }),
            _ if name == "opengl" => self.opengl = true,
            _ => {
                return Err(format!(
                    "--target-env needs vulkan1.0 to vulkan1.4, opengl, or spirv1.0 to spirv1.6, found `{name}`"
                ));
            }
        }
        Ok(())
    }

    /// The flags that place resources.
    fn resource_flag(&mut self, flag: &str, rest: &mut Arguments<'_>) -> Result<(), String> {
        let gathering = &mut self.front_end.gathering;
        match flag[2..].trim_end_matches('s') {
            "uniform-base" => self.mapping.uniform_base = rest.number(flag)?,
            "resource-set-binding" | "rsb" => {
                let stage = rest.optional(Stage::from_suffix);
                match rest.optional_number() {
                    Some(set) => self.mapping.default_sets.push((stage, set)),
                    None => rest.skip_registers(flag)?,
                }
            }
            "set-default-uniform-block" | "sdub" => {
                gathering.uniform_block = rest.text(flag)?;
                (gathering.uniform_set, gathering.uniform_binding) =
                    (Some(rest.number(flag)?), Some(rest.number(flag)?));
            }
            "set-atomic-counter-block" | "sacb" => {
                (gathering.counter_block, gathering.counter_set) =
                    (rest.text(flag)?, Some(rest.number(flag)?));
            }
            "set-block-backing" | "set-block-storage" => {
                let block = rest.text(flag)?;
                gathering.backings.push((
                    block,
                    match &*rest.text(flag)? {
                        "uniform" => Backing::Uniform,
                        "buffer" => Backing::Buffer,
                        "push_constant" => Backing::PushConstant,
                        other => {
                            return Err(format!(
                                "{flag} needs uniform, buffer or push_constant, found `{other}`"
                            ));
                        }
                    },
                ));
            }
            name => self.shift(shifted_kind(name).ok_or_else(|| unknown(flag))?, flag, rest)?,
        }
        Ok(())
    }

    /// Reads `[stage] base`, or `[stage] base set [base set]...`. GLSL has no resources of no `kind`.
    fn shift(
        &mut self,
        kind: Option<ResourceKind>,
        flag: &str,
        rest: &mut Arguments<'_>,
    ) -> Result<(), String> {
        let stage = rest.optional(Stage::from_suffix);
        let mut next = Some(rest.number(flag)?);
        while let Some(base) = next {
            let set = rest.optional_number();
            self.mapping.shifts.extend(kind.map(|kind| Shift { kind, stage, set, base }));
            next = set.and_then(|_| rest.optional_number());
        }
        Ok(())
    }
}

fn shifted_kind(name: &str) -> Option<Option<ResourceKind>> {
    Some(Some(match name {
        "shift-image-binding" | "sib" => ResourceKind::Image,
        "shift-sampler-binding" | "ssb" => ResourceKind::Sampler,
        "shift-texture-binding" | "stb" => ResourceKind::Texture,
        "shift-combined-sampler-binding" | "scsb" => ResourceKind::CombinedSampler,
        "shift-ssbo-binding" | "sbb" => ResourceKind::Buffer,
        "shift-ubo-binding" | "sub" | "shift-cbuffer-binding" | "scb" => ResourceKind::Uniform,
        "shift-as-binding" | "sab" => ResourceKind::AccelerationStructure,
        "shift-uav-binding" | "suavb" => return Some(None),
        _ => return None,
    }))
}
