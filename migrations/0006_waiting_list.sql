-- The waiting list.

-- A party that wants seats for a sold-out performance. Ids rise with time, so they give the order.
create table waiting_party (
    id             uuid primary key,
    performance_id uuid not null references performance,
    customer_id    uuid not null references account,
    size           integer not null check (size > 0),
    wheelchair     boolean not null,
    joined_at      timestamptz not null default now(),
    -- Set by its one offer. The seats themselves are an ordinary hold.
    offered_until  timestamptz,
    -- A customer cannot better their chances by joining twice.
    constraint one_party_per_customer unique (customer_id, performance_id)
);
create index on waiting_party (performance_id, id);

create type party_state as enum ('waiting', 'offered', 'booked', 'lapsed');

-- The state is worked out, not stored, so that booking and the end of a hold need not know of the list.
create view party as
select waiting_party.*,
       case when exists (select from booking
                         where customer_id = waiting_party.customer_id
                           and performance_id = waiting_party.performance_id and created_at > joined_at)
                 then 'booked'
            when offered_until is null then 'waiting'
            when offered_until > statement_timestamp()
                 and exists (select from stock
                             where performance_id = waiting_party.performance_id
                               and held_by = customer_id and held_until > statement_timestamp())
                 then 'offered'
            else 'lapsed'
       end::party_state as state
from waiting_party;
