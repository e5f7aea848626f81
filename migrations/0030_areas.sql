-- Unreserved places. An area is a zone whose seats have no row, so its places have stock as seats do.

alter table ticket add column entry_number integer;

-- The last entry number that was given. It never falls, so a number is not given again after a cancellation.
create table entry_counter (
    performance_id uuid not null references performance on delete cascade,
    area           text not null,
    last_number    integer not null,
    primary key (performance_id, area)
);

-- However a ticket comes into an area, by a sale, a move or a transfer, it gets that area's next number.
create function number_entry() returns trigger language plpgsql as $$
declare
    its_area text := (select zone from seat where id = new.seat_id and row_label = '');
begin
    if its_area is null then
        new.entry_number := null;
    elsif tg_op = 'INSERT' or old.entry_number is null or new.performance_id <> old.performance_id
          or its_area <> (select zone from seat where id = old.seat_id) then
        -- One lock for all the areas, or two orders could each wait for the other's counter.
        perform pg_advisory_xact_lock(uuid_hash_extended(new.performance_id, 2));
        insert into entry_counter as counter values (new.performance_id, its_area, 1)
        on conflict (performance_id, area) do update set last_number = counter.last_number + 1
        returning last_number into new.entry_number;
    end if;
    return new;
end $$;

create trigger has_an_entry_number before insert or update of seat_id, performance_id on ticket
for each row execute function number_entry();
