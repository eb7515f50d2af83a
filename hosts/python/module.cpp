#include "hosts/python/conversions.h"

NB_MODULE(_core, module) {
    using namespace snug::python;
    module.def("version", snug_version);
    bind_pack(module);
    bind_mosaic(module);
    bind_atlas(module);
    bind_cache(module);
}
