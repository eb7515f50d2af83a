// Our portable functions, against those of the GNU C library that they stand in for.
#include "support/glob.h"
#include "support/stream.h"
#include "support/text.h"

#include <gtest/gtest.h>

#include <cstring>
#include <random>

#include <fnmatch.h>

namespace snug::test {
namespace {

std::string any_text(std::minstd_rand &random, const std::vector<const char *> &parts) {
    std::string text;
    for (auto left = random() % 7; left > 0; --left) text += parts[random() % parts.size()];
    return text;
}

#ifdef __GLIBC__
TEST(Glob, AgreesWithFnmatch) {
    std::minstd_rand random(1);
    int fits = 0;
    for (int round = 0; round < 100'000; ++round) {
        const std::string pattern = any_text(random, {"*", "*", "?", "a", "B", "/", "1", "[a-c]", "[!b]",
                                                      "[]1]", "[^/-]", "\\*", "\\[", "[[:digit:]/]"});
        const std::string name = any_text(random, {"a", "A", "b", "/", "1", "*", "[", "]", "-"});
        const bool expected = fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD | FNM_LEADING_DIR) == 0;
        ASSERT_EQ(tool::fits_glob(pattern, name), expected) << pattern << " on " << name;
        fits += int(expected);
    }
    EXPECT_GT(fits, 1000);
    EXPECT_TRUE(tool::fits_glob("a[b", "a[b"));
}

TEST(NaturalOrder, AgreesWithStrverscmp) {
    std::minstd_rand random(1);
    for (int round = 0; round < 100'000; ++round) {
        const std::vector parts{"0", "0", "1", "9", "a", ".", "\xc3"};
        const std::string start = any_text(random, parts);
        const std::string a = start + any_text(random, parts), b = start + any_text(random, parts);
        ASSERT_EQ(tool::is_naturally_less(a, b), strverscmp(a.c_str(), b.c_str()) < 0) << a << " and " << b;
    }
}
#endif

TEST(Stream, GivesTheRightBytesAfterAnySeek) {
    std::minstd_rand random(1);
    std::string bytes(50'000, '\0');
    std::ranges::generate(bytes, [&] { return char(random()); });
    const std::unique_ptr<tool::Stream> stream = tool::memory_stream("test", bytes);
    for (int round = 0; round < 2000; ++round) {
        if (random() % 2 == 0) stream->seek(random() % 52'000);
        const size_t start = std::min<size_t>(stream->position(), bytes.size());
        const size_t wanted = random() % (random() % 2 == 0 ? 40 : 40'000);
        std::string got(wanted, '\0');
        got.resize(stream->read(got));
        ASSERT_TRUE(got == bytes.substr(start, wanted));
    }
    EXPECT_TRUE(stream->read_all(bytes.size()) == bytes);
}

} // namespace
} // namespace snug::test
