-- A read asks another replica after 50 ms at the latest. By default it goes by recent reads alone, which after a cut
-- are so slow that one dead replica stalls it.

-- One partition for each link, and no TTL: a code is never given out again. Part -1 is the link as it was made, and
-- each other part holds the edits of the region with that number. `record.rs` explains the bodies.
create table if not exists @link (
    code text, part tinyint, body text,
    primary key (code, part)
) with compaction = {'class': 'LeveledCompactionStrategy'} and speculative_retry = 'MIN(99p,50ms)';

-- The lists of all links, of each owner's and of each host's, in one partition for each hour. `at` is the
-- link's creation, in microseconds.
create table if not exists @listing (
    list text, hour int, at bigint, code text,
    primary key ((list, hour), at, code)
) with clustering order by (at desc, code desc) and speculative_retry = 'MIN(99p,50ms)';

-- The hours in which a list has anything.
create table if not exists @list_hour (
    list text, hour int,
    primary key (list, hour)
) with clustering order by (hour desc) and speculative_retry = 'MIN(99p,50ms)';

-- Idempotency keys, for 30 days.
create table if not exists @request (
    caller blob, key text, body text,
    primary key ((caller, key))
) with default_time_to_live = 2592000 and speculative_retry = 'MIN(99p,50ms)';

-- The visits that a cap has let through. Taking the cap away begins another round.
create table if not exists @visit (
    code text, round bigint, body text,
    primary key ((code, round))
) with speculative_retry = 'MIN(99p,50ms)';

-- A row is one app's total since the batch that it names.
create table if not exists @click (
    code text, device tinyint, day int, referrer text, since uuid, clicks bigint,
    primary key (code, device, day, referrer, since)
) with speculative_retry = 'MIN(99p,50ms)';

-- `feed.rs` explains these two. They only ever expire, so a tombstone need not outlast the hints.
create table if not exists @feed (
    id uuid, number bigint, body text,
    primary key (id, number)
) with gc_grace_seconds = 10800 and speculative_retry = 'MIN(99p,50ms)';

create table if not exists @feed_head (
    name text, id uuid, region tinyint, last bigint,
    primary key (name, id)
) with gc_grace_seconds = 10800 and speculative_retry = 'MIN(99p,50ms)';

-- A copy of PostgreSQL's allow and deny lists. A site that is restored gets another id, and copies them afresh.
create table if not exists @host_rule (
    site uuid, host_key text, is_denied boolean,
    primary key ((site, host_key), is_denied)
) with speculative_retry = 'MIN(99p,50ms)';

-- `notes.rs` explains these.
create table if not exists @note (
    name text primary key, body text
) with speculative_retry = 'MIN(99p,50ms)'
