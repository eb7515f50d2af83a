#include "pipelines/sheet/template/render.h"

#include "pipelines/sheet/exporters/escapes.h"
#include "support/error.h"
#include "support/text.h"

#include <algorithm>

namespace snug::tool {
namespace {

// A section of all frames within another would take the square of their number, so the limit grows only
// with that number.
size_t template_work_limit(const Atlas &atlas) {
    constexpr size_t kForAnyAtlas = 2'000'000, kForEachItem = 1000;
    size_t items = atlas.pages.size();
    for (const AtlasPage &page : atlas.pages) items += page.frames.size();
    for (const AtlasAnimation &animation : atlas.animations) items += animation.frames.size();
    return kForAnyAtlas + kForEachItem * std::min(items, SIZE_MAX / 2 / kForEachItem);
}

bool is_true_in_template(const FieldValue &value) {
    return std::visit(
        []<class T>(const T &held) {
            if constexpr (std::is_arithmetic_v<T>)
                return held != T{};
            else
                return !held.empty();
        },
        value);
}

class TemplateRenderer {
  public:
    TemplateRenderer(const TemplateProgram &program, const Atlas &atlas)
        : program_(program), work_left_(template_work_limit(atlas)) {}

    std::string render(TemplateItems scopes) {
        scopes_ = std::move(scopes);
        run(0, program_.steps.size());
        return std::exchange(text_, {});
    }

  private:
    [[noreturn]] void refuse(const TemplateStep &step, const std::string &cause) const {
        throw Error("{}:{}: {}", program_.name, step.tag.line, cause);
    }

    void spend(const TemplateStep &step, size_t work) {
        if (work > work_left_)
            refuse(step,
                   "the sections repeat too often for an atlas of this size; is one list inside another?");
        work_left_ -= work;
    }

    void print(const TemplateStep &step, std::string_view text) {
        constexpr size_t kMaxMebibytes = 128;
        printed_ += text.size();
        if (printed_ > kMaxMebibytes << 20)
            refuse(step, fmt::format("the output is larger than {} MiB, which is the limit", kMaxMebibytes));
        text_ += text;
    }

    // An empty list if a field on the way is missing.
    FieldValue value_of(const TemplateStep &step) const {
        FieldValue value = step.path[0]->get(scopes_[step.scope]);
        for (const TemplateField *field : std::span(step.path).subspan(1))
            if (const auto &items = std::get<TemplateItems>(value); !items.empty())
                value = field->get(items[0]);
        return value;
    }

    void refuse_control_characters_in(const TemplateStep &step, std::string text,
                                      std::string_view but) const {
        const std::string shown = printable(text);
        std::erase_if(text, [&](char c) { return but.find(c) != std::string_view::npos; });
        if (printable(text) != text)
            refuse(step,
                   fmt::format("this type of file cannot hold the control character in \"{}\"; rename it",
                               shown));
    }

    std::string escaped(const TemplateStep &step, const std::string &text) const {
        switch (program_.escaping) {
        case Escaping::kJson: return json_escaped(text);
        case Escaping::kC: return c_escaped(text);
        case Escaping::kLua: return lua_escaped(text);
        case Escaping::kStyleSheet: return css_escaped(text);
        case Escaping::kXml: refuse_control_characters_in(step, text, "\t\n\r"); return xml_escaped(text);
        case Escaping::kCsv:
            if (step.is_quoted) return csv_escaped(text);
            return text.find_first_of(",;\t\"\n\r") == std::string::npos ? text
                                                                         : '"' + csv_escaped(text) + '"';
        case Escaping::kText: break;
        }
        refuse_control_characters_in(step, text, "");
        return text;
    }

    std::string text_of(const TemplateStep &step, const FieldValue &value) const {
        if (const auto *text = std::get_if<std::string>(&value))
            return step.tag.kind == TemplateTag::Kind::kRawValue ? *text : escaped(step, *text);
        if (const auto *whole = std::get_if<int64_t>(&value)) return fmt::to_string(*whole);
        if (const auto *number = std::get_if<double>(&value)) return fmt::to_string(*number);
        if (const auto *flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
        const Frame *frame = scopes_[step.scope].frame;
        const std::string group = step.tag.text.substr(0, step.tag.text.rfind('.'));
        refuse(step, fmt::format("{0} has no {1}; put this inside {{{{#{1}}}}}",
                                 frame ? printable(frame->sprite_name) : "the atlas", group));
    }

    // NOLINTBEGIN(misc-no-recursion): as deep as the sections, which have a limit
    void run_section(size_t at) {
        const TemplateStep &step = program_.steps[at];
        FieldValue value = value_of(step);
        auto *items = std::get_if<TemplateItems>(&value);
        if (items) spend(step, items->size());
        const bool is_inverted = step.tag.kind == TemplateTag::Kind::kInverted;
        if (is_true_in_template(value) == is_inverted) return;
        if (is_inverted || !items) return run(at + 1, step.end);
        for (size_t i = 0; i < items->size(); ++i) {
            TemplateItem &item = scopes_.emplace_back((*items)[i]);
            item.index = i;
            item.count = items->size();
            run(at + 1, step.end);
            scopes_.pop_back();
        }
    }

    void run(size_t start, size_t end) {
        for (size_t at = start; at < end; ++at) {
            const TemplateStep &step = program_.steps[at];
            spend(step, 1 + step.path.size());
            if (step.end > 0) {
                run_section(at);
                at = step.end;
            } else {
                step.path.empty() ? print(step, step.tag.text) : print(step, text_of(step, value_of(step)));
            }
        }
    }
    // NOLINTEND(misc-no-recursion)

    const TemplateProgram &program_;
    size_t work_left_;
    size_t printed_ = 0; // in all files
    TemplateItems scopes_;
    std::string text_;
};

} // namespace

std::vector<std::string> render_template(const TemplateProgram &program, const Atlas &atlas) {
    TemplateRenderer renderer(program, atlas);
    const TemplateItem whole{.atlas = &atlas};
    if (!program.is_per_page) return {renderer.render({whole})};
    std::vector<std::string> texts;
    for (const AtlasPage &page : atlas.pages)
        texts.push_back(renderer.render(
            {whole, {.atlas = &atlas, .page = &page, .index = texts.size(), .count = atlas.pages.size()}}));
    return texts;
}

} // namespace snug::tool
