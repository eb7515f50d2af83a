#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace snug::tool {

// A text file's bytes as UTF-8, without a byte order mark. `name` and `if_office_file` are for errors.
std::string
decode_text(std::string_view bytes, const std::string &name,
            std::string_view if_office_file = "this is an office document or a ZIP archive, not plain text");
bool is_utf8(std::string_view bytes);

std::string ascii_lower(std::string_view text);
// Without spaces, tabs and no-break spaces at either end.
std::string_view trimmed(std::string_view text);
// With a question mark for each character that a terminal would obey or that XML forbids.
std::string printable(std::string_view text);
// For a URL. ASCII letters, digits and the characters in `also_plain` stay as they are.
std::string percent_encoded(std::string_view text, std::string_view also_plain);
// With LF for each CRLF, as before a checkout on Windows.
std::string with_unix_line_ends(std::string text);
inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}
// At least one part.
std::vector<std::string_view> split(std::string_view text, char separator);
// With numbers by their value, so that img2 comes before img10. Leading zeros make a fraction, as in
// strverscmp.
bool is_naturally_less(std::string_view a, std::string_view b);
// "1 page", "2 pages".
std::string counted(size_t count, std::string_view noun);

} // namespace snug::tool
