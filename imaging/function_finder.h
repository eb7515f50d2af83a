#pragma once

#include "support/error.h"
#include "support/library.h"

#include <utility>

namespace snug::tool {

// Loads a decoder's library, and finds its functions by name. If the library is missing or too old, it throws
// an Error that starts with `subject`, such as "a.heic: HEIC".
class FunctionFinder {
  public:
    FunctionFinder(LibraryLoader load, const LibraryName &name, const char *least_version,
                   std::string subject)
        : library_(load(name)), title_(name.title), least_version_(least_version),
          subject_(std::move(subject)) {
        if (!library_.handle) throw Error("{} needs {}", subject_, library_.why_missing);
    }

    template <class Function> void operator()(Function *&function, const char *name) const {
        function = reinterpret_cast<Function *>(library_.find(library_.handle, name));
        if (!function)
            throw Error("{} needs {} {} or later; this one has no {}", subject_, title_, least_version_,
                        name);
    }

  private:
    Library library_;
    const char *title_, *least_version_;
    std::string subject_;
};

} // namespace snug::tool
