//! `./run package`: an archive of all that a server needs.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{compile::binary, step, target_dir};

const CONTENTS: [&str; 7] = ["deploy", "docs", "README.md", "README.ja.md", "CHANGELOG.md", "LICENSE", ".dockerignore"];
/// Left in deploy/ by whoever has run Compose from this checkout.
const SECRETS: [&str; 2] = ["--exclude=compose/.env", "--exclude=compose/tls"];

pub fn run(sh: &Shell) -> Result<()> {
    let binary = binary(sh)?;

    step("Packing");
    let name = format!("zaseki-{}", env!("CARGO_PKG_VERSION"));
    let staging = sh.create_temp_dir()?;
    let (staging, folder) = (staging.path(), sh.create_dir(staging.path().join(&name))?);
    cmd!(sh, "cp --recursive {CONTENTS...} {folder}").quiet().run()?;
    sh.copy_file(binary, folder.join("zaseki"))?;
    // The linker names the tools' folder. On a server, whoever could create that path could plant a library.
    cmd!(sh, "patchelf --remove-rpath {folder}/zaseki").quiet().run()?;

    let archive = sh.create_dir(target_dir())?.join(format!("{name}-linux-{}.tar.gz", std::env::consts::ARCH));
    let owned_by_root = ["--owner=root:0", "--group=root:0", "--mode=u=rwX,go=rX"];
    cmd!(sh, "tar --create --gzip --sort=name {owned_by_root...} {SECRETS...} --file {archive} -C {staging} {name}")
        .quiet()
        .run()?;
    println!("{}", archive.display());
    Ok(())
}
