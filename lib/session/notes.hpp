#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/input_name.hpp"
#include "pairing/tally.hpp"
#include "ssimulacra2_vk_session.h"

namespace s2vk {

/// What a reader should know of how an input's frames were paired.
std::vector<S2vkNote> notes_of(int input, const pairing::Tally& tally);

/// The same of the subsampling, which concerns every input.
std::vector<S2vkNote> notes_of_subsampling(int step);

/// How a front end spells its options.
enum class Syntax { filter, command };

/// `name` is that of the note's input.
std::string word(const S2vkNote& note, const std::string& name, Syntax syntax);

} // namespace s2vk
