#include "builder/wallpaper/gsettings.h"

#include "builder/disk/files.h"
#include "builder/wallpaper/desktop.h"
#include "support/error.h"
#include "support/text.h"

namespace snug::tool {
namespace {

const char *owner_of_schema(const std::string &schema) {
    if (schema.starts_with(kCinnamonSchema)) return title_of(Desktop::kCinnamon);
    return title_of(schema == kMateSchema ? Desktop::kMate : Desktop::kGnome);
}

std::string list_gsettings_keys(const std::string &schema) {
    auto [not_started, has_succeeded, text] = run_program({"gsettings", "list-keys", schema});
    if (not_started == std::errc::no_such_file_or_directory)
        throw Error("{} was not found: there is no gsettings program", owner_of_schema(schema));
    if (not_started) throw Error("cannot run gsettings: {}", not_started.message());
    if (!has_succeeded)
        throw Error("{} was not found: gsettings does not know {}", owner_of_schema(schema), schema);
    return text;
}

// `words` start with the key. Returns the output.
std::string run_gsettings(const std::string &verb, const std::string &schema,
                          std::vector<std::string> words) {
    const std::string key = words[0];
    // In the C locale it prints a question mark for each letter beyond ASCII.
    words.insert(words.begin(), {"env", "LC_ALL=C.UTF-8", "gsettings", verb, schema});
    ProgramResult result = run_program(words);
    if (!result.has_succeeded) {
        list_gsettings_keys(schema); // names the more likely causes
        throw Error("gsettings could not {} {}", verb, key);
    }
    if (result.output.ends_with('\n')) result.output.pop_back();
    return std::move(result.output);
}

} // namespace

std::string gvariant_string(std::string_view text) {
    const char quote = contains(text, "'") ? '"' : '\'';
    std::string quoted(1, quote);
    for (const char c : text) {
        if (c == quote || c == '\\') quoted += '\\';
        quoted += c;
    }
    return quoted + quote;
}

bool has_gsettings_key(const std::string &schema, const std::string &key) {
    return contains('\n' + list_gsettings_keys(schema) + '\n', '\n' + key + '\n');
}

std::string read_gsettings_key(const std::string &schema, const std::string &key) {
    return run_gsettings("get", schema, {key});
}

// Outside a session, as over SSH, gsettings reports success but stores nothing.
void write_gsettings_key(const std::string &schema, const std::string &key, const std::string &value) {
    run_gsettings("set", schema, {key, value});
    if (read_gsettings_key(schema, key) != value)
        throw Error("{0} did not keep the new {1}; run this inside a {0} session", owner_of_schema(schema),
                    key);
}

void restore_gsettings_key(const std::string &schema, const std::string &key, const std::string &value) {
    run_gsettings("reset", schema, {key});
    if (read_gsettings_key(schema, key) != value) write_gsettings_key(schema, key, value);
}

} // namespace snug::tool
