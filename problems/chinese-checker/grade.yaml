title: Chinese Checker
aliases: [P9723, "9723"]
timeLimit: 1s
memoryLimit: 256MiB
seed: 2022
groups:
  - { name: sample, points: 0, scoring: min }
  - { name: tests, points: 100, scoring: min }
