#include "slurm/script.hpp"

#include <cstdio>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "slurm/quoting.hpp"

namespace plyscale::slurm {
namespace {

using testing::HasSubstr;

TEST(Site, ReadsEachFormOfTimeThatSbatchDoes) {
  EXPECT_EQ(seconds_of("90"), 5400);
  EXPECT_EQ(seconds_of("90:30"), 5430);
  EXPECT_EQ(seconds_of("2:00:05"), 7205);
  EXPECT_EQ(seconds_of("1-2"), 93'600);
  EXPECT_EQ(seconds_of("1-2:03"), 93'780);
  EXPECT_EQ(seconds_of("1-2:03:04"), 93'784);
  for (const char* wrong : {"", "1h", "1:", ":1", "1:2:3:4", "-1", "1-", "1.5"}) {
    EXPECT_EQ(seconds_of(wrong), std::nullopt) << wrong;
  }
}

std::string script_with(const std::vector<std::pair<std::string, std::string>>& settings) {
  Submission submission{.name = "study", .folder = "/a b"};
  for (const auto& [key, value] : settings) submission.site.set(key, value);
  return play_script(submission);
}

TEST(Script, ScalesTheLeadWithTheLimit) {
  EXPECT_THAT(script_with({{"time", "2"}}), HasSubstr("--signal=USR1@10\n"));
  EXPECT_THAT(script_with({{"time", "1:00:00"}}), HasSubstr("--signal=USR1@72\n"));
  EXPECT_THAT(script_with({{"time", "3-0"}}), HasSubstr("--signal=USR1@300\n"));
  EXPECT_THAT(script_with({{"time", "3-0"}, {"options", "-t"}, {"options", "2"}}),
              HasSubstr("USR1@10\n"));
}

TEST(Script, CarriesTheSitesSettings) {
  const std::string script = script_with({{"modules", "gcc/12"},
                                          {"modules", "a b"},
                                          {"mpi", "pmix_v4"},
                                          {"options", "--qos=long"},
                                          {"options", "-C"},
                                          {"options", "a&b"},
                                          {"options", "--comment two words"},
                                          {"mem", "4G"}});
  for (const char* line :
       {"module load gcc/12 'a b'", "srun --mpi=pmix_v4 ", "#SBATCH --qos=long\n",
        "#SBATCH -C \"a&b\"\n", "#SBATCH --comment \"two words\"\n", "#SBATCH --mem=4G\n",
        "#SBATCH --chdir=\"/a b\"\n", "#SBATCH --exclusive\n"}) {
    EXPECT_THAT(script, HasSubstr(line));
  }
  EXPECT_THROW(script_with({{"partition", "a\nb"}}), BadSetting);
  EXPECT_THROW(script_with({{"mem", "lots"}}), BadSetting);
}

TEST(Quoting, SurvivesARealShell) {
  std::string text = "Ōkami ''";
  for (char c = ' '; c <= '~'; ++c) text += c;
  std::FILE* const shell = ::popen(("printf %s " + for_shell(text)).c_str(), "r");
  ASSERT_NE(shell, nullptr);
  std::string echoed(2 * text.size(), '\0');
  echoed.resize(std::fread(echoed.data(), 1, echoed.size(), shell));
  ::pclose(shell);
  EXPECT_EQ(echoed, text);
}

}  // namespace
}  // namespace plyscale::slurm
