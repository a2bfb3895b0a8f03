grundy: 1
name:
  en: SOS
  zh: SOS 游戏
source: Thomas S. Ferguson, Game Theory, Part I, section 1.5; 2017 ECL-Final, problem L
limits:
  time_limit: 2
  memory: 256
