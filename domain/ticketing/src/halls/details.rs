//! A hall's name and time zone.

use base::{Result, hall_time::TimeZone, text};

use super::Hall;

#[derive(Clone, Debug, PartialEq)]
pub struct Details {
    pub name: String,
    pub time_zone: TimeZone,
}

impl Details {
    pub fn parse(name: &str, time_zone: &str) -> Result<Self> {
        Ok(Self { name: text::line("name", name, 200)?, time_zone: TimeZone::parse(time_zone)? })
    }

    pub fn of(hall: &Hall) -> Self {
        Self { name: hall.name.clone(), time_zone: hall.time_zone }
    }
}

/// What saving a hall's details did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Saved {
    Nothing,
    NewHall,
    Name,
    /// And perhaps the name. So many dates have kept their local times.
    TimeZone {
        dates: usize,
    },
}
