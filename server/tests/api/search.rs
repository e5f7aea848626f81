//! Every search box finds what was meant, however it is typed.

use sqlx::PgPool;

use crate::{cases::encoded, season::Season, site::Site};

#[sqlx::test(migrations = "../migrations")]
async fn accents_width_kana_and_a_japanese_hyphen_hide_nobody(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let admin = site.staff("admin").await;
    let page = season.sell(1, &[("phone", "090-0000-0123")]).await;
    season.operator.form(&page, "Note for staff").await.set("name", "Zoë Müller").send().await.redirect();
    season.book(&site.guest.sign_up("髙橋 ケーコ Søren Groß", "keiko@example.com").await, &[2]).await;
    let (door, desk) = (format!("/door/{}", season.performance), "/admin/bookings");

    for (boxes, query, name) in [
        (&[&door, desk, "/admin/audit"][..], "muller", "Zoë Müller"),
        (&[&door, desk, "/admin/audit"], "ＺＯＥ", "Zoë Müller"),
        (&[&door, desk], "０９０ー００００ー０１２３", "Zoë Müller"),
        (&[&door, desk, "/admin/audit", "/admin/people"], "高橋　けーこ", "ケーコ"),
        (&[&door, desk, "/admin/audit", "/admin/people"], "ｹｰｺ soren gross", "ケーコ"),
    ] {
        for path in boxes {
            let page = admin.get(&format!("{path}?q={}", encoded(query))).await.expect(200).text;
            assert!(page.contains(name), "{query} in {path}");
        }
    }
    for query in ["miller", "けこ", "%", "_"] {
        let page = admin.get(&format!("{desk}?q={}", encoded(query))).await.expect(200).text;
        assert!(!page.contains("Müller") && !page.contains("ケーコ"), "{query}");
    }
}
