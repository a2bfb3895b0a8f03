grundy: 1
name: Untitled
limits:
  time_limit: 2 # seconds of CPU time
  memory: 256 # MiB
# Each test joins every subtask whose condition it meets. The names are those of input.ts.
subtasks:
  - { name: small, points: 30, where: n <= 1000 }
  - { name: binary, points: 20, where: a <= 1 }
  - { name: full, points: 50 }
