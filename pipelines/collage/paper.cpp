#include "pipelines/collage/paper.h"

#include "pipelines/settings/values.h"
#include "support/error.h"

#include <fmt/ranges.h>

#include <array>
#include <cmath>

namespace snug::tool {
namespace {

struct NamedPaper {
    std::string_view name;
    Paper paper;
};

constexpr std::array<NamedPaper, 10> kPapers{{{"a0", {841'000, 1'189'000}},
                                              {"a1", {594'000, 841'000}},
                                              {"a2", {420'000, 594'000}},
                                              {"a3", {297'000, 420'000}},
                                              {"a4", {210'000, 297'000}},
                                              {"a5", {148'000, 210'000}},
                                              {"a6", {105'000, 148'000}},
                                              {"letter", {215'900, 279'400}},
                                              {"legal", {215'900, 355'600}},
                                              {"tabloid", {279'400, 431'800}}}};

struct PaperUnit {
    std::string_view name;
    double micrometres;
};

constexpr std::array<PaperUnit, 3> kPaperUnits{{{"mm", 1000}, {"cm", 10'000}, {"in", Paper::kInch}}};

Paper parse_measures(std::string_view text, const PaperUnit &unit) {
    constexpr double kShortest = 5000, kLongest = 5'000'000; // the longest is near PDF's limit
    const std::vector<std::string_view> sides = split(text.substr(0, text.size() - unit.name.size()), 'x');
    const auto length = [&](size_t side) {
        const std::optional<double> value =
            sides.size() == 1 || sides.size() == 2
                ? parse_number(trimmed(sides[side % sides.size()]), kShortest / unit.micrometres,
                               kLongest / unit.micrometres)
                : std::nullopt;
        if (!value)
            throw UsageError("\"{}\" is not a size such as 10x15cm, with sides from 5 mm to 5 m", text);
        return int64_t{std::llround(*value * unit.micrometres)};
    };
    return {length(0), length(1)};
}

} // namespace

Paper Paper::of_pixels(Size size, int32_t dpi) {
    return {(size.w * kInch + dpi / 2) / dpi, (size.h * kInch + dpi / 2) / dpi};
}

Size Paper::pixels_at(int32_t dpi) const {
    return {int32_t((w * dpi + kInch / 2) / kInch), int32_t((h * dpi + kInch / 2) / kInch)};
}

Values paper_names() {
    Values names;
    for (const NamedPaper &row : kPapers) names.emplace_back(row.name);
    return names;
}

std::optional<Paper> parse_paper(std::string_view text) {
    const std::string lower = ascii_lower(text);
    for (const auto &[name, paper] : kPapers)
        if (lower == name) return paper;
    for (const PaperUnit &unit : kPaperUnits)
        if (lower.ends_with(unit.name)) return parse_measures(lower, unit);
    if (!lower.empty() && lower[0] >= 'a' && lower[0] < 'x')
        throw UsageError("\"{}\" is not one of {}, nor a size such as 1920x1080 or 10x15cm", text,
                         fmt::join(paper_names(), ", "));
    return std::nullopt;
}

std::string print_paper(Paper paper) {
    return fmt::format("{}x{}mm", double(paper.w) / 1000, double(paper.h) / 1000);
}

} // namespace snug::tool
