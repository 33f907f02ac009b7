/* Colours are worked out in the Oklab space, where equal steps look equal, so that no hue outshines another.
 */
#include "palette.h"

#include <math.h>
#include <string.h>

#include "cli/failure.h"

static uint8_t encode_channel(float linear)
{
    linear = fmaxf(0, fminf(linear, 1));
    const float encoded = linear <= 0.0031308F ? 12.92F * linear : 1.055F * powf(linear, 1 / 2.4F) - 0.055F;
    return (uint8_t)lroundf(255 * encoded);
}

static colour from_oklab(float lightness, float a, float b)
{
    const float l = powf(lightness + 0.39634F * a + 0.21580F * b, 3);
    const float m = powf(lightness - 0.10556F * a - 0.06385F * b, 3);
    const float s = powf(lightness - 0.08948F * a - 1.29149F * b, 3);
    return (colour){encode_channel(4.07674F * l - 3.30771F * m + 0.23097F * s),
                    encode_channel(-1.26844F * l + 2.60976F * m - 0.34132F * s),
                    encode_channel(-0.00420F * l - 0.70342F * m + 1.70761F * s), 255};
}

static colour from_hue(float lightness, float chroma, float degrees)
{
    const float angle = degrees * (float)(M_PI / 180);
    return from_oklab(lightness, chroma * cosf(angle), chroma * sinf(angle));
}

colour category_colour(uint32_t index)
{
    static const struct {
        float lightness, chroma, degrees;
    } firsts[] = {{0.78F, 0.13F, 225}, {0.75F, 0.18F, 50}, {0.90F, 0.16F, 100}, {0.76F, 0.16F, 155},
                  {0.72F, 0.17F, 310}, {0.64F, 0.21F, 20}, {0.92F, 0.07F, 190}, {0.62F, 0.17F, 268},
                  {0.84F, 0.10F, 355}, {0.66F, 0.11F, 105}};
    if (index < COUNT_OF(firsts))
        return from_hue(firsts[index].lightness, firsts[index].chroma, firsts[index].degrees);
    /* The golden angle never returns to a hue. */
    return from_hue(0.68F + 0.09F * (float)(index % 3), 0.15F, 137.508F * (float)index);
}

bool named_colour(const char *name, colour *found)
{
    static const struct {
        const char *word;
        float lightness, degrees;
    } hues[] = {{"red", 0.64F, 25}, {"yellow", 0.86F, 100}, {"green", 0.70F, 145}, {"blue", 0.64F, 258}};
    const size_t length = strcspn(name, "_-");
    for (size_t i = 0; i < COUNT_OF(hues); i++) {
        if (strlen(hues[i].word) == length && strncmp(name, hues[i].word, length) == 0) {
            *found = name[length] ? from_hue(hues[i].lightness + 0.14F, 0.11F, hues[i].degrees)
                                  : from_hue(hues[i].lightness, 0.19F, hues[i].degrees);
            return true;
        }
    }
    return false;
}

colour ramp_colour(float share)
{
    return from_hue(0.56F + 0.39F * share, 0.17F - 0.02F * share, 265 + 200 * share);
}

colour heading_colour(float x, float z)
{
    const float gain = 1 / fmaxf(hypotf(x, z), 0.5F);
    return from_oklab(0.80F + 0.05F * gain * z, 0.14F * gain * x, 0.15F * gain * z);
}
