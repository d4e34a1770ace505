//! The local server: the embedded page, and the views.

use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Router, middleware};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;

use crate::lanes::{Failure, Lanes};
use crate::reply::{refusal, response};
use crate::request::Request;
use crate::{guard, views};

const LARGEST_KIB: usize = 128;
const HEADER_TIME: Duration = Duration::from_secs(10);
const UPLOAD_TIME: Duration = Duration::from_secs(5);

const SCRIPT: &str = "text/javascript; charset=utf-8";
const STYLE: &str = "text/css; charset=utf-8";
const FILES: [(&str, &str, &str); 14] = [
    ("/", "text/html; charset=utf-8", include_str!("../page/index.html")),
    ("/icon.svg", "image/svg+xml", include_str!("../page/icon.svg")),
    ("/page.css", STYLE, include_str!("../page/page.css")),
    ("/scene.css", STYLE, boardwise::picture::STYLE),
    ("/main.js", SCRIPT, include_str!("../page/main.js")),
    ("/address.js", SCRIPT, include_str!("../page/address.js")),
    ("/api.js", SCRIPT, include_str!("../page/api.js")),
    ("/download.js", SCRIPT, include_str!("../page/download.js")),
    ("/scroll.js", SCRIPT, include_str!("../page/scroll.js")),
    ("/slots.js", SCRIPT, include_str!("../page/slots.js")),
    ("/dom.js", SCRIPT, include_str!("../page/dom.js")),
    ("/figure.js", SCRIPT, include_str!("../page/figure.js")),
    ("/look.js", SCRIPT, include_str!("../page/look.js")),
    ("/view.js", SCRIPT, include_str!("../page/view.js")),
];

struct Shared {
    lanes: Lanes,
    shelf: Arc<views::Shelf>,
}

/// Serves the page to this machine alone, for ever.
///
/// # Errors
/// When the listener or the runtime cannot be set up.
pub fn serve(listener: TcpListener) -> std::io::Result<()> {
    let port = listener.local_addr()?.port();
    let mut router = Router::new().route("/api/{view}", post(view));
    for (path, kind, content) in FILES {
        router = router.route(path, get(async move || ([(header::CONTENT_TYPE, kind)], content)));
    }
    let router = router
        .with_state(Arc::new(Shared { lanes: Lanes::new(), shelf: Arc::default() }))
        .layer(middleware::from_fn_with_state(port, guard::admit));
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        loop {
            match listener.accept().await {
                Ok((stream, _)) => drop(tokio::spawn(converse(stream, router.clone()))),
                // Out of descriptors, most likely, until some connection times out.
                Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
            }
        }
    })
}

async fn converse(stream: tokio::net::TcpStream, router: Router) {
    let mut http = hyper::server::conn::http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIME);
    // A client that leaves or stalls has nobody to be told.
    let _ = http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router)).await;
}

async fn view(State(shared): State<Arc<Shared>>, Path(name): Path<String>, body: Body) -> Response {
    let request = match tokio::time::timeout(UPLOAD_TIME, to_bytes(body, LARGEST_KIB << 10)).await {
        Ok(Ok(bytes)) => Request::parse(&bytes),
        Ok(Err(_)) => {
            let message = format!(
                "This is too large: the page takes {LARGEST_KIB} KiB. Use the command line."
            );
            return refusal(StatusCode::PAYLOAD_TOO_LARGE, &message);
        }
        Err(_) => {
            return refusal(StatusCode::REQUEST_TIMEOUT, "The request did not arrive in time.");
        }
    };
    let Some(request) = request else {
        return refusal(StatusCode::BAD_REQUEST, "Send the fields as a JSON object of strings.");
    };
    let shelf = shared.shelf.clone();
    // A mistake in a field is an ordinary reply, which keeps it out of the browser's console.
    match shared.lanes.run(move |budget| views::show(&name, &request, budget, &shelf)).await {
        Ok(json) => response(StatusCode::OK, json),
        Err(Failure::Busy) => refusal(
            StatusCode::SERVICE_UNAVAILABLE,
            "Other searches are running. Try again in a few seconds.",
        ),
        Err(Failure::Panicked) => refusal(
            StatusCode::INTERNAL_SERVER_ERROR,
            "This request met a bug in boardwise. The terminal has the details.",
        ),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_page_is_small() {
        assert!(super::FILES.iter().map(|(_, _, content)| content.len()).sum::<usize>() < 150_000);
    }
}
