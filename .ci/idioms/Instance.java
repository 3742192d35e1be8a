class Solver {
  void main() { System.out.println(3); }
}
