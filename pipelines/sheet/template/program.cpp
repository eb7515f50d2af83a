#include "pipelines/sheet/template/program.h"

#include "support/error.h"
#include "support/text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace snug::tool {
namespace {

constexpr std::string_view kOptionsOpening = "snugpack:";
// In the order of the enumeration.
constexpr std::array<std::string_view, 7> kEscapingNames{"text", "json", "c", "lua", "css", "xml", "csv"};

// Returns the fault.
std::string take_template_option(std::string_view word, TemplateProgram &program) {
    const std::string_view key = word.substr(0, word.find('='));
    const std::string_view value = word.substr(std::min(key.size() + 1, word.size()));
    if (key == "version")
        return value == std::to_string(kTemplateVersion)
                   ? ""
                   : fmt::format("this snugpack knows only version {} of templates; update it",
                                 kTemplateVersion);
    if (key == "escape") {
        const auto number = size_t(std::ranges::find(kEscapingNames, value) - kEscapingNames.begin());
        if (number == kEscapingNames.size())
            return fmt::format("escape must be one of {}", fmt::join(kEscapingNames, ", "));
        program.escaping = Escaping(number);
    } else if (word == "per-page") {
        program.is_per_page = true;
    } else if (word == "counterclockwise") {
        program.turns_counterclockwise = true;
    } else if (!word.empty()) {
        return fmt::format("\"{}\" is not one of version=N, escape=NAME, per-page, counterclockwise",
                           printable(word));
    }
    return {};
}

bool holds_template_options(const TemplateTag &tag) {
    return tag.kind == TemplateTag::Kind::kComment && tag.text.starts_with(kOptionsOpening);
}

void take_template_options(const TemplateTag &tag, TemplateProgram &program) {
    std::string words = tag.text.substr(kOptionsOpening.size());
    std::ranges::replace_if(
        words, [](char c) { return c == '\n' || c == '\t'; }, ' ');
    for (const std::string_view word : split(words, ' '))
        if (const std::string fault = take_template_option(word, program); !fault.empty())
            throw Error("{}:{}: {}", program.name, tag.line, fault);
}

class FieldBinder {
  public:
    explicit FieldBinder(TemplateProgram &program) : program_(program) {
        if (program.is_per_page) scopes_.push_back({ItemKind::kPage, true});
    }

    void add(const TemplateTag &tag) {
        TemplateStep step{.tag = tag, .is_quoted = is_quoted_};
        switch (tag.kind) {
        case TemplateTag::Kind::kComment: return;
        case TemplateTag::Kind::kText: is_quoted_ ^= std::ranges::count(tag.text, '"') % 2 != 0; break;
        case TemplateTag::Kind::kEnd: close_section(); break;
        default: bind(step);
        }
        program_.steps.push_back(std::move(step));
    }

  private:
    struct Scope {
        ItemKind kind;
        bool is_in_list;

        bool has(const TemplateField &field) const {
            return field.owner == kind || (is_in_list && field.owner == ItemKind::kListItem);
        }
        const TemplateField *find(std::string_view name) const {
            for (const TemplateField &field : template_fields())
                if (field.name == name && has(field)) return &field;
            return nullptr;
        }
    };
    struct OpenSection {
        size_t step, scopes_outside;
    };

    [[noreturn]] void refuse_unknown(const TemplateTag &tag, std::span<const Scope> scopes) const {
        std::set<std::string_view> names;
        for (const TemplateField &field : template_fields())
            if (std::ranges::any_of(scopes, [&](const Scope &scope) { return scope.has(field); }))
                names.insert(field.name);
        throw Error("{}:{}: there is no field \"{}\" here{}{}", program_.name, tag.line, printable(tag.text),
                    names.empty() ? "" : "; there are ", fmt::join(names, ", "));
    }

    // The innermost scope that has the first name counts.
    void find_path(TemplateStep &step) {
        const std::vector<std::string_view> names = split(step.tag.text, '.');
        step.scope = scopes_.size() - 1;
        while (step.scope > 0 && !scopes_[step.scope].find(names[0])) --step.scope;
        Scope scope = scopes_[step.scope];
        for (const std::string_view name : names) {
            const TemplateField *field = scope.find(name);
            if (!field)
                refuse_unknown(step.tag, step.path.empty() ? std::span(scopes_) : std::span(&scope, 1));
            step.path.push_back(field);
            program_.features.insert(field->feature);
            scope = {field->is_list ? ItemKind::kNone : field->opens, false};
        }
    }

    void bind(TemplateStep &step) {
        find_path(step);
        const TemplateField &field = *step.path.back();
        const TemplateTag::Kind kind = step.tag.kind;
        const bool has_items = field.opens != ItemKind::kNone;
        if (kind == TemplateTag::Kind::kSection || kind == TemplateTag::Kind::kInverted) {
            open_.push_back({program_.steps.size(), scopes_.size()});
            if (kind == TemplateTag::Kind::kSection && has_items)
                scopes_.push_back({field.opens, field.is_list});
        } else if (has_items) {
            throw Error(
                "{0}:{1}: \"{2}\" has fields of its own, and no text; use it as a section, {{{{#{2}}}}}",
                program_.name, step.tag.line, step.tag.text);
        }
    }

    void close_section() {
        program_.steps[open_.back().step].end = program_.steps.size();
        scopes_.resize(open_.back().scopes_outside);
        open_.pop_back();
    }

    TemplateProgram &program_;
    std::vector<Scope> scopes_{{ItemKind::kAtlas, false}};
    std::vector<OpenSection> open_;
    bool is_quoted_ = false;
};

} // namespace

TemplateProgram compile_template(const std::string &name, std::string_view bytes, Escaping escaping) {
    if (bytes.size() > kMaxTemplateBytes)
        throw Error("{}: it is larger than {} KiB, which is the limit", name, kMaxTemplateBytes >> 10);
    // A checkout on Windows must give the same output.
    const std::vector<TemplateTag> tags =
        read_template_tags(with_unix_line_ends(decode_text(bytes, name)), name);
    TemplateProgram program{name, escaping};
    for (const TemplateTag &tag : tags)
        if (holds_template_options(tag)) take_template_options(tag, program);
    FieldBinder binder(program);
    for (const TemplateTag &tag : tags) binder.add(tag);
    if (program.steps.empty()) throw Error("{}: the template is empty", name);
    return program;
}

} // namespace snug::tool
