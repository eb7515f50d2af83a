// The three forms in which `rects` gives a layout.
#pragma once

#include "hosts/rects/tilted.h"

#include <cstdio>

namespace snug::tool {

void print_text(std::FILE *out, const SizeTable &table, const Layout &layout);
void print_json(std::FILE *out, const SizeTable &table, const Layout &layout, bool has_stock);
std::string draw_svg(const SizeTable &table, const Layout &layout);

void print_text(std::FILE *out, const SizeTable &table, const TiltedPage &page);
void print_json(std::FILE *out, const SizeTable &table, const TiltedPage &page);
std::string draw_svg(const SizeTable &table, const TiltedPage &page);

// Whether draw_svg made this text.
bool is_layout_svg(std::string_view text);

} // namespace snug::tool
