//! Where data lies: offsets in blocks, interface locations and transform feedback.

mod interface;
mod memory;

pub use interface::{
    FeedbackExtent, feedback_extent, is_per_vertex, location_count, per_vertex_length,
};
pub use memory::{Extent, Extents};
