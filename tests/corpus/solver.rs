//! The rule solver against published ratings and traces, on a sample of each set.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::{EASTER_MONSTER, LOOP_REMOVALS, certoku, piped, read, shared, table};

/// Every `step`th puzzle of cbg-000, one to a line.
fn typical(step: usize) -> String {
    read(&shared("corpus/puzzles/cbg-000.txt"))
        .lines()
        .step_by(step)
        .map(|line| format!("{line}\n"))
        .collect()
}

/// Checks one rating against rows of puzzles and their values.
fn assert_rated(rating: &str, rows: &[&Vec<String>]) {
    let puzzles: String = rows.iter().map(|row| format!("{}\n", row[0])).collect();
    let reports = piped(&["rate", "-", "--rating", rating, "--format", "json", "--timeout", "250"], puzzles)
        .exits(0)
        .objects();
    assert_eq!(reports.len(), rows.len());
    for (report, row) in reports.iter().zip(rows) {
        assert_eq!(report[rating].to_string(), row[1], "{rating} of {}", row[0]);
    }
}

#[test]
fn every_class_of_cbg_000_matches() {
    let args = ["rate", &shared("corpus/puzzles/cbg-000.txt"), "--rating", "class", "--format", "json"];
    let classes: Vec<Value> =
        certoku(&args).exits(0).objects().iter().map(|report| report["class"].clone()).collect();
    let rows = table(&shared("corpus/puzzles/cbg-000.ratings.tsv"));
    assert!(
        classes.iter().eq(rows.iter().map(|row| &row[0][..]).map(Value::from).collect::<Vec<_>>().iter())
    );
    let count = |class: &str| classes.iter().filter(|found| *found == class).count();
    assert_eq!(["taboo", "totem", "tower", "pick"].map(count), [238, 7251, 1622, 12264]);
}

#[test]
fn the_lengths_of_cbg_000_match() {
    let reports =
        piped(&["rate", "-", "--rating", "W,B,gW,gB", "--format", "json"], typical(10)).exits(0).objects();
    let rows = table(&shared("corpus/puzzles/cbg-000.ratings.tsv"));
    assert_eq!(reports.len(), rows.len().div_ceil(10));
    for (report, row) in reports.iter().zip(rows.iter().step_by(10)) {
        assert_eq!(
            ["W", "B", "gW", "gB"].map(|rating| report[rating].to_string()),
            row[1..5],
            "{}",
            report["puzzle"]
        );
    }
}

#[test]
fn depths_match() {
    assert_rated("depth", &table(&shared("corpus/puzzles/depth.tsv")).iter().step_by(4).collect::<Vec<_>>());
}

#[test]
fn bxb_matches() {
    let rows = table(&shared("corpus/puzzles/BxB.tsv"));
    let sample = rows.iter().filter(|row| row[1].parse::<u32>().unwrap() <= 7).step_by(20);
    assert_rated("BxB", &sample.collect::<Vec<_>>());
}

#[test]
fn bxbb_matches_and_is_0_below_depth_3() {
    assert_rated("BxBB", &table(&shared("corpus/puzzles/BxBB.tsv")).iter().step_by(14).collect::<Vec<_>>());
    let shallow = table(&shared("corpus/puzzles/depth.tsv")).into_iter().filter(|row| row[1] != "3");
    let rows: Vec<_> = shallow.map(|row| vec![row[0].clone(), "0".to_owned()]).collect();
    assert_rated("BxBB", &rows.iter().collect::<Vec<_>>());
}

#[test]
fn each_puzzle_of_depth_3_has_a_tridagon() {
    let args = ["solve", &shared("corpus/puzzles/BxBB.tsv"), "--rules", "singles", "--with", "tridagon"];
    let traces = certoku(&args).exits(1).stdout;
    let reports = piped(&["verify", "-", "--strict", "--format", "json"], traces).exits(0).objects();
    let has_one = |report: &&Value| report["steps"].to_string().contains("tridagon");
    assert_eq!(reports.iter().filter(has_one).count(), 140);
}

#[test]
fn the_published_tridagon_puzzles_are_solved_with_chains_no_longer() {
    let published =
        certoku(&["verify", &shared("corpus/traces/sudorules/tridagons"), "--format", "json"]).objects();
    let solved = published.iter().filter(|report| report["outcome"] == "solved");
    let lengths = solved.map(|it| (it["puzzle"].as_str().unwrap(), it["longest_chain"].as_u64().unwrap()));
    let shortest = lengths.into_grouping_map().min();
    let puzzles = shortest.keys().join("\n");
    let traces =
        piped(&["solve", "-", "--rules", "g-whips", "--with", "tridagon"], &*puzzles).exits(0).stdout;
    let reports = piped(&["verify", "-", "--strict", "--format", "json"], traces).exits(0).objects();
    assert_eq!(reports.len(), 31);
    for (report, published) in reports.iter().zip(shortest.values()) {
        // One puzzle is published with 6, by splitting its relation. Without that it needs 8.
        let excess = report["longest_chain"].as_u64().unwrap().saturating_sub(*published);
        assert!(excess == 0 || (*published, excess) == (6, 2), "{}", report["puzzle"]);
    }
    let new_rules = ["--rules", "g-whips,g-braids", "--with", "sk-loop,tridagon", "--max-length", "8"];
    piped(&[&["crosscheck", "-"], &new_rules[..]].concat(), puzzles).exits(0).says("31 agree");
}

#[test]
fn whips_solve_typical_puzzles_and_the_traces_pass_strictly() {
    for (rules, step) in
        [("whips", 100), ("nrczt", 101), ("braids", 203), ("g-whips", 205), ("g-braids", 207)]
    {
        let traces = piped(&["solve", "-", "--rules", rules], typical(step)).exits(0).stdout;
        let reports = piped(&["verify", "-", "--strict", "--format", "json"], traces).exits(0).objects();
        assert_eq!(reports.len(), typical(step).lines().count());
        assert!(reports.iter().all(|report| report["outcome"] == "solved"));
    }
}

#[test]
fn the_cross_check_agrees() {
    piped(&["crosscheck", "-"], typical(500)).exits(0).says("43 agree");
    let new_rules = ["crosscheck", "-", "--rules", "g-whips,g-braids", "--with", "sk-loop,tridagon"];
    piped(&new_rules, typical(500)).exits(0).says("43 agree");
    let counted = read(&shared("corpus/puzzles/solution-counts.txt"));
    let states: String = counted.lines().map(|line| format!("{line:.81}\n")).collect();
    piped(&["crosscheck", "-", "--rules", "t0,pick"], states).exits(0).says("43 agree");
}

/// The steps of one of the four published Easter Monster traces.
fn published(name: &str, removals: &str, code: i32) -> Vec<Value> {
    let path = shared(&format!("corpus/traces/easter-monster/{name}.txt"));
    let mut args = vec!["verify", &path, "--format", "json"];
    args.extend(if removals.is_empty() { vec![] } else { vec!["--remove", removals] });
    certoku(&args).exits(code).object()["steps"].as_array().unwrap().clone()
}

#[test]
fn the_published_easter_monster_traces_are_as_the_claims_say() {
    let traces = [("n6r6c2", ""), ("n1r6c2", ""), ("n2r6c2", ""), ("n7r6c2", LOOP_REMOVALS)]
        .map(|(name, removals)| published(name, removals, 0));
    let conclusions = |steps: &[Value]| -> Vec<String> {
        steps.iter().flat_map(|step| step["conclusions"].as_array().unwrap()).map(Value::to_string).collect()
    };
    // The first trace ends by invoking singles without listing them.
    let mut listed = traces.concat();
    listed.remove(traces[0].len() - 1);
    assert!(listed.iter().all(|step| step["verdict"] == "justified"));
    assert_eq!((listed.len(), conclusions(&listed).len()), (169, 304));
    let placements = |steps| conclusions(steps).iter().filter(|literal| literal.contains('=')).count();
    assert_eq!((placements(&traces[1]), placements(&traces[2])), (41, 31));

    let cut_short = published("n7r6c2", &LOOP_REMOVALS.replace("n2r3c1,", ""), 1);
    let faults: Value = cut_short
        .iter()
        .filter(|step| step["verdict"] != "justified")
        .map(|step| step["line"].clone())
        .collect();
    assert_eq!(faults, json!([18, 22]));
}

#[test]
fn easter_monster_has_more_nrczt_backdoors_with_longer_whips() {
    let count = |bound: &[&str]| {
        let args = ["backdoors", EASTER_MONSTER, "--rules", "nrczt", "--timeout", "250", "--format", "json"];
        certoku(&[&args, bound].concat()).exits(0).object()["backdoors"].as_array().unwrap().len()
    };
    assert_eq!((count(&["--max-length", "12"]), count(&[])), (8, 16));
}

#[test]
fn long_chains_give_the_ratings_that_published_traces_are_named_after() {
    for (name, rating, grade) in [
        ("Mauricio-W31-GW12-B19-gB11-t1", "W", "31"),
        ("Mauricio-W31-GW12-B19-gB11-t1", "B", "19"),
        ("Mauricio-W31-GW12-B19-gB11-t1", "gW", "12"),
        ("Mauricio-W31-GW12-B19-gB11-t1", "gB", "11"),
        ("Magictour-89-B12notW-t1", "W", "\"infinite\""),
        ("Magictour-89-B12notW-t1", "B", "12"),
        ("Magictour-7-W16", "W", "16"),
    ] {
        let trace = read(&shared(&format!("corpus/traces/sudorules/basic/{name}.txt")));
        let puzzle = trace.split(|c: char| !c.is_ascii_digit() && c != '.').find(|word| word.len() == 81);
        assert_rated(rating, &[&vec![puzzle.unwrap().to_owned(), grade.to_owned()]]);
    }
}
