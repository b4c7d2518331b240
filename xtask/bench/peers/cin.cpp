// Every workload as it is usually solved in C++: `cin`, with synchronisation off.

#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

using namespace std;

static const char* join_k() {
    int size, k;
    cin >> size >> k;
    vector<string> rows(size);
    for (string& row : rows) {
        cin >> row;
        fill(remove(row.rbegin(), row.rend(), '.'), row.rend(), '.');
    }
    int wins = 0;
    for (auto [down, right] : {pair{0, 1}, {1, 0}, {1, 1}, {1, -1}}) {
        vector<int> above(size), here(size);
        for (int r = 0; r < size; r++, swap(above, here))
            for (int c = 0; c < size; c++) {
                int from = c - right;
                bool goes_on = r >= down && from >= 0 && from < size && rows[r - down][from] == rows[r][c];
                here[c] = goes_on ? (down ? above : here)[from] + 1 : 1;
                if (here[c] >= k) wins |= (rows[r][c] == 'R') + 2 * (rows[r][c] == 'B');
            }
    }
    static const char* names[] = {"Neither", "Red", "Blue", "Both"};
    return names[wins];
}

int main(int, char** arguments) {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    string task = arguments[1], coins;
    long long count, n, a, b, total = 0;
    cin >> count;
    if (task == "sum") {
        while (count-- && cin >> a) total += a;
        cout << total << '\n';
    } else if (task == "many-aplusb") {
        while (count-- && cin >> a >> b) cout << a + b << '\n';
    } else if (task == "rbs-game") {
        while (count-- && cin >> n >> a >> b)
            cout << ((a + n / 2 * (a + b)) % 2 == 0 && (n == 1 || a >= 2 * b) ? "1\n" : "0\n");
    } else if (task == "coin-games") {
        while (count-- && cin >> n >> coins) cout << (std::count(coins.begin(), coins.end(), 'U') % 2 ? "YES\n" : "NO\n");
    } else {
        for (long long i = 1; i <= count; i++) cout << "Case #" << i << ": " << join_k() << '\n';
    }
}
