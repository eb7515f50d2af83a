#include "support/windows_names.h"

#include "support/text.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace snug::tool {
namespace {

struct Capitals {
    int first, last;
    int step; // 2 where each is followed by its small letter
    int to_small;
};

// All take two bytes in UTF-8, or three from U+0800 on, and so do their small letters.
constexpr auto kCapitals = std::to_array<Capitals>({
    {0xC0, 0xD6, 1, 32},   {0xD8, 0xDE, 1, 32},    {0x100, 0x12E, 2, 1},    {0x132, 0x136, 2, 1},
    {0x139, 0x147, 2, 1},  {0x14A, 0x176, 2, 1},   {0x178, 0x178, 1, -121}, {0x179, 0x17D, 2, 1},
    {0x1A0, 0x1A4, 2, 1},  {0x1AF, 0x1AF, 1, 1},   {0x1CD, 0x1DB, 2, 1},    {0x1DE, 0x1EE, 2, 1},
    {0x1F8, 0x21E, 2, 1},  {0x386, 0x386, 1, 38},  {0x388, 0x38A, 1, 37},   {0x38C, 0x38C, 1, 64},
    {0x38E, 0x38F, 1, 63}, {0x391, 0x3AB, 1, 32},  {0x400, 0x40F, 1, 80},   {0x410, 0x42F, 1, 32},
    {0x460, 0x480, 2, 1},  {0x48A, 0x4BE, 2, 1},   {0x4C1, 0x4CD, 2, 1},    {0x4D0, 0x522, 2, 1},
    {0x531, 0x556, 1, 48}, {0x1E00, 0x1E94, 2, 1}, {0x1EA0, 0x1EFE, 2, 1},  {0xFF21, 0xFF3A, 1, 32},
});

// `bytes` are those of one character beyond ASCII.
void make_small(char *bytes, size_t length) {
    const int lead_bits = length == 2 ? 0x1F : 0x0F;
    int letter = bytes[0] & lead_bits;
    for (size_t i = 1; i < length; ++i) letter = letter << 6 | (bytes[i] & 0x3F);
    const auto range = std::ranges::lower_bound(kCapitals, letter, {}, &Capitals::last);
    if (range == kCapitals.end() || letter < range->first || (letter - range->first) % range->step != 0)
        return;
    letter += range->to_small;
    for (size_t i = length - 1; i > 0; --i, letter >>= 6) bytes[i] = char(0x80 | (letter & 0x3F));
    bytes[0] = char((bytes[0] & ~lead_bits) | letter);
}

bool is_forbidden_on_windows(char c) { return uint8_t(c) < 0x20 || contains(R"(<>:"\|?*)", {&c, 1}); }

// Before Windows 11, a device's name counts with any extension, and with spaces before that.
std::string_view device_stem(std::string_view name) {
    name = name.substr(0, name.find('.'));
    return name.substr(0, name.find_last_not_of(' ') + 1);
}

} // namespace

std::string case_folded(std::string_view name) {
    std::string small = ascii_lower(name);
    for (size_t at = 0; at < small.size(); ++at) {
        const size_t length = (small[at] & 0xE0) == 0xC0 ? 2 : (small[at] & 0xF0) == 0xE0 ? 3 : 0;
        if (length > 0 && at + length <= small.size() && is_utf8(name.substr(at, length)))
            make_small(&small[at], length);
    }
    return small;
}

bool is_windows_device(std::string_view name) {
    constexpr auto kDevices =
        std::to_array<std::string_view>({"aux", "con", "conin$", "conout$", "nul", "prn"});
    const std::string small = ascii_lower(name);
    if (!small.starts_with("com") && !small.starts_with("lpt"))
        return std::ranges::count(kDevices, small) > 0;
    const std::string number = small.substr(3); // a superscript 1, 2 or 3 counts too
    return (number.size() == 1 && contains("0123456789", number)) || number == "\xc2\xb9" ||
           number == "\xc2\xb2" || number == "\xc2\xb3";
}

const char *windows_name_fault(std::string_view name) {
    if (std::ranges::any_of(name, is_forbidden_on_windows))
        return R"(Windows allows none of <>:"\|?* in a name, nor a control character)";
    if (name.ends_with('.') || name.ends_with(' '))
        return "Windows allows no name that ends in a dot or a space";
    return is_windows_device(device_stem(name)) ? "Windows keeps this name for a device" : nullptr;
}

std::string as_windows_name(std::string_view name) {
    std::string allowed(name);
    std::ranges::replace_if(allowed, is_forbidden_on_windows, '_');
    if (allowed.ends_with('.') || allowed.ends_with(' ')) allowed.back() = '_';
    if (const std::string_view stem = device_stem(allowed); is_windows_device(stem))
        allowed.insert(stem.size(), "_");
    return allowed;
}

} // namespace snug::tool
