//! Output against `format!`.

use io_util::{run_in_memory, Output};
use std::io::Write;

#[test]
fn integers_of_every_length_and_type() {
    let near_powers = (0..39).flat_map(|digits| [-1, 0, 1].map(|step| 10_i128.pow(digits) + step));
    let mixed = (0..127).map(|shift| 0x1234_5678_9ABC_DEF0_0FED_CBA9_8765_4321 >> shift);
    let values: Vec<i128> = near_powers.chain(mixed).flat_map(|n| [n, -n]).collect();
    macro_rules! check {
        ($($type:ty)*) => {$(
            let fitting = values.iter().filter_map(|&n| <$type>::try_from(n).ok());
            let typed: Vec<_> = fitting.chain([<$type>::MIN, <$type>::MAX]).cycle().take(12_000).collect();
            let expected: String = typed.iter().map(|n| format!("{n}\n")).collect();
            assert!(run_in_memory(|_, output| output.join(&typed, "\n"), "").unwrap() == expected);
        )*};
    }
    check!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
}

#[test]
fn every_group_of_four_digits() {
    let expected: String = (0..10_000).map(|n| format!("{n}\n")).collect();
    assert!(run_in_memory(|_, output| output.lines(0..10_000), "").unwrap() == expected);
}

#[test]
fn values_of_other_types() {
    let value = ('é', 0.5, String::from("a"), [1, 2], &[3, 4][..], vec![(5, 6)]);
    assert_eq!(run_in_memory(|_, output| output.line(value), "").unwrap(), "é 0.5 a 1 2 3 4 5 6\n");
    assert_eq!(run_in_memory(|_, output| output.join([0; 0], " "), "").unwrap(), "\n");
}

#[test]
fn text_of_any_size_keeps_its_order() {
    for size in [65_534, 65_535, 65_536, 65_537, 200_000] {
        let long = "x".repeat(size);
        let text = run_in_memory(|_, output| output.line((1, &long, u64::MAX, &long)), "").unwrap();
        assert!(text == format!("1 {long} {} {long}\n", u64::MAX));
    }
}

#[test]
fn nothing_is_sent_before_a_flush() {
    let mut full = Output::new(&mut [][..]);
    full.write_all(b"held").unwrap();
    assert!(Write::flush(&mut full).is_err());
}

#[test]
fn the_buffer_holds_64_kib() {
    let mut full = Output::new(&mut [][..]);
    assert!((0..1 << 16).all(|_| full.print('x').is_ok()));
    assert!((0..100).any(|_| full.print('x').is_err()));
}

#[test]
fn a_real_number_that_rounds_to_zero_has_no_minus() {
    for (real, places, expected) in [
        (-0.001, 2, "0.00"),
        (-0.0, 1, "0.0"),
        (-0.4, 0, "0"),
        (-0.006, 2, "-0.01"),
        (-0.96, 1, "-1.0"),
        (-10.0, 0, "-10"),
    ] {
        let text = run_in_memory(|_, output| output.fixed(real, places), "").unwrap();
        assert_eq!(text.trim_end(), expected);
    }
    assert_eq!(run_in_memory(|_, output| output.line((-0.0, -0.0_f32)), "").unwrap(), "0 0\n");
}
