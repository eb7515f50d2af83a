// .NAME.snugstamp. Whatever else it holds, it must not vouch for inputs that have changed.
#include "builder/jobs/stamp.h"
#include "fuzz/reading.h"

void snug::test::fuzz_stamp(std::span<const uint8_t> bytes) {
    const tool::AtlasName atlas{scratch_folder(), "atlas"};
    const tool::Stamp stamp({}, atlas, {});
    tool::Sources sources;
    sources.files.push_back({"new.png", "new.png", true, {}, {}});
    const tool::Stamp later({}, atlas, sources);

    stamp.write({}, {});
    require(stamp.notices_if_current().has_value(), "a fresh stamp is stale");
    const std::string written = tool::read_if_present(scratch_folder() / ".atlas.snugstamp").value();
    for (const std::string &start : {std::string(), written}) {
        scratch_file(".atlas.snugstamp", start + std::string(as_text(bytes)));
        require(!later.notices_if_current(), "a stamp hides a new input");
    }
}
