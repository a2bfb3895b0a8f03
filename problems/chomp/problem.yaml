grundy: 1
name:
  en: Chomp
  zh: 毒巧克力
source: Thomas S. Ferguson, Game Theory, Part I, section 1.5
limits:
  time_limit: 2
  memory: 256
