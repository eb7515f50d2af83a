#include "builder/wallpaper/desktop.h"

#include "support/error.h"
#include "support/text.h"

#include <cstdlib>

namespace snug::tool {

const char *title_of(Desktop desktop) {
    switch (desktop) {
    case Desktop::kCinnamon: return "Cinnamon";
    case Desktop::kMate: return "MATE";
    case Desktop::kPlasma: return "Plasma";
    case Desktop::kGnome: break;
    }
    return "GNOME";
}

std::optional<Desktop> current_desktop() {
    const char *given = std::getenv("XDG_CURRENT_DESKTOP");
    if (!given || *given == '\0') return std::nullopt;
    // The most specific name comes first, as in "Budgie:GNOME".
    const std::string names = ascii_lower(given);
    for (const std::string_view name : split(names, ':')) {
        if (name.starts_with("budgie"))
            throw Error("Budgie does not play slideshows, and would show a plain colour instead");
        if (name == "gnome" || name.starts_with("gnome-")) return Desktop::kGnome;
        if (name == "x-cinnamon" || name == "cinnamon") return Desktop::kCinnamon;
        if (name == "mate") return Desktop::kMate;
        if (name == "kde") return Desktop::kPlasma;
    }
    throw Error("this desktop is {}, and --install works only in GNOME, Cinnamon, MATE and KDE Plasma; if it "
                "follows GNOME's settings, run this with XDG_CURRENT_DESKTOP=GNOME",
                printable(given));
}

} // namespace snug::tool
