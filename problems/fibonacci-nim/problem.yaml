grundy: 1
name:
  en: Fibonacci Nim
  zh: 斐波那契尼姆
source: Thomas S. Ferguson, Game Theory, Part I, section 1.5
limits:
  time_limit: 2
  memory: 256
