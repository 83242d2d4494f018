//! What concerns the module as a whole. These checks run last, when all poison is known.

use crate::check::Context;
use crate::facts::GlobalUses;

pub fn check(_cx: &Context, _uses: &GlobalUses) {}
