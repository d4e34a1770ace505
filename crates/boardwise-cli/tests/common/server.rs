//! A running `boardwise serve`, and requests to it.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use ureq::Agent;

/// A process that ends with its test.
pub struct Running(pub Child);

impl Running {
    /// Starts it, and waits for the first line of output that `wanted` takes something from.
    pub fn until<T>(command: &mut Command, wanted: impl Fn(&str) -> Option<T>) -> (Self, T) {
        let mut process =
            Self(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let mut output = BufReader::new(process.0.stdout.take().unwrap());
        let lines = output.by_ref().lines();
        let found = lines.map_while(Result::ok).find_map(|line| wanted(&line)).unwrap();
        // Firefox logs whole addresses, and would block on a full pipe.
        std::thread::spawn(move || std::io::copy(&mut output, &mut std::io::sink()));
        (process, found)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// A client that goes through no proxy, takes any status for an answer, and never hangs.
pub fn client() -> Agent {
    let config = Agent::config_builder().proxy(None).http_status_as_error(false);
    config.timeout_global(Some(Duration::from_secs(180))).build().into()
}

pub fn post(client: &Agent, address: &str, json: &Value) -> Value {
    let mut response = client.post(address).send(json.to_string()).unwrap();
    serde_json::from_reader(response.body_mut().as_reader()).unwrap()
}

pub struct Server {
    pub process: Running,
    /// As it was printed, with the secret.
    pub address: String,
    pub client: Agent,
}

impl Server {
    pub fn start() -> Self {
        Self::with(|_| {})
    }

    pub fn with(adjust: impl FnOnce(&mut Command)) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_boardwise"));
        // Neither the cache nor the archive of whoever runs the tests.
        let own = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
        command
            .env("XDG_CACHE_HOME", own.join("cache"))
            .env("BOARDWISE_PROBLEMS", own.join("none"));
        adjust(&mut command);
        let (process, address) =
            Running::until(command.args(["serve", "--port", "0"]), |line| Some(line.to_owned()));
        Self { process, address, client: client() }
    }

    /// With its port.
    pub fn host(&self) -> &str {
        self.address.split('/').nth(2).unwrap()
    }

    pub fn ask(&self, view: &str, fields: &Value) -> Value {
        post(&self.client, &format!("{}api/{view}", self.address), fields)
    }
}
