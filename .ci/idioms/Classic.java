import java.util.Scanner;

public class Classic {
  static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }

  public static void main(String[] arguments) {
    Scanner in = new Scanner(System.in);
    System.out.println(in.nextInt() + in.nextInt() + depth(500_000) - 500_000);
  }
}
