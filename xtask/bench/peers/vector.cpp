// io-util's own method with every check taken out, and the size of the numbers known beforehand:
// AVX2 masks find where numbers end, and four are parsed at once, backwards from there.

#include "print.hpp"

constexpr int BEHIND = 64;
alignas(64) static char input[BEHIND + BLOCK + 64];
alignas(64) static int64_t numbers[512];
static uint32_t ends[512];

template <int WORDS, bool SIGNED> static inline __m256i four_numbers(const uint32_t* ends) {
    __m256i total = _mm256_setzero_si256(), minus = total, open = _mm256_set1_epi8(-1);
    u64 scale = 1;
#pragma GCC unroll 3
    for (int back = 8; back <= 8 * WORDS; back += 8, scale *= E8) {
        auto word = [&](int lane) {
            int64_t word;
            memcpy(&word, input + ends[lane] - back, 8);
            return word;
        };
        __m256i words = _mm256_setr_epi64x(word(0), word(1), word(2), word(3));
        __m256i before = _mm256_cmpgt_epi8(_mm256_set1_epi8('0'), words);
        before |= _mm256_srli_epi64(before, 8);
        before |= _mm256_srli_epi64(before, 16);
        before |= _mm256_srli_epi64(before, 32);
        if (SIGNED) minus |= open & ~_mm256_srli_epi64(before, 8) & _mm256_cmpeq_epi8(words, _mm256_set1_epi8('-'));
        __m256i value = open & ~before & words & _mm256_set1_epi8(0x0F);
        value = _mm256_madd_epi16(_mm256_maddubs_epi16(value, _mm256_set1_epi16(0x010A)), _mm256_set1_epi32(0x10064));
        value = _mm256_mul_epu32(value, _mm256_set1_epi64x(10000)) + _mm256_srli_epi64(value, 32);
        total += back == 8 ? value : _mm256_mul_epu32(value, _mm256_set1_epi64x(scale));
        if (back == 24) total += _mm256_slli_epi64(_mm256_mul_epu32(value, _mm256_set1_epi64x(scale >> 32)), 32);
        open &= _mm256_cmpeq_epi64(before, _mm256_setzero_si256());
    }
    __m256i positive = _mm256_cmpeq_epi64(minus, _mm256_setzero_si256());
    return SIGNED ? positive - (total ^ positive) : total;
}

// Hands `take` the numbers after the first, in batches. It says how many it used: all, or all but one.
template <int WORDS, bool SIGNED, class Take> static void each_batch(Take take) {
    long length, kept = 0, first = 1;
    while ((length = read(0, input + BEHIND, BLOCK)) > 0) {
        memset(input + BEHIND + length, '0', 64);
        u64 carry = input[BEHIND - 1] > ' ';
        for (long at = BEHIND; at < BEHIND + length;) {
            long count = 0;
            for (; count < 256 && at < BEHIND + length; at += 64) {
                auto half = [](const char* bytes) -> u64 {
                    __m256i vector = _mm256_load_si256((const __m256i*)bytes);
                    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpgt_epi8(vector, _mm256_set1_epi8(' ')));
                };
                u64 inside = half(input + at) | half(input + at + 32) << 32, mask = ~inside & (inside << 1 | carry);
                uint32_t* end = ends + count;
                count += _mm_popcnt_u64(mask), carry = inside >> 63;
                do {
#pragma GCC unroll 8
                    for (int i = 0; i < (WORDS == 3 ? 4 : 8); i++) *end++ = at + _tzcnt_u64(mask), mask = _blsr_u64(mask);
                } while (mask);
            }
            if (!count) continue;
            for (int spare = 0; spare < 3; spare++) ends[count + spare] = BEHIND;
            for (long i = 0; i < count; i += 4)
                _mm256_storeu_si256((__m256i*)(numbers + kept + i), four_numbers<WORDS, SIGNED>(ends + i));
            count += kept;
            kept = count - first - take(numbers + first, count - first);
            numbers[0] = numbers[count - 1], first = 0;
        }
        memmove(input, input + length, BEHIND);
    }
}

int main(int, char** arguments) {
    if (!strcmp(arguments[1], "sum")) {
        long long total = 0;
        auto add = [&](const int64_t* values, long count) {
            long long sum = 0;
#pragma GCC unroll 8
            for (long i = 0; i < count; i++) sum += values[i];
            return total += sum, count;
        };
        !strcmp(arguments[2], "sum-small") ? each_batch<1, true>(add) : each_batch<2, true>(add);
        return printf("%lld\n", total) < 0;
    }
    fill_table();
    char* filled = output;
    each_batch<3, false>([&](const int64_t* values, long count) {
        char* out = filled;
        for (long i = 0; i + 1 < count; i += 2) out = print(out, values[i] + values[i + 1]);
        filled = out - output >= BLOCK ? flush(out) : out;
        return count & ~1;
    });
    return !flush(filled);
}
