//! Operations that several invocations carry out together, and OpenCL's pipes and queues.

pub mod enqueue;
pub mod non_uniform;
pub mod pipe;
pub mod uniform;

use crate::check::{BOOL, NUMBER, Pattern};

/// What invocations can exchange.
const PLAIN: Pattern = NUMBER.or(BOOL).or_vector();
