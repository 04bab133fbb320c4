#include <algorithm>
#include <deque>

#include "engine/session.hpp"
#include "support/pictures.hpp"
#include "vulkan/device_frame.hpp"
#include "vulkan/validated.hpp"

namespace s2vk::test {
namespace {

class BorrowedDevice : public Validated {
protected:
    BorrowedDevice() {
        access_.opaque = this;
        access_.lock_queue = [](void* self, uint32_t, uint32_t) {
            ++static_cast<BorrowedDevice*>(self)->locks_;
        };
        access_.unlock_queue = [](void* self, uint32_t, uint32_t) {
            ++static_cast<BorrowedDevice*>(self)->unlocks_;
        };
        settings_.borrowed_device = &access_;
    }

    ~BorrowedDevice() override { EXPECT_EQ(locks_, unlocks_); }

    static S2vkInputs on_device(const S2vkFormat& format) {
        S2vkInputs inputs = pair_of(format, format);
        inputs.on_device = 1;
        return inputs;
    }

    static std::vector<float> thumbnail_of(const Session& session, const S2vkFormat& format,
                                           const S2vkPicture& picture) {
        S2vkThumbnail thumbnail{};
        EXPECT_EQ(s2vk_thumbnail(session.context(), &format, &picture, 1, &thumbnail), S2VK_OK);
        std::vector<float> samples;
        for (const auto& row : thumbnail.luma) {
            samples.insert(samples.end(), std::begin(row), std::end(row));
        }
        return samples;
    }

    static S2vkStatus ask_for_thumbnail(const Session& session, const S2vkFormat& format,
                                        const S2vkPicture& picture) {
        S2vkThumbnail unused;
        return s2vk_thumbnail(session.context(), &format, &picture, 0, &unused);
    }

    vulkan::Device device_{vulkan::DeviceChoice{}};
    S2vkVulkanDevice access_ = device_.lend();
    S2vkSettings settings_{};
    int locks_ = 0;
    int unlocks_ = 0;
};

TEST_F(BorrowedDevice, FramesScoreAsTheirHostPicturesDo) {
    for (const auto& [name, multi_plane] : {std::pair{"nv12", vk::Format::eG8B8R82Plane420Unorm},
                                            {"nv12", vk::Format::eUndefined},
                                            {"yuv420p", vk::Format::eG8B8R83Plane420Unorm},
                                            {"p010", vk::Format::eUndefined}}) {
        SCOPED_TRACE(name);
        const S2vkFormat format = named_format(name, 150, 118);
        const TestPicture reference = scene_picture(format, 1);
        const TestPicture distorted = scene_picture(format, 1, 0.03);
        DeviceFrame reference_frame(device_, format, reference.picture(), multi_plane);
        DeviceFrame distorted_frame(device_, format, distorted.picture(), multi_plane);

        Session session(settings_, on_device(format));
        const double expected =
            session.score(submission_of(reference.picture(), distorted.picture()));
        EXPECT_LT(expected, 95);
        EXPECT_EQ(
            session.score(submission_of(reference_frame.picture(), distorted_frame.picture())),
            expected);
        EXPECT_EQ(session.score(submission_of(reference.picture(), distorted_frame.picture())),
                  expected);
        EXPECT_EQ(
            session.score(submission_of(reference_frame.picture(), reference_frame.picture())),
            100);
        EXPECT_EQ(reference_frame.frame().images[0].value, 4);
    }
    EXPECT_GT(locks_, 0);
}

TEST_F(BorrowedDevice, ACroppedFrameGivesItsPixelsAndItsThumbnail) {
    const S2vkFormat coded = named_format("nv12", 192, 160);
    const S2vkFormat shown = named_format("nv12", 149, 117);
    const TestPicture whole = scene_picture(coded, 1);
    DeviceFrame frame(device_, coded, whole.picture(), vk::Format::eG8B8R82Plane420Unorm);
    frame.frame().crop_left = 6;
    frame.frame().crop_top = 10;
    S2vkPicture cropped = whole.picture();
    cropped.planes[0] =
        static_cast<const uint8_t*>(cropped.planes[0]) + 10 * cropped.strides[0] + 6;
    cropped.planes[1] = static_cast<const uint8_t*>(cropped.planes[1]) + 5 * cropped.strides[1] + 6;

    Session session(settings_, on_device(shown));
    EXPECT_EQ(session.score(submission_of(cropped, frame.picture())), 100);
    EXPECT_EQ(thumbnail_of(session, shown, frame.picture()), thumbnail_of(session, shown, cropped));
}

TEST_F(BorrowedDevice, ALargeFrameGivesItsThumbnailFromAFewRows) {
    const Session session(settings_, on_device(named_format("nv12", 64, 64)));
    const std::array formats = {named_format("nv12", 1300, 802), named_format("gbrp10", 900, 601),
                                named_format("rgba", 4000, 100)};
    for (const S2vkFormat& format : formats) {
        const TestPicture picture = extreme_picture(format, 1);
        DeviceFrame frame(device_, format, picture.picture());
        EXPECT_EQ(thumbnail_of(session, format, frame.picture()),
                  thumbnail_of(session, format, picture.picture()));
    }
}

TEST_F(BorrowedDevice, AFrameWithAnIdIsNotWaitedForAndIsCopiedOnce) {
    const S2vkFormat format = named_format("nv12", 150, 118);
    const TestPicture picture = scene_picture(format, 1);
    DeviceFrame frame(device_, format, picture.picture());
    Session session(settings_, on_device(format));
    frame.frame().id = 7;
    // As when a decoder is still at work.
    S2vkVulkanImage& luma = frame.frame().images[0];
    luma.value = 2;
    EXPECT_EQ(ask_for_thumbnail(session, format, frame.picture()), S2VK_AGAIN);
    EXPECT_EQ(ask_for_thumbnail(session, format, frame.picture()), S2VK_AGAIN);
    device_.handle().signalSemaphore({.semaphore = luma.semaphore, .value = 2});

    EXPECT_EQ(thumbnail_of(session, format, frame.picture()),
              thumbnail_of(session, format, picture.picture()));
    EXPECT_EQ(session.score(submission_of(picture.picture(), frame.picture())), 100);
    EXPECT_EQ(luma.value, 3);
    EXPECT_EQ(session.score(submission_of(picture.picture(), frame.picture())), 100);
}

TEST_F(BorrowedDevice, FramesWithoutIdsAreNeverTakenForEachOther) {
    const S2vkFormat format = named_format("nv12", 150, 118);
    const TestPicture second = scene_picture(format, 2);
    DeviceFrame first_frame(device_, format, scene_picture(format, 1).picture());
    DeviceFrame second_frame(device_, format, second.picture());
    Session session(settings_, on_device(format));
    EXPECT_EQ(ask_for_thumbnail(session, format, first_frame.picture()), S2VK_OK);
    EXPECT_EQ(session.score(submission_of(second.picture(), second_frame.picture())), 100);
}

TEST_F(BorrowedDevice, MoreFramesAheadThanItRemembersKeepTheirOwnPixels) {
    const S2vkFormat format = named_format("nv12", 32, 32);
    std::deque<TestPicture> pictures;
    std::deque<DeviceFrame> frames;
    Session session(settings_, on_device(format));
    for (uint32_t id = 1; id <= 2 * S2VK_THUMBNAILS_AHEAD + 6; ++id) {
        pictures.push_back(extreme_picture(format, id));
        frames.emplace_back(device_, format, pictures.back().picture()).frame().id = id;
        EXPECT_GE(ask_for_thumbnail(session, format, frames.back().picture()), S2VK_OK);
    }
    for (size_t i = frames.size(); i-- > 0;) {
        EXPECT_EQ(thumbnail_of(session, format, frames[i].picture()),
                  thumbnail_of(session, format, pictures[i].picture()));
        EXPECT_EQ(session.score(submission_of(pictures[i].picture(), frames[i].picture())), 100);
    }
}

TEST_F(BorrowedDevice, FramesAreRefusedWhereTheCpuMakesTheXyb) {
    const S2vkFormat format = named_format("nv12", 150, 118);
    DeviceFrame frame(device_, format, scene_picture(format, 1).picture());
    settings_.xyb = S2VK_XYB_CPU;
    Session session(settings_, on_device(format));
    const S2vkSubmission submission = submission_of(frame.picture(), frame.picture());
    EXPECT_EQ(s2vk_submit(session.context(), &submission), S2VK_ERROR_INVALID);
}

TEST_F(BorrowedDevice, SubmissionRefusedAtItsSecondFrameLeavesNothingQueued) {
    const S2vkFormat format = named_format("nv12", 150, 118);
    DeviceFrame other(device_, format, scene_picture(format, 2).picture());
    DeviceFrame frame(device_, format, scene_picture(format, 1).picture());
    S2vkVulkanFrame broken = *frame.picture().vulkan;
    broken.image_count = 3;
    Session session(settings_, on_device(format));
    const S2vkSubmission refused =
        submission_of(other.picture(), {.planes = {}, .strides = {}, .vulkan = &broken});
    EXPECT_EQ(s2vk_submit(session.context(), &refused), S2VK_ERROR_INVALID);
    EXPECT_EQ(session.score(submission_of(frame.picture(), frame.picture())), 100);
}

TEST_F(BorrowedDevice, OneThatLacksAFeatureLeavesAutoOnTheCpu) {
    const VkPhysicalDeviceFeatures2 none = vk::PhysicalDeviceFeatures2{};
    access_.features = &none;
    const Session session(settings_, on_device(named_format("nv12", 64, 64)));
    EXPECT_EQ(session.setup().backend, S2VK_BACKEND_CPU);
    EXPECT_NE(session.messages.find("bufferDeviceAddress"), std::string::npos);
}

} // namespace
} // namespace s2vk::test
