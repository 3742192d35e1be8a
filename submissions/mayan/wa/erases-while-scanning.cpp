// Wrong: it erases each run as soon as it finds it, so a run that shares a block with that one is missed.
#include <algorithm>
#include <iostream>
#include <string>
using namespace std;

// A board is 5 columns of 8 characters; '.' is no block.
void gravity(string& s) {
    for (int x = 0; x < 40; x += 8) fill(remove(&s[x], &s[x + 8], '.'), &s[x + 8], '.');
}

bool eraseRuns(string& s) {
    bool erased = false;
    for (int first = 0; first < 40; first++)
        for (int stride : {8, 1}) {
            int end = first;
            while (end < 40 && s[first] != '.' && s[end] == s[first]) end += stride;
            if (end - first < 3 * stride) continue;
            for (int i = first; i < end; i += stride) s[i] = '.';  // the mistake
            erased = true;
        }
    return erased;
}

// The moves, or "-1\n".
string play(const string& s, int n) {
    if (n == 0) return s.find_first_not_of('.') == string::npos ? "" : "-1\n";
    string t;
    for (int i = s.find_first_not_of('.'); i >= 0; i = s.find_first_not_of('.', i + 1))
        for (bool right : {true, false}) {
            if (right ? i >= 32 : i < 8 || s[i - 8] != '.') continue;
            t = s;
            swap(t[i], t[right ? i + 8 : i - 8]);
            for (gravity(t); eraseRuns(t);) gravity(t);
            string rest = play(t, n - 1);
            if (rest[0] != '-') return to_string(i / 8) + ' ' + to_string(i % 8) + (right ? " 1\n" : " -1\n") + rest;
        }
    return "-1\n";
}

int main() {
    int n;
    cin >> n;
    string s;
    for (int colour; cin >> colour;) s += colour ? string(1, 'a' + colour) : string(8 - s.size() % 8, '.');
    cout << play(s, n);
}
