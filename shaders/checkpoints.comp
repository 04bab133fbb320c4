// Runs the row recursion along a band and keeps only its state at each tile's left edge, from
// which the strips can redo their rows side by side.
#version 460
#include "prelude.glsl"

#define CHECKPOINT_ACCESS writeonly restrict
#include "rows.glsl"

void emit(uint group, vec4 blurred) {}

void save(BlurState state, uint strip) {
    Checkpoints checkpoint = checkpoint_of(strip, task.index);
    checkpoint.at[resonator_index(0)] = vec2(state.first.last, state.first.before);
    checkpoint.at[resonator_index(1)] = vec2(state.third.last, state.third.before);
    checkpoint.at[resonator_index(2)] = vec2(state.fifth.last, state.fifth.before);
}

void main() {
    begin_task();
    BlurState state = resting_blur();
    load_window(0, task.index);
    [[unroll]] for (int x = -4; x < 0; ++x) {
        row_step(state, window_at(x + 4));
    }
    save(state, 0);
    for (uint strip = 0; strip + 1u < task.strips; ++strip) {
        [[dont_unroll]] for (uint group = 0; group < tile_groups; group += piece_groups) {
            recurse_piece(state, strip * tile_groups + group, task.index);
        }
        save(state, strip + 1u);
    }
}
