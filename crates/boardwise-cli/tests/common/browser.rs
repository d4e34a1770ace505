//! Headless Chromium and Firefox, driven through WebDriver.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};

use super::has;
use super::server::{Running, Server, post};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Chromium,
    Firefox,
}

impl Kind {
    fn is_installed(self) -> bool {
        match self {
            Self::Chromium => has("chromium") && has("chromedriver"),
            Self::Firefox => has("firefox") && has("geckodriver"),
        }
    }

    /// Its driver, and the port on which that listens.
    fn drive(self) -> (Running, u16) {
        let (driver, before_port) = match self {
            Self::Chromium => ("chromedriver", "successfully on port "),
            Self::Firefox => ("geckodriver", "Listening on 127.0.0.1:"),
        };
        let mut command = Command::new(driver);
        command.arg("--port=0");
        if self == Self::Firefox {
            command.args(["--websocket-port=0", "--log=info"]);
        }
        Running::until(&mut command, |line| {
            line.split_once(before_port)?.1.trim_end_matches('.').parse().ok()
        })
    }

    fn capabilities(self, downloads: &Path) -> Value {
        if self == Self::Firefox {
            let prefs = json!({ "browser.download.folderList": 2, "browser.download.dir": downloads, "browser.download.alwaysOpenPanel": false, "intl.accept_languages": "en", "network.proxy.type": 0 });
            let flags = ["-headless", "--width=1200", "--height=1400"];
            return json!({ "moz:firefoxOptions": { "args": flags, "prefs": prefs } });
        }
        let mut flags = vec![
            "--headless",
            "--lang=en",
            "--window-size=1200,1400",
            "--disable-gpu",
            "--disable-quic",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-dev-shm-usage",
        ];
        // Chromium's sandbox cannot start as root.
        if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n") {
            flags.push("--no-sandbox");
        }
        let prefs =
            json!({ "download.default_directory": downloads, "intl.accept_languages": "en" });
        json!({ "goog:chromeOptions": { "args": flags, "prefs": prefs }, "goog:loggingPrefs": { "browser": "ALL" } })
    }
}

pub struct Browser {
    kind: Kind,
    session: String,
    server: Server,
    downloads: tempfile::TempDir,
    _driver: Running,
}

impl Browser {
    /// The page, at the part of its address after `#`, in each browser that is installed.
    pub fn each(state: &str) -> impl Iterator<Item = Self> {
        Self::each_of(state, Server::start)
    }

    pub fn each_of(state: &str, server: impl Fn() -> Server) -> impl Iterator<Item = Self> {
        let kinds = [Kind::Chromium, Kind::Firefox].into_iter().filter(|kind| kind.is_installed());
        kinds.map(move |kind| Self::open(kind, state, server()))
    }

    fn open(kind: Kind, state: &str, server: Server) -> Self {
        println!("in {kind:?}");
        let downloads = tempfile::tempdir().unwrap();
        let (driver, port) = kind.drive();
        let mut wishes = kind.capabilities(downloads.path());
        wishes["timeouts"] = json!({ "implicit": 30_000 });
        let sessions = format!("http://127.0.0.1:{port}/session");
        let started =
            post(&server.client, &sessions, &json!({ "capabilities": { "alwaysMatch": wishes } }));
        let id = started["value"]["sessionId"].as_str().unwrap_or_else(|| panic!("{started}"));
        let browser =
            Self { kind, session: format!("{sessions}/{id}"), server, downloads, _driver: driver };
        browser.send("url", json!({ "url": format!("{}#{state}", browser.server.address) }));
        browser.wait_for("h2", "");
        browser
    }

    /// 360 pixels wide, or as near as Firefox goes.
    pub fn shrink_to_phone(&self) {
        let size = json!({ "width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": false });
        match self.kind {
            Kind::Firefox => self.send("window/rect", size),
            Kind::Chromium => self.send(
                "goog/cdp/execute",
                json!({ "cmd": "Emulation.setDeviceMetricsOverride", "params": size }),
            ),
        };
    }

    /// Presses the button, and waits for a file of this name that ends as it should.
    pub fn download(&self, button: &str, name: &str, ending: &[u8]) -> Vec<u8> {
        self.click(button);
        let read = || std::fs::read(self.downloads.path().join(name));
        until(name, || match read() {
            Ok(bytes) if bytes.ends_with(ending) => Ok(()),
            other => Err(format!("{:?}", other.map(|bytes| bytes.len()))),
        });
        read().unwrap()
    }

    fn try_send(&self, command: &str, body: Value) -> Result<Value, Value> {
        let value =
            post(&self.server.client, &format!("{}/{command}", self.session), &body)["value"]
                .take();
        if value["error"].is_null() { Ok(value) } else { Err(value) }
    }

    #[track_caller]
    pub fn send(&self, command: &str, body: Value) -> Value {
        self.try_send(command, body).unwrap()
    }

    #[track_caller]
    pub fn eval(&self, expression: &str) -> Value {
        self.send("execute/sync", json!({ "script": format!("return {expression}"), "args": [] }))
    }

    /// Acts on an element of the header or the open view, again if it was redrawn meanwhile.
    #[track_caller]
    fn act(&self, selector: &str, action: &str, body: Value) {
        let query = json!({ "using": "css selector", "value": format!(":is(header, form:not([hidden])) {selector}") });
        until(selector, || {
            let found = self.send("element", query.clone());
            let id = found.as_object().and_then(|found| found.values().next()?.as_str()).unwrap();
            self.try_send(&format!("element/{id}/{action}"), body.clone())
                .map(drop)
                .map_err(|error| error.to_string())
        });
    }

    pub fn click(&self, selector: &str) {
        self.act(selector, "click", json!({}));
    }

    pub fn press(&self, cell: &str) {
        self.click(&format!("[data-name='{cell}']"));
    }

    pub fn keys(&self, selector: &str, keys: &str) {
        self.act(selector, "value", json!({ "text": keys }));
    }

    pub fn fill(&self, field: &str, text: &str) {
        let selector = format!("[name={field}]");
        self.act(&selector, "clear", json!({}));
        self.keys(&selector, text);
    }

    /// As one edit, where typing would take long.
    pub fn paste(&self, selector: &str, text: &str) {
        let field = format!("document.querySelector('form:not([hidden]) {selector}')");
        let edit = "box.dispatchEvent(new Event('input', { bubbles: true }))";
        self.eval(&format!("(box => (box.value = {}, {edit}))({field})", json!(text)));
    }

    /// The text of these elements of the open view.
    pub fn text(&self, selector: &str) -> String {
        let elements = format!("[...document.querySelectorAll(`form:not([hidden]) {selector}`)]");
        self.eval(&format!("{elements}.map(one => one.textContent).join('')"))
            .as_str()
            .unwrap()
            .into()
    }

    #[track_caller]
    pub fn wait_for(&self, selector: &str, part: &str) {
        until(part, || match self.text(selector) {
            text if !text.is_empty() && text.contains(part) => Ok(()),
            text => Err(text),
        });
    }
}

/// Tries for half a minute.
#[track_caller]
pub fn until(what: &str, attempt: impl Fn() -> Result<(), String>) {
    for _ in 0..600 {
        if attempt().is_ok() {
            return;
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    attempt().expect(what);
}

/// Every test also asserts that the console stayed empty, which only Chromium's driver can tell.
impl Drop for Browser {
    fn drop(&mut self) {
        let log = match self.kind {
            Kind::Chromium => self.try_send("se/log", json!({ "type": "browser" })),
            Kind::Firefox => Ok(json!([])),
        };
        let _ = self.server.client.delete(&self.session).call();
        assert!(std::thread::panicking() || log == Ok(json!([])), "{log:?}");
    }
}
