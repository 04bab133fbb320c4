// The blur: libjxl's recursion of three resonators, and the 9-tap FIR that it equals but for
// rounding. See parameters.h.
//
// The recursion starts at position -4 with zero state. Its input at i is in[i - 6] + in[i + 4],
// with zeros outside the picture. Rows take row_block at i = 8, 12, ... while i < width - 7, and
// row_step everywhere else; then columns take column_step.

/// A resonator's last two outputs.
struct Resonator {
    real last;
    real before;
};

struct BlurState {
    Resonator first;
    Resonator third;
    Resonator fifth;
};

/// Four neighbours in a row, from the left.
struct Four {
    real v0;
    real v1;
    real v2;
    real v3;
};

/// How a resonator's output j steps on depends on an input, on `last` and on `before`.
struct Response {
    float drive[4];
    float last[4];
    float before[4];
};

const Response first_response = {{0.0552952364f, 0.10517779f, 0.144764811f, 0.17018123f},
                                 {1.90211308f, 2.61803389f, 3.07768345f, 3.23606801f},
                                 {-1.0f, -1.90211308f, -2.61803389f, -3.07768345f}};
const Response third_response = {{-0.0588366874f, -0.0691666752f, -0.0224736147f, 0.042747356f},
                                 {1.17557049f, 0.381966025f, -0.726542532f, -1.23606801f},
                                 {-1.0f, -1.17557049f, -0.381966025f, 0.726542532f}};
const Response fifth_response = {{0.0129558193f, 1.58663023e-18f, -0.0129558193f, -3.17326046e-18f},
                                 {1.22464685e-16f, -1.0f, -2.44929371e-16f, 1.0f},
                                 {-1.0f, -1.22464685e-16f, 1.0f, 2.44929371e-16f}};

FUNCTION BlurState resting_blur() {
    Resonator rest = {real(0.0f), real(0.0f)};
    BlurState state = {rest, rest, rest};
    return state;
}

FUNCTION real blur_output(real first, real third, real fifth) {
    EXACT real sum = first + (third + fifth);
    return sum;
}

FUNCTION real advance(INOUT(Resonator) resonator, real next) {
    resonator.before = resonator.last;
    resonator.last = next;
    return next;
}

FUNCTION real resonate_column(Response response, INOUT(Resonator) resonator, real drive) {
    real ringing = fused(response.last[0], resonator.last, negate(resonator.before));
    return advance(resonator, fused(response.drive[0], drive, ringing));
}

FUNCTION real column_step(INOUT(BlurState) state, real drive) {
    return blur_output(resonate_column(first_response, state.first, drive),
                       resonate_column(third_response, state.third, drive),
                       resonate_column(fifth_response, state.fifth, drive));
}

FUNCTION real resonate_row(Response response, INOUT(Resonator) resonator, real drive) {
    EXACT real driven = drive * response.drive[0] - resonator.before;
    return advance(resonator, fused(response.last[0], resonator.last, driven));
}

FUNCTION real row_step(INOUT(BlurState) state, real drive) {
    return blur_output(resonate_row(first_response, state.first, drive),
                       resonate_row(third_response, state.third, drive),
                       resonate_row(fifth_response, state.fifth, drive));
}

/// fused() for a constant factor; 1 and -1 need no multiplier.
FUNCTION real add_scaled(float factor, real value, real base) {
    if (factor == 1.0f || factor == -1.0f) {
        EXACT real sum = factor > 0.0f ? base + value : base - value;
        return sum;
    }
    return fused(factor, value, base);
}

FUNCTION real add_ringing(float last, float before, Resonator resonator, real driven) {
    return add_scaled(last, resonator.last, add_scaled(before, resonator.before, driven));
}

FUNCTION Four resonate_block(Response response, INOUT(Resonator) resonator, Four drive) {
    EXACT real a0 = drive.v0 * response.drive[0];
    EXACT real a1 = drive.v0 * response.drive[1];
    EXACT real a2 = drive.v0 * response.drive[2];
    EXACT real a3 = drive.v0 * response.drive[3];
    a1 = fused(response.drive[0], drive.v1, a1);
    a2 = fused(response.drive[1], drive.v1, a2);
    a3 = fused(response.drive[2], drive.v1, a3);
    a2 = fused(response.drive[0], drive.v2, a2);
    a3 = fused(response.drive[1], drive.v2, a3);
    a3 = fused(response.drive[0], drive.v3, a3);
    Four block = {add_ringing(response.last[0], response.before[0], resonator, a0),
                  add_ringing(response.last[1], response.before[1], resonator, a1),
                  add_ringing(response.last[2], response.before[2], resonator, a2),
                  add_ringing(response.last[3], response.before[3], resonator, a3)};
    resonator.before = block.v2;
    resonator.last = block.v3;
    return block;
}

FUNCTION Four row_block(INOUT(BlurState) state, Four drive) {
    Four fifth = resonate_block(fifth_response, state.fifth, drive);
    Four third = resonate_block(third_response, state.third, drive);
    Four first = resonate_block(first_response, state.first, drive);
    Four block = {
        blur_output(first.v0, third.v0, fifth.v0), blur_output(first.v1, third.v1, fifth.v1),
        blur_output(first.v2, third.v2, fifth.v2), blur_output(first.v3, third.v3, fifth.v3)};
    return block;
}

/// The FIR's taps from the centre outwards.
const float fir_taps[5] = {0.264621105f, 0.212928592f, 0.109335373f, 0.0360111147f, 0.00941436781f};

/// The blur at `v4`, along either axis.
FUNCTION real fir(real v0, real v1, real v2, real v3, real v4, real v5, real v6, real v7, real v8) {
    EXACT real at1 = v3 + v5;
    EXACT real at2 = v2 + v6;
    EXACT real at3 = v1 + v7;
    EXACT real outer = (v0 + v8) * fir_taps[4];
    real sides = fused(fir_taps[1], at1, fused(fir_taps[2], at2, fused(fir_taps[3], at3, outer)));
    return fused(fir_taps[0], v4, sides);
}
