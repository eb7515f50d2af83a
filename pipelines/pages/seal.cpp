#include "pipelines/pages/seal.h"

#include "imaging/png_write.h"
#include "imaging/read.h"
#include "support/hash.h"
#include "support/text.h"

#include <fmt/format.h>

#include <charconv>

namespace snug::tool {
namespace {

constexpr std::string_view kSealWord = "snugpack-seal-";
constexpr size_t kHashDigits = 16;

std::string seal_opening(uint64_t owner) { return fmt::format("{}1/{:016x}/", kSealWord, owner); }

// `digits` is where the result stands in the text.
std::string text_hash(std::string_view text, size_t digits) {
    const std::string_view rest = text.substr(std::min(digits + kHashDigits, text.size()));
    return fmt::format("{:016x}", Hash().add(text.substr(0, digits)).add(rest).value());
}

// `list` is such as "/-0.png:1f/-1.png".
void add_pictures(std::string_view list, std::vector<SealedPicture> &pictures) {
    while (list.starts_with('/')) {
        const std::string_view entry = list.substr(1, list.find('/', 1) - 1);
        list.remove_prefix(1 + entry.size());
        const size_t colon = entry.find(':');
        SealedPicture &picture =
            pictures.emplace_back(SealedPicture{std::string(entry.substr(0, colon)), {}});
        if (colon != std::string_view::npos)
            std::from_chars(entry.data() + colon + 1, entry.data() + entry.size(),
                            picture.pixel_hash.emplace(), 16);
    }
}

} // namespace

void add_seal(NamedBuffer &file, const SealPlace &place, uint64_t owner,
              std::span<const SealedPicture> pictures) {
    std::string seal = std::string(place.before) + seal_opening(owner);
    const size_t digits = seal.size();
    seal.append(kHashDigits, '0');
    for (const auto &[suffix, pixel_hash] : pictures)
        seal += pixel_hash ? fmt::format("/{}:{:016x}", suffix, *pixel_hash) : "/" + suffix;
    seal += place.after;

    std::string &text = file.bytes;
    file.seal_start = place.ends_first_line ? text.find('\n') : text.size() - place.tail.size();
    file.seal_size = seal.size();
    text.insert(file.seal_start, seal);
    text.replace(file.seal_start + digits, kHashDigits, text_hash(text, file.seal_start + digits));
}

std::optional<Seal> read_seal(std::string_view text, uint64_t owner) {
    const std::string opening = seal_opening(owner);
    std::optional<Seal> seal;
    for (size_t at = text.find(opening); at != std::string_view::npos; at = text.find(opening, at)) {
        const size_t digits = at + opening.size();
        at = std::min(text.find_first_of(" \"\n", digits), text.size());
        const std::string_view word = text.substr(digits, at - digits);
        if (!seal) seal = Seal{word.starts_with(text_hash(text, digits)), {}};
        add_pictures(word.substr(std::min(kHashDigits, word.size())), seal->pictures);
    }
    return seal;
}

uint64_t hash_of_sealed_text(std::string text) {
    return Hash().add(with_unix_line_ends(std::move(text))).value();
}

bool has_any_seal(std::string_view text) { return contains(text, kSealWord); }

std::string with_pixel_hash(std::string_view mark, uint64_t pixel_hash) {
    return fmt::format("{} {:016x}", mark, pixel_hash);
}

bool is_sealed_picture(const Reader &reader, const std::string &name, std::string_view mark,
                       std::string_view comment) {
    if (comment.size() != mark.size() + 1 + kHashDigits || !comment.starts_with(mark)) return false;
    uint64_t pixel_hash = 0;
    std::from_chars(&comment[mark.size() + 1], comment.data() + comment.size(), pixel_hash, 16);
    return !text_of_untouched_png(reader.read_if_present(name).value_or("")).empty() ||
           shows_pixels(reader, name, pixel_hash);
}

} // namespace snug::tool
