//! A show's picture and words, and the site's logo.

use std::io::Cursor;

use base::{Error, actor::Role, messages::Language, picture::Picture, site_settings};
use image::{DynamicImage, ImageEncoder, ImageFormat, Rgb, RgbImage, RgbaImage, codecs::jpeg::JpegEncoder};
use site::{
    pictures::{self, Subject},
    publishing,
};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    programme::{Show, show, show::Words},
    scheduling::removal,
};

use crate::scene::{Scene, invalid_field};

fn saved(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// Black on its left and white on its right, from a camera that was held on its side and noted where.
fn photograph() -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new(&mut file);
    let turn_clockwise = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    encoder.set_exif_metadata([&turn_clockwise[..], b"at home"].concat()).unwrap();
    encoder.encode_image(&RgbImage::from_fn(2000, 20, |x, _| Rgb([if x < 1000 { 0 } else { 255 }; 3]))).unwrap();
    file
}

async fn the_show(scene: &Scene) -> Show {
    show::get(&scene.db, scene.operator, scene.performance.show_id).await.unwrap()
}

async fn copies(scene: &Scene) -> (Vec<u8>, Option<Vec<u8>>) {
    sqlx::query_as("select large, small from picture").fetch_one(&scene.db).await.unwrap()
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_photograph_is_turned_shrunk_stripped_and_goes_with_its_show(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, id) = (&scene.db, scene.performance.show_id);
    let upload = || pictures::upload(db, scene.operator, Subject::Show(id), photograph());
    let tells = |file: &[u8]| file.windows(7).any(|bytes| bytes == b"at home");

    let (one, other) = tokio::join!(upload(), upload());

    assert_ne!(one.unwrap(), other.unwrap());
    assert!(matches!(the_show(&scene).await.picture, Some(Picture { width: 18, height: 1800, .. })));
    let (large, small) = copies(&scene).await;
    assert!(tells(&photograph()) && !tells(&large));
    let small = image::load_from_memory(&small.unwrap()).unwrap().into_luma8();
    assert_eq!(small.dimensions(), (9, 900));
    assert!(small[(4, 10)].0 < [20] && small[(4, 890)].0 > [235]);
    assert_eq!(scene.count("audit_entry where action = 'edited-show'").await, 1);

    publishing::remove(db, &scene.links, scene.operator, removal::Subject::Show(id), None).await.unwrap();
    assert_eq!(scene.count("picture").await, 0);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn only_a_logo_stays_transparent_and_a_refused_file_changes_nothing(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, of_show) = (&scene.db, Subject::Show(scene.performance.show_id));
    let admin = base::actor::Actor::new(scene.operator.id, Role::Admin);
    let clear = || saved(RgbaImage::new(8, 8), ImageFormat::WebP);
    let corner = async || image::load_from_memory(&copies(&scene).await.0).unwrap().into_rgba8()[(0, 0)].0;

    pictures::upload(db, scene.operator, of_show, clear()).await.unwrap();
    assert_eq!(corner().await, [255; 4]);
    assert!(pictures::set(db, scene.operator, of_show, None).await.unwrap());
    assert!(matches!(pictures::upload(db, scene.operator, Subject::Logo, clear()).await, Err(Error::Forbidden)));
    pictures::upload(db, admin, Subject::Logo, clear()).await.unwrap();
    assert_eq!(corner().await[3], 0);
    let logo = site_settings::load(db).await.unwrap().logo.unwrap();

    let png = saved(RgbImage::new(64, 64), ImageFormat::Png);
    for file in [vec![], b"<svg xmlns='http://www.w3.org/2000/svg'/>".to_vec(), png[..png.len() / 2].to_vec()] {
        assert_eq!(invalid_field(pictures::upload(db, admin, Subject::Logo, file).await), "file");
    }
    let mut vast = saved(RgbImage::new(8, 8), ImageFormat::Jpeg);
    let size = vast.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap() + 5;
    vast[size..size + 4].copy_from_slice(&[7000_u16.to_be_bytes(); 2].concat());
    let refusal = pictures::upload(db, admin, Subject::Logo, vast).await.unwrap_err().to_string();
    assert!(refusal.contains("the limit is 40 megapixels"), "{refusal}");
    assert_eq!(site_settings::load(db).await.unwrap().logo, Some(logo));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_old_description_stays_plain_until_it_is_rewritten(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.sql("update show set description = '# 1 in *Tokyo*', description_is_plain = default").await;
    let edit =
        async |words: Words| show::edit(&scene.db, scene.operator, scene.performance.show_id, None, &words).await;
    let html = async || the_show(&scene).await.description_html(Language::english());
    let old = the_show(&scene).await.words();

    edit(Words { cast: "Ariel: The wind".into(), ..old.clone() }).await.unwrap();
    assert_eq!(html().await, "<p># 1 in *Tokyo*</p>\n");
    edit(Words { description: "# In *Tokyo*".into(), ..old.clone() }).await.unwrap();
    assert_eq!(html().await, "<h3>In <em>Tokyo</em></h3>\n");

    assert_eq!(invalid_field(edit(Words { cast: "あ".repeat(2001).into(), ..old.clone() }).await), "cast");
    assert_eq!(invalid_field(edit(Words { running_time: "あ".repeat(101).into(), ..old }).await), "running_time");
    scene.finish().await;
}
