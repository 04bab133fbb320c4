// How XYB lies in memory. Arithmetic is always float32. Planes of little weight may be stored as
// 16-bit fixed point: as such where the device has 16-bit storage, else packed in words.

#ifdef STORAGE_16BIT
#define NarrowFour u16vec4
#define pack_four(codes) u16vec4(codes)
#define unpack_four(stored) uvec4(stored)
#else
#define NarrowFour uvec2
uvec2 pack_four(uvec4 codes) {
    return (codes.xz & 0xFFFFu) | (codes.yw << 16);
}
uvec4 unpack_four(uvec2 stored) {
    return uvec4(stored.x & 0xFFFFu, stored.x >> 16, stored.y & 0xFFFFu, stored.y >> 16);
}
#endif

layout(buffer_reference, buffer_reference_align = 16) PLANE_ACCESS buffer WideFours { vec4 at[]; };
layout(buffer_reference, buffer_reference_align = 8) PLANE_ACCESS buffer NarrowFours { NarrowFour at[]; };

/// `scale` and `step` are powers of two, each the other's reciprocal.
uvec4 to_codes(vec4 values, float scale) {
    precise vec4 biased = values * scale + narrowing_bias;
    return floatBitsToUint(biased);
}

vec4 from_codes(uvec4 codes, float step) {
    // Exact, fused or not.
    precise float base = -(integer_base + 32768.0) * step;
    precise vec4 values =
        fma(uintBitsToFloat(codes ^ (integer_base_bits | 0x8000u)), vec4(step), vec4(base));
    return values;
}
