//! Which extensions a shader has turned on, and what `#extension` does.

use std::fmt;

pub use spirula_glsl_pp::Behavior;

use super::{Access, Dialect, Extension, ExtensionSet, Gate, SpirvVersion, Stages};

/// What is wrong with an `#extension` directive. It displays as the message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DirectiveFault {
    /// No such extension is supported. It is an error only if `required`.
    Unsupported {
        /// The name as written.
        name: String,
        /// Whether the behaviour was `require`.
        required: bool,
    },
    /// `all` was required or enabled.
    AllTurnedOn,
    /// The extension does not suit this shader, for the reason given.
    Unavailable(Extension, String),
}

impl DirectiveFault {
    /// Whether this is an error, and not a warning.
    pub fn is_error(&self) -> bool {
        !matches!(self, Self::Unsupported { required: false, .. })
    }
}

impl fmt::Display for DirectiveFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            // Build scripts look for these words.
            Self::Unsupported { name, .. } => write!(f, "extension not supported: {name}"),
            Self::AllTurnedOn => f.write_str("`all` takes only `warn` or `disable`"),
            Self::Unavailable(extension, reason) => write!(f, "`{}` {reason}", extension.name()),
        }
    }
}

/// The state of all extensions at one point of a shader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extensions {
    on: ExtensionSet,
    warning: ExtensionSet,
    requested: ExtensionSet,
}

impl Extensions {
    /// Whether `extension` is required, enabled or set to warn.
    pub fn is_on(&self, extension: Extension) -> bool {
        self.on.contains(extension)
    }

    /// Whether any of `extensions` is on.
    pub fn any_on(&self, extensions: &[Extension]) -> bool {
        extensions.iter().any(|&extension| self.is_on(extension))
    }

    /// The extensions that a directive has named or implied and turned on, at any time so far.
    pub fn requested(&self) -> &ExtensionSet {
        &self.requested
    }

    /// Whether a feature may be used that needs one of `extensions`, if there are any.
    pub fn access(&self, extensions: &'static [Extension]) -> Access {
        let mut access =
            if extensions.is_empty() { Access::Open } else { Access::NeedsExtension(extensions) };
        for &extension in extensions.iter().rev().filter(|&&extension| self.is_on(extension)) {
            if !self.warning.contains(extension) {
                return Access::Open;
            }
            access = Access::Warn(extension);
        }
        access
    }

    /// Carries out `#extension name : behavior`. An unavailable extension is still turned on, so
    /// that its uses cause no more errors.
    pub fn apply(
        &mut self,
        name: &str,
        behavior: Behavior,
        dialect: Dialect,
    ) -> Option<DirectiveFault> {
        if name == "all" {
            if matches!(behavior, Behavior::Require | Behavior::Enable) {
                return Some(DirectiveFault::AllTurnedOn);
            }
            Extension::ALL.iter().for_each(|&extension| self.switch(extension, behavior));
            return None;
        }
        let Some(extension) = Extension::from_name(name) else {
            let required = behavior == Behavior::Require;
            return Some(DirectiveFault::Unsupported { name: name.to_owned(), required });
        };
        let obstacle = self.obstacle(extension, dialect);
        self.set(extension, behavior);
        obstacle.map(|reason| DirectiveFault::Unavailable(extension, reason))
    }

    /// Gives `extension`, and those that it implies, a behaviour.
    pub fn set(&mut self, extension: Extension, behavior: Behavior) {
        for &extension in [extension].iter().chain(extension.implies()) {
            self.switch(extension, behavior);
            if behavior != Behavior::Disable {
                self.requested.set(extension, true);
            }
        }
    }

    fn switch(&mut self, extension: Extension, behavior: Behavior) {
        self.on.set(extension, behavior != Behavior::Disable);
        self.warning.set(extension, behavior == Behavior::Warn);
    }

    /// Why this shader may not even name `extension`.
    fn obstacle(&self, extension: Extension, dialect: Dialect) -> Option<String> {
        use Extension::*;
        const MESH: Gate = Gate::since(450, 320)
            .in_stages(Stages::TASK.union(Stages::MESH).union(Stages::FRAGMENT));
        let (gate, rival) = match extension {
            ARB_bindless_texture => (Gate::ALWAYS.without_spirv(), None),
            EXT_mesh_shader => (MESH, Some(NV_mesh_shader)),
            NV_mesh_shader => (MESH, Some(EXT_mesh_shader)),
            _ => (Gate::ALWAYS, None),
        };
        let first @ SpirvVersion(major, minor) = match extension {
            EXT_mesh_shader | EXT_ray_tracing | NV_ray_tracing_motion_blur => SpirvVersion(1, 4),
            NV_cooperative_matrix2 | NV_cooperative_matrix_decode_vector => SpirvVersion(1, 6),
            _ => SpirvVersion(1, 0),
        };
        if !gate.exists(dialect) {
            Some(gate.requirement(dialect))
        } else if dialect.spirv_version < first {
            Some(format!("needs a target with SPIR-V {major}.{minor} or later"))
        } else {
            let rival = rival.filter(|&rival| self.is_on(rival))?;
            Some(format!("cannot be used together with `{}`", rival.name()))
        }
    }
}
