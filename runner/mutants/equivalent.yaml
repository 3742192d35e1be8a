# The mutants that the data accepts, each with the reason why no valid input can reject it.
mayan:
  solution: submissions/mayan/ac/plain-search.cpp
  equivalent:
    - reason: The extra element is never used, or stays 0.
      mutants:
        - "6: using Column = std::array<int, 9>;"
        - "7: using Board = std::array<Column, 6>;"
        - "14: std::array<Move, 6> moves;"
        - "47: std::array<int, 12> count = {};"
    - reason: Row 7 is always empty, so looking at it changes nothing.
      mutants:
        - "19: for (int y = 0; y <= 7; y++) {"
        - "19: for (int y = 0; y < 8; y++) {"
        - "31: for (int y = 0; y <= 7; y++) {"
        - "31: for (int y = 0; y < 8; y++) {"
        - "38: if (y <= 5 && old[x][y + 1] == colour && old[x][y + 2] == colour) {"
        - "38: if (y < 6 && old[x][y + 1] == colour && old[x][y + 2] == colour) {"
    - reason: After a fall, every cell above an empty one is empty.
      mutants:
        - "33: if (colour == 0) continue;"
    - reason: It prunes less, and what the pruning skips holds no solution.
      mutants:
        - "53: if (left == 2 || left == 2) return false;"
        - "53: if (left == 1 && left == 2) return false;"
        - "53: if (left == 1 || left == 1) return false;"
    - reason: The direction is only ever 1 or -1.
      mutants:
        - "57: for (int direction = 1; direction >= -2; direction -= 2) {"
        - "60: if (direction <= 0 && b[to][y] != 0) continue;"
        - "60: if (direction < 1 && b[to][y] != 0) continue;"
    - reason: Left is the last direction, so leaving the loop skips nothing more.
      mutants:
        - "60: if (direction < 0 && b[to][y] != 0) break;"
    - reason: It also tries moves that repeat an earlier move's position, which has already failed.
      mutants:
        - "60: if (direction < -1 && b[to][y] != 0) continue;"
        - "63: triedEqual = false;"
    - reason: A column's 0 comes by its eighth number and ends the loop first.
      mutants:
        - "82: for (int y = 0; y <= 8; y++) {"
        - "82: for (int y = 0; y < 9; y++) {"

chinese-checker:
  solution: submissions/chinese-checker/ac/flood.cpp
  equivalent:
    - reason: The extra row or column is never used.
      mutants:
        - "11: using Grid = std::array<std::array<bool, 18>, 17>;"
        - "11: using Grid = std::array<std::array<bool, 17>, 18>;"
    - reason: It walks on past the landing cell, where nothing more is counted.
      mutants:
        - "21: for (int distance = 1; pivot == 0 || distance <= 3 * pivot; distance++) {"
