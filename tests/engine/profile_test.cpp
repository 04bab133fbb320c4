#include "color/profile.hpp"
#include "engine/routes.hpp"

namespace s2vk::test {
namespace {

using Profiles = EveryRoute;
INSTANTIATE_TEST_SUITE_P(, Profiles, ::testing::Values(on_cpu, on_gpu),
                         ::testing::PrintToStringParamName());

// The fast mode has no rounding noise, but a profile keeps its matrix to only 16 bits.
TEST_P(Profiles, AgreeWithTheTagsThatSayTheSame) {
    settings_.mode = S2VK_MODE_FAST;
    for (const char* name : {"rgba", "yuv420p"}) {
        const Pair pair(named_format(name, 120, 90));
        S2vkInputs tagged = pair.inputs();
        tagged.reference.transfer = tagged.distorted[0].transfer = 4; // a power of 2.2
        tagged.reference.primaries = tagged.distorted[0].primaries = 12;
        S2vkInputs profiled = tagged;
        profiled.reference.transfer = profiled.reference.primaries = 1;
        profiled.reference.profile = s2vk_gamma_profile(2.2, 12);
        Session session(settings_, profiled);
        EXPECT_EQ(session.setup().xyb, S2VK_XYB_CPU);
        EXPECT_NEAR(session.score(pair.submission()),
                    Session(on_cpu.settings(), tagged).score(pair.submission()), 0.1)
            << name;
    }
}

TEST(Profile, OneForSrgbIsReadAsSrgbWithoutAWord) {
    const Pair pair(check_values[3]);
    S2vkInputs inputs = pair.inputs();
    inputs.reference.profile = parametric_profile(srgb_curve, bt709_chromaticities);
    Session session(on_cpu.settings(), inputs);
    EXPECT_NEAR(session.score(pair.submission()), check_values[3].libjxl_score, 1e-5);
    EXPECT_THAT(session.messages, testing::Not(testing::HasSubstr("profile")));
}

TEST(Profile, EqualOnesAreTheSameAndADamagedOneIsRefused) {
    EXPECT_EQ(s2vk_gamma_profile(1.8, 1), s2vk_gamma_profile(1.8, S2VK_UNTAGGED));
    S2vkInputs inputs = Pair(check_values[0]).inputs();
    for (const S2vkProfile* damaged :
         {s2vk_icc_profile("no profile", 10), s2vk_icc_profile(nullptr, 5)}) {
        inputs.reference.profile = damaged;
        EXPECT_THAT(start_up_error(on_cpu.settings(), inputs),
                    testing::ContainsRegex("damaged.*ref_transfer"));
    }
}

TEST(AutoMode, IsFastOnlyForHdr) {
    S2vkInputs inputs = Pair(named_format("yuv420p10", 16, 16)).inputs();
    const Session session(on_cpu.settings(), inputs);
    EXPECT_EQ(session.setup().mode, S2VK_MODE_REFERENCE);
    inputs.reference.transfer = 16;
    session.configure(inputs);
    EXPECT_EQ(session.setup().mode, S2VK_MODE_FAST);
}

} // namespace
} // namespace s2vk::test
