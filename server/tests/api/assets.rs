//! The files inside the binary.

use sqlx::PgPool;

use crate::site::Site;

#[sqlx::test(migrations = "../migrations")]
async fn what_a_page_links_to_is_hashed_immutable_and_compressed(db: PgPool) {
    let site = Site::start(db).await;
    let page = site.guest.get("/").await.expect(200);
    assert_eq!(page.header("cache-control"), "private, no-store");
    let paths: Vec<_> = page.text.split('"').filter(|value| value.starts_with("/pkg/")).collect();

    for path in &paths {
        let hash = path.split('/').nth(2).unwrap();
        assert!(hash.len() == 16 && hash.bytes().all(|digit| digit.is_ascii_hexdigit()), "{path}");
        let asset = site.guest.get(path).await.expect(200);
        assert!(asset.header("cache-control").contains("immutable"), "{:?}", asset.headers);
    }

    let css = paths.iter().find(|path| path.ends_with(".css")).unwrap();
    let plain = site.guest.get(css).await;
    assert_eq!((plain.header("content-type"), plain.header("content-encoding")), ("text/css", ""));
    for encoding in ["br", "gzip"] {
        let packed = site.guest.with("accept-encoding", encoding).get(css).await;
        let length = packed.header("content-length").parse::<usize>().unwrap();
        assert_eq!(packed.header("content-encoding"), encoding);
        assert!(length < plain.text.len() / 2);
        // Or a shared cache would hand it to a client that cannot unpack it.
        assert_eq!(packed.header("vary").to_lowercase(), "accept-encoding");
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn another_builds_asset_is_a_404_that_is_not_kept(db: PgPool) {
    let site = Site::start(db).await;

    let answer = site.guest.get("/pkg/0000000000000000/zaseki.css").await.expect(404);

    assert_eq!(answer.header("cache-control"), "private, no-store");
}
