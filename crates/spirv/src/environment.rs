//! Target environments: the client APIs that consume modules.

use std::fmt;
use std::str::FromStr;

use crate::Version;

/// A client API, with its version as `(major, minor)`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Api {
    /// None: only the rules of SPIR-V itself hold.
    Universal,
    /// Vulkan.
    Vulkan(u8, u8),
    /// The full profile of OpenCL.
    OpenCl(u8, u8),
    /// The embedded profile of OpenCL.
    OpenClEmbedded(u8, u8),
    /// OpenGL.
    OpenGl(u8, u8),
}

/// The environment that a module is meant for, such as `vulkan1.3`. Parse one from its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct TargetEnv {
    api: Api,
    spirv: Version,
}

impl TargetEnv {
    /// Vulkan 1.0, with SPIR-V 1.0.
    pub const VULKAN_1_0: Self = Self::new(Api::Vulkan(1, 0), Version::V1_0);
    /// Vulkan 1.1, with SPIR-V up to 1.3.
    pub const VULKAN_1_1: Self = Self::new(Api::Vulkan(1, 1), Version::V1_3);
    /// Vulkan 1.1, with SPIR-V up to 1.4.
    pub const VULKAN_1_1_SPIRV_1_4: Self = Self::new(Api::Vulkan(1, 1), Version::V1_4);
    /// Vulkan 1.2, with SPIR-V up to 1.5.
    pub const VULKAN_1_2: Self = Self::new(Api::Vulkan(1, 2), Version::V1_5);
    /// Vulkan 1.3, with SPIR-V up to 1.6.
    pub const VULKAN_1_3: Self = Self::new(Api::Vulkan(1, 3), Version::V1_6);
    /// Vulkan 1.4, with SPIR-V up to 1.6.
    pub const VULKAN_1_4: Self = Self::new(Api::Vulkan(1, 4), Version::V1_6);
    /// OpenGL 4.5, with SPIR-V 1.0.
    pub const OPENGL_4_5: Self = Self::new(Api::OpenGl(4, 5), Version::V1_0);

    /// Every environment that has a name.
    pub const ALL: &[Self] = &[
        Self::VULKAN_1_0,
        Self::VULKAN_1_1,
        Self::VULKAN_1_1_SPIRV_1_4,
        Self::VULKAN_1_2,
        Self::VULKAN_1_3,
        Self::VULKAN_1_4,
        Self::universal(Version::V1_0),
        Self::universal(Version::V1_1),
        Self::universal(Version::V1_2),
        Self::universal(Version::V1_3),
        Self::universal(Version::V1_4),
        Self::universal(Version::V1_5),
        Self::universal(Version::V1_6),
        Self::new(Api::OpenCl(1, 2), Version::V1_0),
        Self::new(Api::OpenCl(2, 0), Version::V1_0),
        Self::new(Api::OpenCl(2, 1), Version::V1_0),
        Self::new(Api::OpenCl(2, 2), Version::V1_2),
        Self::new(Api::OpenClEmbedded(1, 2), Version::V1_0),
        Self::new(Api::OpenClEmbedded(2, 0), Version::V1_0),
        Self::new(Api::OpenClEmbedded(2, 1), Version::V1_0),
        Self::new(Api::OpenClEmbedded(2, 2), Version::V1_2),
        Self::new(Api::OpenGl(4, 0), Version::V1_0),
        Self::new(Api::OpenGl(4, 1), Version::V1_0),
        Self::new(Api::OpenGl(4, 2), Version::V1_0),
        Self::new(Api::OpenGl(4, 3), Version::V1_0),
        Self::OPENGL_4_5,
    ];

    /// An API that takes SPIR-V up to this version.
    #[doc(hidden)]
    pub const fn new(api: Api, spirv: Version) -> Self {
        Self { api, spirv }
    }

    /// SPIR-V up to this version, under no client API's rules.
    pub const fn universal(spirv: Version) -> Self {
        Self::new(Api::Universal, spirv)
    }

    /// The client API.
    #[doc(hidden)]
    pub const fn api(self) -> Api {
        self.api
    }

    /// The newest version of SPIR-V that it takes.
    pub const fn spirv_version(self) -> Version {
        self.spirv
    }

    /// Whether Vulkan's rules hold.
    pub const fn is_vulkan(self) -> bool {
        matches!(self.api, Api::Vulkan(..))
    }

    /// Whether OpenCL's rules hold.
    pub const fn is_opencl(self) -> bool {
        matches!(self.api, Api::OpenCl(..) | Api::OpenClEmbedded(..))
    }

    /// Whether OpenGL's rules hold.
    pub const fn is_opengl(self) -> bool {
        matches!(self.api, Api::OpenGl(..))
    }
}

/// The newest SPIR-V, under no client API's rules.
impl Default for TargetEnv {
    fn default() -> Self {
        Self::universal(Version::LATEST)
    }
}

impl fmt::Display for TargetEnv {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.api {
            _ if *self == Self::VULKAN_1_1_SPIRV_1_4 => f.write_str("vulkan1.1spv1.4"),
            Api::Universal => write!(f, "spv{}", self.spirv),
            Api::Vulkan(major, minor) => write!(f, "vulkan{major}.{minor}"),
            Api::OpenCl(major, minor) => write!(f, "opencl{major}.{minor}"),
            Api::OpenClEmbedded(major, minor) => write!(f, "opencl{major}.{minor}embedded"),
            Api::OpenGl(major, minor) => write!(f, "opengl{major}.{minor}"),
        }
    }
}

impl FromStr for TargetEnv {
    type Err = UnknownTargetEnv;

    fn from_str(name: &str) -> Result<Self, UnknownTargetEnv> {
        let name = if name == "opengl" { "opengl4.5" } else { name };
        let found = Self::ALL.iter().find(|env| env.to_string() == name);
        found.copied().ok_or_else(|| UnknownTargetEnv(name.to_owned()))
    }
}

/// A name that no [`TargetEnv`] has.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UnknownTargetEnv(String);

impl fmt::Display for UnknownTargetEnv {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = TargetEnv::ALL.iter().map(TargetEnv::to_string).collect();
        write!(f, "unknown target environment `{}`; expected one of {}", self.0, names.join(", "))
    }
}

impl std::error::Error for UnknownTargetEnv {}
