#pragma once

#include <array>
#include <csetjmp>
#include <cstdio>

#include <jpeglib.h>

namespace snug::tool {

// libjpeg must not be returned to after an error, so it is left by a long jump.
struct JpegErrors : jpeg_error_mgr {
    JpegErrors() {
        jpeg_std_error(this);
        error_exit = fail;
    }

    // False if `step` failed. It must own nothing.
    template <class Step> bool run(Step step) {
        if (setjmp(exit) != 0) return false;
        step();
        return true;
    }

    [[noreturn]] static void fail(j_common_ptr codec) {
        auto &errors = *static_cast<JpegErrors *>(codec->err);
        errors.format_message(codec, errors.message.data());
        std::longjmp(errors.exit, 1);
    }

    std::jmp_buf exit{};
    std::array<char, JMSG_LENGTH_MAX> message{};
};

} // namespace snug::tool
