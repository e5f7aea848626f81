//! What each cast member has sold on each date.

use base::{Result, actor::Actor, ids::ShowId, messages::Language, msg, sheets, sheets::Cell};
use links::Links;
use sqlx::PgPool;
use ticketing::{
    programme::Performance,
    reports::{self, ChannelResults},
};

use crate::channels::Channel;

#[derive(Debug)]
pub struct Tally {
    pub members: Vec<Channel>,
    /// All the show's, in order of their start.
    pub dates: Vec<Performance>,
}

impl Tally {
    pub async fn of(db: &PgPool, links: &Links, actor: Actor, show: ShowId) -> Result<Self> {
        let dates = reports::dates_of_show(db, actor, show).await?;
        let members = super::members(db, links, actor, show).await?;
        Ok(Self { members, dates })
    }

    /// The dates on which `member` has anything to show.
    pub fn of_member<'a>(&'a self, member: &'a Channel) -> Vec<(&'a Performance, &'a ChannelResults)> {
        let results = |date: &'a Performance| Some((date, &member.by_date.iter().find(|(id, _)| *id == date.id)?.1));
        self.dates.iter().filter_map(results).collect()
    }

    /// A line for each member and date, with the noughts, so that a spreadsheet can turn it into a grid.
    pub fn csv(&self, language: Language) -> Result<Vec<u8>> {
        let nothing = ChannelResults::default();
        let pairs = self.members.iter().flat_map(|member| self.dates.iter().map(move |date| (member, date)));
        let lines = pairs.map(|(member, date)| {
            let results = member.by_date.iter().find(|(id, _)| *id == date.id).map_or(&nothing, |(_, results)| results);
            [
                Cell::Text(&member.name),
                Cell::Figure(date.starts_at.format("%F %R")),
                Cell::Text(&date.hall.name),
                Cell::Figure(language.say(date.status.label())),
                Cell::Number(results.bookings),
                Cell::Number(results.seats),
                Cell::Number(results.awaiting),
                Cell::Text(date.currency.code()),
                Cell::Money(results.takings.first().copied().unwrap_or(date.currency.amount(0))),
            ]
        });
        let header = ["cast", "date", "hall", "status", "bookings", "tickets", "awaiting", "currency", "takings"];
        sheets::write_csv(header.map(|column| language.say(msg!("cast-column", column))), lines)
    }
}
