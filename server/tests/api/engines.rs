//! A real Kafka, ClickHouse and Varnish, from where `./run engines` has put them.

use std::{
    fs,
    path::PathBuf,
    process::{Command, Stdio},
};

use nix::sys::signal::Signal;
use tempfile::TempDir;

use crate::process::{Process, free_port, program};

fn engine(name: &str) -> Command {
    program(home().join("bin").join(name).to_str().unwrap())
}

fn home() -> PathBuf {
    std::env::var_os("ZASEKI_ENGINES").expect("set ZASEKI_ENGINES, which ./run engines prints").into()
}

pub struct Kafka {
    pub address: String,
    pub process: Process,
    _data: TempDir,
}

impl Kafka {
    /// One node, whose new topics have two partitions.
    pub async fn start(port: u16) -> Self {
        let (data, controller) = (TempDir::new().unwrap(), free_port());
        let (settings, address) = (data.path().join("server.properties"), format!("127.0.0.1:{port}"));
        let lines = [
            "process.roles=broker,controller".to_owned(),
            "node.id=1".to_owned(),
            format!("listeners=PLAINTEXT://{address},CONTROLLER://127.0.0.1:{controller}"),
            "controller.listener.names=CONTROLLER".to_owned(),
            format!("controller.quorum.voters=1@127.0.0.1:{controller}"),
            format!("log.dirs={}", data.path().join("log").display()),
            "num.partitions=2".to_owned(),
            "offsets.topic.num.partitions=1".to_owned(),
            "offsets.topic.replication.factor=1".to_owned(),
            "group.initial.rebalance.delay.ms=0".to_owned(),
            "log.cleaner.dedupe.buffer.size=2097152".to_owned(),
        ];
        fs::write(&settings, lines.join("\n")).unwrap();
        let java = |class: &str| {
            let mut java = engine("java");
            java.args(["-Xmx400m", "-XX:TieredStopAtLevel=1", "-cp"]).arg(home().join("kafka/*")).arg(class);
            java.stderr(Stdio::null());
            java
        };
        let mut format = java("kafka.tools.StorageTool");
        let formatted = format.args(["format", "--cluster-id", "zaseki-test", "--config"]).arg(&settings).output();
        assert!(formatted.as_ref().unwrap().status.success(), "{formatted:?}");
        Self { process: Process::listening(java("kafka.Kafka").arg(&settings), port).await, address, _data: data }
    }
}

/// Runs the statements in a new, empty ClickHouse, and returns what they answer, as CSV.
pub fn clickhouse(statements: &str) -> String {
    let output = engine("python").args(["-m", "chdb", "--", statements]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub struct Varnish {
    pub url: String,
    process: Process,
    _data: TempDir,
}

impl Varnish {
    /// With the configuration in `deploy/`.
    pub async fn start(backend_url: &str, purge_port: u16) -> Self {
        let (data, port) = (TempDir::new().unwrap(), free_port());
        let (vcl, backend_port) = (data.path().join("zaseki.vcl"), backend_url.rsplit(':').next().unwrap());
        fs::write(&vcl, include_str!("../../../deploy/varnish/zaseki.vcl").replace("8080", backend_port)).unwrap();
        let compiler = std::env::var("CC").unwrap_or_else(|_| "cc".to_owned());
        let mut varnishd = engine("varnishd");
        varnishd.args(["-F", "-j", "none", "-T", "none", "-s", "malloc,16m", "-n"]).arg(data.path().join("work"));
        varnishd.args(["-p", &format!("cc_command=exec {compiler} -fpic -shared -o %o %s"), "-f"]).arg(vcl);
        varnishd.args(["-a", &format!("127.0.0.1:{port}"), "-a", &format!("purge=127.0.0.1:{purge_port}")]);
        let process = Process::listening(&mut varnishd, port).await;
        Self { url: format!("http://127.0.0.1:{port}"), process, _data: data }
    }
}

impl Drop for Varnish {
    /// If it were killed, its child would live on.
    fn drop(&mut self) {
        self.process.signal(Signal::SIGTERM);
        let _ = self.process.0.wait();
    }
}
