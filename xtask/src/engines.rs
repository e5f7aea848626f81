//! Cassandra, Kafka, ClickHouse and Varnish, which some tests run and no site needs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::{deploy::debian, step, target_dir};

/// ClickHouse as a library, by its makers. It needs its other dependencies only for data frames.
const CLICKHOUSE: [&str; 2] = ["chdb==4.4.0", "chdb-core==26.11.1"];
/// Each has a list of what Maven should fetch, and gets a folder of jars.
const IN_JAVA: [&str; 2] = ["cassandra", "kafka"];
const COPY_JARS: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies";

/// Returns the folder that the tests know as `ZASEKI_ENGINES`. It holds `bin/java`, `cassandra/`, `kafka/`,
/// `bin/python` with ClickHouse, and `bin/varnishd` if there is a Varnish.
pub fn install(sh: &Shell) -> Result<PathBuf> {
    let home = std::path::absolute(target_dir().join("engines"))?;
    let recipe = sh.read_dir("xtask/engines")?.iter().map(|file| sh.read_file(file)).collect::<Result<String, _>>()?;
    let (recipe, installed) = (recipe + &CLICKHOUSE.join(" "), home.join(".installed"));
    if !sh.read_file(&installed).is_ok_and(|old| old == recipe) {
        install_afresh(sh, &home)?;
        sh.write_file(installed, recipe)?;
    }
    if !home.join("bin/varnishd").exists()
        && let Some(varnishd) = debian::varnishd(sh)?
    {
        std::os::unix::fs::symlink(std::path::absolute(varnishd)?, home.join("bin/varnishd"))?;
    }
    Ok(home)
}

fn install_afresh(sh: &Shell, home: &Path) -> Result<()> {
    step("Installing Cassandra, Kafka and ClickHouse");
    sh.remove_path(home)?;
    let micromamba = std::env::var("ZASEKI_MICROMAMBA").context("start this through ./run")?;
    cmd!(sh, "{micromamba} create --quiet --yes --prefix {home} --file xtask/engines/environment.yml").read()?;
    cmd!(sh, "{home}/bin/python -m pip install --quiet --no-deps --root-user-action=ignore {CLICKHOUSE...}").read()?;
    IN_JAVA.into_iter().try_for_each(|engine| fetch_jars(sh, home, engine))
}

fn fetch_jars(sh: &Shell, home: &Path, engine: &str) -> Result<()> {
    // A machine's own Maven knows its proxies and certificates.
    let maven = match which::which("mvn") {
        Ok(own) => sh.cmd(own),
        Err(_) => sh.cmd(home.join("bin/mvn")).env("JAVA_HOME", home.join("lib/jvm")),
    };
    let jars = format!("-DoutputDirectory={}", home.join(engine).display());
    let output = maven
        .args(["--batch-mode", "--quiet", "--file", &format!("xtask/engines/{engine}.xml"), COPY_JARS, &jars])
        .ignore_status()
        .output()?;
    ensure!(output.status.success(), "Maven could not fetch {engine}: {}", String::from_utf8_lossy(&output.stdout));
    Ok(())
}
