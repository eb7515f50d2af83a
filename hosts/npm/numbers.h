// JavaScript and the core trade lists of doubles in one buffer, so that no script knows a struct's layout.
// module.js is the other half.
#pragma once

#include <snugpack/snugpack.h>

#include <bit>
#include <type_traits>

// NOLINTNEXTLINE(bugprone-macro-parentheses): the name is pasted
#define SNUG_EXPORT(name) __attribute__((export_name(#name))) name

namespace snug::npm {

// Makes the buffer hold `count` numbers. Null if there is no memory.
double *resize_numbers(size_t count);
double *numbers();

// The script has checked that each is in its type's range.
class NumberReader {
  public:
    template <class... Fields> void read(Fields &...fields) { (read_one(fields), ...); }

  private:
    template <class Field> void read_one(Field &field) {
        if constexpr (std::is_enum_v<Field>)
            field = Field(int(*next_++));
        else
            field = Field(*next_++);
    }

    const double *next_ = numbers();
};

// A handle has more bits than a double can count, so they are copied.
struct Bits {
    uint64_t value;
};

// The buffer always has room for the fields of one struct.
class NumberWriter {
  public:
    template <class... Fields> void write(Fields... fields) { (write_one(fields), ...); }

  private:
    template <class Field> void write_one(Field field) { *next_++ = double(field); }
    void write_one(Bits bits) { *next_++ = std::bit_cast<double>(bits.value); }
    void write_one(snug_rect rect) { write(rect.x, rect.y, rect.w, rect.h); }

    double *next_ = numbers();
};

} // namespace snug::npm
