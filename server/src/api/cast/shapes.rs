//! Cast members as the API takes and shows them.

use app::request::say;
use links::Addresses;
use serde::{Deserialize, Serialize};
use site::{cast, cast::Tally, channels::Channel};
use utoipa::{IntoParams, ToSchema};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewCast {
    /// Each of up to 60 characters. A show has up to 200.
    pub names: Vec<String>,
}

#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CastCredit {
    /// Null for nobody.
    pub cast_id: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PageToken {
    /// The one in their `page_url`.
    pub token: String,
}

#[derive(Serialize, ToSchema)]
pub struct CastList {
    items: Vec<CastMember>,
}

#[derive(Serialize, ToSchema)]
pub struct CastMember {
    id: String,
    name: String,
    /// For their guests.
    booking_url: String,
    /// For them alone.
    page_url: String,
    /// Only the dates on which they have sold something.
    tally: Vec<CastSales>,
}

#[derive(Serialize, ToSchema)]
pub struct CastSales {
    performance_id: String,
    /// Those that are confirmed.
    bookings: i64,
    tickets: i64,
    /// Bookings that await payment. They are in no other figure.
    awaiting: i64,
    /// In minor units.
    takings: i64,
    currency: String,
}

#[derive(Serialize, ToSchema)]
pub struct CastGuests {
    name: String,
    show: String,
    booking_url: String,
    guests: Vec<CastGuest>,
    /// There are more than are listed.
    is_cut: bool,
}

#[derive(Serialize, ToSchema)]
pub struct CastGuest {
    performance_id: String,
    name: String,
    tickets: i64,
    /// In minor units. 0 once it is paid.
    due: i64,
    confirmed: bool,
}

impl CastList {
    pub fn of(tally: &Tally, addresses: &Addresses) -> Self {
        Self { items: tally.members.iter().map(|member| CastMember::of(tally, member, addresses)).collect() }
    }
}

impl CastMember {
    pub fn of(tally: &Tally, member: &Channel, addresses: &Addresses) -> Self {
        let sales = tally.of_member(member).into_iter().map(|(date, results)| CastSales {
            performance_id: date.id.to_string(),
            bookings: results.bookings,
            tickets: results.seats,
            awaiting: results.awaiting,
            takings: results.takings.iter().map(|sum| sum.minor).sum(),
            currency: date.currency.code().to_owned(),
        });
        Self {
            id: member.id.to_string(),
            name: member.name.clone(),
            booking_url: addresses.short_url(&member.link.code),
            page_url: cast::page_url(addresses, member),
            tally: sales.collect(),
        }
    }
}

impl CastGuests {
    pub fn of(cast::Page { name, show, link, guests }: cast::Page, addresses: &Addresses) -> Self {
        let all = guests.by_date.iter().flat_map(|(date, guests)| {
            guests.iter().map(|guest| CastGuest {
                performance_id: date.id.to_string(),
                name: say(&guest.name),
                tickets: guest.tickets,
                due: guest.due.minor,
                confirmed: guest.is_confirmed,
            })
        });
        let booking_url = addresses.short_url(&link.code);
        Self { name, show: say(show), booking_url, guests: all.collect(), is_cut: guests.is_cut }
    }
}
