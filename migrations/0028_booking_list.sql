-- For the bookings list. A booking that is made online is in none of these.

create index on booking using gin (search_key(note) gin_trgm_ops) with (fastupdate = off) where note is not null;
create index on booking (sold_by, id) where sold_by is not null;
create index on booking (id) where sold_as = 'allocation';
