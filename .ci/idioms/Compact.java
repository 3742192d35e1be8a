public record Pair(int a, int b) {}

void main() {
  var numbers = IO.readln().split(" ");
  var pair = new Pair(Integer.parseInt(numbers[0]), Integer.parseInt(numbers[1]));
  IO.println(pair.a() + pair.b());
}
