// One of the faults that the build's audit must refuse.
#version 460
#include "prelude.glsl"

layout(binding = 0) buffer Values { float a, b, result; };

void main() {
#if defined(CONTRACTED)
    float value = a * b + a;
#elif defined(POWER)
    precise float value = pow(a, b);
#elif defined(DIVISION)
    precise float value = a / b;
#elif defined(ROUGH_DIVISION)
    precise float value = rough_divide(a, b);
#endif
    result = value;
}
