//! Shared by the five crates.

fn main() {
    // `sqlx::migrate!` does not notice a new migration by itself.
    println!("cargo::rerun-if-changed=../../migrations");
    // Nor does a release build, which embeds the languages, notice a new one.
    if std::env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        println!("cargo::rerun-if-changed=../../locales");
    }
    // `./run prepare` names a new folder each time, and so has every query described again.
    println!("cargo::rerun-if-env-changed=SQLX_OFFLINE_DIR");
    // `cargo install` does not read .cargo/config.toml, and its user may well have DATABASE_URL set.
    println!("cargo::rerun-if-env-changed=SQLX_OFFLINE");
    if std::env::var_os("SQLX_OFFLINE").is_none() {
        println!("cargo::rustc-env=SQLX_OFFLINE=true");
    }
}
