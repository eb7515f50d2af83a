// .NAME.snugstamp. Whatever else it holds, it must not vouch for inputs that have changed.
#include "fuzz/reading.h"
#include "sheet/stamp.h"

void snug::test::fuzz_stamp(std::span<const uint8_t> bytes) {
    const tool::OutputNames names(scratch_folder() / "atlas", {".json", true});
    const tool::Stamp stamp({}, names, {});
    const tool::Stamp later({}, names, {{{"new.png", "new.png", {}, {}}}, {}, {}, {}});

    stamp.write({});
    require(stamp.is_current({}), "a fresh stamp is stale");
    const std::string written = tool::read_if_present(scratch_folder() / ".atlas.snugstamp").value();
    for (const std::string &start : {std::string(), written}) {
        scratch_file(".atlas.snugstamp", start + std::string(as_text(bytes)));
        require(!later.is_current({}), "a stamp hides a new input");
    }
}
