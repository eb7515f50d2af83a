#include "builder/output/output_set.h"

#include "support/error.h"

#include <algorithm>

namespace snug::tool {
namespace {

// Such as a pipe or /dev/stdout, which must be written to and not replaced.
bool is_device(const Path &path) { return look_at(path).type == FileType::kOther; }

void write_to_device(const NamedBuffer &file) {
    File device = open_to_write(file.name);
    if (!device || !write_bytes(device.get(), file.bytes) || std::fclose(device.release()) != 0)
        throw_cannot("write", file.name);
}

// Returns whether the file must be written.
bool claim_once(const NamedBuffer &file, const Ownership &ownership, OutputPlaces &outputs,
                std::vector<std::string> &refusals) {
    try {
        if (!is_device(file.name) && !outputs.add(file.name))
            throw Error("{}: two outputs would have this name", file.name);
        return ownership.claim(file);
    } catch (const Error &error) {
        refusals.emplace_back(error.what());
        return false;
    }
}

} // namespace

void Changes::add_notices(Notices &notices) const {
    constexpr size_t kMaxNamed = 6;
    const std::vector<Path> &removed = leftovers.to_remove;
    for (size_t i = 0; i < std::min(removed.size(), kMaxNamed); ++i)
        notices.event(fmt::format("removed {}, which an earlier run made", removed[i].string()),
                      removed[i].string());
    if (removed.size() > kMaxNamed) notices.event(fmt::format("and {} more", removed.size() - kMaxNamed));
    for (const Path &path : leftovers.to_keep)
        notices.remark(
            fmt::format("kept {}, which is no longer needed, since it may hold your own work", path.string()),
            path.string());
}

OutputSet::OutputSet(const Path &name, const Survey &survey, const OutputRules &rules)
    : transaction_(name), ownership_(survey(), rules), date_(rules.date) {}

void OutputSet::add(const NamedBuffer &file) {
    const std::lock_guard lock(mutex_);
    transaction_.throw_if_interrupted();
    if (!claim_once(file, ownership_, outputs_, refusals_) || !refusals_.empty()) return;
    if (is_device(file.name))
        for_devices_.push_back(file);
    else
        transaction_.write(file.name, file.bytes, date_);
    written_.push_back(file.name);
}

std::string OutputSet::take_back(const std::string &path) {
    throw_if_any(refusals_);
    outputs_.remove(path);
    const bool was_written = std::erase(written_, path) > 0;
    return was_written ? transaction_.take_back(path) : read_if_present(path).value_or("");
}

Changes OutputSet::commit() {
    std::ranges::sort(refusals_);
    throw_if_any(refusals_);
    Changes changes{std::move(written_), ownership_.leftovers(outputs_)};
    for (const Path &path : changes.leftovers.to_remove) transaction_.remove(path);
    transaction_.commit();
    std::ranges::for_each(for_devices_, write_to_device);
    return changes;
}

Context OutputSet::guard(Context context) const {
    context.on_progress = [this, inner = context](const Step &step) {
        transaction_.throw_if_interrupted();
        inner.report(step);
    };
    return context;
}

std::vector<std::string> find_refusals(std::span<const NamedBuffer> files, const Ownership &ownership,
                                       OutputPlaces &others) {
    std::vector<std::string> refusals;
    for (const NamedBuffer &file : files) claim_once(file, ownership, others, refusals);
    return refusals;
}

void write_text_file(const NamedBuffer &file, std::function<bool(std::string_view)> is_ours,
                     const OutputRules &rules) {
    if (is_device(file.name)) return write_to_device(file);
    OutputSet set(
        final_path(file.name), [&] { return known_by_text(is_ours); }, rules);
    set.add(file);
    set.commit();
}

} // namespace snug::tool
