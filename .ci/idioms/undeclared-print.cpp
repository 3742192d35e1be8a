int main() { print(3); }
