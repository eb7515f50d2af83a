// The first line is "snugpack cache 2" and a hash of the rest. Each further line is a key in 16 hexadecimal
// digits, and a JSON array that is parsed only when it is asked for.
#include "pipelines/sheet/cache.h"

#include "pipelines/sheet/exporters/json.h"
#include "support/error.h"
#include "support/hash.h"
#include "support/nesting.h"
#include "support/text.h"

#include <charconv>

namespace snug::tool {
namespace {

constexpr size_t kKeyDigits = 16;

std::string cache_header(std::string_view lines) {
    return fmt::format("snugpack cache 2 {:016x}\n",
                       Hash().add(std::string_view(snug_version())).add(lines).value());
}

Json print_insets(const Insets &insets) { return {insets.left, insets.top, insets.right, insets.bottom}; }

Json print_clips(const std::vector<Clip> &clips) {
    Json rows = Json::array();
    for (const Clip &clip : clips) rows.push_back(Json::array({clip.name, clip.frames, clip.plays}));
    return rows;
}

Json print_sprite(const Trimmed &trimmed) {
    const Sprite &sprite = trimmed.sprite;
    Json row{sprite.name,           sprite.source_size.w, sprite.source_size.h, sprite.kept.x,
             sprite.kept.y,         sprite.kept.w,        sprite.kept.h,        trimmed.digest.first,
             trimmed.digest.second, Json::object()};
    Json &rare = row.back();
    if (const auto &pivot = sprite.pivot) rare["pivot"] = {pivot->x, pivot->y};
    if (const auto &frame = sprite.frame) {
        rare["frame"] = {frame->number, frame->cell, frame->duration, frame->plays};
        if (frame->clips) rare["clips"] = print_clips(*frame->clips);
    }
    if (const auto &slice = sprite.nine_slice) {
        rare["slices"] = {print_insets(slice->borders), slice->inner_x, slice->inner_y};
        if (slice->padding) rare["padding"] = print_insets(*slice->padding);
    }
    return row;
}

int32_t parse_length(const Json &value, int32_t least = 0) {
    const auto length = whole_number<int32_t>(value);
    if (length < least || length > SNUG_MAX_SIDE) throw Error("is damaged");
    return length;
}

Insets parse_insets(const Json &row) {
    return {parse_length(row.at(0)), parse_length(row.at(1)), parse_length(row.at(2)),
            parse_length(row.at(3))};
}

NineSlice parse_slices(const Json &rare) {
    const Json &row = rare.at("slices");
    NineSlice slice{parse_insets(row.at(0)), {}};
    for (const Json &cut : row.at(1)) slice.inner_x.push_back(parse_length(cut));
    for (const Json &cut : row.at(2)) slice.inner_y.push_back(parse_length(cut));
    if (rare.contains("padding")) slice.padding = parse_insets(rare["padding"]);
    return slice;
}

std::vector<Clip> parse_clips(const Json &rows) {
    std::vector<Clip> clips;
    for (const Json &row : rows) {
        Clip &clip = clips.emplace_back(Clip{row.at(0), {}, whole_number<int32_t>(row.at(2))});
        for (const Json &frame : row.at(1)) clip.frames.push_back(whole_number<size_t>(frame));
    }
    return clips;
}

Trimmed parse_sprite(const Json &row, const SpriteSource &source) {
    Sprite sprite{&source,
                  row.at(0),
                  {parse_length(row.at(1), 1), parse_length(row.at(2), 1)},
                  {parse_length(row.at(3)), parse_length(row.at(4)), parse_length(row.at(5), 1),
                   parse_length(row.at(6), 1)}};
    const Json &rare = row.at(9);
    if (rare.contains("pivot")) sprite.pivot = {rare["pivot"].at(0), rare["pivot"].at(1)};
    if (rare.contains("slices")) sprite.nine_slice = std::make_shared<NineSlice>(parse_slices(rare));
    if (rare.contains("frame")) {
        const Json &frame = rare["frame"];
        sprite.frame = {whole_number<size_t>(frame.at(0)), whole_number<size_t>(frame.at(1)),
                        std::max(whole_number<int32_t>(frame.at(2)), 1), whole_number<int32_t>(frame.at(3))};
        if (rare.contains("clips"))
            sprite.frame->clips = std::make_shared<std::vector<Clip>>(parse_clips(rare["clips"]));
    }
    return {std::move(sprite), {whole_number<uint64_t>(row.at(7)), whole_number<uint64_t>(row.at(8))}};
}

std::vector<Trimmed> parse_sprites(const Json &rows, const SpriteSource &source) {
    std::vector<Trimmed> sprites;
    size_t cells = 0; // of an animated file's first frame
    for (const Json &row : rows) {
        const std::optional<FileFrame> &frame = sprites.emplace_back(parse_sprite(row, source)).sprite.frame;
        if (frame && (frame->number == 0 ? frame->cell != cells++ : frame->cell >= cells))
            throw Error("is damaged");
    }
    return sprites;
}

// Returns whether there is an entry that `parse` could use.
bool parse_entry(const std::unordered_map<uint64_t, std::string_view> &entries, uint64_t key,
                 const std::function<void(const Json &)> &parse) {
    const auto found = entries.find(key);
    if (found == entries.end() || is_json_too_deep(found->second)) return false;
    try {
        parse(Json::parse(found->second));
        return true;
    } catch (const Error &) {
        return false;
    } catch (const Json::exception &) {
        return false;
    }
}

} // namespace

std::string sealed_cache(std::string_view lines) { return cache_header(lines).append(lines); }

SheetCache::SheetCache(std::string_view text) {
    const std::string_view lines = text.substr(text.find('\n') + 1);
    if (!text.starts_with(cache_header(lines))) return;
    for (const std::string_view line : split(lines, '\n')) {
        uint64_t key = 0;
        if (line.size() > kKeyDigits &&
            std::from_chars(line.data(), &line[kKeyDigits], key, 16).ec == std::errc())
            old_.emplace(key, line.substr(kKeyDigits));
    }
}

bool SheetCache::recall_source(uint64_t key, const SpriteSource &source, LoadedSource &loaded) {
    const bool is_known = parse_entry(old_, key, [&](const Json &entry) {
        LoadedSource known{{}, {entry.at(0), entry.at(1), entry.at(2)}};
        for (size_t scale = 0; scale < loaded.at_scale.size(); ++scale)
            known.at_scale.push_back(parse_sprites(entry.at(3 + scale), source));
        loaded = std::move(known);
    });
    if (is_known) keep(key, std::string(old_.at(key)));
    return is_known;
}

void SheetCache::add_source(uint64_t key, const LoadedSource &loaded) {
    Json entry{loaded.notes.is_page, loaded.notes.misfit, loaded.notes.omission};
    for (const std::vector<Trimmed> &sprites : loaded.at_scale) {
        Json &rows = entry.emplace_back(Json::array());
        for (const Trimmed &trimmed : sprites) rows.push_back(print_sprite(trimmed));
    }
    keep(key, entry.dump());
}

std::vector<BandFacts> SheetCache::find_bands(uint64_t file) const {
    std::vector<BandFacts> bands;
    parse_entry(old_, file, [&](const Json &entry) {
        for (const Json &row : entry)
            bands.push_back({whole_number<uint64_t>(row.at(0)), whole_number<uint64_t>(row.at(1)),
                             whole_number<uint32_t>(row.at(2))});
    });
    return bands;
}

void SheetCache::add_bands(uint64_t file, std::span<const BandFacts> bands) {
    Json entry = Json::array();
    for (const BandFacts &band : bands) entry.push_back({band.content, band.pixel_hash, band.checksum});
    keep(file, entry.dump());
}

void SheetCache::keep(uint64_t key, std::string entry) {
    const std::lock_guard lock(mutex_);
    new_.emplace(key, std::move(entry));
}

std::string SheetCache::text() const {
    std::string lines;
    for (const auto &[key, entry] : new_)
        fmt::format_to(std::back_inserter(lines), "{:016x}{}\n", key, entry);
    return sealed_cache(lines);
}

} // namespace snug::tool
