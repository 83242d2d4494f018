//! Reads the command line.

use std::ffi::OsString;
use std::path::PathBuf;

use spirula::{Stage, TargetEnv};
use spirula_glsl::link::{ResourceKind, Shift};

use super::settings::{Format, Product, Settings, default_limits};
use crate::personality::arguments::Arguments;
use crate::personality::files;

pub enum Request {
    Compile(Box<Settings>),
    Print(String),
}

pub fn parse(arguments: &[OsString]) -> Result<Request, String> {
    let (mut settings, mut rest) = (Box::new(Settings::new()), Arguments::new(arguments));
    while let Some(argument) = rest.next() {
        match &*argument.to_string_lossy() {
            "-h" | "--help" => return Ok(Request::Print(include_str!("help.txt").to_owned())),
            "--show-limits" => return Ok(Request::Print(default_limits().to_string())),
            "--version" => {
                let version = env!("CARGO_PKG_VERSION");
                let text = format!(
                    "shaderc v2026.3 (stood in for by spirula {version})\n\nTarget: SPIR-V 1.0\n"
                );
                return Ok(Request::Print(text));
            }
            flag if flag.starts_with('-') && flag != "-" => settings.apply(flag, &mut rest)?,
            _ => settings.inputs.push((argument.into(), settings.stage)),
        }
    }
    settings.complete()?;
    Ok(Request::Compile(settings))
}

impl Settings {
    fn apply(&mut self, flag: &str, rest: &mut Arguments<'_>) -> Result<(), String> {
        match flag {
            "-c" => self.product = self.product.max(Product::Module),
            "-S" => self.product = self.product.max(Product::Assembly),
            "-E" => self.product = self.product.max(Product::Preprocessed),
            "-M" | "-MM" => (self.product, self.no_warnings) = (Product::Dependencies, true),
            "-MD" => self.wants_depfile = true,
            "-w" => self.no_warnings = true,
            "-Werror" => self.warnings_are_errors = true,
            "-g" => self.generation.debug_info.lines = true,
            "-O" | "-Os" | "-O0" => self.generation.remove_dead_code = flag != "-O0",
            "-finvert-y" => self.generation.invert_y = true,
            "-fnan-clamp" => self.generation.nan_clamp = true,
            "-fauto-bind-uniforms" => self.mapping.bindings = true,
            "-fauto-map-locations" => self.mapping.locations = true,
            // No binding is ever removed.
            "-fpreserve-bindings" => {}
            "-flimit-file" => self.limit(&files::read_text(rest.value(flag)?.as_ref())?)?,
            "-fhlsl-offsets" => self.hlsl_offsets = true,
            "-fauto-combined-image-sampler" => self.combines_textures = true,
            // These steer only HLSL, in glslc too.
            "-fhlsl-16bit-types" | "-fhlsl_functionality1" | "-fhlsl-functionality1" => {}
            "-fresource-set-binding" => {
                rest.optional(Stage::from_name);
                rest.skip_registers(flag)?;
            }
            _ if flag.starts_with("-fhlsl") => {
                return Err(format!("spirula does not support HLSL, or `{flag}`"));
            }
            _ if let Some(kind) =
                flag.strip_prefix("-f").and_then(|it| it.strip_suffix("-binding-base")) =>
            {
                self.binding_base(flag, kind, rest)?;
            }
            _ => self.apply_with_value(flag, rest)?,
        }
        Ok(())
    }

    fn apply_with_value(&mut self, flag: &str, rest: &mut Arguments<'_>) -> Result<(), String> {
        let prefix = ["-o", "-I", "-MF", "-MT", "-x", "-D"]
            .into_iter()
            .find(|prefix| flag.starts_with(prefix));
        let Some(prefix) = prefix else {
            let (name, setting) =
                flag.split_once('=').ok_or_else(|| format!("unknown argument: '{flag}'"))?;
            return self
                .apply_setting(name, setting)
                .ok_or_else(|| format!("invalid argument: '{flag}'"))?;
        };
        let value = value(flag, prefix, rest)?;
        let text = value.to_string_lossy().into_owned();
        match prefix {
            "-o" => self.output = Some(value),
            "-I" => self.include_folders.push(value),
            "-MF" => self.depfile = Some(value),
            "-MT" => self.depfile_target = Some(text),
            "-x" if text == "glsl" => {}
            "-x" => return Err(format!("spirula compiles only GLSL, not `-x {text}`")),
            _ => self.define(&text)?,
        }
        Ok(())
    }

    /// Applies a flag of the form `-name=setting`, if both parts are known.
    fn apply_setting(&mut self, name: &str, setting: &str) -> Option<Result<(), String>> {
        match name {
            "-fshader-stage" => self.stage = Some(Stage::from_name(setting)?),
            "-flimit" => return Some(self.limit(setting)),
            // It names the function of an HLSL source.
            "-fentry-point" => {}
            "-mfmt" => {
                let formats =
                    [("bin", Format::Binary), ("c", Format::Initializer), ("num", Format::Numbers)];
                self.format = Some(formats.into_iter().find(|&(name, _)| name == setting)?.1);
            }
            "--target-env" => {
                let env = if setting == "vulkan" {
                    TargetEnv::VULKAN_1_0
                } else {
                    setting.parse().ok()?
                };
                self.target_env =
                    Some(env).filter(|env| env.is_vulkan() || *env == TargetEnv::OPENGL_4_5)?;
            }
            "--target-spv" => {
                let env: TargetEnv = setting.parse().ok().filter(|_| setting.starts_with("spv"))?;
                self.spirv_version = Some(env.spirv_version());
            }
            "-std" => {
                let (number, profile) = setting.split_at_checked(3)?;
                self.front_end.forced_version = Some(number.parse().ok()?);
                self.front_end.forced_profile = Some(
                    ["", "core", "compatibility", "es"]
                        .into_iter()
                        .find(|&known| known == profile)?,
                );
            }
            _ => return None,
        }
        Some(Ok(()))
    }

    /// A later definition replaces an earlier one.
    fn define(&mut self, definition: &str) -> Result<(), String> {
        let (head, body) = definition.split_once('=').unwrap_or((definition, ""));
        if head.starts_with("GL_") {
            return Err(format!("a macro's name cannot start with `GL_`: -D{definition}"));
        }
        let (name, preamble) =
            (head.split('(').next().unwrap_or(head), &mut self.front_end.preamble);
        if preamble.contains(&format!("#define {head} ")) {
            *preamble += &format!("#undef {name}\n");
        }
        *preamble += &format!("#define {head} {}\n", body.replace(['\n', '\r'], " "));
        Ok(())
    }

    fn limit(&mut self, text: &str) -> Result<(), String> {
        self.front_end.limits.read(text).first().map_or(Ok(()), |fault| Err(fault.to_string()))
    }

    fn binding_base(
        &mut self,
        flag: &str,
        kind: &str,
        rest: &mut Arguments<'_>,
    ) -> Result<(), String> {
        let kind = match kind {
            "image" => Some(ResourceKind::Image),
            "sampler" => Some(ResourceKind::Sampler),
            "texture" => Some(ResourceKind::Texture),
            "ubo" | "cbuffer" => Some(ResourceKind::Uniform),
            "ssbo" => Some(ResourceKind::Buffer),
            // Only HLSL has these.
            "uav" => None,
            _ => return Err(format!("unknown argument: '{flag}'")),
        };
        let (stage, base) = (rest.optional(Stage::from_name), rest.number(flag)?);
        self.mapping.shifts.extend(kind.map(|kind| Shift {
            kind,
            stage: stage.map(Into::into),
            set: None,
            base,
        }));
        Ok(())
    }
}

/// The value of a flag, which is joined to its `prefix` or else is the next argument.
fn value(flag: &str, prefix: &str, rest: &mut Arguments<'_>) -> Result<PathBuf, String> {
    Ok(match &flag[prefix.len()..] {
        "" => rest.value(prefix)?.into(),
        joined => joined.into(),
    })
}
