#include "imaging/colour_profiles.h"

#include <lcms2.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <memory>

namespace snug::tool {
namespace {

// From a sample to its light, both from 0 to 1. An empty one is sRGB's.
using LightCurve = std::function<double(double)>;

constexpr Chromaticity kD65{0.3127, 0.3290};
constexpr Primaries kSrgbPrimaries{kD65, {0.64, 0.33}, {0.30, 0.60}, {0.15, 0.06}};

Primaries primaries_by_code(int code) {
    switch (code) {
    case 4: return {{0.310, 0.316}, {0.67, 0.33}, {0.21, 0.71}, {0.14, 0.08}}; // NTSC of 1953
    case 5: return {kD65, {0.64, 0.33}, {0.29, 0.60}, {0.15, 0.06}};           // PAL
    case 6:
    case 7: return {kD65, {0.630, 0.340}, {0.310, 0.595}, {0.155, 0.070}};            // SMPTE 170M
    case 9: return {kD65, {0.708, 0.292}, {0.170, 0.797}, {0.131, 0.046}};            // BT.2020
    case 11: return {{0.314, 0.351}, {0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}}; // DCI P3
    case 12: return {kD65, {0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}};           // Display P3
    default: return kSrgbPrimaries;
    }
}

double light_of_srgb(double sample) {
    return sample <= 0.04045 ? sample / 12.92 : std::pow((sample + 0.055) / 1.055, 2.4);
}

LightCurve power_curve(double exponent) {
    return [exponent](double sample) { return std::pow(sample, exponent); };
}

// Up to half of paper's white (203 nits, by BT.2408) the light is kept. All above shares the rest.
double tone_mapped(double nits) {
    constexpr double kPaperNits = 203, kKnee = 0.5;
    const double light = nits / kPaperNits, above = (light - kKnee) / (1 - kKnee);
    return light <= kKnee ? light : kKnee + (1 - kKnee) * above / (1 + above);
}

// These two are from BT.2100.
double light_of_pq(double sample) {
    const double root = std::pow(sample, 1 / 78.84375);
    return tone_mapped(10000 * std::pow(std::max(root - 0.8359375, 0.0) / (18.8515625 - 18.6875 * root),
                                        1 / 0.1593017578125));
}

double light_of_hlg(double sample) {
    const double scene = sample <= 0.5 ? sample * sample / 3
                                       : (std::exp((sample - 0.55991073) / 0.17883277) + 0.28466892) / 12;
    return tone_mapped(1000 * std::pow(scene, 1.2));
}

// The curves of video cameras, such as BT.709's, are meant to be shown on a screen like sRGB's.
LightCurve curve_by_code(int code) {
    switch (code) {
    case 4: return power_curve(2.2);
    case 5: return power_curve(2.8);
    case 8: return power_curve(1);
    case 16: return light_of_pq;
    case 17: return power_curve(2.6);
    case 18: return light_of_hlg;
    default: return {};
    }
}

bool are_srgb_primaries(const Primaries &primaries) {
    const auto is_near = [&](Chromaticity Primaries::*which) {
        const Chromaticity a = primaries.*which, b = kSrgbPrimaries.*which;
        return std::abs(a.x - b.x) + std::abs(a.y - b.y) < 0.002;
    };
    return std::ranges::all_of(
        std::array{&Primaries::white, &Primaries::red, &Primaries::green, &Primaries::blue}, is_near);
}

std::string rgb_profile(const Primaries &primaries, const LightCurve &light_of) {
    if (!light_of && are_srgb_primaries(primaries)) return {};
    // It is applied to samples of 8 bits, and has an entry for each.
    std::array<cmsUInt16Number, 256> lights{};
    for (size_t i = 0; i < lights.size(); ++i) {
        const double sample = double(i) / 255;
        lights[i] =
            cmsUInt16Number(std::lround(65535 * (light_of ? light_of(sample) : light_of_srgb(sample))));
    }
    const std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)> curve(
        cmsBuildTabulatedToneCurve16(nullptr, lights.size(), lights.data()), cmsFreeToneCurve);
    if (!curve) throw std::bad_alloc();
    const std::array curves{curve.get(), curve.get(), curve.get()};
    const auto bright = [](Chromaticity of) { return cmsCIExyY{of.x, of.y, 1}; };
    const cmsCIExyY white = bright(primaries.white);
    const cmsCIExyYTRIPLE corners{bright(primaries.red), bright(primaries.green), bright(primaries.blue)};
    const std::unique_ptr<void, decltype(&cmsCloseProfile)> profile(
        cmsCreateRGBProfile(&white, &corners, curves.data()), cmsCloseProfile);
    cmsUInt32Number length = 0;
    if (!profile || cmsSaveProfileToMem(profile.get(), nullptr, &length) == 0) return {};
    std::string bytes(length, '\0');
    return cmsSaveProfileToMem(profile.get(), bytes.data(), &length) != 0 ? bytes : "";
}

} // namespace

std::string profile_for_gamma(std::optional<double> gamma, const std::optional<Primaries> &primaries) {
    // Programs write 1 / 2.2 where they mean sRGB.
    const bool has_own_curve = gamma && *gamma >= 0.01 && *gamma <= 100 && std::abs(*gamma * 2.2 - 1) > 0.015;
    const bool has_own_primaries = primaries && primaries->white.y > 0;
    return rgb_profile(has_own_primaries ? *primaries : kSrgbPrimaries,
                       has_own_curve ? power_curve(1 / *gamma) : LightCurve());
}

std::string profile_for_code_points(int primaries, int transfer) {
    return rgb_profile(primaries_by_code(primaries), curve_by_code(transfer));
}

} // namespace snug::tool
