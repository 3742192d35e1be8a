#include <bits/stdc++.h>
using namespace std;

int main() {
  int a, b;
  cin >> a >> b;
  promise<int> sum;
  thread([&] {
    try {
      throw runtime_error("thrown in a thread");
    } catch (const exception &) {
      sum.set_value(a + b);
    }
  }).detach();
  auto answer = async(launch::async, [&] { return sum.get_future().get(); });
  mutex lock;
  unique_lock<mutex> held(lock);
  condition_variable().wait_for(held, 1ms);
  cout << answer.get() << endl;
}
