//! Links as a CSV file, sent as it is read, so that its size does not matter.

use axum::body::Body;
use base::sheets;
use futures::{StreamExt, stream};

use super::list::ListQuery;
use crate::request::{Fields, Reply, Visit, download, language, paths};

pub async fn file(_: paths::ExportLinks, visit: Visit, fields: Fields) -> Reply {
    let query: ListQuery = fields.read()?;
    let everyones = *query.all;
    let (actor, filter, language) = (visit.actor()?, query.filter(everyones), language::of_a_file());
    // Before the answer begins, while a refusal can still set its status.
    let (first, after) = visit.links().export(actor, &filter, None, language).await?;
    let rest = stream::try_unfold((visit, filter, after), move |(visit, filter, after)| async move {
        let Some(after) = after else { return Ok::<_, base::Error>(None) };
        let (part, after) = visit.links().export(actor, &filter, Some(&after), language).await?;
        Ok(Some((part, (visit, filter, after))))
    });
    Ok(download("links.csv", sheets::CSV, Body::from_stream(stream::iter([Ok(first)]).chain(rest))))
}
