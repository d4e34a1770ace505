//! Keeps other sites away from the server, other people from running code, and the page from other sites.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use subtle::ConstantTimeEq;

/// `blob:` is for turning a picture into a PNG.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// 128 random bits, as text.
pub struct Secret(pub String);

impl Secret {
    pub fn new() -> std::io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| std::io::Error::other(error.to_string()))?;
        Ok(Self(format!("{:032x}", u128::from_ne_bytes(bytes))))
    }

    pub fn is(&self, given: &str) -> bool {
        self.0.as_bytes().ct_eq(given.as_bytes()).into()
    }
}

/// Another name could be one that a foreign site has pointed at this machine.
fn is_ours(host: &str, port: u16) -> bool {
    let (name, given) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && given == port.to_string()
}

fn is_local(headers: &HeaderMap, port: u16) -> bool {
    let all_ours = |name, scheme| {
        let host =
            |value: &HeaderValue| Some(is_ours(value.to_str().ok()?.strip_prefix(scheme)?, port));
        headers.get_all(name).iter().all(|value| host(value) == Some(true))
    };
    headers.contains_key(header::HOST)
        && all_ours(header::HOST, "")
        && all_ours(header::ORIGIN, "http://")
}

pub async fn admit(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match is_local(request.headers(), port) {
        true => next.run(request).await,
        false => crate::reply::refusal(
            StatusCode::FORBIDDEN,
            &format!("Only http://127.0.0.1:{port}/ is served."),
        ),
    };
    for (name, value) in [
        ("content-security-policy", POLICY),
        ("x-content-type-options", "nosniff"),
        ("cross-origin-resource-policy", "same-origin"),
        ("referrer-policy", "same-origin"),
        ("cache-control", "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
