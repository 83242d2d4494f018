//! Gates: where a feature exists, and which extensions open it early.

use super::{Client, Dialect, Extension, Extensions, Stages};

/// What a [`Gate`] says about one shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// The feature may be used.
    Open,
    /// The feature may be used, but this extension was set to `warn`.
    Warn(Extension),
    /// The feature exists, and one of these extensions must be enabled first.
    NeedsExtension(&'static [Extension]),
    /// The feature does not exist, so its name is free for the shader's own use.
    Absent,
}

impl Access {
    /// Whether the feature may be used.
    pub fn is_allowed(self) -> bool {
        matches!(self, Self::Open | Self::Warn(_))
    }
}

/// A feature's history in desktop GLSL or in ESSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct History {
    /// The first version in which `extensions` provide the feature.
    extended: u16,
    /// The first version that needs no extension.
    core: u16,
    /// The first version that has lost the feature.
    removed: u16,
    extensions: &'static [Extension],
}

/// Where a feature is available.
///
/// ```
/// use spirula_glsl::language::{Extension::*, Gate, Stages};
///
/// const DERIVATIVES: Gate = Gate::since(110, 300)
///     .or_es(100, &[OES_standard_derivatives])
///     .in_stages(Stages::FRAGMENT);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    desktop: History,
    es: History,
    stages: Stages,
    /// A bit for each [`Client`].
    clients: u8,
    fixed_function: bool,
}

impl Gate {
    /// The version that never comes.
    pub const NEVER: u16 = u16::MAX;
    /// A feature of every version.
    pub const ALWAYS: Self = Self::since(0, 0);
    /// A feature of no version, to be opened by extensions.
    pub const CLOSED: Self = Self::since(Self::NEVER, Self::NEVER);

    /// A feature that is core from these versions on.
    pub const fn since(desktop: u16, es: u16) -> Self {
        const fn history(core: u16) -> History {
            History { extended: Gate::NEVER, core, removed: Gate::NEVER, extensions: &[] }
        }
        Self {
            desktop: history(desktop),
            es: history(es),
            stages: Stages::all(),
            clients: u8::MAX,
            fixed_function: false,
        }
    }

    /// A feature of desktop GLSL only, core from `version` on.
    pub const fn desktop(version: u16) -> Self {
        Self::since(version, Self::NEVER)
    }

    /// A feature of ESSL only, core from `version` on.
    pub const fn es(version: u16) -> Self {
        Self::since(Self::NEVER, version)
    }

    /// A feature that always needs one of `extensions`, and exists from these versions on.
    pub const fn extension(desktop: u16, es: u16, extensions: &'static [Extension]) -> Self {
        Self::CLOSED.or_desktop(desktop, extensions).or_es(es, extensions)
    }

    /// Also, from desktop `version` on, with one of `extensions`.
    pub const fn or_desktop(mut self, version: u16, extensions: &'static [Extension]) -> Self {
        (self.desktop.extended, self.desktop.extensions) = (version, extensions);
        self
    }

    /// Also, from ES `version` on, with one of `extensions`.
    pub const fn or_es(mut self, version: u16, extensions: &'static [Extension]) -> Self {
        (self.es.extended, self.es.extensions) = (version, extensions);
        self
    }

    /// Only before these versions.
    pub const fn before(mut self, desktop: u16, es: u16) -> Self {
        (self.desktop.removed, self.es.removed) = (desktop, es);
        self
    }

    /// Only in `stages`.
    pub const fn in_stages(mut self, stages: Stages) -> Self {
        self.stages = stages;
        self
    }

    /// Only for `clients`.
    pub const fn for_clients(mut self, mut clients: &[Client]) -> Self {
        self.clients = 0;
        while let [client, rest @ ..] = clients {
            self.clients |= 1 << *client as u8;
            clients = rest;
        }
        self
    }

    /// Only under Vulkan's rules.
    pub const fn vulkan_only(self) -> Self {
        self.for_clients(&[Client::Vulkan, Client::VulkanRelaxed])
    }

    /// Only under OpenGL's rules, with or without SPIR-V.
    pub const fn opengl_only(self) -> Self {
        self.for_clients(&[Client::OpenGl, Client::OpenGlSpirv])
    }

    /// Only where SPIR-V is made.
    pub const fn spirv_only(self) -> Self {
        self.for_clients(&[Client::OpenGlSpirv, Client::Vulkan, Client::VulkanRelaxed])
    }

    /// Only where no SPIR-V is made.
    pub const fn without_spirv(self) -> Self {
        self.for_clients(&[Client::OpenGl])
    }

    /// On the desktop, only where [`Dialect::has_fixed_function`] holds.
    pub const fn fixed_function(mut self) -> Self {
        self.fixed_function = true;
        self
    }

    fn history(&self, dialect: Dialect) -> &History {
        if dialect.is_es() { &self.es } else { &self.desktop }
    }

    fn lacks_fixed_function(&self, dialect: Dialect) -> bool {
        self.fixed_function && !dialect.is_es() && !dialect.has_fixed_function()
    }

    /// Whether `stage` is one of the feature's stages.
    pub fn has_stage(&self, stage: super::Stage) -> bool {
        stage.is_in(self.stages)
    }

    /// Whether the feature exists, be it behind an extension.
    pub fn exists(&self, dialect: Dialect) -> bool {
        let history = self.history(dialect);
        (history.core.min(history.extended)..history.removed).contains(&dialect.version)
            && dialect.stage.is_in(self.stages)
            && self.clients & (1 << dialect.client as u8) != 0
            && !self.lacks_fixed_function(dialect)
    }

    /// The extensions of which an existing feature needs one. Empty where it is core.
    pub fn extensions(&self, dialect: Dialect) -> &'static [Extension] {
        let history = self.history(dialect);
        if dialect.version >= history.core { &[] } else { history.extensions }
    }

    /// Whether an `#extension` line can change the access to the feature.
    pub fn depends_on_extensions(&self, dialect: Dialect) -> bool {
        !self.extensions(dialect).is_empty()
    }

    /// Whether a shader may use the feature.
    pub fn access(&self, dialect: Dialect, extensions: &Extensions) -> Access {
        if !self.exists(dialect) {
            return Access::Absent;
        }
        extensions.access(self.extensions(dialect))
    }

    /// What would allow a refused feature, worded to follow its name: "needs `#version 400`".
    pub fn requirement(&self, dialect: Dialect) -> String {
        let history = self.history(dialect);
        let suffix = if dialect.is_es() { " es" } else { "" };
        if history.core.min(history.extended) == Self::NEVER {
            return format!(
                "exists only in {}",
                if dialect.is_es() { "desktop GLSL" } else { "ESSL" }
            );
        }
        if !dialect.stage.is_in(self.stages) {
            return format!("does not exist in {} shaders", dialect.stage.name());
        }
        if self.clients & (1 << dialect.client as u8) == 0 {
            let rules = match dialect.client {
                Client::OpenGl => "under OpenGL's rules",
                Client::OpenGlSpirv => "in SPIR-V for OpenGL",
                Client::Vulkan | Client::VulkanRelaxed => "under Vulkan's rules",
            };
            return format!("does not exist {rules}");
        }
        if dialect.version >= history.removed {
            return format!("was removed in `#version {}{suffix}`", history.removed);
        }
        if self.lacks_fixed_function(dialect) {
            return "needs the compatibility profile".to_owned();
        }
        let mut ways = Vec::new();
        if history.core != Self::NEVER {
            ways.push(format!("`#version {}{suffix}`", history.core));
        }
        if dialect.version >= history.extended {
            ways.extend(
                history.extensions.iter().map(|extension| format!("`{}`", extension.name())),
            );
        } else if let (true, Some(extension)) = (ways.is_empty(), history.extensions.first()) {
            ways.push(format!(
                "`#version {}{suffix}` and `{}`",
                history.extended,
                extension.name()
            ));
        }
        format!("needs {}", ways.join(" or "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::{Profile, SpirvVersion, Stage};

    const GATE: Gate = Gate::since(400, 320).or_es(310, &[Extension::OES_gpu_shader5]);

    fn es(version: u16) -> Dialect {
        Dialect {
            version,
            profile: Profile::Es,
            stage: Stage::Vertex,
            client: Client::OpenGl,
            spirv_version: SpirvVersion(1, 0),
        }
    }

    #[test]
    fn absent_differs_from_needing_an_extension() {
        let mut extensions = Extensions::default();
        assert_eq!(GATE.access(es(300), &extensions), Access::Absent);
        assert!(matches!(GATE.access(es(310), &extensions), Access::NeedsExtension(_)));
        assert_eq!(GATE.access(es(320), &extensions), Access::Open);
        assert_eq!(GATE.requirement(es(310)), "needs `#version 320 es` or `GL_OES_gpu_shader5`");
        extensions.apply("GL_OES_gpu_shader5", crate::language::Behavior::Warn, es(310));
        assert_eq!(GATE.access(es(310), &extensions), Access::Warn(Extension::OES_gpu_shader5));
    }
}
