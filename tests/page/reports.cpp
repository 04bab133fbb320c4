#include "page/reports.hpp"

#include <sstream>

#include <webp/decode.h>

extern "C" {
#include <libavutil/base64.h>
}

namespace s2vk::test {

Rgba Rgba::of_webp(std::string_view file) {
    Rgba picture;
    uint8_t* pixels = WebPDecodeRGBA(reinterpret_cast<const uint8_t*>(file.data()), file.size(),
                                     &picture.width, &picture.height);
    if (pixels == nullptr) {
        throw std::runtime_error("not a WebP file");
    }
    picture.bytes.assign(pixels, pixels + 4 * picture.width * picture.height);
    WebPFree(pixels);
    return picture;
}

Rgba Rgba::of_text(const std::string& text) {
    std::string file(text.size(), '\0');
    file.resize(av_base64_decode(reinterpret_cast<uint8_t*>(file.data()),
                                 text.c_str() + (text.find(',') + 1),
                                 static_cast<int>(file.size())));
    return of_webp(file);
}

int Rgba::at(int x, int y, int channel) const {
    return bytes.at(4 * (y * width + x) + channel);
}

int Rgba::barcode() const {
    constexpr int bits = 8;
    int number = 0;
    for (int bit = 0; bit < bits; ++bit) {
        number |= at((2 * bit + 1) * width / (2 * bits), height / 9) > 127 ? 1 << bit : 0;
    }
    return number;
}

Json data_of(const std::string& html) {
    const size_t start = html.find(R"({"version")");
    return Json::parse(html.substr(start, html.find("</script>", start) - start));
}

Study made_up_study(int encodes, int64_t frames, const std::function<double(int, int64_t)>& score) {
    const Record run = made_up_record("0", {}, frames, [](int64_t) { return 0; });
    Study study = Study::of({&run, 1});
    study.encodes.resize(encodes, study.encodes.front());
    for (int index = 0; index < encodes; ++index) {
        study.encodes[index].source.label = std::to_string(index);
        for (Sample& sample : study.encodes[index].samples) {
            sample.score = score(index, sample.frame);
        }
    }
    return study;
}

void WithBarcodes::make(const std::string& script) {
    const std::string start = R"sh(set -e
        ff() { "$0/ffmpeg" -nostdin -v error -y "$@"; }
        lossy='-c:v libx264 -preset veryfast -pix_fmt yuv420p -crf 24 -g 10'
        lossless='-c:v libx264 -preset ultrafast -qp 0 -g 10'
        [ -e coded.mkv ] || ff -filter_complex "testsrc2=s=128x72:d=4,scroll=h=0.02[scene];
            color=s=8x2,format=gray,geq='255*mod(floor(N/pow(2,X)),2)',scale=128:16:flags=neighbor[code];
            [scene][code]overlay=shortest=1,format=yuv420p" -c:v ffv1 coded.mkv
    )sh";
    run_checked({"sh", "-c", start + script, program_folder()},
                {.environment = {{"SVT_LOG", "1"}}, .directory = folder.path()});
}

std::string WithBarcodes::report_of(const std::string& arguments) {
    std::istringstream words(arguments + " --log log.json --report report.html");
    const Outcome outcome =
        score_on_cpu({std::istream_iterator<std::string>(words), {}}, {.directory = folder.path()});
    EXPECT_TRUE(outcome.ok()) << outcome;
    return read_file(folder / "report.html");
}

Study WithBarcodes::logged_study() const {
    const Record run = read_record(folder / "log.json");
    return Study::of({&run, 1});
}

} // namespace s2vk::test
