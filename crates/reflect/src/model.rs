//! The result of reflection.

use std::fmt;

use spirula_spirv::Version;

/// The interface of a module. Names are empty where the module has none.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reflection {
    /// The version of SPIR-V.
    pub version: Version,
    /// The capabilities that a device needs, such as `Float64`.
    pub capabilities: Vec<String>,
    /// The SPIR-V extensions that a device needs.
    pub extensions: Vec<String>,
    /// The entry points.
    pub entry_points: Vec<EntryPoint>,
    /// The descriptors, by set and binding. Aliases of one binding each have an entry.
    pub bindings: Vec<Binding>,
    /// The push-constant blocks.
    pub push_constants: Vec<PushConstants>,
    /// The specialization constants, by id.
    pub specialization_constants: Vec<SpecializationConstant>,
    /// The blocks and structures that [`Type::structure`] refers to.
    pub structures: Vec<Structure>,
}

/// A function at which a pipeline stage can start.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct EntryPoint {
    /// The name that a pipeline selects it by.
    pub name: String,
    /// Its execution model, such as `Fragment` or `GLCompute`.
    pub stage: String,
    /// The size of a workgroup, in stages that have them.
    pub workgroup_size: Option<[Count; 3]>,
    /// The inputs, by location. Built-ins come last.
    pub inputs: Vec<Variable>,
    /// The outputs, by location. Built-ins come last.
    pub outputs: Vec<Variable>,
}

/// An input or an output of a stage.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variable {
    /// Its name.
    pub name: String,
    /// Its type.
    pub ty: Type,
    /// Its location. A block may have it on each member instead.
    pub location: Option<u32>,
    /// Its first component within the location.
    pub component: Option<u32>,
    /// The built-in that it is, such as `FragCoord`.
    pub built_in: Option<String>,
}

/// A descriptor, or an array of them.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Binding {
    /// The descriptor set.
    pub set: u32,
    /// The binding within the set.
    pub binding: u32,
    /// The variable's name.
    pub name: String,
    /// What must be bound.
    pub descriptor_type: DescriptorType,
    /// Its type, whose dimensions are those of the array of descriptors.
    pub ty: Type,
    /// Whether the module may read it.
    pub readable: bool,
    /// Whether the module may write it.
    pub writable: bool,
    /// The entry points that use it, as positions in [`Reflection::entry_points`].
    pub entry_points: Vec<usize>,
}

/// A kind of descriptor, as in `VkDescriptorType`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DescriptorType {
    /// `sampler`.
    Sampler,
    /// `sampler2D` and the like.
    CombinedImageSampler,
    /// `texture2D` and the like.
    SampledImage,
    /// `image2D` and the like.
    StorageImage,
    /// `samplerBuffer` or `textureBuffer`.
    UniformTexelBuffer,
    /// `imageBuffer`.
    StorageTexelBuffer,
    /// A `uniform` block.
    UniformBuffer,
    /// A `buffer` block.
    StorageBuffer,
    /// `subpassInput`.
    InputAttachment,
    /// `accelerationStructureEXT`.
    AccelerationStructure,
    /// `tensorARM`.
    Tensor,
    /// What Vulkan has no descriptor for, such as OpenGL's atomic counters.
    Other,
}

/// The name in `VkDescriptorType`, in lower case and without its prefix and suffix.
impl fmt::Display for DescriptorType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Sampler => "sampler",
            Self::CombinedImageSampler => "combined_image_sampler",
            Self::SampledImage => "sampled_image",
            Self::StorageImage => "storage_image",
            Self::UniformTexelBuffer => "uniform_texel_buffer",
            Self::StorageTexelBuffer => "storage_texel_buffer",
            Self::UniformBuffer => "uniform_buffer",
            Self::StorageBuffer => "storage_buffer",
            Self::InputAttachment => "input_attachment",
            Self::AccelerationStructure => "acceleration_structure",
            Self::Tensor => "tensor",
            Self::Other => "other",
        })
    }
}

/// A push-constant block.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct PushConstants {
    /// The variable's name.
    pub name: String,
    /// The block.
    pub ty: Type,
    /// The offset of its first member, where its range starts.
    pub offset: u32,
    /// The bytes from there to the end of its last member, if they are known.
    pub size: Option<u64>,
    /// The entry points that use it, as positions in [`Reflection::entry_points`].
    pub entry_points: Vec<usize>,
}

/// A constant that a pipeline can set.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpecializationConstant {
    /// Its `constant_id`.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its scalar type, as GLSL spells it.
    pub type_name: String,
    /// Its default value, as text such as `true`, `-3` or `0.5`.
    pub default: String,
}

/// A block or a structure.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Structure {
    /// Its name.
    pub name: String,
    /// The end of its last member in bytes, if it has a layout. A runtime array counts as empty,
    /// and an array of specialized length has its default.
    pub size: Option<u64>,
    /// Its members.
    pub members: Vec<Member>,
}

/// A member of a [`Structure`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Member {
    /// Its name.
    pub name: String,
    /// Its type.
    pub ty: Type,
    /// Its offset in bytes from the start of the structure.
    pub offset: Option<u32>,
    /// Its size in bytes, counted as for [`Structure::size`].
    pub size: Option<u64>,
    /// The bytes between the columns of its matrices, or between their rows if `row_major`.
    pub matrix_stride: Option<u32>,
    /// Whether its matrices are stored row by row.
    pub row_major: bool,
    /// Its location, in an input or output block.
    pub location: Option<u32>,
    /// The built-in that it is, such as `Position`.
    pub built_in: Option<String>,
}

/// A type. It displays as GLSL spells it, such as `mat4[2]`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Type {
    /// The type without its dimensions, such as `vec3`, `sampler2D`, `Light` or `Node*`.
    pub name: String,
    /// The dimensions of an array, from the outermost in.
    pub dimensions: Vec<Dimension>,
    /// The structure that it is or points to, as a position in [`Reflection::structures`].
    pub structure: Option<usize>,
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.dimensions.iter().try_for_each(|dimension| write!(f, "[{}]", dimension.length))
    }
}

/// One dimension of an array.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dimension {
    /// The number of elements.
    pub length: Count,
    /// The bytes from one element to the next.
    pub stride: Option<u32>,
}

/// The length of an array, or the size of a workgroup.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// A number.
    Fixed(u64),
    /// A specialization constant.
    Specialized {
        /// Its `constant_id`.
        id: u32,
        /// Its default value.
        default: u64,
    },
    /// The result of an operation on specialization constants.
    Computed,
    /// What is bound at run time decides.
    Runtime,
}

impl Count {
    /// The number if it is fixed, or else its default if it has one.
    pub fn value(self) -> Option<u64> {
        match self {
            Self::Fixed(value) | Self::Specialized { default: value, .. } => Some(value),
            Self::Computed | Self::Runtime => None,
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(value) => write!(f, "{value}"),
            Self::Specialized { id, default } => write!(f, "constant {id} = {default}"),
            Self::Computed => f.write_str("specialized"),
            Self::Runtime => Ok(()),
        }
    }
}
