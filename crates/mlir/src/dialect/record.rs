//! The attributes that are written as `<name = value, ...>`.

use super::Enumeration;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Record {
    CacheControlLoad,
    CacheControlStore,
    EntryPointAbi,
    Linkage,
    MatrixPropertiesKhr,
    MatrixPropertiesNv,
    ResourceLimits,
}

/// How a field's value is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Written {
    /// `3`
    Number,
    /// `[1, 2]`
    Numbers,
    /// An array of any attributes.
    Array,
    Bool,
    String,
    Type,
    /// `Cached`
    Bare(Enumeration),
    /// `<Subgroup>`
    Angled(Enumeration),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Required,
    Optional,
    /// Optional, and not printed when it has this value.
    Default(u32),
    /// The same for an array of `i32`.
    DefaultItems(&'static [u32]),
}

pub type Field = (&'static str, Written, Presence);

impl Record {
    const ALL: [Self; 7] = [
        Self::CacheControlLoad,
        Self::CacheControlStore,
        Self::EntryPointAbi,
        Self::Linkage,
        Self::MatrixPropertiesKhr,
        Self::MatrixPropertiesNv,
        Self::ResourceLimits,
    ];

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|record| record.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::CacheControlLoad => "cache_control_load_intel",
            Self::CacheControlStore => "cache_control_store_intel",
            Self::EntryPointAbi => "entry_point_abi",
            Self::Linkage => "linkage_attributes",
            Self::MatrixPropertiesKhr => "coop_matrix_props_khr",
            Self::MatrixPropertiesNv => "coop_matrix_props_nv",
            Self::ResourceLimits => "resource_limits",
        }
    }

    pub fn fields(self) -> &'static [Field] {
        use {Presence::*, Written::*};
        match self {
            Self::CacheControlLoad => &[
                ("cache_level", Number, Required),
                ("load_cache_control", Bare(Enumeration::LoadCacheControl), Required),
            ],
            Self::CacheControlStore => &[
                ("cache_level", Number, Required),
                ("store_cache_control", Bare(Enumeration::StoreCacheControl), Required),
            ],
            Self::EntryPointAbi => &[
                ("workgroup_size", Numbers, Optional),
                ("subgroup_size", Number, Optional),
                ("target_width", Number, Optional),
            ],
            Self::Linkage => &[
                ("linkage_name", String, Required),
                ("linkage_type", Angled(Enumeration::LinkageType), Required),
            ],
            Self::MatrixPropertiesKhr => &[
                ("m_size", Number, Required),
                ("n_size", Number, Required),
                ("k_size", Number, Required),
                ("a_type", Type, Required),
                ("b_type", Type, Required),
                ("c_type", Type, Required),
                ("result_type", Type, Required),
                ("acc_sat", Bool, Required),
                ("scope", Angled(Enumeration::Scope), Required),
            ],
            Self::MatrixPropertiesNv => &[
                ("m_size", Number, Required),
                ("n_size", Number, Required),
                ("k_size", Number, Required),
                ("a_type", Type, Required),
                ("b_type", Type, Required),
                ("c_type", Type, Required),
                ("result_type", Type, Required),
                ("scope", Angled(Enumeration::Scope), Required),
            ],
            Self::ResourceLimits => &[
                ("max_compute_shared_memory_size", Number, Default(16384)),
                ("max_compute_workgroup_invocations", Number, Default(128)),
                ("max_compute_workgroup_size", Array, DefaultItems(&[128, 128, 64])),
                ("subgroup_size", Number, Default(32)),
                ("min_subgroup_size", Number, Optional),
                ("max_subgroup_size", Number, Optional),
                ("cooperative_matrix_properties_khr", Array, Optional),
                ("cooperative_matrix_properties_nv", Array, Optional),
            ],
        }
    }
}
