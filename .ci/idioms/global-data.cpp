#include <iostream>
using namespace std;

int data[2];

int main() {
  cin >> data[0] >> data[1];
  uint64_t sum = data[0] + data[1];
  cout << sum;
}
