#pragma once

namespace s2vk {

/// The processors that this process may use, which a container or a scheduler can limit.
int processor_count();

} // namespace s2vk
