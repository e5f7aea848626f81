//! The demo's shows, their dates, and the seats sold so far.

use base::{Result, actor::Actor, hall_time::GivenTime};
use chrono::{NaiveTime, TimeDelta, Utc};
use links::Mint;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use site::publishing;
use sqlx::PgPool;
use ticketing::{
    box_office,
    box_office::{Contact, DeskSale},
    halls::{Layout, hall},
    orders::{IdempotencyKey, SeatChoice},
    programme::{Performance, Room, Terms, show},
    scheduling::NewPerformance,
};

use super::halls;

struct Production {
    title: &'static str,
    description: &'static str,
    in_studio: bool,
    top_price: i64,
    /// Days from now, and the share of seats sold.
    dates: &'static [(i64, f64)],
    sale_opens_in_days: Option<i64>,
}

const SEASON: [Production; 5] = [
    Production {
        title: "The Tempest",
        description: "A shipwreck, an island, and a magician with one afternoon to settle twelve years of grievance. Shakespeare’s late play, with live music and a great deal of weather.\nTwo and a half hours, with one interval.",
        in_studio: false,
        top_price: 9_000,
        dates: &[(9, 0.42), (10, 0.25), (11, 0.1), (12, 0.0)],
        sale_opens_in_days: None,
    },
    Production {
        title: "An Evening of Rakugo",
        description: "One storyteller, one cushion, a fan and a cloth. Three comic tales from old Edo, told close enough to see every raised eyebrow.",
        in_studio: true,
        top_price: 3_500,
        dates: &[(14, 1.0)],
        sale_opens_in_days: None,
    },
    Production {
        title: "The Goldberg Variations",
        description: "Bach’s aria and thirty variations on a single piano, by lamplight and without an interval.",
        in_studio: true,
        top_price: 4_000,
        dates: &[(20, 0.8), (21, 0.7)],
        sale_opens_in_days: None,
    },
    Production {
        title: "銀河鉄道の夜",
        description: "Night on the Galactic Railroad. Two boys board a train that runs along the Milky Way. For puppets and string quartet, in Japanese with English surtitles.",
        in_studio: false,
        top_price: 6_000,
        dates: &[(34, 0.05), (35, 0.0)],
        sale_opens_in_days: None,
    },
    Production {
        title: "Swan Lake",
        description: "Tchaikovsky’s ballet in four acts, with a full orchestra in the pit.",
        in_studio: false,
        top_price: 12_000,
        dates: &[(75, 0.0), (76, 0.0)],
        sale_opens_in_days: Some(15),
    },
];

pub async fn schedule(db: &PgPool, mint: &Mint, staff: Actor) -> Result<()> {
    let main_house = hall::create(db, staff, "Main House", "Asia/Tokyo", &halls::main_house()?).await?;
    let studio = hall::create(db, staff, "The Studio", "Asia/Tokyo", &halls::studio()?).await?;
    let day = |days, hour| {
        (Utc::now() + TimeDelta::days(days)).date_naive().and_time(NaiveTime::MIN + TimeDelta::hours(hour))
    };
    let mut audience = Audience { dice: StdRng::seed_from_u64(1), parties: 0 };

    for production in SEASON {
        let hall = if production.in_studio { &studio } else { &main_house };
        let layout = Layout::of(db, hall).await?;
        let show = show::create(db, staff, production.title, production.description).await?;
        let prices = layout
            .plan
            .categories()
            .iter()
            .zip(0..)
            .map(|(category, step)| (category.name.clone(), production.top_price * (6 - step) / 6));
        for &(days, sold) in production.dates {
            let terms = Terms {
                sale_opens_at: production.sale_opens_in_days.map(|days| GivenTime::Local(day(days, 10))),
                cancel_until: Some(GivenTime::Local(day(days - 1, 19))),
                max_seats_per_customer: Some(8),
                waiting_room: production
                    .sale_opens_in_days
                    .map(|_| Room { shoppers: 50, minutes: Room::USUAL_MINUTES }),
                prices: prices.clone().collect(),
                ..Terms::default()
            };
            let new = NewPerformance {
                show: show.id,
                hall: hall.id,
                starts_at: GivenTime::Local(day(days, 19)),
                published: true,
                terms,
                currency: None,
            };
            audience.buy(db, staff, &publishing::schedule(db, mint, staff, &new).await?, &layout, sold).await?;
        }
    }
    Ok(())
}

struct Audience {
    dice: StdRng,
    parties: u32,
}

impl Audience {
    /// Parties of two to five, who prefer the middle. They give no address, so nothing is mailed.
    async fn buy(
        &mut self,
        db: &PgPool,
        staff: Actor,
        performance: &Performance,
        layout: &Layout,
        share: f64,
    ) -> Result<()> {
        let seats: Vec<_> = layout.seats().collect();
        let mut rest = &seats[..];
        while let Some((_, first)) = rest.first() {
            let party = &rest[..self.dice.random_range(2..=5).min(rest.len())];
            let size = party.iter().take_while(|(_, seat)| seat.place.row == first.place.row).count();
            let keenness = if first.at.x.abs() < 260.0 { 0.8 } else { 1.4 };
            if self.dice.random_bool(share.powf(keenness)) {
                self.parties += 1;
                let sale = DeskSale {
                    key: IdempotencyKey::generate(),
                    performance: performance.id,
                    seats: SeatChoice::new(party[..size].iter().map(|(id, _)| *id))?,
                    contact: Contact { name: &format!("Demo guest {}", self.parties), ..Contact::default() },
                    even_if_blocked: false,
                    seen: None,
                };
                box_office::sell(db, staff, &sale).await?;
            }
            rest = &rest[size..];
        }
        Ok(())
    }
}
