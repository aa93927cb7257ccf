//! `generate`.

use crate::support::{certoku, piped};

#[track_caller]
fn generate(args: &[&str]) -> String {
    certoku(&[&["generate"], args].concat()).exits(0).stdout
}

#[test]
fn a_seed_gives_the_same_games_however_the_work_is_split() {
    let games = generate(&["--seed", "5", "--count", "6", "--jobs", "1"]);
    assert_eq!(games, generate(&["--seed", "5", "--count", "6", "--jobs", "3"]));
    assert_ne!(games, generate(&["--seed", "6", "--count", "6"]));
    let shard = generate(&["--seed", "5", "--count", "6", "--shard", "2/2"]);
    assert!(shard.lines().eq(games.lines().skip(1).step_by(2)));

    let unseeded = certoku(&["generate", "--format", "json"]).exits(0).says("--seed").object();
    assert_eq!(unseeded["puzzle"], generate(&["--seed", &unseeded["seed"].to_string()]).trim());
}

#[test]
fn generated_games_are_unique_minimal_and_of_their_kind() {
    for kind in [&[][..], &["--rules", "taboo"], &["--rules", "totem"], &["--rules", "tower"]] {
        let games = generate(&[&["--seed", "1", "--count", "5"], kind].concat());
        piped(&["certify", "-"], games.clone()).exits(0).says("5 unique");
        piped(&[&["minimize", "-", "--test"], kind].concat(), games.clone()).exits(0).says("5 minimal");
        piped(&["solve", "-", "--rules", kind.last().unwrap_or(&"pick")], games).exits(0);
    }
}

#[test]
fn a_jigsaw_decides_the_side_of_a_game() {
    let jigsaw = ["--variant", "fixtures/variants/jigsaw.toml"];
    let game = generate(&[&["--seed", "1"], &jigsaw[..]].concat());
    piped(&[&["certify", "-"], &jigsaw[..]].concat(), game).exits(0).prints("4x4");
}

#[test]
fn houses_that_allow_no_game_are_refused() {
    certoku(&["generate", "--side", "4", "--variant", "pandiagonal"]).exits(1).says("no complete grid");
    certoku(&["generate", "--side", "9", "--box", "2x3"]).exits(2).says("do not fit");
}

#[test]
fn symmetric_games_are_unique_and_can_spare_no_pair() {
    type Partner = fn(usize, usize) -> (usize, usize);
    let symmetries: [(&str, Partner); 3] =
        [("rotational", |r, c| (5 - r, 5 - c)), ("mirror", |r, c| (r, 5 - c)), ("diagonal", |r, c| (c, r))];
    for ((symmetry, partner), kind) in symmetries.into_iter().zip(["--jobs=1", "--rules=pick", "--jobs=3"]) {
        let games = certoku(&["generate", "--side=6", "--seed=1", "--count=3", "--symmetry", symmetry, kind])
            .exits(0)
            .stdout;
        piped(&["certify", "-"], &*games).exits(0).says("3 unique");
        let mut smaller = String::new();
        for (game, cell) in games.lines().flat_map(|game| (0..36).map(move |cell| (game.as_bytes(), cell))) {
            let (row, column) = partner(cell / 6, cell % 6);
            assert_eq!(game[cell] == b'.', game[row * 6 + column] == b'.', "{symmetry}: {games}");
            let without =
                (0..36).map(|at| if at == cell || at == row * 6 + column { '.' } else { game[at].into() });
            smaller.extend(without.chain(['\n']).filter(|_| game[cell] != b'.'));
        }
        assert_eq!(piped(&["certify", "-", "--only=unique,unreadable"], smaller).exits(1).stdout, "");
    }
    let game = certoku(&["generate", "--seed=1", "--rules=totem", "--symmetry=rotational"]).exits(0).stdout;
    assert!(
        game.trim()
            .bytes()
            .zip(game.trim().bytes().rev())
            .all(|(one, other)| (one == b'.') == (other == b'.'))
    );
    piped(&["solve", "-", "--rules=totem"], game).exits(0);
}
