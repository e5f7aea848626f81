-- Entry numbers that were given after the backup are on people's tickets. Each area skips twice as many as it has
-- places, to allow for cancellations, and goes on to the next thousand. An older release's backup has no areas.
select to_regclass('entry_counter') is not null as has_areas \gset
\if :has_areas
    insert into entry_counter
    select performance.id, seat.zone, (coalesce(max(counter.last_number), 0) + 2 * count(*) + 999) / 1000 * 1000
    from performance
    join stock on stock.performance_id = performance.id
    join seat on seat.id = stock.seat_id and seat.row_label = ''
    left join entry_counter as counter on (counter.performance_id, counter.area) = (performance.id, seat.zone)
    where performance.status <> 'draft' and is_coming(performance)
    group by performance.id, seat.zone
    on conflict (performance_id, area) do update set last_number = excluded.last_number;
\endif
