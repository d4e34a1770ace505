//! The page, used in a real browser.

mod common;

use common::browser::{Browser, until};
use serde_json::json;

const RIGHT: char = '\u{e014}';
const UP: char = '\u{e013}';
const ENTER: char = '\u{e007}';

#[test]
fn a_trip_is_finished_and_restored_from_its_link() {
    let Some(page) = Browser::open("") else { return };
    page.wait_for(".owed", "2 right 1 up");
    page.wait_for(".cases [aria-current=true]", "M - 2");
    ["f3", "g1", "h3", "i1", "j3", "k1", "l3"].into_iter().for_each(|cell| page.press(cell));
    page.wait_for(".verdict", "That is optimal");
    page.click("[data-action=undo]");
    page.wait_for("h2", "9 cells");
    page.click("[data-turn=first]");
    page.wait_for("[data-figure=optimal]", "cell 1 of 10");
    page.click("#language");
    page.click("#theme");
    page.wait_for("h2", "9칸");

    page.send("refresh", json!({}));
    page.wait_for("h2", "9칸");
    page.wait_for("[data-figure=optimal]", "1번째");
    assert_eq!(page.eval("getComputedStyle(document.body).colorScheme"), "dark");
    page.press("1,0");
    page.wait_for(".owed", "오른쪽 1");
    page.fill("cols", "many");
    page.wait_for("[data-error~=cols]", "정수가 아닙니다: 'many'");
}

#[test]
fn a_game_is_played_to_its_end_by_keyboard() {
    let Some(page) =
        Browser::open("view=game&game.rows=3&game.cols=3&game.piece=king&game.played=")
    else {
        return;
    };
    page.press("a1");
    page.wait_for(".verdict", "Perfect play beats every move");
    page.press("a2");
    page.wait_for("[data-error='']", "a2 is attacked");
    page.click("[data-action=undo]");
    page.click("[name=hints]");
    page.wait_for(".legend", "wins");
    page.wait_for(".verdict", "You can win");
    page.keys("[data-name=a1]", &format!("{RIGHT}{UP}{ENTER}"));
    page.wait_for("h2", "You win");

    page.click("[name=second]");
    page.wait_for("h2", "The computer wins");
    page.click("[name=edit]");
    page.press("b2");
    page.keys("[aria-label='b2, a hole']", &UP.to_string());
    page.click("[name=edit]");
    page.wait_for("h2", "Your move, after");
}

#[test]
fn a_count_changes_and_the_table_lights_what_feeds_an_entry() {
    let Some(page) = Browser::open("view=walk") else { return };
    page.wait_for("h2", "70 ways");
    page.press("d[5][2]");
    page.wait_for("[data-pointed]", "10 + 2 × 8 + 2 = 28");
    assert_eq!(
        page.eval("[...document.querySelectorAll('.lit')].map(one => one.dataset.name)"),
        json!(["d[4][1]", "d[4][2]", "d[4][3]"])
    );
    page.click("[data-turn=last]");
    page.wait_for("[data-figure=routes]", "65 to 70");
    page.fill("rows", "3");
    page.wait_for("h2", "6 ways");
    page.press("3:1");
    page.wait_for("h2", "2 ways");

    for (ending, start) in [("svg", &b"<svg"[..]), ("png", b"\x89PNG")] {
        page.click(&format!(".board .{ending}"));
        let file = page.downloads.path().join(format!("boardwise-walk-board.{ending}"));
        until(ending, || {
            std::fs::read(&file)
                .is_ok_and(|bytes| bytes.starts_with(start))
                .then_some(())
                .ok_or(String::new())
        });
    }
}

#[test]
fn a_formula_is_guessed_and_markup_stays_text() {
    let Some(page) = Browser::open("view=pattern") else { return };
    page.fill("values", "1 4 9 16 25 36 49 64");
    page.wait_for(".formula", "a(n) = n^2");
    page.wait_for("[data-text=cpp]", "int main()");
    page.fill("values", &"<img/src=x/onerror=alert(1)>\n</svg><b>\n".repeat(6));
    page.wait_for(".formula", "<img/src=x/onerror=alert(1)>");
    page.wait_for("[data-figure=picture]", "</svg><b>");
    page.fill("values", "1, 2, <b>3</b>");
    page.wait_for("[data-error=values]", "<b>3</b>");
    assert_eq!(page.eval("document.querySelectorAll('main img, main b').length"), 0);
}

#[test]
fn every_view_fits_a_phone() {
    let Some(page) = Browser::open("walk.rows=16&trip.cols=40&game.cols=30&game.played=") else {
        return;
    };
    let metrics = json!({ "width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": false });
    page.send(
        "goog/cdp/execute",
        json!({ "cmd": "Emulation.setDeviceMetricsOverride", "params": metrics }),
    );
    for view in ["game", "walk", "pattern", "trip"] {
        page.click(&format!("[data-view={view}]"));
        page.wait_for(".board svg", "");
        assert!(page.eval("document.documentElement.scrollWidth").as_u64() <= Some(360), "{view}");
    }
}
