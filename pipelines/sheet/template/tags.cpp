// Only the library's parser is used. Its renderer passes over unknown fields, has no limits, and leaves an
// empty line for each section that it skips.
#include "pipelines/sheet/template/tags.h"

#include "support/error.h"
#include "support/numbers.h"
#include "support/text.h"

#include <kainjow/mustache.hpp>

#include <algorithm>
#include <span>

namespace snug::tool {
namespace {

namespace mustache = kainjow::mustache;
using MustacheNode = mustache::component<std::string>;
using TagKind = TemplateTag::Kind;

MustacheNode parse_mustache(const std::string &text, const std::string &name) {
    // The parser recurses once for each open section, whatever the delimiters are.
    constexpr int kMaxSectionMarks = 1000;
    if (std::ranges::count_if(text, [](char c) { return c == '#' || c == '^'; }) > kMaxSectionMarks)
        throw Error("{}: it has more than {} of the characters # and ^, which is the limit", name,
                    kMaxSectionMarks);
    mustache::context<std::string> no_fields;
    mustache::context_internal<std::string> state(no_fields);
    MustacheNode root;
    std::string fault;
    const mustache::parser<std::string> parser(text, state, root, fault);
    if (fault.empty()) return root;

    // Such as: Unclosed section "frames" at 120
    constexpr std::string_view kBeforeOffset = " at ";
    const size_t at = fault.rfind(kBeforeOffset);
    size_t offset = 0;
    read_number(std::string_view(fault).substr(at + kBeforeOffset.size()), offset);
    throw Error("{}:{}: {}{}", name, 1 + std::ranges::count(text.substr(0, offset), '\n'),
                ascii_lower(fault.substr(0, 1)), printable(fault.substr(1, at - 1)));
}

TemplateTag as_template_tag(const MustacheNode &node, const std::string &name, size_t line) {
    switch (node.tag.type) {
    case mustache::tag_type::text: return {TagKind::kText, node.text, line};
    case mustache::tag_type::variable: return {TagKind::kValue, node.tag.name, line};
    case mustache::tag_type::unescaped_variable: return {TagKind::kRawValue, node.tag.name, line};
    case mustache::tag_type::section_begin: return {TagKind::kSection, node.tag.name, line};
    case mustache::tag_type::section_begin_inverted: return {TagKind::kInverted, node.tag.name, line};
    case mustache::tag_type::partial:
        throw Error("{}:{}: a template reads no other file, so it cannot have a partial", name, line);
    default: return {TagKind::kComment, node.tag.name, line};
    }
}

std::vector<TemplateTag> flatten_tags(const MustacheNode &root, const std::string &text,
                                      const std::string &name) {
    constexpr size_t kDeepestSection = 16;
    std::vector<TemplateTag> tags;
    std::vector<std::span<const MustacheNode>> open{root.children};
    size_t line = 1, counted_to = 0;
    while (open.size() > 1 || !open[0].empty()) {
        if (open.back().empty()) {
            open.pop_back();
            tags.push_back({TagKind::kEnd, {}, line});
            continue;
        }
        const MustacheNode &node = open.back().front();
        open.back() = open.back().subspan(1);
        for (; counted_to < node.position; ++counted_to) line += text[counted_to] == '\n' ? 1U : 0U;
        tags.push_back(as_template_tag(node, name, line));
        if (!node.tag.is_section_begin()) continue;
        if (open.size() > kDeepestSection)
            throw Error("{}:{}: sections are nested more than {} deep, which is the limit", name, line,
                        kDeepestSection);
        open.emplace_back(node.children);
    }
    return tags;
}

bool is_standalone_line(std::span<const TemplateTag> line) {
    const auto is_text = [](const TemplateTag &tag) { return tag.kind == TagKind::kText; };
    const auto shows = [&](const TemplateTag &tag) {
        return is_text(tag) ? tag.text.find_first_not_of(" \t\n") != std::string::npos
                            : tag.kind == TagKind::kValue || tag.kind == TagKind::kRawValue;
    };
    return !std::ranges::all_of(line, is_text) && std::ranges::none_of(line, shows);
}

} // namespace

std::vector<TemplateTag> read_template_tags(const std::string &text, const std::string &name) {
    const std::vector<TemplateTag> all = flatten_tags(parse_mustache(text, name), text, name);
    std::vector<TemplateTag> tags;
    for (size_t start = 0, end = 0; start < all.size(); start = ++end) {
        while (end + 1 < all.size() && (all[end].kind != TagKind::kText || all[end].text != "\n")) ++end;
        const std::span line = std::span(all).subspan(start, end + 1 - start);
        const bool drops_text = is_standalone_line(line);
        for (const TemplateTag &tag : line) {
            const bool is_text = tag.kind == TagKind::kText;
            if (is_text && drops_text) continue;
            if (is_text && !tags.empty() && tags.back().kind == TagKind::kText)
                tags.back().text += tag.text;
            else
                tags.push_back(tag);
        }
    }
    return tags;
}

} // namespace snug::tool
