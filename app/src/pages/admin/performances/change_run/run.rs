//! The dates of a show that can still be changed, and what they have now.

use std::collections::BTreeMap;

use base::{
    Result,
    ids::{HallId, ShowId},
    money::Currency,
};
use ticketing::{
    halls::Category,
    programme::{Performance, Show, show},
    scheduling::run::changeable,
};

use crate::request::{Visit, say};

pub struct Run {
    pub show: Show,
    pub dates: Vec<Performance>,
    /// The one that amounts are typed in: that of the last date.
    pub currency: Currency,
    halls: BTreeMap<HallId, Vec<Category>>,
}

impl Run {
    pub async fn load(visit: &Visit, id: ShowId) -> Result<Self> {
        let show = show::get(visit.db(), visit.actor()?, id).await?;
        let dates = changeable(visit.db(), visit.actor()?, id).await?;
        let mut halls = BTreeMap::new();
        for (hall, date) in BTreeMap::from_iter(dates.iter().map(|date| (date.hall.id, date))) {
            halls.insert(hall, date.layout(visit.db()).await?.plan.categories().to_vec());
        }
        let currency = dates.last().map_or(visit.site.currency, |date| date.currency);
        Ok(Self { show, dates, currency, halls })
    }

    /// Of all its halls.
    pub fn categories(&self) -> Vec<&str> {
        distinct(self.halls.values().flatten().map(|category| category.name.as_str()))
    }

    pub fn categories_of(&self, date: &Performance) -> &[Category] {
        self.halls.get(&date.hall.id).map_or(&[], Vec::as_slice)
    }

    /// The different values that its dates have.
    pub fn each<T: PartialEq>(&self, value: impl Fn(&Performance) -> Option<T>) -> Vec<T> {
        distinct(self.dates.iter().filter_map(value))
    }

    /// Its start, and its hall if the run has several.
    pub fn name_of(&self, date: &Performance) -> String {
        match self.halls.len() {
            1 => say(date.starts_at),
            _ => format!("{} · {}", say(date.starts_at), date.hall.name),
        }
    }
}

/// In the order in which they first come.
pub fn distinct<T: PartialEq>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    values.into_iter().fold(Vec::new(), |mut distinct, value| {
        if !distinct.contains(&value) {
            distinct.push(value);
        }
        distinct
    })
}
