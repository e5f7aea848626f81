-- The cash-up: what each member of staff should hold at the end of a day, and what was counted.

create table cash_up (
    id        uuid primary key,
    -- On the site's clock.
    day       date not null,
    staff_id  uuid not null references account,
    -- 1, and higher for those that count what was taken after the one before had closed.
    number    integer not null check (number > 0),
    note      text not null,
    closed_by uuid not null references account,
    closed_at timestamptz not null default now(),
    constraint a_cash_up_closes_once unique (day, staff_id, number)
);

create table cash_up_count (
    cash_up_id uuid not null references cash_up,
    currency   text not null,
    tender     tender not null,
    -- The change that the drawer began with.
    opening    bigint not null check (opening >= 0),
    -- The sum of its entries.
    takings    bigint not null,
    counted    bigint not null,
    primary key (cash_up_id, currency, tender)
);

-- A cash-up names its rows one by one. Ids do not commit in order, so "all up to this id" could take in a row that
-- nobody had seen.
create table cash_up_entry (
    ledger_id  bigint primary key references ledger,
    cash_up_id uuid not null references cash_up
);
create index on cash_up_entry (cash_up_id);

create trigger append_only before update or delete or truncate on cash_up execute function refuse_change();
create trigger append_only before update or delete or truncate on cash_up_count execute function refuse_change();
create trigger append_only before update or delete or truncate on cash_up_entry execute function refuse_change();

-- Money that passed through someone's hands. What an exchange carries from one booking to another did not.
create view till_entry as
select id, at, at as counts_at, booking_id, kind, tender, currency, -due_change(ledger) as amount,
       false as is_undoing, staff_id
from ledger
where tender in ('cash', 'terminal', 'transfer') and not (kind = 'payment' and cause in ('exchange', 'correction'))
union all
-- A mistaken payment comes out of the till that it was entered in, whoever undoes it. It also comes out of that day,
-- unless that day's count was right: then the money was there, and only its entry was wrong.
select undone.id, undone.at,
       case when exists (select from cash_up_entry join cash_up_count as count using (cash_up_id)
                         where ledger_id = taken.id and (count.currency, count.tender) = (taken.currency, taken.tender)
                           and counted = opening + takings)
            then undone.at else taken.at end,
       undone.booking_id, undone.kind, undone.tender, undone.currency, undone.amount, true, taken.staff_id
from ledger as undone join ledger as taken using (payment_id)
where undone.kind = 'payment' and undone.cause = 'correction' and undone.tender in ('cash', 'terminal', 'transfer')
  and taken.kind = 'payment' and taken.cause = 'order';
create index on ledger (id) where kind = 'payment' and cause = 'correction';
create index on ledger (at) where tender in ('cash', 'terminal', 'transfer');
