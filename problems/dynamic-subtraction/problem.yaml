grundy: 1
name:
  en: Dynamic Subtraction
  zh: 动态减法游戏
source: Thomas S. Ferguson, Game Theory, Part I, section 1.5
limits:
  time_limit: 2
  memory: 256
