//! Once a guest's address is proved, their booking counts with that address's others, and goes to its account.

use accounts::{Email, unconfirmed};
use base::{
    Result,
    error::Refusal,
    ids::{AccountId, BookingId},
    msg, secret,
};
use sqlx::{PgConnection, PgPool};

use crate::{
    customers::{consent, consent::Source},
    orders::{Booking, Event, Status, quota, quota::CustomerQuota, record, usage},
    pricing::TIME_TO_PAY,
    programme::performance,
};

/// A booking that is locked, with its address.
pub(super) struct Proof {
    pub booking: Booking,
    /// The one that has confirmed that address.
    account: Option<AccountId>,
}

/// A booking that was paid for needed no code. Opening the link that was mailed with its tickets proves its address.
pub async fn prove_by_link(db: &PgPool, token: &str) -> Result<()> {
    let paid = || {
        sqlx::query_scalar!(
            "select booking.id from ticket_link join booking on booking.id = booking_id
             where hash = $1 and is_mailed and is_unproved and status = 'confirmed'",
            secret::hash(token),
        )
    };
    let Some(id) = paid().fetch_optional(db).await? else { return Ok(()) };
    let mut tx = db.begin().await?;
    let proof = Proof::lock(&mut tx, id).await?;
    if paid().fetch_optional(&mut *tx).await?.is_some() {
        proof.accept(&mut tx).await?;
    }
    Ok(tx.commit().await?)
}

impl Proof {
    /// The inbox takes a customer's place in the order of locks, just before its account.
    pub async fn lock(tx: &mut PgConnection, id: BookingId) -> Result<Self> {
        let seen = record::load(tx, id).await?;
        let (date, email) = (seen.performance.id, seen.email.as_ref().map(Email::as_str));
        performance::lock_shared(tx, date).await?;
        sqlx::query!("select from pg_advisory_xact_lock(customer_lock($1, md5(mailbox($2))::uuid))", date.0, email)
            .execute(&mut *tx)
            .await?;
        let owner = sqlx::query_scalar!("select id from account where email = $1", email);
        let mut account = owner.fetch_optional(&mut *tx).await?;
        if let Some(owner) = account {
            quota::lock_customer(tx, date, owner).await?;
            // Shared even if it is unconfirmed: a confirmation in flight would not see this proof, nor this one it.
            let is_confirmed = sqlx::query_scalar!(
                r#"select confirmed_at is not null and disabled_at is null as "is_confirmed!"
                   from account where id = $1 and email = $2 for share"#,
                owner.0,
                email,
            );
            account = (is_confirmed.fetch_optional(&mut *tx).await? == Some(true)).then_some(owner);
        }
        Ok(Self { booking: record::lock_within(tx, date, id).await?, account })
    }

    /// The limits for each customer, on seats and on a discount code. Only what is proved counts towards them, so a
    /// stranger uses up nobody's.
    pub async fn require_within_limits(&self, tx: &mut PgConnection) -> Result<()> {
        let Booking { id, performance, email, .. } = &self.booking;
        let had = sqlx::query!(
            r#"with theirs as (
                   select id, split_from, performance_id, discount_code_id from booking
                   where status in ('awaiting_payment', 'confirmed') and not is_unproved
                     and (customer_id = $4 or guest_id is not null and mailbox(email) = mailbox($3)))
               select (select count(*) from theirs join ticket on booking_id = theirs.id
                       where theirs.performance_id = $2 and cancelled_at is null) as "seats!",
                      (select count(distinct coalesce(split_from, id)) from theirs
                       where discount_code_id = booking.discount_code_id) as "uses!",
                      (select max_uses_per_customer from discount_code where id = discount_code_id) as most_uses
               from booking where id = $1"#,
            id.0,
            performance.id.0,
            email.as_ref().map(Email::as_str),
            self.account.map(|account| account.0),
        );
        let had = had.fetch_one(tx).await?;
        if usage::is_spent(had.most_uses, had.uses) {
            return Err(Refusal::LimitExceeded.because(msg!("code-used-by-you")));
        }
        let quota = CustomerQuota { booked: had.seats as usize, ..CustomerQuota::default() };
        quota.require_room_for(performance, self.booking.live_tickets().count())
    }

    /// An order that is to be paid online now has the usual time for that, and any other is confirmed.
    pub async fn accept(self, tx: &mut PgConnection) -> Result<Booking> {
        let Self { booking, account } = self;
        let is_waiting = booking.status == Status::AwaitingPayment;
        let has_to_pay = is_waiting && booking.method.is_online() && booking.balance.due() > 0;
        let wants_news = sqlx::query_scalar!(
            r#"with proved as (
                   update booking
                   set is_unproved = false, customer_id = coalesce($2, customer_id),
                       record_id = case when $2 is null then record_id end, pay_by = $3,
                       status = case when $3::timestamptz is null then 'confirmed' else status end,
                       confirmed_later_at = case when $3 is null and status = 'awaiting_payment' then now()
                                                 else confirmed_later_at end
                   where id = $1)
               delete from address_proof where booking_id = $1 returning wants_news"#,
            booking.id.0,
            account.map(|account| account.0),
            has_to_pay.then(|| booking.performance.as_of + TIME_TO_PAY),
        );
        let wants_news = wants_news.fetch_optional(&mut *tx).await? == Some(true);

        let booking = record::load(tx, booking.id).await?;
        if is_waiting && !has_to_pay {
            Event::Confirmed { booking: &booking }.emit(tx, None).await?;
        }
        if let Some(record) = booking.record.filter(|_| wants_news) {
            consent::record(&mut *tx, record, true, Source::Checkout, None).await?;
        }
        if let Some(email) = &booking.email {
            unconfirmed::forget_codes(tx, email).await?;
        }
        Ok(booking)
    }
}
