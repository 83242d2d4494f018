// RUN: reflect
#version 450
layout(location = 1, component = 2) in vec2 uv;
layout(location = 0) in ivec3 cell;
layout(location = 2) out Corner { vec3 normal; float depths[2]; } corner;
void main() { gl_Position = vec4(uv, cell.x, gl_VertexIndex); corner.normal = vec3(0); }

// EXPECT:
// stage-interface.vert: SPIR-V 1.5
// Capabilities: Shader
//
// Entry point main: Vertex
//        location        type          name
//   in   0               ivec3         cell
//   in   1, component 2  vec2          uv
//   in   VertexIndex     int           gl_VertexIndex
//   out  2               Corner        corner
//   out                  gl_PerVertex
//
// Structure gl_PerVertex
//   location      type      name
//   Position      vec4      gl_Position
//   PointSize     float     gl_PointSize
//   ClipDistance  float[1]  gl_ClipDistance
//   CullDistance  float[1]  gl_CullDistance
//
// Structure Corner
//   type      name
//   vec3      normal
//   float[2]  depths
