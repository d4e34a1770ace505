//! The server's guards and budgets.

mod common;

use std::io::Write;
use std::net::TcpStream;

use common::browser::until;
use common::server::Server;
use common::{Desk, has, run};
use serde_json::{Value, json};

fn queens(side: &str) -> Value {
    json!({ "rows": side, "cols": side, "piece": "queen" })
}

#[test]
fn only_its_own_host_and_origin_are_served() {
    let server = Server::start();
    let port = server.host().rsplit(':').next().unwrap();
    for (name, value, status) in [
        ("host", format!("localhost:{port}"), 200),
        ("origin", format!("http://127.0.0.1:{port}"), 200),
        ("host", format!("rebound.example:{port}"), 403),
        ("host", "127.0.0.1".into(), 403),
        ("origin", format!("http://127.0.0.1:{port}.example"), 403),
        ("origin", "http://localhost:1".into(), 403),
        ("origin", "null".into(), 403),
    ] {
        let response = server.client.get(&server.address).header(name, &value).call().unwrap();
        assert_eq!(response.status(), status, "{name}: {value}");
        let policy = response.headers()["content-security-policy"].to_str().unwrap();
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"));
    }
    run(&format!("serve --port {port}"), "").refused(2, "already in use");
}

#[test]
fn what_is_too_large_is_refused_in_words() {
    let server = Server::start();
    for (view, fields) in [
        ("game", queens("30")),
        ("game", queens("22")),
        ("walk", json!({ "rows": "1e18", "starts": "0,0", "steps": "0,1" })),
        ("pattern", json!({ "values": "1 ".repeat(66_000) })),
    ] {
        let error = server.ask(view, &fields)["error"].take();
        assert!(error["message"].as_str().unwrap().contains("too large"), "{error}");
    }
    assert!(server.ask("game", &json!([]))["error"].is_object());
}

#[test]
fn searches_are_bounded_and_end_when_their_clients_leave() {
    let server = Server::start();
    let (host, body) = (server.host(), queens("22").to_string());
    let waiting = [(); 2].map(|()| {
        let mut client = TcpStream::connect(host).unwrap();
        write!(
            client,
            "POST /api/game HTTP/1.1\r\nHost: {host}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        client
    });
    std::thread::sleep(std::time::Duration::from_millis(700));
    let knight = json!({ "rows": "8", "cols": "8", "piece": "knight", "played": "a1" });
    assert_eq!(server.ask("game", &knight)["fields"]["played"], "a1 h8");
    let refusal = || server.ask("game", &queens("22"))["error"]["message"].to_string();
    assert!(refusal().contains("Other searches are running"));
    // Their time would otherwise outlast the wait in the queue.
    drop(waiting);
    assert!(refusal().contains("too large"));
}

#[test]
fn a_client_that_never_finishes_its_headers_is_dropped() {
    let server = Server::start();
    let address = server.host();
    let mut stream = TcpStream::connect(address).unwrap();
    stream.write_all(b"GET / HTTP/1.1\r\n").unwrap();
    stream.set_read_timeout(Some(std::time::Duration::from_secs(60))).unwrap();
    assert!(std::io::Read::read_to_end(&mut stream, &mut Vec::new()).is_ok());
}

/// A solution that leaves a file when it has been run, and then does this.
fn marking(desk: &Desk, then: &str) -> String {
    let code = format!("open({:?}, 'w').close()\n{then}", desk.0.path().join("ran"));
    json!({ "problem": "1783", "solution": code }).to_string()
}

#[test]
fn only_the_printed_address_runs_anything() {
    if !has("python3") {
        return;
    }
    let (desk, server) = (Desk::with(&[]), Server::start());
    let (body, host) = (marking(&desk, "print(1)"), server.host());
    let send = |address: String, origin: &str| {
        let request = server.client.post(address).header("origin", format!("http://{origin}"));
        request.send(&body).unwrap()
    };
    let other = Server::start().address.rsplit('/').nth(1).unwrap().to_owned();
    let secret = server.address.rsplit('/').nth(1).unwrap();
    for job in ["judge", "archive"] {
        for start in ["", "/", "/x", &format!("/{other}"), &format!("/{}", &secret[1..])] {
            assert!(
                send(format!("http://{host}{start}/run/{job}"), host).status().is_client_error()
            );
        }
        assert_eq!(send(format!("{}run/{job}", server.address), "other.example").status(), 403);
    }
    assert_eq!(send(format!("http://{host}/api/judge"), host).status(), 200);
    assert_eq!(desk.names(), [""; 0]);

    let lines = send(format!("{}run/judge", server.address), host).body_mut().read_to_string();
    let reply: Value = serde_json::from_str(lines.unwrap().lines().last().unwrap()).unwrap();
    assert_eq!(reply["report"]["input"], "2 3\n");
    assert_eq!(desk.names(), ["ran"]);
}

#[cfg(unix)]
#[test]
fn one_job_runs_at_a_time_and_ends_with_its_page_or_its_server() {
    if !has("python3") {
        return;
    }
    let desk = Desk::with(&[]);
    let mut server = Server::with(|command| _ = command.env("TMPDIR", desk.0.path().join("tmp")));
    let (address, ran) = (format!("{}run/judge", server.address), desk.0.path().join("ran"));
    let start = || {
        let page = server.client.post(&address).send(marking(&desk, "while True: pass")).unwrap();
        until("the run", || std::fs::remove_file(&ran).map_err(|error| error.to_string()));
        page
    };
    let page = start();
    assert_eq!(server.client.post(&address).send("{}").unwrap().status(), 409);
    assert!(server.ask("game", &queens("4"))["headline"].is_string());
    drop(page);
    until("the end", || desk.is_tidy().then_some(()).ok_or_else(String::new));

    let _page = start();
    let id = server.process.0.id().to_string();
    std::process::Command::new("sh").args(["-c", "kill $0", &id]).status().unwrap();
    assert!(server.process.0.wait().unwrap().success() && desk.is_tidy());
}

#[test]
fn pasted_c_and_cpp_are_told_apart_by_the_compiler() {
    if has("gcc") && has("g++") {
        let server = Server::start();
        for body in ["int *new = malloc(4);", "int *a = new int[1]; delete[] a;"] {
            let code = format!("#include <stdlib.h>\nint main() {{ {body} }}");
            let request = server.client.post(format!("{}run/judge", server.address));
            let fields = json!({ "problem": "1783", "solution": code }).to_string();
            let lines = request.send(fields).unwrap().body_mut().read_to_string().unwrap();
            assert!(lines.contains(r#""verdict":"wrong-answer""#), "{lines}");
        }
    }
}
