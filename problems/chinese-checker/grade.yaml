title: Chinese Checker
aliases: [P9723, "9723"]
# No official limits are known; these are ours.
timeLimit: 1s
memoryLimit: 256MiB
seed: 2022

groups:
  - { name: sample, points: 0, scoring: min }

  - name: tests
    points: 100
    scoring: min
    generate:
      - { name: steps, generator: everyStep, count: 6 }
      - { name: blockers, generator: everyBlocker, count: 3 }
      - { name: sizes-1-to-60, generator: everySize, args: { min: 1, max: 60 } }
      - { name: sizes-61-to-121, generator: everySize, args: { min: 61, max: 121 } }
      - { name: sparse, generator: scattered, args: { min: 4, max: 15 } }
      - { name: lively, generator: scattered, count: 2, args: { min: 16, max: 50 } }
      - { name: crowded, generator: scattered, args: { min: 110, max: 121 } }
      - { name: cycles, generator: lattices, args: { boards: 40 } }
      - { name: long-chains, generator: longChains, args: { rounds: 30000 } }
      - { name: most-moves, generator: mostMoves, args: { rounds: 10000 } }
