//! The Judge view, used in real browsers.
#![cfg(unix)]

mod common;

use common::browser::Browser;
use common::server::Server;
use common::{Desk, has};
use serde_json::json;

const CONTROL: char = '\u{e009}';
const ENTER: char = '\u{e007}';

const STATEMENT: &str = "시간 제한 1 초\n입력\n첫째 줄에 섬의 수 N(2 ≤ N ≤ 9)이 주어진다. \
    둘째 줄부터 N-1개의 줄에 다리가 잇는 두 섬의 번호 a, b가 주어진다. (1 ≤ a, b ≤ N) 주어지는 그래프는 트리이다. \
    다리의 모양은 항상 아름답다.\n출력\n다리의 수를 출력한다.\n예제 입력 1\n3\n2 1\n2 3\n예제 출력 1\n2\n";

#[test]
fn a_solution_is_judged_by_number_and_kept_out_of_the_link() {
    if !has("python3") {
        return;
    }
    let desk = Desk::with(&[
        ("testcase/boj/7/metadata.yaml", b"title: <b>Twice</b> over"),
        ("testcase/boj/7/correct_a.py", b"print(2 * int(input()))"),
        ("testcase/boj/7/testcase_1.txt", b"21\n"),
        ("old.py", b"# \xc7\xae\xc0\xcc\xb8\xa6 \xbe\xb4\xb4\xd9\r\nn = int(input())\r\nprint(n // (n - 21))\r\n"),
    ]);
    let server = || Server::with(|command| _ = command.env("BOARDWISE_PROBLEMS", desk.0.path()));
    for page in Browser::each_of("", server) {
        page.wait_for(".chosen", "The sick knight");
        page.fill("solution", "print('<b>1</b>')");
        page.keys("[name=solution]", &format!("{CONTROL}{ENTER}"));
        page.wait_for("h2", "Wrong answer");
        assert_eq!(
            [".input", ".expected mark", ".got mark"].map(|own| page.text(own)),
            ["1 1", "1", "<b>1</b>"]
        );
        assert_eq!(page.download(".save", "input.txt", b"\n"), b"1 1\n");
        page.click("#language");
        page.wait_for("h2", "틀렸습니다");
        page.click("#language");

        page.fill("problem", "twice");
        page.wait_for(".chosen", "7 <b>Twice</b> over");
        page.wait_for(".old", "earlier verdict");
        page.keys("[data-opens=solution]", desk.0.path().join("old.py").to_str().unwrap());
        common::browser::until("the file", || {
            let code = page.eval("document.querySelector('[name=solution]').value").to_string();
            if code.contains("풀이를 쓴다") { Ok(()) } else { Err(code) }
        });
        page.send("refresh", json!({}));
        page.wait_for(".chosen", "Twice");
        assert_eq!(page.eval("location.pathname + location.hash"), "/#view=judge&lang=en");
        page.click("#start");
        page.wait_for(".listing mark", "3  print(n // (n - 21))");
        assert_eq!(page.eval("document.querySelectorAll('main b').length"), 0);

        page.fill("solution", "while True: pass");
        page.click("#start");
        page.click("#stop");
        page.fill("solution", "print(int(input()) * 2)");
        page.click("#start");
        page.wait_for("h2", "Accepted");

        // A link in another tab has no secret, and no link can bring code.
        page.eval("sessionStorage.clear()");
        page.eval("location.hash = 'view=judge&judge.solution=print(0)'");
        page.send("refresh", json!({}));
        page.click("#start");
        page.wait_for("[data-error='']", "the address that boardwise serve printed");
        assert_eq!(
            page.eval("document.querySelector('[name=solution]').value"),
            "print(int(input()) * 2)"
        );
    }
}

#[test]
fn a_statement_is_read_corrected_and_drawn_on_a_phone() {
    if !has("python3") {
        return;
    }
    for page in Browser::each("lang=ko") {
        page.shrink_to_phone();
        page.wait_for(".offer:not([hidden])", "문제 모음 받기");
        page.click("[data-sets=by_statement][value='1']");
        page.paste("[name=statement]", STATEMENT);
        page.paste("[name=solution]", "print(min(2, int(input()) - 1))");
        page.paste("[name=reference]", "print(int(input()) - 1)");
        page.wait_for(".unread", "아름답다");
        page.click("#start");
        page.wait_for("h2", "확실하지 않으니");
        page.wait_for(".sketch svg", "4");

        page.paste("#shown-reading", "N\nu_1 v_1\n...\nu_{N-1} v_{N-1}\n\n2 <= N <= 9\n1 <= u_i, v_i <= N\nThe graph is a tree.");
        page.wait_for("[data-text=status]", "바로잡은 내용");
        page.paste("[name=statement]", &format!("{STATEMENT}다른 글"));
        page.wait_for("[data-text=status]", "읽지 못해서");
        page.paste("[name=statement]", STATEMENT);
        page.click("#start");
        page.wait_for("h2", "틀렸습니다. ");
        page.click("#language");
        page.wait_for("h2", "Wrong answer");
        assert_eq!(page.eval("document.documentElement.scrollWidth <= innerWidth"), true);

        page.paste("[name=reference]", "print(7)");
        page.click("#start");
        page.wait_for("#report .error", "the reference is wrong");
        page.wait_for("#report .hint", "--checker are given on the command line");
    }
}
