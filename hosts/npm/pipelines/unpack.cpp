#include "pipelines/unpack/unpack.h"

#include "hosts/npm/pipelines/exchange.h"

namespace snug::npm {

Json unpack_atlas(const Json &request) {
    tool::unpack::UnpackSettings settings;
    tool::SettingTable table;
    add_unpack_settings(table, settings);
    apply(request.at("settings"), table);
    const tool::MemoryReader reader = reader_of(request);
    tool::Notices notices;
    ScriptSink sink;
    // The files may be saved on any system.
    restore_sprites(plan_sprites(settings, tool::unpack::NameRules::kWindows, reader, notices), {}, settings,
                    reader, sink, notices, context_with());
    return {{"notices", as_json(notices)}};
}

} // namespace snug::npm
