//! A presale as the API takes and shows it.

use base::{Error, Result, hall_time::GivenTime, ids::PerformanceId, msg};
use serde::{Deserialize, Serialize};
use ticketing::presales::{self, Codes, Details, of_date};
use utoipa::ToSchema;

use crate::api::patch::present;

/// A shared code among a performance's terms.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = PresaleCode)]
pub struct DateCode {
    /// 3 to 40 characters. Case, width, spaces and hyphens do not matter.
    code: String,
    opens_at: String,
    /// Live bookings.
    max_uses: Option<i32>,
    /// The name of a block whose seats it opens too.
    #[serde(skip_serializing_if = "Option::is_none")]
    block: Option<String>,
}

/// It has a `code` or `single_use_codes`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewPresale {
    /// At most 60 characters. Customers see it.
    name: String,
    /// 1 to 500 of the show's.
    performance_ids: Vec<String>,
    /// Without an offset, on the clock of the first date's hall.
    opens_at: String,
    /// One for all to share: 3 to 40 characters.
    code: Option<String>,
    /// How many to make, up to 20,000. Each is good for one booking.
    single_use_codes: Option<i32>,
    /// Live bookings, by all its codes.
    max_uses: Option<i32>,
    /// The name of a block whose seats it opens too.
    block: Option<String>,
}

/// What is left out stays as it is, and `null` clears a limit or a block.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PresaleChanges {
    name: Option<String>,
    performance_ids: Option<Vec<String>>,
    opens_at: Option<String>,
    code: Option<String>,
    /// How many it is to have in all. The number cannot fall.
    single_use_codes: Option<i32>,
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<i32>)]
    max_uses: Option<Option<i32>>,
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<String>)]
    block: Option<Option<String>>,
    /// False switches its codes off.
    active: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub struct Presale {
    id: String,
    show_id: String,
    name: String,
    performance_ids: Vec<String>,
    #[schema(format = DateTime)]
    opens_at: String,
    code: Option<String>,
    single_use_codes: Option<i32>,
    max_uses: Option<i32>,
    block: Option<String>,
    active: bool,
    /// By bookings that are live.
    uses: i64,
    version: i32,
}

#[derive(Serialize, ToSchema)]
pub struct Presales {
    pub items: Vec<Presale>,
}

impl DateCode {
    pub fn of(presale: presales::Presale) -> Option<Self> {
        let Presale { code, opens_at, max_uses, block, .. } = presale.into();
        Some(Self { code: code?, opens_at, max_uses, block })
    }

    pub fn read(all: &[Self]) -> Result<Vec<of_date::DateCode>> {
        let read = |given: &Self| {
            Ok(of_date::DateCode {
                code: given.code.clone(),
                opens_at: GivenTime::parse("presales", &given.opens_at)?,
                max_uses: given.max_uses,
                block: given.block.clone().unwrap_or_default(),
            })
        };
        all.iter().map(read).collect()
    }
}

impl NewPresale {
    pub fn details(self) -> Result<Details> {
        Ok(Details {
            dates: dates(&self.performance_ids)?,
            opens_at: GivenTime::parse("opens_at", &self.opens_at)?,
            codes: Codes::either(&self.code.unwrap_or_default(), self.single_use_codes)?,
            name: self.name,
            max_uses: self.max_uses,
            block: self.block.unwrap_or_default(),
            is_active: true,
        })
    }
}

impl PresaleChanges {
    pub fn applied_to(self, kept: Details) -> Result<Details> {
        Ok(Details {
            name: self.name.unwrap_or(kept.name),
            dates: self.performance_ids.as_deref().map_or(Ok(kept.dates), dates)?,
            opens_at: self.opens_at.map_or(Ok(kept.opens_at), |time| GivenTime::parse("opens_at", &time))?,
            codes: match (self.code, self.single_use_codes) {
                (None, None) => kept.codes,
                (code, count) => Codes::either(&code.unwrap_or_default(), count)?,
            },
            max_uses: self.max_uses.unwrap_or(kept.max_uses),
            block: self.block.map_or(kept.block, Option::unwrap_or_default),
            is_active: self.active.unwrap_or(kept.is_active),
        })
    }
}

impl From<presales::Presale> for Presale {
    fn from(presale: presales::Presale) -> Self {
        let (code, single_use_codes) = match presale.codes {
            Codes::Shared(code) => (Some(code), None),
            Codes::SingleUse(count) => (None, Some(count)),
        };
        Self {
            id: presale.id.to_string(),
            show_id: presale.show.to_string(),
            name: presale.name,
            performance_ids: presale.dates.iter().map(PerformanceId::to_string).collect(),
            opens_at: presale.opens_at.rfc3339(),
            code,
            single_use_codes,
            max_uses: presale.max_uses,
            block: presale.block,
            active: presale.is_active,
            uses: presale.uses,
            version: presale.version,
        }
    }
}

fn dates(ids: &[String]) -> Result<Vec<PerformanceId>> {
    let unknown = |id| Error::invalid("performance_ids", msg!("not-a-date-of-the-show", id));
    ids.iter().map(|id| id.parse().map_err(|_| unknown(id))).collect()
}
