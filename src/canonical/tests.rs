use std::collections::HashSet;

use itertools::{Itertools, iproduct};
use rand::RngExt;
use rand::seq::SliceRandom;

use super::*;
use crate::testing::*;

/// Every order of the lines that keeps each group of `size` together.
fn orders(side: usize, size: usize) -> impl Iterator<Item = Vec<usize>> + Clone {
    (1..=side).permutations(side).filter(move |order| {
        order.chunks(size).all(|group| group.iter().map(|line| (line - 1) / size).all_equal())
    })
}

fn random_order(side: usize, size: usize, random: &mut Random) -> Vec<usize> {
    let mut groups = (1..=side).collect_vec().chunks(size).map(<[usize]>::to_vec).collect_vec();
    groups.shuffle(random);
    groups.iter_mut().for_each(|group| group.shuffle(random));
    groups.concat()
}

/// Any digits in any cells, whether or not they clash.
fn random_givens(geometry: &Arc<Geometry>, most: usize, random: &mut Random) -> Puzzle {
    let mut puzzle = Puzzle::empty(Arc::clone(geometry));
    (0..random.random_range(0..=most)).for_each(|_| puzzle.give(random_candidate(geometry, random)).unwrap());
    puzzle
}

fn form(puzzle: &Puzzle) -> String {
    puzzle.canonical().unwrap().puzzle.to_string()
}

#[test]
fn on_4x4_it_is_the_least_of_all_3072_copies() {
    let (geometry, mut random) = (geometry(4, &[]), seeded(1));
    let all = iproduct!([false, true], orders(4, 2), orders(4, 2), orders(4, 4)).collect_vec();
    assert_eq!(all.len(), 3072);
    for _ in 0..120 {
        let puzzle = random_givens(&geometry, 30, &mut random);
        let text = puzzle.to_string().into_bytes();
        let copy = |(transposed, rows, columns, digits): &(bool, Vec<usize>, Vec<usize>, Vec<usize>)| {
            let cell = |(row, column): (&usize, &usize)| match text
                [if *transposed { column * 4 + row } else { row * 4 + column } - 5]
            {
                b'.' => b'.',
                digit => b'0' + digits[usize::from(digit - b'1')] as u8,
            };
            iproduct!(rows, columns).map(cell).collect_vec()
        };
        assert_eq!(form(&puzzle).into_bytes(), all.iter().map(copy).min().unwrap(), "{puzzle}");
    }
}

#[test]
fn the_288_full_4x4_grids_have_two_forms() {
    let geometry = geometry(4, &[]);
    let grids = solutions(&Puzzle::empty(geometry), &[], usize::MAX);
    let forms: HashSet<_> = grids.iter().map(|grid| form(&grid.to_string().parse().unwrap())).collect();
    assert_eq!((grids.len(), forms.len()), (288, 2));
}

#[test]
fn it_is_the_same_under_random_symmetries() {
    let mut random = seeded(2);
    for (side, most, rounds) in
        [(6, 60, 100), (8, 60, 40), (9, 12, 100), (9, 90, 200), (12, 60, 10), (16, 90, 10)]
    {
        let (geometry, shape) = (geometry(side, &[]), BoxShape::usual(side));
        for _ in 0..rounds {
            let puzzle = random_givens(&geometry, most, &mut random);
            let symmetry = Transformation {
                transposed: shape.rows == shape.columns && random.random(),
                rows: random_order(side, shape.rows, &mut random),
                columns: random_order(side, shape.columns, &mut random),
                digits: random_order(side, side, &mut random),
            };
            assert!(symmetry.is_symmetry_of(&geometry));
            assert_eq!(form(&symmetry.apply(&puzzle)), form(&puzzle), "{puzzle} under {symmetry:?}");
        }
    }
}

#[test]
fn a_full_and_an_empty_grid_have_forms_and_a_huge_one_is_refused() {
    let solution = solutions(&two_solutions(), &[], 1)[0].to_string();
    assert!(form(&solution.parse().unwrap()).starts_with("12345678945"));
    assert_eq!(form(&Puzzle::empty(geometry(9, &[]))), ".".repeat(81));
    let mut full = Puzzle::empty(geometry(16, &[]));
    for cell in geometry(16, &[]).cells() {
        full.give(cell.with(crate::Digit::from_index(
            (cell.row_index() * 4 + cell.row_index() / 4 + cell.column_index()) % 16,
        )))
        .unwrap();
    }
    assert!(full.canonical().unwrap_err().to_string().contains("too many arrangements"));
}

#[test]
fn other_rules_have_only_the_symmetries_that_keep_them() {
    let with = |variant: &str, givens: &str| {
        let mut puzzle = Puzzle::empty(geometry(9, &[variant]));
        literals(givens).iter().for_each(|given| puzzle.give(given.candidate).unwrap());
        form(&puzzle)
    };
    assert_eq!(with("x", "r1c1=5 r1c2=3"), with("x", "r9c1=2 r8c1=7"));
    assert_ne!(with("x", "r1c1=5"), with("x", "r1c2=5"));
    // Relabelling would change which digits are consecutive.
    assert_ne!(with("non-consecutive", "r1c1=5"), with("non-consecutive", "r1c1=1"));
    let mut marked = easter_monster();
    marked.remove("n7r1c3".parse().unwrap()).unwrap();
    assert_eq!(marked.canonical().unwrap().puzzle, marked);
}

#[test]
fn a_transformation_that_breaks_a_house_or_loses_a_line_is_no_symmetry() {
    let (geometry, identity) = (geometry(4, &[]), Transformation::identity(4));
    assert!(identity.is_symmetry_of(&geometry));
    assert!(!Transformation { rows: vec![1, 3, 2, 4], ..identity.clone() }.is_symmetry_of(&geometry));
    assert!(!Transformation { columns: vec![1, 1, 3, 4], ..identity.clone() }.is_symmetry_of(&geometry));
    assert!(!Transformation { digits: vec![1, 2, 3, 3], ..identity }.is_symmetry_of(&geometry));
    assert!(
        !Transformation { transposed: true, ..Transformation::identity(6) }
            .is_symmetry_of(&crate::testing::geometry(6, &[]))
    );
}
