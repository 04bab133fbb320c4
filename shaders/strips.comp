// Walks down a strip of 32 columns, tile by tile: blurs the rows into shared memory, blurs the
// columns there, and sums the error maps. No blurred plane reaches device memory.
#version 460
#include "prelude.glsl"

#define CHECKPOINT_ACCESS readonly restrict
#include "rows.glsl"

layout(constant_id = id_error_maps) const bool keeps_error_maps = false;
layout(buffer_reference, buffer_reference_align = 4) writeonly restrict buffer Floats { float at[]; };

const uint threads = gl_WorkGroupSize.x;
const uint blurs = threads / tile_side;
const uint tile_pitch = tile_side + 1u; // odd, so that rows and columns alike miss no bank
shared float tiles[threads * tile_pitch];

const uint column_memory = 10u;
float earlier_rows[column_memory];
BlurState column_state;

/// Sums with their rounding error carried along (Kahan), as a flat picture would bias plain ones.
struct Total {
    float sum;
    float excess;
};
Total totals[sum_count];

void add(inout Total total, float value) {
    precise float corrected = value - total.excess;
    precise float sum = total.sum + corrected;
    precise float excess = (sum - total.sum) - corrected;
    total = Total(sum, excess);
}

float value_of(Total total) {
    precise float value = total.sum - total.excess;
    return value;
}

uint cell(uint blur, uint row, uint column) {
    return (blur * tile_side + row) * tile_pitch + column;
}

Resonator resonator_from(vec2 saved) {
    return Resonator(saved.x, saved.y);
}

uint piece_cell;

void emit(uint group, vec4 blurred) {
    [[unroll]] for (uint i = 0; i < 4; ++i) {
        tiles[piece_cell + group * group_columns + i] = blurred[i];
    }
}

float fir_at(int x) {
    return fir(window_at(x - 4), window_at(x - 3), window_at(x - 2), window_at(x - 1), window_at(x),
               window_at(x + 1), window_at(x + 2), window_at(x + 3), window_at(x + 4));
}

void filter_piece(uint group, uint band) {
    load_window(group, band);
    [[unroll]] for (int g = 0; g < piece_groups; ++g) {
        emit(g, vec4(fir_at(4 * g), fir_at(4 * g + 1), fir_at(4 * g + 2), fir_at(4 * g + 3)));
    }
}

void blur_rows(uint band) {
    BlurState state;
    if (kind == kind_recursion) {
        Checkpoints checkpoint = checkpoint_of(task.index, band);
        state = BlurState(resonator_from(checkpoint.at[resonator_index(0)]),
                          resonator_from(checkpoint.at[resonator_index(1)]),
                          resonator_from(checkpoint.at[resonator_index(2)]));
    }
    [[dont_unroll]] for (uint group = 0; group < tile_groups; group += piece_groups) {
        piece_cell = cell(quantity, row_of_slot(lane), group * group_columns);
        if (kind == kind_recursion) {
            recurse_piece(state, task.index * tile_groups + group, band);
        } else {
            filter_piece(task.index * tile_groups + group, band);
        }
    }
}

/// Leaves in each row of the tile the blur of the row that is `blur_lag` higher.
void blur_columns() {
    float v[column_memory + tile_side];
    [[unroll]] for (uint y = 0; y < column_memory; ++y) {
        v[y] = earlier_rows[y];
    }
    [[unroll]] for (uint y = 0; y < tile_side; ++y) {
        v[y + column_memory] = tiles[cell(quantity, y, lane)];
    }
    [[unroll]] for (uint y = 0; y < tile_side; ++y) {
        precise float drive = v[y] + v[y + column_memory];
        tiles[cell(quantity, y, lane)] =
            kind == kind_recursion ? column_step(column_state, drive)
                                   : fir(v[y + 2], v[y + 3], v[y + 4], v[y + 5], v[y + 6], v[y + 7],
                                         v[y + 8], v[y + 9], v[y + 10]);
    }
    [[unroll]] for (uint y = 0; y < column_memory; ++y) {
        earlier_rows[y] = v[y + tile_side];
    }
}

float structure_at(uint row, uint column, float mean_a, float mean_b) {
    float third = tiles[cell(2, row, column)];
    float fourth = tiles[cell(3, row, column)];
    return kind == kind_fast
               ? fast_structure_error(mean_a, mean_b, third, fourth)
               : structure_error(mean_a, mean_b, third, fourth, tiles[cell(4, row, column)]);
}

/// Only the first distorted input has a heat map.
void keep_error(uint map, uint x, uint y, float error) {
    if (keeps_error_maps && gl_WorkGroupID.x % arguments.distorted_count == 0u) {
        uint view = gl_WorkGroupID.x / arguments.distorted_count;
        Floats maps = Floats(
            at_block(arguments.error_maps, view * arguments.error_map_blocks + task.error_map));
        maps.at[(map * task.plane.height + y) * task.strips * tile_side + x] = error;
    }
}

void sum_group(uint row, uint y, uint group, inout MapSum sums[3]) {
    uint left = task.index * tile_side + group * group_columns;
    vec4 mean_a, mean_b;
    [[unroll]] for (uint i = 0; i < 4; ++i) {
        mean_a[i] = tiles[cell(0, row, group * group_columns + i)];
        mean_b[i] = tiles[cell(1, row, group * group_columns + i)];
    }
    vec4 a, b;
    if (task.wants_edges != 0u) {
        uint index = four_index(task.plane.groups_per_band, left / group_columns, y);
        a = load_four(four_address(reference_plane, index), 0);
        b = load_four(four_address(distorted_plane, index), 0);
    }
    if (kind != kind_edges && task.wants_structure != 0u) {
        [[unroll]] for (uint i = 0; i < 4; ++i) {
            float error = structure_at(row, group * group_columns + i, mean_a[i], mean_b[i]);
            keep_error(0, left + i, y, error);
            accumulate(sums[0], left + i < task.plane.width ? error : 0.0);
        }
    }
    if (task.wants_edges != 0u) {
        [[unroll]] for (uint i = 0; i < 4; ++i) {
            float ratio = edge_ratio(a[i], b[i], mean_a[i], mean_b[i]);
            keep_error(1, left + i, y, ratio);
            accumulate_edges(sums[1], sums[2], left + i < task.plane.width ? ratio : 0.0);
        }
    }
}

void sum_maps(uint band) {
    uint row = row_of_slot(lane);
    uint y = band * tile_side + row - blur_lag; // wraps above the picture
    if (y >= task.plane.height) {
        return;
    }
    MapSum sums[3] = {MapSum(0.0, 0.0), MapSum(0.0, 0.0), MapSum(0.0, 0.0)};
    [[unroll]] for (uint first = 0; first < tile_groups; first += blurs) {
        if (first + quantity < tile_groups) {
            sum_group(row, y, first + quantity, sums);
        }
    }
    [[unroll]] for (uint map = 0; map < 3; ++map) {
        add(totals[map], sums[map].first);
        add(totals[3u + map], sums[map].fourth);
    }
}

float sum_cells(uint first, uint count) {
    Total total = Total(0.0, 0.0);
    for (uint i = 0; i < count; ++i) {
        add(total, tiles[first + i]);
    }
    return value_of(total);
}

/// Adds up the threads' totals in a fixed order, in two rounds.
void store_sums() {
    const uint parts = 8u;
    const uint part_sums = sum_count * threads;
    uint thread = gl_LocalInvocationIndex;
    [[unroll]] for (uint i = 0; i < sum_count; ++i) {
        tiles[i * threads + thread] = value_of(totals[i]);
    }
    barrier();
    if (thread < sum_count * parts) {
        tiles[part_sums + thread] = sum_cells(thread * (threads / parts), threads / parts);
    }
    barrier();
    if (thread < sum_count) {
        uint strip = gl_WorkGroupID.x * arguments.strip_count + task.sums;
        Floats(arguments.sums).at[strip * sum_count + thread] =
            sum_cells(part_sums + thread * parts, parts);
    }
}

void main() {
    begin_task();
    column_state = resting_blur();
    [[unroll]] for (uint y = 0; y < column_memory; ++y) {
        earlier_rows[y] = 0.0;
    }
    [[unroll]] for (uint i = 0; i < sum_count; ++i) {
        totals[i] = Total(0.0, 0.0);
    }
    for (uint band = 0; band < task.bands; ++band) {
        blur_rows(band);
        barrier();
        blur_columns();
        barrier();
        sum_maps(band);
        barrier();
    }
    store_sums();
}
