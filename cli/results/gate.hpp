#pragma once

#include <stdexcept>

#include "report/json.hpp"

namespace s2vk {

/// The encodes were scored, and one is not good enough.
class GateFailure : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

/// Throws a GateFailure, with a line for each cause, unless every encode in the summary has all its
/// frames and reaches `least` by the statistic `pool`.
void check_gate(const Json& summary, const std::string& pool, double least);

} // namespace s2vk
