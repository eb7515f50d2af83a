#include "pipelines/sheet/import.h"

#include "imaging/pixels.h"
#include "imaging/read.h"
#include "pipelines/sheet/exporters/naming.h"
#include "pipelines/sheet/nine_patch.h"
#include "support/error.h"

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
    const Rect visible = visible_part(image, uint8_t(settings.alpha_threshold)).value_or(Rect{});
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

class Cutter {
  public:
    Cutter(const SpriteSource &source, const std::function<void(const Picture &)> &take, std::string &remark)
        : source_(source), settings_(*source.settings), take_(take), remark_(remark) {}

    void cut(Image image, std::optional<FileFrame> frame) const {
        if (settings_.grid) return cut_grid(image, *settings_.grid, frame);
        const bool may_have_marks = settings_.reads_nine_patch && has_nine_patch_name(source_.name);
        const std::optional<NineSlice> marks = may_have_marks ? read_nine_patch_marks(image) : std::nullopt;
        if (marks) image = cut_out(image, {1, 1, image.size().w - 2, image.size().h - 2});
        finish({source_.name, std::move(image), marks, {}, frame});
    }

  private:
    // An animation needs its empty frames too.
    void cut_grid(const Image &image, Size cell, std::optional<FileFrame> frame) const {
        const auto [columns, rows] = count_cells(source_, image, cell, remark_);
        const auto start = [&](int32_t index, int32_t side) {
            return settings_.grid_border + index * (side + settings_.grid_gap);
        };
        bool gave_any = false;
        for (int32_t i = 0; i < columns * rows; ++i) {
            Image pixels =
                cut_out(image, {start(i % columns, cell.w), start(i / columns, cell.h), cell.w, cell.h});
            if (!frame && !visible_part(pixels)) continue;
            if (frame) frame->cell = size_t(i);
            finish({with_suffix(source_.name, '_', size_t(i)), std::move(pixels), {}, {}, frame});
            gave_any = true;
        }
        if (!gave_any) throw Error("{}: every cell of the grid is empty", source_.path);
    }

    void finish(Picture picture) const {
        const Size size = picture.pixels.size();
        if (picture.frame && picture.frame->number > 0)
            picture.name = with_suffix(picture.name, kFrameSeparator, picture.frame->number);
        if (settings_.nine_slice) {
            refuse_insets_without_centre(source_, "borders", *settings_.nine_slice, size);
            picture.nine_slice = {*settings_.nine_slice,
                                  picture.nine_slice ? picture.nine_slice->padding : std::nullopt};
        }
        if (settings_.nine_slice_padding && picture.nine_slice) {
            refuse_insets_without_centre(source_, "paddings", *settings_.nine_slice_padding, size);
            picture.nine_slice->padding = settings_.nine_slice_padding;
        }
        picture.pivot = settings_.pivot;
        if (picture.pivot && settings_.pivot_is_in_pixels)
            picture.pivot = {picture.pivot->x / size.w, picture.pivot->y / size.h};
        take_(picture);
    }

    const SpriteSource &source_;
    const SpriteSettings &settings_;
    const std::function<void(const Picture &)> &take_;
    std::string &remark_;
};

} // namespace

ImportNotes import_pictures(const SpriteSource &source, const Reader &reader,
                            const std::function<void(const Picture &)> &take) {
    ImageFile file(reader.open(source.path));
    if (source.may_be_page && is_marked_page(file, file_name_of(source.path))) return {true};
    ImportNotes notes;
    const Cutter cutter(source, take, notes.misfit);
    const Playback playback = source.settings->animations ? file.playback() : Playback();
    if (playback.frame_count == 1) {
        cutter.cut(file.read_still(), {});
        return notes;
    }
    size_t number = 0;
    file.read_frames([&](Image canvas, int32_t duration) {
        cutter.cut(std::move(canvas), FileFrame{number++, 0, duration, playback.plays});
    });
    return notes;
}

} // namespace snug::tool
