//! How entries stand: to the public by number alone, and to their owners and staff in full.

use std::collections::BTreeMap;

use accounts::Email;
use base::{
    Result,
    actor::{Actor, Role},
    ids::{AccountId, BookingId, LotteryId},
    messages::{Message, ToValue, Value},
    msg,
};
use sqlx::{PgConnection, PgPool, types::Json};

use super::{Choice, Lottery, Stage, entry::Wish, record};
use crate::orders::Status;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum EntryStatus {
    /// It has no result yet.
    Entered,
    /// It has seats, which await payment or acceptance.
    Won,
    Accepted,
    /// It had seats, and they lapsed or were cancelled.
    Released,
    /// It has none, and may yet get some that come back.
    Waiting,
    Lost,
    CalledOff,
}

impl EntryStatus {
    fn of(stage: Stage, booking: Option<Status>) -> Self {
        match (booking, stage) {
            (Some(Status::AwaitingPayment), _) => Self::Won,
            (Some(Status::Confirmed), _) => Self::Accepted,
            (Some(Status::Cancelled | Status::Expired), _) => Self::Released,
            (None, Stage::Drawn) => Self::Waiting,
            (None, Stage::Ended) => Self::Lost,
            (None, Stage::CalledOff) => Self::CalledOff,
            (None, _) => Self::Entered,
        }
    }

    /// Whatever has become of the seats since.
    pub fn has_won(self) -> bool {
        matches!(self, Self::Won | Self::Accepted | Self::Released)
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> Message {
        msg!("lottery-standing", standing = self.name())
    }

    /// For the entrant.
    pub fn news(self) -> Message {
        msg!("lottery-news", standing = self.name())
    }
}

/// What anyone may know of an entry.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    pub number: i32,
    /// In the drawn order. Until the draw it is the number.
    pub place: i32,
    pub count: i32,
    pub standing: EntryStatus,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub number: i32,
    /// In the drawn order.
    pub place: Option<i32>,
    /// None once they are erased.
    pub customer: Option<AccountId>,
    pub name: Option<String>,
    pub email: Option<Email>,
    pub wish: Wish,
    pub standing: EntryStatus,
    pub booking: Option<BookingId>,
}

impl Entry {
    /// Each with its label, for its page and its mail.
    pub fn facts(&self, lottery: &Lottery) -> Vec<(Message, Value)> {
        let mut facts = vec![(msg!("lottery-number"), self.number.to_string().to_value())];
        facts.extend(self.place.map(|place| (msg!("lottery-place"), place.to_value())));
        facts.push((msg!("lottery-count"), msg!("count-seats", count = self.wish.count).to_value()));
        for (choice, rank) in self.wish.choices.iter().zip(1_usize..) {
            facts.push((msg!("lottery-rank", rank), lottery.describe(choice).to_value()));
        }
        facts
    }
}

/// Up to `most` of those whose place is `after` that one.
pub async fn outcomes(db: &PgPool, lottery: &Lottery, after: i32, most: i64) -> Result<Vec<Outcome>> {
    let rows = sqlx::query!(
        r#"select number, place, count, (select status from booking where id = booking_id) as "status: Status"
           from lottery_entry where lottery_id = $1 and place > $2 order by place limit $3"#,
        lottery.id.0,
        after,
        most,
    );
    let outcomes = rows.fetch_all(db).await?.into_iter().map(|row| Outcome {
        number: row.number,
        place: row.place,
        count: row.count,
        standing: EntryStatus::of(lottery.stage, row.status),
    });
    Ok(outcomes.collect())
}

pub async fn own(db: &PgPool, customer: Actor, lottery: &Lottery) -> Result<Option<Entry>> {
    let mut db = db.acquire().await?;
    let number = sqlx::query_scalar!(
        "select number from lottery_entry where customer_id = $1 and lottery_id = $2",
        customer.id.0,
        lottery.id.0,
    );
    let numbers = number.fetch_all(&mut *db).await?;
    Ok(load(&mut db, lottery, &numbers).await?.pop())
}

/// The latest first. One is listed for 30 days after its lottery has ended.
pub async fn mine(db: &PgPool, customer: Actor) -> Result<Vec<(Lottery, Entry)>> {
    let mut db = db.acquire().await?;
    let entered = sqlx::query!(
        "select lottery_id, number from lottery_entry join lottery on lottery.id = lottery_id
         where customer_id = $1 and (ended_at is null or ended_at > now() - interval '30 days')
         order by entered_at desc limit 50",
        customer.id.0,
    );
    let mut entries = Vec::new();
    for row in entered.fetch_all(&mut *db).await? {
        let lottery = record::load(&mut db, LotteryId(row.lottery_id)).await?;
        let entry = load(&mut db, &lottery, &[row.number]).await?.pop();
        entries.extend(entry.map(|entry| (lottery, entry)));
    }
    Ok(entries)
}

/// Who is behind some outcomes.
pub async fn entrants(db: &PgPool, actor: Actor, lottery: &Lottery, of: &[Outcome]) -> Result<Vec<Entry>> {
    actor.require_for(Role::Operator, lottery.show)?;
    let numbers = Vec::from_iter(of.iter().map(|outcome| outcome.number));
    load(&mut *db.acquire().await?, lottery, &numbers).await
}

/// How many entries stand each way, and how many seats they ask for.
pub async fn tally(db: &PgPool, lottery: &Lottery) -> Result<BTreeMap<EntryStatus, (i64, i64)>> {
    let rows = sqlx::query!(
        r#"select (select status from booking where id = booking_id) as "status: Status",
                  count(*) as "entries!", sum(count) as "seats!"
           from lottery_entry where lottery_id = $1 group by 1"#,
        lottery.id.0,
    );
    let mut tally = BTreeMap::new();
    for row in rows.fetch_all(db).await? {
        let sums = tally.entry(EntryStatus::of(lottery.stage, row.status)).or_insert((0, 0));
        *sums = (sums.0 + row.entries, sums.1 + row.seats);
    }
    Ok(tally)
}

/// In the drawn order.
pub async fn load(db: &mut PgConnection, lottery: &Lottery, numbers: &[i32]) -> Result<Vec<Entry>> {
    let rows = sqlx::query!(
        r#"select number, place, customer_id, count, choices as "choices: Json<Vec<Choice>>", booking_id,
                  (select name from account where id = customer_id),
                  (select email from account where id = customer_id) as "email: Email",
                  (select status from booking where id = booking_id) as "status: Status"
           from lottery_entry where lottery_id = $1 and number = any($2)"#,
        lottery.id.0,
        numbers,
    );
    let mut rows = rows.fetch_all(db).await?;
    rows.sort_by_key(|row| row.place);
    let entries = rows.into_iter().map(|row| Entry {
        number: row.number,
        place: lottery.drawn_at.map(|_| row.place),
        customer: row.customer_id.map(AccountId),
        name: row.name,
        email: row.email,
        wish: Wish { count: row.count as usize, choices: row.choices.0 },
        standing: EntryStatus::of(lottery.stage, row.status),
        booking: row.booking_id.map(BookingId),
    });
    Ok(entries.collect())
}
