#pragma once

#include <memory>

#include "base/thread_pool.hpp"
#include "engine/backend.hpp"

namespace s2vk {

/// Scores a submission on each thread. Its arguments must outlive it.
std::unique_ptr<Backend> make_cpu_backend(const Workload& workload, ThreadPool& pool);

} // namespace s2vk
