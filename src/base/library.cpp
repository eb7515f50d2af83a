#include <snugpack/snugpack.h>

const char *snug_version(void) { return SNUG_VERSION; }

const char *snug_status_text(snug_status status) {
    switch (status) {
    case SNUG_OK: return "no error";
    case SNUG_ERROR_INVALID_ARGUMENT: return "invalid argument";
    case SNUG_ERROR_OUT_OF_MEMORY: return "out of memory";
    case SNUG_ERROR_NEGATIVE_SIZE: return "an item has a negative side";
    case SNUG_ERROR_ITEM_TOO_LARGE: return "an item is larger than the page";
    case SNUG_ERROR_TOO_MANY_ITEMS: return "too many items";
    case SNUG_ERROR_CONTRADICTION: return "the rules contradict each other";
    case SNUG_ERROR_GROUP_TOO_LARGE: return "a group does not fit on one page";
    case SNUG_ERROR_NO_ROOM: return "the items do not fit the atlas";
    case SNUG_ERROR_NO_PLAN: return "there is no plan, or it is out of date";
    case SNUG_ERROR_CANNOT_FIT: return "the items cannot fit the page";
    case SNUG_ERROR_NOT_FOUND: return "no layout was found";
    }
    return "unknown status";
}
