#include "builder/output/ownership.h"

#include "imaging/png_write.h"
#include "imaging/read.h"
#include "pipelines/pages/seal.h"
#include "support/error.h"
#include "support/text.h"
#include "support/windows_names.h"

#include <algorithm>

namespace snug::tool {
namespace {

bool is_empty_file(const Path &path) {
    const FileFacts facts = look_at(path);
    return facts.type == FileType::kFile && facts.size == 0;
}

bool has_same_text(std::string_view old, const NamedBuffer &file) {
    const std::string_view before = std::string_view(file.bytes).substr(0, file.seal_start);
    const std::string_view after = std::string_view(file.bytes).substr(file.seal_start + file.seal_size);
    if (old.size() < before.size() + after.size() || !old.starts_with(before) || !old.ends_with(after))
        return false;
    const std::string_view seal = old.substr(before.size(), old.size() - before.size() - after.size());
    return seal.empty() || (seal.size() == file.seal_size && has_any_seal(seal));
}

// Piece by piece, since fresh memory for a whole page costs more than reading it.
bool holds_exactly(const NamedBuffer &file) try {
    const std::unique_ptr<Stream> stream = disk().identify(file.name) ? open_file(file.name) : nullptr;
    if (!stream || stream->size() != file.bytes.size()) return false;
    std::string piece(size_t{1} << 16, '\0');
    for (std::string_view rest = file.bytes; !rest.empty();) {
        const size_t count = stream->read(piece);
        if (count == 0 || !rest.starts_with(std::string_view(piece).substr(0, count))) return false;
        rest.remove_prefix(count);
    }
    return true;
} catch (const Error &) {
    return false;
}

// Stricter than is_up_to_date, so that seals and marks are renewed. It spares decoding a page that has
// changed.
bool needs_no_writing(const NamedBuffer &file) {
    if (holds_exactly(file)) return true;
    std::optional<std::string> old = read_if_present(file.name);
    if (!old) return false;
    if (!file.pixel_hash) return with_unix_line_ends(std::move(*old)) == file.bytes;
    return text_of_untouched_png(*old).empty() && shows_pixels(disk(), file.name, *file.pixel_hash);
}

} // namespace

EarlierRun known_by_text(std::function<bool(std::string_view)> is_ours) {
    return {[is_ours = std::move(is_ours)](const Path &path) {
        return is_ours(with_unix_line_ends(read_if_present(path).value_or("")));
    }};
}

bool Inputs::contains(const Path &path) {
    const std::optional<FileIdentity> wanted = identity_of(path);
    if (!wanted) return false;
    for (const Path &input : std::exchange(paths_, {}))
        if (const std::optional<FileIdentity> identity = identity_of(input)) identities_.insert(*identity);
    return identities_.contains(*wanted);
}

bool is_up_to_date(const NamedBuffer &file) {
    if (holds_exactly(file)) return true;
    std::optional<std::string> old = read_if_present(file.name);
    if (!old) return false;
    return file.pixel_hash ? shows_pixels(disk(), file.name, *file.pixel_hash)
                           : has_same_text(with_unix_line_ends(std::move(*old)), file);
}

Ownership::Ownership(EarlierRun earlier, const OutputRules &rules)
    : earlier_(std::move(earlier)), rules_(rules) {
    for (const Path &path : earlier_.files) earlier_by_folded_name_.emplace(case_folded(path.string()), path);
}

// Whether something is there that a write could destroy. A pipe or a device holds nothing.
bool Ownership::is_taken(const Path &path) const {
    const FileFacts facts = look_at(path);
    if (facts.type == FileType::kOther) return false;
    refuse_impossible_name(path);
    if (facts.type == FileType::kFolder) throw Error("{}: cannot write: it is a folder", path.string());
    if (facts.type == FileType::kMissing) {
        // The system does not follow ".." out of a folder that is missing, but the write would. The second
        // look is for a file that another run has just made.
        if (const Path target = final_path(path); identity_of(target) && !identity_of(path))
            throw Error("{}: cannot write: {}; if you mean {}, name that", path.string(),
                        facts.why_missing.message(), target.string());
        return false;
    }
    if (rules_.inputs.contains(path))
        throw Error("{}: the output would overwrite this input; choose another name for it", path.string());
    return facts.size > 0;
}

// Also under a name in another case, if the disk takes the two for one.
bool Ownership::was_written_earlier(const Path &path) const {
    if (earlier_.wrote(path)) return true;
    const auto [first, last] = earlier_by_folded_name_.equal_range(case_folded(path.string()));
    return std::any_of(first, last, [&](const auto &file) {
        return is_same_file(file.second, path) && earlier_.wrote(file.second);
    });
}

void Ownership::refuse_unless_forced(const Path &path) const {
    if (rules_.force) return;
    // It may be ours, and only unreadable.
    refuse_unless_replaceable(path);
    throw Error(
        "{}: this would be overwritten, but is not what an earlier run wrote for this output; move it, "
        "choose another name, or give --force",
        path.string());
}

void Ownership::claim(const Path &path) const {
    if (is_taken(path) && !was_written_earlier(path)) refuse_unless_forced(path);
}

bool Ownership::claim(const NamedBuffer &file) const {
    if (!is_taken(file.name)) return true;
    if (was_written_earlier(file.name)) return !rules_.spares_unchanged || !needs_no_writing(file);
    if (!is_up_to_date(file)) {
        refuse_unless_forced(file.name);
        return true;
    }
    // A text loses nothing, and gains its seal. A picture may hold more than its pixels.
    return !file.pixel_hash || (rules_.force && is_stored_in_another_case(file.name));
}

Leftovers Ownership::leftovers(const OutputPlaces &outputs) const {
    Leftovers found;
    for (const Path &path : earlier_.files) {
        if (look_at(path).type != FileType::kFile || outputs.contains(path)) continue;
        const bool may_go = !read_link(path) && !rules_.inputs.contains(path) &&
                            (is_empty_file(path) || earlier_.is_intact(path));
        (may_go ? found.to_remove : found.to_keep).push_back(path);
    }
    return found;
}

} // namespace snug::tool
