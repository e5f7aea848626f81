//! Changing an account's address. The new one is a stranger's until its link is opened, and the old one may have been.

use base::{
    Error, Result,
    actor::Actor,
    audit::{Action, Entry, Field},
    error::OnConstraint,
    ids::AccountId,
    msg,
    outbox::Job,
    secret,
};
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use crate::{Email, account, require_password, return_page, sign_up::taken, unconfirmed, unconfirmed::Mail};

/// Each new address has an allowance of letters of its own, so this bounds what one account can have sent.
const MOST_CHANGES_IN_A_WEEK: i64 = 4;

#[derive(Debug)]
pub struct NewAddress {
    pub email: Email,
    /// How many tickets have new codes.
    pub reissued: usize,
}

/// None if the account has that address already. The mailed link leads on to `next`.
pub async fn change_address(
    db: &PgPool,
    actor: Actor,
    password: &str,
    typed: &str,
    next: Option<&str>,
) -> Result<Option<NewAddress>> {
    let new = Email::parse(typed)?;
    let hash = require_password(db, actor, password).await?;
    let mut tx = db.begin().await?;
    // Tokens before the account, as a reset locks them.
    sqlx::query!("delete from link_token where account_id = $1", actor.id.0).execute(&mut *tx).await?;
    // An invitation may have ended the password meanwhile, and must stay with the address that it was meant for.
    let old = sqlx::query!(
        r#"select name, email as "email!: Email", confirmed_at is not null as "confirmed!" from account
           where id = $1 and password_hash = $2 and disabled_at is null for no key update"#,
        actor.id.0,
        hash,
    );
    let old = old.fetch_optional(&mut *tx).await?.ok_or(Error::SignedOut)?;
    match account::find(&mut *tx, new.as_str()).await? {
        Some(owner) if owner == actor.id => return Ok(None),
        Some(_) => return Err(taken()),
        None => require_room(&mut tx, actor.id, &new).await?,
    }

    // Bookings first: whoever has one locked may yet need to share the account's key, which its address is part of.
    sqlx::query!("select from booking where customer_id = $1 order by id for no key update", actor.id.0)
        .execute(&mut *tx)
        .await?;
    let change = Uuid::now_v7();
    sqlx::query!(
        "with changes as (insert into address_change (id, account_id, tell) values ($3, $1, $4))
         update account set email = $2, confirmed_at = null, search_text = person_search_text(name, reading, $2, phone)
         where id = $1",
        actor.id.0,
        new.as_str(),
        change,
        old.confirmed.then_some(old.email.as_str()),
    )
    .execute(&mut *tx)
    .await
    .on_constraint("one_account_per_address", taken)?;
    let reissued = move_bookings(&mut tx, actor, &old.email, &new).await?;

    let request = return_page::new_request(&mut tx, next).await?;
    Job::ConfirmAddress { account: actor.id, request }.enqueue(&mut tx).await?;
    if old.confirmed {
        Job::AddressChanged { change }.enqueue(&mut tx).await?;
    }
    Entry::new(Action::ChangedAddress, actor.id.0, &old.name)
        .change(Field::Email, old.email.as_str(), new.as_str())
        .record(&mut tx, actor)
        .await?;
    tx.commit().await?;
    Ok(Some(NewAddress { email: new, reissued }))
}

/// A party that waits is sure of its letter, so the new address must have room for all of them.
async fn require_room(tx: &mut PgConnection, account: AccountId, new: &Email) -> Result<()> {
    let so_far = sqlx::query!(
        r#"select (select count(*) from address_change
                   where account_id = $1 and created_at > now() - interval '1 week') as "changes!",
                  (select count(*) from party join performance on performance.id = performance_id
                   where customer_id = $1 and state = 'waiting' and dismissed_at is null
                     and starts_at > now()) as "parties!""#,
        account.0,
    );
    let so_far = so_far.fetch_one(&mut *tx).await?;
    let too_many_parties = so_far.parties - unconfirmed::room(tx, new, Mail::Offer).await?.max(0);
    let obstacle = if so_far.changes >= MOST_CHANGES_IN_A_WEEK {
        msg!("address-changed-too-often", count = MOST_CHANGES_IN_A_WEEK)
    } else if !unconfirmed::has_room(tx, new, Mail::Welcome).await? {
        msg!("address-mailed-too-often")
    } else if too_many_parties > 0 {
        msg!("address-on-too-many-lists", count = too_many_parties)
    } else {
        return Ok(());
    };
    Err(Error::invalid("email", obstacle))
}

/// Ends the codes that went to `old`, and counts them. A waiting letter that these bookings share with others of that
/// address goes on without them. A booking that staff have given another address keeps it.
async fn move_bookings(tx: &mut PgConnection, actor: Actor, old: &Email, new: &Email) -> Result<usize> {
    let bookings = sqlx::query!(
        r#"with moved as (
               update booking
               set email = $3, version = version + 1,
                   search_text = case when search_text is not null then person_search_text(name, reading, $3, phone) end
               where customer_id = $1 and email = $2 returning id, reference),
           links as (delete from ticket_link where booking_id in (select id from moved)),
           letters as (
               update job set payload = jsonb_set(payload, '{bookings}', (payload -> 'bookings') - ids)
               from (select array_agg(id::text) as ids from moved) as gone
               where (done_at is null and dead_at is null or dead_at is not null)
                 and payload -> 'bookings' ?| ids and not payload -> 'bookings' <@ to_jsonb(ids))
           select id as "id!: Uuid", reference as "reference!",
                  array(select id from ticket where booking_id = moved.id and cancelled_at is null and handed_to is null)
                      as "tickets!: Vec<Uuid>"
           from moved"#,
        actor.id.0,
        old.as_str(),
        new.as_str(),
    );
    let mut tickets = Vec::new();
    for booking in bookings.fetch_all(&mut *tx).await? {
        Entry::new(Action::ChangedDetails, booking.id, booking.reference)
            .change(Field::Email, old.as_str(), new.as_str())
            .with(Field::QrCodes, (!booking.tickets.is_empty()).then(|| msg!("codes-replaced")))
            .record(tx, actor)
            .await?;
        tickets.extend(booking.tickets);
    }
    sqlx::query!(
        "update ticket set secret = new.secret from unnest($1::uuid[], $2::text[]) as new (id, secret)
         where ticket.id = new.id",
        &tickets,
        &Vec::from_iter(tickets.iter().map(|_| secret::generate())),
    )
    .execute(tx)
    .await?;
    Ok(tickets.len())
}

/// The address has just been confirmed, so the codes that its bookings got when they came to it can go.
pub(super) async fn send_reissued(tx: &mut PgConnection, account: AccountId, to: &Email) -> Result<()> {
    let bookings = sqlx::query!(
        r#"select booking.id, change.id as "change!: Uuid"
           from booking join performance on performance.id = performance_id,
                (select id, created_at from address_change where account_id = $1
                 order by created_at desc limit 1) as change
           where customer_id = $1 and email = $2 and booking.status = 'confirmed' and is_coming(performance)
             and booking.created_at < change.created_at"#,
        account.0,
        to.as_str(),
    );
    for booking in bookings.fetch_all(&mut *tx).await? {
        Job::BookingResent { booking: booking.id, request: booking.change }.enqueue(tx).await?;
    }
    Ok(())
}
