#include "pipelines/font/members.h"

#include "support/error.h"
#include "support/text.h"

#include <set>

namespace snug::tool::font {
namespace {

class FaceOpener {
  public:
    FaceOpener(const FontSettings &settings, const Reader &reader, Notices &notices)
        : settings_(settings), reader_(reader), notices_(notices) {}

    void add_chain(const std::string &file, const FaceChoice &choice, const char *remedy) {
        FaceChain chain{open(file, choice, remedy)};
        // A bold face gets the bold form of a variable fallback.
        const std::vector<hb_variation_t> axes = chain[0]->axes();
        const bool is_known = !chains_.empty() && axes.empty() && chains_[0][0]->axes().empty();
        for (size_t i = 0; i < settings_.fallbacks.size(); ++i)
            chain.push_back(is_known ? chains_[0][i + 1] : open_fallback(settings_.fallbacks[i], axes));
        chains_.push_back(std::move(chain));
    }

    std::vector<FaceChain> finish() {
        for (const std::string &face : settings_.fallback_faces)
            if (!found_faces_.contains(face))
                throw Error("{}: no fallback is a collection with the face \"{}\"{}", settings_.font, face,
                            listing_);
        return std::move(chains_);
    }

  private:
    std::shared_ptr<const Typeface> open(const std::string &file, const FaceChoice &choice,
                                         const char *remedy) {
        auto typeface = std::make_shared<const Typeface>(*reader_.open(file), choice);
        if (remedy && choice.face.empty()) remark_on_first_face(*typeface, remedy);
        return typeface;
    }

    void remark_on_first_face(const Typeface &typeface, const char *remedy) {
        if (const auto &faces = typeface.face_names(); faces.size() > 1)
            notices_.remark(fmt::format("{}: took the first of {} faces, {}", typeface.name(), faces.size(),
                                        faces.front()),
                            typeface.name(), remedy);
    }

    std::shared_ptr<const Typeface> open_fallback(const std::string &file,
                                                  const std::vector<hb_variation_t> &axes) {
        std::shared_ptr<const Typeface> first = open(file, {{}, axes, true}, nullptr);
        if (first->face_names().size() == 1) return first;
        if (chains_.empty()) listing_ += fmt::format("\n{} holds:{}", file, first->list_of_faces());
        for (const std::string &face : settings_.fallback_faces) {
            if (!first->find_face(face)) continue;
            found_faces_.insert(face);
            return open(file, {face, axes, true}, nullptr);
        }
        remark_on_first_face(*first, "--fallback-face chooses another");
        return first;
    }

    const FontSettings &settings_;
    const Reader &reader_;
    Notices &notices_;
    std::vector<FaceChain> chains_;
    std::set<std::string> found_faces_;
    std::string listing_; // of the fallbacks' faces
};

// Only what any file system and URL can hold.
std::string label_from(std::string_view name) {
    constexpr size_t kMaxLabel = 80;
    std::string label;
    for (const char c : name) {
        if ((c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z'))
            label += c;
        else if (!label.empty() && label.back() != '-')
            label += '-';
    }
    label.resize(std::min(label.size(), kMaxLabel));
    if (label.ends_with('-')) label.pop_back();
    return label.empty() ? "face" : label;
}

} // namespace

std::vector<FaceChain> open_faces(const FontSettings &settings, const Reader &reader, Notices &notices) {
    FaceOpener opener(settings, reader, notices);
    opener.add_chain(settings.font, settings.face, "--face chooses another");
    for (const std::string &face : settings.more_faces)
        opener.add_chain(settings.font, parse_further_face(face, settings.face), nullptr);
    for (const std::string &file : settings.more_fonts) opener.add_chain(file, {}, "");
    return opener.finish();
}

std::vector<Member> list_members(const std::vector<FaceChain> &faces, const std::vector<int32_t> &sizes) {
    std::vector<Member> members;
    std::set<std::string> taken;
    for (size_t face = 0; face < faces.size(); ++face) {
        const Typeface &typeface = *faces[face].front();
        const std::string own = faces.size() == 1 ? typeface.info().family : typeface.full_name();
        std::string name = own, label = label_from(own);
        for (int copy = 2; !taken.insert(ascii_lower(label)).second; ++copy) {
            name = fmt::format("{} {}", own, copy);
            label = fmt::format("{}-{}", label_from(own), copy);
        }
        for (const int32_t px : sizes) {
            Member &member =
                members.emplace_back(Member{face, px, name, faces.size() == 1 ? "" : "@" + label});
            if (sizes.size() == 1) continue;
            member.name += fmt::format(" {}", px);
            member.variant += fmt::format("{}{}", faces.size() == 1 ? '@' : '-', px);
        }
    }
    return members;
}

} // namespace snug::tool::font
