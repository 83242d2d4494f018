//! Lists what a linked program uses, as OpenGL's program interface queries would.
//!
//! The text is that of `glslang -q`, which programs parse.

mod gl_type;
mod interface;
mod uniforms;

use std::fmt;

use foldhash::HashMap;

use crate::Unit;
use crate::language::Stage;
use crate::tree::Tree;

/// The most entries that reflection lists.
pub const MAX_ENTRIES: usize = 1 << 20;

/// What to list, and under which names.
#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    /// Whether names have every index, but only `[0]` for a buffer block's outermost arrays.
    pub strict_array_suffix: bool,
    /// Whether an array of plain values is named with `[0]`.
    pub basic_array_suffix: bool,
    /// Whether inputs and outputs are those of the first and the last stage, whichever they are.
    pub intermediate_io: bool,
    /// Whether buffer blocks are listed apart from uniform blocks.
    pub separate_buffers: bool,
    /// Whether all members of a used block are listed.
    pub all_block_variables: bool,
    /// Whether inputs and outputs are listed member by member.
    pub unwrap_io_blocks: bool,
    /// Whether unused inputs and outputs are listed.
    pub all_io_variables: bool,
    /// Whether `shared` and `std140` uniform blocks count as wholly used.
    pub whole_uniform_blocks: bool,
    /// Whether `shared` and `std140` buffer blocks count as wholly used.
    pub whole_buffer_blocks: bool,
}

/// One line of the listing.
#[derive(Debug, Clone, Default)]
struct Entry {
    name: String,
    offset: Option<u32>,
    gl_type: u32,
    size: u32,
    /// The index of the block that it is or is in.
    index: Option<usize>,
    binding: Option<u32>,
    /// A bit for each stage that uses it.
    stages: u32,
    members: Option<u32>,
    array_stride: u32,
    top_level_stride: u32,
}

/// Entries in the order of their first use.
#[derive(Debug, Default)]
struct Table {
    entries: Vec<Entry>,
    indices: HashMap<String, usize>,
}

impl Table {
    /// The index of the entry with this one's name, which is this one if there was none.
    fn add(&mut self, entry: Entry) -> usize {
        *self.indices.entry(entry.name.clone()).or_insert_with(|| {
            self.entries.push(entry);
            self.entries.len() - 1
        })
    }
}

/// The listing. Display it for its text.
#[derive(Debug, Default)]
pub struct Reflection {
    uniforms: Table,
    uniform_blocks: Table,
    buffer_variables: Table,
    buffer_blocks: Table,
    inputs: Table,
    outputs: Table,
    local_size: [u32; 3],
    /// How many entries have been offered, against [`MAX_ENTRIES`].
    work: usize,
}

impl Reflection {
    /// Counts one more entry, and says whether there is room for it.
    fn has_room(&mut self) -> bool {
        self.work += 1;
        !self.is_full()
    }

    fn is_full(&self) -> bool {
        self.work > MAX_ENTRIES
    }
}

/// Reflects linked stages. It gives nothing if that would take more than [`MAX_ENTRIES`].
pub fn reflect(tree: &Tree, stages: &[Unit], options: Options) -> Option<Reflection> {
    let mut reflection = Reflection::default();
    let stage_of = |unit: Option<&Unit>, usual| {
        unit.filter(|_| options.intermediate_io).map_or(usual, |it| it.dialect.stage)
    };
    let ends = (stage_of(stages.first(), Stage::Vertex), stage_of(stages.last(), Stage::Fragment));
    for stage in stages {
        if stage.dialect.stage == Stage::Compute {
            reflection.local_size = stage.modes.local_size.map(|size| size.unwrap_or(1));
        }
        uniforms::add(tree, stage, options, &mut reflection);
        interface::add(tree, stage, ends, options, &mut reflection);
    }
    (!reflection.is_full()).then_some(reflection)
}

impl fmt::Display for Reflection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (title, table) in [
            ("Uniform", &self.uniforms),
            ("Uniform block", &self.uniform_blocks),
            ("Buffer variable", &self.buffer_variables),
            ("Buffer block", &self.buffer_blocks),
            ("Pipeline input", &self.inputs),
            ("Pipeline output", &self.outputs),
        ] {
            writeln!(f, "{title} reflection:")?;
            table.entries.iter().try_for_each(|entry| writeln!(f, "{entry}"))?;
            writeln!(f)?;
        }
        if self.local_size[0] > 1 {
            for (axis, size) in
                ["X", "Y", "Z"].into_iter().zip(self.local_size).filter(|&(_, size)| size > 1)
            {
                writeln!(f, "Local size {axis}: {size}")?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, gl_type, size, stages, .. } = self;
        let (offset, binding) =
            (self.offset.map_or(-1, i64::from), self.binding.map_or(-1, i64::from));
        let index = self.index.map_or(-1, |index| index as i64);
        write!(
            f,
            "{name}: offset {offset}, type {gl_type:x}, size {size}, index {index}, binding {binding}, stages {stages}"
        )?;
        if let Some(members) = self.members {
            write!(f, ", numMembers {members}")?;
        }
        for (label, stride) in
            [("arrayStride", self.array_stride), ("topLevelArrayStride", self.top_level_stride)]
        {
            if stride != 0 {
                write!(f, ", {label} {stride}")?;
            }
        }
        Ok(())
    }
}
