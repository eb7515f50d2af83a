// The desktops that can show a slideshow of ours.
#pragma once

#include <optional>

namespace snug::tool {

enum class Desktop { kGnome, kCinnamon, kMate, kPlasma };

const char *title_of(Desktop desktop);

// By XDG_CURRENT_DESKTOP, and nothing if that names none. Throws for any other desktop: many bring GNOME's
// settings along, and ignore them.
std::optional<Desktop> current_desktop();

} // namespace snug::tool
