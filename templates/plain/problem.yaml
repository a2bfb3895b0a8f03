grundy: 1
name: Untitled
limits:
  time_limit: 2 # seconds of CPU time
  memory: 256 # MiB
