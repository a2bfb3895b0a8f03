grundy: 1
name:
  en: Tokens on a Graph
  zh: 有向图游戏
source: The theorem of Roland Sprague (1935) and Patrick Grundy (1939)
limits:
  time_limit: 2
  memory: 256
