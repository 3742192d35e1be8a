mayan:
  solution: submissions/mayan/ac/plain-search.cpp
  equivalent: []
chinese-checker:
  solution: submissions/chinese-checker/ac/flood.cpp
  equivalent: []
