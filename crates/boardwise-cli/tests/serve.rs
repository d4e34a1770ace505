//! The server's guards and budgets.

mod common;

use std::io::Write;
use std::net::TcpStream;

use common::run;
use common::server::Server;
use serde_json::{Value, json};

fn queens(side: &str) -> Value {
    json!({ "rows": side, "cols": side, "piece": "queen" })
}

#[test]
fn only_its_own_host_and_origin_are_served() {
    let server = Server::start();
    let port = server.address.trim_end_matches('/').rsplit(':').next().unwrap();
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
    let (host, body) = (
        server.address.trim_start_matches("http://").trim_end_matches('/'),
        queens("22").to_string(),
    );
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
    let address = server.address.trim_start_matches("http://").trim_end_matches('/');
    let mut stream = TcpStream::connect(address).unwrap();
    stream.write_all(b"GET / HTTP/1.1\r\n").unwrap();
    stream.set_read_timeout(Some(std::time::Duration::from_secs(60))).unwrap();
    assert!(std::io::Read::read_to_end(&mut stream, &mut Vec::new()).is_ok());
}
