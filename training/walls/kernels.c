// Convolution and batch normalisation in bfloat16, for Arm cores with the BFMMLA instruction. See kernels.py.
//
// A tensor is [group of 4 pictures][row][column][block of 4 channels][picture][channel]. One vector then holds
// 2 pictures by 4 channels, which is the operand that BFMMLA multiplies by 4 channels of 2 filters.
#include <arm_neon.h>
#include <stdlib.h>
#include <string.h>

typedef bfloat16_t half;
#define EACH(i, count) for (long i = 0; i < (count); i++)
#define UNROLLED(i, count) _Pragma("GCC unroll 4") EACH(i, count)

static half *scratch(int slot, long count) {
    static half *memory[2];
    static long size[2];
    if (size[slot] < count) memory[slot] = realloc(memory[slot], (size[slot] = count) * sizeof(half));
    return memory[slot];
}

static inline float32x4_t widened(const half *at) {
    return vreinterpretq_f32_u32(vshll_n_u16(vld1_u16((const uint16_t *)at), 16));
}

static inline void store(half *at, float32x4_t low, float32x4_t high) {
    vst1q_bf16(at, vcvtq_high_bf16_f32(vcvtq_low_bf16_f32(low), high));
}

// Weights are [block of 8 filters][tap][block of 4 channels][filter][channel]. The kernel's side is 1 or 3.
void convolve(const half *x, const half *weights, half *y, long groups, long rows, long columns, long before,
              long after, long side) {
    long pad = side / 2, pixel = before * 4, line = (columns + 2 * pad) * pixel, steps = side * before / 4;
    half *padded = scratch(0, (rows + 2 * pad) * line);
    if (pad) memset(padded, 0, (rows + 2) * line * sizeof(half));
    EACH(group, groups) {
        const half *source = x + group * rows * columns * pixel;
        if (pad) {
            EACH(row, rows)
            memcpy(padded + (row + 1) * line + pixel, source + row * columns * pixel, columns * pixel * sizeof(half));
            source = padded;
        }
        EACH(row, rows) EACH(filters, after / 8) for (long next = 0; next < columns; next += 2) {
            long column = next + 1 < columns ? next : columns - 2;
            float32x4_t sums[4][4] = {0};
            const half *w = weights + filters * side * steps * 32;
            EACH(down, side) {
                const half *at = source + (row + down) * line + column * pixel;
                for (long step = 0; step < steps; step++, at += 16, w += 32) {
                    bfloat16x8_t a[4], b[4];
                    UNROLLED(i, 4) a[i] = vld1q_bf16(at + i / 2 * pixel + i % 2 * 8), b[i] = vld1q_bf16(w + 8 * i);
                    UNROLLED(i, 4) UNROLLED(j, 4) sums[i][j] = vbfmmlaq_f32(sums[i][j], a[i], b[j]);
                }
            }
            half *out = y + ((group * rows + row) * columns + column) * after * 4 + filters * 32;
            UNROLLED(i, 4) UNROLLED(j, 2) {
                float64x2_t one = (float64x2_t)sums[i][2 * j], other = (float64x2_t)sums[i][2 * j + 1];
                store(out + i / 2 * after * 4 + j * 16 + i % 2 * 8, (float32x4_t)vzip1q_f64(one, other),
                      (float32x4_t)vzip2q_f64(one, other));
            }
        }
    }
}

// One group as [block of 8 channels][pixel][channel][picture], with a row and a column of zeros between rows.
static half *by_channel(int slot, const half *x, long rows, long columns, long channels, long pad, long length) {
    half *out = scratch(slot, length * channels * 4);
    if (pad) memset(out, 0, length * channels * 4 * sizeof(half));
    EACH(row, rows) EACH(block, channels / 8) EACH(column, columns) {
        const uint16_t *from = (const uint16_t *)x + (row * columns + column) * channels * 4 + block * 32;
        uint16_t *to = (uint16_t *)out + (block * length + (row + pad) * (columns + pad) + column + pad) * 32;
        UNROLLED(i, 2) {
            uint16x8_t a = vld1q_u16(from + 16 * i), b = vld1q_u16(from + 16 * i + 8);
            uint16x8_t even = vuzp1q_u16(a, b), odd = vuzp2q_u16(a, b);
            vst1q_u16(to + 16 * i, vuzp1q_u16(even, odd));
            vst1q_u16(to + 16 * i + 8, vuzp2q_u16(even, odd));
        }
    }
    return out;
}

// Adds to `result`, which is [block of 8 filters][block of 8 channels][tap][filter pair][channel pair][2][2].
void weight_gradient(const half *x, const half *gradient, float *result, long groups, long rows, long columns,
                     long before, long after, long side) {
    const long CHUNK = 192;  // pixels, so that both operands stay in the first cache
    long pad = side / 2, line = columns + pad, first = pad * (line + 1), last = first + rows * line;
    long length = last + first;
    EACH(group, groups) {
        half *inputs = by_channel(0, x + group * rows * columns * before * 4, rows, columns, before, pad, length);
        half *errors = by_channel(1, gradient + group * rows * columns * after * 4, rows, columns, after, pad, length);
        for (long begin = first; begin < last; begin += CHUNK) {
            long count = last - begin < CHUNK ? last - begin : CHUNK;
            float *out = result;
            EACH(filters, after / 8) EACH(block, before / 8) EACH(tap, side * side) {
                const half *e = errors + (filters * length + begin) * 32;
                const half *at = inputs + (block * length + begin - first + tap / side * line + tap % side) * 32;
                float32x4_t sums[4][4];
                UNROLLED(i, 4) UNROLLED(j, 4) sums[i][j] = vld1q_f32(out + 16 * i + 4 * j);
                for (long step = 0; step < count; step++, e += 32, at += 32) {
                    bfloat16x8_t a[4], b[4];
                    UNROLLED(i, 4) a[i] = vld1q_bf16(e + 8 * i), b[i] = vld1q_bf16(at + 8 * i);
                    UNROLLED(i, 4) UNROLLED(j, 4) sums[i][j] = vbfmmlaq_f32(sums[i][j], a[i], b[j]);
                }
                UNROLLED(i, 4) UNROLLED(j, 4) vst1q_f32(out + 16 * i + 4 * j, sums[i][j]);
                out += 64;
            }
        }
    }
}

// In what follows, `terms` and `sums` are rows of one float for each channel.
#define EACH_BLOCK EACH(pixel, pixels) for (long c = 0, at = pixel * channels * 4; c < channels; c += 4, at += 16)
#define TERM(row) vld1q_f32(terms + (row) * channels + c)
#define ADD(row, value) vst1q_f32(sums + (row) * channels + c, vld1q_f32(sums + (row) * channels + c) + (value))

// Adds up y and its square.
void moments(const half *y, float *sums, long pixels, long channels) {
    EACH_BLOCK {
        float32x4_t plain = {0}, squares = {0};
        UNROLLED(i, 4) {
            float32x4_t value = widened(y + at + 4 * i);
            plain += value, squares += value * value;
        }
        ADD(0, plain), ADD(1, squares);
    }
}

// max(0, y * terms[0] + terms[1])
void activate(const half *y, const float *terms, half *out, long pixels, long channels) {
    EACH_BLOCK {
        float32x4_t scale = TERM(0), shift = TERM(1), value[4];
        UNROLLED(i, 4) value[i] = vmaxq_f32(widened(y + at + 4 * i) * scale + shift, vdupq_n_f32(0));
        store(out + at, value[0], value[1]), store(out + at + 8, value[2], value[3]);
    }
}

static inline float32x4_t where_positive(float32x4_t test, float32x4_t value) {
    return (float32x4_t)(vcgtzq_f32(test) & (uint32x4_t)value);
}

// Adds up the gradient that passes the activation, and that times y.
void gradient_moments(const half *y, const half *gradient, const float *terms, float *sums, long pixels, long channels) {
    EACH_BLOCK {
        float32x4_t scale = TERM(0), shift = TERM(1), plain = {0}, weighted = {0};
        UNROLLED(i, 4) {
            float32x4_t value = widened(y + at + 4 * i);
            float32x4_t passed = where_positive(value * scale + shift, widened(gradient + at + 4 * i));
            plain += passed, weighted += passed * value;
        }
        ADD(0, plain), ADD(1, weighted);
    }
}

// The gradient that passes the activation * terms[0] + y * terms[2] + terms[3]
void input_gradient(const half *y, const half *gradient, const float *terms, half *out, long pixels, long channels) {
    EACH_BLOCK {
        float32x4_t scale = TERM(0), shift = TERM(1), slope = TERM(2), offset = TERM(3), result[4];
        UNROLLED(i, 4) {
            float32x4_t value = widened(y + at + 4 * i);
            float32x4_t passed = where_positive(value * scale + shift, widened(gradient + at + 4 * i));
            result[i] = passed * scale + value * slope + offset;
        }
        store(out + at, result[0], result[1]), store(out + at + 8, result[2], result[3]);
    }
}

// Adds `runs` runs of `length` values, which begin `stride` apart in both operands.
void add(const half *one, const half *other, half *out, long runs, long length, long stride) {
    EACH(run, runs) for (long at = run * stride; at < run * stride + length; at += 8, out += 8)
        store(out, widened(one + at) + widened(other + at), widened(one + at + 4) + widened(other + at + 4));
}
