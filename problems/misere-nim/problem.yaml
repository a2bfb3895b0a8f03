grundy: 1
name:
  en: Misère Nim
  zh: 反尼姆游戏
source: Charles L. Bouton, Nim, a Game with a Complete Mathematical Theory (1901)
limits:
  time_limit: 2
  memory: 256
