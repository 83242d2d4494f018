//! The code generator on input at and past its limits.

#![cfg(feature = "compile")]

use spirula::{CompileOptions, DebugInfo, NoIncludes, TargetEnv};

/// Compiles on the smallest stack that the library promises to work with, and gives the first
/// error's rule.
fn compile(declarations: &str, body: &str, options: CompileOptions) -> Result<usize, &'static str> {
    let text = format!(
        "#version 450\nlayout(binding = 0) buffer Io {{ int n; }};\n{declarations}\nvoid main() {{ {body} }}"
    );
    let job = move || spirula::compile("test.comp", &text, &options, &mut NoIncludes);
    let result =
        std::thread::Builder::new().stack_size(2 << 20).spawn(job).unwrap().join().unwrap();
    result.map(|compiled| compiled.words.len()).map_err(|error| {
        error.diagnostics().iter().find(|it| it.is_error()).map_or("", |it| it.rule.name())
    })
}

fn verdict(declarations: &str, body: &str) -> Result<(), &'static str> {
    compile(declarations, body, CompileOptions::default()).map(drop)
}

fn each(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

#[test]
fn chains_have_no_limit() {
    const LENGTH: usize = 3000;
    let chains = [
        format!("n = n{};", " + n".repeat(LENGTH)),
        format!("n = int(n > 0{});", " && ++n > 0".repeat(LENGTH)),
        format!("n++{};", ", n++".repeat(LENGTH)),
        format!("n = {} 0;", each(LENGTH, |i| format!("n == {i} ? n + 1 : "))),
        format!("{} n = 0;", each(LENGTH, |i| format!("if (n == {i}) n++; else "))),
        format!("ivec2 v = ivec2(n); n = v{}.x;", ".yx".repeat(200)),
    ];
    for body in chains {
        assert_eq!(verdict("", &body), Ok(()), "{}", &body[..40]);
    }
    let calls = each(LENGTH, |i| format!("void f{}() {{ f{i}(); }}", i + 1));
    assert_eq!(verdict(&format!("void f0() {{ n++; }} {calls}"), &format!("f{LENGTH}();")), Ok(()));
    let constants = each(LENGTH, |i| format!("const int c{} = c{i} + 1;", i + 1));
    let constants = format!("layout(constant_id = 0) const int c0 = 1; {constants}");
    assert_eq!(verdict(&constants, &format!("n = c{LENGTH};")), Ok(()));
}

#[test]
fn the_deepest_nesting_that_is_read_is_compiled() {
    let nests = [
        ("n = ", "-(", "n", ")", ";"),
        ("n = ", "abs(", "n", ")", ";"),
        ("n = ", "same(", "n", ")", ";"),
        ("n = ", "list[", "n", "]", ";"),
        ("n = ", "ivec2(n, ", "n", ").y", ";"),
        ("n = ", "n > 0 ? ", "n", " : n++", ";"),
        ("", "n += ", "n", "", ";"),
        ("", "if (n > 0) ", "n++;", "", ""),
        ("", "while (n > 0) ", "n--;", "", ""),
        ("", "switch (n) { default: ", "n++;", "}", ""),
    ];
    for (start, open, middle, close, end) in nests {
        let at = |depth: usize| {
            let body = format!("{start}{}{middle}{}{end}", open.repeat(depth), close.repeat(depth));
            let mut options = CompileOptions::default();
            options.debug_info = DebugInfo::Full;
            compile("int list[2]; int same(int x) { return x; }", &body, options)
        };
        let depths: Vec<_> = (0..1000).collect();
        let too_deep = depths.partition_point(|&depth| at(depth).is_ok());
        assert!(too_deep > 60, "`{open}` nests only {too_deep} deep: {:?}", at(too_deep));
        assert_ne!(at(too_deep), Err("glsl-invalid-module"), "{open}");
    }
}

#[test]
fn spirv_bounds_cases_parameters_and_tables() {
    let switch =
        |count| format!("switch (n) {{ {} n++; }}", each(count, |i| format!("case {i}: ")));
    assert_eq!(verdict("", &switch(16_383)), Ok(()));
    assert_eq!(verdict("", &switch(16_384)), Err("glsl-module-limit"));

    let call = |count: usize| {
        let function = format!("void f(int p{}) {{}}", each(count - 1, |i| format!(", int p{i}")));
        verdict(&function, &format!("f(n{});", ", n".repeat(count - 1)))
    };
    assert_eq!(call(255), Ok(()));
    assert_eq!(call(256), Err("glsl-module-limit"));

    let table = |count: usize| format!("const int table[] = {{ 1{} }};", ", 2".repeat(count - 1));
    assert_eq!(verdict(&table(65_532), "n = table[n];"), Ok(()));
    assert_eq!(verdict(&table(65_533), "n = table[n];"), Err("glsl-module-limit"));
}

#[test]
fn a_structure_that_doubles_is_refused_only_where_it_is_taken_apart() {
    let levels = each(30, |i| format!("struct S{} {{ S{i} a, b; }};", i + 1));
    let declarations = format!("struct S0 {{ int x; }}; {levels} S30 first, second;");
    assert_eq!(verdict(&declarations, "first = second;"), Ok(()));
    assert_eq!(verdict(&declarations, "n = int(first == second);"), Err("glsl-module-limit"));
}

#[test]
fn a_long_array_changes_its_layout_in_a_loop() {
    let blocks = "struct Big { float list[1000000]; };
        layout(std140, binding = 1) buffer Loose { Big loose; };
        layout(std430, binding = 2) buffer Tight { Big tight; };";
    let mut options = CompileOptions::default();
    options.target_env = TargetEnv::VULKAN_1_0;
    let size = compile(blocks, "tight = loose;", options);
    assert!(size.is_ok_and(|words| words < 1000), "{size:?}");
}
