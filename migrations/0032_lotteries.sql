-- Lotteries. Everything is kept after one ends, so that its draw can still be repeated.

create table lottery (
    id           uuid primary key,
    show_id      uuid not null references show on delete cascade,
    time_zone    text not null,
    closes_at    timestamptz not null,
    -- Where the seed will come from, in words.
    randomness   text not null,
    hours_to_pay integer not null check (hours_to_pay > 0),
    entries      integer not null default 0,
    -- It never falls, so a withdrawn entry's number is not given again.
    last_number  integer not null default 0,
    closed_at    timestamptz,
    -- The entries as they were published at closing, and the SHA-256 of that text.
    list         text,
    entries_hash text,
    seed         text,
    drawn_at     timestamptz,
    -- When every entry had had its first turn.
    seated_at    timestamptz,
    -- What `lottery_vacancy` said after the last batch, and the place down to which no waiting entry fitted that.
    left_over    text,
    reached      integer not null default 0,
    ended_at     timestamptz,
    constraint closing_freezes_the_list check (num_nulls(closed_at, list, entries_hash) in (0, 3)),
    constraint a_draw_follows_closing check (seed is null or closed_at is not null)
);

create index on lottery (show_id);
create index on lottery (id) where ended_at is null;

-- While a lottery has the date, nobody else can book it online.
alter table performance add column lottery_id uuid references lottery;
create index on performance (lottery_id) where lottery_id is not null;

create table lottery_date (
    lottery_id     uuid not null references lottery on delete cascade,
    -- What a choice and the published list call it.
    number         integer not null,
    performance_id uuid not null references performance on delete cascade,
    primary key (lottery_id, number)
);

create index on lottery_date (performance_id);

create table lottery_entry (
    lottery_id  uuid not null references lottery on delete cascade,
    number      integer not null,
    -- Null once the person is erased. The entry stays, because the published list has it.
    customer_id uuid references account,
    count       integer not null check (count > 0),
    -- The first choice first: [{"date": 1, "category": "S"}]. A null category is any.
    choices     jsonb not null,
    -- In the drawn order. Until the draw it is the number.
    place       integer not null,
    -- What it won. It never wins again, whatever becomes of that.
    booking_id  uuid references booking,
    entered_at  timestamptz not null default now(),
    primary key (lottery_id, number),
    constraint one_entry_per_customer unique (customer_id, lottery_id)
);

create index on lottery_entry (lottery_id, place);
create unique index on lottery_entry (booking_id) where booking_id is not null;

-- A waiting list is offered nothing while a lottery has the date, so it must keep no seat from the draw.
create or replace function has_waiting_party(uuid) returns boolean language sql stable
return exists (select from performance join party on performance_id = performance.id
               where performance.id = $1 and state = 'waiting' and status = 'published' and lottery_id is null
                 and coalesce(sale_opens_at, '-infinity') <= statement_timestamp()
                 and coalesce(sale_closes_at, starts_at) > statement_timestamp()
                 and (select disabled_at is null from account where id = customer_id));

-- Changes when a seat of the lottery's dates comes free or is taken, and when one of those dates is changed.
create function lottery_vacancy(lottery uuid) returns text language sql stable return (
    select coalesce(md5(string_agg(concat_ws(' ', performance.version, production.revision, status, (
               select sum(hashint8(seat_id)) from stock
               where performance_id = performance.id and state = 'free' and holder(false, held_by, held_until) is null
           )), ',' order by performance.id)), '')
    from performance join production on production.id = production_id where lottery_id = lottery);
