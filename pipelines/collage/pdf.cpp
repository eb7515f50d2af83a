#include "pipelines/collage/pdf.h"

#include "support/error.h"

#include <fmt/format.h>

namespace snug::tool {
namespace {

// The high bytes tell programs that the file is binary.
constexpr std::string_view kPdfOpening = "%PDF-1.4\n%\xe2\xe3\xcf\xd3\n%";

std::string in_points(int64_t micrometres) {
    const int64_t thousandths = (micrometres * 72'000 + Paper::kInch / 2) / Paper::kInch;
    return fmt::format("{}.{:03}", thousandths / 1000, thousandths % 1000);
}

// Objects are numbered from 1, as they are added.
class PdfWriter {
  public:
    explicit PdfWriter(std::string_view comment) { bytes_.append(kPdfOpening).append(comment) += '\n'; }

    void add(std::string_view entries) {
        open_object(entries);
        bytes_ += "endobj\n";
    }

    void add_stream(std::string_view entries, std::string_view data) {
        open_object(fmt::format("{}/Length {}", entries, data.size()));
        bytes_.append("stream\n").append(data).append("\nendstream\nendobj\n");
    }

    // The first object is the catalogue.
    std::string finish() {
        constexpr uint64_t kMaxOffset = 9'999'999'999;
        const uint64_t table = bytes_.size();
        if (table > kMaxOffset)
            throw Error("the PDF would be over its limit of 10 GB; lower --dpi or --quality");
        bytes_ += fmt::format("xref\n0 {}\n0000000000 65535 f \n", offsets_.size() + 1);
        for (const size_t offset : offsets_) bytes_ += fmt::format("{:010} 00000 n \n", offset);
        bytes_ += fmt::format("trailer\n<< /Size {} /Root 1 0 R >>\nstartxref\n{}\n%%EOF\n",
                              offsets_.size() + 1, table);
        return std::move(bytes_);
    }

  private:
    void open_object(std::string_view entries) {
        offsets_.push_back(bytes_.size());
        bytes_ += fmt::format("{} 0 obj\n<< {} >>\n", offsets_.size(), entries);
    }

    std::string bytes_;
    std::vector<size_t> offsets_;
};

} // namespace

std::string encode_pdf(size_t page_count, const std::function<std::string(size_t)> &jpeg_of, Size pixels,
                       Paper paper, std::string_view comment) {
    // After the catalogue, the list of pages and the drawing that all share, each page precedes its picture.
    const auto object_of = [](size_t page) { return 4 + 2 * page; };
    const std::string w = in_points(paper.w);
    const std::string h = in_points(paper.h);
    std::string kids;
    for (size_t page = 0; page < page_count; ++page) kids += fmt::format("{} 0 R\n", object_of(page));

    PdfWriter pdf(comment);
    pdf.add("/Type /Catalog /Pages 2 0 R");
    pdf.add(fmt::format("/Type /Pages /Count {} /Kids [\n{}]", page_count, kids));
    pdf.add_stream("", fmt::format("q {} 0 0 {} 0 0 cm /Picture Do Q", w, h));
    for (size_t page = 0; page < page_count; ++page) {
        pdf.add(fmt::format("/Type /Page /Parent 2 0 R /MediaBox [0 0 {} {}] /Contents 3 0 R "
                            "/Resources << /XObject << /Picture {} 0 R >> >>",
                            w, h, object_of(page) + 1));
        pdf.add_stream(
            fmt::format("/Type /XObject /Subtype /Image /Width {} /Height {} /ColorSpace /DeviceRGB "
                        "/BitsPerComponent 8 /Filter /DCTDecode ",
                        pixels.w, pixels.h),
            jpeg_of(page));
    }
    return pdf.finish();
}

std::string_view first_pdf_comment(std::string_view file) {
    if (!file.starts_with(kPdfOpening)) return {};
    file.remove_prefix(kPdfOpening.size());
    return file.substr(0, file.find('\n'));
}

} // namespace snug::tool
