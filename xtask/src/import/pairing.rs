//! Which files are inputs, and which are their answers, going by their paths alone.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound::{Included, Unbounded};

pub struct Pair<'a> {
    pub input: &'a str,
    pub answer: Option<&'a str>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Input,
    Answer,
}

/// Returns the pairs, and the files that are in none. Only a `.in` is an input with no answer.
pub fn pair<'a>(files: &[&'a str]) -> (Vec<Pair<'a>>, Vec<&'a str>) {
    let (mut pairs, mut left) = (Vec::new(), BTreeSet::from_iter(files.iter().copied()));
    for scheme in [by_extension, by_words, by_suffix] {
        for (input, answer) in scheme(&left) {
            left.remove(input);
            left.remove(answer);
            pairs.push(Pair { input, answer: Some(answer) });
        }
    }
    let (inputs, left): (Vec<_>, _) = left.into_iter().partition(|file| split(file).1 == "in");
    pairs.extend(inputs.into_iter().map(|input| Pair { input, answer: None }));
    (pairs, left)
}

/// `1.in` with `1.ans`, or failing that `1.out`.
fn by_extension<'a>(files: &BTreeSet<&'a str>) -> Vec<(&'a str, &'a str)> {
    let pair = |&input: &&'a str| {
        let (stem, "in") = (split(input).0, &*split(input).1) else { return None };
        let start = format!("{stem}.");
        let beside = files
            .range::<str, _>((Included(&*start), Unbounded))
            .take_while(|file| file.starts_with(&start));
        let answers = beside.filter(|file| matches!(split(file), (own, kind) if own == stem && (kind == "ans" || kind == "out")));
        let is_lower = |file: &str| file.ends_with(char::is_lowercase);
        let answer =
            answers.min_by_key(|file| (split(file).1, is_lower(file) != is_lower(input)))?;
        Some((input, *answer))
    };
    files.iter().filter_map(pair).collect()
}

/// Paths that differ only where one says "input" and the other "output": `in/3.txt`, `out/3.txt`.
fn by_words<'a>(files: &BTreeSet<&'a str>) -> Vec<(&'a str, &'a str)> {
    let mut alike = BTreeMap::<_, Vec<_>>::new();
    for &file in files.iter().filter(|file| is_plain_text(file)) {
        let (rest, roles) = roles(file);
        alike.entry(rest).or_default().push((file, roles));
    }
    let pairs_in = |group: Vec<(&'a str, Vec<Role>)>| {
        let answers = |own: &[Role], other: &[Role]| {
            own != other
                && own.iter().zip(other).all(|roles| roles != (&Role::Answer, &Role::Input))
        };
        let (mut pairs, mut taken) = (Vec::new(), BTreeSet::new());
        for (input, own) in
            group.iter().filter(|(file, _)| !["ans", "out"].contains(&&*split(file).1))
        {
            let is_free = |file: &str| !taken.contains(file) && split(file).1 != "in";
            let answer = group.iter().find(|(file, other)| answers(own, other) && is_free(file));
            if let Some((answer, _)) = answer.filter(|_| !taken.contains(input)) {
                taken.extend([*input, *answer]);
                pairs.push((*input, *answer));
            }
        }
        pairs
    };
    alike.into_values().flat_map(pairs_in).collect()
}

/// Polygon's `04` with `04.a`.
fn by_suffix<'a>(files: &BTreeSet<&'a str>) -> Vec<(&'a str, &'a str)> {
    let answers = files
        .iter()
        .filter(|file| role(&split(file).1) == Some(Role::Answer) || file.ends_with(".a"));
    let pair = |&answer: &&'a str| {
        Some((*files.get(split(answer).0).filter(|input| is_plain_text(input))?, answer))
    };
    answers.filter_map(pair).collect()
}

/// A case's name: its input's path, less an extension that says nothing.
pub fn name(input: &str) -> &str {
    let (stem, extension) = split(input);
    if role(&extension).is_some() || extension == "txt" { stem } else { input }
}

pub fn looks_like_a_case(file: &str) -> bool {
    let (stem, extension) = split(file);
    let is_number = stem.rsplit('/').next().is_some_and(|name| name.parse::<u32>().is_ok());
    let is_packed = role(&split(stem).1).is_some() && !["snap", "yaml"].contains(&&*extension);
    is_packed || (is_plain_text(file) && (is_number || !roles(file).1.is_empty()))
}

/// The stem, and the extension in lower case.
pub fn split(file: &str) -> (&str, String) {
    let parts = file.rsplit_once('.').filter(|(_, extension)| !extension.contains('/'));
    parts.map_or((file, String::new()), |(stem, extension)| (stem, extension.to_lowercase()))
}

/// Not `input.py` or `output.tex`.
fn is_plain_text(file: &str) -> bool {
    let extension = split(file).1;
    extension.bytes().all(|byte| byte.is_ascii_digit())
        || role(&extension).is_some()
        || ["txt", "dat", "a"].contains(&&*extension)
}

/// The path without its words for "input" and "output", and what each of those was.
fn roles(file: &str) -> (String, Vec<Role>) {
    let file = file.strip_suffix(".a").map_or(file.into(), |stem| format!("{stem}.ans"));
    let (mut rest, mut roles) = (String::new(), Vec::new());
    for word in file.as_bytes().chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic())
    {
        let word = String::from_utf8_lossy(word);
        let lower = word.to_ascii_lowercase();
        // As in `SampleInput`.
        let start =
            ["input", "output"].iter().find_map(|end| lower.strip_suffix(end)).map_or(0, str::len);
        match role(&lower[start..]) {
            Some(role) => {
                rest += &format!("{}*", &word[..start]);
                roles.push(role);
            }
            None => rest += &word,
        }
    }
    (rest, roles)
}

fn role(word: &str) -> Option<Role> {
    match word {
        "in" | "inp" | "input" | "inputs" => Some(Role::Input),
        "ans" | "answer" | "answers" | "out" | "output" | "outputs" | "expected" | "ok" | "sol" => {
            Some(Role::Answer)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    /// Each pair as `input>answer`, then what is left.
    fn paired(files: &str) -> String {
        let (pairs, left) = super::pair(&Vec::from_iter(files.split(' ')));
        let pairs =
            pairs.iter().map(|pair| format!("{}>{}", pair.input, pair.answer.unwrap_or("?")));
        pairs.chain(left.into_iter().map(String::from)).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn the_schemes_of_the_field() {
        for pair in [
            "1.in>1.ans",
            "T.INP>T.OUT",
            "input2.txt>output2.txt",
            "in/3.txt>out/3.txt",
            "04>04.a",
            "5.input>5.output",
            "s.in.6>s.out.6",
            "Input/INPUT07.txt>Output/OUTPUT07.txt",
            "in/a.in>out/a.out",
            "in/all_in.txt>out/all_in.txt",
            "SampleInput.txt>SampleOutput.txt",
            "out/é.in>out/é.sol",
            "1.in>1.a",
        ] {
            assert_eq!(paired(&pair.replace('>', " ")), pair);
        }
    }

    #[test]
    fn an_answer_goes_to_its_own_input_only() {
        assert_eq!(paired("1.in 1.out 1.ans 1.2.ans"), "1.in>1.ans 1.2.ans 1.out");
        assert_eq!(paired("1.in 1.IN 1.ans 1.ANS"), "1.IN>1.ANS 1.in>1.ans");
        assert_eq!(paired("in_x.in out_x.in out_x.ans"), "out_x.in>out_x.ans in_x.in>?");
        assert_eq!(
            paired("in_x.in out_x.in in.ans out.ans"),
            "in_x.in>? out_x.in>? in.ans out.ans"
        );
        assert_eq!(paired("input.py output.py A.in a.ans"), "A.in>? a.ans input.py output.py");
    }
}
