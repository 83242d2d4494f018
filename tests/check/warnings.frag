// RUN: check --format short
// RUN: check --format short --deny-warnings
// RUN: check --format short --deny-warnings --allow glsl-extension
// RUN: check --format sarif
#version 450
#extension GL_NO_such_extension : enable
void main() {}

// EXPECT:
// warnings.frag:6:2: warning[glsl-extension]: extension not supported: GL_NO_such_extension
// warnings.frag:6:2: error[glsl-extension]: extension not supported: GL_NO_such_extension
// exit 1
// error: invalid value 'glsl-extension' for '--allow <RULE>': no rule is named `glsl-extension`; `spirula explain` lists them all
//
// For more information, try '--help'.
// exit 2
// {
//   "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
//   "version": "2.1.0",
//   "runs": [
//     {
//       "tool": {
//         "driver": {
//           "name": "spirula",
//           "version": "0.1.0",
//           "rules": [
//             {
//               "id": "glsl-extension",
//               "shortDescription": {
//                 "text": "An `#extension` directive cannot be honoured, or asks for a warning at each use."
//               },
//               "help": {
//                 "text": "An `#extension` directive cannot be honoured, or asks for a warning at each use.\n\nAn unknown extension is an error under `require`, and a warning otherwise. A shader can\ntest for an extension with `#ifdef` and its name.",
//                 "markdown": "An `#extension` directive cannot be honoured, or asks for a warning at each use.\n\nAn unknown extension is an error under `require`, and a warning otherwise. A shader can\ntest for an extension with `#ifdef` and its name."
//               }
//             }
//           ]
//         }
//       },
//       "columnKind": "unicodeCodePoints",
//       "results": [
//         {
//           "ruleId": "glsl-extension",
//           "level": "warning",
//           "message": {
//             "text": "extension not supported: GL_NO_such_extension"
//           },
//           "locations": [
//             {
//               "physicalLocation": {
//                 "artifactLocation": {
//                   "uri": "warnings.frag"
//                 },
//                 "region": {
//                   "startLine": 6,
//                   "startColumn": 2
//                 }
//               }
//             }
//           ],
//           "relatedLocations": [],
//           "properties": {
//             "vuid": null,
//             "instruction": null
//           }
//         }
//       ]
//     }
//   ]
// }
