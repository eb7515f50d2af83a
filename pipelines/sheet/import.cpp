#include "pipelines/sheet/import.h"

#include "imaging/pixels.h"
#include "imaging/read.h"
#include "pipelines/sheet/companion_maps.h"
#include "pipelines/sheet/exporters/naming.h"
#include "pipelines/sheet/grid_drawing.h"
#include "pipelines/sheet/nine_patch.h"
#include "pipelines/sheet/slices.h"
#include "pipelines/sheet/trim.h"
#include "support/error.h"

#include <utility>

namespace snug::tool {
namespace {

std::string with_suffix(const std::string &name, char separator, size_t number) {
    const std::string_view stem = without_extension(name);
    return fmt::format("{}{}{}{}", stem, separator, number, name.substr(stem.size()));
}

// Sheets come with and without a gap after the last cell, and with the border on one side or on both.
// Anything further must be clear, since it belongs to no cell.
Size count_cells(const SpriteSource &source, const Image &image, Size cell, std::string &remark) {
    const SpriteSettings &settings = *source.settings;
    const int32_t gap = settings.grid_gap, border = settings.grid_border;
    const Rect visible = shown_part(image, settings, uint8_t(settings.alpha_threshold)).value_or(Rect{});
    const auto count = [&](int32_t length, int32_t side, int32_t visible_end) {
        const int32_t cells = (length - border + gap) / (side + gap);
        const int32_t end = border + cells * (side + gap) - gap;
        if (cells > 0 && length - end <= border + gap) return cells;
        const std::string misfit = fmt::format("{}x{} is not a whole number of {}x{} cells", image.size().w,
                                               image.size().h, cell.w, cell.h);
        if (cells < 1 || visible_end > end)
            throw Error("{}: {}; see --grid-gap and --grid-border", source.path, misfit);
        remark = misfit;
        return cells;
    };
    const Size cells{count(image.size().w, cell.w, visible.x + visible.w),
                     count(image.size().h, cell.h, visible.y + visible.h)};
    if (size_t(cells.w) * size_t(cells.h) > kMaxSprites)
        throw Error("{}: the grid has more than {} cells, which is the limit", source.path, kMaxSprites);
    return cells;
}

void refuse_insets_without_centre(const SpriteSource &source, const char *what, Insets insets, Size size) {
    if (insets.left + insets.right >= size.w || insets.top + insets.bottom >= size.h)
        throw Error("{}: the nine-slice {} {},{},{},{} leave no centre in {}x{}", source.path, what,
                    insets.left, insets.top, insets.right, insets.bottom, size.w, size.h);
}

uint64_t clip_frames_of(const std::vector<Clip> &clips) {
    uint64_t count = 0;
    for (const Clip &clip : clips) count += clip.frames.size();
    return count;
}

// For a part of the picture that `whole` draws.
Redraw redraw_within(const Redraw &whole, int32_t x, int32_t y) {
    if (!whole) return {};
    return [whole, x, y](Rect part, Size to) { return whole({x + part.x, y + part.y, part.w, part.h}, to); };
}

class Cutter {
  public:
    Cutter(const SpriteSource &source, Slicer slicer, Redraw redraw, CompanionMaps maps,
           const std::function<void(const Picture &)> &take, std::string &remark)
        : source_(source), settings_(*source.settings), slicer_(std::move(slicer)),
          redraw_(std::move(redraw)), maps_(std::move(maps)), take_(take), remark_(remark) {}

    void cut(Image image, const std::optional<FileFrame> &frame) const {
        if (settings_.grid) return cut_grid(image, *settings_.grid, frame);
        const bool may_have_marks = settings_.reads_nine_patch && has_nine_patch_name(source_.name);
        const std::optional<NineSlice> marks = may_have_marks ? read_nine_patch_marks(image) : std::nullopt;
        if (!marks) return cut_slices(std::move(image), frame);
        const Rect inner{1, 1, image.size().w - 2, image.size().h - 2};
        finish({source_.name,
                crop(image, inner),
                marks,
                {},
                frame,
                redraw_within(redraw_, 1, 1),
                maps_.cut(number_of(frame), image.size(), inner, true)},
               number_of(frame));
    }

  private:
    static size_t number_of(const std::optional<FileFrame> &frame) { return frame ? frame->number : 0; }

    std::optional<FileFrame> in_cell(std::optional<FileFrame> frame, size_t cell) const {
        if (!frame || cell == 0) return frame;
        // Each cell plays each clip.
        if (frame->clips && (cell + 1) * clip_frames_of(*frame->clips) > kMaxSprites)
            throw Error("{}: the tags of its cells and slices have more than {} frames, which is the limit",
                        source_.path, kMaxSprites);
        return FileFrame{frame->number, cell, frame->duration, frame->plays};
    }

    void cut_slices(Image image, const std::optional<FileFrame> &frame) const {
        const std::vector<SlicedPart> parts = slicer_.parts_of(number_of(frame));
        const Size size = image.size();
        const auto maps_in = [&](Rect part) { return maps_.cut(number_of(frame), size, part, false); };
        const Image canvas = finish({source_.name, std::move(image), parts[0].nine_slice, parts[0].pivot,
                                     frame, redraw_, maps_in({0, 0, size.w, size.h})},
                                    number_of(frame));
        for (const SlicedPart &part : std::span(parts).subspan(1))
            finish({fmt::format("{}/{}{}", without_extension(source_.name), part.name,
                                extension_of(source_.name)),
                    cut_out(canvas, part.bounds),
                    part.nine_slice,
                    part.pivot,
                    part.cell ? in_cell(frame, *part.cell) : std::nullopt,
                    {},
                    maps_in(part.bounds)},
                   number_of(frame));
    }

    // An animation needs its empty frames too.
    void cut_grid(const Image &image, Size cell, const std::optional<FileFrame> &frame) const {
        const auto [columns, rows] = count_cells(source_, image, cell, remark_);
        const auto start = [&](int32_t index, int32_t side) {
            return settings_.grid_border + index * (side + settings_.grid_gap);
        };
        GridDrawing drawing(redraw_, image.size());
        const Redraw redraw = redraw_ ? std::bind_front(&GridDrawing::draw, &drawing) : Redraw();
        bool gave_any = false;
        for (int32_t i = 0; i < columns * rows; ++i) {
            const int32_t x = start(i % columns, cell.w), y = start(i / columns, cell.h);
            Image pixels = crop(image, {x, y, cell.w, cell.h});
            if (!frame && !shown_part(pixels, settings_, 0)) continue;
            finish({with_suffix(source_.name, '_', size_t(i)),
                    std::move(pixels),
                    {},
                    {},
                    in_cell(frame, size_t(i)),
                    redraw_within(redraw, x, y),
                    maps_.cut(number_of(frame), image.size(), {x, y, cell.w, cell.h}, false)},
                   number_of(frame));
            gave_any = true;
        }
        if (!gave_any) throw Error("{}: every cell of the grid is empty", source_.path);
    }

    // The settings win over what the file says. Returns the picture's pixels.
    Image finish(Picture picture, size_t number) const {
        const Size size = picture.pixels.size();
        if (number > 0) picture.name = with_suffix(picture.name, kFrameSeparator, number);
        if (settings_.nine_slice) {
            refuse_insets_without_centre(source_, "borders", *settings_.nine_slice, size);
            picture.nine_slice = {*settings_.nine_slice,
                                  picture.nine_slice ? picture.nine_slice->padding : std::nullopt};
        }
        if (settings_.nine_slice_padding && picture.nine_slice) {
            refuse_insets_without_centre(source_, "paddings", *settings_.nine_slice_padding, size);
            picture.nine_slice->padding = settings_.nine_slice_padding;
        }
        if (const std::optional<Pivot> &pivot = settings_.pivot)
            picture.pivot =
                settings_.pivot_is_in_pixels ? Pivot{pivot->x / size.w, pivot->y / size.h} : *pivot;
        take_(picture);
        return std::move(picture.pixels);
    }

    const SpriteSource &source_;
    const SpriteSettings &settings_;
    Slicer slicer_;
    Redraw redraw_;
    CompanionMaps maps_;
    const std::function<void(const Picture &)> &take_;
    std::string &remark_;
};

} // namespace

ImportNotes import_pictures(const SpriteSource &source, const Reader &reader,
                            const std::function<void(const Picture &)> &take) {
    ImageFile file(reader.open(source.path), Artwork::kTaken, reader.library_loader());
    if (source.may_be_page && is_marked_page(file, file_name_of(source.path))) return {true};
    const bool is_animated = source.settings->animations;
    const Playback playback = is_animated ? file.playback() : Playback();
    Annotations annotations = file.annotations();
    ImportNotes notes{.omission = std::move(annotations.omission)};
    const Cutter cutter(source,
                        {std::move(annotations.slices), file.size(), playback.frame_count, source.path},
                        file.redraw(), {source, reader, playback.frame_count}, take, notes.misfit);
    std::shared_ptr<const std::vector<Clip>> clips;
    if (is_animated && !annotations.clips.empty())
        clips = std::make_shared<std::vector<Clip>>(std::move(annotations.clips));
    if (playback.frame_count == 1 && !clips) {
        cutter.cut(file.read_still(), {});
        return notes;
    }
    size_t number = 0;
    file.read_frames([&](Image canvas, int32_t duration) {
        cutter.cut(std::move(canvas),
                   FileFrame{number++, 0, duration, playback.plays, std::exchange(clips, {})});
    });
    return notes;
}

} // namespace snug::tool
