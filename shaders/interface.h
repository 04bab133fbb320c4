// What the host and the shaders must agree on, in what C++ and GLSL have in common. The including
// side defines `uint`, `Address` (64 bits) and SHARED_FUNCTION.

// A plane is cut into bands of 32 rows, a band into groups of 4 columns. A group's 32 rows lie
// together, so that threads which each walk along a row read neighbouring memory. Zeros surround
// the picture as far as the blur reaches, which spares the shaders all checks.
const uint tile_side = 32u;
const uint group_columns = 4u;
const uint tile_groups = tile_side / group_columns;
const uint groups_before = 2u;
const uint groups_after = 1u;
const uint blur_lag = 4u; // feeding row r to the column blur gives row r - 4

// Rows lie in the order 0, 4, 8, ... 1, 5, 9, ..., since a converting thread has four in a row.
SHARED_FUNCTION uint slot_of_row(uint row) {
    return row % 4u * 8u + row % tile_side / 4u;
}

SHARED_FUNCTION uint row_of_slot(uint slot) {
    return slot % 8u * 4u + slot / 8u;
}

/// Where the four values from column `4 * group` of `row` lie, counted in fours.
SHARED_FUNCTION uint four_index(uint groups_per_band, uint group, uint row) {
    return (row / tile_side * groups_per_band + groups_before + group) * tile_side +
           slot_of_row(row);
}

/// Offsets and sizes in records count blocks of this many bytes, to reach past 4 GB.
const uint block_bytes = 16u;

/// Adding this to a float leaves its nearest integer in the low 16 bits, as two's complement.
const float narrowing_bias = 12582912.0f;

struct PlaneRecord {
    uint offset; // in an image
    uint groups_per_band;
    uint width;
    uint height;
};

// ---- convert.comp ----

struct SourcePlaneRecord {
    uint offset; // in a picture
    uint pitch_words;
};

/// A table has, for each four outputs, a block that starts with their first source index, and
/// then for each source sample of the span a block of its four weights.
struct GridRecord {
    uint width;
    uint height;
    uint horizontal_table;
    uint vertical_table;
};

/// The resampling tables follow it.
struct ConvertRecord {
    SourcePlaneRecord sources[4];
    GridRecord grids[2];
    PlaneRecord planes[18]; // by scale, then channel; sizes are given for absent planes too
};

/// One input on one background, for each submission of a batch. The shader reaches 4 GB from each
/// address.
struct ConvertArguments {
    Address description; // a ConvertRecord
    Address pictures;
    Address images;
    uint picture_blocks; // from one submission's to the next's
    uint image_blocks;   // likewise
    float background;
    float narrow_scale;
    uint first_band;
};

// ---- checkpoints.comp and strips.comp ----

const uint kind_recursion = 0u; // five blurs by libjxl's recursion
const uint kind_fast = 1u;      // four blurs by the FIR
const uint kind_edges = 2u;     // two blurs by the FIR
const uint kind_count = 3u;

SHARED_FUNCTION uint blurs_of_kind(uint kind) {
    return kind == kind_recursion ? 5u : kind == kind_fast ? 4u : 2u;
}

const uint state_floats = 6u;
const uint checkpoint_floats = state_floats * 5u * tile_side; // of one tile
const uint sum_count = 6u; // of each map, then of its fourth power

/// One workgroup's share of a pair: a band for the checkpoints, a strip for the maps.
struct Task {
    PlaneRecord plane;
    uint index;
    uint bands;
    uint strips;
    uint checkpoints; // offset in a pair's
    uint wants_structure;
    uint wants_edges;
    uint sums;      // index in a pair's
    uint error_map; // offset in a view's: rows of `strips` tiles, the structure's, then the edges'
};

/// A view is one submission on one background. Its images are the reference's, then the others'.
struct BlurArguments {
    Address tasks;
    Address images;
    Address checkpoints;
    Address sums;
    Address error_maps;
    uint image_blocks;
    uint distorted_count;
    uint checkpoint_blocks; // of a pair
    uint strip_count;       // of a pair
    uint error_map_blocks;  // of a view
    float narrow_step;
};

// ---- Specialisation constants ----

const uint id_narrow = 0u;
const uint id_kind = 1u;
const uint id_threads = 2u;
const uint id_error_maps = 3u;

const uint id_fast = 1u;
const uint id_planes = 2u;        // a bit for each of ConvertRecord::planes
const uint id_narrow_planes = 3u; // likewise
const uint id_palette = 4u;
const uint id_float_limit = 5u;
const uint id_spans = 6u;        // each grid's horizontal and vertical; 0 where it is not resampled
const uint id_color_flags = 10u; // ColorFlags, word by word
const uint id_color_factors = 20u; // ColorFactors, likewise
const uint id_components = 40u;    // four ComponentLayouts, likewise

struct ComponentLayout {
    uint plane;
    uint grid;
    uint step_bits;
    uint offset_bits;
    uint depth;
    float zero_code;
};
