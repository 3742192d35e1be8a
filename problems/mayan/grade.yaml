title: Mayan
aliases: [P1312, "1312", Mayan游戏]
timeLimit: 3s
memoryLimit: 128MiB
files: { input: mayan.in, output: mayan.out }
seed: 2011
groups:
  - { name: sample, points: 0, scoring: min }
  - { name: bottom-row, points: 30, scoring: min }
  - { name: small, points: 20, scoring: min }
  - { name: large, points: 30, scoring: min }
  - { name: spare-moves, points: 20, scoring: min }
