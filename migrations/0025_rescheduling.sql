-- Postponing a date, and transferring its house to another.

create table rescheduling (
    id              uuid primary key,
    performance_id  uuid not null references performance on delete cascade,
    -- Of a transfer. Null: the bookings stay with their performance.
    target_id       uuid references performance on delete cascade,
    reason          text not null,
    -- Null while the new date is to be announced.
    refund_until    timestamptz,
    announcement_id uuid not null,
    -- How many bookings a transfer has seated so far. Whoever moves a batch locks this row first.
    moved           bigint not null default 0,
    made_by         uuid not null references account,
    created_at      timestamptz not null default clock_timestamp()
);
create index on rescheduling (performance_id, created_at);

-- The latest change of each booking's date, and its customer's choice.
create table rescheduled_booking (
    booking_id      uuid primary key references booking,
    rescheduling_id uuid not null references rescheduling on delete cascade,
    -- The start that its customer last heard of.
    was             timestamptz not null,
    -- Its turn in a transfer. The transaction that moves it, or finds that it cannot, clears this.
    batch           integer,
    -- Its customer has been told that it could not be seated.
    is_unseated     boolean not null default false,
    has_kept        boolean not null default false,
    -- Set when staff move it from a postponed date by hand. The later of this and the rescheduling's deadline holds.
    own_refund_until timestamptz
);
create index on rescheduled_booking (rescheduling_id, batch) where batch is not null;

-- It came from a postponed date, so the limits of its present one did not bind it.
alter table booking add column is_transferred boolean not null default false;

-- Those that can be given up for a full refund now, whatever their terms say.
create view refundable_booking as
select booking.id
from rescheduled_booking
     join rescheduling on rescheduling.id = rescheduling_id
     join booking on booking.id = booking_id
     join performance on performance.id = booking.performance_id
where booking.status in ('awaiting_payment', 'confirmed')
  and (performance.status = 'postponed' or greatest(refund_until, own_refund_until) > statement_timestamp())
  and not exists (select from ticket where booking_id = booking.id and cancelled_at is null and checked_in_at is not null);

-- The seat with the same label in a hall. A wheelchair place and an ordinary seat do not stand in for each other.
create function same_seat(bigint, uuid) returns bigint language sql stable
return (select other.id
        from seat as own, lateral (
            select id, mark, removed_at from seat
            where (hall_id, zone, row_label, number) = ($2, own.zone, own.row_label, own.number) offset 0) as other
        where own.id = $1 and other.removed_at is null
          and (own.mark is distinct from 'wheelchair') = (other.mark is distinct from 'wheelchair'));

-- A booking's deadline for paying once it has another start, or none. A voucher that the old start cut short has
-- its time again, and a provisional group that was without a date has at least a week.
create function pay_by_before(booking, timestamptz) returns timestamptz language sql stable
return case when $1.pay_by is not null then
    least($2, greatest($1.pay_by, (select lapses_at from checkout where booking_id = $1.id and status = 'voucher'),
                       (select now() + interval '168 hours' from performance
                        where id = $1.performance_id and status = 'postponed' and $1.sold_as = 'group' and $2 is not null)))
end;
