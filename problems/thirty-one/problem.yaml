grundy: 1
name:
  en: Thirty-One
  zh: 三十一点
source: Thomas S. Ferguson, Game Theory, Part I, section 1.5
limits:
  time_limit: 2
  memory: 256
