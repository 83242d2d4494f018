#version 460
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#include "put.glsl"

layout(buffer_reference) buffer Link;
layout(buffer_reference, std430, buffer_reference_align = 8) buffer Link { Link next; ivec2 value; };
layout(buffer_reference, std430, buffer_reference_align = 4) buffer Word { float value; };
layout(push_constant) uniform Constants { uint64_t address; };

int second(Link link) { return link.next.value.y; }

void main() {
    Word word = Word(address + 1024ul);
    put(word[5].value); // = 5
    word += 9;
    put(word.value); // = 9

    Link first = Link(address + 1536ul), last = first + 1;
    first.next = last;
    last.next = first;
    first.value = ivec2(1, 2);
    first.next.value.yx = ivec2(3, 4);
    put(second(first)); put(second(last)); // = 3 2
    put(uint64_t(first.next.next) == uint64_t(first)); // = 1
}
