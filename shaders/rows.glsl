// What the two blur passes share: a workgroup has 32 threads for each blurred quantity, and each
// of them takes one row of a tile.

#define PLANE_ACCESS readonly restrict
#include "storage.glsl"

// clang-format off
layout(local_size_x_id = id_threads) in;
layout(push_constant) uniform Push { BlurArguments arguments; };
layout(constant_id = id_kind) const uint kind = kind_recursion;
layout(constant_id = id_narrow) const bool narrow = false;

layout(buffer_reference, buffer_reference_align = 16) readonly restrict buffer Tasks { Task at[]; };
layout(buffer_reference, buffer_reference_align = 16) CHECKPOINT_ACCESS buffer Checkpoints { vec2 at[]; };
// clang-format on

const uint window_groups = groups_before + tile_groups + groups_after;

Task task;
Address reference_plane;
Address distorted_plane;
uint lane;
uint quantity;

/// One row of a quantity, from 8 columns before the tile to 4 after it.
vec4 window[window_groups];

void begin_task() {
    task = Tasks(arguments.tasks).at[gl_WorkGroupID.y];
    uint pair = gl_WorkGroupID.x;
    uint view = pair / arguments.distorted_count;
    uint reference_image = view * (arguments.distorted_count + 1u);
    uint distorted_image = pair + view + 1u;
    reference_plane =
        at_block(arguments.images, reference_image * arguments.image_blocks + task.plane.offset);
    distorted_plane =
        at_block(arguments.images, distorted_image * arguments.image_blocks + task.plane.offset);
    lane = gl_LocalInvocationIndex % tile_side;
    quantity = gl_LocalInvocationIndex / tile_side;
}

Address four_address(Address plane, uint index) {
    return offset_by(plane, index, narrow ? 8u : 16u);
}

/// The four that lies `group` groups to the right of `first`.
vec4 load_four(Address first, uint group) {
    if (narrow) {
        return from_codes(unpack_four(NarrowFours(first).at[group * tile_side]),
                          arguments.narrow_step);
    }
    return WideFours(first).at[group * tile_side];
}

/// The quantities are a and b; then a * a, b * b and a * b, or the fast mode's two.
void load_window(uint strip, uint band) {
    uint index = (band * task.plane.groups_per_band + strip * tile_groups) * tile_side + lane;
    Address a = four_address(reference_plane, index);
    Address b = four_address(distorted_plane, index);
    bool starts_with_b = quantity == 1u || (kind == kind_recursion && quantity == 3u);
    [[unroll]] for (uint g = 0; g < window_groups; ++g) {
        window[g] = load_four(starts_with_b ? b : a, g);
    }
    if (kind == kind_edges || quantity < 2u) {
        return;
    }
    if (kind == kind_fast) {
        [[unroll]] for (uint g = 0; g < window_groups; ++g) {
            vec4 other = load_four(b, g);
            [[unroll]] for (uint i = 0; i < 4; ++i) {
                window[g][i] = quantity == 2u ? sum_of_squares(window[g][i], other[i])
                                              : squared_difference(window[g][i], other[i]);
            }
        }
    } else if (quantity == 4u) {
        [[unroll]] for (uint g = 0; g < window_groups; ++g) {
            precise vec4 product = window[g] * load_four(b, g);
            window[g] = product;
        }
    } else {
        [[unroll]] for (uint g = 0; g < window_groups; ++g) {
            precise vec4 square = window[g] * window[g];
            window[g] = square;
        }
    }
}

/// `column` counts from the tile's left edge.
float window_at(int column) {
    uint index = uint(column + int(groups_before * group_columns));
    return window[index / 4u][index % 4u];
}

float drive_at(int column) {
    precise float drive = window_at(column - 6) + window_at(column + 4);
    return drive;
}

/// Whether libjxl takes the four columns from `x` in one step.
bool is_block(uint x) {
    return x >= 8u && x + 7u < task.plane.width;
}

/// Runs the recursion across one tile of `window`. `all_blocks` spares inner tiles the branches.
void recurse_tile(inout BlurState state, uint strip, bool all_blocks, out vec4 row[tile_groups]) {
    [[unroll]] for (uint g = 0; g < tile_groups; ++g) {
        int x = int(g * group_columns);
        Four drive = Four(drive_at(x), drive_at(x + 1), drive_at(x + 2), drive_at(x + 3));
        if (all_blocks || is_block(strip * tile_side + x)) {
            Four block = row_block(state, drive);
            row[g] = vec4(block.v0, block.v1, block.v2, block.v3);
        } else {
            row[g].x = row_step(state, drive.v0);
            row[g].y = row_step(state, drive.v1);
            row[g].z = row_step(state, drive.v2);
            row[g].w = row_step(state, drive.v3);
        }
    }
}

void recurse_row(inout BlurState state, uint strip, out vec4 row[tile_groups]) {
    uint left = strip * tile_side;
    if (is_block(left) && is_block(left + tile_side - group_columns)) {
        recurse_tile(state, strip, true, row);
    } else {
        recurse_tile(state, strip, false, row);
    }
}

/// This thread's three resonators lie a workgroup's size apart.
Checkpoints checkpoint_of(uint strip, uint band) {
    Address plane = at_block(arguments.checkpoints,
                             gl_WorkGroupID.x * arguments.checkpoint_blocks + task.checkpoints);
    uint tile = band * task.strips + strip;
    return Checkpoints(offset_by(plane, tile, checkpoint_floats * 4u));
}

uint resonator_index(uint resonator) {
    return resonator * gl_WorkGroupSize.x + gl_LocalInvocationIndex;
}
