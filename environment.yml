# The tools that ./run installs. Changing this file makes ./run install them afresh.
channels:
  - conda-forge
dependencies:
  - binaryen=121
  - cargo-deny=0.19.0
  - docker-compose=5.5.1
  - mailpit=1.30.1
  - nginx=1.31.1
  - nodejs=22.22.3
  - patchelf=0.17.2
  - postgresql=18.6
  - rust=1.96.0
  - rust-std-wasm32-unknown-unknown=1.96.0
  - selene=0.29.0
  - shellcheck=0.11.0
  - valkey-server=9.1.0
  - wrk=4.2.0
