grundy: 1
name:
  en: Nim, the Winning Move
  zh: 尼姆游戏的必胜操作
source: Charles L. Bouton, Nim, a Game with a Complete Mathematical Theory (1901)
limits:
  time_limit: 2
  memory: 256
