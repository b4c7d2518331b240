//! Every method must give only legal values: from a seed, and from any offsets at all.

use super::{Chance, Draw};
use std::collections::{BTreeSet, VecDeque};
use std::fmt::Debug;
use std::ops::RangeInclusive;

type Edges = Vec<(usize, usize)>;

/// Holds a generator to `check` on seeds, on their records, and on damaged records.
fn holds_for_any_draws<T: Debug + PartialEq>(
    generate: impl Fn(&mut Draw) -> T,
    check: impl Fn(&T),
) {
    for seed in 0..300 {
        check(&generate(&mut Draw::largest(seed)));

        let mut draw = Draw::seeded(seed, seed as u32 % 101);
        draw.start_recording();
        let value = generate(&mut draw);
        check(&value);
        let mut offsets = draw.record.unwrap().offsets;
        assert_eq!(generate(&mut Draw::replay(offsets.clone())), value);

        let mut chance = Chance::growing(seed, 100);
        while !offsets.is_empty() {
            let index = chance.below(offsets.len());
            offsets[index] = chance.shape(&[0, 1, 2, 5, u64::MAX]);
            check(&generate(&mut Draw::replay(offsets.clone())));
            offsets.drain(index..offsets.len().min(index + 1 + chance.below(6)));
        }
    }
}

/// The distance of each vertex from vertex 1, for those that it reaches.
fn depths(n: usize, edges: &Edges) -> Vec<usize> {
    let mut depths = vec![None; n + 1];
    depths[1] = Some(0);
    let mut queue = VecDeque::from([1]);
    while let Some(vertex) = queue.pop_front() {
        for &(u, v) in edges.iter().filter(|&&(u, v)| u == vertex || v == vertex) {
            let other = u + v - vertex;
            if depths[other].is_none() {
                depths[other] = depths[vertex].map(|depth| depth + 1);
                queue.push_back(other);
            }
        }
    }
    depths.into_iter().flatten().collect()
}

fn depth(n: usize, edges: &Edges) -> usize {
    depths(n, edges).into_iter().max().unwrap()
}

fn largest_degree(n: usize, edges: &Edges) -> usize {
    let degree = |vertex| edges.iter().filter(|&&(u, v)| u == vertex || v == vertex).count();
    (1..=n).map(degree).max().unwrap()
}

fn pairs(edges: &Edges) -> BTreeSet<(usize, usize)> {
    edges.iter().map(|&(u, v)| (u.min(v), u.max(v))).collect()
}

fn assert_simple(n: usize, edges: &Edges, counts: RangeInclusive<usize>) {
    assert!(counts.contains(&edges.len()), "{edges:?}");
    assert_eq!(pairs(edges).len(), edges.len(), "{edges:?}");
    assert!(pairs(edges).iter().all(|&(u, v)| 1 <= u && u < v && v <= n), "{edges:?}");
}

#[test]
fn released_seeds_give_the_same_draws() {
    let generate = |mut draw: Draw| {
        let list = draw.list(1..=6, |draw| draw.int(-50..=1000));
        format!("{list:?} {} {}", draw.pick(&['a', 'b', 'c']), draw.size(0..=100_000))
    };
    let inputs = [Draw::seeded(7, 0), Draw::seeded(8, 50), Draw::seeded(9, 100)];
    assert_eq!(
        inputs.map(generate),
        ["[1] b 0", "[4, 1000, -2, 1000] b 5519", "[774, 70, -10, 779, -2] c 76004",]
    );
}

#[test]
fn the_generator_is_splitmix64() {
    assert_eq!(Chance::growing(0, 0).up_to(u64::MAX), 0xE220_A839_7B1D_CDAF);
}

#[test]
fn offsets_cover_a_range_once_starting_nearest_zero() {
    let values = |range: RangeInclusive<i32>| {
        let mut draw = Draw::replay((0..5).collect());
        (0..5).map(|_| draw.int(range.clone())).collect::<Vec<_>>()
    };
    assert_eq!(values(-1..=3), [0, 1, -1, 2, 3]);
    assert_eq!(values(-3..=1), [0, 1, -1, -2, -3]);
    assert_eq!(values(3..=7), [3, 4, 5, 6, 7]);
    assert_eq!(values(-7..=-3), [-3, -4, -5, -6, -7]);
}

#[test]
fn draws_reach_both_ends_of_the_widest_ranges() {
    let mut draw = Draw::seeded(0, 100);
    let signed: BTreeSet<_> = (0..200).map(|_| draw.int(i64::MIN..=i64::MAX)).collect();
    assert!(signed.contains(&i64::MIN) && signed.contains(&i64::MAX) && signed.contains(&0));
    assert!((0..200).any(|_| draw.int(0..=u64::MAX) == u64::MAX));
    assert!((0..200).any(|_| draw.distinct(3, 0..=u64::MAX).contains(&u64::MAX)));
}

#[test]
fn sizes_ramp_from_tiny_to_the_whole_range() {
    let largest = |scale| (0..200).map(|seed| Draw::seeded(seed, scale).size(1..=1000)).max();
    assert_eq!([0, 10, 100].map(largest), [Some(2), Some(4), Some(1000)]);
    assert!(Draw::largest(0).is_largest() && !Draw::seeded(0, 100).is_largest());
}

#[test]
fn a_list_is_legal() {
    holds_for_any_draws(
        |draw| draw.list(1..=9, |draw| draw.int(5..=9)),
        |list| assert!((1..=9).contains(&list.len()) && list.iter().all(|n| (5..=9).contains(n))),
    );
}

#[test]
fn an_order_is_legal() {
    let generate = |draw: &mut Draw| {
        let n = draw.size(0..=12);
        let mut shuffled = Vec::from_iter(1..=n);
        draw.shuffle(&mut shuffled);
        (n, [shuffled, draw.permutation(n)])
    };
    holds_for_any_draws(generate, |(n, orders)| {
        for mut order in orders.clone() {
            order.sort();
            assert_eq!(order, Vec::from_iter(1..=*n));
        }
    });
}

#[test]
fn distinct_values_are_legal() {
    for range in [-3..=4, 1..=1000, i64::MIN..=i64::MAX] {
        let generate = |draw: &mut Draw| {
            let count = draw.size(0..=8);
            (count, draw.distinct(count, range.clone()))
        };
        holds_for_any_draws(generate, |(count, values)| {
            assert_eq!((values.len(), BTreeSet::from_iter(values).len()), (*count, *count));
            assert!(values.iter().all(|value| range.contains(value)));
        });
    }
}

#[test]
fn a_word_is_legal() {
    for alphabet in ["a", "01", "añ界"] {
        let generate = |draw: &mut Draw| {
            let length = draw.size(0..=20);
            (length, draw.word(length, alphabet))
        };
        holds_for_any_draws(generate, |(length, word)| {
            assert_eq!(word.chars().count(), *length);
            assert!(word.chars().all(|letter| alphabet.contains(letter)));
        });
    }
}

#[test]
fn a_tree_is_legal() {
    let generate = |draw: &mut Draw| {
        let n = draw.size(1..=15);
        (n, draw.tree(n))
    };
    holds_for_any_draws(generate, |(n, edges)| {
        assert_simple(*n, edges, n - 1..=n - 1);
        assert_eq!(depths(*n, edges).len(), *n);
    });
}

#[test]
fn a_graph_is_legal() {
    for (sizes, counts) in [(0..=7, 0..=usize::MAX), (5..=12, 8..=11), (20..=30, 0..=45)] {
        let generate = |draw: &mut Draw| {
            let n = draw.size(sizes.clone());
            (n, draw.graph(n, counts.clone()), draw.connected_graph(n, counts.clone()))
        };
        holds_for_any_draws(generate, |(n, any, connected)| {
            assert_simple(*n, any, counts.clone());
            assert_simple(*n, connected, counts.clone());
            assert!(*n == 0 || depths(*n, connected).len() == *n);
        });
    }
}

#[test]
fn every_number_of_edges_can_be_drawn_in_every_shape() {
    for n in 1..=16 {
        for count in n - 1..=n * (n - 1) / 2 {
            for seed in 0..8 {
                let edges = Draw::largest(seed).connected_graph(n, count..=count);
                assert_simple(n, &edges, count..=count);
            }
        }
    }
}

#[test]
fn every_small_value_is_reached() {
    fn count_different<T: Ord>(generate: impl Fn(&mut Draw) -> T) -> usize {
        BTreeSet::from_iter((0..20_000).map(|seed| generate(&mut Draw::seeded(seed, 100)))).len()
    }
    // By Cayley's formula there are 5^3 trees. Of the 2^6 graphs on 4 vertices, 38 are connected.
    assert_eq!(count_different(|draw| pairs(&draw.tree(5))), 125);
    assert_eq!(count_different(|draw| pairs(&draw.graph(4, 0..=6))), 64);
    assert_eq!(count_different(|draw| pairs(&draw.connected_graph(4, 0..=6))), 38);
    assert_eq!(count_different(|draw| draw.permutation(5)), 120);
    assert_eq!(count_different(|draw| draw.distinct(2, 1..=9)), 72);
    assert_eq!(count_different(|draw| draw.word(4, "abc")), 81);
}

#[test]
fn an_ordinary_run_reaches_the_extreme_shapes() {
    let n = 40;
    let trees: Vec<Edges> = (0..100).map(|seed| Draw::seeded(seed, 100).tree(n)).collect();
    assert!(trees.iter().any(|tree| depth(n, tree) == n - 1));
    assert!(trees.iter().any(|tree| largest_degree(n, tree) == n - 1));
    assert!(trees.iter().any(|tree| depth(n, tree) == 5 && largest_degree(n, tree) == 3));

    let alphabet = "abcdefghijklmnopqrstuvwxyz";
    let words: Vec<String> =
        (0..100).map(|seed| Draw::seeded(seed, 100).word(n, alphabet)).collect();
    let has_period = |word: &str, period: usize| word[period..] == word[..n - period];
    assert!(words.iter().any(|word| has_period(word, 1)));
    assert!(words.iter().any(|word| has_period(word, 3) && !has_period(word, 1)));
}

#[test]
fn the_largest_inputs_start_with_the_extreme_shapes() {
    let n = 200;
    for run_seed in [0, 7, 999_999] {
        let input = |number: u64| Draw::largest((run_seed << 32) + number);
        assert_eq!(depth(n, &input(0).tree(n)), n - 1);
        assert_eq!(largest_degree(n, &input(1).tree(n)), n - 1);
        assert!(depth(n, &input(0).connected_graph(n, 0..=2 * n)) > n / 7);
        assert_eq!(input(0).permutation(3), [3, 2, 1]);
        assert_eq!(BTreeSet::from_iter(input(0).word(n, "ab").chars()).len(), 1);
    }
}

#[test]
fn the_largest_lists_are_equal_then_at_the_top_then_sorted_then_reversed() {
    let list =
        |number: u64| Draw::largest((7 << 32) + number).list(1..=5, |draw| draw.int(-10..=30));
    assert_eq!(BTreeSet::from_iter(list(0)).len(), 1);
    assert_eq!(list(1), [30; 5]);
    assert_eq!(list(2), [-10, 0, 10, 20, 30]);
    assert_eq!(list(3), [30, 20, 10, 0, -10]);
}

#[test]
fn an_item_that_draws_until_its_value_is_new_gets_one_in_every_shape() {
    for number in 0..7 {
        let mut seen = BTreeSet::new();
        Draw::largest(number).list(50..=50, |draw| while !seen.insert(draw.int(1..=1000)) {});
        assert_eq!(seen.len(), 50);
    }
}

#[test]
fn offsets_of_zero_give_the_tidiest_values() {
    let mut draw = Draw::replay(Vec::new());
    assert_eq!(draw.permutation(3), [1, 2, 3]);
    assert_eq!(draw.distinct(3, 5..=99), [5, 6, 7]);
    assert_eq!(draw.word(3, "ab"), "aaa");
    assert_eq!(draw.tree(3), [(1, 2), (1, 3)]);
    assert_eq!(draw.graph(3, 1..=3), [(1, 2)]);
}

#[test]
fn an_impossible_request_says_why() {
    let message = |request: fn(&mut Draw)| {
        let panic = std::panic::catch_unwind(|| request(&mut Draw::seeded(0, 0))).unwrap_err();
        let text = panic.downcast_ref::<String>().map(String::as_str);
        text.or(panic.downcast_ref::<&str>().copied()).unwrap().to_owned()
    };
    assert_eq!(
        message(|draw| _ = draw.distinct(4, 1..=3)),
        "cannot draw 4 distinct values from 1..=3, which holds only 3"
    );
    assert_eq!(
        message(|draw| _ = draw.graph(3, 4..=9)),
        "cannot draw 4..=9 edges: a simple graph of 3 vertices has 0..=3"
    );
    assert_eq!(
        message(|draw| _ = draw.connected_graph(5, 0..=3)),
        "cannot draw 0..=3 edges: a connected graph of 5 vertices has 4..=10"
    );
    assert_eq!(message(|draw| _ = draw.tree(0)), "cannot draw a tree with no vertices");
    assert_eq!(message(|draw| _ = draw.word(1, "")), "cannot draw a word from an empty alphabet");
}
