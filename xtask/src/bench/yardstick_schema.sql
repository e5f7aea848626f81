-- The least that PostgreSQL can store for a durable booking: a seat taken, a booking, its key, its
-- ticket under a unique index, and a job.
drop schema if exists yardstick cascade;
create schema yardstick;
set search_path = yardstick;

create table stock (
    performance integer,
    seat        integer,
    state       smallint not null default 0,
    primary key (performance, seat)
);
create table booking (
    id          bigint generated always as identity primary key,
    performance integer,
    customer    bigint,
    created_at  timestamptz default now()
);
create index on booking (customer, performance);
create table booking_key (
    customer bigint,
    key      uuid,
    booking  bigint,
    primary key (customer, key)
);
create table ticket (
    id           bigint generated always as identity primary key,
    booking      bigint references booking,
    performance  integer,
    seat         integer,
    cancelled_at timestamptz,
    foreign key (performance, seat) references stock
);
create unique index on ticket (performance, seat) where cancelled_at is null;
create index on ticket (booking);
create table job (
    id      bigint generated always as identity primary key,
    booking bigint unique,
    run_at  timestamptz default now()
);

create sequence seats_sold;
insert into stock (performance, seat) select 1, generate_series(1, 400000);
analyze stock;
