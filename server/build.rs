//! Gathers the CSS, the public files and the wasm bundle, if one was built, into a folder named by
//! their hash, and embeds it compressed.

use std::{
    collections::BTreeMap,
    env, fs,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::{Context, Result};

fn main() -> Result<()> {
    let mut assets = files_in("../public")?;
    assets.insert("zaseki.css".into(), files_in("../style")?.into_values().flatten().collect());
    fs::create_dir_all("../target/site/pkg")?;
    let bundle = files_in("../target/site/pkg")?;
    assets.extend(bundle.into_iter().filter(|(name, _)| name.ends_with(".js") || name.ends_with(".wasm")));

    let folder = format!("pkg/{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(&assets));
    let site = PathBuf::from(env::var("OUT_DIR")?).join("site");
    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    fs::create_dir_all(site.join(&folder))?;
    for (name, bytes) in &assets {
        fs::write(site.join(&folder).join(name), bytes)?;
    }
    // memory-serve asks cargo to watch this folder, which would find it newer than this very run.
    let staged = assets.keys().map(|name| site.join(&folder).join(name));
    for path in staged.chain([site.join(&folder), site.join("pkg"), site.clone()]) {
        fs::File::open(path)?.set_modified(SystemTime::UNIX_EPOCH)?;
    }
    memory_serve::load_directory_with_embed(site, true);

    println!("cargo::rustc-env=ZASEKI_BUNDLE_FOLDER={folder}");
    if assets.contains_key("zaseki.wasm") {
        println!("cargo::rustc-env=ZASEKI_BUNDLE_HAS_WASM=1");
    }
    Ok(())
}

fn files_in(folder: &str) -> Result<BTreeMap<String, Vec<u8>>> {
    println!("cargo::rerun-if-changed={folder}");
    let mut files = BTreeMap::new();
    for entry in Path::new(folder).read_dir().context(folder.to_owned())? {
        let entry = entry?;
        if entry.file_type()?.is_file() {
            files.insert(entry.file_name().to_string_lossy().into_owned(), fs::read(entry.path())?);
        }
    }
    Ok(files)
}
