// A contestant's fast reader: block reads, a number at a time, eight digits at a time, no checks.

#include "print.hpp"

static char input[BLOCK + 256];

static inline u64 value_of(u64 digits) {
    digits = ((digits & 0x0F0F0F0F0F0F0F0F) * 2561 >> 8) & 0x00FF00FF00FF00FF;
    digits = (digits * 6553601 >> 16) & 0x0000FFFF0000FFFF;
    return digits * 42949672960001 >> 32;
}

[[gnu::noinline]] static char* refill(char* at, char* end) {
    memmove(input, at, end - at);
    for (end = input + (end - at); end - input < 128;) {
        long length = read(0, end, input + BLOCK - end);
        if (length <= 0) return (char*)memset(end, ' ', 128) + 128;
        end += length;
    }
    return end;
}

struct Reader {
    char *at = input, *end = input;

    u64 word(int offset) {
        u64 word;
        memcpy(&word, at + offset, 8);
        return word;
    }

    template <bool SIGNED> [[gnu::always_inline]] int64_t next() {
        static constexpr u64 TENS[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000};
        if (__builtin_expect(end - at < 64, 0)) end = refill(at, end), at = input;
        while (*at <= ' ') at++;
        u64 digits = word(0), others = ~digits & 0x1010101010101000, value;
        bool negative = SIGNED && (char)digits == '-';
        digits ^= negative ? 0x0D : 0;
        if (others) {
            int count = _tzcnt_u64(others) / 8;
            value = value_of(digits << (64 - 8 * count));
            at += count + 1;
        } else {
            int offset = 8;
            value = value_of(digits);
            if (!(~word(8) & 0x1010101010101010)) value = value * E8 + value_of(word(8)), offset = 16;
            int count = _tzcnt_u64(~word(offset) & 0x1010101010101010) / 8;
            value = value * TENS[count] + value_of(word(offset) << (56 - 8 * count) << 8);
            at += offset + count + 1;
        }
        return negative ? -value : value;
    }
};

int main(int, char** arguments) {
    Reader reader;
    long count = reader.next<false>();
    if (!strcmp(arguments[1], "sum")) {
        long long total = 0;
        while (count--) total += reader.next<true>();
        return printf("%lld\n", total) < 0;
    }
    fill_table();
    char* out = output;
    while (count--) {
        u64 a = reader.next<false>();
        out = print(out, a + reader.next<false>());
        if (out - output >= BLOCK) out = flush(out);
    }
    return !flush(out);
}
