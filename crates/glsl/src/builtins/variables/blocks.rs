//! The built-in interface blocks.

use spirula_glsl_pp::Name;

use crate::builtins::BuiltinVariable::{self, *};
use crate::check::{Checker, Symbol};
use crate::language::Extension::{self, *};
use crate::language::{Dialect, Gate, Limit, Profile, Stage, Stages};
use crate::tree::VariableId;
use crate::types::{Member, Struct, TypeId};

/// A built-in block.
#[derive(Clone, Copy)]
struct Block {
    name: &'static str,
    /// The instance name without `gl_`, or nothing.
    instance: &'static str,
    qualifiers: &'static str,
    members: &'static [BuiltinVariable],
}

const PER_VERTEX: &[BuiltinVariable] = &[
    Position,
    PointSize,
    ClipDistance,
    ClipVertex,
    FrontColor,
    BackColor,
    FrontSecondaryColor,
    BackSecondaryColor,
    TexCoord,
    FogFragCoord,
    CullDistance,
    ViewportMask,
    SecondaryPositionNV,
    SecondaryViewportMaskNV,
    PositionPerViewNV,
    ViewportMaskPerViewNV,
];
const INPUTS: Block =
    Block { name: "gl_PerVertex", instance: "in", qualifiers: "in", members: PER_VERTEX };
const OUTPUTS: Block = Block { instance: "out", qualifiers: "out", ..INPUTS };
const OUTPUT: Block = Block { instance: "", ..OUTPUTS };
const FRAGMENT: Block = Block {
    name: "gl_PerFragment",
    instance: "",
    qualifiers: "in",
    members: &[FogFragCoord, TexCoord, Color, SecondaryColor],
};
const MESH: &[Block] = &[
    Block {
        name: "gl_MeshPerVertexEXT",
        instance: "MeshVerticesEXT",
        qualifiers: "out",
        members: &[Position, PointSize, ClipDistance, CullDistance],
    },
    Block {
        name: "gl_MeshPerPrimitiveEXT",
        instance: "MeshPrimitivesEXT",
        qualifiers: "perprimitive out",
        members: &[PrimitiveID, Layer, ViewportIndex, CullPrimitiveEXT, PrimitiveShadingRateEXT],
    },
    Block {
        name: "gl_MeshPerVertexNV",
        instance: "MeshVerticesNV",
        qualifiers: "out",
        members: &[
            Position,
            PointSize,
            ClipDistance,
            CullDistance,
            PositionPerViewNV,
            ClipDistancePerViewNV,
            CullDistancePerViewNV,
        ],
    },
    Block {
        name: "gl_MeshPerPrimitiveNV",
        instance: "MeshPrimitivesNV",
        qualifiers: "perprimitive out",
        members: &[
            PrimitiveID,
            Layer,
            ViewportIndex,
            ViewportMask,
            LayerPerViewNV,
            ViewportMaskPerViewNV,
        ],
    },
];

fn blocks(dialect: Dialect) -> &'static [Block] {
    match dialect.stage {
        _ if !dialect.at_least(150, 310) => &[],
        Stage::Vertex => &[OUTPUT],
        Stage::TessControl => &[INPUTS, OUTPUTS],
        Stage::TessEvaluation | Stage::Geometry => &[INPUTS, OUTPUT],
        Stage::Fragment if dialect.profile == Profile::Compatibility => &[FRAGMENT],
        Stage::Mesh => MESH,
        _ => &[],
    }
}

impl Block {
    /// The members that `dialect` has, with their gates and the ends of their declarations.
    fn members(
        self,
        dialect: Dialect,
    ) -> impl Iterator<Item = (BuiltinVariable, Gate, &'static str)> {
        self.members.iter().filter_map(move |&member| {
            let (gate, text) = if dialect.stage == Stage::Mesh {
                mesh_member(member)
            } else {
                self.member(member, dialect)
            };
            gate.exists(dialect).then_some((member, gate, text))
        })
    }

    fn member(self, member: BuiltinVariable, dialect: Dialect) -> (Gate, &'static str) {
        const FIXED: Gate = Gate::desktop(150).fixed_function();
        let later = |version, extensions: &'static [Extension]| match (self.instance, member) {
            ("in", SecondaryPositionNV | PositionPerViewNV) => {
                let es = if dialect.stage.is_in(Stages::TESSELLATION) { 310 } else { Gate::NEVER };
                Gate::extension(version, es, extensions)
            }
            ("out", _) => Gate::CLOSED.or_desktop(version, extensions),
            _ => Gate::CLOSED,
        };
        match member {
            Position => (Gate::ALWAYS, "es:highp vec4"),
            PointSize => {
                let extensions: &[Extension] = match dialect.stage {
                    Stage::Vertex => &[],
                    Stage::Geometry => &[EXT_geometry_point_size, OES_geometry_point_size],
                    _ => &[EXT_tessellation_point_size, OES_tessellation_point_size],
                };
                (Gate::desktop(150).or_es(310, extensions), "es:highp float")
            }
            ClipDistance => (Gate::desktop(150), "float[]"),
            CullDistance => (Gate::desktop(450), "float[]"),
            ViewportMask => (later(430, &[NV_viewport_array2]), "int[]"),
            SecondaryPositionNV => (later(450, &[NV_stereo_view_rendering]), "es:highp vec4"),
            SecondaryViewportMaskNV => (later(450, &[NV_stereo_view_rendering]), "int[]"),
            PositionPerViewNV => {
                (later(450, &[NVX_multiview_per_view_attributes]), "es:highp vec4[]")
            }
            ViewportMaskPerViewNV => (later(450, &[NVX_multiview_per_view_attributes]), "int[]"),
            TexCoord => (FIXED, "vec4[]"),
            FogFragCoord => (FIXED, "float"),
            _ => (FIXED, "vec4"),
        }
    }
}

fn mesh_member(member: BuiltinVariable) -> (Gate, &'static str) {
    let text = match member {
        Position => "vec4",
        PointSize => "float",
        ClipDistance | CullDistance => "float[]",
        CullPrimitiveEXT => "bool",
        ViewportMask => "int[]",
        PositionPerViewNV => "perview vec4[MaxMeshViewCountNV]",
        ClipDistancePerViewNV | CullDistancePerViewNV => "perview float[MaxMeshViewCountNV][]",
        LayerPerViewNV => "perview int[MaxMeshViewCountNV]",
        ViewportMaskPerViewNV => "perview int[MaxMeshViewCountNV][]",
        PrimitiveShadingRateEXT => {
            return (Gate::extension(450, 320, &[EXT_fragment_shading_rate]), "int");
        }
        _ => "int",
    };
    (Gate::ALWAYS, text)
}

impl Checker<'_> {
    pub(super) fn anonymous_member(&mut self, member: BuiltinVariable) -> Option<Symbol> {
        let block = *blocks(self.dialect)
            .iter()
            .find(|block| block.instance.is_empty() && block.members.contains(&member))?;
        let index = block.members(self.dialect).position(|(it, ..)| it == member)?;
        Some(Symbol::Member(self.anonymous_block(block)?, index as u32))
    }

    fn anonymous_block(&mut self, block: Block) -> Option<VariableId> {
        if self.builtins.anonymous_block.is_none() {
            let ty = self.block_type(block)?;
            let qualifiers = self.read_qualifiers(block.qualifiers);
            let variable = self.add_builtin(self.no_name, ty, qualifiers, &Gate::ALWAYS);
            // The tree dump numbers it so.
            self.tree.variables[variable].anonymous = Some(self.is_es().into());
            self.builtins.anonymous_block = Some(variable);
        }
        self.builtins.anonymous_block
    }

    pub(super) fn block_instance(&mut self, name: Name, stem: &str) -> Option<VariableId> {
        let block = *blocks(self.dialect)
            .iter()
            .find(|block| block.instance == stem && !stem.is_empty())?;
        let element = self.block_type(block)?;
        let ty = if stem == "in" && self.stage().is_in(Stages::TESSELLATION) {
            let length = self.options.limits[Limit::MaxPatchVertices];
            self.tree.types.array(element, length.max(1).unsigned_abs())
        } else {
            self.tree.types.unsized_array(element)
        };
        let qualifiers = self.read_qualifiers(block.qualifiers);
        Some(self.add_builtin(name, ty, qualifiers, &Gate::ALWAYS))
    }

    fn block_type(&mut self, block: Block) -> Option<TypeId> {
        let mut members = Vec::new();
        for (member, gate, text) in block.members(self.dialect) {
            let (ty, mut qualifiers) =
                self.read_declaration(&format!("{} {text}", block.qualifiers))?;
            qualifiers.builtin = Some(member);
            let plain = Member::new(
                self.tree.names.intern(member.name()),
                ty,
                qualifiers,
                crate::Position::NONE,
            );
            members.push(Member { requires: gate.extensions(self.dialect), ..plain });
        }
        let (name, qualifiers) =
            (self.tree.names.intern(block.name), self.read_qualifiers(block.qualifiers));
        Some(self.tree.types.struct_type(Struct {
            name,
            members,
            block: Some(qualifiers),
            position: crate::Position::NONE,
        }))
    }
}
