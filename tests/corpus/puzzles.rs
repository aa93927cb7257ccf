//! Public collections and bug reports get their published answers.

use itertools::Itertools;

use crate::support::*;

const SETS: [(&str, usize); 4] =
    [("cbg-000.txt", 21_375), ("17-clue.sdm", 49_150), ("top1465.sdm", 1465), ("eleven.txt", 26_370)];

#[test]
fn every_puzzle_is_unique_on_the_fast_path() {
    for (name, _) in SETS {
        let path = shared(&format!("corpus/puzzles/{name}"));
        let expected = read(&path)
            .lines()
            .filter(|line| line.len() >= 81)
            .map(|line| line[..81].replace('0', "."))
            .collect_vec();
        let found = certoku(&["certify", &path, "--engine", "native", "--format", "json"]).exits(0).objects();
        assert!(found.iter().all(|puzzle| puzzle["verdict"] == "unique"));
        assert!(found.iter().map(|puzzle| puzzle["puzzle"].as_str().unwrap()).eq(&expected), "{name}");
    }
}

#[test]
fn a_sample_gets_the_same_solutions_from_every_engine() {
    for (name, size) in SETS {
        let (path, shard) = (shared(&format!("corpus/puzzles/{name}")), format!("--shard=1/{}", size / 200));
        let solutions = ["native", "varisat", "splr"]
            .map(|engine| certoku(&["certify", &path, &shard, "--engine", engine]).exits(0).stdout);
        assert!(solutions[0].lines().count() >= 200 && solutions.iter().all_equal(), "{name}");
    }
}

#[test]
fn solutions_are_counted_as_published() {
    let path = shared("corpus/puzzles/solution-counts.txt");
    let expected =
        read(&path).lines().map(|line| line.split(':').nth(1).unwrap().parse::<u64>().unwrap()).collect_vec();
    for engine in ["auto", "varisat", "all"] {
        let found = certoku(&["certify", &path, "--count", "1000", "--engine", engine, "--format", "json"])
            .exits(1)
            .objects();
        assert_eq!(found.iter().map(|puzzle| puzzle["count"].as_u64().unwrap()).collect_vec(), expected);
        assert!(found.iter().all(|puzzle| puzzle["count_exact"] == true));
    }
}

#[test]
fn inputs_that_broke_other_tools_get_their_answers() {
    for row in table(&shared("corpus/puzzles/reported.tsv")) {
        let args = ["certify", &row[0], "--count", "1000", "--format", "json"]
            .into_iter()
            .chain(options(&row[1]))
            .collect_vec();
        let found = certoku(&args).exits(i32::from(row[2] != "unique")).object();
        let count = format!("{}{}", found["count"], if found["count_exact"] == true { "" } else { "+" });
        assert_eq!((found["verdict"].as_str().unwrap(), &count), (&row[2][..], &row[3]), "{}", row[4]);
        assert!(
            row[3] != "26"
                || found["diagnosis"]["single_clues"].as_array().unwrap().contains(&"r6c3=5".into())
        );
    }
}

#[test]
fn the_17_clue_collection_has_no_duplicate_and_each_turned_puzzle_is_one() {
    let (path, scratch) = (shared("corpus/puzzles/17-clue.sdm"), Scratch::new());
    certoku(&["dedupe", &path, "--only=failed"]).exits(0).says("49151 puzzles: 49151 distinct");
    let turned = scratch
        .file("turned", read(&path).lines().map(|line| line.chars().rev().collect::<String>()).join("\n"));
    let copies = certoku(&["dedupe", &path, &turned, "--only=duplicate", "--format=json"]).exits(1).objects();
    assert_eq!(copies.len(), 49_151);
    assert!(copies.iter().all(|copy| copy["line"] == copy["duplicate_of"]["line"]));
}

#[test]
fn each_file_splits_into_two_that_together_read_as_it_does() {
    let scratch = Scratch::new();
    let files = ["corpus/files", "corpus/cases/files"]
        .iter()
        .flat_map(|folder| walkdir::WalkDir::new(shared(folder)));
    let (mut split, mut refused) = (0, Vec::new());
    for file in files.map(Result::unwrap).filter(|entry| entry.file_type().is_file()) {
        let path = file.path().to_str().unwrap();
        let puzzles = |args: &[&str]| {
            let results =
                certoku(&[&["certify", "--no-explain", "--timeout=5", "--format=json"], args].concat())
                    .objects();
            let read = results.iter().filter(|it| it["verdict"] != "unreadable");
            read.map(|it| format!("{} {} {}", it["puzzle"], it["removed"], it["conditions"])).collect_vec()
        };
        let copy = |only| {
            assert_cmd::Command::new(BINARY)
                .args(["certify", "--timeout=5", "--format=input", only, path])
                .output()
                .unwrap()
        };
        for only in ["--only=passed", "--only=multiple,unsolvable"] {
            let copied = copy(only);
            if String::from_utf8_lossy(&copied.stderr).contains("cannot cut") {
                refused.push(file.file_name().display().to_string());
                continue;
            }
            assert_eq!(
                puzzles(&[&scratch.file("copy", copied.stdout)]),
                puzzles(&[path, only]),
                "{path} {only}"
            );
            split += 1;
        }
    }
    assert!(split > 10 * refused.len(), "{split} copies were made, and these were refused: {refused:?}");
}
