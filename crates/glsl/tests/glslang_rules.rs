//! The rules that only the glslang personality can trigger. Its log does not name them.

use std::sync::Arc;

use spirula_base::Source;
use spirula_glsl::language::{Client, Limit, Stage};
use spirula_glsl::tree::Tree;
use spirula_glsl::{Options, Unit, compile, link};

fn unit(tree: &mut Tree, text: &'static str, options: &Options) -> Unit {
    compile(tree, Arc::new(Source::new("a.vert", text)), options, &mut |_| Err(String::new()))
}

fn rules(unit: &Unit) -> Vec<&'static str> {
    unit.messages.iter().map(|message| message.rule.name()).collect()
}

#[test]
fn a_minimal_device_has_no_while_loop() {
    let text = "#version 100\nvoid main() { while (false) {} }";
    let mut options = Options::new(Stage::Vertex, Client::OpenGl);
    assert_eq!(rules(&unit(&mut Tree::default(), text, &options)), [""; 0]);
    options.limits[Limit::WhileLoops] = 0;
    assert_eq!(rules(&unit(&mut Tree::default(), text, &options)), ["glsl-minimal-es"]);
}

#[test]
fn linked_units_agree_on_a_uniform() {
    let (mut tree, options) = (Tree::default(), Options::new(Stage::Vertex, Client::OpenGl));
    let texts = ["#version 450\nuniform int u;\nvoid main() {}", "#version 450\nuniform float u;"];
    let units = texts.map(|text| unit(&mut tree, text, &options));
    let program = link::link(&mut tree, units.into(), link::Options::default());
    assert_eq!(rules(&program.stages[0]), ["glsl-link-mismatch"]);
}
