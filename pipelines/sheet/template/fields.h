// The fields that a template can use. docs/templates.md lists them for users, so none may change its meaning
// within a version.
#pragma once

#include "pipelines/sheet/atlas.h"

#include <span>
#include <variant>

namespace snug::tool {

constexpr int32_t kTemplateVersion = 1;

// What a section is about. Any kind has the fields of kListItem while it is an item of a list.
enum class ItemKind {
    kNone,
    kListItem,
    kAtlas,
    kTiles,
    kPage,
    kCompanion,
    kFrame,
    kPivot,
    kInsets,
    kAnimation
};

// Only the members of its kind are set.
struct TemplateItem {
    const Atlas *atlas = nullptr;
    const AtlasPage *page = nullptr;
    const CompanionPage *companion = nullptr;
    const Frame *frame = nullptr;
    const AtlasAnimation *animation = nullptr;
    TileGrid tiles{};
    Pivot pivot{};
    Insets insets{};
    int32_t duration = 0;        // of a frame
    size_t index = 0, count = 0; // in its list
};

// A field that may be missing is a list of one item or none.
using TemplateItems = std::vector<TemplateItem>;
using FieldValue = std::variant<bool, int64_t, double, std::string, TemplateItems>;

// What a template shows that it can handle, by using a field.
enum class Feature {
    kNone,
    kRotation,
    kTrim,
    kPages,
    kPivots,
    kNineSlices,
    kAnimations,
    kDurations,
    kTiles,
    kIds
};

struct TemplateField {
    ItemKind owner;
    std::string_view name;
    FieldValue (*get)(const TemplateItem &item);
    Feature feature = Feature::kNone;
    ItemKind opens = ItemKind::kNone; // the kind of its items, if it has any
    bool is_list = false;
};

std::span<const TemplateField> template_fields();

// Of ASCII letters, digits and underscores, for a name in a program.
std::string template_id(std::string_view name);
std::string template_id(const Frame &frame);

} // namespace snug::tool
