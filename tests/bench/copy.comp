// Copies memory, to find the device's bandwidth.
#version 460
#extension GL_EXT_buffer_reference : require

layout(local_size_x = 256) in;
layout(buffer_reference, buffer_reference_align = 16) buffer Fours { vec4 at[]; };
layout(push_constant) uniform Push { Fours from; Fours to; };

void main() {
    uint index = gl_GlobalInvocationID.y * gl_NumWorkGroups.x * 256u + gl_GlobalInvocationID.x;
    to.at[index] = from.at[index];
}
