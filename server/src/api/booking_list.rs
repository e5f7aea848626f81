//! The bookings list, as a file.

use app::request::{AppState, download, language};
use axum::{
    body::Body,
    extract::{Query, State},
    response::Response,
};
use base::sheets;
use futures::{StreamExt, stream};
use serde::Deserialize;
use ticketing::reports::booking_list::{BookingFile, Filter};
use utoipa::IntoParams;

use super::{Answer, caller::Caller};

/// One that is misspelt is refused, or the file would have everyone in it.
#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Filters {
    /// Part of a name, reading, phone number, address or note; or a reference; or a seat.
    q: Option<String>,
    show_id: Option<String>,
    performance_id: Option<String>,
    /// The first day on which it is played, on its hall's clock.
    played_from: Option<String>,
    /// The last.
    played_to: Option<String>,
    /// The first day on which it was sold, on the clock of the site's first hall.
    sold_from: Option<String>,
    /// The last.
    sold_to: Option<String>,
    /// The name of the link that brought the customer, such as `poster`.
    #[param(max_length = 200)]
    channel: Option<String>,
    /// `online`, `desk`, the id of a member of staff, or `outside:` and an outside seller's name.
    #[param(max_length = 300)]
    seller: Option<String>,
    /// `confirmed`, `provisional`, `awaiting_payment`, `cancelled` or `expired`.
    status: Option<String>,
    /// `due`, `settled`, or `owed` to the customer.
    money: Option<String>,
}

impl Filters {
    fn read(self) -> base::Result<Filter> {
        Ok(Filter {
            q: self.q.unwrap_or_default(),
            show_id: self.show_id.filter(|id| !id.is_empty()).map(|id| id.parse()).transpose()?,
            performance_id: self.performance_id.filter(|id| !id.is_empty()).map(|id| id.parse()).transpose()?,
            played_from: self.played_from.unwrap_or_default(),
            played_to: self.played_to.unwrap_or_default(),
            sold_from: self.sold_from.unwrap_or_default(),
            sold_to: self.sold_to.unwrap_or_default(),
            channel: self.channel.unwrap_or_default(),
            seller: self.seller.unwrap_or_default(),
            status: self.status.unwrap_or_default(),
            money: self.money.unwrap_or_default(),
        })
    }
}

/// Download the bookings list
///
/// A row for each booking, the newest first. Amounts are in minor units. The headings are English unless
/// `Accept-Language` asks otherwise. Each download is in the audit log. For operators, who get their own shows.
#[utoipa::path(
    get, path = "/api/v1/bookings.csv", operation_id = "booking_list", params(Filters),
    responses((
        status = 200, description = "UTF-8 with a byte-order mark", body = String, content_type = "text/csv",
        headers(("Content-Disposition" = String, description = "Names the file")),
    )),
)]
pub async fn file(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Query(filters): Query<Filters>,
) -> Answer<Response> {
    let file = BookingFile::open(&app.db, actor, &filters.read()?, language::of_a_file()).await?;
    let header = file.header()?;
    let parts = stream::try_unfold(file, |mut file| async move {
        Ok::<_, base::Error>(file.next_part().await?.map(|part| (part, file)))
    });
    Ok(download("bookings.csv", sheets::CSV, Body::from_stream(stream::iter([Ok(header)]).chain(parts))))
}
