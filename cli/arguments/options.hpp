#pragma once

#include <CLI/CLI.hpp>

#include "results/destination.hpp"
#include "scoring/request.hpp"

/// Options that several forms of the command share.
namespace s2vk {

CLI::Option* add_score_option(CLI::App& app, const std::string& flag,
                              const std::function<void(double)>& take, const std::string& help);

void add_result_options(CLI::App& app, Outputs& outputs, const std::string& pool_help);

/// Those, and --fail-under.
void add_comparing_options(CLI::App& app, Outputs& outputs);

/// Throws for a --pool that is not higher for a better encode.
void require_rising_pool(const Outputs& outputs);

void add_log_options(CLI::App& app, Outputs& outputs);

void add_reference_options(CLI::App& app, ScoreRequest& request, const std::string& whose);

/// Those, and the ones for encodes that the user brings.
void add_file_options(CLI::App& app, ScoreRequest& request);

void add_scoring_options(CLI::App& app, ScoreRequest& request);
void add_subsample_option(CLI::App& app, ScoreRequest& request);
void add_running_options(CLI::App& app, ScoreRequest& request);
CLI::Option* add_shard_option(CLI::App& app, Shard& shard, const std::string& help);

} // namespace s2vk
