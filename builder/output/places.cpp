#include "builder/output/places.h"

#include "support/error.h"
#include "support/windows_names.h"

namespace snug::tool {

// Long paths could make such a file, but Explorer could then neither open nor delete it.
void refuse_impossible_name(const Path &output) {
    if (!has_windows_paths()) return;
    for (Path path = output; !path.is_root_or_empty(); path = path.parent_path()) {
        const std::string name = path.filename();
        const char *fault = name == "." || name == ".." ? nullptr : windows_name_fault(name);
        if (fault && look_at(path).type != FileType::kFolder)
            throw Error("{}: {}; choose another name", path.string(), fault);
    }
}

void refuse_unless_replaceable(const Path &output) {
    if (const std::error_code error = wait_until_replaceable(output))
        throw Error("{}: cannot replace or remove it: {}; no file was changed", output.string(),
                    error.message());
}

bool is_stored_in_another_case(const Path &output) {
    return has_windows_paths() && real_path(output).value_or(output).filename() != output.filename() &&
           !read_link(output);
}

bool OutputPlaces::add(const Path &output) {
    const Path place = final_path(output);
    if (find(place) != places_.end()) return false;
    places_.emplace(case_folded(place.string()), place);
    return true;
}

void OutputPlaces::remove(const Path &output) {
    if (const auto found = find(final_path(output)); found != places_.end()) places_.erase(found);
}

// Other systems have disks of both kinds, and only a file that exists shows which this is.
OutputPlaces::Places::const_iterator OutputPlaces::find(const Path &place) const {
    for (auto [each, end] = places_.equal_range(case_folded(place.string())); each != end; ++each)
        if (each->second == place || has_windows_paths() || is_same_file(each->second, place)) return each;
    return places_.end();
}

} // namespace snug::tool
