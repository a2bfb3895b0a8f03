grundy: 1
name:
  en: Chomp, the Winning Move
  zh: 毒巧克力：必胜走法
source: Thomas S. Ferguson, Game Theory, Part I, section 1.5
limits:
  time_limit: 2
  memory: 256
