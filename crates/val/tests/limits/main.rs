//! Each limit from both sides, and modules that are built to be slow. A test's thread has a stack of
//! 2 MB.

mod growth;
mod stated;

use spirula_asm::{AssembleOptions, assemble};
use spirula_base::{Diagnostic, Source};
use spirula_spirv::TargetEnv;
use spirula_val::{Options, rules, validate};

/// A vertex shader for Vulkan 1.3, as what goes into each of its sections.
#[derive(Default)]
struct Shader {
    features: String,
    interface: String,
    /// More entry points, execution modes, strings, names and decorations.
    annotations: String,
    declarations: String,
    /// It goes on in the first block of `%main`.
    body: String,
    functions: String,
}

impl Shader {
    fn declaring(declarations: String) -> Self {
        Self { declarations, ..Self::default() }
    }

    fn doing(body: String) -> Self {
        Self { body, ..Self::default() }
    }

    /// With `%block` as a storage buffer.
    fn with_buffer(mut self) -> Self {
        self.annotations += "OpDecorate %block Block
            OpDecorate %buffer DescriptorSet 0
            OpDecorate %buffer Binding 0\n";
        self.declarations += "%to_block = OpTypePointer StorageBuffer %block
            %buffer = OpVariable %to_block StorageBuffer\n";
        self
    }

    fn words(&self) -> Vec<u32> {
        let Self { features, interface, annotations, declarations, body, functions } = self;
        let text = format!(
            "OpCapability Shader
            {features}
            OpMemoryModel Logical GLSL450
            OpEntryPoint Vertex %main \"main\" {interface}
            {annotations}
            %void = OpTypeVoid
            %action = OpTypeFunction %void
            %bool = OpTypeBool
            %uint = OpTypeInt 32 0
            %true = OpConstantTrue %bool
            %zero = OpConstant %uint 0
            %one = OpConstant %uint 1
            {declarations}
            %main = OpFunction %void None %action
            %entry = OpLabel
            {body}
            OpReturn
            OpFunctionEnd
            {functions}"
        );
        assemble(&Source::new("test", text), &AssembleOptions::default()).unwrap()
    }

    fn check(&self) -> Vec<Diagnostic> {
        validate(&self.words(), &options())
    }
}

fn options() -> Options {
    Options::new(TargetEnv::VULKAN_1_3)
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

#[track_caller]
fn assert_valid(diagnostics: &[Diagnostic]) {
    assert_eq!(diagnostics.iter().find(|it| it.is_error()).map(|it| &it.message), None);
}

/// Demands one error, which names a limit with this text.
#[track_caller]
fn assert_past_limit(diagnostics: &[Diagnostic], text: &str) {
    let errors: Vec<_> = diagnostics.iter().filter(|it| it.is_error()).collect();
    let messages: Vec<_> = errors.iter().map(|it| &it.message).collect();
    let is_named = |it: &Diagnostic| it.rule == rules::general::LIMIT && it.message.contains(text);
    assert!(matches!(errors[..], [error] if is_named(error)), "{messages:?}");
}
