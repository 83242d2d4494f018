//! Changes one word or operator of a shader.

use std::ops::Range;

use fastrand::Rng;

const TYPES: &str = "void bool int uint float double vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 \
    uvec4 bvec2 bvec3 bvec4 dvec2 dvec4 mat2 mat3 mat4 mat2x3 mat4x3 dmat2 sampler2D sampler3D \
    samplerCube sampler2DShadow sampler2DArray sampler2DMS isampler2D usampler2D samplerBuffer \
    sampler texture2D image2D uimage2D subpassInput atomic_uint";
/// The types that take another's place only in a shader that names them.
const EXTENSION_TYPES: &str = "int8_t uint8_t int16_t uint16_t int32_t uint32_t int64_t uint64_t \
    float16_t float32_t float64_t bfloat16_t floate4m3_t floate5m2_t f16vec2 f16vec3 f16vec4 \
    i8vec4 u8vec4 i16vec2 u16vec2 i16vec4 u16vec4 i64vec2 u64vec2 u64vec3 f16mat2 image3D iimage2D \
    imageBuffer textureCube accelerationStructureEXT accelerationStructureNV rayQueryEXT \
    hitObjectNV hitObjectEXT";
const QUALIFIERS: &str = "const in out inout uniform buffer shared flat smooth noperspective \
    centroid sample patch invariant precise lowp mediump highp coherent volatile restrict readonly \
    writeonly";
const EXTENSION_QUALIFIERS: &str = "nonuniformEXT perprimitiveEXT perprimitiveNV pervertexEXT \
    taskPayloadSharedEXT taskNV rayPayloadEXT rayPayloadInEXT hitAttributeEXT callableDataEXT \
    callableDataInEXT rayPayloadNV rayPayloadInNV hitAttributeNV callableDataNV tileImageEXT";
const LAYOUTS: &str = "location binding set offset align component index constant_id std140 std430 \
    scalar row_major column_major push_constant buffer_reference rgba32f rgba8 r32f r32i r32ui \
    points lines triangles xfb_offset xfb_buffer input_attachment_index";
/// Longer ones come before their beginnings.
const OPERATORS: &str = "<<= >>= << >> <= >= == != && || ^^ ++ -- += -= *= /= %= &= |= ^= \
    + - * / % & | ^ < > = ! ~";
const NUMBERS: &str = "0 1 2 3 4 5 7 16 255 65536 -1 1u 0.5 true";

/// What a mutation may change.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Change {
    /// A type becomes another
    Type,
    /// A qualifier is replaced, removed or added
    Qualifier,
    /// An operator becomes another
    Operator,
    /// A variable or a function becomes another that the shader names
    Name,
    /// A number becomes another
    Number,
}

/// A changed shader.
pub struct Mutant {
    pub text: String,
    /// The number of the changed line.
    pub line: usize,
}

/// Changes `text` in one place, unless it has nothing of the kind.
pub fn mutate(text: &str, change: Change, random: &mut Rng) -> Option<Mutant> {
    let tokens = tokens(text);
    let word = |token: &Range<usize>| &text[token.clone()];
    let is_in = |list: &str, word: &str| list.split(' ').any(|it| it == word);
    let named = |list: &'static str| list.split(' ').filter(|it| text.contains(it));
    let is_type = |word: &str| is_in(TYPES, word) || is_in(EXTENSION_TYPES, word);
    let is_qualifier = |word: &str| is_in(QUALIFIERS, word) || is_in(EXTENSION_QUALIFIERS, word);
    let is_name =
        |word: &str| word.starts_with(char::is_alphabetic) && !is_type(word) && !is_qualifier(word);
    let is_called = |token: &Range<usize>| text[token.end..].starts_with('(');
    let suits = |token: &&Range<usize>| match (change, word(token)) {
        (Change::Type, word) => is_type(word),
        (Change::Qualifier, word) => {
            is_qualifier(word) || is_in(LAYOUTS, word) || is_type(word) && !is_called(token)
        }
        (Change::Operator, word) => is_in(OPERATORS, word),
        (Change::Name, word) => is_name(word),
        (Change::Number, word) => word.starts_with(char::is_numeric),
    };
    let token = random.choice(tokens.iter().filter(suits).collect::<Vec<_>>())?;
    let old = word(token);
    let choices: Vec<&str> = match change {
        Change::Type => {
            TYPES.split(' ').chain(named(TYPES)).chain(named(EXTENSION_TYPES)).collect()
        }
        Change::Qualifier if is_in(LAYOUTS, old) => LAYOUTS.split(' ').collect(),
        Change::Qualifier => {
            QUALIFIERS.split(' ').chain(named(EXTENSION_QUALIFIERS)).chain([""; 4]).collect()
        }
        Change::Operator => OPERATORS.split(' ').collect(),
        Change::Name => {
            let alike = tokens.iter().filter(|it| is_called(it) == is_called(token));
            alike.map(word).filter(|it| is_name(it)).collect()
        }
        Change::Number => NUMBERS.split(' ').collect(),
    };
    // Most changes are plainly wrong, so three of four are to something of the same kind.
    let is_near = random.u8(..4) != 0;
    let choices = choices
        .into_iter()
        .filter(|&new| !is_near || kind(new) == kind(old) || change == Change::Qualifier);
    let new = random.choice(choices.collect::<Vec<_>>()).filter(|&new| new != old)?;
    let is_added = change == Change::Qualifier && is_type(old);
    if is_added && new.is_empty() {
        return None;
    }
    let (before, after) =
        (&text[..token.start], &text[if is_added { token.start } else { token.end }..]);
    Some(Mutant { text: format!("{before} {new} {after}"), line: before.split('\n').count() })
}

/// What is the same for types of one shape, and for operators that stand in the same places.
fn kind(word: &str) -> &str {
    match word {
        "++" | "--" | "!" | "~" => "unary",
        "<" | ">" | "<=" | ">=" | "==" | "!=" => "comparison",
        _ if word.ends_with('=') => "assignment",
        _ if word.starts_with(|it: char| it.is_ascii_punctuation()) => "binary",
        _ if let Some(start) = word.find("vec").or(word.find("mat")) => &word[start..],
        _ if word.contains(char::is_uppercase) => "handle",
        _ => "scalar",
    }
}

/// The words, numbers and operators outside comments and directives.
fn tokens(text: &str) -> Vec<Range<usize>> {
    let (mut tokens, mut start) = (Vec::new(), 0);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let through = |end: &str| rest.find(end).map_or(rest.len(), |at| at + end.len());
        let in_word =
            |it: char| it.is_alphanumeric() || it == '_' || it == '.' && first.is_numeric();
        let (length, is_token) = if first == '#' || rest.starts_with("//") {
            (through("\n"), false)
        } else if rest.starts_with("/*") {
            (through("*/"), false)
        } else if in_word(first) {
            (rest.find(|it| !in_word(it)).unwrap_or(rest.len()), true)
        } else if first.is_ascii_punctuation()
            && let Some(operator) = OPERATORS.split(' ').find(|it| rest.starts_with(it))
        {
            (operator.len(), true)
        } else {
            (first.len_utf8(), false)
        };
        tokens.extend(is_token.then_some(start..start + length));
        start += length;
    }
    tokens
}
