//! The variant of GLSL that one shader is read as.

use super::Stage;

/// The profile of a `#version` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Profile {
    /// Desktop GLSL before 1.50, which has no profiles.
    None,
    /// Desktop GLSL without the deprecated features.
    Core,
    /// Desktop GLSL with the deprecated features.
    Compatibility,
    /// ESSL.
    Es,
}

impl Profile {
    /// The name that `#version` and messages use.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Core => "core",
            Self::Compatibility => "compatibility",
            Self::Es => "es",
        }
    }
}

/// The API whose rules apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Client {
    /// OpenGL or OpenGL ES, given the source text.
    OpenGl,
    /// OpenGL, given SPIR-V.
    OpenGlSpirv,
    /// Vulkan.
    Vulkan,
    /// Vulkan, with loose uniforms and atomic counters moved into blocks.
    VulkanRelaxed,
}

/// A version of SPIR-V, as major and minor number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpirvVersion(pub u8, pub u8);

/// Everything but extensions that decides which features a shader has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dialect {
    /// The number of the `#version` line, such as 450.
    pub version: u16,
    /// The profile of the `#version` line, stated or implied.
    pub profile: Profile,
    /// The shader's stage.
    pub stage: Stage,
    /// The API whose rules apply.
    pub client: Client,
    /// The targeted SPIR-V version. It is 1.0 where no SPIR-V is made.
    pub spirv_version: SpirvVersion,
}

impl Dialect {
    /// Whether this is ESSL.
    pub fn is_es(self) -> bool {
        self.profile == Profile::Es
    }

    /// Whether Vulkan's rules apply, strict or relaxed.
    pub fn is_vulkan(self) -> bool {
        matches!(self.client, Client::Vulkan | Client::VulkanRelaxed)
    }

    /// Whether the shader is meant to become SPIR-V.
    pub fn is_spirv(self) -> bool {
        self.client != Client::OpenGl
    }

    /// Whether the version is at least `desktop` or, in ESSL, at least `es`.
    pub fn at_least(self, desktop: u16, es: u16) -> bool {
        self.version >= if self.is_es() { es } else { desktop }
    }

    /// Whether the fixed-function state of old OpenGL is visible.
    pub fn has_fixed_function(self) -> bool {
        match self.profile {
            Profile::None => self.version <= 130 || !self.is_spirv(),
            Profile::Compatibility => true,
            Profile::Core | Profile::Es => false,
        }
    }
}
