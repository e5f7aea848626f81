# What Redis gives a script, for selene.
base: lua51
globals:
  ARGV:
    any: true
  KEYS:
    any: true
  redis:
    any: true
