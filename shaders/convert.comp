// From a picture's codes to XYB at every scale. A workgroup takes a tile, a thread 4x4 pixels.
#version 460
#include "prelude.glsl"

layout(local_size_x = 64) in;
layout(push_constant) uniform Push { ConvertArguments arguments; };

#define PLANE_ACCESS writeonly restrict
#include "samples.glsl"
#include "storage.glsl"

layout(constant_id = id_fast) const bool fast = false;
layout(constant_id = id_planes) const uint wanted_planes = 0;
layout(constant_id = id_narrow_planes) const uint narrow_planes = 0;

#define FLAG(n) layout(constant_id = id_color_flags + n) const int flag##n = 0;
FLAG(0) FLAG(1) FLAG(2) FLAG(3) FLAG(4) FLAG(5)
#define FACTOR(n) layout(constant_id = id_color_factors + n) const float f##n = 0;
FACTOR(0) FACTOR(1) FACTOR(2) FACTOR(3) FACTOR(4) FACTOR(5) FACTOR(6) FACTOR(7) FACTOR(8) FACTOR(9)
FACTOR(10) FACTOR(11) FACTOR(12) FACTOR(13) FACTOR(14) FACTOR(15) FACTOR(16) FACTOR(17) FACTOR(18) FACTOR(19)
#define FLAGS ColorFlags(flag0, flag1, flag2, flag3, flag4, flag5)
#define FACTORS ColorFactors(float[](f0, f1, f2, f3), f4, f5, f6, f7, float[](f8, f9, f10), \
                             float[](f11, f12, f13, f14, f15, f16, f17, f18, f19))

layout(buffer_reference, buffer_reference_align = 8) writeonly restrict buffer Twos { vec2 at[]; };
layout(buffer_reference, buffer_reference_align = 4) writeonly restrict buffer Ones { float at[]; };

/// The tile's linear RGB at scales 2 to 5: 8x8, 4x4, 2x2 and 1 pixels.
shared vec3 coarse[64 + 16 + 4 + 1];
const uint coarse_start[4] = {0, 64, 80, 84};

uvec2 size_at(uint scale) {
    return uvec2(record.planes[3u * scale].width, record.planes[3u * scale].height);
}

bool has(uint planes, uint scale, uint channel) {
    return ((planes >> (3u * scale + channel)) & 1u) != 0u;
}

/// In blocks, which hold four floats.
uint plane_at(uint scale, uint channel) {
    return gl_WorkGroupID.z * arguments.image_blocks + record.planes[3u * scale + channel].offset;
}

uint four_at(uint scale, uvec2 pixel) {
    return four_index(record.planes[3u * scale].groups_per_band, pixel.x / 4u, pixel.y);
}

/// Zero outside the picture, as the blur needs it.
vec3 xyb_at(vec3 linear, uint scale, uvec2 pixel) {
    Xyb xyb = to_xyb(fast, FLAGS.floored != 0, Rgb(linear.r, linear.g, linear.b));
    return mix(vec3(0.0), vec3(xyb.x, xyb.y, xyb.b), bvec3(all(lessThan(pixel, size_at(scale)))));
}

/// The next scale's pixel from the four at `corner` of `scale`, with the edges replicated.
vec3 shrink(vec3 top_left, vec3 top_right, vec3 bottom_left, vec3 bottom_right, uint scale,
            uvec2 corner) {
    bvec2 inside = lessThan(corner + 1u, size_at(scale));
    [[dont_flatten]] if (!all(inside)) {
        top_right = inside.x ? top_right : top_left;
        bottom_left = inside.y ? bottom_left : top_left;
        bottom_right = inside.y ? bottom_left : top_right;
    }
    vec3 mean;
    [[unroll]] for (uint c = 0; c < 3; ++c) {
        mean[c] = mean_of_four(top_left[c], top_right[c], bottom_left[c], bottom_right[c]);
    }
    return mean;
}

void store_full_row(vec3 linear[4], uvec2 start) {
    vec3 xyb[4];
    [[unroll]] for (uint x = 0; x < 4; ++x) {
        xyb[x] = xyb_at(linear[x], 0, start + uvec2(x, 0));
    }
    [[unroll]] for (uint c = 0; c < 3; ++c) {
        vec4 four = vec4(xyb[0][c], xyb[1][c], xyb[2][c], xyb[3][c]);
        if (has(narrow_planes, 0, c)) {
            NarrowFours(arguments.images).at[2u * plane_at(0, c) + four_at(0, start)] =
                pack_four(to_codes(four, arguments.narrow_scale));
        } else if (has(wanted_planes, 0, c)) {
            WideFours(arguments.images).at[plane_at(0, c) + four_at(0, start)] = four;
        }
    }
}

void store_half_row(vec3 linear[2], uvec2 start) {
    vec3 left = xyb_at(linear[0], 1, start);
    vec3 right = xyb_at(linear[1], 1, start + uvec2(1, 0));
    [[unroll]] for (uint c = 0; c < 3; ++c) {
        if (has(wanted_planes, 1, c)) {
            uint four = plane_at(1, c) + four_at(1, start);
            Twos(arguments.images).at[2u * four + start.x / 2u % 2u] = vec2(left[c], right[c]);
        }
    }
}

void store_pixel(vec3 linear, uint scale, uvec2 pixel) {
    vec3 xyb = xyb_at(linear, scale, pixel);
    [[unroll]] for (uint c = 0; c < 3; ++c) {
        if (has(wanted_planes, scale, c)) {
            uint four = plane_at(scale, c) + four_at(scale, pixel);
            Ones(arguments.images).at[4u * four + pixel.x % 4u] = xyb[c];
        }
    }
}

/// Stores scales 0 to 2 of a block, and gives its pixel of scale 2.
vec3 convert_block(uvec2 block) {
    mat4 samples[4] = {mat4(0.0), mat4(0.0), mat4(0.0), mat4(0.0)};
    samples[0] = component_block(LAYOUT_OF(0), 16, block);
    if (FLAGS.model != model_gray) {
        samples[1] = component_block(LAYOUT_OF(1), 8, block);
        samples[2] = component_block(LAYOUT_OF(2), 0, block);
    }
    if (FLAGS.alpha != alpha_none) {
        samples[3] = component_block(LAYOUT_OF(3), 24, block);
    }

    vec3 halved[2][2];
    [[unroll]] for (uint pair = 0; pair < 2; ++pair) {
        vec3 rows[2][4];
        [[unroll]] for (uint i = 0; i < 2; ++i) {
            uint y = 2u * pair + i;
            [[unroll]] for (uint x = 0; x < 4; ++x) {
                Rgb color = to_linear(FLAGS, FACTORS, samples[0][x][y], samples[1][x][y],
                                      samples[2][x][y], samples[3][x][y], arguments.background);
                rows[i][x] = vec3(color.r, color.g, color.b);
            }
            store_full_row(rows[i], 4u * block + uvec2(0, y));
        }
        [[unroll]] for (uint x = 0; x < 4; x += 2) {
            halved[pair][x / 2u] = shrink(rows[0][x], rows[0][x + 1u], rows[1][x], rows[1][x + 1u],
                                          0, 4u * block + uvec2(x, 2u * pair));
        }
        store_half_row(halved[pair], 2u * block + uvec2(0, pair));
    }
    vec3 quartered = shrink(halved[0][0], halved[0][1], halved[1][0], halved[1][1], 1, 2u * block);
    store_pixel(quartered, 2, block);
    return quartered;
}

void convert_coarse_scales(uint thread, uvec2 tile) {
    [[unroll]] for (uint scale = 3; scale < 6; ++scale) {
        barrier();
        uint side = tile_side >> scale;
        if (thread < side * side) {
            uvec2 corner = 2u * uvec2(thread % side, thread / side);
            uint top = coarse_start[scale - 3u] + corner.y * 2u * side + corner.x;
            uint bottom = top + 2u * side;
            coarse[coarse_start[scale - 2u] + thread] =
                shrink(coarse[top], coarse[top + 1u], coarse[bottom], coarse[bottom + 1u],
                       scale - 1u, tile * 2u * side + corner);
        }
    }
    barrier();
    // All three scales' pixels share one pass through the cube roots.
    uint cell = coarse_start[1] + thread;
    if (cell <= coarse_start[3]) {
        uint scale = cell < coarse_start[2] ? 3u : cell < coarse_start[3] ? 4u : 5u;
        uint log2_side = 5u - scale;
        uint index = cell % (1u << (2u * log2_side));
        uvec2 local = uvec2(index % (1u << log2_side), index >> log2_side);
        store_pixel(coarse[cell], scale, (tile << log2_side) + local);
    }
}

void main() {
    // Four threads in a row store side by side, and 32 read only four rows' worth of lines.
    uint thread = gl_LocalInvocationIndex;
    uvec2 local = uvec2(thread / 4u % 8u, thread % 4u + thread / 32u * 4u);
    uvec2 tile = gl_WorkGroupID.xy + uvec2(0, arguments.first_band);
    coarse[local.y * 8u + local.x] = convert_block(tile * 8u + local);
    convert_coarse_scales(thread, tile);
}
