#include "builder/output/ownership.h"

#include "imaging/png_write.h"
#include "imaging/read.h"
#include "pipelines/pages/seal.h"
#include "support/error.h"
#include "support/text.h"

namespace snug::tool {
namespace {

bool is_empty_file(const fs::path &path) {
    std::error_code missing;
    return fs::file_size(path, missing) == 0;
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
    return {[is_ours = std::move(is_ours)](const fs::path &path) {
        return is_ours(with_unix_line_ends(read_if_present(path).value_or("")));
    }};
}

bool Inputs::contains(const fs::path &path) {
    const std::optional<FileIdentity> wanted = identity_of(path);
    if (!wanted) return false;
    for (const fs::path &input : std::exchange(paths_, {}))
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

// Whether something is there that a write could destroy. A pipe or a device holds nothing.
bool Ownership::is_taken(const fs::path &path) const {
    std::error_code missing;
    const fs::file_status status = fs::status(path, missing);
    if (fs::is_directory(status)) throw Error("{}: cannot write: it is a folder", path.string());
    if (!fs::is_regular_file(status)) return false;
    if (rules_.inputs.contains(path))
        throw Error("{}: the output would overwrite this input; choose another name for it", path.string());
    return !is_empty_file(path);
}

void Ownership::refuse_unless_forced(const fs::path &path) const {
    if (!rules_.force)
        throw Error(
            "{}: this would be overwritten, but is not what an earlier run wrote for this output; move it, "
            "choose another name, or give --force",
            path.string());
}

void Ownership::claim(const fs::path &path) const {
    if (is_taken(path) && !earlier_.wrote(path)) refuse_unless_forced(path);
}

bool Ownership::claim(const NamedBuffer &file) const {
    if (!is_taken(file.name)) return true;
    if (earlier_.wrote(file.name)) return !rules_.spares_unchanged || !needs_no_writing(file);
    if (!is_up_to_date(file)) {
        refuse_unless_forced(file.name);
        return true;
    }
    // A text loses nothing, and gains its seal. A picture may hold more than its pixels.
    return !file.pixel_hash;
}

Leftovers Ownership::leftovers(const std::set<fs::path> &outputs) const {
    Leftovers found;
    for (const fs::path &path : earlier_.files) {
        std::error_code missing;
        if (outputs.contains(final_path(path)) || !fs::is_regular_file(path, missing)) continue;
        const bool may_go = !fs::is_symlink(path, missing) && !rules_.inputs.contains(path) &&
                            (is_empty_file(path) || earlier_.is_intact(path));
        (may_go ? found.to_remove : found.to_keep).push_back(path);
    }
    return found;
}

} // namespace snug::tool
