// `zero` is 0, which the compiler cannot know. Adding it keeps a value from being folded.
layout(std430, binding = 0) buffer Results { int zero; int count; int results[254]; };

void put(int value) { results[count++] = value; }
void put(uint value) { put(int(value)); }
void put(bool value) { put(value ? 1 : 0); }
void put(float value) { put(int(value)); }
void put(ivec2 value) { put(value.x); put(value.y); }
void put(ivec3 value) { put(value.xy); put(value.z); }
void put(ivec4 value) { put(value.xy); put(value.zw); }
void put(vec2 value) { put(ivec2(value)); }
void put(vec3 value) { put(ivec3(value)); }
void put(vec4 value) { put(ivec4(value)); }
