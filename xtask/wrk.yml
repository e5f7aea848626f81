# What wrk gives a script and takes from it, for selene.
base: lua51
globals:
  wrk: { any: true }
  setup: { any: true }
  init: { any: true }
  request: { any: true }
  response: { any: true }
  delay: { any: true }
  done: { any: true }
  counts: { any: true }
