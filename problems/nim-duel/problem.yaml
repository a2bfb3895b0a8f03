grundy: 1
name:
  en: Nim Duel
  zh: 尼姆对决
source: Charles L. Bouton, Nim, a Game with a Complete Mathematical Theory (1901)
limits:
  time_limit: 2
  memory: 256
