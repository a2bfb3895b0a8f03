grundy: 1
name:
  en: Empty and Divide
  zh: 清空与分堆
source: Thomas S. Ferguson, Game Theory, Part I, section 1.5
limits:
  time_limit: 2
  memory: 256
