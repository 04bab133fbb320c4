// What the two blur passes share: a workgroup has 32 threads for each blurred quantity, and each
// of them takes one row of a tile.

#define PLANE_ACCESS readonly restrict
#include "storage.glsl"

layout(local_size_x_id = id_threads) in;
layout(push_constant) uniform Push { BlurArguments arguments; };
layout(constant_id = id_kind) const uint kind = kind_recursion;
layout(constant_id = id_narrow) const bool narrow = false;

layout(buffer_reference, buffer_reference_align = 16) readonly restrict buffer Tasks { Task at[]; };
layout(buffer_reference, buffer_reference_align = 16) CHECKPOINT_ACCESS buffer Checkpoints { vec2 at[]; };

/// A tile's row is taken in pieces of this many groups: all at once, it would need so many
/// registers that few workgroups could run side by side.
const uint piece_groups = 4u;
const uint window_groups = groups_before + piece_groups + groups_after;

/// Gets each four blurred values of this thread's row; `group` counts within the piece.
void emit(uint group, vec4 blurred);

Task task;
Address reference_plane;
Address distorted_plane;
uint lane;
uint quantity;

/// One row of a quantity, from 8 columns before a piece to 4 after it.
vec4 window[window_groups];

Address offset_by(Address base, uint count, uint bytes) {
    uint low, high, carry;
    umulExtended(count, bytes, high, low);
    low = uaddCarry(base.x, low, carry);
    return Address(low, base.y + high + carry);
}

Address at_block(Address base, uint block) {
    return offset_by(base, block, block_bytes);
}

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
void load_window(uint group, uint band) {
    uint index = (band * task.plane.groups_per_band + group) * tile_side + lane;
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

/// `column` counts from the piece's left edge.
float window_at(int column) {
    uint index = uint(column + int(groups_before * group_columns));
    return window[index / 4u][index % 4u];
}

float drive_at(int column) {
    precise float drive = window_at(column - 6) + window_at(column + 4);
    return drive;
}

/// Whether libjxl takes the group's four columns in one step.
bool is_block(uint group) {
    return group >= 2u && group * group_columns + 7u < task.plane.width;
}

void recurse_piece(inout BlurState state, uint group, uint band) {
    load_window(group, band);
    [[unroll]] for (uint g = 0; g < piece_groups; ++g) {
        int x = int(g * group_columns);
        Four drive = Four(drive_at(x), drive_at(x + 1), drive_at(x + 2), drive_at(x + 3));
        Four block;
        if (is_block(group + g)) {
            block = row_block(state, drive);
        } else {
            block.v0 = row_step(state, drive.v0);
            block.v1 = row_step(state, drive.v1);
            block.v2 = row_step(state, drive.v2);
            block.v3 = row_step(state, drive.v3);
        }
        emit(g, vec4(block.v0, block.v1, block.v2, block.v3));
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
