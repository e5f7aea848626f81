//! Checking the files in deploy/, each with its own tool.

mod compose;
pub mod debian;

use std::{fs::File, net::TcpListener, path::Path};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use xshell::{Shell, cmd};

use crate::{stack::Stack, step, visitor::Visitor};

const RULES: &str = "deploy/prometheus/alerts.yml";
const DASHBOARD: &str = "deploy/grafana/dashboard.json";

pub fn check(sh: &Shell, stack: &Stack, zaseki: &Path) -> Result<()> {
    step("Checking deploy/");
    let scratch = sh.create_temp_dir()?;
    cmd!(sh, "cp --recursive deploy").arg(scratch.path()).quiet().run()?;
    let copy = scratch.path().join("deploy");

    nginx_is_in_step(sh)?;
    nginx(sh, &copy)?;
    systemd(sh, &copy)?;
    redis_is_in_step(sh)?;
    compose::check(sh, &copy, stack, zaseki)?;
    logrotate(sh, &copy)?;
    prometheus(sh, &copy)?;
    alerts_are_tested_and_explained(sh)?;
    metrics_are_served(sh, &stack.url_of("app-1"))
}

/// The tests and drills go through the lb of `zaseki up`, so what they prove holds only if this one routes alike.
fn nginx_is_in_step(sh: &Shell) -> Result<()> {
    let (tested, shipped) = (sh.read_file("server/src/up/nginx.conf")?, sh.read_file("deploy/nginx/nginx.conf")?);
    let is_filled_in = |line: &str| ["@APPS@", "@PORT@", "@PAGE@"].iter().any(|blank| line.contains(blank));
    let routing = tested.lines().map(str::trim).skip_while(|line| !line.starts_with("upstream"));
    let mut shipped = shipped.lines().map(str::trim);
    for line in routing.filter(|line| !line.is_empty() && !line.starts_with('#') && !is_filled_in(line)) {
        ensure!(shipped.any(|other| other == line), "deploy/nginx/nginx.conf lacks `{line}`, which `zaseki up` has");
    }
    Ok(())
}

/// The drills run on the kv and cache of `zaseki up`.
fn redis_is_in_step(sh: &Shell) -> Result<()> {
    let tested = sh.read_file("server/src/up/services.rs")?;
    for (part, file) in [("kv", "deploy/redis/zaseki-kv.conf"), ("cache", "deploy/redis/redis-cache.conf")] {
        let settings =
            tested.split_once(&format!("valkey(dir, \"{part}\", \"")).and_then(|(_, rest)| rest.split_once('"'));
        let shipped = sh.read_file(file)?;
        for setting in settings.with_context(|| format!("`zaseki up` has no settings for {part}"))?.0.split("\\n") {
            ensure!(shipped.lines().any(|line| line == setting), "{file} lacks `{setting}`, which `zaseki up` has");
        }
    }
    Ok(())
}

/// Even a test binds the ports, opens the logs and looks up the user, so those are replaced.
fn nginx(sh: &Shell, copy: &Path) -> Result<()> {
    let home = sh.create_dir(copy.join("nginx"))?;
    let tls = sh.create_dir(home.join("tls"))?;
    let request = "req -x509 -newkey ed25519 -noenc -subj /CN=localhost".split(' ');
    cmd!(sh, "openssl {request...} -keyout {tls}/privkey.pem -out {tls}/fullchain.pem").quiet().run()?;

    let mut config = sh.read_file(home.join("nginx.conf"))?.replace("user www-data;", "user nobody root;");
    let free = (0..4).map(|_| TcpListener::bind("127.0.0.1:0")).collect::<Result<Vec<_>, _>>()?;
    for (address, free) in ["80", "[::]:80", "443", "[::]:443"].into_iter().zip(free) {
        config = config.replace(&format!("listen {address} "), &format!("listen {} ", free.local_addr()?));
    }
    for folder in ["/run/", "/var/log/nginx/"] {
        config = config.replace(folder, "./");
    }
    sh.create_dir(home.join("var/tmp/nginx"))?;
    for apps in ["apps.conf", "../compose/apps.conf"] {
        sh.write_file(home.join("nginx.conf"), config.replace("include apps.conf", &format!("include {apps}")))?;
        cmd!(sh, "nginx -t -e stderr -p {home} -c {home}/nginx.conf").run()?;
    }
    Ok(())
}

fn logrotate(sh: &Shell, copy: &Path) -> Result<()> {
    let Some(logrotate) = debian::logrotate(sh)? else {
        eprintln!("Skipped: the rotation of lb's log, because logrotate is not on PATH.");
        return Ok(());
    };
    let logs = sh.create_dir(copy.join("logs"))?;
    let (config, here) = (copy.join("logrotate/nginx"), format!("{}/", logs.display()));
    let rules = sh.read_file(&config)?.replace("/var/log/nginx/", &here).replace("/run/", &here);
    sh.write_file(&config, rules.replace(" www-data adm", ""))?;
    File::create(logs.join("access.log"))?.set_len(300_000_000)?;
    logrotate.arg("--state").arg(logs.join("state")).arg(config).run()?;
    ensure!(logs.join("access.log").metadata()?.len() == 0, "a log that fills within a day is not rotated");
    Ok(())
}

fn systemd(sh: &Shell, copy: &Path) -> Result<()> {
    for unit in ["app@", "worker", "backup"] {
        let text = sh.read_file(copy.join(format!("systemd/zaseki-{unit}.service")))?;
        ensure!(text.contains("\nMemoryMax="), "zaseki-{unit}.service does not cap its memory");
    }
    if which::which("systemd-analyze").is_err() {
        eprintln!("Skipped: the units, because systemd-analyze is not on PATH.");
        return Ok(());
    }
    let _inside = sh.push_dir(copy.join("systemd"));
    for unit in sh.read_dir(".")? {
        // The program must exist.
        let text = sh.read_file(&unit)?.replace("/canary/", "/current/");
        sh.write_file(unit, text.replace("/opt/zaseki/current/zaseki", "/bin/true"))?;
    }
    sh.copy_file("canary.conf", sh.create_dir("zaseki-app@3.service.d")?.join("canary.conf"))?;
    let units = ["app@1.service", "app@3.service", "worker.service", "backup.service", "backup.timer"];
    let units = units.map(|unit| format!("./zaseki-{unit}"));
    let verdict = cmd!(sh, "systemd-analyze verify --man=no {units...}").ignore_status().output()?;
    // A misspelt setting is only a warning.
    let complaints = String::from_utf8_lossy(&verdict.stderr);
    ensure!(verdict.status.success() && !complaints.contains("zaseki"), "systemd-analyze says: {complaints}");
    Ok(())
}

fn prometheus(sh: &Shell, copy: &Path) -> Result<()> {
    let Some(promtool) = debian::promtool(sh)? else {
        eprintln!("Skipped: the alert rules, because promtool is not on PATH.");
        return Ok(());
    };
    cmd!(sh, "{promtool} check config deploy/prometheus/prometheus.yml").run()?;
    cmd!(sh, "{promtool} test rules deploy/prometheus/alerts.test.yml").run()?;

    // Written as rules, the dashboard's queries can be parsed too.
    let rules = dashboard_queries(sh)?.into_iter().enumerate().map(
        |(number, query)| json!({"record": format!("query_{number}"), "expr": query.replace("$__rate_interval", "1m")}),
    );
    let groups = json!({"groups": [{"name": "dashboard", "rules": Vec::from_iter(rules)}]});
    sh.write_file(copy.join("dashboard.yml"), groups.to_string())?;
    Ok(cmd!(sh, "{promtool} check rules {copy}/dashboard.yml").run()?)
}

fn dashboard_queries(sh: &Shell) -> Result<Vec<String>> {
    let dashboard: Value = serde_json::from_str(&sh.read_file(DASHBOARD)?)?;
    let panels = dashboard["panels"].as_array().context("the dashboard has no panels")?;
    let targets = panels.iter().filter_map(|panel| panel["targets"].as_array()).flatten();
    Ok(targets.filter_map(|target| target["expr"].as_str()).map(str::to_owned).collect())
}

fn alerts_are_tested_and_explained(sh: &Shell) -> Result<()> {
    let (tests, runbook) =
        (sh.read_file("deploy/prometheus/alerts.test.yml")?, sh.read_file("docs/server/runbook.md")?);
    for alert in sh.read_file(RULES)?.lines().filter_map(|line| line.trim().strip_prefix("- alert: ")) {
        ensure!(tests.contains(&format!("alertname=\"{alert}\"")), "no test makes {alert} fire");
        ensure!(
            runbook.contains(&format!("`{alert}`")),
            "docs/server/runbook.md does not say what to do about {alert}"
        );
    }
    Ok(())
}

/// A rule on a metric that nobody serves is silent for ever.
fn metrics_are_served(sh: &Shell, app: &str) -> Result<()> {
    let visitor = Visitor::new(app);
    // A series begins with its first request.
    visitor.get("/")?;
    visitor.get("/no-such-link")?;
    let served = visitor.get("/metrics")?.text;

    let used = sh.read_file(RULES)? + &sh.read_file(DASHBOARD)?;
    let words = used.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    for name in words.filter(|word| word.starts_with("zaseki_")) {
        let is_served = served.lines().flat_map(|line| line.split([' ', '{'])).any(|word| word == name);
        ensure!(is_served, "deploy/ names {name}, which an app does not serve");
    }
    for label in [r#"route="/{code}""#, r#"le="0.05""#, r#"le="0.3""#, r#"reason="overloaded""#] {
        ensure!(served.contains(label), "the alert rules need a series with {label}");
    }
    Ok(())
}
