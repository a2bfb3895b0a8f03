grundy: 1
name:
  en: Anti-SG
  zh: Anti-SG 游戏
source: The SJ theorem of Jia Zhihao (2009)
limits:
  time_limit: 2
  memory: 256
