//! Finding and locking the best seats for a party, while others are doing the same.

use base::{
    Error, Result,
    error::Refusal,
    ids::SeatId,
    messages::{Message, some_of},
    msg,
};
use sqlx::{Acquire, PgConnection};

use crate::{
    halls::{Category, Found, Layout, Party, Vacancy},
    programme::Performance,
    stock,
    stock::{Availability, LockedSeat, Taker},
};

/// Seats that someone else has locked are passed over, so simultaneous buyers fan out instead of
/// colliding. Only if that leaves nothing does this wait for them, since they may yet let go.
///
/// With `among`, only those seats are looked at. `own` are seats that the caller is about to give up. They are locked too, but not returned.
pub(super) async fn lock(
    tx: &mut PgConnection,
    performance: &Performance,
    taker: Taker<'_>,
    party: &Party,
    among: Option<&[SeatId]>,
    own: &[SeatId],
) -> Result<Vec<LockedSeat>> {
    let layout = performance.layout_within(tx).await?;
    let mut patient = false;
    loop {
        let mut availability = Availability::of(&mut *tx, performance).await?;
        if let Some(block) = taker.block {
            availability = availability.opening(&mut *tx, performance, block).await?;
        }
        let mut vacancy = availability.vacancy(&layout, taker.customer);
        if let Some(among) = among {
            vacancy.free.iter_mut().zip(layout.ids()).for_each(|(free, id)| *free &= among.contains(id));
        }
        let best = together(&layout, &vacancy, party)?;

        // A look that fails is rolled back, because waiting while holding other seats could deadlock.
        let mut look = tx.begin().await?;
        let found = if patient {
            let mut seats = stock::lock(&mut look, performance.id, &[own, &best].concat()).await?;
            seats.retain(|seat| best.contains(&seat.id));
            seats.iter().all(|seat| seat.is_open_to(taker)).then_some(seats)
        } else {
            stock::lock(&mut look, performance.id, own).await?;
            let choose = |vacancy: &Vacancy| together(&layout, vacancy, party).ok();
            lock_without_waiting(&mut look, performance, &layout, &mut vacancy, taker, choose).await?
        };
        if let Some(seats) = found {
            look.commit().await?;
            return Ok(seats);
        }
        look.rollback().await?;
        patient = true;
    }
}

/// Locks what `choose` picks, striking off each seat that turns out to be locked or taken and
/// choosing again. None once it picks nothing. Seats that the taker is holding count as free.
pub(crate) async fn lock_without_waiting(
    tx: &mut PgConnection,
    performance: &Performance,
    layout: &Layout,
    vacancy: &mut Vacancy<'_>,
    taker: Taker<'_>,
    choose: impl Fn(&Vacancy) -> Option<Vec<SeatId>>,
) -> Result<Option<Vec<LockedSeat>>> {
    while let Some(seats) = choose(vacancy) {
        let mut locked = stock::try_lock(tx, performance.id, &seats).await?;
        locked.retain(|seat| seat.is_open_to(taker));
        if locked.len() == seats.len() {
            return Ok(Some(locked));
        }
        let missed = seats.into_iter().filter(|&id| !locked.iter().any(|seat| seat.id == id));
        missed.filter_map(|id| layout.position(id)).for_each(|position| vacancy.free[position] = false);
    }
    Ok(None)
}

/// The best run of seats, or the refusal that says why there is none.
pub fn together(layout: &Layout, vacancy: &Vacancy, party: &Party) -> Result<Vec<SeatId>> {
    if let Some(message) = party.category.as_deref().and_then(|name| Category::fault_in(name, layout.plan.categories()))
    {
        return Err(Error::invalid("category", message));
    }
    let wanted = describe(party);
    match vacancy.find(party) {
        Found::Together(run) => Ok(layout.ids_at(&run)),
        Found::Split(seats) => {
            let places = some_of(seats.iter().map(|&seat| &layout.plan.seats()[seat].place));
            let message = msg!("none-side-by-side", wanted, places);
            Err(Error::NotTogether { nearest: layout.ids_at(&seats), message })
        }
        Found::TooFew => Err(Refusal::SoldOut.because(msg!("too-few-left", wanted))),
    }
}

fn describe(party: &Party) -> Message {
    let count = party.size;
    match (&party.category, party.wheelchair) {
        (None, false) => msg!("count-seats", count),
        (None, true) => msg!("wanted-with-wheelchair", count),
        (Some(category), false) => msg!("wanted-in-category", count, category),
        (Some(category), true) => msg!("wanted-in-category-with-wheelchair", count, category),
    }
}
