//! The link on each page to the same page in another language.

use sqlx::PgPool;

use crate::{season::Season, site::Site};

#[sqlx::test(migrations = "../migrations")]
async fn a_map_links_to_itself_in_the_other_language_and_names_its_seats_in_the_readers(db: PgPool) {
    let site = Site::start(db).await;
    let id = Season::open(&site.staff("operator").await, 2).await.performance;
    let map = format!("/performances/{id}?section=all");

    for (language, other, row) in [("en", "ja", "Stalls 1"), ("ja", "en", "Stalls 1列")] {
        let page = site.guest.with("accept-language", language).get(&map).await;
        page.says(&format!(r#"href="/lang/{other}?next=%2Fperformances%2F{id}%3Fsection%3Dall""#));
        page.says(&format!(r#"data-row="{row}""#));
        assert!(!page.text.contains(&format!("/lang/{language}")));
    }
}
