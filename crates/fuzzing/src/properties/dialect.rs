//! The MLIR dialect.

use spirula::mlir::{self, Options};

use super::accepted;

/// What is printed reads back the same, in the custom and in the generic form. What is exported
/// can be imported.
pub fn dialect(text: &str) {
    let Some(printed) = accepted(mlir::format("fuzz", text, &Options::default())) else { return };
    assert_prints_as(&printed, &printed);
    let mut generic = Options::default();
    generic.generic = true;
    let generic = mlir::format("fuzz", text, &generic).expect("what verifies has a generic form");
    assert_prints_as(&generic, &printed);
    if let Some(exported) = accepted(mlir::export("fuzz", text, &Options::default())) {
        import(&exported.words);
    }
}

/// Imported text verifies. If the module is valid, so is the one that the text is exported to.
pub fn import(words: &[u32]) {
    let Some(imported) = accepted(mlir::import(words, &Options::default())) else { return };
    let printed = mlir::format("imported", &imported.text, &Options::default());
    let printed = printed.expect("imported text verifies");
    assert_prints_as(&printed, &printed);
    if spirula::validate(words, &Default::default()).is_ok_and(|warnings| warnings.is_empty()) {
        let exported = mlir::export("imported", &imported.text, &Options::default())
            .expect("a valid module is exported again");
        spirula::validate(&exported.words, &Default::default()).expect("it is still valid");
    }
}

fn assert_prints_as(text: &str, expected: &str) {
    let printed = mlir::format("printed", text, &Options::default()).expect("the print reads back");
    let difference = printed.lines().zip(expected.lines()).find(|(found, wanted)| found != wanted);
    assert!(printed == expected, "the print has changed: {difference:?}");
}
