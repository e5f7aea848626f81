-- :entries customers, each with an entry in :lottery for one to four seats.

with entrants as (
    insert into account (id, email, name, confirmed_at)
    select uuidv7(), 'entrant' || number || '@example.com', 'Entrant', now() from generate_series(1, :entries) as number
    returning id)
insert into lottery_entry (lottery_id, number, place, customer_id, count, choices)
select :'lottery', number, number, id, 1 + number % 4, '[{"date": 1, "category": "A"}]'
from (select id, row_number() over () as number from entrants) as numbered;

update lottery set entries = :entries, last_number = :entries where id = :'lottery';

-- Entries come over days, so they have been tidied and written out by the time of the draw.
vacuum analyze account, customer, lottery_entry;
checkpoint;
