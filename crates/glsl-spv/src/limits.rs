//! The bounds on a module: SPIR-V's own, and those that keep a short source from asking for a huge one.

use spirula_glsl::types::TypeId;

use crate::generator::Generator;
use crate::rules;

/// The most of something, and how an error names that.
pub(crate) struct Limit {
    pub most: usize,
    what: &'static str,
}

pub(crate) const CASES: Limit = Limit { most: 16_383, what: "cases in one switch" };
pub(crate) const PARAMETERS: Limit = Limit { most: 255, what: "parameters in one function" };
/// What an instruction with a type and a result has room for.
const CONSTITUENTS: Limit = Limit { most: 65_532, what: "parts in one composite" };
const IDS: Limit = Limit { most: 4_194_302, what: "ids in one module" };
const WORDS: Limit = Limit { most: 1 << 26, what: "words in one module" };
const UNROLLED_PARTS: Limit = Limit {
    most: 1 << 18,
    what: "members and elements that one function compares or converts one by one",
};

impl Generator<'_> {
    /// Whether `count` is within `limit`. If not, that is an error.
    #[inline]
    pub fn is_within(&mut self, limit: Limit, count: usize) -> bool {
        if count > limit.most {
            self.report_limit(&limit);
        }
        count <= limit.most
    }

    #[cold]
    fn report_limit(&mut self, Limit { most, what }: &Limit) {
        self.error(rules::MODULE_LIMIT, format!("there are more than {most} {what}"));
    }

    /// Whether to go on with work that can make much code of little source. After an error there
    /// is no point in it.
    pub fn may_grow(&mut self) -> bool {
        !self.has_failed() && self.module_fits()
    }

    /// Whether the module so far is within its limits. If not, that is an error, once.
    pub fn module_fits(&mut self) -> bool {
        let (ids, words) = (self.module.bound() as usize - 1, self.module.size());
        match self.has_failed() {
            true => ids <= IDS.most && words <= WORDS.most,
            false => self.is_within(IDS, ids) && self.is_within(WORDS, words),
        }
    }

    /// Whether to make a composite of so many parts. If they are too many, that is an error.
    #[inline]
    pub fn may_compose(&mut self, count: usize) -> bool {
        count <= 4 || (self.is_within(CONSTITUENTS, count) && self.may_grow())
    }

    /// Counts the parts of an aggregate that code will be emitted for, and reports too many.
    pub fn may_unroll(&mut self, ty: TypeId) -> bool {
        self.flow.unrolled_parts = self.flow.unrolled_parts.saturating_add(self.part_count(ty));
        self.may_grow() && self.is_within(UNROLLED_PARTS, self.flow.unrolled_parts as usize)
    }
}

/// Reaching these limits from a source takes seconds, so the tests fill a module directly.
#[cfg(test)]
mod tests {
    use spirula_glsl::Unit;
    use spirula_glsl::language::{Client, Stage};
    use spirula_glsl::tree::Tree;

    use super::*;

    fn with_generator(test: impl FnOnce(&mut Generator<'_>)) {
        let source = spirula_base::Source::new("", "#version 450\nvoid main() {}").into();
        let (mut tree, options) = (Tree::default(), crate::Options::default());
        let settings = spirula_glsl::Options::new(Stage::Compute, Client::Vulkan);
        let unit: Unit =
            spirula_glsl::compile(&mut tree, source, &settings, &mut |_| Err(String::new()));
        test(&mut Generator::new(&tree, &unit, &options, false));
    }

    #[test]
    fn the_highest_id_is_that_of_spirv() {
        with_generator(|generator| {
            (0..IDS.most).for_each(|_| _ = generator.module.id());
            assert!(generator.may_grow() && generator.module.bound() == 0x3f_ffff);
            generator.module.id();
            assert!(!generator.may_grow() && generator.has_failed());
        });
    }

    #[test]
    fn the_words_of_a_module_are_bounded() {
        with_generator(|generator| {
            let mut piece = spirula_spirv::builder::Code::default();
            piece.push(spirula_grammar::Op::Nop, [0; 1023]);
            (0..WORDS.most / piece.len())
                .for_each(|_| generator.module.function.body.append(&piece));
            assert!(generator.may_grow());
            generator.module.emit(spirula_grammar::Op::Nop, ());
            assert!(!generator.may_grow() && generator.has_failed());
        });
    }
}
