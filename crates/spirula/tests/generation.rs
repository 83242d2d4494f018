//! The code generator on input at and past its limits, and the shape of its loops.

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
    let nodes = "#extension GL_EXT_buffer_reference : require
        layout(buffer_reference) buffer Node; layout(buffer_reference) buffer Node { int value; Node next[2]; };
        Node head;";
    assert_eq!(verdict(nodes, &format!("n = head{}.value;", ".next[n]".repeat(100))), Ok(()));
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
        ("n = ", "texelFetch(texels, ivec2(0), ", "n", ").x", ";"),
        ("n = ", "texelFetch(texels, ivec2(0), n | n ^ n & n << n + n * ", "n", ").x", ";"),
        ("n = ", "atomicAdd(n, ", "n", ")", ";"),
        ("n = ", "bitCount(", "n", ")", ";"),
        ("n = ", "swap(list[", "n", "])", ";"),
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
            let declarations = "int list[2]; layout(binding = 1) uniform isampler2D texels;
                int same(int x) { return x; } int swap(inout int x) { return x = -x; }";
            compile(declarations, &body, options)
        };
        let depths: Vec<_> = (0..1100).collect();
        let too_deep = depths.partition_point(|&depth| at(depth).is_ok());
        assert!(too_deep > 25, "`{open}` nests only {too_deep} deep: {:?}", at(too_deep));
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

#[test]
fn the_parts_that_one_function_compares_are_bounded() {
    let compare = |count: usize| {
        // Unreachable code is generated too, but is not validated, which keeps this quick.
        verdict(
            &format!("int first[{count}], second[{count}];"),
            "return; n = int(first == second);",
        )
    };
    assert_eq!(compare(262_144), Ok(()));
    assert_eq!(compare(262_145), Err("glsl-module-limit"));
}

#[test]
fn long_vectors_are_bounded_before_they_are_taken_apart() {
    let shorten = |length: usize| {
        let declarations =
            "#extension GL_EXT_long_vector : require\nvector<int, 2000000000> source;";
        verdict(declarations, &format!("n = vector<int, {length}>(source)[n];"))
    };
    assert_eq!(shorten(65_532), Ok(()));
    assert_eq!(shorten(65_533), Err("glsl-module-limit"));
    assert_eq!(shorten(1_999_999_999), Err("glsl-module-limit"));
}

#[test]
fn debug_info_describes_a_structure_that_doubles() {
    let levels = each(25, |i| format!("struct S{} {{ S{i} a, b; }};", i + 1));
    let declarations = format!(
        "#extension GL_EXT_buffer_reference : require
        layout(buffer_reference) buffer Link {{ int x; }}; struct S0 {{ Link link; }}; {levels} S25 tree;"
    );
    let mut options = CompileOptions::default();
    options.debug_info = DebugInfo::Full;
    assert!(compile(&declarations, "", options).is_ok());
}

/// Each loop's control, in the module's order, with how many loops enclose it.
fn loops(words: &[u32]) -> Vec<(usize, u32)> {
    const LOOP_MERGE: u32 = 246;
    const LABEL: u32 = 248;
    let (mut rest, mut merges, mut found) = (&words[5..], Vec::new(), Vec::new());
    while let Some(&header) = rest.first() {
        match header & 0xffff {
            LOOP_MERGE => {
                found.push((merges.len(), rest[3]));
                merges.push(rest[1]);
            }
            LABEL => merges.retain(|&merge| merge != rest[1]),
            _ => {}
        }
        rest = &rest[(header >> 16) as usize..];
    }
    found
}

/// Some programs find a loop by its hint and by what lies between its header and its merge block,
/// and patch it before they hand the module to a driver.
#[test]
fn loops_keep_their_hints_and_their_nesting() {
    let text = "#version 450
        #extension GL_EXT_control_flow_attributes : require
        layout(binding = 0) buffer Io { int n; };
        void main() {
            for (int tile = 0; tile < n; ++tile) {
                [[unroll]] for (int i = 0; i < 1; ++i) {}
                if (n > 2) [[unroll]] for (int i = 0; i < 4; ++i) {
                    [[dont_unroll]] while (n > i) n--;
                    [[unroll]] do { break; } while (true);
                }
            }
            [[dependency_infinite]] for (;;) return;
        }";
    let (none, unroll, dont_unroll, independent) = (0, 1, 2, 4);
    for optimize in [false, true] {
        let mut options = CompileOptions::default();
        options.optimize = optimize;
        let words = spirula::compile("test.comp", text, &options, &mut NoIncludes).unwrap().words;
        let expected =
            [(0, none), (1, unroll), (1, unroll), (2, dont_unroll), (2, unroll), (0, independent)];
        assert_eq!(loops(&words), expected);
    }
}
