-- Functions, because a round trip costs as much as the statement that it carries.

-- Writes a booking of seats that are locked and open to the buyer: the stock change, the booking, its
-- tickets, its audit entry and its mail. `draft` is the `Draft` of domain/src/booking/issue.rs.
create function issue_booking(draft jsonb) returns booking language plpgsql as $$
declare
    made booking := jsonb_populate_record(null::booking, draft -> 'booking');
    sold ticket;
begin
    if made.customer_id is not null then
        -- The foreign key's lock, taken early: the account may be being deleted.
        select name, email into made.name, made.email from account
        where id = made.customer_id and disabled_at is null for key share;
        if not found then
            raise check_violation using constraint = 'a_customer_has_an_open_account';
        end if;
    end if;
    made.reference := next_booking_reference();
    made.created_at := now();
    insert into booking values (made.*);

    for sold in select * from jsonb_populate_recordset(null::ticket, draft -> 'tickets') loop
        update stock set state = 'booked', held_by = null, held_until = null, block_name = null
        where performance_id = made.performance_id and seat_id = sold.seat_id;
        insert into ticket (id, booking_id, performance_id, seat_id, category, price, secret)
        values (sold.id, made.id, made.performance_id, sold.seat_id, sold.category, sold.price, sold.secret);
    end loop;

    insert into audit_entry (actor_id, action, subject_id, subject, changes)
    values ((draft ->> 'seller')::uuid, 'Booked', made.id, made.reference, draft -> 'changes');
    insert into job (key, payload, request_id) values (draft ->> 'job_key', draft -> 'job', draft ->> 'request_id');

    -- The review form's key is spent. If no seat is still held, a new spell of holding may begin at once.
    update hold
    set key = default,
        started_at = case when exists (select from stock
                                       where performance_id = made.performance_id and held_by = made.customer_id)
                          then started_at else now() end
    where performance_id = made.performance_id and customer_id = made.customer_id;
    return made;
end $$;

create function lock_key(caller uuid, key text) returns void language sql
return pg_advisory_xact_lock(hashtextextended(key, uuid_hash_extended(caller, 1)));

-- The usual booking, in one round trip: see domain/src/booking/express.rs. It takes the locks in their
-- order, and writes only if all is as the caller assumed. It returns the booking, or the seats that
-- were taken, or neither if anything else was not.
create function book_express(
    draft jsonb, customer uuid, request_key text, request_fingerprint bytea, wanted bigint[],
    performance uuid, performance_version xid, hall_revision integer, closes_at timestamptz,
    must_be_confirmed boolean, must_have_nothing_else boolean, must_be_the_hold boolean,
    out made booking, out taken bigint[]
) language plpgsql as $$
declare
    open_seats bigint[];
    held_seats bigint[];
begin
    perform lock_key(customer, request_key), pg_advisory_xact_lock_shared(uuid_hash_extended(performance, 0)),
            pg_advisory_xact_lock(uuid_hash_extended(customer, uuid_hash_extended(performance, 0)));

    -- A statement of its own, whose snapshot is taken after any wait for those locks.
    perform from performance as current join hall on hall.id = hall_id
    where current.id = book_express.performance and current.xmin = performance_version and revision = hall_revision
      and clock_timestamp() < closes_at
      and not exists (select from idempotency_key where account_id = customer and key = request_key)
      and (not must_be_confirmed or (select confirmed_at is not null from account where id = customer));
    if not found then
        return;
    end if;

    if must_have_nothing_else or must_be_the_hold then
        held_seats := array(select seat_id from stock
                            where performance_id = performance and held_by = customer and held_until > clock_timestamp());
        if not held_seats <@ wanted or (must_be_the_hold and not wanted <@ held_seats) then
            return;
        end if;
    end if;
    if must_have_nothing_else then
        perform from booking where customer_id = customer and performance_id = performance;
        if found then
            return;
        end if;
    end if;

    -- A seat that has plainly gone is not locked, so a crowd that asks for it forms no queue.
    open_seats := array(select seat_id from stock
                        where performance_id = performance and seat_id = any(wanted) and state = 'free'
                          and (held_by is null or held_by = customer or held_until <= clock_timestamp())
                        order by seat_id for no key update);
    if cardinality(open_seats) < cardinality(wanted) then
        taken := array(select unnest(wanted) except select unnest(open_seats));
        return;
    end if;

    made := issue_booking(draft);
    insert into idempotency_key (account_id, key, fingerprint, booking_id)
    values (customer, request_key, request_fingerprint, made.id);
end $$;
