use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, TcpListener};

use boardwise::Lang;
use boardwise_web::Server;

use crate::failure::{Failure, Result};
use crate::judging::usual_options;
use crate::status::{Status, note};
use crate::{output, work};

/// Judge a solution, and try the puzzles by hand, on a page in your browser
#[derive(clap::Args)]
#[command(after_help = "The page is served to this machine alone, and works offline.
Whoever has the address that is printed can run programs with your rights, so keep it to yourself.

Examples:
  boardwise serve
  boardwise serve --port 8080")]
pub struct Args {
    /// The port to listen on; 0 takes any free one
    #[arg(long, value_name = "P", default_value_t = 1783, value_parser = parse_port)]
    port: u16,
}

fn parse_port(text: &str) -> Result<u16> {
    let port = text.parse::<i64>().map_err(|error| error.to_string());
    port.and_then(|port| port.try_into().map_err(|_| format!("{port} is not in 0..=65535")))
        .map_err(|cause| invalid!("{cause}", "0부터 65535까지의 수를 적어 주세요"))
}

impl Args {
    pub fn run(self, lang: Lang) -> Result<Status> {
        let port = self.port;
        let refused = |error: io::Error| match error.kind() {
            ErrorKind::AddrInUse => invalid!(
                "port {port} is already in use; choose another with --port, or --port 0 for any free one",
                "{port}번 포트는 이미 사용 중입니다. --port로 다른 포트를 고르거나, --port 0으로 빈 포트를 쓰세요"
            ),
            _ => Failure::io(&error, |lang| {
                say!(lang, "cannot listen on port {port}", "{port}번 포트를 열 수 없습니다")
            })
            .reword(|lang, cause| {
                say!(
                    lang,
                    "{cause}; choose another with --port",
                    "{cause}. --port로 다른 포트를 골라 주세요"
                )
            }),
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(refused)?;
        let failed = |error: io::Error| {
            Failure::io(&error, |lang| {
                say!(lang, "cannot serve the page", "서버를 실행할 수 없습니다")
            })
        };
        let server = Server::new(listener, usual_options(work::interruptible())).map_err(failed)?;
        output::print(&(server.address().map_err(failed)? + "\n"))?;
        note(&say!(
            lang,
            "Open that address in a browser. Ctrl-C stops the server.",
            "브라우저에서 이 주소를 여세요. Ctrl-C를 누르면 서버가 멈춥니다."
        ));
        server.serve().map_err(failed)?;
        Ok(Status::Done)
    }
}
