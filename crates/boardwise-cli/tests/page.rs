//! The page, used in real browsers.

mod common;

use common::browser::{Browser, until};
use serde_json::json;

const UP: char = '\u{e013}';
const RIGHT: char = '\u{e014}';
const ENTER: char = '\u{e007}';
const CONTROL: char = '\u{e009}';

const SVG_END: &[u8] = b"</svg>\n";
const PNG_END: &[u8] = b"IEND\xae\x42\x60\x82";

#[test]
fn a_trip_is_finished_and_restored_from_its_link() {
    for page in Browser::each("view=trip") {
        page.wait_for("h2", "1 cell");
        page.wait_for(".owed", "2 right 1 up");
        page.wait_for(".cases [aria-current=true]", "M - 2");
        for cell in ["b3", "d2", "f3", "g1", "h3", "i1", "j3", "k1", "l3"] {
            page.press(cell);
        }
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
        page.wait_for("[data-figure=optimal]", "첫 번째");
        assert_eq!(page.eval("getComputedStyle(document.body).colorScheme"), "dark");
        page.press("1,0");
        page.wait_for(".owed", "오른쪽 1칸");
        page.fill("cols", "many");
        page.wait_for("[data-error~=cols]", "정수가 아닙니다: 'many'");

        page.fill("cols", "20");
        page.wait_for("[data-figure=board]", "4×20");
        let svg =
            page.download("[data-figure=optimal] .svg", "boardwise-trip-optimal.svg", SVG_END);
        let svg = String::from_utf8(svg).unwrap();
        assert!(
            ["@media all {", ">a<", ">t<", "오른쪽 1칸"].iter().all(|part| svg.contains(part)),
            "{svg}"
        );
        assert!(
            page.download(".board .png", "boardwise-trip-board.png", PNG_END)
                .starts_with(b"\x89PNG")
        );
    }
}

#[test]
fn a_game_is_played_to_its_end_by_keyboard() {
    for page in Browser::each("view=game&game.rows=3&game.cols=3&game.piece=King") {
        assert_eq!(page.eval("document.querySelector('#game select').value"), "king");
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

        let alt_left = "new KeyboardEvent('keydown', { key: 'ArrowLeft', altKey: true, bubbles: true, cancelable: true })";
        assert_eq!(
            page.eval(&format!(
                "document.querySelector('#game .target').dispatchEvent({alt_left})"
            )),
            true
        );
    }
}

#[test]
fn back_undoes_each_step_and_a_failed_request_is_tried_again() {
    for page in Browser::each("view=game&game.second=1") {
        let back = || page.send("back", json!({}));
        let moves = || page.eval("document.querySelector('[name=played]').value");
        page.wait_for("h2", "after c3");
        page.press("a1");
        page.wait_for("h2", "after e5");
        page.fill("rows", "7");
        page.wait_for("h2", "after c4");
        page.click("[data-view=walk]");
        page.wait_for("h2", "70 ways");
        assert_eq!(page.eval("location.hash"), "#view=walk");
        back();
        page.wait_for("h2", "after c4");
        back();
        page.wait_for("h2", "after e5");
        assert_eq!(moves(), "c3 a1 e5");
        back();
        page.wait_for("h2", "after c3");

        let fail = |times: u32| {
            page.eval(&format!("void (window.works ??= fetch, window.left = {times}, window.fetch = (...all) => left-- > 0 ? Promise.reject() : works(...all))"))
        };
        fail(1);
        page.press("a5");
        page.wait_for("h2", "after e1");
        fail(3);
        page.press("a1");
        page.wait_for("[data-error='']", "does not answer");
        page.click(".retry");
        page.wait_for("h2", "after e5");
        assert_eq!(moves(), "c3 a5 e1 a1 e5");
    }
}

#[test]
fn a_count_changes_and_the_table_lights_what_feeds_an_entry() {
    for page in Browser::each("view=walk") {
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
        page.wait_for(".pager", "of 6");
        assert_eq!(page.eval("document.querySelector('[name=family]').value"), "1");
        page.press("3:1");
        page.wait_for("h2", "2 ways");

        page.click("[data-clears~=holes]");
        page.fill("rows", "100");
        page.wait_for(".residues", "8021");
        page.eval("document.querySelector('[name=family]').dispatchEvent(new FocusEvent('focusout', { bubbles: true }))");
        page.click("[data-contest]");
        page.wait_for("[data-text=output]", "8021");
        page.wait_for(".proof", "C(198, 99)");
        page.click("[name=number] [value='16884']");
        page.fill("input", "3\n1\n2\n1000000000000000000");
        page.wait_for("[data-text=output]", "koosaga\ncubelover\ncubelover");
    }
}

#[test]
fn a_formula_is_guessed_copied_and_kept_in_a_long_address() {
    for page in Browser::each("view=pattern") {
        let values = || {
            page.eval("document.querySelector('[name=values]').value").as_str().unwrap().to_owned()
        };
        page.fill("values", "1 4 9 16 25 36 49 64");
        page.wait_for(".formula", "a(n) = n^2");
        page.wait_for("[data-text=cpp]", "int main()");
        let program = page.text("[data-text=python]");
        page.click("[data-copies=python]");
        page.wait_for(".done", "Copy");
        page.fill("values", &format!("{CONTROL}v"));
        until("the pasted program", || {
            Some(values()).filter(|text| *text != program).map_or(Ok(()), Err)
        });
        page.wait_for("[data-error=values]", "");
        assert_eq!(page.text("[data-text=python]"), "");

        page.click("[data-sets][value^='[']");
        page.wait_for(".formula", "m - 2");
        page.wait_for("[data-text=reading]", "Read as a table");
        page.click("[name=as] [value=triangle]");
        page.wait_for(":is([data-error=values], [data-text=reading])", "triangle");
        page.click("[name=as] [value='']");

        let multiples: Vec<String> = (0..15_000).map(|n| (3 * n).to_string()).collect();
        page.paste("[name=values]", &multiples.join("\n"));
        page.wait_for(".formula", "3*n - 3");
        page.send("refresh", json!({}));
        page.wait_for("[data-text=next]", "45000");
        assert_eq!(values().lines().count(), 15_000);
    }
}

#[test]
fn markup_stays_text() {
    for page in Browser::each("view=pattern") {
        page.fill("values", &"<img/src=x/onerror=alert(1)>\n</svg><b>\n".repeat(6));
        page.wait_for(".formula", "<img/src=x/onerror=alert(1)>");
        page.wait_for("[data-figure=picture]", "</svg><b>");
        page.fill("values", "1, 2, <b>3</b>");
        page.wait_for("[data-error=values]", "<b>3</b>");
        assert_eq!(page.eval("document.querySelectorAll('main img, main b').length"), 0);
    }
}

#[test]
fn every_view_can_be_read_on_a_phone() {
    for page in Browser::each("view=trip&walk.rows=16&trip.cols=40&game.cols=30&problem.input=9+99")
    {
        page.shrink_to_phone();
        let holds = |claim: &str| {
            let shown = "const all = (selector) => [...document.querySelectorAll(`form:not([hidden]) ${selector}`)]";
            until(claim, || match page.eval(&format!("(() => {{ {shown}; return {claim} }})()")) {
                value if value == true => Ok(()),
                value => Err(value.to_string()),
            });
        };
        for view in ["game", "walk", "problem", "pattern", "trip"] {
            page.click(&format!("[data-view={view}]"));
            page.wait_for(".grids svg", "");
            holds("document.documentElement.scrollWidth <= innerWidth");
            holds("all('h2')[0].getBoundingClientRect().bottom <= innerHeight");
            holds(
                "all('figure:not(.picker, [hidden]) .grids svg').every((svg) => svg.getBoundingClientRect().width >= 0.79 * svg.getAttribute('width'))",
            );
        }
        for cell in ["b3", "d4", "f3", "h4", "j3", "l4", "n3"] {
            page.press(cell);
        }
        page.wait_for("h2", "8 cells");
        holds("all('.latest')[0].getBoundingClientRect().right < innerWidth");
        // Firefox goes no narrower than 500 pixels, where the knight is in view without scrolling.
        holds("all(innerWidth < 500 ? '.more-left' : '.more-right').length > 0");
    }
}

#[test]
fn what_is_old_or_unanswered_says_so_and_no_control_moves() {
    for page in Browser::each("view=trip") {
        let top = |selector: &str| {
            let control = format!("document.querySelector('#trip {selector}')");
            page.eval(&format!("Math.round({control}.getBoundingClientRect().top)"))
        };
        let places = || ["[data-action=undo]", "[name=rows]"].map(top);
        let before = places();
        for cell in ["c2", "e3", "g4", "i3", "k2"] {
            page.press(cell);
        }
        page.wait_for(".verdict", "breaks the rule");
        assert_eq!(places(), before);

        page.fill("cols", "many");
        page.wait_for("[data-error~=cols]", "many");
        page.click("#language");
        page.wait_for("[data-error~=cols]", "정수가 아닙니다");
        page.wait_for("h2", "내 여행");
        page.click("#language");

        page.click("[data-view=pattern]");
        let rows: String = (1..12).map(|n| format!("\n{n},{},{}", n * n, 2 * n)).collect();
        page.paste("[name=values]", &format!("n,count,time{rows}"));
        page.wait_for(".formula", "n^2");
        page.click("[data-lists] [value=time]");
        page.wait_for(".formula", "2*n");

        page.eval("void (window.works = fetch, window.fetch = async () => new Response('', { status: 500 }))");
        page.paste("[name=values]", "1 2 3 4 5 6 7 8 9");
        page.wait_for("[data-error='']", "bug");
        assert_eq!(page.text("[data-text=python]"), "");
        page.eval("void (window.fetch = works)");
        page.click(".retry");
        page.wait_for(".formula", "= n");
    }
}
