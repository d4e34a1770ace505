//! The views against the families that they show.

use std::time::Duration;

use boardwise::board::{Board, Cell, Size};
use boardwise::game::Game;
use boardwise::problems::Problem;
use boardwise::walk::Walkers;
use boardwise::{Budget, Lang};
use serde_json::{Value, json};

use crate::request::Request;

fn judge() -> super::Judge {
    super::Judge::new(Default::default(), String::new())
}

fn view(name: &str, fields: &Value, budget: &Budget) -> Value {
    let request = Request::parse(fields.to_string().as_bytes()).unwrap();
    serde_json::from_str(&super::show(name, &request, budget, &Default::default(), &judge()))
        .unwrap()
}

fn free_cells(game: &Game) -> Vec<Cell> {
    game.board().size().cells().filter(|&cell| game.is_free(cell)).collect()
}

/// By the whole game tree.
fn is_won(game: &Game) -> bool {
    free_cells(game).into_iter().any(|cell| {
        let mut next = game.clone();
        next.place(cell).unwrap();
        !is_won(&next)
    })
}

/// Sends an action, and keeps the fields that come back, as the page does.
fn act(name: &str, fields: &mut Value, press: &str) -> Value {
    fields["press"] = press.into();
    let reply = view(name, fields, &Budget::default());
    for (field, value) in reply["fields"].as_object().unwrap() {
        fields[field] = value.clone();
    }
    reply
}

#[test]
fn the_computer_never_lets_a_win_slip() {
    let mut random = fastrand::Rng::with_seed(8);
    for piece in ["knight", "king", "queen", "2,2"].repeat(10) {
        let size = Size::new(random.u64(1..4), random.u64(1..5)).unwrap();
        let mut fields = json!({ "rows": size.rows().to_string(), "cols": size.cols().to_string(), "piece": piece, "second": "1" });
        let mut game = Game::new(size.into(), piece.parse().unwrap());
        while !game.is_over() {
            let can_win = is_won(&game);
            let reply = act("game", &mut fields, "");
            game.place(
                fields["played"].as_str().unwrap().rsplit(' ').next().unwrap().parse().unwrap(),
            )
            .unwrap();
            assert_eq!(!is_won(&game), can_win);
            assert_eq!(reply["status"].as_str().unwrap().contains("You can win"), !can_win);
            if let Some(cell) = random.choice(free_cells(&game)) {
                act("game", &mut fields, &cell.to_string());
                game.place(cell).unwrap();
            }
        }
    }
}

#[test]
fn a_trip_that_breaks_the_rule_is_never_called_optimal() {
    let mut fields = json!({ "rows": "3", "cols": "7", "moves": "1,2 2,1 2,-1 1,-2" });
    let moods = ["b3", "c1", "d3", "e1", "f3", "g1", "b3"]
        .map(|cell| act("trip", &mut fields, cell)["mood"].take());
    // From the fourth move on, the two unused moves need more columns than are left.
    assert_eq!(moods, ["plain", "plain", "plain", "bad", "bad", "bad", "plain"]);
    assert_eq!(fields["trip"], "b3");
}

#[test]
fn holes_add_no_walls() {
    let mut fields = json!({ "rows": "3", "starts": "-1,0", "steps": "-1,0,1" });
    let board: Board = "..........\n....#.....\n..........".parse().unwrap();
    let count = Walkers::on_board(board, vec![4, 5], vec![-1, 0, 1]).unwrap().count(
        None,
        None,
        &Budget::default(),
    );
    assert_eq!(act("walk", &mut fields, "2:-1")["pager"]["last"], count.unwrap().to_string());
}

#[test]
fn a_half_typed_size_loses_nothing() {
    for (name, kept, value) in
        [("trip", "trip", "b3 c1"), ("game", "played", "c3 a1"), ("walk", "holes", "3:1")]
    {
        let mut fields = json!({ "cols": "5", "moves": "1,2 1,-2", "piece": "knight", "starts": "0", "steps": "0,1", kept: value });
        for rows in ["5", "1", "5"] {
            fields["rows"] = rows.into();
            act(name, &mut fields, "");
        }
        assert_eq!(fields[kept], value);
    }
}

#[test]
fn any_fields_get_a_board_or_an_error() {
    let samples = [
        ("rows", "1|2|5|1e18"),
        ("cols", "1|4|7|30"),
        ("moves", "1,2 2,1 2,-1 1,-2|1,0|1,8 3,-8"),
        ("toggle", "|1,2"),
        ("trip", "|b3 d2 f3"),
        ("step", "|2"),
        ("piece", "knight|rook|2,2"),
        ("played", "|a1|a1 b1"),
        ("starts", "0,0|-3,0,1"),
        ("steps", "0,1|-2,0,2|3"),
        ("family", "|9"),
    ];
    const ODD: &str = "0|-1|1e18|-1e18|1e19|18446744073709551616|,|..| |:|r|+|a1|zz9|예|\0|<";

    let mut random = fastrand::Rng::with_seed(0);
    let mut pick =
        |options: &'static str| random.choice(options.split('|').collect::<Vec<_>>()).unwrap();
    for _ in 0..3000 {
        let name = pick("trip|game|walk");
        let cells = if name == "walk" { "|2:0|3:1 2:-1" } else { "|b3|a1 c2" };
        let mut fields = json!({ "lang": pick("en|ko") });
        for (field, options) in samples.into_iter().chain([("holes", cells), ("press", cells)]) {
            let shape = pick("odd|odd ok|ok odd").split(' ');
            let spoilt: String =
                shape.map(|part| pick(if part == "odd" { ODD } else { options })).collect();
            fields[field] =
                if pick("1|||||||").is_empty() { pick(options).into() } else { spoilt.into() };
        }
        for flag in "undo free compare edit torus second hints mirror ordered".split(' ') {
            fields[flag] = pick("||1").into();
        }
        let reply = view(name, &fields, &Budget::default().with_time(Duration::from_millis(10)));
        assert!(
            reply["board"]["file"].is_string() != reply["error"]["message"].is_string(),
            "{name} {fields}"
        );
    }
}

#[test]
fn errors_are_in_the_readers_language_and_name_no_flag() {
    for (name, fields) in [
        ("trip", json!({ "rows": "", "cols": "3" })),
        ("trip", json!({ "rows": "3", "cols": "3", "moves": "0,1" })),
        ("game", json!({ "rows": "30", "cols": "30", "piece": "1,1+0,1" })),
        ("walk", json!({ "rows": "3", "starts": "0", "steps": "1,1" })),
        ("pattern", json!({ "values": "1 2 3.5" })),
    ] {
        let mut fields = fields;
        fields["lang"] = "ko".into();
        let error = view(name, &fields, &Budget::default())["error"].take();
        let words =
            format!("{}{}", error["message"].as_str().unwrap(), error["detail"].as_str().unwrap());
        assert!(
            !words.contains(|letter: char| letter.is_ascii_alphabetic()) && !words.contains("--"),
            "{words}"
        );
    }
}

fn ask(name: &str, fields: Value) -> Value {
    view(name, &fields, &Budget::default())
}

#[track_caller]
fn assert_says(text: &Value, part: &str) {
    assert!(text.as_str().is_some_and(|text| text.contains(part)), "{text}");
}

fn trip(rows: u64, cols: u64, cells: &str) -> Value {
    let (rows, cols) = (rows.to_string(), cols.to_string());
    ask(
        "trip",
        json!({ "rows": rows, "cols": cols, "moves": "1,2, 2,1, 2,-1, 1,-2", "trip": cells, "compare": "1" }),
    )
}

#[test]
fn a_trip_owes_only_what_the_rule_demands_and_is_told_why_it_fell_short() {
    for (rows, cols, cells) in
        [(2, 7, ""), (3, 5, "c2 e3"), (3, 10, "c2 e1 g2"), (3, 10, "b3 c1 d3 e1 f3 g1 h3")]
    {
        assert!(trip(rows, cols, cells)["owed"].is_null(), "{rows} {cols} {cells}");
    }
    assert_says(&trip(3, 10, "b3")["owed"]["title"], "To reach 8 cells");
    assert_says(&trip(3, 10, "b3 c1 d3 e1")["owed"]["title"], "still owed");
    assert_says(&trip(3, 10, "c2 e1")["status"], "Can you reach 8?");
    assert_says(&trip(3, 10, "c2 e1 g2")["status"], "Too few columns");
    let short = trip(3, 10, "b3 c1 e2 g1 i2");
    assert_says(&short["status"], "jumped over 3 columns, and is stuck 1 from the edge");
    assert_says(&short["reason"], "Why not 9?");
}

#[test]
fn each_problem_has_the_judges_answer_and_the_proof_of_explain() {
    for &problem in Problem::ALL {
        let reply =
            ask("problem", json!({ "number": problem.number().to_string(), "sample": "1" }));
        let input = reply["fields"]["input"].as_str().unwrap();
        assert_eq!(reply["output"], problem.solve(input).unwrap().trim());
        let proof = problem.explain(&problem.read(input).unwrap()[0], Lang::English).unwrap();
        assert_eq!(reply["proof"], json!(proof.scene().to_figure()));
        assert_eq!(reply["proof"]["parts"][0]["text"], reply["rules"]);
    }
    assert_says(
        &ask("problem", json!({ "number": "1783", "input": "3", "lang": "ko" }))["error"]["message"],
        "M 값이 없습니다",
    );
}

#[test]
fn a_game_marks_the_mirror_reply_and_hides_no_hole() {
    let lost = ask(
        "game",
        json!({ "rows": "6", "cols": "6", "piece": "knight", "second": "1", "mirror": "1" }),
    );
    assert_says(&lost["board"]["file"], "the partner of the last move");
    let smaller =
        ask("game", json!({ "rows": "5", "cols": "5", "piece": "knight", "holes": "f6 a1" }));
    assert_eq!(smaller["fields"]["holes"], "a1 f6");
    assert_says(&smaller["board"]["file"], ">a hole<");
    let larger =
        ask("game", json!({ "rows": "30", "cols": "30", "piece": "knight", "holes": "f6" }));
    assert_says(&larger["error"]["detail"], "holes at f6");
}

#[test]
fn walkers_are_all_drawn_and_their_count_is_explained() {
    let walk = |rows, starts, steps, family| {
        ask(
            "walk",
            json!({ "rows": rows, "starts": starts, "steps": steps, "family": family, "mod": "10^9+7" }),
        )
    };
    for (rows, starts, steps) in
        [(5, "0,30", "0,1"), (16, "0,1", "-1,0,1"), (4, "-100,100", "-100,0,100")]
    {
        for family in ["1", "1000000000000000000000"] {
            let board = walk(rows.to_string(), starts, steps, family)["board"]["file"].take();
            let marks = |walker| board.as_str().unwrap().matches(walker).count();
            assert_eq!([marks(">A<"), marks(">B<")], [rows; 2], "{starts} {steps}");
        }
    }
    let contest = walk("100".into(), "0,0", "0,1", "");
    assert_says(
        &contest["residues"],
        "Modulo 1000000007: 690285631\nThe judge wants it modulo 10007: 8021",
    );
    assert_says(&contest["status"], "central binomial");
    assert_says(
        &walk("5".into(), "0,0,0", "0,1", "")["status"],
        "3 walkers cannot leave one cell by 2 steps",
    );
}

#[test]
fn a_pattern_is_read_as_asked_and_its_picture_tells_given_from_predicted() {
    let rows = "1 2 3 4 5 6\n2 4 6 8 10 12\n3 6 9 12 15 18\n4 8 12 16 20 24\n5 10 15 20 25 30";
    let table = ask("pattern", json!({ "values": rows, "as": "table" }));
    assert_eq!(table["formula"], "n*m");
    assert_says(&table["picture"]["file"], "predicted");
    assert!(!table["picture"]["file"].as_str().unwrap().contains("class=\"tag"));
    let far = ask("pattern", json!({ "values": "1 3 5 7 9 11 13 15", "offset": "100" }));
    assert_says(&far["picture"]["file"], ">102<");
    let numbered = ask("pattern", json!({ "values": "n,value\n1,1\n2,4", "offset": "3" }));
    assert_eq!(numbered["error"]["field"], "offset");
}

#[test]
fn after_thinking_a_reply_needs_no_search_and_is_the_same() {
    let shelf = super::Shelf::default();
    let ask_with = |played: &str, think: &str, budget: &Budget| -> Value {
        let fields =
            json!({ "rows": "7", "cols": "8", "piece": "king", "played": played, "think": think });
        let request = Request::parse(fields.to_string().as_bytes()).unwrap();
        serde_json::from_str(&super::show("game", &request, budget, &shelf, &judge())).unwrap()
    };
    let no_time = Budget::default().with_time(Duration::ZERO);
    assert_says(&ask_with("a1", "", &no_time)["status"], "a guess");
    assert_eq!(ask_with("", "", &Budget::default())["is_worth_thinking"], true);
    let searched = ask_with("a1", "", &Budget::default());
    ask_with("", "1", &Budget::default());
    assert_eq!(ask_with("a1", "", &no_time), searched);
}

#[test]
fn a_game_returns_when_the_side_is_switched_back() {
    let mut fields = json!({ "rows": "5", "cols": "5", "piece": "나이트", "played": "c3 a1" });
    for second in ["", "1", ""] {
        fields["second"] = second.into();
        act("game", &mut fields, "");
    }
    assert_eq!(fields["played"], "c3 a1");
    fields["second"] = "1".into();
    act("game", &mut fields, "");
    assert_eq!(act("game", &mut fields, "a5")["fields"]["played"], "c3 a5");
}

#[test]
fn a_hint_leaves_the_star() {
    let game = json!({ "rows": "4", "cols": "4", "piece": "knight", "second": "1", "mirror": "1", "hints": "1" });
    let board = ask("game", game)["board"]["file"].take();
    assert_eq!(board.as_str().unwrap().matches('★').count(), 2, "on the board and in the legend");
}

#[test]
fn a_short_trip_is_legal_and_a_link_names_the_standard_piece() {
    let trip = json!({ "rows": "3", "cols": "10", "moves": "1,2 2,1 2,-1 1,-2", "trip": "c2 e3 f1 g3 i2" });
    let short = ask("trip", trip);
    assert_says(&short["status"], "Legal, and 2 short of the best.");
    assert_eq!(short["mood"], "plain");
    assert_says(&short["contest"]["label"], "1783: ");
    let own = ask("trip", json!({ "rows": "3", "cols": "10", "moves": "1,1 1,-1" }));
    assert_says(&own["contest"]["label"], "with its standard moves");
}

#[test]
fn a_typed_input_stays_when_its_problem_is_chosen() {
    let reply = ask("problem", json!({ "number": "14945", "input": "7", "sample": "1" }));
    assert_eq!([&reply["output"], &reply["fields"]["input"]], [&json!("924"), &Value::Null]);
}

#[test]
fn a_modulus_lightens_a_count() {
    let walk = json!({ "rows": "40", "starts": "0,1,2", "steps": "-1,0,1", "holes": "3:1", "mod": "10007" });
    let residue = |bytes: u64| view("walk", &walk, &Budget::default().with_memory(bytes));
    let exact = residue(1 << 30)["residues"].take();
    let mut tighter = (20..27).rev().map(|bits| residue(1 << bits));
    let reduced = tighter.find(|reply| reply["residues"] != exact).unwrap();
    let value = exact.as_str().unwrap().rsplit(' ').next().unwrap();
    assert_says(&reduced["headline"], &format!("{value}, modulo 10007"));
}

#[test]
fn a_problem_is_found_by_its_number_or_its_title_in_either_language() {
    let find = |words: &str| ask("judge", json!({ "problem": words }));
    for words in
        ["14945", "백준 14945번: 불장난", "https://example.org/problem/14945", "불 장난", "FIRE"]
    {
        assert_eq!(find(words)["chosen"], "14945 The fire escape", "{words}");
    }
    assert_eq!(find("knight")["matches"].as_array().unwrap().len(), 2);
    assert_says(&find("1931")["fault"]["message"], "need the archive");
}
