#include "imaging/deflate.h"

#include "imaging/deflate_blocks.h"

#include <algorithm>
#include <cstring>
#include <memory>
#include <utility>

namespace snug::tool {
namespace {

constexpr size_t kPixelBytes = 4;
constexpr size_t kBlockTokens = 32768;
constexpr size_t kMaxNoted = 8 * kPixelBytes; // at the end of a copy

template <class Word> Word load(const uint8_t *from) {
    Word word;
    std::memcpy(&word, from, sizeof(word));
    return word;
}

// Where a value was last seen. Places wrap at 64 KB, since the caller compares the bytes anyway.
class LastSeen {
  public:
    // Returns how far back that was.
    uint32_t note(uint64_t value, size_t place) {
        uint16_t &slot = places_[value * 0x9e3779b97f4a7c15 >> (64 - kHashBits)];
        return uint16_t(place - std::exchange(slot, uint16_t(place)));
    }

  private:
    static constexpr int kHashBits = 14;
    std::array<uint16_t, size_t{1} << kHashBits> places_{};
};

struct Copy {
    size_t length;
    uint32_t distance;
};

template <class Word> bool repeats(const uint8_t *at, uint32_t distance) {
    return distance - 1 < kFarthestCopy && load<Word>(at) == load<Word>(at - distance);
}

// Of two or more whole pixels.
Copy extend(const uint8_t *at, uint32_t distance, const uint8_t *end) {
    const uint8_t *next = at + 8;
    while (next + 8 <= end && load<uint64_t>(next) == load<uint64_t>(next - distance)) next += 8;
    next += next < end && load<uint32_t>(next) == load<uint32_t>(next - distance) ? kPixelBytes : 0;
    return {size_t(next - at), distance};
}

Token *spell(Copy copy, Token *out) {
    const Token distance = distance_token(copy.distance);
    for (; copy.length > kLongestCopy; out += 2) {
        const size_t part = std::min<size_t>(kLongestCopy, copy.length - kShortestCopy);
        out[0] = kLengthTokens[part];
        out[1] = distance;
        copy.length -= part;
    }
    out[0] = kLengthTokens[copy.length];
    out[1] = distance;
    return out + 2;
}

// Pixels often differ in only some channels, so a copy also takes the equal bytes of the literals around it.
class RowTokens {
  public:
    RowTokens(const uint8_t *bytes, Token *out)
        : bytes_(bytes), out_(out), copy_start_(out), copy_end_(out) {}

    void add_pixel(size_t place) {
        const uint8_t *at = bytes_ + place;
        if (out_ != copy_end_ || copy_.length == 0) {
            out_ = std::copy_n(at, kPixelBytes, out_);
            return;
        }
        const uint32_t different = load<uint32_t>(at) ^ load<uint32_t>(at - copy_.distance);
        const size_t equal = size_t(std::countr_zero(different | 1U << 24)) / 8;
        copy_end_ = spell({copy_.length + equal, copy_.distance}, copy_start_);
        out_ = std::copy(at + equal, at + kPixelBytes, copy_end_);
    }

    void add_copy(size_t place, Copy copy) {
        while (out_ != copy_end_ && place-- > copy.distance &&
               bytes_[place] == bytes_[place - copy.distance]) {
            --out_;
            ++copy.length;
        }
        copy_ = copy;
        copy_start_ = out_;
        copy_end_ = out_ = spell(copy, out_);
    }

    Token *end() const { return out_; }

  private:
    const uint8_t *bytes_;
    Token *out_;
    Copy copy_{}; // the last one
    Token *copy_start_, *copy_end_;
};

class RepeatFinder {
  public:
    explicit RepeatFinder(const uint8_t *bytes) : bytes_(bytes) {}

    Token *add_row(size_t start, size_t end, Token *out) {
        // Predicted pixels are small numbers, which cost fewer bits than a copy of one does.
        const bool is_predicted = bytes_[start] != 0;
        *out = bytes_[start];
        RowTokens tokens(bytes_, out + 1);
        size_t place = start + 1;
        while (place + 2 * kPixelBytes <= end) {
            const uint8_t *at = bytes_ + place;
            const uint32_t to_pair = pairs_.note(load<uint64_t>(at), place);
            Copy copy{kPixelBytes, is_predicted ? 0 : singles_.note(load<uint32_t>(at), place)};
            if (repeats<uint64_t>(at, to_pair)) {
                copy = longest_copy(place, to_pair, end);
                note_end_of_copy(place, copy.length, end);
                tokens.add_copy(place, copy);
            } else if (repeats<uint32_t>(at, copy.distance)) {
                tokens.add_copy(place, copy);
            } else {
                tokens.add_pixel(place);
            }
            place += copy.length;
        }
        return std::copy(bytes_ + place, bytes_ + end, tokens.end());
    }

  private:
    uint32_t note_four(size_t place, size_t end) {
        if (place + 4 * kPixelBytes > end) return 0;
        return fours_.note(
            load<uint64_t>(bytes_ + place) * 0x2545f4914f6cdd1d + load<uint64_t>(bytes_ + place + 8), place);
    }

    Copy longest_copy(size_t place, uint32_t to_pair, size_t end) {
        const uint8_t *at = bytes_ + place;
        const Copy nearest = extend(at, to_pair, bytes_ + end);
        const uint32_t to_four = note_four(place, end);
        if (to_four == to_pair || !repeats<uint64_t>(at, to_four)) return nearest;
        const Copy other = extend(at, to_four, bytes_ + end);
        return other.length > nearest.length ? other : nearest;
    }

    void note_end_of_copy(size_t start, size_t length, size_t end) {
        const size_t last = std::min(start + length, end - kPixelBytes);
        for (size_t place = start + length - std::min(length - kPixelBytes, kMaxNoted); place < last;
             place += kPixelBytes) {
            singles_.note(load<uint32_t>(bytes_ + place), place);
            pairs_.note(load<uint64_t>(bytes_ + place), place);
            note_four(place, end);
        }
    }

    const uint8_t *bytes_;
    LastSeen singles_, pairs_, fours_;
};

} // namespace

std::string deflate_rows(std::span<const uint8_t> rows, size_t row_bytes) {
    const auto tokens =
        std::make_unique_for_overwrite<Token[]>(std::min(kBlockTokens + row_bytes, rows.size()));
    RepeatFinder finder(rows.data());
    DeflateBlocks blocks;
    for (size_t start = 0; start < rows.size();) {
        Token *out = tokens.get();
        for (; start < rows.size() && size_t(out - tokens.get()) < kBlockTokens; start += row_bytes)
            out = finder.add_row(start, start + row_bytes, out);
        blocks.add_block({tokens.get(), out});
    }
    return blocks.finish();
}

} // namespace snug::tool
