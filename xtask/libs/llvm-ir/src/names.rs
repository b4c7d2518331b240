//! Reads the Rust names of functions, such as `<algo::Dsu<u32>>::merge::<true>`.

/// The crates that come with the compiler, and whose generic code is compiled into every program.
const STANDARD_CRATES: [&str; 6] = ["core", "alloc", "std", "hashbrown", "std_detect", "__rustc"];

/// `<algo::Dsu>::merge` for the example above. That names the function as it stands in the source.
pub fn without_generic_arguments(name: &str) -> String {
    let mut plain = String::new();
    let mut open_brackets = 0;
    let mut previous = ' ';
    for character in name.chars() {
        // The `<` of `<T as Trait>::f` follows no name, and the `>` of `->` closes nothing.
        let follows_name = previous.is_alphanumeric() || matches!(previous, '_' | ':');
        if character == '<' && (follows_name || open_brackets > 0) {
            open_brackets += 1;
            plain.truncate(plain.trim_end_matches("::").len());
        } else if open_brackets == 0 {
            plain.push(character);
        } else if character == '>' && previous != '-' {
            open_brackets -= 1;
        }
        previous = character;
    }
    plain
}

/// Whether a name without generic arguments mentions only the standard library, as
/// `<u8 as core::ops::Add>::add` does.
pub fn is_standard(plain_name: &str) -> bool {
    paths_outside_std(plain_name).next().is_none()
}

/// Whether a function, or a trait or a type in its name, belongs to this crate.
pub fn mentions_crate(name: &str, crate_name: &str) -> bool {
    paths_outside_std(name).any(|path| path.split("::").next() == Some(crate_name))
}

/// The paths in a name that start at a crate other than the standard ones.
pub fn paths_outside_std(name: &str) -> impl Iterator<Item = &str> {
    let is_in_path =
        |character: char| character.is_alphanumeric() || matches!(character, '_' | ':');
    name.split(move |character| !is_in_path(character)).filter(|path| {
        path.split_once("::").is_some_and(|(crate_name, _)| {
            !crate_name.is_empty() && !STANDARD_CRATES.contains(&crate_name)
        })
    })
}
