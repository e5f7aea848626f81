# What Cassandra, Kafka and ClickHouse need beyond the usual tools. A plain `./run` does not install these.
channels:
  - conda-forge
dependencies:
  - maven=3.9.16
  - openjdk=17.0.18
  - pip=26.2.1
  - python=3.12.15
