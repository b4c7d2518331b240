// Unchecked output for both C++ readers: eight digits at a time, from a table of four.

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <immintrin.h>
#include <unistd.h>

using u64 = uint64_t;
constexpr int BLOCK = 1 << 16;
constexpr u64 E8 = 100000000;

alignas(64) static char output[2 * BLOCK];
static uint32_t four_digits[10000];

static void fill_table() {
    for (uint32_t n = 0; n < 10000; n++)
        four_digits[n] = n / 1000 | n / 100 % 10 << 8 | n / 10 % 10 << 16 | n % 10 << 24;
}

static char* flush(char* out) { return write(1, output, out - output) < 0 ? nullptr : output; }

static inline char* print(char* out, u64 n) {
    auto eight = [](uint32_t n) { return four_digits[n / 10000] | u64(four_digits[n % 10000]) << 32; };
    auto put = [&](u64 digits, int skip) {
        digits = (digits | 0x3030303030303030) >> 8 * skip;
        memcpy(out, &digits, 8);
        out += 8 - skip;
    };
    auto head = [&](u64 digits) { put(digits, _tzcnt_u64(digits | 1ull << 56) / 8); };
    if (n >= E8 * E8) head(four_digits[n / (E8 * E8)] * (1ull << 32)), put(eight(n / E8 % E8), 0), put(eight(n % E8), 0);
    else if (n >= E8) head(eight(n / E8)), put(eight(n % E8), 0);
    else head(eight(n));
    *out = '\n';
    return out + 1;
}
