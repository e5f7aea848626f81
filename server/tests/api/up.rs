//! `zaseki up`: the whole stack, from its first start to its second.

use std::{
    fs::{self, File},
    net::{Ipv4Addr, TcpListener},
    os::unix::fs::PermissionsExt,
    path::Path,
    process::{Child, Command},
};

use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    mailbox::{Inbox, link, token},
    process::{complaint, free_port, until, zaseki},
    season::{NEW_HALL, Season, seat_list},
    shortener::LINKS,
    site::PASSWORD,
    viewer::Viewer,
    visitor::{Visitor, text},
};

struct Stack<'a> {
    supervisor: Child,
    folder: &'a Path,
}

impl<'a> Stack<'a> {
    /// Also returns stack.json.
    async fn start(folder: &'a Path, port: u16) -> (Self, Value) {
        let output = |name| File::options().create(true).append(true).open(folder.join(name)).unwrap();
        let supervisor = up(folder, port).stdout(output("stdout")).stderr(output("stderr")).spawn();
        let mut stack = Self { supervisor: supervisor.unwrap(), folder };
        let file = until("the stack is ready", async || {
            assert_eq!(stack.supervisor.try_wait().unwrap(), None, "{}", stack.read("stderr"));
            stack.file()
        })
        .await;
        (stack, file)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.join(name)).unwrap_or_default()
    }

    fn file(&self) -> Option<Value> {
        serde_json::from_str(&self.read("stack.json")).ok()
    }

    /// Whether it ended well.
    fn stop(&mut self) -> bool {
        if let Ok(None) = self.supervisor.try_wait() {
            let _ = kill(Pid::from_raw(self.supervisor.id().cast_signed()), Signal::SIGTERM);
        }
        self.supervisor.wait().is_ok_and(|status| status.success())
    }
}

impl Drop for Stack<'_> {
    fn drop(&mut self) {
        self.stop();
    }
}

fn up(folder: &Path, port: u16) -> Command {
    let mut command = zaseki("up");
    command.arg("--data").arg(folder).args(["--port", &port.to_string()]);
    command
}

/// Closed to others, as a home folder is. Under root, some parts run as another user.
fn private_folder() -> TempDir {
    tempfile::Builder::new().permissions(PermissionsExt::from_mode(0o700)).tempdir().unwrap()
}

fn pid(part: &Value) -> Pid {
    Pid::from_raw(part["pid"].as_i64().unwrap().try_into().unwrap())
}

fn niceness(process: Pid) -> i32 {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    stat.split(' ').nth(18).unwrap().parse().unwrap()
}

#[tokio::test]
async fn a_stack_describes_itself_restarts_its_parts_stops_whole_and_keeps_its_data() {
    let (folder, port) = (private_folder(), free_port());
    let (mut stack, file) = Stack::start(folder.path(), port).await;

    let mode = folder.path().join("stack.json").metadata().unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o600);
    assert_eq!(file["url"], format!("http://127.0.0.1:{port}"));
    let parts: Vec<_> = file["parts"].as_object().unwrap().keys().collect();
    assert_eq!(parts, ["app-1", "app-2", "app-3", "cache", "database", "kv", "lb", "mail", "worker"]);
    for (part, scheme) in [("app-1", "http:"), ("database", "postgres:"), ("kv", "redis:")] {
        assert!(text(&file["parts"][part]["url"]).starts_with(scheme));
    }
    assert!(complaint(&mut up(folder.path(), free_port())).contains("already running"));

    let guest = Visitor::new(text(&file["url"]));
    let admin = guest.with("authorization", &format!("Bearer {}", text(&file["admin_token"])));
    let (season, aki) = (Season::open(&admin, 2).await, guest.sign_up("Aki", "aki@example.com").await);
    let booking = season.book(&aki, &[0]).await;
    let path = format!("/api/v1/bookings/{}", text(&booking["id"]));

    let [worker, app] = ["worker", "app-1"].map(|part| pid(&file["parts"][part]));
    until("the worker gives way to the apps", async || (niceness(worker) > niceness(app)).then_some(())).await;

    let victims = ["app-2", "worker", "kv", "lb", "database"];
    victims.iter().for_each(|part| kill(pid(&file["parts"][part]), Signal::SIGKILL).unwrap());
    let restarted = until("each killed part runs again", async || {
        let is_new = |now: &Value, part| pid(&now["parts"][part]) != pid(&file["parts"][part]);
        stack.file().filter(|now| victims.into_iter().all(|part| is_new(now, part)))
    })
    .await;
    assert_eq!(restarted["parts"]["app-1"], file["parts"]["app-1"]);
    for url in [&file["url"], &restarted["parts"]["app-2"]["url"]] {
        until("Aki has her booking again", async || {
            let answer = aki.at(text(url)).request(reqwest::Method::GET, &path).send().await;
            answer.ok().filter(|answer| answer.status() == 200)
        })
        .await;
    }

    let last = stack.file().unwrap();
    assert!(stack.stop());
    for (name, part) in last["parts"].as_object().unwrap() {
        assert!(kill(pid(part), None).is_err(), "{name} still runs");
    }
    assert_eq!(stack.file(), None);

    let (_stack, again) = Stack::start(folder.path(), port).await;
    assert_eq!(again["admin_token"], file["admin_token"]);
    let mut returning = Visitor::new(&aki.url);
    returning.headers = aki.headers;
    assert_eq!(returning.get(&path).await.expect(200).json(), booking);
}

#[tokio::test]
async fn lb_passes_uploads_and_hides_metrics_and_the_logs_share_a_request_id_and_hold_no_secret() {
    let folder = private_folder();
    let (mut stack, file) = Stack::start(folder.path(), free_port()).await;
    let (url, printed) = (text(&file["url"]), stack.read("stdout"));
    let (guest, inbox) = (Visitor::new(url), Inbox(Visitor::new(text(&file["parts"]["mail"]["url"]))));

    let set_up = printed.split_whitespace().find(|word| word.contains("token=")).unwrap();
    guest.get(set_up.strip_prefix(url).unwrap()).await.expect(200);
    let form = [("token", token(set_up)), ("name", "Admin"), ("email", "admin@example.com"), ("password", PASSWORD)];
    let admin = guest.after(guest.submit("/auth/set-up", &form).await.expect(303));
    let script = guest.with("authorization", &format!("Bearer {}", text(&file["admin_token"])));
    let (season, aki) = (Season::open(&script, 1).await, guest.sign_up("Aki", "aki@example.com").await);
    let booked = aki.order(season.order(&[0])).await.expect(201);
    let (ticket, request_id) = (booked.json()["tickets"][0].clone(), booked.header("x-request-id"));
    let headers = inbox.read(&inbox.wait_for("aki", "Booking confirmed").await, "/headers").await;
    assert_eq!(serde_json::from_str::<Value>(&headers).unwrap()["X-Request-Id"], json!([request_id]));
    let confirm = link(&inbox.wait_for("aki", "Confirm your address").await, url);
    aki.get(&confirm).await.expect(303);
    let scan = [("q", text(&ticket["secret"]))];
    admin.submit(&format!("/door/{}", season.performance), &scan).await.expect(303);
    guest.submit("/auth/forgot", &[("email", "aki@example.com")]).await;
    let reset = link(&inbox.wait_for("aki", "Reset your password").await, url);
    guest.get(&reset).await.expect(200);
    aki.get("/account/data.json").await.expect(200);
    aki.submit("/account/delete", &[("current_password", "a-wrong-guess")]).await.expect(422);
    guest.submit("/auth/reset", &[("token", token(&reset)), ("password", "a-new-password")]).await.expect(303);
    guest.submit("/auth/sign-in", &[("email", "aki@example.com"), ("password", "a-wrong-guess")]).await;
    for path in ["/metrics", "/metrics/", "//metrics", "/%6Detrics"] {
        guest.get(path).await.expect(404);
    }

    let large = seat_list(1) + &"\n".repeat(100_000);
    script.send(NEW_HALL, "text/csv", &*large).await.expect(201);
    admin.upload("plan.csv", &*large).await.expect(303);
    script.send("/api/v1/shows", "application/json", large).await.problem(413, "too_large");
    assert!(stack.stop());

    let generated: Value = serde_json::from_str(&stack.read("secrets.json")).unwrap();
    let cookie = aki.headers["cookie"].to_str().unwrap().trim_start_matches("zaseki=");
    let used = [PASSWORD, cookie, token(set_up), token(&confirm), text(&ticket["secret"])];
    let used = [&used[..], &[token(&reset), "a-wrong-guess", "a-new-password"]].concat();
    let logs = folder.path().join("logs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let lines_about_the_booking = |parts: &[&str]| {
        let log: String = parts.iter().map(|part| stack.read(&format!("logs/{part}.log"))).collect();
        let lines = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        lines.filter(|line| line["request_id"] == request_id).count()
    };
    assert_eq!([&["lb"][..], &["app-1", "app-2", "app-3"], &["worker"]].map(lines_about_the_booking), [1; 3]);
    assert!(stack.read("logs/lb.log").contains(r#""path":"/auth/confirm","status":"303""#));
    for log in logs.chain([folder.path().join("stderr")]) {
        let lines = fs::read_to_string(&log).unwrap();
        for secret in generated.as_object().unwrap().values().map(text).chain(used.clone()) {
            assert!(!lines.contains(secret), "{} holds {secret}", log.display());
        }
    }
}

#[tokio::test]
async fn lb_passes_a_live_feed_and_the_longest_target_and_believes_no_forwarded_address() {
    let folder = private_folder();
    let (_stack, file) = Stack::start(folder.path(), free_port()).await;
    let guest = Visitor::new(text(&file["url"]));
    let admin = guest.with("authorization", &format!("Bearer {}", text(&file["admin_token"])));
    let season = Season::open(&admin, 2).await;
    let mut viewer = Viewer::of(&season, &guest.with("accept-encoding", "gzip")).await;
    season.book(&admin, &[1]).await;
    viewer.until_it_shows(".B").await;

    let longest = format!("{:x<8000}", "https://example.com/");

    let code = admin.shorten(json!({ "url": longest, "forward_query": true })).await;
    assert_eq!(guest.follow(&code).await, longest);
    let query = "q".repeat(4_000);
    assert_eq!(guest.follow(&format!("{code}?{query}")).await, format!("{longest}?{query}"));
    let refusal = admin.post(LINKS, json!({ "url": longest + "x" })).await;
    assert!(text(&refusal.problem(422, "invalid")["detail"]).contains("8,000 bytes"));

    // Ten reports at once, and then one a minute.
    let mut statuses = Vec::new();
    for number in 0..20 {
        let forger = guest.with("x-forwarded-for", &format!("192.0.2.{number}"));
        let report = format!("/links/{code}/report");
        statuses.push(forger.submit(&report, &[("reason", "Spam")]).await.status);
    }
    assert!(statuses[..10] == [303; 10] && statuses.contains(&429), "{statuses:?}");
}

#[tokio::test]
async fn a_full_log_is_rotated_and_lb_goes_on_logging_each_visitors_address() {
    let folder = private_folder();
    let (stack, file) = Stack::start(folder.path(), free_port()).await;
    let log = File::options().append(true).open(folder.path().join("logs/lb.log")).unwrap();

    log.set_len(100_000_000).unwrap();

    until("the log is emptied", async || (log.metadata().unwrap().len() < 10_000).then_some(())).await;
    assert_eq!(folder.path().join("logs/lb.log.1").metadata().unwrap().len() / 1024 / 1024, 20);
    Visitor::new(text(&file["url"])).get("/no-such-link").await.expect(404);
    let line: Value = until("lb logs it", async || serde_json::from_str(&stack.read("logs/lb.log")).ok()).await;
    assert_eq!((text(&line["address"]), text(&line["status"])), ("127.0.0.1", "404"));
}

#[test]
fn a_taken_port_says_what_to_do() {
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port();

    let complaint = complaint(&mut up(private_folder().path(), port));

    assert!(complaint.contains(&format!("port {port}")) && complaint.contains("--port"), "{complaint}");
}

#[test]
fn a_missing_program_says_what_to_do() {
    let folder = private_folder();

    let complaint = complaint(up(folder.path(), free_port()).env("PATH", folder.path()));

    assert!(complaint.contains("nginx") && complaint.contains("./run"), "{complaint}");
}
