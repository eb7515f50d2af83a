/* Debian's Dear ImGui leaves stb's functions to the linker, and so gets these. */
#define STB_RECT_PACK_IMPLEMENTATION
#include RECT_PACK_HEADER
