// A seal is one word inside a text file, where its readers ignore it. It says whose output the file is,
// whether it has been edited since, and which pictures it describes:
//
//     snugpack-seal-1/OWNER/TEXT/-0.png:PIXELS/-1.png:PIXELS
//
// 1 is the version, and the words in capitals are hashes. TEXT covers the whole file but for its own digits,
// with LF line ends. So ownership travels with the files, through a clone, a CRLF checkout or a PNG
// optimiser.
#pragma once

#include "pipelines/pages/named_buffer.h"
#include "support/reader.h"

#include <vector>

namespace snug::tool {

// Where a syntax has room for a seal.
struct SealPlace {
    std::string_view before, after; // around the word
    bool ends_first_line = false;   // else it goes before the file's `tail`
    std::string_view tail{};
};

constexpr SealPlace kSealInLastJsonObject{R"(,"seal":")", "\"", false, "}}\n"};
constexpr SealPlace kSealInXmlComment{"<!-- ", " -->\n"};
constexpr SealPlace kSealInCComment{"/* ", " */\n"};
constexpr SealPlace kSealInHashComment{"# ", "\n"};
constexpr SealPlace kSealInLuaComment{"-- ", "\n"};

// A template's output may have no room for a seal. Then a file of this kind stands beside it, whose seal
// lists it among the pictures, with hash_of_sealed_text.
constexpr std::string_view kSealFileExtension = ".snugseal";
uint64_t hash_of_sealed_text(std::string text);

struct SealedPicture {
    std::string suffix; // of its file's name: letters, digits and - _ @ .
    std::optional<uint64_t> pixel_hash;
};

struct Seal {
    bool is_intact;
    std::vector<SealedPicture> pictures;
};

void add_seal(NamedBuffer &file, const SealPlace &place, uint64_t owner,
              std::span<const SealedPicture> pictures = {});

// `text` has LF line ends. A file with a merge conflict can hold two seals, and then has the pictures of
// both.
std::optional<Seal> read_seal(std::string_view text, uint64_t owner);
bool has_any_seal(std::string_view text);

// A picture that no data file describes is sealed by its own comment: `mark` and the hash of its pixels.
std::string with_pixel_hash(std::string_view mark, uint64_t pixel_hash);
bool is_sealed_picture(const Reader &reader, const std::string &name, std::string_view mark,
                       std::string_view comment);

} // namespace snug::tool
