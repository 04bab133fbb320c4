// Independent chains of fused multiply-adds, to find the device's arithmetic limit.
#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require

layout(local_size_x = 128) in;
layout(buffer_reference) writeonly buffer Results { vec2 at[]; };
layout(push_constant) uniform Push { Results results; float factor; uint rounds; };

const uint chains = 8;
const uint steps_per_round = 16;

void main() {
    numbers values[chains];
    [[unroll]] for (uint i = 0; i < chains; ++i) {
        values[i] = numbers(vec2(gl_LocalInvocationIndex + i, gl_LocalInvocationIndex ^ i));
    }
    for (uint round = 0; round < rounds; ++round) {
        [[unroll]] for (uint i = 0; i < chains * steps_per_round; ++i) {
            values[i % chains] = fma(values[i % chains], numbers(factor), numbers(factor));
        }
    }
    [[unroll]] for (uint i = 1; i < chains; ++i) {
        values[0] = max(values[0], values[i]);
    }
    results.at[gl_GlobalInvocationID.x] = vec2(values[0]);
}
