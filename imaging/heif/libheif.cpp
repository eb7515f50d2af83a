#include "imaging/heif/libheif.h"

#include "imaging/function_finder.h"

namespace snug::tool::heif {

Functions::Functions(LibraryLoader load, const std::string &subject) {
    const FunctionFinder find(load, kLibrary, "1.15", subject);
    find(new_file, "heif_context_alloc");
    find(free_file, "heif_context_free");
    find(set_threads, "heif_context_set_max_decoding_threads");
    find(read, "heif_context_read_from_memory_without_copy");
    find(primary_item, "heif_context_get_primary_image_handle");
    find(free_item, "heif_image_handle_release");
    find(width, "heif_image_handle_get_width");
    find(height, "heif_image_handle_get_height");
    find(is_premultiplied, "heif_image_handle_is_premultiplied_alpha");
    find(list_metadata, "heif_image_handle_get_list_of_metadata_block_IDs");
    find(metadata_size, "heif_image_handle_get_metadata_size");
    find(metadata, "heif_image_handle_get_metadata");
    find(profile_size, "heif_image_handle_get_raw_color_profile_size");
    find(profile, "heif_image_handle_get_raw_color_profile");
    find(nclx, "heif_image_handle_get_nclx_color_profile");
    find(free_nclx, "heif_nclx_color_profile_free");
    find(decode, "heif_decode_image");
    find(free_picture, "heif_image_release");
    find(plane, "heif_image_get_plane_readonly");
    find(plane_width, "heif_image_get_width");
    find(plane_height, "heif_image_get_height");
    find(plane_bits, "heif_image_get_bits_per_pixel_range");
}

std::string why_codec_is_missing(const Library &library, Codec codec) {
    const auto start = reinterpret_cast<Status (*)(void *)>(library.find(library.handle, "heif_init"));
    const auto has_decoder =
        reinterpret_cast<int (*)(Codec)>(library.find(library.handle, "heif_have_decoder_for_format"));
    if (!start || !has_decoder) return "libheif 1.15 or later";
    // Only its first call does anything. If it fails, the codecs that are built in may still do.
    start(nullptr);
    if (has_decoder(codec) != 0) return {};
    return fmt::format("libheif's {} decoder (the package libheif-plugin-{} in Debian), which is missing",
                       codec == Codec::kHevc ? "HEVC" : "AV1", codec == Codec::kHevc ? "libde265" : "dav1d");
}

} // namespace snug::tool::heif
