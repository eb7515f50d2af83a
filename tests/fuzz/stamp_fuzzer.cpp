// .NAME.snugstamp. Whatever else it holds, it must not vouch for inputs that have changed.
#include "builder/jobs/stamp.h"
#include "fuzz/reading.h"

void snug::test::fuzz_stamp(std::span<const uint8_t> bytes) {
    const tool::AtlasName atlas{scratch_folder().string() + "/", "atlas"};
    const std::string text(as_text(bytes).substr(0, as_text(bytes).find('\0')));
    const tool::InputState before{tool::Hash().add(1)}, after{tool::Hash().add(2)};
    tool::Outcome outcome{{}, {{text, {1, 2}, 3}}, {}};
    outcome.notices.remark(text, text, text);
    tool::Stamp(atlas, before).write(outcome, text, true);
    const tool::Stamp fresh(atlas, before);
    const std::optional<tool::Outcome> read = fresh.outcome_if_current();
    require(read && read->pages.at(0).name == text && read->notices.begin()->remedy == text &&
                fresh.cache() == text,
            "a stamp does not read back");
    const std::string written = tool::read_if_present(atlas.folder + ".atlas.snugstamp").value();
    for (const std::string &start : {std::string(), written}) {
        scratch_file(".atlas.snugstamp", start + std::string(as_text(bytes)));
        require(!tool::Stamp(atlas, after).outcome_if_current(), "a stamp hides a new input");
    }
}
