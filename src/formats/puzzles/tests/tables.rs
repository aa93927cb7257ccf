//! Tables with a header: which column is the puzzle, and where a row ends.

use super::*;

#[test]
fn a_row_may_be_named_like_a_comment() {
    let table = format!("name,puzzle\n# 1,{PUZZLE}\n# a remark, no more\n# 2,{}\n//3,{PUZZLE}", &PUZZLE[1..]);
    assert_eq!(outline(&table), [good(2), (4, None), good(5)]);
    assert_noted(&only(&format!("puzzle,name\n# {PUZZLE},a\n{PUZZLE},b")), "line 2 is a comment");
}

#[test]
fn a_count_is_not_the_puzzle() {
    for text in [
        format!("id,clues,sudoku\n1,30,{PUZZLE}"),
        format!("Puzzle,Grid\n1,{PUZZLE}"),
        format!("{{\"puzzle\": 1, \"grid\": \"{PUZZLE}\"}}"),
    ] {
        assert_eq!(only(&text).puzzle.to_string(), PUZZLE);
    }
}

#[test]
fn a_quoted_field_may_span_lines() {
    assert_eq!(outline(&format!("comment,puzzle\n\"two\nlines\",{PUZZLE}\nb,{PUZZLE}")), [good(2), good(4)]);
    let fewer = PUZZLE.replacen('5', ".", 1);
    let quoting = format!("puzzle,comment\n{PUZZLE},\"made from\n{fewer}\nby \"\"hand\"\"\"\n{PUZZLE},b");
    assert_eq!(outline(&quoting), [good(2), good(5)]);
    assert_eq!(outline(&format!("id,puzzle\n1,\"{}\"", rows(PUZZLE, ".", "").join("\n"))), [good(2)]);
}

#[test]
fn a_stray_quote_costs_only_its_row() {
    let table = format!("name,puzzle\n\"stray,{PUZZLE}\nb,{PUZZLE}\n\"c\",{PUZZLE}");
    assert_eq!(outline(&table), [(2, None), good(3), good(4)]);
    let long = format!("name,puzzle\n\"stray,{PUZZLE}\n{}", format!("b,{PUZZLE}\n").repeat(300));
    assert_eq!(outline(&long)[1..], (3..303).map(good).collect_vec());
}

#[test]
fn each_cell_may_have_a_column() {
    let names = |prefix: &str| (0..81).map(|index| format!("{prefix}{index}")).join(",");
    let [puzzle, solution] = [PUZZLE, SOLUTION].map(|grid| rows(grid, "0", ",").join(","));
    assert_eq!(outline(&format!("{}\n{puzzle}\n7,{puzzle}", names("c"))), [good(2), (3, None)]);
    let record = only(&format!("id,{},{}\n7,{puzzle},{solution}", names("p"), names("s")));
    assert_eq!(record.puzzle.to_string(), PUZZLE);
    assert_eq!(record.claimed_solution.unwrap().to_string(), SOLUTION);
    assert_refused(&format!("7,{puzzle}"), "the line has 82 fields");
}

#[test]
fn a_list_of_solutions_may_be_in_numbers() {
    let grid = |shift: usize| (0..36 * 36).map(|index| (index + index / 36 + shift) % 36 + 1).join(" ");
    let record = only(&format!("puzzle,solutions\n.{},{}; {}", &grid(0)[1..], grid(0), grid(1)));
    assert_eq!(record.claimed_solution.unwrap().to_string(), grid(0));
}
