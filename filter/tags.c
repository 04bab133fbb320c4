/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The names of colour tags, as options take them. */

#include "libavutil/avstring.h"
#include "libavutil/pixdesc.h"

#include "frame_format.h"

static const struct {
    const char* option;
    int (*from_name)(const char* name);
} tags[S2_TAG_COUNT] = {
    [S2_MATRIX] = {"matrix", av_color_space_from_name},
    [S2_RANGE] = {"range", av_color_range_from_name},
    [S2_TRANSFER] = {"transfer", av_color_transfer_from_name},
    [S2_PRIMARIES] = {"primaries", av_color_primaries_from_name},
};

/* Names that FFmpeg's own colour options and its scalers also take. */
static const struct {
    const char* name;
    enum S2Tag tag;
    int value;
} aliases[] = {
    {"bt601", S2_MATRIX, AVCOL_SPC_BT470BG},
    {"bt2020", S2_MATRIX, AVCOL_SPC_BT2020_NCL},
    {"bt2020_ncl", S2_MATRIX, AVCOL_SPC_BT2020_NCL},
    {"limited", S2_RANGE, AVCOL_RANGE_MPEG},
    {"mpeg", S2_RANGE, AVCOL_RANGE_MPEG},
    {"full", S2_RANGE, AVCOL_RANGE_JPEG},
    {"jpeg", S2_RANGE, AVCOL_RANGE_JPEG},
    {"srgb", S2_TRANSFER, AVCOL_TRC_IEC61966_2_1},
    {"iec61966_2_1", S2_TRANSFER, AVCOL_TRC_IEC61966_2_1},
    {"gamma22", S2_TRANSFER, AVCOL_TRC_GAMMA22},
    {"gamma28", S2_TRANSFER, AVCOL_TRC_GAMMA28},
    {"bt1886", S2_TRANSFER, AVCOL_TRC_BT709},
    {"pq", S2_TRANSFER, AVCOL_TRC_SMPTE2084},
    {"hlg", S2_TRANSFER, AVCOL_TRC_ARIB_STD_B67},
};

const char* ff_s2_tag_option(enum S2Tag tag) {
    return tags[tag].option;
}

int ff_s2_parse_tag(enum S2Tag tag, const char* name) {
    for (size_t i = 0; i < FF_ARRAY_ELEMS(aliases); i++) {
        if (aliases[i].tag == tag && !av_strcasecmp(aliases[i].name, name)) {
            return aliases[i].value;
        }
    }
    return tags[tag].from_name(name);
}
