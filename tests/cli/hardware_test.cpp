#include <cstdlib>
#include <random>

#include <gmock/gmock.h>

#include "decode/planar.hpp"
#include "scoring/gpus.hpp"

// What can be checked of hardware decoding without the hardware.
namespace s2vk::test {
namespace {

using vulkan::Vendor;

std::vector<int> allotted_under(const std::map<std::string, std::string>& environment) {
    std::vector<vulkan::DeviceSummary> devices;
    for (const Vendor vendor :
         {Vendor::nvidia, Vendor::amd, Vendor::nvidia, Vendor::amd, Vendor{}}) {
        const auto index = static_cast<uint8_t>(devices.size());
        devices.push_back({.index = index,
                           .name = "",
                           .driver = "",
                           .is_real_gpu = vendor != Vendor{},
                           .vendor = vendor,
                           .uuid = {index}});
    }
    for (const std::string name :
         {"SLURM_JOB_ID", "CUDA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES"}) {
        environment.contains(name) ? setenv(name.c_str(), environment.at(name).c_str(), 1)
                                   : unsetenv(name.c_str());
    }
    std::vector<int> indices;
    for (const vulkan::DeviceSummary& device :
         allotted(devices, [] { return std::vector<vulkan::Uuid>{{2}}; })) {
        indices.push_back(device.index);
    }
    return indices;
}

TEST(Gpus, UnderSlurmAreOnlyThoseOfTheJob) {
    using testing::ElementsAre;
    EXPECT_THAT(allotted_under({{"SLURM_JOB_ID", "7"}}), ElementsAre(4));
    EXPECT_THAT(allotted_under({{"SLURM_JOB_ID", "7"}, {"CUDA_VISIBLE_DEVICES", "0"}}),
                ElementsAre(2, 4));
    EXPECT_THAT(allotted_under({{"SLURM_JOB_ID", "7"}, {"ROCR_VISIBLE_DEVICES", "1,5"}}),
                ElementsAre(3, 4));
    EXPECT_THAT(allotted_under({}), ElementsAre(0, 1, 2, 3, 4));
}

std::vector<uint16_t> samples_of(const AVFrame& frame, int component) {
    const AVPixFmtDescriptor* layout =
        av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
    const int width = AV_CEIL_RSHIFT(frame.width, component > 0 ? layout->log2_chroma_w : 0);
    const int height = AV_CEIL_RSHIFT(frame.height, component > 0 ? layout->log2_chroma_h : 0);
    std::array<const uint8_t*, 4> planes{frame.data[0], frame.data[1], frame.data[2],
                                         frame.data[3]};
    std::vector<uint16_t> samples(static_cast<size_t>(width) * height);
    for (int y = 0; y < height; ++y) {
        av_read_image_line(&samples[static_cast<size_t>(y) * width], planes.data(), frame.linesize,
                           layout, 0, y, component, width, 0);
    }
    return samples;
}

TEST(PlanarCopy, GivesTheSamplesThatFfmpegReads) {
    for (const auto& [hardware, planar] : {std::pair{AV_PIX_FMT_NV12, AV_PIX_FMT_YUV420P},
                                           {AV_PIX_FMT_P010, AV_PIX_FMT_YUV420P10},
                                           {AV_PIX_FMT_P012, AV_PIX_FMT_YUV420P12},
                                           {AV_PIX_FMT_YUYV422, AV_PIX_FMT_YUV422P},
                                           {AV_PIX_FMT_Y210, AV_PIX_FMT_YUV422P10},
                                           {AV_PIX_FMT_YUV444P, AV_PIX_FMT_YUV444P}}) {
        const AvFrame frame = new_frame();
        frame->format = hardware;
        frame->width = 77;
        frame->height = 19;
        av_check(av_frame_get_buffer(frame.get(), 0));
        std::generate_n(frame->buf[0]->data, frame->buf[0]->size,
                        [random = std::minstd_rand(hardware)]() mutable { return random() >> 8; });
        const AvFrame copy = planar_copy(*frame, *frame, planar);
        for (int component = 0; component < 3; ++component) {
            EXPECT_EQ(samples_of(*copy, component), samples_of(*frame, component))
                << av_get_pix_fmt_name(hardware);
        }
    }
}

} // namespace
} // namespace s2vk::test
