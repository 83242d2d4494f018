//! What each operand of each debug instruction must be.

use spirula_grammar::{ExtInstSet, ShaderDebugInfo as D};

/// A kind of operand.
#[derive(Debug, Clone, Copy)]
pub enum Expect {
    Any,
    Text,
    /// An `OpConstant`.
    Constant,
    /// A literal in OpenCL's set; in the shader set, an `OpConstant` of a 32-bit unsigned integer.
    Number,
    /// A 32-bit unsigned integer that specialization may change.
    SpecNumber,
    /// A count of components, from 1 to 4.
    Components,
    /// The length of an array: a constant, or a variable that holds it.
    Length,
    /// An index into an aggregate.
    Index,
    Type,
    /// A type, or a template parameter that stands for one.
    TypeOrParameter,
    /// The same, or `OpTypeVoid`.
    ReturnType,
    Scope,
    /// An `OpFunction`.
    Function,
    /// An `OpVariable` or an `OpFunctionParameter`.
    Local,
    /// An `OpVariable` or a constant.
    Global,
    /// One of these debug instructions.
    OneOf(&'static [D]),
    /// This, or `DebugInfoNone`.
    OrNone(&'static Expect),
}

use Expect::*;

const SOURCE: Expect = OneOf(&[D::DebugSource]);
const BASIC: Expect = OneOf(&[D::DebugTypeBasic]);
const COMPOSITE: Expect = OneOf(&[D::DebugTypeComposite]);
const FUNCTION_TYPE: Expect = OneOf(&[D::DebugTypeFunction]);
const DECLARATION: Expect = OneOf(&[D::DebugFunctionDeclaration]);
const INLINED_AT: Expect = OneOf(&[D::DebugInlinedAt]);
const VARIABLE: Expect = OneOf(&[D::DebugLocalVariable]);
const EXPRESSION: Expect = OneOf(&[D::DebugExpression]);
const MEMBER: Expect = OneOf(&[D::DebugTypeMember, D::DebugFunction, D::DebugTypeInheritance]);
const TEMPLATED: Expect = OneOf(&[D::DebugTypeComposite, D::DebugFunction]);
const PARAMETER: Expect =
    OneOf(&[D::DebugTypeTemplateParameter, D::DebugTypeTemplateTemplateParameter]);
const SIZE: Expect = OrNone(&Constant);

/// The first operands, and those that repeat after them. The two sets share their numbers.
#[rustfmt::skip]
pub fn of(instruction: D, set: Option<ExtInstSet>) -> (&'static [Expect], &'static [Expect]) {
    const SHADER: Option<ExtInstSet> = Some(ExtInstSet::ShaderDebugInfo);
    const OPENCL: Option<ExtInstSet> = Some(ExtInstSet::OpenClDebugInfo);
    match (instruction, set) {
        (D::DebugCompilationUnit, _) => (&[Number, Number, SOURCE, Number], &[]),
        (D::DebugSource, _) => (&[Text, Text], &[]),
        (D::DebugSourceContinued, SHADER) => (&[Text], &[]),
        (D::DebugTypeBasic, _) => (&[Text, Constant, Number, Number, Number], &[]),
        (D::DebugTypePointer, _) => (&[OrNone(&Type), Number, Number], &[]),
        (D::DebugTypeQualifier, _) => (&[Type, Number], &[]),
        (D::DebugTypeArray, _) => (&[Type], &[Length]),
        (D::DebugTypeVector, _) => (&[BASIC, Components], &[]),
        (D::DebugTypeMatrix, SHADER) => (&[OneOf(&[D::DebugTypeVector]), Components], &[]),
        (D::DebugTypeVectorIdEXT, SHADER) => (&[BASIC, SpecNumber], &[]),
        (D::DebugTypeCooperativeMatrixKHR, SHADER) => (&[BASIC, SpecNumber, SpecNumber, SpecNumber, SpecNumber], &[]),
        (D::DebugTypedef, _) => (&[Text, BASIC, SOURCE, Number, Number, Scope], &[]),
        (D::DebugTypeFunction, _) => (&[Number, OrNone(&ReturnType)], &[TypeOrParameter]),
        (D::DebugTypeEnum, _) => (&[Text, OrNone(&Type), SOURCE, Number, Number, Scope, Constant, Number], &[Constant, Text]),
        (D::DebugTypeComposite, _) => (&[Text, Any, SOURCE, Number, Number, Scope, Text, SIZE, Number], &[MEMBER]),
        (D::DebugTypeMember, OPENCL) => (&[Text, TypeOrParameter, SOURCE, Number, Number, COMPOSITE, Constant, Constant, Number, Constant], &[]),
        (D::DebugTypeMember, SHADER) => (&[Text, TypeOrParameter, SOURCE, Number, Number, Constant, Constant, Number, Constant], &[]),
        (D::DebugTypeInheritance, OPENCL) => (&[COMPOSITE, COMPOSITE, Constant, Constant, Number], &[]),
        (D::DebugTypeInheritance, SHADER) => (&[COMPOSITE, Constant, Constant, Number], &[]),
        (D::DebugTypeTemplate, _) => (&[TEMPLATED], &[PARAMETER]),
        (D::DebugTypeTemplateParameter, _) => (&[Text, OrNone(&Type), SIZE, SOURCE, Number, Number], &[]),
        (D::DebugGlobalVariable, _) => (&[Text, Type, SOURCE, Number, Number, Scope, Text, OrNone(&Global), Any, OneOf(&[D::DebugTypeMember])], &[]),
        (D::DebugFunctionDeclaration, _) => (&[Text, FUNCTION_TYPE, SOURCE, Number, Number, Scope, Text, Number], &[]),
        (D::DebugFunction, OPENCL) => (&[Text, FUNCTION_TYPE, SOURCE, Number, Number, Scope, Text, Number, Number, OrNone(&Function), DECLARATION], &[]),
        (D::DebugFunction, SHADER) => (&[Text, FUNCTION_TYPE, SOURCE, Number, Number, Scope, Text, Number, Number, DECLARATION], &[]),
        (D::DebugFunctionDefinition, SHADER) => (&[OneOf(&[D::DebugFunction]), Function], &[]),
        (D::DebugLexicalBlock, _) => (&[SOURCE, Number, Number, Scope, Text], &[]),
        (D::DebugScope, _) => (&[Scope, INLINED_AT], &[]),
        (D::DebugInlinedAt, _) => (&[Number, Scope, INLINED_AT], &[]),
        (D::DebugLocalVariable, _) => (&[Text, TypeOrParameter, SOURCE, Number, Number, Scope, Number, Number], &[]),
        (D::DebugDeclare, _) => (&[VARIABLE, Local, EXPRESSION], &[Index]),
        (D::DebugValue, _) => (&[VARIABLE, Any, EXPRESSION], &[Index]),
        (D::DebugOperation, _) => (&[], &[Number]),
        (D::DebugExpression, _) => (&[], &[OneOf(&[D::DebugOperation])]),
        (D::DebugBuildIdentifier, SHADER) => (&[Text], &[]),
        (D::DebugEntryPoint, SHADER) => (&[OneOf(&[D::DebugFunction])], &[]),
        (D::DebugLine, SHADER) => (&[SOURCE, Number, Number, Number, Number], &[]),
        _ => (&[], &[]),
    }
}
