#version 460
#include "put.glsl"

struct Switch { bool on; uint level; bvec2 pair[2]; };
layout(std430, binding = 0) buffer Tight { layout(offset = 1024) Switch first; Switch many[10]; bvec3 flags; };
layout(std140, binding = 0) buffer Loose { layout(offset = 1600) Switch second; };

void flip(inout Switch it) { it.on = !it.on; it.pair[1].yx = it.pair[0]; }

void main() {
    // Any word but 0 is true.
    put(first.on); put(first.pair[0].x); put(flags.x == flags.y); // = 0 1 1

    Switch local = Switch(true, 3u, bvec2[](bvec2(true, false), bvec2(false)));
    first = local;
    second = first;
    put(first == local); put(first == second); // = 1 1
    flip(second);
    put(second != local); put(ivec2(second.pair[1])); // = 1 0 1

    Switch all[10];
    for (int i = 0; i < 10; ++i) all[i] = i == 9 ? second : local;
    many = all;
    put(many[8].on); put(many[9].on); put(many == all); // = 1 0 1
    flags.zx = bvec2(false, true);
    put(ivec3(flags)); // = 1 1 0
}
