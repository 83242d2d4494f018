//! Each tool of the library, on a small and on a large generated input.
//! Run it with `cargo bench -p spirula`.

use divan::Bencher;
use divan::counter::BytesCount;
use spirula::{CompileOptions, DebugInfo, NoIncludes, TargetEnv, ValidateOptions};

/// How many functions the shader has: as an everyday one, and as one that a generator wrote.
const SIZES: [usize; 2] = [2, 1000];

fn main() {
    divan::main();
}

/// A shader with some of all that costs time: macros, inactive blocks, resources, calls of
/// overloaded built-ins, and control flow.
fn shader(functions: usize) -> String {
    let function = |n: usize| {
        let earlier = n / 2;
        format!(
            "layout(set = {set}, binding = {binding}) uniform Light{n} {{ vec4 place; mat3 turn; }} light{n};
            vec3 shade{n}(vec3 normal, int steps) {{
                vec3 sum = light{n}.turn * normal * {n}.5;
            #ifdef SHADOWS
                sum *= textureProj(shadows, light{n}.place) / float(steps + {n});
            #endif
                for (int step = 0; step < steps; ++step) {{
                    float facing = SATURATE(dot(normal, normalize(light{n}.place.xyz - sum)));
                    if (facing > 0.25 && step != {n}) sum += mix(sum.zyx, normal, facing);
                    else sum -= shade{earlier}(sum, step);
                }}
                return sum;
            }}\n",
            set = n / 64,
            binding = n % 64,
        )
    };
    let definitions: String = (1..=functions).map(function).collect();
    let calls: String =
        (1..=functions).map(|n| format!("colour += shade{n}(normal, 4);\n")).collect();
    format!(
        "#version 450
        #define SATURATE(x) clamp((x), 0.0, 1.0)
        layout(location = 0) in vec3 normal;
        layout(location = 0) out vec3 colour;
        vec3 shade0(vec3 normal, int steps) {{ return normal; }}
        {definitions}
        void main() {{ colour = vec3(0); {calls} }}"
    )
}

fn module(functions: usize) -> Vec<u32> {
    compile_text(&shader(functions), &CompileOptions::default())
}

fn compile_text(text: &str, options: &CompileOptions) -> Vec<u32> {
    spirula::compile("bench.frag", text, options, &mut NoIncludes).unwrap().words
}

fn assembly(functions: usize) -> String {
    spirula::disassemble(&module(functions), &Default::default()).unwrap()
}

fn dialect(functions: usize) -> String {
    spirula::mlir::import(&module(functions), &Default::default()).unwrap().text
}

/// Times `work`, and counts the bytes of its input.
fn time<Input: ?Sized, Output>(bencher: Bencher, input: &Input, work: impl Fn(&Input) -> Output) {
    bencher.counter(BytesCount::of_val(input)).bench_local(|| work(divan::black_box(input)));
}

#[divan::bench(args = SIZES)]
fn compile(bencher: Bencher, size: usize) {
    time(bencher, &shader(size)[..], |text| compile_text(text, &CompileOptions::default()));
}

#[divan::bench(args = SIZES)]
fn compile_for_debugging(bencher: Bencher, size: usize) {
    let mut options = CompileOptions::default();
    options.debug_info = DebugInfo::Full;
    time(bencher, &shader(size)[..], |text| compile_text(text, &options));
}

#[divan::bench(args = SIZES)]
fn validate(bencher: Bencher, size: usize) {
    let options = ValidateOptions::new(TargetEnv::VULKAN_1_2);
    time(bencher, &module(size)[..], |words| spirula::validate(words, &options).unwrap());
}

#[divan::bench(args = SIZES)]
fn reflect(bencher: Bencher, size: usize) {
    time(bencher, &module(size)[..], |words| spirula::reflect(words).unwrap());
}

#[divan::bench(args = SIZES)]
fn disassemble(bencher: Bencher, size: usize) {
    let options = Default::default();
    time(bencher, &module(size)[..], |words| spirula::disassemble(words, &options).unwrap());
}

#[divan::bench(args = SIZES)]
fn assemble(bencher: Bencher, size: usize) {
    let options = Default::default();
    time(bencher, &assembly(size)[..], |text| spirula::assemble("bench", text, &options).unwrap());
}

#[divan::bench(args = SIZES)]
fn mlir_format(bencher: Bencher, size: usize) {
    let options = Default::default();
    time(bencher, &dialect(size)[..], |text| {
        spirula::mlir::format("bench", text, &options).unwrap()
    });
}

#[divan::bench(args = SIZES)]
fn mlir_export(bencher: Bencher, size: usize) {
    let options = Default::default();
    time(bencher, &dialect(size)[..], |text| {
        spirula::mlir::export("bench", text, &options).unwrap()
    });
}

#[divan::bench(args = SIZES)]
fn mlir_import(bencher: Bencher, size: usize) {
    let options = Default::default();
    time(bencher, &module(size)[..], |words| spirula::mlir::import(words, &options).unwrap());
}
