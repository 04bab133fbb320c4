#include <set>

#include <gmock/gmock.h>

#include "pairing/made_up_video.hpp"

namespace s2vk::test {
namespace {

using Pairs = std::vector<std::pair<int64_t, int64_t>>;

constexpr int seeds = 60;

int between(std::mt19937& random, int low, int high) {
    return low + static_cast<int>(random() % (high - low + 1));
}

S2vkRational any_rate(std::mt19937& random) {
    constexpr std::array<S2vkRational, 6> rates{
        {{24000, 1001}, {24, 1}, {25, 1}, {30000, 1001}, {50, 1}, {60000, 1001}}};
    return rates[random() % rates.size()];
}

Container any_container(std::mt19937& random, S2vkRational rate) {
    const std::array ticks{1000, 90000, rate.num};
    const int chosen = ticks[random() % ticks.size()];
    return {rate, chosen, random() % 2 == 0 ? 0 : int64_t{chosen} * between(random, 1, 30) / 10};
}

/// Two videos, and the pairs that a viewer saw.
struct Story {
    MadeUpVideo reference;
    MadeUpVideo distorted;
    Pairs truth;
    int64_t missing = 0;
    int64_t repeated = 0;
    size_t shifts = 0;
};

Story start_story(std::mt19937& random, S2vkRational rate) {
    Story story;
    const Container container = any_container(random, rate);
    for (int frame = 0; frame < pan_length; ++frame) {
        story.reference.frames.push_back({frame, container.timing(frame)});
    }
    story.distorted.is_noisy = random() % 4 != 0;
    return story;
}

/// An encode at the reference's rate, with a fault every so often.
class FaultyEncode {
public:
    explicit FaultyEncode(std::mt19937& random)
        : random_(random), rate_(any_rate(random)), story_(start_story(random, rate_)),
          container_(any_container(random, rate_)) {}

    Story tell() {
        if (random_() % 4 == 0) {
            cut();
        }
        while (due_ < pan_length - 130) {
            play(between(random_, 40, 60));
            constexpr std::array faults{&FaultyEncode::cut,     &FaultyEncode::drop,
                                        &FaultyEncode::insert,  &FaultyEncode::freeze,
                                        &FaultyEncode::stutter, &FaultyEncode::swap};
            (this->*faults[random_() % faults.size()])();
        }
        play(pan_length - due_);
        return story_;
    }

private:
    void show(int frame) {
        story_.truth.emplace_back(story_.distorted.frames.size(), due_++);
        story_.distorted.frames.push_back({frame, container_.timing(tick_++)});
    }

    void play(int frames) {
        for (; frames > 0; --frames) {
            show(due_);
        }
    }

    int skip(int most) {
        const int frames = between(random_, 1, most);
        due_ += frames;
        story_.missing += frames;
        return frames;
    }

    void cut() {
        skip(3);
        ++story_.shifts;
    }

    void drop() { tick_ += skip(12); }

    void insert() {
        show(due_ - 1);
        --due_;
        ++story_.repeated;
        ++story_.shifts;
    }

    void hold(int frames) {
        for (const int frozen = due_ - 1; frames > 0; --frames, ++story_.repeated) {
            show(frozen);
        }
    }

    void freeze() { hold(between(random_, 1, 30)); }

    void stutter() {
        const int held = between(random_, 1, 4);
        for (int times = between(random_, 2, 6); times > 0; --times) {
            hold(held);
            play(1);
        }
    }

    void swap() {
        const int first = due_;
        for (int frame = first + between(random_, 1, 4); frame >= first; --frame) {
            show(frame);
        }
    }

    std::mt19937& random_;
    S2vkRational rate_;
    Story story_;
    Container container_;
    int due_ = 0;
    int64_t tick_ = 0;
};

/// An encode at another rate, whose converter rounds down, to the nearest or up.
Story converted_encode(std::mt19937& random) {
    const S2vkRational rate = any_rate(random);
    Story story = start_story(random, rate);
    const S2vkRational other = random() % 2 == 0
                                   ? any_rate(random)
                                   : S2vkRational{rate.num, rate.den * between(random, 2, 3)};
    const Container container = any_container(random, other);
    const double step = static_cast<double>(rate.num) * other.den / rate.den / other.num;
    const double rounding = std::array{0.2, 0.5, 0.8}[random() % 3];
    for (int frame = 0; frame * step < pan_length - 1; ++frame) {
        const int shown = static_cast<int>(frame * step + rounding);
        story.distorted.frames.push_back({shown, container.timing(frame)});
        story.truth.emplace_back(frame, shown);
    }
    return story;
}

TEST(Pairing, KeepsEveryFaultAndFollowsEveryShift) {
    for (int seed = 0; seed < seeds; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        const Story story = FaultyEncode(random).tell();
        const Paired paired = pair_up(story.distorted, story.reference, {}, {.eagerness = &random});
        Pairs wrong;
        std::ranges::set_symmetric_difference(paired.pairs, story.truth, std::back_inserter(wrong));
        EXPECT_EQ(wrong, Pairs());
        EXPECT_EQ(paired.tally.missing, story.missing);
        EXPECT_EQ(paired.tally.repeated, story.repeated);
        EXPECT_EQ(paired.tally.shifts.size(), story.shifts);
    }
}

TEST(Pairing, FindsTheFramesThatARateConverterTook) {
    for (int seed = 0; seed < seeds; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        const Story story = converted_encode(random);
        const Paired paired = pair_up(story.distorted, story.reference);
        Pairs wrong;
        std::ranges::set_symmetric_difference(paired.pairs, story.truth, std::back_inserter(wrong));
        EXPECT_EQ(wrong, Pairs());
        EXPECT_EQ(paired.tally.missing + paired.tally.repeated, 0);
    }
}

/// As a shard does: it looks at the frames from some way before its window, or else at all of them.
Paired pair_segment(const Story& story, S2vkSegment window) {
    const pairing::Settings settings{.window = window, .reads_on = true};
    try {
        return pair_up(story.distorted, story.reference, settings,
                       {.first_seen = window.first - 4 * pairing::shift_window});
    } catch (const std::runtime_error&) {
        return pair_up(story.distorted, story.reference, settings);
    }
}

TEST(Pairing, GivesOnePassesRowsForAnyCutIntoSegments) {
    for (int seed = 0; seed < seeds; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        const Story story = seed % 3 == 0 ? converted_encode(random) : FaultyEncode(random).tell();
        std::set<int64_t> cuts{0};
        while (cuts.size() < 4) {
            cuts.insert(between(random, 1, pan_length - 1));
        }
        Paired joined;
        for (auto cut = cuts.begin(); cut != cuts.end();) {
            const int64_t first = *cut++;
            const Paired part = pair_segment(story, {first, cut == cuts.end() ? 0 : *cut});
            const auto& before = joined.tally.last_seam;
            const auto& after = part.tally.first_seam;
            EXPECT_TRUE(first == 0 || (before && after && before->agrees(*after)));
            joined.pairs.insert(joined.pairs.end(), part.pairs.begin(), part.pairs.end());
            joined.tally.append(part.tally);
        }
        const Paired whole = pair_up(story.distorted, story.reference);
        const auto counts = [](const pairing::Tally& tally) {
            return std::tie(tally.unpaired_distorted, tally.unpaired_reference, tally.moved,
                            tally.missing, tally.repeated, tally.shifts);
        };
        EXPECT_TRUE(joined.pairs == whole.pairs);
        EXPECT_EQ(counts(joined.tally), counts(whole.tally));
    }
}

} // namespace
} // namespace s2vk::test
