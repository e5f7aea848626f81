//! The ledger, for an accountant's program.

use app::request::{AppState, download, language};
use axum::{
    body::Body,
    extract::{Query, State},
    response::Response,
};
use base::sheets;
use futures::{StreamExt, stream};
use serde::Deserialize;
use ticketing::reports::LedgerFile;
use utoipa::IntoParams;

use super::{Answer, caller::Caller};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Ends {
    /// The first day, on the clock of the site's first hall, or an RFC 3339 time.
    from: Option<String>,
    /// The last day, or the last second.
    to: Option<String>,
}

/// Download the ledger
///
/// A row for each `sale`, `cancellation`, `fee`, `payment` and `refund`. Amounts are in minor units, and a booking's
/// `due_change` adds up to what it owes. The headings are English unless `Accept-Language` asks otherwise. For operators.
#[utoipa::path(
    get, path = "/api/v1/ledger.csv", operation_id = "ledger", params(Ends),
    responses((
        status = 200, description = "UTF-8 with a byte-order mark", body = String, content_type = "text/csv",
        headers(("Content-Disposition" = String, description = "Names the file")),
    )),
)]
pub async fn file(State(app): State<AppState>, Caller(actor): Caller, Query(ends): Query<Ends>) -> Answer<Response> {
    let (from, to) = (ends.from.unwrap_or_default(), ends.to.unwrap_or_default());
    let file = LedgerFile::open(&app.db, actor, &from, &to, language::of_a_file()).await?;
    let header = file.header()?;
    let parts = stream::try_unfold(file, |mut file| async move {
        Ok::<_, base::Error>(file.next_part().await?.map(|part| (part, file)))
    });
    Ok(download("ledger.csv", sheets::CSV, Body::from_stream(stream::iter([Ok(header)]).chain(parts))))
}
