//! Going down the drawn order, and giving each entry the first of its choices that still has room for it.
//!
//! A batch passes over those who have won, so it can always start again at the top of the order. It does when the free
//! seats have changed, so that those which come back go to the earliest entry that they fit.

use std::collections::{BTreeMap, HashMap};

use base::{
    Result,
    actor::{Actor, Role},
    idempotency_key::IdempotencyKey,
    ids::{AccountId, PerformanceId, SeatId},
    outbox::Job,
};
use chrono::TimeDelta;
use sqlx::{PgConnection, types::Json};

use super::{Choice, Lottery, Stage, stretches::Stretches};
use crate::{
    orders::{Agreement, Choices, Order, Placed, SeatChoice, confirm, policy::Policy, quota::CustomerQuota},
    programme::Performance,
    stock::{Availability, SeatStatus},
};

/// The desk waits while a batch has the dates locked.
const SEATS_IN_A_BATCH: usize = 1_200;
const ENTRIES_READ_AT_ONCE: i32 = 2_000;

struct Waiting {
    number: i32,
    place: i32,
    customer: AccountId,
    count: i32,
    choices: Json<Vec<Choice>>,
    /// The date of each live ticket that they have. Read only where there is a limit.
    booked: Vec<PerformanceId>,
}

/// One date, as the winners so far have left it.
struct House<'a> {
    performance: &'a Performance,
    stretches: Stretches,
    held: HashMap<AccountId, usize>,
    /// With their entries' numbers.
    wins: Vec<(i32, Placed)>,
}

/// The lottery and its dates are locked, and no waiting entry fits down to the place `reached`. Returns the place down
/// to which that is now so.
pub(super) async fn next_batch(tx: &mut PgConnection, lottery: &Lottery, reached: i32) -> Result<i32> {
    let mut houses = BTreeMap::new();
    for date in &lottery.dates {
        if date.takes_winners() {
            houses.insert(date.number, House::read(tx, &date.performance).await?);
        }
    }
    let reached = choose(tx, lottery, reached, &mut houses).await?;
    for house in houses.values() {
        house.issue(tx, lottery).await?;
    }
    Ok(reached)
}

async fn choose(
    tx: &mut PgConnection,
    lottery: &Lottery,
    reached: i32,
    houses: &mut BTreeMap<i32, House<'_>>,
) -> Result<i32> {
    let mut given = 0;
    for after in (reached..lottery.entries).step_by(ENTRIES_READ_AT_ONCE as usize) {
        let longest = houses.values().map(|house| house.stretches.longest()).max().unwrap_or(0);
        if longest == 0 {
            break;
        }
        for entry in waiting(tx, lottery, after, longest).await? {
            for choice in entry.choices.iter() {
                let Some(house) = houses.get_mut(&choice.date) else { continue };
                let Some(seats) = house.take(&entry, choice) else { continue };
                given += seats.len();
                house.wins.push((entry.number, win(lottery, house.performance, entry.customer, seats)?));
                break;
            }
            if given >= SEATS_IN_A_BATCH {
                return Ok(entry.place);
            }
        }
    }
    Ok(lottery.entries)
}

async fn waiting(tx: &mut PgConnection, lottery: &Lottery, after: i32, longest: usize) -> Result<Vec<Waiting>> {
    let has_a_limit = lottery.dates.iter().any(|date| date.performance.terms.max_seats_per_customer.is_some());
    let entries = sqlx::query_as!(
        Waiting,
        r#"select number, place, customer_id as "customer!: AccountId", count, choices as "choices: Json<Vec<Choice>>",
                  array(select unnest(array(select performance_id from ticket
                                            where booking_id = booking.id and cancelled_at is null))
                        from booking where $5 and customer_id = entry.customer_id) as "booked!: Vec<PerformanceId>"
           from lottery_entry as entry
           where lottery_id = $1 and place > $2 and place <= $3 and booking_id is null and count <= $4
             and (select disabled_at is null from account where id = customer_id)
           order by place"#,
        lottery.id.0,
        after,
        after + ENTRIES_READ_AT_ONCE,
        longest as i32,
        has_a_limit,
    );
    Ok(entries.fetch_all(tx).await?)
}

/// It awaits payment or acceptance. How it is paid is the winner's to choose.
fn win(lottery: &Lottery, performance: &Performance, winner: AccountId, seats: Vec<SeatId>) -> Result<Placed> {
    let order = Order {
        key: IdempotencyKey::generate(),
        performance: performance.id,
        seats: SeatChoice::new(seats)?.into(),
        choices: Choices::default(),
        channel: None,
        agreed: Agreement::default(),
        language: None,
    };
    let until = performance.as_of + TimeDelta::hours(lottery.hours_to_pay.into());
    Ok(Placed {
        policy: Policy::Win(winner),
        provisional_until: Some(until.min(performance.sale_closes_at().utc())),
        ..Placed::by_customer(Actor::new(winner, Role::Customer).into(), order)?
    })
}

impl<'a> House<'a> {
    async fn read(tx: &mut PgConnection, performance: &'a Performance) -> Result<Self> {
        let layout = performance.layout_within(tx).await?;
        let availability = Availability::of(&mut *tx, performance).await?;
        let mut held = HashMap::new();
        for &seat in layout.ids() {
            if let SeatStatus::Held { by } = availability.status(seat) {
                *held.entry(by).or_default() += 1;
            }
        }
        let stretches = Stretches::of(&layout, |seat| availability.status(seat) == SeatStatus::Free);
        Ok(Self { performance, stretches, held, wins: Vec::new() })
    }

    fn take(&mut self, entry: &Waiting, choice: &Choice) -> Option<Vec<SeatId>> {
        let booked = entry.booked.iter().filter(|&&date| date == self.performance.id).count();
        let (count, held) = (entry.count as usize, self.held.get(&entry.customer).unwrap_or(&0));
        CustomerQuota { booked, ..CustomerQuota::default() }.require_room_for(self.performance, held + count).ok()?;
        self.stretches.take(choice.category.as_deref(), count)
    }

    async fn issue(&self, tx: &mut PgConnection, lottery: &Lottery) -> Result<()> {
        if self.wins.is_empty() {
            return Ok(());
        }
        let (numbers, orders): (Vec<i32>, Vec<_>) = self.wins.iter().map(|(number, placed)| (*number, placed)).unzip();
        let bookings = confirm::all_within(tx, self.performance, &orders).await?;
        sqlx::query!(
            "update lottery_entry set booking_id = ($3::uuid[])[array_position($2::integer[], number)]
             where lottery_id = $1 and number = any($2)",
            lottery.id.0,
            &numbers,
            Vec::from_iter(bookings.iter().map(|booking| booking.id)) as _,
        )
        .execute(&mut *tx)
        .await?;

        let letters = Vec::from_iter(numbers.iter().map(|&number| Job::LotteryWon { lottery: lottery.id, number }));
        if lottery.stage == Stage::Seating {
            return Job::enqueue_in_bulk(tx, letters).await;
        }
        // A later winner's time is running, so their letter does not queue behind the losers'.
        for letter in letters {
            letter.enqueue(tx).await?;
        }
        Ok(())
    }
}
