//! The demo's customers, and the seats that they have bought at the desk.

use base::{Result, actor::Actor};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use sqlx::PgPool;
use ticketing::{
    box_office,
    box_office::{Contact, DeskSale},
    halls::Layout,
    ledger::Tender,
    orders::{Choices, IdempotencyKey, SeatChoice},
    payments::{desk, desk::Taking},
    pricing::Method,
    programme::Performance,
};

use super::prices::STUDENT;

/// Each with its reading. The two lengths share no factor, so every pair comes up before any repeats.
const FAMILY_NAMES: [(&str, &str); 12] = [
    ("佐藤", "サトウ"),
    ("鈴木", "スズキ"),
    ("髙橋", "タカハシ"),
    ("渡辺", "ワタナベ"),
    ("伊藤", "イトウ"),
    ("山本", "ヤマモト"),
    ("中村", "ナカムラ"),
    ("小林", "コバヤシ"),
    ("青木", "アオキ"),
    ("長谷川", "ハセガワ"),
    ("五十嵐", "イガラシ"),
    ("東海林", "ショウジ"),
];
const GIVEN_NAMES: [(&str, &str); 11] = [
    ("花子", "ハナコ"),
    ("太郎", "タロウ"),
    ("美咲", "ミサキ"),
    ("大輔", "ダイスケ"),
    ("陽子", "ヨウコ"),
    ("誠", "マコト"),
    ("さくら", "サクラ"),
    ("健一", "ケンイチ"),
    ("結衣", "ユイ"),
    ("翔", "ショウ"),
    ("和子", "カズコ"),
];

pub struct Audience {
    dice: StdRng,
    parties: usize,
}

impl Audience {
    pub fn new() -> Self {
        Self { dice: StdRng::seed_from_u64(1), parties: 0 }
    }

    /// Parties of two to five, who prefer the middle. They give no address, so nothing is mailed, and some pay at once.
    pub async fn buy(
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
                let [name, reading, phone] = &self.next_guest();
                let student = self.parties.is_multiple_of(5).then(|| (party[0].0, STUDENT.to_owned()));
                let sale = DeskSale {
                    choices: Choices::new(student, "", Method::Door),
                    total: None,
                    key: IdempotencyKey::generate(),
                    performance: performance.id,
                    seats: SeatChoice::new(party[..size].iter().map(|(id, _)| *id))?,
                    contact: Contact { name, reading, phone, ..Contact::default() },
                    even_if_blocked: false,
                    seen: None,
                };
                let booking = box_office::sell(db, staff, &sale).await?.booking;
                if let Some(&tender) = Tender::BY_HAND.get(self.parties % 7) {
                    let taking = Taking { booking: booking.id, tender, amount: booking.due().minor, due_seen: None };
                    desk::take(db, staff, None, taking).await?;
                }
            }
            rest = &rest[size..];
        }
        Ok(())
    }

    /// A name, its reading, and a phone number that nobody has: no area code is 000.
    fn next_guest(&mut self) -> [String; 3] {
        let family = FAMILY_NAMES[self.parties % FAMILY_NAMES.len()];
        let given = GIVEN_NAMES[self.parties % GIVEN_NAMES.len()];
        self.parties += 1;
        [
            format!("{} {}", family.0, given.0),
            format!("{} {}", family.1, given.1),
            format!("000-0000-{:04}", self.parties),
        ]
    }
}
