// Reads a picture's samples in any layout and resamples them, 4x4 outputs at a time.

#define COMPONENT(n)                                                                            \
    layout(constant_id = id_components + 6 * n) const uint plane##n = 0;                        \
    layout(constant_id = id_components + 6 * n + 1) const uint grid##n = 0;                     \
    layout(constant_id = id_components + 6 * n + 2) const uint step##n = 8;                     \
    layout(constant_id = id_components + 6 * n + 3) const uint offset##n = 0;                   \
    layout(constant_id = id_components + 6 * n + 4) const uint depth##n = 8;                    \
    layout(constant_id = id_components + 6 * n + 5) const float zero##n = 0;
COMPONENT(0) COMPONENT(1) COMPONENT(2) COMPONENT(3)
#define LAYOUT_OF(n) ComponentLayout(plane##n, grid##n, step##n, offset##n, depth##n, zero##n)

layout(constant_id = id_palette) const bool palette = false;
layout(constant_id = id_float_limit) const float float_limit = 0;
layout(constant_id = id_spans) const uint full_span_x = 0;
layout(constant_id = id_spans + 1) const uint full_span_y = 0;
layout(constant_id = id_spans + 2) const uint chroma_span_x = 0;
layout(constant_id = id_spans + 3) const uint chroma_span_y = 0;

layout(buffer_reference, buffer_reference_align = 16) readonly restrict buffer Words { uint at[]; };
layout(buffer_reference, buffer_reference_align = 16) readonly restrict buffer Tables { vec4 at[]; };
layout(buffer_reference, buffer_reference_align = 16) readonly restrict buffer Record { ConvertRecord it; };

// Indices from these cost a third of what addresses of one's own do.
#define record Record(arguments.description).it
#define tables Tables(arguments.description).at
#define words Words(arguments.pictures).at

/// One component of one picture; positions count words.
struct Source {
    ComponentLayout form;
    uint palette_shift;
    uint start;
    uint palette_start;
    uint pitch;
    GridRecord grid;
};

/// The sample that starts `bit` bits after the word `row`.
float read_sample(Source source, uint row, uint bit) {
    uint stored = words[row + bit / 32u];
    if (float_limit > 0.0) {
        bool is_nan = (stored & 0x7FFFFFFFu) > 0x7F800000u;
        return clamp(from_word(is_nan ? 0u : stored), -float_limit, float_limit);
    }
    uint code = (stored >> (bit % 32u)) & ((1u << source.form.depth) - 1u);
    if (palette) {
        code = (words[source.palette_start + code] >> source.palette_shift) & 0xFFu;
    }
    precise float value =
        from_word(code | integer_base_bits) - (integer_base + source.form.zero_code);
    return value;
}

/// Column by column, as GLSL's matrices are. Samples past the picture are arbitrary but finite.
mat4 read_block(Source source, uvec2 block) {
    mat4 samples;
    [[unroll]] for (uint y = 0; y < 4; ++y) {
        // Four samples span whole words, so the shifts are constants and each word is read once.
        uint row = source.start + min(4u * block.y + y, source.grid.height - 1u) * source.pitch +
                   block.x * (source.form.step_bits / 8u);
        [[unroll]] for (uint x = 0; x < 4; ++x) {
            samples[x][y] =
                read_sample(source, row, source.form.offset_bits + x * source.form.step_bits);
        }
    }
    return samples;
}

vec4 add_weighted(vec4 weights, float value, vec4 sums) {
    return vec4(fused(weights.x, value, sums.x), fused(weights.y, value, sums.y),
                fused(weights.z, value, sums.z), fused(weights.w, value, sums.w));
}

uint source_index(uint table, uint tap, uint size) {
    return uint(clamp(floatBitsToInt(tables[table].x) + int(tap), 0, int(size) - 1));
}

/// Resamples source column `tap` to the block's four rows, and adds it to its four columns.
void add_column(Source source, uvec2 table, uint span_y, uint tap, inout mat4 samples) {
    uint x = source_index(table.x, tap, source.grid.width);
    uint bit = source.form.offset_bits + x * source.form.step_bits;
    vec4 column = vec4(0.0);
    [[unroll]] for (uint i = 0; i < span_y; ++i) {
        uint row = source.start + source_index(table.y, i, source.grid.height) * source.pitch;
        column =
            add_weighted(tables[table.y + 1u + i], read_sample(source, row, bit), column);
    }
    vec4 weights = tables[table.x + 1u + tap];
    [[unroll]] for (uint i = 0; i < 4; ++i) {
        samples[i] = add_weighted(column, weights[i], samples[i]);
    }
}

/// Zero weights pad each output's taps to the block's span, and change no sum.
mat4 resample_block(Source source, uvec2 block, uvec2 span) {
    uvec2 table =
        uvec2(source.grid.horizontal_table, source.grid.vertical_table) + block * (span + 1u);
    mat4 samples = mat4(0.0);
    if (span.x * span.y <= 64u) {
        [[unroll]] for (uint tap = 0; tap < span.x; ++tap) {
            add_column(source, table, span.y, tap, samples);
        }
    } else {
        [[dont_unroll]] for (uint tap = 0; tap < span.x; ++tap) {
            add_column(source, table, span.y, tap, samples);
        }
    }
    return samples;
}

mat4 component_block(ComponentLayout form, uint palette_shift, uvec2 block) {
    const uint block_words = block_bytes / 4u;
    uint picture = gl_WorkGroupID.z * arguments.picture_blocks;
    Source source = Source(form, palette_shift,
                           (picture + record.sources[form.plane].offset) * block_words,
                           (picture + record.sources[1].offset) * block_words,
                           record.sources[form.plane].pitch_words, record.grids[form.grid]);
    uvec2 span =
        form.grid == 0u ? uvec2(full_span_x, full_span_y) : uvec2(chroma_span_x, chroma_span_y);
    return span.x == 0u ? read_block(source, block) : resample_block(source, block, span);
}
