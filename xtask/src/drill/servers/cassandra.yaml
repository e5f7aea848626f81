# A small node. What is marked "as on a real site" is what docs/server/cassandra.md asks for.

cluster_name: zaseki
partitioner: org.apache.cassandra.dht.Murmur3Partitioner
storage_compatibility_mode: NONE

# As on a real site: a write is on disk before it is confirmed, consensus takes two round trips and not four, a
# wrong clock loses no message, and a connection that a cut has stalled is soon replaced.
endpoint_snitch: GossipingPropertyFileSnitch
commitlog_sync: batch
paxos_variant: v2
internode_timeout: false
internode_tcp_user_timeout: 3s

# Each node is given its place, so that all can start at once.
num_tokens: 1
auto_bootstrap: false
auto_snapshot: false
concurrent_compactors: 1
compaction_throughput: 0MiB/s
commitlog_total_space: 512MiB
