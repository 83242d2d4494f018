#include "self-include.glsl"
