#include "imaging/svg/links.h"

#include "support/text.h"

#include <pugixml.hpp>

#include <algorithm>
#include <unordered_map>

namespace snug::tool {
namespace {

std::string_view without_xml_prefix(std::string_view name) { return name.substr(name.find(':') + 1); }

std::string_view outside_link_of(const pugi::xml_node &node) {
    const std::string_view element = without_xml_prefix(node.name());
    if (element != "image" && element != "feImage" && element != "use" && element != "include") return {};
    for (const pugi::xml_attribute &attribute : node.attributes()) {
        const std::string_view address = trimmed(attribute.value());
        // pugixml leaves entities as they are, so what one stands for is not known.
        const bool is_inside = address.starts_with('#') || address.starts_with('&') ||
                               ascii_lower(address.substr(0, 5)) == "data:";
        if (without_xml_prefix(attribute.name()) == "href" && !is_inside) return address;
    }
    return {};
}

// The elements by number, with the root first.
class SvgGraph final : public pugi::xml_tree_walker {
  public:
    bool for_each(pugi::xml_node &node) override {
        if (node.type() != pugi::node_element) return true;
        const size_t own = elements_.size();
        elements_.emplace_back();
        open_.resize(size_t(depth()));
        if (!open_.empty()) elements_[open_.back()].next.push_back(own);
        open_.push_back(own);
        for (const pugi::xml_attribute &attribute : node.attributes()) {
            const std::string_view name = without_xml_prefix(attribute.name()), value = attribute.value();
            if (name == "id") by_id_.emplace(value, own);
            if (name == "href" && value.starts_with('#') && without_xml_prefix(node.name()) != "a")
                links_.emplace_back(own, value.substr(1));
            add_urls(own, value);
        }
        return true;
    }

    // Call it once, after the walk. A link that closes a circle counts for nothing.
    size_t longest_chain() {
        if (elements_.empty()) return 0;
        for (const auto &[from, id] : links_)
            if (const auto to = by_id_.find(id); to != by_id_.end())
                elements_[from].next.push_back(to->second);
        elements_[0].chain = 1;
        for (std::vector<size_t> path{0}; !path.empty();) {
            Element &last = elements_[path.back()];
            if (last.next.empty()) {
                last.is_done = true;
                path.pop_back();
            } else if (Element &next = elements_[last.next.back()]; next.chain == 0) {
                next.chain = 1;
                path.push_back(last.next.back());
            } else {
                if (next.is_done) last.chain = std::max(last.chain, next.chain + 1);
                last.next.pop_back();
            }
        }
        return elements_[0].chain;
    }

  private:
    struct Element {
        std::vector<size_t> next{};
        size_t chain = 0; // that starts here; 0 until it is reached
        bool is_done = false;
    };

    // Such as url(#a) or url('#a').
    void add_urls(size_t from, std::string_view value) {
        for (size_t at = 0; (at = value.find("url(", at)) != std::string_view::npos;) {
            const size_t start = value.find_first_not_of(" '\"", at + 4);
            at = value.find_first_of(" '\")", start);
            if (at != std::string_view::npos && value[start] == '#')
                links_.emplace_back(from, value.substr(start + 1, at - start - 1));
        }
    }

    std::vector<Element> elements_;
    std::vector<size_t> open_;
    std::unordered_map<std::string_view, size_t> by_id_;
    std::vector<std::pair<size_t, std::string_view>> links_;
};

} // namespace

SvgLinks find_svg_links(std::string_view svg) {
    pugi::xml_document document;
    document.load_buffer(svg.data(), svg.size());
    const auto has_link = [](const pugi::xml_node &node) { return !outside_link_of(node).empty(); };
    const std::string_view address = outside_link_of(document.find_node(has_link));
    SvgGraph graph;
    document.traverse(graph);
    return {is_utf8(address) ? printable(address) : percent_encoded(address, "/.:-_"), graph.longest_chain()};
}

} // namespace snug::tool
