//! What the site holds about one person, as JSON. Ticket secrets are left out: the file may be passed on, and they open
//! the door. So is a booking's note and a refund's reason, which are for staff.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry},
    ids::{AccountId, CustomerId},
    messages::Language,
};
use links::Links;
use serde_json::{Value, json};
use sqlx::{PgExecutor, PgPool};
use ticketing::{customers, orders::Answer};

/// For an account's owner. Anyone can sign up with any address, and staff may take that for proof. So until it is
/// confirmed, the file has nothing of the desk's: no notes, tags, merged records or sales.
pub async fn export(db: &PgPool, links: &Links, actor: Actor) -> Result<String> {
    let owner = sqlx::query!(
        r#"select confirmed_at is not null as "is_confirmed!", branch_of(id, false) as "records!: Vec<CustomerId>"
           from account where id = $1"#,
        actor.id.0,
    );
    let (owner, id) = (owner.fetch_one(db).await?, CustomerId(actor.id.0));
    let records = if owner.is_confirmed { owner.records } else { vec![id] };
    gather(db, links, id, &records, owner.is_confirmed).await
}

/// For staff to hand to that person.
pub async fn export_customer(db: &PgPool, links: &Links, actor: Actor, id: CustomerId) -> Result<String> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    // The entry names them, so it must not follow their erasure.
    sqlx::query!("select from customer where id = $1 for key share", id.0).execute(&mut *tx).await?;
    let customer = customers::get(&mut *tx, actor, id).await?;
    let json = gather(&mut *tx, links, customer.id, &customer.record_ids(), true).await?;
    Entry::new(Action::ExportedCustomer, id.0, customer.record(id)?.shown_name()).record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(json)
}

async fn gather(
    db: impl PgExecutor<'_>,
    links: &Links,
    id: CustomerId,
    records: &[CustomerId],
    with_the_desk: bool,
) -> Result<String> {
    let json = sqlx::query_scalar!(
        r#"select jsonb_build_object(
            'account', (select to_jsonb(me) from (
                select name, reading, email, phone, language, role, created_at, confirmed_at
                from account where id = $1) as me),
            'records', array(select to_jsonb(mine) from (
                select name, reading, email, phone, case when $3 then notes else '' end as notes,
                       case when $3 then tags else '{}' end as tags, created_at
                from customer where id = any($2) order by id <> $1, id) as mine),
            'consent_to_news', array(select to_jsonb(mine) from (
                select email, is_given, source, at from consent where customer_id = any($2) order by id) as mine),
            'guest_lists', array(select to_jsonb(mine) from (
                select title as show, starts_at, name, email, invitation.note, allowance, reply
                from invitation join performance on performance.id = performance_id join show on show.id = show_id
                where $3 and email = any(array(
                    select email from customer
                    where id = any($2) and (select confirmed_at is null from account where id = customer.id) is not true))
                order by invitation.id) as mine),
            'tickets_from_friends', array(select to_jsonb(mine) from (
                select title as show, starts_at, case when taken_back_at is null then handed_to end as name, email,
                       handover.created_at, taken_back_at
                from handover join ticket on ticket.id = ticket_id
                join performance on performance.id = performance_id join show on show.id = show_id
                where $3 and email = any(array(
                    select email from customer
                    where id = any($2) and (select confirmed_at is null from account where id = customer.id) is not true))
                order by handover.id) as mine),
            'bookings', array(select to_jsonb(mine) from (
                select reference, title as show, starts_at, name, reading, email, phone, language, created_at, currency,
                       coalesce(answers, '[]') as answers,
                       array(select to_jsonb(tickets) from (
                           select zone, row_label as row, case when row_label <> '' then number end as number,
                                  entry_number, ticket.category, ticket_type, price, discount,
                                  ticket.fee, checked_in_at, cancelled_at, handed_to,
                                  array(select email from handover where ticket_id = ticket.id and email is not null
                                        order by id) as mailed_to
                           from ticket join seat on seat.id = seat_id where booking_id = booking.id order by ordinal
                       ) as tickets) as tickets,
                       array(select to_jsonb(payments) from (
                           select at, tender as method, amount, cause
                           from ledger where booking_id = booking.id and kind = 'payment' order by id
                       ) as payments) as payments,
                       array(select to_jsonb(refunds) from (
                           select refund.created_at as at, tender as method, amount, refund.status
                           from refund where booking_id = booking.id order by id
                       ) as refunds) as refunds,
                       array(select to_jsonb(receipts) from (
                           select reference || '-' || number as number, receipt.name, issued_at,
                                  refund_id is not null as is_for_a_refund, document #> '{contents,total,minor}' as amount
                           from receipt where booking_id = booking.id order by receipt.number
                       ) as receipts) as receipts,
                       array(select to_jsonb(papers) from (
                           select kind, number, group_paper.name, issued_at, document #> '{charges,total,minor}' as amount
                           from group_paper where booking_id = booking.id order by kind, number
                       ) as papers) as quotes_and_invoices
                from booking join performance on performance.id = performance_id join show on show.id = show_id
                where booking.id = any(array(select booking_id from customer_booking where record_id = any($2)))
                  and ($3 or customer_id = $1)
                order by booking.id) as mine),
            'lottery_entries', array(select to_jsonb(mine) from (
                select title as show, number, count, entered_at, booking_id is not null as won,
                       array(select jsonb_build_object('starts_at', starts_at, 'category', choice -> 'category')
                             from jsonb_array_elements(choices) with ordinality as ranked (choice, rank)
                                  join lottery_date as date on date.number = (choice -> 'date')::integer
                                  join performance on performance.id = performance_id
                             where date.lottery_id = lottery.id order by rank) as choices
                from lottery_entry join lottery on lottery.id = lottery_id join show on show.id = show_id
                where customer_id = any($2) order by entered_at) as mine),
            'waiting_lists', array(select to_jsonb(mine) from (
                select title as show, starts_at, size, wheelchair, joined_at, state
                from party join performance on performance.id = performance_id join show on show.id = show_id
                where customer_id = any($2) order by party.id) as mine)
        ) as "json!""#,
        id.0,
        records as _,
        with_the_desk,
    );
    let mut json = json.fetch_one(db).await?;
    let language = json["account"]["language"].as_str().and_then(Language::find).unwrap_or_else(Language::english);
    for booking in json["bookings"].as_array_mut().into_iter().flatten() {
        booking["answers"] = worded(booking["answers"].take(), language)?;
    }
    json["links"] = links_of(links, records).await?;
    serde_json::to_string_pretty(&json).map_err(Error::internal)
}

async fn links_of(links: &Links, records: &[CustomerId]) -> Result<Value> {
    let mut owned = Vec::new();
    for record in records {
        owned.extend(links.owned_by(AccountId(record.0)).await?);
    }
    owned.sort_by_key(|link| link.created_at);
    let owned = owned.iter().map(|link| {
        json!({
            "code": link.code.to_string(), "target": link.target.as_str(), "title": link.title, "tags": link.tags,
            "status": link.status, "expires_at": link.expires_at, "created_at": link.created_at,
        })
    });
    Ok(owned.collect())
}

/// They are stored as messages, which only this site can read.
fn worded(answers: Value, language: Language) -> Result<Value> {
    let answers: Vec<Answer> = serde_json::from_value(answers).map_err(Error::internal)?;
    let word =
        |Answer { question, answer }| json!({ "question": language.say(question), "answer": language.say(answer) });
    Ok(answers.into_iter().map(word).collect())
}
