//! Values as people paste them.

use super::*;

#[test]
fn layouts_read_alike_and_ambiguity_is_refused() {
    let cells = |text| Values::read(text, None).map(|values| values.cells);
    for text in [
        "[5, -7, 9]",
        "5;-7;9",
        "int a[] = {5, -7, 9};",
        "```\nvalue,n,note\n5,1,ok\n-7,2,\n9,3,ok\n```",
        "5\n-7\n9",
        "# A b-file\n1 5\n2 -7\n3 9",
        "My table\n\n\"n\"\t\"value\"\n1\t5\n2\t-7\n3\t9.0\n4\t",
    ] {
        assert_eq!(cells(text), cells("5 -7 9"), "{text}");
    }
    assert_eq!(cells("n,m,value\n1,1,5\n2,2,6"), cells("Title,,\n,1,2\n1,5,\n,,\n2,,6"));
    for text in [
        "1, 2, 1.2E+15",
        "1, 20, 1,024",
        "8\n64\n4,512",
        "1 2 4\n8 16 32",
        "1 2 x",
        "#####\n4\n9",
        "[[[1, 2]], [[3, 4]]]",
        "impossible\n4\n9",
        "n\\m 1 2\n1 2 3\n2   4",
        "1,2,#N/A,4",
        "1\n4\n#DIV/0!\n16",
        "# squares\n1 4 #SPILL! 16",
        "1/2, 4/9, 27/64, 256/625, 3125/7776",
        "%S A000001 1,4,9\n%S A000002 1,8,27",
        "A000001 ,1,4,9,\nA000002 ,1,8,27,",
        "n,value",
        "n,value\nNaN,1\n2,4\n3,9",
        "n,value\n1,1\n1,2",
        "",
    ] {
        assert!(cells(text).is_err(), "{text}");
    }
}

fn message(text: &str) -> String {
    Values::read(text, None).unwrap_err().to_string()
}

#[test]
fn labelled_terms_and_oeis_text_are_sequences() {
    let squares = Values::read("1 4 9 16", None).unwrap().cells;
    for text in [
        "1: 1\n2: 4\n3: 9\n4: 16",
        "f(1) = 1\nf(2) = 4\nf(3) = 9\nf(4) = 16",
        "dp[1]=1\ndp[2]=4\ndp[3]=9\ndp[4]=16",
        "n = 1: 1\nn = 2: 4\nn = 3: 9\nn = 4: 16",
        "1 -> 1\n2 -> 4\n3 -> 9\n4 -> 16",
        "{1: 1, 2: 4, 3: 9, 4: 16}",
        "[(1, 1), (2, 4), (3, 9), (4, 16)]",
        "| n | value |\n|---|--:|\n| 1 | 1 |\n| 2 | 4 |\n| 3 | 9 |\n| 4 | 16 |",
        "First 4 terms: 1, 4, 9, 16",
        "int a[4] = {1, 4,\n9, 16};",
        "%I A000001\n%S A000001 1,4,\n%T A000001 9,16\n%N A000001 Squares, 1 to 4.\n%O A000001 1,2",
        "A000001 Squares.\n12\n1, 4, 9, 16 (list; graph; refs)\nOFFSET\n1,2\nCOMMENTS 7, 8",
        "A000001 ,1,4,9,16,",
        "n\\m,1,2,3,4\n7,1,4,9,16",
        "4 16\n3 9\n2 4\n1 1",
        "n\t1\t2\t3\t4\nanswer\t1\t4\t9\t16",
        "i=1 res=1\ni=2 res=4\ni=3 res=9\ni=4 res=16",
        "n = 1, ans = 1\nn = 2, ans = 4\nn = 3, ans = 9\nn = 4, ans = 16",
        "Case #1: 1\nCase #2: 4\nCase #3: 9\nCase #4: 16",
        "n,count,time\n1,1,0\n2,4,0\n3,9,1\n4,16,1",
        "n,value\n1,1 # the first\n2,4\n3,9\n4,16",
    ] {
        assert_eq!(
            Values::read(text, None).map(|values| values.cells),
            Ok(squares.clone()),
            "{text}"
        );
    }
}

#[test]
fn rows_without_a_header_are_a_table() {
    let table = Values::read(&grid(3, 4, |n, m| 10 * n + m), None).unwrap();
    assert_eq!(table.reading(Lang::English), None);
    for text in [
        "11 12 13 14\n21 22 23 24\n31 32 33 34",
        "[11, 12, 13, 14]\n[21, 22, 23, 24]\n[31, 32, 33, 34]",
        "[[11, 12, 13, 14], [21, 22, 23, 24], [31, 32, 33, 34]]",
        "array([[11 12 13 14]\n [21 22\n 23 24]\n [31 32 33 34]])",
        "int a[3][4] = {\n{11, 12, 13, 14},\n{21, 22, 23, 24},\n{31, 32, 33, 34},\n};",
        "11,12,13,14,\n21,22,23,24,\n31,32,33,34,",
        "n\\m,1,2,3,4\n11,12,13,14\n21,22,23,24\n31,32,33,34",
        "  1 2 3 4\n1 11 12 13 14\n2 21 22 23 24\n3 31 32 33 34",
        "1: 11 12 13 14\n2: 21 22 23 24\n3: 31 32 33 34",
    ] {
        let values = Values::read(text, None).unwrap();
        assert_eq!(values.cells, table.cells, "{text}");
        assert!(values.reading(Lang::Korean).is_some(), "{text}");
    }
    let listed = Values::read_as("11 12 13 14\n21 22 23 24\n31 32 33 34", None, Layout::List);
    assert_eq!(listed.unwrap().variables(), 1);
}

#[test]
fn a_table_is_told_from_a_wrapped_list_and_read_under_any_headings() {
    let table = Values::read(&grid(6, 6, |n, m| n * n * m + 3 * m * m), None).unwrap().cells;
    let row = |n: i64, by: &str| {
        (1..=6).map(|m| (n * n * m + 3 * m * m).to_string()).collect::<Vec<_>>().join(by)
    };
    let rows =
        |each: &dyn Fn(i64) -> String, by: &str| (1..=6).map(each).collect::<Vec<_>>().join(by);
    for text in [
        rows(&|n| row(n, ", "), ",\n"),
        format!("n,m=1,m=2,m=3,m=4,m=5,m=6\n{}", rows(&|n| format!("{n},{}", row(n, ",")), "\n")),
        format!(
            "    m=1 m=2 m=3 m=4 m=5 m=6\n{}",
            rows(&|n| format!("n={n} {}", row(n, " ")), "\n")
        ),
        format!(
            "n\\k| 1 2 3 4 5 6 ...\n---\n{}",
            rows(&|n| format!("{n} | {}, ...", row(n, ", ")), "\n")
        ),
    ] {
        assert_eq!(Values::read(&text, None).map(|own| own.cells), Ok(table.clone()), "{text}");
    }
    let wrapped: Vec<String> =
        (0..4).map(|row| list((1..=5).map(|own| (5 * row + own) * (5 * row + own)))).collect();
    assert_eq!(Values::read(&(wrapped.join(",\n") + ",\n441"), None).unwrap().variables(), 1);
}

#[test]
fn words_keep_their_signs() {
    let words = [":(", "No.", ":)"];
    for by in ["\n", " ", ", "] {
        assert_eq!(Values::read(&words.repeat(3).join(by), None).unwrap().words, words, "{by:?}");
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(500))]

    #[test]
    fn a_cell_reads_back_exactly(value in "[-=+@'\"\\\\nu{}0-9a \n\t\u{200b}가]{0,8}") {
        prop_assert_eq!(cell::read(&cell::write(&value)), value);
    }
}

#[test]
fn a_triangle_covers_no_cell_outside_it() {
    let rows: Vec<String> = (1..=10).map(|n| list((1..=n).map(|m| n * m))).collect();
    let guess = fit(&rows.join("\n"), None);
    assert_eq!(guess.at(&[12, 5]), Ok("60".into()));
    assert!(matches!(guess.at(&[3, 9]).map_err(crate::Error::from), Err(crate::Error::Invalid(_))));
    assert_eq!(
        Values::read_as(&rows.join(","), None, Layout::Triangle).unwrap().cells,
        guess.values.cells
    );
}

#[test]
fn variables_keep_the_users_names() {
    let rows = |header: &str| {
        (1..=8)
            .flat_map(|n| (1..=8).map(move |k| format!("\n{n},{k},{}", 2 * n + k)))
            .fold(header.to_owned(), |all, row| all + &row)
    };
    assert_eq!(fit(&rows("n,k,value"), None).formula.to_string(), "2*n + k");
    assert_eq!(fit(&rows("가로,세로,답"), None).formula.to_string(), "2*가로 + 세로");
}

#[test]
fn errors_blame_the_cell_at_fault() {
    assert!(message("n\\m,1,,3\n1,1,2,3\n2,2,4,6").contains("column 3 is empty"));
    assert!(message("n\\m,1,2x,3\n1,1,2,3\n2,2,4,6").contains("'2x'"));
    assert!(message("n\\m,1,two,3\n1,1,2,3\n2,2,4,6").contains("'two'"));
    assert!(message("0.5 1 1.5 2").contains("only whole numbers"));
    assert!(message(&format!("1{}2", ",".repeat(6_000_000))).contains("at most"));
}
