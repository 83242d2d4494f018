//! The kinds of mistake that the preprocessor reports.

spirula_base::rules! {
    /// A directive is unknown, incomplete, or followed by extra tokens.
    ///
    /// A directive starts with `#` as the first token of a line, and ends with that line. The
    /// directives are `define`, `undef`, `if`, `ifdef`, `ifndef`, `elif`, `else`, `endif`,
    /// `error`, `pragma`, `extension`, `version`, `line` and `include`.
    DIRECTIVE = "glsl-directive";
    /// An `#error` directive was reached.
    ///
    /// The shader's author has ruled out this combination of macros. The message is theirs.
    ERROR_DIRECTIVE = "glsl-error-directive";
    /// `#if`, `#elif`, `#else` and `#endif` do not pair up.
    ///
    /// Each `#if`, `#ifdef` or `#ifndef` is followed by any number of `#elif`, at most one
    /// `#else`, and then an `#endif`.
    UNBALANCED_CONDITIONAL = "glsl-unbalanced-conditional";
    /// The expression of a `#if`, `#elif` or `#line` cannot be evaluated.
    ///
    /// It may hold integers, macros, `defined NAME` and the integer operators. An undefined name
    /// counts as 0 in GLSL, and is an error in ESSL.
    DIRECTIVE_EXPRESSION = "glsl-directive-expression";
    /// A macro's definition is malformed, or differs from an earlier one.
    ///
    /// Parameters are distinct names. `#` needs a parameter after it, and `##` a token on each
    /// side. To change a macro, `#undef` it first.
    MACRO_DEFINITION = "glsl-macro-definition";
    /// A macro has a reserved name.
    ///
    /// `defined` and names that start with `GL_` cannot be defined or undefined. Names that
    /// contain `__` belong to the implementation, and ESSL 1.00 refuses them.
    RESERVED_MACRO = "glsl-reserved-macro";
    /// A macro is called with the wrong number of arguments, or its call is never closed.
    ///
    /// Commas inside parentheses or braces do not separate arguments. In a directive, the call
    /// must end on the directive's line.
    MACRO_CALL = "glsl-macro-call";
    /// The two sides of `##` do not form one token.
    ///
    /// The result must be a single name, number or operator. ESSL has no token pasting, nor has
    /// GLSL before 1.30.
    TOKEN_PASTE = "glsl-token-paste";
    /// An `#include` is not allowed here, or its file cannot be read.
    ///
    /// `#include "file"` is looked for beside the including file and then in the `-I` folders,
    /// and `#include <file>` in those folders only. It needs
    /// `#extension GL_GOOGLE_include_directive : require`.
    INCLUDE = "glsl-include";
    /// A number, a string, a name or a comment is malformed.
    ///
    /// An integer must fit its type, a number that starts with 0 is octal, a string ends on its
    /// line, and no token is longer than 1024 characters.
    MALFORMED_TOKEN = "glsl-malformed-token";
    /// A backslash at the end of a line does not do what it seems to.
    ///
    /// It joins two lines from GLSL 4.20 and ESSL 3.00 on. At the end of a `//` comment, it
    /// makes the next line part of the comment.
    LINE_CONTINUATION = "glsl-line-continuation";
    /// The input exceeds a limit of the preprocessor.
    ///
    /// The limits are far above what real shaders need. The usual cause is a file that includes
    /// itself, or macros that multiply each other's output.
    PREPROCESSOR_LIMIT = "glsl-preprocessor-limit";
}
